//! What is marked on the map: where the selected piece can go, or what the question is about.

use std::collections::BTreeMap;

use viewscreen_engine::{Action, Ask, Question, Sector};
use viewscreen_host::play::percent;

use super::{allowed, is_fixed, placement_at};
use crate::window::client::UiState;
use crate::window::look::theme;
use crate::window::map::{GhostLane, Overlay, Ring};
use crate::window::play::{Playing, threat};

pub(super) fn orders(playing: Playing<'_>, ui_state: &UiState, overlay: &mut Overlay<'_>) {
    for offer in allowed(playing) {
        let Some((at, None)) = offer.destination() else { continue };
        overlay.marks.push(match offer.chance {
            Some(chance) => Ring { at, colour: theme::AMBER, tag: percent(chance) },
            None => Ring::plain(at, theme::GOOD),
        });
    }
    if playing.state.is_borg_turn() && ui_state.selected.is_none() {
        let cubes = allowed(playing)
            .filter_map(|it| if let Action::Activate(it) = &it.order.action { Some(it.cube) } else { None });
        overlay.marks.extend(cubes.map(|at| Ring::plain(at, theme::BORG)));
    }
    overlay.marks.extend(threat::marks(playing, ui_state));
}

pub(super) fn question(
    playing: Playing<'_>,
    ui_state: &UiState,
    question: &Question,
    overlay: &mut Overlay<'_>,
) {
    overlay.marks.extend(question.at.map(|at| Ring::plain(at, theme::AMBER)));
    if let Ask::Place(ghost) = &question.ask {
        let span_mm = playing.state.config().sizes.span_mm(ghost.sectors);
        overlay.in_view.extend(
            playing
                .now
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
            let mark = |(at, numbers): (Sector, Vec<String>)| Ring {
                at,
                colour: theme::GOOD,
                tag: numbers.join(", "),
            };
            overlay.marks.extend(numbers.into_iter().map(mark));
        }
        Ask::Place(ghost) if is_fixed(question, ui_state) => overlay.ghost = Some(GhostLane::of(ghost, None)),
        Ask::Place(ghost) => {
            let previewed = ui_state.draft.previewed.and_then(|index| ghost.alternatives.get(index)).cloned();
            let pointed = ui_state.pointer_mm.and_then(|mm| placement_at(playing, ghost, mm));
            overlay.ghost = Some(GhostLane::of(ghost, previewed.or(pointed)));
            let joins = ghost.alternatives.iter().chain([&ghost.suggestion]).filter_map(|it| it.to);
            overlay.marks.extend(joins.map(|to| Ring::plain(to.into(), theme::GOOD)));
        }
        _ => {}
    }
}
