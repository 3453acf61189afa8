//! A question put to the rules, with its answer, its doubts and the way onto the record.

use std::collections::BTreeMap;

use egui::{Color32, Ui};
use viewscreen_ccg::{Affiliation, Answer, Deed, Doubt, Inquiry, Line, Player, State, Verdict};

use super::play;
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

/// What players have said about cards' text, and the treaty in force.
#[derive(Default)]
pub(super) struct Told {
    answers: BTreeMap<String, bool>,
    treaty: std::collections::BTreeSet<Affiliation>,
}

pub(super) fn lines(ui: &mut Ui, lines: &[Line]) {
    lines.iter().for_each(|line| _ = widgets::text(ui, &format!("{} ({})", line.text, line.rule)));
}

pub(super) fn colour(verdict: &Verdict) -> Color32 {
    match verdict {
        Verdict::Legal(Answer::Attempt { solved: false, .. }) | Verdict::Unsure(_) => theme::AMBER,
        Verdict::Legal(_) => theme::GOOD,
        Verdict::Refused(_) => theme::BAD,
    }
}

impl Told {
    /// Gives the answer if the question is allowed, and whether it has just been put on the record.
    pub(super) fn rule(
        &mut self,
        ui: &mut Ui,
        state: &State,
        by: Player,
        mut inquiry: Inquiry,
        out: &mut Outbox,
    ) -> (Option<Answer>, bool) {
        inquiry.ask.treaty = self.treaty.iter().copied().collect();
        // Only the answers that this question needs go on its record.
        let ruling = loop {
            let ruling = match inquiry.rule(state.setup.format) {
                Ok(ruling) => ruling,
                Err(mistake) => {
                    widgets::coloured(ui, &widgets::capitalised(&format!("{mistake}.")), theme::AMBER);
                    return (None, false);
                }
            };
            let Verdict::Unsure(doubts) = &ruling.verdict else { break ruling };
            let answered = doubts.iter().find_map(|doubt| self.answers.get_key_value(&doubt.to_string()));
            if answered.is_none_or(|(doubt, &is_so)| inquiry.ask.told.insert(doubt.clone(), is_so).is_some())
            {
                break ruling;
            }
        };
        match &ruling.verdict {
            Verdict::Unsure(doubts) => self.ask(ui, doubts),
            settled => _ = widgets::title(ui, &settled.to_string(), 24.0, colour(settled)),
        }
        lines(ui, &ruling.lines);
        for (doubt, &is_so) in &inquiry.ask.told {
            if Pill::new(&format!("{doubt} {}", if is_so { "Yes" } else { "No" }))
                .icon(Icon::Close)
                .height(30.0)
                .pressed(ui)
            {
                self.answers.remove(doubt);
            }
        }
        let is_recorded = widgets::row(ui, |ui| {
            let is_settled = !matches!(ruling.verdict, Verdict::Unsure(_));
            let is_kept = Pill::new("Put it on the record").icon(Icon::Tick).enabled(is_settled).pressed(ui);
            let overrule = matches!(ruling.verdict, Verdict::Refused(_)) && Pill::new("Overrule").pressed(ui);
            if is_kept || overrule {
                play(out, Deed::Record { by, inquiry: Box::new(inquiry), overrule });
                self.answers.clear();
            }
            is_kept || overrule
        });
        widgets::fold(ui, "treaty", "Treaty", |ui| {
            widgets::row(ui, |ui| {
                Affiliation::ALL
                    .iter()
                    .for_each(|&it| _ = widgets::toggle_member(ui, &mut self.treaty, it, it.as_str()))
            })
        });
        (if let Verdict::Legal(answer) = ruling.verdict { Some(answer) } else { None }, is_recorded)
    }

    fn ask(&mut self, ui: &mut Ui, doubts: &[Doubt]) {
        for (index, doubt) in doubts.iter().enumerate() {
            widgets::title(ui, &doubt.to_string(), 20.0, theme::AMBER);
            if let Doubt::Whether(question) = doubt {
                let said = ui.push_id(index, |ui| {
                    widgets::choose(ui, &None, [(Some(true), "Yes"), (Some(false), "No")])
                });
                self.answers.extend(said.inner.flatten().map(|is_so| (question.clone(), is_so)));
            }
        }
    }
}
