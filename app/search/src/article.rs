//! A rule, term, card or disc as the Reference shows it.

use serde::Serialize;
use viewscreen_engine::{Card, CardKind, Catalogue, Disc, DiscKind, FactionId, RuleOption, Rulebook, Rules};

use crate::rulebook::{ASKED_OF_CARDS, Summary};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ArticleKind {
    Rule,
    Term,
    Card,
    Disc,
    /// A point on which the two rulebooks differ.
    Option,
}

#[derive(Clone, Debug, Serialize)]
pub struct Article {
    pub kind: ArticleKind,
    /// What a ruling cites: a rule's number, or else a name.
    #[serde(rename = "rule")]
    pub name: String,
    pub title: String,
    /// What sort of thing it is, and the numbers printed on it.
    pub about: String,
    pub text: String,
    /// What the sources leave uncertain.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub doubt: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faction: Option<FactionId>,
    #[serde(skip)]
    pub(crate) aliases: Vec<String>,
    #[serde(skip)]
    pub(crate) asked: &'static [String],
    #[serde(skip)]
    options: &'static [RuleOption],
}

impl Article {
    fn new(kind: ArticleKind, name: &str, about: String, text: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            title: name.to_owned(),
            about,
            text: text.to_owned(),
            doubt: String::new(),
            faction: None,
            aliases: Vec::new(),
            asked: &[],
            options: &[],
        }
    }

    pub(crate) fn of_summary(summary: &'static Summary) -> Self {
        let Summary { number, title, text, options, asked } = summary;
        let plain = match number.is_empty() {
            true => Self::new(ArticleKind::Term, title, "Glossary".to_owned(), text),
            false => Self::new(ArticleKind::Rule, number, format!("Rule {number}"), text),
        };
        Self { title: title.clone(), asked, options, ..plain }
    }

    pub(crate) fn of_card(catalogue: &Catalogue, card: &Card) -> Self {
        Self {
            title: card.title(),
            doubt: card.doubt.clone().unwrap_or_default(),
            faction: card.faction,
            aliases: card.aliases.clone(),
            asked: ASKED_OF_CARDS.get(&card.name).map_or(&[], Vec::as_slice),
            ..Self::new(ArticleKind::Card, &card.name, card_summary(catalogue, card), &card.text)
        }
    }

    pub(crate) fn of_disc(disc: &Disc) -> Self {
        Self {
            doubt: disc.doubt.clone().unwrap_or_default(),
            aliases: disc.aliases.clone(),
            ..Self::new(ArticleKind::Disc, disc.name.as_str(), disc_summary(disc), &disc.text)
        }
    }

    pub(crate) fn of_option(option: RuleOption) -> Self {
        let [complete, official] = [Rulebook::Ucr, Rulebook::Official].map(|book| option.reading(book));
        let text = format!("Complete Rulebook: {complete}. Official: {official}.");
        let mut title = option.name().replace('-', " ");
        title[..1].make_ascii_uppercase();
        let about = "Where the rulebooks differ".to_owned();
        Self { title, ..Self::new(ArticleKind::Option, option.name(), about, &text) }
    }

    /// Where the official rules depart from the text. Given a game's rules, only the departures that it plays by.
    pub fn official_readings(&self, rules: Option<&Rules>) -> impl Iterator<Item = &'static str> {
        let applies = move |option: &&RuleOption| match rules {
            Some(rules) => rules.is_official(**option),
            None => !option.is_variant(),
        };
        self.options.iter().filter(applies).map(|option| option.reading(Rulebook::Official))
    }

    /// Whether it holds for everyone, in every game.
    pub(crate) fn is_general(&self) -> bool {
        matches!(self.kind, ArticleKind::Rule | ArticleKind::Term)
    }
}

/// The numbers printed on a card.
pub fn card_figures(card: &Card) -> impl Iterator<Item = String> {
    let figures = [
        card.cost.filter(|cost| !cost.is_empty()).map(|cost| format!("Takes {cost}")),
        (card.warp > 0).then(|| format!("Warp +{}", card.warp)),
        card.command.then(|| "Command +1".to_owned()),
        (card.kind == CardKind::Fleet).then(|| format!("Up to {} Ships", card.size)),
        card.hazard.map(|level| format!("Hazard {level}")),
    ];
    figures.into_iter().flatten()
}

/// `Klingons · Fleet · Up to 4 Ships`.
fn card_summary(catalogue: &Catalogue, card: &Card) -> String {
    let kinds = [
        card.faction.and_then(|it| catalogue.faction(it)).map(|it| it.name.clone()),
        Some(card.kind.to_string()),
        Some(card.category.clone()).filter(|it| !it.is_empty()),
    ];
    kinds.into_iter().flatten().chain(card_figures(card)).collect::<Vec<String>>().join(" · ")
}

/// `Planet · Sites PRO · 4 lanes`.
pub fn disc_summary(disc: &Disc) -> String {
    let kind = match disc.kind {
        DiscKind::Planet if disc.home.is_some() => "Home System",
        DiscKind::Planet => "Planet",
        DiscKind::Phenomenon => "Phenomenon",
        DiscKind::Hub => "Transwarp Hub",
    };
    let parts = [
        Some(kind.to_owned()),
        (disc.sites.total() > 0).then(|| format!("Sites {}", disc.sites.letters())),
        disc.hazard.map(|level| format!("Hazard {level}")),
        Some(format!("up to {} lanes", disc.lane_limit)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
