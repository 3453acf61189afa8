//! What is remembered between games: preferences, the group and recent games.

use std::fs;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use viewscreen_engine::{Config, Deck, FactionId, Mode, Seat};
use viewscreen_host::Preferences;
use viewscreen_host::assist::Palette;
use viewscreen_host::store::Subject;
use viewscreen_markers::PieceSizes;
use viewscreen_markers::capture::CameraSettings;

use crate::solo::{Solo, SoloResult};
use crate::{typed_file, whole_file};

const FILE: &str = "settings.json";
const VERSION: u32 = 1;
const MOST_RECENT: usize = 8;
pub(crate) const MARKER_PERCENT: RangeInclusive<u16> = 50..=200;
pub(crate) const TEXT_PERCENT: RangeInclusive<u16> = 75..=250;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub(crate) text_percent: u16,
    pub(crate) animate: bool,
    pub(crate) turn_clock: bool,
    pub(crate) borg_ties_by_lot: bool,
    /// Whether the big button runs the whole Borg turn.
    pub(crate) borg_turn_at_once: bool,
    /// Whether people are shown what the computer would do.
    pub(crate) hints: bool,
    pub(crate) group: Lineup,
    pub(crate) solo: Solo,
    /// The earliest first.
    pub(crate) solo_results: Vec<SoloResult>,
    pub(crate) camera: CameraPrefs,
    /// Whose pieces are which colour, as players have confirmed.
    pub(crate) palette: Palette,
    pub(crate) card_game: CardGamePrefs,
    /// The latest first.
    pub(crate) recent: Vec<Recent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CameraPrefs {
    /// No camera is opened until one has been chosen.
    pub(crate) device: Option<CameraSettings>,
    /// The size that the markers were printed at.
    pub(crate) marker_percent: u16,
    pub(crate) keeps_photos: bool,
    pub(crate) with_consoles: bool,
    pub(crate) is_muted: bool,
}

impl Default for CameraPrefs {
    fn default() -> Self {
        Self { device: None, marker_percent: 100, keeps_photos: true, with_consoles: false, is_muted: false }
    }
}

impl CameraPrefs {
    /// What to photograph each time that the table settles.
    pub(crate) fn photos(&self) -> &'static [Subject] {
        match (self.keeps_photos, self.with_consoles) {
            (false, _) => &[],
            (true, false) => &[Subject::PlayingArea],
            (true, true) => &[Subject::PlayingArea, Subject::Consoles],
        }
    }

    pub(crate) fn module_mm(&self) -> f32 {
        let percent = self.marker_percent.clamp(*MARKER_PERCENT.start(), *MARKER_PERCENT.end());
        PieceSizes::default().module_mm * f32::from(percent) / 100.0
    }

    pub(crate) fn set_module_mm(&mut self, module_mm: f32) {
        self.marker_percent = (100.0 * module_mm / PieceSizes::default().module_mm).round() as u16;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CardGamePrefs {
    /// Of the last game.
    pub(crate) setup: Option<viewscreen_ccg::Setup>,
    /// Where the players' card list is. It is read from there each time.
    pub(crate) list: Option<PathBuf>,
}

/// Who played last, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lineup {
    pub(crate) seats: Vec<Seat>,
    pub(crate) config: Config,
    /// Whether they keep a map by hand when there is no camera.
    pub(crate) wants_map: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Recent {
    pub(crate) path: PathBuf,
    pub(crate) factions: Vec<FactionId>,
    pub(crate) title: String,
    pub(crate) detail: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            text_percent: 100,
            animate: true,
            turn_clock: false,
            borg_ties_by_lot: false,
            borg_turn_at_once: false,
            hints: false,
            group: Lineup::default(),
            solo: Solo::default(),
            solo_results: Vec::new(),
            camera: CameraPrefs::default(),
            palette: Palette::default(),
            card_game: CardGamePrefs::default(),
            recent: Vec::new(),
        }
    }
}

impl Default for Lineup {
    fn default() -> Self {
        let mut config = Config::default();
        config.mode = Mode::Assist;
        config.untracked = [viewscreen_engine::Tracked::TurnOrder].into();
        config.area = Some(viewscreen_engine::Area::MAT);
        config.table_decks = [Deck::Discs, Deck::GammaDiscs, Deck::TurnOrder, Deck::Agendas].into();
        config.sets_left_out =
            ["andorian", "breen", "cardassian", "dominion", "ferengi", "vulcan", "variant"]
                .map(Into::into)
                .into();
        let seats = ["federation", "klingon", "romulan"]
            .map(|it| Seat { faction: it.into(), name: String::new() })
            .into();
        Self { seats, config, wants_map: false }
    }
}

impl Lineup {
    /// The settings that a game starts with. Without a camera it has a map only if it needs one, or they ask.
    pub(crate) fn config_with(&self, has_camera: bool) -> Config {
        let mut config = self.config.clone();
        config.computers.retain(|faction, _| self.seats.iter().any(|seat| seat.faction == *faction));
        if !config.computers.is_empty() {
            config.untracked.clear();
        }
        config.mapless = !(has_camera || self.wants_map) && config.computers.is_empty();
        config.mapless = !config.has_map();
        config
    }
}

impl Settings {
    /// A file that cannot be used is set aside, not overwritten.
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if fs::metadata(&path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Ok(Self::default());
        }
        Self::parse(&path).map_err(|error| {
            let aside = path.with_extension("json.unreadable");
            let kept = fs::rename(&path, &aside).map(|()| format!(" It is kept as {}.", aside.display()));
            anyhow::anyhow!("The settings are back at their defaults: {error:#}.{}", kept.unwrap_or_default())
        })
    }

    fn parse(path: &Path) -> Result<Self> {
        let mut settings: Self = serde_json::from_str(&typed_file::text(path)?).context(FILE)?;
        ensure!(settings.version <= VERSION, "{FILE} is from a newer Viewscreen");
        settings.text_percent = settings.text_percent.clamp(*TEXT_PERCENT.start(), *TEXT_PERCENT.end());
        settings.recent.truncate(MOST_RECENT);
        Ok(settings)
    }

    pub(crate) fn save(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self)?;
        fs::create_dir_all(folder)
            .and_then(|()| whole_file::replace(&folder.join(FILE), text.as_bytes()))
            .with_context(|| format!("The settings could not be saved in {}", folder.display()))
    }

    pub(crate) fn preferences(&self) -> Preferences {
        Preferences { borg_ties_by_lot: self.borg_ties_by_lot, keeps_photos: self.camera.keeps_photos }
    }

    pub(crate) fn remember(&mut self, game: Recent) {
        self.recent.retain(|it| it.path != game.path);
        self.recent.insert(0, game);
        self.recent.truncate(MOST_RECENT);
    }
}

/// The folder that holds the settings, the log, `games` and `packs`. With no home folder, it is the current one.
pub(crate) fn data_folder() -> PathBuf {
    let chosen = std::env::var_os("VIEWSCREEN_DATA").filter(|it| !it.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(ProjectDirs::from("", "", "Viewscreen")?.data_dir().to_owned()))
        .unwrap_or_default()
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_as_saved() {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings { text_percent: 150, ..Settings::default() };
        settings.group.seats.push(Seat { faction: "vulcan".into(), name: "Zoë".to_owned() });
        settings.save(folder.path()).unwrap();
        assert_eq!(Settings::load(folder.path()).unwrap(), settings);
    }

    #[test]
    fn an_unreadable_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), "{ oops").unwrap();
        assert!(Settings::load(folder.path()).unwrap_err().to_string().contains("line 1"));
        assert_eq!(fs::read_to_string(folder.path().join("settings.json.unreadable")).unwrap(), "{ oops");
        assert_eq!(Settings::load(folder.path()).unwrap(), Settings::default());
    }
}
