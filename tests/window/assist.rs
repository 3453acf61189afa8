//! Assist play by its clicks and keys.

use egui::{Key, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use viewscreen::window::{LaunchOptions, Window};
use viewscreen_engine::{
    Answer, Ask, Case, Change, Counter, Game, Group, Mode, Sector, Stage, State, Topic, Tracked, Value,
};
use viewscreen_host::Deed;
use viewscreen_host::assist::is_packed;

const GAME: &str = r#"
mode = "assist"
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [{ name = "Earth", control = "federation", nodes = "PRC" }, { name = "Kronos", control = "klingon", nodes = "PRC" }]
lanes = [["Pulsar", "Argo", 2], ["Argo", "Earth", 3], ["Earth", "Kronos", 2]]
borg = { cubes = ["Pulsar"] }
"#;

struct Assisted {
    harness: Harness<'static, Window>,
    _folder: tempfile::TempDir,
}

impl Assisted {
    fn untracking(untracked: &[Tracked]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let launch =
            LaunchOptions { data_folder: Some(folder.path().to_owned()), ..LaunchOptions::default() };
        let builder = Harness::builder().with_size(vec2(1400.0, 1400.0)).with_max_steps(40);
        let mut harness = builder.build_eframe(|cc| Window::new(&cc.egui_ctx, launch));
        let game = Case::parse(GAME).unwrap().into_game();
        let mut config = game.state().config().clone();
        (config.untracked, config.table_dice) = (untracked.iter().copied().collect(), true);
        config.table_decks.insert(viewscreen_engine::Deck::Borg);
        harness.state_mut().show_game(game);
        harness.state_mut().perform(Deed::Correct(vec![Change::Configured(Box::new(config))]));
        harness.run();
        Self { harness, _folder: folder }
    }

    fn game(&self) -> &Game {
        self.harness.state().game().unwrap()
    }

    fn state(&self) -> &State {
        self.game().state()
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        self.harness.get_all_by_role_and_label(Role::Button, name).last().unwrap().click();
        self.harness.run();
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run();
    }

    fn asked(&self) -> Option<Value> {
        if let Ask::Check(values) = &self.game().question()?.ask {
            values.iter().copied().min()
        } else {
            None
        }
    }
}

#[test]
fn the_borg_alone_begin_a_turn_on_a_check_of_one_key() {
    let mut table = Assisted::untracking(&[Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder]);
    assert!(!table.sees("Federation Production") && !table.sees("Federation Weapons"));
    table.click("Borg turn");
    assert!(!table.state().is_known(Value::Sector(Sector::System("Pulsar".into()))));
    table.click("Run the whole Borg turn");
    let mut checked = Vec::new();
    while let Some(value) = table.asked() {
        checked.push(value);
        table.press(Key::Enter);
        assert!(table.state().is_known(value));
    }
    assert!(table.state().is_known(Value::Sector(Sector::System("Pulsar".into()))));
    assert_eq!(table.game().question().unwrap().topic, Topic::BorgCommand);
    assert_eq!(
        checked.len(),
        1,
        "one screen holds the map, the Cube's Sector, its neighbour and the Borg Tech"
    );
    assert!(
        !table.state().is_known(Value::Sector(Sector::System("Kronos".into()))),
        "it is too far to matter"
    );
}

#[test]
fn untracked_borg_tech_is_asked_for_and_then_offered() {
    let mut table = Assisted::untracking(&[Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder]);
    for button in [
        "Borg turn",
        "Run the whole Borg turn",
        "Borg Tech: nobody holds any",
        "The Klingons hold Neurolytic Pathogen",
    ] {
        table.click(button);
    }
    table.press(Key::Enter);
    table.harness.state_mut().perform(Deed::Answer(Answer::Draw("Move: Target [Home System] (2)".into())));
    assert_eq!(table.game().question().unwrap().topic, Topic::EndBorgTurn);
    assert!(!table.state().is_known(Value::Cards("klingon".into())), "the other cards were not asked for");
}

#[test]
fn a_battle_takes_one_check_whose_counts_are_put_right_on_their_cards() {
    let mut table = Assisted::untracking(&[Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder]);
    let [klingons, federation] =
        ["klingon", "federation"].map(|it| Group::loose(it.into(), Sector::System("Earth".into())));
    let placed = [klingons, federation].map(|group| Change::ShipsPlaced { group, count: 2 });
    table.harness.state_mut().perform(Deed::Correct([&placed[..], &[Change::TurnEnded]].concat()));
    table.harness.run();
    table.press(Key::B);
    table.click("Klingons: Attack the Ships at Earth");
    table.press(Key::Enter);
    table.click("Klingons: Ships at Earth plus 1");
    table.press(Key::Enter);
    assert!(
        matches!(table.game().question().unwrap().ask, Ask::Dice { count: 3, .. }),
        "{:?}",
        table.game().question()
    );
}

#[test]
fn income_takes_in_a_new_colony_as_one_entry() {
    let mut table = Assisted::untracking(&[Tracked::TurnOrder]);
    let production = table.state().counter("klingon".into(), Counter::Production);
    table.click("Income");
    assert_eq!(table.asked(), Some(Value::Sector(Sector::System("Argo".into()))));
    let entries = table.game().entries().len();
    for button in ["Change Argo", "Control Node of the Klingons", "Production Nodes: 1", "Change Earth"] {
        table.click(button);
    }
    table.click("All 3 are right");
    assert_eq!(table.game().entries().len(), entries + 1);
    while table.asked().is_some() {
        table.press(Key::Enter);
    }
    assert_eq!(table.state().counter("klingon".into(), Counter::Production), production + 2);
}

#[test]
fn one_screen_leads_to_referee_play() {
    let mut table = Assisted::untracking(&[Tracked::Resources, Tracked::TurnOrder]);
    table.click("Borg turn");
    table.press(Key::F10);
    for button in ["Rules of this game", "Referee", "Apply", "Income is next", "All right: switch to Referee"]
    {
        table.click(button);
    }
    assert_eq!((table.state().config().mode, table.state().unknown().count()), (Mode::Referee, 0));
    assert_eq!(table.state().stage(), Stage::Recharge);
}

#[test]
fn a_game_is_packed_away_and_laid_out_again_without_a_camera() {
    let mut table = Assisted::untracking(&[Tracked::TurnOrder]);
    table.click("Pack away");
    table.click("All right: pack away");
    assert!(is_packed(table.state()) && table.sees("Bag of the Klingons"));
    table.click("Lay out again");
    assert!(table.sees("Lay Earth."));
    (0..4).for_each(|_| table.press(Key::Enter));
    table.click("Go on to the pieces");
    assert!(!is_packed(table.state()) && table.sees("Control: Klingons"));
    table.click("Everything is back");
    assert!(table.state().sectors().all(|at| table.state().is_known(Value::Sector(at))));
}
