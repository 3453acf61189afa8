//! Circles and bars by the hundred. Each is one textured quad, where egui gives a circle up to 256 vertices.

use egui::epaint::Vertex;
use egui::epaint::textures::{TextureFilter, TextureOptions};
use egui::{Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Vec2, pos2, vec2};

/// How much of its texture a shape spans. The margin lets its edge fade in the texture's smallest copies too.
const SHARE: f32 = 0.78;

/// Bars, and circles over them, each in the order added.
pub(super) struct Dots {
    bars: Mesh,
    circles: Mesh,
}

impl Dots {
    pub(super) fn new(ctx: &Context) -> Self {
        Self {
            bars: mesh(ctx, "bar", 128, |it| it.abs().max_elem()),
            circles: mesh(ctx, "dot", 512, Vec2::length),
        }
    }

    pub(super) fn add(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        quad(&mut self.circles, centre, [vec2(radius, 0.0), vec2(0.0, radius)], colour);
    }

    pub(super) fn bar(&mut self, [from, to]: [Pos2; 2], width: f32, colour: Color32) {
        let along = (to - from) / 2.0;
        quad(&mut self.bars, from + along, [along, along.normalized().rot90() * width / 2.0], colour);
    }

    pub(super) fn paint(self, painter: &Painter) {
        painter.extend([self.bars, self.circles].into_iter().filter(|it| !it.is_empty()).map(Into::into));
    }
}

/// The two vectors reach from the shape's centre to its edges.
fn quad(mesh: &mut Mesh, centre: Pos2, [along, across]: [Vec2; 2], color: Color32) {
    let first = mesh.vertices.len() as u32;
    let corner = |uv: Pos2| {
        let pos = centre + (along * (2.0 * uv.x - 1.0) + across * (2.0 * uv.y - 1.0)) / SHARE;
        Vertex { pos, uv, color }
    };
    mesh.vertices.extend([pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(0.0, 1.0), pos2(1.0, 1.0)].map(corner));
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|index: u32| first + index));
}

/// An empty mesh with a white shape for its texture, which is made once. `distance` gives the shape.
fn mesh(ctx: &Context, name: &str, side_pixels: usize, distance: fn(Vec2) -> f32) -> Mesh {
    let id = Id::unique(name);
    let texture = ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let texture = ctx.load_texture(name, picture(side_pixels, distance), options);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    Mesh::with_texture(texture.id())
}

fn picture(side_pixels: usize, distance: fn(Vec2) -> f32) -> ColorImage {
    let half = side_pixels as f32 / 2.0;
    let pixel = |index: usize| {
        let from_middle =
            vec2((index % side_pixels) as f32, (index / side_pixels) as f32) + Vec2::splat(0.5 - half);
        Color32::from_white_alpha(
            ((half * SHARE + 0.5 - distance(from_middle)).clamp(0.0, 1.0) * 255.0) as u8,
        )
    };
    ColorImage::new([side_pixels; 2], (0..side_pixels * side_pixels).map(pixel).collect())
}
