//! A flow field as a scene gives it, and the patterns that need no search.

use fastnoise_lite::FastNoiseLite;
use glam::{FloatExt, Vec2, vec2};

use super::cell_grid::CellGrid;
use super::hill::Hill;
use crate::math::random::Seed;
use crate::math::vector::unit;
use crate::params::{ANGLE, DISTANCE, SEED, choice, params};

/// A swirl leans this much inward, to make up for the vehicles' drifting wide.
const SWIRL_LEAN: f32 = 0.15;
/// The slope of the noise is measured this far to each side, in eddies.
const SLOPE_STEP: f32 = 0.1;
/// Made-up hills stand at these fractions of the world's width.
const HILL_COLUMNS: [f32; 3] = [0.22, 0.5, 0.78];
/// A hill's height is found by dividing by its radius.
const MIN_HILL_RADIUS: f32 = 0.1;

/// What a scripted field starts as.
const WAVES: &str = "fn flow(position, time) {\n    vec(1, sin(position.x / 100 - time))\n}\n";

choice! {
    pub enum Pattern {
        Noise = "noise",
        Swirl = "swirl",
        Uniform = "uniform",
        Hills = "hills",
        Terrain = "terrain",
        Script = "script",
    }
}

params! {
    /// A grid of directions.
    pub struct Field {
        /// What behaviours call it.
        name: String = "field".into();
        /// Smooth noise, a swirl, one direction, a wind that hills turn aside, the easiest way to the target, or whatever its `source` says.
        kind: Pattern = Pattern::Noise, called "Field";
        /// The side of a cell.
        cell: f32 = 40.0, "px", slider 15.0..=120.0, valid DISTANCE, called "Cell size";
        /// Which field of its kind this is.
        seed: u64 = 0, valid SEED;
        /// The size of the noise's eddies.
        scale: f32 = 520.0, "px", slider 100.0..=1500.0, valid DISTANCE, called "Eddy size";
        /// The noise joins up across the edges. In a world that wraps, vehicles may otherwise be caught there.
        seamless: bool = false;
        /// Which way a uniform field, or the wind among hills, blows.
        angle: f32 = 0.0, "°", slider -180.0..=180.0, valid ANGLE;
        /// Hills, each `[x, y, radius]`. A `hills` field with none makes up its own from the seed.
        hills: Vec<[f32; 3]> = Vec::new(), "px";
        /// Brush strokes laid over the pattern, each `[x, y, dx, dy]`.
        painted: Vec<[f32; 4]> = Vec::new(), "px";
        /// A terrain field plans for a point, with one arrow a cell, and so may lead into a crack or a wall.
        textbook: bool = false;
        /// The text of a `script` field, with `fn flow(position, time)`; waves, if left out.
        source: String = WAVES.into();
    }
}

impl Field {
    /// Whether it depends on the size of the bodies that follow it.
    pub fn fits_bodies(&self) -> bool {
        self.kind == Pattern::Terrain && !self.textbook
    }

    /// Whether another seed would make it another field.
    pub fn heeds_its_seed(&self) -> bool {
        match self.kind {
            Pattern::Noise | Pattern::Swirl => true,
            Pattern::Hills => self.hills.is_empty(),
            Pattern::Uniform | Pattern::Terrain | Pattern::Script => false,
        }
    }

    /// Columns and rows, enough to cover the world.
    pub fn shape(&self, world_size: Vec2) -> [usize; 2] {
        let cells = (world_size / self.cell).ceil().max(Vec2::ONE);
        [cells.x as usize, cells.y as usize]
    }

    pub fn grid(&self, world_size: Vec2) -> CellGrid {
        let [columns, rows] = self.shape(world_size);
        CellGrid { cell_size: self.cell, columns, rows }
    }

    pub(super) fn build_hills(&self, world_size: Vec2, seed: Seed) -> Vec<Hill> {
        match self.kind {
            Pattern::Noise | Pattern::Swirl | Pattern::Uniform | Pattern::Script => Vec::new(),
            Pattern::Hills if self.hills.is_empty() => random_hills(world_size, seed),
            Pattern::Hills | Pattern::Terrain => {
                let mut hills = Vec::new();
                for &[x, y, radius] in &self.hills {
                    hills.push(Hill { centre: vec2(x, y), radius: radius.max(MIN_HILL_RADIUS) });
                }
                hills
            }
        }
    }
}

fn random_hills(world_size: Vec2, seed: Seed) -> Vec<Hill> {
    let mut rng = seed.rng();
    let mut hills = Vec::new();
    for across in HILL_COLUMNS {
        let down = rng.between(0.25, 0.75);
        let radius = world_size.min_element() * rng.between(0.09, 0.15);
        hills.push(Hill { centre: world_size * vec2(across, down), radius });
    }
    hills
}

/// Flows along the contours of a noisy landscape. Reading the noise as an angle would favour one
/// direction, since noise keeps near its middle value. With a `period`, it repeats after that many pixels.
pub(super) fn eddies(grid: CellGrid, seed: Seed, eddy_size: f32, period: Option<Vec2>) -> Vec<Vec2> {
    let mut noise = FastNoiseLite::with_seed(seed.0 as i32);
    noise.set_frequency(Some(1.0));
    let endless = |point: Vec2| noise.get_noise_2d(point.x, point.y);
    let height = |point: Vec2| match period {
        Some(period) => repeating(endless, period / eddy_size, point),
        None => endless(point),
    };

    let mut directions = Vec::with_capacity(grid.cells().len());
    for cell in grid.cells() {
        let point = grid.centre(cell) / eddy_size;
        let rise = |step: Vec2| height(point + step) - height(point - step);
        let uphill = vec2(rise(Vec2::X * SLOPE_STEP), rise(Vec2::Y * SLOPE_STEP));
        directions.push(unit(uphill.perp()));
    }
    directions
}

/// The `height` of a landscape, made to repeat. Toward a far edge, it blends into the land that lies
/// just before the near one.
fn repeating(height: impl Fn(Vec2) -> f32, period: Vec2, point: Vec2) -> f32 {
    let point = point.rem_euclid(period);
    let share = point / period;
    // This S-curve is level at both ends, so the slopes join up as well as the heights.
    let blend = share * share * (3.0 - 2.0 * share);
    let across = |y: f32| height(vec2(point.x, y)).lerp(height(vec2(point.x - period.x, y)), blend.x);
    across(point.y).lerp(across(point.y - period.y), blend.y)
}

/// An even seed turns clockwise, and an odd one the other way.
pub(super) fn swirl(grid: CellGrid, centre: Vec2, seed: u64) -> Vec<Vec2> {
    let spin = if seed.is_multiple_of(2) { 1.0 } else { -1.0 };
    let mut directions = Vec::with_capacity(grid.cells().len());
    for cell in grid.cells() {
        let outward = grid.centre(cell) - centre;
        directions.push(unit(outward.perp() * spin - outward * SWIRL_LEAN));
    }
    directions
}

pub(super) fn wind_among_hills(grid: CellGrid, wind: Vec2, hills: &[Hill]) -> Vec<Vec2> {
    let mut directions = Vec::with_capacity(grid.cells().len());
    for cell in grid.cells() {
        let point = grid.centre(cell);
        let deflection: Vec2 = hills.iter().map(|hill| hill.deflection(point, wind)).sum();
        directions.push(unit(wind + deflection));
    }
    directions
}
