//! Attempting Hegemony.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::capture::capture;
use super::contest::{Bargain, Contest, Volley};
use crate::cards::Source;
use crate::economy::building::pieces::{group_option, judge_control_supply};
use crate::economy::lookup::{granted, has_named_agent, on_map, orbited};
use crate::economy::payment::{Price, can_pay, pay_now, spendable};
use crate::economy::rules::{EconomyRule, Purchase};
use crate::economy::trade::peace::{Errand, ask_cooperation, break_peace, judge_occupation};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, refuse, require};
use crate::{FactionId, Resource, Rule, RuleOption, Sector, Standing, State, System, SystemId, dominion};

/// 11.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hegemony {
    pub at: SystemId,
}

fn culture_price(rule: &str, culture: u16) -> Price {
    Price::resources(rule, Resource::Culture.times(culture)).buying(Purchase::Hegemony)
}

impl Hegemony {
    fn is_takeover(&self, state: &State, by: FactionId) -> bool {
        let source = granted(state, by, &EconomyRule::FreeHegemonyWithAgent);
        source
            .zip(state.system(self.at))
            .is_some_and(|(source, system)| has_named_agent(state, source, system))
    }

    fn has_agent(&self, state: &State, by: FactionId) -> bool {
        state.system(self.at).is_some_and(|system| system.agents_of(by) > 0)
    }

    /// 12.3.5.
    fn needs_no_ships(&self, state: &State, by: FactionId) -> bool {
        (self.has_agent(state, by) && !state.is_official(RuleOption::AgentHegemony))
            || self.is_takeover(state, by)
            || state.is_held_by_allies(by, self.at.into())
    }

    /// The Culture for the attempt, and for taking Control (11.1).
    fn culture(&self, state: &State, by: FactionId) -> (u16, u16) {
        if self.is_takeover(state, by) {
            (0, 0)
        } else {
            (1, granted(state, by, &EconomyRule::FreeControl).is_none().into())
        }
    }

    fn is_surrendered(&self, cx: &mut Cx<'_>, by: FactionId, defender: FactionId) -> Flow<bool> {
        if cx.is_official(RuleOption::HegemonySurrender)
            || granted(cx, defender, &EconomyRule::NeverSurrenders).is_some()
        {
            return Ok(false);
        }
        let text = format!("Surrender {} to the {} without a roll?", self.at, cx.side_name(by));
        cx.confirm(Prompt::new(defender, "surrender", "11.5", text).at(self.at), false)
    }

    fn survives(&self, cx: &mut Cx<'_>, by: FactionId, volley: Volley) -> Flow<bool> {
        let Volley { source, dice, hits_on, ships } = volley;
        let text = format!("Roll to Hit for each Structure: {hits_on}+.");
        let hits = cx.roll_hits(
            Prompt::new(source.owner, "hit-roll", source.rule, text).at(self.at),
            dice,
            hits_on,
        )?;
        for _ in 0..hits.min(ships) {
            destroy_rival_ship(cx, source, by, self.at)?;
        }
        if hits >= ships {
            cx.note(source.rule, "Every Ship is destroyed, so the attempt fails.")?;
        }
        Ok(hits < ships)
    }

    /// Lets the player pay for a better roll, keeping back enough to take Control.
    fn buy_bonus(&self, cx: &mut Cx<'_>, by: FactionId, contest: &mut Contest, control: &Price) -> Flow {
        for Bargain { source, kind, payee } in contest.bargains.clone() {
            let useful = u16::try_from(contest.needs() - 1).unwrap_or(0).min(spendable(cx, by, kind));
            let most =
                (1..=useful).rev().find(|&count| can_pay(cx, by, control, kind.times(count))).unwrap_or(0);
            if cx.standing(by, source.card) == Standing::Never {
                continue;
            }
            let text = format!("You need {}+. Pay how much {kind}, for +1 each?", contest.needs());
            let count =
                cx.number(Prompt::new(by, "hegemony-bonus", source.rule, text).at(self.at), 0..=most, 0)?;
            pay_now(cx, by, &Price::resources(source.rule, kind.times(count)))?;
            payee.map_or(Ok(()), |payee| cx.gain(source.rule, payee, kind.times(count)))?;
            contest.bonus.add(source.rule, count);
        }
        Ok(())
    }

    fn wins_roll(&self, cx: &mut Cx<'_>, by: FactionId, contest: &Contest) -> Flow<bool> {
        let needs = contest.needs();
        cx.note(
            "11.2",
            format!(
                "Hegemony Resistance {}; the roll adds {}.",
                contest.resistance.working(),
                contest.bonus.working()
            ),
        )?;
        let prompt = |rule: Rule| {
            Prompt::new(by, "hegemony", rule, format!("Roll for Hegemony: {}+.", needs.max(1))).at(self.at)
        };
        let mut face: i32 = cx.roll_one(prompt("11.3".into()))?.into();
        if let Some(source) = contest.reroll.filter(|_| face < needs)
            && cx.confirm(source.prompt("reroll", format!("Re-Roll the {face}?")), true)?
        {
            face = cx.roll_one(prompt(source.rule))?.into();
        }
        let (total, resistance) = (face + contest.bonus.value(), contest.resistance.value());
        let verdict = if face >= needs { "beats" } else { "does not beat" };
        cx.note("11.3", format!("A total of {total} {verdict} Resistance {resistance}."))?;
        Ok(face >= needs)
    }

    fn succeeds(&self, cx: &mut Cx<'_>, by: FactionId, control: &Price) -> Flow<bool> {
        if let Some(defender) = cx.system(self.at).and_then(|system| system.control).filter(|&it| it != by) {
            if cx.is_official(RuleOption::HegemonyBetrayal) && cx.is_at_peace(by, defender) {
                break_peace(cx, RuleOption::HegemonyBetrayal.into(), by, defender)?;
            }
            dominion::forfeit_agreement(cx, by, defender)?;
            if self.is_surrendered(cx, by, defender)? {
                return Ok(true);
            }
        }
        let describe = |state: &State| state.system(self.at).map(|system| Contest::of(state, by, system));
        if let Some(volley) = describe(cx).and_then(|contest| contest.volley)
            && !self.survives(cx, by, volley)?
        {
            return Ok(false);
        }
        let Some(mut contest) = describe(cx) else { return Ok(false) };
        self.buy_bonus(cx, by, &mut contest, control)?;
        self.wins_roll(cx, by, &contest)
    }
}

/// A card's owner picks one of a Rival's Ships in a System, and it is removed.
pub(crate) fn destroy_rival_ship(cx: &mut Cx<'_>, source: Source, rival: FactionId, at: SystemId) -> Flow {
    let theirs = cx.groups_in(at.into()).filter(|(group, _)| group.owner == rival);
    let options = theirs.map(|(group, _)| group_option(cx, group)).collect();
    let prompt = Prompt::new(source.owner, "pick-ship", source.rule, "Which Ship is lost?").at(at);
    cx.choose(prompt, options)?
        .map_or(Ok(()), |group| cx.remove_ships_picked_by(source.rule, source.owner.into(), group, 1))
}

impl Procedure for Hegemony {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        let (attempt, control) = self.culture(state, by);
        Price { commands: 1, ..culture_price("11.1", attempt + control) }.deferred()
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (at, name) = (self.at, state.side_name(by));
        if let Some(source) = granted(state, by, &EconomyRule::NoHegemony) {
            return refuse(source.rule, format!("The {name} never attempt Hegemony."));
        }
        let system = on_map(state, at, "11")?;
        require!(system.spire.is_none(), "11", "{at} is a Borg World.");
        require!(
            !system.is_pre_warp(),
            "11",
            "{at} has a Pre-Warp Civilisation, which can only be Colonised."
        );
        require!(system.is_developed(), "11", "{at} is not a Developed Planetary System.");
        require!(system.control != Some(by), "11", "The {name} already Control {at}.");
        system.control.map_or(Ok(()), |defender| dominion::judge_hostility(state, by, defender))?;
        if let Some(source) =
            system.control.and_then(|_| granted(state, by, &EconomyRule::NoHegemonyAgainstRivals))
        {
            return refuse(
                source.rule,
                format!("The {name} attempt Hegemony only against Independent Systems."),
            );
        }
        if !self.needs_no_ships(state, by) {
            let rule = if self.has_agent(state, by) { RuleOption::AgentHegemony.name() } else { "11" };
            judge_occupation(state, by, at.into(), Errand::Takeover, rule)?;
        }
        if let Some((source, defender)) =
            granted(state, by, &EconomyRule::SparesLesserRivals).zip(system.control)
        {
            let (own, theirs) = (state.ascendancy(by), state.ascendancy(defender));
            require!(
                theirs >= own,
                source.rule,
                "The {} have Ascendancy {theirs}, below the {own} of the {name}.",
                state.side_name(defender)
            );
        }
        judge_control_supply(state, by)
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        if !self.needs_no_ships(cx, by) && !ask_cooperation(cx, by, self.at.into(), Errand::Takeover)? {
            return Ok(());
        }
        let (attempt, control) = self.culture(cx, by);
        let control = culture_price("11.3", control);
        pay_now(cx, by, &Price { commands: 1, ..culture_price("11.3", attempt) })?;
        if self.succeeds(cx, by, &control)? {
            pay_now(cx, by, &control)?;
            capture(cx, "11.3".into(), by, self.at)?;
        }
        Ok(())
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Attempt Hegemony at {}", self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let is_within_reach = |system: &System| {
            (state.config.dominion_war || !system.agents.is_empty())
                && Self { at: system.id }.needs_no_ships(state, by)
        };
        let reached = state.systems().filter(|system| is_within_reach(system)).chain(orbited(state, by));
        let targets = reached.filter(|system| system.is_developed() && system.control != Some(by));
        targets
            .map(|system| system.id)
            .collect::<BTreeSet<SystemId>>()
            .into_iter()
            .map(|at| Self { at })
            .collect()
    }
}
