//! A Cube's Space Battle (15.2.3), against the Ships that the players say are there.

use super::look;
use crate::chapters::borg::activation::Activation;
use crate::chapters::borg::tech;
use crate::chapters::combat::{Circumstance, Contest, Engage, Party};
use crate::chapters::economy::SHIPS_IN_BOX;
use crate::procedure::{Choice, Cx, Flow, Origins, SMALLEST_FLEET, roster};
use crate::state::{Change, Counter, Group, State, Value};
use crate::vocabulary::{CardKind, DiscRule, FactionId, FleetSide, Sector, Side, SystemId, Topic, words};

const RULE: &str = "15.2.3";

/// Asks for the Ships that a Cube engages, and fights them. With `always_adjacent` that includes all next to it.
pub(in crate::chapters::borg) fn attack(
    cx: &mut Cx<'_>,
    activation: &mut Activation,
    cube: Sector,
    always_adjacent: bool,
) -> Flow {
    let whom = match always_adjacent {
        true => "all Ships in its Sector and next to it",
        false => "the Ships in its Sector or, failing those, all that are next to it",
    };
    let safe = cx.discs_with(DiscRule::HidesShips).into_iter().map(|it| format!(", except in the {it}"));
    let (lead, safe) = (std::mem::take(&mut activation.lead), safe.collect::<String>());
    let text = format!("{lead}The Cube attacks {whom}{safe}. Any Ships next to it, or in its Sector?");
    let options = cx.playing().map(|player| cx.player_option(player)).collect();
    let Some(owner) = cx.choose_or_decline(look(Topic::ShipsNearCube, RULE, text), "No Ships", options)?
    else {
        return Ok(());
    };
    let mut battle = Engage {
        contest: Contest::SpaceBattle,
        attacker: Box::new(Party::of(cx, Side::Borg)),
        defenders: Vec::new(),
        borg_worlds: cx.borg_worlds().count() as u8,
        aggressive: !activation.is_slow,
        hazard: 0,
        table_dice: cx.config.table_dice,
    };
    let mut next = Some(Addition::Party(owner));
    while let Some(addition) = next {
        add(cx, &mut battle, addition)?;
        let parties: Vec<String> =
            (0..battle.defenders.len()).map(|it| in_words(cx, &battle.defenders, it)).collect();
        let text = format!("So far: {}. Is there anything else?", parties.join("; "));
        next =
            cx.choose_or_decline(look(Topic::CubeBattle, RULE, text), "No: fight", additions(cx, &battle))?;
    }
    battle.defenders = in_turn_order(cx, std::mem::take(&mut battle.defenders))?;
    tech::offer_interruption(cx)?;
    let has_fallen = battle.resolve(cx, Some(activation.activator))?.cubes().next().is_none();
    if has_fallen { cx.record("9.2", Change::CubeRemoved { at: cube }) } else { Ok(()) }
}

/// Something more that bears on the battle. Most are about the Ships that were named last.
#[derive(Clone, Copy)]
enum Addition {
    /// Ships in a Sector of their own.
    Party(FactionId),
    /// More in the same Sector.
    Ships,
    Starbase,
    Circumstance(Circumstance),
    Phenomenon,
}

fn in_words(state: &State, parties: &[Party], index: usize) -> String {
    let party = &parties[index];
    let Some(owner) = party.side.player() else { return String::new() };
    let fleets = party.fleets.iter().map(|(&side, &ships)| state.ships_name(fleet_of(owner, side), ships));
    let loose = (party.loose_ships() > 0).then(|| words::count(party.loose_ships(), "Ship"));
    let pieces: Vec<String> =
        fleets.chain(loose).chain(party.starbase.then(|| "a Starbase".to_owned())).collect();
    let count_own = |parties: &[Party]| parties.iter().filter(|it| it.side == party.side).count();
    let numbered = (count_own(parties) > 1).then(|| format!(" in Sector {}", count_own(&parties[..=index])));
    let place = party.disc.map(|it| format!(" in {it}")).or(numbered).unwrap_or_default();
    let (name, level) = (state.side_name(owner), state.weapon_level(owner));
    format!("{name}, {}{place}, with Weapons {level}+", words::list(&pieces))
}

fn fleet_of(owner: FactionId, side: FleetSide) -> Group {
    Group { fleet: Some(side), ..Group::loose(owner, SystemId::default()) }
}

fn additions(state: &State, battle: &Engage) -> Vec<(Choice, Addition)> {
    let Some(party) = battle.defenders.last() else { return Vec::new() };
    let others = state.playing().map(|player| {
        let is_in = battle.defenders.iter().any(|it| it.side == player.into());
        let elsewhere = if is_in { " in another Sector" } else { "" };
        (
            Choice::new(player, format!("Ships of the {}{elsewhere}", state.side_name(player))),
            Addition::Party(player),
        )
    });
    let base = (Choice::new("starbase", "They are at a Starbase of theirs"), Addition::Starbase);
    // Whether they can Retreat is asked when they come to.
    let is_open = |it: &Circumstance| *it != Circumstance::Cornered && !party.circumstances.contains(it);
    let circumstances = battle.open_circumstances(&state.catalogue, party).into_iter().filter(is_open);
    std::iter::once((Choice::new("more", "More of theirs in that Sector"), Addition::Ships))
        .chain(others)
        .chain((!party.starbase).then_some(base))
        .chain(circumstances.map(|it| (Choice::new(it, it.to_string()), Addition::Circumstance(it))))
        .chain([(
            Choice::new("phenomenon", "They are, or the Cube is, in a Phenomenon"),
            Addition::Phenomenon,
        )])
        .collect()
}

fn add(cx: &mut Cx<'_>, battle: &mut Engage, addition: Addition) -> Flow {
    match addition {
        Addition::Party(owner) => {
            // A console that the app does not track is checked first.
            [Value::Counter(owner, Counter::Weapons), Value::Cards(owner)]
                .into_iter()
                .for_each(|it| cx.consult(it));
            battle.defenders.push(Party::of(cx, owner.into()));
            return add_ships(cx, battle);
        }
        Addition::Ships => return add_ships(cx, battle),
        Addition::Phenomenon => return add_phenomenon(cx, battle),
        Addition::Starbase => battle.defenders.last_mut().into_iter().for_each(|party| party.starbase = true),
        Addition::Circumstance(it) => {
            battle.defenders.last_mut().into_iter().for_each(|party| _ = party.circumstances.insert(it))
        }
    }
    Ok(())
}

/// One Fleet, or some loose Ships.
fn add_ships(cx: &mut Cx<'_>, battle: &mut Engage) -> Flow {
    let Some(owner) = battle.defenders.last().and_then(|party| party.side.player()) else { return Ok(()) };
    let text = format!(
        "Count one Fleet, or the loose Ships in one Sector. How many Ships have the {}?",
        cx.side_name(owner)
    );
    let counts = (1..=SHIPS_IN_BOX).map(|it| (Choice::new(it, it.to_string()), it)).collect();
    let count = cx.choose(look(Topic::ShipCount, RULE, text), counts)?.unwrap_or(1);

    let own = battle.defenders.iter().filter(|party| party.side == owner.into());
    let in_play: Vec<&str> =
        own.flat_map(|party| party.fleets.keys()).map(|side| side.card_number()).collect();
    let cards =
        cx.catalogue.cards_of(owner, CardKind::Fleet).filter_map(|card| Some((card.title(), card.side?)));
    let free = cards.filter(|(_, side)| count >= SMALLEST_FLEET && !in_play.contains(&side.card_number()));
    let options = free.map(|(title, side)| (Choice::new(side, title), side)).collect();
    let fleet = cx.choose_or_decline(look(Topic::ShipFleet, RULE, "Are they a Fleet?"), "No", options)?;
    if let Some(party) = battle.defenders.last_mut() {
        party.ships = party.ships.saturating_add(count);
        party.fleets.extend(fleet.map(|side| (side, count)));
    }
    fleet.map_or(Ok(()), |side| ask_crew(cx, fleet_of(owner, side), count))
}

/// Whose Ships are in a Fleet that takes claimed ones.
fn ask_crew(cx: &mut Cx<'_>, fleet: Group, size: u16) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let rivals: Vec<FactionId> =
        cx.players().iter().map(|it| it.faction).filter(|&it| it != fleet.owner).collect();
    let mut crew = Origins::default();
    for rival in rivals {
        let text = format!("How many of them were Ships of the {}?", cx.side_name(rival));
        let enlisted = cx.number(look(Topic::FleetCrew, rule, text), 0..=size - crew.total(), 0)?;
        crew = crew.with(rival, enlisted);
    }
    crew.write(cx, rule, mark)
}

fn add_phenomenon(cx: &mut Cx<'_>, battle: &mut Engage) -> Flow {
    let telling = battle.telling_discs(&cx.catalogue).into_iter().map(|disc| disc.name);
    let both = |disc: SystemId| {
        let ships = (Choice::new(disc, format!("The Ships: {disc}")), (disc, false));
        [ships, (Choice::new(format!("cube@{disc}"), format!("The Cube: {disc}")), (disc, true))]
    };
    let options = telling.chain(cx.discs_with(DiscRule::NoWarp)).flat_map(both).collect();
    let prompt =
        look(Topic::BattlePhenomenon, RULE, "Only these Phenomena change a battle. Who is in which?");
    let Some((disc, is_cube)) = cx.choose_or_decline(prompt, "None of them", options)? else { return Ok(()) };
    let party = if is_cube { Some(&mut *battle.attacker) } else { battle.defenders.last_mut() };
    party.into_iter().for_each(|party| party.disc = Some(disc));
    Ok(())
}

/// The Borg's Hits go round the players in Turn Order (9.8.3.4), which stays on their cards. Each party takes its
/// console as it stands now, after any correction.
fn in_turn_order(cx: &mut Cx<'_>, mut left: Vec<Party>) -> Flow<Vec<Party>> {
    let mut ordered: Vec<Party> = Vec::new();
    loop {
        let players = cx.playing().filter(|&it| left.iter().any(|party| party.side == it.into()));
        let options = players.map(|player| cx.player_option(player)).collect();
        let prompt = look(Topic::EarliestTurn, "9.8.3.4", "Which of these has the lowest Turn Order card?");
        let Some(next) = cx.choose(prompt, options)? else { return Ok(ordered) };
        for Party { side, ships, fleets, starbase, disc, circumstances, .. } in
            left.extract_if(.., |party| party.side == next.into())
        {
            ordered.push(Party { ships, fleets, starbase, disc, circumstances, ..Party::of(cx, side) });
        }
    }
}
