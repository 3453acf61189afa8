//! Initiating a Space Battle: who attacks, from where, and who defends (9, 9.6, 9.7).

use serde::{Deserialize, Serialize};

use super::model::{Combat, Role};
use super::rounds::Fighting;
use super::{model, wording};
use crate::chapters::{dominion, economy};
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::State;
use crate::vocabulary::{DiscRule, Does, FactionId, Mode, RuleOption, Sector, Side, Topic, words};

/// Attacks the Rivals in a Sector (9).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub at: Sector,
}

impl Procedure for Battle {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        let could_be_free = model::source_of(state, by, Does::NeedsNoCommand).is_some();
        let is_free = || usual_battle(state, by, self.at).edge_of(by.into(), Does::NeedsNoCommand).is_some();
        Price::commands("9", u16::from(!(could_be_free && is_free())))
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (name, place) = (state.side_name(by), state.sector_name(self.at));
        require!(state.is_on_map(self.at), "9", "{} is not on the map.", state.sector_key(self.at));
        dominion::judge_battle(state, by, self.at)?;
        let has_rivals = state.has_cube(self.at) || !rivals_in(state, by, self.at).is_empty();
        require!(has_rivals, "9", "There are no Rival Ships at {place}.");
        let is_in_range = !posts_around(state, by, self.at).is_empty();
        require!(is_in_range, "9", "The {name} have no Ship in or Adjacent to {place}.");
        match self.at.system().filter(|&at| state.has_disc_rule(at, DiscRule::HidesShips)) {
            Some(disc) => refuse(disc, format!("Ships in {disc} may not be attacked.")),
            None => Ok(()),
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let paid = self.price(cx, by).commands;
        attack(cx, by, self.at, paid)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        format!("Attack the Ships at {}", state.sector_name(self.at))
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let rivals = state.groups().map(|it| it.0).filter(|it| it.owner != by && !it.is_at_warp());
        let own = state.groups_of(by).map(|it| it.0).filter(|it| !it.is_at_warp());
        let in_range = state.with_adjacent(own.map(|group| group.at));
        // In Assist play the Ships in range may not be on the record yet.
        let is_assist = state.config.mode == Mode::Assist;
        let mut sectors: Vec<Sector> = rivals.map(|group| group.at).chain(state.cubes()).collect();
        sectors.retain(|at| is_assist || in_range.contains(at));
        sectors.sort();
        sectors.dedup();
        sectors.into_iter().map(|at| Self { at }).collect()
    }
}

/// A Space Battle that costs no Command.
pub(super) fn space_battle(cx: &mut Cx<'_>, by: FactionId, at: Sector) -> Flow {
    attack(cx, by, at, 0)
}

fn attack(cx: &mut Cx<'_>, by: FactionId, at: Sector, commands_paid: u16) -> Flow {
    let (attacked, joined) = declare(cx, by, at)?;
    let allies = allies_around(cx, by, at);
    let allies = dominion::call_allies(cx, "Allies in Space Battles", by, allies)?;
    let combat = battle_against(cx, by, at, &[&attacked[..], &joined].concat(), allies);
    join_battle(cx, by, combat, &attacked, commands_paid)
}

/// A player's Space Battle, once its sides are known. Of the defenders, only the `attacked` are Betrayed.
pub(super) fn join_battle(
    cx: &mut Cx<'_>,
    by: FactionId,
    combat: Combat,
    attacked: &[FactionId],
    commands_paid: u16,
) -> Flow {
    let (at, defenders) = (combat.at, combat.players(Role::Defence).len());
    let mut fighting = Fighting::new(combat);
    if fighting.combat.is_over() {
        return cx.note("9", format!("There is nobody to fight at {}.", cx.sector_name(at)));
    }
    let vanished = fighting.showing(cx, Fighting::offer_escapes)?;
    let combat = &fighting.combat;
    if combat.members[Role::Defence].is_empty() && vanished.len() == defenders {
        cx.note("9", "The Space Battle is cancelled.")?;
        return cx.refresh_commands("9", by, commands_paid);
    }
    let is_hopeless = !combat.is_over() && combat.is_deadlocked() && !fighting.could_break_deadlock(cx);
    if is_hopeless && !combat.must_break_deadlock(cx) {
        return cx
            .note("9.1.3", "Neither side can damage the other: the Command is wasted and nothing happens.");
    }
    for &victim in attacked.iter().filter(|it| !vanished.contains(it)) {
        economy::betray(cx, by, victim, at)?;
    }
    if fighting.combat.members[Role::Defence].is_empty() {
        return cx.note("9", "No Ships are left to fight.");
    }
    fighting.announce(cx)?;
    fighting.fight(cx)?;
    fighting.conclude_space_battle(cx)
}

impl Fighting {
    pub(super) fn announce(&self, cx: &mut Cx<'_>) -> Flow {
        let side = |role: Role| {
            let stacks = self.combat.forces[role].stacks.iter();
            words::list(&stacks.map(|it| wording::placed_pieces(cx, it.unit, it.count)).collect::<Vec<_>>())
        };
        if !self.combat.is_over() {
            let rule = if self.combat.is_invasion { "10" } else { "9" };
            cx.trace(
                rule,
                format!("Attacking: {}. Defending: {}.", side(Role::Attack), side(Role::Defence)),
            )?;
        }
        for player in Role::BOTH.into_iter().flat_map(|role| self.combat.players(role)) {
            let is_cloaked = !self.combat.is_invasion && cx.cards_in_force(player).any(|card| card.cloaking);
            if let Some(source) = is_cloaked.then(|| self.combat.detector(cx, player)).flatten() {
                cx.note(
                    source.rule,
                    format!("The {} cannot use Cloaking Technology here.", cx.side_name(player)),
                )?;
            }
        }
        Ok(())
    }
}

/// Whether a Sector holds Ships that a player may attack.
pub(super) fn has_prey(state: &State, by: FactionId, at: Sector) -> bool {
    !state.has_disc_rule(at, DiscRule::HidesShips)
        && (state.has_cube(at) || !rivals_in(state, by, at).is_empty())
}

/// The other players with Ships in a Sector, in Turn Order.
pub(super) fn rivals_in(state: &State, by: FactionId, at: Sector) -> Vec<FactionId> {
    let present = state.owners_in(at);
    let mut rivals = if present.is_empty() { present.clone() } else { state.turn_order() };
    rivals.retain(|rival| {
        *rival != by && present.contains(rival) && dominion::may_attack(state, by, *rival, at)
    });
    rivals
}

/// One Command brings in every Ship in the Sector and those Adjacent to it.
fn posts_around(state: &State, by: FactionId, at: Sector) -> Vec<(Side, Sector)> {
    let sectors = std::iter::once(at).chain(state.adjacent(at));
    sectors.filter(|&it| state.has_ships_in(by, it)).map(|it| (by.into(), it)).collect()
}

pub(super) fn allies_around(state: &State, by: FactionId, at: Sector) -> Vec<(Side, Sector)> {
    let around: Vec<Sector> = std::iter::once(at).chain(state.adjacent(at)).collect();
    dominion::allies_in(state, by, &around, |_, _| true)
}

fn battle_against(
    state: &State,
    by: FactionId,
    at: Sector,
    defenders: &[FactionId],
    allies: Vec<(Side, Sector)>,
) -> Combat {
    let players = rivals_in(state, by, at).into_iter().filter(|it| defenders.contains(it)).map(Side::Player);
    let defence = players.chain(state.has_cube(at).then_some(Side::Borg)).map(|side| (side, at));
    Combat::in_space(state, at, [posts_around(state, by, at), allies].concat(), defence.collect())
}

/// The Rivals who have to be attacked, and the Peaceful ones who need not be (9.7.1, 9.7.2).
fn sort_rivals(state: &State, by: FactionId, at: Sector) -> (Vec<FactionId>, Vec<FactionId>) {
    let rivals = rivals_in(state, by, at);
    let is_only = rivals.len() == 1 && !state.has_cube(at);
    rivals
        .into_iter()
        .partition(|&it| is_only || state.is_official(RuleOption::Bystanders) || !state.is_at_peace(by, it))
}

/// The battle that follows when every choice takes its default.
pub(super) fn usual_battle(state: &State, by: FactionId, at: Sector) -> Combat {
    usual_battle_beside(state, by, at, Vec::new())
}

pub(super) fn usual_battle_beside(
    state: &State,
    by: FactionId,
    at: Sector,
    allies: Vec<(Side, Sector)>,
) -> Combat {
    let (mut attacked, peaceful) = sort_rivals(state, by, at);
    if attacked.is_empty() && !state.has_cube(at) {
        attacked.extend(peaceful.first());
    }
    battle_against(state, by, at, &attacked, allies)
}

/// Who is attacked, and who then joins the defence (9.7.2).
fn declare(cx: &mut Cx<'_>, by: FactionId, at: Sector) -> Flow<(Vec<FactionId>, Vec<FactionId>)> {
    let (mut attacked, peaceful) = sort_rivals(cx, by, at);
    let commander = cx.commander(by);
    if attacked.is_empty() && !cx.has_cube(at) {
        let options = peaceful.iter().map(|&rival| cx.player_option(rival)).collect();
        attacked.extend(cx.choose(
            Prompt::new(commander, Topic::AttackWhom, "9.7.2", "Whom do you attack?").at(at),
            options,
        )?);
    }
    let mut spared: Vec<FactionId> = Vec::new();
    for rival in peaceful {
        let text = format!("Attack the {} too, and Betray them?", cx.side_name(rival));
        if !attacked.contains(&rival) {
            let is_attacked =
                cx.confirm(Prompt::new(commander, Topic::AttackToo, "9.7.2", text).at(at), false)?;
            if is_attacked { attacked.push(rival) } else { spared.push(rival) }
        }
    }
    let mut joined: Vec<FactionId> = Vec::new();
    for rival in spared {
        let text = format!("Do the {} join the defence of {}?", cx.side_name(rival), cx.sector_name(at));
        if cx.confirm(Prompt::new(rival, Topic::JoinDefence, "9.7.2", text).at(at), false)? {
            joined.push(rival);
        }
    }
    Ok((attacked, joined))
}
