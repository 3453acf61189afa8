//! A game's twin, which differs from it only in secrets.

use std::collections::BTreeMap;

use viewscreen_engine::{Audience, Change, Entry, FactionId, Game};

/// The same game with every secret that `own` may not see made another. Notes which kinds there were.
pub(crate) fn with_other_secrets(game: &Game, own: FactionId, kinds: &mut BTreeMap<&str, usize>) -> Game {
    let (state, mut entries) = (game.state(), game.entries().to_vec());
    let steps =
        entries.iter_mut().filter_map(|it| if let Entry::Step(step) = it { Some(step) } else { None });
    let facts = steps.flat_map(|step| &mut step.facts);
    for fact in facts.filter(|it| ![Audience::Everyone, Audience::Player(own)].contains(&it.audience())) {
        let kind = match &mut fact.change {
            Change::CardHeld { player, card, .. } if state.secret_cards(*player).contains(card) => {
                let held = state.catalogue().card(*card).unwrap();
                let mut alike = state.catalogue().cards().iter().filter(|it| it.kind == held.kind);
                *card = alike.find(|it| state.holder(it.id).is_none()).unwrap().id;
                "a card"
            }
            Change::TurnCardsSet(cards) => {
                let mut hidden = cards.iter_mut().filter(|it| !it.revealed && it.holder != own.into());
                let (Some(first), Some(last)) = (hidden.next(), hidden.last()) else { continue };
                std::mem::swap(&mut first.holder, &mut last.holder);
                "Turn Order"
            }
            Change::Answered { said, .. } => {
                *said = "Something else".to_owned();
                "an answer"
            }
            _ => continue,
        };
        *kinds.entry(kind).or_default() += 1;
    }
    Game::from_entries(entries).unwrap()
}
