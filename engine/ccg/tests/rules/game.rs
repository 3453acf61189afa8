//! A game at the table.

use viewscreen_ccg::{
    Answer, Attempt, Card, CardType, Case, Deed, Entry, Format, Game, Inquiry, Kind, PlayError, Player,
    Quadrant, Question, Scored, Setup, Site, Source, TimerKind, Verdict,
};

const END_TURN: Deed = Deed::EndTurn { is_time_up: false };

fn solve(player: Player, kind: Kind, points: i16) -> Deed {
    let site = Some(Site { kind, quadrant: Quadrant::Alpha });
    Deed::Score {
        player,
        scored: Scored { name: String::new(), points, source: Source::Mission, site, location: None },
    }
}

fn played(deeds: impl IntoIterator<Item = Deed>) -> Game {
    let mut game = Game::new(Setup::default());
    deeds.into_iter().for_each(|deed| game.play(deed).unwrap());
    let stored = serde_json::to_string(game.journal().entries()).unwrap();
    let reopened = Game::from_entries(serde_json::from_str::<Vec<Entry>>(&stored).unwrap()).unwrap();
    assert_eq!((reopened.state(), reopened.journal().entries()), (game.state(), game.journal().entries()));
    reopened
}

fn mission(name: &str) -> Card {
    Card { card_type: CardType::Mission, name: name.to_owned(), points: 30, ..Card::default() }
}

#[test]
fn a_hundred_points_of_planets_win_only_under_open_rules() {
    let mut game = played([50, 50].map(|points| solve(Player::Two, Kind::Planet, points)));
    let winner = |format| match game.ask_again(2, format).unwrap().verdict {
        Verdict::Legal(Answer::Score { winner, .. }) => winner,
        other => panic!("{other}"),
    };
    assert_eq!([Format::Modern, Format::Open].map(winner), [None, Some(Player::Two)]);

    game.play(solve(Player::Two, Kind::Space, 25)).unwrap();
    assert_eq!(game.state().outcome().unwrap(), "Player 2 wins.");
    assert_eq!(game.play(END_TURN), Err(PlayError::Over));
    game.play(Deed::Strike { player: Player::Two, index: 2 }).unwrap();
    assert_eq!(game.state().ending, None);
    game.undo().unwrap();
    assert!(game.state().ending.is_some());
}

#[test]
fn timers_tick_on_their_owners_turns_and_repairs_need_full_ones() {
    let start = |kind, count| Deed::StartTimer { owner: Player::One, name: "It".to_owned(), kind, count };
    let mut game =
        played([start(TimerKind::Countdown, 2), start(TimerKind::Repair, 1), start(TimerKind::Rotation, 1)]);
    for left in [vec![1, 1, 2], vec![1, 1, 2], vec![1], vec![1], vec![]] {
        game.play(END_TURN).unwrap();
        assert_eq!(Vec::from_iter(game.state().timers.iter().map(|it| it.turns_left)), left);
    }
}

#[test]
fn when_time_is_up_both_players_have_as_many_turns() {
    let mut game = played([solve(Player::One, Kind::Space, 30), Deed::EndTurn { is_time_up: true }]);
    assert_eq!(game.state().ending, None);
    game.play(Deed::EndTurn { is_time_up: true }).unwrap();
    assert_eq!(game.state().outcome().unwrap(), "Player 1 wins, on time.");
}

#[test]
fn a_mission_in_the_wrong_place_needs_overruling() {
    let place = |name, at, overrule| Deed::Place {
        owner: Player::One,
        mission: Box::new(mission(name)),
        at,
        overrule,
    };
    let mut game = played([place("Ash", 0, false), place("Elm", 0, false)]);
    assert!(matches!(game.play(place("Fir", 1, false)), Err(PlayError::Refused(_))));
    game.play(place("Fir", 1, true)).unwrap();
    let line = game.state().spaceline(Quadrant::Alpha);
    let path = game.state().path(line[2], line[0]);
    assert_eq!(Vec::from_iter(path.iter().map(|it| &it.mission.name)), ["Ash", "Fir", "Elm"]);
    assert_eq!(game.journal().step(3).unwrap().overruled.as_ref().unwrap().rule, "4.2");
}

#[test]
fn a_crew_is_secret_until_the_end_and_then_exports_as_a_case() {
    let oru = Card { card_type: CardType::Personnel, name: "Oru".to_owned(), ..Card::default() };
    let inquiry = Box::new(Inquiry::new(|enter| {
        Question::Attempt(Attempt {
            mission: enter(&mission("Ash")),
            team: vec![enter(&oru)],
            theirs: true,
            ..Attempt::default()
        })
    }));
    let mut game = played([Deed::Record { by: Player::One, inquiry, overrule: false }]);
    let told = |game: &Game| {
        format!("{:?} {:?}", game.lines(1), [Format::Modern, Format::Open].map(|it| game.ask_again(1, it)))
    };
    assert!(
        !told(&game).contains("Oru") && told(&game).contains("solved: true") && game.case_file(1).is_none()
    );

    game.play(Deed::Concede(Player::One)).unwrap();
    assert!(told(&game).contains("Oru"));
    let again = Case::parse(&game.case_file(1).unwrap()).unwrap().rulings().unwrap();
    assert_eq!(Some(&again[0].1), game.ask_again(1, Format::Modern).as_ref());
}
