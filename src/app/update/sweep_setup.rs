//! How a sweep begins, when nothing is given but its slider.

use super::services::Services;
use crate::app::engine::sweeping::SweepJob;
use crate::app::state::State;
use crate::app::state::sweep::OpenSweep;
use crate::error::Error;
use crate::scene::claim::Take;
use crate::scene::quantity::Quantity;
use crate::teaching::graph::Plot;
use crate::teaching::sweep::{Axis, Length, Sweep, group_of_slider};

/// For a slider that the scene has no experiment on.
const USUAL_SECONDS: f64 = 10.0;
const USUAL_SEEDS: u64 = 3;

/// As the scene's experiment on that slider says, or else for the measure that is plotted.
pub fn begin(state: &mut State, services: &Services, address: &str) -> Result<(), Error> {
    let scene = state.scene().clone();
    let on_the_plot = scene.experiments_on(address).find(|experiment| experiment.measure == state.view.plot);
    if let Some(experiment) = on_the_plot.or(scene.experiments_on(address).next()) {
        let sweep = Sweep::of_experiment(experiment, scene.clone().into())?;
        start(state, services, Plot::new(sweep, experiment.measure.clone(), None)?, false);
        return Ok(());
    }
    // A count goes up to 100,000, which few scenes have the room or the time for.
    let is_narrow = Axis::is_vast(address, &scene);
    let axes = vec![if is_narrow { Axis::near(address, &scene)? } else { Axis::across(address, &scene)? }];
    let measure = state.view.plot.clone();
    let recording = scene.clone().into();
    let selected_group = scene.find(state.view.select).map(|(group, _)| group);
    let like_an_experiment = Sweep::like_an_experiment(&axes, &measure, &recording)?;
    let sweep = like_an_experiment.unwrap_or_else(|| Sweep {
        axes,
        seeds: USUAL_SEEDS,
        length: Length::Seconds(USUAL_SECONDS),
        take: usual_take(&measure),
        from: USUAL_SECONDS / 2.0,
        group: group_of_slider(address, &measure, &scene).or(selected_group),
        recording,
    });
    start(state, services, Plot::new(sweep, measure, None)?, is_narrow);
    Ok(())
}

pub fn usual_take(quantity: &Quantity) -> Take {
    match quantity {
        Quantity::Measure(measure) if !measure.sums_up_the_run() => Take::Mean,
        Quantity::Noted(_) | Quantity::InState(_) => Take::Mean,
        Quantity::Measure(_) | Quantity::InZone(_) | Quantity::FlowAcross(_) => Take::Last,
    }
}

pub fn start(state: &mut State, services: &Services, plot: Plot, is_narrow: bool) {
    let job = SweepJob::start(&plot, &services.engine);
    state.sweep = Some(OpenSweep::new(plot, job, is_narrow));
}
