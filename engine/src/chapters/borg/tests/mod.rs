//! Properties of the Borg turn on seeded random maps. `BORG_MAPS=10000` widens the sample.

mod assist;
mod brute_force;
mod maps;
mod no_map;
mod play;

fn seeds(by_default: u64) -> std::ops::Range<u64> {
    0..std::env::var("BORG_MAPS").ok().and_then(|it| it.parse().ok()).unwrap_or(by_default)
}
