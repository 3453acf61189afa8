//! Alliance and Resistance cards.
//!
//! No source lists them. A hand is counted, and stays secret; a card is named when it is played.

use serde::{Deserialize, Serialize};

use crate::procedure::{Choice, Cx, Flow, Judged, Price, Procedure, Prompt, Timing, require};
use crate::state::{Change, Counter, Group, Mark, Phase, State, Until};
use crate::vocabulary::{FactionId, Resource, Rule, Topic, is_default, words};

const ALLIANCE_RULE: &str = "Alliance Cards";
const RESISTANCE_RULE: &str = "Resistance Cards";
const ONGOING: &str = "ongoing-card: ";
const ACTIVE_RESISTANCE: &str = "active-resistance";
const DRAWN_A_TURN: u16 = 2;
const HAND_LIMIT: u16 = 3;
const MOST_TITLE_CHARS: usize = 200;

/// Plays an Alliance card from the hand or, for a Conquered player, a Resistance card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayCard {
    /// Asked for, unless given.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// Whether it is a Resistance card that states its own timing.
    #[serde(skip_serializing_if = "is_default")]
    pub timed: bool,
}

/// Discards an on-going Alliance card whose effect has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiscardCard {
    pub title: String,
}

fn hand_mark(faction: FactionId) -> Mark {
    Mark::new(faction, "cards-in-hand")
}

fn ongoing_mark(faction: FactionId, title: &str) -> Mark {
    Mark::new(faction, &format!("{ONGOING}{title}"))
}

/// The rule for the kind of card that a player holds, and that kind's name.
fn kind(state: &State, faction: FactionId) -> (Rule, &'static str) {
    match state.is_conquered(faction) {
        true => (RESISTANCE_RULE.into(), "Resistance card"),
        false => (ALLIANCE_RULE.into(), "Alliance card"),
    }
}

impl State {
    /// The Alliance cards in a player's hand or, while they are Conquered, the Resistance cards.
    pub fn cards_in_hand(&self, faction: FactionId) -> u16 {
        self.marked(hand_mark(faction))
    }

    /// The change that puts that count right, after a card has drawn or discarded others.
    pub fn correct_cards_in_hand(&self, faction: FactionId, count: u16) -> Change {
        Change::Marked { mark: hand_mark(faction), count, until: Until::Removed }
    }

    /// The on-going Alliance cards in front of a player, with an item per copy.
    pub fn ongoing_cards(&self, faction: FactionId) -> Vec<&'static str> {
        let own = self.marks().filter(|(mark, _)| mark.owner == faction.into());
        let copies = |(mark, count): (Mark, u16)| {
            Some(std::iter::repeat_n(
                mark.name.as_str().strip_prefix(ONGOING)?,
                count.min(HAND_LIMIT + 1).into(),
            ))
        };
        own.filter_map(copies).flatten().collect()
    }

    /// How many of their cards, in hand and in play, a player has to discard.
    pub(crate) fn cards_over_limit(&self, faction: FactionId) -> usize {
        let extra = self.is_in_smaller_alliance(faction) && !self.is_conquered(faction);
        let held = usize::from(self.cards_in_hand(faction)) + self.ongoing_cards(faction).len();
        held.saturating_sub(usize::from(HAND_LIMIT + u16::from(extra)))
    }
}

fn set_count(cx: &mut Cx<'_>, rule: Rule, mark: Mark, count: u16) -> Flow {
    cx.record(rule, Change::Marked { mark, count, until: Until::Removed })
}

fn take_one(cx: &mut Cx<'_>, rule: Rule, mark: Mark) -> Flow {
    set_count(cx, rule, mark, cx.marked(mark).saturating_sub(1))
}

/// The draw at the start of a Building Phase, and the discards down to the limit.
pub(crate) fn draw_for_turn(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    if cx.config.dominion_war { draw(cx, player, DRAWN_A_TURN) } else { Ok(()) }
}

pub(super) fn draw_resistance_hand(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    draw(cx, player, HAND_LIMIT)
}

fn draw(cx: &mut Cx<'_>, player: FactionId, count: u16) -> Flow {
    let ((rule, noun), name) = (kind(cx, player), cx.side_name(player).to_owned());
    set_count(cx, rule, hand_mark(player), cx.cards_in_hand(player).saturating_add(count))?;
    cx.instruct(rule, format!("{name}: draw {}.", words::count(count, noun)))?;
    let mut from_hand: u16 = 0;
    for _ in 0..cx.cards_over_limit(player) {
        let mut titles = cx.ongoing_cards(player);
        titles.dedup();
        let in_hand =
            (cx.cards_in_hand(player) > 0).then(|| (Choice::new("hand", "One from the hand"), None));
        let in_play =
            titles.into_iter().map(|title| (Choice::new(format!("{ONGOING}{title}"), title), Some(title)));
        let prompt = Prompt::new(player, Topic::DiscardCard, rule, format!("Discard which {noun}?"));
        let title = cx.choose(prompt, in_hand.into_iter().chain(in_play).collect())?.flatten();
        take_one(cx, rule, title.map_or(hand_mark(player), |title| ongoing_mark(player, title)))?;
        from_hand += u16::from(title.is_none());
    }
    match from_hand {
        0 => Ok(()),
        _ => cx.instruct(rule, format!("{name}: discard {} from your hand.", words::count(from_hand, noun))),
    }
}

/// Takes away a player's hand, their on-going cards and their Active Resistance.
pub(super) fn discard_all(cx: &mut Cx<'_>, rule: Rule, player: FactionId) -> Flow {
    let is_card = |mark: &Mark| {
        *mark == hand_mark(player)
            || mark.name == ACTIVE_RESISTANCE
            || mark.name.as_str().starts_with(ONGOING)
    };
    let marks: Vec<Mark> =
        cx.marks().map(|it| it.0).filter(|it| it.owner == player.into() && is_card(it)).collect();
    if !marks.is_empty() {
        cx.instruct(rule, format!("{}: discard every {}.", cx.side_name(player), kind(cx, player).1))?;
    }
    marks.into_iter().try_for_each(|mark| cx.unmark(rule, mark))
}

fn resistance_mark(state: &State, fleet: Group) -> Option<Mark> {
    Some(Mark::new(fleet.owner, ACTIVE_RESISTANCE).on_card(state.fleet_card(fleet)?.id))
}

/// The Fleets that a Resistance card lets attack their owner's Conqueror.
pub(super) fn resisting_fleets(state: &State, owner: FactionId) -> impl Iterator<Item = Group> {
    let is_resisting = |&it: &Group| resistance_mark(state, it).is_some_and(|mark| state.marked(mark) > 0);
    state.groups_of(owner).map(|(group, _)| group).filter(is_resisting)
}

/// Active Resistance ends with the Fleet.
pub(super) fn forget_lost_fleets(cx: &mut Cx<'_>, owner: FactionId) -> Flow {
    let live: Vec<Mark> = resisting_fleets(cx, owner).filter_map(|it| resistance_mark(cx, it)).collect();
    let own = cx.marks().map(|it| it.0).filter(|it| it.owner == owner.into() && it.name == ACTIVE_RESISTANCE);
    let lost: Vec<Mark> = own.filter(|mark| !live.contains(mark)).collect();
    lost.into_iter().try_for_each(|mark| cx.unmark("Active Resistance", mark))
}

fn play_alliance_card(cx: &mut Cx<'_>, by: FactionId, title: &str) -> Flow {
    let prompt = Prompt::new(by, Topic::Ongoing, ALLIANCE_RULE, format!("Is {title} an on-going card?"));
    if cx.confirm(prompt, false)? {
        cx.mark(ALLIANCE_RULE, ongoing_mark(by, title), Until::Removed)
    } else {
        Ok(())
    }
}

/// False if the player cannot pay for it.
fn play_resistance_card(cx: &mut Cx<'_>, by: FactionId, title: &str) -> Flow<bool> {
    let text = format!("How many Commands does {title} show?");
    let cost = cx.number(Prompt::new(by, Topic::CardCommands, RESISTANCE_RULE, text), 0..=9, 1)?;
    let ready = cx.counter(by, Counter::Commands);
    if cost > ready {
        let text = format!(
            "{title} takes {}, with {ready} left: it stays in the hand.",
            words::count(cost, "Command")
        );
        return cx.note(RESISTANCE_RULE, text).map(|()| false);
    }
    cx.exhaust_commands(RESISTANCE_RULE, by, cost)?;
    let option = |(fleet, _): (Group, u16)| {
        Some((
            Choice::new(fleet.fleet?, cx.fleet_card(fleet)?.title()).at(fleet.at),
            resistance_mark(cx, fleet)?,
        ))
    };
    let fleets: Vec<(Choice, Mark)> = cx.groups_of(by).filter_map(option).collect();
    let text = format!("Does {title} let one of your Fleets attack your Conqueror?");
    if let Some(mark) =
        cx.choose_or_decline(Prompt::new(by, Topic::ResistingFleet, "Active Resistance", text), "No", fleets)?
    {
        cx.mark("Active Resistance", mark, Until::Removed)?;
    }
    Ok(true)
}

impl Procedure for PlayCard {
    fn timing(&self, state: &State, by: FactionId) -> Timing {
        if state.is_conquered(by) && !self.timed { Timing::Command } else { Timing::AnyTime }
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        Price::resources(ALLIANCE_RULE, Resource::Culture.times(u16::from(!state.is_conquered(by))))
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (rule, noun) = kind(state, by);
        require!(state.cards_in_hand(by) > 0, rule, "The {} have no {noun} in hand.", state.side_name(by));
        let fits = |title: &String| (1..=MOST_TITLE_CHARS).contains(&title.trim().chars().count());
        require!(self.title.iter().all(fits), rule, "A card's name has 1 to {MOST_TITLE_CHARS} characters.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let (rule, noun) = kind(cx, by);
        let title = match &self.title {
            Some(title) => title.trim().to_owned(),
            None => cx.text(Prompt::new(by, Topic::CardName, rule, format!("What is the {noun} called?")))?,
        };
        if !cx.is_conquered(by) {
            play_alliance_card(cx, by, &title)?;
        } else if !play_resistance_card(cx, by, &title)? {
            return Ok(());
        }
        take_one(cx, rule, hand_mark(by))?;
        cx.instruct(rule, format!("The {} play {title}. Resolve it by hand.", cx.side_name(by)))
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        match (&self.title, state.is_conquered(by)) {
            (Some(title), _) => format!("Play {title}"),
            (None, false) => "Play an Alliance card".to_owned(),
            (None, true) if self.timed => "Play a Resistance card that states its own timing".to_owned(),
            (None, true) => "Play a Resistance card".to_owned(),
        }
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let timed = state.is_conquered(by) && state.phase_of(by) != Some(Phase::Command);
        Vec::from_iter(state.config.dominion_war.then_some(Self { title: None, timed }))
    }
}

impl Procedure for DiscardCard {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let is_in_play = state.ongoing_cards(by).contains(&self.title.as_str());
        require!(is_in_play, ALLIANCE_RULE, "The {} have no such card in play.", state.side_name(by));
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        take_one(cx, ALLIANCE_RULE.into(), ongoing_mark(by, &self.title))
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Discard {}", self.title)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut titles = state.ongoing_cards(by);
        titles.dedup();
        titles.into_iter().map(|title| Self { title: title.to_owned() }).collect()
    }
}
