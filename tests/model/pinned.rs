//! Literal hashes of every bundled scene and released recording. They say nothing of whether a run is
//! right: they guard against a change that nobody meant, on any machine.

use steerlab::Simulation;
use xxhash_rust::xxh3::Xxh3Default;

/// Each scene's track over its first ten seconds. Of a lesson, the first page's.
const SCENES: &[(&str, u64)] = &[
    ("alignment", 0x6118c6a0c8377271),
    ("arrive", 0xe57a16a5ce69bbfe),
    ("bodies", 0xfb45e61be3b5753e),
    ("braking", 0x99d80b5c08926a73),
    ("circle-swap", 0xcc5a187914e51073),
    ("cohesion", 0x4c3824df062f18f3),
    ("collisions", 0xdb1580072667e0d0),
    ("containment", 0xa5d230fe3e2141f0),
    ("context", 0x5cbca4e4c2af3b3d),
    ("corridor", 0x1d4b6db3560883f2),
    ("couzin", 0x2c72e80780541bae),
    ("crowd-path", 0xc8c645e5b3626cf6),
    ("cup", 0xd6c39e18de17490c),
    ("evacuation", 0xe69253c45bb2ee3c),
    ("evade", 0xbb8ed2efff8c2b35),
    ("exercise-pursuit", 0x5d54627ea0da1f28),
    ("flee", 0xce142a2bb12e8b49),
    ("flocking", 0x77c3b264b46fdb84),
    ("flowfield", 0xf8b16d5619434c1d),
    ("foraging", 0x4c8748474c3654c8),
    ("formation", 0xa179ad5a3aa3dc94),
    ("four-bugs", 0xf9b3ca148e0e2c4f),
    ("four-forces", 0xcad9a85f30a0ea89),
    ("gathering", 0x945399914e402073),
    ("guard", 0xcf647393eace1158),
    ("hide", 0x598d4bedba42efac),
    ("intercept", 0xe7bc00ca43aeb255),
    ("interpose", 0xe21aa165fe13875c),
    ("lane-keeping", 0xa2e1767977ea8a75),
    ("lanes", 0x3111f44b19687bc0),
    ("leader", 0x7c403b8e231a9b64),
    ("match-velocity", 0x59a3252df9a9562f),
    ("maze", 0xeb89eed945aff5c6),
    ("maze-field", 0xa1668c704549700b),
    ("murmuration", 0x893b00065b7ecf5f),
    ("obstacles", 0x590598b65a3e5616),
    ("one-arrow-to-a-flock", 0xc11ef3297bafc8a3),
    ("orbiting", 0xad3d2fff65001789),
    ("parking-lot", 0xa31d6470c41b0d04),
    ("path", 0x066d5496688d04c2),
    ("patrol", 0x222eafa508ecc085),
    ("physics-of-a-chase", 0xd0509e4c380a5efd),
    ("predator", 0xab56a1093691b26b),
    ("pursue", 0x051973bc42ad4aaa),
    ("queuing", 0x5346da584f993d08),
    ("real-flocks-and-crowds", 0x77c3b264b46fdb84),
    ("room", 0x7450748b07f8e251),
    ("sandbox", 0x981b7a0cd053c200),
    ("script-flock", 0x61122713b2576da6),
    ("script-lane", 0x1a32e2c17a7aa992),
    ("script-orbit", 0x1ef75bb30aeba06d),
    ("seek", 0xbeae1b1a5bfef064),
    ("separation", 0x2f70ac6747f3185b),
    ("sheepdog", 0x85917f759da34582),
    ("spring", 0xd2fb96d4619498a5),
    ("starlings", 0x103dade7bddbacb9),
    ("stopping", 0xe748cf6e427d8d5e),
    ("task-flock", 0xd99fd71d90ca652a),
    ("task-intercept", 0x101d130e34c471f5),
    ("task-park", 0x24b7d3a1cebbf288),
    ("task-rocks", 0x9be87a4ef9682b6a),
    ("task-script", 0x5e57faf4a9150801),
    ("terrain", 0xacd38687309d9c74),
    ("three-layers", 0xcf647393eace1158),
    ("thrust", 0xd0509e4c380a5efd),
    ("turning-circle", 0x246cb3c35762632d),
    ("turret", 0xe897a5039a925b74),
    ("vicsek", 0xc5865de02a49cbd3),
    ("wall-following", 0xa19dffda0e974f76),
    ("wander", 0x976581454076aaa7),
    ("when-steering-fails", 0x9b57b35d251eeff5),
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
    // As a recording of format 1 has it.
    run.set("hare.contain.smoothing", "0").unwrap();
    run.set("hare.wander.smoothing", "0").unwrap();
    run.step(3600).unwrap();
    assert_eq!(run.measure("catches").unwrap(), Some(3.0));
    assert_eq!(hash_of_track(run, 1), 0x3519ab8adcc8cbda);
}
