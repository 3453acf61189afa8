//! What to lay out before the first round, read from the position that set-up gave.

use std::collections::BTreeSet;
use std::ops::Range;

use egui::{Sense, Ui, Vec2};
use viewscreen_engine::{BorgLevel, Counter, Deck, Mode, Player, STARTING_SHIPS, State};
use viewscreen_host::Deed;

use crate::window::client::{Command, Intent, Outbox, Page, SheetContext};
use crate::window::look::{Icon, Pill, widgets};
use crate::window::map::{self, MapView, Overlay};

#[derive(Default)]
pub(super) struct Checklist {
    /// Each item and its detail.
    items: Vec<(String, String)>,
    ticked: BTreeSet<usize>,
    view: MapView,
}

impl Page for Checklist {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Lay out the table".to_owned()
    }

    fn width(&self) -> f32 {
        1120.0
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        let Some(client) = context.client else { return };
        if self.items.is_empty() {
            let state = client.state();
            self.items =
                state.players().iter().map(|player| seat(state, player)).chain(shared(state)).collect();
        }
        let (count, seats) = (self.items.len(), client.state().players().len());
        widgets::columns_of(ui, 2, 420.0, |ui, column| match column {
            _ if !client.state().has_map() => {
                self.items(ui, if column == 0 { 0..seats } else { seats..count })
            }
            0 => self.items(ui, 0..count),
            _ => {
                let size = Vec2::splat(ui.available_width());
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                let overlay = Overlay::default();
                widgets::region(ui, "map", rect, |ui| {
                    map::show(ui, client.state(), &client.now.scene, &mut self.view, &overlay)
                });
            }
        });
    }

    fn lays_out_pieces(&self) -> bool {
        true
    }

    fn has_foot(&self) -> bool {
        true
    }

    fn foot(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        if Pill::new("The table is ready").icon(Icon::Tick).primary().height(40.0).pressed(ui) {
            out.push(Intent::CloseSheet);
            let is_unplayed =
                context.client.is_some_and(|it| viewscreen_host::assist::is_unplayed(it.game()));
            out.extend(is_unplayed.then_some(Deed::TableIsReady));
        }
        Command::Join.button(ui, Pill::new("We are in the middle of a game").icon(Icon::Next), out);
    }
}

impl Checklist {
    fn items(&mut self, ui: &mut Ui, range: Range<usize>) {
        for (index, (item, detail)) in self.items.iter().enumerate().filter(|it| range.contains(&it.0)) {
            let is_ticked = self.ticked.contains(&index);
            let pill = Pill::new(item)
                .detail(detail)
                .icon(if is_ticked { Icon::Tick } else { Icon::Unticked })
                .wide();
            if (if is_ticked { pill.greyed() } else { pill }).pressed(ui) && !self.ticked.remove(&index) {
                self.ticked.insert(index);
            }
        }
    }
}

fn seat(state: &State, player: &Player) -> (String, String) {
    let (faction, home) = (player.faction, player.home);
    let nodes = state.system(home).map(|it| it.nodes).unwrap_or_default();
    let face_up = state.face_up_cards(faction);
    let cards: Vec<String> = face_up.map(|(card, _)| card.title()).collect();
    let detail = format!(
        "Disc: Ships {} · a Control Node · Nodes for {nodes}\nConsole: Commands {} · Ascendancy {} · Reserves {}{}",
        if state.has_map() { state.ships_in(faction, home) } else { STARTING_SHIPS },
        state.counter(faction, Counter::Commands),
        state.ascendancy(faction),
        state.reserves(faction),
        if cards.is_empty() { String::new() } else { format!("\nCards: {}", cards.join(" · ")) },
    );
    let place = if state.has_map() { "where the map shows it" } else { "evenly spaced round the table" };
    (format!("{}: {home}, {place}", state.side_name(faction)), detail)
}

fn shared(state: &State) -> Vec<(String, String)> {
    let (config, mut items) = (state.config(), Vec::new());
    let borg_decks = [Deck::Borg, Deck::Tech].into_iter().filter(|_| config.borg > BorgLevel::NoBorg);
    for deck in [Deck::Discs, Deck::Exploration].into_iter().chain(borg_decks) {
        let count = state.drawable(deck).len();
        // In Assist play these are drawn in turns that the app knows nothing of.
        let is_needed = config.mode == Mode::Assist && deck != Deck::Borg;
        items.push(match is_needed || config.table_decks.contains(&deck) {
            true => (format!("Shuffle the {deck}"), format!("{count} of them, face down.")),
            false if deck.holds_discs() => (
                format!("Sort the {deck} by name"),
                format!("The app draws from {count}, and names the one to lay."),
            ),
            false => (format!("Leave the {deck} in the box"), format!("The app draws from {count}.")),
        });
    }
    if let Some(hub) = state.hub() {
        let place = if state.has_map() { "Where the map shows it" } else { "In the centre" };
        items.push((format!("Lay the {hub}"), format!("{place}, with the Cubes and Spires to hand.")));
    }
    let dice = if config.table_dice { "dice, the Space Lane die, " } else { "" };
    items.push((
        "Keep the Supply within reach".to_owned(),
        format!("Space Lanes, {dice}Nodes, and the Resource and Warp tokens."),
    ));
    items
}
