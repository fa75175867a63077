//! A slider that is being swept in the window.

use std::sync::Arc;

use crate::app::engine::sweeping::{Results, SweepJob};
use crate::scene::data::Scene;
use crate::teaching::graph::{Graph, Plot};

pub struct OpenSweep {
    plot: Plot,
    /// Nothing, once it is done or cancelled.
    job: Option<SweepJob>,
    results: Results,
    graph: Graph,
    /// Whether it keeps to the part of the slider round its present value.
    pub is_narrow: bool,
    /// The run that was last put on the stage.
    pub opened: Option<u64>,
    /// The scene on the stage when it was last compared with the swept one, and whether they differed.
    compared: Arc<Scene>,
    is_stale: bool,
}

impl OpenSweep {
    pub fn new(plot: Plot, mut job: SweepJob, is_narrow: bool) -> Self {
        let results = job.results();
        let graph = plot.graph(&results.figures);
        let compared = plot.sweep.recording.scene.clone();
        Self { plot, job: Some(job), results, graph, is_narrow, opened: None, compared, is_stale: false }
    }

    pub fn plot(&self) -> &Plot {
        &self.plot
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// The runs that are done stay on the plot.
    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Whether the scene on the stage is no longer the one that was swept.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// It must be called in every frame.
    pub fn carry_on(&mut self, on_stage: Arc<Scene>) {
        if !Arc::ptr_eq(&on_stage, &self.compared) {
            self.is_stale = !self.plot.sweep.is_of(&on_stage);
            self.compared = on_stage;
        }
        let Some(job) = &mut self.job else { return };
        let results = job.results();
        if results.done > self.results.done {
            self.graph = self.plot.graph(&results.figures);
            self.results = results;
        }
        if self.results.done == self.plot.sweep.run_count() {
            self.job = None;
        }
    }
}
