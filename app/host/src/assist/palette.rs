//! Whose a piece is, by its colour: the Faction's own to begin with, and then whatever players confirm.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use viewscreen_engine::{FactionId, State};
use viewscreen_markers::vision::{Colour, Piece, PieceKind};

use super::Contents;

/// What each plain name usually looks like.
const USUAL_SHADES: [(Colour, [u8; 3]); 13] = [
    (Colour::White, [200, 202, 205]),
    (Colour::Black, [35, 35, 38]),
    (Colour::Red, [175, 45, 40]),
    (Colour::Orange, [218, 124, 44]),
    (Colour::Yellow, [215, 184, 70]),
    (Colour::Green, [35, 125, 85]),
    (Colour::Blue, [56, 124, 195]),
    (Colour::Purple, [130, 75, 180]),
    (Colour::Teal, [45, 165, 165]),
    (Colour::Brown, [130, 85, 50]),
    (Colour::Lime, [140, 200, 70]),
    (Colour::Grey, [120, 120, 128]),
    (Colour::Pink, [225, 130, 170]),
];
/// A Faction's own colour counts as this many confirmed pieces, and as many of other colours overturn it.
const OWN_COLOUR_VOTES: u8 = 3;
/// Kept low, so that a repainted set is soon learnt.
const MOST_VOTES: u8 = 12;
/// How far apart, in sRGB, two readings of one plastic tend to be.
const SHADE_SPREAD: f32 = 25.0;
/// An owner is sure with this many times the support of the next.
const SURE_ODDS: f32 = 4.0;
/// A piece read with less confidence teaches nothing.
const LEAST_CONFIDENCE: f32 = 0.7;

/// Kept in the settings, since a group plays with the same box next time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Palette(Vec<Lesson>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Lesson {
    owner: FactionId,
    colour: Colour,
    shade: [u8; 3],
    votes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ownership {
    pub(super) owner: FactionId,
    pub(super) is_sure: bool,
}

pub(super) fn is_players(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Ship | PieceKind::Fleet | PieceKind::ControlNode)
}

impl Palette {
    /// The likeliest among those seated.
    pub(super) fn owner_of(&self, state: &State, piece: &Piece) -> Option<Ownership> {
        let lessons: Vec<_> = state.players().iter().flat_map(|it| self.beliefs(state, it.faction)).collect();
        let apart = |lesson: &Lesson| distance(lesson.shade, piece.shade);
        let support = |lesson: &Lesson| {
            f32::from(lesson.votes) * (-0.5 * (apart(lesson) / SHADE_SPREAD).powi(2)).exp().max(0.1)
        };
        let mut named: Vec<_> = lessons.iter().filter(|lesson| lesson.colour == piece.colour).collect();
        named.sort_by(|a, b| support(b).total_cmp(&support(a)));
        let (lesson, is_sure) = match named[..] {
            [] => (lessons.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)))?, false),
            [only] => (only, true),
            [best, next, ..] => (best, best.votes > 1 && support(best) >= SURE_ODDS * support(next)),
        };
        // Grey and tan are easily named white, and their shade gives them away.
        let is_nearer = |other: &&Lesson| {
            other.owner != lesson.owner && apart(other) < SHADE_SPREAD && apart(lesson) > 2.0 * SHADE_SPREAD
        };
        let rival = lessons.iter().find(is_nearer);
        Some(Ownership { owner: rival.unwrap_or(lesson).owner, is_sure: is_sure && rival.is_none() })
    }

    /// A player's lessons, and their Faction's own colour unless those have overturned it.
    fn beliefs(&self, state: &State, owner: FactionId) -> Vec<Lesson> {
        let mut lessons: Vec<_> = self.0.iter().copied().filter(|lesson| lesson.owner == owner).collect();
        let Some(faction) = state.catalogue().faction(owner) else { return lessons };
        let nearest = USUAL_SHADES.iter().min_by_key(|(_, shade)| distance(*shade, faction.colour) as u32);
        let Some(&(colour, shade)) = nearest else { return lessons };
        let is_overturned = lessons.iter().any(|lesson| lesson.votes >= OWN_COLOUR_VOTES);
        match lessons.iter_mut().find(|lesson| lesson.colour == colour) {
            Some(lesson) => lesson.votes = lesson.votes.saturating_add(OWN_COLOUR_VOTES),
            None if is_overturned => {}
            None => lessons.push(Lesson { owner, colour, shade, votes: OWN_COLOUR_VOTES }),
        }
        lessons
    }

    /// Takes in the pieces seen in a Sector whose contents the players have confirmed.
    pub(super) fn learn(&mut self, state: &State, confirmed: &Contents, seen: &[Piece]) {
        let clear =
            seen.iter().filter(|it| is_players(it) && !it.is_at_warp && it.confidence >= LEAST_CONFIDENCE);
        let (controls, ships): (Vec<&Piece>, Vec<_>) =
            clear.partition(|it| it.kind == PieceKind::ControlNode);
        let present = || confirmed.groups().filter(|(group, _)| !group.is_at_warp());
        let mut owners: BTreeSet<_> = present().map(|(group, _)| group.owner).collect();
        let mut taught = Vec::new();
        if let (&[piece], Some(owner)) = (controls.as_slice(), confirmed.control()) {
            taught.push((owner, piece));
        }
        // Pieces that are already known account for their owners. If one owner is left, the rest are theirs.
        let (mut strange, is_shared) = (Vec::new(), owners.len() > 1);
        let known = |piece| self.owner_of(state, piece).filter(|it| it.is_sure).map(|it| it.owner);
        for &piece in &ships {
            match known(piece).filter(|&owner| is_shared && present().any(|(group, _)| group.owner == owner))
            {
                Some(owner) => _ = owners.remove(&owner),
                None => strange.push(piece),
            }
        }
        if let [owner] = Vec::from_iter(owners)[..] {
            let own = present().filter(|(group, _)| group.owner == owner);
            let pieces: u16 = own.map(|(group, count)| group.fleet.map_or(count, |_| 1)).sum();
            // More than the player has means that some are misread, and nobody knows which.
            taught.extend(
                strange.iter().filter(|_| strange.len() <= pieces.into()).map(|&piece| (owner, piece)),
            );
        }
        taught.into_iter().for_each(|(owner, piece)| self.vote(owner, piece));
    }

    /// A Control Node of nobody's colour, on the Home System of a player with no lesson yet, is that player's.
    pub(super) fn presume(&mut self, state: &State, owner: FactionId, piece: &Piece) {
        let is_untaught = self.0.iter().all(|lesson| lesson.owner != owner);
        let is_strange = self.owner_of(state, piece).is_none_or(|it| !it.is_sure);
        if is_untaught && is_strange && piece.confidence >= LEAST_CONFIDENCE {
            self.vote(owner, piece);
        }
    }

    pub(super) fn forget(&mut self, owner: FactionId) {
        self.0.retain(|lesson| lesson.owner != owner);
    }

    fn vote(&mut self, owner: FactionId, piece: &Piece) {
        let mut is_new = true;
        for lesson in self.0.iter_mut().filter(|lesson| lesson.colour == piece.colour) {
            if lesson.owner == owner {
                let votes = u32::from(lesson.votes);
                let mean = |old: u8, new: u8| ((u32::from(old) * votes + u32::from(new)) / (votes + 1)) as u8;
                lesson.shade = [0, 1, 2].map(|channel| mean(lesson.shade[channel], piece.shade[channel]));
                (lesson.votes, is_new) = (lesson.votes.saturating_add(1).min(MOST_VOTES), false);
            } else if distance(lesson.shade, piece.shade) < SHADE_SPREAD {
                lesson.votes = lesson.votes.saturating_sub(1);
            }
        }
        self.0.retain(|lesson| lesson.votes > 0);
        self.0.extend(is_new.then_some(Lesson { owner, colour: piece.colour, shade: piece.shade, votes: 1 }));
    }
}

fn distance(one: [u8; 3], other: [u8; 3]) -> f32 {
    one.iter().zip(other).map(|(&a, b)| f32::from(a.abs_diff(b)).powi(2)).sum::<f32>().sqrt()
}
