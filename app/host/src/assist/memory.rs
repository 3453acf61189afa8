//! Weighing a reading of one Sector against what the record and the players have said of it.

use std::collections::BTreeMap;

use viewscreen_engine::{DiscKind, Resource, Sector, State};

use super::census::{Census, Item};
use super::looks::Look;
use super::reading::{Reading, Trust};

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// The record when it was last looked at. What has changed since, the app or a player's entry has changed.
    recorded: Census,
    /// The Structures as last known for sure.
    firm: Census,
    /// Pieces that players have yet to move to match the record, with the number that the table had.
    owed: BTreeMap<Item, u16>,
    /// Whether a ruling has been called for while some were.
    is_overdue: bool,
    /// Whether it is known on the camera's word alone.
    pub(super) is_vouched: bool,
}

impl Memory {
    /// For a Sector where the table has had every chance to match the record.
    pub(super) fn of(recorded: Census) -> Self {
        Self { firm: recorded.clone(), recorded, ..Self::default() }
    }

    pub(super) fn catch_up(&mut self, recorded: &Census) {
        for item in self.recorded.differences(recorded) {
            self.owed.entry(item).or_insert(self.recorded.count(item));
            self.firm.set(item, recorded.count(item));
        }
        self.owed.retain(|&item, &mut old| old != recorded.count(item));
        self.recorded.clone_from(recorded);
    }

    /// The record has followed the camera.
    pub(super) fn note_glimpse(&mut self, recorded: Census, trust: Trust) {
        if trust.structures {
            self.firm.clone_from(&recorded);
        }
        self.recorded = recorded;
    }

    /// The likeliest pieces, and how far they can be vouched for.
    pub(super) fn weigh(
        &mut self,
        state: &State,
        at: Sector,
        reading: &Reading,
        look: Option<&Look>,
        is_ruling: bool,
    ) -> (Census, Trust) {
        let (mut census, mut trust) = (reading.census.clone(), reading.trust);
        self.is_vouched = true;
        self.owed.retain(|&item, &mut old| census.count(item) == old);
        // A Ship at Warp can be read as beside the next Sector, and so never seem to arrive.
        self.is_overdue = self.owed.keys().any(|item| !item.is_at_warp()) && (self.is_overdue || is_ruling);
        self.owed.keys().for_each(|&item| census.set(item, self.recorded.count(item)));
        if self.is_overdue {
            trust = Trust::default();
        }
        // Players have put this very reading right before.
        if look.is_some_and(|look| look.refutes(&census) && look.confirmed == self.recorded) {
            trust = Trust {
                outline: trust.outline && census.outline() == self.recorded.outline(),
                ..Trust::default()
            };
            census.clone_from(&self.recorded);
        }
        match state.disc_at(at).filter(|disc| disc.kind == DiscKind::Planet) {
            Some(_) => self.weigh_structures(state, at, &mut census, &mut trust),
            None => census.retain(|item| !item.is_structure() && item != Item::Spire),
        }
        (census, trust)
    }

    /// A System seldom changes hands without its taker's Ships in Orbit (10, 11), and a colour is easily mistaken.
    fn keep_controller(&self, census: &mut Census) {
        let Some(firm) = self.firm.controllers().next() else { return };
        let occupants = census.outline().occupants;
        if !census.controllers().any(|owner| occupants.contains(&owner) && !occupants.contains(&firm)) {
            census.retain(|item| !matches!(item, Item::ControlNode(_)));
            census.set(Item::ControlNode(firm), 1);
        }
    }

    /// Structures are seldom lost and easily hidden, so an unsure reading only adds to them.
    fn weigh_structures(&self, state: &State, at: Sector, census: &mut Census, trust: &mut Trust) {
        let is_legal = |census: &Census| state.misplaced(at, census.stock()).is_none();
        let was_developed = census.outline().is_developed;
        if !is_legal(census) && census.stock() != self.firm.stock() {
            trust.structures = false;
            census.retain(|item| !item.is_structure());
            self.firm
                .items()
                .filter(|it| it.0.is_structure())
                .for_each(|(item, count)| census.set(item, count));
        }
        if !census.has(Item::Spire) {
            // Only the Borg ever take a Starbase away (12.2.2).
            trust.structures &= census.has(Item::Starbase) || !self.firm.has(Item::Starbase);
            if !trust.structures {
                census.set(Item::Starbase, census.count(Item::Starbase).max(self.firm.count(Item::Starbase)));
                self.keep_controller(census);
                let (seen, firm, mut both) = (census.nodes(), self.firm.nodes(), census.clone());
                both.set_nodes(
                    Resource::ALL.into_iter().map(|kind| kind.times(seen[kind].max(firm[kind]))).sum(),
                );
                if is_legal(&both) {
                    *census = both;
                }
            }
        }
        trust.outline &= census.outline().is_developed == was_developed;
    }
}
