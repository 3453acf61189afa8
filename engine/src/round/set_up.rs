//! Laying out the start of a game (5).

use serde::{Deserialize, Serialize};

use super::assets::deal_assets;
use super::draft;
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, require};
use crate::{
    Area, BorgCounter, BorgLevel, Change, DiscKind, FEWEST_AT_WAR, FactionId, Feature, Group, PointMm,
    Resources, Side, Stage, StartingLevel, State, SystemId, borg, dominion,
};

pub(super) const STARTING_SHIPS: u16 = 3;
const DELAY_TOKENS: u16 = 3;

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
            draft::attach_random_system(cx, "5.8.3.4".into(), Side::Borg, &[hub])?;
        }
        super::begin_round(cx)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Set up the game".to_owned()
    }

    fn candidates(state: &State, _: FactionId) -> Vec<Self> {
        Vec::from_iter((state.stage == Stage::SetUp).then_some(Self {}))
    }
}

/// A disc that the camera has already seen stays where it lies.
fn place_fixed(cx: &mut Cx<'_>, rule: &str, system: SystemId, mm: PointMm) -> Flow {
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
    cx.record("5.7.7", Change::ShipsPlaced { group: Group::loose(player, home), count: STARTING_SHIPS })?;
    let name = cx.side_name(player).to_owned();
    cx.instruct(
        "5.7.6",
        format!(
            "{name}: lay {home} with a Control Node, one of each Resource Node and {STARTING_SHIPS} Ships."
        ),
    )
}
