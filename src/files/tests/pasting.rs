//! Scenes, lessons and scripts as they arrive from a course page.

use super::common::{Folder, changed, json_of, parse, random_session};
use crate::files::bundled;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::writers::scene_writer;
use crate::history::run::Run;
use crate::math::random::Seed;
use crate::scene::address::Part;
use crate::scene::change::Change;

/// What comes before the code, and after it.
const WRAPPINGS: [(&str, &str); 9] = [
    ("```\n", "```"),
    ("```toml\n", "```\n"),
    ("~~~ TOML\n", "~~~\n\n"),
    ("   ````toml title=\"a.toml\"\n", "   ````\n"),
    (
        "# Week 3\n\nHere's the scene. Set `mass`:\nmass = 2\n\n```toml\n",
        "```\n\nThen press \"Play\".\n[Home]\n",
    ),
    ("1. Paste this\n\n\t```\n", "\t```\n2. Run it"),
    ("\u{200b}\u{a0}```toml\u{a0}\n", "\u{feff}```\n"),
    ("```toml\n", ""),
    ("", "```\n"),
];

fn meaning_of(origin: &Origin, text: &str) -> Vec<String> {
    match Document::parse(origin, text).unwrap_or_else(|error| panic!("{error}\n{text}")).content {
        Content::Scene(scene) => vec![scene_writer::to_toml(&scene)],
        Content::Lesson(lesson) => lesson
            .pages
            .iter()
            .map(|page| scene_writer::to_toml(&page.prepared) + page.text.as_str())
            .collect(),
        Content::Recording(recording) => vec![format!("{:?}", recording.hashes)],
    }
}

fn error_of(text: &str) -> String {
    Document::parse(&Origin::Nowhere, text).err().unwrap().to_string()
}

#[test]
fn every_bundled_file_means_the_same_in_a_fence_and_with_odd_spaces() {
    let odd_spaces =
        ["\u{a0}", "\u{202f}", "\u{2003}", "\u{3000}", " \u{200b}", "\u{2060} ", "\u{feff} \u{200e}"];
    let mut rng = Seed(3).rng();
    for (index, name) in bundled::names().into_iter().enumerate() {
        let origin = Origin::Bundled(name);
        let text = bundled::text(name).unwrap();
        let mut spaced = String::new();
        for token in toml_parser::Source::new(text).lex() {
            let word = &text[token.span().start()..token.span().end()];
            spaced += if word.starts_with(' ') { rng.pick(&odd_spaces) } else { word };
        }
        let (before, after) = WRAPPINGS[index % WRAPPINGS.len()];
        assert_eq!(
            meaning_of(&origin, &format!("{before}{spaced}{after}")),
            meaning_of(&origin, text),
            "{name}"
        );
    }
}

#[test]
fn a_recording_opens_in_a_fence() {
    let json = json_of(&random_session(2));
    assert_eq!(
        meaning_of(&Origin::Nowhere, &format!("```json\n{json}\n```")),
        meaning_of(&Origin::Nowhere, &json)
    );
}

#[test]
fn text_in_strings_stays_as_it_is() {
    let about = "a\u{a0}b # \u{200d}\n```toml\n  [[group]]\n```\n~~~\n";
    for quotes in ["'''", "\"\"\""] {
        let text = format!("about\u{a0}=\u{a0}{quotes}{about}{quotes}\n[[group]]\n");
        for (before, after) in WRAPPINGS.into_iter().chain([("", "")]) {
            assert_eq!(parse(&format!("{before}{text}{after}")).about, about);
        }
    }
}

#[test]
fn an_error_in_a_fence_is_on_the_line_that_an_editor_shows() {
    for (before, after) in WRAPPINGS {
        let line = before.lines().count() + 2;
        for wrong in ["mas = 1", "mass = 1 px"] {
            let error = error_of(&format!("{before}[[group]]\n\u{200b}{wrong}\n{after}"));
            assert!(error.starts_with(&format!("scene:{line}: ")), "{error}");
        }
    }
}

#[test]
fn settings_outside_a_fence_are_never_taken_for_prose() {
    let scene = parse("title = 'mine'\n```toml\n[[group]]\n```\nmass = 3\n");
    assert_eq!((scene.title.as_str(), scene.groups[0].mass), ("mine", 3.0));
    assert!(error_of("```\n[[group]]\n```\nAnd mine\n[[group]]\n").starts_with("scene:4: "));
    assert!(
        error_of("```\n[[group]]\n```\nOr\n```\n[[group]]\n```")
            .starts_with("scene:5: a second fenced block")
    );
}

#[test]
fn saving_over_a_pasted_scene_keeps_its_comments_and_its_prose() {
    let text = "Week 3.\n```toml\n# The\u{a0}car\n[[group]]\nmass\u{a0}= 2 # heavy\n```\nHand it in.\n";
    let folder = Folder::with(&[("a.toml", text)]);
    let scene = changed(&folder.scene("a.toml"), &[Change::set(Part::Group(0), "mass", &5.0_f32)]);
    folder.save(&scene, "a.toml");
    let saved = folder.read("a.toml");
    for kept in ["# Week 3.", "# The\u{a0}car", "mass = 5 # heavy", "# Hand it in."] {
        assert!(saved.contains(kept), "{saved}");
    }
    assert!(!saved.contains("```"));
    assert_eq!(folder.scene("a.toml").groups[0].mass, 5.0);
}

#[test]
fn a_pasted_script_runs_with_its_strings_and_lines_as_they_were() {
    let script = "/* Like\n```\nthis\n```\n*/\nfn\u{a0}steer(me, world) {\n\u{2003}print(\"a\u{a0}\\\"b\");\u{200b} vec(1, 0)\n}\n";
    let scene = "[[group]]\nbehaviour = [{ kind = 'script', file = 'a.rhai' }]";
    for (before, after) in WRAPPINGS.into_iter().chain([("", "")]) {
        let folder = Folder::with(&[("a.toml", scene), ("a.rhai", &format!("{before}{script}{after}"))]);
        let mut run = Run::new(folder.open("a.toml").unwrap().playable(1).unwrap());
        run.play_to(1).unwrap();
        assert!(
            run.solver.printed.iter().any(|line| line.contains("a\u{a0}\"b")),
            "{:?}",
            run.solver.printed
        );

        folder.write("a.rhai", &format!("{before}{}{after}", script.replace("vec(1, 0)", "let = 1;")));
        let error = folder.open("a.toml").err().unwrap().to_string();
        assert!(error.contains(&format!("line {}:", before.lines().count() + 7)), "{error}");
    }
}
