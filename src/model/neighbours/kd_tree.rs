//! A k-d tree, which finds the nearest of a group however far off or unevenly spread the group is.
//!
//! Each branch knows the box round its members, and is split in two across its longer side. A search
//! skips every branch whose box is further away than the nearest member so far.

use glam::Vec2;

use super::view::{LoneObserver, Member, ONE_POINT};
use crate::math::rect::Region;
use crate::model::environment::bounds::Bounds;

/// Trying this many members is quicker than splitting them again.
const LEAF_SIZE: usize = 8;

/// The nearest member so far.
pub struct Search {
    observer: LoneObserver,
    period: Option<Vec2>,
    /// Its squared distance and its id: of two who are as near, the lower id wins.
    rank: (f32, u32),
    /// Its id, and the offset to it.
    pub nearest: Option<(u32, Vec2)>,
    /// How many members have been tried. Each list of them counts as one more, since an empty one takes time too.
    pub tried: usize,
}

impl Search {
    pub fn new(me: &Member, bounds: Bounds) -> Self {
        let observer = LoneObserver::new(me, bounds.break_ties);
        let period = bounds.period();
        // Someone so far off that the square overflows must not win by id.
        Self { observer, period, rank: (f32::INFINITY, 0), nearest: None, tried: 0 }
    }

    #[inline]
    pub fn try_all(&mut self, members: &[Member]) {
        self.tried += 1 + members.len();
        for other in members {
            let relative = self.observer.look_at(other, self.period);
            let rank = (relative.distance_squared, other.id);
            if relative.is_apart && rank < self.rank {
                self.rank = rank;
                self.nearest = Some((other.id, relative.offset.into()));
            }
        }
    }

    pub fn has_found_within(&self, radius: f32) -> bool {
        let (distance_squared, _) = self.rank;
        distance_squared <= radius * radius
    }

    /// No member of the branch ranks better. This rounds just as a member's distance does, so it needs no margin.
    fn best_rank_in(&self, branch: &Branch) -> (f32, u32) {
        let position = self.observer.member.body.position;
        let to_min = branch.region.min - position;
        let to_max = branch.region.max - position;
        let gap_if_shifted = |shift: Vec2| (to_min + shift).max(-(to_max + shift)).max(Vec2::ZERO);
        let mut gap = gap_if_shifted(Vec2::ZERO);
        if let Some(size) = self.period {
            gap = gap.min(gap_if_shifted(size)).min(gap_if_shifted(-size));
        }
        (gap.length_squared().max(ONE_POINT * ONE_POINT), branch.lowest_id)
    }
}

pub struct KdTree {
    /// In an order in which each branch's members stand together.
    members: Vec<Member>,
    /// The root is the last.
    branches: Vec<Branch>,
}

struct Branch {
    region: Region,
    /// Settles a tie with a whole branch at once, as in a heap on one point.
    lowest_id: u32,
    contents: Contents,
}

#[derive(Clone, Copy)]
enum Contents {
    Members { start: usize, end: usize },
    Branches([usize; 2]),
}

impl KdTree {
    pub fn new(members: &[Member]) -> Self {
        let mut tree = Self { members: members.to_vec(), branches: Vec::new() };
        tree.add_branch(0, members.len());
        tree
    }

    /// Gives the index of a new branch, which holds the members from `start` to before `end`.
    fn add_branch(&mut self, start: usize, end: usize) -> usize {
        let members = &mut self.members[start..end];
        let mut region = Region { min: Vec2::MAX, max: Vec2::MIN };
        let mut lowest_id = u32::MAX;
        for member in members.iter() {
            region.min = region.min.min(member.body.position);
            region.max = region.max.max(member.body.position);
            lowest_id = lowest_id.min(member.id);
        }

        let contents = if members.len() <= LEAF_SIZE {
            Contents::Members { start, end }
        } else {
            let axis = usize::from(region.size().y > region.size().x);
            let half = members.len() / 2;
            members.select_nth_unstable_by(half, |a, b| {
                a.body.position[axis].total_cmp(&b.body.position[axis]).then(a.id.cmp(&b.id))
            });
            Contents::Branches([self.add_branch(start, start + half), self.add_branch(start + half, end)])
        };
        self.branches.push(Branch { region, lowest_id, contents });
        self.branches.len() - 1
    }

    pub fn search(&self, search: &mut Search) {
        self.search_branch(self.branches.len() - 1, search);
    }

    fn search_branch(&self, index: usize, search: &mut Search) {
        match self.branches[index].contents {
            Contents::Members { start, end } => search.try_all(&self.members[start..end]),
            Contents::Branches(halves) => {
                let mut ranked = halves.map(|half| (search.best_rank_in(&self.branches[half]), half));
                // The nearer half first, after which the other can often be skipped.
                if ranked[1] < ranked[0] {
                    ranked.swap(0, 1);
                }
                for (best_rank, half) in ranked {
                    if best_rank < search.rank {
                        self.search_branch(half, search);
                    }
                }
            }
        }
    }
}
