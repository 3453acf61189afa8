//! What is marked on the map: where the selected piece can go, or what the question is about.

use std::collections::BTreeMap;

use viewscreen_engine::{Action, Ask, Question, Sector};

use super::{allowed, is_fixed, placement_at};
use crate::window::look::{theme, widgets};
use crate::window::map::{GhostLane, Mark, Overlay};
use crate::window::play::{Seen, threat};
use crate::window::table::Desk;

pub(super) fn orders(seen: Seen<'_>, desk: &Desk, overlay: &mut Overlay<'_>) {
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

pub(super) fn question(seen: Seen<'_>, desk: &Desk, question: &Question, overlay: &mut Overlay<'_>) {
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
            let mut numbers: BTreeMap<Sector, Vec<String>> = BTreeMap::new();
            for (at, number) in
                choices.iter().zip(1_u16..).filter_map(|(choice, number)| Some((choice.at?, number)))
            {
                numbers.entry(at).or_default().push(number.to_string());
            }
            let mark = |(at, numbers): (Sector, Vec<String>)| Mark {
                at,
                colour: theme::GOOD,
                tag: numbers.join(", "),
            };
            overlay.marks.extend(numbers.into_iter().map(mark));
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
