//! Branch and bound over sets of plans. Its budget is in nodes, so a slow computer makes the same choice.

use super::Plan;
use crate::outlook::Outlook;

struct Search<'a> {
    outlook: &'a Outlook<'a>,
    /// By their gain for each Command, the best first.
    plans: &'a [&'a Plan],
    chosen: Vec<usize>,
    best: (f64, Vec<usize>),
    nodes_left: u32,
}

/// The plans that gain most together, within the Commands, the Culture and the Ships that there are.
pub(super) fn best_set(outlook: &Outlook<'_>, plans: &[&Plan]) -> Vec<usize> {
    let nodes_left = outlook.habits.search_nodes;
    let mut search = Search { outlook, plans, chosen: Vec::new(), best: (0.0, Vec::new()), nodes_left };
    search.extend(0, outlook.commands, 0.0);
    search.best.1
}

impl Search<'_> {
    fn extend(&mut self, from: usize, commands: u16, gain: f64) {
        if gain > self.best.0 {
            self.best = (gain, self.chosen.clone());
        }
        for (index, plan) in self.plans.iter().enumerate().skip(from) {
            let bound = gain + plan.rate() * f64::from(commands).max(0.1);
            if self.nodes_left == 0 || (plan.commands > 0 && bound <= self.best.0) {
                return;
            }
            if plan.commands <= commands && self.has_means_for(plan) {
                self.nodes_left -= 1;
                self.chosen.push(index);
                self.extend(index + 1, commands - plan.commands, gain + plan.gain);
                self.chosen.pop();
            }
        }
    }

    fn has_means_for(&self, plan: &Plan) -> bool {
        let all = || self.chosen.iter().map(|&index| self.plans[index]);
        let sent = |plan: &Plan| plan.ships.filter(|_| !plan.is_on_the_spot());
        let has_ships = sent(plan).is_none_or(|(group, count)| {
            let taken: u16 = all().filter_map(sent).filter(|it| it.0 == group).map(|it| it.1).sum();
            taken + count <= self.outlook.state.group_size(group)
        });
        has_ships
            && all().all(|it| plan.target.is_none() || it.target != plan.target)
            && plan.culture + all().map(|it| it.culture).sum::<u16>() <= self.outlook.purse.culture
    }
}
