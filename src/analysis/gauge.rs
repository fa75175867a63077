//! The measures, defined once for plots, CSV and claims alike.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::crowding::Crowding;
use super::crowds;
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::navigate::NavigateState;
use crate::behaviours::script::memory::ScriptState;
use crate::behaviours::support::target::Target;
use crate::explain::Note;
use crate::math::vector::unit;
use crate::model::environment::terrain::Routes;
use crate::model::neighbours::view::Member;
use crate::params::{Params, PathName, Unit, Value};
use crate::scene::measure::Measure;
use crate::scene::quantity::Quantity;
use crate::sim::collisions::MIN_OVERLAP_DEPTH;
use crate::sim::solver::Solver;
use crate::sim::stats::GroupStats;
use crate::sim::world::World;

/// In pixels. A body that an obstacle has stopped is left a hair clear of it.
const CONTACT_GAP: f32 = 0.1;

/// In px/s². With less acceleration across it, a track counts as straight, and has no radius.
const MIN_TURNING_ACCELERATION: f32 = 0.01;

pub fn contact_gap(unit: Unit) -> f32 {
    unit.of_pixels(CONTACT_GAP)
}

/// Reads measures off a world whose perception the solver has brought up to date.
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
        match measure {
            Measure::Speed => mean(self.members().map(|member| member.body.velocity.length())),
            Measure::Distance => mean(self.sight_lines().map(|line| line.offset.length())),
            Measure::Overshoot => self.greatest_overshoot(),
            Measure::Arrival => self.stats().filter_map(|stats| stats.arrival).reduce(f32::min),
            Measure::Order => self.order(),
            Measure::Rotation => self.rotation(),
            Measure::Nearest => mean(self.crowding().nearest_distances()),
            Measure::Overlaps => Some(self.count_overlaps() as f32),
            Measure::OverlapDepth => Some(self.crowding().overlap_depths().fold(0.0, f32::max)),
            Measure::Contacts => Some(self.count_contacts() as f32),
            Measure::OffPath => mean(self.groups().flat_map(|group| self.distances_from_path(group))),
            Measure::OffMark => mean(self.groups().flat_map(|group| self.distances_from_marks(group))),
            Measure::Outside => Some(self.count_outside() as f32),
            Measure::Hidden => self.share_hidden(),
            Measure::Exits => Some(self.total(|stats| stats.exits)),
            Measure::ExitRate => Some(self.exit_rate()),
            Measure::Catches => Some(self.total(|stats| stats.catches)),
            Measure::Stuck => Some(self.total(|stats| stats.stuck().count())),
            Measure::Acceleration => self.first_acceleration().map(Vec2::length),
            Measure::TurningRadius => self.turning_radius(),
            Measure::Reversals => self.stats().next().map(|stats| stats.reversals.count as f32),
            Measure::Offset => self.offset(),
            Measure::Population => {
                Some(self.groups().map(|group| self.members_of(group).len()).sum::<usize>() as f32)
            }
            Measure::RouteLength => mean(self.navigations().filter_map(|state| state.plan.as_ref()?.length)),
            Measure::Searched => self.count_searched(),
            Measure::NoWay => {
                self.navigations().map(|state| f32::from(state.trouble().is_some())).reduce(|a, b| a + b)
            }
            Measure::Removed => Some(self.total(|stats| stats.removed)),
            Measure::Changes => Some(self.total(|stats| stats.state_changes)),
            Measure::OffFacing => mean(self.groups().flat_map(|group| self.angles_off_facing(group))),
            Measure::Flocks => Some(self.flock_sizes().len() as f32),
            Measure::LargestFlock => {
                Some(self.flock_sizes().into_iter().max()? as f32 / self.members().count() as f32)
            }
            Measure::Collisions => Some(self.world.collision_count(self.group)? as f32),
            Measure::Arrivals => Some(self.total(|stats| stats.arrivals)),
            Measure::Density => crowds::density(self.world, self.groups()),
            Measure::Flow => crowds::flow(self.world, self.groups(), 0..self.world.scene.zones.len()),
            Measure::LaneOrder => mean(self.groups().flat_map(|group| self.agreements_in_lanes(group))),
        }
    }

    pub fn read_any(&self, quantity: &Quantity) -> Option<f32> {
        match quantity {
            Quantity::Measure(measure) => self.read(*measure),
            Quantity::Noted(name) => mean(self.groups().flat_map(|group| self.noted_in(group, name))),
            Quantity::InZone(_) => {
                let zone = self
                    .world
                    .scene
                    .zones
                    .iter()
                    .position(|zone| Quantity::in_zone(&zone.name) == *quantity)?;
                Some(self.world.count_in_zone(zone, self.groups()).inside as f32)
            }
            Quantity::FlowAcross(_) => {
                let mut zones = self.world.scene.zones.iter();
                let zone = zones.position(|zone| Quantity::flow_across(&zone.name) == *quantity)?;
                crowds::flow(self.world, self.groups(), zone..zone + 1)
            }
            Quantity::InState(_) => {
                self.groups().filter_map(|group| self.count_in_state(group, quantity)).reduce(|a, b| a + b)
            }
        }
    }

    /// Nothing, if the group has no such state.
    fn count_in_state(&self, group: usize, quantity: &Quantity) -> Option<f32> {
        let states = &self.world.scene.groups[group].states;
        let state = states.iter().position(|state| Quantity::in_state(&state.name) == *quantity)?;
        Some(self.world.groups[group].minds.iter().filter(|mind| mind.state == state).count() as f32)
    }

    /// What the group's scripts noted under that name in the last step, for each vehicle that they did.
    fn noted_in(&self, group: usize, name: &str) -> Vec<f32> {
        let mut numbers = Vec::new();
        for (index, link) in self.world.scene.groups[group].active_links() {
            let states = self.world.groups[group].link_memories[index].states.of_type::<ScriptState>();
            for (place, _) in link.noted_names().enumerate().filter(|(_, noted)| noted == name) {
                numbers.extend(states.iter().filter_map(|state| *state.shown.noted.get(place)?));
            }
        }
        numbers
    }

    /// The groups that are measured. One that has since been removed leaves none.
    fn groups(&self) -> Range<usize> {
        let count = self.world.groups.len();
        match self.group {
            Some(group) => group..count.min(group + 1),
            None => 0..count,
        }
    }

    fn stats(&self) -> impl Iterator<Item = &GroupStats> {
        self.groups().map(|group| &self.world.groups[group].stats)
    }

    fn total(&self, count: impl Fn(&GroupStats) -> usize) -> f32 {
        self.stats().map(count).sum::<usize>() as f32
    }

    fn members_of(&self, group: usize) -> &[Member] {
        &self.solver.perception.groups[group].index.members
    }

    fn members(&self) -> impl Iterator<Item = &Member> {
        self.groups().flat_map(|group| self.members_of(group))
    }

    fn navigations(&self) -> impl Iterator<Item = &NavigateState> {
        self.groups().flat_map(|index| {
            let group = &self.world.scene.groups[index];
            let state = &self.world.groups[index];
            let may_navigate =
                group.chain.iter().any(|link| link.behaviour.takes_detours() || link.behaviour.is_script());
            let places = if may_navigate { 0..state.bodies.len() } else { 0..0 };
            places
                .filter_map(move |place| state.navigation_of(group, place).map(|(_, navigation)| navigation))
        })
    }

    fn count_searched(&self) -> Option<f32> {
        let by_vehicles = self.navigations().map(|state| state.plan.as_ref().map_or(0, |plan| plan.searched));
        let mut fields: Vec<&Routes> = Vec::new();
        for group in self.groups().map(|group| &self.world.scene.groups[group]) {
            for (_, link) in group.active_links() {
                if let Behaviour::BuiltIn(BuiltIn::FollowFlow(follower)) = &link.behaviour
                    && let Some(flow) = self.world.environment.flow(&follower.field)
                    && let Some(routes) = flow.routes(group.largest_radius())
                    && !fields.iter().any(|&counted| std::ptr::eq(counted, routes))
                {
                    fields.push(routes);
                }
            }
        }
        let total = by_vehicles.chain(fields.iter().map(|routes| routes.searched)).reduce(|a, b| a + b)?;
        Some(total as f32)
    }

    fn greatest_overshoot(&self) -> Option<f32> {
        let approaches = self.stats().filter_map(|stats| stats.approach);
        approaches.map(|approach| approach.overshoot).reduce(f32::max)
    }

    fn offset(&self) -> Option<f32> {
        let state = &self.world.groups[self.groups().next()?];
        let approach = state.stats.approach?;
        let to_goal = self.world.environment.bounds.offset(state.bodies.first()?.position, approach.goal);
        Some(to_goal.dot(approach.axis))
    }

    fn order(&self) -> Option<f32> {
        let mean_heading = mean_vector(self.members().map(|member| member.body.heading))?;
        Some(mean_heading.length())
    }

    fn rotation(&self) -> Option<f32> {
        let centre = mean_vector(self.members().map(|member| member.body.position))?;
        let circling = |member: &Member| unit(member.body.position - centre).perp_dot(member.body.heading);
        let mean_circling = mean(self.members().map(circling))?;
        Some(mean_circling.abs())
    }

    fn flock_sizes(&self) -> Vec<usize> {
        crowds::flock_sizes(self.world, &self.solver.perception, self.groups())
    }

    fn agreements_in_lanes(&self, group: usize) -> impl Iterator<Item = f32> {
        let perception = &self.solver.perception;
        let radius_of = move |member| perception.groups[group].radius_of(member);
        self.members_of(group)
            .iter()
            .filter_map(move |me| crowds::agreement_in_lane(me, radius_of(me), perception))
    }

    fn crowding(&self) -> Crowding<'_> {
        let groups = self.groups();
        Crowding::of(if groups.is_empty() { &[] } else { &self.solver.perception.groups[groups] })
    }

    fn count_overlaps(&self) -> usize {
        self.crowding().overlap_depths().filter(|&depth| depth > MIN_OVERLAP_DEPTH).count()
    }

    fn count_contacts(&self) -> usize {
        let solids = &self.world.environment.solids;
        let mut count = 0;
        for group in self.groups() {
            for member in self.members_of(group) {
                let reach = self.solver.perception.groups[group].radius_of(member)
                    + contact_gap(self.world.scene.world.unit);
                if solids.nearest(member.body.position, reach).is_some() {
                    count += 1;
                }
            }
        }
        count
    }

    fn count_outside(&self) -> usize {
        let region = self.world.environment.bounds.region();
        self.members().filter(|member| !region.contains(member.body.position)).count()
    }

    fn share_hidden(&self) -> Option<f32> {
        let solids = &self.world.environment.solids;
        let is_blocked = |line: SightLine| solids.sweep_circle(line.start, line.offset, 0.0).is_some();
        mean(self.sight_lines().map(is_blocked).map(f32::from))
    }

    fn exit_rate(&self) -> f32 {
        // An empty `sum` of floats is −0, which a table would print.
        self.stats().fold(0.0, |sum, stats| sum + stats.exit_rate(self.world.age()))
    }

    fn first_acceleration(&self) -> Option<Vec2> {
        self.stats().next()?.acceleration
    }

    /// On a circle, the acceleration across the track is v² / r.
    fn turning_radius(&self) -> Option<f32> {
        let group = self.groups().next()?;
        let velocity = self.world.groups[group].bodies.first()?.velocity;
        let across = unit(velocity).perp_dot(self.first_acceleration()?).abs();
        if across > MIN_TURNING_ACCELERATION { Some(velocity.length_squared() / across) } else { None }
    }

    fn sight_lines(&self) -> impl Iterator<Item = SightLine> {
        self.groups().flat_map(|group| self.sight_lines_of(group))
    }

    fn sight_lines_of(&self, group: usize) -> impl Iterator<Item = SightLine> {
        let target = match self.world.scene.groups[group].goal() {
            Some((target, _)) => target,
            None => Target::Main,
        };
        self.members_of(group).iter().filter_map(move |member| {
            let quarry = self.solver.perception.locate(&target, group, member)?;
            let start = member.body.position;
            Some(SightLine { start, offset: quarry.position - start })
        })
    }

    fn distances_from_path(&self, group: usize) -> impl Iterator<Item = f32> {
        let path = self.world.environment.path(&self.path_followed_by(group));
        path.into_iter().flat_map(move |path| {
            let positions = self.members_of(group).iter().map(|member| member.body.position);
            positions.map(|position| path.nearest(position).point.distance(position))
        })
    }

    /// An empty name stands for the scene's first path.
    fn path_followed_by(&self, group: usize) -> PathName {
        let group = &self.world.scene.groups[group];
        // A muted link counts last, for a run that shows what happens without it.
        let mut links = group.active_links().map(|(_, link)| link).chain(&group.chain);
        if let Some(Value::Text(name)) = links.find_map(|link| link.get("path")) {
            PathName(name)
        } else {
            PathName::default()
        }
    }

    fn distances_from_marks(&self, group: usize) -> impl Iterator<Item = f32> {
        // Explaining a vehicle is slow, so it is not tried where no mark can come of it.
        let has_marks = self.world.scene.groups[group].chain.iter().any(|link| link.behaviour.marks());
        let bodies = if has_marks { &self.world.groups[group].bodies[..] } else { &[] };
        bodies.iter().enumerate().filter_map(move |(place, body)| {
            let mark = self.mark_of(group, place)?;
            Some(mark.distance(body.position))
        })
    }

    fn angles_off_facing(&self, group: usize) -> impl Iterator<Item = f32> {
        let turns = self.world.scene.groups[group].active_links().any(|(_, link)| link.behaviour.turns());
        let count = if turns { self.world.groups[group].bodies.len() } else { 0 };
        (0..count).filter_map(move |place| {
            let (_, turns) = self.solver.explain(self.world, (group, place), |_, _| {});
            Some(turns.first()?.turn.angle.abs())
        })
    }

    /// Where the first of a vehicle's behaviours that says so means it to be. That is the behaviour's own
    /// word: `off_mark` tells how well a mark is kept, and not whether it is in the right place.
    fn mark_of(&self, group: usize, place: usize) -> Option<Vec2> {
        let mut first_mark = None;
        self.solver.explain(self.world, (group, place), |_, notes: Vec<Note>| {
            for note in notes {
                if let Note::Mark(_, mark) = note {
                    first_mark = first_mark.or(Some(mark));
                }
            }
        });
        first_mark
    }
}

/// From a vehicle to its target.
struct SightLine {
    start: Vec2,
    offset: Vec2,
}

/// Summed in double precision, since a flock may have a million members.
fn mean_vector(vectors: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    // Over several groups, a fold is a tight loop for each, and a `for` is not.
    let (sum, count) =
        vectors.fold((DVec2::ZERO, 0_u32), |(sum, count), vector| (sum + vector.as_dvec2(), count + 1));
    if count == 0 {
        return None;
    }
    Some((sum / f64::from(count)).as_vec2())
}

fn mean(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let mean = mean_vector(numbers.map(|number| Vec2::new(number, 0.0)))?;
    Some(mean.x)
}
