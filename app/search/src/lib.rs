//! Finds what players mean by what they type, offline.
//!
//! - [`Reference`] answers questions from the rules, the glossary, the cards and the discs.
//! - [`ask_compendium`] does the same for the card game.
//! - [`complete`] finishes a name from its first few letters.
//! - [`narrow`] picks the lines of a list that some words describe.
//!
//! ```
//! use viewscreen_engine::Catalogue;
//! use viewscreen_search::Reference;
//!
//! let reference = Reference::new(&Catalogue::built_in());
//! let answers = reference.ask("do cubes ever take damage from hazzards?", &[]);
//! assert_eq!(answers[0].name, "8.4.3");
//! ```
//!
//! `lexicon` and `index` know no game, so another rulebook needs only its own articles and words.

mod article;
mod compendium;
mod index;
mod lexicon;
mod lines;
mod names;
mod reference;
mod rulebook;

pub use article::{Article, ArticleKind, card_figures, disc_summary};
pub use compendium::ask_compendium;
pub use lexicon::words;
pub use lines::{Narrowed, narrow};
pub use names::complete;
pub use reference::Reference;
pub use rulebook::{Summary, covering};
