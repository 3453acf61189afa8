//! The artwork of everything flat on the table: our own prints, and stand-ins for retail pieces.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::flat::{Curl, Flat};
use super::{Clutter, DiscLook, LaidDisc, LaidLane, LaneLook, Layout};
use crate::PieceSizes;
use crate::print::art::{Art, INK, WHITE, circle, mix, on_dial, rectangle};
use crate::print::face::{DRAWN_DIAMETER_MM, site_centre_mm};
use crate::print::lane::Tile;
use crate::print::text::Pen;
use crate::print::{DiscFace, Site, code, disc};

/// From the bottom up.
pub(super) fn flats(layout: &Layout) -> impl Iterator<Item = Flat> {
    let lanes = layout.lanes.iter().map(|lane| lane_flat(lane, layout));
    let discs = layout.discs.iter().map(|disc| disc_flat(disc, layout));
    lanes.chain(discs).chain(layout.clutter.iter().filter_map(clutter_flat))
}

/// Seeded by the piece, not by its place in a list, so that it looks the same in the next frame.
fn curl(layout: &Layout, piece: u64) -> Curl {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(layout.seed ^ piece.rotate_left(32));
    Curl { lift_mm: layout.curl_mm * rng.random_range(0.3..1.0), towards_deg: rng.random_range(0.0..360.0) }
}

fn disc_flat(laid: &LaidDisc, layout: &Layout) -> Flat {
    let (face, sizes, scale) = (&laid.face, &layout.sizes, layout.print_scale);
    let (mut art, curl) = match laid.look {
        DiscLook::Printed => {
            (disc::front(face, layout.ground, sizes, 0.0).scaled(scale), curl(layout, face.marker.0.into()))
        }
        DiscLook::FaceDown => (disc::back(face, sizes, 0.0).scaled(scale), Curl::default()),
        DiscLook::Sticker | DiscLook::Unmarked => (retail_disc(face, sizes), Curl::default()),
    };
    if laid.look == DiscLook::Sticker {
        art.add_at(code::marker(face.marker, sizes.module_mm * scale), [0.0, 0.0]);
    }
    let half_mm = [sizes.disc_diameter_mm / 2.0 * scale.max(1.0); 2];
    Flat { art, half_mm, centre_mm: laid.centre_mm, turn_deg: laid.turn_deg, curl }
}

fn retail_disc(face: &DiscFace, sizes: &PieceSizes) -> Art {
    const SPACE: [u8; 3] = [6, 8, 18];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(face.marker.0.into());
    let mut art = Art::default();
    art.fill(circle([0.0; 2], 45.0), [70, 120, 170]);
    art.fill(circle([0.0; 2], 43.8), SPACE);
    for _ in 0..5 {
        let radius = rng.random_range(12.0..30.0);
        let centre = on_dial(rng.random_range(0.0..43.0 - radius), rng.random_range(0.0..360.0));
        let hue = [(); 3].map(|()| rng.random_range(10..200));
        for (size, glow) in [(1.0, 0.15), (0.8, 0.35), (0.6, 0.6)] {
            art.fill(circle(centre, radius * size), mix(SPACE, hue, glow));
        }
    }
    for _ in 0..24 {
        let star = on_dial(rng.random_range(22.0..42.0), rng.random_range(0.0..360.0));
        art.fill(circle(star, rng.random_range(0.2..0.6)), WHITE);
    }
    for (index, site) in face.sites.iter().enumerate() {
        let colour = match site {
            Site::Production => [220, 50, 40],
            Site::Research => [50, 120, 230],
            Site::Culture => [235, 200, 40],
            Site::Open => WHITE,
        };
        art.line(circle(site_centre_mm(index, face.sites.len()), 6.5), 1.3, colour);
    }
    let name = face.name.to_uppercase();
    art.text_arched(&name, Pen::heading(8.0, WHITE).fitting(&name, 60.0), 35.0);
    art.scaled(sizes.disc_diameter_mm / DRAWN_DIAMETER_MM)
}

fn lane_flat(laid: &LaidLane, layout: &Layout) -> Flat {
    let tile = Tile::new(laid.sectors, &layout.sizes);
    let (art, curl) = match laid.look {
        LaneLook::Printed => {
            let curl = Curl { towards_deg: 0.0, ..curl(layout, 256 + u64::from(laid.sectors)) };
            (tile.art().scaled(layout.print_scale), curl)
        }
        LaneLook::Retail => (retail_lane(&tile), Curl::default()),
    };
    let half_mm = [tile.edge_mm(), tile.width_mm].map(|mm| mm / 2.0 * layout.print_scale.max(1.0));
    Flat { art, half_mm, centre_mm: laid.centre_mm, turn_deg: laid.turn_deg, curl }
}

fn retail_lane(tile: &Tile) -> Art {
    const GROUND: [u8; 3] = [14, 13, 30];
    let mut art = Art::default();
    art.fill(tile.outline(), GROUND);
    for (half_mm, glow) in [(9.0, 0.08), (6.0, 0.18), (4.0, 0.35), (2.5, 0.6), (1.2, 1.0)] {
        art.fill(tile.strip(-half_mm, half_mm), mix(GROUND, [160, 156, 214], glow));
    }
    tile.ticks(&mut art, 0.9, [190, 190, 215]);
    art
}

/// `None` for a text too long for any QR code.
fn clutter_flat(clutter: &Clutter) -> Option<Flat> {
    const CARD_TEXT: &str = "Sensors report a derelict adrift beyond the outer planets. Its hull is cold and its \
        logs are blank. Roll a die to board it, or hold position and wait for the next survey to arrive.";
    let (art, half_mm, &centre_mm, &turn_deg) = match clutter {
        Clutter::Card { centre_mm, turn_deg } => {
            let mut art = Art::default();
            art.fill(rectangle([0.0; 2], 63.0, 88.0), WHITE);
            art.fill(rectangle([0.0, -26.0], 53.0, 26.0), INK);
            art.paragraph(CARD_TEXT, Pen::body(4.6, INK), [0.0, -9.0], [53.0, 48.0]);
            (art, [31.5, 44.0], centre_mm, turn_deg)
        }
        Clutter::ForeignCode { centre_mm, turn_deg, text, module_mm } => {
            let qr = qrcode::QrCode::with_error_correction_level(text, qrcode::EcLevel::H).ok()?;
            let art = code::modules(qr.width(), *module_mm, |x, y| qr[(x, y)] == qrcode::Color::Dark);
            (art, [(qr.width() as f32 / 2.0 + 2.0) * module_mm; 2], centre_mm, turn_deg)
        }
    };
    Some(Flat { art, half_mm, centre_mm, turn_deg, curl: Curl::default() })
}
