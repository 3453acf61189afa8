//! Players on their own devices: what they may confirm, whose each step is, and their sealed answers.

use std::collections::BTreeSet;

use viewscreen_engine::{Ask, FactionId, Order, Verdict};

use super::Host;
use crate::assist::{Check, Checked, Grounds};
use crate::deed::{Deed, DeedError, Outcome, Viewer};
use crate::mirror::NoticeKind;

impl Host {
    /// Says which seats have a device of their own, and whether they seal the choices that they make at once.
    pub fn seat_phones(&mut self, seats: BTreeSet<FactionId>, seals_choices: bool) {
        if self.sealing.seat_phones(seats, seals_choices) {
            self.is_position_new = true;
            self.catch_up();
        }
    }

    /// What has to be confirmed before this order or, with none, the open question. The likeliest answers are filled in.
    pub fn check(&self, order: Option<&Order>) -> Option<Check> {
        let (game, state) = (self.game(), self.game().state());
        if let Some(grounds) = order.and_then(|order| Grounds::of(game, order, &self.assist.keeper)) {
            return Some(grounds.check);
        }
        let values = match (order.map(|order| state.judge(order)), game.question().map(|it| &it.ask)) {
            (Some(Verdict::Depends { on, .. }), None) => on,
            (None, Some(Ask::Check(values))) => values.clone(),
            _ => return None,
        };
        Some(Check::of(game, &values, order, |at| self.assist.suggest(state, at)))
    }

    /// A seat may also agree with what the host makes of the table, but not put it right or overrule.
    pub fn allows(&self, viewer: Viewer, deed: &Deed) -> bool {
        let is_likeliest = |checked: &Checked, order| {
            self.check(order).is_some_and(|check| check.checked(self.game().state()) == *checked)
        };
        viewer.may(deed, self.game())
            || viewer.seat().is_some_and(|seat| match deed {
                Deed::Confirm(checked) => is_likeliest(checked, None),
                Deed::AcceptGrounds(checked, order) => order.by == seat && is_likeliest(checked, Some(order)),
                Deed::AcceptNotice(text) => {
                    self.table_notices().any(|it| it.text == *text && it.kind != NoticeKind::Warning)
                }
                _ => false,
            })
    }

    pub(super) fn carry_out_for(
        &mut self,
        seat: Option<FactionId>,
        deed: Deed,
    ) -> Result<Outcome, DeedError> {
        if self.sealing.is_gathering() && matches!(deed, Deed::Answer(_) | Deed::LeaveToChance) {
            return Err(DeedError::Sealed);
        }
        let is_about_seals = matches!(deed, Deed::Seal(..) | Deed::OpenSeals);
        let leaves_action = deed.leaves_action();
        self.attribute_to(seat);
        let outcome = self.carry_out(deed);
        self.attribute_to(None);
        if leaves_action && outcome.is_ok() {
            self.sealing.forget();
        }
        self.is_position_new |= is_about_seals && outcome.is_ok();
        outcome
    }

    /// Opens the sealed answers once all are in, and gives each as the rules ask for it.
    pub(super) fn follow_seals(&mut self) {
        loop {
            if let Some(answers) = self.sealing.keep_up(self.session.game()) {
                _ = self.session.edit(|game| {
                    game.remark(None, &answers);
                    Ok(())
                });
            }
            let Some((seat, answer)) = self.sealing.take_due(self.session.game()) else { return };
            _ = self.carry_out_for(Some(seat), Deed::Answer(answer));
        }
    }

    /// A game that cannot be edited makes no steps to attribute.
    fn attribute_to(&mut self, seat: Option<FactionId>) {
        _ = self.session.edit(|game| {
            game.attribute_to(seat);
            Ok(())
        });
    }
}
