//! Checking stale values: a card for each, with the likeliest answer filled in, and one key to accept them.

use egui::{Event, Id, Key, Ui};
use viewscreen_engine::{Ask, Game, Order, Sector, Value};
use viewscreen_host::Deed;
use viewscreen_host::assist::{Assist, Check};

use super::grid::CheckGrid;
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, widgets};

const MOST_IN_TWO_COLUMNS: usize = 4;
const TWO_COLUMNS_WIDTH: f32 = 560.0;

/// What a check is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'a> {
    pub(crate) values: &'a [Value],
    /// The order that is played once they allow it.
    pub(crate) order: Option<&'a Order>,
    /// False while something else has the keyboard.
    pub(crate) has_keys: bool,
}

/// A check on the screen. It lasts for as long as every frame shows it.
#[derive(Clone)]
struct OpenCheck {
    values: Vec<Value>,
    grid: CheckGrid,
    pass: u64,
}

/// A sheet's check can lie over the console's.
fn id(is_in_console: bool) -> Id {
    Id::unique(("check", is_in_console))
}

/// Whether the open question is a check, which needs a wide console for its cards.
pub(crate) fn needs_room(game: &Game) -> bool {
    game.fight().is_none() && game.question().is_some_and(|it| matches!(it.ask, Ask::Check(_)))
}

fn in_console(ctx: &egui::Context) -> Option<OpenCheck> {
    ctx.data(|data| data.get_temp(id(true)))
}

/// The console's width. With few cards it leaves the map room for the route.
pub(crate) fn width(ctx: &egui::Context, whole_width: f32) -> f32 {
    match in_console(ctx).is_some_and(|it| it.grid.len() > MOST_IN_TWO_COLUMNS) {
        true => (whole_width * 0.65).min(1180.0),
        false => TWO_COLUMNS_WIDTH,
    }
}

/// The Sectors of the check on the screen, for the map: those with cards, and the route.
pub(crate) fn sectors_shown(ctx: &egui::Context) -> (Vec<Sector>, Vec<Sector>) {
    in_console(ctx).map(|it| it.grid.sectors()).unwrap_or_default()
}

/// Opens the editor of a Sector that was pressed on the map, if the check has it.
pub(crate) fn open(ctx: &egui::Context, at: Sector) {
    if let Some(mut check) = in_console(ctx) {
        check.grid.open(at);
        ctx.data_mut(|data| _ = data.insert_temp(id(true), check));
        ctx.request_repaint();
    }
}

pub(crate) fn show(ui: &mut Ui, game: &Game, assist: &Assist, asked: Asked<'_>, out: &mut Outbox) {
    let (state, pass) = (game.state(), ui.ctx().cumulative_pass_nr());
    let is_in_console =
        game.question().is_some_and(|it| matches!(&it.ask, Ask::Check(own) if own == asked.values));
    let id = id(is_in_console);
    let kept: Option<OpenCheck> = ui.data(|data| data.get_temp(id));
    let kept: Option<CheckGrid> =
        kept.filter(|it| it.values == asked.values && it.pass + 1 >= pass).map(|it| it.grid);
    let mut grid = kept.unwrap_or_else(|| {
        CheckGrid::of(
            ui,
            state,
            assist,
            Check::of(game, asked.values, asked.order, |at| assist.suggest(state, at)),
        )
    });
    grid.is_on_map = is_in_console;
    let label = match grid.len() {
        0 | 1 => "That is right".to_owned(),
        2 => "Both are right".to_owned(),
        count => format!("All {count} are right"),
    };
    let is_accepted = accept_bar(ui, "Put right what is wrong, then press Enter.", &label, asked.has_keys);
    grid.show(ui, state, assist, out);
    if is_accepted {
        out.push(Deed::Confirm(grid.check().checked(state)));
        return ui.data_mut(|data| data.remove::<OpenCheck>(id));
    }
    ui.data_mut(|data| _ = data.insert_temp(id, OpenCheck { values: asked.values.to_vec(), grid, pass }));
}

/// Advice, and the button that Enter and Space press too. Says whether it was pressed.
pub(super) fn accept_bar(ui: &mut Ui, advice: &str, label: &str, has_keys: bool) -> bool {
    let button = |ui: &mut Ui| Pill::new(label).icon(Icon::Tick).primary().height(40.0).pressed(ui);
    widgets::split(ui, |ui| widgets::hint(ui, advice), button).1 || (has_keys && is_accept_keyed(ui))
}

pub(super) fn is_accept_keyed(ui: &Ui) -> bool {
    // A key held down from the screen before must not accept this one.
    let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
    ui.memory(|it| it.focused().is_none())
        && ui.input(|input| input.events.iter().any(accepts) && !input.events.iter().any(is_repeat))
}

/// The Space key itself is taken by the big button's shortcut, but its text is left.
fn accepts(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, .. })
        || *event == Event::Text(" ".to_owned())
}
