//! The recordings that must replay alike on every system. Wine and the browser are held to the same list.
//!
//! Each line of `tests/recordings/hashes.txt` is a file, its last step, and the hash of the world there.

use std::fs;

use serde_json::{Value, json};

use crate::folder::{assert_contains, in_project, run_in};

#[test]
fn every_listed_recording_replays_to_its_hash() {
    let folder = in_project("tests/recordings");
    let list = fs::read_to_string(folder.join("hashes.txt")).unwrap();
    assert_eq!(list.lines().count(), folder.read_dir().unwrap().count() - 1, "one is not listed");
    for line in list.lines() {
        let [file, step, hash] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let recording: Value = serde_json::from_slice(&fs::read(folder.join(file)).unwrap()).unwrap();
        let listed = json!([step, hash].map(|number| number.parse::<u64>().unwrap()));
        assert_eq!(recording["hashes"].as_array().unwrap().last(), Some(&listed));
        let verdict = run_in(&folder, &format!("check {file}")).out;
        assert_contains(&verdict, &format!("{step}.000  the replay matches the recording"));
    }
}
