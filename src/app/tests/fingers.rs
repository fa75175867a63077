//! Everything can be done with a finger alone.

use egui::{Event, Pos2, vec2};

use super::driver::{Sandbox, button_event};
use crate::app::headless::Headless;
use crate::app::state::panels::Switch;
use crate::app::ui::widgets::painter::to_pos;
use crate::app::ui::widgets::rects;

const PHONES: [[f32; 2]; 3] = [[360.0, 640.0], [393.0, 786.0], [750.0, 340.0]];

fn open(name: impl AsRef<std::path::Path>, [width, height]: [f32; 2]) -> Headless {
    let mut window = Headless::open(name);
    window.resize(width, height);
    window
}

fn shows(window: &mut Headless, words: &str) -> bool {
    window.texts_of_next_frame().iter().any(|text| text.contains(words))
}

/// In ten moves.
fn way(from: Pos2, across: f32, down: f32) -> Vec<Pos2> {
    (0..=10).map(|tenth| from + vec2(across, down) * tenth as f32 / 10.0).collect()
}

#[test]
fn a_phone_switches_mode_and_moves_a_slider() {
    for size in PHONES {
        let mut window = open("seek", size);
        window.tap("Modes");
        window.scroll_to("menu", "path");
        window.tap("path");
        assert!(window.state().is_open("path"));
        window.tap("Modes");
        window.scroll_to("menu", "stopping");
        window.tap("stopping");
        assert!(window.state().is_open("stopping"));

        let before = window.world().scene.groups[0].max_speed;
        let rail = window.spot("car.max_speed").unwrap();
        window.swipe(&way(rail.center(), rail.width() / 2.0, 8.0));
        assert!(window.world().scene.groups[0].max_speed > before);
        assert!(window.spot("stage").unwrap().size().min_elem() >= 300.0);
        for name in ["Modes", "Pause", "Restart", "Time", "Keys", "tab Why?", "car.max_speed:value"] {
            assert!(window.spot(name).unwrap().size().min_elem() >= 30.0, "{name} at {size:?}");
        }
    }
}

#[test]
fn a_drag_up_a_list_scrolls_it_even_from_a_slider_and_changes_nothing() {
    for start in ["car.max_speed", "car.max_speed:name"] {
        let mut window = open("stopping", PHONES[0]);
        window.scroll_to("controls", "all settings");
        window.tap("all settings");
        window.scroll_to("controls", start);
        let scene = window.world().scene.clone();
        let from = window.place_of(start);
        window.swipe(&way(from, 5.0, -80.0));
        assert!(window.place_of(start).y < from.y - 60.0, "{start}");
        assert!(window.world().scene == scene && window.spot("help").is_none());
        assert!(window.spot("controls ▴").is_some());
    }
}

#[test]
fn a_tap_on_a_name_shows_its_help_and_a_long_press_shows_a_buttons() {
    for size in [PHONES[0], [1280.0, 720.0]] {
        let mut window = open("stopping", size);
        window.tap("car.max_speed:name");
        assert!(window.ctx.screen_rect().contains_rect(window.spot("help").unwrap()));
        window.tap("car.max_speed:name");
        assert_eq!(window.spot("help"), None);

        let place = window.place_of("Pause");
        window.send(Event::PointerMoved(place));
        window.send(button_event(place, true));
        window.wait(60);
        assert!(window.spot("help").is_some() && shows(&mut window, "Pause or play"));
        window.send(button_event(place, false));
        assert!(!window.state().playback.is_paused());
    }
}

#[test]
fn the_status_line_names_no_key_to_a_finger() {
    let mut window = Headless::open("wander");
    assert!(shows(&mut window, "Press M"));
    window.tap("Restart");
    assert!(shows(&mut window, "Tap here to lead"));
    for x in [100.0, 200.0, 300.0] {
        window.hover(x, 300.0);
    }
    assert!(shows(&mut window, "Press M"));
}

#[test]
fn a_lesson_is_answered_turned_annotated_and_left_by_taps() {
    let sandbox = Sandbox::new();
    let path = sandbox.write(
        "lesson.toml",
        "[[page]]\nscene = 'seek'\nask = 'choice'\nchoices = ['a', 'b']\nanswer = 'So!'\nnotes = 'Hush'\n\
         [[page]]\ntitle = 'Two'\n[[page]]\ntitle = 'Three'",
    );
    for size in PHONES.into_iter().chain([[768.0, 1024.0], [1280.0, 720.0]]) {
        let mut window = open(&path, size);
        for name in ["choice 2", "Reveal", "PageOn", "PageBack", "PageList", "HidePanels"] {
            let rect = window.spot(name).unwrap();
            assert!(rect.size().min_elem() >= 34.0 && window.ctx.screen_rect().contains_rect(rect), "{name}");
        }
        window.tap("choice 2");
        window.tap("Reveal");
        assert!(shows(&mut window, "So!") && window.state().presenting().unwrap().votes() == [0, 1]);
        for name in ["PageList", "Show the notes"] {
            window.tap(name);
        }
        assert!(shows(&mut window, "Hush"));
        window.swipe(&[window.spot("notes").unwrap().left_top() + vec2(20.0, 20.0)]);
        assert!(!window.state().panels.is_on(Switch::Notes));
        for name in ["PageOn", "PageList", "page 3", "PageBack"] {
            window.tap(name);
        }
        assert_eq!(window.state().presenting().unwrap().index(), 1);
        window.tap("PageList");
        window.tap("Leave the lesson");
        assert!(window.state().lesson.is_none() && window.spot("side panel").is_some());
    }
}

#[test]
fn whatever_a_key_does_is_a_tap_away() {
    let mut window = open("pursue", PHONES[0]);
    window.tap("Keys");
    window.scroll_to("dialog", "key NextVehicle");
    let before = window.state().view.select;
    window.tap("key NextVehicle");
    assert!(window.state().view.select != before && window.spot("dialog").is_none());
}

#[test]
fn a_small_screen_places_a_rock_and_erases_it() {
    for size in [PHONES[0], PHONES[2], [700.0, 450.0]] {
        let mut window = open("arrive", size);
        if window.spot("Time").is_some() {
            window.tap("Time");
            window.scroll_to("menu", "menu Edit");
            window.tap("menu Edit");
        } else {
            window.tap("Edit");
        }
        let world = rects::of_last_frame(&window.ctx).stage_projection.unwrap().frame;
        assert!(world.size().y >= 180.0, "{size:?}: {}", world.size());
        let place = to_pos(world.min + world.size() * glam::vec2(0.3, 0.8));
        for (tool, rocks) in [("Rock", 1), ("Erase", 0)] {
            window.tap("Tools");
            window.tap(tool);
            window.swipe(&[place]);
            assert_eq!(window.rock_count(), rocks, "{size:?}");
        }
        window.tap("Done");
        assert!(!window.state().tools.is_editing());
    }
}

#[test]
fn a_drag_scrolls_a_script_and_leaves_its_text() {
    let mut window = open("script-flock", PHONES[1]);
    let names = rects::of_last_frame(&window.ctx).by_name;
    window.tap(names.keys().find(|name| name.starts_with("script ")).unwrap());
    let text = window.script_text().to_owned();
    let top_of_text = |window: &mut Headless| {
        let tops = window.run(Vec::new()).shapes.into_iter().filter_map(|clipped| match clipped.shape {
            egui::Shape::Text(shape) if shape.galley.text() == text => Some(shape.pos.y),
            _ => None,
        });
        tops.fold(f32::MAX, f32::min)
    };
    let before = top_of_text(&mut window);
    window.swipe(&way(window.place_of("script text"), 0.0, -80.0));
    assert!(top_of_text(&mut window) < before - 60.0);
    assert_eq!(window.script_text(), text);
}

#[test]
fn a_drop_down_list_stays_on_the_screen() {
    for size in PHONES {
        let mut window = open("wander", size);
        window.tap("tab Plot");
        window.tap("measure");
        let list = window.ctx.memory(|memory| {
            memory.area_rect(memory.areas().top_layer_id(egui::Order::Foreground).unwrap().id)
        });
        assert!(window.ctx.screen_rect().contains_rect(list.unwrap()), "{size:?}: {list:?}");
    }
}
