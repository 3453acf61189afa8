//! Part of the camera's picture from straight above, with what is made of it drawn on top.

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, Role, Sense, Stroke, TextureHandle, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use viewscreen_engine::{Layout, PointMm, Resource, Sector, State, Value};
use viewscreen_host::assist::{Census, Contents, Item, Keeper};
use viewscreen_host::watch::{Sight, point_mm, table_mm};

use crate::window::look::{Emblem, Icon, texture_of, theme};

/// It shows this much beyond its Sectors, where Ships overhang and Starbases lie.
const MARGIN_MM: f32 = 22.0;
/// More than any disc has Sites for.
const MOST_NODES_SHOWN: usize = 6;

#[derive(Clone)]
pub(super) struct CloseUp {
    pub(super) texture: TextureHandle,
    centre_mm: Vec2,
    radius_mm: f32,
}

/// A photo on the screen.
pub(super) struct DrawnCloseUp<'a> {
    pub(super) response: Response,
    painter: Painter,
    photo: &'a CloseUp,
}

/// One thing in a Sector's caption.
enum Chip {
    Emblem(Emblem),
    /// Ringed, as on the map.
    Fleet(Emblem),
    Icon(Icon, Color32),
    Text(String),
}

impl Chip {
    /// In units of the caption's size.
    fn width(&self) -> f32 {
        match self {
            Self::Emblem(_) | Self::Fleet(_) => 2.3,
            Self::Icon(..) => 1.7,
            Self::Text(text) => 0.3 + 0.75 * text.len() as f32,
        }
    }
}

impl CloseUp {
    /// The least square that holds these Sectors. `None` if its middle is out of view.
    pub(super) fn of(
        ui: &Ui,
        sight: &Sight,
        layout: &Layout,
        sectors: &[Sector],
        side_px: usize,
    ) -> Option<Self> {
        let square = |&at: &Sector| {
            let side = Vec2::splat(2.0 * (radius_mm(layout, at) + MARGIN_MM));
            Some(Rect::from_center_size(table_mm(layout.sector_mm(at)?).into(), side))
        };
        let all = sectors.iter().filter_map(square).reduce(Rect::union)?;
        let (centre_mm, radius_mm) = (all.center().to_vec2(), all.size().max_elem() / 2.0);
        let picture = sight.view.as_ref()?.close_up(centre_mm.into(), radius_mm, side_px)?;
        Some(Self { texture: texture_of(ui.ctx(), "close-up", &picture), centre_mm, radius_mm })
    }

    pub(super) fn show(&self, ui: &mut Ui, side: f32, name: &str, sense: Sense) -> DrawnCloseUp<'_> {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        let painter = ui.painter_at(rect);
        painter.image(
            self.texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        DrawnCloseUp { response, painter, photo: self }
    }
}

impl DrawnCloseUp<'_> {
    fn points_per_mm(&self) -> f32 {
        self.response.rect.width() / (2.0 * self.photo.radius_mm)
    }

    fn screen(&self, mm: [f32; 2]) -> Pos2 {
        self.response.rect.center() + (Vec2::from(mm) - self.photo.centre_mm) * self.points_per_mm()
    }

    pub(super) fn mm(&self, at: Pos2) -> PointMm {
        point_mm((self.photo.centre_mm + (at - self.response.rect.center()) / self.points_per_mm()).into())
    }

    /// Where a Sector is, and its radius.
    pub(super) fn circle(&self, layout: &Layout, at: Sector) -> Option<(Pos2, f32)> {
        Some((self.screen(table_mm(layout.sector_mm(at)?)), radius_mm(layout, at) * self.points_per_mm()))
    }

    pub(super) fn ring(&self, layout: &Layout, at: Sector, stroke: Stroke) {
        self.circle(layout, at)
            .map(|(centre, radius)| self.painter.circle_stroke(centre, radius + 1.0, stroke));
    }

    /// Rings each piece that is seen and on the record, so that one without a ring is one that has been missed.
    pub(super) fn ring_pieces(
        &self,
        state: &State,
        keeper: &Keeper,
        contents: &Contents,
        shows: fn(Item) -> bool,
    ) {
        let recorded = Census::of(contents);
        let seen = keeper.reading(contents.at).into_iter().flat_map(|reading| &reading.pieces);
        for &(piece, item) in seen.filter(|&&(_, item)| shows(item) && recorded.count(item) > 0) {
            let of = |owner| Emblem::of(state.catalogue(), owner).text_colour();
            let (colour, radius_mm) = match item {
                Item::Ship { owner, .. } | Item::ControlNode(owner) => (of(owner), 13.0),
                Item::Fleet { owner, .. } => (of(owner), 19.0),
                Item::Cube | Item::Spire => (theme::BORG, 21.0),
                Item::Node(kind) => (theme::resource_colour(kind), 10.0),
                Item::Starbase => (theme::SKY, 23.0),
            };
            let (centre, radius) = (self.screen(piece.mm), radius_mm * self.points_per_mm());
            self.painter.circle_stroke(centre, radius, Stroke::new(2.5, Color32::from_black_alpha(140)));
            self.painter.circle_stroke(centre, radius, Stroke::new(1.3, colour));
        }
    }

    /// Says at a Sector's edge what the ruling takes to be there: with `is_outline`, in no numbers.
    pub(super) fn caption(
        &self,
        state: &State,
        layout: &Layout,
        at: Sector,
        shows: fn(Item) -> bool,
        is_outline: bool,
    ) {
        let Some((centre, radius)) = self.circle(layout, at) else { return };
        let (contents, size) = (Contents::of(state, at), (self.points_per_mm() * 10.0).clamp(6.5, 11.0));
        let has_ships =
            Census::of(&contents).items().any(|(item, _)| item.occupant().is_some() && shows(item));
        let mut chips =
            if shows(Item::Spire) { structure_chips(state, &contents, is_outline) } else { Vec::new() };
        chips.extend(has_ships.then(|| ship_chips(state, &contents, is_outline)).into_iter().flatten());
        chips.extend((contents.has_cube && shows(Item::Cube)).then_some(Chip::Emblem(Emblem::BORG)));
        chips.extend((!state.is_known(Value::Sector(at))).then_some(Chip::Icon(Icon::Query, theme::AMBER)));
        if chips.is_empty() {
            return;
        }
        // It goes on the side furthest from the lanes, where it hides no piece.
        let whole = vec2(chips.iter().map(|chip| chip.width() * size).sum(), 2.2 * size);
        let neighbours: Vec<_> =
            state.adjacent(at).into_iter().filter_map(|it| self.circle(layout, it)).collect();
        let places = [-2.0, 2.0, -1.0, 1.0, -3.0, 3.0, 0.0, 4.0].map(|eighths: f32| {
            let towards = Vec2::angled(eighths * std::f32::consts::FRAC_PI_4);
            Rect::from_center_size(centre + towards * radius + towards * whole / 2.0, whole)
        });
        let room = |place: &Rect| {
            let gaps = neighbours.iter().map(|&(other, radius)| place.distance_to_pos(other) - radius);
            if self.response.rect.contains_rect(*place) { gaps.fold(0.5 * size, f32::min) } else { f32::MIN }
        };
        let place = places.iter().min_by(|a, b| room(b).total_cmp(&room(a)));
        place.into_iter().for_each(|&place| self.chips(place, size, &chips));
    }

    fn chips(&self, whole: Rect, size: f32, chips: &[Chip]) {
        let width = |chip: &Chip| chip.width() * size;
        self.painter.rect_filled(whole.expand2(vec2(1.5, 0.5)), size, theme::GROUND.gamma_multiply(0.88));
        let mut left = whole.left();
        for chip in chips {
            let at = pos2(left + width(chip) / 2.0, whole.center().y);
            match chip {
                Chip::Emblem(emblem) => emblem.paint(&self.painter, at, 0.9 * size),
                Chip::Fleet(emblem) => {
                    self.painter.circle_stroke(at, 1.05 * size, Stroke::new(1.5, emblem.colour));
                    emblem.paint(&self.painter, at, 0.8 * size);
                }
                Chip::Icon(icon, colour) => icon.paint(&self.painter, at, 0.7 * size, *colour),
                Chip::Text(text) => {
                    self.painter.text(
                        at,
                        Align2::CENTER_CENTER,
                        text,
                        theme::display(1.9 * size),
                        theme::TEXT,
                    );
                }
            }
            left += width(chip);
        }
    }
}

fn radius_mm(layout: &Layout, at: Sector) -> f32 {
    f32::from(if at.system().is_some() { layout.sizes.disc_diameter_mm } else { layout.sizes.lane_width_mm })
        / 2.0
}

fn ship_chips(state: &State, contents: &Contents, is_outline: bool) -> Vec<Chip> {
    let (census, mut chips) = (Census::of(contents), Vec::new());
    for owner in census.outline().occupants {
        let (emblem, fleets) =
            (Emblem::of(state.catalogue(), owner), Item::Fleet { owner, is_at_warp: false });
        chips.push(if census.count(fleets) > 0 { Chip::Fleet(emblem) } else { Chip::Emblem(emblem) });
        let own = contents.groups().filter(|(group, _)| group.owner == owner && !group.is_at_warp());
        let is_counted = !is_outline && state.is_sure_of(Value::Ships(contents.at));
        chips.extend(is_counted.then(|| Chip::Text(own.map(|(_, count)| count).sum::<u16>().to_string())));
    }
    chips
}

fn structure_chips(state: &State, contents: &Contents, is_outline: bool) -> Vec<Chip> {
    let Some(system) = &contents.system else { return Vec::new() };
    let node = |kind: Resource| Chip::Icon(Icon::Resource(kind), theme::resource_colour(kind));
    let mut chips = Vec::from_iter(system.spire.map(|_| Chip::Icon(Icon::Spire, theme::BORG)));
    if is_outline {
        chips.extend(
            (system.is_developed() && system.spire.is_none()).then_some(Chip::Icon(Icon::Disc, theme::AMBER)),
        );
    } else {
        chips.extend(system.control.map(|owner| Chip::Emblem(Emblem::of(state.catalogue(), owner))));
        chips.extend(system.nodes.each().take(MOST_NODES_SHOWN).map(node));
    }
    chips.extend(system.starbase.map(|_| Chip::Icon(Icon::Starbase, theme::SKY)));
    chips
}
