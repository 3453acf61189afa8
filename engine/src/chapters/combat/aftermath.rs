//! What follows a Combat: rewards, Borg Tech and the Tactical Manoeuvre (9.5, 9.8.7).

use super::engagement::is_stage;
use super::model::{Edge, Role};
use super::rounds::Fighting;
use super::wording;
use crate::chapters::cards::Moment;
use crate::chapters::movement::{Convoy, RollCall};
use crate::chapters::{borg, cards, economy};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Group, State};
use crate::vocabulary::{Does, FactionId, Feat, Rule, RuleOption, Sector, Side, Topic, Tracked};

impl Fighting {
    /// Pays each of an owner's rewards as many times as `earned` says.
    pub(super) fn reward(&self, cx: &mut Cx<'_>, owner: Side, earned: &dyn Fn(&Edge, Feat) -> u16) -> Flow {
        for edge in self.combat.edges().filter(|edge| edge.owner() == owner) {
            let times = edge.rule.on.map_or(0, |feat| earned(edge, feat));
            let (player, rule) = (edge.source.owner, edge.source.rule);
            match edge.rule.does {
                _ if times == 0 || !cx.is_playing(player) => {}
                Does::Gains(resources) => cx.gain(rule, player, resources * times)?,
                Does::RefreshesCommands(count) => {
                    cx.refresh_commands(rule, player, times.saturating_mul(count.into()))?
                }
                Does::ClaimsShip => {
                    let wrecks = self.wrecks_for(edge);
                    (0..times).try_for_each(|_| economy::claim_ship(cx, rule, player, &wrecks))?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The enemies who have lost a Ship: in this round, for a reward that is earned by the round.
    fn wrecks_for(&self, edge: &Edge) -> Vec<FactionId> {
        let is_recent = |round: u16| round == self.combat.round || edge.rule.on != Some(Feat::RoundWithKill);
        let has_lost = |side: &&Side| self.destroyed.iter().any(|it| it.1 == **side && is_recent(it.0));
        let enemies = &self.combat.members[self.combat.role_of(edge.owner()).enemy()];
        enemies.iter().filter(has_lost).filter_map(|side| side.player()).collect()
    }

    /// The rewards that any Combat can earn, then a Borg Tech card for all who faced a Cube that fell.
    pub(super) fn settle_accounts(&self, cx: &mut Cx<'_>) -> Flow {
        for &owner in self.combat.members.iter().flatten() {
            let is_official = cx.is_official(RuleOption::KlingonCulture);
            self.reward(cx, owner, &|_, feat| self.has_done(owner, feat, is_official).into())?;
        }
        let hunters = Role::BOTH
            .into_iter()
            .filter(|&role| self.is_cube_destroyed && self.combat.has_borg(role.enemy()));
        for by in hunters.flat_map(|role| &self.combat.members[role]).filter_map(|side| side.player()) {
            defeat_borg(cx, "9.8.7", by)?;
        }
        Ok(())
    }

    fn has_done(&self, owner: Side, feat: Feat, is_one_defender_enough: bool) -> bool {
        let (combat, role) = (&self.combat, self.combat.role_of(owner));
        let enemies = &combat.members[role.enemy()];
        let is_enemy_beaten = combat.forces[role.enemy()].is_beaten();
        let has_won = is_enemy_beaten && combat.forces[role].owners().contains(&owner);
        match feat {
            Feat::DefeatingShips(least) => {
                let brought = |enemy: Side| self.began[role.enemy()].ships_of(enemy);
                let is_gone = |&enemy: &Side| {
                    brought(enemy) >= least.into() && combat.forces[role.enemy()].ships_of(enemy) == 0
                };
                let total: u32 = enemies.iter().map(|&enemy| u32::from(brought(enemy))).sum();
                (is_enemy_beaten && total >= least.into() && (has_won || self.last_in.contains(&owner)))
                    || (is_one_defender_enough && role == Role::Attack && enemies.iter().any(is_gone))
            }
            Feat::DestroyingCube => self.is_cube_destroyed && combat.has_borg(role.enemy()),
            Feat::WinningWithKill => has_won && enemies.iter().any(|&enemy| self.ships_lost(enemy) > 0),
            Feat::FlawlessAttack => has_won && combat.initiator() == owner && self.ships_lost(owner) == 0,
            Feat::LosingShips(least) => self.ships_lost(owner) >= least.into(),
            _ => false,
        }
    }

    pub(super) fn conclude_space_battle(&mut self, cx: &mut Cx<'_>) -> Flow {
        let standing: Vec<Role> =
            Role::BOTH.into_iter().filter(|&it| !self.combat.forces[it].is_beaten()).collect();
        let winners = if let [role] = standing[..] { self.combat.forces[role].owners() } else { Vec::new() };
        if !winners.is_empty() {
            cx.note("9.5", format!("The Space Battle is won by {}.", wording::sides(cx, &winners)))?;
        } else if standing.is_empty() {
            cx.note("9.5", "Neither side has a Ship left in the Space Battle.")?;
        }
        self.settle_accounts(cx)?;
        let (attacker, at) = (self.combat.initiator(), self.combat.at);
        cards::fire(
            cx,
            &Moment::SpaceBattleEnded { attacker, defenders: self.combat.members[Role::Defence].clone(), at },
        )?;
        let may_move = |side: &Side| *side == attacker || self.combat.role_of(*side) == Role::Defence;
        winners
            .into_iter()
            .filter(may_move)
            .filter_map(Side::player)
            .try_for_each(|it| self.manoeuvre(cx, it))
    }

    /// 9.5.1.
    fn manoeuvre(&self, cx: &mut Cx<'_>, player: FactionId) -> Flow {
        if is_stage(cx) {
            return cx.note("9.5.1", format!("The {} may make a Tactical Manoeuvre.", cx.side_name(player)));
        }
        let sectors = self.combat.sectors_of(player.into());
        let groups = sectors.into_iter().flat_map(|at| self.combat.groups_at(player.into(), at));
        let reach =
            |state: &State, (group, count): (Group, u16)| (group, count, self.combat.reach(state, group));
        let groups: Vec<(Group, u16, Vec<Sector>)> =
            cx.peek(|state| groups.map(|it| reach(state, it)).collect());
        let mut options: Vec<(Choice, Sector)> = Vec::new();
        for &to in groups.iter().flat_map(|it| &it.2) {
            if options.iter().all(|option| option.1 != to) {
                options.push(cx.sector_option(to));
            }
        }
        let text = format!("Do the {} make a Tactical Manoeuvre?", cx.side_name(player));
        let commander = self.combat.commander(player);
        let prompt = Prompt::new(commander, Topic::Manoeuvre, "9.5.1", text).at(self.combat.at);
        let Some(to) = cx.choose_or_decline(prompt, "Stay", options)? else { return Ok(()) };
        let able: Vec<(Group, u16)> =
            groups.into_iter().filter(|it| it.2.contains(&to)).map(|it| (it.0, it.1)).collect();
        let moving = match able[..] {
            [(group, count)] if group.fleet.is_some() || count == 1 => able,
            _ => RollCall::new(commander, Topic::ManoeuvreShips, "9.5.1").units(cx, able)?,
        };
        Convoy::plan(cx, &moving, to, &self.combat.barred_to(player)).travel(cx, "9.5.1".into()).map(drop)
    }
}

/// A player has helped to destroy a Cube, or has Reclaimed a Borg World (14.4.1).
pub(super) fn defeat_borg(cx: &mut Cx<'_>, rule: impl Into<Rule>, by: FactionId) -> Flow {
    if !cx.is_playing(by) {
        return Ok(());
    }
    cards::fire(cx, &Moment::BorgDefeated { by })?;
    if is_stage(cx) && !cx.config.tracks(Tracked::Advancements) {
        return cx.instruct(rule, format!("{}: draw a Borg Tech card.", cx.side_name(by)));
    }
    borg::gain_tech(cx, rule.into(), by, 1)
}
