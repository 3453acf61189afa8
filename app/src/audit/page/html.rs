//! Writing HTML in which only literals are markup.

use std::fmt::{self, Display, Write};

/// Appends to a page: `html!(out, "<p>{}</p>", name)`. Every argument is escaped, and
/// `concat!` stops the literal from capturing a variable that is not.
macro_rules! html {
    ($out:expr, $markup:literal $(, $text:expr)* $(,)?) => {{
        use std::fmt::Write as _;
        _ = write!($out, concat!($markup) $(, $crate::audit::page::html::Escaped(&$text))*);
    }};
}
pub(super) use html;

pub(super) struct Escaped<T>(pub(super) T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\0' => f.write_char(char::REPLACEMENT_CHARACTER),
            other => f.write_char(other),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn arguments_stay_text_in_elements_and_attributes() {
        let mut out = String::new();
        html!(out, "<p title=\"{}\">{}</p>", "\" onload='x'", "<script>&");
        assert_eq!(out, "<p title=\"&quot; onload=&#39;x&#39;\">&lt;script&gt;&amp;</p>");
    }
}
