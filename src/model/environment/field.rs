//! A flow field: a grid with a direction in every cell.

use std::collections::BTreeSet;

use fastnoise_lite::FastNoiseLite;
use glam::{Vec2, vec2};

use super::solids::Solids;
use super::terrain;
use crate::math::random::Seed;
use crate::math::rect::Region;
use crate::math::vector::{direction, unit};
use crate::params::{ANGLE, DISTANCE, SEED, choice, params};

choice! {
    pub enum Pattern {
        Noise = "noise",
        Swirl = "swirl",
        Uniform = "uniform",
        Hills = "hills",
        Terrain = "terrain",
    }
}

params! {
    /// A grid of directions.
    pub struct Field {
        /// What behaviours call it.
        name: String = "field".into();
        /// Smooth noise, a swirl, one direction, a wind that hills turn aside, or the easiest way to the target.
        kind: Pattern = Pattern::Noise, called "Field";
        /// The side of a cell.
        cell: f32 = 40.0, "px", slider 15.0..=120.0, valid DISTANCE, called "Cell size";
        /// Which field of its kind this is.
        seed: u64 = 0, valid SEED;
        /// The size of the noise's eddies.
        scale: f32 = 520.0, "px", slider 100.0..=1500.0, valid DISTANCE, called "Eddy size";
        /// Which way a uniform field, or the wind among hills, blows.
        angle: f32 = 0.0, "°", slider -180.0..=180.0, valid ANGLE;
        /// Hills, each `[x, y, radius]`. A `hills` field with none makes up its own from the seed.
        hills: Vec<[f32; 3]> = Vec::new(), "px";
        /// Brush strokes laid over the pattern, each `[x, y, dx, dy]`.
        painted: Vec<[f32; 4]> = Vec::new(), "px";
    }
}

impl Field {
    /// Columns and rows, enough to cover the world.
    pub fn shape(&self, size: Vec2) -> [usize; 2] {
        (size / self.cell).ceil().max(Vec2::ONE).to_array().map(|cells| cells as usize)
    }
}

#[derive(Clone, Copy)]
pub struct Hill {
    pub centre: Vec2,
    pub radius: f32,
}

impl Hill {
    /// 1 at the top, falling smoothly to 0 at the foot.
    pub fn height_at(&self, point: Vec2) -> f32 {
        (1.0 - point.distance_squared(self.centre) / (self.radius * self.radius)).max(0.0)
    }

    /// What the hill adds to a wind: the flow of a fluid round a post, and straight downhill on it.
    fn deflection(&self, point: Vec2, wind: Vec2) -> Vec2 {
        let outward = unit(point - self.centre);
        let nearness = (self.radius * self.radius / point.distance_squared(self.centre)).min(1.0);
        (wind - outward * 2.0 * wind.dot(outward)) * nearness + outward * 4.0 * self.height_at(point)
    }
}

/// A [`Field`], worked out.
pub struct Flow {
    pub name: String,
    pub cell: f32,
    pub columns: usize,
    pub hills: Vec<Hill>,
    /// Unit vectors, row by row; zero where there is no way to go.
    pub directions: Vec<Vec2>,
    /// The cells whose direction came from a brush.
    pub painted: BTreeSet<usize>,
    /// The cell that a terrain field leads to.
    pub goal: Option<usize>,
}

impl Flow {
    pub fn new(field: &Field, size: Vec2, world_seed: u64, solids: &Solids, target: Vec2) -> Self {
        let key = Seed(world_seed).named(&field.name).numbered(field.seed);
        let [columns, rows] = field.shape(size);
        let mut flow = Self {
            name: field.name.clone(),
            cell: field.cell,
            columns,
            hills: hills_of(field, size, key),
            directions: vec![Vec2::ZERO; columns * rows],
            painted: BTreeSet::new(),
            goal: None,
        };
        let wind = direction(field.angle);
        let middles = (0..columns * rows).map(|cell| flow.square(cell).centre());
        flow.directions = match field.kind {
            Pattern::Noise => middles.map(eddies(key, field.scale)).collect(),
            Pattern::Uniform => vec![wind; columns * rows],
            Pattern::Swirl => {
                let spin = if field.seed.is_multiple_of(2) { 1.0 } else { -1.0 };
                // A little inward, to make up for the vehicles' drifting wide.
                middles.map(|at| unit((at - size / 2.0).perp() * spin - (at - size / 2.0) * 0.15)).collect()
            }
            Pattern::Hills => {
                let turned =
                    |at| wind + flow.hills.iter().map(|hill| hill.deflection(at, wind)).sum::<Vec2>();
                middles.map(turned).map(unit).collect()
            }
            Pattern::Terrain => terrain::ways_to(flow.cell_at(target), &flow, solids),
        };
        flow.goal = (field.kind == Pattern::Terrain).then(|| flow.cell_at(target));
        for &[x, y, dx, dy] in &field.painted {
            for corner in Region::between(vec2(x, y), vec2(x, y)).grown(field.cell / 2.0).corners() {
                let cell = flow.cell_at(corner);
                flow.directions[cell] = unit(vec2(dx, dy));
                flow.painted.insert(cell);
            }
        }
        flow
    }

    /// The cell under a point. Beyond the border, the nearest cell.
    pub fn cell_at(&self, point: Vec2) -> usize {
        let rows = self.directions.len() / self.columns;
        let [column, row] = (point / self.cell).to_array().map(|cells| cells as usize);
        row.min(rows - 1) * self.columns + column.min(self.columns - 1)
    }

    pub fn square(&self, cell: usize) -> Region {
        let min = vec2((cell % self.columns) as f32, (cell / self.columns) as f32) * self.cell;
        Region { min, max: min + self.cell }
    }
}

fn hills_of(field: &Field, size: Vec2, key: Seed) -> Vec<Hill> {
    if field.kind == Pattern::Hills && field.hills.is_empty() {
        let mut rng = key.rng();
        let mut hill = |x: f32| Hill {
            centre: size * vec2(x, rng.between(0.25, 0.75)),
            radius: size.min_element() * rng.between(0.09, 0.15),
        };
        return vec![hill(0.22), hill(0.5), hill(0.78)];
    }
    let hilly = matches!(field.kind, Pattern::Hills | Pattern::Terrain);
    let listed = field.hills.iter().filter(|_| hilly);
    listed.map(|&[x, y, radius]| Hill { centre: vec2(x, y), radius: radius.max(0.1) }).collect()
}

/// Flows along the contours of a noisy landscape. Reading the noise as an angle would favour one
/// direction, since noise keeps near its middle value.
fn eddies(key: Seed, scale: f32) -> impl Fn(Vec2) -> Vec2 {
    let mut noise = FastNoiseLite::with_seed(key.0 as i32);
    noise.set_frequency(Some(1.0));
    move |point| {
        let at = point / scale;
        let rise = |step: Vec2| {
            noise.get_noise_2d(at.x + step.x, at.y + step.y)
                - noise.get_noise_2d(at.x - step.x, at.y - step.y)
        };
        unit(vec2(rise(Vec2::X * 0.1), rise(Vec2::Y * 0.1)).perp())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flow(size: Vec2, seed: u64) -> Flow {
        Flow::new(&Field { cell: 20.0, ..Field::default() }, size, seed, &Solids::default(), Vec2::ZERO)
    }

    #[test]
    fn noise_has_no_favourite_direction() {
        let arrows: Vec<Vec2> = (0..100).flat_map(|seed| flow(vec2(800.0, 600.0), seed).directions).collect();
        assert!(arrows.iter().all(|arrow| arrow.is_normalized()));
        assert!((arrows.iter().sum::<Vec2>() / arrows.len() as f32).length() < 0.1);
    }

    #[test]
    fn every_finite_position_reads_a_cell() {
        for (width, last_column) in [(800.0, 39), (810.0, 40)] {
            let flow = flow(vec2(width, 600.0), 1);
            assert_eq!(flow.cell_at(vec2(width, 0.0)), last_column);
            assert_eq!(flow.cell_at(vec2(-1.0, f32::MIN)), 0);
            assert_eq!(flow.cell_at(Vec2::MAX), flow.directions.len() - 1);
        }
    }
}
