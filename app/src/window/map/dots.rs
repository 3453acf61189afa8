//! Circles and bars by the hundred. Each is one textured quad, where egui gives a circle up to 256 vertices.

use egui::epaint::Vertex;
use egui::epaint::textures::{TextureFilter, TextureOptions};
use egui::{Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureHandle, Vec2, pos2};

const SIDE_PIXELS: usize = 512;
/// The margin lets the edge fade out in the texture's smallest copies too.
const RADIUS_PIXELS: f32 = 200.0;

/// Circles and bars in the order added, painted together.
pub(super) struct Dots(Mesh);

impl Dots {
    pub(super) fn new(ctx: &Context) -> Self {
        let id: Id = Id::unique("dot");
        let texture: TextureHandle = ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
            let texture: TextureHandle = ctx.load_texture("dot", picture(), options);
            ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
        Self(Mesh::with_texture(texture.id()))
    }

    pub(super) fn add(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        let square: Rect =
            Rect::from_center_size(centre, Vec2::splat(radius * SIDE_PIXELS as f32 / RADIUS_PIXELS));
        self.0.add_rect_with_uv(square, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), colour);
    }

    /// A bar whose long edges are as smooth as a circle's, since it takes a slice through the middle of one.
    pub(super) fn bar(&mut self, [from, to]: [Pos2; 2], width: f32, color: Color32) {
        let across: Vec2 =
            (to - from).normalized().rot90() * width * SIDE_PIXELS as f32 / RADIUS_PIXELS / 4.0;
        let first: u32 = self.0.vertices.len() as u32;
        let corners: [(Pos2, f32); 4] =
            [(from - across, 0.0), (from + across, 1.0), (to - across, 0.0), (to + across, 1.0)];
        self.0.vertices.extend(corners.map(|(pos, v)| Vertex { pos, uv: pos2(0.5, v), color }));
        self.0.indices.extend([0, 1, 2, 2, 1, 3].map(|corner: u32| first + corner));
    }

    pub(super) fn paint(self, painter: &Painter) {
        if !self.0.is_empty() {
            painter.add(self.0);
        }
    }
}

fn picture() -> ColorImage {
    let middle: f32 = (SIDE_PIXELS - 1) as f32 / 2.0;
    let pixel = |index: usize| {
        let from_middle: f32 =
            ((index % SIDE_PIXELS) as f32 - middle).hypot((index / SIDE_PIXELS) as f32 - middle);
        Color32::from_white_alpha(((RADIUS_PIXELS + 0.5 - from_middle).clamp(0.0, 1.0) * 255.0) as u8)
    };
    ColorImage::new([SIDE_PIXELS; 2], (0..SIDE_PIXELS * SIDE_PIXELS).map(pixel).collect())
}
