//! On any screen, every line of the panels is whole, clear of the others and large enough to read.

use egui::{Key, Rect, Shape};
use glam::vec2;

use super::driver::Sandbox;
use crate::app::action::{Action, LessonAction, TaskAction};
use crate::app::headless::Headless;
use crate::app::state::panels::{Switch, Tab};
use crate::app::ui::screen;
use crate::app::ui::style::pixels_a_point;
use crate::files::bundled;
use crate::math::random::Seed;

/// Phones both ways up, a frame in a page, tablets, and a desktop at three sizes of text.
const SCREENS: [[f32; 2]; 12] = [
    [360.0, 640.0],
    [390.0, 750.0],
    [412.0, 823.0],
    [750.0, 340.0],
    [667.0, 331.0],
    [700.0, 450.0],
    [768.0, 1024.0],
    [820.0, 1106.0],
    [720.0, 480.0],
    [853.0, 480.0],
    [787.0, 590.0],
    [1024.0, 768.0],
];
/// In points. The boxes of neighbouring lines may share this much, and their letters still not touch.
const SLACK: f32 = 2.0;

const LONG_NAMES: &str = r#"
    [[group]]
    name = "an_unreasonably_long_name_for_a_group"
    count = 12
    behaviour = [
        { kind = "wander", name = "a_wander_that_goes_by_a_very_long_name" },
        { kind = "separation" }, { kind = "cohesion" }, { kind = "alignment" }, { kind = "seek" },
        { kind = "flee" }, { kind = "contain" }, { kind = "thrust" }, { kind = "arrive" },
    ]
    [[group]]
    name = "another_group_whose_name_is_no_shorter"
    behaviour = [{ kind = "seek" }]
"#;

struct Line {
    text: String,
    rect: Rect,
    clip: Rect,
    size: f32,
}

/// Those in sight, in the order in which they are painted.
fn lines(window: &mut Headless) -> Vec<Line> {
    let mut lines = Vec::new();
    for clipped in window.run(Vec::new()).shapes {
        let Shape::Text(text) = clipped.shape else { continue };
        let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
        let size = sizes.fold(f32::MAX, f32::min);
        for row in &text.galley.rows {
            let Some(first) = row.glyphs.first() else { continue };
            let rect = row.rect.with_min_x(first.pos.x).translate(text.pos.to_vec2());
            if clipped.clip_rect.intersects(rect.shrink(SLACK)) && !row.text().trim().is_empty() {
                lines.push(Line { text: row.text(), rect, clip: clipped.clip_rect, size });
            }
        }
    }
    lines
}

/// What is wrong with the panels' lines. The stage has tests of its own.
fn faults(window: &mut Headless) -> Vec<String> {
    let mut lines = lines(window);
    let screen = window.ctx.screen_rect();
    let mut faults = Vec::new();
    if let Some(stage) = window.spot("stage") {
        lines.retain(|line| !stage.contains(line.rect.center()));
    }
    for (index, line) in lines.iter().enumerate() {
        let inner = line.rect.shrink(SLACK);
        if !line.clip.intersect(screen).contains_rect(inner) {
            faults.push(format!("`{}` is cut", line.text));
        }
        // An exponent may be a little smaller.
        let least = if line.text.chars().count() == 1 { 11.0 } else { 12.0 };
        if screen::is_for_fingers(&window.ctx) && line.size < least {
            faults.push(format!("`{}` is only {} points", line.text, line.size));
        }
        for other in &lines[..index] {
            if other.rect.shrink(SLACK).intersects(inner) && other.text != line.text {
                faults.push(format!("`{}` is on `{}`", line.text, other.text));
            }
        }
    }
    faults
}

#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    fn look(&mut self, window: &mut Headless, what: &str) {
        let size = window.size;
        self.0.extend(faults(window).into_iter().map(|fault| format!("{what} at {size}: {fault}")));
    }

    fn stays_on_the_screen(&mut self, window: &Headless, what: &str, name: &str) {
        let rect = window.spot(name);
        if !rect.is_some_and(|rect| window.ctx.screen_rect().expand(1.0).contains_rect(rect)) {
            self.0.push(format!("{what} at {}: the {name} is at {rect:?}", window.size));
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

#[test]
fn the_panels_fit_every_screen_whatever_is_open() {
    let sandbox = Sandbox::new();
    let long = sandbox.write("long.toml", LONG_NAMES);
    let mut rng = Seed(5).rng();
    let mut faults = Faults::default();
    for name in [long.to_str().unwrap(), "pursue", "spring"] {
        let mut window = Headless::open(name);
        window.write(" ");
        let odd = [(); 4].map(|()| [rng.between(360.0, 1100.0).round(), rng.between(450.0, 1100.0).round()]);
        for [width, height] in SCREENS.into_iter().chain(odd) {
            window.resize(width, height);
            for tab in [Tab::Sliders, Tab::Why] {
                window.act(Action::ShowTab(tab));
                faults.look(&mut window, name);
            }
            for key in ["i", "o", "e", "c"] {
                window.write(key);
                faults.look(&mut window, &format!("{name} with {key}"));
                window.write(key);
            }
        }
    }
    faults.assert_none();
}

#[test]
fn so_do_a_task_its_editor_and_a_page_that_is_being_edited() {
    let mut faults = Faults::default();
    let editors = [
        ("task-rocks", None),
        ("task-script", Some(Action::Task(TaskAction::Edit))),
        ("one-arrow-to-a-flock", Some(Action::Lesson(LessonAction::SetEditing(true)))),
    ];
    for (name, action) in editors {
        let mut window = Headless::open(name);
        if let Some(action) = action {
            window.act(action);
        }
        if window.state().scene().task.is_some() {
            assert!(window.held().is_some());
        }
        for [width, height] in SCREENS {
            window.resize(width, height);
            faults.look(&mut window, name);
            faults.stays_on_the_screen(&window, name, "stage");
        }
    }
    faults.assert_none();
}

#[test]
fn a_large_touchscreen_has_rows_for_fingers_and_they_fit() {
    let mut faults = Faults::default();
    for name in ["flocking", "arrive", "one-arrow-to-a-flock"] {
        let mut window = Headless::open(name);
        screen::note_touchscreen(&window.ctx);
        for [width, height] in [[1024.0, 690.0], [1180.0, 740.0], [1280.0, 720.0], [1366.0, 950.0]] {
            window.resize(width, height);
            faults.look(&mut window, name);
            if name == "flocking" {
                window.act(Action::ShowTab(Tab::Sliders));
                let upper = window.place_of("boids.separation.weight");
                let lower = window.place_of("boids.cohesion.weight");
                assert!(lower.y - upper.y >= screen::ROW_HEIGHT_FOR_FINGERS);
            }
        }
    }
    faults.assert_none();
}

#[test]
fn every_slide_fits_a_small_screen_and_keeps_a_stage() {
    let mut faults = Faults::default();
    for (name, _) in bundled::LESSONS.files {
        let mut window = Headless::open(name);
        for page in 0..window.state().presenting().unwrap().page_count() {
            // A page with a flock takes long to come to its start.
            window.app.engine().set_patience(0.0);
            window.act(Action::TurnTo(page));
            for _before_and_after_the_reveal in 0..2 {
                for [width, height] in [[360.0, 640.0], [750.0, 340.0], [700.0, 450.0], [768.0, 1024.0]] {
                    window.size = egui::vec2(width, height);
                    window.wait(2);
                    let what = format!("{name}, page {}", page + 1);
                    faults.look(&mut window, &what);
                    if let Some(stage) = window.spot("stage")
                        && stage.size().min_elem() < 130.0
                    {
                        faults.0.push(format!("{what} at {}: the stage is {}", window.size, stage.size()));
                    }
                }
                if !window.state().is_question_open() {
                    break;
                }
                window.app.engine().set_patience(60.0);
                window.press(Key::PageDown);
                window.press(Key::PageDown);
            }
        }
    }
    faults.assert_none();
}

#[test]
fn menus_and_floating_windows_stay_on_the_screen() {
    let mut faults = Faults::default();
    let mut window = Headless::open("when-steering-fails");
    window.write("1 ");
    for [width, height] in SCREENS {
        window.resize(width, height);
        window.write("e");
        for menu in ["Modes", "More", "Lessons", "File", "View", "Time", "1×", "Tools"] {
            if window.spot(menu).is_some() {
                window.tap(menu);
                faults.stays_on_the_screen(&window, menu, "menu");
                window.press(Key::Escape);
            }
        }
        window.scroll_to("controls", "Add behaviour");
        window.tap("Add behaviour");
        faults.stays_on_the_screen(&window, "Add behaviour", "menu");
        window.press(Key::Escape);
        window.write("e");
        for switch in [Switch::KeyList, Switch::PageList, Switch::Licences, Switch::RecoveryList] {
            window.act(Action::Toggle(switch));
            faults.stays_on_the_screen(&window, &format!("{switch:?}"), "dialog");
            window.tap("Close dialog");
            assert_eq!(window.spot("dialog"), None);
        }
    }
    faults.assert_none();
}

#[test]
fn at_the_largest_text_the_diagram_and_the_timeline_are_still_large() {
    for name in ["seek", "evade", "path"] {
        let mut window = Headless::open(name);
        for pixels in [vec2(1024.0, 768.0), vec2(1280.0, 720.0), vec2(1920.0, 1200.0), vec2(2160.0, 1440.0)] {
            for text_size in [1.0, 1.2, 1.3, 1.5, 2.0] {
                let size = pixels / pixels_a_point(pixels, 1.0, text_size);
                window.resize(size.x, size.y);
                assert!(!screen::is_for_fingers(&window.ctx), "{size}");
                assert!(window.spot("diagram").unwrap().height() >= 139.0, "{name} at {size}");
                assert!(window.spot("timeline").unwrap().width() >= 180.0, "{name} at {size}");
            }
        }
    }
}

#[test]
fn a_small_screen_keeps_its_own_scale() {
    for (points, ratio) in [([390.0, 750.0], 3.0), ([750.0, 340.0], 2.0), ([700.0, 450.0], 1.0)] {
        assert_eq!(pixels_a_point(glam::Vec2::from(points) * ratio, ratio, 1.0), ratio);
    }
    // Larger text stops where the phone is 320 points wide: 1080 / 320 is 3.375.
    assert_eq!(pixels_a_point(vec2(1080.0, 1920.0), 3.0, 2.0), 3.35);
}

#[test]
fn labels_shrink_with_worlds_that_are_compared_on_a_small_projector() {
    let mut window = Headless::open("wander");
    window.write(" c");
    assert_eq!(window.state().picture_request().text_scale, 1.0);
    window.resize(1024.0, 768.0);
    // Each has half of 1024 − 300 points, where 470 would be roomy.
    assert!((window.state().picture_request().text_scale - 362.0 / 470.0).abs() < 0.01);
}
