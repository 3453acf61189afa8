//! Searching the rules, cards and discs.

use egui::{Color32, Ui};
use viewscreen_engine::{Catalogue, RuleOption, Rulebook};

use crate::window::client::{Outbox, Page, SheetContext};
use crate::window::describe::{card_summary, caveat, disc_summary};
use crate::window::look::{theme, widgets};
use crate::window::{rule_summary, search};

const MOST_SHOWN: usize = 30;
/// The manual's tables of rules, with a row for each.
const RULE_PAGES: &[&str] = &[
    include_str!("../../../../docs/rules/round.md"),
    include_str!("../../../../docs/rules/economy.md"),
    include_str!("../../../../docs/rules/movement.md"),
    include_str!("../../../../docs/rules/combat.md"),
    include_str!("../../../../docs/rules/borg.md"),
    include_str!("../../../../docs/rules/dominion.md"),
];

struct Article {
    title: String,
    kind: String,
    text: String,
    /// What the sources leave uncertain, or what is left to the players.
    caveat: String,
    colour: Color32,
}

#[derive(Default)]
pub(super) struct Reference {
    typed: String,
    articles: Vec<Article>,
    found: Vec<usize>,
}

impl Reference {
    pub(super) fn about(words: &str) -> Self {
        Self { typed: words.to_owned(), ..Self::default() }
    }
}

impl Page for Reference {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Reference".to_owned()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        if self.articles.is_empty() {
            self.articles = articles(context.catalogue);
            self.found = find(&self.articles, &self.typed);
        }
        let field =
            widgets::field(ui, &mut self.typed, "A rule's number, a card, a disc or any word", f32::INFINITY);
        widgets::keep_focus(&field);
        if field.changed() {
            self.found = find(&self.articles, &self.typed);
        }
        match self.found.len() {
            0 if self.typed.trim().is_empty() => drop(widgets::hint(ui, "Try 8.3, cloak, Risa or retreat.")),
            0 => drop(widgets::hint(ui, "Nothing has all of those words.")),
            count if count > MOST_SHOWN => {
                drop(widgets::hint(ui, &format!("The best {MOST_SHOWN} of {count}.")))
            }
            _ => {}
        }
        for article in self.found.iter().take(MOST_SHOWN).filter_map(|&index| self.articles.get(index)) {
            widgets::card(ui, article.colour, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::title(ui, &article.title, 22.0, article.colour);
                for (text, colour) in [(&article.text, theme::TEXT), (&article.caveat, theme::AMBER)] {
                    if !text.is_empty() {
                        widgets::coloured(ui, text, colour);
                    }
                }
                widgets::hint(ui, &article.kind);
            });
        }
    }
}

/// Titles that fit come before texts that merely hold the words.
fn find(articles: &[Article], typed: &str) -> Vec<usize> {
    let typed = typed.trim();
    let is_number = typed.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
    let rank = |article: &Article| match is_number {
        true => article
            .title
            .strip_prefix(typed)
            .filter(|rest| typed.ends_with('.') || rest.starts_with([' ', '.']))
            .map(|_| 0),
        false => {
            // A rule's title is found by its words, and one that says nothing comes last.
            let subject = article.title.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
            let is_in_text = || {
                search::holds_words(typed, &format!("{} {} {}", article.title, article.kind, article.text))
            };
            let is_bare = article.text.is_empty() && subject != article.title;
            let rank = search::fit(typed, subject.trim()).or_else(|| is_in_text().then_some(9));
            rank.map(|rank| rank + if is_bare { 10 } else { 0 })
        }
    };
    let ranked = articles.iter().enumerate().filter_map(|(index, article)| Some((rank(article)?, index)));
    let mut ranked: Vec<(u8, usize)> = ranked.filter(|_| !typed.is_empty()).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}

fn articles(catalogue: &Catalogue) -> Vec<Article> {
    let cards = catalogue.cards().iter().map(|card| Article {
        title: card.title(),
        kind: card_summary(catalogue, card),
        text: card.text.clone(),
        caveat: caveat(card),
        colour: theme::LILAC,
    });
    let discs = catalogue.discs().map(|disc| Article {
        title: disc.name.to_string(),
        kind: disc_summary(disc),
        text: disc.text.clone(),
        caveat: disc.doubt.clone().unwrap_or_default(),
        colour: theme::SKY,
    });
    let options = RuleOption::all().map(|option| Article {
        title: widgets::capitalised(&option.name().replace('-', " ")),
        kind: "Where the rulebooks differ".to_owned(),
        text: format!(
            "Complete Rulebook: {}.\nOfficial: {}.",
            option.reading(Rulebook::Ucr),
            option.reading(Rulebook::Official)
        ),
        caveat: String::new(),
        colour: theme::PEACH,
    });
    let rules = RULE_PAGES.iter().flat_map(|page| page.lines()).filter_map(rule_row);
    let terms = rule_summary::SUMMARIES.glossary.iter().map(|(term, meaning)| Article {
        title: term.clone(),
        kind: "Glossary".to_owned(),
        text: meaning.clone(),
        caveat: String::new(),
        colour: theme::AMBER,
    });
    terms.chain(rules).chain(cards).chain(discs).chain(options).collect()
}

/// `| 8.3 | Subject | Handling | Note |`.
fn rule_row(line: &str) -> Option<Article> {
    let cells: Vec<String> =
        line.strip_prefix('|')?.split('|').map(|cell| cell.trim().replace(['`', '*'], "")).collect();
    let [number, subject, handling, note, ..] = cells.as_slice() else { return None };
    let handling: [&str; 2] = [handling, note];
    number.starts_with(|letter: char| letter.is_ascii_digit()).then(|| Article {
        title: format!("{number} {subject}"),
        kind: format!("In the app: {}", handling.join(". ").trim_end_matches(['.', ' '])),
        text: rule_summary::SUMMARIES.rules.get(number).cloned().unwrap_or_default(),
        caveat: String::new(),
        colour: theme::AMBER,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_summary_belongs_to_a_rule_of_the_manual() {
        let articles = articles(&Catalogue::built_in());
        assert!(rule_summary::SUMMARIES.rules.len() > 100);
        for (number, text) in &rule_summary::SUMMARIES.rules {
            let found = find(&articles, number).into_iter().any(|index| articles[index].text == *text);
            assert!(found, "{number}");
        }
    }
}
