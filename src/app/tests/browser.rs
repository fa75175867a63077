//! The app as a browser runs it, with a page that only takes notes. `web/tests` drives the real one.

use std::path::Path;
use std::sync::{Arc, Mutex};

use egui::{Event, Key, Pos2};

use super::driver::{Sandbox, button_event};
use crate::app::action::{Action, BrowserAction};
use crate::app::headless::Headless;
use crate::app::platform::browser::Page;
use crate::app::platform::desktop::config_dir::ConfigDir;
use crate::app::state::lesson::Phase;
use crate::files::bundled;
use crate::files::fragment::{Destination, Fragment};
use crate::params::Value;
use crate::scene::address::Part;

const SCRIPTED: &str =
    "[[group]]\nname = 'ship'\n[[group.behaviour]]\nkind = 'script'\nfile = 'scripts/push.rhai'\n";
const PUSH: &str = "fn steer(me, world) { vec(12.0, 0.0) }";

#[derive(Clone, Default)]
pub struct FakePage(Arc<Mutex<Notes>>);

#[derive(Default)]
struct Notes {
    downloads: Vec<(String, Vec<u8>)>,
    /// Of the last link or web page.
    fragment: String,
    remark: String,
}

impl Page for FakePage {
    fn choose_files(&self) {}

    fn download(&self, name: &str, bytes: &[u8]) {
        self.0.lock().unwrap().downloads.push((name.to_owned(), bytes.to_vec()));
    }

    fn copy_address(&self, fragment: &str, remark: &str) {
        let mut notes = self.0.lock().unwrap();
        notes.fragment = fragment.to_owned();
        notes.remark = remark.to_owned();
    }

    fn download_page(&self, _: &str, fragment: &str) {
        self.copy_address(fragment, "");
    }

    fn has_copy(&self, path: &Path) -> bool {
        path.is_absolute() && path.exists()
    }
}

struct Tab {
    window: Headless,
    page: FakePage,
}

impl Tab {
    fn at(fragment: &str) -> Self {
        let page = FakePage::default();
        let mut tab = Self { window: Headless::in_browser(page.clone(), None), page };
        tab.act(BrowserAction::GoTo(fragment.to_owned()));
        tab
    }

    fn act(&mut self, action: BrowserAction) {
        self.window.act(Action::Browser(action));
        self.window.wait_for_engine();
    }

    fn upload(&mut self, files: &[(&str, &str)]) {
        let files = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into()));
        self.act(BrowserAction::Upload(files.collect()));
    }

    fn shared_by(&mut self, action: BrowserAction) -> String {
        self.act(action);
        self.page.0.lock().unwrap().fragment.clone()
    }

    fn page_number(&self) -> Option<usize> {
        self.window.state().presenting().map(|lesson| lesson.index() + 1)
    }

    /// Through points of the world, and then away.
    fn touch(&mut self, points: &[[f32; 2]]) {
        let places: Vec<Pos2> = points.iter().map(|&point| self.window.on_stage(point)).collect();
        let mut events = vec![Event::PointerMoved(places[0]), button_event(places[0], true)];
        events.extend(places[1..].iter().map(|&place| Event::PointerMoved(place)));
        events.push(button_event(places[places.len() - 1], false));
        for event in events {
            self.window.frame(vec![event, finger()]);
        }
        self.window.send(Event::PointerMoved(Pos2::new(-1e4, -1e4)));
        self.window.wait(20);
    }
}

fn finger() -> Event {
    Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(0),
        phase: egui::TouchPhase::Move,
        pos: Pos2::ZERO,
        force: None,
    }
}

#[test]
fn what_is_unchanged_gets_a_link_of_its_name_and_page() {
    for fragment in ["flocking", "one-arrow-to-a-flock/4"] {
        assert_eq!(Tab::at(fragment).shared_by(BrowserAction::CopyLink), fragment);
    }
}

#[test]
fn a_link_carries_any_bundled_scene_with_its_changes_and_scripts() {
    let mut teacher = Tab::at("seek");
    let mut student = Tab::at("seek");
    for (name, _) in bundled::TOPICS.iter().chain([&bundled::MODES]).flat_map(|topic| topic.files) {
        // No frames are run, since some of these are slow to step.
        teacher.window.app.apply(Action::OpenBundled(name));
        teacher.window.app.apply(Action::Set(
            crate::app::state::sliders::Parameter::new(Part::Group(0), "mass"),
            Value::Number(1.25),
        ));
        teacher.window.app.apply(Action::Browser(BrowserAction::CopyLink));
        let link = teacher.page.0.lock().unwrap().fragment.clone();
        student.window.app.apply(Action::Browser(BrowserAction::GoTo(link)));

        let sent = teacher.window.state().scene();
        let received = student.window.state().scene();
        assert_eq!(received.groups[0].mass, 1.25, "{name}: {}", student.window.notice());
        assert_eq!(received.obstacles, sent.obstacles, "{name}");
        let scripts = |scene: &crate::scene::data::Scene| -> Vec<String> {
            scene.links().filter_map(|link| Some(link.script()?.source.clone())).collect()
        };
        assert_eq!(scripts(received), scripts(sent), "{name}");
    }
}

#[test]
fn a_link_says_that_it_leaves_out_a_pin_or_a_comparison() {
    let remark_after = |fragment: &str, key: &str| {
        let mut tab = Tab::at(fragment);
        tab.window.write(key);
        tab.window.wait_for_engine();
        tab.act(BrowserAction::CopyLink);
        tab.page.0.lock().unwrap().remark.clone()
    };
    assert!(remark_after("arrive", "p").contains("without the pin"));
    assert!(remark_after("arrive", "c").contains("B alone"));
    assert_eq!(remark_after("arrive", " "), "");
    // This page compares as it is written.
    assert_eq!(remark_after("one-arrow-to-a-flock/4", " "), "");
}

#[test]
fn a_scene_that_came_by_link_can_be_found_again() {
    let mut teacher = Tab::at("arrive");
    teacher.window.place_rock(300.0, 200.0);
    let mut student = Tab::at(&teacher.shared_by(BrowserAction::CopyLink));
    student.window.write("5");
    student.window.wait_for_engine();
    assert_eq!(student.window.rock_count(), 0);

    student.window.click("More");
    student.window.click("arrive.toml");
    student.window.wait_for_engine();
    assert_eq!(student.window.rock_count(), 1);
}

#[test]
fn a_file_is_found_however_its_accent_is_encoded() {
    for (as_written, on_disk) in
        [("v\u{e9}lo.rhai", "ve\u{301}lo.rhai"), ("ve\u{301}lo.rhai", "V\u{c9}LO.rhai")]
    {
        let mut tab = Tab::at("seek");
        tab.upload(&[("ship.toml", &SCRIPTED.replace("push.rhai", as_written))]);
        tab.upload(&[(on_disk, PUSH)]);
        assert_eq!(tab.window.force(), glam::vec2(12.0, 0.0), "{}", tab.window.notice());
    }
}

#[test]
fn a_faulty_link_says_why_and_leaves_the_stage_alone() {
    let mut teacher = Tab::at("arrive");
    teacher.window.place_rock(300.0, 200.0);
    let link = teacher.shared_by(BrowserAction::CopyLink);
    let cut_short = &link[..link.len() - 9];
    for (fragment, why) in [
        ("flokking", "did you mean `flocking`?"),
        ("../../etc/passwd", "is not the number of a page"),
        ("data=", "cut short or damaged"),
        (cut_short, "cut short or damaged"),
    ] {
        let tab = Tab::at(fragment);
        assert!(tab.window.notice().contains(why), "{fragment}: {}", tab.window.notice());
        assert!(tab.window.state().is_open("seek"));
    }
    let tab = Tab::at("when-steering-fails/99");
    assert!(tab.window.notice().contains("has pages 1 to"));
    assert_eq!(tab.page_number(), Some(1));
}

#[test]
fn a_script_that_was_left_out_can_be_brought_afterward() {
    let mut tab = Tab::at("seek");
    tab.upload(&[("ship.toml", SCRIPTED)]);
    assert!(
        tab.window.notice().contains("`scripts/push.rhai` did not come with it"),
        "{}",
        tab.window.notice()
    );
    tab.upload(&[("Push.rhai", PUSH)]);
    assert_eq!(tab.window.force(), glam::vec2(12.0, 0.0));
}

#[test]
fn saving_downloads_one_file_with_the_comments_and_the_script() {
    let mut tab = Tab::at("seek");
    tab.upload(&[("ship.toml", &format!("# Week 3\n{SCRIPTED}")), ("push.rhai", PUSH)]);
    tab.window.set(Part::Group(0), "mass", Value::Number(4.0));
    tab.window.ctrl(egui::Key::S);

    let (name, bytes) = tab.page.0.lock().unwrap().downloads.pop().unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert!(text.contains("# Week 3"));
    let mut desktop = Headless::open(Sandbox::new().write(&name, &text));
    desktop.wait_for_engine();
    assert_eq!((desktop.force().x, desktop.world().scene.groups[0].mass), (12.0, 4.0));
}

#[test]
fn a_web_page_of_a_lesson_has_what_the_lesson_needs_and_nothing_else_from_its_folder() {
    let lesson = "[[page]]\ntitle = 'One'\nscene = 'seek'\n[[page]]\ntitle = 'Two'\nscene = 'a.toml'\n";
    let mut tab = Tab::at("seek");
    let files =
        [("a.toml", SCRIPTED), ("answers.toml", "secret"), ("push.rhai", PUSH), ("week3.toml", lesson)];
    tab.upload(&files);
    tab.window.act(Action::TurnTo(1));
    let fragment = tab.shared_by(BrowserAction::SaveWebPage);

    let Destination::Packed(file) = Fragment::parse(&fragment).unwrap().destination else { panic!() };
    assert_eq!(file.files().keys().collect::<Vec<_>>(), ["a.toml", "push.rhai", "week3.toml"]);
    let mut student = Tab::at(&fragment);
    assert_eq!((student.page_number(), student.window.force().x), (Some(2), 12.0));

    student.window.act(Action::LeaveLesson);
    student.window.show_bars();
    student.window.click("Lessons");
    student.window.click("week3.toml");
    assert_eq!(student.page_number(), Some(1));
}

#[test]
fn a_slash_in_a_name_loses_none_of_it() {
    let mut tab = Tab::at("seek");
    tab.window.choose_file("Save the scene as…", Path::new("Zoë 25/12"));
    assert_eq!(tab.page.0.lock().unwrap().downloads[0].0, "Zoë 25-12.toml");
}

#[test]
fn after_a_reload_the_work_is_back_on_the_same_scene_or_page() {
    for fragment in ["arrive", "physics-of-a-chase/2"] {
        let sandbox = Sandbox::new();
        let open = || {
            let page = FakePage::default();
            let user_data = Box::new(ConfigDir::at(sandbox.path("home")));
            let mut tab = Tab { window: Headless::in_browser(page.clone(), Some(user_data)), page };
            tab.act(BrowserAction::GoTo(fragment.to_owned()));
            tab
        };
        let mut tab = open();
        let page = tab.page_number();
        let mass = tab.window.world().scene.groups[0].mass;
        tab.window.set(Part::Group(0), "mass", Value::Number(7.0));
        tab.act(BrowserAction::KeepWork);
        let copy = tab.window.state().documents.open_copy_path().unwrap().to_owned();
        drop(tab);

        let mut tab = open();
        tab.act(BrowserAction::Resume(copy));
        assert_eq!((tab.page_number(), tab.window.world().scene.groups[0].mass), (page, 7.0));
        assert!(!tab.window.state().documents.open().is_built_on());
        tab.window.write("R");
        tab.window.wait_for_engine();
        assert_eq!(tab.window.world().scene.groups[0].mass, mass);
    }
}

#[test]
fn the_target_stays_where_a_finger_taps_or_lifts() {
    let mut tab = Tab::at("arrive");
    for points in [&[[700.0, 80.0]][..], &[[100.0, 100.0], [150.0, 300.0], [200.0, 400.0]]] {
        tab.touch(points);
        let lifted = glam::Vec2::from(points[points.len() - 1]);
        let target = tab.window.world().target.body.position;
        assert!(target.distance(lifted) < 30.0, "{target} is not at {lifted}");
    }
}

#[test]
fn a_pinch_zooms_about_the_fingers_and_leads_nothing() {
    let mut tab = Tab::at("flocking");
    tab.window.write(" ");
    let middle = tab.window.on_stage([500.0, 300.0]);
    let moved = middle + egui::vec2(40.0, 0.0);
    tab.window.frame(vec![Event::PointerMoved(middle), finger()]);
    tab.window.frame(vec![
        Event::PointerMoved(moved),
        Event::Zoom(2.0),
        Event::MouseMoved(moved - middle),
        finger(),
    ]);
    assert_eq!(tab.window.state().camera.zoom, 2.0);
    assert!(tab.window.on_stage([500.0, 300.0]).distance(moved) < 1.0);
    assert!(!tab.window.world().target.held);
}

#[test]
fn a_page_that_is_slow_to_open_shows_nothing_of_the_last_one_and_keeps_its_answer() {
    let lesson = "[[page]]\nscene = 'seek'\n\
        [[page]]\nscene = 'flocking'\nset = { 'boids.count' = 1000 }\nstart_at = 10\n\
        question = 'Which way?'\nask = 'arrow'\n";
    let mut tab = Tab::at("seek");
    tab.upload(&[("slow.toml", lesson)]);
    // The page needs very many of the engine's slices, and each frame has one.
    tab.window.frame_time = 0.2;
    tab.window.press(Key::PageDown);
    assert_eq!(tab.page_number(), Some(2));
    assert_eq!(tab.window.world().scene.vehicle_count(), 0);
    assert!(tab.window.texts_of_next_frame().iter().any(|text| text == "Getting the scene ready…"));

    tab.window.press(Key::PageDown);
    tab.window.wait_for_engine();
    assert_eq!(tab.window.world().scene.vehicle_count(), 1000);
    assert_eq!(tab.window.world().step, 600);
    assert_eq!(tab.window.state().presenting().unwrap().phase(), Phase::Waiting);

    tab.window.press(Key::PageDown);
    assert_eq!(tab.window.state().presenting().unwrap().phase(), Phase::Revealing(1));
}

#[test]
fn the_list_of_keys_leaves_out_those_that_the_browser_keeps() {
    let mut tab = Tab::at("seek");
    tab.window.write("?");
    let texts = tab.window.texts_of_next_frame();
    assert!(texts.iter().any(|text| text == "Full screen"));
    assert!(!texts.iter().any(|text| text.contains("F5") || text.contains("F11")));
}
