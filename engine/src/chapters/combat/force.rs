//! The pieces on one side of a Combat.

use crate::procedure::SMALLEST_FLEET;
use crate::state::Group;
use crate::vocabulary::{FleetSide, Pieces, Resource, Sector, Side};

/// 9.8.2.
pub(super) const CUBE_DICE: u16 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum UnitKind {
    Fleet(FleetSide),
    Ships,
    /// Counted in Attack Dice.
    Cube,
    Node(Resource),
    ControlNode,
    Starbase,
    /// A Spire and all that stands with it (10.6).
    BorgStructures,
    /// A die given by a card, which stands on no piece.
    LentDie,
}

impl UnitKind {
    /// A player's Ships, in a Fleet or not.
    pub(super) fn is_ship(self) -> bool {
        matches!(self, Self::Fleet(_) | Self::Ships)
    }

    pub(super) fn is_node(self) -> bool {
        matches!(self, Self::Node(_) | Self::ControlNode)
    }

    pub(super) fn is_structure(self) -> bool {
        self.is_node() || matches!(self, Self::Starbase | Self::BorgStructures)
    }

    pub(super) fn is_among(self, pieces: Pieces) -> bool {
        match pieces {
            Pieces::Ships => self.is_ship(),
            Pieces::Fleets => matches!(self, Self::Fleet(_)),
            Pieces::Nodes => self.is_node(),
            Pieces::ControlNodes => self == Self::ControlNode,
            Pieces::ResearchNodes => self == Self::Node(Resource::Research),
            Pieces::Starbases => self == Self::Starbase,
        }
    }
}

/// Pieces that fight alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Unit {
    pub(super) owner: Side,
    pub(super) piece: UnitKind,
    pub(super) at: Sector,
}

impl Unit {
    pub(super) fn of(group: Group) -> Self {
        Self {
            owner: group.owner.into(),
            piece: group.fleet.map_or(UnitKind::Ships, UnitKind::Fleet),
            at: group.at,
        }
    }

    pub(super) fn group(self) -> Option<Group> {
        let loose = Group::loose(self.owner.player()?, self.at);
        match self.piece {
            UnitKind::Ships => Some(loose),
            UnitKind::Fleet(side) => Some(Group { fleet: Some(side), ..loose }),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stack {
    pub(super) unit: Unit,
    pub(super) count: u16,
    /// Hits that a card has let it ignore this round.
    pub(super) ignored: u16,
}

/// How a planet has fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fall {
    Captured,
    Razed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Force {
    pub(super) stacks: Vec<Stack>,
    /// Hits that a card has let its planet ignore this round.
    pub(super) ignored: u16,
    /// Ships that have left in one piece.
    pub(super) withdrawn: u16,
    pub(super) fall: Option<Fall>,
}

impl Force {
    pub(super) fn add(&mut self, unit: Unit, count: u16) {
        match self.stack_mut(unit) {
            Some(stack) => stack.count = stack.count.saturating_add(count),
            None if count > 0 => self.stacks.push(Stack { unit, count, ignored: 0 }),
            None => {}
        }
    }

    pub(super) fn stack(&self, unit: Unit) -> Option<&Stack> {
        self.stacks.iter().find(|stack| stack.unit == unit)
    }

    pub(super) fn stack_mut(&mut self, unit: Unit) -> Option<&mut Stack> {
        self.stacks.iter_mut().find(|stack| stack.unit == unit)
    }

    pub(super) fn units(&self) -> impl Iterator<Item = Unit> {
        self.stacks.iter().map(|stack| stack.unit)
    }

    pub(super) fn count(&self, of: impl Fn(Unit) -> bool) -> u16 {
        self.stacks.iter().filter(|it| of(it.unit)).fold(0, |sum, it| sum.saturating_add(it.count))
    }

    pub(super) fn size_of(&self, unit: Unit) -> u16 {
        self.count(|it| it == unit)
    }

    pub(super) fn ships_of(&self, owner: Side) -> u16 {
        self.count(|it| it.owner == owner && it.piece.is_ship())
    }

    pub(super) fn cube_dice(&self) -> u16 {
        self.count(|it| it.piece == UnitKind::Cube)
    }

    /// What its losses are counted in: Ships with a Cube as one, or else Structures.
    pub(super) fn pieces(&self) -> u16 {
        match self.count(|it| it.piece.is_ship()).saturating_add(self.cube_dice().min(1)) {
            0 => self.count(|it| it.piece.is_structure()),
            ships => ships,
        }
    }

    pub(super) fn owners(&self) -> Vec<Side> {
        let mut owners: Vec<Side> = self.units().map(|unit| unit.owner).collect();
        owners.dedup();
        owners
    }

    pub(super) fn is_beaten(&self) -> bool {
        self.fall.is_some() || self.stacks.is_empty()
    }

    /// After Casualties in space: small Fleets Disband (12.1.5), and a Starbase never fights alone (9.1.2).
    pub(super) fn regroup(&mut self, is_planet: bool) {
        let is_small = |it: &Stack| matches!(it.unit.piece, UnitKind::Fleet(_)) && it.count < SMALLEST_FLEET;
        while let Some(index) = self.stacks.iter().position(is_small) {
            let Stack { unit, count, .. } = self.stacks.remove(index);
            let loose = Unit { piece: UnitKind::Ships, ..unit };
            if self.stack(loose).is_none() {
                let is_before = |it: &Stack| it.unit.owner == unit.owner && it.unit < loose;
                let place = self.stacks.iter().rposition(is_before).map_or(index, |last| last + 1);
                self.stacks.insert(place, Stack { unit: loose, count: 0, ignored: 0 });
            }
            self.add(loose, count);
        }
        self.stacks.retain(|stack| stack.count > 0);
        if !is_planet && self.units().any(|unit| unit.piece == UnitKind::Starbase) {
            let ships: Vec<Unit> = self.units().filter(|unit| unit.piece.is_ship()).collect();
            let has_ships = |base: Unit| ships.iter().any(|it| (it.owner, it.at) == (base.owner, base.at));
            self.stacks.retain(|stack| stack.unit.piece != UnitKind::Starbase || has_ships(stack.unit));
        }
    }

    /// 9.8.3.5. A destroyed Cube has no stack left to mend.
    pub(super) fn regenerate(&mut self, sixes: u16) {
        for cube in self.stacks.iter_mut().filter(|stack| stack.unit.piece == UnitKind::Cube) {
            cube.count = cube.count.saturating_add(sixes).min(CUBE_DICE);
        }
    }

    /// Its units, and which of them are single pieces: all that the order of fire and the cards in force turn on.
    pub(super) fn outline(&self) -> Self {
        let stacks = self.stacks.iter().map(|stack| Stack { count: stack.count.min(2), ..*stack });
        Self { stacks: stacks.collect(), ..*self }
    }

    /// Forgets the Hits ignored in the round just fought.
    pub(super) fn rest(&mut self) {
        self.ignored = 0;
        self.stacks.iter_mut().for_each(|stack| stack.ignored = 0);
    }
}
