//! Laying out the start of a game (5).

use serde::{Deserialize, Serialize};

use super::draft;
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{
    Area, BorgCounter, BorgLevel, CardId, CardKind, Change, Counter, DiscKind, FEWEST_AT_WAR, FactionId,
    Feature, Group, Holding, PointMm, Resources, Rule, RuleOption, Side, Stage, StartingLevel, State,
    SystemId, borg, dominion, economy,
};

const STARTING_SHIPS: u16 = 3;
const DELAY_TOKENS: u16 = 3;
const MULLIGANS: u16 = 2;

/// Places the Home Systems, deals the starting assets and runs the drafts of the Starting Level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetUp {}

/// What each player starts with, beyond their Home System.
struct Assets {
    rule: Rule,
    resources: Resources,
    ascendancy: u16,
    advancement: bool,
    project: bool,
}

impl Assets {
    fn of(state: &State) -> Self {
        let assets = |rule: Rule, resources: Resources, advancement: bool, project: bool| Self {
            rule,
            resources,
            ascendancy: u16::from(!resources.is_empty()),
            advancement,
            project,
        };
        match state.config.start {
            StartingLevel::QuickGame => assets("5.8.3".into(), Resources::new(8, 6, 4), true, true),
            _ if state.is_official(RuleOption::FastStart) => {
                assets(RuleOption::FastStart.into(), Resources::new(8, 6, 4), true, true)
            }
            StartingLevel::MediumGame => assets("5.8.2".into(), Resources::new(3, 3, 3), true, false),
            _ if state.is_official(RuleOption::StartingAssets) => {
                assets(RuleOption::StartingAssets.into(), Resources::new(3, 3, 3), false, false)
            }
            StartingLevel::HumbleBeginnings => assets("5.8.1".into(), Resources::NONE, false, false),
        }
    }
}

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

fn set_up_borg(cx: &mut Cx<'_>) -> Flow {
    let (rule, removal): (&str, &str) = match cx.config.borg {
        BorgLevel::NoBorg => ("5.3.1", "Leave every Borg card and disc in the box."),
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
    };
    cx.instruct(rule, removal)?;
    let hub: Option<SystemId> =
        cx.catalogue.discs().find(|disc| disc.kind == DiscKind::Hub).map(|disc| disc.name);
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
    if cx.config.borg == BorgLevel::NoBorg { Ok(()) } else { borg::set_up(cx) }
}

fn settle_home(cx: &mut Cx<'_>, player: FactionId, mm: PointMm) -> Flow {
    let Some(home) = cx.home(player) else { return Ok(()) };
    dominion::read_provisional_disc(cx, player, home)?;
    place_fixed(cx, "5.6.1", home, mm)?;
    cx.set("5.7.6", home, Feature::Control(Some(player)))?;
    cx.set("5.7.6", home, Feature::Nodes(Resources::new(1, 1, 1)))?;
    cx.record("5.7.7", Change::ShipsPlaced { group: Group::loose(player, home), count: STARTING_SHIPS })?;
    let name: String = cx.side_name(player).to_owned();
    cx.instruct(
        "5.7.6",
        format!(
            "{name}: lay {home} with a Control Node, one of each Resource Node and {STARTING_SHIPS} Ships."
        ),
    )
}

fn deal_assets(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let assets: Assets = Assets::of(cx);
    let ascendancy: u16 =
        cx.catalogue.faction(player).and_then(|faction| faction.ascendancy).unwrap_or(assets.ascendancy);
    cx.gain(assets.rule, player, assets.resources)?;
    cx.count(assets.rule, player, Counter::Ascendancy, ascendancy)?;
    if cx.config.start == StartingLevel::HumbleBeginnings && !cx.is_official(RuleOption::Mulligans) {
        cx.count("5.8.1.6", player, Counter::Mulligans, MULLIGANS)?;
    }
    let starting = cx.catalogue.cards_of(player, CardKind::Advancement).filter(|card| card.starting);
    for card in starting.map(|card| card.id).collect::<Vec<CardId>>() {
        cx.hold("5.7.4", player, card, Some(Holding::Ready))?;
    }
    economy::set_up_faction(cx, player)?;
    if assets.advancement
        && let Some(card) = pick_card(cx, assets.rule, player, "starting-advancement", "completed")?
    {
        economy::complete_project(cx, assets.rule, player, card)?;
    }
    if assets.project
        && let Some(card) = pick_card(cx, assets.rule, player, "starting-project", "as a Project")?
    {
        economy::start_project(cx, assets.rule, player, card)?;
    }
    cx.refresh_commands("5.7.2", player, u16::MAX)
}

fn pick_card(cx: &mut Cx<'_>, rule: Rule, player: FactionId, topic: &str, how: &str) -> Flow<Option<CardId>> {
    let options =
        economy::advancement_deck(cx, player).into_iter().map(|name| cx.card_option(name.card())).collect();
    cx.choose(
        Prompt::new(player, topic, rule, format!("Which Advancement do you start with {how}?")),
        options,
    )
}
