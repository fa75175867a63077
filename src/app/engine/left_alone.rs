//! Keeps a scene showing its idea while nobody touches it: the target hops, or the run starts over.
//!
//! Both are edits in the log, as the mouse's are. So the past can still be rewound, compared and
//! recorded, and Undo is untouched. They are decided after each step, so the frame rate has no say.

use glam::Vec2;

use super::protocol::Unattended;
use crate::behaviours::support::target::Target;
use crate::history::run::Run;
use crate::math::random::Seed;
use crate::math::rect::Region;
use crate::math::vector::unit;
use crate::model::body::Body;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::group::Group;
use crate::scene::view::LeftAlone;
use crate::sim::edit::Edit;
use crate::sim::group_state::GroupState;
use crate::sim::world::World;

/// In seconds. The clock is a sum of rounded steps, and can fall just short of a round time.
const CLOCK_SLACK: f64 = 1e-6;
/// However soon the idea is shown, the eye needs this many seconds to find the target again.
const MIN_SECONDS_APART: f64 = 2.0;
/// Below this share of its top speed, a vehicle looks still.
const RESTING_SPEED: f32 = 0.04;
/// It has been seen to rest after this many seconds.
const RESTING_SECONDS: f64 = 0.6;
/// One that comes back from an overshoot at this share of its top speed is not going to settle.
const SWINGING_SPEED: f32 = 0.7;
/// A hop lands this share of the world's shorter side from every edge, to leave room for an overshoot.
const EDGE_ROOM: f32 = 0.25;
/// The best hop takes this many seconds at top speed: enough to reach it, and no long cruise without a force.
const BEST_SECONDS: f32 = 2.0;
/// Whatever the speed, the best hop is between these shares of the world's shorter side.
const SHORTEST: f32 = 0.2;
const LONGEST: f32 = 0.55;
/// The sine of the least angle off the chaser's course. Any nearer, and seek's triangle would be a line.
const MIN_SIDEWAYS: f32 = 0.5;
/// A spot that is in line is as bad as one that is off the best length by this share of it.
const IN_LINE_FLAW: f32 = 0.6;
/// A hop lands this many body radii clear of rocks and walls.
const CLEAR_RADII: f32 = 4.0;
/// The best of this many random spots is taken: enough for a good one, and too few for always the same.
const SPOTS_TRIED: usize = 32;

#[derive(Default)]
pub struct LeftAloneTimer {
    /// For how many seconds all who make for the target have been still.
    rested: f64,
}

impl LeftAloneTimer {
    /// The edit that is due after the step just taken, if any.
    pub fn edit_due(&mut self, run: &Run, unattended: Unattended) -> Option<Edit> {
        let world = &run.world;
        if world.target.held {
            return None;
        }
        let after = f64::from(unattended.after) - CLOCK_SLACK;
        match unattended.action {
            LeftAlone::RunOn => None,
            LeftAlone::StartOver => (world.time - world.began >= after).then_some(Edit::StartOver),
            LeftAlone::Hop => self.hop_due(run, after),
        }
    }

    fn hop_due(&mut self, run: &Run, after: f64) -> Option<Edit> {
        let world = &run.world;
        let is_resting = chasers(world).all(|(group, state)| is_still(group, state));
        self.rested = if is_resting { self.rested + f64::from(world.scene.dt()) } else { 0.0 };
        let is_shown = self.rested >= RESTING_SECONDS
            || chasers(world).any(|(group, state)| is_swinging_back(group, state));

        let wait = if is_shown { MIN_SECONDS_APART.min(after) } else { after };
        // Where the user has put the target, it stays for the whole time.
        if has_lately(run, after, is_placing_by_hand) || has_lately(run, wait, is_hop) || world.time < wait {
            return None;
        }
        let (group, state) = chasers(world).next()?;
        landing_spot(world, group, state.bodies.first()?).map(Edit::Hop)
    }
}

/// The groups that heed the scene's target, by a behaviour or else by a field that leads there.
fn chasers(world: &World) -> impl Iterator<Item = (&Group, &GroupState)> {
    let aims_at_it = |group: &Group| matches!(group.goal(), Some((Target::Main, _)));
    let anyone_aims = world.scene.groups.iter().any(aims_at_it);
    let groups = world.scene.groups.iter().zip(&world.groups);
    groups.filter(move |(group, state)| !state.bodies.is_empty() && (aims_at_it(group) || !anyone_aims))
}

fn is_still(group: &Group, state: &GroupState) -> bool {
    state.bodies.iter().all(|body| body.velocity.length() <= RESTING_SPEED * group.max_speed)
}

fn is_swinging_back(group: &Group, state: &GroupState) -> bool {
    let Some(approach) = state.stats.approach else { return false };
    let Some(first) = state.bodies.first() else { return false };
    let speed_back = first.velocity.dot(unit(approach.goal - first.position));
    approach.turned_back && speed_back >= SWINGING_SPEED * group.max_speed
}

fn has_lately(run: &Run, seconds: f64, is_wanted: fn(&Edit) -> bool) -> bool {
    let first_step = run.world.step.saturating_sub(run.steps_in(seconds));
    run.log.after(first_step).iter().any(|entry| is_wanted(&entry.edit))
}

fn is_hop(edit: &Edit) -> bool {
    matches!(edit, Edit::Hop(_))
}

fn is_placing_by_hand(edit: &Edit) -> bool {
    match edit {
        Edit::Pointer(_) => true,
        Edit::Change(change) => matches!(**change, Change::DragTarget(_)) || change.part() == Part::Target,
        Edit::Hop(_) | Edit::StartOver | Edit::Click(_) => false,
    }
}

/// There is none if solids cover every spot that is tried.
fn landing_spot(world: &World, group: &Group, chaser: &Body) -> Option<Vec2> {
    let bounds = world.environment.bounds;
    let solids = &world.environment.solids;
    let shorter_side = bounds.size.min_element();
    let Region { min, max } = bounds.region().grown(-EDGE_ROOM * shorter_side);
    let mut rng = Seed(world.scene.world.seed).named("hop").numbered(world.step).rng();

    let mut spots = Vec::new();
    for _ in 0..SPOTS_TRIED {
        let spot = Vec2::new(rng.between(min.x, max.x), rng.between(min.y, max.y));
        if !solids.buries(spot) && solids.nearest(spot, CLEAR_RADII * group.radius).is_none() {
            spots.push(spot);
        }
    }
    let best_length = (BEST_SECONDS * group.max_speed).clamp(SHORTEST * shorter_side, LONGEST * shorter_side);
    let flaw = |spot: Vec2| {
        let offset = spot - chaser.position;
        let wrong_length = (offset.length() / best_length - 1.0).abs();
        let is_in_line = unit(offset).perp_dot(chaser.heading).abs() < MIN_SIDEWAYS;
        if is_in_line { wrong_length + IN_LINE_FLAW } else { wrong_length }
    };
    spots.into_iter().min_by(|a, b| flaw(*a).total_cmp(&flaw(*b)))
}
