//! A game, a table that the test lays pieces on, and the real detector between them.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use viewscreen_engine::*;
use viewscreen_host::demo::scenery;
use viewscreen_host::mirror::{Mirror, TableNotice};
use viewscreen_host::watch::{Follower, Sight};
use viewscreen_markers::render::{self, Camera, render};
use viewscreen_markers::{Picture, PieceSizes};

const FRAME: Duration = Duration::from_millis(250);

/// Three Fixed Systems and a Floating one, with room to explore from Earth.
pub(crate) const OPENING: &str = r#"
turn = "federation"
phase = "command"
area = { rectangle = { centre = [0, 0], width_mm = 760, height_mm = 560 } }
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [
  { name = "Earth", mm = [-200, 0], control = "federation", nodes = "PRC" },
  { name = "Kronos", mm = [280, 183], control = "klingon", nodes = "PRC" },
  { name = "Risa", mm = [280, 0] },
  { name = "Exo III", mm = [280, -151] },
  { name = "Izar", mm = [-200, 183] },
]
lanes = [["Kronos", "Risa", 3], ["Risa", "Exo III", 2], ["Earth", "Izar", 3]]
ships = [{ owner = "federation", at = "Earth", count = 2 }, { owner = "federation", at = "Earth", warp = 1 }]
"#;

pub(crate) struct Rig {
    pub(crate) game: Game,
    pub(crate) mirror: Mirror,
    /// What really lies on the table.
    pub(crate) truth: Layout,
    pub(crate) camera: Camera,
    pub(crate) dice: Chance<Xoshiro256PlusPlus>,
    pub(crate) follower: Follower,
    pub(crate) sight: Option<Sight>,
    /// Whose pieces stand on the table.
    pieces: State,
    now: Duration,
    rendered: Option<(render::Layout, Camera, Picture)>,
}

pub(crate) fn id(name: &str) -> SystemId {
    SystemId::new(name)
}

pub(crate) fn game_of(case: &str, adjust: impl FnOnce(&mut Config)) -> Game {
    let mut game = Case::parse(case).unwrap().into_game();
    let mut config = game.state().config().clone();
    config.table_decks.extend([Deck::Discs, Deck::Exploration]);
    adjust(&mut config);
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    game
}

impl Rig {
    /// The table lies as the game has it, and the camera has yet to look.
    pub(crate) fn unseen(game: Game) -> Self {
        Self {
            mirror: Mirror::new(&game),
            truth: game.state().layout(),
            camera: Camera { resolution: [1024, 720], height_mm: 680.0, ..Camera::default() },
            dice: Chance::new(Xoshiro256PlusPlus::seed_from_u64(1)),
            follower: Follower::new(PieceSizes::default()),
            sight: None,
            pieces: game.state().clone(),
            now: Duration::ZERO,
            rendered: None,
            game,
        }
    }

    pub(crate) fn of(case: &str, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut rig = Self::unseen(game_of(case, adjust));
        rig.wait(1.0);
        assert_eq!(rig.rules(), [""; 0]);
        rig
    }

    pub(crate) fn referee() -> Self {
        Self::of(OPENING, |_| ())
    }

    pub(crate) fn assist() -> Self {
        Self::of(OPENING, |config| config.mode = Mode::Assist)
    }

    /// As if the app had been closed and opened again.
    pub(crate) fn restart(&mut self) {
        self.game = Game::from_entries(self.game.entries().to_vec()).unwrap();
        (self.mirror, self.follower) =
            (Mirror::of_resumed_game(&self.game), Follower::new(PieceSizes::default()));
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        self.wait_with(seconds, |_| ());
    }

    pub(crate) fn wait_with(&mut self, seconds: f32, dress: impl FnOnce(&mut render::Layout)) {
        let mut table = scenery(&self.pieces, &self.truth);
        dress(&mut table);
        let kept = self.rendered.take().filter(|(old, camera, _)| *old == table && *camera == self.camera);
        let picture = kept.map_or_else(|| render(&table, &self.camera).unwrap().picture, |it| it.2);
        for _ in 0..(seconds / FRAME.as_secs_f32()) as u32 {
            self.now += FRAME;
            self.mirror.take_anchors().into_iter().for_each(|known| self.follower.anchor(&known));
            let sight = self.follower.see(picture.clone(), self.now);
            self.mirror.keep_up(&mut self.game, &sight, &mut self.dice).unwrap();
            self.sight = Some(sight);
        }
        self.rendered = Some((table, self.camera.clone(), picture));
    }

    pub(crate) fn lay_lane(&mut self, from: &str, to: Option<&str>, sectors: u8, degrees: i16) -> LaneId {
        let lane_id = LaneId(self.truth.lanes.keys().last().map_or(100, |last| last.0.max(99) + 1));
        self.truth.lanes.insert(lane_id, Lane { from: id(from), to: to.map(id), sectors, degrees });
        lane_id
    }

    pub(crate) fn discover(&mut self, from: &str, disc: &str, sectors: u8, degrees: i16) -> LaneId {
        self.swing(from, disc, sectors, degrees);
        self.lay_lane(from, Some(disc), sectors, degrees)
    }

    pub(crate) fn swing(&mut self, pivot: &str, disc: &str, sectors: u8, degrees: i16) {
        let mm = self.truth.discs[&id(pivot)].towards(degrees, self.truth.sizes.span_mm(sectors));
        self.truth.discs.insert(id(disc), mm);
    }

    pub(crate) fn shift(&mut self, disc: &str, degrees: i16, by_mm: f64) {
        self.truth.discs.entry(id(disc)).and_modify(|mm| *mm = mm.towards(degrees, by_mm));
    }

    pub(crate) fn play(&mut self, by: &str, action: impl Into<Action>) {
        let order = Order::new(by.into(), action);
        self.mirror.make_way(&mut self.game, &order, &mut self.dice).unwrap();
        let mut oracle = Mirror::oracle(Some(&self.mirror), &self.game, &mut self.dice);
        self.game.play(order, &mut oracle).unwrap();
    }

    pub(crate) fn explore_from_earth(&mut self) {
        let (earth, explore) = (Sector::System(id("Earth")), Some(Explore::NewLane));
        self.play("federation", ExitWarp { from: earth, to: earth, fleet: None, warp: None, explore });
    }

    pub(crate) fn answer(&mut self, answer: Answer) {
        self.game.answer(answer, &mut self.dice).unwrap();
    }

    pub(crate) fn topic(&self) -> &str {
        self.game.question().map_or("", |question| question.topic.as_str())
    }

    pub(crate) fn state(&self) -> &State {
        self.game.state()
    }

    pub(crate) fn entries(&self) -> usize {
        self.game.entries().len()
    }

    pub(crate) fn notices(&self) -> Vec<TableNotice> {
        self.mirror.notices().cloned().collect()
    }

    /// Each notice's rule or, lacking one, its kind.
    pub(crate) fn rules(&self) -> Vec<String> {
        let label =
            |it: &TableNotice| it.rule.map_or_else(|| format!("{:?}", it.kind), |rule| rule.to_string());
        self.mirror.notices().map(label).collect()
    }

    pub(crate) fn accept(&mut self) {
        self.mirror.accept(&self.notices()[0], &mut self.game, &mut self.dice).unwrap();
        self.wait(0.5);
    }

    pub(crate) fn sectors_between(&self, one: &str, other: &str) -> Option<u8> {
        let mut lanes = self.state().lanes_at(id(one));
        lanes.find(|(_, lane)| lane.other_end(id(one)) == Some(id(other))).map(|(_, lane)| lane.sectors)
    }

    /// The game has the table's discs, each as far from the others as it really is.
    #[track_caller]
    pub(crate) fn assert_mirrored(&self) {
        let layout = self.state().layout();
        assert_eq!(Vec::from_iter(layout.discs.keys()), Vec::from_iter(self.truth.discs.keys()));
        assert_eq!(layout.lanes.len(), self.truth.lanes.len(), "{:?}", layout.lanes);
        for (one, other) in
            layout.discs.keys().flat_map(|one| layout.discs.keys().map(move |other| (one, other)))
        {
            let [own, real] = [&layout, &self.truth].map(|it| it.discs[one].distance_mm(it.discs[other]));
            assert!((own - real).abs() < 9.0, "{one} to {other}: {own} for {real}");
        }
    }
}
