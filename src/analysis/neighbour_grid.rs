//! What the grid saves: how many pairs a group's search for neighbours tests, of all that there are.

use glam::Vec2;

use crate::math::rect::Region;
use crate::sim::solver::Solver;
use crate::sim::world::World;

/// More of one vehicle's candidates could not be told apart.
const MAX_LISTED: usize = 500;

pub struct NeighbourGrid {
    pub cell_size: Vec2,
    /// The cells that one vehicle's search reads.
    pub block: Region,
    /// Where those are whom it tests.
    pub tested: Vec<Vec2>,
    /// For the whole group, as if each searched by itself. A pair counts once from each end.
    pub pairs_tested: u64,
    pub all_pairs: u64,
}

impl NeighbourGrid {
    /// For the widest flocking rule of one vehicle's chain; nothing, if it has none.
    pub fn of(world: &World, group: usize, place: usize) -> Option<Self> {
        let rules =
            world.scene.groups[group].active_links().filter_map(|(_, link)| link.behaviour.shared_rule());
        let (name, view) =
            rules.map(|rule| rule.neighbourhood()).max_by(|(_, a), (_, b)| a.radius.total_cmp(&b.radius))?;
        let mut solver = Solver::default();
        solver.update_perception(world);
        let perception = &solver.perception;
        let own = &perception.groups[group].index;
        let among = &perception.groups[perception.group_called(&name.0, group)?].index;
        let me = own.at_place(place)?;
        let others = among.members.len() - usize::from(among.holds(me));
        Some(Self {
            cell_size: among.cell_size(),
            block: among.block_searched(me.body.position, view.radius),
            tested: among
                .tested_by(me, view.radius)
                .take(MAX_LISTED)
                .map(|other| other.body.position)
                .collect(),
            pairs_tested: own
                .members
                .iter()
                .map(|each| among.count_tested_by(each, view.radius) as u64)
                .sum(),
            all_pairs: own.members.len() as u64 * others as u64,
        })
    }
}
