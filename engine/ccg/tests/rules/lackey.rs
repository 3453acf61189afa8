//! Card lists and deck files, in the forms that the plugin uses.

use viewscreen_ccg::{Affiliation, Card, CardList, DeckFile, Figure, Format, Quadrant, Requirement, Then};

const COLUMNS: &str = "Name|Set|ImageFile|Uniqueness|Type|Mission/ Dilemma Type|Affil|Class|Int/Rng|Cun/Wpn|Str/Shd|\
                       Points|Region|Quadrant|Span|Icons|Staff|Characteristics/ Keywords|Persona|Text";

/// Each row is written `Column=value|Column=value`.
fn list(rows: &[&str]) -> CardList {
    let line = |row: &&str| {
        let cell = |column: &str| {
            let given = row.split('|').find_map(|it| it.strip_prefix(column)?.strip_prefix('='));
            given.unwrap_or(if column == "Set" { "Trad_OTF_Open" } else { "" })
        };
        Vec::from_iter(COLUMNS.split('|').map(cell)).join("\t") + "\r\n"
    };
    let mut list = CardList::default();
    list.add(&format!(
        "\u{feff}{}\r\n{}",
        COLUMNS.replace('|', "\t"),
        String::from_iter(rows.iter().map(line))
    ))
    .unwrap();
    list
}

fn card(row: &str) -> Card {
    list(&[&format!("Name=It|{row}")]).cards()[0].card.clone()
}

#[test]
fn a_missions_requirements_end_where_its_prose_begins() {
    for (text, requires, unread) in [
        ("Law x 2 + VIP + Strength>30", "Law x2 + V.I.P. + STRENGTH>30", ""),
        (
            "Law + (Greed OR {Oru}) Ships here may hum OR sing.",
            "Law + (Greed OR {Oru})",
            "Ships here may hum OR sing.",
        ),
        (
            "Law + no Honor * +5 if Greed OR Music present.",
            "Law + no Honor",
            "* +5 if Greed OR Music present.",
        ),
        ("Law + Music aboard OR any 2 Intelligence", "Law + `Music aboard` OR any 2 Intelligence", ""),
        ("[Kli] V.I.P. + {any Oru} + CUNNING<9", "`[Kli] V.I.P.` + `{any Oru}` + `CUNNING<9`", ""),
        ("Law + a cook Ships hum. Law + Greed.", "Law + `a cook Ships hum.`", "Law + Greed."),
        ("Law + a cook Ships hum OR sing.", "`the requirements of It`", "Law + a cook Ships hum OR sing."),
        ("Law + (Greed", "`the requirements of It`", "Law + (Greed"),
    ] {
        let mission = card(&format!("Type=Mission|Points=30|Affil=[KLI]|Text={text}"));
        let read = mission.requires.unwrap();
        assert_eq!((read.to_string().as_str(), mission.unread.as_str()), (requires, unread));
        assert_eq!(Requirement::try_from(read.to_string()), Ok(read));
    }
}

#[test]
fn only_plain_skills_are_read() {
    for (text, skills, unread) in [
        ("MEDICAL MEDICAL Law x 2 Computer Skill", "MEDICAL, Law x2, Computer Skill", ""),
        ("MEDICAL Law DL/ {Honor}", "Law", "DL/ {Honor}"),
        ("MEDICAL Law Greed (if alone).", "Law", "Greed (if alone)."),
        ("MEDICAL Law Greed, Music (if alone).", "Law", "Greed, Music (if alone)."),
        ("MEDICAL Greed OR Music", "", "Greed OR Music"),
        ("MEDICAL Law Greed -3", "Law", "Greed -3"),
        ("MEDICAL Hums. Law Music", "Law, Music", "Hums."),
        ("MEDICAL If alone: Law", "", "If alone: Law"),
    ] {
        let person = card(&format!("Type=Personnel|Class=MEDICAL|Text={text}"));
        let read = Vec::from_iter(person.skills.iter().map(ToString::to_string)).join(", ");
        assert_eq!((read.as_str(), person.unread.as_str()), (skills, unread));
    }
}

#[test]
fn the_other_columns_are_read() {
    let person = card(
        "Type=Personnel|Affil=Klingon/Non-Aligned|Icons=<Fed>[Cmd][DQ]|Int/Rng=NO|Cun/Wpn=7+X|Str/Shd=4|Persona=(Oru)",
    );
    assert_eq!((person.affiliation, person.affiliations.len()), (Some(Affiliation::Klingon), 2));
    assert_eq!((person.quadrant, person.icons.len(), person.persona.as_str()), (Quadrant::Delta, 2, ""));
    assert_eq!(person.attributes, [Figure::Known(0), Figure::Variable("7+X".to_owned()), Figure::Known(4)]);

    assert_eq!(card("Type=Ship|Staff=[Cmd][Stf] ").staffing, ["Cmd", "Stf"]);
    let ship = card("Type=Ship|Staff=[Cmd]  OR 2 cooks");
    assert!(ship.staffing.is_empty() && !ship.requires.unwrap().is_all_read());

    let fort = card("Type=Mission|Class=Outpost|Affil=Romulan[FED][ROM]|Points=35*|Text=Law");
    assert_eq!((fort.outpost, fort.affiliations.len()), (Some(Affiliation::Romulan), 2));
    assert_eq!((fort.points, fort.points_vary), (35, true));
    assert!(
        !card("Type=Mission|Affil=Any tall crew may attempt mission.|Points=30|Text=Law")
            .attempted_by
            .is_empty()
    );
}

#[test]
fn only_a_plain_condition_of_a_dilemma_is_read() {
    let plain =
        card("Type=Dilemma|Text=Unless Law, 2 Music and CUNNING>9 present, all sneeze. Discard dilemma.");
    assert_eq!(plain.requires.unwrap().to_string(), "Law + Music x2 + CUNNING>9");
    assert_eq!(plain.then, Some(Then::Discard));
    assert!(card("Type=Dilemma|Text=All sneeze. Cure with 2 MEDICAL.").requires.is_none());
    for text in [
        "Unless Law present, sneeze. To get past requires Music.",
        "To get past requires Law or Music and Greed.",
        "All sneeze.",
    ] {
        assert!(!card(&format!("Type=Dilemma|Text={text}")).requires.unwrap().is_all_read(), "{text}");
    }
}

#[test]
fn a_deck_is_checked_as_it_was_saved() {
    let list = list(&[
        "Name=Oru's \"Luck\"|Type=Event",
        "Name=Oru (Second Set)|Type=Personnel|Affil=Klingon",
        "Name=Outlawed|Type=Event|Set=Trad_Open",
        "Name=Void|Type=Mission|Uniqueness=univ",
        "Name=Ash|Type=Mission",
        "Name=Ash II|Type=Mission",
        "Name=Fog Bank|Type=Dilemma",
        "Name=Fog Bank *VP|Type=Dilemma",
        "Name=Rockfall|Type=Dilemma",
        "Name=Rockfall & Fog|Type=Dilemma",
        "Name=Hall|Type=Site",
    ]);
    let deck = "29\tORUS LUCK\r\n1\tOru *2S\r\nMissions:\r\n5\t% Void\r\n1\tAsh\r\nSeed+Dil:\r\n2\tFog Bank\r\n\
                QsTent:\r\n3\tRockfall\r\nSites:\r\n2\tHall\r\nAside:\r\n1\tAnything\r\n";
    let check = |text: &str, format| DeckFile::parse(text).unwrap().check(&list, format);
    let report = check(deck, Format::Modern);
    assert_eq!(report.counts.to_string(), "Missions 6, seed cards 2, sites 2, draw deck 30, side decks 3.");
    assert_eq!((report.legal, report.unchecked.len()), (Some(true), 5));

    for (from, to, rule, under_open) in [
        ("5\t% Void", "4\tVoid\n1\tAsh II", "3.1", false),
        ("QsTent:", "1\tFog Bank *VP\nQsTent:", "3.1", true),
        ("QsTent:", "1\tRockfall & Fog\nQsTent:", "3.1", true),
        ("3\tRockfall", "1\tOutlawed", "2.16", true),
    ] {
        let deck = deck.replace(from, to);
        assert_eq!(check(&deck, Format::Modern).problems[0].rule, rule, "{to}");
        assert_eq!(check(&deck, Format::Open).legal, Some(under_open), "{to}");
    }
    let newer = check(&deck.replace("Oru *2S", "Newcomer"), Format::Modern);
    assert_eq!((newer.legal, newer.unknown, newer.counts.draw), (None, vec!["Newcomer".to_owned()], 30));
}

#[test]
fn other_files_are_refused() {
    assert!(CardList::default().add("Name\tSet\n").unwrap_err().message.contains("no column"));
    assert_eq!(DeckFile::parse("1\tAsh\n<deck version=\"0.8\">").unwrap_err().line, Some(2));
    assert!(DeckFile::parse("999999\tAsh").is_err() && DeckFile::parse("Missions:\n").is_err());
}
