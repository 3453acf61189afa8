use tiny_skia::Pixmap;

use super::face::{CONTROL_CENTRE_MM, CONTROL_RADIUS_MM, SITE_RADIUS_MM, site_centre_mm};
use super::*;
use crate::MarkerGrid;

const PIXELS_PER_MM: f32 = 2.0;

fn face(id: u8, name: &str) -> DiscFace {
    DiscFace {
        name: name.to_owned(),
        kind: if id.is_multiple_of(2) { FaceKind::Planet } else { FaceKind::Phenomenon },
        sites: vec![Site::Open; usize::from(id) % (DiscFace::MAX_SITES + 1)],
        hazard: Some(5),
        lane_limit: Some(3),
        special_rule: Some("A rule that goes on and on. ".repeat(usize::from(id % 9))),
        ..DiscFace::blank(MarkerId(id))
    }
}

fn raster(page: &Art, paper: Paper) -> Pixmap {
    page.rasterise(paper.size_mm().map(|mm| mm / 2.0), PIXELS_PER_MM).unwrap()
}

/// Finds markers with no help from the layout, by trying a grid of 1.5 mm modules at every pixel.
fn read_markers(page: &Pixmap) -> Vec<u8> {
    const STEP: u32 = (1.5 * PIXELS_PER_MM) as u32;
    let is_dark = |x, y| page.pixel(x, y).is_some_and(|pixel| pixel.alpha() > 128 && pixel.green() < 128);
    let mut ids = Vec::new();
    for (left, top) in (0..page.height()).flat_map(|y| (0..page.width()).map(move |x| (x, y))) {
        let module = |x: usize, y: usize| is_dark(left + STEP * x as u32, top + STEP * y as u32);
        if (0..8).all(|n| module(n, n) == [true, false, true, true, true, false, true, false][n]) {
            let decoded = rqrr::Grid::new(rqrr::SimpleGrid::from_func(MarkerGrid::MODULES, module)).decode();
            let id = decoded.ok().and_then(|(_, text)| MarkerId::from_text(&text));
            ids.extend(id.map(|id| id.0).filter(|id| !ids.contains(id)));
        }
    }
    ids
}

fn read_job(job: &PrintJob) -> Vec<Vec<u8>> {
    job.pages().unwrap().iter().map(|page| read_markers(&raster(page, job.paper))).collect()
}

#[test]
fn every_marker_reads_back_once_at_its_size_in_name_order() {
    let discs: Vec<_> = (1..=22).map(|id| face(id, &format!("System {}", 99 - id))).collect();
    for (paper, style, pages) in [
        (Paper::A4, DiscStyle::Faces, 5),
        (Paper::Letter, DiscStyle::FacesAndBacks, 10),
        (Paper::Letter, DiscStyle::Stickers, 2),
    ] {
        let read = read_job(&PrintJob { discs: discs.clone(), paper, style, ..PrintJob::default() });
        assert_eq!(read.len(), pages, "{style:?}");
        assert_eq!(read.concat(), Vec::from_iter((1..=22).rev()), "{style:?}");
    }
}

#[test]
fn the_test_sheet_has_its_five_markers() {
    let read = read_job(&PrintJob { test_sheet: true, ..PrintJob::default() });
    assert_eq!(read, [[123, 124, 127, 125, 126]]);
}

#[test]
fn on_two_sides_only_backs_fall_behind_anything() {
    let (discs, style) = (vec![face(9, "Earth")], DiscStyle::FacesAndBacks);
    let job = PrintJob { test_sheet: true, discs, lanes_of_each_length: 6, style, ..PrintJob::default() };
    let markers_per_page = Vec::from_iter(read_job(&job).iter().map(Vec::len));
    assert_eq!(markers_per_page, [5, 0, 1, 0, 0, 0, 0, 0]);
}

#[test]
fn nothing_lies_in_a_printers_margin() {
    for (paper, disc_diameter_mm) in [(Paper::A4, 90.0), (Paper::Letter, 90.0), (Paper::Letter, 110.0)] {
        let job = PrintJob {
            ground: Ground::default(),
            test_sheet: true,
            discs: (1..=5).map(|id| face(id, "Somewhere")).collect(),
            lanes_of_each_length: 6,
            style: DiscStyle::FacesAndBacks,
            paper,
            sizes: PieceSizes { disc_diameter_mm, ..PieceSizes::default() },
        };
        for page in job.pages().unwrap().iter().map(|page| raster(page, paper)) {
            let (width, height, margin) = (page.width(), page.height(), (6.0 * PIXELS_PER_MM) as u32);
            for (pixel, index) in page.pixels().iter().zip(0..) {
                let (x, y) = (index % width, index / width);
                assert!(pixel.alpha() == 0 || x.min(y).min(width - 1 - x).min(height - 1 - y) >= margin);
            }
        }
    }
}

#[test]
fn sites_and_the_control_node_stand_clear_of_the_marker_and_each_other() {
    let half = code::side_mm(1.5) / 2.0;
    for count in 0..=DiscFace::MAX_SITES {
        let mut spots: Vec<_> =
            (0..count).map(|site| (site_centre_mm(site, count), SITE_RADIUS_MM)).collect();
        spots.push((CONTROL_CENTRE_MM, CONTROL_RADIUS_MM));
        for (index, &([x, y], radius)) in spots.iter().enumerate() {
            let gap = (x.abs() - half).max(0.0).hypot((y.abs() - half).max(0.0)) - radius;
            assert!(gap >= 2.0 && x.hypot(y) + radius < 43.0, "{index} of {count}");
            assert!(spots[..index].iter().all(|([u, v], other)| (x - u).hypot(y - v) > radius + other));
        }
    }
}

#[test]
fn backs_do_not_give_a_disc_away() {
    let back = |face: DiscFace| disc::back(&face, &PieceSizes::default(), 0.0).rasterise([45.0; 2], 1.0);
    assert_eq!(back(face(1, "Pulsar")), back(face(2, "Risa")));
    assert_ne!(back(face(1, "Pulsar")), back(DiscFace { gamma: true, ..face(1, "Pulsar") }));
}

#[test]
fn odd_names_still_make_a_pdf() {
    let names = ["", "   ", "Qo’noS ß ﬁ", "星系 🚀 שלום", "e\u{301}\u{301}\n\0", &"Long ".repeat(200)];
    let discs = names.iter().zip(1..).map(|(name, id)| face(id, name)).collect();
    let pdf = PrintJob { discs, ..PrintJob::default() }.to_pdf().unwrap();
    assert!(pdf.bytes.starts_with(b"%PDF-") && pdf.pages == 2);
}

#[test]
fn impossible_jobs_are_refused_with_the_cause() {
    let refusal = |job: PrintJob| job.to_pdf().err().unwrap().to_string();
    assert!(refusal(PrintJob::default()).contains("nothing to print"));
    let twins = vec![face(9, "Earth"), face(9, "Terra")];
    assert!(refusal(PrintJob { discs: twins, ..PrintJob::default() }).contains("marker 9"));
    let sizes = PieceSizes { disc_diameter_mm: f32::NAN, ..PieceSizes::default() };
    assert!(refusal(PrintJob { sizes, ..PrintJob::default() }).contains("84 to 110 mm"));
}
