//! The plans that move nothing: Projects, Starbases, study and cards.

use viewscreen_engine::{Brave, Card, CardKind, CommissionStarbase, Launch, Resource, System};

use super::Plan;
use crate::outlook::Outlook;
use crate::worth::COMMAND_WORTH;

impl Outlook<'_> {
    pub(super) fn errands(&self) -> Vec<Plan> {
        let cards = self.abilities().into_iter().map(|it| {
            let (gain, why) = (it.gain - self.priced(it.spent), it.why());
            Plan { culture: it.spent.culture, ..Plan::new(it.order, it.commands, gain, why) }
        });
        let studies = self.state.systems().filter_map(|system| self.study(system));
        cards.chain(studies).chain(self.launch()).chain(self.starbase()).collect()
    }

    /// Launching a Project, less the tokens that it takes.
    pub(crate) fn project_worth(&self, card: &Card) -> f64 {
        card.cost.map_or(0.0, |cost| self.card_worth(card, cost.total().into()) - 0.5 * self.priced(cost))
    }

    fn launch(&self) -> Option<Plan> {
        let (state, me) = (&self.state, self.me);
        let room: usize = state.controlled_by(me).map(|system| usize::from(system.nodes.research)).sum();
        if state.projects(me).count() >= room || self.commands == 0 {
            return None;
        }
        let deck =
            state.catalogue().cards_of(me, CardKind::Advancement).filter(|it| state.holder(it.id).is_none());
        let mut cards: Vec<(&Card, f64)> =
            deck.map(|it| (it, self.judged(self.project_worth(it), &it.name))).collect();
        cards.sort_by(|a, b| b.1.total_cmp(&a.1));
        let chosen =
            cards.iter().take(3).map(|&(card, gain)| (self.order(Launch { card: Some(card.id) }), gain));
        // Where Projects are drawn, it expects the better of two.
        let drawn = cards.get(cards.len() / 3).map(|it| (self.order(Launch { card: None }), it.1));
        let (order, gain) = chosen.chain(drawn).find(|it| state.allows(&it.0))?;
        Some(Plan::new(order, 1, gain, "Has a Research Node with no Project.".to_owned()))
    }

    /// Where it adds a shipyard, on the planet that is most worth defending.
    fn starbase(&self) -> Option<Plan> {
        let yards = self.state.shipyards(self.me);
        let merit = |system: &&System| {
            let at_risk = self.danger_to(system.id).map_or(0.0, |it| it.risk(0));
            let is_new_yard = !yards.contains(&system.id) && system.disc.hazard.is_none();
            f64::from(u8::from(is_new_yard)) * (2.0 + at_risk + 0.1 * self.planet_worth(system))
        };
        let sites = self.state.controlled_by(self.me).filter(|system| system.starbase.is_none());
        let at = sites.max_by(|a, b| merit(a).total_cmp(&merit(b)))?.id;
        let order = Some(self.order(CommissionStarbase { at })).filter(|it| self.state.allows(it))?;
        let (commands, gain) = (order.price(&self.state).commands, COMMAND_WORTH * self.horizon);
        Some(Plan::new(order, commands, gain, "Gains a Command in every round, and a shipyard.".to_owned()))
    }

    fn study(&self, system: &System) -> Option<Plan> {
        let (at, ships) = (system.id, self.state.ships_in(self.me, system.id));
        if !system.is_phenomenon() || ships == 0 {
            return None;
        }
        let (survival, losses) = self.hazard_to(ships, system);
        let gain = survival * self.priced(Resource::Research.times(system.tokens.research)) - losses;
        Some(Plan::new(
            self.order(Brave { at, fleet: None }),
            1,
            gain,
            format!("Studies {at} for its Research."),
        ))
    }
}
