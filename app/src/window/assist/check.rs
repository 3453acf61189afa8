//! Checking stale values: one Sector at a time, with its close-up and the likeliest answer filled in.

use egui::{
    Color32, ColorImage, Event, Key, Rect, Role, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo,
    pos2,
};
use viewscreen_engine::{Change, Game, Holding, Sector, State, Value};

use super::{Assist, Request, editor};
use crate::assist::{Basis, Contents};
use crate::window::edit;
use crate::window::intent::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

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
            if let Some(texture) = &self.close_up {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Close-up of {name}")));
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::title(ui, &name, 21.0, theme::AMBER);
                widgets::text(ui, &self.contents.summary(state));
                widgets::hint(ui, self.source());
            });
        });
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
    let is_keyed = has_keys
        && ui.memory(|it| it.focused().is_none())
        && ui.input(|input| input.events.iter().any(accepts));
    let accept = |ui: &mut Ui| {
        Pill::new("That is right").icon(Icon::Tick).primary().wide().height(42.0).pressed(ui) || is_keyed
    };
    let Some(at) = focus(values) else {
        let values: Vec<Value> = values.iter().copied().filter(|it| sector_of(it).is_none()).collect();
        widgets::title(ui, "Are these as on the consoles?", 21.0, theme::AMBER);
        out.extend(accept(ui).then(|| Change::Confirmed(values.clone())));
        return values.into_iter().for_each(|value| console_value(ui, state, value, out));
    };
    let (id, entries) = (ui.scope_id().with("check"), game.entries().len());
    let kept = ui.data(|data| data.get_temp::<(usize, Draft)>(id));
    let kept = kept.filter(|(made, draft)| draft.contents.at == at && !is_checked_since(game, *made));
    let (made, mut draft) = kept.unwrap_or_else(|| (entries, Draft::of(ui, state, assist, at)));
    draft.follow(state);
    draft.glance(ui, state, (ui.available_width() * 0.4).min(170.0));
    if accept(ui) {
        out.push(Request::Confirm(vec![draft.contents.clone()], Vec::new()));
    }
    draft.edit(ui, state);
    let rest: Vec<Sector> = values.iter().filter_map(sector_of).skip(1).collect();
    if !rest.is_empty() {
        let listed = rest
            .iter()
            .map(|&it| format!("{}: {}", state.sector_name(it), Contents::of(state, it).summary(state)));
        let (label, detail) = (
            format!("Right, and no change in the other {}", rest.len()),
            listed.collect::<Vec<_>>().join("\n"),
        );
        if Pill::new(&label).wide().pressed(ui) {
            let unchanged = rest.iter().map(|&it| Contents::of(state, it));
            out.push(Request::Confirm(
                [draft.contents.clone()].into_iter().chain(unchanged).collect(),
                Vec::new(),
            ));
        }
        widgets::hint(ui, &detail);
    }
    ui.data_mut(|data| data.insert_temp(id, (made, draft)));
}

/// The Space key itself is taken by the big button's shortcut, but its text is left.
fn accepts(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        || *event == Event::Text(" ".to_owned())
}

fn is_checked_since(game: &Game, entries: usize) -> bool {
    let mut facts =
        game.steps_in_effect().take_while(|(entry, _)| *entry >= entries).flat_map(|it| &it.1.facts);
    entries > game.entries().len() || facts.any(|fact| matches!(fact.change, Change::Confirmed(_)))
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
