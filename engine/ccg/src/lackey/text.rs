//! The `Text` column, which runs skills or requirements into prose. What is not read stays in `Card::unread`.

use crate::vocabulary::{Card, Requirement, SkillLevel, Then};

pub(super) const OTHER_SIDE: &str = "Opponent's side:";
/// Words that never belong to a mission's requirements.
const PROSE: [&str; 9] =
    ["*", OTHER_SIDE, " X=", " X =", " WORMHOLE:", " When ", " If ", " May ", " Any number "];

/// The icons in square brackets, and the words around them.
pub(super) fn icons(text: &str) -> (Vec<String>, String) {
    let mut parts = text.split('[');
    let (mut icons, mut words) = (Vec::new(), parts.next().unwrap_or_default().to_owned());
    for part in parts {
        let (icon, rest) = part.split_once(']').unwrap_or(("", part));
        icons.extend((!icon.is_empty()).then(|| icon.to_owned()));
        words += rest;
    }
    (icons, words.trim().to_owned())
}

pub(super) fn seeds_like_dilemma(text: &str) -> bool {
    let sentence = text.strip_prefix("Seeds like a").and_then(|it| it.split('.').next());
    sentence.is_some_and(|it| it.ends_with("dilemma"))
}

pub(super) fn read_mission(card: &mut Card) {
    let text = std::mem::take(&mut card.unread);
    let (start, prose) =
        text.split_at(PROSE.iter().filter_map(|it| text.find(it)).min().unwrap_or(text.len()));
    (card.requires, card.unread) = match Requirement::read_start(start.trim_end()) {
        Some((requirement, rest)) => {
            (Some(requirement), format!("{rest} {}", prose.trim()).trim().to_owned())
        }
        None => (Some(Requirement::unread(&format!("the requirements of {}", card.name))), text.clone()),
    };
}

/// Skills stand first, after the classification, or else last, after a sentence.
pub(super) fn read_skills(card: &mut Card) {
    let text = std::mem::take(&mut card.unread);
    let rest = leading_skills(text.strip_prefix(&card.class).unwrap_or(&text), &mut card.skills);
    let mut trailing = Vec::new();
    card.unread = match rest.rsplit_once(". ") {
        Some((prose, last)) if leading_skills(last, &mut trailing).is_empty() => {
            card.skills.append(&mut trailing);
            format!("{prose}.")
        }
        _ => rest.to_owned(),
    };
}

/// Stops at a skill that something qualifies: "Honor (if…)", "Honor, Law", "Honor OR Greed", "Honor -3".
fn leading_skills<'a>(text: &'a str, skills: &mut Vec<SkillLevel>) -> &'a str {
    let mut text = text.trim_start();
    while let Some((skill, rest)) = SkillLevel::read(text) {
        let next = rest.trim_start();
        let begins_another = next.starts_with(|it: char| it.is_uppercase() || "{[*".contains(it));
        if !(next.is_empty() || (rest.starts_with(' ') && begins_another && !next.starts_with("OR "))) {
            break;
        }
        skills.push(skill);
        text = next;
    }
    text
}

/// Reads a lone condition or cure that is written plainly. Its effects are left unread, with the whole text.
pub(super) fn read_dilemma(card: &mut Card) {
    let (text, lower) = (card.unread.as_str(), card.unread.to_lowercase());
    let clauses: usize =
        ["unless", "get past", "to pass", "cure", "nullif"].iter().map(|it| lower.matches(it).count()).sum();
    let clause = |start: &str, end: &str| {
        let (before, rest) = text.split_once(start).filter(|_| clauses == 1)?;
        let is_whole_sentence = before.is_empty() || before.ends_with(". ");
        let words = rest.split_once(end).filter(|_| is_whole_sentence && !before.contains("If "))?.0;
        // A lower-case "or" binds in ways that only the sense shows.
        let terms = words.replace(", and ", " + ").replace(" and ", " + ").replace(", ", " + ");
        Requirement::try_from(terms)
            .ok()
            .filter(|it| !words.contains(" or ") && !words.contains('{') && it.is_all_read())
    };
    let condition = clause("To get past requires ", ".").or_else(|| clause("Unless ", " present,"));
    card.cure = clause("Cure with ", ".");
    let unread = || Requirement::unread(&format!("whatever gets past {}", card.name));
    card.requires = condition.or_else(|| card.cure.is_none().then(unread));
    card.then = [("Mission continues.", Then::Continue), ("Discard dilemma.", Then::Discard)]
        .into_iter()
        .find_map(|(words, then)| text.contains(words).then_some(then));
    // Its text may say how its points are scored, which is then not by passing it.
    if card.points != 0 && lower.contains("points") {
        (card.points, card.points_vary) = (0, true);
    }
}
