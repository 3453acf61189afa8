//! What the game makes of the pieces that the camera reads.

use viewscreen_engine::*;
use viewscreen_markers::vision::{Colour, PieceKind};

use super::staged::Staged;
use crate::assist::{Census, Check, Contents, Grounds, Item, Keeper, Palette, join_in_progress};

const GAME: &str = r#"
mode = "assist"
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [
  { name = "Earth", mm = [-183, 0], control = "federation", nodes = "PRC" },
  { name = "Risa", mm = [0, 0] },
  { name = "Kronos", mm = [183, 0], control = "klingon", nodes = "PRC" },
  { name = "Pulsar", mm = [0, 183] },
]
lanes = [["Earth", "Risa", 3], ["Kronos", "Risa", 3], ["Risa", "Pulsar", 3]]
open_lanes = [{ id = 9, from = "Risa", sectors = 2, degrees = 270 }]
ships = [
  { owner = "federation", at = "Earth", count = 3 },
  { owner = "klingon", at = "Kronos", count = 3 },
  { owner = "klingon", at = "Risa>#9:2" },
]
"#;

/// The record, and the table that it follows.
struct Evening {
    game: Game,
    table: Game,
    keeper: Keeper,
}

impl Evening {
    fn new() -> Self {
        let game = Case::parse(GAME).unwrap().into_game();
        Self { keeper: Keeper::new(&game), table: game.clone(), game }
    }

    fn state(&self) -> &State {
        self.game.state()
    }

    fn staged(&self) -> Staged {
        Staged::of(self.table.state())
    }

    fn on_table(&mut self, changes: impl Into<Vec<Change>>) {
        self.table.correct(changes.into(), "", &mut Silent).unwrap();
    }

    fn see(&mut self, staged: Staged) {
        self.keeper.see(Some(&staged.sight()));
        self.keeper.keep_up(&mut self.game);
    }

    fn look(&mut self) {
        self.see(self.staged());
    }

    fn grounds(&mut self, staged: Staged, action: impl Into<Action>) -> Grounds {
        let order = Order::new("klingon".into(), action);
        self.keeper.prepare(&mut self.game, &order, Some(&staged.sight()), &mut Silent).unwrap();
        Grounds::of(&self.game, &order, &self.keeper).unwrap()
    }

    fn confirm(&mut self, staged: Staged, at: Sector) {
        let check = Check { sectors: vec![Contents::of(self.table.state(), at)], ..Check::default() };
        self.keeper.offer(self.game.state(), &check.sectors, Some(&staged.sight()));
        self.game.correct(check.confirmation(self.game.state()), "", &mut Silent).unwrap();
        self.keeper.keep_up(&mut self.game);
    }

    fn differing(&self) -> Vec<Sector> {
        let census = |game: &Game, at| Census::of(&Contents::of(game.state(), at));
        self.state().sectors().filter(|&at| census(&self.game, at) != census(&self.table, at)).collect()
    }

    /// Those that the map marks.
    fn doubtful(&self) -> Vec<Sector> {
        self.state().sectors().filter(|&at| !self.state().is_sure_of(Value::Structures(at))).collect()
    }

    fn beside(&self, name: &str) -> Sector {
        self.state().adjacent(system(name))[0]
    }
}

fn system(name: &str) -> Sector {
    Sector::System(name.into())
}

fn ships(owner: &str, at: Sector) -> Group {
    Group::loose(owner.into(), at)
}

fn fleet(owner: &str, side: &str, at: Sector) -> Group {
    Group { fleet: Some(side.into()), ..ships(owner, at) }
}

fn moved(from: Group, to: Group, count: u16) -> Change {
    Change::ShipsMoved { from, to, count }
}

fn set(name: &str, feature: Feature) -> Change {
    Change::SystemSet { system: name.into(), feature }
}

fn asked(grounds: &Grounds) -> Vec<Sector> {
    grounds.check.sectors.iter().map(|contents| contents.at).collect()
}

#[test]
fn the_map_follows_many_moves_and_the_record_gets_one_entry() {
    let mut evening = Evening::new();
    let (entries, mut from) = (evening.game.entries().len(), ships("klingon", system("Kronos")));
    for at in [evening.beside("Kronos"), evening.beside("Earth"), system("Risa")] {
        evening.on_table([moved(from, ships("klingon", at), 2)]);
        evening.look();
        assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]));
        from.at = at;
    }
    assert_eq!(evening.game.entries().len(), entries);

    evening.game.play(Order::new("klingon".into(), RollDice { count: 1 }), &mut Silent).unwrap();
    let Entry::Step(seen) = &evening.game.entries()[entries] else { panic!() };
    let moves = seen.facts.iter().filter(|fact| !matches!(fact.change, Change::Doubted(_)));
    assert_eq!((&seen.cause, moves.count()), (&Cause::Camera, 2), "{seen:?}");
    assert_eq!(Game::from_entries(evening.game.entries().to_vec()).unwrap().state(), evening.state());

    (0..2).for_each(|_| evening.game.undo().unwrap());
    evening.look();
    assert_eq!(evening.differing(), [], "an undo does not move the pieces on the table");
    assert!(evening.game.can_redo());
}

#[test]
fn income_comes_from_the_nodes_seen_and_asks_only_about_an_unsure_planet() {
    let mut evening = Evening::new();
    let commission = moved(ships("klingon", system("Kronos")), fleet("klingon", "1A", system("Kronos")), 3);
    let colony = [Feature::Control(Some("klingon".into())), Feature::Nodes(Resources::new(0, 0, 1))];
    evening.on_table([&colony.map(|it| set("Risa", it))[..], &[commission]].concat());
    let unsure = evening.staged().unsure(evening.beside("Earth"), 0.3, 0.3).unsure(system("Earth"), 0.5, 1.0);
    assert_eq!(asked(&evening.grounds(unsure, Recharge {})), [system("Earth")]);

    let grounds = evening.grounds(evening.staged(), Recharge {});
    assert_eq!((asked(&grounds), grounds.sectors), (vec![], ["Earth", "Kronos", "Risa"].map(system).into()));
    let culture = evening.state().counter("klingon".into(), Counter::Culture);
    evening.game.play(Order::new("klingon".into(), Recharge {}), &mut Silent).unwrap();
    assert_eq!(evening.state().counter("klingon".into(), Counter::Culture), culture + 2);
}

#[test]
fn a_fleet_keeps_its_card_as_it_moves_and_its_size_is_asked_only_for_its_battle() {
    let mut evening = Evening::new();
    let (home, front) = (fleet("klingon", "2B", system("Kronos")), evening.beside("Earth"));
    let commission = [moved(ships("klingon", home.at), home, 3), Change::CubePlaced { at: system("Pulsar") }];
    evening.on_table(commission.clone());
    evening.game.correct(commission.into(), "", &mut Silent).unwrap();
    evening.look();
    evening.on_table([Change::ShipsRemoved { group: home, count: 3 }]);
    evening.look();
    evening.on_table([Change::ShipsPlaced { group: Group { at: front, ..home }, count: 5 }]);
    evening.look();
    assert_eq!(evening.state().fleet(home.owner, "2B".into()), Some(Group { at: front, ..home }));
    assert_eq!(evening.doubtful(), []);

    assert_eq!(asked(&evening.grounds(evening.staged(), BorgBuild {})), []);
    let battle = evening.grounds(evening.staged(), Battle { at: system("Earth") });
    assert_eq!((asked(&battle), battle.check.left_out), (vec![front], vec![]));
}

#[test]
fn the_borg_ask_about_whose_ships_and_not_about_how_many() {
    let mut evening = Evening::new();
    evening.on_table([Change::CubePlaced { at: system("Pulsar") }]);
    let near = evening.beside("Pulsar");
    let unsure = evening.staged().unsure(near, 0.5, 0.5).unsure(system("Earth"), 0.2, 1.0);
    let grounds = evening.grounds(unsure.unsure(evening.beside("Kronos"), 0.5, 0.5), BorgBuild {});
    assert_eq!(asked(&grounds), [near]);

    evening.game.correct(grounds.check.confirmation(evening.game.state()), "", &mut Silent).unwrap();
    evening
        .game
        .play(Order::new("klingon".into(), Activate { cube: system("Pulsar") }), &mut Silent)
        .unwrap();
    evening.game.answer(Answer::Draw("Move: Target [Home System] (2)".into()), &mut Silent).unwrap();
    let check = evening.game.question().map(|question| &question.ask);
    assert_eq!(check, Some(&Ask::Check(vec![Value::Sector(evening.beside("Kronos"))])));
}

#[test]
fn a_cube_is_never_added_on_a_guess_but_is_asked_about() {
    let (mut evening, at) = (Evening::new(), system("Pulsar"));
    evening.on_table([Change::CubePlaced { at }]);
    let grounds = evening.grounds(evening.staged().unsure(at, 0.6, 0.6), BorgBuild {});
    assert!(!evening.state().has_cube(at) && grounds.check.sectors[0].has_cube);
}

#[test]
fn a_move_that_the_app_made_waits_for_the_players_hands() {
    let mut evening = Evening::new();
    let (from, to) = (system("Pulsar"), evening.beside("Pulsar"));
    evening.on_table([Change::CubePlaced { at: from }]);
    evening.look();
    evening.game.correct(vec![Change::CubeMoved { from, to }], "", &mut Silent).unwrap();
    evening.on_table([Change::ShipsPlaced { group: ships("klingon", from), count: 1 }]);
    evening.look();
    assert_eq!((evening.state().cubes().collect(), evening.doubtful()), (vec![to], vec![]));
    assert_eq!(evening.state().ships_in("klingon".into(), from), 1);

    evening.grounds(evening.staged(), Recharge {});
    assert_eq!(evening.doubtful(), [from, to], "by the next ruling it should have been moved");
    evening.on_table([Change::CubeMoved { from, to }]);
    evening.look();
    assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]));
}

#[test]
fn what_players_confirm_outranks_the_reading_until_that_changes() {
    let (mut evening, at) = (Evening::new(), system("Earth"));
    let misread = |evening: &Evening| {
        let mut staged = evening.staged();
        staged.put(evening.state(), at, Item::Ship { owner: "federation".into(), is_at_warp: false });
        staged
    };
    evening.see(misread(&evening));
    assert_eq!(evening.differing(), [at]);
    evening.confirm(misread(&evening), at);
    evening.grounds(misread(&evening), Recharge {});
    assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]));

    evening.on_table([Change::ShipsRemoved { group: ships("federation", at), count: 2 }]);
    evening.look();
    assert_eq!(evening.differing(), []);
}

#[test]
fn a_covered_sector_keeps_its_pieces_and_an_unsure_one_its_nodes() {
    let mut evening = Evening::new();
    evening.look();
    let mut staged = evening.staged().unsure(system("Earth"), 0.0, 0.0).unsure(system("Kronos"), 0.4, 0.4);
    let earth = staged.place(system("Earth"));
    staged.table.pieces.retain(|piece| piece.place != earth && piece.kind == PieceKind::Ship);
    evening.see(staged);
    assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![system("Earth"), system("Kronos")]));
}

#[test]
fn painted_pieces_are_learnt_from_a_check_and_remembered() {
    let mut evening = Evening::new();
    let at = evening.beside("Earth");
    evening.on_table([moved(ships("klingon", system("Kronos")), ships("klingon", at), 1)]);
    let painted = |evening: &Evening| {
        let mut staged = evening.staged();
        let klingons = staged
            .table
            .pieces
            .iter_mut()
            .filter(|it| (it.kind, it.colour) == (PieceKind::Ship, Colour::Red));
        klingons.for_each(|piece| (piece.colour, piece.shade) = (Colour::Grey, [150, 155, 150]));
        staged
    };
    evening.see(painted(&evening));
    assert_eq!(evening.doubtful().len(), 3);
    evening.confirm(painted(&evening), at);
    assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]));

    let stored = serde_json::to_string(evening.keeper.palette()).unwrap();
    let mut next = Evening::new();
    next.keeper.use_palette(serde_json::from_str::<Palette>(&stored).unwrap());
    next.see(painted(&next));
    assert_eq!((next.differing(), next.doubtful()), (vec![], vec![]));
}

#[test]
fn the_table_as_laid_out_teaches_sets_that_have_swapped_colours_or_share_one() {
    for [federation, klingon] in [
        [(Colour::Red, [180, 40, 40]), (Colour::White, [190, 190, 195])],
        [(Colour::Blue, [30, 50, 130]), (Colour::Blue, [110, 170, 230])],
    ] {
        let painted = |evening: &Evening| {
            let mut staged = evening.staged();
            for piece in staged.table.pieces.iter_mut().filter(|it| it.kind != PieceKind::ResourceNode) {
                (piece.colour, piece.shade) =
                    if piece.colour == Colour::White { federation } else { klingon };
            }
            staged
        };
        let mut evening = Evening::new();
        let sight = painted(&evening).sight();
        evening.keeper.accept_table(evening.game.state(), Some(&sight));
        let sortie = |owner, home| moved(ships(owner, system(home)), ships(owner, system("Risa")), 1);
        evening.on_table([sortie("klingon", "Kronos"), sortie("federation", "Earth")]);
        evening.see(painted(&evening));
        assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]));
    }
}

#[test]
fn every_faction_is_known_by_its_own_colour_or_its_home_system() {
    for faction in Catalogue::built_in().factions().iter().filter(|it| it.id != "federation") {
        let seats = [faction.id, "federation".into()].map(|faction| Seat { faction, name: String::new() });
        let mut table = Game::new(NewGame { seats: seats.into(), ..Bot::new(0).new_game_of(2) }).unwrap();
        let mut config = table.state().config().clone();
        let mut bot = Bot::new(0);
        while table.state().stage() == Stage::SetUp {
            bot.step(&mut table).unwrap();
        }
        config.mode = Mode::Assist;
        table.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        let mut evening = Evening { keeper: Keeper::new(&table), game: table.clone(), table };
        evening.look();
        assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]), "{}", faction.id);
    }
}

#[test]
fn joining_takes_the_pieces_from_the_picture() {
    let mut evening = Evening::new();
    evening.keeper.await_pieces();
    evening.on_table([
        moved(
            ships("klingon", system("Kronos")),
            Group { warp: 2, ..fleet("klingon", "3A", system("Risa")) },
            3,
        ),
        set("Risa", Feature::Spire(Some(Spire::default()))),
        set("Earth", Feature::Starbase(Some(Starbase::default()))),
        Change::CubePlaced { at: evening.beside("Pulsar") },
    ]);
    evening.keeper.take_table(evening.game.state());
    evening.game.correct(join_in_progress(evening.game.state(), 5), "", &mut Silent).unwrap();
    evening.look();
    assert_eq!((evening.differing(), evening.doubtful()), (vec![], vec![]));
    let grounds = evening.grounds(evening.staged(), BorgBuild {});
    assert_eq!(asked(&grounds), [system("Risa")], "what its Spire holds is not seen");
}

#[test]
fn a_piece_that_cannot_be_there_is_named_with_its_rule_in_both_modes() {
    let (klingon, pulsar, kronos) = (FactionId::new("klingon"), system("Pulsar"), system("Kronos"));
    let cases = [
        (vec![(pulsar, Item::ControlNode(klingon))], "7.2"),
        (vec![(system("Risa"), Item::Node(Resource::Research)); 3], "7.3.1"),
        (vec![(kronos, Item::Starbase); 2], "12.2.1.1"),
        (vec![(pulsar, Item::Cube); 2], "15.3"),
        (
            vec![
                (kronos, Item::Starbase),
                (system("Risa"), Item::ControlNode(klingon)),
                (system("Risa"), Item::Starbase),
            ],
            "12.2.1.1",
        ),
    ];
    for (mode, (strays, rule)) in
        [Mode::Assist, Mode::Referee].into_iter().flat_map(|it| cases.iter().map(move |case| (it, case)))
    {
        let mut evening = Evening::new();
        let mut config = evening.state().config().clone();
        config.mode = mode;
        evening.game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        let mut staged = evening.staged();
        strays.iter().for_each(|&(at, item)| staged.put(evening.game.state(), at, item));
        evening.see(staged);
        let rules: Vec<_> = evening.keeper.objections().misplaced.iter().map(|it| it.rule.as_str()).collect();
        assert_eq!(rules, [*rule], "{mode}: {strays:?}");
        assert_eq!(evening.state().system("Pulsar".into()).unwrap().control, None);
    }
}

#[test]
fn a_referee_is_told_of_a_difference_and_the_record_stays() {
    let mut evening = Evening::new();
    let mut config = evening.state().config().clone();
    config.mode = Mode::Referee;
    evening.game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    evening.on_table([moved(ships("klingon", system("Kronos")), ships("klingon", system("Risa")), 1)]);
    evening.see(evening.staged().unsure(system("Kronos"), 0.5, 1.0));
    let texts: Vec<_> = evening.keeper.objections().differences.iter().map(|it| it.text.as_str()).collect();
    assert_eq!(texts, ["Risa has 1 Ship of the Klingons (recorded: 0)."]);
    assert_eq!((evening.differing().len(), evening.state().unknown().count()), (2, 0));

    evening.look();
    let changes = evening.keeper.objections().differences.iter().flat_map(|it| it.changes.clone()).collect();
    evening.game.correct(changes, "", &mut Silent).unwrap();
    assert_eq!(evening.differing(), []);
}
