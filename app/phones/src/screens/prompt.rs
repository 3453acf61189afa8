//! The foot of every screen, under the thumb: what the player is asked, or their next step.

use maud::{Markup, html};
use viewscreen_engine::{Order, Question, Side, Stage};
use viewscreen_host::assist::is_free_play;
use viewscreen_host::play::{Cue, NextStep};
use viewscreen_host::{Deed, OpenQuestion};

use super::widgets::{Button, emblem, icon};
use super::{Look, Showing, battle, question};

/// Whether the table is waiting for this player.
pub(super) fn is_wanted(it: Showing<'_>) -> bool {
    let Some(seat) = it.seat else { return false };
    match &it.view.question {
        _ if !it.position.privacy.awaited.is_empty() => it.position.privacy.awaited.contains(&seat),
        _ if it.position.playback.cue.is_some() => false,
        Some(OpenQuestion::Shown(question)) => question.who == seat.into(),
        Some(OpenQuestion::SecretOf(_)) => false,
        None => it.state.is_turn_of(seat) && !is_free_play(it.state),
    }
}

/// The question that this phone can answer, whether it is its own or the whole table's.
pub(super) fn answerable(it: Showing<'_>) -> Option<&Question> {
    let Some(OpenQuestion::Shown(question)) = &it.view.question else { return None };
    Some(question).filter(|_| it.position.privacy.awaited.is_empty() && it.may(&Deed::LeaveToChance))
}

pub(super) fn foot(it: Showing<'_>, look: &Look) -> Markup {
    let awaited: Vec<Side> = it.position.privacy.awaited.iter().map(|&player| player.into()).collect();
    let is_following = matches!(look, Look::Now | Look::Map { .. });
    match (look, &it.position.playback.cue) {
        (_, Some(cue)) if is_following => return tasks(it, cue),
        (Look::Ask { battle: Some(sides), .. }, _) if !is_wanted(it) || it.view.question.is_none() => {
            return battle::odds(it, sides);
        }
        _ => {}
    }
    match (&it.view.secrets.sealed, answerable(it), &it.view.question) {
        (Some(sealed), ..) if sealed.answer.is_none() || *look == Look::Now => html! {
            .asked.mine[sealed.answer.is_none()] {
                (question::sealed(it, sealed))
                @if sealed.answer.is_some() { (waiting(it, &awaited, "Yours is sealed. You can still change it.")) }
            }
        },
        _ if !awaited.is_empty() => waiting(it, &awaited, "The answers are shown together."),
        (_, Some(asked), _) if is_wanted(it) || is_following => html! {
            .asked.mine[is_wanted(it)] {
                (question::open(it, asked))
                @if it.position.fight.is_some() && *look != Look::Now {
                    (Button::showing("See the battle", &Look::Now).class("quiet").mark(icon("weapons")))
                }
            }
        },
        (.., Some(OpenQuestion::Shown(asked))) => waiting(it, &[asked.who], &asked.prompt),
        (.., Some(OpenQuestion::SecretOf(side))) => waiting(it, &[*side], "A secret question."),
        (.., None) => steps(it, look),
    }
}

/// A step of a turn that the app has played, which comes before any question.
fn tasks(it: Showing<'_>, cue: &Cue) -> Markup {
    html! {
        .asked {
            h2 { (emblem(it.state, cue.by)) " " (cue.heading) }
            @for task in &cue.tasks { p.instruction { (task) } }
            @if let Some(why) = &cue.why { p { (why) } }
            @if it.seat.is_some() {
                .steps {
                    @if let Some(back) = it.position.playback.back { (Button::doing("Back", &Deed::ShowCue(back)).class("quiet")) }
                    (Button::doing("Done", &Deed::Done(cue.id)).class("shared").mark(icon("tick")))
                }
            }
        }
    }
}

fn waiting(it: Showing<'_>, sides: &[Side], about: &str) -> Markup {
    let name = |&side: &Side| if side.player().is_some() { it.state.side_name(side) } else { "table" };
    html! {
        .waiting {
            @for side in sides.iter().filter(|side| side.player().is_some()) { (emblem(it.state, *side)) }
            span { "Waiting for the " (sides.iter().map(name).collect::<Vec<_>>().join(", ")) " " small { (about) } }
        }
    }
}

/// A step of the whole table's is offered only on the first tab, where nobody presses it in passing.
fn steps(it: Showing<'_>, look: &Look) -> Markup {
    let is_own_turn = is_wanted(it);
    let is_offered = *look == Look::Now || (is_own_turn && matches!(look, Look::Console | Look::Map { .. }));
    let [main, other] =
        it.position.steps.ranked(false).map(|step| own_step(it, step.filter(|_| is_offered)?));
    let has_undo = matches!(look, Look::Now | Look::Console | Look::Map { .. }) && it.may(&Deed::Undo);
    html! {
        @if (main.is_some() || other.is_some() || has_undo) && it.position.stage != Stage::Over {
            .steps {
                @if has_undo { (Button::doing("Undo", &Deed::Undo).class("quiet").mark(icon("undo"))) }
                @if let Some(step) = other { (Button::doing(step.label, &step.deed).detail(step.caution.unwrap_or_default())) }
                @if let Some(step) = main {
                    (Button::doing(step.label, &step.deed).detail(step.caution.unwrap_or_default()).class(if is_own_turn { "primary" } else { "shared" }))
                }
            }
        }
    }
}

/// Anyone may take a step for the table, or in a turn that all share.
fn own_step(it: Showing<'_>, step: &NextStep) -> Option<NextStep> {
    let (seat, mut step) = (it.seat?, step.clone());
    if let Deed::Play(order) = &step.deed
        && (order.is_for_table(it.state) || it.state.is_turn_of(seat))
    {
        step.deed = Deed::Play(Order::new(seat, order.action.clone()));
    }
    it.may(&step.deed).then_some(step)
}
