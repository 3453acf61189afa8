//! The record in words: what has just happened, and the log.

use egui::{ScrollArea, Sense, Ui};
use viewscreen_engine::{Change, Entry, Line, LineKind};

use super::Seen;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::table::{Beat, Desk, Tab};

const MOST_DICE_DRAWN: usize = 40;

/// Follows the end of an action under way; once that is over, shows it from the top.
pub(super) fn latest(ui: &mut Ui, seen: Seen<'_>) {
    let area = ScrollArea::vertical().id_salt(seen.now.entries).auto_shrink(false).min_scrolled_height(0.0);
    let is_whole_turn = seen.now.feed.is_of_borg && !seen.state.is_borg_turn();
    area.stick_to_bottom(!is_whole_turn).animated(false).show(ui, |ui| beats(ui, seen));
}

pub(super) fn beats(ui: &mut Ui, seen: Seen<'_>) {
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::heading(ui, if seen.now.feed.is_of_borg { "The Borg turn" } else { "Just now" });
    for beat in seen.now.feed.latest() {
        if let Some(headline) = &beat.headline {
            widgets::title(ui, headline, 18.0, theme::AMBER);
        }
        lines(ui, seen, beat, true);
    }
}

pub(super) fn log(ui: &mut Ui, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut earliest = 0;
    for beat in seen.now.feed.log() {
        let headline = beat.headline.as_deref().unwrap_or("Answer");
        widgets::title(ui, &format!("{}  {headline}", beat.entry + 1), 18.0, theme::AMBER);
        lines(ui, seen, beat, false);
        ui.add_space(6.0);
        earliest = beat.entry;
    }
    if earliest > 0 && Pill::new("Earlier entries").icon(Icon::Down).pressed(ui) {
        desk.earlier_log_pages += 1;
        out.push(Intent::Tab(Tab::Log));
    }
}

/// Reasoning is folded away behind "Why?". Instructions are set large if they are still to be carried out.
fn lines(ui: &mut Ui, seen: Seen<'_>, beat: &Beat, is_current: bool) {
    for run in beat.lines.chunk_by(|one, other| one.kind == LineKind::Trace && other.kind == LineKind::Trace)
    {
        let Some(line) = run.first() else { continue };
        match line.kind {
            LineKind::Trace => why(ui, (beat.entry, line.fact), run),
            LineKind::Instruction if is_current => {
                let colour = if seen.now.feed.is_of_borg { theme::BORG } else { theme::SKY };
                widgets::card(ui, colour, |ui| widgets::title(ui, &line.text, 23.0, theme::TEXT));
            }
            LineKind::Roll => roll(ui, seen, beat.entry, line),
            LineKind::Ruling | LineKind::Instruction => cited(ui, line, theme::TEXT),
            _ => cited(ui, line, theme::DIM),
        }
    }
}

fn cited(ui: &mut Ui, line: &Line, colour: egui::Color32) {
    let mut job = egui::text::LayoutJob::default();
    job.append(&line.text, 0.0, egui::TextFormat::simple(theme::body(15.0), colour));
    if line.rule != "correction" {
        let faint = theme::tint(theme::PANEL, theme::LILAC, 0.75);
        job.append(line.rule.as_str(), 6.0, egui::TextFormat::simple(theme::display(14.0), faint));
    }
    ui.add(egui::Label::new(job).wrap());
}

fn why(ui: &mut Ui, key: (usize, usize), trace: &[Line]) {
    widgets::fold(ui, key, "Why?", |ui| {
        widgets::card(ui, theme::LILAC, |ui| trace.iter().for_each(|line| cited(ui, line, theme::TEXT)));
    });
}

fn roll(ui: &mut Ui, seen: Seen<'_>, entry: usize, line: &Line) {
    cited(ui, line, theme::TEXT);
    let Some(Entry::Step(step)) = seen.game.entries().get(entry) else { return };
    let Some(Change::Rolled { faces, said, .. }) = step.facts.get(line.fact).map(|it| &it.change) else {
        return;
    };
    let least_hit = target_number(said);
    if !faces.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &face in faces.iter().take(MOST_DICE_DRAWN) {
                widgets::die(ui, face, least_hit.is_some_and(|least| face >= least), 28.0, Sense::hover());
            }
        });
    }
}

/// The 4 of "4+ to hit", if a roll's prompt names just one such number.
fn target_number(prompt: &str) -> Option<u8> {
    let (before, after) = prompt.split_once("+ to hit")?;
    before.rsplit(' ').next()?.parse().ok().filter(|_| !after.contains("+ to hit"))
}
