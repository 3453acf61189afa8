//! The form that adds a missing Faction, disc or card. It writes a small pack.

use egui::{Color32, Ui};
use toml::{Table as Keys, Value};
use viewscreen_engine::{Ask, Catalogue, Deck, FactionId, loose};
use viewscreen_markers::MarkerId;

use super::disc_form::DiscForm;
use crate::window::client::{Client, Intent, Outbox, Page, SheetContext};
use crate::window::look::{Icon, Pill, theme, widgets};

/// The set of the discs that players add, as `print --set` names it.
const OWN_SET: &str = "own";
/// Each section of a pack, and its name.
const KINDS: [(&str, &str); 9] = [
    ("disc", "Disc"),
    ("exploration", "Exploration card"),
    ("advancement", "Advancement"),
    ("fleet", "Fleet"),
    ("special", "Special Rule"),
    ("agenda", "Agenda"),
    ("borg", "Borg Command"),
    ("tech", "Borg Tech"),
    ("faction", "Faction"),
];
const COLOURS: [(&str, [u8; 3]); 5] = [
    ("Pink", [244, 130, 190]),
    ("Teal", [60, 205, 205]),
    ("Violet", [160, 110, 250]),
    ("Yellow", [245, 225, 70]),
    ("Coral", [255, 140, 120]),
];

#[derive(Default)]
pub(crate) struct ComponentPage {
    kind: &'static str,
    name: String,
    text: String,
    /// The disc, or a Faction's Home System.
    disc: DiscForm,
    home: String,
    agreements: String,
    side: String,
    owner: FactionId,
    /// The section that the open question draws from, so that what is added answers it.
    awaited: Option<&'static str>,
    colour: usize,
    research: u16,
    warp: u16,
    size: u16,
}

impl Page for ComponentPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        match self.disc.seen {
            Some(marker) => format!("The disc with marker {}", marker.0),
            None => "Add a Faction, disc or card".to_owned(),
        }
    }

    fn width(&self) -> f32 {
        700.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        if self.awaited.is_none() && self.disc.seen.is_none() {
            widgets::select(ui, &mut self.kind, KINDS);
        }
        widgets::heading(ui, "As it is printed");
        let name = widgets::field(ui, &mut self.name, "Name", f32::INFINITY);
        if self.name.is_empty() {
            widgets::keep_focus(&name);
        }
        match self.kind {
            "faction" => self.faction_fields(ui),
            "disc" => {
                self.disc.show(ui, context.catalogue);
                widgets::field(ui, &mut self.text, "Special Rule, if any", f32::INFINITY);
            }
            _ => self.card_fields(ui, context.catalogue),
        }
        widgets::hint(
            ui,
            "It is kept for later games. The app shows its text, and you resolve that by hand.",
        );
    }

    fn has_foot(&self) -> bool {
        true
    }

    fn foot(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let lack = self.lack(context.catalogue);
        if Pill::new("Add it").icon(Icon::Plus).primary().height(40.0).enabled(lack.is_none()).pressed(ui) {
            let (name, text) = (self.name.trim().to_owned(), self.pack(context.catalogue));
            let drawn = self.awaited.map(|_| name.clone());
            out.push(Intent::AddPack { name, text });
            out.extend(drawn.map(Intent::NameDrawn));
        }
        lack.map(|lack| widgets::hint(ui, lack));
    }
}

fn number(ui: &mut Ui, label: &str, icon: Icon, value: &mut u16, range: std::ops::RangeInclusive<u16>) {
    let by = widgets::stepper(ui, label, label, (icon, theme::SKY), *value);
    *value = widgets::stepped(*value, by.unwrap_or(0), range);
}

fn keys<const N: usize>(pairs: [(&str, Option<Value>); N]) -> Keys {
    pairs.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn words(text: &str) -> Option<Value> {
    Some(text.trim().into())
}

fn count(number: u16) -> Option<Value> {
    (number > 0).then(|| i64::from(number).into())
}

impl ComponentPage {
    /// Begins with whatever the open question is asking for.
    pub(super) fn new(client: Option<&Client>) -> Self {
        let deck = match client.and_then(|it| it.game().question()).map(|it| &it.ask) {
            Some(Ask::Draw { deck, .. }) => Some(*deck),
            _ => None,
        };
        let awaited = deck.and_then(|deck| match deck {
            Deck::Exploration => Some("exploration"),
            Deck::Advancements => Some("advancement"),
            Deck::Agendas => Some("agenda"),
            Deck::Borg => Some("borg"),
            Deck::Tech => Some("tech"),
            _ => deck.holds_discs().then_some("disc"),
        });
        let (name, owner) = client.map_or((String::new(), "federation".into()), |it| {
            (it.ui_state.draft.typed.clone(), it.ui_state.actor)
        });
        let mut form = Self {
            kind: awaited.unwrap_or("disc"),
            awaited,
            name,
            owner,
            research: 3,
            size: 6,
            ..Self::default()
        };
        form.disc.is_gamma = deck == Some(Deck::GammaDiscs);
        form
    }

    /// For a disc that the camera has read, and that the catalogue does not know.
    pub(crate) fn for_marker(marker: MarkerId) -> Self {
        Self { disc: DiscForm::seen_as(marker), ..Self::new(None) }
    }

    /// What has yet to be filled in.
    fn lack(&self, catalogue: &Catalogue) -> Option<&'static str> {
        let is_new_disc =
            self.kind == "disc" || (self.kind == "faction" && catalogue.find_disc(&self.home).is_none());
        let is_taken = catalogue.find_disc(&self.name).is_some_and(|disc| disc.set != OWN_SET);
        match loose(&self.name).is_empty() {
            true => Some("Type its name."),
            false if is_taken && self.disc.seen.is_some() => Some("A published disc has that name."),
            false => self.disc.lack().filter(|_| is_new_disc),
        }
    }

    fn is_of_a_faction(&self) -> bool {
        ["advancement", "fleet", "special", "agenda"].contains(&self.kind)
    }

    fn faction_fields(&mut self, ui: &mut Ui) {
        widgets::field(ui, &mut self.home, "Home System", f32::INFINITY);
        self.disc.capacity(ui);
        widgets::field(ui, &mut self.agreements, "Trade Agreements, such as P PP PPR", f32::INFINITY);
        widgets::row(ui, |ui| {
            for (index, (name, [red, green, blue])) in COLOURS.into_iter().enumerate() {
                let pill = Pill::new(name).fill(Color32::from_rgb(red, green, blue));
                if (if index == self.colour { pill.icon(Icon::Tick) } else { pill }).pressed(ui) {
                    self.colour = index;
                }
            }
        });
    }

    fn card_fields(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        widgets::field(ui, &mut self.text, "What it does", f32::INFINITY);
        if self.is_of_a_faction() {
            widgets::select(ui, &mut self.owner, catalogue.factions().iter().map(|it| (it.id, &it.name)));
        }
        match self.kind {
            "advancement" | "tech" => {
                number(ui, "Research to complete", Icon::Card, &mut self.research, 0..=20);
                number(ui, "Warp icons", Icon::Command, &mut self.warp, 0..=4);
            }
            "fleet" => {
                widgets::field(ui, &mut self.side, "Card and side, such as 1A", f32::INFINITY);
                number(ui, "Most Ships", Icon::Ship, &mut self.size, 3..=30);
            }
            _ => {}
        }
    }

    fn pack(&self, catalogue: &Catalogue) -> String {
        let sections = match self.kind {
            "faction" => self.faction(catalogue),
            "disc" => vec![("disc", self.disc(catalogue, &self.name))],
            kind => vec![(kind, self.card())],
        };
        sections
            .into_iter()
            .map(|(name, keys)| (name.to_owned(), Value::from(vec![keys])))
            .collect::<Keys>()
            .to_string()
    }

    fn disc(&self, catalogue: &Catalogue, name: &str) -> Keys {
        let disc = &self.disc;
        let is_new = catalogue.find_disc(name).is_none();
        let marker = disc.marker(catalogue).filter(|_| is_new || disc.seen.is_some());
        keys([
            ("name", words(name)),
            ("id", marker.and_then(|id| count(id.into()))),
            ("set", words(OWN_SET).filter(|_| is_new)),
            ("kind", words(if disc.is_phenomenon { "phenomenon" } else { "planet" })),
            ("sites", words(&disc.sites.to_uppercase()).filter(|_| !disc.is_phenomenon)),
            ("lanes", count(disc.lane_limit)),
            ("hazard", count(disc.hazard)),
            ("gamma", disc.is_gamma.then_some(true.into())),
            ("text", words(&self.text)),
        ])
    }

    fn faction(&self, catalogue: &Catalogue) -> Vec<(&'static str, Keys)> {
        let id: String = loose(&self.name).chars().filter(char::is_ascii_lowercase).collect();
        let known_home = catalogue.find_disc(&self.home).map(|disc| disc.name.as_str());
        let colour = COLOURS.get(self.colour).map(|(_, colour)| colour.map(i64::from).to_vec().into());
        let faction = keys([
            ("id", words(&id)),
            ("name", words(&self.name)),
            ("home", words(known_home.unwrap_or(&self.home))),
            ("letter", self.name.trim().to_uppercase().chars().next().map(|it| it.to_string().into())),
            ("colour", colour),
            (
                "agreements",
                Some(
                    self.agreements.split([' ', ',']).filter(|it| !it.is_empty()).collect::<Vec<_>>().into(),
                ),
            ),
        ]);
        let mut home = self.disc(catalogue, &self.home);
        home.insert("home".to_owned(), id.into());
        std::iter::once(("faction", faction)).chain(known_home.is_none().then_some(("disc", home))).collect()
    }

    fn card(&self) -> Keys {
        let (is_project, is_fleet) = (["advancement", "tech"].contains(&self.kind), self.kind == "fleet");
        keys([
            ("name", words(&self.name)),
            ("text", words(&self.text)),
            ("faction", words(self.owner.as_str()).filter(|_| self.is_of_a_faction())),
            ("cost", is_project.then(|| keys([("research", count(self.research))]).into())),
            ("warp", count(self.warp).filter(|_| is_project)),
            ("side", words(&self.side.to_uppercase()).filter(|_| is_fleet && !self.side.trim().is_empty())),
            ("size", count(self.size).filter(|_| is_fleet)),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_makes_a_pack_that_loads_whatever_is_typed() {
        let (catalogue, name) = (Catalogue::built_in(), "Gorn \"Hegemony\" \\ [x]");
        for (kind, _) in KINDS {
            let (home, side) = ("Gornar".to_owned(), "4a".to_owned());
            let mut form =
                ComponentPage { kind, name: name.to_owned(), home, side, ..ComponentPage::new(None) };
            form.disc.lane_limit = 4;
            let added = catalogue.with_pack(&form.pack(&catalogue)).unwrap();
            let is_there = added.find_faction(name).is_some() || added.find_disc(name).is_some();
            assert!(is_there || !added.find_cards(name).is_empty(), "{kind}");
        }
    }

    #[test]
    fn a_disc_that_the_camera_has_read_keeps_its_marker_and_takes_no_published_name() {
        let catalogue = Catalogue::built_in();
        let mut form = ComponentPage { name: "earth".to_owned(), ..ComponentPage::for_marker(MarkerId(130)) };
        (form.disc.lane_limit, form.disc.sites) = (3, "po".to_owned());
        assert_eq!(form.lack(&catalogue), Some("A published disc has that name."));
        form.name = "Far Side".to_owned();
        assert_eq!(form.lack(&catalogue), None);
        let added = catalogue.with_pack(&form.pack(&catalogue)).unwrap();
        let disc = added.disc_with_marker(130).unwrap();
        assert_eq!((disc.name.as_str(), disc.gamma, disc.sites.letters()), ("Far Side", true, "PO".into()));
    }
}
