//! Commands that need no argument. One table gives their names, icons and keys.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use viewscreen_engine::State;

use super::Outbox;
use crate::window::look::{Icon, Pill};

macro_rules! commands {
    ($($command:ident: $label:literal, $icon:ident $(, $modifiers:ident + $key:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($command,)*
        }

        impl Command {
            pub(crate) const ALL: &[Self] = &[$(Self::$command,)*];

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$command => $label,)* }
            }

            pub(crate) fn icon(self) -> Icon {
                match self { $(Self::$command => Icon::$icon,)* }
            }

            pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
                match self {
                    $(Self::$command => None$(.or(Some(KeyboardShortcut::new(Modifiers::$modifiers, Key::$key))))?,)*
                }
            }
        }
    };
}

commands! {
    Proceed: "Press the big button", Next, NONE + Space;
    Undo: "Undo", Undo, COMMAND + Z;
    Redo: "Redo", Redo, COMMAND + Y;
    Search: "Reference", Search, COMMAND + F;
    Dice: "Dice", Die, NONE + D;
    Battle: "Battle", Weapons, NONE + B;
    MayI: "May I?", Query, NONE + M;
    FreeHand: "Free hand", Hand, NONE + H;
    Log: "Log", Menu, NONE + L;
    Audit: "Audit", Clock, NONE + A;
    Dispute: "Was that legal?", Query, NONE + W;
    NextPlayer: "Act for the next player", Next, NONE + N;
    Threat: "Borg threat", Cube, NONE + T;
    Camera: "Camera", Camera, NONE + C;
    Phones: "Invite phones", Phone, NONE + I;
    Picture: "Camera picture", Card, NONE + P;
    Fit: "Fit the map", Fit, NONE + F;
    TurnMap: "Turn the map", Turn, NONE + R;
    ZoomIn: "Zoom in", Plus, NONE + PageUp;
    ZoomOut: "Zoom out", Minus, NONE + PageDown;
    LargerText: "Larger text", Plus, COMMAND + Equals;
    SmallerText: "Smaller text", Minus, COMMAND + Minus;
    TableView: "Table view", Fit, NONE + F11;
    Shortcuts: "Shortcuts", Query, NONE + F1;
    Doctor: "Check this computer", Tick;
    Back: "Close or deselect", Close, NONE + Escape;
    Menu: "Menu", Menu, NONE + F10;
    NewGame: "New game", Plus, COMMAND + N;
    NewPhoneGame: "New game with phones", Phone;
    Solo: "Solo game", Ship;
    OpenFile: "Open a file", Folder, COMMAND + O;
    CardGame: "The card game", Card;
    SaveAs: "Save elsewhere", Folder, COMMAND + S;
    Print: "Print discs", Disc, COMMAND + P;
    Teach: "Teach discs", Disc;
    Preferences: "Preferences", Menu, COMMAND + Comma;
    GameRules: "Rules of this game", Tick;
    Map: "The map", Disc;
    Checklist: "Set-up checklist", Tick;
    PackAway: "Pack away", Down;
    Join: "Join a game in progress", Next;
    AddComponent: "Add a Faction, disc or card", Plus;
    Home: "Leave this game", Back;
}

impl Command {
    /// Whether it has any use in this game.
    pub(crate) fn suits(self, state: &State) -> bool {
        use Command::*;
        let on_map = [
            MayI, FreeHand, Dispute, Threat, Picture, Fit, TurnMap, ZoomIn, ZoomOut, TableView, PackAway,
            Camera,
        ];
        state.has_map() || !on_map.contains(&self)
    }

    /// Whether it has any use in a battle away from any game.
    pub(crate) fn suits_practice(self) -> bool {
        use Command::*;
        [Proceed, Undo, Redo, Search, Log, LargerText, SmallerText, Back, NewGame, OpenFile, Home]
            .contains(&self)
    }

    pub(crate) fn pill(self) -> Pill<'static> {
        Pill::new(self.label()).icon(self.icon())
    }

    pub(crate) fn round(self) -> Pill<'static> {
        Pill::round(self.icon(), self.label())
    }

    /// Shows `pill` as the button for this command.
    pub(crate) fn button(self, ui: &mut Ui, pill: Pill<'_>, out: &mut Outbox) {
        if pill.pressed(ui) {
            out.push(self);
        }
    }
}

/// Plain keys are left alone while someone types, a sheet is open, or Space would press a focused button.
pub(crate) fn read_keys(ui: &Ui, is_sheet_open: bool, has_field: bool, out: &mut Outbox) {
    let is_typing = ui.text_edit_focused();
    let is_any_focused = ui.memory(|memory| memory.focused().is_some());
    let is_repeating =
        ui.input(|input| input.events.iter().any(|it| matches!(it, egui::Event::Key { repeat: true, .. })));
    let aliases = [
        (Command::Redo, KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)),
        (Command::LargerText, KeyboardShortcut::new(Modifiers::COMMAND, Key::Plus)),
    ];
    let listed = Command::ALL.iter().filter_map(|&command| Some((command, command.shortcut()?)));
    for (command, shortcut) in aliases.into_iter().chain(listed) {
        let is_letter = shortcut.modifiers.is_none() && shortcut.logical_key.name().len() == 1;
        let is_live = match command {
            // A key held down must not run through the turns.
            Command::Proceed => !is_sheet_open && !is_any_focused && !is_repeating,
            // A question's field, or the map's, always has the keyboard, and must not swallow Undo.
            Command::Undo | Command::Redo => !is_typing || (has_field && !is_sheet_open),
            _ => !(is_letter && (is_typing || is_sheet_open)),
        };
        if is_live {
            let presses =
                ui.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key));
            out.extend(std::iter::repeat_n(command, presses));
        }
    }
}
