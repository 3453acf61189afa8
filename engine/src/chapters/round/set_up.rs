//! Laying out the start of a game (5).

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::draft;
use super::sequence::begin_round;
use crate::chapters::dominion::FEWEST_AT_WAR;
use crate::chapters::{borg, dominion, economy};
use crate::procedure::{Choice, Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::{BorgCounter, Change, Counter, Feature, Group, Holding, Stage, State, Tally};
use crate::vocabulary::{
    Area, BorgLevel, CardId, CardKind, Config, DiscKind, FactionId, PointMm, Resource, Resources, Rule,
    RuleOption, Side, StartingLevel, SystemId, Topic,
};

pub const STARTING_SHIPS: u16 = 3;
const DELAY_TOKENS: u16 = 3;
const MULLIGANS: u16 = 2;
/// 18 inches: between neighbours, or from the Transwarp Hub.
const SPACING_MM: f64 = 457.0;
const OFFICIAL_MARGIN_MM: f64 = 150.0;
/// Leaves a little table behind a Home System.
const MARGIN_MM: f64 = 20.0;

/// Places the Home Systems, deals the starting assets and runs the drafts of the Starting Level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetUp {}

impl Procedure for SetUp {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        require!(state.stage == Stage::SetUp, "5", "The game has been set up already.");
        require!(
            !state.config.dominion_war || state.players.len() >= FEWEST_AT_WAR,
            "The Dominion War",
            "A Dominion War takes at least {FEWEST_AT_WAR} players."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        if cx.config.dominion_war {
            dominion::form_alliances(cx)?;
        }
        let players: Vec<FactionId> = cx.playing().collect();
        set_up_borg(cx)?;
        dominion::set_up_stack(cx)?;
        for (&player, mm) in players.iter().zip(cx.config.suggested_homes(players.len())) {
            settle_home(cx, player, mm)?;
        }
        if cx.config.dominion_war {
            dominion::build_civilisations(cx, &players)?;
        } else {
            dominion::set_up_wormhole(cx)?;
            draft::starting_systems(cx, &players)?;
        }
        for &player in &players {
            deal_assets(cx, player)?;
        }
        if let Some(hub) = cx.hub().filter(|_| cx.config.start == StartingLevel::QuickGame) {
            borg::place_cube(cx, "5.8.3.4".into(), hub.into())?;
            if cx.has_map() {
                draft::attach_random_system(cx, "5.8.3.4".into(), Side::Borg, &[hub])?;
            } else {
                cx.instruct("5.8.3.4", format!("Attach a random lane and System to the {hub}."))?;
            }
        }
        begin_round(cx)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Set up the game".to_owned()
    }

    fn candidates(state: &State, _: FactionId) -> Vec<Self> {
        Vec::from_iter((state.stage == Stage::SetUp).then_some(Self {}))
    }
}

/// A disc that the camera has already seen stays where it lies.
fn place_fixed(cx: &mut Cx<'_>, rule: &'static str, system: SystemId, mm: PointMm) -> Flow {
    if !cx.is_on_map(system) {
        cx.record(rule, Change::SystemPlaced { system, mm: Some(mm) })?;
    }
    cx.set(rule, system, Feature::Anchored(true))
}

/// A Borg level's rule, and what the players do with the components.
fn borg_instruction(level: BorgLevel) -> (&'static str, &'static str) {
    match level {
        BorgLevel::NoBorg => {
            ("5.3.1", "Leave the Transwarp Hub, both Conduits and every Borg card in the box.")
        }
        BorgLevel::SomeBorg => (
            "5.3.2",
            "Remove the Transwarp Hub, the 10 red Exploration cards and the 5 red Borg Command cards.",
        ),
        BorgLevel::MinorProbe => {
            ("5.3.3.1", "Remove the Transwarp Hub, and shuffle both Conduits into the System discs.")
        }
        BorgLevel::MajorProbe => {
            ("5.3.3.2", "Shuffle the Transwarp Hub and both Conduits into the System discs.")
        }
        BorgLevel::DeltaQuadrantConnection => {
            ("5.3.4", "Put the Transwarp Hub in the centre, and shuffle both Conduits into the System discs.")
        }
    }
}

fn set_up_borg(cx: &mut Cx<'_>) -> Flow {
    let (rule, instruction) = borg_instruction(cx.config.borg);
    cx.instruct(rule, instruction)?;
    super::late_borg::announce(cx)?;
    let hub = cx.catalogue.discs().find(|disc| disc.kind == DiscKind::Hub).map(|disc| disc.name);
    match hub.filter(|_| cx.config.borg == BorgLevel::DeltaQuadrantConnection) {
        Some(hub) => {
            place_fixed(cx, "5.3.4.1", hub, cx.config.area.unwrap_or(Area::MAT).centre())?;
            if cx.config.start == StartingLevel::HumbleBeginnings {
                cx.record("5.8.1.5", Change::BorgCounted { counter: BorgCounter::Delay, to: DELAY_TOKENS })?;
                cx.instruct("5.8.1.5", format!("Put {DELAY_TOKENS} Delay tokens on the Transwarp Hub."))?;
            }
        }
        None if cx.players.len() <= 2 => {
            cx.note("2.1.1", "A game for one or two is meant to start with the Borg in play.")?
        }
        None => {}
    }
    borg::set_up(cx)
}

fn settle_home(cx: &mut Cx<'_>, player: FactionId, mm: PointMm) -> Flow {
    let Some(home) = cx.home(player) else { return Ok(()) };
    dominion::read_provisional_disc(cx, player, home)?;
    place_fixed(cx, "5.6.1", home, mm)?;
    cx.set("5.7.6", home, Feature::Control(Some(player)))?;
    cx.set("5.7.6", home, Feature::Nodes(Resources::new(1, 1, 1)))?;
    if cx.has_map() {
        cx.place_ships("5.7.7", Group::loose(player, home), STARTING_SHIPS)?;
    } else {
        for tally in Resource::ALL.map(Tally::Nodes).into_iter().chain([Tally::Systems]) {
            cx.record("5.7.6", Change::Tallied { player, tally, by: 1 })?;
        }
    }
    let name = cx.side_name(player).to_owned();
    cx.instruct(
        "5.7.6",
        format!(
            "{name}: lay {home} with a Control Node, one of each Resource Node and {STARTING_SHIPS} Ships."
        ),
    )
}

#[derive(Clone, Copy)]
struct Assets {
    resources: Resources,
    ascendancy: u16,
    advancement: bool,
    project: bool,
}

impl Assets {
    const HUMBLE: Self =
        Self { resources: Resources::NONE, ascendancy: 0, advancement: false, project: false };
    const OFFICIAL: Self = Self { resources: Resources::new(3, 3, 3), ascendancy: 1, ..Self::HUMBLE };
    const MEDIUM: Self = Self { advancement: true, ..Self::OFFICIAL };
    const QUICK: Self = Self { resources: Resources::new(8, 6, 4), project: true, ..Self::MEDIUM };

    /// The richest start that the Starting Level or an option gives, and the rule that gives it.
    fn of(state: &State) -> (Rule, Self) {
        match state.config.start {
            StartingLevel::QuickGame => ("5.8.3".into(), Self::QUICK),
            _ if state.is_official(RuleOption::FastStart) => (RuleOption::FastStart.into(), Self::QUICK),
            StartingLevel::MediumGame => ("5.8.2".into(), Self::MEDIUM),
            _ if state.is_official(RuleOption::StartingAssets) => {
                (RuleOption::StartingAssets.into(), Self::OFFICIAL)
            }
            StartingLevel::HumbleBeginnings => ("5.8.1".into(), Self::HUMBLE),
        }
    }
}

pub(super) fn deal_assets(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let (rule, assets) = Assets::of(cx);
    let ascendancy =
        cx.catalogue.faction(player).and_then(|faction| faction.ascendancy).unwrap_or(assets.ascendancy);
    cx.gain(rule, player, assets.resources)?;
    cx.count(rule, player, Counter::Ascendancy, ascendancy)?;
    if cx.config.start == StartingLevel::HumbleBeginnings && !cx.is_official(RuleOption::Mulligans) {
        cx.count("5.8.1.6", player, Counter::Mulligans, MULLIGANS)?;
    }
    let starting = cx.catalogue.cards_of(player, CardKind::Advancement).filter(|card| card.starting);
    for card in starting.map(|card| card.id).collect::<Vec<CardId>>() {
        cx.hold("5.7.4", player, card, Some(Holding::Ready))?;
    }
    economy::set_up_faction(cx, player)?;
    if assets.advancement
        && let Some(card) = pick_card(cx, rule, player, Topic::StartingAdvancement, "completed")?
    {
        economy::complete_project(cx, rule, player, card)?;
    }
    if assets.project
        && let Some(card) = pick_card(cx, rule, player, Topic::StartingProject, "as a Project")?
    {
        economy::start_project(cx, rule, player, card)?;
    }
    cx.refresh_commands("5.7.2", player, u16::MAX)
}

fn pick_card(
    cx: &mut Cx<'_>,
    rule: Rule,
    player: FactionId,
    topic: Topic,
    how: &str,
) -> Flow<Option<CardId>> {
    let options: Vec<(Choice, CardId)> =
        economy::advancement_deck(cx, player).into_iter().map(|name| cx.card_option(name.card())).collect();
    cx.choose(
        Prompt::new(player, topic, rule, format!("Which Advancement do you start with {how}?")),
        options,
    )
}

impl Config {
    /// Where to put that many Home Systems, clockwise.
    pub(crate) fn suggested_homes(&self, players: usize) -> Vec<PointMm> {
        if self.dominion_war {
            return dominion::war_homes(self, players);
        }
        let area = self.area.unwrap_or(Area::MAT);
        let is_official = self.rules.is_official(RuleOption::HomeSpacing);
        let depth_mm = if is_official { OFFICIAL_MARGIN_MM } else { self.sizes.disc_radius_mm() + MARGIN_MM };
        let between_neighbours_mm = SPACING_MM / (2.0 * (PI / players.max(2) as f64).sin());
        let radius_mm = match self.borg {
            BorgLevel::DeltaQuadrantConnection => between_neighbours_mm.max(SPACING_MM),
            _ if is_official => (area.depth_mm(area.centre()) - depth_mm).max(between_neighbours_mm),
            _ => between_neighbours_mm,
        };
        let ring = |first_degrees: f64| -> Vec<PointMm> {
            let degrees = |seat: usize| first_degrees + 360.0 * seat as f64 / players as f64;
            (0..players).map(|seat| pulled_inside(area, degrees(seat), radius_mm, depth_mm)).collect()
        };
        let reach_mm = |ring: &Vec<PointMm>| ring.iter().map(|at| at.distance_mm(area.centre()) as i64).min();
        // The first seat is at the near edge unless a turn of the ring fits the corners better.
        (0..6).rev().map(|step| ring(90.0 + 15.0 * f64::from(step))).max_by_key(reach_mm).unwrap_or_default()
    }
}

fn pulled_inside(area: Area, degrees: f64, radius_mm: f64, depth_mm: f64) -> PointMm {
    let trials = (0..=radius_mm as u16).rev().map(|distance_mm| area.centre().towards(degrees, distance_mm));
    trials.into_iter().find(|&at| area.depth_mm(at) >= depth_mm).unwrap_or(area.centre())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn homes_are_inside_and_at_least_twelve_inches_apart() {
        for (area, borg) in [Area::MAT, Area::ROUND, Area::TWO_MATS]
            .into_iter()
            .flat_map(|it| BorgLevel::ALL.map(|borg| (it, borg)))
        {
            for players in 1..=8 {
                let homes = Config { area: Some(area), borg, ..Config::default() }.suggested_homes(players);
                assert_eq!(homes.len(), players);
                assert!(homes.iter().all(|&at| area.depth_mm(at) >= 45.0));
                assert!(
                    homes.windows(2).all(|it| it[0].distance_mm(it[1]) >= 295.0),
                    "{players} {area:?}: {homes:?}"
                );
            }
        }
    }

    #[test]
    fn without_the_borg_three_players_are_eighteen_inches_apart() {
        let homes = Config { borg: BorgLevel::NoBorg, ..Config::default() }.suggested_homes(3);
        assert!((homes[0].distance_mm(homes[1]) - 457.0).abs() < 3.0);
    }
}
