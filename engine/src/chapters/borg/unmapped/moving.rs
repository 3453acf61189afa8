//! Steps I to V (15.3), with the players looking at the table and moving the Cube.

use super::look;
use crate::chapters::borg::activation::Activation;
use crate::chapters::borg::explaining::rule_of;
use crate::chapters::borg::exploring::{gamma_landmarks, roll_lane};
use crate::chapters::borg::moving::{MOST_RESTARTS, Moved, destroy_on_arrival};
use crate::chapters::borg::plan::{BorgStep, Heading, Resort};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, State};
use crate::vocabulary::{DiscRule, Rule, RuleOption, Sector, SystemId, Target, Topic, words};

const TIES: &str =
    "Nearest means the fewest Systems, then the fewest Sectors; whoever chose the Cube settles a tie.";
const TO_OPEN_SYSTEM: &str = "the nearest System that it can reach with room for another lane";

/// One Cube's whole move (15.3.1).
pub(in crate::chapters::borg) fn move_cube(
    cx: &mut Cx<'_>,
    activation: &Activation,
    cube: Sector,
    heading: Heading,
) -> Flow<Moved> {
    cx.note("15.3", small_print(cx))?;
    let is_activated = activation.cube == Some(cube);
    let lead =
        if is_activated { "" } else { "The card moves every Cube, so take one that it has not moved yet. " };
    let mut flight = Flight { activation, cube, heading, lead, may_be_trapped: true };
    for _ in 0..MOST_RESTARTS {
        if let Some(moved) = flight.take_steps(cx)? {
            return Ok(moved);
        }
    }
    Ok(Moved::to(Some(cube)))
}

/// What seldom matters, and would crowd the question.
fn small_print(state: &State) -> String {
    let shelters = state.discs_with(DiscRule::HidesShips).into_iter().map(|it| format!(" or in {it}"));
    let halts =
        state.discs_with(DiscRule::StopsShips).into_iter().map(|it| format!(" It must stop in {it}."));
    format!(
        "A Sector in a lane is as far as the System beyond it. A Cube flies past other Cubes, and past Ships at a Borg World{}.{}",
        shelters.collect::<String>(),
        halts.collect::<String>(),
    )
}

/// What the players found.
#[derive(Clone, Copy)]
enum Finding {
    Step(BorgStep),
    /// It gets to a System from which to explore, with Warp left to do so.
    RoomNearby,
    Nothing,
}

#[derive(Clone, Copy)]
enum Landing {
    Elsewhere,
    Planet,
    Hub(SystemId),
    Destroyed(SystemId),
}

#[derive(Clone, Copy)]
enum LaneEnd {
    NewSystem,
    Connection,
    Open,
    NoRoom,
}

struct Flight<'a> {
    activation: &'a Activation,
    cube: Sector,
    heading: Heading,
    /// What the players are to do before the next question.
    lead: &'static str,
    /// Until the first question, which offers that.
    may_be_trapped: bool,
}

impl Flight<'_> {
    /// None if a new Connection starts the Steps again.
    fn take_steps(&mut self, cx: &mut Cx<'_>) -> Flow<Option<Moved>> {
        for resort in self.heading.resorts() {
            match self.ask(cx, resort)? {
                Finding::Nothing => {}
                Finding::Step(BorgStep::Exploring) => return self.explore(cx, false),
                Finding::RoomNearby => return self.explore(cx, true),
                Finding::Step(step) => return self.fly(cx, resort, step).map(Some),
            }
        }
        self.fly(cx, Resort::Relocate, BorgStep::Stuck).map(Some)
    }

    fn ask(&mut self, cx: &mut Cx<'_>, resort: Resort) -> Flow<Finding> {
        let option = |key: &str, label: &str, step| (Choice::new(key, label), Finding::Step(step));
        let no = |label: &str| (Choice::new("no", label), Finding::Nothing);
        let range = words::count(self.heading.warp, "System");
        if let Resort::Pursue(target) = resort
            && self.is_out_of_play(cx, target)
        {
            return cx
                .note("15.3.2", format!("There is no {} to head for.", sought(target)))
                .map(|()| Finding::Nothing);
        }
        let lead = std::mem::take(&mut self.lead);
        let (prompt, mut options) = match resort {
            Resort::Pursue(target) => (
                self.describe_search(cx, lead, target),
                vec![
                    option("reach", "Yes, or to the Sector before one that is occupied", BorgStep::Reachable),
                    option(
                        "far",
                        "No: the nearest is too far, but the shortest way is clear",
                        BorgStep::FarAway,
                    ),
                    no("No: none is Connected, or the way is blocked"),
                ],
            ),
            Resort::Explore => {
                let text = format!(
                    "{lead}With no Target to head for, the Cube explores. Is it in a System that can take another lane?"
                );
                (
                    look(Topic::CubeExplores, "15.3.5", text),
                    vec![
                        option("yes", "Yes", BorgStep::Exploring),
                        no("No: it is in a lane, or the System is full"),
                    ],
                )
            }
            Resort::Relocate => {
                let text = format!(
                    "It has no Target left. Within {range}, can it reach a System that can take another lane?"
                );
                (
                    look(Topic::CubeRelocates, "15.3.6", text),
                    vec![
                        (Choice::new("yes", "Yes, and it could fly further"), Finding::RoomNearby),
                        option("just", "Yes, but its move ends there", BorgStep::Relocating),
                        no("No"),
                    ],
                )
            }
        };
        if std::mem::take(&mut self.may_be_trapped) {
            let trap =
                |it: SystemId| option(it.as_str(), &format!("The Cube is in the {it}"), BorgStep::Trapped);
            options.extend(cx.discs_with(DiscRule::NoWarp).into_iter().map(trap));
        }
        Ok(cx.choose(prompt, options)?.unwrap_or(Finding::Nothing))
    }

    fn is_out_of_play(&self, state: &State, target: Target) -> bool {
        match target {
            Target::BorgWorld => state.borg_worlds().next().is_none(),
            Target::Cube => state.cubes().all(|cube| cube == self.cube),
            _ => false,
        }
    }

    fn describe_search(&self, state: &State, lead: &str, target: Target) -> Prompt {
        let (cube, rule) = if target == self.heading.target {
            ("The Cube", "15.3.3")
        } else {
            ("Failing that, the Cube", "15.3.6")
        };
        let blockers = if state.takes_a_fleet() { "Only Fleets block" } else { "Ships block" };
        let text = format!(
            "{lead}{cube} looks for the nearest {}, and moves up to {}. {blockers} its way. {TIES} Can it get to one?",
            sought(target),
            words::count(self.heading.warp, "System"),
        );
        look(Topic::CubeTarget, rule, text)
    }

    fn fly(&self, cx: &mut Cx<'_>, resort: Resort, step: BorgStep) -> Flow<Moved> {
        let rule = rule_of(step, self.cube);
        let range = words::count(self.heading.warp, "System");
        let target = match (step, resort) {
            (BorgStep::Stuck | BorgStep::Trapped, _) => return self.stay(cx, rule),
            (_, Resort::Pursue(target)) => target,
            _ => return self.go_to_open_system(cx, rule),
        };
        let text = match (step, target) {
            (BorgStep::FarAway, _) => format!(
                "Move the Cube {range} along the shortest way to the nearest {}. It stops short of another Cube.",
                sought(target)
            ),
            (_, Target::Cube) => {
                "Move the Cube to the closest Sector next to the nearest other Cube.".to_owned()
            }
            _ => format!(
                "Move the Cube to the nearest {} that it can reach. If {} or another Cube is there, stop in the closest Sector next to it.",
                sought(target),
                if cx.takes_a_fleet() { "a Fleet" } else { "a Ship" },
            ),
        };
        let mut moved = self.land(cx, rule, &text, None)?;
        if target == Target::Cube && moved.at.is_some() {
            let others: Vec<Sector> = cx.cubes().filter(|&it| it != self.cube).collect();
            let prompt = look(Topic::WhichCube, "15.3.7", "Is it now next to that Cube, and which is it?");
            let options = which_cube(cx, self.activation, &others);
            moved.beside = cx.choose_or_decline(prompt, "It is not next to it", options)?;
        }
        Ok(moved)
    }

    fn stay(&self, cx: &mut Cx<'_>, rule: Rule) -> Flow<Moved> {
        cx.instruct(rule, "Leave the Cube where it is.")?;
        Ok(Moved::to(Some(self.cube)))
    }

    fn go_to_open_system(&self, cx: &mut Cx<'_>, rule: Rule) -> Flow<Moved> {
        self.land(cx, rule, &format!("Move the Cube to {TO_OPEN_SYSTEM}."), None)
    }

    /// Step IV, from where it is or from the nearest System with room.
    fn explore(&mut self, cx: &mut Cx<'_>, is_relocating: bool) -> Flow<Option<Moved>> {
        let (sectors, direction) = self.roll_lane(cx)?;
        let from = if is_relocating { TO_OPEN_SYSTEM } else { "the Cube's System" };
        let towards = direction.map(|it| format!(", pointing as nearly towards {it} as room allows"));
        let (target, range) = (sought(self.heading.target), words::count(self.heading.warp, "System"));
        let text = format!(
            "Lay a {sectors}-Sector lane from {from}{}. The Cube still looks for a {target} within {range}, and may swing Floating Systems as little as it needs to. Can the lane join a System, so that it reaches one?",
            towards.unwrap_or_default(),
        );
        let options = vec![
            (Choice::new("system", "No, but a new System fits at its end"), LaneEnd::NewSystem),
            (Choice::new("joins", "Yes, or it meets a System just as it lies"), LaneEnd::Connection),
            (Choice::new("open", "No, and no new System fits"), LaneEnd::Open),
            (Choice::new("no-room", "The lane itself does not fit"), LaneEnd::NoRoom),
        ];
        let moved = match cx.choose(look(Topic::CubeLane, "15.3.5.3", text), options)? {
            Some(LaneEnd::Connection) => {
                self.lead = "Join the lane to the System that it meets, or that brings a Target nearest. ";
                return Ok(None);
            }
            Some(LaneEnd::NewSystem) => {
                let text = "Place a new System at the lane's end, and move the Cube there. For a planet, draw an Exploration card: set up a Civilisation or a card that Remains in Play, and ignore any other.";
                self.land(cx, "15.3.5.4".into(), text, cx.undrawn_hub())?
            }
            Some(LaneEnd::Open) if !cx.is_official(RuleOption::NoRoom) => {
                cx.instruct("8.6.7", "Move the Cube to the last Sector of the new lane.")?;
                Moved { is_over_planet: Some(false), ..Moved::to(Some(self.cube)) }
            }
            _ => {
                cx.instruct("8.6.7", "Put the lane back in the box.")?;
                let rule = "15.3.5.1".into();
                if is_relocating { self.go_to_open_system(cx, rule)? } else { self.stay(cx, rule)? }
            }
        };
        Ok(Some(moved))
    }

    fn roll_lane(&self, cx: &mut Cx<'_>) -> Flow<(u8, Option<SystemId>)> {
        let prompt = look(Topic::CubeQuadrant, "15.3.5.2", "Is the Cube in the Gamma Quadrant?");
        let landmark = gamma_landmarks(cx).last();
        let is_in_gamma = landmark.is_some() && cx.confirm(prompt, false)?;
        // Only the quadrant matters to the roll, so any System of that quadrant will do.
        let from = landmark.filter(|_| is_in_gamma).unwrap_or_default();
        let (sectors, bearing) = roll_lane(cx, from)?;
        Ok((sectors, bearing.map(|it| it.0)))
    }

    /// Has the Cube moved, and asks what follows from where it stops. The move is part of the question, so that
    /// one answer does for both. `hub` is the Hub, if it may just have been drawn.
    fn land(&self, cx: &mut Cx<'_>, rule: Rule, the_move: &str, hub: Option<SystemId>) -> Flow<Moved> {
        let is_activated = self.activation.cube == Some(self.cube);
        let planet = (Choice::new("planet", "At a Developed planet that has no Spire"), Landing::Planet);
        let at = |it: SystemId| Choice::new(it, format!("In the {it}"));
        let options = (is_activated.then_some(planet).into_iter())
            .chain(hub.map(|it| (at(it), Landing::Hub(it))))
            .chain(
                cx.discs_with(DiscRule::DestroysCubes).into_iter().map(|it| (at(it), Landing::Destroyed(it))),
            );
        let usual =
            if is_activated { "In a lane, or with nothing to Assimilate" } else { "In an ordinary Sector" };
        let prompt = look(Topic::CubeStop, rule, format!("{the_move} Where has it stopped?"));
        let landing = cx.choose_or_decline(prompt, usual, options.collect())?.unwrap_or(Landing::Elsewhere);
        match landing {
            Landing::Destroyed(system) => {
                return destroy_on_arrival(cx, system, self.cube).map(|()| Moved::to(None));
            }
            Landing::Hub(system) => cx.record(Rule::TOLD, Change::SystemPlaced { system, mm: None })?,
            Landing::Elsewhere | Landing::Planet => {}
        }
        Ok(Moved { is_over_planet: Some(matches!(landing, Landing::Planet)), ..Moved::to(Some(self.cube)) })
    }
}

fn sought(target: Target) -> String {
    match target {
        Target::DevelopedSystem | Target::HomeSystem => format!("{target} with no Spire"),
        Target::Cube => "other Cube".to_owned(),
        _ => target.to_string(),
    }
}

/// One of these Cubes for each kind that the rules tell apart.
pub(in crate::chapters::borg) fn which_cube(
    state: &State,
    activation: &Activation,
    cubes: &[Sector],
) -> Vec<(Choice, Sector)> {
    let mut options: Vec<(Choice, Sector)> = Vec::new();
    for &cube in cubes {
        let (key, label) = if activation.cube == Some(cube) {
            ("activated", "The Cube that drew this card")
        } else if activation.triggered.contains(&cube) {
            ("called", "One that Collective Efficiency has just called on")
        } else if state.waiting_cubes().any(|it| it == cube) {
            ("waiting", "One with no Activation token")
        } else {
            ("token", "One with an Activation token")
        };
        if options.iter().all(|it| it.0.key != key) {
            options.push((Choice::new(key, label), cube));
        }
    }
    options
}
