//! A player of every seat. It picks among the legal actions, well enough to finish a game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::preferences::{Outlook, Temper};
use crate::chapters::Order;
use crate::chapters::dominion::FEWEST_AT_WAR;
use crate::game::{NewGame, Seat};
use crate::procedure::{Ask, Chance, Oracle, Question};
use crate::state::{Answer, GAMMA_STACK, Origin, Stage, State};
use crate::vocabulary::{
    Area, BorgLevel, Catalogue, Config, Deck, FactionId, MOST_PLAYERS, RuleOption, Rulebook, Rules, Side,
    StartingLevel, Topic,
};

/// After this many actions in a phase the bot moves on, whatever is still free to do.
const MOST_ACTIONS_A_PHASE: u32 = 40;

/// No source lists the Gamma discs, so the bot plays with blanks: their kind, Sites and lane limit.
const STAND_IN_DISCS: [(&str, &str, u8); 5] = [
    ("planet", "PO", 3),
    ("planet", "RC", 4),
    ("planet", "PPR", 3),
    ("planet", "O", 2),
    ("phenomenon", "", 4),
];

pub struct Bot {
    chance: Chance<Xoshiro256PlusPlus>,
    /// In a game of conquest the first player goes to war, and nobody hurries to Ascend.
    is_conquest: bool,
    phase: (u16, Stage),
    actions_this_phase: u32,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let is_conquest = rng.random_bool(0.2);
        Self { chance: Chance::new(rng), is_conquest, phase: (0, Stage::SetUp), actions_this_phase: 0 }
    }

    /// A random game of 1 to 8 players, under either rulebook, at any Borg level and Starting Level.
    pub fn new_game(&mut self) -> NewGame {
        let players = self.chance.rng.random_range(1..=MOST_PLAYERS);
        self.new_game_of(players)
    }

    /// A random Dominion War of that many players, or of 4 to 8.
    pub fn new_war(&mut self, players: Option<usize>) -> NewGame {
        let players = players.unwrap_or_else(|| self.chance.rng.random_range(FEWEST_AT_WAR..=MOST_PLAYERS));
        let mut new = self.new_game_of(players);
        new.config.dominion_war = true;
        // The Borg would otherwise end most wars before a Conquest.
        if self.chance.rng.random_bool(0.5) {
            new.config.borg = BorgLevel::NoBorg;
        }
        new.config.area = Some(if players > FEWEST_AT_WAR { Area::TWO_MATS } else { Area::MAT });
        if self.chance.rng.random_bool(0.2) { with_gamma(new) } else { new }
    }

    pub fn new_game_of(&mut self, players: usize) -> NewGame {
        let rng = &mut self.chance.rng;
        let mut factions: Vec<FactionId> =
            Catalogue::built_in().factions().iter().map(|faction| faction.id).collect();
        factions.shuffle(rng);
        let book = if rng.random_bool(0.5) { Rulebook::Ucr } else { Rulebook::Official };
        let has_house_rules = rng.random_bool(0.25);
        let house_rules = RuleOption::all().filter(|_| has_house_rules && rng.random_bool(0.2)).collect();
        let config = Config {
            rules: Rules { book, house_rules },
            borg: BorgLevel::ALL.choose(rng).copied().unwrap_or_default(),
            start: StartingLevel::ALL.choose(rng).copied().unwrap_or_default(),
            area: if players > 5 {
                Some(Area::TWO_MATS)
            } else {
                [Area::MAT, Area::ROUND].choose(rng).copied()
            },
            table_decks: Deck::ALL.into_iter().filter(|_| rng.random_bool(0.3)).collect(),
            ..Config::default()
        };
        let seats: Vec<Seat> =
            factions.into_iter().take(players).map(|faction| Seat { faction, name: String::new() }).collect();
        let has_dominion = seats.iter().any(|seat| seat.faction == "dominion");
        let is_gamma = has_dominion && rng.random_bool(0.7);
        let new = NewGame { seats, config, packs: Vec::new() };
        if is_gamma { with_gamma(new) } else { new }
    }

    /// The next action, or none if the game is over or at a dead end.
    pub fn order(&mut self, state: &State) -> Option<Order> {
        let is_new_phase = std::mem::replace(&mut self.phase, (state.round, state.stage)) != self.phase;
        self.actions_this_phase = if is_new_phase { 0 } else { self.actions_this_phase + 1 };
        let by = self.next_to_act(state);
        let is_own_turn = state.is_turn_of(by) && state.is_playing(by);
        if let Some(order) = state.next_table_order().filter(|_| by == state.acting_player()) {
            return Some(order);
        }
        let outlook = Outlook::new(state, by, self.temper(state, by));
        let is_overdue = self.actions_this_phase > MOST_ACTIONS_A_PHASE;
        let mut orders = state.legal_orders(by);
        orders.retain(|order| !is_overdue || Outlook::moves_on(&order.action));
        match outlook.pick(orders, &mut self.chance.rng) {
            None if !is_own_turn && by != state.acting_player() => self.order(state),
            picked => picked,
        }
    }

    /// Now and then, someone acts out of turn.
    fn next_to_act(&mut self, state: &State) -> FactionId {
        let others: Vec<FactionId> = state.playing().collect();
        let is_interruption = state.stage != Stage::SetUp && self.chance.rng.random_bool(0.03);
        others
            .choose(&mut self.chance.rng)
            .copied()
            .filter(|_| is_interruption)
            .unwrap_or(state.acting_player())
    }

    fn temper(&self, state: &State, by: FactionId) -> Temper {
        let seat = state.players.iter().position(|player| player.faction == by).unwrap_or(0);
        if state.config.dominion_war {
            return if seat.is_multiple_of(2) { Temper::Conqueror } else { Temper::Raider };
        }
        match (self.is_conquest && state.players.len() > 2 && state.round < 25, seat) {
            (true, 0) => Temper::Conqueror,
            (true, _) => Temper::Idler,
            (false, seat) if seat % 3 == 2 => Temper::Raider,
            (false, _) => Temper::Builder,
        }
    }
}

fn with_gamma(mut new: NewGame) -> NewGame {
    new.config.gamma_quadrant = true;
    NewGame { packs: vec![("Stand-in Gamma discs".to_owned(), stand_in_discs())], ..new }
}

fn stand_in_discs() -> String {
    let disc = |(number, (kind, sites, lanes)): (usize, &(&str, &str, u8))| {
        format!(
            "[[disc]]\nname = \"Gamma {number}\"\ngamma = true\nkind = {kind:?}\nsites = {sites:?}\nlanes = {lanes}\n"
        )
    };
    (1..=GAMMA_STACK).zip(STAND_IN_DISCS.iter().cycle()).map(disc).collect()
}

impl Oracle for Bot {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let is_conqueror =
            matches!(question.who, Side::Player(it) if self.temper(state, it) == Temper::Conqueror);
        let chance_of_default: f64 = match question.topic {
            Topic::Bid | Topic::StartingNode | Topic::LaneLimit => 0.93,
            Topic::CallAllies | Topic::GarrisonFrom | Topic::ResistingFleet => 0.2,
            Topic::GoOn | Topic::StartingAdvancement | Topic::StartingProject => 0.0,
            _ if is_conqueror => 0.9,
            _ => 0.55,
        };
        let rng = &mut self.chance.rng;
        let answer = match &question.ask {
            Ask::Dice { .. } | Ask::Draw { .. } | Ask::Lot(_) => self.chance.throw(question),
            Ask::Text => Some(Answer::Text(format!("Card {}", rng.random_range(1..=50)))),
            _ if rng.random_bool(chance_of_default) => question.default_answer(),
            Ask::Choice(_) => self.chance.throw(question),
            &Ask::Number { least, most, .. } => Some(Answer::Number(rng.random_range(least..=most))),
            Ask::Place(ghost) => {
                Some(Answer::Place(ghost.alternatives.choose(rng).unwrap_or(&ghost.suggestion).clone()))
            }
            Ask::Check(_) => None,
        };
        Some((answer?, Origin::App))
    }
}
