//! The artwork of a disc's two sides, centred on the origin.

use super::art::{
    Art, GREY, INK, Point, Rgb, WHITE, arc, circle, corners, mix, on_dial, polygon, polyline, rectangle,
};
use super::face::{CONTROL_CENTRE_MM, CONTROL_RADIUS_MM, DRAWN_DIAMETER_MM, SITE_RADIUS_MM, site_centre_mm};
use super::text::Pen;
use super::{DiscFace, FaceKind, Ground, Site, code, scenery};
use crate::PieceSizes;

const CENTRE: Point = [0.0, 0.0];
const RADIUS_MM: f32 = DRAWN_DIAMETER_MM / 2.0;
const RIM_MM: f32 = 43.2;
const ALERT: Rgb = [204, 44, 40];
const GAMMA: Rgb = [18, 128, 104];

/// How lines and letters are coloured on a ground.
#[derive(Clone, Copy)]
struct Inks {
    ground: Ground,
    /// The colour of the disc's kind.
    accent: Rgb,
    text: Rgb,
}

impl Inks {
    fn new(face: &DiscFace, ground: Ground) -> Self {
        let plain = Self { ground, accent: accent(face), text: INK };
        match ground {
            // A blank's ground is pale, to be written on.
            _ if face.kind == FaceKind::Blank => Self { ground: Ground::White, ..plain },
            Ground::White => plain,
            Ground::Illustrated => {
                Self { accent: plain.legible(plain.accent), text: [240, 242, 248], ground }
            }
        }
    }

    /// A colour that was chosen for white paper, made pale for a picture.
    fn legible(self, colour: Rgb) -> Rgb {
        if self.ground == Ground::White { colour } else { mix(colour, WHITE, 0.62) }
    }
}

/// The rim's colour runs `bleed_mm` past the edge, so that a wobbly cut shows no white.
pub(crate) fn front(face: &DiscFace, ground: Ground, sizes: &PieceSizes, bleed_mm: f32) -> Art {
    let scale = sizes.disc_diameter_mm / DRAWN_DIAMETER_MM;
    let mut art = Art::default();
    let inks = Inks::new(face, ground);
    if ground == Ground::White {
        rim(&mut art, face, bleed_mm / scale);
        ornament(&mut art, face);
    } else {
        let plate = if face.hazard.is_some() { ALERT } else { accent(face) };
        scenery::draw(&mut art, face, mix(plate, WHITE, 0.45), bleed_mm / scale);
    }
    heading(&mut art, face, inks);
    match face.kind {
        FaceKind::Planet | FaceKind::Home => planet(&mut art, face, inks),
        FaceKind::Phenomenon => phenomenon(&mut art, face, inks),
        FaceKind::Hub => rule_below(&mut art, face, inks),
        FaceKind::Blank => blank(&mut art),
    }
    if face.hazard.is_some() || face.kind == FaceKind::Blank {
        hazard(&mut art, face.hazard, inks);
    }
    lane_limit(&mut art, face.lane_limit, inks);
    let mut art = art.scaled(scale);
    art.add_at(code::marker(face.marker, sizes.module_mm), CENTRE);
    art
}

/// Solid and dark, so that a face does not show through in the stack. Only Home Systems differ (3.2).
pub(crate) fn back(face: &DiscFace, sizes: &PieceSizes, bleed_mm: f32) -> Art {
    let scale = sizes.disc_diameter_mm / DRAWN_DIAMETER_MM;
    let (ground, title, subtitle) = match (face.kind, face.gamma) {
        (FaceKind::Home, _) => ([74, 50, 14], face.name.to_uppercase(), "HOME SYSTEM"),
        (_, true) => ([10, 66, 52], "UNEXPLORED".to_owned(), "GAMMA QUADRANT"),
        (_, false) => ([20, 40, 92], "UNEXPLORED".to_owned(), "ALPHA AND BETA QUADRANTS"),
    };
    let glow = mix(ground, WHITE, 0.45);
    let mut art = Art::default();
    art.fill(circle(CENTRE, RADIUS_MM + bleed_mm / scale), ground);
    art.dashes(circle(CENTRE, 40.0), 1.6, [0.3, 3.889], glow);
    for (radius, from_deg) in [(36.0, 20.0), (32.0, 140.0), (28.0, 260.0)] {
        art.line(polyline(arc(CENTRE, radius, from_deg, from_deg + 290.0)), 0.35, glow);
        art.fill(circle(on_dial(radius, from_deg), 1.2), glow);
    }
    art.text_centred(&title, Pen::heading(8.5, mix(ground, WHITE, 0.7)).fitting(&title, 46.0), [0.0, 1.5]);
    art.text_centred(subtitle, Pen::heading(3.2, glow), [0.0, 7.5]);
    art.scaled(scale)
}

fn accent(face: &DiscFace) -> Rgb {
    match face.kind {
        _ if face.gamma => GAMMA,
        FaceKind::Planet | FaceKind::Blank => [40, 104, 180],
        FaceKind::Home => [184, 124, 16],
        FaceKind::Phenomenon => [124, 72, 176],
        FaceKind::Hub => [56, 132, 40],
    }
}

fn rim(art: &mut Art, face: &DiscFace, bleed_mm: f32) {
    let colour = accent(face);
    art.fill(circle(CENTRE, RADIUS_MM + bleed_mm), mix(WHITE, colour, 0.3));
    if face.hazard.is_some() {
        art.dashes(circle(CENTRE, RIM_MM), 2.0 * (RADIUS_MM + bleed_mm - RIM_MM), [1.885, 5.655], ALERT);
    }
    art.fill(circle(CENTRE, RIM_MM), WHITE);
    art.line(circle(CENTRE, RIM_MM), 0.5, colour);
}

fn heading(art: &mut Art, face: &DiscFace, inks: Inks) {
    let name = face.name.to_uppercase();
    let reach_deg: f32 = if face.sites.len() > 4 { 42.0 } else { 54.0 };
    art.text_arched(
        &name,
        Pen::heading(8.4, inks.text).fitting(&name, 2.0 * reach_deg.to_radians() * 35.2),
        35.2,
    );
    art.line(polyline(arc(CENTRE, 33.2, -42.0, 42.0)), 0.3, inks.accent);
    for side in [-42.0, 42.0] {
        art.fill(circle(on_dial(33.2, side), 0.6), inks.accent);
    }
    let kind = match face.kind {
        FaceKind::Planet => "PLANET",
        FaceKind::Home => "HOME SYSTEM",
        FaceKind::Phenomenon => "PHENOMENON",
        FaceKind::Hub => "BORG",
        FaceKind::Blank => &format!("SYSTEM {}", face.marker.0),
    };
    let kind = if face.gamma { format!("GAMMA {kind}") } else { kind.to_owned() };
    art.text_arched(&kind, Pen::heading(3.1, inks.accent), 29.6);
}

fn planet(art: &mut Art, face: &DiscFace, inks: Inks) {
    let sites = &face.sites[..face.sites.len().min(DiscFace::MAX_SITES)];
    for (index, &kind) in sites.iter().enumerate() {
        site(art, site_centre_mm(index, sites.len()), kind, inks);
    }
    control(art, inks.accent);
    if let Some(rule) = &face.special_rule {
        art.paragraph(rule, Pen::body(3.0, inks.text), [0.0, -27.0], [33.0, 7.0]);
    }
}

fn phenomenon(art: &mut Art, face: &DiscFace, inks: Inks) {
    let (place, colour) = ([-32.0, 0.0], inks.accent);
    art.dashes(circle(place, 8.2), 0.5, [1.6, 0.976], colour);
    art.text_centred("RESEARCH", Pen::heading(3.0, colour), [place[0], -0.4]);
    art.text_centred("TOKEN", Pen::heading(3.0, colour), [place[0], 2.8]);
    rule_below(art, face, inks);
}

/// The line drawings that a white face has in place of a picture.
fn ornament(art: &mut Art, face: &DiscFace) {
    let colour = accent(face);
    match face.kind {
        FaceKind::Planet | FaceKind::Home if face.sites.len() < 2 => ringed_world(art, [32.0, 0.0], colour),
        FaceKind::Phenomenon => {
            let arms = 3 + face.marker.0 % 4;
            for arm in 0..arms {
                let start_deg = 360.0 * f32::from(arm) / f32::from(arms) + 37.0 * f32::from(face.marker.0);
                let spiral =
                    (0..=40_u8).map(f32::from).map(|step| on_dial(1.2 + 0.18 * step, start_deg + 6.0 * step));
                art.line(polyline(spiral.map(|[x, y]| [32.0 + x, y])), 0.4, mix(WHITE, colour, 0.6));
            }
            art.fill(circle([32.0, 0.0], 1.3), colour);
        }
        FaceKind::Hub => {
            for x in [-32.0, 32.0] {
                for (radius, first_deg) in [(8.4, 0.0), (6.2, 30.0), (4.4, 0.0), (2.6, 30.0)] {
                    art.line(polygon(corners([x, 0.0], radius, 6, first_deg)), 0.35, colour);
                }
            }
        }
        _ => {}
    }
}

fn blank(art: &mut Art) {
    for index in 0..4 {
        let [x, y] = site_centre_mm(index, 4);
        art.dashes(circle([x, y], SITE_RADIUS_MM), 0.3, [1.0, 0.99], GREY);
        art.text_centred("SITE", Pen::heading(2.4, GREY), [x, y + 5.6]);
    }
    control(art, GREY);
}

fn rule_below(art: &mut Art, face: &DiscFace, inks: Inks) {
    if let Some(rule) = &face.special_rule {
        art.paragraph(rule, Pen::body(3.4, inks.text), [0.0, 21.8], [33.0, 17.5]);
    }
}

/// Each kind has a letter and a word as well as a colour, for grey printers and colour-blind players.
fn site(art: &mut Art, [x, y]: Point, site: Site, inks: Inks) {
    let (word, colour) = match site {
        Site::Production => ("PRODUCTION", [200, 56, 44]),
        Site::Research => ("RESEARCH", [28, 108, 196]),
        Site::Culture => ("CULTURE", [190, 136, 0]),
        Site::Open => ("OPEN", [92, 100, 116]),
    };
    let (inside, edge) = match inks.ground {
        Ground::White => (mix(WHITE, colour, 0.08), colour),
        Ground::Illustrated => (mix([84, 90, 112], colour, 0.1), mix(colour, WHITE, 0.3)),
    };
    art.fill(circle([x, y], SITE_RADIUS_MM - 0.4), inside);
    art.line(circle([x, y], SITE_RADIUS_MM - 0.4), 0.8, edge);
    let colour = inks.legible(colour);
    art.text_centred(&word[..1], Pen::heading(8.0, colour), [x, y + 1.0]);
    art.text_centred(word, Pen::heading(2.1, colour), [x, y + 3.7]);
}

fn control(art: &mut Art, colour: Rgb) {
    let [x, y] = CONTROL_CENTRE_MM;
    art.line(polygon(corners([x, y], CONTROL_RADIUS_MM, 8, 22.5)), 0.5, colour);
    art.line(polygon(corners([x, y], CONTROL_RADIUS_MM - 1.3, 8, 22.5)), 0.2, mix(WHITE, colour, 0.5));
    art.text_centred("CONTROL", Pen::heading(3.2, colour), [x, y + 1.1]);
}

fn ringed_world(art: &mut Art, centre: Point, colour: Rgb) {
    let ring = |from_deg, to_deg| {
        let tilted = |[x, y]: Point| [centre[0] + 0.92 * x + 0.1 * y, centre[1] - 0.38 * x + 0.24 * y];
        polyline(arc(CENTRE, 9.0, from_deg, to_deg).map(tilted))
    };
    let line = mix(WHITE, colour, 0.6);
    art.line(ring(-90.0, 90.0), 0.35, line);
    art.fill(circle(centre, 4.6), mix(WHITE, colour, 0.12));
    art.line(circle(centre, 4.6), 0.35, line);
    art.line(ring(90.0, 270.0), 0.35, line);
}

fn hazard(art: &mut Art, level: Option<u8>, inks: Inks) {
    let [x, y] = [-23.6, 26.0];
    let colour = inks.legible(if level.is_some() { ALERT } else { GREY });
    art.line(polygon([[x, y - 5.6], [x + 5.2, y + 3.2], [x - 5.2, y + 3.2]]), 0.7, colour);
    if let Some(level) = level {
        art.text_centred(&level.to_string(), Pen::heading(6.2, colour), [x, y + 2.1]);
    }
    art.text_centred("HAZARD", Pen::heading(2.4, colour), [x + 0.8, y + 6.2]);
}

fn lane_limit(art: &mut Art, limit: Option<u8>, inks: Inks) {
    let ([x, y], colour) = ([23.6, 26.0], inks.accent);
    art.line(rectangle([x, y - 0.6], 7.6, 7.6), 0.5, colour);
    if let Some(limit) = limit {
        art.text_centred(&limit.to_string(), Pen::heading(7.4, inks.text), [x, y + 2.0]);
    }
    art.text_centred("LANES", Pen::heading(2.4, colour), [x, y + 6.2]);
}
