//! What holds of every game. `SEEDS=N` tries more of them.

use viewscreen_engine::{Case, Cause, Game, State, Waiting};
use viewscreen_host::audit::{
    Challenge, LEDGER_COLUMNS, Ledger, Replay, Ruling, Timeline, case_file, start_of_action,
};
use viewscreen_host::session::Session;

use crate::support::{Saved, Table, new_game, rounds};

fn seeds() -> std::ops::Range<u64> {
    0..rounds("SEEDS", 2)
}

fn moment(game: &Game) -> (State, Option<Waiting>) {
    (game.state().clone(), game.waiting().cloned())
}

#[test]
fn a_reopened_game_equals_the_live_one_at_every_entry() {
    let mut pauses: usize = 0;
    for seed in seeds() {
        let ((saved, mut live), mut table) = (Saved::start(new_game()), Table::new(seed));
        let mut states = vec![live.game().state().clone()];
        for _ in 0..100 {
            live.edit(|game| table.act(game)).unwrap();
            states.push(live.game().state().clone());
            let reopened = Session::read(&saved.path).unwrap();
            assert_eq!((reopened.game().entries(), reopened.times()), (live.game().entries(), live.times()));
            assert!(moment(reopened.game()) == moment(live.game()), "seed {seed}, entry {}", states.len());
            assert_eq!(reopened.game().can_redo(), live.game().can_redo());
            pauses += usize::from(live.game().question().is_some());
        }
        let reopened = Session::read(&saved.path).unwrap();
        assert!(states.iter().enumerate().all(|(entry, state)| reopened.game().state_after(entry) == *state));
    }
    assert!(pauses > 5, "too few of the games were reopened in the middle of an action");
}

#[test]
fn undoing_to_the_start_and_redoing_after_a_restart_restores_every_moment() {
    for seed in seeds() {
        let (saved, mut session) = Saved::start(Table::play(seed, 150));
        let mut moments: Vec<(State, Option<Waiting>)> = Vec::new();
        let undo_all = |game: &mut Game| {
            while game.next_undo().is_some() {
                moments.push(moment(game));
                game.undo()?;
            }
            Ok(())
        };
        session.edit(undo_all).unwrap();
        drop(session);

        let mut game = Session::open(&saved.path).unwrap().game().clone();
        assert!(game.state() == new_game().state() && moments.len() > 50);
        while let Some(expected) = moments.pop() {
            game.redo().unwrap();
            assert!(moment(&game) == expected, "seed {seed}, {} from the end", moments.len());
        }
    }
}

#[test]
fn a_timeline_kept_up_entry_by_entry_is_the_one_read_at_once_and_its_ledgers_balance() {
    for seed in seeds() {
        let (mut game, mut table, mut timeline) = (new_game(), Table::new(seed), Timeline::default());
        for _ in 0..200 {
            table.act(&mut game).unwrap();
            timeline.catch_up(&game);
        }
        assert_eq!(timeline.rows(), Timeline::of(&game).rows());
        for player in game.state().players().iter().map(|it| it.faction) {
            let held = LEDGER_COLUMNS.map(|counter| i64::from(game.state().counter(player, counter)));
            assert_eq!(Ledger::of(player, &game, &timeline).balance(), held, "seed {seed}, {player}");
        }
    }
}

#[test]
fn a_challenge_upholds_every_legal_action_and_its_case_file_reproduces_it() {
    for seed in seeds() {
        let game = Table::play(seed, 150);
        let mut last: Option<usize> = None;
        for (entry, step) in game.steps_in_effect() {
            // Only actions that ran to their end with nothing put in from outside.
            last = if step.paused { last } else { Some(entry) };
            last = last.filter(|_| matches!(step.cause, Cause::Order(_) | Cause::Answer));
            let Some(last) = last.filter(|_| start_of_action(&game, entry) == Some(entry)) else { continue };
            let context = format!("seed {seed}, entry {entry}: {}", game.headline(entry));
            let [own, _] = Challenge::of(&game, last).unwrap().opinions;
            assert_eq!((own.ruling, own.replay), (Ruling::Legal, Some(Replay::Same)), "{context}");

            let outcome = Case::parse(&case_file(&game, last)).and_then(Case::run).unwrap();
            assert_eq!(outcome.refused, None, "{context}");
            let (again, then) = (outcome.game.state(), game.state_after(last));
            let pieces = |state: &State| {
                let mut pieces: Vec<String> = state
                    .groups()
                    .map(|(it, count)| format!("{} {} {count}", it.owner, state.sector_name(it.at)))
                    .collect();
                pieces.extend(state.players().iter().map(|it| state.reserves(it.faction).to_string()));
                pieces.sort();
                pieces
            };
            assert!(pieces(again) == pieces(&then), "{context}\n{}", case_file(&game, last));
        }
    }
}
