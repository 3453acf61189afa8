//! Quotation marks where TOML wants none, or wants straight ones.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::TypedError;

const CURLY_DOUBLE: [char; 8] = ['“', '”', '„', '‟', '«', '»', '″', '＂'];
const CURLY_SINGLE: [char; 8] = ['‘', '’', '‚', '‛', '‹', '›', '′', '＇'];

/// The number, `true` or `false` that a string of `text` holds.
pub(crate) fn unquoted<'a>(text: &'a str, value: &Spanned<DeValue<'a>>) -> Option<DeValue<'a>> {
    let typed = text.get(value.span()).filter(|_| value.get_ref().is_str())?;
    let bare = DeValue::parse(typed.trim_matches(['"', '\'', ' '])).ok()?.into_inner();
    (bare.is_integer() || bare.is_bool() || (bare.is_float() && typed.contains('.'))).then_some(bare)
}

/// Names the curly quotes on the line of a syntax error, if straight ones would mend that line.
pub(super) fn blame_curly(text: &str, error: &toml::de::Error) -> Option<TypedError> {
    let line_of = |text: &str, error: &toml::de::Error| TypedError::at(text, error.span(), "").line;
    let line = line_of(text, error)?;
    let lines: Vec<&str> = text.split('\n').collect();
    let (before, typed) = (lines.get(..line - 1)?, *lines.get(line - 1)?);
    let is_mended_by = |straightened: &str| {
        let mended = [before, &[straightened], &lines[line..]].concat().join("\n");
        DeTable::parse(&mended).err().is_none_or(|next| line_of(&mended, &next) > Some(line))
    };
    // A curly apostrophe inside a name is no mistake, so each kind is tried by itself first.
    let both = [CURLY_DOUBLE, CURLY_SINGLE].concat();
    let mark = [&CURLY_DOUBLE[..], &CURLY_SINGLE, &both].into_iter().find_map(|marks| {
        let mark = typed.chars().find(|letter| marks.contains(letter))?;
        let is_apostrophe = |at: usize, mark: &str| {
            typed[..at].ends_with(char::is_alphanumeric)
                && typed[at + mark.len()..].starts_with(char::is_alphanumeric)
        };
        let mut straightened = typed.to_owned();
        for (at, curly) in typed.rmatch_indices(marks).filter(|&(at, curly)| !is_apostrophe(at, curly)) {
            straightened.replace_range(at..at + curly.len(), "\"");
        }
        (is_mended_by(&straightened) || is_mended_by(&typed.replace(marks, "'"))).then_some(mark)
    })?;
    let message = format!("{mark} is a curly quotation mark; type straight quotes (\") round text");
    Some(TypedError { line: Some(line), message })
}

#[cfg(test)]
mod tests {
    use crate::case::Case;
    use crate::vocabulary::Catalogue;

    #[test]
    fn curly_quotes_are_named_in_cases_and_packs() {
        let lines = [
            "name = “Risa”",
            "name = \"Risa”",
            "name = ‘Qo’noS’",
            "name = 'Risa’",
            "name = „Son’a“",
            "aliases = [“A”, ‘B’]",
            "“name” = 3",
        ];
        for line in lines {
            let text = format!("[[disc]]\n{line}\ntext = “More”\n");
            for error in
                [Case::parse(&text).unwrap_err(), Catalogue::built_in().with_pack(&text).unwrap_err()]
            {
                assert!(error.line == Some(2) && error.message.contains("curly"), "{line}: {error}");
            }
        }
    }

    #[test]
    fn a_curly_quote_inside_a_name_is_not_blamed_for_another_mistake() {
        let error = Case::parse("players = [{ name = \"Son’a “Jo”\" faction = 1 }]").unwrap_err();
        assert!(!error.message.contains("curly"), "{error}");
    }
}
