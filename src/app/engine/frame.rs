//! Describes a session as a [`Frame`].

use std::mem;
use std::sync::Arc;

use super::protocol::{Curve, Frame, FrameQuery, OtherRun, TimelineMarks};
use super::stand_ins::StandIns;
use crate::history::log::Log;
use crate::history::session::Session;
use crate::history::snapshot::Snapshot;
use crate::history::timeline::Timeline;
use crate::scene::contrast::Contrast;
use crate::scene::data::Scene;
use crate::sim::edit::Edit;

/// The small plot shows this many seconds.
const RECENT_SECONDS: f64 = 20.0;
/// Of each sort. More could not be told apart, and finding them would mean reading an hour's log.
const MAX_MARKS: u64 = 200;
/// Measuring more vehicles than this would be most of a frame's work.
const MAX_MEASURED_EVERY_FRAME: usize = 50_000;

#[derive(Default)]
pub struct FrameBuilder {
    /// Comparing two large scenes is too slow to do in every frame.
    last_compared: Option<Comparison>,
    /// For the main run, and for the other.
    stand_ins: [StandIns; 2],
}

struct Comparison {
    a: Arc<Scene>,
    b: Arc<Scene>,
    differences: Vec<String>,
    contrast: Contrast,
}

impl FrameBuilder {
    /// A step may begin a field again before any frame has shown it finished.
    pub fn note_finished_fields(&mut self, session: &mut Session) {
        for (timeline, stand_ins) in session.timelines_mut().zip(&mut self.stand_ins) {
            stand_ins.for_fields(&timeline.world().environment.flows);
        }
    }

    /// Reading an unfinished field would wait for all of it. So stand-ins take the fields' places while the
    /// session is described, and the true ones are then put back.
    pub fn build(&mut self, session: &mut Session, query: &FrameQuery, seconds_a_step: f64) -> Frame {
        let is_waiting_for_field =
            session.timelines_mut().any(|each| each.world().unfinished_field().is_some());
        let mut true_fields = Vec::new();
        for (timeline, stand_ins) in session.timelines_mut().zip(&mut self.stand_ins) {
            let fields = &mut timeline.run.world.environment.flows;
            let shown = stand_ins.for_fields(fields);
            true_fields.push(mem::replace(fields, shown));
        }
        let mut frame = self.describe(session, query, seconds_a_step);
        drop_forces_from_a_blank(&mut frame.main);
        if let Some(other) = &mut frame.other {
            drop_forces_from_a_blank(&mut other.snapshot);
        }
        for (timeline, fields) in session.timelines_mut().zip(true_fields) {
            timeline.run.world.environment.flows = fields;
        }
        Frame { is_waiting_for_field, ..frame }
    }

    fn describe(&mut self, session: &mut Session, query: &FrameQuery, seconds_a_step: f64) -> Frame {
        let snapshot = main_snapshot(&mut session.main, query);
        let other = self.other_run(session, query, &snapshot);
        let other_bytes = session.other().map_or(0, Timeline::bytes);
        let latest_scene = session.latest_scene();
        let main = &mut session.main;
        Frame {
            curve: curve(main, query, snapshot.measured_group, main.world().time),
            main: snapshot,
            other,
            latest_scene,
            end: main.run.log.end,
            marks: marks(&main.run.log),
            can_undo: main.run.log.last_gesture().is_some(),
            can_redo: main.run.log.next_gesture().is_some(),
            diverged: main.run.diverged,
            skipped_edit: main.run.skipped_edit.as_ref().map(|(step, _)| *step),
            seconds_a_step,
            is_waiting_for_field: false,
            history_bytes: main.bytes() + other_bytes,
        }
    }

    fn other_run(&mut self, session: &mut Session, query: &FrameQuery, main: &Snapshot) -> Option<OtherRun> {
        let is_ghost = session.other_is_ghost();
        let other = session.other_mut()?;
        let snapshot = main.counterpart(other, query.selected, &query.measure);
        let comparison = self.compare(&snapshot.world.scene, &main.world.scene);
        Some(OtherRun {
            curve: curve(other, query, snapshot.measured_group, main.world.time),
            snapshot,
            is_ghost,
            differences: comparison.differences.clone(),
            contrast: comparison.contrast.clone(),
        })
    }

    fn compare(&mut self, a: &Arc<Scene>, b: &Arc<Scene>) -> &Comparison {
        self.last_compared.take_if(|known| !Arc::ptr_eq(&known.a, a) || !Arc::ptr_eq(&known.b, b));
        self.last_compared.get_or_insert_with(|| Comparison {
            a: a.clone(),
            b: b.clone(),
            differences: a.differences(b),
            contrast: Contrast::between(a, b),
        })
    }
}

/// While a very large flock plays, its figure is the plot's latest sample.
fn main_snapshot(timeline: &mut Timeline, query: &FrameQuery) -> Snapshot {
    let world = timeline.world();
    let is_very_large = world.vehicle_count() > MAX_MEASURED_EVERY_FRAME;
    if !query.is_playing || !is_very_large || world.scene.view.figure_each {
        return Snapshot::measured(timeline, query.selected, &query.measure);
    }
    let snapshot = Snapshot::of(timeline, query.selected);
    let measured_group = snapshot.selected.as_ref().map(|selected| selected.group);
    let now = snapshot.world.time;
    let last_second = timeline.series.curve(&query.measure, measured_group, [now - 1.0, now + 1e-6]);
    let reading = last_second.last().map(|&[_, value]| value as f32);
    Snapshot { reading, measured_group, ..snapshot }
}

/// The step will have other forces than a field with no arrows gives.
fn drop_forces_from_a_blank(snapshot: &mut Snapshot) {
    if snapshot.world.environment.flows.iter().any(|flow| flow.is_blank) {
        snapshot.selected = None;
        snapshot.others.clear();
    }
}

fn curve(timeline: &Timeline, query: &FrameQuery, group: Option<usize>, now: f64) -> Curve {
    let times = if query.whole_curve { [0.0, f64::MAX] } else { [now - RECENT_SECONDS, now + 1e-6] };
    timeline.series.curve(&query.measure, group, times)
}

fn marks(log: &Log) -> TimelineMarks {
    let next_change = |from: u64| log.change_steps.range(from..).next().copied();
    let next_pointer_move = |from: u64| {
        let entries = log.entries();
        let later = &entries[entries.partition_point(|entry| entry.step < from)..];
        let entry = later.iter().find(|entry| matches!(entry.edit, Edit::Pointer(_)))?;
        Some(entry.step)
    };
    TimelineMarks {
        changes: spread_out(log.end, next_change),
        pointer: spread_out(log.end, next_pointer_move),
    }
}

/// `next_from` gives the first step with a mark, at or after the one that it is given.
fn spread_out(end: u64, next_from: impl Fn(u64) -> Option<u64>) -> Vec<f32> {
    let mut fractions = Vec::new();
    let mut from = 0;
    while let Some(step) = next_from(from) {
        fractions.push(step as f32 / end.max(1) as f32);
        from = step + end / MAX_MARKS + 1;
    }
    fractions
}
