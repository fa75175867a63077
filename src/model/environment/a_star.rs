//! A*, over a grid of cells, a few at a time.
//!
//! A cell is *open* once a way to it is known, and *closed* once the ways on from it have been tried. Each
//! round closes the open cell with the least `cost so far + weight × guess of the rest`. The guess is the
//! way that there would be with nothing in between, so it is never too long. With a weight of up to 1, the
//! first way to the goal is then a shortest one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::f64::consts::SQRT_2;
use std::sync::Arc;

use super::cell_grid::CellGrid;

/// What is known of the cells is kept in squares of this side. A search is copied at every step so that the
/// run can be rewound, and copies share the squares that have not changed.
const PAGE_SIDE: usize = 16;
const PAGE_BYTES: usize = size_of::<Page>();

type Page = [Node; PAGE_SIDE * PAGE_SIDE];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Unseen,
    Open,
    Closed,
}

#[derive(Clone, Copy)]
struct Node {
    /// Of the cheapest way known from the start, in sides of a cell.
    cost: f64,
    /// The cell before it on that way.
    came_from: u32,
    mark: Mark,
}

const UNSEEN: Node = Node { cost: f64::INFINITY, came_from: 0, mark: Mark::Unseen };

/// An entry of the open list. A heap cannot order floats, but positive ones sort as their bits do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimate: u64,
    /// Of two that look as good, the one nearer to the goal comes first.
    guess: u64,
    cell: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Searching,
    Found,
    /// Every cell that can be reached is closed, and the goal is not among them.
    NoWay,
}

#[derive(Clone)]
pub struct Search {
    pub grid: CellGrid,
    start: usize,
    goal: usize,
    weight: f64,
    pages: BTreeMap<usize, Arc<Page>>,
    open: BinaryHeap<Reverse<Candidate>>,
    pub closed_count: usize,
    /// The start, until one has been closed.
    pub last_closed: usize,
}

impl Search {
    pub fn new(grid: CellGrid, start: usize, goal: usize, weight: f32) -> Self {
        let weight = f64::from(weight);
        let mut search = Self {
            grid,
            start,
            goal,
            weight,
            pages: BTreeMap::new(),
            open: BinaryHeap::new(),
            closed_count: 0,
            last_closed: start,
        };
        search.open_cell(start, start, 0.0);
        search
    }

    /// Closes at most `budget` more cells. `can_step` says whether a body gets from a cell to an adjacent one.
    pub fn go_on(&mut self, budget: usize, can_step: impl Fn(usize, usize) -> bool) -> Progress {
        for _ in 0..budget {
            let Some(cell) = self.close_the_best() else { return Progress::NoWay };
            if cell == self.goal {
                return Progress::Found;
            }
            let cost_here = self.node(cell).cost;
            for next in self.grid.adjacent(cell) {
                let cost = cost_here + self.distance(cell, next);
                let known = self.node(next);
                if known.mark != Mark::Closed && cost < known.cost && can_step(cell, next) {
                    self.open_cell(next, cell, cost);
                }
            }
        }
        Progress::Searching
    }

    fn close_the_best(&mut self) -> Option<usize> {
        loop {
            let Reverse(Candidate { cell, .. }) = self.open.pop()?;
            // A cell is listed again each time that a cheaper way to it is found.
            if self.node(cell).mark == Mark::Open {
                self.node_mut(cell).mark = Mark::Closed;
                self.closed_count += 1;
                self.last_closed = cell;
                return Some(cell);
            }
        }
    }

    fn open_cell(&mut self, cell: usize, came_from: usize, cost: f64) {
        *self.node_mut(cell) = Node { cost, came_from: came_from as u32, mark: Mark::Open };
        let guess = self.weight * self.distance(cell, self.goal);
        self.open.push(Reverse(Candidate {
            estimate: (cost + guess).to_bits(),
            guess: guess.to_bits(),
            cell,
        }));
    }

    /// The octile distance: as many diagonal steps as will do, and the rest straight.
    fn distance(&self, from: usize, to: usize) -> f64 {
        let across = self.grid.column_of(from).abs_diff(self.grid.column_of(to));
        let down = self.grid.row_of(from).abs_diff(self.grid.row_of(to));
        across.abs_diff(down) as f64 + SQRT_2 * across.min(down) as f64
    }

    /// From the start to the goal, once that has been found.
    pub fn way(&self) -> Vec<usize> {
        let mut cell = self.goal;
        let mut way = vec![cell];
        while cell != self.start {
            cell = self.node(cell).came_from as usize;
            way.push(cell);
        }
        way.reverse();
        way
    }

    /// Of that way, in pixels.
    pub fn length(&self) -> f32 {
        self.cost_so_far(self.goal)
    }

    /// In pixels.
    pub fn cost_so_far(&self, cell: usize) -> f32 {
        (self.node(cell).cost * f64::from(self.grid.cell_size)) as f32
    }

    /// In pixels, before it is weighted.
    pub fn guess_of_the_rest(&self, cell: usize) -> f32 {
        (self.distance(cell, self.goal) * f64::from(self.grid.cell_size)) as f32
    }

    /// For every cell of the grid.
    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = vec![Mark::Unseen; self.grid.cells().len()];
        for (number, page) in &self.pages {
            let first_column = number % self.grid.columns * PAGE_SIDE;
            let first_row = number / self.grid.columns * PAGE_SIDE;
            for (slot, node) in page.iter().enumerate().filter(|(_, node)| node.mark != Mark::Unseen) {
                marks[self.grid.cell(first_column + slot % PAGE_SIDE, first_row + slot / PAGE_SIDE)] =
                    node.mark;
            }
        }
        marks
    }

    /// With the pages that it shares.
    pub fn bytes(&self) -> usize {
        self.pages.len() * PAGE_BYTES + self.open.capacity() * size_of::<Candidate>()
    }

    /// The number of a cell's page, and its slot in that.
    fn address(&self, cell: usize) -> (usize, usize) {
        let column = self.grid.column_of(cell);
        let row = self.grid.row_of(cell);
        (
            self.grid.cell(column / PAGE_SIDE, row / PAGE_SIDE),
            row % PAGE_SIDE * PAGE_SIDE + column % PAGE_SIDE,
        )
    }

    fn node(&self, cell: usize) -> Node {
        let (page, slot) = self.address(cell);
        self.pages.get(&page).map_or(UNSEEN, |page| page[slot])
    }

    fn node_mut(&mut self, cell: usize) -> &mut Node {
        let (page, slot) = self.address(cell);
        let page = self.pages.entry(page).or_insert_with(|| Arc::new([UNSEEN; PAGE_SIDE * PAGE_SIDE]));
        &mut Arc::make_mut(page)[slot]
    }
}
