//! A player's row of things to pay for, one press each.

use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use viewscreen_engine::{Action, Counter, Resource, Resources, State, Track, Ware};
use viewscreen_host::Deed;
use viewscreen_host::play::Purchase;

use crate::window::client::Outbox;
use crate::window::look::{Icon, theme};

/// Projects are paid into on their own line.
pub(super) fn show(ui: &Ui, row: Rect, state: &State, purchases: &[Purchase], out: &mut Outbox) {
    let marked = Vec::from_iter(purchases.iter().filter_map(|it| Some((it, mark(&it.order.action)?))));
    for (cell, (purchase, (icon, colour))) in super::players::cells(row, marked.len()).zip(marked) {
        let is_lit = button(ui, cell, state, purchase, out);
        let strength = if purchase.is_allowed { 1.0 } else { 0.35 };
        let painter = ui.painter();
        painter.rect_filled(
            cell,
            7,
            theme::tint(theme::GROUND, colour, if is_lit { 0.4 } else { 0.2 * strength }),
        );
        let top = cell.center_top() + vec2(0.0, cell.height() * 0.3);
        let (ink, radius) = (theme::tint(theme::GROUND, colour, strength), cell.height() * 0.2);
        if let Action::Buy(buy) = &purchase.order.action
            && buy.what.node().is_some()
        {
            // A Node is its Resource in a ring.
            painter.circle_stroke(top, radius * 1.2, (1.2, ink));
            icon.paint(painter, top, radius * 0.75, ink);
        } else {
            icon.paint(painter, top, radius, ink);
        }
        let (foot, font) = (cell.center_bottom(), theme::display(cell.height() * 0.44));
        let ink = theme::tint(theme::GROUND, theme::TEXT, strength);
        painter.text(foot, Align2::CENTER_BOTTOM, short_cost(purchase.cost), font, ink);
    }
}

/// Makes `rect` pay for it. Says whether the pointer or the keyboard is on it.
pub(super) fn button(ui: &Ui, rect: Rect, state: &State, purchase: &Purchase, out: &mut Outbox) -> bool {
    let name = format!("{}: {}", state.side_name(purchase.order.by), purchase.label);
    let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    out.extend(response.clicked().then(|| Deed::Play(purchase.order.clone())));
    let is_lit = response.hovered() || response.has_focus();
    if is_lit {
        let cost = if purchase.cost.is_empty() { String::new() } else { format!(": {}", purchase.cost) };
        response.on_hover_text(format!("{}{cost}", purchase.label));
    }
    is_lit
}

fn mark(action: &Action) -> Option<(Icon, Color32)> {
    Some(match action {
        Action::Buy(buy) if buy.what == Ware::Ship => (Icon::Ship, theme::TEXT),
        Action::Buy(buy) => {
            buy.what.node().map_or((Icon::Disc, theme::TEXT), |it| Icon::of_counter(it.into()))
        }
        Action::Upgrade(it) if it.what == Track::Weapons => Icon::of_counter(Counter::Weapons),
        Action::Upgrade(_) => Icon::of_counter(Counter::Shields),
        Action::Ascend(_) => Icon::of_counter(Counter::Ascendancy),
        _ => return None,
    })
}

/// `1P2R`.
fn short_cost(cost: Resources) -> String {
    cost.kinds().map(|kind: Resource| format!("{}{}", cost[kind], kind.letter())).collect()
}
