//! Where in the round a case begins.

use super::Builder;
use crate::case::names::Found;
use crate::state::{Change, Phase, Stage, State, TurnCard, Victory};
use crate::vocabulary::{Side, loose};

const BUILDING_STEPS: [&str; 5] = ["build", "colonise", "upgrade", "commit", "endphase"];

pub(in crate::case) const STAGE_KEYS: [(&str, Stage); 4] = [
    ("set-up", Stage::SetUp),
    ("initiative", Stage::Initiative),
    ("recharge", Stage::Recharge),
    ("over", Stage::Over),
];

impl Builder<'_> {
    pub(super) fn set_turn(&mut self) -> Found<()> {
        let file = self.file;
        let first = self.state.players.first().map_or(Side::Borg, |player| player.faction.into());
        let turn = file.turn.as_ref().map_or(Ok(first), |name| self.names.side(&self.state, name))?;
        let first_step = file.steps.first().and_then(|step| step.get_ref().get("do")?.as_str().map(loose));
        let phase = match &file.phase {
            Some(name) => self.names.one_of(
                "phase",
                name,
                &[("building", Phase::Building), ("command", Phase::Command)],
            )?,
            None if first_step.is_some_and(|step| BUILDING_STEPS.contains(&step.as_str())) => Phase::Building,
            None => Phase::Command,
        };
        let stage = match &file.stage {
            Some(name) => self.names.one_of("stage", name, &STAGE_KEYS)?,
            None => Stage::Turn(turn, phase),
        };
        let mut cards: Vec<TurnCard> = Vec::new();
        for entry in file.turn_order.iter().flatten() {
            let holder =
                entry.holder.as_ref().map_or(Ok(Side::Borg), |name| self.names.side(&self.state, name))?;
            cards.push(TurnCard {
                holder,
                number: entry.number,
                revealed: !entry.hidden,
                played: entry.played,
            });
        }
        self.add(Change::RoundBegan { round: self.or_usual(file.round, 1) });
        self.add(Change::TurnCardsSet(if file.turn_order.is_none() {
            cards_as_listed(&self.state, stage)
        } else {
            cards
        }));
        self.add(Change::StageReached(stage));
        Ok(())
    }

    /// The kind of victory is read from the position, so this comes last.
    pub(super) fn name_winners(&mut self) -> Found<()> {
        let winners: Vec<Side> =
            self.file.winners.iter().map(|name| self.names.side(&self.state, name)).collect::<Found<_>>()?;
        let victory = match winners.first().map(|side| side.player()) {
            None => return Ok(()),
            Some(None) => Victory::Borg,
            Some(Some(player)) => {
                let ways = self.state.victory_progress(player);
                ways.iter()
                    .find(|way| way.is_won())
                    .or(ways.first())
                    .map_or(Victory::Agenda, |way| way.victory)
            }
        };
        self.add(Change::GameEnded { winners, victory });
        Ok(())
    }
}

/// Turn Order as the players are listed, with the Borg last. Before set-up there is none.
pub(in crate::case) fn cards_as_listed(state: &State, stage: Stage) -> Vec<TurnCard> {
    if stage == Stage::SetUp {
        return Vec::new();
    }
    let holders: Vec<Side> =
        state.players.iter().map(|player| player.faction.into()).chain([Side::Borg]).collect();
    let current = holders.iter().position(|&it| matches!(stage, Stage::Turn(side, _) if side == it));
    let card = |(index, holder): (usize, Side)| TurnCard {
        holder,
        number: u8::try_from(index + 1).ok(),
        revealed: true,
        played: current.is_none_or(|current| index <= current),
    };
    holders.into_iter().enumerate().map(card).collect()
}
