//! Forming the Alliances, seating them, and the order of the rest of the set-up.

use super::alliance::{Alliance, red_seats_mark};
use super::{frontier, nodes, trade};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Area, Change, Choice, Config, FactionId, PointMm, Side, Until, economy, words};

/// The players that a Dominion War needs.
pub const FEWEST_AT_WAR: usize = 4;
const RULE: &str = "Forming the Alliances";
/// From a Home System to the table's edge: room for its colonies on either hand.
const MARGIN_MM: f64 = 110.0;
/// The room that each player gets round a table with no edge.
const FRONTAGE_MM: f64 = 650.0;

#[derive(Clone, Copy, PartialEq)]
enum Selection {
    AsSeated,
    AtTable,
    ByLot,
}

/// Deals the Alliance Selection cards, and seats each Alliance together.
pub(crate) fn form_alliances(cx: &mut Cx<'_>) -> Flow {
    let players: Vec<FactionId> = cx.players.iter().map(|player| player.faction).collect();
    let options = vec![
        (Choice::new("seated", "As we sit: the first half against the rest"), Selection::AsSeated),
        (Choice::new("table", "We draw Alliance Selection cards"), Selection::AtTable),
        (Choice::new("app", "The app draws for us"), Selection::ByLot),
    ];
    let prompt = Prompt::new(Side::Independent, "alliances", RULE, "How are the Alliances formed?");
    if let Some(selection) = cx.choose(prompt, options)?.filter(|&it| it != Selection::AsSeated) {
        let mut dealt = deal(cx, &players, selection)?;
        dealt.sort_by_key(|(alliance, _)| *alliance);
        let count = economy::tally(dealt.iter().filter(|it| it.0 == Alliance::Red));
        cx.record(RULE, Change::Reseated(dealt.into_iter().map(|it| it.1).collect()))?;
        cx.record(RULE, Change::Marked { mark: red_seats_mark(), count, until: Until::Removed })?;
    }
    Alliance::BOTH.into_iter().try_for_each(|alliance| {
        let names: Vec<&str> = cx.members(alliance).map(|member| cx.side_name(member)).collect();
        let text = format!("The {alliance} Alliance sits together, clockwise: {}.", words::list(&names));
        cx.instruct(RULE, text)
    })
}

/// The deck has as many Red cards as Blue, so with an odd number of players one is left over.
fn deal(cx: &mut Cx<'_>, players: &[FactionId], selection: Selection) -> Flow<Vec<(Alliance, FactionId)>> {
    let mut deck = Alliance::BOTH.map(|it| vec![it; players.len().div_ceil(2)]).concat();
    let mut dealt: Vec<(Alliance, FactionId)> = Vec::new();
    for &player in players {
        let prompt = Prompt::new(player, "alliance", RULE, "Which Alliance Selection card is drawn?");
        let option = |key: String, card: Alliance| (Choice::new(key.to_lowercase(), card.to_string()), card);
        let drawn = if selection == Selection::ByLot {
            let cards = deck.iter().enumerate().map(|(index, &it)| option(format!("{it}-{index}"), it));
            cx.draw_lots(prompt, cards.collect())?
        } else {
            let colours = Alliance::BOTH.into_iter().filter(|it| deck.contains(it));
            cx.choose(prompt, colours.map(|it| option(it.to_string(), it)).collect())?
        };
        let index = deck.iter().position(|&card| Some(card) == drawn);
        dealt.extend(index.map(|index| (deck.remove(index), player)));
    }
    Ok(dealt)
}

/// Places for the Home Systems, clockwise and evenly spread along the table's edge.
pub(crate) fn war_homes(config: &Config, players: usize) -> Vec<PointMm> {
    let open_table = FRONTAGE_MM * players as f64 / std::f64::consts::PI + 2.0 * MARGIN_MM;
    let area = config.area.unwrap_or(Area::Circle { centre: PointMm(0, 0), diameter_mm: open_table as u16 });
    let at_margin = |degrees: i16| {
        let outwards = (0..u16::MAX).step_by(5).map(|mm| area.centre().towards(degrees, mm));
        outwards.take_while(|&at| area.depth_mm(at) >= MARGIN_MM).last().unwrap_or(area.centre())
    };
    // The first seat is in a corner, which leaves the most room on a square table.
    let mut rim: Vec<PointMm> = (90..450).map(at_margin).collect();
    let reach_mm = |index: &usize| rim.get(*index).map_or(0, |at| at.distance_mm(area.centre()) as i64);
    let corner = (0..90).max_by_key(reach_mm).unwrap_or(0);
    rim.rotate_left(corner);
    let mut walked_mm: f64 = 0.0;
    let steps = rim.iter().zip(rim.iter().cycle().skip(1));
    let walk: Vec<(f64, PointMm)> = steps
        .map(|(&at, &next)| {
            let before_mm = walked_mm;
            walked_mm += at.distance_mm(next);
            (before_mm, at)
        })
        .collect();
    let seat = |index: usize| walk.iter().find(|it| it.0 >= walked_mm * index as f64 / players as f64);
    (0..players).map(|index| seat(index).map_or(area.centre(), |it| it.1)).collect()
}

/// Everything between placing the Home Systems and dealing the starting assets.
pub(crate) fn build_civilisations(cx: &mut Cx<'_>, players: &[FactionId]) -> Flow {
    players.iter().try_for_each(|&player| frontier::found_colonies(cx, player))?;
    let pairs: Vec<(FactionId, FactionId)> =
        players.iter().filter_map(|&player| Some((player, cx.player_to_right(player)?))).collect();
    let (allied, opposed): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|it| cx.are_allied(it.0, it.1));
    for (rule, pairs) in [("Connecting Each Alliance", allied), ("Connecting Adversaries", opposed)] {
        pairs
            .into_iter()
            .try_for_each(|(player, right)| frontier::connect(cx, rule.into(), player, right))?;
    }
    players.iter().try_for_each(|&player| nodes::build_starting_nodes(cx, player))?;
    trade::exchange_agreements(cx, players)
}
