//! Bajor, Idran and the Wormhole between them (3.2.3).

use serde::{Deserialize, Serialize};

use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{
    Area, Change, Disc, DiscRule, FactionId, Feature, FleetSide, Group, Piece, PointMm, Price, Ratings,
    Resource, Rule, RuleOption, Sector, Stage, Starbase, State, SystemId, movement,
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

/// Takes one loose Ship or a Fleet through the Wormhole, under the official rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrossWormhole {
    pub from: SystemId,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
}

impl State {
    /// The System at the other end of the Wormhole, if this is one end and both are on the map.
    pub fn across_wormhole(&self, system: SystemId) -> Option<SystemId> {
        let near = self.disc_at(system).filter(|disc| disc.has(DiscRule::Wormhole))?;
        self.systems()
            .find(|it| it.disc.has(DiscRule::Wormhole) && it.disc.gamma != near.gamma)
            .map(|it| it.id)
    }

    /// The System that is printed on the same piece as this one. The UCR has separate discs (3.2.3).
    pub(crate) fn on_same_piece(&self, system: SystemId) -> Option<SystemId> {
        self.across_wormhole(system).filter(|_| self.is_official(RuleOption::Wormhole))
    }

    /// The disc at the Wormhole's Gamma Quadrant end, or at its other.
    pub(crate) fn wormhole_end(&self, gamma: bool) -> Option<SystemId> {
        self.catalogue.discs().find(|it| it.has(DiscRule::Wormhole) && it.gamma == gamma).map(|it| it.name)
    }

    /// The Home System that lies in the Gamma Quadrant, if a player has one.
    pub(crate) fn gamma_home(&self) -> Option<SystemId> {
        self.players.iter().map(|player| player.home).find(|&home| self.is_in_gamma(home))
    }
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
        cx.catalogue.disc(drawn).is_some_and(|it| it.kind == crate::DiscKind::Phenomenon && !it.gamma);
    let waiting = cx.wormhole_end(false).filter(|&bajor| cx.config.gamma_quadrant && !cx.is_on_map(bajor));
    let Some(bajor) = waiting.filter(|_| is_phenomenon) else { return Ok(drawn) };
    let text = format!("Roll the Space Lane die: on a {OPENING_FACE} the Wormhole replaces {drawn}.");
    if cx.roll_lane_die(Prompt::new(by, "wormhole", SET_UP, text))? != OPENING_FACE {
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
