//! An Exploration card being resolved.

use super::{civilisation, colony, deck, effects};
use crate::chapters::cards::Moment;
use crate::chapters::{borg, cards, combat, economy, movement};
use crate::procedure::{Choice, Cx, Flow, Price, Prompt};
use crate::state::{Counter, Feature, Group, State};
use crate::vocabulary::{
    Branch, Card, CardId, Effect, FactionId, Resource, Resources, Rule, SystemId, Topic,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    pub(super) by: FactionId,
    pub(super) at: SystemId,
    /// The Ship or Fleet that came.
    pub(super) group: Group,
    pub(super) card: CardId,
    pub(super) rule: Rule,
    pub(super) hazard: Option<u8>,
    pub(super) difficulty: u8,
    pub(super) ships_as_drawn: u16,
    pub(super) tally: u16,
    pub(super) ends_turn: bool,
}

impl Scene {
    pub(super) fn new(state: &State, card: &Card, group: Group, at: SystemId) -> Self {
        Self {
            by: group.owner,
            at,
            group,
            card: card.id,
            rule: card.rule(),
            hazard: card.hazard,
            difficulty: card.difficulty,
            ships_as_drawn: state.ships_in(group.owner, at),
            tally: 0,
            ends_turn: false,
        }
    }

    pub(super) fn ask(&self, who: FactionId, topic: Topic, text: impl Into<String>) -> Prompt {
        Prompt::new(who, topic, self.rule, text).at(self.at)
    }

    pub(super) fn prompt(&self, topic: Topic, text: impl Into<String>) -> Prompt {
        self.ask(self.by, topic, text)
    }

    pub(super) fn run(&mut self, cx: &mut Cx<'_>, effects: &[Effect]) -> Flow {
        effects.iter().try_for_each(|effect| self.apply(cx, effect))
    }

    fn apply(&mut self, cx: &mut Cx<'_>, effect: &Effect) -> Flow {
        let Self { by, at, rule, .. } = *self;
        match *effect {
            Effect::If { test, ref then, ref otherwise } => {
                let holds = effects::holds(cx, self, test)?;
                self.run(cx, if holds { then } else { otherwise })
            }
            Effect::Choose(ref branches) => self.choose(cx, branches),
            Effect::May(ref branch) => self.offer(cx, branch),

            Effect::Gain(resources) => cx.gain(rule, by, resources),
            Effect::GainEach(resources) => cx.gain(rule, by, resources * self.tally),
            Effect::LoseEach => effects::lose(cx, self, self.tally),
            Effect::ExchangeResources(most) => effects::exchange(cx, self, most.into()),
            Effect::Refresh(count) => cx.refresh_commands(rule, by, count.into()),
            Effect::Exhaust(count) => {
                let count = cx.counter(by, Counter::Commands).min(count.into());
                cx.exhaust_commands(rule, by, count)
            }
            Effect::ExhaustAny => {
                let ready = cx.counter(by, Counter::Commands);
                self.tally = cx.number(
                    self.prompt(Topic::ExhaustCommands, "Exhaust how many Commands?"),
                    0..=ready,
                    0,
                )?;
                cx.exhaust_commands(rule, by, self.tally)
            }
            Effect::EndTurn => {
                self.ends_turn = true;
                Ok(())
            }

            Effect::Hazard => effects::brave(cx, self, by, at).map(|lost| self.tally = lost),
            Effect::HazardAround => effects::brave_around(cx, self),
            Effect::RollToHit => {
                let dice = cx.ships_in(by, at);
                combat::roll_to_hit(cx, rule, by, dice).map(|hits| self.tally = hits)
            }
            Effect::RollToHitAsDrawn => {
                combat::roll_to_hit(cx, rule, by, self.ships_as_drawn).map(|hits| self.tally = hits)
            }
            Effect::RollPerAscendancy(face) => {
                let (dice, text) =
                    (cx.ascendancy(by), format!("Roll a die per Ascendancy: each {face}+ counts."));
                cx.roll_hits(self.prompt(Topic::CardRoll, text), dice, face).map(|hits| self.tally = hits)
            }
            Effect::RollPerShip => effects::roll_per_ship(cx, self).map(|survivors| self.tally = survivors),
            Effect::DestroyShips(count) => (0..count).try_for_each(|_| effects::destroy_one(cx, self)),
            Effect::DestroyAllShips => effects::destroy_all(cx, self),
            Effect::DestroySystem => movement::destroy_system(cx, rule, by, at),
            Effect::BuildShip => effects::place(cx, self, by),
            Effect::EnterWarp => effects::enter_warp(cx, self),
            Effect::GatherShips(most) => effects::gather(cx, self, most),
            Effect::SwapShips => effects::swap_ships(cx, self),
            Effect::Travel => effects::travel(cx, self),

            Effect::RivalFlings => effects::fling(cx, self),
            Effect::RivalPilots => effects::pilot(cx, self),
            Effect::RivalCommands(most) => effects::command(cx, self, most),
            Effect::RivalShip(faction) => effects::confront(cx, self, faction),
            Effect::RivalColony => effects::colonise(cx, self),
            Effect::SwapSystems(faction) => effects::swap_systems(cx, self, faction),

            Effect::PlaceCube => borg::place_cube(cx, rule, at.into()),
            Effect::SummonCube => borg::summon_cube(cx, rule, by, at),
            Effect::BorgWorld => {
                let prompt = self.prompt(Topic::BorgNodes, "How many Assimilation Nodes does the card show?");
                let nodes = cx.number(prompt, 1..=3, 1)?;
                borg::found_world(cx, rule, at, nodes as u8)
            }
            Effect::DrawTech(count) => borg::gain_tech(cx, rule, by, count.into()),
            Effect::DrawTechPerAscendancy => {
                let count = cx.ascendancy(by);
                borg::gain_tech(cx, rule, by, count)
            }

            Effect::Civilisation(level, nodes) => {
                civilisation::settle_with(cx, at, level, nodes)?;
                // A card with a `level` has been announced already.
                let is_news = cx.catalogue.card(self.card).is_none_or(|card| card.level.is_none());
                if is_news { cards::fire(cx, &Moment::CivilisationDrawn { by, at }) } else { Ok(()) }
            }
            Effect::Ratings(ratings) => cx.set("8.8.5.3", at, Feature::Ratings(Some(ratings))),
            Effect::Colonise => economy::found_colony(cx, rule, by, at),
            Effect::BuildNodes(nodes) => colony::build_nodes(cx, self, nodes),
            Effect::FreeUpgrade(track) => effects::upgrade(cx, self, track, 0),
            Effect::HalfPriceUpgrade(track) => {
                let price = effects::half_price(cx, by, track).unwrap_or(0);
                effects::upgrade(cx, self, track, price)
            }
            Effect::AdvanceProjects(most) => effects::advance_projects(cx, self, most),
            Effect::CompleteAdvancement => effects::complete_from(cx, self, by),
            Effect::StealAdvancement => effects::steal(cx, self),
            Effect::SwapAdvancements => effects::swap_advancements(cx, self),

            Effect::LoseAgreements => effects::lose_all(cx, self),
            Effect::RevokeAgreements => effects::revoke_all(cx, self),
            Effect::ExhaustAgreements => effects::exhaust_all(cx, self),
            Effect::CollectAgreements => {
                let profits = economy::trade_profits(cx, by);
                cx.gain(rule, by, profits)
            }
            Effect::CountAgreements => {
                self.tally = effects::held(cx, by).len() as u16;
                Ok(())
            }
            Effect::TradeWithAnyone => effects::summit(cx, self),
            Effect::ShuffleBack => deck::shuffle_back(cx, self),

            // These are read off a card that stays in play.
            Effect::ColonyCosts { .. }
            | Effect::ColonyNeedsAscendancy(_)
            | Effect::ColonyByNegotiation(_)
            | Effect::OnColonising(_) => Ok(()),
        }
    }

    fn choose(&mut self, cx: &mut Cx<'_>, branches: &[Branch]) -> Flow {
        let open = branches.iter().filter(|branch| self.can_take(cx, branch));
        let options = open.map(|branch| (Choice::new(&branch.key, branch.label.as_str()), branch)).collect();
        let chosen = cx.choose(self.prompt(Topic::CardChoice, format!("{}:", self.rule)), options)?;
        chosen.map_or(Ok(()), |branch| self.take(cx, branch))
    }

    fn offer(&mut self, cx: &mut Cx<'_>, branch: &Branch) -> Flow {
        let prompt = self.prompt(Topic::CardOffer, format!("{}?", branch.label));
        if self.can_take(cx, branch) && cx.confirm(prompt, false)? { self.take(cx, branch) } else { Ok(()) }
    }

    fn take(&mut self, cx: &mut Cx<'_>, branch: &Branch) -> Flow {
        economy::pay(cx, self.by, &Price::resources(self.rule, branch.pay))?;
        cx.exhaust_commands(self.rule, self.by, branch.commands.into())?;
        self.run(cx, &branch.then)
    }

    fn can_take(&self, state: &State, branch: &Branch) -> bool {
        let affords = |cost: Resources, commands: u16| {
            let price = Price { commands, ..Price::resources(self.rule, cost) };
            economy::afford(state, self.by, &price).is_ok()
        };
        let is_possible = |effect: &Effect| match *effect {
            Effect::Colonise => colony::is_free_to_colonise(state, self.by, self.at),
            Effect::FreeUpgrade(track) => economy::upgrade_cost(state, self.by, track).is_some(),
            Effect::HalfPriceUpgrade(track) => effects::half_price(state, self.by, track)
                .is_some_and(|price| affords(Resource::Research.times(price), 0)),
            Effect::DestroyShips(count) => state.ships_in(self.by, self.at) >= count.into(),
            _ => true,
        };
        affords(branch.pay, branch.commands.into()) && branch.then.iter().all(is_possible)
    }
}
