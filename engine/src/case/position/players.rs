//! A case's players, with their consoles and cards.

use toml::Spanned;

use super::Builder;
use crate::case::file::{Name, PlayerEntry};
use crate::case::names::Found;
use crate::state::{Agreement, Change, Counter, Holding, Starbase, State, Status};
use crate::vocabulary::{CardId, CardKind, FactionId, MOST_PLAYERS, TypedError};

impl Builder<'_> {
    pub(super) fn seat_players(&mut self) -> Found<()> {
        if !(1..=MOST_PLAYERS).contains(&self.file.players.len()) {
            return Err(TypedError::new(format!("`players` must list 1 to {MOST_PLAYERS} Factions")));
        }
        for spanned in &self.file.players {
            let entry = spanned.get_ref();
            let player =
                self.names.faction(&self.state, self.names.required(spanned, "faction", &entry.faction)?)?;
            self.names.need(
                self.state.player(player).is_none(),
                spanned.span(),
                &format!("`{player}` is listed twice"),
            )?;
            let home = match &entry.home {
                Some(home) => self.names.system(&self.state, home)?,
                None => self.state.catalogue.faction(player).map(|faction| faction.home).unwrap_or_default(),
            };
            self.add(Change::Seated { player, name: entry.name.clone(), home });
            if entry.status != Status::Playing {
                self.add(Change::StatusSet { player, status: entry.status });
            }
        }
        Ok(())
    }

    pub(super) fn equip(&mut self, spanned: &Spanned<PlayerEntry>) -> Found<()> {
        let entry = spanned.get_ref();
        let player =
            self.names.player(&self.state, self.names.required(spanned, "faction", &entry.faction)?)?;
        let counters = [
            (Counter::Production, entry.production),
            (Counter::Research, entry.research),
            (Counter::Culture, entry.culture),
            (Counter::Ascendancy, self.or_usual(entry.ascendancy, 1)),
            (Counter::Weapons, entry.weapons),
            (Counter::Shields, entry.shields),
            (Counter::Commands, self.or_usual(entry.commands, 5)),
            (Counter::Mulligans, entry.mulligans),
            (Counter::ClaimedShips, entry.claimed_ships),
            (
                Counter::StarbasesCommissioned,
                entry.starbases_commissioned.unwrap_or_else(|| starbases_by(&self.state, player)),
            ),
        ];
        for (counter, count) in counters.into_iter().filter(|(_, count)| *count > 0) {
            self.names.need(
                count <= counter.most(),
                spanned.span(),
                &format!("{counter} is at most {}", counter.most()),
            )?;
            self.add(Change::Counted { player, counter, by: count.into() });
        }
        for held in &entry.holds {
            let from =
                self.names.player(&self.state, self.names.required(held, "from", &held.get_ref().from)?)?;
            let (card, exhausted) = (held.get_ref().card.unwrap_or(1), held.get_ref().exhausted);
            // Several players may name one card by default; each then takes the next that is free.
            let is_out =
                |card: &u8| self.state.agreements.iter().any(|it| (it.from, it.card) == (from, *card));
            let card = if is_out(&card) { (1..=3).find(|card| !is_out(card)).unwrap_or(card) } else { card };
            self.add_checked(
                held,
                Change::AgreementHeld(Agreement { from, card, holder: player, exhausted }),
            )?;
        }
        self.deal_cards(player, entry)
    }

    fn deal_cards(&mut self, player: FactionId, entry: &PlayerEntry) -> Found<()> {
        let starting = self
            .state
            .catalogue
            .cards_of(player, CardKind::Advancement)
            .filter(|card| card.starting && self.is_set_up());
        for card in starting.map(|card| card.id).collect::<Vec<CardId>>() {
            self.add(Change::CardHeld { player, card, holding: Some(Holding::Ready) });
        }
        let lists = [
            (&entry.advancements, Some(Holding::Ready)),
            (&entry.exhausted, Some(Holding::Exhausted)),
            (&entry.secret, Some(Holding::Secret)),
            (&entry.lost, None),
        ];
        let mut held: Vec<(&Name, Option<Holding>)> = lists
            .into_iter()
            .flat_map(|(names, holding)| names.iter().map(move |name| (name, holding)))
            .collect();
        for project in &entry.projects {
            let holding = Holding::Project(project.get_ref().committed);
            held.push((self.names.required(project, "card", &project.get_ref().card)?, Some(holding)));
        }
        for (name, holding) in held {
            self.add(Change::CardHeld {
                player,
                card: self.names.card(&self.state, name, Some(player))?,
                holding,
            });
        }
        for (name, &standing) in &entry.standing {
            self.add(Change::StandingSet {
                player,
                card: self.names.card(&self.state, name, Some(player))?,
                standing,
            });
        }
        Ok(())
    }
}

pub(in crate::case) fn starbases_by(state: &State, player: FactionId) -> u16 {
    state.systems().map(|system| u16::from(system.starbase == Some(Starbase { by: Some(player) }))).sum()
}
