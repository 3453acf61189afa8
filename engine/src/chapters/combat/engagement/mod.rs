//! A contest given by its numbers, for a table whose map the app does not hold.
//!
//! `stage` sets the pieces out on a position of their own, where the chapters' usual procedures fight and the
//! usual solver finds the odds. The record keeps the dice, the choices and what the consoles gain and spend.

mod options;
mod party;
mod result;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use party::{Circumstance, MOST_ENGAGED_NODES, MOST_ENGAGED_SHIPS, Party};
use serde::{Deserialize, Serialize};
pub(crate) use stage::is_stage;
pub(super) use stage::{has_way_out, sector_number};

use super::battle::join_battle;
use super::cube::{cube_fights, cube_invades};
use super::invasion::Invade;
use super::model::Combat;
use super::odds::Contest;
use super::view::Fight;
use crate::chapters::economy::Hegemony;
use crate::chapters::{Order, economy, movement};
use crate::procedure::{Cx, Flow, Judged, Pause, Price, Procedure, Refusal, Timing, require};
use crate::state::{Holding, Stage, State};
use crate::vocabulary::{Does, FactionId, MOST_PLAYERS, Side, is_default, words};

/// 2.3.4.
pub const MOST_BORG_WORLDS: u8 = 5;
/// The rule of what the players state, and of the limits on it.
const BY_NUMBERS: &str = "By the numbers";

/// A Space Battle, an Invasion, a Hegemony attempt or a Hazard, with its sides as the players give them.
/// It moves no piece on the game's map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Engage {
    pub contest: Contest,
    pub attacker: Box<Party>,
    /// A Space Battle takes them all, a planet the first, and a Hazard none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defenders: Vec<Party>,
    /// The Spires in play, which set the Borg's Hit Roll (9.8.3).
    #[serde(default, skip_serializing_if = "is_default")]
    pub borg_worlds: u8,
    /// Whether an attacking Cube has shed Slow and Methodical (9.8.1).
    #[serde(default, skip_serializing_if = "is_default")]
    pub aggressive: bool,
    /// The Hazard Level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hazard: u8,
    /// Whether players roll real dice for it, whatever they do in the rest of the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub table_dice: bool,
}

impl Engage {
    /// The defenders who take part.
    pub fn defence(&self) -> &[Party] {
        let most = match self.contest {
            Contest::SpaceBattle => usize::MAX,
            Contest::Invasion | Contest::Hegemony => 1,
            Contest::Hazard => 0,
        };
        &self.defenders[..most.min(self.defenders.len())]
    }

    /// Everyone who takes part, the attacker first.
    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        std::iter::once(&*self.attacker).chain(self.defence())
    }

    /// Whether a side's part is played by a planet, and not by Ships or a Cube.
    pub fn is_planet(&self, party: &Party) -> bool {
        matches!(self.contest, Contest::Invasion | Contest::Hegemony) && party.side != self.attacker.side
    }

    /// Refuses what cannot be set out at all, so that no overruling would help.
    pub fn check_sides(&self, state: &State) -> Result<(), Refusal> {
        let sides: Vec<Side> = self.parties().map(|party| party.side).collect();
        require!(
            self.contest == Contest::Hazard || (2..=MOST_PLAYERS).contains(&sides.len()),
            BY_NUMBERS,
            "That takes an attacker and a defender, and at most {MOST_PLAYERS} sides."
        );
        for (index, party) in self.parties().enumerate() {
            let name = state.side_name(party.side);
            require!(!sides[..index].contains(&party.side), BY_NUMBERS, "The {name} take part only once.");
            require!(
                self.contest.admits(party.side, index == 0),
                BY_NUMBERS,
                "The {name} cannot take that side."
            );
            party.check(state, self)?;
        }
        require!(self.borg_worlds <= MOST_BORG_WORLDS, "2.3.4", "The Borg have {MOST_BORG_WORLDS} Spires.");
        require!(
            self.contest != Contest::Hazard || (1..=6).contains(&self.hazard),
            "8.4",
            "A Hazard Level is 1 to 6."
        );
        Ok(())
    }

    /// The Space Battle or Invasion as it begins on the stage.
    pub(super) fn combat(&self, stage: &State) -> Combat {
        let post = |party: &Party| (party.side, self.system_of(party).into());
        let (attack, defence) = (vec![post(&self.attacker)], Vec::from_iter(self.defence().iter().map(post)));
        let combat = match self.contest {
            Contest::SpaceBattle => Combat::in_space(stage, self.focus().into(), attack, defence),
            _ => Combat::on_planet(stage, self.focus(), attack),
        };
        Combat { is_slow: !(self.aggressive && self.attacker.side == Side::Borg), ..combat }
    }

    /// The ordinary order that does it on the stage. A Space Battle there has no Adjacent Sectors to go by.
    pub(super) fn order(&self) -> Option<Order> {
        let (by, at) = (self.attacker.side.player()?, self.focus());
        match self.contest {
            Contest::SpaceBattle => None,
            Contest::Invasion => Some(Order::new(by, Invade { at })),
            Contest::Hegemony => Some(Order::new(by, Hegemony { at })),
            Contest::Hazard => Some(Order::new(by, movement::Brave { at, fleet: None })),
        }
    }

    fn battle_price(&self, stage: &State) -> Price {
        let is_free = self.combat(stage).edge_of(self.attacker.side, Does::NeedsNoCommand).is_some();
        Price::commands("9", u16::from(!is_free))
    }

    /// Fights it and says what to take off the table. Gives the stage as the fight has left it.
    pub(crate) fn resolve(&self, cx: &mut Cx<'_>, activator: Option<FactionId>) -> Flow<State> {
        let before = self.stage(cx);
        cx.on_stage(before.clone(), |cx| {
            match self.fight(cx, activator) {
                Err(pause @ (Pause::Asking(..) | Pause::Diverged)) => Err(from_stage(pause, cx)),
                flow => self.tell_result(cx, &before).and(flow),
            }
            .map(|()| State::clone(cx))
        })
    }

    fn fight(&self, cx: &mut Cx<'_>, activator: Option<FactionId>) -> Flow {
        let at = self.focus();
        match (self.attacker.side.player(), self.contest) {
            (None, Contest::SpaceBattle) => cube_fights(cx, Combat { activator, ..self.combat(cx) }),
            (None, _) => cube_invades(cx, at, activator, !self.aggressive),
            (Some(by), Contest::SpaceBattle) => {
                let price = self.battle_price(cx);
                economy::pay(cx, by, &price)?;
                let attacked: Vec<FactionId> =
                    self.defence().iter().filter_map(|it| it.side.player()).collect();
                join_battle(cx, by, self.combat(cx), &attacked, price.commands)
            }
            // The move that met the Hazard has been paid for.
            (Some(by), Contest::Hazard) => {
                movement::brave_system(cx, at, &cx.own_groups_in(by, at), true).map(drop)
            }
            (Some(_), _) => self.order().map_or(Ok(()), |order| order.perform(cx)),
        }
    }

    /// What the players say of a console is news to the game too, and so is there for the next battle.
    fn update_consoles(&self, cx: &mut Cx<'_>) -> Flow {
        for party in self.parties() {
            let Some(player) = party.side.player().filter(|&it| cx.is_playing(it)) else { continue };
            for (counter, stated) in party.counters() {
                let recorded = cx.peek(|state| state.counter(player, counter));
                cx.count(BY_NUMBERS, player, counter, i32::from(stated) - i32::from(recorded))?;
            }
            for &card in &party.cards {
                let is_ready = cx.peek(|state| state.holding(player, card)) == Some(Holding::Ready);
                if !is_ready && cx.holder(card).is_none_or(|holder| holder == player) {
                    cx.hold(BY_NUMBERS, player, card, Some(Holding::Ready))?;
                }
            }
        }
        Ok(())
    }
}

/// A question from the stage points at no place on the game's map, and its Fight needs the stage for its odds.
fn from_stage(pause: Pause, stage: &State) -> Pause {
    let Pause::Asking(mut question, scene) = pause else { return pause };
    question.at = None;
    let fight = Fight::behind(scene).map(|fight| Fight { stage: Some(Arc::new(stage.clone())), ..fight });
    Pause::Asking(question, fight.map(|fight| Box::new(fight) as _))
}

impl Procedure for Engage {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        self.check_sides(state)?;
        let stage = self.stage(state);
        let judged = match (self.attacker.side.player(), self.contest) {
            (None, _) | (_, Contest::Hazard) => Ok(()),
            (Some(by), Contest::SpaceBattle) => economy::afford(&stage, by, &self.battle_price(&stage)),
            (Some(_), _) => self.order().map_or(Ok(()), |order| order.check(&stage)),
        };
        judged.map_err(|refusal| Refusal { reason: words::capitalised(&refusal.reason), ..refusal })
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        if let Err(refusal) = self.check_sides(cx) {
            return cx.note(refusal.rule, refusal.reason);
        }
        // Before set-up there are no consoles, and nobody has Activated a Cube.
        let is_in_game = cx.stage != Stage::SetUp;
        if is_in_game {
            self.update_consoles(cx)?;
        }
        self.resolve(cx, is_in_game.then_some(by)).map(drop)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let told = |party: &Party| party.in_words(state, self.is_planet(party));
        let (attacker, defenders) = (told(&self.attacker), Vec::from_iter(self.defence().iter().map(told)));
        match self.contest {
            Contest::Hazard => format!("Hazard {}: {attacker}", self.hazard),
            contest => format!("{contest}: {attacker} against {}", words::list(&defenders)),
        }
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        Vec::new()
    }
}
