//! Obstacles and walls: tracing a body against them, and moving one without crossing them.
//!
//! Every solid is a capsule, the points within a radius of a segment. A circle has a segment of no
//! length, a wall has no radius, and a polygon is its edges. The tests run in double precision,
//! since a fast step can be a hundred thousand times as long as a small vehicle is wide.

use std::ops::ControlFlow;

use glam::{DVec2, Vec2, vec2};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::bounds::Bounds;
use crate::math::rect::Region;
use crate::math::vector::{direction, inside_polygon, nearest_on_segment, segments};
use crate::model::body::Body;
use crate::params::{DISTANCE, params};

/// Solids this near a wrapping edge are felt from its other side too.
pub const ACROSS_THE_SEAM: f32 = 300.0;
/// A body stops this short of a surface, so that rounding cannot put it through.
const SKIN: f32 = 0.01;

params! {
    /// A round rock, or a polygon.
    pub struct Obstacle {
        /// Its centre.
        position: Vec2 = Vec2::ZERO, "px";
        /// The radius of a round obstacle.
        radius: f32 = 40.0, "px", slider 5.0..=200.0, valid DISTANCE;
        /// The corners of a polygon, measured from `position`. With none, the obstacle is round.
        points: Vec<Vec2> = Vec::new(), "px";
    }
}

params! {
    /// A thin line that nothing crosses.
    pub struct Wall {
        /// Its corners, in order.
        points: Vec<Vec2> = Vec::new(), "px";
        /// Whether the last corner joins the first.
        closed: bool = false;
    }
}

impl Obstacle {
    pub fn corners(&self) -> Vec<Vec2> {
        self.points.iter().map(|&point| self.position + point).collect()
    }

    /// The centre and radius of a circle that holds all of it.
    pub fn extent(&self) -> (Vec2, f32) {
        if self.points.is_empty() {
            return (self.position, self.radius);
        }
        let middle = self.points.iter().sum::<Vec2>() / self.points.len() as f32;
        (self.position + middle, self.points.iter().map(|point| point.distance(middle)).fold(0.0, f32::max))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        if self.points.is_empty() {
            point.distance(self.position) < self.radius
        } else {
            inside_polygon(point - self.position, &self.points)
        }
    }
}

#[derive(Clone, Copy)]
struct Capsule {
    a: Vec2,
    b: Vec2,
    radius: f32,
}

/// Where a trace first touches something.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// How much of the way was free, from 0 to 1.
    pub fraction: f32,
    /// Points out of the surface.
    pub normal: Vec2,
}

/// The point of a solid's surface that is nearest to somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub point: Vec2,
    pub normal: Vec2,
    /// Negative inside.
    pub distance: f32,
}

impl Capsule {
    fn away_from_axis(&self, point: DVec2) -> DVec2 {
        let (from_a, along) = (point - self.a.as_dvec2(), self.b.as_dvec2() - self.a.as_dvec2());
        from_a - along * (from_a.dot(along) / along.length_squared().max(1e-30)).clamp(0.0, 1.0)
    }

    fn surface_near(&self, point: Vec2) -> Surface {
        let away = self.away_from_axis(point.as_dvec2());
        let normal =
            away.as_vec2().try_normalize().or((self.b - self.a).perp().try_normalize()).unwrap_or(Vec2::X);
        let on_axis = nearest_on_segment(point, self.a, self.b);
        Surface {
            point: on_axis + normal * self.radius,
            normal,
            distance: away.length() as f32 - self.radius,
        }
    }

    /// The fraction of `way` after which a circle touches. One that touches already may only leave.
    fn first_touch(&self, from: DVec2, way: DVec2, radius: f32) -> Option<f64> {
        let reach = f64::from(self.radius + radius);
        let away = self.away_from_axis(from);
        if away.length() <= reach {
            return (away.dot(way) < -1e-6 * away.length() * way.length()).then_some(0.0);
        }
        let (a, b) = (self.a.as_dvec2(), self.b.as_dvec2());
        let at_end = |end: DVec2| {
            let closing = (end - from).dot(way);
            let discriminant =
                closing * closing - way.length_squared() * (from.distance_squared(end) - reach * reach);
            (closing > 0.0 && discriminant >= 0.0)
                .then(|| (closing - discriminant.sqrt()) / way.length_squared())
        };
        let at_side = (b - a).try_normalize().and_then(|along| {
            let height = along.perp_dot(from - a);
            let fraction = (height.abs() - reach) / (-along.perp_dot(way) * height.signum());
            let reached = along.dot(from + way * fraction - a);
            (height.abs() >= reach && (0.0..=a.distance(b)).contains(&reached)).then_some(fraction)
        });
        let touches = [at_end(a), at_end(b), at_side].into_iter().flatten();
        touches.filter(|fraction| (0.0..=1.0).contains(fraction)).min_by(f64::total_cmp)
    }
}

type Boxed<T> = GeomWithData<Rectangle<[f32; 2]>, T>;

/// All the solids of a scene, in trees of boxes so that a search meets only those nearby.
#[derive(Default)]
pub struct Solids {
    capsules: RTree<Boxed<Capsule>>,
    obstacles: RTree<Boxed<Obstacle>>,
}

impl Solids {
    pub fn new(obstacles: &[Obstacle], walls: &[Wall], bounds: Bounds) -> Self {
        let (mut capsules, mut whole) = (Vec::new(), Vec::new());
        let mut add = |(a, b): (Vec2, Vec2), radius: f32| {
            let region = Region::between(a, b).grown(radius);
            capsules.extend(copies(region, bounds, |shift| Capsule { a: a + shift, b: b + shift, radius }));
        };
        for obstacle in obstacles {
            let (centre, radius) = obstacle.extent();
            if obstacle.points.is_empty() {
                add((centre, centre), radius);
            }
            segments(&obstacle.corners(), true).for_each(|edge| add(edge, 0.0));
            let moved = |shift| Obstacle { position: obstacle.position + shift, ..obstacle.clone() };
            whole.extend(copies(Region::between(centre, centre).grown(radius), bounds, moved));
        }
        walls.iter().flat_map(|wall| segments(&wall.points, wall.closed)).for_each(|edge| add(edge, 0.0));
        Self { capsules: RTree::bulk_load(capsules), obstacles: RTree::bulk_load(whole) }
    }

    pub fn is_empty(&self) -> bool {
        self.capsules.size() == 0
    }

    /// Slides a circle along `way`, and reports the first thing in its path.
    pub fn sweep_circle(&self, from: Vec2, way: Vec2, radius: f32) -> Option<Hit> {
        let mut first: Option<(f64, Capsule)> = None;
        visit(&self.capsules, Region::between(from, from + way).grown(radius + SKIN), |capsule| {
            if let Some(fraction) = capsule.first_touch(from.as_dvec2(), way.as_dvec2(), radius)
                && first.is_none_or(|(earliest, _)| fraction < earliest)
            {
                first = Some((fraction, *capsule));
            }
        });
        first.map(|(fraction, capsule)| {
            let away = capsule.away_from_axis(from.as_dvec2() + way.as_dvec2() * fraction);
            Hit { fraction: fraction as f32, normal: away.normalize_or_zero().as_vec2() }
        })
    }

    pub fn nearest(&self, point: Vec2, range: f32) -> Option<Surface> {
        let mut nearest: Option<Surface> = None;
        visit(&self.capsules, Region::between(point, point).grown(range), |capsule| {
            let surface = capsule.surface_near(point);
            if surface.distance < nearest.map_or(range, |nearest| nearest.distance) {
                nearest = Some(surface);
            }
        });
        nearest
    }

    pub fn obstacles_near(&self, point: Vec2, range: f32, each: impl FnMut(&Obstacle)) {
        visit(&self.obstacles, Region::between(point, point).grown(range), each);
    }

    /// Moves a body by `way`, sliding along whatever it meets and losing its speed into it.
    #[inline]
    pub fn slide(&self, body: &mut Body, mut way: Vec2, radius: f32) {
        if self.is_empty() {
            body.position += way;
            return;
        }
        for _ in 0..4 {
            let Some(hit) = self.sweep_circle(body.position, way, radius) else {
                body.position += way;
                return;
            };
            body.position += way * (hit.fraction - SKIN / way.length()).max(0.0);
            way *= 1.0 - hit.fraction;
            // A hair outward, or rounding would turn a slide back into a hit.
            way += hit.normal * (way.length() * 1e-5 - way.dot(hit.normal));
            body.velocity -= hit.normal * body.velocity.dot(hit.normal).min(0.0);
        }
    }

    /// Frees a body that is in a solid without having moved there: it was spawned, dragged or grown.
    pub fn depenetrate(&self, body: &mut Body, radius: f32, bounds: Bounds) {
        if self.is_empty() {
            return;
        }
        if self.buries(body.position) {
            // The nearest free spot on widening rings, since one way out may lead into the next rock.
            let rings =
                std::iter::successors(Some(radius), |ring| Some(ring * 1.3)).take_while(|&ring| ring < 3e5);
            let spots = rings.flat_map(|ring| (0..16).map(move |i| direction(i as f32 * 22.5) * ring));
            let mut spots = spots.map(|offset| bounds.confine(body.position + offset, radius));
            body.position = spots.find(|&spot| !self.buries(spot)).unwrap_or(body.position);
        }
        if let Some(surface) = self.nearest(body.position, radius - SKIN) {
            self.slide(body, surface.normal * (radius - surface.distance), radius);
        }
    }

    pub fn buries(&self, point: Vec2) -> bool {
        let mut inside = false;
        self.obstacles_near(point, 0.0, |obstacle| inside |= obstacle.contains(point));
        inside
    }
}

fn visit<T>(tree: &RTree<Boxed<T>>, region: Region, mut each: impl FnMut(&T)) {
    let envelope = AABB::from_corners(region.min.to_array(), region.max.to_array());
    let _: ControlFlow<()> = tree.locate_in_envelope_intersecting_int(envelope, |boxed| {
        each(&boxed.data);
        ControlFlow::Continue(())
    });
}

/// A solid in its box, and again beyond each wrapping edge that it is near.
fn copies<T>(region: Region, bounds: Bounds, shifted: impl Fn(Vec2) -> T) -> impl Iterator<Item = Boxed<T>> {
    let shifts = [0.0, -1.0, 1.0].into_iter().flat_map(|x| [0.0, -1.0, 1.0].map(|y| vec2(x, y)));
    shifts.filter_map(move |shift| {
        let shift = shift * bounds.size;
        let moved = Region { min: region.min + shift, max: region.max + shift };
        let felt = bounds.period().is_some() && moved.overlaps(&bounds.region().grown(ACROSS_THE_SEAM));
        let outline = Rectangle::from_corners(moved.min.to_array(), moved.max.to_array());
        (shift == Vec2::ZERO || felt).then(|| GeomWithData::new(outline, shifted(shift)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_stops_one_body_radius_short_of_a_rock() {
        let rock = Obstacle { position: vec2(100.0, 0.0), radius: 20.0, ..Obstacle::default() };
        let hit = Solids::new(&[rock], &[], Bounds::default())
            .sweep_circle(Vec2::ZERO, vec2(200.0, 0.0), 10.0)
            .unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.35, -Vec2::X));
    }

    #[test]
    fn a_body_keeps_the_part_of_its_motion_that_runs_along_a_wall() {
        let wall = Wall { points: vec![vec2(20.0, -500.0), vec2(20.0, 500.0)], closed: false };
        let mut body = Body::new(Vec2::ZERO, vec2(60.0, 30.0));
        Solids::new(&[], &[wall], Bounds::default()).slide(&mut body, vec2(60.0, 30.0), 10.0);
        assert!(body.position.distance(vec2(10.0, 30.0)) < 0.05, "{body:?}");
        assert_eq!(body.velocity, vec2(0.0, 30.0));
    }
}
