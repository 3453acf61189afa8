//! Every byte that one seat is sent is the same in a twin of the game, in which its Rivals' secrets are others.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use viewscreen_engine::{Bot, FactionId, Game, Oracle, Silent, Stage};
use viewscreen_host::play::calculator::Calculator;
use viewscreen_host::session::Session;
use viewscreen_host::{Host, Viewer};

use crate::phone::{Phone, Response};
use crate::rig::Table;
use crate::twin::with_other_secrets;

const OWN: &str = "federation";
const MOST_ROUNDS: u16 = 30;

/// The Vulcans have a hidden Agenda, and Turn Order is dealt face down.
fn new_game(bot: &mut Bot) -> Game {
    let mut new = bot.new_game_of(4);
    new.seats
        .iter_mut()
        .zip([OWN, "vulcan", "klingon", "romulan"])
        .for_each(|(seat, it)| seat.faction = it.into());
    new.config.rules = Default::default();
    Game::new(new).unwrap()
}

fn looks(game: &Game) -> [Value; 8] {
    let battle = json!({ "tab": "ask", "battle": Calculator::new(game.state(), OWN.into()) });
    let plain = |tab: &str| json!({ "tab": tab });
    let [now, console, map, table] = ["now", "console", "map", "table"].map(plain);
    let home = json!({ "tab": "map", "selected": { "sector": "Vulcan" } });
    [now, console, map, table, home, json!({ "tab": "ask", "text": "attack vulcan" }), battle, plain("photo")]
}

struct Sitting {
    table: Table,
    own: Phone,
    vulcans: Phone,
}

impl Sitting {
    fn of(game: &Game) -> Self {
        let table = Table::of(Session::in_memory(game.clone()), None);
        Self { own: table.seated(OWN), vulcans: table.seated("vulcan"), table }
    }

    fn show(&self, game: Game, look: &Value) -> Response {
        self.table.with(|host, _| *host = Host::new(Session::in_memory(game)));
        self.own.post("/screen", &json!({ "look": look }))
    }
}

/// Takes one action. While a Rival is asked in secret, nothing of the question is sent.
fn step(bot: &mut Bot, game: &mut Game, sitting: &Sitting, secret_questions: &mut usize) {
    game.play(bot.order(game.state()).unwrap(), &mut Silent).unwrap();
    while let Some(question) = game.question().cloned() {
        if !game.state().onlooker(Some(OWN.into())).sees_question(&question) {
            let sent = sitting.show(game.clone(), &json!({ "tab": "now" })).json();
            let foot = sent["foot"].as_str().unwrap();
            assert!(!foot.contains(&question.prompt), "{foot}");
            // A step that the table has yet to carry out comes before any question.
            let is_waiting =
                sitting.table.with(|host, _| host.view(Viewer::Spectator).position.playback.cue.is_none());
            assert!(
                !is_waiting || (foot.contains("A secret question.") && !foot.contains("data-deed")),
                "{foot}"
            );
            *secret_questions += 1;
        }
        let (answer, _) = bot.answer(game.state(), &question).unwrap();
        game.answer(answer, &mut Silent).unwrap();
    }
}

#[test]
fn no_byte_sent_to_a_seat_depends_on_a_rivals_secret() {
    let whole_games: Option<u64> = std::env::var("PHONE_GAMES").ok().map(|it| it.parse().unwrap());
    let (games, most_actions) = whole_games.map_or((3, 42), |games| (games, usize::MAX));
    let (mut kinds, mut secret_questions, mut screens, mut bytes) = (BTreeMap::new(), 0, 0, 0);
    let first = std::env::var("PHONE_FIRST_SEED").map_or(0, |it| it.parse().unwrap());
    for seed in first..first + games {
        println!("seed {seed}");
        let mut bot = Bot::new(seed);
        let mut game = new_game(&mut bot);
        let (one, other) = (Sitting::of(&game), Sitting::of(&game));
        for (action, look) in looks(&game).iter().cycle().enumerate().take(most_actions) {
            step(&mut bot, &mut game, &one, &mut secret_questions);
            if game.state().stage() == Stage::Over || game.state().round() > MOST_ROUNDS {
                break;
            }
            let twin = with_other_secrets(&game, FactionId::from(OWN), &mut kinds);
            let sent = one.show(game.clone(), look);
            assert_eq!(sent.status, 200);
            assert_eq!(sent, other.show(twin, look), "seed {seed}, action {action}");
            (screens, bytes) = (screens + 1, bytes + sent.body.len());
            if (seed, action) == (0, 0) {
                assert_ne!(
                    one.vulcans.screen("console"),
                    other.vulcans.screen("console"),
                    "their holder sees them"
                );
            }
        }
    }
    assert_eq!(Vec::from_iter(kinds.into_keys()), ["Turn Order", "a card", "an answer"]);
    assert!(secret_questions > 0);
    println!("{games} games: {screens} screens of {bytes} bytes, and {secret_questions} secret questions");
}
