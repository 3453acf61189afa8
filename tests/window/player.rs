//! Someone at the window, who counts their clicks.

use std::path::Path;

use egui::{Key, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use viewscreen::window::{LaunchOptions, Window};
use viewscreen_engine::{Case, Change, Config, Game, State};
use viewscreen_host::Deed;

pub(crate) struct Player {
    pub(crate) harness: Harness<'static, Window>,
    pub(crate) clicks: usize,
    _folder: Option<tempfile::TempDir>,
}

impl Player {
    pub(crate) fn with_data_in(folder: &Path) -> Self {
        Self::launching(LaunchOptions { data_folder: Some(folder.to_owned()), ..LaunchOptions::default() })
    }

    pub(crate) fn launching(launch: LaunchOptions) -> Self {
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_max_steps(40);
        Self {
            harness: builder.build_eframe(|cc| Window::new(&cc.egui_ctx, launch)),
            clicks: 0,
            _folder: None,
        }
    }

    pub(crate) fn at_home() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let player = Self::with_data_in(folder.path());
        Self { _folder: Some(folder), ..player }
    }

    pub(crate) fn in_game(game: Game) -> Self {
        let mut player = Self::at_home();
        player.window().show_game(game);
        player.window().seed_dice(7);
        player.harness.run();
        player
    }

    pub(crate) fn in_case(text: &str) -> Self {
        Self::in_game(Case::parse(text).unwrap().into_game())
    }

    pub(crate) fn window(&mut self) -> &mut Window {
        self.harness.state_mut()
    }

    pub(crate) fn game(&self) -> &Game {
        self.harness.state().game().unwrap()
    }

    pub(crate) fn state(&self) -> &State {
        self.game().state()
    }

    pub(crate) fn configure(&mut self, edit: impl FnOnce(&mut Config)) {
        let mut config = self.state().config().clone();
        edit(&mut config);
        self.window().perform(Deed::Correct(vec![Change::Configured(Box::new(config))]));
        self.harness.run();
    }

    pub(crate) fn buttons(&self) -> Vec<String> {
        let buttons = self.harness.query_all_by_role(Role::Button);
        buttons.filter_map(|node| node.accesskit_node().label()).collect()
    }

    pub(crate) fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Clicks, with the pointer, the button of that name or else the first whose name begins so.
    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        let buttons = self.buttons();
        let found = buttons.iter().find(|it| *it == name).or(buttons.iter().find(|it| it.starts_with(name)));
        let Some(found) = found else { panic!("no button {name:?} among {buttons:#?}") };
        self.harness.get_all_by_role_and_label(Role::Button, found).last().unwrap().click();
        self.harness.run();
        self.clicks += 1;
    }

    /// Presses Done on each step of the Borg's that is due.
    pub(crate) fn carries_out_steps(&mut self) {
        while self.buttons().iter().any(|it| it == "Back") && self.sees(" · Step ") {
            let entries = self.game().entries().len();
            let step = |it: &Self| it.harness.get_by_label_contains(" · Step ").accesskit_node().value();
            let before = step(self);
            self.presses(Key::Space);
            assert!(
                !self.sees(" · Step ") || step(self) != before || self.game().entries().len() > entries,
                "{before:?} stays"
            );
        }
    }

    pub(crate) fn types(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.harness.run();
    }

    pub(crate) fn fills_in(&mut self, field: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, field).focus();
        self.harness.run();
        self.types(text);
    }

    pub(crate) fn presses(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run();
    }

    pub(crate) fn drags(&mut self, from: &str, to: &str) {
        let [from, to] =
            [from, to].map(|name| self.harness.get_by_role_and_label(Role::Button, name).rect().center());
        self.drags_between(from, to);
    }

    pub(crate) fn drags_between(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.harness.run();
    }
}
