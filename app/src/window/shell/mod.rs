//! The window itself: which screen is up, and carrying out what the views ask for.

mod card_game;
mod execute;
mod files;
mod following;
mod looks;
mod phones;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use egui::{Context, Rect, Ui, ViewportCommand, vec2};
pub use phones::AttendedWindow;
use viewscreen_engine::{FactionId, Game, Order};
use viewscreen_host::play::Target;
use viewscreen_host::session::Session;
use viewscreen_host::{Deed, Host};
use viewscreen_phones::Listen;

use crate::packs::Packs;
use crate::settings::{self, Settings};
use crate::window::camera::{DemoBar, Naming, PieceNotices, TableNotices};
use crate::window::card_game::CardScreen;
use crate::window::checks::Packed;
use crate::window::client::{
    CameraLink, Cameras, Client, Command, Intent, Notice, Notices, Outbox, Sheet, SheetContext, Tab,
    read_keys,
};
use crate::window::history::{History, what_if_banner};
use crate::window::look::{Desktop, theme, widgets};
use crate::window::play::{self, Practice};
use crate::window::reference::ReferencePane;
use crate::window::start::{self, NewGameForm};

/// Larger windows are enlarged to look like this one, so that a TV is read from across the table.
const DESIGN_SIZE: egui::Vec2 = vec2(1440.0, 810.0);

const REFERENCE_WIDTH: RangeInclusive<f32> = 360.0..=520.0;
/// With less than this left beside it, the Reference takes the whole window.
const LEAST_SCREEN_WIDTH: f32 = 420.0;

const CANNOT_OPEN: &str = "cannot open the window, which needs a desktop with OpenGL";
const ICON_PNG: &[u8] = include_bytes!("../../../../assets/package/viewscreen.png");

/// What the window opens with.
#[derive(Debug, Default)]
pub struct LaunchOptions {
    /// A game file or a case file.
    pub game: Option<PathBuf>,
    pub demo: bool,
    /// A picture or a folder of frames, in place of the camera.
    pub source: Option<PathBuf>,
    /// Where phones are invited to, if not the likeliest network.
    pub listen: Option<Listen>,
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
    reference: ReferencePane,
    notices: Notices,
    /// Off for tests and benchmarks, whose screen is sized in points and would shrink without end.
    follows_screen: bool,
    camera: CameraLink,
    table_notices: TableNotices,
    piece_notices: PieceNotices,
    naming: Naming,
    what_if: Option<WhatIf>,
    listen_at: Listen,
    /// Wakes the thread of an [`AttendedWindow`]. Without one, the phones are served frame by frame.
    attendant: Arc<OnceLock<mpsc::Sender<()>>>,
    serve_phones_again: Option<Duration>,
}

enum Screen {
    Home,
    NewGame(Box<NewGameForm>),
    Play(Box<OpenGame>),
    CardGame(Box<CardScreen>),
}

/// A game, and the state of each screen that shows it.
struct OpenGame {
    client: Client,
    history: History,
    /// While the game is packed away.
    packed: Option<Packed>,
    /// For the demo alone.
    demo_bar: Option<DemoBar>,
    /// For battles away from any game.
    practice: Option<Practice>,
    /// Whether to invite phones once set-up is out of the way.
    wants_phones: bool,
    /// What the players were last told about the file.
    file_notice: Option<String>,
}

/// The real game, set aside while a copy of it is played.
struct WhatIf {
    real: Box<OpenGame>,
    /// The copy began just after this entry.
    entry: usize,
}

impl OpenGame {
    fn of(host: Host) -> Box<Self> {
        let (client, history) = (Client::new(host), History::default());
        Box::new(Self {
            client,
            history,
            packed: None,
            demo_bar: None,
            practice: None,
            wants_phones: false,
            file_notice: None,
        })
    }

    /// Gives the rectangle for notices.
    fn show(
        &mut self,
        ui: &mut Ui,
        settings: &Settings,
        camera: &CameraLink,
        has_keys: bool,
        out: &mut Outbox,
    ) -> Rect {
        if let Some(practice) = &mut self.practice {
            return practice.show(ui, &mut self.client, settings, has_keys, out);
        }
        match &mut self.packed {
            _ if self.history.is_open => self.history.show(ui, self.client.host.session(), out),
            Some(packed) => packed.show(ui, &mut self.client, camera.watcher(), out),
            None => play::show(ui, &mut self.client, settings, has_keys, out),
        }
    }
}

impl Screen {
    fn game(&self) -> Option<&OpenGame> {
        if let Self::Play(game) = self { Some(game) } else { None }
    }

    fn game_mut(&mut self) -> Option<&mut OpenGame> {
        if let Self::Play(game) = self { Some(game) } else { None }
    }

    fn client(&self) -> Option<&Client> {
        self.game().map(|game| &game.client)
    }

    fn client_mut(&mut self) -> Option<&mut Client> {
        self.game_mut().map(|game| &mut game.client)
    }
}

/// Opens the window, and returns when it is closed.
pub(crate) fn run(launch: LaunchOptions) -> anyhow::Result<()> {
    crate::bug_log::start();
    // Huge pages speed up a single scan, but hold an eighth more memory all evening.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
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
        Box::new(|cc| {
            log::info!("{}", Desktop::note(cc).graphics.unwrap_or_default());
            let window = Window { follows_screen: true, ..Window::new(&cc.egui_ctx, launch) };
            Ok(Box::new(AttendedWindow::new(window)?))
        }),
    )
    .map_err(|error| {
        log::error!("{CANNOT_OPEN}: {error}");
        // Started from the desktop, it has no other way to say so.
        if cfg!(not(target_os = "linux")) {
            let text = format!("Viewscreen {CANNOT_OPEN}: {error}");
            rfd::MessageDialog::new().set_title("Viewscreen").set_description(text).show();
        }
        anyhow::anyhow!("{CANNOT_OPEN}: {error}")
    })
}

/// Opens a window unseen, and gives up as soon as it has its graphics.
pub(crate) fn try_graphics() -> Result<String, String> {
    let (viewport, mut graphics) = (egui::ViewportBuilder::default().with_visible(false), None);
    let ended = eframe::run_native(
        "Viewscreen",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|cc| {
            graphics = Desktop::note(cc).graphics;
            Err("only trying".into())
        }),
    );
    let error = ended.err().map(|it| it.to_string()).unwrap_or_default();
    graphics.ok_or(format!("Viewscreen {CANNOT_OPEN}: {error}"))
}

impl Window {
    pub fn new(ctx: &Context, launch: LaunchOptions) -> Self {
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
        let album = crate::looks::installed(&folder).inspect_err(|error| {
            notices.post(Notice::problem(format!("The taught looks were left out. {error:#}")))
        });
        let camera = CameraLink::with(launch.source, album.unwrap_or_default());
        let mut window = Self {
            ctx: ctx.clone(),
            folder,
            settings,
            packs,
            screen: Screen::Home,
            sheet: None,
            reference: ReferencePane::default(),
            what_if: None,
            listen_at: launch.listen.unwrap_or_default(),
            attendant: Arc::default(),
            serve_phones_again: None,
            notices,
            follows_screen: false,
            camera,
            table_notices: TableNotices::default(),
            piece_notices: PieceNotices::default(),
            naming: Naming::default(),
        };
        match launch.game {
            Some(path) => window.execute(Intent::Open(path)),
            None if launch.demo => window.execute(Intent::Demo),
            None => {}
        }
        window
    }

    /// Offers these in place of the cameras that are plugged in.
    pub fn use_cameras(&mut self, cameras: Arc<dyn Cameras>) {
        self.camera.devices = cameras;
    }

    /// Shows a game that has no file.
    pub fn show_game(&mut self, game: Game) {
        self.sit_down(Session::in_memory(game));
    }

    pub fn game(&self) -> Option<&Game> {
        self.screen.client().map(Client::game)
    }

    /// Whether a step of the app's is waiting to be carried out at the table.
    pub fn has_step_to_show(&self) -> bool {
        self.screen.client().is_some_and(|client| client.now.cue.is_some())
    }

    pub fn card_game(&self) -> Option<&viewscreen_ccg::Game> {
        if let Screen::CardGame(screen) = &self.screen { Some(screen.host.game()) } else { None }
    }

    /// Does what a view would ask for.
    pub fn perform(&mut self, deed: Deed) {
        self.execute(deed.into());
    }

    /// Makes the app's dice and draws repeatable.
    pub fn disc_in_question(&self) -> Option<viewscreen_engine::PointMm> {
        self.naming.asked()
    }

    pub fn seed_dice(&mut self, seed: u64) {
        self.screen.client_mut().into_iter().for_each(|client| client.host.seed_dice(seed));
    }

    /// Acts for a player and selects something, as clicks would. Gives the orders that are then on screen.
    pub fn select(&mut self, player: FactionId, target: Option<Target>) -> Vec<Order> {
        self.execute(Intent::ActAs(player));
        self.execute(Intent::Select(target));
        self.screen.client().map(Client::orders_on_screen).unwrap_or_default()
    }

    /// Builds one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let mut out = Outbox::default();
        self.follow_text_size();
        self.follow_table();
        if ui.input(|input| input.viewport().close_requested()) && self.warns_of_loss() {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        out.extend(ui.input(|input| {
            input.raw.dropped_files.iter().map(|it| Intent::Open(it.path().into())).collect::<Vec<_>>()
        }));
        let has_field = |it: &Client| it.game().question().is_some() || it.ui_state.tab == Tab::FreeHand;
        let has_field = self.screen.client().is_some_and(has_field);
        let is_auditing = self.screen.game().is_some_and(|game| game.history.is_open);
        read_keys(ui, self.sheet.is_some() || is_auditing, has_field, &mut out);

        if self.sheet.is_none()
            && self.screen.game_mut().is_some_and(|it| std::mem::take(&mut it.wants_phones))
        {
            out.push(Command::Phones);
        }

        let whole = ui.content_rect();
        ui.painter().rect_filled(whole, 0, theme::GROUND);
        let mut rect = whole.shrink(8.0);
        if let Some(WhatIf { entry, .. }) = self.what_if {
            rect = what_if_banner(ui, rect, entry, &mut out);
        } else if let Some(OpenGame { client, demo_bar: Some(bar), .. }) = self.screen.game_mut() {
            rect = bar.show(ui, rect, client, &self.camera, &mut out);
        }
        let notice_area = match self.show_reference(ui, rect) {
            Some(rest) => widgets::region(ui, "screen", rest, |ui| self.show_screen(ui, &mut out)),
            None => rect,
        };
        if let Some(client) =
            self.screen.client().filter(|_| self.naming.is_asking() && self.sheet.is_none() && !is_auditing)
        {
            self.naming.show_card(ui, notice_area, client.state().catalogue(), &self.camera, &mut out);
        }
        self.show_sheet(ui, &mut out);
        self.notices.show(ui, notice_area, self.sheet.is_some(), &mut out);

        for intent in out {
            self.execute(intent);
            self.ctx.request_repaint();
        }
        self.serve_phones();
    }

    /// Gives the rectangle for notices.
    fn show_screen(&mut self, ui: &mut Ui, out: &mut Outbox) -> Rect {
        let (catalogue, settings, folder) = (&*self.packs.catalogue, &self.settings, &self.folder);
        match &mut self.screen {
            Screen::Home => start::home(ui, settings, catalogue, out),
            Screen::NewGame(form) => form.show(
                ui,
                SheetContext { client: None, catalogue, settings, folder, camera: &self.camera },
                out,
            ),
            Screen::CardGame(screen) => screen.show(ui, out),
            Screen::Play(game) => {
                let has_keys = self.sheet.is_none() && !self.reference.has_keys();
                game.show(ui, settings, &self.camera, has_keys, out)
            }
        }
    }

    fn show_sheet(&mut self, ui: &Ui, out: &mut Outbox) {
        let Some(sheet) = &mut self.sheet else { return };
        let client = self.screen.client();
        let catalogue = client.map_or(&self.packs.catalogue, |it| it.state().catalogue());
        sheet.show(
            ui,
            SheetContext {
                client,
                catalogue,
                settings: &self.settings,
                folder: &self.folder,
                camera: &self.camera,
            },
            out,
        );
    }

    /// Gives what it leaves of `rect`. It takes the room of the players' column, so that the map keeps its size.
    fn show_reference(&mut self, ui: &mut Ui, rect: Rect) -> Option<Rect> {
        if !self.reference.is_open {
            return Some(rect);
        }
        let width =
            (rect.width() - play::WIDE_ENOUGH).clamp(*REFERENCE_WIDTH.start(), *REFERENCE_WIDTH.end());
        let rest = rect.with_min_x(rect.left() + width + 8.0);
        let rest = (rest.width() >= LEAST_SCREEN_WIDTH).then_some(rest);
        let column = if rest.is_some() { rect.with_max_x(rect.left() + width) } else { rect };
        let state = self.screen.client().map(Client::state);
        self.reference.show(ui, column, state.map_or(&self.packs.catalogue, |it| it.catalogue()), state);
        rest
    }

    fn follow_text_size(&self) {
        let size = self.ctx.content_rect().size() * self.ctx.zoom_factor();
        let enlargement = if self.follows_screen { (size / DESIGN_SIZE).min_elem().max(1.0) } else { 1.0 };
        let zoom = (enlargement * 10.0 + 0.05).floor() / 10.0 * f32::from(self.settings.text_percent) / 100.0;
        if (zoom - self.ctx.zoom_factor()).abs() > 0.001 {
            self.ctx.set_zoom_factor(zoom);
        }
    }
}

impl eframe::App for Window {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.follow_table();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
