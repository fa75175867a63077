//! One vehicle's search for a route: when it begins, how it goes on, and what came of it.

use std::sync::{Arc, Weak};

use glam::Vec2;

use crate::model::environment::a_star::{Progress, Search};
use crate::model::environment::cell_grid::CellGrid;
use crate::model::environment::solids::Solids;
use crate::model::environment::walk_grid::WalkGrid;

/// All the searches of a group may take this much memory between them.
const GROUP_BYTES: usize = 256 << 20;
/// In a group of up to this many, a search that has ended is kept, to be looked at.
const MAX_WATCHED: usize = 16;
/// A goal that has moved this many cells needs another route.
const MOVED_CELLS: f32 = 0.5;
/// A vehicle that had no way tries again once it has been moved this many cells.
const CARRIED_CELLS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Searching,
    Found,
    NoWay,
    /// The goal is inside a solid. Any route ends beside that.
    GoalIsSolid,
    /// The search has outgrown its share of the memory.
    GaveUp,
}

/// All that a search depends on but its ends. If any of it changes, the search so far is worthless.
#[derive(Clone)]
pub struct Ground {
    /// Whenever a solid is changed, the world makes all of them anew.
    solids: Weak<Solids>,
    cells: CellGrid,
    radius: f32,
    weight: f32,
}

impl Ground {
    pub fn new(solids: &Arc<Solids>, grid: &WalkGrid, weight: f32) -> Self {
        Self { solids: Arc::downgrade(solids), cells: grid.cells, radius: grid.radius, weight }
    }

    fn is(&self, other: &Self) -> bool {
        let is_same_grid = self.cells == other.cells && self.radius == other.radius;
        self.solids.ptr_eq(&other.solids) && is_same_grid && self.weight == other.weight
    }
}

#[derive(Clone)]
pub struct Plan {
    ground: Ground,
    from: Vec2,
    goal: Vec2,
    pub status: Status,
    pub search: Option<Search>,
    /// How many cells the search has closed.
    pub searched: usize,
    /// From cell to cell, once a route is found.
    pub length: Option<f32>,
}

impl Plan {
    pub fn begin(ground: Ground, grid: &WalkGrid, from: Vec2, goal: Vec2) -> Self {
        let ends = grid.way_in(from).zip(grid.way_out(goal));
        let search = ends.map(|(start, end)| Search::new(grid.cells, start, end, ground.weight));
        let status = if search.is_some() { Status::Searching } else { Status::NoWay };
        Self { ground, from, goal, status, search, searched: 0, length: None }
    }

    /// A search is seen through even if its goal has moved, or one on a small budget would never end.
    pub fn is_stale(&self, ground: &Ground, position: Vec2, goal: Vec2) -> bool {
        let cell = ground.cells.cell_size;
        let has_goal_moved = self.goal.distance(goal) > MOVED_CELLS * cell;
        let was_carried_off = self.length.is_none() && self.from.distance(position) > CARRIED_CELLS * cell;
        !self.ground.is(ground) || (self.status != Status::Searching && (has_goal_moved || was_carried_off))
    }

    /// Closes at most `budget` more cells. Gives the route's points in the step that finds it.
    pub fn go_on(
        &mut self,
        grid: &WalkGrid,
        solids: &Solids,
        budget: usize,
        group_size: usize,
    ) -> Option<Vec<Vec2>> {
        let search = self.search.as_mut()?;
        let progress = search.go_on(budget, |from, to| grid.can_step(from, to));
        self.searched = search.closed_count;
        let mut route = None;
        self.status = match progress {
            Progress::Searching if search.bytes() > GROUP_BYTES / group_size => Status::GaveUp,
            Progress::Searching => Status::Searching,
            Progress::NoWay => Status::NoWay,
            Progress::Found => {
                self.length = Some(search.length());
                route = Some(search.way().into_iter().map(|cell| grid.cells.centre(cell)).collect());
                if solids.buries(self.goal) { Status::GoalIsSolid } else { Status::Found }
            }
        };
        if self.status != Status::Searching && group_size > MAX_WATCHED {
            self.search = None;
        }
        route
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.search.as_ref().map_or(0, Search::bytes)
    }
}
