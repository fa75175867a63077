//! Soak tests. The long ones are run by `cargo test --release --lib -- --ignored`.

use super::*;
use crate::app::keys::{BINDINGS, Press};
use crate::files::bundled;
use crate::files::origin::Origin;
use crate::history::session::Session;
use crate::history::timeline::HISTORY_BYTES;
use crate::math::random::{Rng, Seed};
use crate::sim::cancel::NEVER;
use crate::sim::target::Pointer;

fn random_events(window: &mut Headless, rng: &mut Rng) -> Vec<Event> {
    let key =
        |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let anywhere =
        Pos2::new(rng.between(-20.0, window.size.x + 20.0), rng.between(-20.0, window.size.y + 20.0));
    // Aimed at a control more often than not, but never at the one that writes a file.
    let controls =
        window.app.spots.rects.iter().filter(|(name, _)| *name != "Confirm" && !name.starts_with("file "));
    let controls: Vec<_> = controls
        .map(|(_, rect)| rect.lerp_inside(egui::vec2(rng.between(0.0, 0.6), 0.5)))
        .chain([anywhere])
        .collect();
    let (control, choosing) = (rng.pick(&controls), window.app.panels.chooser.is_some());
    let place = rng.pick(&[anywhere, control, control]);
    match rng.between(0.0, 100.0) as u32 {
        _ if choosing => vec![Event::Text("x".into()), key(Key::Escape, Modifiers::NONE)],
        0..25 => vec![match rng
            .pick(rng.clone().pick(&BINDINGS.iter().map(|it| it.presses).collect::<Vec<_>>()))
        {
            Press::Char(letter) => Event::Text(letter.into()),
            Press::Plain(it) => key(it, Modifiers::NONE),
            Press::Shift(it) => key(it, Modifiers::SHIFT),
            Press::Command(it) => key(it, Modifiers::COMMAND),
            Press::CommandShift(it) => key(it, Modifiers::COMMAND | Modifiers::SHIFT),
        }],
        25..28 if window.app.typing => vec![
            Event::Text(rng.pick(&["0", "1e9", "-1", "nan", "0,001", "[[", "é", "999"]).into()),
            key(Key::Enter, Modifiers::NONE),
        ],
        25 => vec![Event::Text(rng.pick(&["1", "3", "5", "7", "8", "9"]).into())],
        26..60 => vec![Event::PointerMoved(place), button(place, true), button(place, false)],
        60..70 => vec![Event::PointerMoved(place), button(place, true)],
        70..78 => vec![button(anywhere, false)],
        78..81 => {
            let delta = egui::vec2(0.0, rng.between(-400.0, 400.0));
            vec![Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, modifiers: Modifiers::NONE }]
        }
        81..83 => {
            let odd = [rng.between(1.0, 900.0), rng.between(1.0, 600.0)];
            window.size = rng
                .pick(&[[1.0, 1.0], odd, [1024.0, 768.0], [1280.0, 720.0], [1280.0, 720.0], [1280.0, 720.0]])
                .into();
            Vec::new()
        }
        // Random clicks seldom get through a menu, and the lessons and the catalogue lie behind one.
        83 | 84 => {
            window.app.open_origin(Origin::Bundled(rng.pick(&bundled::names())));
            Vec::new()
        }
        _ => vec![Event::PointerMoved(anywhere)],
    }
}

fn soak(seed: u64, inputs: usize) {
    let (mut window, mut rng) = (Headless::open("sandbox", None), Seed(seed).rng());
    window.app.engine.patience = std::time::Duration::from_millis(20);
    let mut scenes = std::collections::HashSet::new();
    for input in 0..inputs {
        let events = random_events(&mut window, &mut rng);
        window.frame(events);
        scenes.insert(window.app.desk.origin.clone());
        let finite = window
            .world()
            .bodies()
            .all(|it| it.position.is_finite() && it.velocity.is_finite() && it.heading.is_finite());
        assert!(finite && window.app.camera.focus.is_finite(), "seed {seed}, input {input}");
    }
    assert!(scenes.len() > 20, "the monkey saw only {scenes:?}");
    // The monkey may have asked for hours of work, which opening a scene must cancel.
    window.app.open_origin(Origin::Bundled("stopping"));
    let began = std::time::Instant::now();
    while !window.app.engine.is_caught_up() {
        assert!(began.elapsed().as_secs() < 120, "the engine hangs");
        window.wait(1);
    }
}

#[test]
fn a_monkey_causes_no_panic_and_no_non_finite_state() {
    soak(1, 4000);
}

#[test]
#[ignore = "takes minutes"]
fn nor_does_it_with_a_hundred_thousand_inputs() {
    soak(2, 100_000);
}

/// The most that history holds during a flock's run in which the mouse moves at every step.
fn lecture(minutes: u32) -> usize {
    let mut session = Session::new(Document::open("flocking".as_ref()).unwrap().playable(1).unwrap());
    let step = |step: u32| {
        session.point(Pointer::Move(Vec2::new(540.0, 360.0) + Vec2::from_angle(step as f32 / 50.0) * 250.0));
        session.step(&NEVER).unwrap();
        session.main.bytes()
    };
    (0..minutes * 3600).map(step).max().unwrap()
}

#[test]
fn a_minute_with_a_moving_mouse_takes_under_its_share_of_two_hours_budget() {
    assert!(lecture(1) < HISTORY_BYTES / 120);
}

#[test]
#[ignore = "takes minutes"]
fn two_hours_with_a_moving_mouse_keep_within_the_history_budget() {
    let most = lecture(120);
    println!("history reached {} MB", most / 1_000_000);
    assert!(most <= HISTORY_BYTES);
}
