//! Pieces that cannot legally be where they stand, however they got there.

use crate::chapters::economy::starbase::STARBASES_IN_A_GAME;
use crate::procedure::Refusal;
use crate::state::{Counter, State, Value, granted};
use crate::vocabulary::{DiscKind, EconomyRule, FactionId, Resource, Resources, Sector, words};

/// The Structures and Cubes that stand in one Sector, of which the record may be unable to hold so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    pub control_nodes: u16,
    pub nodes: Resources,
    pub starbases: u16,
    pub spires: u16,
    pub cubes: u16,
}

impl State {
    /// The first rule that these pieces break by standing here.
    pub fn misplaced(&self, at: Sector, stock: Stock) -> Option<Refusal> {
        let (name, planet) =
            (self.sector_name(at), self.disc_at(at).filter(|it| it.kind == DiscKind::Planet));
        let rulers = stock.control_nodes.saturating_add(stock.spires);
        let (rule, reason) = match planet {
            _ if stock.cubes > 1 => {
                ("15.3", format!("{name} holds {} Cubes, and has room for one.", stock.cubes))
            }
            None if stock.control_nodes > 0 => {
                ("7.2", format!("A Control Node stands at {name}, but only a planet can be Controlled."))
            }
            None if !stock.nodes.is_empty() => {
                ("7.3.1", format!("A Node stands at {name}, which has no Sites."))
            }
            None if stock.starbases > 0 => (
                "12.2.1",
                format!("A Starbase stands at {name}, but one is placed only at a Controlled planet."),
            ),
            None => return None,
            Some(_) if rulers > 1 => {
                ("7.2.1", format!("{name} has {rulers} Control Nodes, and room for one."))
            }
            Some(_) if stock.starbases > 1 => {
                ("12.2.1.1", format!("{name} has {} Starbases, and room for one.", stock.starbases))
            }
            Some(disc) => {
                // Such a Node stays where it is when the System changes hands.
                let needs_site = |&kind: &Resource| {
                    let rule = EconomyRule::FitsAnySite(kind);
                    self.peek(|_| self.players.iter().all(|it| granted(self, it.faction, &rule).is_none()))
                };
                let beyond = stock.nodes - disc.sites.typed;
                let is_crowded = stock.nodes.total() > disc.sites.total();
                let mut strays = beyond.each().filter(|kind| is_crowded || needs_site(kind));
                let kind = strays.nth(disc.sites.open.into())?;
                (
                    "7.3.1",
                    format!("{name} has no Site for one of its Nodes: there is a {kind} Node too many."),
                )
            }
        };
        Some(Refusal::new(rule, reason))
    }

    /// The rule that a player breaks by having Commissioned this many Starbases.
    pub fn too_many_starbases(&self, by: FactionId, count: u16) -> Option<Refusal> {
        let has = format!("The {} have {}", self.side_name(by), words::count(count, "Starbase"));
        let is_ascendancy_known = self.is_known(Value::Counter(by, Counter::Ascendancy));
        let (barred, limit) =
            self.peek(|state| (granted(state, by, &EconomyRule::NoStarbases), state.commission_limit(by)));
        match barred {
            Some(source) if count > 0 => {
                Some(Refusal::new(source.rule, format!("{has}, and can Commission none.")))
            }
            _ if count > STARBASES_IN_A_GAME => {
                Some(Refusal::new("12.2.1", format!("{has}, and can Commission three in a game.")))
            }
            _ if is_ascendancy_known && count > limit => Some(Refusal::new(
                "12.2.1.1",
                format!("{has} and Ascendancy {limit}, which allows one each."),
            )),
            _ => None,
        }
    }
}
