//! What is worth asking about each side, read from the cards' own rules, so that a pack's cards are offered too.

use super::{Circumstance, Engage, Party};
use crate::chapters::combat::odds::Contest;
use crate::vocabulary::{
    Card, CardKind, Catalogue, CombatRule, Dice, Disc, DiscRule, Does, EconomyRule, MovementRule, Side, When,
};

impl Contest {
    pub const ALL: [Self; 4] = [Self::SpaceBattle, Self::Invasion, Self::Hegemony, Self::Hazard];

    /// Whether a side can attack, or defend, in this kind of contest (8.4.3, 10, 11).
    pub fn admits(self, side: Side, is_attacker: bool) -> bool {
        match side {
            Side::Player(_) => is_attacker || self != Self::Hazard,
            Side::Borg => matches!(self, Self::SpaceBattle | Self::Invasion),
            Side::Independent => !is_attacker && matches!(self, Self::Invasion | Self::Hegemony),
        }
    }
}

impl Engage {
    /// The Advancements and Borg Tech that would act for a side, of any deck.
    pub fn useful_cards<'a>(&self, catalogue: &'a Catalogue, party: &Party) -> Vec<&'a Card> {
        let held = catalogue
            .cards()
            .iter()
            .filter(|it| matches!(it.kind, CardKind::Advancement | CardKind::BorgTech));
        held.filter(|card| party.side.player().is_some() && self.is_useful(card, party)).collect()
    }

    /// A side's cards that act only when it says so, and can change the odds.
    pub fn optional_cards<'a>(&self, catalogue: &'a Catalogue, party: &Party) -> Vec<&'a Card> {
        let is_optional = |rule: &CombatRule| {
            rule.is_optional()
                && !matches!(rule.does, Does::Vanishes | Does::SlipsAway | Does::Bribes | Does::Swaps)
        };
        self.cards_in_play(catalogue, party)
            .filter(|card| self.combat_rules(card, party).any(is_optional))
            .collect()
    }

    /// The circumstances that could change anything for a side.
    pub fn open_circumstances(&self, catalogue: &Catalogue, party: &Party) -> Vec<Circumstance> {
        let cards: Vec<&Card> = self.cards_in_play(catalogue, party).collect();
        let rules = || cards.iter().flat_map(|card| self.combat_rules(card, party));
        let asks = |wanted: fn(&When) -> bool| rules().flat_map(|rule| &rule.when).any(wanted);
        let does = |wanted: Does| rules().any(|rule| rule.does == wanted);
        let is_planet = self.is_planet(party);
        let is_over_culture = |rule: &MovementRule| matches!(rule, MovementRule::HazardShieldsOverCulture(_));
        let shelters =
            self.contest == Contest::Hazard && cards.iter().flat_map(|it| &it.movement).any(is_over_culture);
        let is_persuading = self.contest == Contest::Hegemony && !is_planet;
        let has_agents =
            cards.iter().flat_map(|it| &it.economy).any(|it| matches!(it, EconomyRule::Agents(_)));
        let mut theirs = self.cards_in_play(catalogue, &self.attacker).flat_map(|card| &card.economy);
        let is_bought =
            self.contest == Contest::Hegemony && theirs.any(|it| matches!(it, EconomyRule::BuysHegemony(_)));
        let is_in_space = self.contest == Contest::SpaceBattle;
        let all = [
            (Circumstance::Cornered, is_in_space && !does(Does::NeverYields)),
            (Circumstance::OwnSystem, is_in_space && does(Does::DetectsCloaksInSystems)),
            (
                Circumstance::OwnCultureNode,
                shelters || (is_in_space && asks(|it| *it == When::AtOwnCultureNode)),
            ),
            (Circumstance::Territory, asks(|it| *it == When::InTerritory)),
            (
                Circumstance::Agent,
                (is_persuading && has_agents)
                    || asks(|it| *it == When::NearAgent)
                    || (self.contest == Contest::Invasion && does(Does::LendsDie)),
            ),
            (Circumstance::Token, asks(|it| matches!(it, When::TargetMarked(_)))),
            (Circumstance::Home, is_planet && is_bought),
        ];
        all.into_iter().filter(|it| it.1 && party.side.player().is_some()).map(|it| it.0).collect()
    }

    /// The discs whose Special Rule changes this kind of contest.
    pub fn telling_discs<'a>(&self, catalogue: &'a Catalogue) -> Vec<&'a Disc> {
        let tells = |disc: &&Disc| match self.contest {
            Contest::SpaceBattle => disc.has(DiscRule::NoShields) || disc.has(DiscRule::OnlySixesHit),
            Contest::Hazard => disc.has(DiscRule::NoShields),
            Contest::Invasion | Contest::Hegemony => false,
        };
        catalogue.discs().filter(tells).collect()
    }

    /// Whether a card has the planet fire on Ships that attempt Hegemony.
    pub fn does_planet_fire(&self, catalogue: &Catalogue) -> bool {
        let mut cards = self.defence().iter().flat_map(|party| self.cards_in_play(catalogue, party));
        cards.any(|card| card.economy.contains(&EconomyRule::FiresOnHegemony))
    }

    pub fn does_ascendancy_count(&self, catalogue: &Catalogue) -> bool {
        let reads = |rule: &CombatRule| {
            rule.does == Does::Reroll(Dice::AscendancyOrHigher)
                || rule.when.contains(&When::AgainstLowerAscendancy)
        };
        let is_read_by = |party: &Party| {
            self.cards_in_play(catalogue, party).any(|it| self.combat_rules(it, party).any(reads))
        };
        self.contest == Contest::Hegemony || self.parties().any(is_read_by)
    }

    /// A side's Special Rules, its cards, and its Fleets' cards.
    fn cards_in_play<'a>(&self, catalogue: &'a Catalogue, party: &Party) -> impl Iterator<Item = &'a Card> {
        let fleets = party.fleets.keys().filter(|_| !self.is_planet(party));
        let fleets = fleets.filter_map(|&side| catalogue.fleet(party.side.player()?, side));
        let special = party.side.player().into_iter().flat_map(|faction| catalogue.special_rules(faction));
        special.chain(party.cards.iter().filter_map(|&card| catalogue.card(card))).chain(fleets)
    }

    fn is_useful(&self, card: &Card, party: &Party) -> bool {
        use EconomyRule::*;
        let is_attacker = party.side == self.attacker.side;
        match self.contest {
            Contest::SpaceBattle | Contest::Invasion => self.combat_rules(card, party).next().is_some(),
            Contest::Hegemony => card.economy.iter().any(|rule| match rule {
                HegemonyBonus(_) | HegemonyBonusWithAgent(_) | BuysHegemony(_) | BribesHegemony(_) => {
                    is_attacker
                }
                HegemonyWithoutAscendancy | FreeControl | FreeHegemonyWithAgent => is_attacker,
                Resistance(_) | FiresOnHegemony => !is_attacker,
                _ => false,
            }),
            Contest::Hazard => card.movement.iter().any(|rule| {
                use MovementRule::*;
                matches!(rule, HazardShields(_) | HazardShieldsOverCulture(_) | OneHazardDie | RerollsHazards)
            }),
        }
    }

    /// A card's rules that the kind of Combat and its sides leave open.
    fn combat_rules<'a>(&self, card: &'a Card, party: &Party) -> impl Iterator<Item = &'a CombatRule> {
        let is_attacker = party.side == self.attacker.side;
        let faces_borg = self.enemies_of(party).any(|enemy| enemy.side == Side::Borg);
        let may_hold = move |when: &When| match when {
            When::SpaceBattle => self.contest == Contest::SpaceBattle,
            When::Invasion => self.contest == Contest::Invasion,
            When::Attacking | When::OwnTurn => is_attacker,
            When::Defending => !is_attacker,
            When::AgainstBorg | When::AgainstCube => faces_borg,
            When::NotAgainstBorg => self.enemies_of(party).any(|enemy| enemy.side != Side::Borg),
            _ => true,
        };
        let is_combat = matches!(self.contest, Contest::SpaceBattle | Contest::Invasion);
        card.combat.iter().filter(move |rule| is_combat && rule.when.iter().all(may_hold))
    }
}
