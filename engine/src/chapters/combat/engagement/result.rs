//! What the players must do with their pieces after a fight on a stage, which the record holds none of.

use super::Engage;
use crate::chapters::combat::odds::Contest;
use crate::procedure::{Cx, Flow};
use crate::state::{State, System};
use crate::vocabulary::{FactionId, Tracked, words};

impl Engage {
    pub(super) fn tell_result(&self, cx: &mut Cx<'_>, before: &State) -> Flow {
        let rule = match self.contest {
            Contest::SpaceBattle => "9.2",
            Contest::Invasion => "10.2",
            Contest::Hegemony => "11.3",
            Contest::Hazard => "8.4.1",
        };
        let mut players: Vec<FactionId> = self.parties().filter_map(|party| party.side.player()).collect();
        players.dedup();
        let mut tasks: Vec<String> =
            players.into_iter().filter_map(|player| ship_losses(before, cx, player)).collect();
        if cx.cubes().count() < before.cubes().count() {
            tasks.push("Take the Cube off the map.".to_owned());
        }
        if let Some((old, new)) = before.system(self.focus()).zip(cx.system(self.focus())) {
            tasks.extend(planet_changes(cx, old, new));
        }
        tasks.into_iter().try_for_each(|task| cx.instruct(rule, task))
    }
}

fn ship_losses(before: &State, after: &State, player: FactionId) -> Option<String> {
    let ships = |state: &State| state.groups_of(player).map(|(_, count)| count).sum::<u16>();
    let (name, lost) =
        (after.side_name(player), ships(before).checked_sub(ships(after)).filter(|&it| it > 0)?);
    let left: Vec<String> =
        after.groups_of(player).map(|(group, count)| after.ships_name(group, count)).collect();
    let left = if left.is_empty() { "none".to_owned() } else { words::list(&left) };
    Some(format!("{name}: take {} off, leaving {left}.", words::count(lost, "Ship")))
}

fn planet_changes(state: &State, old: &System, new: &System) -> Vec<String> {
    let nodes = old.nodes - new.nodes;
    let mut gone: Vec<String> =
        nodes.kinds().map(|kind| words::count(nodes[kind], &format!("{kind} Node"))).collect();
    let others = [
        (old.starbase.is_some() && new.starbase.is_none(), "the Starbase"),
        (old.control.is_some() && new.control != old.control, "the Control Node"),
        (old.civilisation > new.civilisation, "the Warp tokens"),
        (old.spire.is_some() && new.spire.is_none(), "the Borg Structures"),
    ];
    gone.extend(others.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));

    let mut tasks =
        Vec::from_iter((!gone.is_empty()).then(|| format!("Take {} off the planet.", words::list(&gone))));
    if let Some(winner) = new.control.filter(|_| new.control != old.control) {
        let name = state.side_name(winner);
        tasks.push(format!("{name}: put a Control Node on the planet."));
        // Projects that the app knows of have changed hands already (14.1.2).
        if old.control.is_some() && new.nodes.research > 0 && !state.config.tracks(Tracked::Advancements) {
            tasks.push(format!(
                "{name}: the loser gives you {}.",
                words::count(new.nodes.research, "Project")
            ));
        }
    }
    let grown = old.spire.zip(new.spire).map_or(0, |(old, new)| new.nodes.saturating_sub(old.nodes));
    tasks.extend(
        (grown > 0).then(|| format!("Add {} to the World.", words::count(grown, "Assimilation Node"))),
    );
    tasks
}
