//! The orders that go with what is selected, each judged once.

use viewscreen_engine::{
    Action, Battle, Build, Buildable, Change, Colonise, CommissionStarbase, EnterWarp, ExitWarp, Explore,
    FactionId, Game, Group, Hegemony, Impulse, Invade, Mode, Odds, Order, Price, Refusal, Sector, State,
    SystemId, Verdict,
};

use super::target::{Target, Token};
use crate::assist::counted;

/// Further than anyone waits at Warp.
const MOST_WARP_TOKENS: u8 = 6;

/// An order as a menu lists it.
pub struct Offer {
    pub order: Order,
    pub label: String,
    /// Its price and odds.
    pub detail: String,
    /// The chance that it goes well, if dice decide.
    pub chance: Option<f64>,
    pub verdict: Verdict,
    pub is_for_table: bool,
}

#[derive(Default)]
pub struct Menu {
    pub offers: Vec<Offer>,
    /// The refused move, when a Sector out of reach was clicked with Ships selected.
    pub attempt: Option<Offer>,
    /// The Ships of that move, and the order that would begin to take them there at Warp.
    pub by_warp: Option<(Group, Offer)>,
    candidates: Vec<Order>,
    /// The entries, the player and the selection that it was made for.
    key: Option<(usize, FactionId, Option<Target>)>,
}

impl Offer {
    pub fn of(state: &State, order: Order) -> Self {
        let verdict = state.judge(&order);
        let odds = if matches!(verdict, Verdict::Illegal(_)) { None } else { state.odds(&order) };
        let parts = [price_words(&order.price(state))].into_iter().chain(odds.as_ref().map(odds_words));
        let detail = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
        Self {
            label: order.label(state),
            detail,
            chance: odds.map(|odds| odds.attacker),
            is_for_table: order.is_for_table(state),
            verdict,
            order,
        }
    }

    /// Why it is refused on the record as it stands.
    pub fn refusal(&self) -> Option<&Refusal> {
        match &self.verdict {
            Verdict::Illegal(refusal) => Some(refusal),
            Verdict::Legal | Verdict::Depends { .. } => None,
        }
    }

    /// Whether it is refused, or will be if the record is right.
    fn seems_refused(&self) -> bool {
        matches!(self.verdict, Verdict::Illegal(_) | Verdict::Depends { likely: Some(_), .. })
    }

    /// For a move that Impulse cannot make and Warp can: the Ships, and the order that sends them to Warp.
    pub fn by_warp(&self, state: &State) -> Option<(Group, Self)> {
        let Action::Impulse(Impulse { from: at, to, fleet, .. }) = self.order.action else { return None };
        let from = Group { at, owner: self.order.by, fleet, warp: 0 };
        let entering = Self::of(state, Order::new(from.owner, EnterWarp { at, fleet }));
        if !self.seems_refused() || entering.seems_refused() {
            return None;
        }
        let count = if fleet.is_some() { state.groups().find(|(group, _)| *group == from)?.1 } else { 1 };
        let tokens = (1..=MOST_WARP_TOKENS).find(|&warp| {
            let warping = Group { warp, ..from };
            let then = state.after(&[Change::ShipsMoved { from, to: warping, count }]);
            !Self::of(&then, movement_order(warping, to)).seems_refused()
        })?;
        let reach = format!("{} is in reach with {}", state.sector_name(to), counted(tokens, "Warp token"));
        Some((from, Self { detail: format!("{reach} · {}", entering.detail), ..entering }))
    }

    /// Where it takes a Ship, and whether it then explores.
    pub fn destination(&self) -> Option<(Sector, Option<Explore>)> {
        match self.order.action {
            Action::Impulse(Impulse { to, explore, .. }) | Action::ExitWarp(ExitWarp { to, explore, .. }) => {
                Some((to, explore))
            }
            _ => None,
        }
    }
}

/// Never rounds a possibility to 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 1e-9 && chance < 0.005 => "<1%".to_owned(),
        _ if chance > 0.995 && chance < 1.0 - 1e-9 => ">99%".to_owned(),
        _ => format!("{:.0}%", chance * 100.0),
    }
}

fn odds_words(odds: &Odds) -> String {
    let endings = odds.endings.iter().filter(|ending| ending.chance >= 0.005);
    let alone: Vec<String> = endings.map(|it| format!("{} {}", it.label, percent(it.chance))).collect();
    let allied =
        odds.with_allies.as_ref().map(|it| format!("; with Allies, success {}", percent(it.attacker)));
    let about = if odds.margin.is_some() { "About: " } else { "" };
    format!("{about}{}{}", alone.join(", "), allied.unwrap_or_default())
}

fn price_words(price: &Price) -> String {
    let commands = match price.commands {
        0 => None,
        1 => Some("1 Command".to_owned()),
        count => Some(format!("{count} Commands")),
    };
    let resources = (!price.resources.is_empty()).then(|| price.resources.to_string());
    commands.into_iter().chain(resources).collect::<Vec<_>>().join(", ")
}

impl Menu {
    /// Notes a click on a Sector with these Ships selected, for if they cannot go there.
    pub fn attempt(&mut self, state: &State, attempted: Option<(Group, Sector)>) {
        let offer = attempted.map(|(group, to)| Offer::of(state, movement_order(group, to)));
        self.by_warp = offer.as_ref().and_then(|it| it.by_warp(state));
        self.attempt = offer.filter(|it| it.refusal().is_some() && self.by_warp.is_none());
    }

    pub fn refresh(&mut self, game: &Game, actor: FactionId, selected: Option<Target>) {
        let (state, key) = (game.state(), (game.entries().len(), actor, selected));
        let old = self.key.replace(key);
        if old == Some(key) {
            return;
        }
        if old.is_none_or(|old| (old.0, old.1) != (key.0, key.1)) {
            self.candidates = if game.waiting().is_some() { Vec::new() } else { state.candidates(actor) };
        }
        let listed = self.candidates.iter().filter(|order| is_listed(order, actor, selected));
        let mut orders: Vec<Order> = listed.cloned().collect();
        if let (Some(at), Mode::Assist, None) =
            (selected.map(Target::at), state.config().mode, game.waiting())
        {
            let unlisted: Vec<Order> = attacks(state, actor, at).filter(|it| !orders.contains(it)).collect();
            orders.extend(unlisted);
        }
        self.offers = orders.into_iter().map(|order| Offer::of(state, order)).collect();
        // With nothing selected, what can be done somewhere is a prompt; what cannot would be clutter.
        self.offers
            .retain(|it| selected.is_some() || it.order.place().is_none() || it.verdict == Verdict::Legal);
    }
}

/// In Assist play the record may not know of the Ships that make these possible. None is on the player's own System.
fn attacks(state: &State, by: FactionId, at: Sector) -> impl Iterator<Item = Order> {
    let is_own = state.systems().any(|system| at == system.id.into() && system.control == Some(by));
    let on_planet = at.system().map(|at| [Order::new(by, Invade { at }), Order::new(by, Hegemony { at })]);
    let all = std::iter::once(Order::new(by, Battle { at })).chain(on_planet.into_iter().flatten());
    all.filter(move |_| !is_own)
}

fn is_listed(order: &Order, actor: FactionId, selected: Option<Target>) -> bool {
    let is_move = matches!(
        order.action,
        Action::Impulse(_) | Action::ExitWarp(_) | Action::EnterWarp(_) | Action::AddWarp(_)
    );
    match selected {
        Some(Target::Token(Token::Ships(group))) if group.owner == actor => {
            match commands_group(order, group) {
                Some(is_this_group) => is_this_group,
                None => {
                    order.place() == Some(group.at)
                        && !matches!(order.action, Action::Build(_) | Action::Swing(_) | Action::Scrap(_))
                }
            }
        }
        Some(target) => !is_move && order.place() == Some(target.at()),
        None => match order.action {
            Action::SetUp(_) | Action::EndPhase(_) | Action::EndTurn(_) | Action::RollDice(_) => false,
            Action::Reinforce(_) | Action::Disband(_) => false,
            Action::Colonise(_)
            | Action::Battle(_)
            | Action::Invade(_)
            | Action::Hegemony(_)
            | Action::Activate(_) => true,
            _ => !is_move && order.place().is_none(),
        },
    }
}

/// For an order given to particular Ships, whether it is given to these.
fn commands_group(order: &Order, group: Group) -> Option<bool> {
    let is_here = |at: Sector, fleet| (at, fleet) == (group.at, group.fleet);
    let is_warping = |warp: Option<u8>| group.is_at_warp() && warp.is_none_or(|it| it == group.warp);
    Some(match &order.action {
        Action::Impulse(it) => is_here(it.from, it.fleet) && !group.is_at_warp(),
        Action::EnterWarp(it) => is_here(it.at, it.fleet) && !group.is_at_warp(),
        Action::ExitWarp(it) => is_here(it.from, it.fleet) && is_warping(it.warp),
        Action::AddWarp(it) => is_here(it.at, it.fleet) && is_warping(it.warp),
        Action::Attach(it) => it.at == group.at && !group.is_at_warp(),
        Action::Reinforce(it) => group.fleet == Some(it.fleet),
        Action::Disband(it) => group.fleet == Some(it.fleet),
        _ => return None,
    })
}

/// The order that takes one of these Ships, or their Fleet, to a Sector.
pub fn movement_order(group: Group, to: Sector) -> Order {
    let Group { at: from, fleet, owner, warp } = group;
    match group.is_at_warp() {
        true => Order::new(owner, ExitWarp { from, to, fleet, warp: Some(warp), explore: None }),
        false => Order::new(owner, Impulse { from, to, fleet, explore: None }),
    }
}

/// Orders that the engine does not list, being out of reach, but that a player may still ask about.
pub(super) fn far_fetched(state: &State, by: FactionId) -> impl Iterator<Item = Order> {
    let at_system = move |at: SystemId| {
        let build = move |what| Order::new(by, Build { what, at, count: 1, fleet: None, replacing: None });
        let builds =
            [Buildable::Ship, Buildable::Production, Buildable::Research, Buildable::Culture].map(build);
        let moves = state.groups_of(by).map(move |(group, _)| movement_order(group, at.into()));
        [Order::new(by, Colonise { at }), Order::new(by, CommissionStarbase { at })]
            .into_iter()
            .chain(builds)
            .chain(moves)
    };
    let fights = state.sectors().flat_map(move |at| attacks(state, by, at));
    state.systems().flat_map(move |system| at_system(system.id)).chain(fights)
}
