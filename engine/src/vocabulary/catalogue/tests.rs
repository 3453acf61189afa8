use super::*;
use crate::vocabulary::Resources;

fn copies(kind: CardKind, category: &str) -> usize {
    let catalogue = Catalogue::built_in();
    let cards =
        catalogue.cards().iter().filter(|card| card.kind == kind && card.category.starts_with(category));
    cards.map(|card| card.copies(|_| true)).sum()
}

#[test]
fn the_assets_pass_the_checks_that_packs_do() {
    for (path, text) in BUILT_IN {
        pack::check(&Catalogue::built_in(), text).unwrap_or_else(|error| panic!("{path}: {error}"));
    }
}

#[test]
fn counts_match_the_component_list() {
    let catalogue = Catalogue::built_in();
    let boxed = |set: &str| catalogue.discs().filter(|disc| disc.set == set).count();
    assert_eq!(
        ["base", "cardassian", "ferengi", "borg", "andorian", "vulcan"].map(boxed),
        [30, 10, 10, 7, 10, 10]
    );
    let explorations = ["crisis", "discovery", "ally", "civilisation", "virgin"];
    assert_eq!(explorations.map(|category| copies(CardKind::Exploration, category)), [47, 26, 8, 29, 11]);
    assert_eq!(
        [CardKind::BorgCommand, CardKind::BorgTech, CardKind::Agenda].map(|kind| copies(kind, "")),
        [30, 20, 10]
    );
    for faction in catalogue.factions().iter().filter(|faction| faction.doubt.is_none()) {
        let count = |kind| catalogue.cards_of(faction.id, kind).count();
        assert_eq!((count(CardKind::Advancement), count(CardKind::Fleet)), (15, 6), "{}", faction.id);
    }
}

#[test]
fn a_pack_corrects_one_key_and_keeps_the_rest() {
    let pack =
        "[[advancement]]\nfaction = \"federation\"\nname = \"starfleet academy\"\ncost = { research = 9 }";
    let catalogue = Catalogue::built_in().with_pack(pack).unwrap();
    let card = catalogue.card("federation/Starfleet Academy".into()).unwrap();
    assert_eq!((card.cost, card.warp), (Some(Resources::new(0, 9, 0)), 1));
}

#[test]
fn a_mistake_gets_its_line_and_nearest_match() {
    let error = |pack: &str| Catalogue::built_in().with_pack(pack).unwrap_err().to_string();
    assert_eq!(
        error("[[disc]]\nname = \"Gornar\"\nlane = 3"),
        "line 3: unknown key `lane`; did you mean `lanes`?"
    );
    assert_eq!(
        error("\n[[special]]\nfaction = \"klingn\"\nname = \"x\""),
        "line 2: key `faction`: unknown Faction `klingn`; did you mean `klingon`?"
    );
    assert!(
        error("[[disc]]\nname = \"Gornar\"\nlanes = 3\nid = 9").contains("Earth already has that marker")
    );
    assert!(error(&" ".repeat(5_000_001)).contains("5 MB"));
}

#[test]
fn a_pack_is_read_as_people_type_it() {
    let plain = r#"[[faction]]
id = "gorn"
name = "Gorn"
home = "Gornar Prime"
[[disc]]
id = 200
name = "Gornar Prime"
home = "gorn"
lanes = 4
[[fleet]]
faction = "gorn"
side = "1A"
size = 3
combat = [{ does = "first-strike" }]"#;
    let components = |text: &str| {
        let catalogue = Catalogue::built_in().with_pack(text).unwrap();
        (catalogue.factions, catalogue.discs, catalogue.cards)
    };
    let variants = [
        plain.replacen("\"gorn\"", "\"GORN\"", 1),
        plain.replace("\"gorn\"", "\" Gorn. \""),
        plain.replacen("Gornar Prime", "gornar prime", 1),
        plain.replace(' ', "\u{A0}"),
        plain.replace("200", "\"200\""),
        plain.replace("1A", "1a").replace("first-strike", "First-Strike"),
        format!("```toml\n{plain}\n```"),
    ];
    for variant in variants {
        assert!(components(&variant) == components(plain), "{variant}");
    }
}

#[test]
fn the_assets_read_the_same_as_a_pack_would() {
    let mut entries = Entries::default();
    BUILT_IN.iter().for_each(|(_, text)| entries.merge(text).unwrap());
    for (as_pack, built_in) in entries.components().zip(Catalogue::built_in().entries.components()) {
        assert_eq!(as_pack, built_in);
    }
    assert!(Catalogue::built_in_discs().discs().eq(Catalogue::built_in().discs()));
}
