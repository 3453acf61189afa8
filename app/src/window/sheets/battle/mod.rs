//! The battle calculator: two sides by their numbers, with the odds of each change.

mod odds;
mod side;

use egui::{Key, Ui};
use viewscreen_engine::{Contest, Effort, Odds, Order, State, Verdict};
use viewscreen_host::play::calculator::{Calculator, fights_on_map};
use viewscreen_host::{Deed, Revision};

use crate::window::client::{Background, Client, Intent, Outbox, Page, SheetContext};
use crate::window::look::{Icon, Pill, theme, widgets};

const MOST_FIGHTS_LISTED: usize = 8;

pub(crate) struct BattlePage {
    calculator: Calculator,
    on_map: Vec<Order>,
    worked: Option<Worked>,
}

/// The judge's word and the odds for one order, at one revision.
struct Worked {
    key: (Revision, Order),
    refusal: Option<String>,
    quick: Option<Odds>,
    slow: Background<Option<Odds>>,
}

impl BattlePage {
    /// It begins with the likeliest fight on the map, if there is one.
    pub(crate) fn of(client: &Client) -> Self {
        let (likeliest, actor) = (client.host.assist().likeliest(client.game()), client.ui_state.actor);
        let mut on_map = fights_on_map(&likeliest, actor);
        on_map.sort_by_key(|order| order.place() != client.ui_state.selected.map(|it| it.at()));
        let calculator = match on_map.first() {
            Some(order) => Calculator::of_order(&likeliest, order.clone()),
            None => Calculator::new(client.state(), actor),
        };
        Self { calculator, on_map, worked: None }
    }

    pub(crate) fn form(&mut self, ui: &mut Ui, client: &Client) {
        let state = client.state();
        self.fights(ui, client);
        let contests = Contest::ALL.map(|it| (it, it.to_string()));
        if let Some(contest) = widgets::choose(ui, &self.calculator.engage.contest, contests) {
            self.calculator.set_contest(state, contest);
        }
        let roles = self.calculator.roles();
        widgets::columns_of(ui, 3, 290.0, |ui, column| match column {
            0 => side::show(ui, state, &mut self.calculator, 0, &roles[0]),
            1 => self.defence(ui, state),
            _ => {
                self.work_out(ui, client);
                let (Some(worked), engage) = (&self.worked, &self.calculator.engage) else { return };
                odds::show(
                    ui,
                    state,
                    engage,
                    worked.quick.as_ref().or(worked.slow.get().and_then(Option::as_ref)),
                );
                worked.refusal.iter().for_each(|it| _ = widgets::coloured(ui, it, theme::BAD));
            }
        });
    }

    /// The order to play, once Roll or Enter is pressed.
    pub(crate) fn roll(&mut self, ui: &mut Ui, client: &Client, has_keys: bool) -> Option<Order> {
        let (state, is_on_map) = (client.state(), self.calculator.order_on_map().is_some());
        let order = self.calculator.order(state, client.ui_state.actor);
        let is_ready = client.game().waiting().is_none() && self.calculator.engage.check_sides(state).is_ok();
        let label = if self.calculator.engage.table_dice { "Begin" } else { "Roll" };
        let is_pressed =
            Pill::new(label).icon(Icon::Die).primary().height(44.0).enabled(is_ready).pressed(ui);
        if !is_on_map {
            widgets::toggle(ui, &mut self.calculator.engage.table_dice, "We roll our own dice");
        }
        if client.game().waiting().is_some() {
            widgets::hint(ui, "Another action is under way.");
        } else if state.has_map() && !is_on_map {
            widgets::hint(ui, "By the numbers: it goes on the record, and moves no piece on the app's map.");
        }
        let is_entered =
            has_keys && ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(Key::Enter));
        (is_ready && (is_pressed || is_entered)).then_some(order)
    }

    fn fights(&mut self, ui: &mut Ui, client: &Client) {
        if self.on_map.is_empty() {
            return;
        }
        let state = client.state();
        let named = |order: &Order| format!("{}: {}", state.side_name(order.by), order.label(state));
        let current = self.calculator.order_on_map();
        let list = |ui: &mut Ui, orders: &[Order]| {
            widgets::choose(ui, &current, orders.iter().map(|order| (Some(order), named(order))))
                .flatten()
                .cloned()
        };
        let (first, rest) = self.on_map.split_at(self.on_map.len().min(MOST_FIGHTS_LISTED));
        let mut chosen = list(ui, first);
        if !rest.is_empty() {
            widgets::fold(ui, "fights", "More on the map", |ui| chosen = list(ui, rest).or(chosen.take()));
        }
        if let Some(order) = chosen {
            self.calculator = Calculator::of_order(&client.host.assist().likeliest(client.game()), order);
        }
    }

    fn defence(&mut self, ui: &mut Ui, state: &State) {
        let calculator = &mut self.calculator;
        for (index, role) in calculator.roles().iter().enumerate().skip(1) {
            side::show(ui, state, calculator, index, role);
        }
        widgets::row(ui, |ui| {
            if calculator.can_swap()
                && Pill::new("Swap sides").icon(Icon::Turn).height(side::BUTTON_HEIGHT).pressed(ui)
            {
                calculator.swap();
            }
            if calculator.can_add_defender(state)
                && Pill::new("Another defender").icon(Icon::Plus).height(side::BUTTON_HEIGHT).pressed(ui)
            {
                calculator.add_defender(state);
            }
        });
    }

    fn work_out(&mut self, ui: &Ui, client: &Client) {
        let state = client.state();
        let key = (client.now.revision, self.calculator.order(state, client.ui_state.actor));
        if self.worked.as_ref().is_some_and(|it| it.key == key) {
            return;
        }
        // An order on a stale map has the odds of the sides on show, not of those on record.
        let (shown, slow) = (self.calculator.by_numbers(state, client.ui_state.actor), Background::default());
        let solved = if state.judge(&key.1) == Verdict::Legal { key.1.clone() } else { shown };
        let quick = state.odds_within(&solved, Effort::Quick);
        if quick.is_none() {
            slow.start(ui.ctx(), state, move |state| state.odds(&solved));
        }
        let refusal =
            if let Verdict::Illegal(it) = state.judge(&key.1) { Some(it.to_string()) } else { None };
        self.worked = Some(Worked { key, refusal, quick, slow });
    }
}

impl Page for BattlePage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Battle and odds".to_owned()
    }

    fn width(&self) -> f32 {
        1220.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        context.client.into_iter().for_each(|client| self.form(ui, client));
    }

    fn has_foot(&self) -> bool {
        true
    }

    fn foot(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        if let Some(order) = context.client.and_then(|client| self.roll(ui, client, true)) {
            out.extend([Intent::CloseSheet, Deed::Play(order).into()]);
        }
    }
}
