//! `viewscreen print`: discs, stickers, Space Lanes and the test sheet as a PDF.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use viewscreen_engine::{Catalogue, SetId};
use viewscreen_markers::PieceSizes;
use viewscreen_markers::print::{DiscFace, DiscStyle, Ground, Paper, PrintJob};

use crate::printing;

const WHAT: &str = "What to print (every set, unless one of these is given)";

#[derive(Args)]
#[command(after_help = "Example:\n  viewscreen print --set base,borg --lanes --paper letter -o discs.pdf")]
pub(super) struct PrintArgs {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE.pdf")]
    output: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: PaperArg,
    /// Markers alone, to stick on retail discs
    #[arg(long)]
    stickers: bool,
    /// Follow each page of faces with its opaque backs
    #[arg(long, conflicts_with = "stickers")]
    backs: bool,
    /// Faces on bare paper, which saves ink. The camera sees pale plastic better on the usual picture
    #[arg(long, conflicts_with = "stickers")]
    white: bool,
    /// The diameter of your retail discs, if they are not 90 mm. Markers keep their size
    #[arg(long, value_name = "MM")]
    disc_mm: Option<f32>,
    /// The marker of the first --blank disc
    #[arg(long, value_name = "ID", requires = "blank", value_parser = value_parser!(u8).range(128..))]
    first_id: Option<u8>,
    /// A pack to load, beside those in the data folder. May be repeated
    #[arg(long = "pack", value_name = "FILE.toml")]
    packs: Vec<PathBuf>,

    /// Five markers for trying a camera before cutting anything else
    #[arg(long, help_heading = WHAT)]
    test_sheet: bool,
    /// The discs of these sets, such as base,borg; or all
    #[arg(long = "set", value_name = "SET", value_delimiter = ',', help_heading = WHAT)]
    sets: Vec<String>,
    /// One disc, by name. May be repeated
    #[arg(long = "disc", value_name = "NAME", help_heading = WHAT)]
    discs: Vec<String>,
    /// Space Lane tiles: this many of each length, or else 18
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "18", help_heading = WHAT)]
    lanes: Option<u8>,
    /// Blank Gamma Quadrant discs with spare markers: this many, or else all 16
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "16", help_heading = WHAT)]
    #[arg(value_parser = value_parser!(u8).range(1..=16))]
    gamma: Option<u8>,
    /// Blank discs with spare markers, for Systems of your own
    #[arg(long, value_name = "N", help_heading = WHAT)]
    blank: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperArg {
    A4,
    Letter,
}

pub(super) fn run(args: &PrintArgs) -> Result<()> {
    let catalogue = super::installed_packs(&args.packs)?;
    let job = args.job(&catalogue)?;
    eprintln!("{}", printing::save(&job, &args.output)?);
    if !args.stickers {
        printing::cautions(&catalogue, &job).iter().for_each(|caution| eprintln!("{caution}"));
    }
    Ok(())
}

impl PrintArgs {
    fn job(&self, catalogue: &Catalogue) -> Result<PrintJob> {
        let mut discs = self.named_faces(catalogue)?;
        discs.extend(printing::gamma_blanks(self.gamma.unwrap_or(0)));
        let first_id = self.first_id.unwrap_or(printing::FIRST_BLANK_MARKER);
        discs.extend(printing::blanks(catalogue, first_id, self.blank.unwrap_or(0))?);
        Ok(PrintJob {
            test_sheet: self.test_sheet,
            discs,
            lanes_of_each_length: self.lanes.unwrap_or(0),
            style: match (self.stickers, self.backs) {
                (true, _) => DiscStyle::Stickers,
                (_, true) => DiscStyle::FacesAndBacks,
                _ => DiscStyle::Faces,
            },
            ground: if self.white { Ground::White } else { Ground::Illustrated },
            paper: match self.paper {
                PaperArg::A4 => Paper::A4,
                PaperArg::Letter => Paper::Letter,
            },
            sizes: self.sizes(),
        })
    }

    fn named_faces(&self, catalogue: &Catalogue) -> Result<Vec<DiscFace>> {
        let mut faces = printing::faces_of(catalogue, &self.chosen_sets(catalogue)?);
        for name in &self.discs {
            let face = catalogue.find_disc(name).and_then(viewscreen_host::faces::face);
            let face = face
                .with_context(|| format!("no disc with a marker is called {name:?}; check the spelling"))?;
            if !faces.contains(&face) {
                faces.push(face);
            }
        }
        Ok(faces)
    }

    fn chosen_sets(&self, catalogue: &Catalogue) -> Result<Vec<SetId>> {
        let known = printing::sets(catalogue);
        let extras = self.test_sheet || self.lanes.or(self.gamma).or(self.blank).is_some();
        let narrowed = extras || !self.sets.is_empty() || !self.discs.is_empty();
        if !narrowed || self.sets.iter().any(|set| set.eq_ignore_ascii_case("all")) {
            return Ok(known);
        }
        let find = |typed: &String| {
            known.iter().copied().find(|set| set.as_str().eq_ignore_ascii_case(typed.trim())).with_context(
                || {
                    let names = Vec::from_iter(known.iter().map(|set| set.as_str())).join(", ");
                    format!("there is no set called {typed:?}; choose from {names} or all")
                },
            )
        };
        self.sets.iter().map(find).collect()
    }

    /// Lane tiles keep their length, so their spans follow the diameter.
    fn sizes(&self) -> PieceSizes {
        let usual = PieceSizes::default();
        let disc_diameter_mm = self.disc_mm.unwrap_or(usual.disc_diameter_mm);
        let lane_spans_mm = usual.lane_spans_mm.map(|span| span + disc_diameter_mm - usual.disc_diameter_mm);
        PieceSizes { disc_diameter_mm, lane_spans_mm, ..usual }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: PrintArgs,
    }

    fn markers(options: &str) -> Result<Vec<u8>> {
        let line = Line::try_parse_from(format!("print -o out.pdf {options}").split_whitespace())?;
        Ok(line.args.job(&Catalogue::built_in())?.discs.iter().map(|face| face.marker.0).collect())
    }

    #[test]
    fn a_plain_print_holds_every_published_disc_and_nothing_else() {
        let published = Vec::from_iter(Catalogue::built_in().discs().filter_map(|disc| disc.marker));
        assert!(published.len() >= 77 && published.iter().all(|&id| id < 123));
        for options in ["", "--stickers --paper letter", "--set all --lanes"] {
            assert_eq!(markers(options).unwrap(), published, "{options}");
        }
    }

    #[test]
    fn naming_anything_narrows_it() {
        assert_eq!(
            markers("--set BORG --disc earth --disc Ohniaka").unwrap(),
            [51, 52, 53, 54, 55, 56, 57, 9]
        );
        assert_eq!(markers("--gamma 2 --blank 1").unwrap(), [128, 129, 144]);
        assert_eq!(markers("--test-sheet --lanes").unwrap(), [0; 0]);
    }

    #[test]
    fn unknown_names_are_explained() {
        assert!(markers("--set tribbles").unwrap_err().to_string().contains("choose from base, "));
        assert!(markers("--disc Tatooine").unwrap_err().to_string().contains("Tatooine"));
    }
}
