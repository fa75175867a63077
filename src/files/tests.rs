//! Properties of the formats.

use std::sync::Arc;

use super::document::{Content, Document};
use super::origin::Origin;
use super::{atomic, bundled, recording, scene_reader, scene_writer};
use crate::behaviours::catalogue::Behaviour;
use crate::history::run::Run;
use crate::history::session::Session;
use crate::history::tests::{live, random_scene};
use crate::math::random::Seed;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

fn parse(text: &str) -> Scene {
    scene_reader::parse("test.toml", text, &Origin::Nowhere).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn bundled_scenes() -> impl Iterator<Item = Arc<Scene>> {
    let contents =
        bundled::names().into_iter().map(|name| Document::load(&Origin::Bundled(name)).unwrap().content);
    contents.filter_map(|content| if let Content::Scene(scene) = content { Some(scene) } else { None })
}

#[test]
fn any_valid_scene_survives_saving_and_loading_to_the_same_bits() {
    let mut before = String::new();
    let folder = tempfile::tempdir().unwrap();
    let random = (0..150).map(|seed| Arc::new(random_scene(&mut Seed(seed).rng())));
    for scene in random.chain(bundled_scenes().filter(|scene| scene.vehicle_count() < 1000)) {
        // Each is saved over the one before, which is as unlike it as a file can be.
        let path = folder.path().join("scene.toml");
        scene_writer::save(&scene, &path, &[]).unwrap();
        let loaded = Document::load(&Origin::File(path.clone()))
            .unwrap_or_else(|error| panic!("{error}\n{before}"))
            .playable(1)
            .unwrap()
            .scene;
        assert_eq!(loaded, scene);
        assert_eq!(parse(&scene_writer::to_toml(&scene)), *scene);
        let hashes = [loaded, scene].map(|scene| {
            let mut run = Run::new(scene);
            run.play_to(10).map(|()| run.world.hash()).unwrap()
        });
        assert_eq!(hashes[0], hashes[1]);
        before = std::fs::read_to_string(path).unwrap();
    }
}

#[test]
fn saving_over_a_hand_written_file_keeps_its_comments_with_their_subjects() {
    let written = "# My scene\nformat = 1\n\n[[group]] # the only one\nname = 'car'\nMax-Speed = 100 # slow\n\n\
        # First the goal\n[[group.behaviour]]\nkind = 'seek'\n\n# Then the noise\n[[group.behaviour]]\nkind = 'wander'\n# The end\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, written).unwrap();
    let changes =
        [Change::set(Part::Group(0), "max_speed", &0.1), Change::MoveLink { group: 0, from: 1, to: 0 }];
    scene_writer::save(
        &changes.iter().fold(parse(written), |scene, it| scene.changed(it).unwrap()),
        &path,
        &[],
    )
    .unwrap();
    let expected = "# My scene\nformat = 1\n\n[[group]] # the only one\nname = 'car'\nMax-Speed = 0.1 # slow\ncount = 1\n\n\
        # Then the noise\n[[group.behaviour]]\nkind = 'wander'\n\n# First the goal\n[[group.behaviour]]\nkind = 'seek'\n# The end\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

fn recorded(seed: u64) -> (Session, String) {
    let mut rng = Seed(seed).rng();
    let mut session = Session::new(Arc::new(random_scene(&mut rng)));
    live(&mut session, 100, &mut rng);
    let json = recording::to_json(&session.main.run.recording()).unwrap();
    (session, json)
}

#[test]
fn a_recording_replays_to_the_same_bits() {
    for seed in 0..40 {
        let (session, json) = recorded(seed);
        let mut replay = Run::new(recording::parse("test", &json).unwrap());
        replay.play_to(100).unwrap();
        assert_eq!(
            (replay.world.hash(), replay.diverged),
            (session.main.world().hash(), None),
            "seed {seed}"
        );
    }
}

#[test]
fn a_replay_that_diverges_says_at_which_step() {
    let mut recording = recorded(1).0.main.run.recording();
    recording.hashes[41].1 ^= 1;
    let mut replay = Run::new(recording);
    replay.play_to(100).unwrap();
    assert_eq!(replay.diverged, Some(42));
}

#[test]
fn mangled_files_are_refused_or_run_and_never_panic() {
    let texts = ["obstacles", "script-orbit", "queuing", "patrol", "terrain"]
        .map(|name| Document::load(&Origin::Bundled(name)).unwrap().playable(1).unwrap());
    let mut texts: Vec<String> = texts.iter().map(|it| scene_writer::to_toml(&it.scene)).collect();
    texts.extend([recorded(2).1, recorded(3).1, bundled::text("physics-of-a-chase").unwrap().into()]);
    let scraps = [
        "",
        "0",
        "-1",
        "1e39",
        "nan",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        ",",
        ".",
        "=",
        "\n",
        "\u{0}",
        "é",
        "[[group]]",
        "[]",
        "true",
        "9",
    ];
    let (mut rng, mut outcomes) = (Seed(7).rng(), [0, 0]);
    for _ in 0..2500 {
        let mut letters: Vec<char> = rng.pick(&texts).chars().collect();
        let start = rng.between(0.0, letters.len() as f32 - 9.0) as usize;
        letters.splice(start..start + rng.pick(&[0, 1, 1, 8]), rng.pick(&scraps).chars());
        let content = Document::parse(&Origin::Nowhere, &letters.into_iter().collect::<String>());
        outcomes[usize::from(content.is_ok())] += 1;
        if let Ok(Ok(playable)) = content.map(|document| document.playable(1)) {
            let steps = playable.end.clamp(2, 100);
            Run::new(playable).play_to(steps).ok();
        }
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.toml");
    atomic::write(&path, b"old").unwrap();
    let full = atomic::write_with(&path, |out| {
        out.write_all(&[0; 100_000]).and(Err(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(full.unwrap_err().to_string().contains("work.toml: cannot be written: no storage space"));
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn every_behaviour_is_shown_in_a_bundled_scene_and_every_scene_backs_its_caption() {
    let scenes: Vec<_> = bundled_scenes().collect();
    for kind in Behaviour::KINDS {
        assert!(scenes.iter().any(|scene| scene.has_link(|behaviour| behaviour.kind() == *kind)), "{kind}");
    }
    assert!(scenes.iter().all(|scene| !scene.about.is_empty() && !scene.claims.is_empty()));
}

#[test]
fn a_typed_value_is_toml_or_else_bare_text() {
    let typed = ["1e2", ".5", "TRUE", "[1, 2]", "normalised", "\"7\""].map(scene_reader::typed_value);
    let list = Value::List(vec![Value::Number(1.0), Value::Number(2.0)]);
    let text = |text: &str| Value::Text(text.into());
    assert_eq!(
        typed,
        [Value::Number(100.0), Value::Number(0.5), Value::Switch(true), list, text("normalised"), text("7")]
    );
}
