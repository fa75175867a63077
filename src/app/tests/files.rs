//! Reloading, exporting, and the settings.

use egui::Key;

use super::driver::{HALF_A_SECOND, Sandbox};
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::platform::settings::Settings;
use crate::files::overrides::Overrides;
use crate::params::Value;
use crate::picture::primitives::theme::Theme;

#[test]
fn a_changed_file_is_reloaded_and_a_broken_one_leaves_the_last_good_scene_running() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("scene.toml", "[[group]]\nmass = 2\n"));
    sandbox.write("scene.toml", "[[group]]\n\nmas = 30\n");
    window.wait(HALF_A_SECOND);
    assert!(
        window.state().upkeep.load_error().unwrap().to_string().contains("scene.toml:3: unknown key `mas`")
    );
    assert!(window.world().scene.groups[0].mass == 2.0 && window.world().step > 30);

    sandbox.write("scene.toml", "[[group]]\nmass = 4.125\n");
    window.wait(HALF_A_SECOND);
    assert_eq!(window.world().scene.groups[0].mass, 4.125);
    assert!(window.state().upkeep.load_error().is_none());
}

#[test]
fn a_lesson_is_reloaded_when_the_scene_of_its_page_changes() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "[[group]]\nmass = 2\n");
    let mut window = sandbox
        .open(sandbox.write("lesson.toml", "[[page]]\nscene = 'seek'\n[[page]]\nscene = 'mine.toml'\n"));
    window.press(Key::PageDown);
    window.wait(HALF_A_SECOND);
    sandbox.write("mine.toml", "[[group]]\nmass = 4.125\n");
    window.wait(HALF_A_SECOND);
    assert_eq!(window.state().presenting().unwrap().index(), 1);
    assert_eq!(window.world().scene.groups[0].mass, 4.125);
}

#[test]
fn a_reload_sets_again_what_the_command_line_set_until_that_is_saved() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("scene.toml", "[[group]]\nname = 'car'\n");
    let mut window = sandbox.open_with(path, Overrides(vec![("car.mass".into(), Value::Number(3.0))]));
    sandbox.write("scene.toml", "[[group]]\nname = 'car'\nradius = 5\n");
    window.wait(HALF_A_SECOND);
    let car = &window.world().scene.groups[0];
    assert_eq!([car.mass, car.radius], [3.0, 5.0]);

    window.ctrl(Key::S);
    sandbox.write("scene.toml", &sandbox.read("scene.toml").replace("mass = 3", "mass = 4"));
    window.wait(HALF_A_SECOND);
    assert_eq!(window.world().scene.groups[0].mass, 4.0);
}

#[test]
fn the_export_buttons_write_a_figure_and_a_table() {
    let sandbox = Sandbox::new();
    let mut window = Headless::open("seek");
    window.write(" ");
    window.choose_file("Export a figure…", &sandbox.path("slide.svg"));
    window.choose_file("Export CSV…", &sandbox.path("run"));
    assert!(sandbox.read("slide.svg").contains(">desired</text>"));
    assert_eq!(sandbox.read("run.csv").lines().count() as u64, window.world().step + 2);
}

#[test]
fn closing_waits_for_an_export_and_cancelling_it_leaves_no_file() {
    let sandbox = Sandbox::new();
    let mut window = Headless::open("flocking");
    window.click("File");
    window.click("Export a figure…");
    window.send(egui::Event::Paste(sandbox.path("long.gif").display().to_string()));
    window.click("the last 20 s");
    window.click("Confirm");
    window.act(Action::Close);
    assert!(!window.app.has_closed());

    window.click("Cancel export");
    while !window.app.has_closed() {
        window.wait(1);
    }
    assert_eq!(window.notice(), "The export was cancelled");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn settings_of_format_1_still_open() {
    let text = include_str!("../../../tests/fixtures/format-1/settings.toml");
    let settings = Settings::parse("settings.toml", text).unwrap();
    assert_eq!((settings.theme, settings.text_size, settings.recent.len()), (Theme::Dark, 1.2, 1));
}

#[test]
fn settings_outlive_a_crash() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open("seek");
    window.write("+");
    window.kill();
    assert_eq!(sandbox.open("seek").state().settings.text_size, 1.1);
}

#[test]
fn broken_settings_get_a_message_that_stays_and_are_not_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "theme = 'dark'\ntext_size = big\n");
    let mut window = sandbox.open("seek");
    window.wait(300);
    assert!(window.notice().contains("settings.toml:2"), "{}", window.notice());
    window.write("+");
    window.quit();
    assert!(sandbox.read("home/settings.toml").contains("big"));
}

#[test]
fn garbled_letters_are_warned_of_on_opening_and_reloading_and_their_file_is_kept_on_saving() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("scene.toml");
    let notice = |window: &Headless| window.state().notices.current().unwrap().text.clone();
    std::fs::write(&path, b"title = '\xd1\xf2\xe0\xff'\n[[group]]").unwrap();
    let mut window = sandbox.open(&path);
    assert!(notice(&window).contains("save it as UTF-8"));

    let changed = b"title = '\xea\xee\xf2'\n[[group]]";
    std::fs::write(&path, changed).unwrap();
    window.wait(HALF_A_SECOND);
    assert!(notice(&window).contains("save it as UTF-8"));

    window.ctrl(Key::S);
    assert!(notice(&window).contains("scene.toml.original"));
    assert_eq!(std::fs::read(sandbox.path("scene.toml.original")).unwrap(), changed);
}

#[test]
fn the_file_menu_shows_the_licences_a_screenful_at_a_time() {
    let mut window = Headless::open("seek");
    let holder = "Copyright (c) The Steerlab contributors".to_owned();
    window.click("File");
    window.click("Licences…");
    let texts = window.texts_of_next_frame();
    assert!(texts.contains(&holder));
    assert!(texts.len() < 300, "it draws only the lines in sight");
    window.press(Key::Escape);
    assert!(!window.texts_of_next_frame().contains(&holder));
}

#[test]
fn a_table_with_an_accent_in_it_can_be_marked_for_excel() {
    let sandbox = Sandbox::new();
    let mut window = sandbox.open(sandbox.write("café.toml", "[[group]]\nname = 'café'"));
    window.choose_file("Export CSV…", &sandbox.path("plain.csv"));
    assert!(sandbox.read("plain.csv").starts_with("step,"));

    window.click("File");
    window.click("Export CSV…");
    window.send(egui::Event::Paste(sandbox.path("marked.csv").display().to_string()));
    window.click("For Excel");
    window.click("Confirm");
    while window.state().export.is_some() {
        window.wait(1);
    }
    assert!(sandbox.read("marked.csv").starts_with("\u{feff}step,"));
}
