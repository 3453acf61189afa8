//! Gaining Borg Tech (14.4.1), and the Tech that acts on the Borg turn or on Cubes.

use super::chart::Chart;
use super::{moving, turn};
use crate::chapters::cards::{Ability, Moment, Use};
use crate::chapters::economy;
use crate::procedure::{Choice, Cx, Flow, Judged, Pause, Prompt, Timing, require};
use crate::state::{Change, Holding, Source, State, Value};
use crate::vocabulary::{
    BorgRule, Card, CardId, CardKind, Deck, DiscRule, FactionId, Mode, Resource, Rule, Sector, Topic,
};

/// Draws `count` Borg Tech cards and keeps one (14.4.1). The rest go underneath.
pub(crate) fn gain_tech(cx: &mut Cx<'_>, rule: Rule, by: FactionId, count: u16) -> Flow {
    let mut drawn: Vec<CardId> = Vec::new();
    for _ in 0..count {
        let Some(name) =
            cx.draw(Prompt::new(by, Topic::BorgTech, rule, "Draw a Borg Tech card."), Deck::Tech)?
        else {
            break;
        };
        drawn.extend(Some(name.card()).filter(|card| !drawn.contains(card)));
    }
    let mut options: Vec<(Choice, Option<CardId>)> =
        drawn.iter().map(|&it| (cx.card_option(it).0, Some(it))).collect();
    options.extend((drawn.len() > 1).then(|| (Choice::new("no", "None of them"), None)));
    let kept = cx
        .choose(Prompt::new(by, Topic::KeepTech, rule, "Which Borg Tech card do you keep?"), options)?
        .flatten();
    for &card in drawn.iter().filter(|&&card| Some(card) != kept) {
        cx.record("14.4.2", Change::PutUnderneath { deck: Deck::Tech, name: card.into() })?;
    }
    kept.map_or(Ok(()), |card| economy::start_project(cx, "14.4.1".into(), by, card))
}

impl State {
    /// The cards that any player can use in the Borg's turn, whether or not a Cube attacks them.
    pub fn borg_turn_tech(&self) -> impl Iterator<Item = &Card> {
        let is_offered = |rule: &BorgRule| matches!(rule, BorgRule::Interrupt | BorgRule::Redraw);
        self.catalogue.cards().iter().filter(move |card| card.borg.iter().any(is_offered))
    }
}

/// The first card with this rule that its holder chooses to use.
fn offer(cx: &mut Cx<'_>, rule: &BorgRule, topic: Topic, cost: &str, deed: &str) -> Flow<Option<Source>> {
    if cx.playing().any(|player| !cx.is_known(Value::Cards(player))) {
        cx.consult(Value::BorgTech);
    }
    let sources: Vec<Source> = cx.peek(|state| {
        let all = state.playing().flat_map(|owner| state.sources(owner));
        all.filter(|(_, card)| card.borg.contains(rule)).map(|(source, _)| source).collect()
    });
    for source in sources {
        let text: String = format!("{cost} {} to {deed}?", cx.card_name(source.card));
        if cx.confirm(source.prompt(topic, text), false)? {
            return Ok(Some(source));
        }
    }
    Ok(None)
}

/// Offers the cards that can end a Borg turn at any moment. If one is used this gives `Pause::CutShort`.
pub(crate) fn offer_interruption(cx: &mut Cx<'_>) -> Flow {
    if !turn::is_under_way(cx) {
        return Ok(());
    }
    match offer(cx, &BorgRule::Interrupt, Topic::EndBorgTurn, "Discard", "end the Borg turn now")? {
        Some(source) => interrupt(cx, source).and(Err(Pause::CutShort)),
        None => Ok(()),
    }
}

fn interrupt(cx: &mut Cx<'_>, source: Source) -> Flow {
    economy::discard(cx, source.rule, source.owner, source.card)?;
    turn::announce_early_end(cx, source.rule)
}

/// Offers the cards that discard a Command card, and gives the rule of the one that is used.
pub(super) fn offer_redraw(cx: &mut Cx<'_>, deed: &str) -> Flow<Option<Rule>> {
    let Some(source) = offer(cx, &BorgRule::Redraw, Topic::DiscardCommand, "Exhaust", deed)? else {
        return Ok(None);
    };
    cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))?;
    Ok(Some(source.rule))
}

pub(super) fn research_per_tech(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if *moment != (Moment::BorgDefeated { by: source.owner }) {
        return Ok(());
    }
    let tech = cx.holdings(source.owner).filter(|(card, _)| card.kind == CardKind::BorgTech);
    let completed = tech.filter(|(_, holding)| matches!(holding, Holding::Ready | Holding::Exhausted));
    let count: u16 = completed.count().try_into().unwrap_or(u16::MAX);
    cx.gain(source.rule, source.owner, Resource::Research.times(count))
}

/// Ends the Borg turn between its steps.
pub(super) struct EndBorgTurn;

impl Ability for EndBorgTurn {
    fn timing(&self, _: &State) -> Timing {
        Timing::AnyTime
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        require!(
            turn::is_under_way(state) || state.config.mode == Mode::Assist,
            source.rule,
            "It is not the Borg's turn."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        interrupt(cx, source)?;
        if turn::is_under_way(cx) { turn::end(cx) } else { Ok(()) }
    }
}

/// Moves the Cube that it is aimed at.
pub(super) struct SteerCube;

impl SteerCube {
    /// Only other players' Ships bar the way.
    fn destinations(state: &State, source: Source, cube: Sector) -> Vec<Sector> {
        let rules = state.catalogue.card(source.card).into_iter().flat_map(|card| &card.borg);
        let warp =
            rules.map(|rule| if let BorgRule::Steer(warp) = rule { *warp } else { 0 }).max().unwrap_or(0);
        let chart = Chart::of(state);
        let Some(start) = chart.spot(cube).filter(|_| !state.has_disc_rule(cube, DiscRule::NoWarp)) else {
            return Vec::new();
        };
        let blocked = chart.holding(state, |it| {
            it.owner != source.owner && !state.has_disc_rule(it.at, DiscRule::HidesShips)
        });
        let routes = chart.routes(start, |spot| blocked[spot]);
        let near =
            routes.nearest_first().into_iter().map(|it| it.1).filter(|&spot| routes.is_within(warp, spot));
        let near = near.inspect(|&spot| state.consult(Value::Sector(chart.sectors[spot])));
        near.filter(|&spot| !blocked[spot])
            .map(|spot| chart.sectors[spot])
            .filter(|&at| !state.has_cube(at))
            .collect()
    }
}

impl Ability for SteerCube {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        state.cubes().map(|cube| Use { at: Some(cube), ..Use::of(source.card) }).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let cube = aim.at.filter(|&at| state.has_cube(at));
        require!(cube.is_some(), source.rule, "Choose a Sector that holds a Cube.");
        let can_move = cube.is_some_and(|cube| !Self::destinations(state, source, cube).is_empty());
        require!(can_move, source.rule, "That Cube has nowhere to go.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let Some(cube) = aim.at.filter(|&at| cx.has_cube(at)) else { return Ok(()) };
        let options =
            Self::destinations(cx, source, cube).into_iter().map(|at| cx.sector_option(at)).collect();
        let prompt =
            Prompt::new(source.owner, Topic::CubeDestination, source.rule, "Where does the Cube go?");
        let Some(to) = cx.choose(prompt.at(cube), options)? else { return Ok(()) };
        economy::discard(cx, source.rule, source.owner, source.card)?;
        moving::travel(cx, source.rule, cube, to).map(drop)
    }
}
