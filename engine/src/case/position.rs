//! From a case file's position to the facts that lay it out.

use std::collections::BTreeSet;

use toml::{Spanned, Value};

use super::file::{CaseFile, Name, PlayerEntry, ShipsEntry, SystemEntry};
use super::names::{DECK_KEYS, Found, Names, split_sector};
use crate::round::MOST_PLAYERS;
use crate::{
    Agreement, BorgCounter, CardId, CardKind, Change, Config, Counter, DiscKind, Fact, FactionId, Feature,
    Group, Holding, Lane, LaneId, Mark, Phase, Resources, RuleOption, Rulebook, Rules, Sector, Side, Spire,
    Stage, Starbase, State, Status, SystemId, TurnCard, TypedError, Until,
};

const MOST_LANES: usize = 500;
const BUILDING_STEPS: [&str; 5] = ["build", "colonise", "upgrade", "commit", "endphase"];

pub(super) struct Builder<'a> {
    file: &'a CaseFile,
    names: &'a mut Names,
    state: State,
    facts: Vec<Fact>,
}

pub(super) fn lay_out(file: &CaseFile, names: &mut Names) -> Found<Vec<Fact>> {
    let mut builder: Builder<'_> = Builder { file, names, state: State::default(), facts: Vec::new() };
    builder.configure()?;
    builder.seat_players()?;
    builder.place_systems()?;
    builder.lay_lanes()?;
    file.ships.iter().try_for_each(|ships| builder.place_ships(ships))?;
    file.players.iter().try_for_each(|player| builder.equip(player))?;
    builder.place_borg()?;
    builder.deplete_decks()?;
    builder.set_turn()?;
    builder.make_marks()?;
    Ok(builder.facts)
}

impl Builder<'_> {
    fn add(&mut self, change: Change) {
        self.state.apply(&change);
        self.facts.push(Fact::new("case", change));
    }

    fn add_checked<T>(&mut self, entry: &Spanned<T>, change: Change) -> Found<()> {
        self.state.check_correction(&change).map_err(|message| self.names.error(entry.span(), message))?;
        self.add(change);
        Ok(())
    }

    fn configure(&mut self) -> Found<()> {
        let file: &CaseFile = self.file;
        for pack in &file.packs {
            self.add_checked(
                pack,
                Change::PackAdded { name: "pack".to_owned(), text: pack.get_ref().clone() },
            )?;
        }
        let books: [(&str, Rulebook); 2] = [("ucr", Rulebook::Ucr), ("official", Rulebook::Official)];
        let book: Option<Rulebook> =
            file.rules.as_ref().map(|it| self.names.one_of("rulebook", it, &books)).transpose()?;
        let options: Vec<(&str, RuleOption)> =
            RuleOption::all().map(|option| (option.name(), option)).collect();
        let house_rules = file
            .house_rules
            .iter()
            .map(|it| self.names.one_of("option", it, &options))
            .collect::<Found<_>>()?;
        self.add(Change::Configured(Box::new(Config {
            rules: Rules { book: book.unwrap_or_default(), house_rules },
            mode: file.mode,
            sets_left_out: file.sets_left_out.clone(),
            borg: file.borg.level,
            start: file.start,
            area: file.area,
            sizes: file.sizes,
            gamma_quadrant: file.gamma_quadrant,
            dominion_war: file.dominion_war,
            ..Config::default()
        })));
        Ok(())
    }

    fn seat_players(&mut self) -> Found<()> {
        if !(1..=MOST_PLAYERS).contains(&self.file.players.len()) {
            return Err(TypedError::new(format!("`players` must list 1 to {MOST_PLAYERS} Factions")));
        }
        for spanned in &self.file.players {
            let entry: &PlayerEntry = spanned.get_ref();
            let player: FactionId =
                self.names.faction(&self.state, self.names.required(spanned, "faction", &entry.faction)?)?;
            self.names.need(
                self.state.player(player).is_none(),
                spanned.span(),
                &format!("`{player}` is listed twice"),
            )?;
            let home: SystemId = match &entry.home {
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

    /// Those listed, then the Home Systems, then any other that is named.
    fn place_systems(&mut self) -> Found<()> {
        self.file.systems.iter().try_for_each(|system| self.place_listed(system))?;
        for (faction, home) in self.state.players.iter().map(|it| (it.faction, it.home)).collect::<Vec<_>>() {
            if self.place_bare(home) && self.state.is_playing(faction) {
                self.add(Change::SystemSet { system: home, feature: Feature::Control(Some(faction)) });
                self.add(Change::SystemSet {
                    system: home,
                    feature: Feature::Nodes(Resources::new(1, 1, 1)),
                });
            }
        }
        let file: &CaseFile = self.file;
        let lane_ends = file.lanes.iter().flat_map(|lane| [&lane.0, &lane.1]);
        let open_ends = file.open_lanes.iter().filter_map(|lane| lane.get_ref().from.as_ref());
        let ships = file.ships.iter().filter_map(|ships| ships.get_ref().at.as_ref());
        for name in lane_ends.chain(open_ends).chain(ships).chain(&file.borg.cubes) {
            self.systems_in(name)?.into_iter().for_each(|system| _ = self.place_bare(system));
        }
        let to_draw =
            file.draws.values().flatten().filter_map(|name| self.names.system(&self.state, name).ok());
        let to_draw: BTreeSet<SystemId> = to_draw.collect();
        for name in file.steps.iter().flat_map(super::steps::places_named) {
            self.systems_in(&name)?
                .into_iter()
                .filter(|it| !to_draw.contains(it))
                .for_each(|it| _ = self.place_bare(it));
        }
        Ok(())
    }

    fn systems_in(&self, sector: &Name) -> Found<Vec<SystemId>> {
        let (from, rest) = split_sector(sector.get_ref());
        let to: Option<&str> = rest.map(|(end, _)| end.trim()).filter(|end| !end.starts_with('#'));
        let find = |name: &str| self.names.system(&self.state, &Spanned::new(sector.span(), name.to_owned()));
        std::iter::once(from).chain(to).map(find).collect()
    }

    /// False if it is on the map already.
    fn place_bare(&mut self, system: SystemId) -> bool {
        let is_new: bool = !self.state.is_on_map(system);
        if is_new {
            self.add(Change::SystemPlaced { system, mm: None });
            if starts_fixed(&self.state, system) {
                self.add(Change::SystemSet { system, feature: Feature::Anchored(true) });
            }
        }
        is_new
    }

    fn place_listed(&mut self, spanned: &Spanned<SystemEntry>) -> Found<()> {
        let entry: &SystemEntry = spanned.get_ref();
        let system: SystemId =
            self.names.system(&self.state, self.names.required(spanned, "name", &entry.name)?)?;
        self.add_checked(spanned, Change::SystemPlaced { system, mm: entry.mm.map(|mm| mm.0) })?;
        self.names.need(
            entry.spire.is_none_or(|nodes| nodes <= 3),
            spanned.span(),
            "`spire` is from 0 to 3",
        )?;
        self.names.need(entry.civilisation <= 4, spanned.span(), "`civilisation` is from 1 to 4")?;
        self.names.need(entry.nodes.total() <= 99, spanned.span(), "`nodes` holds at most 99 letters")?;
        let player = |name: &Option<Name>| {
            let named =
                name.as_ref().filter(|name| !["", "none"].contains(&crate::loose(name.get_ref()).as_str()));
            named.map(|name| self.names.player(&self.state, name)).transpose()
        };
        let control: Option<FactionId> = player(&entry.control)?;
        let by: Option<FactionId> =
            if entry.starbase_by.is_some() { player(&entry.starbase_by)? } else { control };
        let nodes: Option<u8> = entry.spire.or(entry.spire_cube.then_some(3));
        let mut features: Vec<Feature> = vec![
            Feature::Control(control),
            Feature::Nodes(entry.nodes),
            Feature::Starbase((entry.starbase || entry.starbase_by.is_some()).then_some(Starbase { by })),
            Feature::Civilisation(entry.civilisation),
            Feature::Tokens(entry.tokens),
            Feature::Spire(nodes.map(|nodes| Spire { nodes, cube: entry.spire_cube })),
            Feature::Card(
                entry.card.as_ref().map(|card| self.names.card(&self.state, card, None)).transpose()?,
            ),
            Feature::Unexplored(entry.unexplored),
            Feature::Anchored(entry.fixed.unwrap_or_else(|| starts_fixed(&self.state, system))),
            Feature::Ratings(entry.ratings),
        ];
        for (owner, &count) in &entry.agents {
            features.push(Feature::Agents(self.names.player(&self.state, owner)?, count));
        }
        features.retain(|&feature| self.state.system(system).is_some_and(|it| !it.has(feature)));
        features.into_iter().for_each(|feature| self.add(Change::SystemSet { system, feature }));
        Ok(())
    }

    fn lay_lanes(&mut self) -> Found<()> {
        if self.file.lanes.len() + self.file.open_lanes.len() > MOST_LANES {
            return Err(TypedError::new(format!("a map holds at most {MOST_LANES} lanes")));
        }
        for (from, to, sectors) in &self.file.lanes {
            let (from, to) = (self.names.system(&self.state, from)?, self.names.system(&self.state, to)?);
            let lane: Lane = Lane { from, to: Some(to), sectors: *sectors.get_ref(), degrees: 0 };
            self.add_checked(sectors, Change::LaneSet { id: self.state.next_lane_id(), lane })?;
        }
        for spanned in &self.file.open_lanes {
            let (entry, id): (_, LaneId) = (spanned.get_ref(), self.state.next_lane_id());
            let from: SystemId =
                self.names.system(&self.state, self.names.required(spanned, "from", &entry.from)?)?;
            let degrees: i16 = entry.degrees.round().rem_euclid(360.0) as i16;
            self.add_checked(
                spanned,
                Change::LaneSet { id, lane: Lane { from, to: None, sectors: entry.sectors, degrees } },
            )?;
            let key: Option<String> =
                entry.id.as_ref().map(|id: &Value| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
            self.names.open_lanes.extend(key.map(|key| (id, key.trim_start_matches('#').to_owned())));
        }
        Ok(())
    }

    fn place_ships(&mut self, spanned: &Spanned<ShipsEntry>) -> Found<()> {
        let entry: &ShipsEntry = spanned.get_ref();
        let owner: FactionId =
            self.names.player(&self.state, self.names.required(spanned, "owner", &entry.owner)?)?;
        let at: Sector = self.names.sector(&self.state, self.names.required(spanned, "at", &entry.at)?)?;
        let fleet =
            entry.fleet.as_ref().map(|side| self.names.fleet(&self.state, owner, side)).transpose()?;
        let group: Group = Group { at, owner, fleet, warp: entry.warp };
        self.add_checked(spanned, Change::ShipsPlaced { group, count: entry.count.unwrap_or(1) })
    }

    fn equip(&mut self, spanned: &Spanned<PlayerEntry>) -> Found<()> {
        let entry: &PlayerEntry = spanned.get_ref();
        let player: FactionId =
            self.names.player(&self.state, self.names.required(spanned, "faction", &entry.faction)?)?;
        let counters: [(Counter, u16); 10] = [
            (Counter::Production, entry.production),
            (Counter::Research, entry.research),
            (Counter::Culture, entry.culture),
            (Counter::Ascendancy, entry.ascendancy.unwrap_or(1)),
            (Counter::Weapons, entry.weapons),
            (Counter::Shields, entry.shields),
            (Counter::Commands, entry.commands.unwrap_or(5)),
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
            let from: FactionId =
                self.names.player(&self.state, self.names.required(held, "from", &held.get_ref().from)?)?;
            let (card, exhausted) = (held.get_ref().card.unwrap_or(1), held.get_ref().exhausted);
            // Several players may name one card by default; each then takes the next that is free.
            let is_out =
                |card: &u8| self.state.agreements.iter().any(|it| (it.from, it.card) == (from, *card));
            let card: u8 =
                if is_out(&card) { (1..=3).find(|card| !is_out(card)).unwrap_or(card) } else { card };
            self.add_checked(
                held,
                Change::AgreementHeld(Agreement { from, card, holder: player, exhausted }),
            )?;
        }
        self.deal_cards(player, entry)
    }

    fn deal_cards(&mut self, player: FactionId, entry: &PlayerEntry) -> Found<()> {
        let starting =
            self.state.catalogue.cards_of(player, CardKind::Advancement).filter(|card| card.starting);
        for card in starting.map(|card| card.id).collect::<Vec<CardId>>() {
            self.add(Change::CardHeld { player, card, holding: Some(Holding::Ready) });
        }
        let lists: [(&Vec<Name>, Option<Holding>); 4] = [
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
            let holding: Holding = Holding::Project(project.get_ref().committed);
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

    fn place_borg(&mut self) -> Found<()> {
        let borg = &self.file.borg;
        for cube in &borg.cubes {
            self.add_checked(cube, Change::CubePlaced { at: self.names.sector(&self.state, cube)? })?;
        }
        for cube in &borg.activated {
            self.add(Change::CubeActivated { at: self.names.sector(&self.state, cube)? });
        }
        let counters = [
            (BorgCounter::Reshuffles, borg.reshuffles),
            (BorgCounter::Generation, borg.generation),
            (BorgCounter::Delay, borg.delay),
        ];
        counters
            .into_iter()
            .filter(|it| it.1 > 0)
            .for_each(|(counter, to)| self.add(Change::BorgCounted { counter, to }));
        Ok(())
    }

    fn deplete_decks(&mut self) -> Found<()> {
        for (lists, is_underneath) in [(&self.file.drawn, false), (&self.file.underneath, true)] {
            for (deck, names) in lists {
                let deck = self.names.one_of("deck", deck, &DECK_KEYS)?;
                for name in names {
                    let Some(&name) = self.names.drawn(&self.state, deck, name)?.first() else { continue };
                    self.add(Change::Drew { deck, name });
                    if is_underneath {
                        self.add(Change::PutUnderneath { deck, name });
                    }
                }
            }
        }
        Ok(())
    }

    fn set_turn(&mut self) -> Found<()> {
        let file: &CaseFile = self.file;
        let first: Side = self.state.players.first().map_or(Side::Borg, |player| player.faction.into());
        let turn: Side = file.turn.as_ref().map_or(Ok(first), |name| self.names.side(&self.state, name))?;
        let first_step: Option<String> =
            file.steps.first().and_then(|step| step.get_ref().get("do")?.as_str().map(crate::loose));
        let phase: Phase = match &file.phase {
            Some(name) => self.names.one_of(
                "phase",
                name,
                &[("building", Phase::Building), ("command", Phase::Command)],
            )?,
            None if first_step.is_some_and(|step| BUILDING_STEPS.contains(&step.as_str())) => Phase::Building,
            None => Phase::Command,
        };
        let stage: Stage = match &file.stage {
            Some(name) => self.names.one_of("stage", name, &STAGE_KEYS)?,
            None => Stage::Turn(turn, phase),
        };
        let mut cards: Vec<TurnCard> = Vec::new();
        for entry in &file.turn_order {
            let holder: Side =
                entry.holder.as_ref().map_or(Ok(Side::Borg), |name| self.names.side(&self.state, name))?;
            cards.push(TurnCard { holder, number: entry.number, revealed: true, played: entry.played });
        }
        self.add(Change::RoundBegan { round: file.round.unwrap_or(1) });
        self.add(Change::TurnCardsSet(if cards.is_empty() {
            cards_as_listed(&self.state, stage)
        } else {
            cards
        }));
        self.add(Change::StageReached(stage));
        Ok(())
    }

    fn make_marks(&mut self) -> Found<()> {
        for spanned in &self.file.marks {
            let (entry, names, state) = (spanned.get_ref(), &self.names, &self.state);
            let mark: Mark = Mark {
                system: entry.system.as_ref().map(|name| names.system(state, name)).transpose()?,
                card: entry.card.as_ref().map(|name| names.card(state, name, None)).transpose()?,
                rival: entry.rival.as_ref().map(|name| names.player(state, name)).transpose()?,
                ..Mark::new(names.side(state, names.required(spanned, "owner", &entry.owner)?)?, &entry.name)
            };
            self.add(Change::Marked {
                mark,
                count: entry.count.unwrap_or(1),
                until: entry.until.unwrap_or(Until::Removed),
            });
        }
        Ok(())
    }
}

pub(super) const STAGE_KEYS: [(&str, Stage); 4] = [
    ("set-up", Stage::SetUp),
    ("initiative", Stage::Initiative),
    ("recharge", Stage::Recharge),
    ("over", Stage::Over),
];

/// What a case takes for granted: Home Systems and the Hub began the game on the map.
pub(super) fn starts_fixed(state: &State, system: SystemId) -> bool {
    state.home_owner(system).is_some() || state.disc_at(system).is_some_and(|disc| disc.kind == DiscKind::Hub)
}

pub(super) fn starbases_by(state: &State, player: FactionId) -> u16 {
    state.systems().map(|system| u16::from(system.starbase == Some(Starbase { by: Some(player) }))).sum()
}

/// Turn Order as the players are listed, with the Borg last.
pub(super) fn cards_as_listed(state: &State, stage: Stage) -> Vec<TurnCard> {
    let holders: Vec<Side> =
        state.players.iter().map(|player| player.faction.into()).chain([Side::Borg]).collect();
    let current: Option<usize> =
        holders.iter().position(|&it| matches!(stage, Stage::Turn(side, _) if side == it));
    let card = |(index, holder): (usize, Side)| TurnCard {
        holder,
        number: u8::try_from(index + 1).ok(),
        revealed: true,
        played: current.is_none_or(|current| index <= current),
    };
    holders.into_iter().enumerate().map(card).collect()
}
