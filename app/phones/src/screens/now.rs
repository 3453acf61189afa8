//! The first tab: the battle under way, what the player can do, and what has just happened.

use maud::{Markup, html};
use viewscreen_engine::{Action, Combatant, Fight, Odds, Phase, Side, State};
use viewscreen_host::assist::is_free_play;
use viewscreen_host::play::{Story, StoryPoint, Target, Token, percent};

use super::widgets::{Button, colour, die, emblem, icon, line, resources};
use super::{Look, Showing, console, orders};

pub(super) fn show(it: Showing<'_>) -> Markup {
    let (latest, secret_lines) = (&it.position.latest, &it.view.secrets.lines);
    html! {
        @if let Some(fight) = &it.position.fight { (self::fight(it.state, fight, it.position.fight_odds.as_ref())) }
        @if let Some(opened) = &it.position.privacy.opened { p.instruction { (opened) } }
        @if !secret_lines.is_empty() {
            section.secret { h2 { (icon("lock")) "For your eyes only" } @for told in secret_lines { (line(told)) } }
        }
        (turn(it))
        @for story in latest.stories.iter().rev().filter(|_| it.position.fight.is_none()) { (self::story(it.state, story)) }
    }
}

/// Where to give orders, and those that need no place.
fn turn(it: Showing<'_>) -> Markup {
    let is_free = is_free_play(it.state);
    let Some(seat) =
        it.seat.filter(|&seat| it.game.waiting().is_none() && (is_free || it.state.is_turn_of(seat)))
    else {
        return html! {};
    };
    let (phase, offers) = (it.state.phase_of(seat).filter(|_| !is_free), orders::offers(it, None));
    let on_map = |label: String, target| Button::showing(label, &Look::Map { selected: Some(target) });
    let is_listed = |action: &Action| phase.is_some() && !console::is_trade(action);
    let reminders = it.position.consoles.get(&seat).into_iter().flat_map(|console| &console.reminders);
    html! {
        section.stack {
            @for reminder in reminders { p.about { (reminder.text) } }
            @if phase == Some(Phase::Building) {
                h2 { "Build at" }
                .chips {
                    @for system in it.state.systems().filter(|system| system.control == Some(seat)) {
                        (on_map(system.id.to_string(), Target::Sector(system.id.into())))
                    }
                }
            } @else if phase == Some(Phase::Command) {
                h2 { "Give orders to" }
                .chips {
                    @for &(group, count) in it.position.ships.iter().filter(|(group, _)| group.owner == seat) {
                        (on_map(it.state.ships_name(group, count), Target::Token(Token::Ships(group)))
                            .detail(format!("{}{}", if group.is_at_warp() { "Warp from " } else { "" }, it.state.sector_name(group.at))))
                    }
                }
            }
            (orders::allowed(it.state, offers.iter().filter(|offer| is_listed(&offer.order.action))))
        }
    }
}

fn story(state: &State, story: &Story) -> Markup {
    html! {
        section.story {
            h3 { (story.headline) }
            @for point in &story.points {
                @match point {
                    StoryPoint::Card { title, text } => article.card { h3 { (title) } p { (text) } },
                    StoryPoint::Instruction(text) => p.instruction { (text) },
                    StoryPoint::Dice { roller, faces, hits_on, prompt } => {
                        p.line { (prompt) }
                        .dice {
                            (emblem(state, *roller))
                            @for &face in faces { (die(Some(face), hits_on.is_some_and(|least| face >= least))) }
                        }
                    },
                    StoryPoint::Income(player, taken) => p.income { (emblem(state, *player)) "takes" (resources(*taken)) },
                    StoryPoint::Line(told) => (line(told)),
                }
            }
        }
    }
}

fn fight(state: &State, fight: &Fight, chances: Option<&Odds>) -> Markup {
    let side = |sides: &[Combatant]| sides.first().map_or(Side::Independent, |it| it.side);
    html! {
        section.fight {
            h2 {
                (if fight.is_invasion { "Invasion of " } else { "Battle at " }) (state.sector_name(fight.at))
                " · Round " (fight.round)
            }
            .sides {
                @for sides in [&fight.attackers, &fight.defenders] {
                    div { @for it in sides { (combatant(state, fight, it)) } }
                }
            }
            @if let Some(chances) = chances { (odds(state, chances, [side(&fight.attackers), side(&fight.defenders)])) }
        }
    }
}

fn combatant(state: &State, fight: &Fight, it: &Combatant) -> Markup {
    let counted =
        |count: u16, one: &str, many: &str| format!("{count} {}", if count == 1 { one } else { many });
    let cube = fight.cube.filter(|_| it.side == Side::Borg);
    let forces = [
        cube.map(|cube| format!("{} of 9 damage, Shields {}", cube.damage, cube.shields)),
        (cube.is_none() && it.ships > 0).then(|| counted(it.ships, "Ship", "Ships")),
        (it.structures > 0).then(|| counted(it.structures, "Structure", "Structures")),
        it.has_first_strike.then(|| "First Strike".to_owned()),
    ];
    html! {
        h3 { (emblem(state, it.side)) (state.side_name(it.side)) }
        p { (forces.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
        @for throw in &it.throws { p.needs { (counted(throw.dice, "die", "dice")) ", " (throw.needs) } }
        .dice { @for rolled in &it.last_roll { (die(rolled.face, rolled.is_hit)) } }
    }
}

pub(super) fn odds(state: &State, odds: &Odds, [attacker, defender]: [Side; 2]) -> Markup {
    html! {
        svg.shares viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true" {
            rect width=(format!("{:.3}", odds.attacker)) height="1" fill=(colour(state, attacker)) {}
            rect x=(format!("{:.3}", 1.0 - odds.defender)) width="1" height="1" fill=(colour(state, defender)) {}
        }
        @for ending in odds.endings.iter().filter(|ending| ending.chance > 1e-9) {
            p.figure { span { (ending.label) } b { @if odds.margin.is_some() { "about " } (percent(ending.chance)) } }
        }
    }
}
