//! The starting Systems of a Medium or Quick Game (5.8.2.2, 5.8.3.2).

use crate::chapters::{economy, movement};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, Feature, Ghost, Group, Placement, State};
use crate::vocabulary::{
    Area, Deck, DiscKind, DiscRule, Drawn, FactionId, LaneId, Resource, Resources, Rule, Side, StartingLevel,
    SystemId, Topic,
};

/// One pass of the discs round the table.
#[derive(Clone, Copy)]
struct Pass {
    dealt: usize,
    picks: usize,
}

/// Its Systems Attach to the Home System.
const FIRST_PASS: Pass = Pass { dealt: 5, picks: 3 };
/// Its Systems Attach to those of the first.
const SECOND_PASS: Pass = Pass { dealt: 3, picks: 2 };

/// Spreads a System's lanes, so that their discs clear one another.
const FAN_DEGREES: [i16; 3] = [0, 60, -60];

/// A player's starting Systems, so far.
struct Drafter {
    player: FactionId,
    systems: Vec<SystemId>,
    /// The Systems that the lanes of this pass may leave.
    anchors: Vec<SystemId>,
}

impl Drafter {
    fn new(state: &State, player: FactionId) -> Self {
        Self { player, systems: Vec::new(), anchors: Vec::from_iter(state.home(player)) }
    }

    fn end_pass(&mut self) {
        self.anchors.clone_from(&self.systems);
    }
}

pub(super) fn starting_systems(cx: &mut Cx<'_>, players: &[FactionId]) -> Flow {
    let (rule, passes, nodes): (Rule, &[Pass], Resources) = match cx.config.start {
        StartingLevel::HumbleBeginnings => return Ok(()),
        StartingLevel::MediumGame => ("5.8.2.2".into(), &[FIRST_PASS], Resources::new(2, 2, 2)),
        StartingLevel::QuickGame => ("5.8.3.2".into(), &[FIRST_PASS, SECOND_PASS], Resources::new(4, 3, 3)),
    };
    if !cx.has_map() {
        passes.iter().try_for_each(|&pass| announce(cx, rule, pass))?;
        let text = format!(
            "Put a Ship in each of your new Systems, a Control Node on each planet, and Nodes for up to {nodes}."
        );
        return cx.instruct(rule, text);
    }
    let (beyond, mut drafters): (Vec<Drafter>, Vec<Drafter>) = players
        .iter()
        .map(|&player| Drafter::new(cx, player))
        .partition(|it| cx.home(it.player).is_some_and(|home| cx.is_in_gamma(home)));
    for mut drafter in beyond {
        draw_gamma_systems(cx, rule, passes, &mut drafter)?;
        develop(cx, rule, &drafter, nodes)?;
    }
    let mut unused: Vec<Drawn> = Vec::new();
    for &pass in passes {
        unused.extend(pass_discs_round(cx, rule, pass, &mut drafters)?);
    }
    for name in unused {
        cx.record_secret(rule, Change::MixedIn { deck: Deck::Discs, name })?;
    }
    drafters.iter().try_for_each(|drafter| develop(cx, rule, drafter, nodes))
}

/// A player in the Gamma Quadrant has nobody to pass its discs to, and takes them as they come.
fn draw_gamma_systems(cx: &mut Cx<'_>, rule: Rule, passes: &[Pass], drafter: &mut Drafter) -> Flow {
    for pass in passes {
        for _ in 0..pass.picks {
            drafter.systems.extend(attach_random_system(cx, rule, drafter.player.into(), &drafter.anchors)?);
        }
        drafter.end_pass();
    }
    Ok(())
}

/// The stack without the Hub and the Conduits.
fn draftable(state: &State) -> Vec<Drawn> {
    let is_ordinary = |name: &Drawn| {
        state
            .catalogue
            .disc(name.system())
            .is_some_and(|disc| disc.kind != DiscKind::Hub && !disc.has(DiscRule::Conduit))
    };
    state.drawable(Deck::Discs).into_iter().filter(is_ordinary).collect()
}

/// With real discs the players deal and pass, and name only those that they keep.
fn is_at_table(state: &State) -> bool {
    state.config.table_decks.contains(&Deck::Discs)
}

fn announce(cx: &mut Cx<'_>, rule: Rule, Pass { dealt, picks }: Pass) -> Flow {
    cx.instruct(
        rule,
        format!("Deal {dealt} System discs each. Keep one and pass the rest left, {picks} times."),
    )
}

/// Gives the discs that nobody kept.
fn pass_discs_round(cx: &mut Cx<'_>, rule: Rule, pass: Pass, drafters: &mut [Drafter]) -> Flow<Vec<Drawn>> {
    let Pass { dealt, picks } = pass;
    announce(cx, rule, pass)?;
    let mut hands: Vec<Vec<Drawn>> = vec![Vec::new(); drafters.len()];
    for _ in 0..if is_at_table(cx) { 0 } else { dealt } {
        for (drafter, hand) in drafters.iter().zip(&mut hands) {
            let prompt = Prompt::new(drafter.player, Topic::DraftDeal, rule, "Dealt a System disc.");
            hand.extend(cx.draw_among(prompt.secret(), Deck::Discs, draftable(cx))?);
        }
    }
    for _ in 0..picks {
        for (drafter, hand) in drafters.iter_mut().zip(&mut hands) {
            keep_one(cx, rule, drafter, hand)?;
        }
        hands.rotate_right(drafters.len().min(1));
    }
    drafters.iter_mut().for_each(Drafter::end_pass);
    Ok(hands.concat())
}

/// Lays a lane, and a disc from the hand at its end.
fn keep_one(cx: &mut Cx<'_>, rule: Rule, drafter: &mut Drafter, hand: &mut Vec<Drawn>) -> Flow {
    let Some(lane) = lay_lane(cx, rule, drafter.player.into(), &drafter.anchors)? else { return Ok(()) };
    let prompt = Prompt::new(drafter.player, Topic::Disc, rule, "Which System disc do you keep?");
    let kept = if is_at_table(cx) {
        cx.draw_among(prompt, Deck::Discs, draftable(cx))?
    } else {
        cx.choose(
            prompt.secret(),
            hand.iter().map(|&name| (Choice::new(name, name.as_str()), name)).collect(),
        )?
    };
    let Some(kept) = kept else { return Ok(()) };
    hand.retain(|&name| name != kept);
    drafter.systems.push(kept.system());
    movement::lay_disc(cx, rule, lane, kept.system())
}

pub(super) fn attach_random_system(
    cx: &mut Cx<'_>,
    rule: Rule,
    who: Side,
    anchors: &[SystemId],
) -> Flow<Option<SystemId>> {
    let Some((lane, &from)) = lay_lane(cx, rule, who, anchors)?.zip(anchors.first()) else { return Ok(None) };
    let drawn = movement::draw_disc(cx, who, from)?;
    drawn.map_or(Ok(()), |system| movement::lay_disc(cx, rule, lane, system)).map(|()| drawn)
}

/// Rolls and lays a lane from one of `anchors` that has room for it and a disc.
fn lay_lane(cx: &mut Cx<'_>, rule: Rule, who: Side, anchors: &[SystemId]) -> Flow<Option<LaneId>> {
    let sectors = cx.roll_lane_die(Prompt::new(who, Topic::LaneDie, rule, "Roll the Space Lane die."))?;
    let ghosts = anchors
        .iter()
        .filter(|&&from| cx.free_lane_slots(from) > 0)
        .filter_map(|&from| ghost(cx, from, sectors));
    let options: Vec<(Choice, Ghost)> = ghosts.map(|ghost| (cx.sector_option(ghost.from).0, ghost)).collect();
    let Some(ghost) =
        cx.choose(Prompt::new(who, Topic::DraftAnchor, rule, "Which System does the lane leave?"), options)?
    else {
        cx.note("8.6.7", "There is no room for another System.")?;
        return Ok(None);
    };
    let prompt = Prompt::new(
        who,
        Topic::PlaceLane,
        rule,
        format!("Lay a lane of {sectors} Sectors from {}.", ghost.from),
    );
    let open = |_: &State, given: Placement| Placement { to: None, ..given };
    let placement = movement::ask_place_keeping_access(cx, who, &prompt, &ghost, open)?;
    placement.changes(&cx.layout(), &ghost).into_iter().try_for_each(|change| cx.record(rule, change))?;
    Ok(Some(ghost.id))
}

/// A lane suggested towards the middle of the table.
fn ghost(state: &State, from: SystemId, sectors: u8) -> Option<Ghost> {
    let ghost = Ghost::bare(state.next_lane_id(), from, sectors, true);
    let inwards =
        state.system_mm(from).map_or(0, |at| at.degrees_to(state.config.area.unwrap_or(Area::MAT).centre()));
    let fan = FAN_DEGREES[state.lanes_at(from).count() % FAN_DEGREES.len()];
    Some(Ghost { suggestion: state.point_lane(&ghost, inwards + fan, false)?, ..ghost })
}

/// A Ship in each System, a Control Node on each planet, and as many of `nodes` as the player places.
fn develop(cx: &mut Cx<'_>, rule: Rule, drafter: &Drafter, mut nodes: Resources) -> Flow {
    let (player, systems) = (drafter.player, &drafter.systems);
    for &system in systems {
        cx.place_ships(rule, Group::loose(player, system), 1)?;
        if cx.system(system).is_some_and(|it| it.is_planet()) {
            cx.set(rule, system, Feature::Control(Some(player)))?;
        }
    }
    loop {
        let pairs = systems.iter().flat_map(|&system| nodes.kinds().map(move |kind| (system, kind)));
        let option = |(system, kind): (SystemId, Resource)| {
            (
                Choice::new(format!("{kind} at {system}"), format!("{kind} Node at {system}")).at(system),
                Some((system, kind)),
            )
        };
        let sites = pairs.filter(|&(system, kind)| {
            cx.controls(player, system) && economy::has_site_for(cx, player, system, kind)
        });
        let options: Vec<(Choice, Option<(SystemId, Resource)>)> =
            sites.map(option).chain([(Choice::new("no", "No more"), None)]).collect();
        let prompt = Prompt::new(player, Topic::StartingNode, rule, format!("Place a Node. Left: {nodes}."));
        let Some((system, kind)) = cx.choose(prompt, options)?.flatten() else { return Ok(()) };
        let standing = cx.system(system).map(|it| it.nodes).unwrap_or_default();
        cx.set(rule, system, Feature::Nodes(standing + kind.times(1)))?;
        nodes = nodes - kind.times(1);
    }
}
