//! Reading scenes and lessons.

use super::common::{Folder, bundled_scenes, json_of, random_session};
use crate::behaviours::catalogue::Behaviour;
use crate::error::ErrorKind;
use crate::files::bundled;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader;
use crate::files::writers::scene_writer;
use crate::history::run::Run;
use crate::math::random::Seed;
use crate::params::Value;

#[test]
fn mangled_files_are_refused_or_run_and_never_panic() {
    let mut texts = Vec::new();
    for name in ["obstacles", "script-orbit", "queuing", "patrol", "terrain"] {
        let playable = Document::load(&Origin::Bundled(name)).unwrap().playable(1).unwrap();
        texts.push(scene_writer::to_toml(&playable.scene));
    }
    texts.push(json_of(&random_session(2)));
    texts.push(json_of(&random_session(3)));
    texts.push(bundled::text("physics-of-a-chase").unwrap().into());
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
    let mut rng = Seed(7).rng();
    let mut refused = 0;
    let mut accepted = 0;
    for _ in 0..2500 {
        let mut letters: Vec<char> = rng.pick(&texts).chars().collect();
        let start = rng.between(0.0, letters.len() as f32 - 9.0) as usize;
        letters.splice(start..start + rng.pick(&[0, 1, 1, 8]), rng.pick(&scraps).chars());
        let Ok(document) = Document::parse(&Origin::Nowhere, &String::from_iter(letters)) else {
            refused += 1;
            continue;
        };
        accepted += 1;
        let playable = document.playable(1).unwrap();
        let steps = playable.end.clamp(2, 100);
        if let Err(error) = Run::new(playable).play_to(steps) {
            assert_eq!(error.kind(), ErrorKind::Script, "{error}");
        }
    }
    assert!(refused > 200 && accepted > 200, "{refused} refused, {accepted} accepted");
}

#[test]
fn every_behaviour_is_shown_in_a_bundled_scene_and_every_scene_backs_its_caption() {
    let scenes = bundled_scenes();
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

#[test]
fn each_sort_of_refusal_has_its_kind() {
    let cases = [
        ("[[group", ErrorKind::Syntax),
        ("format = 2", ErrorKind::UnknownFormat),
        ("[[group]]\nmas = 1", ErrorKind::UnknownName),
        ("[[group]]\ncatches = 'nobody'", ErrorKind::UnknownName),
        ("[[group]]\nmass = -1", ErrorKind::Invalid),
        (&"[[group]]\n".repeat(65), ErrorKind::OverLimit),
        ("{", ErrorKind::Syntax),
    ];
    for (text, kind) in cases {
        let error = Document::parse(&Origin::Nowhere, text).err().unwrap();
        assert_eq!(error.kind(), kind, "{error}");
    }
    assert_eq!(Folder::with(&[]).open("absent.toml").err().unwrap().kind(), ErrorKind::Unreadable);
}

#[test]
fn a_lessons_scene_is_sought_in_its_own_folder_alone_with_or_without_a_dot() {
    let folder = Folder::with(&[("course/mine", "[[group]]"), ("private", "[[group]]")]);
    let open_with_scene = |scene: &str| {
        folder.write("course/lesson.toml", &format!("[[page]]\nscene = '{scene}'"));
        folder.open("course/lesson.toml")
    };
    assert!(open_with_scene("mine").is_ok());
    assert!(open_with_scene("seek").is_ok());
    for outside in ["../private", folder.path("private").to_str().unwrap()] {
        let error = open_with_scene(outside).err().unwrap();
        assert!(error.to_string().contains("in or below"), "{error}");
    }
    // Tests run in the project's folder, which has a `src`: a page must not see that.
    assert_eq!(open_with_scene("src").err().unwrap().kind(), ErrorKind::UnknownName);
    let error = open_with_scene("src/app").err().unwrap();
    assert!(error.to_string().contains("course"), "{error}");
}
