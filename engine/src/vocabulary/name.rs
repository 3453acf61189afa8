//! Text that is kept once, so that it copies and compares as a pointer does.

use std::cell::RefCell;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use ustr::Ustr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Name(Ustr);

thread_local! {
    /// The shared table takes a lock for every name, and a game file repeats a few hundred names endlessly.
    static SEEN: RefCell<FxHashMap<&'static str, Ustr>> = RefCell::default();
}

impl Name {
    pub(super) fn new(text: &str) -> Self {
        SEEN.with_borrow_mut(|seen| {
            Self(seen.get(text).copied().unwrap_or_else(|| {
                let name = Ustr::from(text);
                *seen.entry(name.as_str()).or_insert(name)
            }))
        })
    }

    pub(super) fn as_str(self) -> &'static str {
        self.0.as_str()
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(NameVisitor)
    }
}

struct NameVisitor;

impl Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Name, E> {
        Ok(Name::new(text))
    }
}
