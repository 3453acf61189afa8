//! What a click or a drag on the map means in play: an answer, an order or a selection.

use viewscreen_engine::{Action, Answer, Ask, Group, Order, PointMm, Question, Sector, Swing};
use viewscreen_host::Deed;
use viewscreen_host::play::{Target, Token, movement_order};

use super::{allowed, beacons, placement_at};
use crate::window::client::{Intent, Outbox, UiState};
use crate::window::map::Gesture;
use crate::window::play::Playing;

pub(super) fn answer(playing: Playing<'_>, question: &Question, gesture: Gesture) -> Option<Answer> {
    match (&question.ask, gesture) {
        (Ask::Choice(choices), Gesture::Pressed(target)) => {
            let mut here = choices.iter().filter(|choice| choice.at == Some(target.at()));
            here.next().filter(|_| here.next().is_none()).map(|choice| Answer::Choice(choice.key.clone()))
        }
        (Ask::Place(ghost), Gesture::PressedSpace(mm)) => placement_at(playing, ghost, mm).map(Answer::Place),
        (Ask::Place(ghost), Gesture::Pressed(target)) => {
            placement_at(playing, ghost, playing.now.scene.sector_mm(target.at())?).map(Answer::Place)
        }
        _ => None,
    }
}

pub(super) fn act(playing: Playing<'_>, ui_state: &UiState, gesture: Gesture, out: &mut Outbox) {
    let move_to = |at: Sector| allowed(playing).find(|offer| offer.destination() == Some((at, None)));
    let is_own = |target: Target| matches!(target, Target::Token(Token::Ships(group)) if group.owner == ui_state.actor);
    let activation = |at: Sector| {
        allowed(playing).find(|it| {
            playing.state.is_borg_turn() && matches!(&it.order.action, Action::Activate(it) if it.cube == at)
        })
    };
    match gesture {
        Gesture::Pressed(target) if ui_state.selected == Some(target) => out.push(Intent::Select(None)),
        Gesture::Pressed(target) => {
            let chosen = if let Target::Token(Token::Cube(at)) = target { activation(at) } else { None };
            match chosen.or(move_to(target.at()).filter(|_| !is_own(target))) {
                Some(offer) => out.push(Deed::Play(offer.order.clone())),
                None => out.push(Intent::Select(Some(target))),
            }
        }
        Gesture::PickedUp(target) => out.push(Intent::Select(Some(target))),
        Gesture::Dropped(Target::Token(Token::Ships(group)), mm) => {
            out.extend(drop_ships(playing, group, mm).map(Deed::Play))
        }
        Gesture::Dropped(Target::Sector(at), mm) => {
            let swing =
                |pivot: PointMm| Order::new(ui_state.actor, Swing { at, degrees: pivot.degrees_to(mm) });
            out.extend(playing.now.scene.pivot_mm(at).map(swing).map(Deed::Play));
        }
        Gesture::PressedSpace(_) => out.push(Intent::Select(None)),
        Gesture::Dropped(Target::Token(Token::Cube(_)), _) | Gesture::PressedBeacon(_) => {}
    }
}

fn drop_ships(playing: Playing<'_>, group: Group, mm: PointMm) -> Option<Order> {
    match playing.now.scene.sector_near(mm) {
        Some(to) if to == group.at && !group.is_at_warp() => None,
        Some(to) => Some(movement_order(group, to)),
        None => beacons(playing)
            .into_iter()
            .find(|(at, _)| at.distance_mm(mm) < 45.0)
            .map(|(_, it)| it.order.clone()),
    }
}
