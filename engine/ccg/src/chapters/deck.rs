//! Building a Deck (3).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ANY;
use crate::judge::{Answer, Counts, Halt, Judge, Judged, Refusal};
use crate::vocabulary::{Affiliation, Card, CardType, Format, listed};

const MISSIONS: usize = 6;
const MOST_SEEDS: usize = 30;
const MOST_SITES: usize = 6;
const MOST_COPIES_UNDER_MISSIONS: usize = 2;
const LEAST_DRAW: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeckCheck {
    pub missions: Vec<String>,
    /// With the sites.
    pub seed: Vec<String>,
    pub draw: Vec<String>,
    pub side: Vec<String>,
}

impl DeckCheck {
    pub(crate) fn judge(&self, judge: &mut Judge<'_>) -> Judged {
        let mut deck = Deck::default();
        let piles = [
            (Pile::Missions, &self.missions),
            (Pile::Seed, &self.seed),
            (Pile::Draw, &self.draw),
            (Pile::Side, &self.side),
        ];
        for (pile, names) in piles {
            judge.cards(names, ANY)?.into_iter().for_each(|card| deck.add(pile, Some(card)));
        }
        let mut problems = deck.problems(judge.format).into_iter();
        let first = problems.next();
        problems.for_each(|it| judge.tell(&it.rule, it.reason));
        first.map_or(Ok(Answer::Deck { counts: deck.counts() }), |it| Err(Halt::Refused(it)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pile {
    Missions,
    Seed,
    Sites,
    Draw,
    Side,
}

/// A card that is not known still takes its place.
#[derive(Default)]
pub(crate) struct Deck<'a>(Vec<(Pile, Option<&'a Card>)>);

impl<'a> Deck<'a> {
    /// Within the seed deck a card counts by its type, wherever it is listed.
    pub(crate) fn add(&mut self, listed_in: Pile, card: Option<&'a Card>) {
        let pile = match (listed_in, card.map(|it| it.card_type)) {
            (Pile::Draw | Pile::Side, _) | (_, None) => listed_in,
            (_, Some(CardType::Mission)) => Pile::Missions,
            (_, Some(CardType::Site)) => Pile::Sites,
            _ => Pile::Seed,
        };
        self.0.push((pile, card));
    }

    pub(crate) fn counts(&self) -> Counts {
        let count = |pile: Pile| self.0.iter().filter(|it| it.0 == pile).count();
        let [missions, seed, sites, draw, side] =
            [Pile::Missions, Pile::Seed, Pile::Sites, Pile::Draw, Pile::Side].map(count);
        Counts { missions, seed, sites, draw, side }
    }

    fn pile(&self, pile: Pile) -> impl Iterator<Item = &'a Card> {
        self.0.iter().filter(move |it| it.0 == pile).filter_map(|it| it.1)
    }

    fn all(&self) -> impl Iterator<Item = &'a Card> {
        self.0.iter().filter_map(|it| it.1)
    }

    pub(crate) fn problems(&self, format: Format) -> Vec<Refusal> {
        let mut problems = self.sizes();
        let mut name = |rule: &str, reason: &str, cards: Vec<&Card>| {
            let mut names = Vec::from_iter(cards.iter().map(|it| &it.name));
            names.sort();
            names.dedup();
            if !names.is_empty() {
                problems.push(Refusal::new(rule, format!("{reason}: {}.", listed(names, "and"))));
            }
        };
        name(
            "3.1",
            "Each mission must be at a different location, and these repeat one",
            self.repeated_locations(),
        );
        let is_for_side_deck = |it: &&Card| {
            it.is_q() || matches!(it.card_type, CardType::Tactic | CardType::Tribble | CardType::Trouble)
        };
        let strays = self.pile(Pile::Draw).filter(is_for_side_deck).collect();
        name("3.2", "Tactics, tribbles, troubles and Q cards cannot go in the draw deck", strays);
        if let Some(borg) = self.all().find(|it| it.is_for_borg()) {
            let reason = format!("With {} the deck is Borg, and can hold no other affiliation", borg.name);
            name("3.0.1", &reason, self.all().filter(|it| is_shut_out_by_borg(it)).collect());
        }
        let banned = self.all().filter(|it| it.is_banned(format)).collect();
        name("2.16", &format!("Not allowed under {format} rules"), banned);
        if format == Format::Modern {
            problems.extend(self.excess_copies());
        }
        problems
    }

    fn sizes(&self) -> Vec<Refusal> {
        let Counts { missions, seed, sites, draw, .. } = self.counts();
        let halves = 2 * missions - self.pile(Pile::Missions).filter(|it| it.half).count();
        let missions = halves as f64 / 2.0;
        let limits = [
            (
                halves == 2 * MISSIONS,
                "3.1",
                format!("A deck has exactly {MISSIONS} missions, and this has {missions}."),
            ),
            (
                seed <= MOST_SEEDS,
                "3.1",
                format!("The seed deck has {seed} cards, and the limit is {MOST_SEEDS}."),
            ),
            (
                sites <= MOST_SITES,
                "3.1",
                format!("The seed deck has {sites} sites, and the limit is {MOST_SITES}."),
            ),
            (draw >= LEAST_DRAW, "3.2", format!("The draw deck needs {LEAST_DRAW} cards, and has {draw}.")),
        ];
        limits.into_iter().filter(|it| !it.0).map(|(_, rule, reason)| Refusal::new(rule, reason)).collect()
    }

    fn repeated_locations(&self) -> Vec<&'a Card> {
        let missions = Vec::from_iter(self.pile(Pile::Missions));
        let is_repeated =
            |it: &&Card| missions.iter().filter(|other| it.shares_location_with(other)).nth(1).is_some();
        missions.iter().copied().filter(is_repeated).collect()
    }

    fn excess_copies(&self) -> Vec<Refusal> {
        let mut copies: BTreeMap<&String, usize> = BTreeMap::new();
        let under_missions = self.pile(Pile::Seed).filter(|it| it.is_dilemma() || it.is(CardType::Artifact));
        under_missions.flat_map(Card::titles).for_each(|title| *copies.entry(title).or_default() += 1);
        let excess = copies.into_iter().filter(|it| it.1 > MOST_COPIES_UNDER_MISSIONS);
        let reason = |(title, count)| {
            format!(
                "{title} is seeded {count} times, and Modern rules allow {MOST_COPIES_UNDER_MISSIONS} copies."
            )
        };
        excess.map(|it| Refusal::new("3.1", reason(it))).collect()
    }
}

fn is_shut_out_by_borg(card: &Card) -> bool {
    let has_affiliation = matches!(card.card_type, CardType::Personnel | CardType::Ship | CardType::Facility);
    (has_affiliation && !card.is_borg()) || card.outpost.is_some_and(|it| it != Affiliation::Borg)
}
