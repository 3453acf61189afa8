//! The sheets that the menu and the tools open.

mod ask;
mod battle;
mod checklist;
mod component;
mod disc_form;
mod doctor;
mod file;
pub(crate) mod house_rules;
mod map_keeping;
mod menu;
mod phones;
mod player;
mod print;
pub(crate) mod rules;
mod ruling;
mod solo;
mod tray;

pub(crate) use battle::BattlePage;
pub(crate) use component::ComponentPage;
pub(crate) use file::{FilePage, PathField};
pub(crate) use phones::PhonesPage;
use viewscreen_engine::{FactionId, Order};

use crate::window::client::{Client, Command, Sheet};
pub(crate) use ruling::by_warp;

/// The judge's word on an order, with the way to overrule it or to check what it depends on.
pub(crate) fn ruling(order: Order) -> Sheet {
    Sheet::of(ruling::RulingPage::of(order))
}

pub(crate) fn player(faction: FactionId) -> Sheet {
    Sheet::of(player::PlayerPage::of(faction))
}

/// The sheet that a command opens, if it opens one here.
pub(crate) fn opened_by(command: Command, client: Option<&Client>) -> Option<Sheet> {
    Some(match command {
        Command::Map => client.map(|_| Sheet::of(map_keeping::MapKeeping))?,
        Command::Camera if !client?.state().has_map() => Sheet::of(map_keeping::MapKeeping),
        Command::Solo => Sheet::of(solo::SoloPage::default()),
        Command::Menu => Sheet::of(menu::MainMenu),
        Command::Shortcuts => Sheet::of(menu::Shortcuts),
        Command::Doctor => Sheet::of(doctor::DoctorPage::new()),
        Command::Preferences => Sheet::of(menu::Preferences),
        Command::Print => Sheet::of(print::PrintPage::new()),
        Command::OpenFile => Sheet::of(file::FilePage::open()),
        Command::AddComponent => Sheet::of(ComponentPage::new(client)),
        Command::SaveAs => Sheet::of(file::FilePage::save_as(client?.host.session().path())),
        Command::Dice => client.map(|_| Sheet::of(tray::TrayPage))?,
        Command::Battle => Sheet::of(BattlePage::of(client?)),
        Command::MayI => Sheet::of(ask::AskPage::anything(client?.ui_state.actor)),
        Command::GameRules => Sheet::of(rules::RulesPage::of(client?.state().config())),
        Command::PackAway => client.map(|_| Sheet::of(crate::window::checks::PackAway::default()))?,
        Command::Join => client.map(|_| Sheet::of(crate::window::checks::Join::default()))?,
        Command::Checklist => client.map(|_| Sheet::of(checklist::Checklist::default()))?,
        _ => return None,
    })
}
