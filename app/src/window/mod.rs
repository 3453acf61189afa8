//! The window. Views draw and push [`Intent`]s; `execute` carries them out once the frame is built.

mod assist;
mod audit;
mod camera;
mod command;
mod describe;
mod dominion;
mod edit;
mod execute;
mod files;
mod intent;
mod look;
mod map;
mod notices;
mod packs;
mod play;
mod rule_summary;
mod search;
mod sheets;
mod start;
mod table;

use std::path::PathBuf;
use std::time::Duration;

pub use camera::Cameras;
use egui::{Context, Rect, Ui, vec2};
pub use intent::Deed;
use intent::{Intent, Outbox};
use look::theme;
pub use map::{Target, Token};
use notices::{Notice, Notices};
use sheets::{Around, Sheet};
use start::NewGameForm;
use table::Table;
use viewscreen_engine::{Catalogue, FactionId, Game, Order};

use crate::packs::Packs;
use crate::session::{Saving, Session};
use crate::settings::{self, Settings};

/// Larger windows are enlarged to look like this one, so that a TV is read from across the table.
const DESIGN_SIZE: egui::Vec2 = vec2(1440.0, 810.0);

const ICON_PNG: &[u8] = include_bytes!("../../../assets/package/viewscreen.png");

/// What the window opens with.
#[derive(Debug, Default)]
pub struct Launch {
    /// A game file or a case file.
    pub game: Option<PathBuf>,
    pub demo: bool,
    /// A picture or a folder of frames, in place of the camera.
    pub source: Option<PathBuf>,
    /// Where settings, games and packs are kept, if not in the user's data folder.
    pub data_folder: Option<PathBuf>,
}

pub struct Window {
    ctx: Context,
    folder: PathBuf,
    settings: Settings,
    packs: Packs,
    screen: Screen,
    sheet: Option<Sheet>,
    notices: Notices,
    /// Off for tests and benchmarks, whose screen is sized in points and would shrink without end.
    follows_screen: bool,
    camera: camera::Camera,
    what_if: Option<audit::WhatIf>,
}

enum Screen {
    Home,
    NewGame(Box<NewGameForm>),
    Play(Box<Table>),
}

/// Opens the window, and returns when it is closed.
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    crate::bug_log::start();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("viewscreen")
        .with_icon(eframe::icon_data::from_png_bytes(ICON_PNG)?)
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([800.0, 500.0])
        .with_maximized(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "Viewscreen",
        options,
        Box::new(|cc| Ok(Box::new(Window { follows_screen: true, ..Window::new(&cc.egui_ctx, launch) }))),
    )
    .map_err(|error| anyhow::anyhow!("cannot open the window, which needs a desktop with OpenGL: {error}"))
}

impl Window {
    pub fn new(ctx: &Context, launch: Launch) -> Self {
        theme::install(ctx);
        let folder = launch.data_folder.unwrap_or_else(settings::data_folder);
        let mut notices = Notices::default();
        let settings = Settings::load(&folder).unwrap_or_else(|error| {
            notices.post(Notice::problem(error.to_string()));
            Settings::default()
        });
        let (packs, left_out) = Packs::installed_with(&folder, &[]);
        for (_, error) in left_out {
            notices.post(Notice::problem(format!("A pack was left out. {error:#}")));
        }
        let camera = camera::Camera::with_files(launch.source);
        let mut window = Self {
            ctx: ctx.clone(),
            folder,
            settings,
            packs,
            screen: Screen::Home,
            sheet: None,
            what_if: None,
            notices,
            follows_screen: false,
            camera,
        };
        match launch.game {
            Some(path) => window.execute(Intent::Open(path)),
            None if launch.demo => window.execute(Intent::Demo),
            None => {}
        }
        window
    }

    /// Shows a game that has no file.
    pub fn show_game(&mut self, game: Game) {
        self.sit_down(Session::in_memory(game));
    }

    pub fn game(&self) -> Option<&Game> {
        self.table().map(Table::game)
    }

    /// Does what a view would ask for.
    pub fn perform(&mut self, deed: Deed) {
        self.execute(deed.into());
    }

    /// Makes the app's dice and draws repeatable.
    pub fn seed_dice(&mut self, seed: u64) {
        self.table_mut().into_iter().for_each(|table| table.seed_dice(seed));
    }

    /// Acts for a player and selects something, as clicks would. Gives the orders that are then on screen.
    pub fn select(&mut self, player: FactionId, target: Option<Target>) -> Vec<Order> {
        self.execute(Intent::ActAs(player));
        self.execute(Intent::Select(target));
        self.table().map(Table::orders_on_screen).unwrap_or_default()
    }

    /// Builds one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let mut out = Outbox::default();
        self.follow_text_size();
        self.follow_file();
        self.follow_camera();
        self.follow_assist();
        self.guard_closing();
        out.extend(ui.input(|input| {
            input.raw.dropped_files.iter().map(|it| Intent::Open(it.path().into())).collect::<Vec<_>>()
        }));
        let is_asked = self.game().is_some_and(|game| game.question().is_some());
        let is_auditing = self.table().is_some_and(|table| table.audit.is_open);
        command::read_keys(ui, self.sheet.is_some() || is_auditing, is_asked, &mut out);

        let whole = ui.content_rect();
        ui.painter().rect_filled(whole, 0, theme::GROUND);
        let rect = audit::WhatIf::banner(self.what_if.as_ref(), ui, whole.shrink(8.0), &mut out);
        let rect = self.show_demo_bar(ui, rect, &mut out);
        let notice_area = look::widgets::region(ui, "screen", rect, |ui| self.show_screen(ui, &mut out));
        self.show_sheet(ui, &mut out);
        self.notices.show(ui, notice_area, self.sheet.is_some(), &mut out);

        for intent in out {
            self.execute(intent);
            self.ctx.request_repaint();
        }
    }

    /// Gives the rectangle for notices.
    fn show_screen(&mut self, ui: &mut Ui, out: &mut Outbox) -> Rect {
        let (catalogue, settings, folder) = (&*self.packs.catalogue, &self.settings, &self.folder);
        match &mut self.screen {
            Screen::Home => start::home(ui, settings, catalogue, out),
            Screen::NewGame(form) => {
                form.show(ui, Around { table: None, catalogue, settings, folder, camera: &self.camera }, out)
            }
            Screen::Play(table) if table.audit.is_open => table.audit.show(ui, &table.session, out),
            Screen::Play(table) if assist::packed::is_shown(table) => {
                assist::packed::show(ui, table, self.camera.watcher(), out)
            }
            Screen::Play(table) => play::show(ui, table, settings, self.sheet.is_none(), out),
        }
    }

    fn show_sheet(&mut self, ui: &Ui, out: &mut Outbox) {
        let Some(sheet) = &mut self.sheet else { return };
        let table: Option<&Table> = if let Screen::Play(table) = &self.screen { Some(table) } else { None };
        let catalogue: &Catalogue = table.map_or(&self.packs.catalogue, |it| it.state().catalogue());
        sheet.show(
            ui,
            Around { table, catalogue, settings: &self.settings, folder: &self.folder, camera: &self.camera },
            out,
        );
    }

    fn table(&self) -> Option<&Table> {
        if let Screen::Play(table) = &self.screen { Some(table) } else { None }
    }

    fn table_mut(&mut self) -> Option<&mut Table> {
        if let Screen::Play(table) = &mut self.screen { Some(table) } else { None }
    }

    fn follow_text_size(&self) {
        let size = self.ctx.content_rect().size() * self.ctx.zoom_factor();
        let enlargement = if self.follows_screen { (size / DESIGN_SIZE).min_elem().max(1.0) } else { 1.0 };
        let zoom = (enlargement * 10.0 + 0.05).floor() / 10.0 * f32::from(self.settings.text_percent) / 100.0;
        if (zoom - self.ctx.zoom_factor()).abs() > 0.001 {
            self.ctx.set_zoom_factor(zoom);
        }
    }

    /// Tries a failed save again, and follows a game that another window has open.
    fn follow_file(&mut self) {
        let Screen::Play(table) = &mut self.screen else { return };
        if matches!(table.session.saving(), Saving::ReadOnly | Saving::Failed(_)) {
            table.poll_file(self.ctx.input(|input| input.time));
            self.ctx.request_repaint_after(Duration::from_secs(1));
            self.tell_of_file();
        }
    }
}

impl eframe::App for Window {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.follow_camera();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
