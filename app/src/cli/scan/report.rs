//! A table as JSON, and in words.

use serde_json::{Value, json};
use viewscreen_engine::Catalogue;
use viewscreen_markers::MarkerId;
use viewscreen_markers::vision::{Certainty, Disc, OpenLane, Piece, PieceKind, Place, Table};

fn name(id: MarkerId, catalogue: &Catalogue) -> Option<String> {
    catalogue.disc_with_marker(id.0).map(|disc| disc.name.to_string())
}

fn label(id: MarkerId, catalogue: &Catalogue) -> String {
    name(id, catalogue).unwrap_or_else(|| format!("marker {}", id.0))
}

/// As in case files. An open lane's far end is its id.
fn sector(place: Place, table: &Table, catalogue: &Catalogue) -> String {
    let label = |id| label(id, catalogue);
    match place {
        Place::Disc(id) => label(id),
        Place::Lane { a, b, sector } => format!("{}>{}:{sector}", label(a), label(b)),
        Place::OpenLane { lane, sector } => {
            format!("{}>#{lane}:{sector}", label(table.open_lanes[lane].from))
        }
    }
}

pub(super) fn as_json(table: &Table, catalogue: &Catalogue) -> Value {
    let rounded = |value: f32, parts: f64| (f64::from(value) * parts).round() / parts + 0.0;
    let tenths = |pair: [f32; 2]| pair.map(|value| rounded(value, 10.0));
    let disc = |disc: &Disc| {
        json!({
            "id": disc.id,
            "name": name(disc.id, catalogue),
            "pixel": tenths(disc.pixel),
            "mm": tenths(disc.mm),
            "confidence": rounded(disc.confidence, 100.0),
            "hidden": disc.hidden,
        })
    };
    let lanes = table.laid_lanes().map(|lane| json!({"a": lane.a, "b": lane.b, "sectors": lane.sectors}));
    let open_lane = |(id, lane): (usize, &OpenLane)| json!({"id": id, "from": lane.from, "sectors": lane.sectors, "degrees": rounded(lane.degrees, 10.0)});
    let piece = |piece: &Piece| {
        let mut object = json!({
            "kind": piece.kind,
            "colour": piece.colour,
            "at": sector(piece.place, table, catalogue),
            "pixel": tenths(piece.pixel),
            "confidence": rounded(piece.confidence, 100.0),
        });
        if piece.is_at_warp {
            object["warp"] = true.into();
        }
        object
    };
    let certainty = |it: &Certainty| json!({"at": sector(it.place, table, catalogue), "confidence": rounded(it.exact, 1000.0), "sure": it.is_sure()});
    json!({
        "discs": Value::from_iter(table.discs.iter().map(disc)),
        "unnamed": Value::from_iter(table.unnamed.iter().map(|it| json!({"pixel": tenths(it.pixel), "mm": tenths(it.mm)}))),
        "lanes": Value::from_iter(lanes),
        "open_lanes": Value::from_iter(table.open_lanes.iter().enumerate().map(open_lane)),
        "pieces": Value::from_iter(table.pieces.iter().map(piece)),
        "sectors": Value::from_iter(table.certainties.iter().map(certainty)),
        "duplicates": Value::from_iter(table.duplicates.iter().flat_map(|same| &same.copies).map(disc)),
    })
}

pub(super) fn in_words(table: &Table, catalogue: &Catalogue) -> String {
    let name = |id: MarkerId| label(id, catalogue);
    let discs = table.discs.iter().map(|disc| name(disc.id) + if disc.hidden { " (hidden)" } else { "" });
    let lanes =
        table.laid_lanes().map(|lane| format!("{} to {} ({})", name(lane.a), name(lane.b), lane.sectors));
    let open_lanes =
        table.open_lanes.iter().map(|lane| format!("from {} ({})", name(lane.from), lane.sectors));
    let duplicates =
        table.duplicates.iter().map(|same| format!("{} ({} times)", name(same.id), same.copies.len()));
    let piece = |piece: &Piece| {
        let side = if piece.is_at_warp { "at Warp beside" } else { "at" };
        format!("{} {side} {}", piece_name(piece), sector(piece.place, table, catalogue))
    };
    let doubts =
        table.certainties.iter().filter(|it| !it.is_sure()).map(|it| sector(it.place, table, catalogue));
    let lists = [
        listed("disc", discs),
        listed(
            "unnamed disc",
            table.unnamed.iter().map(|it| format!("at {:.0},{:.0}", it.pixel[0], it.pixel[1])),
        ),
        listed("lane", lanes),
        listed("open lane", open_lanes),
        listed("piece", table.pieces.iter().map(piece)),
        listed("doubtful Sector", doubts),
        listed("repeated marker", duplicates),
    ];
    let lists: Vec<String> = lists.into_iter().flatten().collect();
    if lists.is_empty() { "no markers".to_owned() } else { lists.join("; ") }
}

fn piece_name(piece: &Piece) -> String {
    let noun = match piece.kind {
        PieceKind::Ship => "Ship",
        PieceKind::Fleet => "Fleet",
        PieceKind::ControlNode => "Control Node",
        PieceKind::ResourceNode => "Node",
        PieceKind::Cube => return "Cube".to_owned(),
        PieceKind::Spire => return "Spire".to_owned(),
        PieceKind::Starbase => return "Starbase".to_owned(),
    };
    format!("{} {noun}", format!("{:?}", piece.colour).to_lowercase())
}

fn listed(noun: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    let plural = if items.len() == 1 { "" } else { "s" };
    (!items.is_empty()).then(|| format!("{} {noun}{plural}: {}", items.len(), items.join(", ")))
}
