//! The camera in the window: which source is open, and what its sights do to the game.

mod demo_bar;
mod devices;
mod outlines;
mod page;
mod sizes;
mod source_list;
mod telling;
mod verdict;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use devices::Cameras;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
pub(crate) use page::{CameraPage, CameraPanel};
use viewscreen_engine::{Config, PointMm, Stage};
use viewscreen_markers::capture::{CameraSettings, FrameSource, Locks, Status};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use super::map::Underlay;
use super::notices::Notice;
use super::{Screen, Window};
use crate::demo::{self, Demo};
use crate::session::{Saving, Session};
use crate::table::{Mirror, Overhead, Sight, Watcher, piece_sizes};

/// How often the mirror is asked again while it waits to see whether a piece stays.
const COUNTING_STEP: Duration = Duration::from_millis(500);

pub(crate) struct Camera {
    devices: Arc<dyn Cameras>,
    /// A photo or a folder of frames, which stands in for any camera until the window closes.
    files: Option<PathBuf>,
    open: Option<Open>,
    /// The keys of the camera's notices that have been posted.
    posted: Vec<String>,
    demo_bar: demo_bar::DemoBar,
}

struct Open {
    source: Source,
    watcher: Watcher,
    sizes: PieceSizes,
    demo: Option<Demo>,
    /// The sight, and the number of entries, that the mirror last saw.
    handled: Option<(Arc<Sight>, usize)>,
    /// The number of entries that the demo's table was last told of.
    staged: usize,
    underlay: Option<(Arc<Overhead>, TextureHandle)>,
}

#[derive(Clone, PartialEq)]
enum Source {
    /// Without its locks, which change while it runs.
    Device(CameraSettings),
    Files(PathBuf),
    Demo,
}

pub(crate) enum CameraIntent {
    /// With none, the camera of the settings is used.
    UseFiles(Option<PathBuf>),
    /// The remedy of the notice with this key.
    Accept(String),
    Mute,
    LookAgain,
    /// Turns and shifts the millimetres, before a game has any.
    Anchor(Vec<(MarkerId, PointMm)>),
    DemoSwing,
    DemoKnock,
    DemoMove,
    DemoMisplace,
    DemoTurn,
}

impl From<CameraIntent> for super::Intent {
    fn from(intent: CameraIntent) -> Self {
        Self::Camera(intent)
    }
}

impl Camera {
    pub(super) fn with_files(files: Option<PathBuf>) -> Self {
        Self {
            devices: devices::plugged_in(),
            files,
            open: None,
            posted: Vec::new(),
            demo_bar: demo_bar::DemoBar::default(),
        }
    }

    pub(crate) fn watcher(&self) -> Option<&Watcher> {
        self.open.as_ref().map(|open| &open.watcher)
    }

    fn is_demo(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.demo.is_some())
    }
}

impl Open {
    fn start(source: Source, sizes: PieceSizes, devices: &dyn Cameras, ctx: &Context) -> Result<Self> {
        let frames = match &source {
            Source::Device(settings) => devices.open(settings.clone()),
            Source::Files(path) => FrameSource::path(path),
            Source::Demo => FrameSource::supplied(),
        };
        let demo = (source == Source::Demo).then(|| Demo::start(frames.clone())).transpose()?;
        let ctx = ctx.clone();
        let watcher = Watcher::start(frames, sizes, move || ctx.request_repaint());
        Ok(Self { source, watcher, sizes, demo, handled: None, staged: 0, underlay: None })
    }

    fn underlay(&mut self, ctx: &Context) -> Option<Underlay> {
        let newer =
            |new: &Arc<Overhead>| self.underlay.as_ref().is_none_or(|(old, _)| !Arc::ptr_eq(old, new));
        if let Some(overhead) = self.watcher.overhead().filter(newer) {
            let texture = texture_of(ctx, "table from above", &overhead.picture);
            self.underlay = Some((overhead, texture));
        }
        self.underlay
            .as_ref()
            .map(|(overhead, texture)| Underlay { texture: texture.id(), corners: overhead.corners })
    }
}

/// For a picture whose colours are decoded already.
pub(crate) fn texture_of(ctx: &Context, name: &str, picture: &Picture) -> TextureHandle {
    let image = ColorImage::from_rgb([picture.width(), picture.height()], picture.rgb());
    ctx.load_texture(name, image, TextureOptions::LINEAR)
}

impl Window {
    pub(super) fn start_demo(&mut self) -> Result<()> {
        self.sit_down(Session::in_memory(demo::game()?));
        (self.camera.open, self.camera.demo_bar) = (None, demo_bar::DemoBar::default());
        if let Some(table) = self.table_mut() {
            (table.is_demo, table.desk.shows_picture) = (true, true);
        }
        Ok(())
    }

    pub(super) fn direct_camera(&mut self, intent: CameraIntent) -> Result<()> {
        if let CameraIntent::Mute = intent {
            self.settings.camera.is_muted = true;
            // They are silenced, not dismissed, so they come back if they still stand.
            self.camera.posted.drain(..).for_each(|key| _ = self.notices.withdraw(&key));
            self.notices.post(Notice::news("Warnings are muted. The camera's page turns them on again."));
            return self.settings.save(&self.folder);
        }
        let table = if let Screen::Play(table) = &mut self.screen { Some(table) } else { None };
        if let CameraIntent::UseFiles(files) = intent {
            // A photo may have been taken again under the same name.
            self.camera.open.take_if(|open| matches!(open.source, Source::Files(_)));
            self.camera.files = files;
            return Ok(());
        }
        let Some(open) = &mut self.camera.open else { return Ok(()) };
        open.handled = None;
        match (intent, table, &mut open.demo) {
            (CameraIntent::Anchor(known), None, _) => open.watcher.anchor(known),
            (CameraIntent::LookAgain, Some(table), _) => {
                table.mirror.iter_mut().for_each(Mirror::look_again);
                table.assist.look_again();
            }
            (CameraIntent::DemoSwing, Some(table), Some(demo)) => demo.swing(table.game()),
            (CameraIntent::DemoKnock, Some(table), Some(demo)) => demo.knock(table.game()),
            (CameraIntent::DemoMove, Some(table), Some(demo)) => demo.move_a_ship(table.game()),
            (CameraIntent::DemoMisplace, Some(table), Some(demo)) => demo.misplace(table.game()),
            (CameraIntent::DemoTurn, Some(table), Some(demo)) => demo.play_turns(table.game()),
            (CameraIntent::Accept(key), Some(table), _) => {
                self.camera.posted.retain(|posted| *posted != key);
                table.with_mirror(|mirror, game, chance| match telling::with_key(mirror, &key) {
                    Some(notice) => mirror.accept(&notice, game, chance),
                    None => Ok(()),
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs before each frame, and when the watcher has news for a hidden window.
    pub(super) fn follow_camera(&mut self) {
        self.note_dismissals();
        // A "what if" is not on the table, so the camera keeps to the real game and waits for it.
        if self.what_if.is_none()
            && let Err(error) = self.open_camera().and_then(|()| self.mirror_table())
        {
            self.notices.post(Notice::problem(format!("{error:#}")).keyed("camera failure"));
        }
        self.tell_of_table();
    }

    /// A camera is on only while it has a job: for a game that this window may change, or while it is set up.
    fn wanted_source(&self) -> Option<Source> {
        let is_camera_shown = self.sheet.as_ref().is_some_and(super::Sheet::shows_camera);
        let has_job = match &self.screen {
            Screen::Play(table) if table.is_demo => return Some(Source::Demo),
            Screen::Play(table) if table.state().stage() == Stage::Over => is_camera_shown,
            Screen::Play(table) => *table.session.saving() != Saving::ReadOnly,
            Screen::NewGame(_) => true,
            Screen::Home => is_camera_shown,
        };
        let device = self.settings.camera.device.clone().filter(|_| has_job);
        let device =
            device.map(|device| Source::Device(CameraSettings { locks: Locks::default(), ..device }));
        self.camera.files.clone().map(Source::Files).or(device)
    }

    fn camera_config(&self) -> &Config {
        match &self.screen {
            Screen::Play(table) => table.state().config(),
            Screen::NewGame(form) => form.config(),
            Screen::Home => &self.settings.group.config,
        }
    }

    fn open_camera(&mut self) -> Result<()> {
        let (wanted, config, prefs) = (self.wanted_source(), self.camera_config(), &self.settings.camera);
        let module_mm =
            if wanted == Some(Source::Demo) { PieceSizes::default().module_mm } else { prefs.module_mm() };
        let (sizes, area) = (piece_sizes(config.sizes, module_mm), config.area);
        let before = self.camera.open.as_ref().map(|open| (open.source.clone(), open.sizes));
        if before != wanted.clone().map(|source| (source, sizes)) {
            self.camera.open.take_if(|open| Some(&open.source) != wanted.as_ref());
            if let Screen::Play(table) = &mut self.screen {
                (table.mirror, table.underlay, table.settled) = (None, None, None);
            }
        }
        if self.camera.open.is_none() {
            self.camera.open = wanted
                .map(|source| Open::start(source, sizes, &*self.camera.devices, &self.ctx))
                .transpose()?;
        }
        if let Some(open) = &mut self.camera.open {
            open.sizes = sizes;
            let is_playing = matches!(self.screen, Screen::Play(_));
            open.watcher.configure(sizes, area, if is_playing { prefs.photos() } else { &[] });
            open.watcher.know_discs(match &self.screen {
                Screen::Play(table) => table.state().catalogue(),
                _ => &self.packs.catalogue,
            });
            open.watcher.source().set_locks(prefs.device.as_ref().map(|it| it.locks).unwrap_or_default());
        }
        Ok(())
    }

    fn mirror_table(&mut self) -> Result<()> {
        let (Screen::Play(table), Some(open)) = (&mut self.screen, &mut self.camera.open) else {
            return Ok(());
        };
        if crate::assist::is_packed(table.state()) {
            return Ok(());
        }
        let start = match (table.is_demo, table.session.is_resumed()) {
            (true, _) => Mirror::of_known_table,
            (_, true) => Mirror::of_resumed_game,
            _ => Mirror::new,
        };
        let mirror = table.mirror.get_or_insert_with(|| start(table.session.game()));
        if let Some(anchors) = mirror.take_anchors() {
            open.watcher.anchor(anchors);
            open.underlay = None;
        }
        // Taken before the sight, so that the mirror has judged a table no older than theirs.
        let mut photos = open.watcher.take_photos();
        let entries = table.game().entries().len();
        let is_new = |sight: &Arc<Sight>| {
            open.handled.as_ref().is_none_or(|(old, at)| !Arc::ptr_eq(old, sight) || *at != entries)
        };
        let sight = open
            .watcher
            .latest()
            .filter(|sight| is_new(sight) && *table.session.saving() != Saving::ReadOnly);
        if let Some(sight) = sight {
            let kept = table.with_mirror(|mirror, game, chance| mirror.keep_up(game, &sight, chance));
            open.handled = Some((sight, table.game().entries().len()));
            kept?;
        }
        (table.underlay, table.settled) = match table.is_in_view() {
            true => (open.underlay(&self.ctx), open.watcher.settled()),
            false => (None, None),
        };
        let entries = table.game().entries().len();
        if let Some(demo) =
            open.demo.as_mut().filter(|_| std::mem::replace(&mut open.staged, entries) != entries)
        {
            demo.follow(table.game());
        }
        let is_live = matches!(open.watcher.status(), Status::Live { .. } | Status::Playing);
        if is_live && open.handled.is_some() && table.mirror.as_ref().is_some_and(Mirror::is_counting) {
            self.ctx.request_repaint_after(COUNTING_STEP);
        }
        photos.retain(|_| table.is_in_view() && *table.session.saving() != Saving::ReadOnly);
        let kept = photos
            .into_iter()
            .try_for_each(|(subject, time, jpeg)| table.session.add_photo_of(subject, time, jpeg));
        self.tell_of_file();
        Ok(kept?)
    }
}
