//! Showing the game's photos.

use egui::{
    Align2, Color32, ColorImage, Rect, Role, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2,
};
use viewscreen_host::session::Session;
use viewscreen_host::store::{Photo, PhotoId};
use viewscreen_markers::Picture;

use crate::window::look::{theme, widgets};

/// Enough for both subjects, before and after an entry.
const MOST_DEVELOPED: usize = 4;
const MAGNIFICATION: f32 = 3.5;
const CAPTION_HEIGHT: f32 = 22.0;

/// The photos last shown, decoded. One that is damaged has no texture.
#[derive(Default)]
pub(super) struct PhotoCache(Vec<(PhotoId, Option<TextureHandle>)>);

impl PhotoCache {
    fn texture(&mut self, ui: &Ui, session: &Session, photo: &Photo) -> Option<TextureHandle> {
        let known = self.0.iter().position(|(id, _)| *id == photo.id).map(|index| self.0.remove(index).1);
        let texture = known.unwrap_or_else(|| develop(ui, session.jpeg(photo)?));
        self.0.insert(0, (photo.id, texture.clone()));
        self.0.truncate(MOST_DEVELOPED);
        texture
    }

    /// Fits a photo and its caption into `rect`. Holding the pointer down on it magnifies that spot.
    pub(super) fn show(&mut self, ui: &Ui, rect: Rect, session: &Session, photo: &Photo) {
        let caption =
            format!("{} at {}, after entry {}", photo.subject.name(), photo.time.clock(), photo.entry + 1);
        let (frame, foot) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        let response = ui.interact(frame, ui.scope_id().with(photo.id), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));
        widgets::paint_fitted(
            ui,
            foot,
            &format!("{caption}. Hold to magnify."),
            theme::body(14.0),
            theme::DIM,
        );
        ui.painter().rect_filled(frame, 8, theme::SPACE);
        let Some(texture) = self.texture(ui, session, photo) else {
            let text = "This photo is damaged.";
            ui.painter().text(frame.center(), Align2::CENTER_CENTER, text, theme::body(16.0), theme::BAD);
            return;
        };
        let size = texture.resolution_vec2() * (frame.size() / texture.resolution_vec2()).min_elem().max(0.0);
        let mut placed = Rect::from_center_size(frame.center(), size);
        if let Some(held) = response.interact_pointer_pos().map(|at| placed.clamp(at)) {
            placed = Rect::from_min_size(held + (placed.min - held) * MAGNIFICATION, size * MAGNIFICATION);
        }
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter_at(frame).image(texture.id(), placed, whole, Color32::WHITE);
    }
}

/// A photo too large for a texture is thinned out to fit.
fn develop(ui: &Ui, jpeg: Vec<u8>) -> Option<TextureHandle> {
    let picture = Picture::decode(jpeg).ok()?;
    let (width, height) = (picture.width(), picture.height());
    let stride = width.max(height).div_ceil(ui.input(|input| input.max_texture_side));
    let rows = picture.rgb().as_chunks::<3>().0.chunks(width).step_by(stride);
    let pixels = rows.flat_map(|row| row.iter().step_by(stride)).map(|&[r, g, b]| Color32::from_rgb(r, g, b));
    let image = ColorImage::new([width.div_ceil(stride), height.div_ceil(stride)], pixels.collect());
    Some(ui.load_texture("photo", image, TextureOptions::LINEAR))
}
