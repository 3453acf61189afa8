//! What is left in each deck. No order is stored: a draw picks among the cards not yet seen.

use super::{Mark, Stage, State};
use crate::vocabulary::{
    BorgLevel, Card, CardKind, Deck, Disc, DiscKind, DiscRule, Drawn, RuleOption, SetId, Side,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pile {
    /// Drawn and not put back, in order.
    pub(crate) out: Vec<Drawn>,
    /// Put back underneath, in order. These are in `out` too.
    pub(crate) underneath: Vec<Drawn>,
}

pub(crate) fn borg_admitted() -> Mark {
    Mark::new(Side::Independent, "borg-shuffled-in")
}

fn remove_one(names: &mut Vec<Drawn>, name: Drawn) -> bool {
    names.iter().position(|&it| it == name).map(|index| names.remove(index)).is_some()
}

impl Pile {
    pub(super) fn draw(&mut self, name: Drawn) {
        if !remove_one(&mut self.underneath, name) {
            self.out.push(name);
        }
    }

    pub(super) fn mix_in(&mut self, name: Drawn) {
        remove_one(&mut self.underneath, name);
        remove_one(&mut self.out, name);
    }
}

impl State {
    /// What the next draw can be, with an item per copy. Cards put underneath come up last.
    pub fn drawable(&self, deck: Deck) -> Vec<Drawn> {
        let mut left = self.whole_deck(deck);
        let pile = self.piles.get(&deck);
        for &name in pile.into_iter().flat_map(|pile| &pile.out) {
            remove_one(&mut left, name);
        }
        left.retain(|name| {
            if deck.holds_discs() { !self.is_on_map(name.system()) } else { !self.is_held(deck, *name) }
        });
        let is_planet =
            |name: &Drawn| self.catalogue.disc(name.system()).is_some_and(|it| it.kind == DiscKind::Planet);
        if self.are_planets_on_top(deck) && left.iter().any(is_planet) {
            left.retain(is_planet);
        }
        if left.is_empty() {
            let underneath = pile.into_iter().flat_map(|pile| pile.underneath.iter().copied());
            left.extend(underneath.filter(|name| !self.is_on_map(name.system())).take(1));
        }
        left
    }

    /// What has been drawn and not put back, in order.
    pub fn drawn_from(&self, deck: Deck) -> Vec<Drawn> {
        let Some(pile) = self.piles.get(&deck) else { return Vec::new() };
        let mut out = pile.out.clone();
        for &name in &pile.underneath {
            remove_one(&mut out, name);
        }
        out
    }

    /// Everything that this game's deck began with (5.3, 5.4).
    pub fn whole_deck(&self, deck: Deck) -> Vec<Drawn> {
        let kind = match deck {
            Deck::Discs | Deck::GammaDiscs => {
                let in_stack =
                    |disc: &&Disc| disc.gamma == (deck == Deck::GammaDiscs) && self.is_in_stack(disc);
                return self.catalogue.discs().filter(in_stack).map(|disc| disc.name.into()).collect();
            }
            Deck::Exploration => CardKind::Exploration,
            Deck::Borg => CardKind::BorgCommand,
            Deck::Tech => CardKind::BorgTech,
            Deck::Advancements => CardKind::Advancement,
            Deck::Agendas => CardKind::Agenda,
            Deck::TurnOrder => return Vec::new(),
        };
        let cards = self.catalogue.cards().iter().filter(|card| card.kind == kind);
        cards.flat_map(|card| std::iter::repeat_n(card.id.into(), self.copies_in_play(card))).collect()
    }

    /// The official set-up tops the stack with two planets per player, and the Gamma stack with two.
    fn are_planets_on_top(&self, deck: Deck) -> bool {
        let drawn = self.piles.get(&deck).map_or(0, |pile| pile.out.len());
        let is_stacked = self.is_official(RuleOption::DiscStack) && self.stage != Stage::SetUp;
        let stacked = if deck == Deck::Discs { 2 * self.players.len() } else { 2 };
        deck.holds_discs() && is_stacked && !self.config.dominion_war && drawn < stacked
    }

    /// Whether the Borg's discs and Exploration cards have yet to be shuffled in, under the house rule.
    pub fn are_borg_held_back(&self) -> bool {
        self.config.late_borg && self.config.borg > BorgLevel::NoBorg && self.marked(borg_admitted()) == 0
    }

    fn is_held(&self, deck: Deck, name: Drawn) -> bool {
        deck != Deck::Borg && self.holder(name.card()).is_some()
    }

    fn owns(&self, set: SetId) -> bool {
        !self.config.sets_left_out.contains(&set)
    }

    pub(super) fn is_in_stack(&self, disc: &Disc) -> bool {
        let borg_allows = match disc.kind {
            DiscKind::Hub => self.config.borg >= BorgLevel::MajorProbe,
            _ => self.config.borg > BorgLevel::NoBorg || !disc.has(DiscRule::Conduit),
        };
        let is_borg = disc.kind == DiscKind::Hub || disc.has(DiscRule::Conduit);
        let borg_allows = borg_allows && !(is_borg && self.are_borg_held_back());
        disc.home.is_none() && self.owns(disc.set) && borg_allows && !self.is_set_aside_for_wormhole(disc)
    }

    fn copies_in_play(&self, card: &Card) -> usize {
        let is_solo_cut = card.not_solo && self.players.len() == 1 && !card.starting;
        if is_solo_cut || (card.red && self.config.borg <= BorgLevel::SomeBorg) {
            return 0;
        }
        let is_held_back = card.kind == CardKind::Exploration && self.are_borg_held_back();
        let has_borg = self.config.borg > BorgLevel::NoBorg && !is_held_back;
        card.copies(|set| self.owns(set) && (set != "borg" || has_borg))
    }
}
