//! The catalogue's discs as faces to print or recognise.

use viewscreen_engine::{Catalogue, Disc, DiscKind};
use viewscreen_markers::MarkerId;
use viewscreen_markers::print::{DiscFace, FaceKind, Site};
use viewscreen_markers::vision::Faces;

/// `None` for a disc that has no marker.
pub fn face(disc: &Disc) -> Option<DiscFace> {
    let site = |letter| match letter {
        'P' => Site::Production,
        'R' => Site::Research,
        'C' => Site::Culture,
        _ => Site::Open,
    };
    Some(DiscFace {
        marker: MarkerId(disc.marker?),
        name: disc.name.as_str().to_owned(),
        kind: match disc.kind {
            DiscKind::Planet if disc.home.is_some() => FaceKind::Home,
            DiscKind::Planet => FaceKind::Planet,
            DiscKind::Phenomenon => FaceKind::Phenomenon,
            DiscKind::Hub => FaceKind::Hub,
        },
        sites: disc.sites.letters().chars().map(site).collect(),
        hazard: disc.hazard,
        lane_limit: Some(disc.lane_limit).filter(|&limit| limit > 0),
        special_rule: Some(disc.text.clone()).filter(|text| !text.is_empty()),
        gamma: disc.gamma,
    })
}

/// What the camera can know a disc by when plastic hides its marker.
pub fn known_faces(catalogue: &Catalogue) -> Faces {
    catalogue.discs().filter_map(face).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_says_what_the_disc_does() {
        let catalogue = Catalogue::built_in();
        let named = |name| face(catalogue.find_disc(name).unwrap()).unwrap();
        let (earth, ardana, weytahn) = (named("Earth"), named("Ardana"), named("Weytahn"));
        assert_eq!((earth.marker, earth.kind, earth.special_rule), (MarkerId(9), FaceKind::Home, None));
        assert_eq!(ardana.sites, [Site::Production, Site::Research, Site::Open]);
        assert_eq!((weytahn.hazard, weytahn.lane_limit), (Some(4), Some(5)));
        assert!(weytahn.special_rule.unwrap().contains("Vulcan"));
    }
}
