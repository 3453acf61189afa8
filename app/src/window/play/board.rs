//! The map of the game in play: what is marked on it, and what a click or a drag means.

use egui::{Align, Layout, Rect, Ui, vec2};
use viewscreen_engine::{
    Action, Answer, Ask, BORG_LANE_TOPIC, BorgCounter, Explore, Ghost, Group, Order, Placement, PointMm,
    Question, Sector, Swing,
};

use super::{Seen, free_hand, lane_trial, threat};
use crate::window::command::Command;
use crate::window::intent::{Deed, Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{self, Gesture, GhostLane, Mark, Overlay, Target, Token};
use crate::window::table::{Desk, Offer, Tab, movement_order};

const MOVE_SECONDS: f64 = 0.6;

pub(super) fn show(ui: &mut Ui, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    let rect = ui.max_rect();
    let is_free_hand = desk.tab == Tab::FreeHand;
    let mut overlay = Overlay {
        underlay: seen.underlay.filter(|_| desk.shows_picture),
        selected: desk.selected,
        trails: &seen.now.feed.trails,
        progress: progress(ui, seen, desk),
        are_discs_loose: is_free_hand,
        ..Overlay::default()
    };
    let question = seen.game.question().filter(|it| !it.secret || desk.draft.is_revealed);
    let mut beacons: Vec<(PointMm, &Offer)> = Vec::new();
    match (&desk.lane_trial, question) {
        _ if is_free_hand => {}
        (Some(trial), _) => lane_trial::mark(seen, trial, &mut overlay),
        (None, Some(question)) => mark_question(seen, desk, question, &mut overlay),
        (None, None) => {
            beacons = self::beacons(seen);
            mark_orders(seen, desk, &mut overlay);
        }
    }
    overlay.beacons =
        beacons.iter().map(|(mm, offer)| (*mm, format!("{} on the map", offer.label))).collect();
    if question.is_some_and(|it| matches!(it.ask, Ask::Check(_))) {
        let checked: Vec<Sector> = crate::window::assist::check::sectors_shown(ui.ctx());
        overlay.marks = checked.into_iter().map(|at| Mark::ring(at, theme::AMBER)).collect();
    }
    let shown = map::show(ui, seen.state, &seen.now.scene, &mut desk.map, &overlay);
    if std::mem::replace(&mut desk.pointer_mm, shown.pointer_mm) != shown.pointer_mm
        && overlay.ghost.is_some()
    {
        ui.request_repaint();
    }
    match (shown.gesture, question) {
        (Some(gesture), _) if is_free_hand => free_hand::handle(gesture, seen, desk, out),
        (Some(gesture), _) if let Some(trial) = &mut desk.lane_trial => {
            lane_trial::handle(gesture, seen, trial)
        }
        (Some(_), Some(question)) if is_fixed(question, desk) => {}
        (Some(gesture), Some(question)) => out.extend(answer(seen, question, gesture)),
        (Some(Gesture::PressedBeacon(index)), None) => {
            out.extend(beacons.get(index).map(|(_, offer)| Deed::Play(offer.order.clone())));
        }
        (Some(gesture), None) => act(seen, desk, gesture, out),
        (None, _) => {}
    }
    controls(ui, rect.shrink(8.0), seen, desk, out);
}

/// The rules say where a Borg lane goes, so a stray click must not move it.
fn is_fixed(question: &Question, desk: &Desk) -> bool {
    question.topic == BORG_LANE_TOPIC && !desk.draft.is_steering
}

fn progress(ui: &Ui, seen: Seen<'_>, desk: &mut Desk) -> Option<f32> {
    let now = ui.input(|input| input.time);
    let share = ((now - *desk.entry_shown.get_or_insert(now)) / MOVE_SECONDS) as f32;
    let is_moving =
        seen.settings.animate && share < 1.0 && seen.now.feed.trails.iter().any(|trail| trail.is_fresh);
    is_moving.then(|| {
        ui.request_repaint();
        egui::emath::easing::cubic_in_out(share)
    })
}

fn allowed<'a>(seen: Seen<'a>) -> impl Iterator<Item = &'a Offer> {
    seen.menu.offers.iter().filter(|offer| offer.refusal().is_none())
}

/// Where the selected Ships could find a new System or lay a new lane.
fn beacons(seen: Seen<'_>) -> Vec<(PointMm, &Offer)> {
    let scene = &seen.now.scene;
    let place = |offer: &Offer| match offer.destination()? {
        (Sector::Lane(id, _), Some(Explore::NewSystem)) => {
            Some(scene.layout.lane_ends(seen.state.lane(id)?)?.1)
        }
        (Sector::System(system), Some(Explore::NewLane)) => scene.free_slot_mm(system),
        _ => None,
    };
    allowed(seen).filter_map(|offer| Some((place(offer)?, offer))).collect()
}

fn mark_orders(seen: Seen<'_>, desk: &Desk, overlay: &mut Overlay<'_>) {
    for offer in allowed(seen) {
        let Some((at, None)) = offer.destination() else { continue };
        overlay.marks.push(match offer.chance {
            Some(chance) => Mark { at, colour: theme::AMBER, tag: widgets::percent(chance) },
            None => Mark::ring(at, theme::GOOD),
        });
    }
    if seen.state.is_borg_turn() && desk.selected.is_none() {
        let cubes = allowed(seen)
            .filter_map(|it| if let Action::Activate(it) = &it.order.action { Some(it.cube) } else { None });
        overlay.marks.extend(cubes.map(|at| Mark::ring(at, theme::BORG)));
    }
    overlay.marks.extend(threat::marks(seen, desk));
}

fn mark_question(seen: Seen<'_>, desk: &Desk, question: &Question, overlay: &mut Overlay<'_>) {
    overlay.marks.extend(question.at.map(|at| Mark::ring(at, theme::AMBER)));
    if let Ask::Place(ghost) = &question.ask {
        let span_mm = seen.state.config().sizes.span_mm(ghost.sectors);
        overlay.in_view.extend(
            seen.now
                .scene
                .sector_mm(ghost.from.into())
                .map(|it| it.towards(ghost.suggestion.degrees, span_mm)),
        );
    }
    match &question.ask {
        Ask::Choice(choices) => {
            let numbered = choices.iter().zip(1..).filter_map(|(choice, number): (_, u16)| {
                Some(Mark { at: choice.at?, colour: theme::GOOD, tag: number.to_string() })
            });
            overlay.marks.extend(numbered);
        }
        Ask::Place(ghost) if is_fixed(question, desk) => overlay.ghost = Some(GhostLane::of(ghost, None)),
        Ask::Place(ghost) => {
            let previewed = desk.draft.previewed.and_then(|index| ghost.alternatives.get(index)).cloned();
            let pointed = desk.pointer_mm.and_then(|mm| placement_at(seen, ghost, mm));
            overlay.ghost = Some(GhostLane::of(ghost, previewed.or(pointed)));
            let joins = ghost.alternatives.iter().chain([&ghost.suggestion]).filter_map(|it| it.to);
            overlay.marks.extend(joins.map(|to| Mark::ring(to.into(), theme::GOOD)));
        }
        _ => {}
    }
}

/// The Connection to the System under the pointer, or else a lane pointing that way if it is near enough.
fn placement_at(seen: Seen<'_>, ghost: &Ghost, mm: PointMm) -> Option<Placement> {
    let under = seen.now.scene.sector_near(mm).and_then(Sector::system);
    let offered = std::iter::once(&ghost.suggestion).chain(&ghost.alternatives);
    let connection = offered.into_iter().find(|it| it.to.is_some() && it.to == under).cloned();
    let from = seen.now.scene.sector_mm(ghost.from.into())?;
    let is_near =
        (30.0..1.4 * seen.state.config().sizes.span_mm(ghost.sectors)).contains(&from.distance_mm(mm));
    connection.or_else(|| is_near.then(|| Placement { degrees: from.degrees_to(mm), ..Placement::default() }))
}

fn answer(seen: Seen<'_>, question: &Question, gesture: Gesture) -> Option<Answer> {
    match (&question.ask, gesture) {
        (Ask::Choice(choices), Gesture::Pressed(target)) => {
            let mut here = choices.iter().filter(|choice| choice.at == Some(target.at()));
            here.next().filter(|_| here.next().is_none()).map(|choice| Answer::Choice(choice.key.clone()))
        }
        (Ask::Place(ghost), Gesture::PressedSpace(mm)) => placement_at(seen, ghost, mm).map(Answer::Place),
        (Ask::Place(ghost), Gesture::Pressed(target)) => {
            placement_at(seen, ghost, seen.now.scene.sector_mm(target.at())?).map(Answer::Place)
        }
        _ => None,
    }
}

fn act(seen: Seen<'_>, desk: &Desk, gesture: Gesture, out: &mut Outbox) {
    let move_to = |at: Sector| allowed(seen).find(|offer| offer.destination() == Some((at, None)));
    let is_own =
        |target: Target| matches!(target, Target::Token(Token::Ships(group)) if group.owner == desk.actor);
    let activation = |at: Sector| {
        allowed(seen).find(|it| {
            seen.state.is_borg_turn() && matches!(&it.order.action, Action::Activate(it) if it.cube == at)
        })
    };
    match gesture {
        Gesture::Pressed(target) if desk.selected == Some(target) => out.push(Intent::Select(None)),
        Gesture::Pressed(target) => {
            let chosen = if let Target::Token(Token::Cube(at)) = target { activation(at) } else { None };
            match chosen.or(move_to(target.at()).filter(|_| !is_own(target))) {
                Some(offer) => out.push(Deed::Play(offer.order.clone())),
                None => out.push(Intent::Select(Some(target))),
            }
        }
        Gesture::PickedUp(target) => out.push(Intent::Select(Some(target))),
        Gesture::Dropped(Target::Token(Token::Ships(group)), mm) => {
            out.extend(drop_ships(seen, group, mm).map(Deed::Play))
        }
        Gesture::Dropped(Target::Sector(at), mm) => {
            let swing = |pivot: PointMm| Order::new(desk.actor, Swing { at, degrees: pivot.degrees_to(mm) });
            out.extend(seen.now.scene.pivot_mm(at).map(swing).map(Deed::Play));
        }
        Gesture::PressedSpace(_) => out.push(Intent::Select(None)),
        Gesture::Dropped(Target::Token(Token::Cube(_)), _) | Gesture::PressedBeacon(_) => {}
    }
}

fn drop_ships(seen: Seen<'_>, group: Group, mm: PointMm) -> Option<Order> {
    match seen.now.scene.sector_near(mm) {
        Some(to) if to == group.at && !group.is_at_warp() => None,
        Some(to) => Some(movement_order(group, to)),
        None => beacons(seen)
            .into_iter()
            .find(|(at, _)| at.distance_mm(mm) < 45.0)
            .map(|(_, it)| it.order.clone()),
    }
}

fn controls(ui: &mut Ui, rect: Rect, seen: Seen<'_>, desk: &Desk, out: &mut Outbox) {
    widgets::region(ui, "controls", rect.with_min_y(rect.bottom() - theme::TOUCH), |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Fit, Command::TurnMap, Command::ZoomIn, Command::ZoomOut] {
                command.button(ui, command.round(), out);
            }
            if seen.underlay.is_some() {
                Command::Picture.button(ui, Command::Picture.round().selected(desk.shows_picture), out);
            }
            if desk.is_table_view {
                Command::TableView.button(ui, Pill::new("Leave table view"), out);
            }
        });
    });
    if seen.state.are_borg_in_play() && rect.width() > 460.0 {
        let corner = Rect::from_min_size(
            rect.left_bottom() - vec2(0.0, theme::TOUCH),
            vec2(rect.width() - 180.0, theme::TOUCH),
        );
        let delay = seen.state.borg_counter(BorgCounter::Delay);
        let delay = if delay > 0 { format!(" · Delay {delay}") } else { String::new() };
        let label = format!(
            "Cubes {} · Worlds {}{delay}",
            seen.state.cubes().count(),
            seen.state.borg_worlds().count()
        );
        let pill =
            Pill::new(&label).named(Command::Threat.label()).icon(Icon::Cube).selected(desk.shows_threat);
        widgets::region(ui, "borg", corner, |ui| Command::Threat.button(ui, pill, out));
    }
}
