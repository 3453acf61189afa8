//! From a case file's position to the facts that lay it out.

pub(super) mod map;
pub(super) mod players;
pub(super) mod turn;

use toml::Spanned;

use super::file::CaseFile;
use super::names::{DECK_KEYS, Found, Names};
use crate::state::{Change, Fact, Mark, State, Until};
use crate::vocabulary::{Config, Deck, Rule, RuleOption, Rulebook, Rules, Topic, loose};

struct Builder<'a> {
    file: &'a CaseFile,
    names: &'a mut Names,
    state: State,
    facts: Vec<Fact>,
}

pub(super) fn lay_out(file: &CaseFile, names: &mut Names) -> Found<Vec<Fact>> {
    let mut builder = Builder { file, names, state: State::default(), facts: Vec::new() };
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
    builder.name_winners()?;
    if !file.unknown.is_empty() {
        builder.add(Change::Doubted(file.unknown.clone()));
    }
    Ok(builder.facts)
}

impl Builder<'_> {
    fn add(&mut self, change: Change) {
        self.state.apply(&change);
        self.facts.push(Fact::new(Rule::CASE, change));
    }

    /// Before set-up a case takes nothing for granted: the `set-up` step deals it all.
    fn is_set_up(&self) -> bool {
        self.file.stage.as_ref().is_none_or(|stage| loose(stage.get_ref()) != "setup")
    }

    /// A number that is not given has its usual value once the game is set up.
    fn or_usual(&self, given: Option<u16>, usual: u16) -> u16 {
        given.unwrap_or(if self.is_set_up() { usual } else { 0 })
    }

    fn add_checked<T>(&mut self, entry: &Spanned<T>, change: Change) -> Found<()> {
        self.state.check_correction(&change).map_err(|message| self.names.error(entry.span(), message))?;
        self.add(change);
        Ok(())
    }

    fn configure(&mut self) -> Found<()> {
        let file = self.file;
        for pack in &file.packs {
            self.add_checked(
                pack,
                Change::PackAdded { name: "pack".to_owned(), text: pack.get_ref().clone() },
            )?;
        }
        let books = [("ucr", Rulebook::Ucr), ("official", Rulebook::Official)];
        let book = file.rules.as_ref().map(|it| self.names.one_of("rulebook", it, &books)).transpose()?;
        let options: Vec<(&str, RuleOption)> =
            RuleOption::all().map(|option| (option.name(), option)).collect();
        let house_rules = file
            .house_rules
            .iter()
            .map(|it| self.names.one_of("option", it, &options))
            .collect::<Found<_>>()?;
        // Only Turn Order cards that lie on the table raise that question.
        let is_asked_who_is_next =
            file.answers.keys().any(|it| loose(it.get_ref()) == loose(Topic::NextTurn.as_str()));
        let implied = is_asked_who_is_next.then_some(Deck::TurnOrder);
        self.add(Change::Configured(Box::new(Config {
            rules: Rules { book: book.unwrap_or_default(), house_rules },
            mode: file.mode,
            sets_left_out: file.sets_left_out.clone(),
            borg: file.borg.level,
            start: file.start,
            area: file.area,
            sizes: file.sizes,
            gamma_quadrant: file.gamma_quadrant,
            late_borg: file.late_borg,
            dominion_war: file.dominion_war,
            table_decks: file.table_decks.iter().copied().chain(implied).collect(),
            untracked: file.untracked.clone(),
            ..Config::default()
        })));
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

    fn make_marks(&mut self) -> Found<()> {
        for spanned in &self.file.marks {
            let (entry, names, state) = (spanned.get_ref(), &self.names, &self.state);
            let mark = Mark {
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
