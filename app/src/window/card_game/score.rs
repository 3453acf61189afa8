//! The scoreboard: what each player has, what they still need, and why.

use egui::Ui;
use viewscreen_ccg::{Deed, Kind, Player, Quadrant, Scored, Site, Source, Standing, State};

use super::tracking::TrackingForm;
use super::{COLOURS, CardTable, play, ruling};
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

const MISSION_POINTS: [i16; 8] = [20, 25, 30, 35, 40, 45, 50, 55];
const BONUS_POINTS: [i16; 6] = [-10, -5, 5, 10, 15, 20];
const KEY_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub(super) struct ScoreForm {
    pads: [Pad; 2],
    tracking: TrackingForm,
}

#[derive(Default)]
struct Pad {
    /// It stays as it was set, since a deck keeps to its quadrants.
    quadrant: Quadrant,
    /// Points that have no key of their own.
    typed: String,
}

impl ScoreForm {
    pub(super) fn show(&mut self, ui: &mut Ui, table: CardTable<'_>, out: &mut Outbox) {
        let (state, standings) = (table.state, table.state.standings());
        widgets::columns_of(ui, 2, 440.0, |ui, column| {
            let player = Player::BOTH[column];
            standing(ui, state, player, &standings[column]);
            self.pads[column].show(ui, state, player, out);
            scores(ui, state, player, out);
        });
        self.tracking.show(ui, state, out);
    }
}

fn standing(ui: &mut Ui, state: &State, player: Player, standing: &Standing) {
    let (Standing { counted, needed, .. }, colour) = (standing, COLOURS[player.index()]);
    let figure = |ui: &mut Ui| widgets::title(ui, &format!("{counted} of {needed}"), 52.0, theme::TEXT);
    ui.horizontal(|ui| widgets::split(ui, |ui| widgets::title(ui, state.name(player), 34.0, colour), figure));
    widgets::share_bar(ui, &[((*counted as f32 / *needed as f32).clamp(0.0, 1.0), colour)]);
    // Room for two reasons, so that the keys below stay put.
    ui.vertical(|ui| {
        ui.set_min_height(64.0);
        ruling::lines(ui, &standing.reasons);
    });
}

impl Pad {
    fn show(&mut self, ui: &mut Ui, state: &State, player: Player, out: &mut Outbox) {
        let (is_borg, name) = (state.is_borg(player), state.name(player));
        let [mission, bonus] = if is_borg {
            [Source::BorgObjective, Source::BorgBonus]
        } else {
            [Source::Mission, Source::Bonus]
        };
        let typed: Option<i16> = self.typed.trim().parse().ok();
        let mut keys = |ui: &mut Ui, label: &str, usual: &[i16], source: Source, kind: Option<Kind>| {
            widgets::row(ui, |ui| {
                let width = widgets::title(ui, label, 19.0, theme::DIM).rect.width();
                ui.add_space((56.0 - width).max(0.0));
                for &points in typed.as_ref().map_or(usual, std::slice::from_ref) {
                    let (text, spoken) = (points.to_string(), format!("{name}: {label} {points}"));
                    if Pill::new(&text).named(&spoken).height(KEY_HEIGHT).pressed(ui) {
                        let site = kind.map(|kind| Site { kind, quadrant: self.quadrant });
                        play(
                            out,
                            Deed::Score {
                                player,
                                scored: Scored { name: String::new(), points, source, site, location: None },
                            },
                        );
                        self.typed.clear();
                    }
                }
            })
        };
        keys(ui, "Planet", &MISSION_POINTS, mission, Some(Kind::Planet));
        keys(ui, "Space", &MISSION_POINTS, mission, Some(Kind::Space));
        keys(ui, "Bonus", &BONUS_POINTS, bonus, None);
        if typed.is_some() {
            keys(ui, "Dual", &[], mission, Some(Kind::Dual));
        }
        if typed.is_some() && is_borg {
            keys(ui, "Objective on no mission", &[], mission, None);
        }
        widgets::row(ui, |ui| {
            widgets::field(ui, &mut self.typed, "Other points", 110.0);
            for &quadrant in Quadrant::ALL {
                let pill =
                    Pill::new(quadrant.as_str()).height(KEY_HEIGHT).selected(quadrant == self.quadrant);
                if pill.named(&format!("{name}: {quadrant} Quadrant")).pressed(ui) {
                    self.quadrant = quadrant;
                }
            }
        });
    }
}

fn scores(ui: &mut Ui, state: &State, player: Player, out: &mut Outbox) {
    widgets::row(ui, |ui| {
        for (index, scored) in state.scores[player.index()].iter().enumerate() {
            let label = format!("{} {}", scored.points, scored.label());
            let pill = Pill::new(&label).icon(Icon::Close).tinted(COLOURS[player.index()]).height(30.0);
            if pill.named(&format!("Strike out {label}")).pressed(ui) {
                play(out, Deed::Strike { player, index });
            }
        }
    });
}
