//! Questions about the card game, answered from our own summaries of its Compendium.

use std::sync::LazyLock;

use crate::index::{Document, Index};
use crate::lexicon::Lexicon;
use crate::rulebook::{Summaries, Summary, parse};

const MOST_ANSWERS: usize = 6;
const LEAST_SHARE_OF_BEST: f32 = 0.4;

static RULES: LazyLock<Vec<Summary>> = LazyLock::new(|| {
    Summaries::list(parse("rules.toml", include_str!("../../../assets/card-game/rules.toml")))
});
static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    Lexicon::new(&parse("words.toml", include_str!("../../../assets/card-game/words.toml")))
});
static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let document = |rule: &'static Summary| Document {
        names: vec![&rule.title],
        text: rule.text.clone(),
        asked: &rule.asked,
    };
    Index::new(&LEXICON, &Vec::from_iter(RULES.iter().map(document)))
});

/// The summaries that answer a question, best first. A rule's number gives that rule, or the nearest above it.
///
/// ```
/// assert_eq!(viewscreen_search::ask_compendium("can the feds attack?")[0].number, "7.4.1");
/// ```
pub fn ask_compendium(question: &str) -> Vec<&'static Summary> {
    let mut outwards = std::iter::successors(Some(question.trim()), |it| Some(it.rsplit_once('.')?.0));
    if let Some(rule) = outwards.find_map(|number| RULES.iter().find(|rule| rule.number == number)) {
        return vec![rule];
    }
    let scores = INDEX.scores(INDEX.read(question).terms.iter().map(String::as_str));
    let least = LEAST_SHARE_OF_BEST * scores.iter().copied().fold(0.0, f32::max);
    let mut ranked = Vec::from_iter(scores.into_iter().zip(&*RULES).filter(|it| it.0 > least));
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.into_iter().take(MOST_ANSWERS).map(|it| it.1).collect()
}
