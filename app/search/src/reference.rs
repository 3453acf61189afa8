//! Answering a question: which articles, and in what order.

use std::collections::BTreeSet;

use viewscreen_engine::{Catalogue, FactionId, RuleOption, loose};

use crate::article::{Article, ArticleKind};
use crate::index::{Document, Index, Query};
use crate::lexicon::words;
use crate::rulebook::{GLOSSARY, LEXICON, RULES, covering};

const MOST_ANSWERS: usize = 10;
/// Of the cards and discs whose names begin with what is typed.
const MOST_BEGUN: usize = 3;
/// An answer that scores less than this share of the best is noise.
const LEAST_SHARE_OF_BEST: f32 = 0.4;
/// A name that is still being typed counts from this many letters.
const LEAST_LETTERS_OF_NAME: usize = 3;

/// The stems of a name.
type Name = Vec<String>;

/// How a question calls an article by name, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    None,
    /// By this many words, among others or in another form.
    Words(usize),
    /// By its whole name and nothing else.
    Exact,
    /// As a ruling cites an option.
    Cited,
}

/// The rules, the glossary, and one catalogue's cards and discs, indexed for questions.
pub struct Reference {
    articles: Vec<Article>,
    index: Index,
    /// The names by which each article can be called up.
    names: Vec<Vec<Name>>,
    /// The terms by which each Faction is mentioned.
    factions: Vec<(FactionId, Vec<Name>)>,
}

impl Reference {
    pub fn new(catalogue: &Catalogue) -> Self {
        let mut articles: Vec<Article> = RULES.iter().chain(&*GLOSSARY).map(Article::of_summary).collect();
        articles.extend(catalogue.cards().iter().map(|card| Article::of_card(catalogue, card)));
        articles.extend(catalogue.discs().map(Article::of_disc));
        articles.extend(RuleOption::all().map(Article::of_option));
        let documents: Vec<Document<'_>> = articles.iter().map(document).collect();
        let index = Index::new(&LEXICON, &documents);

        // A card called Warp or Borg Cube is not what someone who writes those words is asking for.
        let general = articles.iter().filter(|it| it.is_general());
        let prose = general.flat_map(|it| [&it.title, &it.text].into_iter().chain(it.asked));
        let prose: String = prose.map(|text| format!(" {} .", stems_of(text).join(" "))).collect();
        let is_common = |name: &Name| prose.contains(&format!(" {} ", name.join(" ")));
        let names_of = |(article, document): (&Article, &Document<'_>)| {
            let names = document.names.iter().map(|name| stems_of(name));
            names.filter(|name| !name.is_empty() && (article.is_general() || !is_common(name))).collect()
        };
        let names = articles.iter().zip(&documents).map(names_of).collect();

        let factions = catalogue.factions().iter().map(|faction| {
            let names = [&faction.name].into_iter().chain(&faction.aliases);
            (faction.id, names.map(|name| index.read(name).terms).collect())
        });
        Self { factions: factions.collect(), names, index, articles }
    }

    /// What answers a question, or has that number or name, best first.
    ///
    /// General rules come before cards, and the cards of the Factions in `playing` before other cards.
    /// A card or a Faction that the question names comes before both.
    pub fn ask(&self, question: &str, playing: &[FactionId]) -> Vec<&Article> {
        if let Some(number) = rule_number(question) {
            return self.under(number);
        }
        let query = self.index.read(question);
        let scores = self.scores(&query, playing);
        let least = LEAST_SHARE_OF_BEST * scores.iter().copied().fold(0.0, f32::max);
        let mut ranked: Vec<(Naming, f32, &Article)> = (self.articles.iter().zip(&self.names).zip(scores))
            .map(|((article, names), score)| (naming(article, names, &query, question), score, article))
            .filter(|&(naming, score, _)| naming > Naming::None || score > least)
            .collect();
        ranked.sort_by(|one, other| other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)));
        let mut answers: Vec<&Article> = ranked.into_iter().map(|(.., it)| it).collect();

        // What has the very name typed, or begins with it, comes straight after the best answer.
        let key = query.key.as_str();
        let is_begun = |it: &&Article| !it.is_general() && loose(&it.name).starts_with(key);
        let mut begun: Vec<&Article> = self.articles.iter().filter(is_begun).collect();
        begun.retain(|it| key.len() >= LEAST_LETTERS_OF_NAME || loose(&it.name) == key);
        begun.sort_by_key(|it| (loose(&it.name) != key, it.faction.is_some_and(|it| !playing.contains(&it))));
        begun.truncate(MOST_BEGUN);
        let second = answers.len().min(1);
        answers.splice(second..second, begun);

        // Many Factions have a Battle Group, and the rulebook gives some rules twice. Once is enough.
        let mut shown = BTreeSet::new();
        answers.retain(|it| {
            shown.insert(if it.is_general() { (&it.title, &it.text) } else { (&it.name, &it.text) })
        });
        answers.truncate(MOST_ANSWERS);
        answers
    }

    /// How well each article's words fit, weighed by how likely its sort is to be wanted.
    fn scores(&self, query: &Query, playing: &[FactionId]) -> Vec<f32> {
        let mentions = self
            .factions
            .iter()
            .filter_map(|(id, names)| Some((*id, names.iter().find(|it| holds(&query.terms, it))?)));
        let (mentioned, names): (Vec<FactionId>, Vec<&Name>) = mentions.unzip();
        // In "can I pass the Klingons' Ships?" they stand for any Rival, and the general rule never names them.
        let terms = || query.terms.iter().map(String::as_str);
        let of_anyone =
            terms().map(|term| if names.iter().any(|it| it[..] == [term]) { "rival" } else { term });
        let is_only_a_name = query.terms.len() == names.len();
        let scores = self.index.scores(terms()).into_iter().zip(self.index.scores(of_anyone));
        let weighed = |(article, (plain, of_anyone)): (&Article, (f32, f32))| {
            let score = if article.is_general() && !is_only_a_name { plain.max(of_anyone) } else { plain };
            score * weight(article, &mentioned, playing)
        };
        self.articles.iter().zip(scores).map(weighed).collect()
    }

    /// The rule with this number and those below it, or else the nearest above.
    fn under(&self, number: &str) -> Vec<&Article> {
        let rules = || self.articles.iter().filter(|it| it.kind == ArticleKind::Rule);
        let is_under = |rule: &&Article| {
            rule.name.strip_prefix(number).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        match (rules().any(|it| is_under(&it)), covering(number)) {
            (false, Some(above)) => rules().filter(|it| it.name == above.number).collect(),
            _ => rules().filter(is_under).collect(),
        }
    }
}

fn document(article: &Article) -> Document<'_> {
    let (name, text) = match article.kind {
        ArticleKind::Rule | ArticleKind::Term | ArticleKind::Option => (&article.title, article.text.clone()),
        ArticleKind::Card | ArticleKind::Disc => {
            (&article.name, format!("{}. {}", article.about, article.text))
        }
    };
    let names = [name].into_iter().chain(&article.aliases).map(String::as_str).collect();
    Document { names, text, asked: article.asked }
}

/// The number in `9.3`, `9.3.` or `rule 9.3?`.
fn rule_number(question: &str) -> Option<&str> {
    let number = match question.split_whitespace().collect::<Vec<_>>()[..] {
        [number] => number,
        [word, number] if word.eq_ignore_ascii_case("rule") => number,
        _ => return None,
    };
    let number = number.trim_end_matches(['.', '?']);
    number.split('.').all(|part| part.parse::<u8>().is_ok()).then_some(number)
}

fn stems_of(name: &str) -> Name {
    LEXICON.naming_stems(&words(name))
}

fn holds(whole: &[String], part: &[String]) -> bool {
    !part.is_empty() && whole.windows(part.len()).any(|run| run == part)
}

/// A card may be named in passing, and anything else only alone.
fn naming(article: &Article, names: &[Name], query: &Query, question: &str) -> Naming {
    if article.kind == ArticleKind::Option {
        return if article.name == question.trim() { Naming::Cited } else { Naming::None };
    }
    if !names.is_empty() && [&article.title, &article.name].into_iter().any(|it| loose(it) == query.key) {
        return Naming::Exact;
    }
    let has_own_rule =
        article.kind == ArticleKind::Card || (article.kind == ArticleKind::Disc && !article.text.is_empty());
    let is_named = |name: &&Name| match has_own_rule {
        true => holds(&query.naming_stems, name),
        false => query.naming_stems == **name,
    };
    names.iter().filter(is_named).map(Vec::len).max().map_or(Naming::None, Naming::Words)
}

/// How likely this sort of article is to be the one wanted, where its words fit equally well.
fn weight(article: &Article, mentioned: &[FactionId], playing: &[FactionId]) -> f32 {
    match (article.kind, article.faction) {
        // A rule that is asked about in more ways is asked about more often.
        (ArticleKind::Rule | ArticleKind::Term, _) => ((article.asked.len() as f32 + 2.0) / 8.0).powf(0.1),
        (ArticleKind::Option, _) => 0.45,
        (_, Some(faction)) if mentioned.contains(&faction) => 1.0,
        (_, Some(faction)) if playing.contains(&faction) => 0.8,
        (_, Some(_)) => 0.6,
        (_, None) => 0.7,
    }
}
