//! A Combat under way: both sides, what each needs and why, the last dice, and the odds.

use egui::{Color32, Sense, Ui};
use viewscreen_engine::{Combatant, Fight, Odds, Side};
use viewscreen_host::play::percent;

use super::Playing;
use crate::window::look::{Icon, theme, widgets};

const MOST_DICE_DRAWN: usize = 30;

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, fight: &Fight) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let (kind, place) =
        (if fight.is_invasion { "Invasion of" } else { "Battle at" }, playing.state.sector_name(fight.at));
    widgets::title(ui, &format!("{kind} {place} · Round {}", fight.round), 24.0, theme::AMBER);
    widgets::columns_of(ui, 2, 170.0, |ui, column| {
        let sides = if column == 0 { &fight.attackers } else { &fight.defenders };
        sides.iter().for_each(|combatant| side(ui, playing, fight, combatant));
    });
    let colour = |sides: &[Combatant]| sides.first().map_or(theme::DIM, |it| playing.emblem(it.side).colour);
    if let Some(chances) = &playing.position.fight_odds {
        odds(ui, chances, [colour(&fight.attackers), colour(&fight.defenders)]);
    }
}

fn side(ui: &mut Ui, playing: Playing<'_>, fight: &Fight, combatant: &Combatant) {
    let emblem = playing.emblem(combatant.side);
    ui.horizontal(|ui| {
        emblem.show(ui, 26.0);
        widgets::title(ui, playing.state.side_name(combatant.side), 22.0, emblem.text_colour());
    });
    let counted = |count: u16, noun: &str| {
        (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
    };
    let cube = fight.cube.as_ref().filter(|_| combatant.side == Side::Borg);
    let forces = [
        cube.map(|cube| format!("Cube: {} of 9 damage, Shields {}", cube.damage, cube.shields)),
        counted(combatant.ships, "Ship").filter(|_| cube.is_none()),
        counted(combatant.structures, "Structure"),
        combatant.has_first_strike.then(|| "First Strike".to_owned()),
    ];
    widgets::title(ui, &forces.into_iter().flatten().collect::<Vec<_>>().join(" · "), 20.0, theme::TEXT);
    for throw in &combatant.throws {
        let dice = if throw.dice == 1 { "1 die".to_owned() } else { format!("{} dice", throw.dice) };
        ui.horizontal_wrapped(|ui| {
            widgets::title(ui, &format!("{dice}, {}", throw.needs), 22.0, theme::AMBER);
            widgets::hint(ui, &throw.working);
        });
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for die in combatant.last_roll.iter().take(MOST_DICE_DRAWN) {
            let shown = widgets::die(ui, die.face.unwrap_or(0), die.is_hit, 34.0, Sense::hover());
            if die.is_rerolled {
                Icon::Turn.paint(
                    ui.painter(),
                    shown.rect.right_top() + egui::vec2(-2.0, 2.0),
                    6.0,
                    theme::SKY,
                );
            }
        }
    });
}

fn odds(ui: &mut Ui, odds: &Odds, [attacker, defender]: [Color32; 2]) {
    let shares =
        [(odds.attacker, attacker), (odds.both + odds.neither, theme::LINE), (odds.defender, defender)];
    widgets::share_bar(ui, &shares.map(|(chance, colour)| (chance as f32, colour)));
    let endings = odds.endings.iter().filter(|ending| ending.chance > 1e-9);
    let endings: Vec<String> = endings.map(|it| format!("{} {}", it.label, percent(it.chance))).collect();
    let about = odds.margin.map(|margin| format!("Within {}: ", percent(margin))).unwrap_or_default();
    let summary = widgets::title(ui, &format!("{about}{}", endings.join("  ·  ")), 18.0, theme::TEXT);
    if !odds.assumptions.is_empty() {
        summary.on_hover_text(odds.assumptions.join("\n"));
    }
    if !odds.left_out.is_empty() {
        widgets::hint(ui, &format!("Not counted: {}", odds.left_out.join("; ")));
    }
}
