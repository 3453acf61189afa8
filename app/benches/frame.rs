//! The time to build one frame of an 8-player, 77-disc game: `cargo bench -p viewscreen --bench frame`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Event, Pos2, RawInput, Rect, pos2, vec2};
use viewscreen::window::{LaunchOptions, Window};
use viewscreen_engine::{
    Bot, Change, Feature, Game, Group, Lane, LaneId, Phase, PointMm, Resources, Sector, Silent, Stage,
    SystemId,
};
use viewscreen_host::play::{Target, Token};

const DISCS: usize = 77;
const COLUMNS: usize = 11;
const FRAMES: u32 = if cfg!(debug_assertions) { 5 } else { 500 };

/// Every disc in a grid of lanes, two thirds of them developed, with 77 groups of Ships and 6 Cubes.
fn crowded_game() -> Result<Game> {
    let mut bot = Bot::new(1);
    let mut new = bot.new_game_of(8);
    (new.config.area, new.config.borg) = (None, viewscreen_engine::BorgLevel::MajorProbe);
    let mut game = Game::new(new)?;
    bot.step(&mut game).map_err(anyhow::Error::msg)?;
    let state = game.state();
    let spare = state.catalogue().discs().map(|disc| disc.name).filter(|&it| !state.is_on_map(it));
    let systems: Vec<SystemId> = state.systems().map(|it| it.id).chain(spare).take(DISCS).collect();
    let players: Vec<_> = state.playing().collect();
    let mut changes = vec![Change::StageReached(Stage::Turn(players[0].into(), Phase::Command))];
    let mut lanes = (1..).map(LaneId);
    for (index, &system) in systems.iter().enumerate() {
        let (column, row, owner) = (index % COLUMNS, index / COLUMNS, players[index % players.len()]);
        let mm = PointMm(column as i32 * 183, row as i32 * 183);
        changes.extend((!state.is_on_map(system)).then_some(Change::SystemPlaced { system, mm: Some(mm) }));
        changes.push(Change::SystemMoved { system, mm });
        let earlier =
            [(column > 0).then(|| index - 1), index.checked_sub(COLUMNS).filter(|_| index % 2 == 0)];
        for (to, id) in earlier.into_iter().flatten().zip(&mut lanes) {
            changes.push(Change::LaneSet {
                id,
                lane: Lane { from: system, to: Some(systems[to]), sectors: 3, degrees: 0 },
            });
        }
        if index % 3 != 2 {
            let features = [Feature::Control(Some(owner)), Feature::Nodes(Resources::new(1, 1, 0))];
            changes.extend(features.map(|feature| Change::SystemSet { system, feature }));
        }
        changes.push(Change::ShipsPlaced { group: Group::loose(owner, system), count: 3 });
    }
    changes.extend((1..=6).map(|cube| Change::CubePlaced { at: Sector::Lane(LaneId(cube * 15), 2) }));
    game.correct(changes, "", &mut Silent)?;
    Ok(game)
}

fn vertices(drawn: &ClippedPrimitive) -> usize {
    if let Primitive::Mesh(mesh) = &drawn.primitive { mesh.vertices.len() } else { 0 }
}

/// The sorted times to build a frame, and to build and tessellate it, while the pointer crosses the map.
fn measure(ctx: &egui::Context, window: &mut Window) -> [Vec<Duration>; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..FRAMES {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            events: vec![Event::PointerMoved(pos2(300.0 + frame as f32 * 2.0, 500.0))],
            ..RawInput::default()
        };
        let began = Instant::now();
        let mut output = ctx.run_ui(input, |ui| window.show(ui));
        times[0].push(began.elapsed());
        let shapes = output.shapes.len();
        let meshes = ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        times[1].push(began.elapsed());
        if frame + 1 == FRAMES {
            println!("  {shapes} shapes, {} vertices", meshes.iter().map(vertices).sum::<usize>());
        }
        output.textures_delta.clear();
    }
    times.iter_mut().for_each(|it| it.sort());
    times
}

fn main() -> Result<()> {
    let (ctx, folder, game) = (egui::Context::default(), tempfile::tempdir()?, crowded_game()?);
    let actor = game.state().acting_player();
    let (ships, _) = game.state().groups_of(actor).next().context("the first player has no Ships")?;
    println!(
        "{} players, {} discs, 1920 by 1080",
        game.state().players().len(),
        game.state().systems().count()
    );
    let mut window = Window::new(
        &ctx,
        LaunchOptions { data_folder: Some(folder.path().into()), ..LaunchOptions::default() },
    );
    window.show_game(game);
    for (name, selection) in
        [("nothing selected", None), ("a Ship selected", Some(Target::Token(Token::Ships(ships))))]
    {
        let began = Instant::now();
        window.select(actor, selection);
        println!("{name}: its menu takes {:.2?}", began.elapsed());
        for (what, times) in ["build", "build and tessellate"].into_iter().zip(measure(&ctx, &mut window)) {
            println!(
                "  {what}: median {:.2?}, 99th percentile {:.2?}",
                times[times.len() / 2],
                times[times.len() * 99 / 100]
            );
        }
    }
    Ok(())
}
