//! Whole self-play games, in which every order must be on offer in the window and every answer goes through it.

use std::collections::{BTreeMap, BTreeSet};

use viewscreen_engine::{Action, Ask, Bot, Game, Oracle, Order, Stage};
use viewscreen_host::Deed;
use viewscreen_host::play::{Target, Token};

use crate::player::Player;

const MOST_DEEDS: usize = 6_000;
/// Frames are slow in a debug build. Each new kind of question is drawn, and one deed in this many.
const DEEDS_PER_FRAME: usize = 150;
/// How many orders of each kind are looked for in the menus, unless `WINDOW_GAMES` asks for a long run.
const SEARCHES_PER_KIND: usize = 8;

type Tally = BTreeMap<&'static str, usize>;

fn is_on_offer(player: &mut Player, order: &Order) -> bool {
    let own: Vec<Target> =
        player.state().groups_of(order.by).map(|(it, _)| Target::Token(Token::Ships(it))).collect();
    let here =
        own.iter().filter(|it| matches!(it, Target::Token(Token::Ships(it)) if Some(it.at) == order.place()));
    let mut selections = here
        .map(|it| Some(*it))
        .chain([order.place().map(Target::Sector), None])
        .chain(own.iter().map(|it| Some(*it)));
    let is_same = |offered: &Order, for_table: bool| {
        offered.action == order.action && (offered.by == order.by || for_table)
    };
    let for_table = order.is_for_table(player.state());
    selections
        .any(|selection| player.window().select(order.by, selection).iter().any(|it| is_same(it, for_table)))
}

fn next_deed(player: &mut Player, bot: &mut Bot, taken: &mut Tally) -> Deed {
    if let Some(question) = player.game().question() {
        return Deed::Answer(bot.answer(player.state(), question).unwrap().0);
    }
    let order = bot.order(player.state()).unwrap();
    let count = taken.entry(order.action.name()).or_default();
    *count += 1;
    match order.action {
        Action::RollDice(it) => Deed::RollTray(order.by, it.count),
        _ if *count > SEARCHES_PER_KIND && std::env::var_os("WINDOW_GAMES").is_none() => Deed::Play(order),
        // Swinging is a drag of the disc, not an item of a menu.
        Action::Swing(_) => Deed::Play(order),
        _ => {
            assert!(is_on_offer(player, &order), "{} is in no menu: {order:?}", order.label(player.state()));
            player.window().select(order.by, None);
            Deed::Play(order)
        }
    }
}

/// Gives the kinds of action taken.
fn play(seed: u64, players: usize) -> BTreeSet<&'static str> {
    let mut bot = Bot::new(seed);
    let mut new = bot.new_game_of(players);
    new.config.table_dice = seed.is_multiple_of(2);
    new.config.start = viewscreen_engine::StartingLevel::QuickGame;
    let mut player = Player::in_game(Game::new(new).unwrap());
    let (mut actions, mut topics) = (Tally::new(), BTreeSet::new());
    for count in 0..MOST_DEEDS {
        let is_new = player.game().question().is_some_and(|it| !topics.contains(&it.topic));
        let have_borg_moved = player.game().question().is_none() && player.window().has_step_to_show();
        if is_new || have_borg_moved || count % DEEDS_PER_FRAME == 0 || player.state().stage() == Stage::Over
        {
            player.harness.run_steps(2);
            if player.sees("The table is ready") {
                player.presses(egui::Key::Escape);
            }
            player.carries_out_steps();
        }
        if player.state().stage() == Stage::Over {
            assert!(player.sees("The game is over"));
            println!("seed {seed}: {count} deeds, {} topics of question", topics.len());
            return actions.into_keys().collect();
        }
        let is_new = player.game().question().is_some_and(|it| topics.insert(it.topic));
        if let Some(question) =
            player.game().question().filter(|it| is_new && player.state().onlooker(None).sees_question(it))
        {
            assert!(player.sees(&question.prompt), "{question:?}");
            if let Ask::Choice(choices) = &question.ask {
                assert!(
                    choices.iter().all(|choice| player.buttons().contains(&choice.label)),
                    "{question:?}"
                );
            }
        }
        let (deed, entries) = (next_deed(&mut player, &mut bot, &mut actions), player.game().entries().len());

        player.window().perform(deed.clone());
        assert!(player.game().entries().len() > entries, "{deed:?} was not recorded");
    }
    panic!("seed {seed} did not finish by round {}", player.state().round());
}

#[test]
fn whole_games_are_played_through_the_window() {
    let games = std::env::var("WINDOW_GAMES").map_or(1, |it| it.parse().unwrap());
    let actions: BTreeSet<&str> = (0..games).flat_map(|seed| play(seed, 2 + seed as usize % 4)).collect();
    println!("kinds of action taken: {actions:?}");
    assert!(["build", "impulse", "exit-warp", "colonise", "recharge"].iter().all(|it| actions.contains(it)));
}

/// The bot seldom or never takes these.
#[test]
fn agents_and_trade_are_in_the_menus_too() {
    let mut player = Player::in_case(
        r#"
        turn = "vulcan"
        phase = "command"
        players = [{ faction = "vulcan" }, { faction = "klingon", holds = [{ from = "vulcan" }] }]
        lanes = [["Vulcan", "Risa", 2], ["Risa", "Kronos", 2]]
        systems = [{ name = "Risa", control = "vulcan", agents = { vulcan = 1, klingon = 1 } }]
        ships = [{ owner = "vulcan", at = "Risa", count = 2 }]
        "#,
    );
    let orders = player.state().legal_orders("vulcan".into());
    let kinds: BTreeSet<&str> = orders.iter().map(|order| order.action.name()).collect();
    assert!(["place-agent", "transport-agent", "revoke"].iter().all(|it| kinds.contains(it)), "{kinds:?}");
    for order in orders.iter().filter(|it| !matches!(it.action, Action::RollDice(_))) {
        assert!(is_on_offer(&mut player, order), "{order:?}");
    }
}
