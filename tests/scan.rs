//! `viewscreen scan`, on rendered pictures that this project's own renderer did not make.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

fn scene(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/scenes").join(name)
}

fn scan(path: &Path, flags: &[&str]) -> Output {
    scan_with_data(tempfile::tempdir().unwrap().path(), path, flags)
}

fn scan_with_data(data: &Path, path: &Path, flags: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_viewscreen"));
    command.arg("scan").arg(path).args(flags).env("VIEWSCREEN_DATA", data).output().unwrap()
}

fn tables(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn lanes(table: &Value) -> BTreeSet<[u64; 3]> {
    let lane = |lane: &Value| {
        let [a, b, sectors] = ["a", "b", "sectors"].map(|key| lane[key].as_u64().unwrap());
        [a.min(b), a.max(b), sectors]
    };
    table["lanes"].as_array().unwrap().iter().map(lane).collect()
}

fn discs(table: &Value) -> Vec<&Value> {
    let mut discs: Vec<_> = table["discs"].as_array().unwrap().iter().collect();
    discs.sort_by_key(|disc| disc["id"].as_u64());
    discs
}

fn distance(a: &Value, b: &Value) -> f64 {
    let along = |axis: usize| a[axis].as_f64().unwrap() - b[axis].as_f64().unwrap();
    along(0).hypot(along(1))
}

#[test]
fn a_folder_gives_a_line_for_each_picture_in_name_order() {
    let read = tables(&scan(&scene(""), &["--json"]));
    assert_eq!(read.len(), 2);
    for (table, name) in read.iter().zip(["pieces-1080.json", "plain-720.json"]) {
        let truth: Value = serde_json::from_slice(&fs::read(scene(name)).unwrap()).unwrap();
        let (seen, real) = (discs(table), discs(&truth));
        assert_eq!((seen.len(), lanes(table)), (real.len(), lanes(&truth)));
        for (disc, true_disc) in seen.iter().zip(&real) {
            assert_eq!((&disc["id"], disc["name"] == "Earth"), (&true_disc["id"], true_disc["id"] == 9));
            assert!(distance(&disc["pixel"], &true_disc["pixel"]) < 1.0);
            assert!(
                (distance(&disc["mm"], &seen[0]["mm"]) - distance(&true_disc["mm"], &real[0]["mm"])).abs()
                    < 3.0
            );
        }
    }
}

#[test]
fn without_json_a_picture_is_one_line_of_words() {
    let text = String::from_utf8(scan(&scene("plain-720.jpg"), &[]).stdout).unwrap();
    assert!(
        text.lines().count() == 1 && text.contains("26 discs: ") && text.contains("24 lanes: "),
        "{text}"
    );
}

#[test]
fn tracking_drops_a_truncated_frame_and_keeps_the_table() {
    let (folder, jpeg) = (tempfile::tempdir().unwrap(), fs::read(scene("plain-720.jpg")).unwrap());
    for (name, bytes) in [("1.jpg", &jpeg[..]), ("2.JPG", &jpeg[..jpeg.len() / 2]), ("3.jpeg", &jpeg[..])] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let output = scan(folder.path(), &["--track", "--json"]);
    assert_eq!(tables(&output).iter().map(|table| discs(table).len()).collect::<Vec<_>>(), [26; 3]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("2.JPG: the picture is cut short"));
}

#[test]
fn bad_input_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let causes = [
        (folder.path().to_owned(), "no JPEG, PNG or WebP pictures"),
        (folder.path().join("missing.jpg"), "cannot be read"),
        (scene("plain-720.json"), "not a JPEG, PNG or WebP"),
    ];
    for (path, cause) in causes {
        let output = scan(&path, &["--json"]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_print_size_that_is_given_sets_the_scale() {
    let extent = |flags: &[&str]| {
        let table = tables(&scan(&scene("plain-720.jpg"), flags)).remove(0);
        distance(&discs(&table)[0]["mm"], &discs(&table)[1]["mm"])
    };
    assert!((extent(&["--json", "--printed-at", "97"]) / extent(&["--json"]) - 0.97).abs() < 0.003);
    assert_eq!(scan(&scene("plain-720.jpg"), &["--printed-at", "NaN"]).status.code(), Some(2));
}

#[test]
fn a_folders_unreadable_pictures_are_named_and_the_rest_read_in_natural_order() {
    let (folder, jpeg) = (tempfile::tempdir().unwrap(), fs::read(scene("../pictures/440.jpg")).unwrap());
    let put = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let names = ["IMG_1.jpg", "IMG_2.jfif", "IMG_10.jpg"];
    names.iter().for_each(|name| put(name, &jpeg));
    put("IMG_3.HEIC", b"\0\0\0\x18ftypheic");
    let whole = scan(folder.path(), &["--json"]);
    let sources = tables(&whole).into_iter().map(|table| PathBuf::from(table["source"].as_str().unwrap()));
    assert_eq!(Vec::from_iter(sources), names.map(|name| folder.path().join(name)));
    assert!(String::from_utf8_lossy(&whole.stderr).contains("IMG_3.HEIC: this is not a JPEG, PNG or WebP"));

    put("IMG_0.jpg", &jpeg[..jpeg.len() / 2]);
    let cut = scan(folder.path(), &["--json"]);
    assert_eq!((cut.status.code(), &cut.stdout), (Some(1), &whole.stdout));
    assert!(String::from_utf8_lossy(&cut.stderr).contains("IMG_0.jpg: the picture is cut short"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_installed_pack_names_its_discs() {
    let data = tempfile::tempdir().unwrap();
    let packs = data.path().join("packs");
    fs::create_dir_all(&packs).unwrap();
    let pack = "[[disc]]\nname = 'Earth'\nid = 200\n[[disc]]\nname = 'Gornar'\nid = 9\nlanes = 4";
    fs::write(packs.join("gorn.toml"), pack).unwrap();
    fs::write(packs.join("broken.toml"), "[[disk]]").unwrap();
    let output = scan_with_data(data.path(), &scene("plain-720.jpg"), &["--json"]);
    assert!(discs(&tables(&output)[0]).iter().any(|disc| disc["id"] == 9 && disc["name"] == "Gornar"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("broken.toml: line 1"));
}

#[test]
fn a_camera_takes_the_place_of_pictures() {
    for flags in [["--camera", "0"], ["--frames", "3"]] {
        assert_eq!(scan(&scene("plain-720.jpg"), &flags).status.code(), Some(2));
    }
    let output = scan(Path::new("--camera"), &["no such camera", "--frames", "1"]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
}

fn traced(name: &str, flags: &[&str]) -> (Value, Value) {
    let picture = scene("../traced").join(name).with_extension("jpg");
    let truth = serde_json::from_slice(&fs::read(picture.with_extension("json")).unwrap()).unwrap();
    (tables(&scan(&picture, flags)).remove(0), truth)
}

#[test]
fn ray_traced_tables_give_their_discs_lanes_and_plastic() {
    let ids = |table: &Value| Vec::from_iter(discs(table).iter().map(|disc| disc["id"].clone()));
    for name in ["late-game", "overhead-matte", "side-window"] {
        let (seen, truth) = traced(name, &["--json"]);
        assert_eq!((ids(&seen), lanes(&seen)), (ids(&truth), lanes(&truth)), "{name}");
        let [got, want] = [&seen, &truth].map(|table| table["pieces"].as_array().unwrap());
        let is_found = |real: &&Value| {
            let is_same = |it: &Value| {
                it["kind"] == real["kind"] && (it["kind"] == "starbase" || it["colour"] == real["colour"])
            };
            got.iter().any(|it| {
                is_same(it) && it["warp"] == real["warp"] && distance(&it["pixel"], &real["pixel"]) < 8.0
            })
        };
        let found = want.iter().filter(is_found).count();
        assert!(
            10 * found >= 9 * want.len().max(got.len()),
            "{name}: {found} of {}, and {} given",
            want.len(),
            got.len()
        );
        let sectors = seen["sectors"].as_array().unwrap();
        assert!(got.iter().all(|piece| sectors.iter().any(|sector| sector["at"] == piece["at"])));
    }
}

#[test]
fn without_pieces_the_map_is_the_same() {
    let ((whole, _), (map, _)) =
        (traced("late-game", &["--json"]), traced("late-game", &["--json", "--no-pieces"]));
    assert!(["discs", "lanes", "open_lanes"].iter().all(|key| whole[key] == map[key]));
    assert_eq!(map["pieces"], Value::Array(Vec::new()));
}

#[test]
fn a_steep_photo_says_how_to_hold_the_camera_and_gives_nothing_wrong() {
    let (seen, truth) = traced("laptop-60", &["--json"]);
    assert!(seen["advice"].to_string().contains("Hold it higher"), "{}", seen["advice"]);
    let is_real = |disc: &Value| {
        discs(&truth).iter().any(|it| it["id"] == disc["id"] && distance(&it["pixel"], &disc["pixel"]) < 6.0)
    };
    assert!(
        discs(&seen).len() >= 12
            && discs(&seen).into_iter().all(is_real)
            && lanes(&seen).is_subset(&lanes(&truth))
    );
}

#[test]
fn the_stored_patterns_are_those_of_the_faces_as_printed() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/faces.safetensors");
    let drawn =
        viewscreen_host::faces::known_faces(&viewscreen_engine::Catalogue::built_in()).drawn().unwrap();
    if std::env::var_os("REDRAW_FACES").is_some() {
        std::fs::write(path, &drawn).unwrap();
    }
    let stored = std::fs::read(path).unwrap();
    // Processors round differently.
    let is_same = stored.len() == drawn.len() && stored.iter().zip(drawn).all(|(a, b)| a.abs_diff(b) <= 3);
    assert!(is_same, "run this test with REDRAW_FACES=1");
}

fn with_truth(name: &str) -> (PathBuf, Value) {
    let picture = scene("../traced").join(name).with_extension("jpg");
    let truth = serde_json::from_slice(&fs::read(picture.with_extension("json")).unwrap()).unwrap();
    (picture, truth)
}

fn teach(data: &Path, args: impl IntoIterator<Item = String>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_viewscreen"));
    command.arg("teach").args(args).env("VIEWSCREEN_DATA", data).output().unwrap()
}

/// Teaches so many discs, and gives their ids.
fn teach_first(data: &Path, count: usize) -> Vec<Value> {
    let (picture, truth) = with_truth("retail-teach");
    let taught = &discs(&truth)[..count];
    let lesson =
        |it: &&Value| format!("{}={},{}", it["name"].as_str().unwrap(), it["pixel"][0], it["pixel"][1]);
    let output = teach(data, [picture.display().to_string()].into_iter().chain(taught.iter().map(lesson)));
    assert!(output.status.success(), "{output:?}");
    taught.iter().map(|disc| disc["id"].clone()).collect()
}

/// How many discs are named in a picture, none of them wrongly, and how many were taught.
fn named_in(data: &Path, name: &str, taught: &[Value]) -> (usize, usize) {
    let (picture, truth) = with_truth(name);
    let table = tables(&scan_with_data(data, &picture, &["--json"])).remove(0);
    for disc in discs(&table) {
        let real = discs(&truth).into_iter().find(|it| it["id"] == disc["id"]).unwrap();
        let error =
            |axis: usize| real["pixel"][axis].as_f64().unwrap() - disc["pixel"][axis].as_f64().unwrap();
        assert!(error(0).hypot(error(1)) < 20.0, "{name}: {disc} is elsewhere");
    }
    assert!(lanes(&table).is_subset(&lanes(&truth)), "{name}");
    (discs(&table).len(), discs(&truth).iter().filter(|it| taught.contains(&it["id"])).count())
}

#[test]
fn retail_discs_are_found_unnamed_and_mugs_are_not() {
    let table = tables(&scan(&with_truth("retail-teach").0, &["--json"])).remove(0);
    assert_eq!((discs(&table).len(), table["unnamed"].as_array().unwrap().len()), (0, 30));
}

#[test]
fn taught_discs_are_named_in_other_light_and_by_a_friend_until_forgotten() {
    let [own, friend] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (taught, file) = (teach_first(own.path(), 30), own.path().join("box.vslooks").display().to_string());
    assert!(teach(own.path(), ["--export".into(), file.clone()]).status.success());
    assert!(teach(friend.path(), ["--import".into(), file]).status.success());
    for name in ["retail-dim", "retail-phone"] {
        let (named, known) = named_in(friend.path(), name, &taught);
        assert!(named + 1 >= known && known == 18, "{name}: {named} of {known}");
    }
    assert!(teach(own.path(), ["--forget".into(), "earth".into()]).status.success());
    assert_eq!(named_in(own.path(), "retail-teach", &taught), (29, 30));
}

#[test]
fn with_few_looks_a_stranger_is_not_taken_for_one() {
    for count in [1, 3, 8] {
        let data = tempfile::tempdir().unwrap();
        let taught = teach_first(data.path(), count);
        assert_eq!(named_in(data.path(), "retail-teach", &taught), (count, count));
        named_in(data.path(), "retail-phone", &taught);
    }
}

#[test]
fn a_lesson_that_fails_changes_nothing() {
    let data = tempfile::tempdir().unwrap();
    let (taught, picture) = (teach_first(data.path(), 2), with_truth("retail-teach").0.display().to_string());
    for args in [[picture.as_str(), "Risa=5,5"], [&picture, "Rissa=5,5"], ["--import", &picture]] {
        assert_eq!(teach(data.path(), args.map(str::to_owned)).status.code(), Some(1), "{args:?}");
    }
    assert_eq!(named_in(data.path(), "retail-teach", &taught), (2, 2));
}

#[test]
fn a_camera_keeps_retail_discs_in_sight_whether_named_or_not() {
    let (data, picture) = (tempfile::tempdir().unwrap(), with_truth("retail-teach").0.display().to_string());
    for taught in [0, 30] {
        if taught > 0 {
            teach_first(data.path(), taught);
        }
        let flags = [&["--track", "--json"], &[picture.as_str(); 7][..]].concat();
        let last = tables(&scan_with_data(data.path(), picture.as_ref(), &flags)).remove(7);
        let in_sight = discs(&last).iter().filter(|disc| disc["hidden"] == false).count();
        let unnamed = last["unnamed"].as_array().unwrap().len();
        assert!(in_sight == taught && taught + unnamed == 30, "{in_sight}, {unnamed}");
    }
}
