//! Scripts' files, in loading and in saving.

use std::fs;

use super::common::{Folder, changed, parse, set_text};
use crate::error::ErrorKind;
use crate::files::document::Content;
use crate::files::writers::scene_writer;
use crate::library::simulation::Simulation;
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

const OLD: &str = "fn steer(me, world) { me.velocity }\n";
const NEW: &str = "fn steer(me, world) { me.position }\n";
const SCENE: &str = "[[group]]\nname = 'car'\n[[group.behaviour]]\nkind = 'script'\nfile = 'a.rhai'\n";
const SECOND_LINK: &str = "[[group.behaviour]]\nkind = 'script'\nname = 'second'\nfile = './a.rhai'\n";

fn folder() -> Folder {
    Folder::with(&[("mine.toml", SCENE), ("a.rhai", OLD), ("b.rhai", NEW)])
}

fn edited(folder: &Folder) -> Scene {
    changed(&folder.scene("mine.toml"), &[set_text(Part::Link(0, 0), "source", NEW)])
}

fn texts(scene: &Scene) -> Vec<&str> {
    scene.links().map(|link| link.script().unwrap().source.as_str()).collect()
}

#[test]
fn saving_over_an_earlier_save_rewrites_its_script() {
    let folder = folder();
    let saved = folder.save(&edited(&folder), "mine.toml");
    assert_eq!(saved.script_files, [(LinkId(1), folder.path("a.rhai"))]);
    assert_eq!(folder.read("a.rhai"), NEW);
    assert!(!folder.read("mine.toml").contains("source"));
}

#[test]
fn a_script_that_another_scene_or_lesson_names_is_left_and_the_text_is_embedded() {
    let lesson = "[[page]]\nscene = 'script-orbit'\nset = { 'car.script.file' = 'a.rhai' }";
    for other in [SCENE, lesson, "[[broken"] {
        let folder = folder();
        folder.write("other.toml", other);
        assert_eq!(folder.save(&edited(&folder), "mine.toml").script_files, []);
        assert_eq!(folder.read("a.rhai"), OLD);
        assert_eq!(texts(&folder.scene("mine.toml")), [NEW]);
    }
}

#[test]
fn a_mere_mention_of_a_script_neither_owns_it_nor_shares_it() {
    let mention = "# See a.rhai\nabout = 'a.rhai'\n[[group]]\n";
    let folder = folder();
    let scene = edited(&folder);
    folder.write("mine.toml", mention);
    folder.save(&scene, "mine.toml");
    assert_eq!(folder.read("a.rhai"), OLD);
    assert_eq!(texts(&folder.scene("mine.toml")), [NEW]);

    folder.write("mine.toml", SCENE);
    folder.write("other.toml", mention);
    folder.save(&scene, "mine.toml");
    assert_eq!(folder.read("a.rhai"), NEW);
}

#[test]
fn two_links_that_want_one_file_for_two_texts_each_keep_their_own() {
    let folder = folder();
    folder.write("mine.toml", &format!("{SCENE}{SECOND_LINK}"));
    let scene = edited(&folder);
    for destination in [folder, Folder::with(&[])] {
        assert_eq!(destination.save(&scene, "mine.toml").script_files.len(), 1);
        assert_eq!(texts(&destination.scene("mine.toml")), [NEW, OLD]);
    }
}

#[test]
fn a_text_that_a_file_would_not_give_back_is_embedded() {
    let folder = folder();
    let with_returns = NEW.replace('\n', "\r\n");
    let scene = changed(&folder.scene("mine.toml"), &[set_text(Part::Link(0, 0), "source", &with_returns)]);
    folder.save(&scene, "mine.toml");
    assert_eq!(texts(&folder.scene("mine.toml")), [with_returns]);
}

#[test]
fn a_file_with_newer_faulty_typing_is_still_named_and_not_touched() {
    let folder = folder();
    let scene = folder.scene("mine.toml");
    folder.write("a.rhai", "fn steer(");
    let saved = scene_writer::save(&scene, &folder.path("mine.toml"), &[LinkId(1)], None).unwrap();
    assert_eq!(saved.script_files, [(LinkId(1), folder.path("a.rhai"))]);
    assert_eq!(folder.read("a.rhai"), "fn steer(");
    assert!(folder.read("mine.toml").contains("file = 'a.rhai'"));
}

#[test]
fn a_save_that_fails_changes_neither_the_scene_nor_its_script() {
    for locked in ["mine.toml", "a.rhai"] {
        let folder = folder();
        let scene = edited(&folder);
        let mut permissions = fs::metadata(folder.path(locked)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(locked), permissions).unwrap();

        let error = scene_writer::save(&scene, &folder.path("mine.toml"), &[], None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unwritable);
        assert_eq!([folder.read("mine.toml"), folder.read("a.rhai")], [SCENE, OLD]);
        assert_eq!(folder.file_count(), 3);
    }
}

#[test]
fn a_lesson_that_sets_or_compares_a_scripts_file_runs_that_files_text() {
    let folder = folder();
    let lesson = "[[page]]\nscene = 'mine.toml'\nset = { 'car.script.file' = 'b.rhai' }\n\
        compare = { 'car.script.file' = 'a.rhai' }";
    folder.write("lesson.toml", lesson);
    let Content::Lesson(lesson) = folder.open("lesson.toml").unwrap().content else { panic!() };
    let page = &lesson.pages[0];
    assert_eq!(texts(&page.prepared), [NEW]);
    assert_eq!(texts(&page.prepared.with(&page.compare).unwrap()), [OLD]);
}

#[test]
fn a_claim_that_sets_a_scripts_file_runs_that_files_text_wherever_it_is_saved() {
    let claim = "[[claim]]\nmeasure = 'speed'\nmin = 0\n\
        set = { 'car.script.file' = 'b.rhai' }\ncontrol = { 'car.script.file' = 'a.rhai' }\n";
    let folder = folder();
    folder.write("mine.toml", &format!("{SCENE}{claim}"));
    let scene = folder.scene("mine.toml");
    folder.save(&scene, "mine.toml");
    assert!(folder.read("mine.toml").ends_with(claim));

    let elsewhere = Folder::with(&[]);
    elsewhere.save(&scene, "copy.toml");
    for scene in [parse(&scene_writer::to_toml(&scene)), elsewhere.scene("copy.toml"), scene] {
        let subject = scene.claims[0].subject(&scene).unwrap();
        assert_eq!(texts(&subject.own.scene), [NEW]);
        assert_eq!(texts(&subject.control.unwrap().scene), [OLD]);
    }
}

#[test]
fn the_library_runs_the_file_that_it_is_given() {
    let folder = folder();
    folder.write("b.rhai", "fn steer(me, world) { throw \"from b\"; }");
    let mut simulation = Simulation::load(folder.path("mine.toml")).unwrap();
    assert_eq!(simulation.set("car.script.file", "absent.rhai").unwrap_err().kind(), ErrorKind::Script);
    simulation.step(1).unwrap();
    simulation.set("car.script.file", "b.rhai").unwrap();
    assert!(simulation.step(1).unwrap_err().to_string().contains("from b"));
}

#[test]
fn a_missing_or_broken_script_is_an_error_of_that_kind_in_a_scene_and_in_a_lesson() {
    let folder = Folder::with(&[("mine.toml", SCENE), ("lesson.toml", "[[page]]\nscene = 'mine.toml'")]);
    let kinds = || ["mine.toml", "lesson.toml"].map(|name| folder.open(name).err().unwrap().kind());
    assert_eq!(kinds(), [ErrorKind::Script; 2]);
    folder.write("a.rhai", "fn steer(");
    assert_eq!(kinds(), [ErrorKind::Script; 2]);
}
