//! The two quadrants and their stacks (3.2.1, 8.6.6).

use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Deck, Disc, DiscRule, RuleOption, Side, State, SystemId};

/// The box has 16 Gamma Quadrant discs, and one of them is The Great Link.
pub(crate) const GAMMA_STACK: usize = 15;
/// The disc that the Wormhole's own Bajor replaces.
const PLAIN_BAJOR: &str = "Bajor";

impl State {
    /// Whether a disc lies in the Gamma Quadrant. In a game without one, a Home System's symbol is ignored.
    pub fn is_in_gamma(&self, system: SystemId) -> bool {
        let disc = self.disc_at(system).or_else(|| self.catalogue.disc(system));
        disc.is_some_and(|disc| disc.gamma && (self.config.gamma_quadrant || disc.home.is_none()))
    }

    /// Whether the Wormhole keeps a disc out of the stacks.
    pub(crate) fn is_set_aside_for_wormhole(&self, disc: &Disc) -> bool {
        disc.has(DiscRule::Wormhole) || (self.config.gamma_quadrant && disc.name == PLAIN_BAJOR)
    }

    /// Whether a stack still holds a disc, be it one that nobody has named yet.
    pub(crate) fn has_disc_left(&self, deck: Deck) -> bool {
        self.has_unnamed_discs(deck) || !self.drawable(deck).is_empty()
    }

    fn has_unnamed_discs(&self, deck: Deck) -> bool {
        deck == Deck::GammaDiscs && self.whole_deck(deck).len() < GAMMA_STACK
    }
}

/// Tells the table how to make up the Gamma Quadrant's stack, if the game has one.
pub(crate) fn set_up_stack(cx: &mut Cx<'_>) -> Flow {
    if !cx.config.gamma_quadrant {
        return Ok(());
    }
    let is_stacked = cx.is_official(RuleOption::DiscStack) && !cx.config.dominion_war;
    let top = if is_stacked { ", with 2 planets on top" } else { "" };
    cx.instruct(
        "5.4.1",
        format!(
            "Shuffle the Gamma Quadrant discs into their own stack{top}. Leave the plain Bajor disc out."
        ),
    )
}

/// Draws a disc that is `wanted`. No source lists the Gamma discs, so with none known the table is asked.
pub(crate) fn draw_from_stack(
    cx: &mut Cx<'_>,
    prompt: Prompt,
    deck: Deck,
    wanted: fn(&Disc) -> bool,
) -> Flow<Option<SystemId>> {
    let mut known = cx.drawable(deck);
    known.retain(|name| cx.catalogue.disc(name.system()).is_some_and(wanted));
    if known.is_empty() && !cx.has_unnamed_discs(deck) {
        return Ok(None);
    }
    loop {
        let system = cx.draw_expecting(prompt.clone(), deck, known.clone())?.system();
        if cx.stack_for(system) == deck || is_stray_kept(cx, system, deck)? {
            return Ok(Some(system));
        }
        cx.record("8.6.6", Change::MixedIn { deck, name: system.into() })?;
    }
}

/// Whether the players overrule 8.6.6 for a disc that they have drawn from the wrong stack.
fn is_stray_kept(cx: &mut Cx<'_>, system: SystemId, deck: Deck) -> Flow<bool> {
    let text =
        format!("{system} is not one of the {deck}, and no lane joins the quadrants. Overrule, and keep it?");
    cx.confirm(Prompt::new(Side::Independent, "stack-clash", "8.6.6", text), false)
}
