//! Pictures on the screen.

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use viewscreen_markers::Picture;

/// For a picture whose colours are decoded already.
pub(crate) fn texture_of(ctx: &Context, name: &str, picture: &Picture) -> TextureHandle {
    let image = ColorImage::from_rgb([picture.width(), picture.height()], picture.rgb());
    ctx.load_texture(name, image, TextureOptions::LINEAR)
}
