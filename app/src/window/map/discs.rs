//! Drawing a System and what is built on it.

use egui::{Align2, Color32, Pos2, Stroke, vec2};
use viewscreen_engine::{DiscKind, Resource, System};

use super::MapCanvas;
use super::dots::Dots;
use super::scene::MapSector;
use crate::window::look::{Emblem, Icon, theme};

const PLANET: Color32 = Color32::from_rgb(30, 36, 60);
const PHENOMENON: Color32 = Color32::from_rgb(54, 32, 78);

/// Something shown in a row across a disc.
enum DiscBadge {
    Emblem(Emblem),
    Icon(Icon, Color32),
    Site(Option<Resource>),
    Text(String, Color32),
}

impl MapCanvas<'_> {
    pub(super) fn discs(&self) {
        let spot = |system: &System| self.scene.sectors.get(&system.id.into());
        let placed = self.state.systems().filter_map(|it| Some((it, spot(it)?)));
        let visible: Vec<(&System, &MapSector)> =
            placed.filter(|(_, spot)| self.is_visible(self.projection.screen(spot.mm))).collect();
        let mut faces = Dots::new(self.painter.ctx());
        let rims: Vec<Option<Stroke>> =
            visible.iter().map(|(system, spot)| self.face(system, spot, &mut faces)).collect();
        faces.paint(&self.painter);
        visible.into_iter().zip(rims).for_each(|((system, spot), rim)| self.markings(system, spot, rim));
    }

    /// Gives the rim, unless it is solid and opaque and so is part of the face.
    fn face(&self, system: &System, spot: &MapSector, faces: &mut Dots) -> Option<Stroke> {
        let (centre, radius) = (self.projection.screen(spot.mm), self.disc_radius);
        let (ground, glow) =
            if system.is_phenomenon() { (PHENOMENON, theme::LILAC) } else { (PLANET, theme::SKY) };
        let (fill, rim) = match self.owner(system) {
            Some(Emblem { colour, .. }) => {
                faces.add(centre, radius * 1.16, colour.gamma_multiply(0.08));
                (theme::tint(ground, colour, 0.16), Stroke::new((radius * 0.08).max(2.0), colour))
            }
            None => (ground, Stroke::new(1.5, theme::tint(ground, glow, 0.45))),
        };
        for out in spot.free_slots.iter().map(|&degrees| self.projection.direction(degrees)) {
            let stub = [centre + out * radius, centre + out * (radius * 1.1 + 3.0)];
            faces.bar(stub, (radius * 0.16).max(2.0), theme::SKY.gamma_multiply(0.5));
        }
        if spot.pivot.is_some() || self.opacity < 1.0 {
            faces.add(centre, radius, fill.gamma_multiply(self.opacity));
            return Some(rim);
        }
        faces.add(centre, radius + rim.width / 2.0, rim.color);
        faces.add(centre, radius - rim.width / 2.0, fill);
        None
    }

    fn markings(&self, system: &System, spot: &MapSector, rim: Option<Stroke>) {
        let (centre, radius) = (self.projection.screen(spot.mm), self.disc_radius);
        match (rim, spot.pivot) {
            (Some(rim), Some(_)) => {
                self.dashed_ring(centre, radius, Stroke { width: rim.width.max(2.0), ..rim })
            }
            (Some(rim), None) => _ = self.painter.circle_stroke(centre, radius - rim.width / 2.0, rim),
            (None, _) => {}
        }
        let (rise, size) = if self.has_names_inside() { (0.62, 0.15) } else { (0.36, 0.25) };
        self.badges(centre - vec2(0.0, radius * rise), radius * size * 1.2, &self.status(system));
        self.badges(centre + vec2(0.0, radius * rise), radius * size * 0.9, &sites(system));
    }

    pub(super) fn has_names_inside(&self) -> bool {
        self.disc_radius >= 27.0
    }

    fn owner(&self, system: &System) -> Option<Emblem> {
        if system.spire.is_some() || system.disc.kind == DiscKind::Hub {
            return Some(Emblem::BORG);
        }
        system.control.map(|faction| Emblem::of(self.state.catalogue(), faction))
    }

    /// Who holds it, and what else stands there.
    fn status(&self, system: &System) -> Vec<DiscBadge> {
        let emblem = |faction| Emblem::of(self.state.catalogue(), faction);
        let mut badges: Vec<DiscBadge> =
            system.control.map(|it| DiscBadge::Emblem(emblem(it))).into_iter().collect();
        if let Some(spire) = system.spire {
            badges.push(DiscBadge::Icon(Icon::Spire, theme::BORG));
            badges.extend(spire.cube.then_some(DiscBadge::Icon(Icon::Cube, theme::BORG)));
        }
        badges.extend(system.starbase.map(|_| DiscBadge::Icon(Icon::Starbase, theme::TEXT)));
        if let Some(level) = system.disc.hazard {
            badges.extend([
                DiscBadge::Icon(Icon::Hazard, theme::BAD),
                DiscBadge::Text(level.to_string(), theme::BAD),
            ]);
        }
        if system.civilisation > 0 {
            badges.push(DiscBadge::Text(format!("L{}", system.civilisation), theme::GOOD));
        }
        badges.extend(system.unexplored.then(|| DiscBadge::Text("?".to_owned(), theme::AMBER)));
        badges.extend(system.card.map(|_| DiscBadge::Icon(Icon::Card, theme::AMBER)));
        badges.extend(system.agents.keys().map(|&it| DiscBadge::Icon(Icon::Ascendancy, emblem(it).colour)));
        let owners = self.state.tokens_on(system.id).map(|it| Emblem::of(self.state.catalogue(), it.owner));
        badges.extend(owners.map(|owner| DiscBadge::Icon(Icon::Command, owner.colour)));
        for kind in system.tokens.kinds().filter(|_| !system.is_phenomenon()) {
            badges.push(DiscBadge::Text(
                format!("{}{}", system.tokens[kind], kind.letter()),
                theme::resource_colour(kind),
            ));
        }
        badges
    }

    fn badges(&self, middle: Pos2, radius: f32, badges: &[DiscBadge]) {
        let step = (radius * 2.35).min(self.disc_radius * 1.45 / badges.len().max(1) as f32);
        let radius = radius.min(step * 0.48);
        if radius < 1.8 {
            return;
        }
        for (index, badge) in badges.iter().enumerate() {
            let at = middle + vec2((index as f32 - (badges.len() - 1) as f32 / 2.0) * step, 0.0);
            match badge {
                DiscBadge::Emblem(emblem) => emblem.paint(&self.painter, at, radius * 1.1),
                DiscBadge::Icon(icon, colour) => icon.paint(&self.painter, at, radius, *colour),
                DiscBadge::Site(site) => Icon::paint_site(&self.painter, at, radius, *site),
                DiscBadge::Text(text, colour) => {
                    self.painter.text(at, Align2::CENTER_CENTER, text, theme::display(radius * 2.4), *colour);
                }
            }
        }
    }
}

/// Its Nodes and then its empty Sites; or a Phenomenon's Research, or a Borg World's Assimilation Nodes.
fn sites(system: &System) -> Vec<DiscBadge> {
    let node = |kind| DiscBadge::Icon(Icon::Resource(kind), theme::resource_colour(kind));
    if let Some(spire) = system.spire {
        return (0..spire.nodes)
            .map(|_| DiscBadge::Icon(Icon::Resource(Resource::Culture), theme::BORG))
            .collect();
    }
    if system.is_phenomenon() {
        return system.tokens.each().take(6).map(node).collect();
    }
    let sites = system.disc.sites;
    let open = sites.open.saturating_sub((system.nodes - sites.typed).total());
    let empty = (sites.typed - system.nodes).each().map(Some).chain((0..open).map(|_| None));
    system.nodes.each().map(node).chain(empty.map(DiscBadge::Site)).take(12).collect()
}
