//! Sweeping a slider, and opening any of the runs.

use std::sync::Arc;

use super::marks::as_document;
use super::open::open_loaded;
use super::run::catch_up;
use super::services::Services;
use super::sweep_setup::{begin, start, usual_take};
use crate::app::action::{SweepAction, SweepSetting};
use crate::app::engine::protocol::Command;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::sliders::Parameter;
use crate::app::state::target::TargetControl;
use crate::error::Error;
use crate::params::ParamType;
use crate::scene::data::Scene;
use crate::teaching::graph::Plot;
use crate::teaching::sweep::{Axis, Length};

pub fn apply(state: &mut State, services: &mut Services, action: SweepAction) {
    let mut outcome = Ok(());
    match action {
        SweepAction::Begin(parameter) => outcome = begin_on(state, services, parameter),
        SweepAction::Again(setting) => outcome = begin_again(state, services, setting),
        SweepAction::OpenRun(number) => outcome = open_run(state, services, number),
        SweepAction::Close => state.sweep = None,
        SweepAction::Cancel => {
            if let Some(sweep) = &mut state.sweep {
                sweep.cancel();
            }
        }
    }
    state.notices.report(outcome);
}

fn begin_on(state: &mut State, services: &mut Services, parameter: Option<Parameter>) -> Result<(), Error> {
    catch_up(state, services);
    let scene = state.scene();
    let own = scene.usable_experiments().next().map(|experiment| experiment.vary.clone());
    let address_of = |parameter: &Parameter| {
        scene.part(parameter.part)?;
        Some(format!("{}.{}", scene.name_of(parameter.part), parameter.key))
    };
    let address = match &parameter {
        Some(parameter) => address_of(parameter),
        None => own.or(scene.view.sliders.first().cloned()).or(state
            .sliders
            .on_show()
            .first()
            .and_then(address_of)),
    };
    begin(state, services, &address.ok_or_else(|| Error::invalid("There is no slider to sweep."))?)
}

fn begin_again(state: &mut State, services: &mut Services, setting: SweepSetting) -> Result<(), Error> {
    catch_up(state, services);
    let Some(open) = &state.sweep else { return Ok(()) };
    let scene = state.scene();
    let Plot { mut sweep, mut measure, .. } = open.plot().clone();
    let mut is_narrow = open.is_narrow;
    let address = sweep.axes[0].address.clone();
    scene.resolve(&address)?;
    // By its name, since groups may have come and gone.
    sweep.group = sweep.group.and_then(|group| scene.group_called(&sweep.scene().groups[group].name));
    // The seed that opening a run has set is not one to count up from.
    let mut base = Scene::clone(scene);
    if open.opened.is_some_and(|number| scene.world.seed == sweep.scene().world.seed + number % sweep.seeds) {
        base.world.seed = sweep.scene().world.seed;
    }
    sweep.recording = Arc::new(base).into();
    match setting {
        SweepSetting::Nothing => {}
        SweepSetting::Measure(new) => {
            sweep.take = usual_take(&new);
            measure = new;
        }
        SweepSetting::Group(group) => sweep.group = group.filter(|&group| group < scene.groups.len()),
        SweepSetting::Take(take) => sweep.take = take,
        SweepSetting::Seconds(seconds) => {
            sweep.length = Length::Seconds(seconds);
            sweep.from = seconds / 2.0;
        }
        SweepSetting::Seeds(seeds) => sweep.seeds = seeds,
        SweepSetting::Narrow(narrow) => {
            sweep.axes[0] =
                if narrow { Axis::near(&address, scene)? } else { Axis::across(&address, scene)? };
            is_narrow = narrow;
        }
    }
    let plot = Plot::new(sweep, measure, None)?;
    start(state, services, plot, is_narrow);
    Ok(())
}

/// By moving the slider and the seed, which can be undone. If the scene has changed in other ways since the
/// sweep, the run opens as a scene of its own.
fn open_run(state: &mut State, services: &mut Services, number: u64) -> Result<(), Error> {
    catch_up(state, services);
    let Some(open) = &state.sweep else { return Ok(()) };
    let sweep = open.plot().sweep.clone();
    if number >= sweep.run_count() {
        return Ok(());
    }
    let run = sweep.scene_of(number)?;
    let mut settings = sweep.settings_of(number);
    settings.push(("world.seed".to_owned(), run.world.seed.to_value()));
    let latest = state.documents.open().latest().clone();
    let is_the_same_scene =
        latest.with(&settings).is_ok_and(|set| Scene { view: run.view.clone(), ..set } == run);

    if is_the_same_scene && !state.is_doing_a_task() {
        let scene = Arc::new(latest.with(&settings)?);
        state.documents.begin_again_from(scene.clone());
        if state.frame.is_comparing() && state.editing_page().is_none() {
            // A page's own words for A and B may no longer be true.
            state.view.sides.clear();
        }
        let keep_ghost = state.panels.is_on(Switch::KeepGhost);
        services.engine.send(Command::RestartFrom { scene, keep_ghost });
    } else {
        let kept = state.sweep.take();
        let name = format!("{}, run {}", state.documents.open().name().replace('.', " "), number + 1);
        open_loaded(state, services, as_document(&name, Arc::new(Scene { task: None, ..run })).into());
        state.sweep = kept;
        state.notices.notify("The scene had changed since the sweep, so this run is a scene of its own.");
    }
    // The sweep's runs had no mouse.
    state.target = TargetControl::new(false);
    state.playback.set_paused(false);
    if let Some(open) = &mut state.sweep {
        open.opened = Some(number);
    }
    Ok(())
}
