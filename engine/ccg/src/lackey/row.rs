//! One row of a card list, as a card.

use super::{names, text};
use crate::vocabulary::{Affiliation, Card, CardType, Figure, Kind, Quadrant, Requirement};

macro_rules! columns {
    ($($field:ident: $column:literal,)*) => {
        pub(super) const COLUMNS: [&str; [$($column),*].len()] = [$($column),*];

        pub(super) struct Row<'a> {
            $(pub(super) $field: &'a str,)*
        }

        impl<'a> Row<'a> {
            pub(super) fn new([$($field),*]: [&'a str; COLUMNS.len()]) -> Self {
                Self { $($field),* }
            }
        }
    };
}

columns! {
    name: "Name",
    set: "Set",
    uniqueness: "Uniqueness",
    card_type: "Type",
    kind: "Mission/ Dilemma Type",
    affiliation: "Affil",
    class: "Class",
    first: "Int/Rng",
    second: "Cun/Wpn",
    third: "Str/Shd",
    points: "Points",
    region: "Region",
    quadrant: "Quadrant",
    span: "Span",
    icons: "Icons",
    staff: "Staff",
    keywords: "Characteristics/ Keywords",
    persona: "Persona",
    text: "Text",
}

impl Row<'_> {
    pub(super) fn card(&self) -> Card {
        let is_in = |format: &str| self.set.split('_').any(|it| it.eq_ignore_ascii_case(format));
        let icons = text::icons(self.icons).0;
        let points = self.points.trim_end_matches('*').parse().ok();
        let mut card = Card {
            card_type: CardType::named(self.card_type).unwrap_or_default(),
            name: names::title(self.name).to_owned(),
            quadrant: icons.iter().find_map(|it| Quadrant::named(it)).unwrap_or_default(),
            icons,
            kind: Kind::named(self.kind),
            points: points.unwrap_or(0),
            points_vary: !self.points.is_empty() && (points.is_none() || self.points.ends_with('*')),
            universal: self.uniqueness.eq_ignore_ascii_case("univ"),
            seeds_like_dilemma: text::seeds_like_dilemma(self.text),
            banned: !is_in("OTF") && !is_in("Modern"),
            banned_in_open: !is_in("Open"),
            unread: self.text.to_owned(),
            ..Card::default()
        };
        match card.card_type {
            CardType::Mission => self.read_mission(&mut card),
            CardType::Dilemma => text::read_dilemma(&mut card),
            CardType::Personnel | CardType::Ship | CardType::Facility => self.read_affiliated(&mut card),
            _ => {}
        }
        card
    }

    fn has_keyword(&self, keyword: &str) -> bool {
        self.keywords.split(';').any(|it| it.trim().eq_ignore_ascii_case(keyword))
    }

    fn read_mission(&self, card: &mut Card) {
        card.quadrant = Quadrant::named(self.quadrant).unwrap_or(card.quadrant);
        // The list gives no locations. A "Mission II" is at that of its original.
        card.location = card.name.strip_suffix(" II").unwrap_or_default().to_owned();
        (card.region, card.span) = (self.region.to_owned(), figure(self.span));
        card.homeworld = self.has_keyword("Homeworld");
        card.asymmetric = self.text.contains(text::OTHER_SIDE) || self.has_keyword("Asymmetric mission");
        card.half = self.text.contains("Counts as 1/2 card");
        card.inserted = self.text.to_lowercase().contains("insert into spaceline");

        let (icons, words) = text::icons(self.affiliation);
        card.outpost = Affiliation::named(&words).filter(|_| self.class == "Outpost");
        let known: Option<Vec<Affiliation>> = icons.iter().map(|it| Affiliation::named(it)).collect();
        let is_open = ["Any crew may attempt mission.", "Any Away Team may attempt mission."]
            .iter()
            .any(|it| self.affiliation.starts_with(it));
        match known.filter(|it| !it.is_empty() && (words.is_empty() || card.outpost.is_some())) {
            Some(affiliations) => card.affiliations = affiliations,
            None if is_open || !card.has_point_box() => {}
            None if self.affiliation.is_empty() => {
                card.attempted_by = "The list does not say who may attempt it.".to_owned()
            }
            None => card.attempted_by = self.affiliation.to_owned(),
        }
        if card.has_point_box() {
            text::read_mission(card);
        }
    }

    fn read_affiliated(&self, card: &mut Card) {
        let affiliations = Vec::from_iter(self.affiliation.split('/').filter_map(Affiliation::named));
        card.affiliation = affiliations.first().copied();
        card.affiliations = if affiliations.len() > 1 { affiliations } else { Vec::new() };
        card.attributes = [self.first, self.second, self.third].map(|printed| match printed {
            // An undefined attribute counts as zero (10.1.0.7).
            "NO" | "Q" => Figure::Known(0),
            "" if card.is(CardType::Facility) => Figure::Known(0),
            _ => figure(printed),
        });
        // In brackets is the persona of which it is only the mirror opposite (6.3.5).
        if !self.persona.contains(['(', ';']) && self.persona != card.name {
            card.persona = self.persona.to_owned();
        }
        card.dual = card.is(CardType::Personnel) && self.class.contains(['+', '/']);
        card.class = if card.dual { String::new() } else { self.class.to_owned() };
        card.counterpart = card.is_borg() && self.has_keyword("Counterpart");
        match card.card_type {
            CardType::Personnel if !card.dual => text::read_skills(card),
            CardType::Ship => match text::icons(self.staff) {
                (icons, words) if words.is_empty() => card.staffing = icons,
                _ => {
                    card.requires =
                        Some(self.staff.to_owned().try_into().unwrap_or(Requirement::unread(self.staff)))
                }
            },
            _ => {}
        }
    }
}

fn figure(printed: &str) -> Figure {
    let unknown = if printed.is_empty() { "not listed" } else { printed };
    printed.parse().map_or_else(|_| Figure::Variable(unknown.to_owned()), Figure::Known)
}
