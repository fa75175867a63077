//! Describes a session as a [`Frame`].

use std::sync::Arc;

use super::protocol::{Curve, Frame, FrameQuery, OtherRun, TimelineMarks};
use crate::history::log::Log;
use crate::history::series::MAX_SEARCHED;
use crate::history::session::Session;
use crate::history::snapshot::Snapshot;
use crate::history::timeline::Timeline;
use crate::scene::data::Scene;
use crate::sim::edit::Edit;

/// The small plot shows this many seconds.
const RECENT_SECONDS: f64 = 20.0;
/// Of each sort. More could not be told apart, and finding them would mean reading an hour's log.
const MAX_MARKS: u64 = 200;

#[derive(Default)]
pub struct FrameBuilder {
    /// Comparing two large scenes is too slow to do in every frame.
    last_compared: Option<Comparison>,
}

struct Comparison {
    a: Arc<Scene>,
    b: Arc<Scene>,
    differences: Vec<String>,
}

impl FrameBuilder {
    pub fn build(&mut self, session: &mut Session, query: FrameQuery, seconds_a_step: f64) -> Frame {
        let group = measured_group(&session.main.world().scene, query);
        let other = self.other_run(session, query, group);
        let other_bytes = session.other().map_or(0, Timeline::bytes);
        let latest_scene = session.latest_scene();
        let main = &mut session.main;
        Frame {
            main: Snapshot::of(main, query.selected),
            curve: curve(main, query, group, main.world().time),
            reading: reading(main, query, group),
            other,
            latest_scene,
            end: main.run.log.end,
            marks: marks(&main.run.log),
            can_undo: main.run.log.last_gesture().is_some(),
            can_redo: main.run.log.next_gesture().is_some(),
            diverged: main.run.diverged,
            skipped_edit: main.run.skipped_edit.as_ref().map(|(step, _)| *step),
            seconds_a_step,
            history_bytes: main.bytes() + other_bytes,
        }
    }

    fn other_run(
        &mut self,
        session: &mut Session,
        query: FrameQuery,
        group: Option<usize>,
    ) -> Option<OtherRun> {
        let now = session.main.world().time;
        let main_scene = session.main.world().scene.clone();
        let is_ghost = session.other_is_ghost();
        let other = session.other_mut()?;
        // By its name, since a group may have been added or removed.
        let name = group.map(|group| &main_scene.groups[group].name);
        let namesake = other.world().scene.groups.iter().position(|group| Some(&group.name) == name);
        let group = namesake.or(group);
        Some(OtherRun {
            snapshot: Snapshot::of(other, query.selected),
            curve: curve(other, query, group, now),
            reading: reading(other, query, group),
            is_ghost,
            differences: self.differences(&other.world().scene, &main_scene),
        })
    }

    fn differences(&mut self, a: &Arc<Scene>, b: &Arc<Scene>) -> Vec<String> {
        if let Some(known) = &self.last_compared
            && Arc::ptr_eq(&known.a, a)
            && Arc::ptr_eq(&known.b, b)
        {
            return known.differences.clone();
        }
        let differences = a.differences(b);
        self.last_compared =
            Some(Comparison { a: a.clone(), b: b.clone(), differences: differences.clone() });
        differences
    }
}

/// The selected vehicle's. As in a snapshot, the last vehicle stands in for one that has gone.
fn measured_group(scene: &Scene, query: FrameQuery) -> Option<usize> {
    let last_id = scene.vehicle_count().checked_sub(1)?;
    scene.find(query.selected.min(last_id)).map(|(group, _)| group)
}

fn reading(timeline: &mut Timeline, query: FrameQuery, group: Option<usize>) -> Option<f32> {
    if query.measure.is_expensive() && timeline.world().scene.vehicle_count() > MAX_SEARCHED {
        return None;
    }
    timeline.run.gauge(group).read(query.measure)
}

fn curve(timeline: &Timeline, query: FrameQuery, group: Option<usize>, now: f64) -> Curve {
    let times = if query.whole_curve { [0.0, f64::MAX] } else { [now - RECENT_SECONDS, now + 1e-6] };
    timeline.series.curve(query.measure, group, times)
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
