//! Reading what people type: loose names, near misses, and mistakes in TOML with their line.

pub(super) mod quotes;

use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A mistake in a case file or a pack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct TypedError {
    pub line: Option<usize>,
    pub message: String,
}

impl TypedError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub(crate) fn at(text: &str, span: Option<Range<usize>>, message: impl Into<String>) -> Self {
        let line_of = |span: Range<usize>| 1 + text.bytes().take(span.start).filter(|&b| b == b'\n').count();
        Self { line: span.map(line_of), message: message.into() }
    }
}

/// The most that a case file or a pack may hold.
pub const MOST_TYPED_BYTES: usize = 5_000_000;

/// The text of a file as an editor saved it: by its byte-order mark, or else in the likeliest encoding.
pub fn decode_typed(bytes: &[u8]) -> Result<String, TypedError> {
    check_size(bytes.len())?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // One accent is too little to go on, so the detector is told to expect Western text.
    let (text, ..) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn check_size(bytes: usize) -> Result<(), TypedError> {
    if bytes > MOST_TYPED_BYTES {
        return Err(TypedError::new("the file is over the limit of 5 MB"));
    }
    Ok(())
}

/// Says what is wrong with something typed, unless it `holds`.
pub(crate) fn need(holds: bool, otherwise: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// Undoes what pasting from a web page or a chat adds: odd spaces, full-width letters and a code fence.
/// Every line keeps its number.
pub(crate) fn tidy(text: &str) -> Result<String, TypedError> {
    /// From a full-width character to its ASCII one.
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    check_size(text.len())?;
    let plain = |letter: char| match letter {
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => None,
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
            char::from_u32(u32::from(letter) - FULL_WIDTH_OFFSET)
        }
        _ if letter.is_whitespace() && !letter.is_ascii() => Some(' '),
        _ => Some(letter),
    };
    let text: String = text.chars().filter_map(plain).collect();
    let is_fenced = text.trim_start().starts_with("```");
    let lines =
        text.split('\n').map(|line| if is_fenced && line.trim().starts_with("```") { "" } else { line });
    Ok(lines.collect::<Vec<&str>>().join("\n"))
}

/// The keys at the top of a text, in lower case, as far as it can be read.
pub(crate) fn top_keys(text: &str) -> Vec<String> {
    let (table, _) = DeTable::parse_recoverable(text);
    table.get_ref().keys().map(|key| key.get_ref().to_lowercase()).collect()
}

/// Reads TOML whose keys may be in any letter case, after `respell` has changed the values. They keep their
/// place in the text.
pub(crate) fn parse_respelt<'a, T: DeserializeOwned>(
    text: &'a str,
    respell: impl FnOnce(&'a str, &mut DeTable<'a>),
) -> Result<T, TypedError> {
    check_size(text.len())?;
    let explain = |error: toml::de::Error| {
        let mut explained = TypedError::at(text, error.span(), with_hint(error.message()));
        let key = error.span().and_then(|span| key_before(text.get(..span.start)?));
        if let Some(key) = key.filter(|_| !explained.message.contains(" key ")) {
            explained.message = format!("key `{key}`: {}", explained.message);
        }
        explained
    };
    let mut table: Spanned<DeTable<'_>> = DeTable::parse(text)
        .map_err(|error| quotes::blame_curly(text, &error).unwrap_or_else(|| explain(error)))?;
    lower_keys(table.get_mut());
    respell(text, table.get_mut());
    T::deserialize(Deserializer::from(table)).map_err(explain)
}

/// The key whose value starts where `text` ends.
fn key_before(text: &str) -> Option<&str> {
    let (before, _) = text.rsplit('\n').next()?.rsplit_once('=')?;
    before.trim_end().rsplit([' ', '{', ',', '\t']).next()
}

fn lower_keys(table: &mut DeTable<'_>) {
    fn descend(value: &mut DeValue<'_>) {
        match value {
            DeValue::Table(table) => lower_keys(table),
            DeValue::Array(items) => items.iter_mut().for_each(|item| descend(item.get_mut())),
            _ => {}
        }
    }
    for (key, mut value) in std::mem::take(table) {
        descend(value.get_mut());
        table.insert(Spanned::new(key.span(), key.get_ref().to_lowercase().into()), value);
    }
}

/// Turns serde's "unknown field `x`, expected one of ..." into the nearest match.
pub(crate) fn with_hint(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(word) if message.starts_with("unknown field") => unknown("key", word, quoted),
        Some(word) if message.starts_with("unknown variant") => unknown("value", word, quoted),
        _ => message.replace("missing field", "missing key"),
    }
}

/// "unknown System `Rissa`; did you mean `Risa`?"
pub(crate) fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(80).collect();
    let key = loose(&word);
    let likeness = |name: &&str| (strsim::jaro_winkler(&key, &loose(name)) * 1e6) as i64;
    match known.into_iter().max_by_key(likeness) {
        Some(nearest) => format!("unknown {what} `{word}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{word}`"),
    }
}

/// Text in lower case and without accents, however a keyboard or an editor composed them.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect::<String>().to_lowercase()
}

/// A name without its letter case, accents, punctuation or leading "the", and with one spelling of -ise.
pub fn loose(name: &str) -> String {
    let lower = folded(name.trim());
    let letters = lower.strip_prefix("the ").unwrap_or(&lower).chars();
    letters.filter(|letter| letter.is_alphanumeric()).collect::<String>().replace("iz", "is")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_agree() {
        assert_eq!(loose(" the BADLANDS "), loose("Badlands"));
        assert_eq!(loose("Son’a Prime"), loose("son'a prime"));
        assert_eq!(loose("Zeta Boötis III"), loose("zeta bootis iii"));
        assert_eq!(loose("Señor Ώ ﬁve"), loose("sen\u{303}or ω five"));
        assert_eq!(loose("colonize"), loose("Colonise"));
    }

    #[test]
    fn pasted_text_is_tidied_and_keeps_its_lines() {
        assert_eq!(tidy("```toml\nat\u{A0}= \"Ｒｉｓａ\u{200B}\"\n```\n").unwrap(), "\nat = \"Risa\"\n\n");
    }

    #[test]
    fn text_is_decoded_however_it_was_saved() {
        assert_eq!(decode_typed(b"\xff\xfea\0\r\0\n\0").unwrap(), "a\n");
        assert_eq!(decode_typed(b"\xfe\xff\0a\0\r").unwrap(), "a\n");
        assert_eq!(decode_typed(b"\xef\xbb\xbfa").unwrap(), "a");
        assert_eq!(decode_typed("Zoë".as_bytes()).unwrap(), "Zoë");
        assert_eq!(
            decode_typed(b"text = \"\xc7\xe2\xb8\xe7\xe4\xed\xfb\xe9 \xf4\xeb\xee\xf2\"").unwrap(),
            "text = \"Звёздный флот\""
        );
    }

    #[test]
    fn one_accent_in_a_windows_latin_file_is_read_as_typed() {
        let names = [
            "Zeta Boötis III",
            "Zoë",
            "Señor",
            "André",
            "Åsa",
            "Søren",
            "Città",
            "François",
            "Großadmiral",
            "São",
            "Ærø",
            "Hôtel",
            "Crème",
            "Naïve",
            "Piò",
            "Où",
            "5 £",
            "90°",
            "a\u{A0}b",
        ];
        let latin =
            |text: &str| text.chars().map(|letter| u8::try_from(letter).unwrap()).collect::<Vec<u8>>();
        let texts = names.map(|name| format!("[[disc]]\nname = \"{name}\"\nlanes = 3\n"));
        let misread: Vec<String> = texts
            .iter()
            .map(|text| decode_typed(&latin(text)).unwrap())
            .filter(|it| !texts.contains(it))
            .collect();
        assert!(misread.is_empty(), "{misread:?}");
        assert_eq!(decode_typed(b"name = \"Qo\x92noS\"").unwrap(), "name = \"Qo’noS\"");
    }
}
