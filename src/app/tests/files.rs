//! Saving, reloading, recovering and exporting from the window.

use std::fs;

use super::*;
use crate::scene::address::Part;

const SCRIPTED: &str = "[[group]]\nname = 'car'\n[[group.behaviour]]\nkind = 'script'\nfile = 'mine.rhai'\n";

impl Headless {
    fn force(&self) -> Vec2 {
        self.app.engine.frame.main.selected.as_ref().unwrap().force
    }

    fn export(&mut self, entry: &str, path: &Path) {
        self.click("File");
        self.click(entry);

        self.send(Event::Paste(path.display().to_string()));
        self.click("Confirm");
        while self.app.export.is_some() {
            self.wait(1);
        }
    }
}

#[test]
fn a_changed_file_is_reloaded_and_a_broken_one_leaves_the_last_good_scene_running() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    fs::write(&path, "[[group]]\nmass = 2\n").unwrap();
    let mut window = Headless::open(&path, None);
    fs::write(&path, "[[group]]\n\nmas = 30\n").unwrap();
    window.wait(40);
    assert!(window.app.desk.broken.as_ref().unwrap().to_string().contains("scene.toml:3: unknown key `mas`"));
    assert!(window.world().scene.groups[0].mass == 2.0 && window.world().step > 30);
    fs::write(&path, "[[group]]\nmass = 4.125\n").unwrap();
    window.wait(40);
    assert!(window.world().scene.groups[0].mass == 4.125 && window.app.desk.broken.is_none());
}

#[test]
fn a_lesson_is_reloaded_when_the_scene_of_its_page_changes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("lesson.toml", "[[page]]\nscene = 'seek'\n[[page]]\nscene = 'mine.toml'\n");
    write("mine.toml", "[[group]]\nmass = 2\n");
    let mut window = Headless::open(folder.path().join("lesson.toml"), None);
    window.press(Key::PageDown, Modifiers::NONE);
    window.wait(40);
    write("mine.toml", "[[group]]\nmass = 4.125\n");
    window.wait(40);
    assert_eq!((window.app.presenting().unwrap().index, window.world().scene.groups[0].mass), (1, 4.125));
}

#[test]
fn a_saved_script_takes_effect_and_a_mistaken_one_gives_way_to_the_last_good_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |body: &str| {
        fs::write(folder.path().join("mine.rhai"), format!("fn steer(me, world) {{\n{body}\n}}")).unwrap()
    };
    write("vec(1, 0)");
    fs::write(folder.path().join("scene.toml"), SCRIPTED).unwrap();
    let mut window = Headless::open(folder.path().join("scene.toml"), None);
    write("print(\"hello\"); vec(0, 22)");
    window.wait(40);
    assert!(window.force() == Vec2::new(0.0, 22.0) && window.app.panels.console.contains(&"hello".into()));
    for mistake in ["vec(0, ;", "loop {  }"] {
        write(mistake);
        let step = window.world().step;
        window.wait(40);
        assert!(window.force() == Vec2::new(0.0, 22.0) && window.world().step > step + 30);
        assert!(window.app.panels.script_mistake.as_ref().unwrap().contains("line 2"));
    }

    window.press(Key::S, Modifiers::COMMAND);
    assert!(
        !fs::read_to_string(folder.path().join("scene.toml")).unwrap().contains("source"),
        "the scene still names its file"
    );
    window.export("Save a recording…", &folder.path().join("run"));
    fs::remove_file(folder.path().join("mine.rhai")).unwrap();
    let mut replay = Headless::open(folder.path().join("run.steerlab"), None);
    assert_eq!(replay.force(), Vec2::X);
    replay.wait(130);
    assert_eq!((replay.force(), replay.app.engine.frame.diverged), (Vec2::new(0.0, 22.0), None));
}

#[test]
fn work_and_settings_outlive_a_crash_and_saving_ends_the_offer() {
    let home = tempfile::tempdir().unwrap();
    let mut crashing = Headless::open("sandbox", Some(home.path()));
    crashing.app.set(Part::Group(0), "mass", crate::params::Value::Number(3.0));
    crashing.write("+");
    crashing.wait(40);
    drop(crashing);

    let mut window = Headless::open("seek", Some(home.path()));
    window.click("recover sandbox");
    assert_eq!((window.world().scene.groups[0].mass, window.app.settings.text_size), (3.0, 1.1));
    window.export("Save the scene as…", &home.path().join("no such folder/mine"));
    assert!(window.app.panels.chooser.is_some(), "a failed save keeps the chooser open");
    window.click("Cancel");
    window.export("Save the scene as…", &home.path().join("mine"));
    assert!(fs::read_to_string(home.path().join("mine.toml")).unwrap().contains("mass = 3"));
    assert!(Headless::open("seek", Some(home.path())).app.desk.offered.is_empty());
}

#[test]
fn the_export_buttons_write_a_figure_and_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Headless::open("seek", None);
    window.write(" ");
    window.export("Export a figure…", &folder.path().join("slide.svg"));
    window.export("Export CSV…", &folder.path().join("run"));
    assert!(fs::read_to_string(folder.path().join("slide.svg")).unwrap().contains(">desired</text>"));
    assert_eq!(
        fs::read_to_string(folder.path().join("run.csv")).unwrap().lines().count() as u64,
        window.world().step + 2
    );
}

#[test]
fn settings_of_format_1_still_open() {
    let settings =
        Home(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1").into()).settings().unwrap();
    assert_eq!(
        (settings.theme, settings.text_size, settings.recent.len()),
        (crate::picture::primitives::theme::Theme::Dark, 1.2, 1)
    );
}

#[test]
fn a_script_that_was_wrong_from_the_start_runs_once_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.rhai"), "fn steer(me, world) { 42 }").unwrap();
    fs::write(folder.path().join("scene.toml"), SCRIPTED).unwrap();
    let mut window = Headless::open(folder.path().join("scene.toml"), None);
    assert!(window.app.panels.script_mistake.is_some());
    fs::write(folder.path().join("mine.rhai"), "fn steer(me, world) { vec(42, 0) }").unwrap();
    window.wait(40);
    assert_eq!(window.force(), Vec2::new(42.0, 0.0));
}

#[test]
fn rewinding_does_not_lose_what_was_built_and_a_file_changed_meanwhile_wins() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("scene.toml");
    fs::write(&path, "[[group]]\nbehaviour = [{ kind = 'seek' }]").unwrap();
    let mut window = Headless::open(&path, Some(home.path()));
    window.write("e");
    window.drag(&[[640.0, 360.0], [600.0, 300.0], [500.0, 200.0]]);
    window.write(" ");
    window.app.engine.send(crate::app::worker::Command::Seek(0));
    window.wait(40);
    let reopen = |window: &mut Headless| {
        window.write("1");
        window.app.open_origin(crate::files::origin::Origin::File(path.clone()));
        window.wait(3);
        window.world().target.body.position
    };
    assert_eq!(reopen(&mut window), Vec2::new(500.0, 200.0));
    fs::write(&path, "target.position = [7, 7]\n[[group]]").unwrap();
    assert_eq!(reopen(&mut window), Vec2::splat(7.0));
    assert_eq!(Home(home.path().into()).unsaved().len(), 1);
}
