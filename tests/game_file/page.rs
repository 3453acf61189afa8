//! `viewscreen audit`.

use viewscreen_engine::{Case, Change, Game, Silent, Victory};
use viewscreen_host::audit::{Scope, case_file, page};
use viewscreen_host::session::Session;

use crate::audit::quarrel;
use crate::support::{Saved, jpeg, position, remark};

#[test]
fn the_page_stands_alone_and_keeps_names_and_notes_as_text() {
    let (saved, mut session) = Saved::start(quarrel());
    session.add_photo(jpeg(0x41, 1)).unwrap();
    remark(&mut session, "</style></details><iframe>");
    for scope in [&[][..], &["--entry", "6"]] {
        assert_eq!(saved.run("audit", &[&["-o", "page.html"], scope].concat()).0, 0);
        let page = std::fs::read_to_string(saved.other("page.html")).unwrap();
        for wanted in
            ["&lt;script&gt;", "&lt;img src=x", "<svg class=\"map\"", "base64,/9hB/9k=", "Illegal", "Ledgers"]
        {
            assert!(page.contains(wanted), "{scope:?} lacks {wanted}");
        }
        for unwanted in ["<script", "<img src=x", "<iframe", "http:", "https:", "url(", "<link"] {
            assert!(!page.contains(unwanted), "{scope:?} has {unwanted}");
        }
        for link in page.split("href=\"").skip(1) {
            let target = link.split('"').next().unwrap().strip_prefix('#').unwrap();
            assert!(page.contains(&format!("id=\"{target}\"")), "{scope:?} has no {target}");
        }
    }
    assert_eq!(saved.run("audit", &["-o", "plain.html", "--no-photos"]).0, 0);
    assert!(!std::fs::read_to_string(saved.other("plain.html")).unwrap().contains("base64"));
}

#[test]
fn secrets_stay_out_until_the_game_has_ended() {
    const SECRET: &str = "Neurolytic Pathogen";
    let mut game = position(&format!("players = [{{ faction = \"klingon\", secret = [\"{SECRET}\"] }}]"));
    let exports = |game: &Game| {
        let session = Session::in_memory(game.clone());
        [page(&session, Scope::Game, true), page(&session, Scope::Dispute(0), true), case_file(game, 0)]
    };
    assert!(exports(&game).iter().all(|text| !text.contains(SECRET)));
    let end = Change::GameEnded { winners: Vec::new(), victory: Victory::Nobody };
    game.correct(vec![end], "", &mut Silent).unwrap();
    assert!(exports(&game)[0].contains(SECRET));
}

#[test]
fn an_overruled_action_exports_as_a_case_that_is_refused_and_overruled_again() {
    let outcome = Case::parse(&case_file(&quarrel(), 5)).and_then(Case::run).unwrap();
    assert!(outcome.game.headline(1).contains("overruling 7.7"));
    assert_eq!(outcome.refused.unwrap().rule.as_str(), "7.7");
}

#[test]
fn a_bad_entry_or_folder_is_explained() {
    let saved = Saved::of(quarrel());
    let (code, _, error) = saved.run("audit", &["-o", "page.html", "--entry", "7"]);
    assert!(code == 1 && error.contains("no entry 7"), "{error}");
    let (code, _, error) = saved.run("audit", &["-o", "nowhere/page.html"]);
    assert!(code == 1 && error.contains("nowhere"), "{error}");
    assert_eq!(saved.run("audit", &["-o", "page.html", "--entry", "0"]).0, 2);
}
