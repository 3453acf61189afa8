use std::fs;

use tempfile::TempDir;

use super::*;

const GORNAR: &str = "[[disc]]\nid = 200\nname = 'Gornar'\nsites = 'PP'\nlanes = 4\n";

fn sites_of(disc: &str, sites: &str) -> String {
    format!("[[disc]]\nname = '{disc}'\nsites = '{sites}'\n")
}

fn sites(packs: &Packs, disc: &str) -> String {
    packs.catalogue.find_disc(disc).unwrap().sites.letters()
}

fn copied_in(data: &TempDir, files: &[(&str, &str)]) -> Packs {
    fs::create_dir_all(data.path().join("packs")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(data.path().join("packs").join(name), text).unwrap());
    let (packs, left_out) = Packs::installed_with(data.path(), &[]);
    assert!(left_out.is_empty(), "{left_out:?}");
    packs
}

#[test]
fn the_pack_loaded_last_is_in_force_now_and_after_a_restart() {
    for names in
        [["argo.toml"; 4], ["a.toml", "b.toml", "a.toml", "b.toml"], ["z.toml", "y.toml", "x.toml", "w"]]
    {
        let (data, mut packs) = (TempDir::new().unwrap(), Packs::none());
        for (name, letters) in names.into_iter().zip(["PP", "RR", "PP", "RR"]) {
            packs.install(&PackFolder::within(data.path()), name, &sites_of("Argo", letters)).unwrap();
            assert_eq!(
                [&packs, &copied_in(&data, &[])].map(|it| sites(it, "Argo")),
                [letters; 2],
                "{names:?}"
            );
        }
        assert_eq!(sites(&copied_in(&data, &[("0.toml", &sites_of("Argo", "CC"))]), "Argo"), "CC");
    }
}

#[test]
fn a_pack_loaded_again_overrules_one_that_builds_on_it() {
    let data = TempDir::new().unwrap();
    let mut packs = copied_in(&data, &[("fix.toml", &sites_of("Gornar", "RR")), ("gorn.toml", GORNAR)]);
    assert_eq!(sites(&packs, "Gornar"), "RR");
    for _ in 0..3 {
        packs.install(&PackFolder::within(data.path()), "gorn.toml", GORNAR).unwrap();
    }
    let restarted = copied_in(&data, &[]);
    assert_eq!((sites(&restarted, "Gornar").as_str(), restarted.texts.len()), ("PP", 3));
}

#[test]
fn a_folder_loads_in_natural_order_without_its_macos_twins() {
    let (ninth, tenth) = (sites_of("Argo", "PP"), sites_of("Argo", "RR"));
    let files = [("v9.toml", &*ninth), ("v10.toml", &tenth), ("._v9.toml", "\0\u{5}\u{16}\u{7}Mac OS X")];
    assert_eq!(sites(&copied_in(&TempDir::new().unwrap(), &files), "Argo"), "RR");
}

fn install(packs: &mut Packs, data: &TempDir, name: &str, text: &str) -> Installed {
    packs.install(&PackFolder::within(data.path()), name, text).unwrap()
}

/// A version of a pack, and a later one with one more key and one more entry.
fn two_versions() -> (String, String) {
    (sites_of("Argo", "PP"), format!("{}hazard = 3\n{GORNAR}", sites_of("Argo", "RR")))
}

#[track_caller]
fn assert_holds_only(packs: &Packs, text: &str) {
    assert!(has_same_components(&packs.catalogue, &Catalogue::built_in().with_pack(text).unwrap()));
}

#[test]
fn a_version_replaces_the_others_now_and_after_a_restart_and_no_file_is_lost() {
    let (data, mut packs) = (TempDir::new().unwrap(), Packs::none());
    let (earlier, later) = two_versions();
    let versions = [&earlier, &later, &earlier, &later];
    for text in versions {
        install(&mut packs, &data, "My_Argo.toml", text);
        assert_holds_only(&packs, text);
        assert_holds_only(&copied_in(&data, &[]), text);
    }
    for (number, text) in (1..=3).zip(versions) {
        let path = data.path().join(format!("packs/replaced/{number}/My_Argo.toml"));
        assert_eq!(fs::read_to_string(path).unwrap(), *text);
    }
}

#[test]
fn versions_kept_side_by_side_all_load_until_one_is_loaded_again() {
    let (data, (earlier, later)) = (TempDir::new().unwrap(), two_versions());
    let order = "argo.toml\nargo_002.toml\nargo.toml\n";
    let mut packs =
        copied_in(&data, &[("argo.toml", &earlier), ("argo_002.toml", &later), ("order.txt", order)]);
    assert!(packs.catalogue.find_disc("Gornar").is_some());
    assert_eq!(install(&mut packs, &data, "argo.toml", &earlier).replaced, [later]);
    assert_holds_only(&copied_in(&data, &[]), &earlier);
}

#[test]
fn a_version_named_on_the_command_line_stands_in_for_the_installed_one() {
    let (data, (earlier, later)) = (TempDir::new().unwrap(), two_versions());
    copied_in(&data, &[("argo.toml", &later)]);
    let named = [data.path().join("argo.toml")];
    fs::write(&named[0], &earlier).unwrap();
    assert_holds_only(&Packs::installed_with(data.path(), &named).0, &earlier);
    assert_holds_only(&copied_in(&data, &[]), &later);
}

#[test]
fn an_unrelated_namesake_a_correction_and_the_form_replace_nothing() {
    let (data, mut packs) = (TempDir::new().unwrap(), Packs::none());
    let (unrelated, correction) = (sites_of("Argo", "PP"), sites_of("Gornar", "RR"));
    for (name, text) in [("a.toml", GORNAR), ("a.toml", &unrelated), ("a.toml", &correction), ("a", GORNAR)] {
        assert!(install(&mut packs, &data, name, text).replaced.is_empty());
    }
    assert_eq!(copied_in(&data, &[]).texts.len(), 4);
}

#[test]
fn a_pack_that_needs_the_replaced_version_is_named() {
    let (data, (earlier, later)) = (TempDir::new().unwrap(), two_versions());
    let mut packs = copied_in(&data, &[("argo.toml", &later), ("fix.toml", &sites_of("Gornar", "RR"))]);
    assert_eq!(install(&mut packs, &data, "argo.toml", &earlier).left_out, ["fix.toml"]);
    assert_holds_only(&packs, &earlier);
    assert!(Packs::installed_with(data.path(), &[]).1[0].0.ends_with("fix.toml"));
}
