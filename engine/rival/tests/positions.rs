//! Positions with one plainly right move. The Klingons' whole turn is played, at the hardest level.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use viewscreen_engine::{
    Answer, Bot, Case, Change, FactionId, Game, Oracle, Origin, Players, Question, Silent, Skill, State,
    SystemId,
};
use viewscreen_rival::{Level, Match, Rival};

const CHAIN: &str = r#"lanes = [["Kronos", "Risa", 2], ["Risa", "Romulus", 2], ["Earth", "Izar", 4]]"#;

struct Table(Rival, Bot);

impl Oracle for Table {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let own = self.0.answer(state, question, Skill::Hard);
        own.map(|it| (it, Origin::App)).or_else(|| self.1.answer(state, question))
    }
}

struct Turn {
    game: Game,
    /// Each order's name and label.
    orders: Vec<String>,
}

/// `own` and `rival` are more keys for the Klingons and the Romulans.
fn turn(phase: &str, own: &str, rival: &str, more: &str) -> Turn {
    let keys = |keys: &str| if keys.is_empty() { String::new() } else { format!(", {keys}") };
    let text = format!(
        r#"turn = "klingon"
        phase = "{phase}"
        round = 5
        borg = {{ level = "no-borg" }}
        players = [{{ faction = "klingon"{} }}, {{ faction = "romulan"{} }}, {{ faction = "federation" }}]
        {CHAIN}
        {more}"#,
        keys(own),
        keys(rival)
    );
    turn_of(Case::parse(&text).unwrap().into_game())
}

fn turn_of(mut game: Game) -> Turn {
    let (mut bot, mut orders) = (Bot::new(1), Vec::new());
    while let Some(decision) = Rival::of(&game).decide(game.state(), klingon(), Skill::Hard) {
        assert!(!decision.why.is_empty());
        orders.push(format!("{}: {}", decision.order.action.name(), decision.order.label(game.state())));
        let mut table = Table(Rival::of(&game), bot);
        game.play(decision.order, &mut table).unwrap();
        bot = table.1;
    }
    Turn { game, orders }
}

fn klingon() -> FactionId {
    "klingon".into()
}

fn ships(groups: &[(&str, &str, u8)]) -> String {
    let groups = groups
        .iter()
        .map(|(owner, at, count)| format!(r#"{{ owner = "{owner}", at = "{at}", count = {count} }}"#));
    format!("ships = [{}]\n", Vec::from_iter(groups).join(", "))
}

fn risa(control: &str, keys: &str) -> String {
    format!(r#"systems = [{{ name = "Risa", control = "{control}", {keys} }}]"#)
}

impl Turn {
    fn has(&self, name: &str, words: &str) -> bool {
        self.orders.iter().any(|it| it.starts_with(name) && it.contains(words))
    }

    #[track_caller]
    fn does(&self, name: &str, words: &str) -> &Self {
        assert!(self.has(name, words), "no {name} {words}: {:#?}", self.orders);
        self
    }

    #[track_caller]
    fn never(&self, name: &str) -> &Self {
        assert!(!self.has(name, ""), "{name}: {:#?}", self.orders);
        self
    }

    #[track_caller]
    fn keeps_at_home(&self, least: u16) {
        let count = self.game.state().ships_in(klingon(), SystemId::from("Kronos"));
        assert!(count >= least, "{count} at home: {:#?}", self.orders);
    }
}

#[test]
fn it_takes_the_win() {
    turn("building", "ascendancy = 4, culture = 5", "", "").does("ascend", "");
}

#[test]
fn it_ascends_twice_for_the_win() {
    assert_eq!(
        turn("building", "ascendancy = 3, culture = 10", "", "").game.state().ascendancy(klingon()),
        5
    );
}

#[test]
fn it_spends_no_culture_that_the_win_needs() {
    let more = ships(&[("klingon", "Risa", 2)]);
    let turn = turn("building", "ascendancy = 4, culture = 5, production = 6", "", &more);
    assert_eq!(turn.game.state().ascendancy(klingon()), 5, "{:#?}", turn.orders);
}

#[test]
fn it_invades_a_third_home_system_for_supremacy() {
    let more = ships(&[("klingon", "Romulus", 8)])
        + r#"systems = [{ name = "Earth", control = "klingon", nodes = "P" }]"#;
    turn("command", "weapons = 2", "", &more).does("invade", "Romulus");
}

#[test]
fn it_builds_to_save_its_home_system() {
    let more = ships(&[("romulan", "Kronos>Risa:2", 3), ("klingon", "Kronos", 1)]);
    turn("building", "production = 6", "", &more).does("build", "Kronos").keeps_at_home(3);
}

#[test]
fn it_clears_the_way_to_a_third_home_system() {
    let more = ships(&[("romulan", "Romulus", 1), ("klingon", "Romulus", 8)])
        + r#"systems = [{ name = "Earth", control = "klingon", nodes = "P" }]"#;
    turn("command", "weapons = 2", "", &more).does("battle", "Romulus");
}

#[test]
fn its_guard_stays_while_it_is_about_to_win() {
    let more = ships(&[("romulan", "Kronos>Risa:1", 4), ("klingon", "Kronos", 4)]);
    turn("command", "ascendancy = 4, culture = 4", "weapons = 2", &more).keeps_at_home(4);
}

#[test]
fn it_retakes_its_home_system() {
    let more = ships(&[("klingon", "Kronos", 7)])
        + r#"systems = [{ name = "Kronos", control = "romulan", nodes = "PC" }]"#;
    turn("command", "weapons = 1", "", &more).does("invade", "Kronos");
}

#[test]
fn it_does_not_attack_at_five_per_cent() {
    turn("command", "", "weapons = 2", &ships(&[("klingon", "Risa", 2), ("romulan", "Risa", 6)]))
        .never("battle");
}

#[test]
fn it_does_not_attack_shields_that_it_cannot_hit() {
    let more = ships(&[("klingon", "Risa", 3), ("romulan", "Risa", 5)]);
    turn("command", "", "shields = 3, weapons = 2", &more).never("battle");
}

#[test]
fn it_does_not_invade_a_fortress_with_one_ship() {
    let more = ships(&[("klingon", "Romulus", 1)]);
    turn("command", "", "weapons = 2, shields = 1", &more).never("invade");
}

#[test]
fn it_invades_a_rich_colony_that_has_no_guard() {
    let more = ships(&[("klingon", "Risa", 6)]) + &risa("romulan", r#"nodes = "CC""#);
    turn("command", "weapons = 1", "", &more).does("invade", "Risa");
}

#[test]
fn it_strikes_at_the_home_of_a_rival_who_is_about_to_win() {
    let more = ships(&[("klingon", "Risa>Romulus:2", 6), ("romulan", "Romulus", 3)]);
    turn("command", "weapons = 1", "ascendancy = 4, culture = 5", &more).does("battle", "Romulus");
}

#[test]
fn it_colonises_the_planet_that_it_orbits() {
    turn("building", "culture = 1, production = 2", "", &ships(&[("klingon", "Risa", 1)]))
        .does("colonise", "Risa");
}

#[test]
fn it_builds_a_node_on_a_bare_colony() {
    let more = ships(&[("klingon", "Risa", 2), ("klingon", "Kronos", 3)]) + &risa("klingon", r#"nodes = """#);
    turn("building", "production = 4, research = 3, culture = 2", "", &more).does("build", "Node at Risa");
}

#[test]
fn it_builds_ships_when_it_has_none() {
    turn("building", "production = 4", "", "").does("build", "Ship");
}

#[test]
fn it_explores_with_idle_ships() {
    let turn = turn("command", "culture = 1", "", &ships(&[("klingon", "Kronos", 3)]));
    assert!(turn.game.state().lanes().count() > 3 || turn.has("", "Risa"), "{:#?}", turn.orders);
}

#[test]
fn it_spends_a_heap_of_research() {
    let turn = turn("building", "research = 12, production = 1", "", &ships(&[("klingon", "Kronos", 8)]));
    assert!(turn.game.state().reserves(klingon()).research < 12, "{:#?}", turn.orders);
}

#[test]
fn it_takes_an_easy_civilisation() {
    let more = ships(&[("klingon", "Risa", 1), ("romulan", "Romulus", 5)])
        + r#"systems = [{ name = "Risa", civilisation = 1, nodes = "C" }]"#;
    let turn = turn("command", "culture = 3, ascendancy = 3", "", &more);
    assert!(turn.has("hegemony", "Risa") || turn.has("invade", "Risa"), "{:#?}", turn.orders);
}

#[test]
fn it_gives_no_trade_agreement_to_a_rival_who_is_about_to_win() {
    let more = ships(&[("klingon", "Risa", 1), ("romulan", "Risa", 1)]);
    turn("command", "", "ascendancy = 4, culture = 4", &more).never("trade");
}

#[test]
fn it_moves_nothing_and_ends_its_turn_when_it_has_nothing() {
    turn("building", "", "", "").never("impulse").never("build").does("end-turn", "");
}

#[test]
fn it_does_not_explore_again_where_no_system_fitted() {
    let explores_after = |steps: &str| {
        let case = format!(
            r#"turn = "klingon"
            phase = "command"
            borg = {{ level = "no-borg" }}
            area = {{ circle = {{ centre = [0, 0], diameter_mm = 380 }} }}
            players = [{{ faction = "klingon" }}, {{ faction = "romulan" }}]
            systems = [{{ name = "Kronos", mm = [0, 0], control = "klingon", nodes = "PRC" }}, {{ name = "Romulus", mm = [900, 0] }}]
            ships = [{{ owner = "klingon", at = "Kronos", count = 4 }}]
            dice = {{ lane = [2] }}
            steps = [{{ do = "enter-warp", at = "Kronos" }}, {steps}]"#
        );
        let mut game = Case::parse(&case).unwrap().run().unwrap().game;
        let mut config = game.state().config().clone();
        config.area = None;
        game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        turn_of(game).has("exit-warp", "new lane from Kronos")
    };
    assert!(explores_after(""));
    assert!(!explores_after(r#"{ do = "exit-warp", from = "Kronos", to = "Kronos", explore = "new-lane" }"#));
}

#[test]
fn it_offers_no_trade_on_the_way_in_to_an_attack() {
    let fleet = r#"ships = [{ owner = "klingon", at = "Risa>Romulus:2", count = 9, fleet = "1B" }]"#;
    turn("command", "ascendancy = 1", "", fleet).does("invade", "Romulus").never("trade");
}

#[test]
fn one_ship_is_enough_to_wait_for_hegemony() {
    // The table has little room to explore.
    let case = r#"turn = "klingon"
        phase = "command"
        borg = { level = "no-borg" }
        area = { circle = { centre = [0, 0], diameter_mm = 340 } }
        players = [{ faction = "klingon", ascendancy = 3, culture = 0 }, { faction = "romulan" }]
        systems = [
            { name = "Kronos", mm = [-110, 0], control = "klingon", nodes = "PC" },
            { name = "Risa", mm = [110, 0], civilisation = 1, nodes = "C" },
            { name = "Romulus", mm = [900, 0] },
        ]
        lanes = [["Kronos", "Risa", 3]]
        ships = [{ owner = "klingon", at = "Kronos", count = 4 }]"#;
    let turn = turn_of(Case::parse(case).unwrap().into_game());
    let state = turn.game.state();
    let at_warp: u16 = state.groups_of(klingon()).filter(|it| it.0.is_at_warp()).map(|it| it.1).sum();
    assert_eq!(at_warp, 0, "{:#?}", turn.does("exit-warp", "to Risa").orders);
}

#[test]
fn a_seed_replays_to_the_end_with_no_violation() {
    let play = || {
        let (mut players, game) = Match::seated(5, &[Level::Normal, Level::Easy], false, false).unwrap();
        players.play_out(game)
    };
    let (first, second) = (play(), play());
    assert_eq!((first.violation, first.game.state().winners().is_empty()), (None, false));
    assert_eq!(first.game.entries(), second.game.entries());
}
