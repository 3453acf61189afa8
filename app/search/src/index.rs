//! Ranking documents against a question, by BM25 over each whole document and over its best sentence.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use bm25::{Embedder, EmbedderBuilder, Scorer, TokenEmbedder, Tokenizer};
use viewscreen_engine::loose;

use crate::lexicon::{Lexicon, slips, stem, words};

/// The rest of a longer question is not read.
const MOST_WORDS: usize = 60;
/// An unknown last word of this many letters may be one that is still being typed.
const LEAST_LETTERS_TO_FINISH: usize = 3;
/// The weight of a term that no document has twice, and of one that only cards and discs have.
const WEIGHT_OF_ASIDE: f32 = 0.4;
const WEIGHT_OF_UNASKED: f32 = 0.6;

pub(crate) struct Document<'a> {
    /// Its title, and any others that it goes by.
    pub(crate) names: Vec<&'a str>,
    pub(crate) text: String,
    /// Ways in which people ask what it answers.
    pub(crate) asked: &'a [String],
}

impl Document<'_> {
    fn passages(&self) -> impl Iterator<Item = &str> {
        self.names.iter().copied().chain(self.text.split(". ")).chain(self.asked.iter().map(String::as_str))
    }
}

/// A question as the index reads it.
pub(crate) struct Query {
    pub(crate) terms: Vec<String>,
    pub(crate) naming_stems: Vec<String>,
    /// All of it, as names are compared.
    pub(crate) key: String,
}

/// Text reaches `bm25` already read as terms, with a space between them.
#[derive(Default)]
struct Spaces;

impl Tokenizer for Spaces {
    fn tokenize(&self, text: &str) -> Vec<String> {
        text.split_whitespace().map(str::to_owned).collect()
    }
}

struct Verbatim;

impl TokenEmbedder for Verbatim {
    type EmbeddingSpace = String;

    fn embed(term: &str) -> String {
        term.to_owned()
    }
}

/// The terms of one name, sentence or way of asking.
type Passage = Vec<String>;

/// One BM25 collection, in which a document may have several passages.
struct Field {
    embedder: Embedder<Verbatim, Spaces>,
    scorer: Scorer<usize, String>,
    /// The document of each passage.
    documents: Vec<usize>,
}

impl Field {
    /// `saturation` and `length_penalty` are BM25's k1 and b.
    fn new(
        passages: &[(usize, Passage)],
        saturation: f32,
        length_penalty: f32,
        weight: impl Fn(&str) -> f32,
    ) -> Self {
        let length: usize = passages.iter().map(|(_, terms)| terms.len()).sum();
        let builder = EmbedderBuilder::with_avgdl(length as f32 / passages.len().max(1) as f32);
        let embedder: Embedder<Verbatim, Spaces> = builder.k1(saturation).b(length_penalty).build();
        let mut scorer = Scorer::new();
        for (passage, (_, terms)) in passages.iter().enumerate() {
            let mut embedding = embedder.embed(&terms.join(" "));
            embedding.0.iter_mut().for_each(|term| term.value *= weight(&term.index));
            scorer.upsert(&passage, embedding);
        }
        Self { embedder, scorer, documents: passages.iter().map(|(document, _)| *document).collect() }
    }

    /// The score of the best passage of each document that has any of the terms.
    fn scores(&self, terms: &BTreeSet<&str>) -> BTreeMap<usize, f32> {
        let query = self.embedder.embed(&Vec::from_iter(terms.iter().copied()).join(" "));
        // They come best first, and the last to be collected stays.
        self.scorer.matches(&query).into_iter().rev().map(|it| (self.documents[it.id], it.score)).collect()
    }
}

pub(crate) struct Index {
    lexicon: &'static Lexicon,
    wholes: Field,
    /// Each name, sentence and way of asking by itself, so that words count most where they come together.
    sentences: Field,
    /// The terms of each document.
    terms: Vec<BTreeSet<String>>,
    /// How much each term says about what is asked.
    worth: BTreeMap<String, f32>,
    /// How often each word is written.
    uses: BTreeMap<String, usize>,
    stems: HashSet<String>,
}

impl Index {
    pub(crate) fn new(lexicon: &'static Lexicon, documents: &[Document<'_>]) -> Self {
        let mut uses: BTreeMap<String, usize> = lexicon.vocabulary.iter().map(|it| (it.clone(), 1)).collect();
        let mut read = |text: &str| {
            let words = words(text);
            let terms = meanings(lexicon, &words);
            words.into_iter().for_each(|word| *uses.entry(word).or_default() += 1);
            terms
        };
        let passages: Vec<Vec<Passage>> =
            documents.iter().map(|it| it.passages().map(&mut read).collect()).collect();
        let tallies: Vec<BTreeMap<&str, usize>> =
            passages.iter().map(|it| tally(it.iter().map(Vec::as_slice))).collect();
        let asked_about = tallies.iter().zip(documents).filter(|(_, it)| !it.asked.is_empty());
        let topicality = topicality(asked_about.map(|(tally, _)| tally));
        let weight = |term: &str| topicality.get(term).copied().unwrap_or(WEIGHT_OF_UNASKED);

        let numbered = || passages.iter().enumerate();
        let wholes: Vec<_> = numbered().map(|(id, its)| (id, its.concat())).collect();
        let sentences: Vec<_> =
            numbered().flat_map(|(id, its)| its.iter().map(move |it| (id, it.clone()))).collect();
        let rarity = |having: usize| (documents.len() as f32 / having as f32).ln();
        let having = tally(wholes.iter().map(|(_, terms)| terms.as_slice()));
        Self {
            lexicon,
            wholes: Field::new(&wholes, 2.0, 0.4, weight),
            sentences: Field::new(&sentences, 1.0, 0.5, weight),
            terms: wholes.iter().map(|(_, terms)| terms.iter().cloned().collect()).collect(),
            worth: having
                .into_iter()
                .map(|(term, count)| (term.to_owned(), weight(term) * rarity(count)))
                .collect(),
            stems: uses.keys().map(|it| stem(it)).collect(),
            uses,
        }
    }

    pub(crate) fn read(&self, question: &str) -> Query {
        let mut typed = words(question);
        typed.truncate(MOST_WORDS);
        let unfinished = question.ends_with(char::is_alphanumeric).then(|| typed.len().saturating_sub(1));
        let respell = |(at, word): (usize, &String)| self.respelt(word, Some(at) == unfinished).to_owned();
        let words: Vec<String> = typed.iter().enumerate().map(respell).collect();
        Query {
            terms: meanings(self.lexicon, &words),
            naming_stems: self.lexicon.naming_stems(&words),
            key: loose(question),
        }
    }

    /// The score of each document, in their order. One that shares nothing with the query scores 0.
    pub(crate) fn scores<'a>(&self, terms: impl IntoIterator<Item = &'a str>) -> Vec<f32> {
        let terms: BTreeSet<&str> = terms.into_iter().collect();
        let worth = |term: &&str| self.worth.get(*term).copied().unwrap_or(0.0);
        let asked: f32 = terms.iter().map(worth).sum();
        let mut totals = vec![0.0; self.terms.len()];
        for (document, score) in [&self.wholes, &self.sentences].into_iter().flat_map(|it| it.scores(&terms))
        {
            // One that meets the whole question beats one that dwells on a part of it.
            let met: f32 = terms.iter().filter(|it| self.terms[document].contains(**it)).map(worth).sum();
            totals[document] += score * (met / asked.max(f32::EPSILON)).sqrt();
        }
        totals
    }

    /// The word itself if it is known, or else the likeliest that was meant.
    fn respelt<'a>(&'a self, word: &'a str, may_be_unfinished: bool) -> &'a str {
        if self.stems.contains(&stem(word)) || word.chars().any(char::is_numeric) {
            return word;
        }
        let may_be_unfinished = may_be_unfinished && word.chars().count() >= LEAST_LETTERS_TO_FINISH;
        let distance = |known: &str| match may_be_unfinished && known.starts_with(word) {
            true => Some(0),
            false => slips(word, known),
        };
        let near =
            self.uses.iter().filter_map(|(known, uses)| Some((distance(known)?, Reverse(uses), known)));
        near.min().map_or(word, |(.., known)| known)
    }
}

fn meanings(lexicon: &Lexicon, words: &[String]) -> Vec<String> {
    lexicon.terms(words).into_iter().map(|term| term.meaning).collect()
}

/// How many of the passages have each term.
fn tally<'a>(passages: impl Iterator<Item = &'a [String]>) -> BTreeMap<&'a str, usize> {
    let mut tally = BTreeMap::new();
    for term in passages.flat_map(BTreeSet::from_iter) {
        *tally.entry(term.as_str()).or_default() += 1;
    }
    tally
}

/// A weight up to 1 for each term. A subject such as "retreat" recurs in the documents that have it,
/// where an aside such as "instead" is as rare but comes once.
fn topicality<'a>(tallies: impl Iterator<Item = &'a BTreeMap<&'a str, usize>>) -> BTreeMap<&'a str, f32> {
    let mut totals: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (term, count) in tallies.flatten() {
        let (passages, documents) = totals.entry(term).or_default();
        (*passages, *documents) = (*passages + count, *documents + 1);
    }
    let weight = |(passages, documents): (usize, usize)| {
        1.0 - (1.0 - WEIGHT_OF_ASIDE) * documents as f32 / passages as f32
    };
    totals.into_iter().map(|(term, counts)| (term, weight(counts))).collect()
}
