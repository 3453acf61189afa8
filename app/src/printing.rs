//! Choosing discs to print, and writing their PDF.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, ensure};
use viewscreen_engine::{Catalogue, SetId};
use viewscreen_host::faces::face;
use viewscreen_markers::MarkerId;
use viewscreen_markers::print::{DiscFace, PrintJob};

use crate::export::Export;

/// One for each Gamma disc in the Dominion War box. Other blanks start above, so two print runs never clash.
pub(crate) const GAMMA_MARKERS: RangeInclusive<u8> = 128..=143;
pub(crate) const FIRST_BLANK_MARKER: u8 = 144;

/// The sets that have something to print, in the catalogue's order.
pub(crate) fn sets(catalogue: &Catalogue) -> Vec<SetId> {
    let mut sets = Vec::new();
    for disc in catalogue.discs().filter(|disc| disc.marker.is_some()) {
        if !sets.contains(&disc.set) {
            sets.push(disc.set);
        }
    }
    sets
}

pub(crate) fn faces_of(catalogue: &Catalogue, sets: &[SetId]) -> Vec<DiscFace> {
    catalogue.discs().filter(|disc| sets.contains(&disc.set)).filter_map(face).collect()
}

/// Blank Gamma discs, whose details the players copy from their own.
pub(crate) fn gamma_blanks(count: u8) -> Vec<DiscFace> {
    GAMMA_MARKERS
        .take(count.into())
        .map(|id| DiscFace { gamma: true, ..DiscFace::blank(MarkerId(id)) })
        .collect()
}

/// Blank discs with markers from `first` up, passing over those that the catalogue uses.
pub(crate) fn blanks(catalogue: &Catalogue, first: u8, count: u8) -> Result<Vec<DiscFace>> {
    let spare = (first..=u8::MAX).filter(|&id| catalogue.disc_with_marker(id).is_none());
    let faces: Vec<_> = spare.take(count.into()).map(|id| DiscFace::blank(MarkerId(id))).collect();
    let found = faces.len();
    ensure!(
        found == usize::from(count),
        "only {found} spare markers are left from {first} up; print fewer blanks"
    );
    Ok(faces)
}

/// What the players should check before they cut out the faces.
pub(crate) fn cautions(catalogue: &Catalogue, job: &PrintJob) -> Vec<String> {
    let discs = job.discs.iter().filter_map(|face| catalogue.disc_with_marker(face.marker.0));
    let doubts =
        discs.filter_map(|disc| Some(format!("Check your own {}: {}", disc.name, disc.doubt.as_ref()?)));
    let illegible = job.discs.iter().filter(|face| !face.is_legible());
    let boxes =
        illegible.map(|face| format!("{}: letters that the typeface lacks print as boxes.", face.name));
    doubts.chain(boxes).collect()
}

/// Returns what to tell the players.
pub(crate) fn save(job: &PrintJob, path: &Path) -> Result<String> {
    let pdf = job.to_pdf()?;
    Export::Pdf.write(path, &pdf.bytes)?;
    let (pages, path) = (pdf.pages, path.display());
    let plural = if pages == 1 { "" } else { "s" };
    let cut = pdf.cut_short.iter().map(|name| {
        format!("\n{name}: its text is too long for the disc, and is cut short. Shorten it in its pack.")
    });
    let cut = String::from_iter(cut);
    Ok(format!("Wrote {pages} page{plural} to {path}. Print at actual size, and check the ruler.{cut}"))
}

#[cfg(test)]
mod tests {
    use viewscreen_markers::print::FaceKind;

    use super::*;

    #[test]
    fn only_a_name_that_the_typeface_lacks_is_warned_of() {
        let catalogue = Catalogue::built_in();
        let mut discs = faces_of(&catalogue, &sets(&catalogue));
        discs.push(DiscFace { name: "クロノス".into(), ..DiscFace::blank(MarkerId(200)) });
        let mut cautions = cautions(&catalogue, &PrintJob { discs, ..PrintJob::default() });
        cautions.retain(|it| it.contains("boxes"));
        assert_eq!(cautions, ["クロノス: letters that the typeface lacks print as boxes."]);
    }

    #[test]
    fn only_a_text_that_is_cut_short_is_warned_of() {
        let (catalogue, folder) = (Catalogue::built_in(), tempfile::tempdir().unwrap());
        let mut discs = faces_of(&catalogue, &sets(&catalogue));
        let own = [
            ("Wordy", FaceKind::Planet, "word ".repeat(150)),
            ("Unbroken", FaceKind::Phenomenon, "x".repeat(3000)),
            ("Roomy", FaceKind::Phenomenon, "word ".repeat(70)),
        ];
        discs.extend(own.into_iter().zip(200..).map(|((name, kind, text), id)| DiscFace {
            name: name.into(),
            kind,
            special_rule: Some(text),
            ..DiscFace::blank(MarkerId(id))
        }));
        let report =
            save(&PrintJob { discs, ..PrintJob::default() }, &folder.path().join("all.pdf")).unwrap();
        let warned = report.lines().skip(1).filter_map(|line| line.split_once(": its text is too long"));
        assert_eq!(Vec::from_iter(warned.map(|(name, _)| name)), ["Wordy", "Unbroken"]);
    }

    #[test]
    fn blanks_run_out_at_the_last_marker() {
        let catalogue = Catalogue::built_in();
        assert_eq!(blanks(&catalogue, 254, 2).unwrap()[1].marker, MarkerId(255));
        assert!(blanks(&catalogue, 254, 3).unwrap_err().to_string().contains("only 2"));
    }
}
