//! Titles, and the suffixes that mark a printing or a version: `*`, ` *VP` and ` (Set name)`.

/// Without the marks of a printing.
fn version(name: &str) -> &str {
    let name = name.trim().trim_start_matches('%');
    name.split('*').next().unwrap_or(name).trim().trim_end_matches('+')
}

/// As printed on the card.
pub(super) fn title(name: &str) -> &str {
    let version = version(name);
    version.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).map_or(version, |it| it.0)
}

/// What a name is looked up by when it is not listed exactly, the closest first.
pub(super) fn keys(name: &str) -> [String; 3] {
    [name.trim().trim_start_matches('%').trim(), version(name), title(name)]
        .map(|it| it.to_lowercase().replace(['"', '\'', '“', '”', '‘', '’'], ""))
}
