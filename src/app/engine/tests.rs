//! Work that pauses at every chance must come to the same as work that never does.

use std::path::Path;
use std::sync::Arc;

use super::export_writer::{Export, ExportWriter};
use super::protocol::{Command, Frame, FrameQuery, Setup, Turn};
use super::worker::Worker;
use crate::app::platform::clock::Clock;
use crate::export::csv::Rows;
use crate::export::figure::{Figure, Format};
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader;
use crate::history::log::Gesture;
use crate::history::run::{Recording, Run};
use crate::history::session::Session;
use crate::math::random::{Rng, Seed};
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::theme::Theme;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::measure::Measure;
use crate::scene::quantity::Quantity;
use crate::sim::cancel::{Cancel, NEVER, Progress};
use crate::sim::edit::Edit;
use crate::sim::target::Pointer;

/// With scripts, with several groups, with bodies that push, and with more than one batch.
const SCENES: [&str; 4] = ["script-flock", "predator", "queuing", "seek"];
const QUERY: FrameQuery = FrameQuery {
    selected: 0,
    measure: Quantity::Measure(Measure::Speed),
    trail_time: 0.5,
    whole_curve: false,
    is_playing: false,
};

/// So that no turn drops steps for being slow.
struct StoppedClock;

impl Clock for StoppedClock {
    fn now(&self) -> f64 {
        0.0
    }
}

fn recording(name: &str) -> Recording {
    Document::open(Path::new(name)).unwrap().playable(1).unwrap()
}

fn always_late() -> Cancel {
    Cancel::with_timer(|| true)
}

fn random_command(rng: &mut Rng, gesture: Gesture) -> Command {
    match rng.between(0.0, 10.0) as u32 {
        0 | 1 => {
            Command::Change(Change::set(Part::Group(0), "max_speed", &rng.between(150.0, 300.0)), gesture)
        }
        2 => Command::Point(Pointer::Jump(glam::vec2(rng.between(0.0, 800.0), rng.between(0.0, 500.0)))),
        3 => Command::Seek(rng.between(0.0, 100.0) as u64),
        4 => Command::StepBy(rng.pick(&[-7, -1, 1])),
        5 => Command::Undo,
        6 => Command::Redo,
        7 | 8 => Command::Compare,
        _ => Command::GoLive(gesture),
    }
}

/// What stood on the stage after each of some random turns, and how often the work paused.
fn play(name: &str, seed: u64, cancel: &Cancel) -> (Vec<String>, usize) {
    let mut worker = Worker::new(Arc::new(StoppedClock));
    let mut rng = Seed(seed).rng();
    let mut gesture = Gesture::FIRST;
    let mut commands = vec![Command::Open(Setup::of(recording(name)))];
    let mut seen = Vec::new();
    let mut pauses = 0;
    for _ in 0..24 {
        let steps = rng.pick(&[0, 0, 1, 12]);
        let mut assignment = Turn { commands, steps, query: QUERY, unattended: None }.into();
        let result = loop {
            match worker.work_on(&mut assignment, cancel) {
                Some(result) => break result,
                None => pauses += 1,
            }
        };
        seen.push(describe(&result.frame));
        gesture = gesture.next();
        commands = vec![random_command(&mut rng, gesture), random_command(&mut rng, gesture.next())];
        gesture = gesture.next();
    }
    (seen, pauses)
}

fn describe(frame: &Frame) -> String {
    let main = &frame.main.world;
    let other = frame.other.as_ref().map(|other| &other.snapshot.world);
    let other = other.map(|world| (world.step, world.hash()));
    format!("step {} of {}, hash {}, other {other:?}", main.step, frame.end, main.hash())
}

#[test]
fn pausing_changes_no_step_seek_undo_or_comparison() {
    for (seed, name) in (0..).zip(SCENES.iter().cycle().take(8)) {
        let (unbroken, no_pauses) = play(name, seed, &NEVER);
        let (sliced, pauses) = play(name, seed, &always_late());
        assert_eq!(sliced, unbroken, "{name}, seed {seed}");
        assert_eq!(no_pauses, 0);
        assert!(pauses > 20, "{name} paused only {pauses} times");
    }
}

/// 90,000 cells, which are too many to work out at once.
const LARGE_TERRAIN: &str = "
world = { size = [3000, 3000] }
target = { position = [2500, 2500] }
field = [{ kind = 'terrain', cell = 10 }]
wall = [{ points = [[1000, 0], [1000, 2000]] }]
group = [{ count = 5, behaviour = [{ kind = 'follow_flow' }] }]
";

#[test]
fn commands_are_answered_while_a_large_field_is_worked_out_and_the_run_comes_out_the_same() {
    let scene = Arc::new(scene_reader::parse("terrain", LARGE_TERRAIN, &Origin::Nowhere).unwrap());
    let faster = Change::set(Part::Group(0), "max_speed", &321.0);
    let mut worker = Worker::new(Arc::new(StoppedClock));
    let mut turn = |commands, steps, cancel: &Cancel| {
        let mut assignment = Turn { commands, steps, query: QUERY, unattended: None }.into();
        worker.work_on(&mut assignment, cancel).expect("the turn ends in time").frame
    };

    let opened = turn(vec![Command::Open(Setup::of(scene.clone()))], 3, &always_late());
    assert!(opened.is_waiting_for_field && opened.main.world.unfinished_field().is_none());
    assert!(opened.main.selected.is_none(), "no force is known yet");
    let changed = turn(vec![Command::Change(faster.clone(), Gesture::FIRST)], 3, &always_late());
    assert!(changed.is_waiting_for_field && changed.main.world.step == 0);
    assert_eq!(changed.main.world.scene.groups[0].max_speed, 321.0);
    let cancelled = turn(vec![Command::StepBy(1)], 0, &Cancel::already_set());
    assert!(cancelled.is_waiting_for_field && cancelled.main.world.step == 0);

    let finished = turn(Vec::new(), 30, &NEVER);
    let mut unbroken = Run::new(scene);
    unbroken.world.apply(&Edit::Change(Box::new(faster))).unwrap();
    unbroken.play_to(30).unwrap();
    assert!(!finished.is_waiting_for_field);
    assert_eq!(finished.main.world.hash(), unbroken.world.hash());
}

#[test]
fn steps_back_that_cancel_each_other_still_add_up() {
    let mut worker = Worker::new(Arc::new(StoppedClock));
    let mut step_after = |commands, steps, cancel: &Cancel| {
        let mut assignment = Turn { commands, steps, query: QUERY, unattended: None }.into();
        worker.work_on(&mut assignment, cancel).unwrap().frame.main.world.step
    };
    assert_eq!(step_after(vec![Command::Open(Setup::of(recording("seek")))], 50, &NEVER), 50);
    assert!(step_after(vec![Command::StepBy(-1)], 0, &Cancel::already_set()) < 40);
    step_after(vec![Command::StepBy(-1)], 0, &Cancel::already_set());
    assert_eq!(step_after(vec![Command::StepBy(-1)], 0, &NEVER), 47);
}

#[test]
fn a_very_large_flock_s_figure_is_the_latest_sample_while_it_plays_and_exact_when_it_is_paused() {
    let text =
        "[[group]]\ncount = 50001\nmax_speed = 1000\nmax_force = 60\nbehaviour = [{ kind = 'thrust' }]";
    let scene = Arc::new(scene_reader::parse("many", text, &Origin::Nowhere).unwrap());
    let mut worker = Worker::new(Arc::new(StoppedClock));
    let mut speed_after = |commands, steps, is_playing| {
        let query = FrameQuery { is_playing, ..QUERY };
        let mut assignment = Turn { commands, steps, query, unattended: None }.into();
        worker.work_on(&mut assignment, &NEVER).unwrap().frame.main.reading.unwrap()
    };
    let at_the_start = speed_after(vec![Command::Open(Setup::of(scene))], 0, false);
    assert_eq!(speed_after(Vec::new(), 3, true), at_the_start);
    assert!(speed_after(Vec::new(), 0, false) > at_the_start);
}

fn exported(export: Export, cancel: &Cancel) -> (Vec<u8>, usize) {
    let mut session = Session::new(recording("script-flock"));
    session.fork(&NEVER);
    session.seek(9, &NEVER).unwrap();
    let mut file = Vec::new();
    let mut writer = ExportWriter::begin(export, session, &mut file).unwrap();
    let mut pauses = 0;
    while writer.write_on(&mut file, cancel, |_| ()).unwrap() == Progress::OutOfTime {
        pauses += 1;
    }
    (file, pauses)
}

#[test]
fn pausing_changes_no_byte_of_an_export() {
    let figure = Figure {
        pixels: [120, 80],
        theme: Theme::Light,
        view: recording("script-flock").scene.view.clone(),
        camera: Camera::default(),
        overlay: false,
        steps: [3, 9],
        heading: true,
        revealed: None,
    };
    let exports = || {
        let figures =
            [Format::Svg, Format::Png, Format::Gif].map(|format| Export::Figure(figure.clone(), format));
        figures.into_iter().chain(
            [Rows::Vehicles, Rows::Measures(None)].map(|rows| Export::Table { rows, is_for_excel: false }),
        )
    };
    for (whole, in_slices) in exports().zip(exports()) {
        let (unbroken, _) = exported(whole, &NEVER);
        let (sliced, pauses) = exported(in_slices, &always_late());
        assert!(sliced == unbroken);
        assert!(pauses > 9, "it paused only {pauses} times");
    }
}
