//! A position as an SVG map, in millimetres.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use viewscreen_engine::{Lane, LaneId, Layout, PointMm, Resources, Sector, Side, State, System, SystemId};

use super::colour_of;

pub(super) const KEY: &str = "P, R, C: Resource Nodes, or tokens if in brackets. ★: Starbase. ■: Borg Cube. \
    A badge gives a Faction's letter and its Ships: edged in gold for a Fleet, dashed at Warp, hollow for Agents.";

const MARGIN_MM: i64 = 80;
/// A map of one disc is not blown up to fill the page.
const LEAST_SPAN_MM: i64 = 600;
const BADGE_PITCH_MM: i64 = 27;
/// A longer name is squeezed to fit its disc.
const NAME_CHARS: usize = 9;
const LETTER_MM: f64 = 6.8;

/// `marked` Systems are ringed.
pub(super) fn map(state: &State, marked: &BTreeSet<SystemId>, caption: &str) -> Markup {
    let layout = state.layout();
    let ends = layout.lanes.values().filter_map(|lane| layout.lane_ends(lane)).map(|(_, to)| to);
    let points: Vec<PointMm> = layout.discs.values().copied().chain(ends).collect();
    let ((left, width), (top, height)) = (span(&points, |at| at.0), span(&points, |at| at.1));
    let discs = state.systems().filter_map(|it| Some((it, *layout.discs.get(&it.id)?)));
    html! {
        figure {
            svg.map role="img" aria-label="Map" viewBox=(format!("{left} {top} {width} {height}")) {
                @for (id, lane) in state.lanes() { (self::lane(state, &layout, id, lane)) }
                @for (system, at) in discs {
                    (disc(state, system, at, layout.sizes.disc_radius_mm(), marked.contains(&system.id)))
                }
                @for (sector, badges) in badges(state) { (pieces(state, &layout, sector, &badges)) }
            }
            figcaption { (caption) }
        }
    }
}

fn span(points: &[PointMm], along: fn(&PointMm) -> i32) -> (i64, i64) {
    let values = || points.iter().map(|at| i64::from(along(at)));
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let length = (most - least + 2 * MARGIN_MM).max(LEAST_SPAN_MM);
    ((least + most - length) / 2, length)
}

fn lane(state: &State, layout: &Layout, id: LaneId, lane: &Lane) -> Markup {
    let Some((from, mut to)) = layout.lane_ends(lane) else { return html! {} };
    if lane.to.is_none() {
        to = to.towards(to.degrees_to(from), layout.sizes.disc_radius_mm());
    }
    html! {
        path.lane d=(format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)) {}
        @for at in state.lane_sectors(id).filter_map(|sector| layout.sector_mm(sector)) {
            circle.sector cx=(at.0) cy=(at.1) r="4" {}
        }
    }
}

fn disc(state: &State, system: &System, at: PointMm, radius_mm: f64, is_marked: bool) -> Markup {
    let holder = system.control.map(Side::from).or(system.spire.map(|_| Side::Borg));
    let rim = holder.map(|side| format!("stroke:{};stroke-width:6", colour_of(state, side)));
    let letters = system.id.as_str().chars().count();
    let width_mm = (letters > NAME_CHARS).then(|| (letters as f64 * LETTER_MM).min(radius_mm * 1.7));
    html! {
        g transform=(format!("translate({} {})", at.0, at.1)) {
            @if is_marked { circle.marked r=(radius_mm + 10.0) {} }
            circle class=(if system.is_planet() { "planet" } else { "phenomenon" }) r=(radius_mm) style=[rim] {}
            text.name y="-8" textLength=[width_mm] lengthAdjust=[width_mm.map(|_| "spacingAndGlyphs")] { (system.id) }
            text.holds y="8" { (holdings(system)) }
        }
    }
}

fn letters(resources: Resources) -> String {
    if resources.total() <= 6 { resources.letters() } else { resources.total().to_string() }
}

fn holdings(system: &System) -> String {
    let parts = [
        Some(letters(system.nodes)).filter(|it| !it.is_empty()),
        system.starbase.map(|_| "★".to_owned()),
        system.spire.map(|spire| format!("Spire {}{}", spire.nodes, if spire.cube { " ■" } else { "" })),
        (system.civilisation > 0).then(|| format!("Level {}", system.civilisation)),
        (!system.tokens.is_empty()).then(|| format!("({})", letters(system.tokens))),
        system.unexplored.then(|| "?".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

struct Badge {
    side: Side,
    class: &'static str,
    text: String,
    tip: String,
}

fn badges(state: &State) -> BTreeMap<Sector, Vec<Badge>> {
    let mut badges: BTreeMap<Sector, Vec<Badge>> = BTreeMap::new();
    let letter = |owner| state.catalogue().faction(owner).map_or('?', |faction| faction.letter);
    for (group, count) in state.groups() {
        let (class, how) = match (group.is_at_warp(), group.fleet) {
            (true, _) => ("warp", " at Warp"),
            (false, Some(_)) => ("fleet", ""),
            (false, None) => ("ships", ""),
        };
        let tip = format!("{}: {}{how}", state.side_name(group.owner), state.ships_name(group, count));
        let text = format!("{}{count}", letter(group.owner));
        badges.entry(group.at).or_default().push(Badge { side: group.owner.into(), class, text, tip });
    }
    for system in state.systems() {
        for (&owner, count) in &system.agents {
            let (text, tip) =
                (format!("{}{count}", letter(owner)), format!("Agents of the {}", state.side_name(owner)));
            badges.entry(system.id.into()).or_default().push(Badge {
                side: owner.into(),
                class: "agent",
                text,
                tip,
            });
        }
    }
    for at in state.cubes() {
        let (text, tip) = ("■".to_owned(), "A Borg Cube".to_owned());
        badges.entry(at).or_default().push(Badge { side: Side::Borg, class: "ships", text, tip });
    }
    badges
}

fn pieces(state: &State, layout: &Layout, sector: Sector, badges: &[Badge]) -> Markup {
    let Some(at) = layout.sector_mm(sector) else { return html! {} };
    let y = i64::from(at.1) + if sector.system().is_some() { 26 } else { 0 };
    let left = i64::from(at.0) - BADGE_PITCH_MM * (badges.len() as i64 - 1) / 2;
    html! {
        @for (x, badge) in (left..).step_by(BADGE_PITCH_MM as usize).zip(badges) {
            g class={ "badge " (badge.class) } transform=(format!("translate({x} {y})")) color=(colour_of(state, badge.side)) {
                title { (badge.tip) }
                rect x="-13" y="-10" width="26" height="20" rx="4" {}
                text y="5" { (badge.text) }
            }
        }
    }
}
