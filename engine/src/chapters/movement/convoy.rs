//! Moves along existing lanes that have no order of their own: Retreats, Tactical Manoeuvres, and those
//! that cards give. They meet the same blocking, tolls and requests for passage as any other (8.3).

use super::arrival::relocate;
use super::mover::Mover;
use super::passage;
use super::passage::Gate;
use super::route::RouteSearch;
use crate::procedure::{Cx, Flow};
use crate::state::{Group, State};
use crate::vocabulary::{Rule, Sector};

/// Where a whole group can end such a move without entering `barred`: nearest first, those with a toll last.
pub(crate) fn free_reach(state: &State, group: Group, barred: &[Sector]) -> Vec<Sector> {
    let search = RouteSearch::legal_avoiding(state, &whole(state, group), barred);
    let mut stops: Vec<Sector> = search.stops().collect();
    stops.sort_by_key(|&at| search.takes_toll(at));
    stops
}

fn whole(state: &State, group: Group) -> Mover {
    Mover { count: state.group_size(group), ..Mover::new(state, group) }
}

/// One group's part in a convoy.
struct Leg {
    mover: Mover,
    count: u16,
    /// The Sectors entered, in order.
    sectors: Vec<Sector>,
}

/// Groups of one player bound for one Sector. Each Rival on the way is asked or paid once for all of them.
pub(crate) struct Convoy {
    legs: Vec<Leg>,
    to: Sector,
    granted: Vec<Sector>,
    /// The Sectors from which it has been turned away.
    pub(crate) refused: Vec<Sector>,
}

impl Convoy {
    /// A group that has no way there is left out.
    pub(crate) fn plan(state: &State, groups: &[(Group, u16)], to: Sector, barred: &[Sector]) -> Self {
        let leg = |&(group, count): &(Group, u16)| {
            let mover = whole(state, group);
            let route = RouteSearch::legal_avoiding(state, &mover, barred).route(to, false)?;
            // Leaving Warp on the spot still enters that Sector.
            let sectors = if route.sectors.is_empty() { vec![to] } else { route.sectors };
            Some(Leg { mover, count, sectors })
        };
        Self { legs: groups.iter().filter_map(leg).collect(), to, granted: Vec::new(), refused: Vec::new() }
    }

    /// For a card that lets Ships in among those that they are about to attack.
    pub(crate) fn forcing_entry(self) -> Self {
        Self { granted: vec![self.to], ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.legs.is_empty()
    }

    /// Makes the move. A group that is turned away stops short. Says whether any has arrived.
    pub(crate) fn travel(mut self, cx: &mut Cx<'_>, rule: Rule) -> Flow<bool> {
        let mut arrivals: Vec<(Sector, Vec<(Group, u16)>)> = Vec::new();
        for leg in std::mem::take(&mut self.legs) {
            let Some(end) = self.negotiate(cx, &leg)? else { continue };
            match arrivals.iter_mut().find(|it| it.0 == end) {
                Some((_, groups)) => groups.push((leg.mover.group, leg.count)),
                None => arrivals.push((end, vec![(leg.mover.group, leg.count)])),
            }
        }
        arrivals.iter().try_for_each(|(end, groups)| relocate(cx, rule, groups, *end))?;
        Ok(arrivals.iter().any(|it| it.0 == self.to))
    }

    /// For groups that keep together: asks and pays, and gives the Sector that they reach. Nothing moves yet.
    pub(crate) fn clear_way(&mut self, cx: &mut Cx<'_>) -> Flow<Option<Sector>> {
        let mut end: Option<Sector> = None;
        for leg in std::mem::take(&mut self.legs) {
            end = self.negotiate(cx, &leg)?;
            if end != Some(self.to) {
                break;
            }
        }
        Ok(end)
    }

    /// The Sector that a group reaches, or none if it stays as it is.
    fn negotiate(&mut self, cx: &mut Cx<'_>, leg: &Leg) -> Flow<Option<Sector>> {
        let start = leg.mover.group;
        let mut reached = (start.is_at_warp() && start.at != self.to).then_some(start.at);
        for &at in &leg.sectors {
            if !self.enters(cx, &leg.mover, at)? {
                break;
            }
            reached = Some(at);
        }
        Ok(reached)
    }

    fn enters(&mut self, cx: &mut Cx<'_>, mover: &Mover, at: Sector) -> Flow<bool> {
        if self.granted.contains(&at) || cx.peek(|state| Gate::of(state, mover, at)).is_free() {
            return Ok(true);
        }
        let is_let_in = !self.refused.contains(&at)
            && passage::can_pay_toll(cx, mover, at)
            && passage::pass(cx, mover, at, at == self.to)?;
        if is_let_in { &mut self.granted } else { &mut self.refused }.push(at);
        Ok(is_let_in)
    }
}
