//! Naming a disc whose marker the catalogue does not know, such as a blank Gamma disc.

use serde::Serialize;
use viewscreen_engine::Catalogue;
use viewscreen_markers::MarkerId;

use crate::printing::GAMMA_MARKERS;

const MOST_NAME_CHARS: usize = 40;

/// What the players read off the disc.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NewDisc {
    pub id: u8,
    pub name: String,
    #[serde(rename = "kind", serialize_with = "kind")]
    pub is_phenomenon: bool,
    /// Letters: P, R, C, and O for an Open Site.
    pub sites: String,
    pub hazard: Option<u8>,
    pub lanes: u8,
    pub gamma: bool,
}

fn kind<S: serde::Serializer>(is_phenomenon: &bool, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(if *is_phenomenon { "phenomenon" } else { "planet" })
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NamingError {
    #[error("Enter a name of 1 to {MOST_NAME_CHARS} characters.")]
    NameLength,
    #[error("There is a disc called {0} already.")]
    NameTaken(String),
    #[error("Enter the lane limit that is printed on the disc.")]
    NoLaneLimit,
    #[error("{0}")]
    Unfit(String),
}

/// A pack of one disc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiscPack {
    pub name: String,
    pub text: String,
}

impl NewDisc {
    pub fn blank(marker: MarkerId) -> Self {
        let (name, sites, gamma) = (String::new(), String::new(), GAMMA_MARKERS.contains(&marker.0));
        Self { id: marker.0, name, is_phenomenon: false, sites, hazard: None, lanes: 0, gamma }
    }

    pub fn to_pack(&self, catalogue: &Catalogue) -> Result<DiscPack, NamingError> {
        #[derive(Serialize)]
        struct Pack {
            disc: [Entry; 1],
        }
        #[derive(Serialize)]
        struct Entry {
            #[serde(flatten)]
            disc: NewDisc,
            set: &'static str,
        }
        let name = self.name.trim().to_owned();
        if !(1..=MOST_NAME_CHARS).contains(&name.chars().count()) {
            return Err(NamingError::NameLength);
        } else if let Some(taken) = catalogue.find_disc(&name) {
            return Err(NamingError::NameTaken(taken.name.to_string()));
        } else if self.lanes == 0 {
            return Err(NamingError::NoLaneLimit);
        }
        let sites = if self.is_phenomenon { String::new() } else { self.sites.trim().to_uppercase() };
        let entry = Entry { disc: Self { name, sites, ..self.clone() }, set: "own" };
        let text = toml::to_string(&Pack { disc: [entry] })
            .map_err(|error| NamingError::Unfit(error.to_string()))?;
        catalogue.with_pack(&text).map_err(|error| NamingError::Unfit(error.to_string()))?;
        Ok(DiscPack { name: format!("marker-{}.toml", self.id), text })
    }
}
