//! # Navigate
//!
//! Steering sees only what is near, so a cup or a maze traps it. This behaviour plans first, by *A\**: it
//! lays a grid over the world, and searches outward from the vehicle for the shortest chain of cells to the
//! target. Then it steers along that route.
//!
//! The search guesses how far each cell is from the target, and tries the most promising first. With a
//! *heuristic weight* of 0 it ignores the guess and spreads like a flood, which is Dijkstra's algorithm. At 1
//! it finds as short a route from fewer cells. Above 1 it is quicker still, and the route may be longer.
//!
//! A game cannot stop while somebody thinks. So the search has a *budget* of cells a step, and the vehicle
//! waits, or keeps to its old route. A budget of time would give another run on every machine.
//!
//! Each vehicle searches for itself. For a crowd with one goal, a terrain field's one search is cheaper.

use std::sync::Arc;

use super::arrive::settle;
use super::support::planning::{Ground, Plan, Status};
use super::support::prelude::*;
use super::support::route::Route;
use crate::model::environment::solids::Solids;
use crate::model::environment::walk_grid::{SNUG, WalkGrid};

/// The share of its force that it plans to brake with. The rest is for turning.
const BRAKING_SHARE: f32 = 0.7;
/// It wants to take this many response times to get to its aim. With fewer it would swing wide at corners.
const PATIENCE: f32 = 2.5;
/// It looks this many points past its aim, to see whether the route goes straight on.
const BEYOND: usize = 3;

params! {
    /// Plan a route round the solids to a target by A*, and follow it.
    pub struct Navigate {
        /// Where to go.
        target: Target = Target::Main;
        /// How much the search trusts its guess of the way still to go. Up to 1, the route is a shortest one.
        heuristic_weight: f32 = 1.0, slider 0.0..=5.0, valid 0.0..=1000.0;
        /// The most cells that one vehicle's search closes in a step. At 1, the search can be stepped through.
        budget: usize = 500, slider 1.0..=5000.0, valid 1.0..=100_000.0, called "Cells a step";
        /// The side of a cell. At 0, a tile of the map, or else the body's radius. A gap is always found if it is a cell wider than the body.
        cell: f32 = 0.0, "px", slider 0.0..=80.0, valid MARGIN;
    }
}

#[derive(Clone, Default)]
pub struct NavigateState {
    pub plan: Option<Arc<Plan>>,
    /// From the last search that found one.
    pub route: Option<Route>,
    /// Whether it could go straight to its target, whatever the search says.
    pub is_in_sight: bool,
}

impl NavigateState {
    /// Why it cannot get to its target, if it cannot.
    pub fn trouble(&self) -> Option<&'static str> {
        match self.plan.as_ref().filter(|_| !self.is_in_sight)?.status {
            Status::Searching | Status::Found => None,
            Status::NoWay => Some("no way"),
            Status::GoalIsSolid => Some("no way into a solid"),
            Status::GaveUp => Some("too large a search for so many"),
        }
    }

    /// With what it shares.
    pub fn heap_bytes(&self) -> usize {
        let route = self.route.as_ref().map_or(0, |route| size_of_val(&route.points[..]));
        2 * (route + self.plan.as_ref().map_or(0, |plan| plan.bytes()))
    }
}

impl Steer for Navigate {
    type State = NavigateState;
    const APPROACHES: bool = true;
    const STOPS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<NavigateState>, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else {
            senses.state = NavigateState::default();
            return why.nothing("nowhere to go");
        };
        let solids = &senses.environment().solids;
        let grid = WalkGrid::new(senses.environment(), me.radius, self.cell);
        self.plan(me, target.position, &grid, senses, why);

        let state = &mut senses.state;
        state.route =
            state.route.take().and_then(|route| route.moved_on(me, &grid, solids, look_ahead(me, &grid)));
        state.is_in_sight = grid.is_clear(me.position, target.position, SNUG * me.radius);
        if state.is_in_sight {
            why.remark("nothing is in the way");
            return settle(me, target.position, target.velocity, why);
        }
        if let Some(route) = &state.route {
            return follow(me, route, target.position, solids, why);
        }
        // It has been pushed off its route, or could not join a new one.
        state.plan.take_if(|plan| plan.length.is_some());
        why.remark(state.trouble().unwrap_or("it waits for a route"));
        me.steer_to(Vec2::ZERO, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "for as many cells as the budget allows:",
            "    close the open one with the least",
            "        cost so far + weight × guess",
            "    open the cells next to it",
            "aim = the route's furthest point in sight",
            "desired = toward aim, slower at corners",
            STEER_TO,
        ]
    }
}

impl Navigate {
    /// Begins a search if one is due, and spends the budget on it.
    fn plan(
        &self,
        me: &Vehicle,
        goal: Vec2,
        grid: &WalkGrid,
        senses: &mut Senses<NavigateState>,
        why: &mut impl Explain,
    ) {
        let solids = &senses.environment().solids;
        let group_size = senses.group_size();
        let state = &mut senses.state;
        let ground = Ground::new(solids, grid, self.heuristic_weight);
        state.plan.take_if(|plan| plan.is_stale(&ground, me.position, goal));
        let plan = state.plan.get_or_insert_with(|| Arc::new(Plan::begin(ground, grid, me.position, goal)));

        // As the stage shows it, before this step's share of the search.
        why.number("cells closed", plan.searched as f32);
        if plan.status == Status::Searching {
            self.explain_search(plan, why);
            let found = Arc::make_mut(plan).go_on(grid, solids, self.budget, group_size);
            if let Some(points) = found {
                state.route = Route::joined(points, me, grid);
            }
        }
        match plan.length {
            Some(length) => {
                why.number("length of the route", length);
            }
            None if plan.status == Status::Searching => why.remark("the search goes on"),
            None => state.route = None,
        }
    }

    fn explain_search(&self, plan: &Plan, why: &mut impl Explain) {
        let Some(search) = &plan.search else { return };
        let cost = why.number("g = cost to the last closed", search.cost_so_far(search.last_closed));
        let guess = why.number("h = guess of the rest", search.guess_of_the_rest(search.last_closed));
        why.number("f = g + weight × h", cost + self.heuristic_weight * guess);
    }
}

/// Far enough to stop in from top speed.
fn look_ahead(me: &Vehicle, grid: &WalkGrid) -> f32 {
    let to_brake =
        me.max_speed * me.max_speed * me.mass / (2.0 * BRAKING_SHARE * me.max_force).max(NEARLY_ZERO);
    to_brake + me.max_speed * PATIENCE * me.response_time + grid.cells.cell_size
}

fn follow(me: &Vehicle, route: &Route, target: Vec2, solids: &Solids, why: &mut impl Explain) -> Vec2 {
    let aim = route.point_ahead(0, me, solids);
    if route.is_at_end() {
        // The target is too near a solid for the body, or has moved on since the search.
        let hit = solids.sweep_circle(aim, target - aim, me.radius);
        let last_stretch = (target - aim) * hit.map_or(0.0, |hit| hit.fraction);
        return settle(me, aim + last_stretch, Vec2::ZERO, why);
    }
    why.line(me.position, aim);
    why.point("aim", aim);
    let offset = why.vector("offset = aim − position", aim - me.position);
    let onward = route.point_ahead(BEYOND, me, solids) - aim;
    let straight_on =
        why.number("straight on = how far the route goes on that way", onward.dot(unit(offset)).max(0.0));
    let room = why.number("room = |offset| + straight on", offset.length() + straight_on);
    why.number("a = max force / mass", me.max_force / me.mass);
    // From v² = 2 a s.
    let stoppable = why.number(
        "stoppable = √(2 × 0.7 a × room)",
        (2.0 * BRAKING_SHARE * me.max_force / me.mass * room).sqrt(),
    );
    let gentle = why.number("gentle = room / (2.5 × response time)", room / (PATIENCE * me.response_time));
    let speed =
        why.number("speed = min(top speed, stoppable, gentle)", me.max_speed.min(stoppable).min(gentle));
    let desired = why.vector("desired = unit(offset) × speed", unit(offset) * speed);
    me.steer_to(desired, why)
}
