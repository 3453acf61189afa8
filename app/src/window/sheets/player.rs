//! One player's whole console.

use egui::Ui;
use viewscreen_engine::{Change, Counter, FactionId, Skill, Standing, State, Status};
use viewscreen_host::{Deed, Secrets, Viewer};
use viewscreen_rival::Attitude;

use crate::window::client::{Client, Command, Outbox, Page, SheetContext};
use crate::window::describe::card_text;
use crate::window::look::{Pill, theme, widgets};
use crate::window::{dominion, edit};

const COUNTERS: [Counter; 10] = [
    Counter::Production,
    Counter::Research,
    Counter::Culture,
    Counter::Ascendancy,
    Counter::Commands,
    Counter::Weapons,
    Counter::Shields,
    Counter::Mulligans,
    Counter::StarbasesCommissioned,
    Counter::ClaimedShips,
];

pub(super) struct PlayerPage {
    faction: FactionId,
    shows_secrets: bool,
    new_name: String,
}

impl Page for PlayerPage {
    fn title(&self, context: SheetContext<'_>) -> String {
        context.client.map_or("", |client| client.state().side_name(self.faction)).to_owned()
    }

    fn width(&self) -> f32 {
        900.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        widgets::columns(ui, 2, |ui, column| match column {
            0 => {
                self.attitudes(ui, client);
                self.purchases(ui, client, out);
                self.prospects(ui, client, out);
                self.counters(ui, client, out);
                self.seat(ui, client.state(), out);
            }
            _ => {
                self.played_by(ui, client.state(), out);
                self.cards(ui, client, out);
            }
        });
    }
}

impl PlayerPage {
    pub(super) fn of(faction: FactionId) -> Self {
        Self { faction, shows_secrets: false, new_name: String::new() }
    }

    fn played_by(&self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        widgets::heading(ui, "Played by");
        if !state.has_map() {
            widgets::hint(ui, "The computer can take this seat, but it needs the map.");
            return Command::Map.button(ui, Pill::new("Take up a map"), out);
        }
        let (mut config, levels) =
            (state.config().clone(), Skill::ALL.map(|it| (Some(it), format!("{it} computer"))));
        let options = [(None, "A person".to_owned())].into_iter().chain(levels);
        match widgets::choose(ui, &config.computer(self.faction), options) {
            Some(Some(skill)) => {
                config.computers.insert(self.faction, skill);
                config.untracked.clear();
            }
            Some(None) => _ = config.computers.remove(&self.faction),
            None => {}
        }
        if !state.config().suits_computers() {
            widgets::hint(ui, "For the computer, the app also keeps Resources, Advancements and Turn Order.");
        }
        out.extend((config != *state.config()).then(|| Deed::Correct(state.reconfiguring(config))));
    }

    fn attitudes(&self, ui: &mut Ui, client: &Client) {
        let state = client.state();
        if state.config().computer(self.faction).is_none() {
            return;
        }
        widgets::heading(ui, "Its attitude");
        for other in state.playing().filter(|&it| it != self.faction) {
            let Attitude { stance, reason } = client.host.attitude(self.faction, other);
            widgets::text(ui, &format!("{stance} to the {}, because {reason}.", state.side_name(other)));
        }
    }

    fn purchases(&self, ui: &mut Ui, client: &Client, out: &mut Outbox) {
        let console = client.now.position.consoles.get(&self.faction);
        let Some(purchases) = console.map(|it| &it.purchases).filter(|it| !it.is_empty()) else { return };
        widgets::heading(ui, "Pay for");
        widgets::row(ui, |ui| {
            for purchase in purchases {
                let cost = purchase.cost.to_string();
                let pill = Pill::new(&purchase.label).detail(&cost);
                let pill = if purchase.is_allowed { pill } else { pill.greyed() };
                out.extend(pill.pressed(ui).then(|| Deed::Play(purchase.order.clone())));
            }
        });
    }

    fn prospects(&self, ui: &mut Ui, client: &Client, out: &mut Outbox) {
        let (state, player) = (client.state(), self.faction);
        let Some(console) = client.now.position.consoles.get(&player) else { return };
        dominion::console(ui, state, player, out);
        widgets::heading(ui, "Victory");
        for it in &console.victories {
            let home = if it.lacks_home { ", and their Home System back" } else { "" };
            widgets::text(
                ui,
                &format!("{}: {} of {} {}{home} ({})", it.victory, it.have, it.need, it.measure, it.rule),
            );
            widgets::share_bar(
                ui,
                &[((f32::from(it.have) / f32::from(it.need.max(1))).min(1.0), theme::AMBER)],
            );
        }
        widgets::heading(ui, "Next income");
        widgets::title(ui, &console.income.to_string(), 20.0, theme::TEXT);
        for item in &console.income_items {
            let source = widgets::capitalised(&item.source);
            let sign = if item.is_deducted { "less " } else { "" };
            widgets::hint(ui, &format!("{source}: {sign}{} ({})", item.resources, item.rule));
        }
    }

    fn counters(&self, ui: &mut Ui, client: &Client, out: &mut Outbox) {
        let (state, player) = (client.state(), self.faction);
        let Some(console) = client.now.position.consoles.get(&player) else { return };
        widgets::heading(ui, "Counters");
        for counter in COUNTERS {
            let label = match counter {
                Counter::Commands => format!("Commands ready, of {}", console.commands),
                Counter::Weapons => format!("Weapons upgrades, to {}+", console.weapon_level),
                _ => counter.to_string(),
            };
            edit::counter(ui, state, player, counter, &label, out);
        }
        edit::memos(ui, state, &[player.into()], out);
        widgets::heading(ui, "Trade Agreements held");
        edit::agreements(ui, state, player, out);
    }

    fn seat(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        let player = self.faction;
        let Some(seated) = state.player(player) else { return };
        widgets::heading(ui, "Player");
        let field = widgets::field(ui, &mut self.new_name, "New name, then Enter", f32::INFINITY);
        if widgets::entered(&field) {
            out.push(Change::Seated {
                player,
                name: std::mem::take(&mut self.new_name).trim().chars().take(60).collect(),
                home: seated.home,
            });
        }
        let assimilated = match seated.status {
            status @ Status::Assimilated { .. } => status,
            _ => Status::Assimilated { round: state.round() },
        };
        let options = [
            (Status::Playing, "Playing"),
            (Status::Exterminated, "Exterminated"),
            (assimilated, "Assimilated"),
        ];
        out.extend(
            widgets::choose(ui, &seated.status, options).map(|status| Change::StatusSet { player, status }),
        );
    }

    fn cards(&mut self, ui: &mut Ui, client: &Client, out: &mut Outbox) {
        let (state, player) = (client.state(), self.faction);
        self.secrets(ui, client);
        widgets::heading(ui, "Cards");
        edit::cards(ui, state, player, out);
        widgets::heading(ui, "Special Rules");
        for card in state.catalogue().special_rules(player) {
            widgets::card(ui, theme::PEACH, |ui| {
                widgets::title(ui, &card.title(), 20.0, theme::TEXT);
                card_text(ui, card);
            });
        }
        let settled =
            state.catalogue().cards().iter().filter(|card| state.standing(player, card.id) != Standing::Ask);
        for card in settled.filter(|card| state.holding(player, card.id).is_none()) {
            if Pill::new(&format!("Ask again about {}", card.title())).pressed(ui) {
                out.push(Change::StandingSet { player, card: card.id, standing: Standing::Ask });
            }
        }
    }

    fn secrets(&mut self, ui: &mut Ui, client: &Client) {
        let Secrets { cards, turn_cards, .. } = client.host.view(Viewer::Seat(self.faction)).secrets;
        if (cards.is_empty() && turn_cards.is_empty())
            || client.state().config().computer(self.faction).is_some()
        {
            return;
        }
        widgets::heading(ui, "Secrets");
        widgets::toggle(ui, &mut self.shows_secrets, "Show them; everyone else, look away");
        if self.shows_secrets {
            turn_cards
                .iter()
                .for_each(|number| drop(widgets::text(ui, &format!("Turn Order card {number}"))));
            for card in cards.into_iter().filter_map(|card| client.state().catalogue().card(card)) {
                widgets::title(ui, &card.title(), 20.0, theme::TEXT);
                card_text(ui, card);
            }
        }
    }
}
