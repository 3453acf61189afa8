//! What is refused, and the limits.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;
use viewscreen_host::session::Session;
use viewscreen_markers::Picture;

use crate::phone::{Phone, Response};
use crate::rig::Table;
use crate::{culture, gain, skirmish};

fn table() -> Table {
    Table::of(Session::in_memory(skirmish()), None)
}

#[test]
fn with_no_token_nothing_of_the_game_is_served() {
    let table = table();
    let mut stranger = Phone { address: table.address, cookie: String::new() };
    for cookie in [String::new(), format!("viewscreen-{}={}", table.address.port(), table.token)] {
        stranger.cookie = cookie;
        for path in ["/join", "/seat", "/screen", "/tap", "/photo", "/frame"] {
            let response =
                stranger.post(path, &json!({ "token": &table.token[1..], "look": { "tab": "now" } }));
            assert_eq!((response.status, response.header("set-cookie")), (401, ""), "{path}");
        }
    }
    let get = |path: &str| {
        stranger.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", table.address))
    };
    let page = get("/");
    assert!(page.status == 200 && !page.body.contains("Klingon"));
    assert!(page.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
    assert_eq!(["/screen", "/../Cargo.toml"].map(|path| get(path).status), [405, 404]);

    let joined = stranger.post("/join", &json!({ "token": table.token }));
    assert!(joined.header("set-cookie").ends_with("HttpOnly; SameSite=Strict"));
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_cookie() {
    let table = table();
    let (phone, address) = (table.seated("klingon"), table.address);
    let tap = json!({ "id": 1, "revision": phone.screen("now")["revision"], "deed": gain("klingon") });
    let (request, origin) =
        (phone.request("/tap", &tap.to_string()), format!("Origin: http://{address}\r\n"));
    let renamed = request.replace(&address.to_string(), &format!("rebound.invalid:{}", address.port()));
    assert_eq!(phone.send(&renamed).status, 421);
    for other in ["", "Origin: null\r\n", "Origin: http://other.invalid\r\n", "Origin: http://127.0.0.1\r\n"]
    {
        assert_eq!(phone.send(&request.replace(&origin, other)).status, 403, "{other}");
    }
    assert_eq!(culture(&table, "klingon"), 0);
    assert_eq!(phone.send(&request).status, 200);
}

#[test]
fn players_text_stays_text() {
    let table = table();
    let (lobby, rival) = (table.guest().screen("now"), table.seated("romulan"));
    let remark = json!({ "remark": [null, "<img src=x>"] });
    assert_eq!(rival.tap(1, &rival.screen("now")["revision"], &remark)["outcome"], "done");
    let asked = rival.post("/screen", &json!({ "look": { "tab": "ask", "text": "\"><img src=x>" } })).json();
    for screen in [&lobby, &rival.screen("table")] {
        assert!(screen["body"].as_str().unwrap().contains("&lt;b&gt;K'mpec"));
    }
    for screen in [lobby, asked, rival.screen("table")] {
        assert!(!screen.to_string().contains("<b>K") && !screen.to_string().contains("<img"));
    }
}

#[test]
fn a_body_that_is_too_large_or_makes_no_sense_is_refused_with_the_reason() {
    let table = table();
    let phone = table.seated("klingon");
    for (path, bytes, limit) in [("/tap", 64_001, "64 kB"), ("/photo", 64_000_001, "64 MB")] {
        let promise = phone.request(path, "").replace("Length: 0", &format!("Length: {bytes}"));
        let response = phone.send(&promise);
        assert!(response.status == 413 && response.body.contains(limit), "{response:?}");
    }
    for body in ["", "{", "[]", r#"{"id":1,"revision":0,"deed":"fly"}"#, &"[".repeat(5000)] {
        assert_eq!(phone.send(&phone.request("/tap", body)).status, 400);
    }
    let response = phone.send(&phone.request("/photo", "not a picture"));
    assert!(response.status == 422 && response.body.contains("not a JPEG"));
    for selected in [json!({ "sector": "Nowhere" }), json!({ "token": { "cube": "#9:200" } })] {
        assert_eq!(
            phone.post("/screen", &json!({ "look": { "tab": "map", "selected": selected } })).status,
            200
        );
    }
}

#[test]
fn a_photo_of_fifty_megapixels_is_taken_unless_another_phone_is_the_live_camera() {
    let table = table();
    let (player, stand) = (table.seated("klingon"), table.guest());
    let send = |phone: &Phone, path: &str, picture: &[u8]| {
        let head = phone.request(path, "").replace("Length: 0", &format!("Length: {}", picture.len()));
        Response::read(phone.begin(&[head.as_bytes(), picture].concat())).status
    };
    let (mut large, small) =
        (Vec::new(), Picture::from_luma(8, 8, vec![0; 64]).unwrap().to_jpeg(80).unwrap());
    large.extend(include_bytes!("50-megapixels.png"));
    large.resize(25_000_000, 0);
    assert_eq!(send(&player, "/photo", &large), 204);
    let photo = table.with(|_, phones| phones.camera()).unwrap();
    assert_eq!(photo.frames.next_frame(Default::default()).unwrap().picture.luma().len(), 8192 * 6144);

    assert_eq!([send(&stand, "/frame", &small), send(&player, "/photo", &small)], [204, 409]);
    let live = table.with(|_, phones| phones.camera()).unwrap();
    assert_eq!(send(&stand, "/frame", &small), 204);
    assert!(live != photo && table.with(|_, phones| phones.camera()) == Some(live));
}

#[test]
fn stalled_connections_hold_up_nobody_and_are_limited() {
    let table = table();
    let (stalled, player) = (table.seated("romulan"), table.seated("klingon"));
    let request = stalled.request("/screen", r#"{"look":{"tab":"map"}}"#);
    let cuts = (0..40).map(|cut| request.len() - cut * 3);
    let mut held: Vec<TcpStream> = cuts.map(|cut| stalled.begin(&request.as_bytes()[..cut])).collect();
    assert_eq!(player.tap(1, &player.screen("now")["revision"], &gain("klingon"))["outcome"], "done");

    held.extend((0..64).map(|_| stalled.begin(b"")));
    let mut answer = Vec::new();
    _ = stalled.begin(request.as_bytes()).read_to_end(&mut answer);
    assert_eq!(answer, b"");
}
