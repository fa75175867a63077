//! Saving a scene, and writing any file.

use std::io::ErrorKind::StorageFull;
use std::sync::Arc;

use super::common::{Folder, bundled_scenes, changed, parse, set_text};
use crate::error::ErrorKind;
use crate::files::bundled;
use crate::files::writers::{atomic, scene_writer};
use crate::history::run::Run;
use crate::history::tests::random_scene;
use crate::math::random::Seed;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

fn hash_after_ten_steps(scene: Scene) -> u32 {
    let mut run = Run::new(Arc::new(scene));
    run.play_to(10).unwrap();
    run.world.hash()
}

#[test]
fn any_valid_scene_survives_saving_and_loading_to_the_same_bits() {
    let folder = Folder::with(&[]);
    let mut scenes: Vec<Scene> = (0..150).map(|seed| random_scene(&mut Seed(seed).rng())).collect();
    scenes.extend(bundled_scenes().into_iter().map(Arc::unwrap_or_clone));
    scenes.retain(|scene| scene.vehicle_count() < 1000);
    for scene in scenes {
        // Each is saved over the one before, which is as unlike it as a file can be.
        folder.save(&scene, "scene.toml");
        let loaded = folder.scene("scene.toml");
        assert_eq!(loaded, scene);
        assert_eq!(parse(&scene_writer::to_toml(&scene)), scene);
        assert_eq!(hash_after_ten_steps(loaded), hash_after_ten_steps(scene));
    }
}

#[test]
fn saving_over_a_hand_written_file_keeps_its_comments_with_their_subjects() {
    let written = "# My scene\nformat = 1\n\n[[group]] # the only one\nname = 'car'\nMax-Speed = 100 # slow\n\n\
        # First the goal\n[[group.behaviour]]\nkind = 'seek'\n\n# Then the noise\n[[group.behaviour]]\nkind = 'wander'\n# The end\n";
    let folder = Folder::with(&[("mine.toml", written)]);
    let changes =
        [Change::set(Part::Group(0), "max_speed", &0.1), Change::MoveLink { group: 0, from: 1, to: 0 }];
    folder.save(&changed(&parse(written), &changes), "mine.toml");
    let expected = "# My scene\nformat = 1\n\n[[group]] # the only one\nname = 'car'\nMax-Speed = 0.1 # slow\ncount = 1\n\n\
        # Then the noise\n[[group.behaviour]]\nkind = 'wander'\n\n# First the goal\n[[group.behaviour]]\nkind = 'seek'\n# The end\n";
    assert_eq!(folder.read("mine.toml"), expected);
}

#[test]
fn renaming_every_group_of_a_bundled_scene_loses_no_claim_slider_or_comment() {
    let comments = |text: &str| text.lines().filter(|line| line.starts_with('#')).count();
    for name in bundled::names() {
        let text = bundled::text(name).unwrap();
        if text.contains("[[page]]") || text.contains(".rhai") {
            continue;
        }
        let folder = Folder::with(&[("scene.toml", text)]);
        let original = folder.scene("scene.toml");
        let mut scene = original.clone();
        for index in 0..scene.groups.len() {
            scene = changed(&scene, &[set_text(Part::Group(index), "name", &format!("new{index}"))]);
        }
        assert_eq!(folder.save(&scene, "scene.toml").set_aside, [""; 0], "{name}");
        assert_eq!(folder.scene("scene.toml"), scene, "{name}");
        assert_eq!(scene.view.sliders.len(), original.view.sliders.len(), "{name}");
        assert_eq!(comments(&folder.read("scene.toml")), comments(text), "{name}");
    }
}

#[test]
fn a_file_that_is_not_toml_is_replaced_whole() {
    let folder = Folder::with(&[("scene.toml", "# half\n[[group\n")]);
    folder.save(&parse("[[group]]"), "scene.toml");
    assert_eq!(folder.read("scene.toml"), "format = 1\n\n[[group]]\nname = \"vehicles\"\ncount = 1\n");
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_litter() {
    let folder = Folder::with(&[("work.toml", "old")]);
    let full = atomic::write_with(&folder.path("work.toml"), |out| {
        out.write_all(&[0; 100_000])?;
        Err(StorageFull.into())
    });
    assert!(full.unwrap_err().to_string().contains("work.toml: cannot be written: no storage space"));
    assert_eq!(folder.read("work.toml"), "old");
    assert_eq!(folder.file_count(), 1);
}

/// Windows lists such a file, and removes it when the process ends.
#[cfg(unix)]
#[test]
fn while_an_export_is_under_way_there_is_no_file_to_leave_behind() {
    let folder = Folder::with(&[]);
    let written = atomic::write_with(&folder.path("table.csv"), |out| {
        out.write_all(&[b'x'; 100_000])?;
        assert_eq!(folder.file_count(), 0);
        Ok(())
    });
    assert_eq!(written, Ok(()));
    assert_eq!(folder.read("table.csv").len(), 100_000);
}

#[test]
fn a_missing_folder_is_reported_without_the_name_of_a_temporary_file() {
    let folder = Folder::with(&[]);
    let path = folder.path("absent/table.csv");
    for outcome in [atomic::write(&path, b"x"), atomic::write_with(&path, |_| Ok(()))] {
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unwritable);
        assert_eq!(error.to_string().matches("absent").count(), 1, "{error}");
    }
}
