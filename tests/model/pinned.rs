//! Literal hashes of every bundled scene and released recording. They say nothing of whether a run is
//! right: they guard against a change that nobody meant, on any machine.

use steerlab::Simulation;
use xxhash_rust::xxh3::Xxh3Default;

/// Each scene's track over its first ten seconds. Of a lesson, the first page's.
const SCENES: &[(&str, u64)] = &[
    ("alignment", 0x0809fe4803d851bd),
    ("arrive", 0xe57a16a5ce69bbfe),
    ("braking", 0x99d80b5c08926a73),
    ("cohesion", 0x4c3824df062f18f3),
    ("collisions", 0x67d8ef52ca1dc2cc),
    ("containment", 0xea19700324912dd1),
    ("context", 0x31997973b0b5ab0c),
    ("crowd-path", 0xb58303b9ad21d608),
    ("cup", 0x353ceb7ed4cd364a),
    ("evade", 0x47598366d0995a35),
    ("exercise-pursuit", 0xa264259a0d49c173),
    ("flee", 0x4330b7e8ba7931d2),
    ("flocking", 0xc065fa46cf05b9d9),
    ("flowfield", 0x8767102f4b9f8904),
    ("formation", 0x6c75bdcd9205cebd),
    ("four-bugs", 0xf9b3ca148e0e2c4f),
    ("four-forces", 0x7d96142ead1c0a14),
    ("gathering", 0x945399914e402073),
    ("hide", 0x1144b3d457614ee0),
    ("intercept", 0x3c0ad7922897dd01),
    ("interpose", 0x0360d41b80dd6616),
    ("lane-keeping", 0xa2e1767977ea8a75),
    ("leader", 0x30ec18e2fab1775c),
    ("match-velocity", 0x59a3252df9a9562f),
    ("murmuration", 0xcda80c072ad0b24a),
    ("obstacles", 0xe205aa46aea26198),
    ("one-arrow-to-a-flock", 0xc065fa46cf05b9d9),
    ("orbiting", 0xad3d2fff65001789),
    ("path", 0xff56eff908fb3725),
    ("patrol", 0x040eaacf07eea1d2),
    ("physics-of-a-chase", 0xd0509e4c380a5efd),
    ("predator", 0x69fd3b82f4e1a499),
    ("pursue", 0x29155064cd8af01a),
    ("queuing", 0x201e8888eae73c17),
    ("sandbox", 0x981b7a0cd053c200),
    ("script-flock", 0x2ca89e57eadebe58),
    ("script-lane", 0x1a32e2c17a7aa992),
    ("script-orbit", 0x1ef75bb30aeba06d),
    ("seek", 0xbeae1b1a5bfef064),
    ("separation", 0x2f70ac6747f3185b),
    ("spring", 0xd2fb96d4619498a5),
    ("stopping", 0xe748cf6e427d8d5e),
    ("terrain", 0xa8678f049b9c681a),
    ("thrust", 0xd0509e4c380a5efd),
    ("turning-circle", 0x246cb3c35762632d),
    ("wall-following", 0x0452a163b5fa758a),
    ("wander", 0x36418a1f745da95e),
    ("when-steering-fails", 0xf5d072dcf7964abd),
];

/// Each recording in `tests/fixtures/format-1`, with its last step and the hash of its track.
const RECORDINGS: &[(&str, u64, u64)] = &[
    ("flock-edits", 452, 0x533caf689c6b8bc6),
    ("pursue-mouse", 349, 0x9b441e9e46d5888b),
    ("run", 212, 0x09716129a3383528),
    ("script-flock", 196, 0x805545932ea05930),
];

/// Differs if any bit of any vehicle does, after any of the steps.
fn hash_of_track(mut run: Simulation, steps: u64) -> u64 {
    let mut hasher = Xxh3Default::new();
    for _ in 0..steps {
        run.step(1).unwrap();
        for vehicle in run.vehicles() {
            for number in [vehicle.position, vehicle.velocity, vehicle.heading].as_flattened() {
                hasher.update(&number.to_le_bytes());
            }
        }
    }
    hasher.digest()
}

#[test]
fn every_bundled_scene_keeps_its_bits() {
    let mut changed = Vec::new();
    for &(name, pinned) in SCENES {
        let run = Simulation::load(name).unwrap();
        // A large flock would make the test slow, and shows a change within a few steps.
        let steps = if run.vehicles().len() > 1000 { 30 } else { 600 };
        let hash = hash_of_track(run, steps);
        if hash != pinned {
            changed.push(format!("    (\"{name}\", {hash:#018x}),"));
        }
    }
    assert!(changed.is_empty(), "these have changed:\n{}", changed.join("\n"));
}

#[test]
fn no_bundled_scene_goes_without_a_pinned_hash() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if let Some(name) = file.strip_suffix(".toml") {
            assert!(SCENES.iter().any(|(pinned, _)| *pinned == name), "{name} has no hash");
        }
    }
}

#[test]
fn every_released_recording_keeps_its_bits() {
    let mut changed = Vec::new();
    for &(name, end, pinned) in RECORDINGS {
        let path = format!("{}/tests/fixtures/format-1/{name}.steerlab", env!("CARGO_MANIFEST_DIR"));
        let hash = hash_of_track(Simulation::load(path).unwrap(), end);
        if hash != pinned {
            changed.push(format!("    (\"{name}\", {end}, {hash:#018x}),"));
        }
    }
    assert!(changed.is_empty(), "these have changed:\n{}", changed.join("\n"));
}

#[test]
fn a_hunted_wanderer_keeps_its_bits_through_its_respawns() {
    let mut run = Simulation::load("exercise-pursuit").unwrap();
    run.step(3600).unwrap();
    assert_eq!(run.measure("catches").unwrap(), Some(3.0));
    assert_eq!(hash_of_track(run, 1), 0x3519ab8adcc8cbda);
}
