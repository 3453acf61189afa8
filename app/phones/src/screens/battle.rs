//! The battle calculator. Each button carries the sides as it would leave them.

use maud::{Markup, html};
use viewscreen_engine::{Contest, Side, Verdict};
use viewscreen_host::Deed;
use viewscreen_host::play::calculator::{Calculator, Row, Setting};

use super::widgets::{Button, emblem, fold, icon};
use super::{Look, Showing, now};

fn changed(calculator: &Calculator, change: impl FnOnce(&mut Calculator)) -> Look {
    let mut calculator = Box::new(calculator.clone());
    change(&mut calculator);
    Look::Ask { text: String::new(), battle: Some(calculator) }
}

fn chosen(is_on: bool) -> &'static str {
    if is_on { "chosen" } else { "" }
}

pub(super) fn show(it: Showing<'_>, calculator: &Calculator) -> Markup {
    html! {
        .keys {
            @for contest in Contest::ALL {
                (Button::showing(contest.to_string(), &changed(calculator, |new| new.set_contest(it.state, contest)))
                    .class(chosen(contest == calculator.engage.contest)))
            }
        }
        @for (index, role) in calculator.roles().iter().enumerate() {
            section.stack.side aria-label=(role) {
                h2 { (role) }
                @for section in calculator.form(it.state, index) {
                    @let rows = html! { @for shown in &section.rows { (row(it, calculator, index, shown)) } };
                    @match &section.fold {
                        Some(folded) => (fold(&format!("{role} {}", folded.name), format!("{}: {}", folded.name, folded.summary), rows)),
                        None => (rows),
                    }
                }
                @if index > 1 { (Button::showing("Leave them out", &changed(calculator, |new| new.remove_defender(index)))) }
            }
        }
        @if calculator.can_add_defender(it.state) {
            (Button::showing("Another defender", &changed(calculator, |new| new.add_defender(it.state))).mark(icon("plus")))
        }
        (roll(it, calculator))
        (Button::showing("Back to questions", &Look::Ask { text: String::new(), battle: None }).class("quiet"))
    }
}

fn row(it: Showing<'_>, calculator: &Calculator, index: usize, row: &Row) -> Markup {
    html! {
        @if !row.label.is_empty() { p.hint { (row.label) } }
        .keys role="group" aria-label=[Some(&row.label).filter(|it| !it.is_empty())] {
            @for button in &row.buttons {
                @let look = changed(calculator, |new| new.set(it.state, index, button.setting));
                @let plain = Button::showing(&button.label, &look).class(chosen(button.is_on));
                @match button.setting {
                    Setting::Side(side) => (plain.mark(emblem(it.state, side))),
                    _ => (plain),
                }
            }
        }
    }
}

/// Only a player's own attack, and not where the map is the record.
fn roll(it: Showing<'_>, calculator: &Calculator) -> Markup {
    let order = it.seat.map(|seat| calculator.by_numbers(it.state, seat));
    let is_open = it.game.waiting().is_none();
    let deed = order.filter(|order| is_open && it.state.judge(order) == Verdict::Legal).map(Deed::Play);
    html! {
        @if let Some(deed) = deed.filter(|deed| it.may(deed)) {
            (Button::doing("Fight it, on the record", &deed).class("attack").mark(icon("die")).then(&Look::Now))
        }
    }
}

/// It stays at the foot, in view of each change.
pub(super) fn odds(it: Showing<'_>, calculator: &Calculator) -> Markup {
    let (engage, order) = (&calculator.engage, calculator.by_numbers(it.state, it.state.acting_player()));
    let sides = [engage.attacker.side, engage.defence().first().map_or(Side::Independent, |it| it.side)];
    html! {
        .asked {
            @match (engage.check_sides(it.state), it.state.odds(&order)) {
                (Err(refusal), _) => p.alarm { (refusal.reason) },
                (_, None) => {},
                (_, Some(odds)) => div {
                    (now::odds(it.state, &odds, sides))
                    p.hint { (format!("Losses on average: {:.1} against {:.1}", odds.attacker_losses, odds.defender_losses)) }
                    @if !odds.left_out.is_empty() { p.caveat { "Not counted: " (odds.left_out.join("; ")) } }
                },
            }
        }
    }
}
