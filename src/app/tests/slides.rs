//! A lesson's pages as slides.

use egui::{Event, Key, Rect, pos2, vec2};

use super::driver::{HALF_A_SECOND, Sandbox};
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::state::panels::Switch;
use crate::app::ui::widgets::rects;
use crate::params::Value;
use crate::scene::address::Part;

const LESSON: &str = r#"
[[page]]
title = "It stops at 240"
scene = "stopping"
text = "It brakes."
question = "Where does it stop?"
answer = "At V² / 2a,\nwhich takes\n- three\n- more lines"
answer_formula = '\frac{V^2}{2a}'
ask = "choice"
choices = ["120 px", "240 px"]
correct = 2
start_at = 0.5
pause_at = 1
plot = true
view = { sliders = ["car.max_speed"] }

[[page]]
title = "No scene"
text = "Only **words**."

[[page]]
title = "A volunteer"
scene = "pursue"
paused = true
mouse = true
pause_on = "capture"
set = { "pursuer.max_speed" = 900, "pursuer.max_force" = 5000, "seeker.count" = 0 }
"#;

fn open(sandbox: &Sandbox, text: &str) -> Headless {
    sandbox.open(sandbox.write("lesson.toml", text))
}

fn lesson(window: &Headless) -> &LessonPlayer {
    window.state().presenting().unwrap()
}

fn rect_of(window: &Headless, name: &str) -> Option<Rect> {
    rects::of_last_frame(&window.ctx).by_name.get(name).copied()
}

fn shows(window: &mut Headless, words: &str) -> bool {
    window.texts_of_next_frame().iter().any(|text| text.contains(words))
}

fn wait_for_the_cue(window: &mut Headless) {
    for _ in 0..600 {
        window.wait(1);
        if window.state().playback.is_paused() {
            return;
        }
    }
    panic!("the cue did not come in ten seconds");
}

#[test]
fn nothing_gives_the_answer_away_while_the_question_is_open() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox, LESSON);
    let scene = window.world().scene.clone();
    for _with_and_without_the_bars in 0..2 {
        window.write(" b.riolcv");
        for key in [Key::ArrowRight, Key::ArrowLeft, Key::ArrowDown, Key::Home] {
            window.press(key);
        }
        window.shift(Key::ArrowRight);
        window.act(Action::Seek(0));
        window.write("j");
        assert_eq!((window.world().step, lesson(&window).phase()), (30, Phase::Waiting));
        assert!(window.world().scene == scene && window.state().frame.other.is_none());
        for secret in ["stops at 240", "V²", "✓", "Top speed"] {
            assert!(!shows(&mut window, secret), "{secret}");
        }
        assert_eq!(rect_of(&window, "car.max_speed"), None);
        window.write("jh");
    }
}

#[test]
fn the_answer_takes_the_place_of_the_text_and_the_stage_stays_where_it_is() {
    let sandbox = Sandbox::new();
    for size in [vec2(1280.0, 720.0), vec2(1024.0, 768.0), vec2(720.0, 480.0)] {
        let mut window = open(&sandbox, LESSON);
        window.size = size;
        window.wait(3);
        let stage = rect_of(&window, "stage");
        window.click("choice 2");
        window.click("Reveal");
        wait_for_the_cue(&mut window);
        assert_eq!(rect_of(&window, "stage"), stage);
        assert_eq!(lesson(&window).votes(), [0, 1]);
        assert!(shows(&mut window, "Where does it stop?") && shows(&mut window, "more lines"));
        assert!(shows(&mut window, "✓") && !shows(&mut window, "It brakes."));
        assert!(rect_of(&window, "car.max_speed").is_some());
    }
}

#[test]
fn a_restart_runs_the_page_again_to_its_cue_with_the_slider_as_it_was_moved() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox, LESSON);
    window.press(Key::PageDown);
    wait_for_the_cue(&mut window);
    window.set(Part::Group(0), "max_speed", Value::Number(100.0));
    window.write("r");
    assert!((30..40).contains(&window.world().step) && !window.state().playback.is_paused());
    wait_for_the_cue(&mut window);
    assert_eq!((window.world().step, window.world().scene.groups[0].max_speed), (60, 100.0));
}

#[test]
fn each_volunteer_leads_the_target_until_the_catch() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox, LESSON);
    window.press(Key::End);
    assert!(shows(&mut window, "Space"));
    for start in [" ", "r"] {
        window.write(start);
        window.hover(1000.0, 100.0);
        window.hover(1050.0, 100.0);
        assert!(window.world().target.held);
        wait_for_the_cue(&mut window);
        assert!(shows(&mut window, "Stopped at the catch"));
        // The scene names sliders, but the page does not.
        assert_eq!(rect_of(&window, "pursuer.max_speed"), None);
    }
}

#[test]
fn a_page_with_no_scene_takes_no_steps_and_leaves_no_copies() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox, LESSON);
    window.click("PageList");
    window.click("page 2");
    window.write(" rRecih");
    window.ctrl(Key::S);
    window.wait(HALF_A_SECOND);
    assert!(shows(&mut window, "Only words.") && rect_of(&window, "stage").is_none());
    assert!(window.world().step == 0 && window.state().file_dialog.is_none());

    sandbox.write("lesson.toml", &LESSON.replace("Only", "Just"));
    window.wait(HALF_A_SECOND);
    assert!(shows(&mut window, "Just words."));
    window.quit();
    assert!(sandbox.offered().is_empty());
}

#[test]
fn the_bars_come_back_at_a_key_a_click_the_edge_and_a_detour() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox, LESSON);
    let has_bars = |window: &Headless| rect_of(window, "File").is_some();
    assert!(!has_bars(&window));
    window.press(Key::Escape);
    assert!(has_bars(&window));
    window.click("HidePanels");
    assert!(!has_bars(&window));

    window.send(Event::PointerMoved(pos2(600.0, 0.0)));
    window.wait(HALF_A_SECOND);
    assert!(has_bars(&window));
    window.send(Event::PointerMoved(window.place_of("stage")));
    assert!(!has_bars(&window));

    window.click("choice 1");
    window.write("1");
    assert!(has_bars(&window));
    window.press(Key::PageDown);
    assert!(!has_bars(&window) && lesson(&window).votes() == [1, 0]);
}

#[test]
fn text_over_the_limit_is_warned_of_and_shown_whole() {
    let sandbox = Sandbox::new();
    let text = "word ".repeat(2000) + "last";
    let mut window = open(&sandbox, &format!("[[page]]\ntitle = 'Long'\nscene = 'seek'\ntext = '{text}'"));
    assert!(window.notice().contains("page 1, “Long”: `text` has 10004 characters, over the limit of 600"));
    assert!(shows(&mut window, "word last"));
    assert!(rect_of(&window, "stage").unwrap().height() > 0.25 * 720.0);
}

#[test]
fn notes_say_that_the_room_sees_them_and_do_not_follow_to_a_question() {
    let sandbox = Sandbox::new();
    let mut window = open(&sandbox, LESSON);
    window.write("j");
    window.press(Key::ArrowDown);
    window.press(Key::Enter);
    window.write("n");
    assert!(lesson(&window).index() == 1 && shows(&mut window, "The room can see"));
    window.press(Key::Home);
    assert!(!window.state().panels.is_on(Switch::Notes));
}

#[test]
fn a_moving_page_runs_while_it_asks_and_only_page_down_answers() {
    let sandbox = Sandbox::new();
    let page =
        "[[page]]\nscene = 'wander'\nask = 'choice'\nchoices = ['a', 'b']\nanswer = 'So!'\nmoving = true";
    let mut window = open(&sandbox, page);
    window.wait(30);
    assert!(window.world().step >= 30);
    window.write("  ");
    assert!(lesson(&window).phase() == Phase::Waiting && !shows(&mut window, "So!"));
    window.press(Key::PageDown);
    assert!(shows(&mut window, "So!") && !window.state().playback.is_paused());
}

#[test]
fn an_arrow_page_with_a_cue_shows_its_arrow_then_runs_and_then_gives_way() {
    let sandbox = Sandbox::new();
    let mut window =
        open(&sandbox, "[[page]]\nscene = 'seek'\nask = 'arrow'\npause_at = 0.5\n[[page]]\ntitle = 'Next'");
    window.press(Key::PageDown);
    window.wait(10);
    assert_eq!((lesson(&window).phase(), window.world().step), (Phase::Answered, 0));
    window.press(Key::PageDown);
    wait_for_the_cue(&mut window);
    assert_eq!((lesson(&window).index(), window.world().step), (0, 30));
    window.press(Key::PageDown);
    assert_eq!(lesson(&window).index(), 1);
}

#[test]
fn a_question_shows_b_only_where_the_page_has_its_own_words_for_it() {
    let sandbox = Sandbox::new();
    let page =
        "[[page]]\nscene = 'seek'\nask = 'choice'\nchoices = ['a', 'b']\ncompare = { 'car.mass' = 2 }\n";
    assert!(!shows(&mut open(&sandbox, page), "B: "));
    let mut window = open(&sandbox, &format!("{page}view.sides = ['Light', 'Heavy']"));
    assert!(shows(&mut window, "B: Heavy") && !shows(&mut window, " px"));
}

#[test]
fn a_pages_own_headings_give_way_once_a_slider_could_make_them_untrue() {
    let sandbox = Sandbox::new();
    let page =
        "[[page]]\nscene = 'seek'\ncompare = { 'car.mass' = 2 }\nview = { sides = ['Light', 'Heavy'] }";
    let mut window = open(&sandbox, page);
    assert!(shows(&mut window, "A: Light") && shows(&mut window, "B: Heavy"));
    window.set(Part::Group(0), "mass", Value::Number(0.5));
    assert!(shows(&mut window, "A: Mass 1") && shows(&mut window, "B: Mass 0.5"));
}
