//! The Gamma Quadrant: its stack, the Wormhole, and keeping the way to it open (3.2.1, 3.2.3, 8.6.6).

use serde::{Deserialize, Serialize};

use crate::chapters::movement;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Change, Feature, Group, Piece, Stage, Starbase, State, leads_on, unjoined_ends};
use crate::vocabulary::{
    Area, Deck, Disc, DiscKind, DiscRule, FactionId, FleetSide, PointMm, Ratings, Resource, Rule, RuleOption,
    Sector, Side, SystemId, Topic, is_default,
};

const SET_UP: &str = "The Wormhole Systems";
const BAJOR_RATINGS: Ratings = Ratings { hit_roll: 5, shields: 3, resistance: 3 };
const BAJOR_WARP_TOKENS: u8 = 3;
const BAJOR_CULTURE_NODES: u16 = 2;
/// The face of the Space Lane die that turns a Phenomenon into the Wormhole.
const OPENING_FACE: u8 = 4;
/// Left between the two discs. In a photograph of the piece, their centres are 123 mm apart.
const GAP_MM: f64 = 33.0;
const SEARCH_STEP_MM: f64 = 25.0;
const SEARCH_RINGS: u8 = 40;
const ACCESS: &str = "Building the Gamma Quadrant";

/// Takes one loose Ship or a Fleet through the Wormhole, under the official rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrossWormhole {
    pub from: SystemId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
}

/// The ratings that a disc's own Civilisation has (8.8.5.3).
pub(crate) fn printed_ratings(disc: &Disc) -> Option<Ratings> {
    (disc.has(DiscRule::Wormhole) && !disc.gamma).then_some(BAJOR_RATINGS)
}

/// With the Dominion in the Gamma Quadrant, Bajor goes in the centre and Idran towards The Great Link.
pub(crate) fn set_up_wormhole(cx: &mut Cx<'_>) -> Flow {
    if !cx.config.gamma_quadrant {
        return Ok(());
    }
    let (Some(home), Some(bajor)) = (cx.gamma_home(), cx.wormhole_end(false)) else { return Ok(()) };
    let centre = cx.config.area.unwrap_or(Area::MAT).centre();
    let degrees = cx.system_mm(home).map_or(0, |at| centre.degrees_to(at));
    if !cx.is_on_map(bajor) {
        let mm = Some(room_near(cx, centre, degrees, 0.0));
        cx.record(SET_UP, Change::SystemPlaced { system: bajor, mm })?;
    }
    open_wormhole(cx, bajor, degrees)
}

/// Given a disc just laid at one end of the Wormhole, lays the other beside it and sets both up.
pub(crate) fn open_wormhole(cx: &mut Cx<'_>, laid: SystemId, degrees: i16) -> Flow {
    let near = cx.disc_at(laid).filter(|disc| disc.has(DiscRule::Wormhole));
    let Some(other) = near.and_then(|disc| cx.wormhole_end(!disc.gamma)) else { return Ok(()) };
    if !cx.is_on_map(other) {
        let apart_mm = f64::from(cx.config.sizes.disc_diameter_mm) + GAP_MM;
        let mm = cx.system_mm(laid).map(|at| room_near(cx, at, degrees, apart_mm));
        cx.record(SET_UP, Change::SystemPlaced { system: other, mm })?;
    }
    let (idran, bajor) = if cx.is_in_gamma(laid) { (laid, other) } else { (other, laid) };
    // Found in mid-game, the two are Floating until their lanes fix them (8.6.3.1).
    let is_fixed = cx.stage == Stage::SetUp;
    let features = [
        (idran, Feature::Anchored(is_fixed)),
        (idran, Feature::Tokens(Resource::Research.times(1))),
        (bajor, Feature::Anchored(is_fixed)),
        (bajor, Feature::Nodes(Resource::Culture.times(BAJOR_CULTURE_NODES))),
        (bajor, Feature::Civilisation(BAJOR_WARP_TOKENS)),
        (bajor, Feature::Ratings(Some(BAJOR_RATINGS))),
        (bajor, Feature::Starbase(Some(Starbase::default()))),
    ];
    features.into_iter().try_for_each(|(system, feature)| cx.set(SET_UP, system, feature))?;
    cx.instruct(
        SET_UP,
        format!(
            "Lay {bajor} with {BAJOR_WARP_TOKENS} Warp tokens, {BAJOR_CULTURE_NODES} Culture Nodes and a \
             Starbase, and {idran} beside it with 1 Research."
        ),
    )
}

/// The nearest place with room for a disc, at least `least_mm` from a point and as nearly this way as can be.
fn room_near(state: &State, from: PointMm, degrees: i16, least_mm: f64) -> PointMm {
    let (mut layout, blank) = (state.layout(), SystemId::default());
    let turns = || (0..=180_i16).step_by(15).flat_map(|turn| [turn, -turn]);
    let rings = (0..SEARCH_RINGS).map(|ring| least_mm + SEARCH_STEP_MM * f64::from(ring));
    let mut places = rings.flat_map(|mm| turns().map(move |turn| from.towards(degrees + turn, mm)));
    let has_room = |at: &PointMm| {
        layout.discs.insert(blank, *at);
        layout.has_room(Piece::Disc(blank))
    };
    places.find(has_room).unwrap_or_else(|| from.towards(degrees, least_mm))
}

/// Without the Dominion, a Phenomenon that a player draws may turn out to be the Wormhole. Gives the disc to lay.
pub(crate) fn wormhole_in_place_of(cx: &mut Cx<'_>, by: FactionId, drawn: SystemId) -> Flow<SystemId> {
    let is_phenomenon =
        cx.catalogue.disc(drawn).is_some_and(|it| it.kind == DiscKind::Phenomenon && !it.gamma);
    let waiting = cx.wormhole_end(false).filter(|&bajor| cx.config.gamma_quadrant && !cx.is_on_map(bajor));
    let Some(bajor) = waiting.filter(|_| is_phenomenon) else { return Ok(drawn) };
    let text = format!("Roll the Space Lane die: on a {OPENING_FACE} the Wormhole replaces {drawn}.");
    if cx.roll_lane_die(Prompt::new(by, Topic::Wormhole, SET_UP, text))? != OPENING_FACE {
        return Ok(drawn);
    }
    cx.instruct(SET_UP, format!("Put {drawn} in the box, and Attach the lane to {bajor}.")).map(|()| bajor)
}

impl CrossWormhole {
    pub(crate) fn group(&self, owner: FactionId) -> Group {
        Group { fleet: self.fleet, ..Group::loose(owner, self.from) }
    }
}

impl Procedure for CrossWormhole {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        movement::move_price(state, self.group(by), RuleOption::Wormhole.name())
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (rule, from): (Rule, SystemId) = (RuleOption::Wormhole.into(), self.from);
        require!(state.across_wormhole(from).is_some(), rule, "No Wormhole leads from {from}.");
        require!(
            state.is_official(RuleOption::Wormhole),
            rule,
            "The Wormhole is a Virtual Adjacency: move through it at Impulse or Warp."
        );
        require!(
            state.group_size(self.group(by)) > 0,
            rule,
            "The {} have no such Ship or Fleet out of Warp at {from}.",
            state.side_name(by)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let Some(to) = cx.across_wormhole(self.from) else { return Ok(()) };
        let count = if self.fleet.is_some() { cx.group_size(self.group(by)) } else { 1 };
        movement::relocate(cx, RuleOption::Wormhole.into(), &[(self.group(by), count)], to.into())
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Take {} through the Wormhole from {}", movement::unit_name(state, by, self.fleet), self.from)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.from.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let crossing = |(group, _): (Group, u16)| {
            let from = group.at.system().filter(|&it| state.across_wormhole(it).is_some())?;
            (!group.is_at_warp()).then_some(Self { from, fleet: group.fleet })
        };
        state.groups_of(by).filter(|_| state.is_official(RuleOption::Wormhole)).filter_map(crossing).collect()
    }
}

/// Tells the table how to make up the Gamma Quadrant's stack, if the game has one.
pub(crate) fn set_up_stack(cx: &mut Cx<'_>) -> Flow {
    if !cx.config.gamma_quadrant {
        return Ok(());
    }
    let is_stacked = cx.is_official(RuleOption::DiscStack) && !cx.config.dominion_war;
    let top = if is_stacked { ", with 2 planets on top" } else { "" };
    cx.instruct(
        "5.4.1",
        format!(
            "Shuffle the Gamma Quadrant discs into their own stack{top}. Leave the plain Bajor disc out."
        ),
    )
}

/// Draws a disc that is `wanted`. No source lists the Gamma discs, so with none known the table is asked.
pub(crate) fn draw_from_stack(
    cx: &mut Cx<'_>,
    prompt: Prompt,
    deck: Deck,
    wanted: fn(&Disc) -> bool,
) -> Flow<Option<SystemId>> {
    let mut known = cx.drawable(deck);
    known.retain(|name| cx.catalogue.disc(name.system()).is_some_and(wanted));
    if known.is_empty() && !cx.has_unnamed_discs(deck) {
        return Ok(None);
    }
    loop {
        let system = cx.draw_expecting(prompt.clone(), deck, known.clone())?.system();
        if cx.stack_for(system) == deck || is_stray_kept(cx, system, deck)? {
            return Ok(Some(system));
        }
        cx.record("8.6.6", Change::MixedIn { deck, name: system.into() })?;
    }
}

/// Whether the players overrule 8.6.6 for a disc that they have drawn from the wrong stack.
fn is_stray_kept(cx: &mut Cx<'_>, system: SystemId, deck: Deck) -> Flow<bool> {
    let text =
        format!("{system} is not one of the {deck}, and no lane joins the quadrants. Overrule, and keep it?");
    cx.confirm(Prompt::new(Side::Independent, Topic::StackClash, "8.6.6", text), false)
}

/// Refuses what would seal off an end of the Wormhole.
pub(crate) fn judge_access(sealed: Option<SystemId>) -> Judged {
    sealed.map_or(Ok(()), |end| {
        refuse(ACCESS, format!("That would leave no way to Connect a System to {end}."))
    })
}

/// For pieces that the players have placed against the rule, or that the Wormhole has turned up among.
pub(crate) fn point_out_sealed_ends(cx: &mut Cx<'_>) -> Flow {
    for end in unjoined_ends(cx) {
        if !leads_on(cx, end) {
            cx.instruct(
                ACCESS,
                format!("No lane from {end} can now reach a System. Move the pieces so that one can."),
            )?;
        }
    }
    Ok(())
}
