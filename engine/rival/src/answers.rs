//! Its answers to the questions that come up in the middle of an action, its own or another's.

use viewscreen_engine::card_rules::{Cost, Does};
use viewscreen_engine::{
    Answer, Ask, Card, Choice, Deck, FactionId, Ghost, Question, Resource, Sector, Side, Topic,
};

use crate::attitude::Stance;
use crate::chart::Distances;
use crate::force::{CUBE_DICE, Guns, hit_chance, holder};
use crate::outlook::Outlook;

/// What somebody has to read off the table, though the rules put the question to a player.
pub(crate) const READINGS: &[Topic] = &[
    Topic::AgreementResource,
    Topic::AgreementValue,
    Topic::Alliance,
    Topic::BorgLane,
    Topic::CardCommands,
    Topic::CardCost,
    Topic::CrewIsRight,
    Topic::Enlisted,
    Topic::LaneClash,
    Topic::LaneLimit,
    Topic::MineLosses,
    Topic::MineRoll,
    Topic::Ongoing,
    Topic::RedCommandCard,
    Topic::RevealAgenda,
];

/// It takes whatever these offer.
const GIFTS: &[Topic] =
    &[Topic::CardOffer, Topic::Dampen, Topic::Develop, Topic::FreeNode, Topic::FreeShip, Topic::GrowFleet];

/// It gives up a fight that it is less likely than this to win.
const HOPELESS_CHANCE: f64 = 0.15;

fn yes_or_no(is_yes: bool) -> Answer {
    Answer::Choice(if is_yes { "yes" } else { "no" }.to_owned())
}

/// The first of the best, among the options that have a merit.
fn best(choices: &[Choice], merit: impl Fn(&Choice) -> Option<f64>) -> Option<Answer> {
    let merits = choices.iter().rev().filter_map(|choice| Some((choice, merit(choice)?)));
    merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(choice, _)| Answer::Choice(choice.key.clone()))
}

fn resource_in(choice: &Choice) -> Option<Resource> {
    Resource::ALL
        .into_iter()
        .find(|kind| choice.key.to_lowercase().starts_with(&kind.to_string().to_lowercase()))
}

impl Outlook<'_> {
    /// None where the default will do.
    pub(crate) fn answer(&self, question: &Question) -> Option<Answer> {
        match (&question.ask, question.topic) {
            (Ask::Choice(_), topic) if GIFTS.contains(&topic) => Some(yes_or_no(true)),
            (Ask::Choice(choices), _) => self.choose(question, choices),
            (Ask::Place(ghost), Topic::Lane) => self.connect(ghost),
            (&Ask::Number { most, .. }, Topic::Buy) => {
                // While there is time to grow, one Culture for a Colony is enough and the rest is for building.
                let kept = if self.horizon > 3.0 && self.purse.culture > 0 { 1 } else { 0 };
                Some(Answer::Number(most.saturating_sub(kept)))
            }
            (&Ask::Number { most, .. }, Topic::HegemonyBonus) => Some(Answer::Number(most.min(3))),
            _ => None,
        }
    }

    fn choose(&self, question: &Question, choices: &[Choice]) -> Option<Answer> {
        let state = &self.state;
        let card = |choice: &Choice| state.catalogue().card(choice.key.as_str().into());
        let disc = |choice: &Choice| state.catalogue().disc(choice.key.as_str().into());
        let is_welcome =
            |rival: FactionId| self.attitude(rival).is_none_or(|it| it.stance != Stance::Hostile);
        let mover = state.acting_player();
        match question.topic {
            Topic::AcceptAgreement => Some(yes_or_no(question.with.is_none_or(is_welcome))),
            Topic::Passage | Topic::Permission => Some(yes_or_no(is_welcome(mover))),
            Topic::Cooperate => Some(yes_or_no(
                self.attitude(mover)?.stance == Stance::Friendly && !state.controls(self.me, question.at?),
            )),
            Topic::TradeWith | Topic::Share => {
                best(choices, |it| is_welcome(self.runner(it.key.as_str().into())?.faction).then_some(0.0))
            }
            Topic::Project | Topic::StartingProject | Topic::SeizeProject => {
                best(choices, |it| Some(self.project_worth(card(it)?)))
            }
            Topic::StartingAdvancement | Topic::Copy | Topic::KeepTech => {
                best(choices, |it| Some(self.card_worth(card(it)?, 0.0)))
            }
            Topic::PlaceResearch => best(choices, |it| Some(self.card_worth(card(it)?, 1.0))),
            Topic::DiscardProject | Topic::YieldProject => {
                let committed =
                    |card: &Card| state.projects(self.me).find(|it| it.0.id == card.id).map_or(0, |it| it.1);
                best(choices, |it| {
                    card(it).map(|card| -self.project_worth(card) - f64::from(committed(card)))
                })
            }
            Topic::Disc | Topic::KeepDisc => {
                best(choices, |it| Some(self.disc_worth(disc(it)?, self.site_worths(0.0))))
            }
            Topic::Node | Topic::StartingNode => {
                best(choices, |it| Some(self.node_worth(resource_in(it)?, 0.0)))
            }
            Topic::SellShips | Topic::Skim => best(choices, |it| Some(self.price(resource_in(it)?))),
            Topic::DestroyNode | Topic::LoseResource | Topic::TollResource => {
                best(choices, |it| Some(-self.price(resource_in(it)?)))
            }
            Topic::Cede => best(choices, |it| Some(-self.planet_worth(state.system_at(it.at?)?))),
            Topic::Substitute => Some(yes_or_no(self.price(Resource::Culture) > 2.0)),
            Topic::Mulligan | Topic::Redraw => {
                Some(yes_or_no(self.habits.knows_tricks && self.regrets_draw()))
            }
            Topic::Bid => self.bid(choices),
            Topic::CombatCard => {
                Some(yes_or_no(self.plays(state.catalogue().card(question.card?)?, question.at?)))
            }
            Topic::CallAllies => Some(yes_or_no(self.commands > 1)),
            Topic::Retreat => self.retreat(question.at?, choices),
            Topic::Manoeuvre => best(choices, |it| self.worth_of_manoeuvre(question.at?, it.at?)),
            Topic::BorgTie | Topic::CubeDestination => {
                let distances = Distances::from(state, state.controlled_by(self.me).map(|it| it.id));
                best(choices, |it| Some(distances.of(state, it.at?).map_or(f64::MAX, f64::from)))
            }
            _ => None,
        }
    }

    /// Joins a new lane to a Rival's part of the map, if it is looking for a way there.
    fn connect(&self, ghost: &Ghost) -> Option<Answer> {
        let (wanted, _) = self.contact_wanted()?;
        let joining = ghost.alternatives.iter().filter(|it| it.to.is_some_and(|to| wanted.contains(&to)));
        joining.min_by_key(|it| it.swung_systems.len()).cloned().map(Answer::Place)
    }

    /// Whether the disc or card that it has just drawn is well below what another is likely to be.
    fn regrets_draw(&self) -> bool {
        let state = &self.state;
        let discs = [Deck::Discs, Deck::GammaDiscs].map(|deck| (deck, state.drawn_from(deck).pop()));
        let in_hand = discs.into_iter().find_map(|(deck, name)| {
            let disc = state.catalogue().disc(name?.system())?;
            (!state.is_on_map(disc.name)).then_some((deck, disc))
        });
        if let Some((deck, disc)) = in_hand {
            return self.disc_worth(disc, self.site_worths(1.0)) < self.discovery_worth(deck) / 3.0;
        }
        let card =
            state.drawn_from(Deck::Exploration).pop().and_then(|name| state.catalogue().card(name.card()));
        card.is_some_and(|card| {
            card.red || (card.category == "crisis" && card.hazard.is_some_and(|it| it <= 4))
        })
    }

    /// The least bid that beats the rest, when going first could decide the game.
    fn bid(&self, choices: &[Choice]) -> Option<Answer> {
        let home = self.danger_to(self.state.home(self.me)?);
        let is_urgent = home.is_some_and(|it| it.risk(self.state.ships_in(self.me, it.at)) > 0.25);
        let bids: Vec<u16> = choices.iter().filter_map(|it| it.key.parse().ok()).collect();
        // A bid that has been made is not on offer.
        let highest = bids.windows(2).filter(|it| it[1] > it[0] + 1).map(|it| it[1] - 1).max().unwrap_or(0);
        let is_worth_it = self.habits.knows_tricks && is_urgent && 4 * (highest + 1) <= self.purse.production;
        is_worth_it.then(|| Answer::Choice((highest + 1).to_string()))
    }

    /// Its chance in the Space Battle around a Sector, by the Ships that are left.
    fn chance_in_battle(&self, at: Sector) -> f64 {
        let (state, me) = (&self.state, self.me);
        let around: Vec<Sector> = state.adjacent(at).into_iter().chain([at]).collect();
        let ships =
            |owner: FactionId| around.iter().map(|&it| f64::from(state.ships_in(owner, it))).sum::<f64>();
        let rivals = state.rivals(me).into_iter().filter(|&it| !state.are_allied(me, it));
        // Half of a Cube, since the position does not show its damage.
        let cube = around.iter().any(|&it| state.has_cube(it)).then_some((Side::Borg, CUBE_DICE / 2.0));
        let enemy = cube
            .or_else(|| rivals.map(|it| (Side::Player(it), ships(it))).max_by(|a, b| a.1.total_cmp(&b.1)));
        enemy.map_or(1.0, |(side, dice)| {
            let own = Guns { dice: ships(me), hit: hit_chance(state, me.into(), side, 0) };
            own.beats(Guns { dice, hit: hit_chance(state, side, me.into(), 0) })
        })
    }

    /// Whether to play an optional card in Combat. It pays no Command, Research or Ship for one.
    fn plays(&self, card: &Card, at: Sector) -> bool {
        card.combat.iter().any(|rule| match rule.does {
            Does::Vanishes | Does::SlipsAway => {
                !self.state.controls(self.me, at) && self.chance_in_battle(at) < 0.4
            }
            Does::Sacrifices | Does::Bribes | Does::BuysHits | Does::Swaps | Does::Bombards | Does::Razes => {
                false
            }
            Does::PaysCulture(_) | Does::DiscardsHits => false,
            _ => rule.cost.iter().all(|cost| matches!(cost, Cost::Exhaust | Cost::Discard)),
        })
    }

    fn retreat(&self, at: Sector, choices: &[Choice]) -> Option<Answer> {
        let (state, me) = (&self.state, Side::Player(self.me));
        let is_home = at.system().is_some_and(|it| state.home_owner(it).is_some());
        if choices.iter().any(|it| it.key == "stay") {
            let planet = state.system_at(at)?;
            let (side, level) = (holder(planet), planet.civilisation);
            let own =
                Guns { dice: state.ships_in(self.me, at).into(), hit: hit_chance(state, me, side, level) };
            let theirs =
                Guns { dice: planet.structure_count().into(), hit: hit_chance(state, side, me, level) };
            return (own.beats(theirs) < HOPELESS_CHANCE && !is_home)
                .then(|| Answer::Choice("stay".to_owned()));
        }
        if (is_home && state.controls(self.me, at)) || self.chance_in_battle(at) >= HOPELESS_CHANCE {
            return None;
        }
        let distances = Distances::from(state, state.controlled_by(self.me).map(|it| it.id));
        best(choices, |choice| match choice.at {
            Some(to) => {
                let lanes = distances.of(state, to).map_or(9.0, f64::from);
                Some(10.0 * self.survival(state.disc_at(to).and_then(|disc| disc.hazard)) - lanes)
            }
            None => (choice.key == "warp").then_some(9.5),
        })
    }

    /// A winner moves in where it fought, if that is a planet to take or to keep.
    fn worth_of_manoeuvre(&self, fought_at: Sector, to: Sector) -> Option<f64> {
        let system = self.state.system_at(to).filter(|it| it.is_developed())?;
        let is_wanted = if system.control == Some(self.me) {
            self.state.ships_in(self.me, fought_at) == 0 || fought_at.lane().is_some()
        } else {
            to == fought_at && self.state.is_turn_of(self.me)
        };
        is_wanted.then(|| f64::from(u8::from(to == fought_at)) + self.survival(system.disc.hazard) / 2.0)
    }
}
