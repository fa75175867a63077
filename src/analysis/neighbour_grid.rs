//! What the grid saves: how many pairs a group's search for neighbours tests, of all that there are.

use glam::Vec2;

use crate::math::rect::Region;
use crate::sim::solver::Solver;
use crate::sim::world::World;

/// More of one vehicle's candidates could not be told apart.
const MAX_LISTED: usize = 500;
/// More repeats of the block would be specks.
const MAX_REPEATS: f32 = 2500.0;

pub struct NeighbourGrid {
    pub cell_size: Vec2,
    /// After this distance along each axis, the grid repeats.
    grid_size: Vec2,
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
            grid_size: among.grid_size(),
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

    /// Every part of `area` whose vehicles are sorted into the block's cells, the block's own part included.
    pub fn repeats_in(&self, area: Region) -> Vec<Region> {
        // A block that is wider than the grid reads each cell only once.
        let block = Region { min: self.block.min, max: self.block.max.min(self.block.min + self.grid_size) };
        let first = ((area.min - block.max) / self.grid_size).ceil();
        let last = ((area.max - block.min) / self.grid_size).floor();
        let count = last - first + 1.0;
        if count.min_element() < 1.0 || count.element_product() > MAX_REPEATS {
            return Vec::new();
        }
        let mut repeats = Vec::new();
        for row in 0..count.y as usize {
            for column in 0..count.x as usize {
                let shift = (first + Vec2::new(column as f32, row as f32)) * self.grid_size;
                repeats.push(area.clip(block.moved(shift)));
            }
        }
        repeats
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::document::Document;
    use crate::files::origin::Origin;
    use crate::history::snapshot::Snapshot;
    use crate::history::timeline::Timeline;

    #[test]
    fn a_vehicle_is_tested_if_and_only_if_it_is_in_a_repeat_of_the_block() {
        let mut tested_from_afar = 0;
        for edges in ["wrap", "open"] {
            for (count, radius) in [(3, 200), (20, 15), (60, 50), (200, 40), (400, 300)] {
                let text = format!(
                    "[world]\nedges = '{edges}'\n[[group]]\ncount = {count}\n\
                     behaviour = [{{ kind = 'cohesion', radius = {radius} }}]"
                );
                let recording = Document::parse(&Origin::Nowhere, &text).unwrap().playable(1).unwrap();
                let world = Snapshot::of(&mut Timeline::new(recording), 0).world;
                let grid = NeighbourGrid::of(&world, 0, 0).unwrap();
                let repeats = grid.repeats_in(world.environment.bounds.region());
                for other in world.bodies().skip(1) {
                    let is_shaded = repeats.iter().any(|repeat| repeat.contains(other.position));
                    assert_eq!(is_shaded, grid.tested.contains(&other.position), "{text}");
                    tested_from_afar += usize::from(is_shaded && !grid.block.contains(other.position));
                }
            }
        }
        assert!(tested_from_afar > 0);
    }
}
