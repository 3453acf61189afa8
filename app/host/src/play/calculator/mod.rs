//! The sides of a battle as players set them up, on any screen, in a game or away from one.

mod form;

pub use form::{Fold, FormButton, Row, Section, Setting};
use serde::{Deserialize, Serialize};
use viewscreen_engine::{
    Action, Card, CardKind, Config, Contest, Engage, FactionId, FleetSide, Game, MOST_BORG_WORLDS,
    MOST_ENGAGED_SHIPS, MOST_PLAYERS, Mode, NewGame, NewGameError, Order, Party, Resources, Rules, Seat,
    Sector, Side, Stage, State, Tracked, Verdict,
};

use crate::assist::SMALLEST_FLEET;

const USUAL_SHIPS: u16 = 3;
const USUAL_HAZARD: u8 = 5;

/// Its changes keep the sides fit to fight: a side is never on both, nor in a contest that has no place for it.
/// A side's `index` is 0 for the attacker, and from 1 for the defenders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calculator {
    pub engage: Engage,
    /// The order on the game's map that it was filled in from, and how.
    source: Option<(Order, Engage)>,
}

/// A game that is never set up, for battles away from any game.
pub fn practice_game(rules: Rules, packs: Vec<(String, String)>) -> Result<Game, NewGameError> {
    let mut config = Config::default();
    (config.rules, config.mode, config.mapless) = (rules, Mode::Assist, true);
    config.untracked = [Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder].into();
    let seats = vec![Seat { faction: "federation".into(), name: String::new() }];
    Game::new(NewGame { seats, config, packs })
}

/// The fights that the map allows: `actor`'s first, and in Assist play everyone's.
pub fn fights_on_map(state: &State, actor: FactionId) -> Vec<Order> {
    let rivals = state.rivals(actor).into_iter().filter(|_| state.config().mode == Mode::Assist);
    let orders = [actor]
        .into_iter()
        .chain(rivals)
        .filter(|_| state.has_map())
        .flat_map(|player| state.candidates(player));
    orders.filter(|order| is_attack(order) && state.judge(order) == Verdict::Legal).collect()
}

pub(super) fn is_attack(order: &Order) -> bool {
    matches!(order.action, Action::Battle(_) | Action::Invade(_) | Action::Hegemony(_))
}

fn newcomer(state: &State, side: Side) -> Party {
    Party { ships: USUAL_SHIPS, nodes: Resources::new(1, 0, 0), level: 1, ..Party::of(state, side) }
}

impl Calculator {
    /// A Space Battle of `actor` against whoever is next.
    pub fn new(state: &State, actor: FactionId) -> Self {
        let mut calculator = Self {
            engage: Engage {
                contest: Contest::SpaceBattle,
                attacker: Box::new(newcomer(state, actor.into())),
                defenders: Vec::new(),
                borg_worlds: state.borg_worlds().count().min(MOST_BORG_WORLDS.into()) as u8,
                aggressive: false,
                hazard: USUAL_HAZARD,
                table_dice: state.config().table_dice,
            },
            source: None,
        };
        calculator.add_defender(state);
        calculator
    }

    /// One of [`fights_on_map`], with its pieces filled in.
    pub fn of_order(state: &State, order: Order) -> Self {
        let mut calculator = Self::new(state, order.by);
        let (engage, Some(at)) = (&mut calculator.engage, order.place()) else { return calculator };
        let mut posts = vec![at];
        let defenders: Vec<Party> = if matches!(order.action, Action::Battle(_)) {
            posts.extend(state.adjacent(at));
            let rivals = state.owners_in(at).into_iter().filter(|&owner| owner != order.by);
            let cube = state.has_cube(at).then(|| newcomer(state, Side::Borg));
            rivals.map(|rival| ships_in(state, rival, &[at])).chain(cube).collect()
        } else {
            engage.contest =
                if matches!(order.action, Action::Invade(_)) { Contest::Invasion } else { Contest::Hegemony };
            planet_at(state, at).into_iter().collect()
        };
        *engage.attacker = ships_in(state, order.by, &posts);
        if !defenders.is_empty() {
            engage.defenders = defenders;
        }
        calculator.source = Some((order, engage.clone()));
        calculator
    }

    /// The order that it was filled in from, until the players change anything.
    pub fn order_on_map(&self) -> Option<&Order> {
        self.source.as_ref().filter(|(_, filled)| *filled == self.engage).map(|(order, _)| order)
    }

    /// What to play. `actor` enters it if the attacker has no seat.
    pub fn order(&self, state: &State, actor: FactionId) -> Order {
        self.order_on_map().cloned().unwrap_or_else(|| self.by_numbers(state, actor))
    }

    /// The sides as they are shown, whatever the map holds.
    pub fn by_numbers(&self, state: &State, actor: FactionId) -> Order {
        let by = self.engage.attacker.side.player().filter(|&it| state.player(it).is_some()).unwrap_or(actor);
        Order::new(by, Engage { defenders: self.engage.defence().to_vec(), ..self.engage.clone() })
    }

    fn party_mut(&mut self, index: usize) -> Option<&mut Party> {
        match index.checked_sub(1) {
            Some(index) => self.engage.defenders.get_mut(index),
            None => Some(&mut self.engage.attacker),
        }
    }

    /// Who can take a side: this game's players or, away from a game, every Faction.
    fn sides(&self, state: &State, index: usize) -> Vec<Side> {
        let factions: Vec<FactionId> = match state.stage() {
            Stage::SetUp => state.catalogue().factions().iter().map(|faction| faction.id).collect(),
            _ => state.playing().collect(),
        };
        let all = factions.into_iter().map(Side::from).chain([Side::Borg, Side::Independent]);
        all.filter(|&side| self.engage.contest.admits(side, index == 0)).collect()
    }

    /// The first side that is open to a place and has none yet.
    fn free_side(&self, state: &State, index: usize) -> Option<Side> {
        let taken = || std::iter::once(&*self.engage.attacker).chain(&self.engage.defenders);
        self.sides(state, index).into_iter().find(|&side| taken().all(|party| party.side != side))
    }

    pub fn set_contest(&mut self, state: &State, contest: Contest) {
        self.engage.contest = contest;
        self.engage.defenders.truncate(1);
        for index in 0..=self.engage.defence().len() {
            let sides = self.sides(state, index);
            let is_misplaced = self.party_mut(index).is_some_and(|party| !sides.contains(&party.side));
            if let Some(side) =
                self.free_side(state, index).or(sides.first().copied()).filter(|_| is_misplaced)
            {
                self.set_side(state, index, side);
            }
        }
    }

    /// The place keeps its number of Ships and its Nodes. A side that had another place changes places,
    /// unless nobody could take its own.
    fn set_side(&mut self, state: &State, index: usize, side: Side) {
        let Some(old) = self.party_mut(index).filter(|party| party.side != side).cloned() else { return };
        let held = (0..=self.engage.defenders.len())
            .find(|&it| self.party_mut(it).is_some_and(|it| it.side == side));
        let mut new = newcomer(state, side);
        if let Some(other) = held {
            let can_swap = self.sides(state, other).contains(&old.side);
            let free = self.free_side(state, other).filter(|_| !can_swap);
            if !can_swap && free.is_none() && other <= self.engage.defence().len() {
                return;
            }
            let Some(place) = self.party_mut(other) else { return };
            new = place.clone();
            take_place(place, free.map_or(old, |side| newcomer(state, side)));
        }
        self.party_mut(index).into_iter().for_each(|place| take_place(place, new.clone()));
    }

    pub fn can_swap(&self) -> bool {
        matches!(self.engage.defence(), [_] if self.engage.contest == Contest::SpaceBattle)
    }

    /// Has the defender attack, each with their own pieces.
    pub fn swap(&mut self) {
        if let (true, [defender]) = (self.can_swap(), &mut self.engage.defenders[..]) {
            std::mem::swap(&mut *self.engage.attacker, defender);
        }
    }

    /// 9.7.
    pub fn can_add_defender(&self, state: &State) -> bool {
        let has_room =
            self.engage.contest == Contest::SpaceBattle && self.engage.parties().count() < MOST_PLAYERS;
        has_room && self.free_side(state, 1).is_some()
    }

    pub fn add_defender(&mut self, state: &State) {
        let side = self.free_side(state, 1).filter(|_| self.can_add_defender(state));
        self.engage.defenders.extend(side.map(|side| newcomer(state, side)));
    }

    /// The first defender stays.
    pub fn remove_defender(&mut self, index: usize) {
        if (2..=self.engage.defenders.len()).contains(&index) {
            self.engage.defenders.remove(index - 1);
        }
    }
}

/// Puts `party` where `place` was, with the pieces that were there.
fn take_place(place: &mut Party, party: Party) {
    let ships = place.ships;
    *place = Party { nodes: place.nodes, starbase: place.starbase, disc: place.disc, ..party };
    set_ships(place, ships);
}

/// Loose Ships go first. A Fleet that is left too small Disbands (12.1.5).
fn set_ships(party: &mut Party, ships: u16) {
    party.ships = ships.min(MOST_ENGAGED_SHIPS);
    let mut left = party.ships;
    party.fleets.retain(|_, size| {
        *size = left.min(*size);
        left -= *size;
        *size >= SMALLEST_FLEET
    });
}

/// A Faction's Fleet cards that are in play, or could be. Of several alike only the first is given.
fn fleet_choices<'a>(state: &'a State, party: &Party) -> Vec<(FleetSide, &'a Card)> {
    let cards =
        party.side.player().into_iter().flat_map(|it| state.catalogue().cards_of(it, CardKind::Fleet));
    let mut choices: Vec<(FleetSide, &Card)> = Vec::new();
    for (side, card) in cards.filter_map(|card| Some((card.side?, card))) {
        let is_turned_over = party.fleets.keys().any(|it| it.card_number() == side.card_number());
        let is_twin = |it: &(FleetSide, &Card)| it.1.name == card.name && !party.fleets.contains_key(&it.0);
        if party.fleets.contains_key(&side) || !(is_turned_over || choices.iter().any(is_twin)) {
            choices.push((side, card));
        }
    }
    choices
}

/// Puts loose Ships in a Fleet, and more Ships if there are too few. With too small a number it Disbands.
fn set_fleet(party: &mut Party, side: FleetSide, ships: u16) {
    party.fleets.remove(&side);
    let others = party.ships - party.loose_ships();
    if ships >= SMALLEST_FLEET && others.saturating_add(ships) <= MOST_ENGAGED_SHIPS {
        party.ships = party.ships.max(others + ships);
        party.fleets.insert(side, ships);
    }
}

/// A player's Ships in these Sectors, and any Starbase of theirs that is under them.
fn ships_in(state: &State, owner: FactionId, sectors: &[Sector]) -> Party {
    let mut party = Party { ships: 0, ..newcomer(state, owner.into()) };
    for (group, count) in state.groups_of(owner).filter(|it| !it.0.is_at_warp() && sectors.contains(&it.0.at))
    {
        party.ships = party.ships.saturating_add(count);
        party.fleets.extend(group.fleet.map(|side| (side, count)));
        let system = state.system_at(group.at);
        party.starbase |= system.is_some_and(|it| it.starbase.is_some() && it.control == Some(owner));
        party.disc = party.disc.or(system.filter(|it| it.is_phenomenon()).map(|it| it.id));
    }
    party
}

fn planet_at(state: &State, at: Sector) -> Option<Party> {
    let system = state.system_at(at)?;
    let side =
        system.spire.map(|_| Side::Borg).or(system.control.map(Side::from)).unwrap_or(Side::Independent);
    Some(Party {
        nodes: system.nodes,
        starbase: system.starbase.is_some(),
        level: system.civilisation,
        spire: system.spire.unwrap_or_default(),
        ..newcomer(state, side)
    })
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use viewscreen_engine::Case;

    use super::*;

    #[test]
    fn no_run_of_changes_leaves_sides_that_cannot_fight() {
        let solo = Case::parse(r#"players = [{ faction = "klingon" }]"#).unwrap().into_game();
        let mut rng = StdRng::seed_from_u64(18);
        for game in [practice_game(Rules::default(), Vec::new()).unwrap(), solo] {
            let state = game.state();
            let mut calculator = Calculator::new(state, state.acting_player());
            for _ in 0..3_000 {
                let index = rng.random_range(0..calculator.engage.parties().count());
                let side = *calculator.sides(state, index).choose(&mut rng).unwrap();
                let party = calculator.party_mut(index).unwrap();
                let fleet = fleet_choices(state, party).choose(&mut rng).map(|it| it.0);
                match (rng.random_range(0..9), fleet) {
                    (0, _) => calculator.set_contest(state, *Contest::ALL.choose(&mut rng).unwrap()),
                    (1, _) => calculator.swap(),
                    (2, _) => calculator.add_defender(state),
                    (3, _) => calculator.remove_defender(index),
                    (4, _) => set_ships(party, rng.random_range(1..70)),
                    (5, Some(fleet)) => set_fleet(party, fleet, rng.random_range(0..11)),
                    _ => calculator.set_side(state, index, side),
                }
                assert_eq!(calculator.engage.check_sides(state), Ok(()), "{calculator:?}");
            }
        }
    }

    #[test]
    fn a_fight_on_the_map_is_filled_in_and_is_that_order_until_it_is_changed() {
        let case = r#"
            players = [{ faction = "klingon", weapons = 2 }, { faction = "romulan" }]
            lanes = [["Izar", "Risa", 2]]
            systems = [{ name = "Risa", control = "romulan", starbase = true }]
            ships = [
                { owner = "klingon", at = "Izar>Risa:2", count = 4, fleet = "2A" },
                { owner = "klingon", at = "Izar>Risa:2", count = 2 },
                { owner = "klingon", at = "Izar", count = 1 },
                { owner = "romulan", at = "Risa", count = 5 },
            ]"#;
        let game = Case::parse(case).unwrap().into_game();
        let (state, klingons) = (game.state(), FactionId::from("klingon"));
        let [attack] = &fights_on_map(state, klingons)[..] else { panic!() };
        let mut calculator = Calculator::of_order(state, attack.clone());
        assert_eq!(calculator.order(state, klingons), *attack);
        let by_numbers = state.odds(&Order::new(klingons, calculator.engage.clone())).unwrap();
        assert!((by_numbers.attacker - state.odds(attack).unwrap().attacker).abs() < 1e-12);

        set_ships(&mut calculator.engage.attacker, 7);
        assert_eq!(calculator.order(state, klingons).action.name(), "engage");
    }
}
