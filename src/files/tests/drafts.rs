//! A lesson that is changed in the window saves as one file, with its comments.

use std::sync::Arc;

use super::common::{Folder, changed, set_text};
use crate::files::bundled;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::writers::lesson_draft::{LessonDraft, PageEdit};
use crate::files::writers::page_toml::Capture;
use crate::params::{ParamType, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::teaching::lesson::Lesson;

const BY_HAND: &str = "# Week 3
title = 'Ships' # working title

# Ask first
[[page]]
title = 'One' # too dull?
scene = 'parts/ship.toml'
picture = 'dot.png'
# heavier than in the scene
set = { 'ship.mass' = 2 } # or 3

# Why it matters
[[page.claim]]
measure = 'speed'
group = 'ship'
min = 1

# Then compare
[[page]]
scene = 'parts/ship.toml'
compare = { 'ship.script.file' = 'other.rhai' }

# The end
";
const SHIP: &str =
    "# A ship\n[[group]]\nname = 'ship'\nbehaviour = [{ kind = 'script', file = 'push.rhai' }]\n";

fn lesson_in(document: Document) -> Arc<Lesson> {
    let Content::Lesson(lesson) = document.content else { panic!("it is no lesson") };
    lesson
}

fn by_hand() -> Arc<Lesson> {
    let folder = Folder::with(&[
        ("lesson.toml", BY_HAND),
        ("parts/ship.toml", SHIP),
        ("parts/push.rhai", "fn steer(me, world) { vec(1, 0) }"),
        ("other.rhai", "fn steer(me, world) { vec(2, 0) }"),
    ]);
    std::fs::write(folder.path("dot.png"), [b"\x89PNG".as_slice(), &[200; 300]].concat()).unwrap();
    lesson_in(folder.open("lesson.toml").unwrap())
}

/// In a folder that has nothing else.
fn saved_and_opened(draft: &LessonDraft) -> Arc<Lesson> {
    let text = draft.to_toml();
    lesson_in(
        Folder::with(&[("a.toml", &text)]).open("a.toml").unwrap_or_else(|error| panic!("{error}\n{text}")),
    )
}

fn stage(scene: Scene, b: Option<Scene>) -> PageEdit {
    PageEdit::Stage(Box::new(Capture { scene, b, overlay: false, plot: false }))
}

#[test]
fn every_lesson_saves_as_one_file_with_the_same_pages() {
    let bundled = bundled::LESSONS
        .files
        .iter()
        .map(|(name, _)| lesson_in(Document::load(&Origin::Bundled(name)).unwrap()));
    for lesson in bundled.chain([by_hand()]) {
        let saved = saved_and_opened(&LessonDraft::of(&lesson).unwrap());
        assert!(saved.pages == lesson.pages, "{}", lesson.title);
        assert_eq!(LessonDraft::of(&saved).unwrap().to_toml(), *saved.text);
    }
}

#[test]
fn no_comment_is_lost_and_those_of_a_page_move_with_it() {
    let lesson = by_hand();
    let mut draft = LessonDraft::of(&lesson).unwrap();
    let mut scene = Scene::clone(&lesson.pages[0].prepared);
    scene.claims = lesson.pages[0].claims.clone().into();
    let built_on =
        changed(&scene, &[Change::add(Part::Obstacle(0), []), set_text(Part::Group(0), "name", "boat")]);
    draft.edit(0, &stage(built_on, None)).unwrap();
    draft.edit(0, &PageEdit::Keys(vec![("title", Value::Text(String::new()))])).unwrap();
    draft.move_page(0, 1).unwrap();

    let text = draft.to_toml();
    for comment in BY_HAND.lines().filter_map(|line| line.split_once('#')).map(|(_, comment)| comment) {
        assert_eq!(text.matches(comment).count(), 1, "{comment} in\n{text}");
    }
    assert!(text.find("# Then compare") < text.find("# Ask first"), "{text}");
    let saved = saved_and_opened(&draft);
    assert_eq!(saved.pages[1].claims[0].group.0, "boat");
    assert_eq!(saved.pages[1].prepared.groups[0].mass, 2.0);
    assert_eq!(saved.pages[0].prepared.groups[0].name, "ship");
}

#[test]
fn a_comparison_is_kept_whether_b_differs_in_a_value_or_in_its_parts() {
    let lesson = by_hand();
    let a = Scene::clone(&lesson.pages[0].prepared);
    let heavier = Change::set(Part::Group(0), "mass", &5.0);
    let with_wander = Change::add(Part::Link(0, 1), [("kind", "wander".to_owned().to_value())]);
    for changes in [vec![heavier.clone()], vec![heavier, with_wander], Vec::new()] {
        let b = changed(&a, &changes);
        let mut draft = LessonDraft::of(&lesson).unwrap();
        draft.edit(0, &stage(a.clone(), Some(b.clone()))).unwrap();
        let page = saved_and_opened(&draft).pages[0].clone();
        assert!(page.compares());
        assert_eq!(
            page.prepared
                .differences(&page.scene_of_b().unwrap())
                .iter()
                .filter(|line| !line.contains(".file"))
                .count(),
            changes.len()
        );
    }
}

#[test]
fn a_change_that_would_not_open_again_is_refused_and_changes_nothing() {
    let mut draft = LessonDraft::of(&by_hand()).unwrap();
    let before = draft.to_toml();
    let error =
        draft.edit(0, &PageEdit::Keys(vec![("formula", Value::Text(r"\frac{a".into()))])).unwrap_err();
    assert!(!error.to_string().contains("page:"), "{error}");
    assert_eq!(draft.to_toml(), before);
}

#[test]
fn any_words_come_back_as_they_were_typed() {
    let mut draft = LessonDraft::of(&by_hand()).unwrap();
    for words in [
        "\"\"\" ''' \\",
        "a\n```\n[[page]]\n# b\n```\n",
        "no\u{a0}break\u{200b} “curly”\ttab\u{7f}",
        "\r\n é",
    ] {
        draft.edit(1, &PageEdit::Keys(vec![("text", Value::Text(words.into()))])).unwrap();
        assert_eq!(saved_and_opened(&draft).pages[1].text, words);
    }
}
