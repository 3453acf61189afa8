//! The card game's screen: the score, battles, the spaceline, cards, rules and the record.

mod battle;
mod cards;
mod crews;
mod picker;
mod record;
mod ruling;
mod score;
mod setup;
mod spaceline;
mod tracking;

use std::time::Duration;

use egui::{Align, Layout, Rect, Ui, vec2};
pub(crate) use setup::CardSetupPage;
use viewscreen_ccg::{CardList, Deed, State};
use viewscreen_host::card_game::{CardDeed, CardHost};
use viewscreen_host::store::Time;
use viewscreen_search::ask_compendium;

use crate::window::client::{Command, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};

const BAR_HEIGHT: f32 = 48.0;
const FOOT_HEIGHT: f32 = 52.0;
const CLOCK_STEP: Duration = Duration::from_secs(10);
const COLOURS: [egui::Color32; 2] = [theme::SKY, theme::PEACH];

#[derive(Clone, Copy, Default, PartialEq)]
enum CardTab {
    #[default]
    Score,
    Battle,
    Spaceline,
    Cards,
    Rules,
    Record,
}

const TABS: [(CardTab, &str); 6] = [
    (CardTab::Score, "Score"),
    (CardTab::Battle, "Battle"),
    (CardTab::Spaceline, "Spaceline"),
    (CardTab::Cards, "Cards and decks"),
    (CardTab::Rules, "Rules"),
    (CardTab::Record, "Record"),
];

pub(crate) struct CardScreen {
    pub(crate) host: CardHost,
    /// Once players have said where theirs is.
    pub(crate) list: Option<CardList>,
    /// What the players were last told about the file.
    pub(crate) file_notice: Option<String>,
    tab: CardTab,
    score: score::ScoreForm,
    battle: battle::BattleForm,
    spaceline: spaceline::SpacelineForm,
    cards: cards::CardsForm,
    question: String,
    record: record::RecordView,
}

/// What every tab may read.
#[derive(Clone, Copy)]
struct CardTable<'a> {
    state: &'a State,
    list: Option<&'a CardList>,
}

fn play(out: &mut Outbox, deed: Deed) {
    out.push(CardDeed::Play(deed));
}

impl CardScreen {
    pub(crate) fn of(host: CardHost, list: Option<CardList>) -> Self {
        let (score, battle, spaceline, cards, question, record) = Default::default();
        Self {
            host,
            list,
            file_notice: None,
            tab: CardTab::Score,
            score,
            battle,
            spaceline,
            cards,
            question,
            record,
        }
    }

    /// Whether the big button is on show.
    pub(crate) fn can_end_turn(&self) -> bool {
        self.host.game().state().ending.is_none()
    }

    pub(crate) fn show_rules(&mut self) {
        self.tab = CardTab::Rules;
    }

    /// Gives the rectangle for notices.
    pub(crate) fn show(&mut self, ui: &mut Ui, out: &mut Outbox) -> Rect {
        let whole = ui.max_rect();
        let (bar, foot) =
            (whole.with_max_y(whole.top() + BAR_HEIGHT), whole.with_min_y(whole.bottom() - FOOT_HEIGHT));
        widgets::region(ui, "bar", bar.shrink2(vec2(0.0, 6.0)), |ui| self.bar(ui, out));
        widgets::region(ui, "foot", foot, |ui| self.foot(ui, out));
        let body = Rect::from_x_y_ranges(whole.x_range(), bar.bottom() + 4.0..=foot.top() - 8.0);
        ui.painter().rect_filled(body, theme::ROUND, theme::PANEL);
        let table = CardTable { state: self.host.game().state(), list: self.list.as_ref() };
        widgets::region(ui, "tab", body.shrink2(vec2(16.0, 10.0)), |ui| match self.tab {
            CardTab::Score => widgets::scroll(ui, "score", |ui| self.score.show(ui, table, out)),
            CardTab::Battle => widgets::scroll(ui, "battle", |ui| self.battle.show(ui, table, out)),
            CardTab::Spaceline => widgets::scroll(ui, "spaceline", |ui| self.spaceline.show(ui, table, out)),
            CardTab::Cards => widgets::scroll(ui, "cards", |ui| self.cards.show(ui, table, out)),
            CardTab::Rules => widgets::scroll(ui, "rules", |ui| rules(ui, &mut self.question)),
            CardTab::Record => self.record.show(ui, self.host.session(), out),
        });
        body
    }

    fn bar(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let journal = self.host.game().journal();
        let tools = |ui: &mut Ui| {
            Command::Home.button(ui, Pill::new("Leave").icon(Icon::Back), out);
            Command::Redo.button(ui, Command::Redo.round().enabled(journal.next_redo().is_some()), out);
            Command::Undo.button(ui, Command::Undo.round().enabled(journal.can_undo()), out);
        };
        widgets::split(ui, |ui| widgets::select(ui, &mut self.tab, TABS), tools);
    }

    fn foot(&self, ui: &mut Ui, out: &mut Outbox) {
        let (game, state) = (self.host.game(), self.host.game().state());
        let (turn, player) = state.turn_after(state.turns_ended);
        let minutes = self.host.minutes_left(Time::now()).filter(|_| self.can_end_turn());
        if minutes.is_some() {
            ui.ctx().request_repaint_after(CLOCK_STEP);
        }
        let clock =
            minutes.map(|it| if it > 0 { format!(" · {it} min") } else { " · time is up".to_owned() });
        ui.allocate_ui_with_layout(ui.available_size(), Layout::right_to_left(Align::Center), |ui| {
            if let Some(outcome) = state.outcome() {
                widgets::title(ui, &outcome, 36.0, theme::AMBER);
            } else {
                let label = format!("End {}'s turn {turn}{}", state.name(player), clock.unwrap_or_default());
                let pill =
                    Pill::new(&label).named("End the turn").icon(Icon::Next).fill(COLOURS[player.index()]);
                Command::Proceed.button(ui, pill.height(FOOT_HEIGHT).keeping_height(), out);
            }
            let Some((entry, step)) = game.journal().steps_in_effect().next() else { return };
            let lines = Vec::from_iter(game.lines(entry).into_iter().map(|line| line.text)).join(" ");
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::title(ui, &step.title, 20.0, theme::TEXT);
                widgets::coloured(ui, &lines, theme::AMBER);
            });
        });
    }
}

fn rules(ui: &mut Ui, question: &mut String) {
    ui.set_max_width(ui.available_width().min(820.0));
    widgets::keep_focus(&widgets::field(ui, question, "Ask about the rules", f32::INFINITY));
    let answers = ask_compendium(question);
    for rule in &answers {
        widgets::card(ui, theme::AMBER, |ui| {
            widgets::title(ui, &format!("{} ({})", rule.title, rule.number), 22.0, theme::AMBER);
            widgets::text(ui, &rule.text);
        });
    }
    if answers.is_empty() {
        widgets::hint(
            ui,
            "Ask in your own words, or type a number from the Compendium. These summaries cover its main rules.",
        );
    }
}
