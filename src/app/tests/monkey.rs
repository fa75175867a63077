//! Random input. The long form is run by `cargo test --release --lib -- --ignored`.

use std::collections::{BTreeMap, HashSet};

use egui::{Event, Key, Modifiers, Pos2};

use super::browser::FakePage;
use super::driver::{Sandbox, button_event, key_event};
use super::tasks::hand_ins;
use crate::app::action::{Action, FileDialogAction};
use crate::app::headless::Headless;
use crate::app::ui::keys::{BINDINGS, Press};
use crate::app::ui::widgets::rects;
use crate::files::bundled;
use crate::math::random::{Rng, Seed};

/// Frames in which a cancelled engine must have answered. Each waits for it a little.
const FRAMES_UNTIL_HUNG: usize = 200_000;

/// How often each named control has been aimed at.
type Tries = BTreeMap<String, usize>;

const FILE_NAMES: [&str; 7] = ["a", "a.toml", "a.steerlab", "a.svg", "in", "in/al.toml", "no/such/folder"];

fn use_file_dialog(window: &mut Headless, sandbox: &Sandbox, rng: &mut Rng, tries: &mut Tries) -> Vec<Event> {
    let is_download = window.state().is_in_browser;
    let mut act = |action| window.app.apply(Action::FileDialog(action));
    if !is_download {
        // Before every input, so that no file outside the sandbox is ever read or written.
        act(FileDialogAction::EnterFolder(sandbox.path("")));
    }
    match rng.between(0.0, 10.0) as u32 {
        0..4 => {
            act(FileDialogAction::SetName(rng.pick(&FILE_NAMES).to_owned()));
            // The first time may only warn that the file is there already.
            act(FileDialogAction::Confirm);
            act(FileDialogAction::Confirm);
            Vec::new()
        }
        4..7 => vec![Event::Text("x".into()), key_event(Key::Escape, Modifiers::NONE)],
        _ => random_control(window, rng, tries).map_or(Vec::new(), click_at),
    }
}

fn click_at(place: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(place), button_event(place, true), button_event(place, false)]
}

fn random_events(window: &mut Headless, sandbox: &Sandbox, rng: &mut Rng, tries: &mut Tries) -> Vec<Event> {
    if window.state().file_dialog.is_some() {
        return use_file_dialog(window, sandbox, rng, tries);
    }
    let anywhere =
        Pos2::new(rng.between(-20.0, window.size.x + 20.0), rng.between(-20.0, window.size.y + 20.0));
    let choice = rng.between(0.0, 100.0) as u32;
    let aims = (26..70).contains(&choice) && rng.pick(&[true, true, true, false]);
    let place = if aims { random_control(window, rng, tries).unwrap_or(anywhere) } else { anywhere };
    match choice {
        0..25 => vec![random_key(rng)],
        25..28 if window.state().is_typing => {
            let text = rng.pick(&["0", "1e9", "-1", "nan", "0,001", "[[", "é", "999"]);
            vec![Event::Text(text.into()), key_event(Key::Enter, Modifiers::NONE)]
        }
        25 => vec![Event::Text(rng.pick(&["1", "3", "5", "7", "8", "9"]).into())],
        26..60 => click_at(place),
        60..70 => vec![Event::PointerMoved(place), button_event(place, true)],
        70..78 => vec![button_event(anywhere, false)],
        78..81 => {
            let delta = egui::vec2(0.0, rng.between(-400.0, 400.0));
            vec![Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, modifiers: Modifiers::NONE }]
        }
        81..83 => {
            let odd = [rng.between(1.0, 900.0), rng.between(1.0, 600.0)];
            let usual = [1280.0, 720.0];
            window.size = rng.pick(&[[1.0, 1.0], odd, [1024.0, 768.0], usual, usual, usual]).into();
            Vec::new()
        }
        // Random clicks seldom get through a menu, and the lessons and the catalogue lie behind one.
        83 | 84 => {
            window.app.apply(Action::OpenBundled(rng.pick(&bundled::names())));
            Vec::new()
        }
        85 => {
            window.tend();
            Vec::new()
        }
        _ => vec![Event::PointerMoved(anywhere)],
    }
}

/// As often as not it is the least tried, which leads down through the menus.
fn random_control(window: &Headless, rng: &mut Rng, tries: &mut Tries) -> Option<Pos2> {
    let controls = rects::of_last_frame(&window.ctx).by_name;
    let names: Vec<&String> = controls.keys().collect();
    let least_tried = *names.iter().min_by_key(|name| tries.get(name.as_str()))?;
    let any = rng.pick(&names);
    let name = rng.pick(&[least_tried, any]);
    *tries.entry(name.clone()).or_default() += 1;
    // The far end of a count's slider would only make the test slow.
    Some(controls[name].lerp_inside(egui::vec2(rng.between(0.0, 0.6), 0.5)))
}

fn random_key(rng: &mut Rng) -> Event {
    let presses: Vec<Press> = BINDINGS.iter().flat_map(|binding| binding.presses).copied().collect();
    match rng.pick(&presses) {
        Press::Char(letter) => Event::Text(letter.into()),
        Press::Plain(key) => key_event(key, Modifiers::NONE),
        Press::Shift(key) => key_event(key, Modifiers::SHIFT),
        Press::Command(key) => key_event(key, Modifiers::COMMAND),
        Press::CommandShift(key) => key_event(key, Modifiers::COMMAND | Modifiers::SHIFT),
    }
}

fn soak(mut window: Headless, seed: u64, inputs: usize) -> Tries {
    window.app.engine().set_patience(0.02);
    let sandbox = Sandbox::new();
    for (name, text) in hand_ins() {
        sandbox.write(name, &text);
    }
    let mut rng = Seed(seed).rng();
    let mut scenes = HashSet::new();
    let mut tries = Tries::new();
    for input in 0..inputs {
        let events = random_events(&mut window, &sandbox, &mut rng, &mut tries);
        window.frame(events);
        scenes.insert(window.state().documents.open().origin().name());
        let is_finite = window
            .world()
            .bodies()
            .all(|body| body.position.is_finite() && body.velocity.is_finite() && body.heading.is_finite());
        assert!(is_finite && window.state().camera.focus.is_finite(), "seed {seed}, input {input}");
    }
    assert!(scenes.len() > 20, "the monkey saw only {scenes:?}");

    // The monkey may have asked for hours of work, which opening a scene must cancel.
    window.app.apply(Action::OpenBundled("stopping"));
    for _ in 0..FRAMES_UNTIL_HUNG {
        if window.app.engine().is_caught_up() {
            return tries;
        }
        window.wait(1);
    }
    panic!("the engine hangs");
}

#[test]
fn a_monkey_causes_no_panic_and_no_non_finite_state() {
    soak(Headless::open("sandbox"), 1, 4000);
}

#[test]
fn nor_does_it_in_a_browser() {
    soak(Headless::in_browser(FakePage::default(), None), 3, 3000);
}

#[test]
#[ignore = "takes minutes"]
fn nor_does_it_with_a_million_inputs() {
    let mut tried = HashSet::new();
    for seed in 10..20 {
        let is_in_browser = seed % 5 == 0;
        let window = if is_in_browser {
            Headless::in_browser(FakePage::default(), None)
        } else {
            Headless::open("sandbox")
        };
        let tries = soak(window, seed, 100_000);
        println!("seed {seed}: {tries:?}");
        tried.extend(tries.into_keys());
    }
    assert!(tried.contains("row al.toml") && tried.contains("Save the marks"), "no marks were reached");
    println!("{} different controls were tried", tried.len());
}
