//! Finding a name from a few typed letters.

use viewscreen_engine::loose;

/// How well `typed` fits `name`, lower being better: the whole, its start, a later word, initials, anywhere.
pub(crate) fn fit(typed: &str, name: &str) -> Option<u8> {
    let (key, whole) = (loose(typed), loose(name));
    let words: Vec<String> = name.split([' ', '-']).map(loose).filter(|word| !word.is_empty()).collect();
    let initials: String = words.iter().filter_map(|word| word.chars().next()).collect();
    let tests = [
        whole == key,
        whole.starts_with(&key) || words.concat().starts_with(&key),
        (1..words.len()).any(|first| words[first..].concat().starts_with(&key)),
        initials.starts_with(&key),
        whole.contains(&key) || holds_words(typed, name),
    ];
    (0..).zip(tests).find(|(_, passes)| *passes).map(|(rank, _)| rank)
}

/// Whether every typed word is somewhere in `text`.
pub(crate) fn holds_words(typed: &str, text: &str) -> bool {
    let text = loose(text);
    typed.split_whitespace().all(|word| text.contains(&loose(word)))
}

/// The items that fit, best first and otherwise in their own order.
pub(crate) fn best<T>(
    typed: &str,
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> Vec<T> {
    let mut found: Vec<(u8, T)> =
        items.into_iter().filter_map(|it| Some((fit(typed, &name(&it))?, it))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_of_a_name_beats_a_later_word_and_initials() {
        let names = ["Lost Star", "Some Tiny Anomaly", "Crystal", "Star Nursery", "Risa"];
        let found = best("sta", names, |name| (*name).to_owned());
        assert_eq!(found, ["Star Nursery", "Lost Star", "Some Tiny Anomaly", "Crystal"]);
    }

    #[test]
    fn a_leading_the_may_be_typed_or_not() {
        assert_eq!((fit("the", "The Badlands"), fit("bad", "The Badlands")), (Some(1), Some(1)));
    }
}
