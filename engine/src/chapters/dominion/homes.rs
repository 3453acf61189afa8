//! Home Systems whose discs no source shows.

use toml::{Table, Value};

use crate::procedure::{Cx, Flow, Prompt};
use crate::state::Change;
use crate::vocabulary::{FactionId, SystemId, Topic};

const MOST_LANES: u16 = 8;

/// Has the player read the lane limit off their disc, and corrects the catalogue if it differs.
pub(crate) fn read_provisional_disc(cx: &mut Cx<'_>, player: FactionId, home: SystemId) -> Flow {
    let provisional = cx.catalogue.disc(home).filter(|disc| disc.provisional);
    let Some(assumed) = provisional.map(|disc| u16::from(disc.lane_limit)) else { return Ok(()) };
    let text = format!("What lane limit is printed on {home}?");
    let lanes = cx.number(Prompt::new(player, Topic::LaneLimit, "5.7.6", text), 1..=MOST_LANES, assumed)?;
    if lanes == assumed {
        return Ok(());
    }
    let disc =
        Table::from_iter([("name".into(), home.as_str().into()), ("lanes".into(), i64::from(lanes).into())]);
    let pack = Table::from_iter([("disc".into(), Value::from(vec![disc]))]);
    cx.record("5.7.6", Change::PackAdded { name: home.to_string(), text: pack.to_string() })
}
