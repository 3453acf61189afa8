//! Checking stale values: one Sector at a time, with its close-up and the likeliest answer filled in.

use egui::{
    Color32, ColorImage, Event, Key, Rect, Role, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo,
    pos2,
};
use viewscreen_engine::{Change, Game, Holding, Sector, State, Value};

use super::stocktake::{AllAtOnce, Stocktake};
use super::{Assist, Request, editor};
use crate::assist::{Basis, Contents, MOST_IN_QUEUE, sectors_to_check};
use crate::window::edit;
use crate::window::intent::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::Sheet;

const CLOSE_UP_PX: usize = 256;

/// An answer about one Sector, not yet entered.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) contents: Contents,
    suggested: Contents,
    /// The record that it was drawn up against.
    recorded: Contents,
    basis: Basis,
    close_up: Option<TextureHandle>,
}

impl Draft {
    pub(super) fn of(ui: &Ui, state: &State, assist: &Assist, at: Sector) -> Self {
        let sight = assist.sight().map(|it| &**it);
        let suggestion = assist.keeper.suggest(state, at, sight);
        let close_up = sight.and_then(|it| it.close_up(&state.layout(), at, CLOSE_UP_PX)).map(|picture| {
            let image = ColorImage::from_rgb([picture.width(), picture.height()], picture.rgb());
            ui.ctx().load_texture("close-up", image, TextureOptions::LINEAR)
        });
        let (contents, recorded) = (suggestion.contents, Contents::of(state, at));
        Self { suggested: contents.clone(), contents, recorded, basis: suggestion.basis, close_up }
    }

    /// A correction made meanwhile is the players' word, and replaces the draft.
    pub(super) fn follow(&mut self, state: &State) {
        let recorded = Contents::of(state, self.contents.at);
        if recorded != self.recorded {
            (self.contents, self.suggested, self.basis) = (recorded.clone(), recorded.clone(), Basis::Record);
            self.recorded = recorded;
        }
    }

    /// The close-up, with the answer beside it.
    pub(super) fn glance(&self, ui: &mut Ui, state: &State, side: f32) {
        ui.horizontal_top(|ui| {
            let name = state.sector_name(self.contents.at);
            self.picture(ui, &name, side);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::title(ui, &name, 21.0, theme::AMBER);
                widgets::text(ui, &self.contents.summary(state));
                widgets::hint(ui, self.source());
            });
        });
    }

    fn picture(&self, ui: &mut Ui, name: &str, side: f32) {
        let Some(texture) = &self.close_up else { return };
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Close-up of {name}")));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
    }

    fn source(&self) -> &'static str {
        match self.basis {
            _ if self.contents != self.suggested => "As you have it.",
            Basis::Picture => "Guessed from the picture.",
            Basis::Record => "As last recorded.",
        }
    }

    pub(super) fn edit(&mut self, ui: &mut Ui, state: &State) {
        editor::show(ui, state, &mut self.contents, &self.recorded);
    }
}

fn sector_of(value: &Value) -> Option<Sector> {
    if let Value::Sector(at) = *value { Some(at) } else { None }
}

/// The Sector that a check of these values is about just now.
pub(crate) fn focus(values: &[Value]) -> Option<Sector> {
    values.first().and_then(sector_of)
}

/// Asks about the first of `values`. Each answer is an entry, after which fewer may matter.
pub(crate) fn show(
    ui: &mut Ui,
    game: &Game,
    assist: &Assist,
    values: &[Value],
    has_keys: bool,
    out: &mut Outbox,
) {
    let state = game.state();
    let is_keyed = has_keys && is_accept_keyed(ui);
    let accept =
        |ui: &mut Ui| Pill::new("That is right").icon(Icon::Tick).primary().wide().height(42.0).pressed(ui);
    if focus(values).is_none() {
        let values: Vec<Value> = values.iter().copied().filter(|it| sector_of(it).is_none()).collect();
        widgets::title(ui, "Are these as on the consoles?", 21.0, theme::AMBER);
        out.extend((accept(ui) || is_keyed).then(|| Change::Confirmed(values.clone())));
        return values.into_iter().for_each(|value| console_value(ui, state, value, out));
    }
    let (id, all) = (ui.scope_id().with("check"), sectors_to_check(game, values));
    let kept = ui.data(|data| data.get_temp::<Queue>(id)).filter(|it| it.is_for(game, &all));
    let mut queue = kept.unwrap_or_else(|| Queue::of(ui, game, assist, &all));
    queue.drafts.iter_mut().for_each(|draft| draft.follow(state));
    let Some(open) = queue.drafts.get(queue.open) else { return };
    open.glance(ui, state, (ui.available_width() * 0.4).min(170.0));
    let is_shifted = ui.input(|input| input.modifiers.shift);
    if accept(ui) || (is_keyed && !is_shifted) {
        out.push(Request::Confirm(vec![open.contents.clone()], Vec::new()));
    }
    queue.drafts.get_mut(queue.open).into_iter().for_each(|draft| draft.edit(ui, state));
    if queue.strip(ui, state) || (is_keyed && is_shifted) {
        out.push(Request::Confirm(queue.drafts.iter().map(|it| it.contents.clone()).collect(), Vec::new()));
    }
    // A sheet has no room to open another over it.
    let is_offered = all.len() > MOST_IN_QUEUE && game.question().is_some();
    if is_offered && Pill::new(&format!("Check all {} at once", all.len())).wide().pressed(ui) {
        out.push(Sheet::of(AllAtOnce(Stocktake::of(all))));
    }
    ui.data_mut(|data| data.insert_temp(id, queue));
}

/// The Sectors of a check, nearest first, and which of them is open.
#[derive(Clone)]
struct Queue {
    entries: usize,
    drafts: Vec<Draft>,
    open: usize,
}

impl Queue {
    fn of(ui: &Ui, game: &Game, assist: &Assist, all: &[Sector]) -> Self {
        let drafts =
            all.iter().take(MOST_IN_QUEUE).map(|&at| Draft::of(ui, game.state(), assist, at)).collect();
        Self { entries: game.entries().len(), drafts, open: 0 }
    }

    fn is_for(&self, game: &Game, all: &[Sector]) -> bool {
        self.entries == game.entries().len()
            && self.drafts.iter().map(|it| &it.contents.at).eq(all.iter().take(MOST_IN_QUEUE))
    }

    /// A line for each of the other Sectors, which opens it. Says whether all were accepted together.
    fn strip(&mut self, ui: &mut Ui, state: &State) -> bool {
        let (open, mut is_accepted) = (self.open, false);
        if self.drafts.len() > 1 {
            widgets::heading(ui, "Also to check");
            let label = format!("All {} are right", self.drafts.len());
            is_accepted =
                Pill::new(&label).icon(Icon::Tick).wide().show(ui).on_hover_text("Shift+Enter").clicked();
        }
        for (index, draft) in self.drafts.iter().enumerate().filter(|(index, _)| *index != open) {
            let (name, summary) = (state.sector_name(draft.contents.at), draft.contents.summary(state));
            ui.horizontal(|ui| {
                draft.picture(ui, &name, 50.0);
                if Pill::new(&summary).named(&format!("Open {name}")).detail(&name).wide().pressed(ui) {
                    self.open = index;
                    ui.request_repaint();
                }
            });
        }
        is_accepted
    }
}

pub(super) fn is_accept_keyed(ui: &Ui) -> bool {
    ui.memory(|it| it.focused().is_none()) && ui.input(|input| input.events.iter().any(accepts))
}

/// The Space key itself is taken by the big button's shortcut, but its text is left.
fn accepts(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        || *event == Event::Text(" ".to_owned())
}

/// Cards take a line until someone has one to change.
pub(super) fn console_value(ui: &mut Ui, state: &State, value: Value, out: &mut Outbox) {
    let (label, listed): (String, Vec<String>) = match value {
        Value::Cards(owner) => {
            let open =
                state.holdings(owner).filter(|(_, how)| matches!(how, Holding::Ready | Holding::Exhausted));
            (format!("Cards of the {}", state.side_name(owner)), open.map(|(card, _)| card.title()).collect())
        }
        Value::Agreements => {
            let name = |it: &viewscreen_engine::Agreement| {
                format!("{} to {}", state.side_name(it.from), state.side_name(it.holder))
            };
            ("Trade Agreements".to_owned(), state.agreements().iter().map(name).collect())
        }
        _ => return edit::value(ui, state, value, out),
    };
    widgets::fold(ui, &label, &label, |ui| edit::value(ui, state, value, out));
    widgets::hint(ui, &if listed.is_empty() { "None".to_owned() } else { listed.join(", ") });
}
