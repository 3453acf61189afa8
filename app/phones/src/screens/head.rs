//! The top of every screen: the round, whose turn it is, and the player's own counters.

use maud::{Markup, html};
use viewscreen_engine::{Counter, Side, Stage, Value};
use viewscreen_host::assist::{is_borg_turn_under_way, is_free_play, is_tracked};

use super::Showing;
use super::widgets::{counter_key, emblem, icon};

const IN_STRIP: [Counter; 5] =
    [Counter::Production, Counter::Research, Counter::Culture, Counter::Commands, Counter::Ascendancy];

pub(super) fn title() -> Markup {
    html! { .bar { .elbow { "VIEWSCREEN" } .turn { h1 { "Pick your seat" } } } }
}

pub(super) fn head(it: Showing<'_>) -> Markup {
    let (side, who, what) = turn(it);
    let is_own = it.seat.is_some_and(|seat| it.state.is_turn_of(seat)) && !is_free_play(it.state);
    html! {
        .bar {
            .elbow { @match it.position.round { 0 => "SET-UP", round => { "ROUND " (round) } } }
            .turn.own[is_own] {
                @if let Some(side) = side.filter(|_| !is_own) { (emblem(it.state, side)) }
                h1 { (if is_own { "Your turn" } else { &who }) " " em { (what) } }
            }
        }
        @if let Some(seat) = it.seat {
            .strip {
                b { (emblem(it.state, seat)) span { (it.state.side_name(seat)) } }
                @for counter in IN_STRIP.into_iter().filter(|&c| is_tracked(it.state.config(), Value::Counter(seat, c))) {
                    span role="img" aria-label={ (counter.to_string()) " " (it.state.counter(seat, counter)) } {
                        (icon(&counter_key(counter))) (it.state.counter(seat, counter))
                    }
                }
            }
        }
        @if let Some(notice) = &it.scene.outline.file_notice { p.alarm { (notice) } }
    }
}

fn turn(it: Showing<'_>) -> (Option<Side>, String, String) {
    let stage = |name: &str| (None, name.to_owned(), String::new());
    let of = |side: Side, what: String| (Some(side), it.state.side_name(side).to_owned(), what);
    match it.position.stage {
        Stage::SetUp => stage("Laying out"),
        Stage::Over => match it.position.winners.as_slice() {
            [winner] => of(*winner, "Victory".to_owned()),
            _ => stage("Game over"),
        },
        _ if it.state.is_borg_turn() || is_borg_turn_under_way(it.game) => of(Side::Borg, String::new()),
        _ if is_free_play(it.state) => stage("Free play"),
        Stage::Initiative => stage("Initiative"),
        Stage::Recharge => stage("Recharge"),
        Stage::Turn(side, phase) => of(side, phase.to_string()),
    }
}
