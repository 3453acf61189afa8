//! A seeded late-game position of eight players, as a case file.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use viewscreen_engine::{Catalogue, Disc, DiscKind, PointMm};

const FACTIONS: [&str; 8] =
    ["federation", "klingon", "romulan", "cardassian", "ferengi", "andorian", "vulcan", "orion"];
const DISCS: usize = 77;
const COLUMNS: usize = 11;
const SPAN_MM: f64 = 183.0;

/// Discs on a triangular grid, most of them joined to one or two earlier neighbours.
pub(crate) fn case(seed: u64) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let catalogue = Catalogue::built_in();
    let is_home = |disc: &Disc| disc.home.is_some_and(|home| FACTIONS.contains(&home.as_str()));
    let mut discs: Vec<&Disc> =
        catalogue.discs().filter(|disc| !disc.gamma && (is_home(disc) || disc.home.is_none())).collect();
    discs.shuffle(&mut rng);
    discs.sort_by_key(|disc| !is_home(disc));
    discs.truncate(DISCS);
    discs.shuffle(&mut rng);
    let mm = |index: usize| {
        let (row, column) = ((index / COLUMNS) as f64, (index % COLUMNS) as f64);
        PointMm::nearest(SPAN_MM * (column + row % 2.0 / 2.0), SPAN_MM * row * 0.866)
    };
    let (mut systems, mut lanes, mut ships, mut cubes): (String, String, String, String) = Default::default();
    let mut attached: Vec<u8> = vec![0; discs.len()];
    for (index, disc) in discs.iter().enumerate() {
        let (name, owner) = (
            disc.name,
            disc.home.map_or(FACTIONS[index * FACTIONS.len() / discs.len()], |home| home.as_str()),
        );
        let is_colony = disc.kind == DiscKind::Planet && (is_home(disc) || rng.random_bool(0.5));
        let colony = if is_colony {
            format!(", control = {owner:?}, nodes = {:?}", disc.sites.typed.letters())
        } else {
            String::new()
        };
        systems += &format!("{{ name = {name:?}, mm = [{}, {}]{colony} }},", mm(index).0, mm(index).1);
        if index % 19 == 9 {
            cubes += &format!("{name:?},");
        } else if is_home(disc) {
            ships += &format!("{{ owner = {owner:?}, at = {name:?}, count = 3, fleet = \"1B\" }},");
        } else if rng.random_bool(0.7) {
            ships += &format!(
                "{{ owner = {owner:?}, at = {name:?}, count = 2, warp = {} }},",
                rng.random_range(0..4_u8).saturating_sub(1)
            );
        }
        let mut neighbours: Vec<usize> =
            (0..index).filter(|&other| mm(index).distance_mm(mm(other)) < SPAN_MM + 2.0).collect();
        neighbours.retain(|&other| attached[other] < discs[other].lane_limit);
        neighbours.shuffle(&mut rng);
        for other in neighbours.into_iter().take(rng.random_range(1..=2).min(disc.lane_limit.into())) {
            lanes += &format!("[{name:?}, {:?}, 3],", discs[other].name);
            attached[index] += 1;
            attached[other] += 1;
        }
    }
    let players = FACTIONS
        .map(|it| {
            format!("{{ faction = {it:?}, production = 9, research = 9, culture = 4, ascendancy = 3 }},")
        })
        .concat();
    format!(
        "players = [{players}]\nsystems = [{systems}]\nlanes = [{lanes}]\nships = [{ships}]\nborg = {{ cubes = [{cubes}] }}"
    )
}
