//! A lesson's page in two pictures: as the class first sees it, and once it has run.

use super::figure::{Figure, Format};
use crate::error::Error;
use crate::history::session::Session;
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::theme::Theme;
use crate::sim::cancel::NEVER;
use crate::teaching::lesson::{Ask, Page};
use crate::text::brief;

/// Small, so that the labels are large on paper.
const PIXELS: [u32; 2] = [800, 480];
/// A page with no cue is shown again after this many seconds.
const SECONDS_WITHOUT_A_CUE: f64 = 5.0;
/// A cue that has not come in this many seconds may never come.
const LONGEST_WAIT: f64 = 120.0;
/// Steps times vehicles, for one page: a second or two of work.
const MAX_VEHICLE_STEPS: u64 = 2_000_000;
/// A script's step costs about this many of a built-in behaviour's.
const SCRIPT_COST: u64 = 10;

pub struct Still {
    pub png: Vec<u8>,
    pub caption: String,
}

/// None, for a page with no scene.
pub fn stills(page: &Page) -> Result<Vec<Still>, Error> {
    if !page.has_scene() {
        return Ok(Vec::new());
    }
    let mut session = Session::new(page.prepared.clone());
    if page.compares() {
        let changed = page.scene_of_b()?;
        session = Session::comparing(page.prepared.clone().into(), changed.into());
    }
    session.set_trail_time(page.prepared.view.trail_time);
    let last_step = affordable_steps(&session);
    let start = session.main.run.steps_in(page.start_at.into()).min(last_step);

    let first = if page.hides_b_while_asking() {
        still(page, &mut Session::new(page.prepared.clone()), start, Some(0), "As asked")?
    } else if page.asks() {
        still(page, &mut session, start, Some(0), "As asked")?
    } else {
        still(page, &mut session, start, None, "At first")?
    };
    session.seek(start, &NEVER).map_err(|error| error.to_error(session.main.world()))?;
    let label = match run_on(page, &mut session, last_step)? {
        Ending::CutShort => "Stopped early",
        Ending::Reached if page.asks() => "Revealed",
        Ending::Reached => "Later",
    };
    let end = session.main.world().step;
    Ok(vec![first, still(page, &mut session, end, None, label)?])
}

fn affordable_steps(session: &Session) -> u64 {
    let mut cost_of_a_step = 0;
    for timeline in [&session.main].into_iter().chain(session.other()) {
        let scene = &timeline.world().scene;
        cost_of_a_step += scene.vehicle_count() as u64 * if scene.is_scripted() { SCRIPT_COST } else { 1 };
    }
    MAX_VEHICLE_STEPS / cost_of_a_step.max(1)
}

enum Ending {
    Reached,
    CutShort,
}

fn run_on(page: &Page, session: &mut Session, last_step: u64) -> Result<Ending, Error> {
    // The answer is the force at the very moment of the question.
    if page.ask == Ask::Arrow {
        return Ok(Ending::Reached);
    }
    let began = session.main.world().time;
    let cue = page.cue();
    let end_without_a_cue = session.main.world().step + session.main.run.steps_in(SECONDS_WITHOUT_A_CUE);
    while session.main.world().step < last_step && session.main.world().time - began < LONGEST_WAIT {
        session.step(&NEVER).map_err(|error| error.to_error(session.main.world()))?;
        let world = session.main.world();
        let is_over = match cue {
            Some(cue) => cue.has_come(world),
            None => world.step >= end_without_a_cue,
        };
        if is_over {
            return Ok(Ending::Reached);
        }
    }
    Ok(if cue.is_some() { Ending::CutShort } else { Ending::Reached })
}

fn still(
    page: &Page,
    session: &mut Session,
    step: u64,
    revealed: Option<usize>,
    label: &str,
) -> Result<Still, Error> {
    let view = page.prepared.view.clone();
    session.set_trail_time(view.trail_time);
    let figure = Figure {
        pixels: PIXELS,
        theme: Theme::Light,
        view,
        camera: Camera::default(),
        overlay: page.overlay,
        steps: [step; 2],
        heading: false,
        revealed,
    };
    let mut png = Vec::new();
    if let Err(error) = figure.write(session, Format::Png, &mut png, &NEVER, |_| ()) {
        return Err(error.downcast().unwrap_or_else(Error::invalid));
    }
    Ok(Still { png, caption: format!("{label}, at {} s", brief(session.main.world().time as f32)) })
}
