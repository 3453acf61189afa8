//! Self-play with the table doing the laying. The sights are made up, with a camera's wobble, so that many turns are quick.

use std::time::Duration;

use viewscreen_engine::*;
use viewscreen_host::demo;
use viewscreen_host::mirror::{Mirror, NoticeKind};
use viewscreen_host::watch::{Sight, table_mm};
use viewscreen_markers::vision::{self, Evidence, Mapping, OpenLane, Table};
use viewscreen_markers::{MarkerId, Picture};

const ORDERS: usize = 120;

/// Leaves new lanes and discs to the table.
struct Hands<'a>(&'a mut Bot);

impl Oracle for Hands<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let is_for_table = matches!(question.ask, Ask::Place(_) | Ask::Draw { deck: Deck::Discs, .. });
        if is_for_table { None } else { self.0.answer(state, question) }
    }
}

fn table_for(game: &Game) -> Layout {
    let (state, mut layout) = (game.state(), game.state().layout());
    let needs_disc = match game.question().map(|it| (&it.ask, it.at)) {
        Some((Ask::Place(ghost), _)) => {
            layout = layout.with(ghost, &ghost.suggestion);
            Some(ghost.id).filter(|_| ghost.with_disc && ghost.suggestion.to.is_none())
        }
        Some((_, at)) => state
            .lanes()
            .filter(|(_, it)| it.to.is_none() && at == Some(it.from.into()))
            .last()
            .map(|it| it.0),
        None => None,
    };
    if let Some((id, top)) = needs_disc.zip(state.drawable(Deck::Discs).first()) {
        layout.discs.insert(top.system(), layout.lane_ends(&layout.lanes[&id]).unwrap().1);
        layout.lanes.get_mut(&id).unwrap().to = Some(top.system());
    }
    layout
}

fn sight_of(state: &State, layout: &Layout, time: Duration) -> Sight {
    let marker = |system| MarkerId(state.catalogue().disc(system).unwrap().marker.unwrap());
    let mut table = Table { mapping: Some(Mapping::overhead(1920, 1080, 1.1)), ..Table::default() };
    for (&system, mm) in &layout.discs {
        let wobble_degrees = f64::from(marker(system).0) * 77.0 + time.as_secs_f64() * 31.0;
        table.discs.push(vision::Disc::at(marker(system), table_mm(mm.towards(wobble_degrees, 0.9))));
    }
    for &Lane { from, to, sectors, degrees } in layout.lanes.values() {
        let (a, evidence) = (marker(from), Evidence::Present);
        match to.map(marker) {
            Some(b) => table.lanes.push(vision::Lane {
                a: a.min(b),
                b: a.max(b),
                sectors,
                span_mm: 0.0,
                evidence,
                laid: true,
            }),
            None => table.open_lanes.push(OpenLane { from: a, degrees: degrees.into(), sectors, evidence }),
        }
    }
    let picture = Picture::from_luma(1, 1, vec![0]).unwrap();
    Sight { time, picture, table, view: None, is_settled: true, is_anchored: true }
}

#[test]
fn a_table_laid_as_the_game_asks_answers_every_time_and_draws_no_warning() {
    let (mut answered, mut failures) = (0, Vec::new());
    for seed in 0..4 {
        let (mut game, mut bot, mut time) = (demo::game().unwrap(), Bot::new(seed), Duration::ZERO);
        let mut mirror = Mirror::of_known_table(&game);
        for _ in 0..ORDERS {
            let (truth, before, asked) = (table_for(&game), game.entries().len(), game.question().cloned());
            for _ in 0..2 {
                time += Duration::from_secs(7);
                let sight = sight_of(game.state(), &truth, time);
                mirror.keep_up(&mut game, &sight, &mut Hands(&mut bot)).unwrap();
                if game.entries().len() > before {
                    break;
                }
            }
            let notices: Vec<_> = mirror.notices().filter(|it| it.kind != NoticeKind::Caution).collect();
            if !notices.is_empty() || (game.entries().len() > before) != asked.is_some() {
                failures.push(format!(
                    "seed {seed}, asked {asked:?}: {notices:?}, {:?}",
                    game.entries().get(before)
                ));
                break;
            }
            if asked.is_some() {
                answered += 1;
            } else if let Some(order) = bot.order(game.state()) {
                game.play(order, &mut Hands(&mut bot)).unwrap();
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(answered >= 15, "{answered}");
}

/// Each lane's ends and length, whatever its id.
fn lanes_of(state: &State) -> Vec<(Option<SystemId>, Option<SystemId>, u8)> {
    let ends =
        |(_, lane): (_, &Lane)| (lane.to.min(Some(lane.from)), lane.to.max(Some(lane.from)), lane.sectors);
    let mut lanes: Vec<_> = state.lanes().map(ends).collect();
    lanes.sort();
    lanes
}

#[test]
fn assist_keeps_the_map_of_a_game_that_it_is_told_nothing_about() {
    let (mut grown, mut failures) = (0, Vec::new());
    for seed in 10..14 {
        let (mut played, mut game, mut bot) = (demo::game().unwrap(), demo::game().unwrap(), Bot::new(seed));
        let (mut config, mut time) = (game.state().config().clone(), Duration::ZERO);
        config.mode = Mode::Assist;
        game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        let (mut mirror, mut shown) = (Mirror::of_known_table(&game), None);
        for _ in 0..ORDERS {
            let truth = played.state().layout();
            if shown.replace(truth.clone()).as_ref() != Some(&truth) {
                for _ in 0..2 {
                    time += Duration::from_secs(7);
                    mirror.keep_up(&mut game, &sight_of(played.state(), &truth, time), &mut Silent).unwrap();
                }
                let notices: Vec<_> = mirror.notices().filter(|it| it.kind != NoticeKind::Caution).collect();
                let (own, real) = (lanes_of(game.state()), lanes_of(played.state()));
                if !notices.is_empty() || own != real {
                    let last = played.entries().last();
                    failures.push(format!("seed {seed}: {notices:?}\n{own:?}\n{real:?}\n{last:?}"));
                    break;
                }
            }
            if played.state().stage() != Stage::Over {
                bot.step(&mut played).unwrap();
            }
        }
        grown += game.state().lanes().count();
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(grown > 4 * demo::game().unwrap().state().lanes().count() + 15, "{grown}");
}
