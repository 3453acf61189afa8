//! Players who read each question, look at the true position, and do as they are told.
//!
//! They find their way by listing paths, as `brute_force` does, and share no code with the planner. Where the rules
//! leave a choice, or where it is the table's geometry that decides, they do what Referee's players did.

use std::collections::BTreeSet;

use super::Seen;
use super::muster::Muster;
use super::truth::{Truth, ends_move, note_of};
use crate::chapters::borg::plan::Heading;
use crate::chapters::borg::tests::brute_force::Search;
use crate::chapters::dominion;
use crate::procedure::{Ask, Question};
use crate::state::{Answer, Change, Counter, Fact, NoteKind, State, System};
use crate::vocabulary::{DiscKind, DiscRule, Resource, Sector, SystemId, Target, Topic};

pub(super) struct Table<'a> {
    truth: Truth<'a>,
    /// As far as the last offer to end the Borg turn.
    endings: Truth<'a>,
    seen: &'a mut Seen,
    muster: Muster,
    /// The direction that Referee rolled.
    towards: Option<String>,
    /// Where the players would put the Cube, by the answer that they have just given.
    ends: Option<BTreeSet<Sector>>,
    /// Moves that left the Cube where it was, or in a lane, which the app tells and does not ask about.
    moves_told: usize,
}

fn choice(key: impl ToString) -> Answer {
    Answer::Choice(key.to_string())
}

fn yes_or_no(holds: bool) -> Answer {
    choice(if holds { "yes" } else { "no" })
}

fn keys(question: &Question) -> Vec<&str> {
    let Ask::Choice(choices) = &question.ask else { return Vec::new() };
    choices.iter().map(|it| it.key.as_str()).collect()
}

/// The number that follows these words.
fn number_after(text: &str, words: &str) -> Option<u8> {
    text.split_once(words)?.1.chars().next()?.to_digit(10).map(|it| it as u8)
}

/// The Systems that a roll for direction counts round.
fn directions(text: &str) -> Vec<&str> {
    let list = text.split_once("round ").unwrap().1.split_once(" from 1").unwrap().0;
    list.split(", ").flat_map(|it| it.split(" and ")).collect()
}

impl<'a> Table<'a> {
    pub(super) fn new(state: &State, facts: &'a [Fact], seen: &'a mut Seen) -> Self {
        let (truth, muster) = (Truth::new(state, facts), Muster::default());
        Self { endings: truth.clone(), truth, seen, muster, towards: None, ends: None, moves_told: 0 }
    }

    pub(super) fn answer(&mut self, question: &Question) -> Answer {
        let prompt = question.prompt.as_str();
        if prompt.starts_with("The card moves every Cube") {
            self.truth.pass(|it| note_of(it, NoteKind::Trace).is_some() && it.rule.as_str() == "15.2.4.1");
        }
        match question.topic {
            Topic::CubeInOrbit => yes_or_no(self.truth.state.has_cube(question.at.unwrap())),
            Topic::ShipsNearCube => self.look_for_ships(question),
            Topic::CubeBattle | Topic::ShipCount | Topic::ShipFleet | Topic::BattlePhenomenon => {
                choice(self.muster.say(&self.truth.state, question))
            }
            Topic::FleetCrew => Answer::Number(self.muster.say(&self.truth.state, question).parse().unwrap()),
            Topic::EarliestTurn => {
                let order = self.truth.state.turn_order();
                choice(order.iter().find(|it| keys(question).contains(&it.as_str())).unwrap())
            }
            Topic::Retreat | Topic::RetreatTo => self.retreat(question),
            Topic::CubeTarget | Topic::CubeExplores | Topic::CubeRelocates => self.look_round(question),
            Topic::CubeQuadrant => {
                let is_roll =
                    |it: &Fact| matches!(it.change, Change::Rolled { topic: Topic::LaneLength, .. });
                let mut ahead = self.truth.clone();
                ahead.pass(is_roll);
                let near = ahead.state.systems_touching(ahead.mover.unwrap());
                let from = self.ends.iter().flatten().filter_map(|it| it.system()).chain(near).next();
                yes_or_no(ahead.state.is_in_gamma(from.unwrap()))
            }
            Topic::BorgDirection => self.roll_direction(question),
            Topic::CubeLane => self.lay_lane(question),
            Topic::CubeStop => self.stop(question),
            Topic::WhichCube => self.which_cube(question),
            Topic::CubeAtPlanet => {
                self.truth.settle();
                yes_or_no(self.is_at_prey(self.truth.activated.unwrap()))
            }
            Topic::InvadedSystem => {
                self.truth.settle();
                self.count("Invasion");
                choice(self.planet().id)
            }
            Topic::InvadedHolder | Topic::InvadedNodes | Topic::NodeCount => self.describe_planet(question),
            Topic::InvadedStarbase => yes_or_no(self.planet().starbase.is_some()),
            Topic::InvadedAgent => {
                let mut agents = self.planet().agents.keys();
                yes_or_no(agents.any(|&it| prompt.contains(self.truth.state.side_name(it))))
            }
            Topic::InvadedTerritory => {
                let planet = self.planet();
                yes_or_no(
                    dominion::territory(&self.truth.state, planet.control.unwrap()).contains(&planet.id),
                )
            }
            // The players are asked what they see before this offer, and Referee's are not.
            Topic::EndBorgTurn => self.endings.next_answer(Topic::EndBorgTurn).0,
            // The app does not know that the console has no Command left.
            Topic::CombatCard
                if prompt.contains("Exhaust a Command")
                    && self.truth.state.counter(question.who.player().unwrap(), Counter::Commands) == 0 =>
            {
                choice("no")
            }
            Topic::NewHome => self.flee(question),
            topic => self.truth.next_answer(topic).0,
        }
    }

    /// Referee must have made no move that these players did not.
    pub(super) fn finish(self, facts: &[Fact]) {
        assert_eq!(self.truth.facts.iter().find(|it| ends_move(it)), None);
        assert_eq!(facts.iter().filter(|it| ends_move(it)).count(), self.moves_told);
    }

    fn count(&mut self, what: &str) {
        *self.seen.entry(what.to_owned()).or_default() += 1;
    }

    fn look_for_ships(&mut self, question: &Question) -> Answer {
        if self.truth.activated.is_none() || question.prompt.starts_with("Collective Efficiency") {
            self.truth.pass(|it| matches!(it.change, Change::CubeActivated { .. }));
        }
        self.truth.settle();
        let always_adjacent = question.prompt.contains("and next to it");
        self.muster = Muster::of(&self.truth.state, self.truth.activated.unwrap(), always_adjacent);
        if !self.muster.posts.is_empty() {
            self.count("Space Battle");
        }
        choice(self.muster.say(&self.truth.state, question))
    }

    fn retreat(&mut self, question: &Question) -> Answer {
        let owner = question.who.player().unwrap();
        let own: Vec<Sector> = self.muster.posts.iter().filter(|it| it.0 == owner).map(|it| it.1).collect();
        let is_named = |at: &&Sector| at.system().is_some_and(|it| question.prompt.contains(it.as_str()));
        let numbered = number_after(&question.prompt, "Sector ").map(|it| &own[usize::from(it) - 1]);
        let at = *numbered.or(own.iter().find(is_named)).unwrap_or(&own[0]);
        let do_others_leave = own.iter().any(|&it| self.truth.departure(owner, it).is_some());
        let key = match self.truth.departure(owner, at) {
            Some(true) if keys(question).contains(&"warp") => "warp",
            Some(_) => "away",
            None if question.topic == Topic::Retreat && !do_others_leave => "no",
            None => "blocked",
        };
        self.count(&format!("Retreat: {key}"));
        choice(key)
    }

    fn look_round(&mut self, question: &Question) -> Answer {
        self.truth.settle();
        let (state, cube, prompt) = (&self.truth.state, self.truth.mover.unwrap(), &question.prompt);
        if let Some(trap) = cube.system().filter(|_| state.has_disc_rule(cube, DiscRule::NoWarp)) {
            self.make_move(trap.as_str(), Some([cube].into()));
            self.moves_told += 1;
            return choice(trap);
        }
        let has_room = |at: Sector| at.system().is_some_and(|it| state.free_lane_slots(it) > 0);
        if question.topic == Topic::CubeExplores {
            self.ends = Some([cube].into());
            return yes_or_no(has_room(cube));
        }
        let sought =
            prompt.split_once("looks for the nearest ").map_or("", |it| it.1.trim_start_matches("other "));
        let mut targets =
            [Target::DevelopedSystem, Target::Starbase, Target::HomeSystem, Target::BorgWorld, Target::Ship]
                .into_iter();
        let target = targets.find(|it| sought.starts_with(&it.to_string())).unwrap_or(Target::Cube);
        let warp = number_after(prompt, "moves up to ").or(number_after(prompt, "Within ")).unwrap();
        let search = Search::new(state, cube, Heading { target, warp });
        let (key, ends) = if question.topic == Topic::CubeTarget {
            assert_eq!(prompt.contains("Only Fleets block"), state.takes_a_fleet());
            match (search.step_two(), search.step_three()) {
                (ends, _) if !ends.is_empty() => ("reach", ends),
                (_, ends) if !ends.is_empty() => ("far", ends),
                (none, _) => ("no", none),
            }
        } else {
            // Of Systems that tie, one may leave it Warp to spare and another not.
            let ends = search.nearest_where(has_room);
            let is_further = self
                .truth
                .facts
                .iter()
                .take_while(|it| !ends_move(it))
                .any(|it| matches!(it.change, Change::Rolled { topic: Topic::LaneLength, .. }));
            let shorter = Search::new(state, cube, Heading { target, warp: warp - 1 });
            let could_fly_on =
                |&at: &Sector| shorter.is_in_range(at) && !state.has_disc_rule(at, DiscRule::StopsShips);
            assert!(ends.is_empty() || ends.iter().any(|it| could_fly_on(it) == is_further));
            (
                if ends.is_empty() {
                    "no"
                } else if is_further {
                    "yes"
                } else {
                    "just"
                },
                ends,
            )
        };
        self.ends = Some(ends);
        if (question.topic, key) == (Topic::CubeRelocates, "no") {
            self.make_move("15.3.6", Some([cube].into()));
            self.moves_told += 1;
        }
        choice(key)
    }

    /// Referee's move must be under the same rule, and to a Sector that the players would have chosen.
    fn make_move(&mut self, rule: &str, ends: Option<BTreeSet<Sector>>) -> Sector {
        let made = self.truth.pass(ends_move);
        assert_eq!(made.rule.as_str(), rule, "{made:?}");
        let to = match self.truth.facts.first().map(|it| &it.change) {
            Some(&Change::CubeMoved { to, .. }) => to,
            _ => self.truth.mover.unwrap(),
        };
        assert!(ends.as_ref().is_none_or(|it| it.contains(&to)), "{made:?} is not among {ends:?}");
        self.truth.settle();
        self.count(rule);
        to
    }

    /// Turn Order stays on the cards, so the count starts elsewhere. The die shows the same direction.
    fn roll_direction(&mut self, question: &Question) -> Answer {
        let (answer, said) = self.truth.next_answer(Topic::BorgDirection);
        let Answer::Dice(faces) = &answer else { return answer };
        let (theirs, ours, face) = (directions(said), directions(&question.prompt), usize::from(faces[0]));
        assert_eq!(BTreeSet::from_iter(&theirs), BTreeSet::from_iter(&ours));
        if face > 6 - 6 % ours.len() {
            return answer;
        }
        let towards = theirs[(face - 1) % theirs.len()];
        self.towards = Some(towards.to_owned());
        Answer::Dice(vec![ours.iter().position(|&it| it == towards).unwrap() as u8 + 1])
    }

    fn lay_lane(&mut self, question: &Question) -> Answer {
        assert!(self.towards.take().is_none_or(|it| question.prompt.contains(&format!("towards {it} "))));
        let id = self.truth.state.next_lane_id();
        let is_laid = |fact: &Fact| matches!(fact.change, Change::LaneSet { id: laid, .. } if laid == id);
        let first = self.truth.facts.iter().find(|it| is_laid(it) || ends_move(it)).unwrap();
        let Change::LaneSet { lane, .. } = first.change else {
            self.moves_told += usize::from(question.prompt.contains("from the Cube's System"));
            if question.prompt.contains("from the Cube's System") {
                let ends = self.ends.take();
                self.make_move("15.3.5.1", ends);
            }
            return choice("no-room");
        };
        assert_eq!(number_after(&question.prompt, "Lay a "), Some(lane.sectors));
        assert!(self.ends.take().unwrap().contains(&lane.from.into()));
        self.truth.pass(is_laid);
        if lane.to.is_some() {
            self.count("Connection");
            return choice("joins");
        }
        if self.truth.facts.iter().find(|it| ends_move(it)).unwrap().rule.as_str() == "15.3.5.4" {
            return choice("system");
        }
        self.make_move("8.6.7", Some([Sector::Lane(id, lane.sectors)].into()));
        self.moves_told += 1;
        choice("open")
    }

    fn stop(&mut self, question: &Question) -> Answer {
        let ends = self.ends.take();
        let to = self.make_move(question.rule.as_str(), ends);
        let disc = self
            .truth
            .state
            .disc_at(to)
            .filter(|it| it.has(DiscRule::DestroysCubes) || it.kind == DiscKind::Hub);
        match disc.map(|it| it.name.as_str()).filter(|it| keys(question).contains(it)) {
            Some(name) => choice(name),
            None if self.is_at_prey(to) && keys(question).contains(&"planet") => choice("planet"),
            None => choice("no"),
        }
    }

    fn which_cube(&mut self, question: &Question) -> Answer {
        let (truth, is_order) = (&self.truth, question.rule.as_str() == "15.2.4.1");
        let cube = if is_order {
            let mut ahead = truth.clone();
            ahead.pass(|it| note_of(it, NoteKind::Trace).is_some() && it.rule.as_str() == "15.2.4.1");
            ahead.mover
        } else {
            self.cube_reached()
        };
        let Some(cube) = cube else { return choice("no") };
        let key = match cube {
            _ if truth.activated == Some(cube) => "activated",
            _ if truth.called.contains(&cube) => "called",
            _ if truth.state.waiting_cubes().any(|it| it == cube) => "waiting",
            _ => "token",
        };
        if !is_order {
            self.truth.called.push(cube);
            self.count("Collective Efficiency");
        }
        choice(key)
    }

    /// The Cube that Referee next Activates, of those beside the one that has moved. Failing that, one already called on.
    fn cube_reached(&self) -> Option<Sector> {
        let state = &self.truth.state;
        let beside = state.adjacent(self.truth.mover?).into_iter().filter(|&it| state.has_cube(it));
        let order = |at: &Sector| {
            self.truth.facts.iter().position(|it| it.change == Change::CubeActivated { at: *at })
        };
        beside.min_by_key(|at| (order(at).unwrap_or(usize::MAX), !self.truth.called.contains(at)))
    }

    fn is_at_prey(&self, cube: Sector) -> bool {
        self.truth.state.system_at(cube).is_some_and(|it| it.is_developed() && it.spire.is_none())
    }

    fn planet(&self) -> &System {
        self.truth.state.system_at(self.truth.activated.unwrap()).unwrap()
    }

    fn describe_planet(&self, question: &Question) -> Answer {
        let planet = self.planet();
        match (question.topic, planet.control) {
            (Topic::InvadedHolder, Some(player)) => choice(player),
            (Topic::InvadedHolder, None) => {
                let is_rated = planet.ratings.is_some() && dominion::printed_ratings(&planet.disc).is_none();
                let card = keys(question).pop().filter(|_| is_rated);
                choice(card.map_or(format!("level-{}", planet.civilisation), str::to_owned))
            }
            (Topic::InvadedNodes, _) if planet.nodes.is_empty() => choice("no"),
            (Topic::InvadedNodes, _) => choice(
                Some(planet.nodes.letters())
                    .filter(|it| keys(question).contains(&it.as_str()))
                    .unwrap_or("other".to_owned()),
            ),
            _ => {
                let kind = Resource::ALL.into_iter().find(|it| question.prompt.contains(&it.to_string()));
                Answer::Number(planet.nodes[kind.unwrap()])
            }
        }
    }

    /// Whether a player declares another Home System, and then which.
    fn flee(&self, question: &Question) -> Answer {
        let haven: Option<SystemId> = self.truth.facts.iter().find_map(|it| match it.change {
            Change::HomeMoved { home, .. } => Some(home),
            _ => None,
        });
        if keys(question).contains(&"yes") { yes_or_no(haven.is_some()) } else { choice(haven.unwrap()) }
    }
}
