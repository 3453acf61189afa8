//! What a click or a drag on the map means in play: an answer, an order or a selection.

use viewscreen_engine::{Action, Answer, Ask, Group, Order, PointMm, Question, Sector, Swing};

use super::{allowed, beacons, placement_at};
use crate::window::intent::{Deed, Intent, Outbox};
use crate::window::map::{Gesture, Target, Token};
use crate::window::play::Seen;
use crate::window::table::{Desk, movement_order};

pub(super) fn answer(seen: Seen<'_>, question: &Question, gesture: Gesture) -> Option<Answer> {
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

pub(super) fn act(seen: Seen<'_>, desk: &Desk, gesture: Gesture, out: &mut Outbox) {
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
