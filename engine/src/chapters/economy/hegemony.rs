//! Cultural Hegemony (11). One description of an attempt is both rolled and priced in odds.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::lookup::{fleet_with, on_map, orbited};
use super::payment::{can_pay, pay_now, spendable};
use super::peace::{Errand, ask_cooperation, break_peace, judge_occupation};
use super::research::capture_project;
use crate::chapters::dominion;
use crate::chapters::economy::building::pieces::{free_control_node, group_option, judge_control_supply};
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Counter, Feature, Source, Standing, State, System, granted, has_named_agent, rules_of};
use crate::vocabulary::{
    EconomyRule, FactionId, Purchase, Resource, Rule, RuleOption, Sector, SystemId, Topic,
};

/// 11.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hegemony {
    pub at: SystemId,
}

fn culture_price(rule: &'static str, culture: u16) -> Price {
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
        cx.confirm(Prompt::new(defender, Topic::Surrender, "11.5", text).at(self.at), false)
    }

    fn survives(&self, cx: &mut Cx<'_>, by: FactionId, volley: Volley) -> Flow<bool> {
        let Volley { source, dice, hits_on, ships } = volley;
        let text = format!("Roll to Hit for each Structure: {hits_on}+.");
        let hits = cx.roll_hits(
            Prompt::new(source.owner, Topic::HitRoll, source.rule, text).at(self.at),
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
    fn buy_bonus(
        &self,
        cx: &mut Cx<'_>,
        by: FactionId,
        contest: &mut HegemonyContest,
        control: &Price,
    ) -> Flow {
        for Bargain { source, kind, payee } in contest.bargains.clone() {
            let useful = u16::try_from(contest.needs() - 1).unwrap_or(0).min(spendable(cx, by, kind));
            let most =
                (1..=useful).rev().find(|&count| can_pay(cx, by, control, kind.times(count))).unwrap_or(0);
            if cx.standing(by, source.card) == Standing::Never {
                continue;
            }
            let text = format!("You need {}+. Pay how much {kind}, for +1 each?", contest.needs());
            let count =
                cx.number(Prompt::new(by, Topic::HegemonyBonus, source.rule, text).at(self.at), 0..=most, 0)?;
            pay_now(cx, by, &Price::resources(source.rule, kind.times(count)))?;
            payee.map_or(Ok(()), |payee| cx.gain(source.rule, payee, kind.times(count)))?;
            contest.bonus.add(source.rule, count);
        }
        Ok(())
    }

    fn wins_roll(&self, cx: &mut Cx<'_>, by: FactionId, contest: &HegemonyContest) -> Flow<bool> {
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
            Prompt::new(by, Topic::Hegemony, rule, format!("Roll for Hegemony: {}+.", needs.max(1)))
                .at(self.at)
        };
        let mut face: i32 = cx.roll_one(prompt("11.3".into()))?.into();
        if let Some(source) = contest.reroll.filter(|_| face < needs)
            && cx.confirm(source.prompt(Topic::Reroll, format!("Re-Roll the {face}?")), true)?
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
        let describe =
            |state: &State| state.system(self.at).map(|system| HegemonyContest::of(state, by, system));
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
    let prompt = Prompt::new(source.owner, Topic::PickShip, source.rule, "Which Ship is lost?").at(at);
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

/// A number, and the named parts that make it up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Total(Vec<(String, i32)>);

impl Total {
    pub(crate) fn add(&mut self, name: impl ToString, value: impl Into<i32>) {
        let value: i32 = value.into();
        if value != 0 {
            self.0.push((name.to_string(), value));
        }
    }

    pub(crate) fn value(&self) -> i32 {
        self.0.iter().map(|part| part.1).sum()
    }

    /// `4 (Structures +3, Ascendancy +1)`.
    pub(crate) fn working(&self) -> String {
        let parts: Vec<String> = self.0.iter().map(|(name, value)| format!("{name} {value:+}")).collect();
        if parts.is_empty() { "0".to_owned() } else { format!("{} ({})", self.value(), parts.join(", ")) }
    }
}

/// Shots that the defender takes before the roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Volley {
    pub(crate) source: Source,
    pub(crate) dice: u16,
    pub(crate) hits_on: u8,
    pub(crate) ships: u16,
}

/// A card that adds 1 to the roll for each Resource paid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bargain {
    pub(crate) source: Source,
    pub(crate) kind: Resource,
    pub(crate) payee: Option<FactionId>,
}

#[derive(Clone, Debug)]
pub(crate) struct HegemonyContest {
    pub(crate) resistance: Total,
    pub(crate) bonus: Total,
    pub(crate) reroll: Option<Source>,
    pub(crate) volley: Option<Volley>,
    pub(crate) bargains: Vec<Bargain>,
}

impl HegemonyContest {
    pub(crate) fn of(state: &State, by: FactionId, system: &System) -> Self {
        let at: Sector = system.id.into();
        let reroll = fleet_with(state, by, at, &EconomyRule::RerollsHegemony)
            .filter(|_| occupies_for_card(state, by, at))
            .filter(|source| state.standing(by, source.card) != Standing::Never);
        Self {
            resistance: resistance(state, system),
            bonus: bonus(state, by, system),
            reroll,
            volley: volley(state, by, system),
            bargains: bargains(state, by, system),
        }
    }

    /// The lowest face that succeeds. It may lie beyond the die.
    pub(crate) fn needs(&self) -> i32 {
        self.resistance.value() - self.bonus.value() + 1
    }

    /// With free Re-Rolls taken, and no Surrender.
    pub(crate) fn chance(&self) -> f64 {
        let miss = 1.0 - chance_of_at_least(self.needs());
        let rolls = 1 + i32::from(self.reroll.is_some());
        (1.0 - miss.powi(rolls)) * self.volley.map_or(1.0, |volley| volley.by_losses().iter().sum())
    }
}

/// Whether a card that needs Occupation works in the attempt. Peaceful Rivals who permit it permit that too
/// (13.2.2), but the Conquered are not asked, and give way only to the attempt itself.
fn occupies_for_card(state: &State, by: FactionId, at: Sector) -> bool {
    match state.config.dominion_war {
        true => state.occupies(by, at),
        false => judge_occupation(state, by, at, Errand::Takeover, "11").is_ok(),
    }
}

/// 11.2.
fn resistance(state: &State, system: &System) -> Total {
    let mut total = Total::default();
    match (system.control, system.ratings) {
        (Some(defender), _) => {
            total.add("Structures", system.structure_count());
            total.add("Ascendancy", state.ascendancy(defender));
            let change =
                |rule: &EconomyRule| if let EconomyRule::Resistance(it) = rule { Some(*it) } else { None };
            rules_of(state, defender, change).into_iter().for_each(|(source, it)| total.add(source.rule, it));
        }
        (None, Some(ratings)) => {
            total.add("Structures", system.structure_count());
            total.add("its own rating", ratings.resistance);
        }
        (None, None) => {
            total.add("Structures", system.structure_count());
            total.add("Warp tokens", system.civilisation);
        }
    }
    total
}

fn bonus(state: &State, by: FactionId, system: &System) -> Total {
    let mut total = Total::default();
    if granted(state, by, &EconomyRule::HegemonyWithoutAscendancy).is_none() {
        total.add("Ascendancy", state.ascendancy(by));
    }
    let bonuses = rules_of(state, by, |rule| match *rule {
        EconomyRule::HegemonyBonus(bonus) => Some((bonus, false)),
        EconomyRule::HegemonyBonusWithAgent(bonus) => Some((bonus, true)),
        _ => None,
    });
    for (source, (bonus, needs_agent)) in bonuses {
        if !needs_agent || has_named_agent(state, source, system) {
            total.add(source.rule, bonus);
        }
    }
    total
}

fn bargains(state: &State, by: FactionId, system: &System) -> Vec<Bargain> {
    let is_rival_home =
        state.home_owner(system.id).is_some_and(|owner| owner != by && state.is_playing(owner));
    let offers = rules_of(state, by, |rule| match *rule {
        EconomyRule::BuysHegemony(kind) if !is_rival_home => Some((kind, None)),
        EconomyRule::BribesHegemony(kind) if system.control.is_some() => Some((kind, system.control)),
        _ => None,
    });
    offers.into_iter().map(|(source, (kind, payee))| Bargain { source, kind, payee }).collect()
}

fn volley(state: &State, by: FactionId, system: &System) -> Option<Volley> {
    let source = granted(state, system.control?, &EconomyRule::FiresOnHegemony)?;
    let hits_on = 5 + state.counter(by, Counter::Shields) - state.counter(source.owner, Counter::Weapons);
    let ships = state.ships_in(by, system.id);
    (ships > 0).then_some(Volley {
        source,
        dice: system.structure_count(),
        hits_on: hits_on.try_into().ok()?,
        ships,
    })
}

fn chance_of_at_least(face: i32) -> f64 {
    f64::from((7 - face).clamp(0, 6)) / 6.0
}

impl Volley {
    pub(crate) fn expected_losses(self) -> f64 {
        let spared = (1..=self.ships).rev().zip(self.by_losses());
        f64::from(self.ships) - spared.map(|(left, chance)| f64::from(left) * chance).sum::<f64>()
    }

    /// The chance of each number of Hits that leaves a Ship, from none.
    fn by_losses(self) -> Vec<f64> {
        let hit = chance_of_at_least(self.hits_on.into());
        let mut by_hits: Vec<f64> = vec![0.0; self.ships.into()];
        by_hits[0] = 1.0;
        (0..self.dice).for_each(|_| add_die(&mut by_hits, hit));
        by_hits
    }
}

/// Takes the chance of each number of Hits, from none, on by one more die.
pub(crate) fn add_die(by_hits: &mut [f64], hit: f64) {
    let mut one_fewer: f64 = 0.0;
    for chance in by_hits {
        (*chance, one_fewer) = (*chance * (1.0 - hit) + one_fewer * hit, *chance);
    }
}

/// Places a Control Node, which ends any Civilisation there and brings any Starbase (8.8.5.2, 12.2.2).
pub(crate) fn take_control(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    if dominion::take_home(cx, by, at)? {
        return Ok(());
    }
    let Some(system) = cx.system(at).filter(|system| system.control != Some(by)) else { return Ok(()) };
    let has_starbase = system.starbase.is_some();
    free_control_node(cx, by)?;
    cx.set(rule, at, Feature::Civilisation(0))?;
    cx.set(rule, at, Feature::Ratings(None))?;
    cx.set(rule, at, Feature::Unexplored(false))?;
    cx.set(rule, at, Feature::Control(Some(by)))?;
    if has_starbase {
        cx.instruct(
            "12.2.2",
            format!("The {} take the Starbase's Command token, Exhausted.", cx.side_name(by)),
        )?;
    }
    Ok(())
}

/// Takes a System by Invasion or Hegemony, with its Starbase and a Project per Research Node (12.2.2, 14.1.2).
pub(crate) fn capture(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    let Some((loser, nodes)) = cx.system(at).map(|system| (system.control, system.nodes)) else {
        return Ok(());
    };
    take_control(cx, rule, by, at)?;
    match loser.filter(|&loser| loser != by) {
        Some(loser) => (0..nodes.research).try_for_each(|_| capture_project(cx, by, loser)),
        None => Ok(()),
    }
}
