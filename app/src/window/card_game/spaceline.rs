//! The spaceline, and whether a crew can fly its ship, reach a mission and solve it.

use egui::Ui;
use viewscreen_ccg::{
    Answer, Attempt, Card, CardList, CardType, Crew, Deed, Inquiry, Location, Move, Player, Quadrant,
    Question, Scored, Site, Source, State, Verdict,
};

use super::crews::CrewForm;
use super::picker::{self, CardPicker};
use super::ruling::Told;
use super::{COLOURS, CardTable, play};
use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

#[derive(Default)]
pub(super) struct SpacelineForm {
    /// Who seeds or asks, once players have said.
    player: Option<Player>,
    /// The turn in which they said it.
    said_at: usize,
    picker: CardPicker,
    /// A mission that is waiting for its place.
    placing: Option<Card>,
    selected: Option<usize>,
    /// Where the ship sets out from.
    start: Option<usize>,
    range_used: u16,
    is_rotated: bool,
    crews: CrewForm,
    dilemmas: Vec<Card>,
    dilemma_picker: CardPicker,
    told: [Told; 2],
}

impl SpacelineForm {
    pub(super) fn show(&mut self, ui: &mut Ui, table: CardTable<'_>, out: &mut Outbox) {
        let (state, Some(list)) = (table.state, table.list) else { return picker::needs_list(ui) };
        if std::mem::replace(&mut self.said_at, state.turns_ended) != state.turns_ended {
            (self.player, self.range_used) = (None, 0);
        }
        let mut player = self.player.unwrap_or(state.whose_turn());
        widgets::select(ui, &mut player, Player::BOTH.map(|it| (it, state.name(it))));
        self.player = Some(player);
        Quadrant::ALL.iter().for_each(|&quadrant| self.line(ui, state, quadrant, player, out));
        let mut crew = None;
        widgets::columns_of(ui, 3, 300.0, |ui, column| {
            match (column, &crew, self.selected.and_then(|id| state.location(id))) {
                (0, _, location) => {
                    self.seeding(ui, state, list, player, out);
                    location.into_iter().for_each(|it| self.location(ui, state, it, player, out));
                    widgets::heading(ui, "Crews");
                    crew = self.crews.show(ui, state, list, player, out);
                }
                (1, Some(crew), location) => self.flight(ui, state, crew, location, out),
                (_, Some(crew), Some(location)) => self.attempt(ui, state, list, crew, location, out),
                _ => {}
            }
        });
    }

    fn line(&mut self, ui: &mut Ui, state: &State, quadrant: Quadrant, owner: Player, out: &mut Outbox) {
        let (line, placing) =
            (state.spaceline(quadrant), self.placing.clone().filter(|it| it.quadrant == quadrant));
        if line.is_empty() && placing.is_none() {
            return;
        }
        widgets::heading(ui, &format!("{quadrant} Quadrant"));
        widgets::row(ui, |ui| {
            for at in 0..=line.len() {
                if let Some(mission) = &placing {
                    let ruling = state.placing(mission, Some(at)).rule(state.setup.format);
                    let overrule = !ruling.is_ok_and(|it| matches!(it.verdict, Verdict::Legal(_)));
                    let name = format!(
                        "{} in place {}",
                        if overrule { "Overrule, and seed it" } else { "Seed it" },
                        at + 1
                    );
                    let gap = Pill::round(Icon::Plus, &name).height(30.0);
                    if if overrule { gap.greyed() } else { gap.fill(theme::GOOD) }.pressed(ui) {
                        self.seed(
                            Deed::Place { owner, mission: Box::new(mission.clone()), at, overrule },
                            owner,
                            out,
                        );
                    }
                }
                let Some(&location) = line.get(at) else { continue };
                let Location { id, mission, .. } = location;
                let solved = state
                    .solver_of(*id)
                    .map(|it| format!(" · solved by {}", state.name(it)))
                    .unwrap_or_default();
                let detail = format!(
                    "{} · span {} · {}{solved}",
                    mission.mission_kind(),
                    mission.span,
                    mission.points
                );
                let colour =
                    if location.shared.is_some() { theme::LILAC } else { COLOURS[location.owner.index()] };
                let pill = Pill::new(&mission.name)
                    .detail(&detail)
                    .tinted(colour)
                    .selected(self.selected == Some(*id));
                match (pill.pressed(ui), &placing) {
                    (false, _) => {}
                    (true, Some(mission)) if location.owner != owner && location.shared.is_none() => {
                        self.seed(Deed::Share { id: *id, mission: Box::new(mission.clone()) }, owner, out)
                    }
                    (true, _) => (self.selected, self.dilemmas) = (Some(*id), Vec::new()),
                }
            }
        });
    }

    /// Players seed in turn.
    fn seed(&mut self, deed: Deed, owner: Player, out: &mut Outbox) {
        play(out, deed);
        (self.placing, self.player) = (None, Some(owner.opponent()));
    }

    fn seeding(&mut self, ui: &mut Ui, state: &State, list: &CardList, owner: Player, out: &mut Outbox) {
        if let Some(mission) = &self.placing {
            widgets::title(ui, &format!("Where does {} go?", mission.name), 22.0, theme::AMBER);
            widgets::hint(ui, "Press a green gap (4.2), or the opponent's mission at the same location.");
            self.placing.take_if(|_| Pill::new("Cancel").pressed(ui));
        } else if let Some(listed) = self.picker.show(ui, list, &[CardType::Mission], "Seed a mission") {
            let (mission, line) = (Box::new(listed.card.clone()), state.spaceline(listed.card.quadrant));
            match line.iter().find(|it| {
                it.owner != owner && it.shared.is_none() && it.mission.shares_location_with(&mission)
            }) {
                Some(twin) => self.seed(Deed::Share { id: twin.id, mission }, owner, out),
                None if line.is_empty() => {
                    self.seed(Deed::Place { owner, mission, at: 0, overrule: false }, owner, out)
                }
                None => self.placing = Some(*mission),
            }
        }
    }

    fn location(
        &mut self,
        ui: &mut Ui,
        state: &State,
        location: &Location,
        player: Player,
        out: &mut Outbox,
    ) {
        let mission = location.card_for(player);
        widgets::heading(ui, &mission.name);
        mission.requires.iter().for_each(|it| _ = widgets::text(ui, &it.to_string()));
        if !mission.unread.is_empty() {
            widgets::coloured(ui, &mission.unread, theme::AMBER);
        }
        widgets::row(ui, |ui| {
            let can_score =
                state.solver_of(location.id).is_none() && mission.points != 0 && !state.is_borg(player);
            if can_score
                && Pill::new(&format!("{} scores {}", state.name(player), mission.points))
                    .primary()
                    .pressed(ui)
            {
                let (name, site) = (mission.name.clone(), Some(Site::of(mission)));
                let scored = Scored {
                    name,
                    points: mission.points,
                    source: Source::Mission,
                    site,
                    location: Some(location.id),
                };
                play(out, Deed::Score { player, scored });
            }
            if Pill::new("The ship is here").selected(self.start == Some(location.id)).pressed(ui) {
                self.start = Some(location.id);
            }
            if Pill::new("Remove").pressed(ui) {
                play(out, Deed::Remove { id: location.id });
            }
        });
    }

    fn flight(&mut self, ui: &mut Ui, state: &State, crew: &Crew, to: Option<&Location>, out: &mut Outbox) {
        let Some(ship) = &crew.ship else { return };
        let path = self
            .start
            .and_then(|id| state.location(id))
            .zip(to)
            .map(|(from, to)| state.path(from, to))
            .unwrap_or_default();
        widgets::heading(ui, if path.len() > 1 { "Can it get there?" } else { "Can they fly it?" });
        let inquiry = Inquiry::new(|enter| {
            let (ship, crew) = (enter(ship), crew.members.iter().map(&mut *enter).collect());
            let path = path.iter().map(|it| enter(&it.mission)).collect();
            Question::Move(Move { ship, crew, path, used: self.range_used, rotated: self.is_rotated })
        });
        self.told[0].rule(ui, state, crew.owner, inquiry, out);
        let by = widgets::stepper(
            ui,
            "RANGE used this turn",
            "RANGE used",
            (Icon::Ship, theme::SKY),
            self.range_used,
        );
        self.range_used = widgets::stepped(self.range_used, by.unwrap_or(0), 0..=99);
        widgets::toggle(ui, &mut self.is_rotated, "Rotation damage");
    }

    fn attempt(
        &mut self,
        ui: &mut Ui,
        state: &State,
        list: &CardList,
        crew: &Crew,
        at: &Location,
        out: &mut Outbox,
    ) {
        widgets::heading(ui, "Can they solve it?");
        let inquiry = Inquiry::new(|enter| {
            Question::Attempt(Attempt {
                mission: enter(at.card_for(crew.owner)),
                team: crew.members.iter().map(&mut *enter).collect(),
                ship: crew.ship.as_ref().map(&mut *enter),
                theirs: at.owner != crew.owner && at.shared.is_none(),
                shared: state.is_shared(at),
                seeds: self.dilemmas.iter().map(&mut *enter).collect(),
                ..Attempt::default()
            })
        });
        if let (Some(Answer::Attempt { bonus, .. }), _) =
            self.told[1].rule(ui, state, crew.owner, inquiry, out)
            && bonus != 0
        {
            widgets::hint(ui, &format!("The dilemmas give {bonus} bonus points. Enter them under Score."));
        }
        self.dilemmas
            .retain(|it| !Pill::new(&it.name).detail(&it.unread).icon(Icon::Close).wide().pressed(ui));
        let met = self.dilemma_picker.show(ui, list, &[CardType::Dilemma], "A dilemma that they meet");
        self.dilemmas.extend(met.map(|it| it.card.clone()));
    }
}
