//! Everything that a player can do, and the one judge of it.

use serde::{Deserialize, Serialize};

use super::{borg, cards, combat, dominion, economy, movement, round};
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, Verdict, require};
use crate::state::State;
use crate::vocabulary::{FactionId, Sector};

/// Room for so many is made at once.
const USUAL_ORDERS: usize = 256;

macro_rules! actions {
    ($($(#[$attribute:meta])* $module:ident::$kind:ident,)*) => {
        /// Stored and written in case files as `{ do = "enter-warp", at = "Earth" }`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
        #[serde(tag = "do", rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Action {
            $($(#[$attribute])* $kind($module::$kind),)*
        }

        $(impl From<$module::$kind> for Action {
            fn from(action: $module::$kind) -> Self {
                Self::$kind(action)
            }
        })*

        impl Action {
            fn procedure(&self) -> &dyn Procedure {
                match self {
                    $(Self::$kind(action) => action,)*
                }
            }
        }

        impl State {
            /// What is worth showing a player, legal or not.
            pub fn candidates(&self, by: FactionId) -> Vec<Order> {
                let mut orders: Vec<Order> = Vec::new();
                $(orders.extend($module::$kind::candidates(self, by).into_iter().map(|it| Order::new(by, it)));)*
                orders
            }

            /// Everything that a player may do now, on the record as it stands.
            pub fn legal_orders(&self, by: FactionId) -> Vec<Order> {
                let mut orders: Vec<Order> = Vec::with_capacity(USUAL_ORDERS);
                $(orders.extend(legal::<$module::$kind>(self, by).into_iter().map(|it| Order::new(by, it)));)*
                orders
            }
        }
    };
}

actions! {
    round::SetUp,
    round::Initiative,
    round::EndPhase,
    round::EndTurn,
    round::RollDice,
    round::TakeStock,

    economy::Build,
    economy::Buy,
    economy::Colonise,
    economy::Scrap,
    economy::Commit,
    economy::Upgrade,
    economy::Ascend,
    economy::Launch,
    economy::CommissionFleet,
    economy::Reinforce,
    economy::Disband,
    #[serde(rename = "starbase")]
    #[strum(serialize = "starbase")]
    economy::CommissionStarbase,
    economy::Hegemony,
    economy::Trade,
    economy::Revoke,
    economy::PlaceAgent,
    economy::TransportAgent,
    economy::HuntAgent,
    economy::RecallAgent,
    economy::Recharge,

    movement::Impulse,
    movement::EnterWarp,
    movement::AddWarp,
    movement::ExitWarp,
    movement::Brave,
    movement::Swing,
    movement::Attach,
    movement::Mulligan,

    combat::Battle,
    combat::Invade,
    combat::Engage,

    borg::BorgBuild,
    borg::Activate,

    dominion::MoveInfiltrator,
    dominion::ExpelInfiltrator,
    dominion::CrossWormhole,
    dominion::PlayCard,
    dominion::DiscardCard,
    dominion::DeclareNeutrality,
    cards::Use,
}

impl Action {
    /// Its `do` in a case file.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

/// An action and the player who takes it, for themselves or for the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub by: FactionId,
    pub action: Action,
}

impl Order {
    pub fn new(by: FactionId, action: impl Into<Action>) -> Self {
        Self { by, action: action.into() }
    }

    pub fn label(&self, state: &State) -> String {
        self.action.procedure().label(state, self.by)
    }

    pub fn price(&self, state: &State) -> Price {
        self.action.procedure().price(state, self.by)
    }

    /// The Sector whose menu lists it.
    pub fn place(&self) -> Option<Sector> {
        self.action.procedure().place()
    }

    /// Whether it is a step of the game itself, which `by` merely takes for everyone.
    pub fn is_for_table(&self, state: &State) -> bool {
        self.timing(state) == Timing::Table
    }

    pub(crate) fn timing(&self, state: &State) -> Timing {
        self.action.procedure().timing(state, self.by)
    }

    pub(crate) fn check(&self, state: &State) -> Judged {
        check(self.action.procedure(), state, self.by)
    }

    /// Pays for the action and carries it out, legal or not.
    pub(crate) fn perform(&self, cx: &mut Cx<'_>) -> Flow {
        let price = cx.peek(|state| self.price(state));
        economy::pay(cx, self.by, &price)?;
        self.action.procedure().perform(cx, self.by)
    }
}

fn check(action: &dyn Procedure, state: &State, by: FactionId) -> Judged {
    action.timing(state, by).judge(state, by)?;
    require!(
        state.has_map() || action.place().is_none_or(Sector::is_unmapped) || combat::is_stage(state),
        "no map",
        "That turns on where the pieces stand, and this game has no map."
    );
    action.judge(state, by)?;
    economy::afford(state, by, &action.price(state, by))
}

fn legal<P: Procedure>(state: &State, by: FactionId) -> Vec<P> {
    P::legal(state, by).unwrap_or_else(|| {
        P::shortlist(state, by).into_iter().filter(|action| check(action, state, by).is_ok()).collect()
    })
}

impl State {
    /// Whether an order is legal. A refusal says if the other rulebook would allow it.
    pub fn judge(&self, order: &Order) -> Verdict {
        let (judged, on) = self.resting_on(|state| order.check(state));
        let refusal = judged.err().map(|mut refusal| {
            let other = self.under_other_book();
            refusal.allowed_under = order.check(&other).is_ok().then_some(other.config.rules.book);
            refusal
        });
        match refusal {
            likely if !on.is_empty() => Verdict::Depends { on, likely },
            Some(refusal) => Verdict::Illegal(refusal),
            None => Verdict::Legal,
        }
    }

    /// Whether an order is legal on the record as it stands. Quicker than [`State::judge`], which explains.
    pub fn allows(&self, order: &Order) -> bool {
        self.peek(|state| order.check(state).is_ok())
    }

    /// The cards that a player may use now, with each aim.
    pub fn abilities(&self, by: FactionId) -> Vec<Order> {
        self.peek(|state| legal::<cards::Use>(state, by).into_iter().map(|it| Order::new(by, it)).collect())
    }

    /// The same position under the other rulebook.
    pub(crate) fn under_other_book(&self) -> Self {
        let mut other = self.clone();
        other.config.rules = self.config.rules.other_book();
        other
    }
}
