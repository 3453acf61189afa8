//! The questions that the audit answers.

use viewscreen_engine::{Answer, Change, Counter, Game, Resources, Side, Silent, Value};
use viewscreen_host::audit::{
    Challenge, Course, Filter, Kind, Ledger, Remedy, Replay, Ruling, Timeline, photos_round, scratch_after,
    settle, tallies, undo_warning,
};
use viewscreen_host::session::Session;

use crate::support::{jpeg, order, position, remark};

pub(crate) const BORDER: &str = r#"
    turn = "federation"
    players = [
      { faction = "federation", name = "<script>", production = 4, culture = 2, holds = [{ from = "klingon" }] },
      { faction = "klingon" },
    ]
    lanes = [["Earth", "Indri VIII", 2], ["Kronos", "Risa", 3]]
    systems = [{ name = "Indri VIII", control = "klingon", nodes = "RC" }]
    ships = [{ owner = "federation", at = "Indri VIII" }, { owner = "klingon", at = "Kronos" }]
"#;
const HEGEMONY: &str = r#"{ do = "hegemony", at = "Indri VIII" }"#;
const SHIPS: &str = r#"{ do = "build", what = "ship", at = "Earth", count = 3 }"#;

pub(crate) fn border(phase: &str) -> Game {
    position(&format!("phase = \"{phase}\"\n{BORDER}"))
}

/// Entries: 1 a Hegemony, 2 its roll of 2, 3 an undo, 4 a roll of 1, 5 Ships built out of phase.
pub(crate) fn quarrel() -> Game {
    let mut game = border("command");
    game.play(order("federation", HEGEMONY), &mut Silent).unwrap();
    game.answer(Answer::Dice(vec![2]), &mut Silent).unwrap();
    game.undo().unwrap();
    game.answer(Answer::Dice(vec![1]), &mut Silent).unwrap();
    game.overrule(order("federation", SHIPS), "<img src=x onerror=alert(1)>", &mut Silent).unwrap();
    game
}

#[test]
fn the_timeline_is_searched_and_filtered() {
    let timeline = Timeline::of(&quarrel());
    let found = |filter: Filter| timeline.matching(&filter);
    assert_eq!(found(Filter { only_overruled: true, ..Filter::default() }), [5]);
    assert_eq!(found(Filter { kind: Some(Kind::Roll), ..Filter::default() }), [2, 4]);
    assert!(timeline.rows()[3].title.starts_with("Undo entry 3: "));
    assert_eq!(found(Filter { kind: Some(Kind::Diplomacy), ..Filter::default() }), [1, 2, 4]);
    assert_eq!(found(Filter { system: Some("Indri VIII".into()), ..Filter::default() }), [0, 1, 2, 3, 4]);
    assert_eq!(found(Filter { words: "EARTH build onerror".to_owned(), ..Filter::default() }), [5]);
    let klingons = Some(Side::Player("klingon".into()));
    assert_eq!(found(Filter { side: klingons, system: Some("Earth".into()), ..Filter::default() }), [0]);
    assert_eq!(timeline.rows()[5].heading, "Round 1 · Federation");
}

#[test]
fn an_undo_past_a_roll_warns_and_both_outcomes_stay_on_record() {
    let mut game = quarrel();
    assert_eq!(undo_warning(&game), [""; 0]);
    let timeline = Timeline::of(&game);
    assert!(timeline.is_undone(2) && !timeline.is_undone(4));
    for entry in [2, 4] {
        let both: String = timeline.retakes_at(entry).map(|it| it.in_words()).collect();
        assert_eq!(
            both,
            "Undone (entry 3): the Federation rolled 2. Stands (entry 5): the Federation rolled 1."
        );
    }
    let tally = tallies(&game).remove(0);
    assert_eq!((tally.counts, tally.by_table, tally.undone), (vec![1, 1, 0, 0, 0, 0], 2, 1));
    game.undo().unwrap();
    assert_eq!(undo_warning(&game), ["the Federation rolled 1"]);
}

#[test]
fn the_ledger_gives_each_cause_and_drops_what_is_undone() {
    let mut game = quarrel();
    let windfall = Change::Gained { player: "federation".into(), resources: Resources::new(9, 0, 0) };
    game.correct(vec![windfall], "", &mut Silent).unwrap();
    game.undo().unwrap();
    let ledger = Ledger::of("federation".into(), &game, &Timeline::of(&game));
    let [.., hegemony, ships] = ledger.postings.as_slice() else { panic!("{ledger:?}") };
    assert!(hegemony.change == [0, 0, -1, 0] && hegemony.cause.contains("Hegemony"), "{hegemony:?}");
    assert_eq!((ships.entry, ships.change, ships.balance), (5, [-3, 0, 0, 0], [1, 0, 1, 1]));
    assert_eq!(Course::of(&game).charts[3].series[0].1.last(), Some(&4), "Ships of the Federation");
}

#[test]
fn a_challenge_sets_the_two_rulebooks_side_by_side_and_changes_nothing() {
    let game = quarrel();
    // Hegemony is Betrayal only under the official rules (13.4).
    let [own, other] = Challenge::of(&game, 4).unwrap().opinions;
    assert_eq!((own.ruling, own.replay), (Ruling::Legal, Some(Replay::Same)));
    assert!(matches!(other.replay, Some(Replay::Differs(_))), "{other:?}");
    for opinion in Challenge::of(&game, 5).unwrap().opinions {
        assert!(matches!(opinion.ruling, Ruling::Illegal(refusal) if refusal.rule.as_str() == "7.7"));
    }
    assert_eq!(
        (Challenge::of(&game, 0), Challenge::of(&game, 3), Challenge::of(&game, 99)),
        (None, None, None)
    );
}

#[test]
fn a_question_posed_on_untracked_counters_is_legal_if() {
    let mut game = border("building");
    let (player, counter) = ("federation".into(), Counter::Production);
    let changes = vec![
        Change::Counted { player, counter, by: -4 },
        Change::Doubted(vec![Value::Counter(player, counter)]),
    ];
    game.correct(changes, "", &mut Silent).unwrap();
    let ruling = |entry: usize, action: &str| {
        Ruling::on(&mut scratch_after(&game, entry).unwrap(), &order("federation", action))
    };
    assert_eq!(ruling(0, SHIPS), Ruling::Legal);
    assert_eq!(ruling(1, SHIPS).reason(), "It is legal if the Federation had at least 3 Production.");
    assert!(matches!(ruling(1, r#"{ do = "build", what = "ship", at = "Risa" }"#), Ruling::Illegal(_)));
}

#[test]
fn a_verdict_is_recorded_and_can_rewind_the_whole_action() {
    let mut game = quarrel();
    settle(&mut game, 5, Remedy::PlayOn, " We all saw it. ").unwrap();
    assert!(game.state() == quarrel().state());
    settle(&mut game, 4, Remedy::Rewind, "").unwrap();
    assert!(game.state() == border("command").state() && game.waiting().is_none());
    let timeline = Timeline::of(&game);
    let verdict = &timeline.remarks_on(5).next().unwrap().title;
    assert_eq!(verdict, "On entry 6: The table's verdict: play goes on. We all saw it.");
    assert_eq!(
        timeline.tags(&timeline.rows()[5]).collect::<Vec<&str>>(),
        ["overruled", "undone", "disputed"]
    );
}

#[test]
fn an_entry_has_the_photos_from_just_before_and_just_after_it() {
    let mut session = Session::in_memory(border("command"));
    for fill in 1..=3 {
        (0..2).for_each(|_| session.add_photo(jpeg(fill, 1)).unwrap());
        remark(&mut session, "");
    }
    let ids =
        |entry: usize| photos_round(session.photos(), entry).iter().map(|it| it.id.0).collect::<Vec<u32>>();
    assert_eq!((ids(0), ids(1), ids(3)), (vec![1], vec![2, 3], vec![6]));
}
