//! The rules of Star Trek: Ascendancy, with no I/O, clock or ambient randomness.
//!
//! An [`Order`] is judged against the [`State`], then resolves into [`Fact`]s, pausing on a
//! [`Question`] whenever it needs a choice, a roll or a draw. A [`Game`] is the list of what was
//! entered; opening one folds its facts. Rule numbers are those of the Unofficial Complete Rulebook 4.0.
//!
//! ```
//! use viewscreen_engine::{Answer, Battle, Case, Order, Sector, Silent, Topic, Verdict};
//!
//! let position = r#"
//!     players = [{ faction = "klingon" }, { faction = "federation" }]
//!     ships = [{ owner = "klingon", at = "Risa", count = 2 }, { owner = "federation", at = "Risa", count = 1 }]
//! "#;
//! let mut game = Case::parse(position)?.into_game();
//! let risa = Sector::System("Risa".into());
//! let attack = Order::new("klingon".into(), Battle { at: risa });
//! assert_eq!(game.state().judge(&attack), Verdict::Legal);
//!
//! // `Silent` answers nothing, so the battle pauses for each roll.
//! game.play(attack, &mut Silent)?;
//! assert_eq!(game.question().map(|question| question.topic), Some(Topic::HitRoll));
//! game.answer(Answer::Dice(vec![6, 2]), &mut Silent)?;
//! game.answer(Answer::Dice(vec![1]), &mut Silent)?;
//! assert_eq!(game.state().ships_in("federation".into(), risa), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layers, from the bottom up. Each uses only those before it.
mod vocabulary;

mod state;

mod procedure;

mod chapters;

mod game;

mod case;
mod selfplay;

pub use case::{Case, Outcome};
pub use chapters::borg::{Activate, BorgBuild, Threat};
pub use chapters::cards::Use;
pub use chapters::combat::{
    Battle, Circumstance, Combatant, Contest, CubeStatus, Effort, Ending, Engage, Fight, Invade,
    MOST_BORG_WORLDS, MOST_ENGAGED_NODES, MOST_ENGAGED_SHIPS, Odds, Party, RolledDie, Throw,
};
pub use chapters::dominion::{
    CrossWormhole, DeclareNeutrality, DiscardCard, ExpelInfiltrator, FEWEST_AT_WAR, MoveInfiltrator, PlayCard,
};
pub use chapters::economy::{
    Ascend, Build, Buildable, Buy, Colonise, CommissionFleet, CommissionStarbase, Commit, Disband, Hegemony,
    HuntAgent, IncomeItem, Launch, PlaceAgent, Progress, RecallAgent, Recharge, Reinforce, Reminder, Revoke,
    Scrap, Scrappable, Stock, Trade, TransportAgent, Upgrade, Ware,
};
pub use chapters::movement::{
    AddWarp, Attach, Brave, EnterWarp, ExitWarp, Explore, Impulse, Mulligan, Swing, Way,
};
pub use chapters::round::{EndPhase, EndTurn, Initiative, RollDice, STARTING_SHIPS, SetUp, TakeStock};
pub use chapters::{Action, Order};
pub use game::{
    Audience, Cause, Entry, Game, Line, LineKind, Memo, NewGame, NewGameError, Onlooker, PlayError, Seat,
    Step, Waiting,
};
pub use procedure::{Ask, Chance, Choice, Oracle, Price, Question, Refusal, Silent, Verdict};
pub use selfplay::{Bot, Played, Players};
pub use state::{
    Agreement, Alliance, Answer, BorgCounter, Change, Clash, Counter, Die, Fact, Feature, Ghost, Group,
    Holding, Lane, Layout, Mark, NoteKind, Origin, Phase, Piece, Placement, Player, Spire, Stage, Standing,
    Starbase, State, Status, System, Tally, TurnCard, Until, Value, Victory,
};
pub use vocabulary::{
    Area, BorgLevel, Card, CardId, CardKind, Catalogue, Config, Deck, Disc, DiscKind, DiscRule, Drawn,
    Faction, FactionId, FleetSide, LaneId, MOST_PLAYERS, MOST_TYPED_BYTES, MarkName, Mode, PointMm, Ratings,
    Resource, Resources, Rule, RuleOption, Rulebook, Rules, Sector, SetId, Side, Sites, Sizes, Skill,
    StartingLevel, SystemId, Topic, Track, Tracked, TypedError, decode_typed, folded, loose,
};

/// The words in which a card says what it does.
pub mod card_rules {
    pub use crate::vocabulary::{
        Basis, CombatRule, Cost, Decks, Dice, Does, EconomyRule, Event, Feat, Ground, Income, Measure,
        Pieces, Purchase, Sharing, Terms, When,
    };
}
