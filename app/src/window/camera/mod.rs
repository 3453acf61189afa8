//! The camera on screen: its page, its notices and the demo's bar.

mod demo_bar;
mod looks_page;
mod naming;
mod outlines;
mod page;
mod piece_notices;
mod sizes;
mod source_list;
mod table_notices;
mod verdict;
mod view;

pub(crate) use demo_bar::DemoBar;
pub(crate) use looks_page::LooksPage;
pub(crate) use naming::Naming;
pub(crate) use page::{CameraPage, CameraPanel};
pub(crate) use piece_notices::PieceNotices;
pub(crate) use table_notices::TableNotices;
