//! The map, in the table's millimetres, and the orders that go with what is selected on it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use viewscreen_engine::{
    Answer, Ask, Counter, Ghost, Layout, Placement, PointMm, Sector, Side, State, System,
};
use viewscreen_host::assist::Contents;
use viewscreen_host::play::{Offer, Target, Token};
use viewscreen_host::{Deed, OpenQuestion};

use super::widgets::{Button, card, colour, counter_key, emblem, emblem_shape, icon, json};
use super::{Look, Showing, check, orders, prompt};

const MARGIN_MM: i32 = 75;
const PIECE_PITCH_MM: i32 = 40;
const NODE_PITCH_MM: i32 = 14;
/// A longer name is squeezed to fit its disc.
const NAME_CHARS: usize = 10;

fn selecting(target: Target) -> Look {
    Look::Map { selected: Some(target) }
}

pub(super) fn show(it: Showing<'_>, selected: Option<Target>) -> Markup {
    let selected = selected.and_then(|target| still_there(it, target));
    let offers = selected.map(|_| orders::offers(it, selected)).unwrap_or_default();
    html! {
        .chart {
            (drawing(it, selected, &offers))
            .zoom {
                button data-zoom="1.6" aria-label="Zoom in" { (icon("plus")) }
                button data-zoom="0" aria-label="Fit the map" { (icon("fit")) }
            }
        }
        @match selected {
            Some(target) => (selection(it, target, &offers)),
            None => p.hint { "Tap a System or a piece. Nobody else sees what you look at." },
        }
    }
}

/// Ships that have just moved stay selected.
fn still_there(it: Showing<'_>, target: Target) -> Option<Target> {
    let is_there = |target: &Target| match *target {
        Target::Token(Token::Ships(group)) => it.position.ships.iter().any(|(other, _)| *other == group),
        Target::Token(Token::Cube(at)) => it.state.has_cube(at),
        Target::Sector(at) => it.state.sectors().any(|other| other == at),
    };
    let moved = match target {
        Target::Token(Token::Ships(group)) => {
            let own = it
                .position
                .ships
                .iter()
                .map(|&(other, _)| other)
                .filter(|other| (other.owner, other.fleet) == (group.owner, group.fleet));
            let has_come =
                |token: Token| it.position.latest.journeys.iter().any(|journey| journey.token == token);
            own.map(Token::Ships).find(|&token| token.at() == group.at || has_come(token)).map(Target::Token)
        }
        _ => None,
    };
    [Some(target), moved, Some(Target::Sector(target.at()))].into_iter().flatten().find(is_there)
}

fn selection(it: Showing<'_>, target: Target, offers: &[Offer]) -> Markup {
    let (state, at) = (it.state, target.at());
    let here = || it.position.ships.iter().filter(move |(group, _)| group.at == at);
    let is_selected = |group| target == Target::Token(Token::Ships(group));
    html! {
        section.stack {
            h2 { (state.sector_name(at)) }
            .chips {
                @if matches!(target, Target::Token(_)) && at.system().is_some() { (Button::showing("The System", &selecting(Target::Sector(at)))) }
                @for &(group, count) in here() {
                    (Button::showing(state.ships_name(group, count) + if group.is_at_warp() { " at Warp" } else { "" }, &selecting(Target::Token(Token::Ships(group))))
                        .mark(emblem(state, group.owner)).class(if is_selected(group) { "chosen" } else { "" }))
                }
            }
            (orders::allowed(state, offers))
            (orders::refused("selection", offers))
            p.line { (check::in_words(state, &Contents::of(state, at))) }
            @if let Some(system) = state.system_at(at) {
                p.hint {
                    @if system.disc.sites.total() > 0 { "Sites " (system.disc.sites.letters()) ". " }
                    @if let Some(level) = system.disc.hazard { "Hazard " (level) ". " }
                    "Free lane slots: " (state.free_lane_slots(system.id)) ". " (system.disc.text)
                }
                @if let Some(lying) = system.card.and_then(|id| state.catalogue().card(id)) { (card(lying, "")) }
            }
            @for fleet in here().filter(|(group, _)| is_selected(*group)).filter_map(|(group, _)| state.fleet_card(*group)) { (card(fleet, "")) }
        }
    }
}

fn drawing(it: Showing<'_>, selected: Option<Target>, offers: &[Offer]) -> Markup {
    let (state, layout) = (it.state, &it.position.layout);
    let ends: Vec<_> = layout.lanes.values().filter_map(|lane| layout.lane_ends(lane)).collect();
    let ghost = match &it.view.question {
        Some(OpenQuestion::Shown(question)) => {
            if let Ask::Place(ghost) = &question.ask {
                Some(&**ghost)
            } else {
                None
            }
        }
        _ => None,
    };
    let ghost_end = ghost.and_then(|ghost| lane_end(layout, ghost, &ghost.suggestion));
    let points = layout.discs.values().copied().chain(ends.iter().map(|it| it.1)).chain(ghost_end);
    let focus =
        ghost.map(|it| it.from.into()).or(selected.map(Target::at)).and_then(|at| layout.sector_mm(at));
    let radius_mm = |at: Sector| if at.system().is_some() { layout.sizes.disc_radius_mm() } else { 15.0 };
    let spot = |at: Sector| layout.sector_mm(at).map(|mm| (mm, radius_mm(at)));
    html! {
        svg.map role="group" aria-label="Map" data-extent=(json(&extent(points))) data-focus=[focus.as_ref().map(json)] {
            @for (from, to) in &ends { line.lane x1=(from.0) y1=(from.1) x2=(to.0) y2=(to.1) {} }
            @for (at, mm) in state.sectors().filter(|at| at.lane().is_some()).filter_map(|at| Some((at, layout.sector_mm(at)?))) {
                circle.sector cx=(mm.0) cy=(mm.1) r="4" role="button" aria-label=(state.sector_name(at)) data-look=(json(&selecting(Target::Sector(at)))) {}
            }
            @for system in &it.position.systems { @if let Some(&mm) = layout.discs.get(&system.id) { (disc(state, layout, system, mm)) } }
            @for journey in &it.position.latest.journeys {
                polyline.trail points=(journey.path.iter().filter_map(|&at| layout.sector_mm(at)).map(|mm| format!("{},{} ", mm.0, mm.1)).collect::<String>()) {}
            }
            @if let Some((mm, radius_mm)) = selected.and_then(|target| spot(target.at())) { circle.selected cx=(mm.0) cy=(mm.1) r=(radius_mm + 6.0) {} }
            (pieces(it, selected))
            @for (at, (label, deed)) in goals(it, offers) {
                @if let Some((mm, radius_mm)) = spot(at) {
                    circle.goal cx=(mm.0) cy=(mm.1) r=(radius_mm + 2.0) role="button" aria-label=(label) data-deed=(json(&deed)) {}
                }
            }
            @if let Some(ghost) = ghost { (ghosts(it, ghost)) }
        }
    }
}

/// Left, top, width and height.
fn extent(points: impl Iterator<Item = PointMm> + Clone) -> [i64; 4] {
    let span = |along: fn(PointMm) -> i32| {
        let values = || points.clone().map(|mm| i64::from(along(mm)));
        let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        (least - i64::from(MARGIN_MM), most - least + 2 * i64::from(MARGIN_MM))
    };
    let ((left, width), (top, height)) = (span(|mm| mm.0), span(|mm| mm.1));
    [left, top, width, height]
}

/// The Sectors that one tap moves to, or answers with. One that could mean two things is left to the list.
fn goals(it: Showing<'_>, offers: &[Offer]) -> BTreeMap<Sector, (String, Deed)> {
    let mut all: Vec<(Sector, (String, Deed))> = Vec::new();
    if let Some(Ask::Choice(choices)) = prompt::answerable(it).map(|question| &question.ask) {
        let answer = |key: &str| Deed::Answer(Answer::Choice(key.to_owned()));
        all.extend(choices.iter().filter_map(|it| Some((it.at?, (it.label.clone(), answer(&it.key))))));
    }
    for offer in offers.iter().filter(|offer| offer.refusal().is_none()) {
        if let Some((to, None)) = offer.destination() {
            all.push((to, (offer.label.clone(), Deed::Play(offer.order.clone()))));
        }
    }
    let is_alone = |at: Sector| all.iter().filter(|it| it.0 == at).count() == 1;
    all.iter().filter(|it| is_alone(it.0)).cloned().collect()
}

fn lane_end(layout: &Layout, ghost: &Ghost, placement: &Placement) -> Option<PointMm> {
    Some(layout.discs.get(&ghost.from)?.towards(placement.degrees, layout.sizes.span_mm(ghost.sectors)))
}

/// The lane that is to be laid, and the other ways in which it can point.
fn ghosts(it: Showing<'_>, ghost: &Ghost) -> Markup {
    let layout = &it.position.layout;
    let others = ghost.alternatives.iter().filter(|_| prompt::answerable(it).is_some());
    html! {
        @if let Some((from, to)) = layout.discs.get(&ghost.from).zip(lane_end(layout, ghost, &ghost.suggestion)) {
            line.ghost x1=(from.0) y1=(from.1) x2=(to.0) y2=(to.1) {}
        }
        @for (placement, mm) in others.filter_map(|placement| Some((placement, lane_end(layout, ghost, placement)?))) {
            circle.goal cx=(mm.0) cy=(mm.1) r="20" role="button" aria-label={ "Point it at " (placement.degrees) "°" }
                data-deed=(json(&Deed::Answer(Answer::Place(placement.clone())))) {}
        }
    }
}

fn disc(state: &State, layout: &Layout, system: &System, mm: PointMm) -> Markup {
    let holder = system.control.map(Side::from).or(system.spire.map(|_| Side::Borg));
    let (name, radius_mm) = (system.id.as_str(), layout.sizes.disc_radius_mm());
    let nodes = system.nodes.each().take(5).map(|kind| counter_key(Counter::from(kind)));
    let marks: Vec<String> = nodes.chain(system.starbase.map(|_| "starbase".to_owned())).collect();
    let left = -NODE_PITCH_MM * marks.len() as i32 / 2;
    let warning = match (system.disc.hazard, system.civilisation) {
        _ if system.unexplored => "?".to_owned(),
        (_, level @ 1..) => format!("L{level}"),
        (Some(level), _) => format!("! {level}"),
        (None, _) => String::new(),
    };
    html! {
        g.disc.held[holder.is_some()].floating[state.is_floating(system.id)].phenomenon[!system.is_planet()]
            transform={ "translate(" (mm.0) " " (mm.1) ")" } color=[holder.map(|side| colour(state, side))]
            role="button" aria-label=(name) data-look=(json(&selecting(Target::Sector(system.id.into())))) {
            circle r=(radius_mm) {}
            text.warning y="-19" { (warning) }
            text.name y="5" textLength=[(name.chars().count() > NAME_CHARS).then_some(radius_mm * 1.8)] lengthAdjust="spacingAndGlyphs" { (name) }
            @for (x, mark) in (left..).step_by(NODE_PITCH_MM as usize).zip(&marks) {
                use class=(mark) href={ "#" (mark) } x=(x) y="13" width=(NODE_PITCH_MM) height=(NODE_PITCH_MM) {}
            }
        }
    }
}

/// They stand in a row on a disc's upper edge, or on their Sector of a lane.
fn pieces(it: Showing<'_>, selected: Option<Target>) -> Markup {
    let mut sectors: BTreeMap<Sector, Vec<(Token, Side, u16)>> = BTreeMap::new();
    let cubes = it.position.cubes.iter().map(|&at| (Token::Cube(at), Side::Borg, 1));
    let ships =
        it.position.ships.iter().map(|&(group, count)| (Token::Ships(group), group.owner.into(), count));
    cubes.chain(ships).for_each(|piece| sectors.entry(piece.0.at()).or_default().push(piece));
    let layout = &it.position.layout;
    html! {
        @for (at, pieces, mm) in sectors.iter().filter_map(|(&at, pieces)| Some((at, pieces, layout.sector_mm(at)?))) {
            @let y = f64::from(mm.1) - if at.system().is_some() { layout.sizes.disc_radius_mm() + 4.0 } else { 0.0 };
            @for (place, &(token, side, count)) in (0..).zip(pieces) {
                @let group = if let Token::Ships(group) = token { Some(group) } else { None };
                @let what = group.map_or("A Cube".to_owned(), |group| it.state.ships_name(group, count));
                @let x = f64::from(mm.0) + f64::from(PIECE_PITCH_MM) * (f64::from(place) - (pieces.len() - 1) as f64 / 2.0);
                g.piece.fleet[group.is_some_and(|it| it.fleet.is_some())].warp[group.is_some_and(|it| it.is_at_warp())]
                    .chosen[selected == Some(Target::Token(token))] transform={ "translate(" (x) " " (y) ") scale(1.25)" }
                    role="button" aria-label={ (it.state.side_name(side)) ": " (what) " at " (it.state.sector_name(at)) }
                    data-look=(json(&selecting(Target::Token(token)))) {
                    circle r="15" {}
                    (emblem_shape(it.state, side))
                    @if count > 1 { circle.count cx="11" cy="-11" r="7" {} text.count x="11" y="-7" { (count) } }
                }
            }
        }
    }
}
