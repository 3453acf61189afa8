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

#[test]
fn another_version_is_named_only_while_something_of_it_stands() {
    let (data, mut packs) = (TempDir::new().unwrap(), Packs::none());
    let mut install = |text: &str| {
        packs.install(&PackFolder::within(data.path()), "argo.toml", text).unwrap();
        packs.versions_still_in_force("argo.toml", text).join(", ")
    };
    let first = sites_of("Argo", "PP");
    assert_eq!([&first, &sites_of("Argo", "RR"), &first].map(|text| install(text)), [""; 3]);
    assert_eq!(install(&format!("{first}hazard = 3")), "");
    assert!(install(&first).contains("argo_003.toml"));
}
