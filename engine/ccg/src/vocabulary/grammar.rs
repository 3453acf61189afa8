//! Reading requirements. `+` binds tighter than `OR`.

use super::skill::{after_word, read_multiplier, read_number};
use super::{Attribute, Requirement, Skill, SkillLevel};

const MOST_BRACKETS: usize = 8;

struct Reader<'a> {
    rest: &'a str,
    /// Whether this is a card's own text, in which unknown terms are kept and prose may follow.
    is_printed: bool,
    unread_terms: usize,
    depth: usize,
}

impl Requirement {
    /// The requirement that a card's text begins with, and the prose after it. None if its end cannot be told.
    pub(crate) fn read_start(text: &str) -> Option<(Self, &str)> {
        let mut reader = Reader { rest: text, is_printed: true, unread_terms: 0, depth: 0 };
        let requirement = reader.any()?;
        (!reader.rest.trim_start().starts_with(')')).then(|| (requirement, reader.rest.trim()))
    }
}

impl TryFrom<String> for Requirement {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut reader = Reader { rest: &text, is_printed: false, unread_terms: 0, depth: 0 };
        match (reader.any(), reader.rest.trim()) {
            (Some(requirement), "") => Ok(requirement),
            (None, "") => Err(format!("the requirement “{text}” ends too soon")),
            (_, rest) => Err(format!("the requirement “{text}” cannot be read from “{rest}” on")),
        }
    }
}

impl Reader<'_> {
    fn any(&mut self) -> Option<Requirement> {
        self.series(Self::all, |it| after_word(it, "OR"), Requirement::Any)
    }

    fn all(&mut self) -> Option<Requirement> {
        self.series(Self::term, |it| it.strip_prefix('+'), Requirement::All)
    }

    fn series(
        &mut self,
        part: fn(&mut Self) -> Option<Requirement>,
        after_joint: fn(&str) -> Option<&str>,
        join: fn(Vec<Requirement>) -> Requirement,
    ) -> Option<Requirement> {
        let mut parts = vec![part(self)?];
        while let Some(rest) = after_joint(self.rest.trim_start()) {
            self.rest = rest;
            parts.push(part(self)?);
        }
        if parts.len() == 1 { parts.pop() } else { Some(join(parts)) }
    }

    fn term(&mut self) -> Option<Requirement> {
        self.rest = self.rest.trim_start();
        if let Some(inside) = self.rest.strip_prefix('(').filter(|_| self.depth < MOST_BRACKETS) {
            (self.rest, self.depth) = (inside, self.depth + 1);
            let requirement = self.any()?;
            (self.rest, self.depth) = (self.rest.trim_start().strip_prefix(')')?, self.depth - 1);
            return (!self.is_printed || self.ends_term(self.rest)).then_some(requirement);
        }
        match known_term(self.rest) {
            // "{any Spock}" is met by a card's lore, which the grammar does not read.
            Some((Requirement::Named(name), _)) if self.is_printed && after_word(&name, "any").is_some() => {
                self.unread_term()
            }
            Some((term, rest)) if !self.is_printed || self.ends_term(rest) => {
                self.rest = rest;
                Some(term)
            }
            _ if self.is_printed => self.unread_term(),
            _ => None,
        }
    }

    /// Whether what follows a term leaves its meaning alone: "Honor aboard" is not "Honor".
    fn ends_term(&self, rest: &str) -> bool {
        let next = rest.trim_start();
        let begins_prose = self.depth == 0
            && rest.starts_with(' ')
            && next.starts_with(|it: char| it.is_uppercase() || "{[".contains(it));
        next.is_empty() || next.starts_with(['+', ')']) || next.starts_with("OR ") || begins_prose
    }

    /// Takes the words up to the next joint. Where they run into a sentence, all of it is asked about.
    fn unread_term(&mut self) -> Option<Requirement> {
        let (mut depth, mut is_in_title, mut end, mut is_sentence) = (0, false, self.rest.len(), false);
        for (at, letter) in self.rest.char_indices() {
            let from_here = &self.rest[at..];
            match letter {
                '{' | '}' => is_in_title = letter == '{',
                _ if is_in_title => {}
                '(' => depth += 1,
                ')' if depth > 0 => depth -= 1,
                '.' if depth == 0 && !is_in_initials(self.rest, at) => {
                    (end, is_sentence) = (at + 1, true);
                    break;
                }
                _ if depth == 0 && [")", " + ", " OR "].iter().any(|it| from_here.starts_with(it)) => {
                    end = at;
                    break;
                }
                _ => {}
            }
        }
        // The sentence may have begun in an earlier unread term, and then its OR was not a joint.
        if end == 0 || (is_sentence && self.unread_terms > 0) {
            return None;
        }
        let (words, rest) = self.rest.split_at(end);
        (self.rest, self.unread_terms) = (rest, self.unread_terms + 1);
        Some(Requirement::unread(words))
    }
}

/// Whether a full stop is one of those in "V.I.P.".
fn is_in_initials(text: &str, at: usize) -> bool {
    let mut before = text[..at].chars().rev();
    before.next().is_some_and(char::is_uppercase) && before.next().is_none_or(|it| !it.is_alphanumeric())
}

fn known_term(text: &str) -> Option<(Requirement, &str)> {
    let between = |open: char, close: char| text.strip_prefix(open)?.split_once(close);
    if let Some((name, rest)) = between('{', '}') {
        return Some((Requirement::Named(name.trim().to_owned()), rest));
    }
    if let Some((words, rest)) = between('`', '`') {
        return Some((Requirement::unread(words), rest));
    }
    if let Some((skill, rest)) = after_word(text, "no").and_then(|it| Skill::read(it.trim_start())) {
        return (skill != Skill::Intelligence).then_some((Requirement::Without(skill), rest));
    }
    if let Some((attribute, rest)) =
        Attribute::ALL.iter().find_map(|it| Some((*it, after_word(text, it.as_str())?)))
    {
        let (total, rest) = read_number(rest.trim_start().strip_prefix('>')?.trim_start())?;
        return Some((Requirement::Over(attribute, total), rest));
    }
    let text = after_word(text, "any").map_or(text, str::trim_start);
    let (count, text) =
        read_number(text).map_or((None, text), |(count, rest)| (Some(count), rest.trim_start()));
    let (skill, rest) = Skill::read(text)?;
    let (level, rest) = count.map_or_else(|| read_multiplier(rest), |count| (count, rest));
    Some(match skill {
        Skill::Intelligence => (Requirement::Intelligence(level), rest),
        _ => (Requirement::Skill(SkillLevel { skill, level }), rest),
    })
}
