//! The tests that Exploration cards set.

use super::effect::Test;
use super::scene::Scene;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Counter, FactionId, Rule, economy};

pub(super) fn holds(cx: &mut Cx<'_>, scene: &Scene, test: Test) -> Flow<bool> {
    let Scene { by, rule, .. } = *scene;
    match test {
        Test::Survived => Ok(cx.ships_in(by, scene.at) > 0),
        Test::Hit => Ok(scene.tally > 0),
        Test::Diplomacy => passes_diplomacy(cx, rule, by, scene.difficulty),
        Test::DiePlusAscendancy(needed) => reaches(cx, rule, by, needed.into()),
        Test::DieAboveAscendancy => {
            let ascendancy = cx.ascendancy(by);
            Ok(roll_against(cx, scene, format!("Ascendancy {ascendancy}"))? > ascendancy)
        }
        Test::DieAboveNodes(kind) => {
            let count = economy::nodes_controlled(cx, by)[kind];
            Ok(roll_against(cx, scene, format!("your {count} {kind} Nodes"))? > count)
        }
        Test::DieBelowNodes(kind) => {
            let count = economy::nodes_controlled(cx, by)[kind];
            Ok(roll_against(cx, scene, format!("your {count} {kind} Nodes"))? < count)
        }
        Test::WarpIcons(needed) => Ok(cx.warp_icons(by) >= needed),
        Test::Upgraded => Ok(cx.counter(by, Counter::Weapons) > 0 || cx.counter(by, Counter::Shields) > 0),
        Test::TradesWith(faction) => Ok(by == faction || cx.trades_with(by, faction)),
    }
}

fn roll_against(cx: &mut Cx<'_>, scene: &Scene, what: String) -> Flow<u16> {
    cx.roll_one(scene.prompt("card-roll", format!("Roll for {} against {what}.", scene.rule))).map(u16::from)
}

/// 8.8.3.1.
pub(super) fn passes_diplomacy(cx: &mut Cx<'_>, rule: Rule, by: FactionId, difficulty: u8) -> Flow<bool> {
    reaches(cx, rule, by, u16::from(difficulty) + 1)
}

/// Whether a die plus Ascendancy comes to `needed`.
pub(super) fn reaches(cx: &mut Cx<'_>, rule: Rule, by: FactionId, needed: u16) -> Flow<bool> {
    let ascendancy = cx.ascendancy(by);
    let text = format!("Roll for {rule}: the die plus Ascendancy {ascendancy} must reach {needed}.");
    let face = cx.roll_one(Prompt::new(by, "card-roll", rule, text))?;
    let total = ascendancy.saturating_add(face.into());
    let verdict = if total >= needed { "reaches" } else { "falls short of" };
    cx.note(rule, format!("{face} + Ascendancy {ascendancy} = {total}, which {verdict} {needed}."))?;
    Ok(total >= needed)
}
