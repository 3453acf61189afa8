//! Scores the Reference on questions whose answers are model-labelled. None of them may be copied into `assets/reference`.
//! Work on the misses of `tuning.tsv`, and look only at the totals of `held-out.tsv`.
#![allow(clippy::unwrap_used)]

use std::sync::LazyLock;

use viewscreen_engine::{Catalogue, FactionId, Rulebook, Rules};
use viewscreen_search::{ArticleKind, Reference};

static REFERENCE: LazyLock<Reference> = LazyLock::new(|| Reference::new(&Catalogue::built_in()));

fn answers(question: &str) -> Vec<&'static str> {
    REFERENCE.ask(question, &[]).into_iter().map(|it| it.name.as_str()).collect()
}

/// The listed rule, one below it, or the one directly above it unless that is a whole chapter.
fn is_right(answer: &str, listed: &str) -> bool {
    let is_above = answer.contains('.') && listed.rsplit_once('.').is_some_and(|(above, _)| above == answer);
    answer == listed || is_above || answer.starts_with(&format!("{listed}."))
}

/// Prints each miss and the totals, to be seen with `--nocapture`.
fn assert_answered(file: &str, least_percent_first: usize, least_percent_in_three: usize) {
    let (mut total, mut first, mut in_three) = (0, 0, 0);
    for (question, listed) in file.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        let mut answers = answers(question);
        answers.truncate(3);
        let place = answers.iter().position(|answer| listed.split('|').any(|it| is_right(answer, it)));
        total += 1;
        first += usize::from(place == Some(0));
        in_three += usize::from(place.is_some());
        if place != Some(0) {
            println!("{question}: {answers:?}, not {listed}");
        }
    }
    println!("Of {total}, {first} are answered first and {in_three} in the first three");
    assert!(100 * first >= least_percent_first * total && 100 * in_three >= least_percent_in_three * total);
}

#[test]
fn the_questions_that_were_tuned_on_are_answered() {
    assert_answered(include_str!("tuning.tsv"), 85, 95);
}

#[test]
fn the_held_out_questions_are_answered() {
    assert_answered(include_str!("held-out.tsv"), 75, 90);
}

#[test]
fn the_general_rule_comes_before_the_card_that_breaks_it() {
    let found = REFERENCE.ask("can I retreat into warp?", &[FactionId::new("vulcan")]);
    assert_eq!(found[0].name, "9.3.1");
    assert!(found[0].text.contains("cannot enter Warp"));
}

#[test]
fn the_cards_of_this_game_come_before_other_cards() {
    for faction in ["vulcan", "andorian"].map(FactionId::new) {
        let found = REFERENCE.ask("can I retreat into warp?", &[faction]);
        assert_eq!(found.iter().find(|it| it.kind == ArticleKind::Card).unwrap().faction, Some(faction));
    }
}

#[test]
fn every_card_and_disc_is_found_by_its_name() {
    let catalogue = Catalogue::built_in();
    let cards = catalogue.cards().iter().map(|card| card.name.as_str());
    for name in cards.chain(catalogue.discs().map(|disc| disc.name.as_str())) {
        assert!(answers(name).iter().take(2).any(|it| *it == name), "{name}: {:?}", answers(name));
    }
}

#[test]
fn a_card_named_like_a_rulebook_word_comes_after_the_rule() {
    assert_eq!(answers("warp")[..2], ["8.2", "Warp"]);
}

#[test]
fn a_packs_cards_are_found() {
    let pack = r#"
        [[advancement]]
        faction = "klingon"
        name = "Bloodwine Cellars"
        text = "Your Ships ignore level 3 Hazards."
    "#;
    let reference = Reference::new(&Catalogue::built_in().with_pack(pack).unwrap());
    for question in ["what do the bloodwine cellars do", "blodwine", "klingon card that ignores hazards"] {
        assert_eq!(reference.ask(question, &[])[0].name, "Bloodwine Cellars", "{question}");
    }
}

#[test]
fn a_number_gives_that_rule_and_those_below_it() {
    assert_eq!(answers("Rule 9.3?"), ["9.3", "9.3.1", "9.3.2"]);
    assert_eq!(answers("8.1"), ["8.1"]);
    assert_eq!(answers("5.8.2.4"), ["5.8.2"]);
    assert_eq!(answers("99.1"), [] as [&str; 0]);
}

#[test]
fn an_option_is_found_as_a_ruling_cites_it() {
    for option in ["retreat-gap", "wormhole", "mulligans"] {
        assert_eq!(answers(option)[0], option);
    }
}

#[test]
fn an_unfinished_word_is_finished() {
    assert_eq!(answers("hegem")[0], "11");
}

#[test]
fn a_game_is_told_only_of_the_official_readings_that_it_plays_by() {
    let betrayal = REFERENCE.ask("13.4", &[])[0];
    let official = Rules { book: Rulebook::Official, ..Rules::default() };
    let readings = |rules| betrayal.official_readings(rules).collect::<Vec<_>>();
    assert_eq!([readings(None), readings(Some(&official))], [["Hegemony is Betrayal"]; 2]);
    assert_eq!(betrayal.official_readings(Some(&Rules::default())).count(), 0);
}

#[test]
fn what_is_no_question_gets_no_answer() {
    for typed in ["", " ? ", "can I", "xyzzy plugh", "🖖", "....", "\0", &"z".repeat(10_000)] {
        assert_eq!(answers(typed), [] as [&str; 0], "{typed}");
    }
}
