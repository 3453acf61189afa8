//! The audit reads as a story.

use viewscreen_engine::{Answer, Battle, Bot, Change, Counter, Game, Group, Order, Sector, Silent, Value};
use viewscreen_host::audit::Timeline;

use crate::game;

const RISA: &str = r#"
    mode = "assist"
    players = [{ faction = "klingon", culture = 6 }, { faction = "federation" }]
    ships = [{ owner = "klingon", at = "Risa", count = 2 }, { owner = "federation", at = "Risa", count = 1 }]
"#;

fn story(game: &Game) -> Vec<String> {
    let timeline = Timeline::of(game);
    let told = timeline.episodes().iter().skip(1);
    told.map(|it| format!("{:?} {} | {}", it.entries, it.title, it.outcome)).collect()
}

#[test]
fn a_correction_is_titled_by_what_it_changed() {
    let mut game = game(RISA);
    let count = |counter, by| vec![Change::Counted { player: "klingon".into(), counter, by }];
    (0..5).for_each(|_| game.correct(count(Counter::Culture, -1), "", &mut Silent).unwrap());
    game.correct(count(Counter::Ascendancy, 1), "", &mut Silent).unwrap();
    let ships = Change::ShipsPlaced {
        group: Group::loose("federation".into(), Sector::System("Risa".into())),
        count: 2,
    };
    game.correct(vec![ships], "forgot them", &mut Silent).unwrap();
    assert_eq!(
        story(&game),
        [
            "1..=6 Klingons: Culture −5, Ascendancy +1 | ",
            "7..=7 Federation: place 2 Ships at Risa (forgot them) | "
        ]
    );
    assert_eq!(Timeline::of(&game).rows()[1].title, "Klingons: Culture -1, now 5");
}

#[test]
fn an_action_holds_its_checks_answers_and_second_tries() {
    let (mut game, risa) = (game(RISA), Sector::System("Risa".into()));
    game.correct(vec![Change::Confirmed(vec![Value::Sector(risa)])], "", &mut Silent).unwrap();
    game.play(Order::new("klingon".into(), Battle { at: risa }), &mut Silent).unwrap();
    game.answer(Answer::Dice(vec![1, 1]), &mut Silent).unwrap();
    game.undo().unwrap();
    game.answer(Answer::Dice(vec![6, 2]), &mut Silent).unwrap();
    game.answer(Answer::Dice(vec![1]), &mut Silent).unwrap();
    let timeline = Timeline::of(&game);
    let [_, battle] = timeline.episodes() else { panic!("{:?}", story(&game)) };
    assert_eq!((battle.entries.clone(), battle.lead), (1..=6, 2));
    assert_eq!(battle.outcome, "Federation lose a Ship");
    assert_eq!(timeline.rows()[1].title, "Checked: all as recorded");
    assert_eq!(timeline.tags_of(battle), ["second try"]);
}

#[test]
fn episodes_hold_every_entry_once_and_none_is_untitled() {
    let mut bot = Bot::new(3);
    let mut game = Game::new(bot.new_game_of(3)).unwrap();
    (0..150).for_each(|_| bot.step(&mut game).unwrap());
    let timeline = Timeline::of(&game);
    assert!(timeline.episodes().iter().flat_map(|it| it.entries.clone()).eq(0..game.entries().len()));
    for row in timeline.rows() {
        assert!(!["", "Correction", "Answer"].contains(&row.title.as_str()), "entry {}", row.entry);
        assert!(timeline.episode_of(row.entry).unwrap().entries.contains(&row.entry));
    }
}
