//! Ship and personnel battles, from bare numbers, named cards or remembered crews.

use egui::Ui;
use viewscreen_ccg::{Battle, Card, CardType, Fight, Figure, Inquiry, Question};

use super::picker::CardPicker;
use super::ruling::Told;
use super::{COLOURS, CardTable};
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

const MOST_FIGURE: u16 = 99;
const MOST_UNITS: usize = 40;
const ROLES: [&str; 2] = ["Attacker", "Defender"];
/// Where a card's WEAPONS, and its SHIELDS or STRENGTH, are printed.
const WEAPONS: usize = 1;
const LAST: usize = 2;

#[derive(Default)]
pub(super) struct BattleForm {
    is_hand_to_hand: bool,
    /// Whether the attacker is not the player whose turn it is.
    is_out_of_turn: bool,
    is_counter_attack: bool,
    is_permitted: bool,
    /// Of the facility at which the defending target is docked.
    dock_shields: u16,
    sides: [Force; 2],
    /// Makes the loser's random selection. It is drawn afresh for each battle.
    lot: Option<u32>,
    told: Told,
}

#[derive(Default)]
struct Force {
    /// Each is a card, and whoever is aboard it.
    units: Vec<(Card, Vec<Card>)>,
    picker: CardPicker,
    /// Its tactic's ATTACK and DEFENSE bonuses.
    tactic: [i16; 2],
    hull_lost_percent: u16,
    markers: String,
}

impl BattleForm {
    pub(super) fn show(&mut self, ui: &mut Ui, table: CardTable<'_>, out: &mut Outbox) {
        if let Some(is_hand_to_hand) =
            widgets::choose(ui, &self.is_hand_to_hand, [(false, "Ships"), (true, "Personnel")])
        {
            *self = Self { is_hand_to_hand, ..Self::default() };
        }
        let mover = table.state.whose_turn();
        let by = if self.is_out_of_turn { mover.opponent() } else { mover };
        widgets::columns_of(ui, 3, 300.0, |ui, column| {
            let Some(force) = self.sides.get_mut(column) else { return self.outcome(ui, table, by, out) };
            let player = [by, by.opponent()][column];
            widgets::title(
                ui,
                &format!("{}: {}", ROLES[column], table.state.name(player)),
                24.0,
                COLOURS[player.index()],
            );
            force.units(ui, ROLES[column], self.is_hand_to_hand);
            force.more_units(ui, table, player, ROLES[column], self.is_hand_to_hand);
            if !self.is_hand_to_hand {
                force.circumstances(ui, ROLES[column]);
            }
            if !self.is_hand_to_hand && column == 1 {
                figure(ui, "Docked at SHIELDS", "Dock", Icon::Starbase, &mut self.dock_shields);
            }
        });
    }

    fn outcome(&mut self, ui: &mut Ui, table: CardTable<'_>, by: viewscreen_ccg::Player, out: &mut Outbox) {
        widgets::heading(ui, "Outcome");
        let markers = self.sides.each_ref().map(|force| {
            let typed = force.markers.split([' ', ',', '%', '+']).filter(|it| !it.is_empty());
            typed.map(|it| it.parse().ok()).collect::<Option<Vec<u16>>>()
        });
        let is_bare = self.is_bare();
        match markers {
            _ if self.sides.iter().any(|force| force.units.is_empty()) => {
                _ = widgets::hint(ui, "Give each side at least one card.")
            }
            [Some(first), Some(second)] => {
                let inquiry = self.inquiry([first, second], is_bare);
                if self.told.rule(ui, table.state, by, inquiry, out).1 {
                    self.lot = None;
                }
            }
            _ => {
                _ = widgets::coloured(
                    ui,
                    "Type each damage marker's HULL percentage, such as 25 30.",
                    theme::AMBER,
                )
            }
        }
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut self.is_out_of_turn, "Swap players");
            if !is_bare {
                widgets::toggle(ui, &mut self.is_counter_attack, "Counter-attack");
                widgets::toggle(ui, &mut self.is_permitted, "A card allows the attack");
            }
        });
        if is_bare {
            widgets::hint(ui, "By the numbers: leaders, crews and the right to attack are not judged.");
        }
    }

    fn is_bare(&self) -> bool {
        let mut units = self.sides.iter().flat_map(|force| &force.units);
        units.any(|(card, crew)| card.affiliation.is_none() || (!self.is_hand_to_hand && crew.is_empty()))
    }

    fn inquiry(&mut self, markers: [Vec<u16>; 2], bare: bool) -> Inquiry {
        let (counter, permitted, lot) =
            (self.is_counter_attack, self.is_permitted, *self.lot.get_or_insert_with(rand::random));
        Inquiry::new(|enter| {
            let [attackers, defenders] = self.sides.each_ref().map(|force| {
                let unit = |(card, crew): &(Card, Vec<Card>)| {
                    Vec::from_iter([card].into_iter().chain(crew).map(&mut *enter))
                };
                Vec::from_iter(force.units.iter().map(unit))
            });
            if self.is_hand_to_hand {
                let (attackers, defenders) = (attackers.concat(), defenders.concat());
                return Question::Fight(Fight {
                    attackers,
                    defenders,
                    counter,
                    permitted,
                    bare,
                    victim: None,
                    lot: Some(lot),
                });
            }
            let dock = bare_card("the facility", CardType::Facility, [0, 0, self.dock_shields]);
            let docked = (self.dock_shields > 0).then(|| enter(&dock));
            let tactics = self.sides.each_ref().map(|force| force.tactic.to_vec());
            let hull = self.sides.each_ref().map(|force| 100 - force.hull_lost_percent);
            Question::Battle(Battle {
                attackers,
                defenders,
                counter,
                permitted,
                bare,
                docked,
                tactics,
                markers,
                hull,
            })
        })
    }
}

fn bare_card(name: &str, card_type: CardType, figures: [u16; 3]) -> Card {
    Card { name: name.to_owned(), card_type, attributes: figures.map(Figure::Known), ..Card::default() }
}

fn figure(ui: &mut Ui, label: &str, name: &str, icon: Icon, value: &mut u16) {
    let by = widgets::stepper(ui, label, &format!("{name} {label}"), (icon, theme::SKY), *value);
    *value = widgets::stepped(*value, by.unwrap_or(0), 0..=MOST_FIGURE);
}

impl Force {
    /// Every figure can be changed, for whatever the cards in play add.
    fn units(&mut self, ui: &mut Ui, role: &str, is_hand_to_hand: bool) {
        let shown: &[(usize, &str, Icon)] = match is_hand_to_hand {
            true => &[(LAST, "STRENGTH", Icon::Weapons)],
            false => &[(LAST, "SHIELDS", Icon::Shields), (WEAPONS, "WEAPONS", Icon::Weapons)],
        };
        let mut removed = None;
        for (index, (card, _)) in self.units.iter_mut().enumerate() {
            let label = if index == 0 && !is_hand_to_hand {
                format!("{} (target)", card.name)
            } else {
                card.name.clone()
            };
            widgets::split(
                ui,
                |ui| widgets::text(ui, &label),
                |ui| {
                    removed = Pill::round(Icon::Close, &format!("Remove {}", card.name))
                        .height(28.0)
                        .pressed(ui)
                        .then_some(index)
                        .or(removed);
                    for &(place, attribute, icon) in shown {
                        let (rect, _) =
                            ui.allocate_exact_size(egui::vec2(88.0, theme::TOUCH), egui::Sense::hover());
                        let (value, name) =
                            (&mut card.attributes[place], format!("{role} {} {attribute}", index + 1));
                        if let Some(by) =
                            widgets::stepper_in(ui, rect, &name, (icon, theme::SKY), &value.to_string())
                        {
                            *value = Figure::Known(widgets::stepped(
                                value.known().unwrap_or(0),
                                by,
                                0..=MOST_FIGURE,
                            ));
                        }
                    }
                },
            );
        }
        removed.map(|index| self.units.remove(index));
    }

    fn more_units(
        &mut self,
        ui: &mut Ui,
        table: CardTable<'_>,
        player: viewscreen_ccg::Player,
        role: &str,
        is_hand_to_hand: bool,
    ) {
        if self.units.len() >= MOST_UNITS {
            return;
        }
        let (card_type, noun) = if is_hand_to_hand {
            (CardType::Personnel, "STRENGTH")
        } else {
            (CardType::Ship, "WEAPONS and SHIELDS")
        };
        widgets::hint(
            ui,
            &format!("Add one with {noun}{}", if is_hand_to_hand { ", in the order revealed" } else { "" }),
        );
        widgets::row(ui, |ui| {
            for value in if is_hand_to_hand { 1..=12 } else { 4..=11 } {
                if Pill::new(&value.to_string())
                    .named(&format!("{role}: add {value}"))
                    .height(32.0)
                    .pressed(ui)
                {
                    let name = format!("{role} {}", self.units.len() + 1);
                    self.units.push((bare_card(&name, card_type, [0, value, value]), Vec::new()));
                }
            }
            for crew in table
                .state
                .crews
                .iter()
                .filter(|it| it.owner == player && (is_hand_to_hand || it.ship.is_some()))
            {
                match (Pill::new(&crew.name).icon(Icon::Plus).height(32.0).pressed(ui), &crew.ship) {
                    (false, _) => {}
                    (true, Some(ship)) if !is_hand_to_hand => {
                        self.units.push((ship.clone(), crew.members.clone()))
                    }
                    (true, _) => {
                        let mut fighters = Vec::from_iter(
                            crew.members
                                .iter()
                                .filter(|it| it.is(card_type))
                                .map(|it| (it.clone(), Vec::new())),
                        );
                        // 7.4.2: each side shuffles its personnel.
                        rand::seq::SliceRandom::shuffle(&mut fighters[..], &mut rand::rng());
                        self.units.extend(fighters);
                    }
                }
            }
        });
        let types =
            if is_hand_to_hand { &[CardType::Personnel][..] } else { &[CardType::Ship, CardType::Facility] };
        let named =
            table.list.and_then(|list| self.picker.show(ui, list, types, &format!("{role}: a card's name")));
        self.units.extend(named.map(|it| (it.card.clone(), Vec::new())));
    }

    fn circumstances(&mut self, ui: &mut Ui, role: &str) {
        for (bonus, (label, icon)) in
            self.tactic.iter_mut().zip([("Tactic ATTACK", Icon::Weapons), ("Tactic DEFENSE", Icon::Shields)])
        {
            let counter = |ui: &mut Ui| {
                let (rect, _) = ui.allocate_exact_size(egui::vec2(104.0, theme::TOUCH), egui::Sense::hover());
                widgets::stepper_in(
                    ui,
                    rect,
                    &format!("{role} {label}"),
                    (icon, theme::LILAC),
                    &bonus.to_string(),
                )
            };
            let by = widgets::split(ui, |ui| widgets::text(ui, label), counter).1;
            *bonus = (*bonus + by.unwrap_or(0) as i16).clamp(-20, 99);
        }
        let by = widgets::stepper(
            ui,
            "Target's HULL, %",
            &format!("{role} HULL"),
            (Icon::Ship, theme::SKY),
            100 - self.hull_lost_percent,
        );
        self.hull_lost_percent = widgets::stepped(self.hull_lost_percent, -5 * by.unwrap_or(0), 0..=95);
        widgets::field(ui, &mut self.markers, &format!("{role}: HULL % of each marker dealt"), f32::INFINITY);
    }
}
