//! Asking which disc an unknown one is. The answer is remembered for every later game.

use std::sync::Arc;

use egui::{Area, Context, Id, Image, Order, Rect, TextureHandle, Ui, Vec2, vec2};
use viewscreen_engine::{Catalogue, PointMm, State};
use viewscreen_host::watch::{Sight, Stranger, strangers};
use viewscreen_markers::MarkerId;
use viewscreen_markers::vision::{Portrait, Subject};
use viewscreen_search::complete;

use crate::window::client::{CameraLink, LooksIntent, Outbox};
use crate::window::look::{Pill, texture_of, theme, widgets};
use crate::window::map::CloseUp;

const MOST_SHOWN: usize = 6;
const CLOSE_UP_SIDE: f32 = 168.0;
const CARD_WIDTH: f32 = 440.0;
const CATCH_UP_SIGHTS: u8 = 20;
const SAME_PLACE_MM: f64 = 30.0;

#[derive(Default)]
pub(crate) struct Naming {
    /// What `waiting` was worked out from.
    seen: Option<(Arc<Sight>, usize)>,
    waiting: Vec<(Stranger, TextureHandle)>,
    /// It stays the one in question while others come and go.
    asked: Option<PointMm>,
    /// Each with the sights that the camera has left to catch up with the answer.
    answered: Vec<(PointMm, u8)>,
    put_off: Vec<PointMm>,
    picker: NamePicker,
}

/// A disc's name from its first letters, or a number.
#[derive(Default)]
pub(super) struct NamePicker {
    typed: String,
    has_had_focus: bool,
}

pub(super) fn texture(ctx: &Context, portrait: &Portrait) -> Option<TextureHandle> {
    Some(texture_of(ctx, "disc", &portrait.picture()?))
}

pub(super) fn close_up(ui: &mut Ui, texture: &TextureHandle, side: f32, name: &str) {
    ui.add(Image::new((texture.id(), Vec2::splat(side))).corner_radius(side / 2.0).alt_text(name));
}

impl Naming {
    /// `game` has the number of its entries.
    pub(crate) fn keep_up(
        &mut self,
        ctx: &Context,
        camera: &CameraLink,
        catalogue: &Catalogue,
        game: Option<(&State, usize)>,
    ) {
        let seen =
            camera.watcher().and_then(|it| it.latest()).map(|sight| (sight, game.map_or(0, |it| it.1)));
        let key = |seen: &Option<(Arc<Sight>, usize)>| {
            seen.as_ref().map(|(sight, entries)| (Arc::as_ptr(sight), *entries))
        };
        if key(&seen) == key(&self.seen) {
            return;
        }
        let found = seen
            .iter()
            .flat_map(|(sight, _)| strangers(&sight.table, catalogue, &camera.album, game.map(|it| it.0)));
        let earlier = std::mem::take(&mut self.waiting);
        let textured = |stranger: Stranger| {
            let kept = earlier.iter().find(|it| it.0.portrait == stranger.portrait).map(|it| it.1.clone());
            let texture = kept.or_else(|| texture(ctx, &stranger.portrait))?;
            Some((stranger, texture))
        };
        self.waiting = found.filter_map(textured).collect();
        self.answered.retain_mut(|(at, sights)| {
            *sights -= 1;
            *sights > 0 && self.waiting.iter().any(|it| it.0.mm.distance_mm(*at) < SAME_PLACE_MM)
        });
        self.seen = seen;
    }

    pub(crate) fn look_again(&mut self) {
        (self.put_off, self.answered) = Default::default();
    }

    fn open(&self) -> impl Iterator<Item = &(Stranger, TextureHandle)> {
        let settled = || self.put_off.iter().chain(self.answered.iter().map(|(at, _)| at));
        self.waiting.iter().filter(move |(it, _)| settled().all(|at| at.distance_mm(it.mm) >= SAME_PLACE_MM))
    }

    pub(crate) fn asked(&self) -> Option<PointMm> {
        self.asked
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.open().next().is_some()
    }

    /// None until the camera's millimetres are the map's.
    pub(crate) fn close_ups(&self) -> Vec<CloseUp> {
        let is_anchored = self.seen.as_ref().is_some_and(|(sight, _)| sight.is_anchored);
        let is_asked = |mm: PointMm| self.asked.is_some_and(|at| at.distance_mm(mm) < SAME_PLACE_MM);
        let shown = self.waiting.iter().filter(|_| is_anchored);
        shown
            .map(|(it, texture)| CloseUp { mm: it.mm, texture: texture.id(), is_asked: is_asked(it.mm) })
            .collect()
    }

    /// Over a corner of the map. Play can go on round it.
    pub(crate) fn show_card(
        &mut self,
        ui: &Ui,
        map: Rect,
        catalogue: &Catalogue,
        camera: &CameraLink,
        out: &mut Outbox,
    ) {
        let area = Area::new(Id::unique("naming")).order(Order::Foreground).fade_in(false);
        area.pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(map.left_bottom() + vec2(8.0, -52.0)).show(
            ui,
            |ui| {
                widgets::panel().stroke((1.0, theme::AMBER)).show(ui, |ui| {
                    ui.set_width(CARD_WIDTH.min(map.width() - 40.0));
                    self.show(ui, catalogue, camera, out);
                })
            },
        );
    }

    pub(super) fn show(&mut self, ui: &mut Ui, catalogue: &Catalogue, camera: &CameraLink, out: &mut Outbox) {
        let same = self.asked.and_then(|at| self.open().find(|it| it.0.mm.distance_mm(at) < SAME_PLACE_MM));
        let (is_same, count) = (same.is_some(), self.open().count());
        let Some((stranger, texture)) = same.or(self.open().next()).cloned() else { return };
        if !is_same {
            (self.asked, self.picker) = (Some(stranger.mm), NamePicker::default());
        }
        let mut subject = None;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CLOSE_UP_SIDE);
                close_up(ui, &texture, CLOSE_UP_SIDE, "The disc in question");
                if Pill::new("Not a System").height(30.0).wide().pressed(ui) {
                    subject = Some(camera.album.another_other());
                }
                if Pill::new("Later").height(30.0).wide().pressed(ui) {
                    self.put_off.push(stranger.mm);
                }
            });
            ui.vertical(|ui| {
                let title = if count > 1 {
                    format!("Which disc is this? {count} to go")
                } else {
                    "Which disc is this?".into()
                };
                widgets::title(ui, &title, 22.0, theme::AMBER);
                let chosen = self.picker.show(ui, catalogue, &stranger.names, stranger.likely);
                subject = chosen.map(Subject::Disc).or(subject);
            });
        });
        if let Some(subject) = subject {
            // Until the camera has caught up, the next disc must not be offered this name.
            for (other, _) in &mut self.waiting {
                let at = other.names.iter().position(|&id| Subject::Disc(id) == subject);
                other.likely -= usize::from(at.is_some_and(|at| at < other.likely));
                at.into_iter().for_each(|at| _ = other.names.remove(at));
            }
            self.answered.push((stranger.mm, CATCH_UP_SIGHTS));
            out.push(LooksIntent::Teach(subject, stranger.portrait));
        }
    }
}

impl NamePicker {
    /// The first `likely` of the names are offered before anything is typed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        catalogue: &Catalogue,
        names: &[MarkerId],
        likely: usize,
    ) -> Option<MarkerId> {
        let field = widgets::field(ui, &mut self.typed, "First letters of its name", f32::INFINITY);
        if !std::mem::replace(&mut self.has_had_focus, true) {
            field.request_focus();
        }
        let number =
            self.typed.chars().last().and_then(|it| it.to_digit(10)).inspect(|_| _ = self.typed.pop());
        let name = |id: &MarkerId| catalogue.disc_with_marker(id.0).map_or("", |disc| disc.name.as_str());
        let mut found = match self.typed.trim() {
            "" => names[..likely].to_vec(),
            typed => complete(typed, names.iter().copied(), name),
        };
        found.truncate(MOST_SHOWN);
        let key = number.or(widgets::entered(&field).then_some(1));
        let mut chosen = key.and_then(|key| found.get((key as usize).checked_sub(1)?)).copied();
        for (id, key) in found.iter().zip(1..) {
            if Pill::new(name(id)).key(&key.to_string()).height(30.0).wide().selected(key == 1).pressed(ui) {
                chosen = Some(*id);
            }
        }
        if found.is_empty() && !self.typed.trim().is_empty() {
            widgets::hint(ui, "No disc that is not on the table has that name.");
        }
        if widgets::entered(&field) && chosen.is_none() {
            field.request_focus();
        }
        chosen
    }
}
