//! Reading the table from a picture, and following it from frame to frame.

mod advice;
mod bearings;
mod geometry;
mod lanes;
mod mapping;
mod measure;
mod network;
mod numeric;
mod patch;
mod pieces;
mod plane;
mod probes;
mod pyramid;
mod read;
mod regions;
mod retail;
mod scale;
mod scan;
mod scene;
mod simd;
mod straighten;
mod survey;
mod table;
mod track;
mod view;

pub use advice::{Advice, SheetCheck, SheetMarker, advise, check_test_sheet};
pub use mapping::Mapping;
pub use measure::{MeasuredSizes, measure_pieces};
pub use patch::{Change, Patch};
pub use pieces::{Certainty, Colour, Piece, PieceKind, Place};
pub use read::Faces;
pub use retail::{Album, AlbumError, Portrait, Subject};
pub use scan::{scan, scan_map};
pub use table::{Clarity, Disc, Duplicate, Evidence, Lane, OpenLane, Table, Unnamed};
pub use track::Tracker;
pub use view::View;
