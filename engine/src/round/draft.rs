//! The starting Systems of a Medium or Quick Game (5.8.2.2, 5.8.3.2).

use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Area, Change, Choice, Deck, DiscKind, DiscRule, Drawn, FactionId, Feature, Ghost, Group, LaneId,
    Placement, Resource, Resources, Rule, Side, StartingLevel, State, SystemId, economy, movement,
};

/// One pass of the discs round the table.
#[derive(Clone, Copy)]
struct Draft {
    rule: Rule,
    dealt: usize,
    picks: usize,
    /// Whether they Attach to the Home System, or to the Systems drafted before.
    at_home: bool,
}

pub(super) fn starting_systems(cx: &mut Cx<'_>, players: &[FactionId]) -> Flow {
    let (rule, nodes): (Rule, Resources) = match cx.config.start {
        StartingLevel::HumbleBeginnings => return Ok(()),
        StartingLevel::MediumGame => ("5.8.2.2".into(), Resources::new(2, 2, 2)),
        StartingLevel::QuickGame => ("5.8.3.2".into(), Resources::new(4, 3, 3)),
    };
    let (beyond, players): (Vec<FactionId>, Vec<FactionId>) =
        players.iter().partition(|&&it| cx.home(it).is_some_and(|home| cx.is_in_gamma(home)));
    let players: &[FactionId] = &players;
    for player in beyond {
        let systems: Vec<SystemId> = draw_gamma_systems(cx, rule, player)?;
        develop(cx, rule, player, &systems, nodes)?;
    }
    let mut drafted: Vec<Vec<SystemId>> = vec![Vec::new(); players.len()];
    let mut unused: Vec<Drawn> =
        run(cx, Draft { rule, dealt: 5, picks: 3, at_home: true }, players, &mut drafted)?;
    if cx.config.start == StartingLevel::QuickGame {
        unused.extend(run(cx, Draft { rule, dealt: 3, picks: 2, at_home: false }, players, &mut drafted)?);
    }
    for name in unused {
        cx.record_secret(rule, Change::MixedIn { deck: Deck::Discs, name })?;
    }
    players.iter().zip(&drafted).try_for_each(|(&player, systems)| develop(cx, rule, player, systems, nodes))
}

/// A player in the Gamma Quadrant has nobody to pass its discs to, and takes them as they come.
fn draw_gamma_systems(cx: &mut Cx<'_>, rule: Rule, player: FactionId) -> Flow<Vec<SystemId>> {
    let mut systems: Vec<SystemId> = Vec::new();
    for pick in 0..if cx.config.start == StartingLevel::QuickGame { 5 } else { 3 } {
        let anchors: Vec<SystemId> = if pick < 3 {
            Vec::from_iter(cx.home(player))
        } else {
            systems.iter().copied().take(3).collect()
        };
        systems.extend(attach_random_system(cx, rule, player.into(), &anchors)?);
    }
    Ok(systems)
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

/// Gives the discs that nobody kept. With real discs the players deal and pass, and name only those they keep.
fn run(
    cx: &mut Cx<'_>,
    draft: Draft,
    players: &[FactionId],
    drafted: &mut [Vec<SystemId>],
) -> Flow<Vec<Drawn>> {
    let at_table: bool = cx.config.table_decks.contains(&Deck::Discs);
    let mut hands: Vec<Vec<Drawn>> = vec![Vec::new(); players.len()];
    cx.instruct(
        draft.rule,
        format!(
            "Deal {} System discs each. Keep one and pass the rest left, {} times.",
            draft.dealt, draft.picks
        ),
    )?;
    for seat in (0..players.len()).cycle().take(if at_table { 0 } else { draft.dealt * players.len() }) {
        let prompt: Prompt =
            Prompt::new(players[seat], "draft-deal", draft.rule, "Dealt a System disc.").secret();
        hands[seat].extend(cx.draw_among(prompt, Deck::Discs, draftable(cx))?);
    }
    for _ in 0..draft.picks {
        for ((&player, hand), own) in players.iter().zip(&mut hands).zip(&mut *drafted) {
            let anchors: Vec<SystemId> = if draft.at_home {
                Vec::from_iter(cx.home(player))
            } else {
                own.iter().copied().take(3).collect()
            };
            let Some(lane) = lay_lane(cx, draft.rule, player.into(), &anchors)? else { continue };
            let prompt: Prompt = Prompt::new(player, "disc", draft.rule, "Which System disc do you keep?");
            let kept: Option<Drawn> = if at_table {
                cx.draw_among(prompt, Deck::Discs, draftable(cx))?
            } else {
                cx.choose(
                    prompt.secret(),
                    hand.iter().map(|&name| (Choice::new(name, name.as_str()), name)).collect(),
                )?
            };
            let Some(kept) = kept else { continue };
            hand.retain(|&name| name != kept);
            movement::lay_disc(cx, draft.rule, lane, kept.system())?;
            own.push(kept.system());
        }
        hands.rotate_right(players.len().min(1));
    }
    Ok(hands.concat())
}

pub(super) fn attach_random_system(
    cx: &mut Cx<'_>,
    rule: Rule,
    who: Side,
    anchors: &[SystemId],
) -> Flow<Option<SystemId>> {
    let Some((lane, &from)) = lay_lane(cx, rule, who, anchors)?.zip(anchors.first()) else { return Ok(None) };
    let drawn: Option<SystemId> = movement::draw_disc(cx, who, from)?;
    drawn.map_or(Ok(()), |system| movement::lay_disc(cx, rule, lane, system)).map(|()| drawn)
}

/// Rolls and lays a lane from one of `anchors` that has room for it and a disc.
fn lay_lane(cx: &mut Cx<'_>, rule: Rule, who: Side, anchors: &[SystemId]) -> Flow<Option<LaneId>> {
    let sectors: u8 = cx.roll_lane_die(Prompt::new(who, "lane-die", rule, "Roll the Space Lane die."))?;
    let ghosts = anchors
        .iter()
        .filter(|&&from| cx.free_lane_slots(from) > 0)
        .filter_map(|&from| ghost(cx, from, sectors));
    let options = ghosts.map(|ghost| (cx.sector_option(ghost.from).0, ghost)).collect();
    let Some(ghost) =
        cx.choose(Prompt::new(who, "draft-anchor", rule, "Which System does the lane leave?"), options)?
    else {
        cx.note("8.6.7", "There is no room for another System.")?;
        return Ok(None);
    };
    let prompt: Prompt =
        Prompt::new(who, "place-lane", rule, format!("Lay a lane of {sectors} Sectors from {}.", ghost.from));
    let placement: Placement = Placement { to: None, ..cx.place(prompt.at(ghost.from), ghost.clone())? };
    placement.changes(&cx.layout(), &ghost).into_iter().try_for_each(|change| cx.record(rule, change))?;
    Ok(Some(ghost.id))
}

fn ghost(state: &State, from: SystemId, sectors: u8) -> Option<Ghost> {
    let (suggestion, alternatives) = Default::default();
    let ghost: Ghost =
        Ghost { id: state.next_lane_id(), from, sectors, with_disc: true, suggestion, alternatives };
    let inwards: i16 =
        state.system_mm(from).map_or(0, |at| at.degrees_to(state.config.area.unwrap_or(Area::MAT).centre()));
    let fan: i16 = [0, 60, -60][state.lanes_at(from).count() % 3];
    Some(Ghost { suggestion: state.point_lane(&ghost, inwards + fan, false)?, ..ghost })
}

/// A Ship in each System, a Control Node on each planet, and as many of `nodes` as the player places.
fn develop(
    cx: &mut Cx<'_>,
    rule: Rule,
    player: FactionId,
    systems: &[SystemId],
    mut nodes: Resources,
) -> Flow {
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
        let options = sites.map(option).chain([(Choice::new("no", "No more"), None)]).collect();
        let prompt: Prompt =
            Prompt::new(player, "starting-node", rule, format!("Place a Node. Left: {nodes}."));
        let Some((system, kind)) = cx.choose(prompt, options)?.flatten() else { return Ok(()) };
        let standing: Resources = cx.system(system).map(|it| it.nodes).unwrap_or_default();
        cx.set(rule, system, Feature::Nodes(standing + kind.times(1)))?;
        nodes = nodes - kind.times(1);
    }
}
