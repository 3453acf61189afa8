//! What case files cannot see: who is asked.

use crate::case::Case;
use crate::procedure::Silent;
use crate::state::Answer;

/// Who is asked about each topic in a battle that the Ferengi lose a Ship in.
fn choosers(marks: &str) -> Vec<String> {
    let text = format!(
        r#"players = [{{ faction = "ferengi" }}, {{ faction = "federation" }}, {{ faction = "klingon" }}]
        marks = [{marks}]
        lanes = [["Izar", "Risa", 3]]
        ships = [
          {{ owner = "ferengi", at = "Izar>Risa:3", count = 2 }},
          {{ owner = "federation", at = "Risa", count = 1 }},
          {{ owner = "federation", at = "Risa", count = 3, fleet = "1A" }},
        ]
        steps = [{{ do = "battle", at = "Risa" }}]"#
    );
    let (outcome, order) = Case::parse(&text).unwrap().run_up_to_last().unwrap();
    let mut game = outcome.game;
    game.play(order.unwrap(), &mut Silent).unwrap();
    let mut asked: Vec<String> = Vec::new();
    while let Some(question) = game.question().cloned().filter(|_| asked.len() < 2) {
        let answer = question.default_answer();
        asked.extend(
            answer.is_some().then(|| format!("{} {}", game.state().side_name(question.who), question.topic)),
        );
        game.answer(answer.unwrap_or(Answer::Hits(1)), &mut Silent).unwrap();
    }
    asked
}

#[test]
fn whoever_issues_a_players_commands_makes_their_choices_in_combat() {
    assert_eq!(choosers(""), ["Ferengi allocate-hits", "Ferengi retreat"]);
    let lent = r#"{ owner = "ferengi", name = "commands-lent", rival = "klingon" }"#;
    assert_eq!(choosers(lent), ["Klingons allocate-hits", "Klingons retreat"]);
}
