//! The measures, defined once for plots, CSV and claims alike.

use glam::{DVec2, Vec2};

use crate::behaviours::support::target::Target;
use crate::explain::Note;
use crate::math::vector::unit;
use crate::model::neighbours::index::{FieldOfView, Member};
use crate::params::{Params, PathName, Value};
use crate::scene::measure::Measure;
use crate::sim::solver::Solver;
use crate::sim::stats::GroupStats;
use crate::sim::world::World;

/// Reads measures off a world that the solver has sensed.
#[derive(Clone, Copy)]
pub struct Gauge<'a> {
    pub world: &'a World,
    pub solver: &'a Solver,
    /// One group, or all of them.
    pub group: Option<usize>,
}

impl Gauge<'_> {
    /// Nothing, where the measure does not apply or its event has not happened yet.
    pub fn read(&self, measure: Measure) -> Option<f32> {
        let World { environment, scene, .. } = self.world;
        let radius = |group: usize| scene.groups[group].radius;
        let count = |count: usize| Some(count as f32);
        match measure {
            Measure::Speed => mean(self.members().map(|(_, me)| me.body.velocity.length())),
            Measure::Distance => mean(self.target_offsets().map(|(_, offset)| offset.length())),
            Measure::Overshoot => {
                self.records().filter_map(|it| Some(it.approach?.overshoot)).reduce(f32::max)
            }
            Measure::Arrival => self.records().filter_map(|stats| stats.arrival).reduce(f32::min),
            Measure::Order => mean_vector(self.members().map(|(_, me)| me.body.heading)).map(Vec2::length),
            Measure::Rotation => {
                let centre = mean_vector(self.members().map(|(_, me)| me.body.position))?;
                mean(self.members().map(|(_, me)| unit(me.body.position - centre).perp_dot(me.body.heading)))
                    .map(f32::abs)
            }
            Measure::Nearest => mean(self.members().filter_map(|(_, me)| {
                let nearest = self
                    .groups()
                    .filter_map(|group| self.solver.perception.groups[group].index.nearest_to(me));
                nearest.map(|(_, offset)| offset.length()).reduce(f32::min)
            })),
            Measure::Overlaps => count(self.overlaps().filter(|&depth| depth > 0.01).count()),
            Measure::OverlapDepth => Some(self.overlaps().fold(0.0, f32::max)),
            Measure::Contacts => {
                let touching = |(group, me): &(usize, &Member)| {
                    environment.solids.nearest(me.body.position, radius(*group) + 0.1).is_some()
                };
                count(self.members().filter(touching).count())
            }
            Measure::OffPath => mean(self.groups().flat_map(|group| self.off_path(group))),
            Measure::OffMark => mean(self.groups().flat_map(|group| self.off_mark(group))),
            Measure::Outside => count(
                self.members()
                    .filter(|(_, me)| !environment.bounds.region().contains(me.body.position))
                    .count(),
            ),
            Measure::Hidden => {
                mean(self.target_offsets().map(|(me, offset)| {
                    f32::from(environment.solids.sweep_circle(me, offset, 0.0).is_some())
                }))
            }
            Measure::Exits => count(self.records().map(|stats| stats.exits).sum()),
            Measure::ExitRate => {
                Some(self.records().fold(0.0, |sum, stats| sum + stats.exit_rate(self.world.time)))
            }
            Measure::Catches => count(self.records().map(|stats| stats.catches).sum()),
            Measure::Stuck => count(self.records().map(|stats| stats.stuck().count()).sum()),
            Measure::Acceleration => self.records().next()?.acceleration.map(Vec2::length),
            Measure::TurningRadius => {
                let velocity = self.world.groups[self.groups().next()?].bodies.first()?.velocity;
                let across = unit(velocity).perp_dot(self.records().next()?.acceleration?).abs();
                (across > 0.01).then(|| velocity.length_squared() / across)
            }
        }
    }

    fn groups(&self) -> std::ops::Range<usize> {
        let all = self.world.groups.len();
        self.group.map_or(0..all, |group| group..(group + 1).min(all))
    }

    fn records(&self) -> impl Iterator<Item = &GroupStats> {
        self.groups().map(|group| &self.world.groups[group].stats)
    }

    fn members_of(&self, group: usize) -> &[Member] {
        &self.solver.perception.groups[group].index.members
    }

    fn members(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.groups().flat_map(|group| self.members_of(group).iter().map(move |member| (group, member)))
    }

    /// Each vehicle's position, and the offset to its target.
    fn target_offsets(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.groups().flat_map(move |group| {
            let target = self.world.scene.groups[group].goal().map_or(Target::Main, |(target, _)| target);
            self.members_of(group).iter().filter_map(move |me| {
                let quarry = self.solver.perception.locate(&target, group, me)?;
                Some((me.body.position, quarry.position - me.body.position))
            })
        })
    }

    /// For each overlapping pair, the depth in radii of the smaller.
    fn overlaps(&self) -> impl Iterator<Item = f32> {
        let sensed_groups = &self.solver.perception.groups;
        self.members().flat_map(move |(group, me)| {
            self.groups().flat_map(move |other| {
                let (ours, theirs) = (sensed_groups[group].radius, sensed_groups[other].radius);
                let touching = sensed_groups[other].index.seen_by(me, FieldOfView::all_round(ours + theirs));
                let once = touching.filter(|(other, _)| other.id > me.id);
                once.map(move |(_, relative)| {
                    (ours + theirs - relative.distance_squared.sqrt()) / ours.min(theirs)
                })
            })
        })
    }

    fn off_path(&self, group: usize) -> impl Iterator<Item = f32> {
        let named = self.world.scene.groups[group].chain.iter().find_map(|link| link.get("path"));
        let name = if let Some(Value::Text(name)) = named { name } else { String::new() };
        self.world.environment.path(&PathName(name)).into_iter().flat_map(move |path| {
            self.members_of(group)
                .iter()
                .map(|me| path.nearest(me.body.position).point.distance(me.body.position))
        })
    }

    fn off_mark(&self, group: usize) -> impl Iterator<Item = f32> {
        let marks = self.world.scene.groups[group].chain.iter().any(|link| link.behaviour.marks());
        let bodies = self.world.groups[group].bodies.iter().enumerate().filter(move |_| marks);
        bodies.filter_map(move |(place, body)| {
            let mut mark = None;
            self.solver.explain(self.world, (group, place), |_, notes: Vec<Note>| {
                mark = mark.or(notes
                    .iter()
                    .find_map(|note| if let Note::Mark(_, at) = note { Some(*at) } else { None }));
            });
            Some(mark?.distance(body.position))
        })
    }
}

fn mean_vector(vectors: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let (sum, count) = vectors.fold((DVec2::ZERO, 0.0), |(sum, count), v| (sum + v.as_dvec2(), count + 1.0));
    (count > 0.0).then(|| (sum / count).as_vec2())
}

fn mean(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    mean_vector(numbers.map(|number| Vec2::new(number, 0.0))).map(|mean| mean.x)
}
