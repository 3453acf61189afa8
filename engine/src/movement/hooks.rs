//! The cards about moving and discovery that the vocabulary cannot say.

use super::meddling::MovePartner;
use super::mover::{Mover, remnant};
use super::piloting::move_options;
use super::travel::travel;
use super::warp_cards::{ExitWarpTogether, FleetsEnterWarp, WarpTokensForAll, WarpTokensPerTech};
use crate::cards::{Hooks, Moment, Source};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Group, Resource, RuleOption, economy};

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[
        ("culture-for-discovery", culture_for_discovery),
        ("colonise-discovery", colonise_discovery),
        ("scatter-from-warp", scatter_from_warp),
    ],
    abilities: &[
        ("fleets-enter-warp", &FleetsEnterWarp),
        ("exit-warp-together", &ExitWarpTogether),
        ("warp-tokens-for-all", &WarpTokensForAll),
        ("warp-tokens-per-tech", &WarpTokensPerTech),
        ("move-partner", &MovePartner),
    ],
};

fn culture_for_discovery(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    match *moment {
        Moment::PhenomenonDiscovered { by, .. } | Moment::CivilisationDrawn { by, .. }
            if by == source.owner =>
        {
            cx.gain(source.rule, by, Resource::Culture.times(1))
        }
        _ => Ok(()),
    }
}

fn colonise_discovery(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::Explored { by, at } = *moment else { return Ok(()) };
    let is_free = by == source.owner && crate::exploration::is_free_to_colonise(cx, by, at);
    let text = format!("Discard {} to Colonise {at} for free?", source.rule);
    if is_free && cx.confirm(source.prompt("colonise-discovery", text).at(at), false)? {
        match cx.is_official(RuleOption::Reliquary) {
            // A card that nobody holds, and that was not put underneath, is anywhere in its deck.
            true => cx.hold(source.rule, by, source.card, None)?,
            false => economy::discard(cx, source.rule, by, source.card)?,
        }
        economy::found_colony(cx, source.rule, by, at)?;
    }
    Ok(())
}

fn scatter_from_warp(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::Arrived { group, from_warp: true } = *moment else { return Ok(()) };
    let ships = if source.fleet == Some(group) { cx.group_size(group) } else { 0 };
    let loose = Group { fleet: None, ..group };
    for _ in 0..ships {
        let Some(rest) = remnant(cx, group).filter(|it| it.at == group.at) else { break };
        let mover = Mover::new(cx, loose);
        let text = format!("Send a Ship of {} on at Impulse?", source.rule);
        let prompt = Prompt::new(source.owner, "scatter-to", source.rule, text).at(group.at);
        let options = move_options(cx, &mover);
        let Some(goal) = cx.choose_or_decline(prompt, "No more", options)? else { break };
        cx.move_ships(source.rule, rest, loose, 1)?;
        travel(cx, mover, goal)?;
    }
    Ok(())
}
