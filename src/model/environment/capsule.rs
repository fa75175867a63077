//! Every solid is made of capsules: the points within a radius of a segment, the capsule's axis.
//!
//! A circle has an axis of no length, a wall has no radius, and a polygon is its edges. The tests
//! run in double precision, since a fast step can be a hundred thousand times as long as a small
//! vehicle is wide.

use glam::{DVec2, Vec2};

use crate::math::rect::Region;
use crate::math::vector::nearest_on_segment;

/// Keeps a circle's axis, which has no length, from causing a division by zero.
const MIN_LENGTH_SQUARED: f64 = 1e-30;
/// Motion that points into a surface by less than this, in radians, runs along it.
const GRAZING: f64 = 1e-6;

#[derive(Clone, Copy)]
pub struct Capsule {
    a: Vec2,
    b: Vec2,
    radius: f32,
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
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self { a: centre, b: centre, radius }
    }

    pub fn edge((a, b): (Vec2, Vec2)) -> Self {
        Self { a, b, radius: 0.0 }
    }

    pub fn shifted(&self, shift: Vec2) -> Self {
        Self { a: self.a + shift, b: self.b + shift, radius: self.radius }
    }

    /// The box that holds all of it.
    pub fn region(&self) -> Region {
        Region::between(self.a, self.b).grown(self.radius)
    }

    /// To `point` from the nearest point of the axis.
    #[inline]
    pub fn offset_from_axis(&self, point: DVec2) -> DVec2 {
        let from_a = point - self.a.as_dvec2();
        let axis = self.b.as_dvec2() - self.a.as_dvec2();
        let fraction = from_a.dot(axis) / axis.length_squared().max(MIN_LENGTH_SQUARED);
        from_a - axis * fraction.clamp(0.0, 1.0)
    }

    #[inline]
    pub fn surface_near(&self, point: Vec2) -> Surface {
        let offset = self.offset_from_axis(point.as_dvec2());
        let normal = match offset.as_vec2().try_normalize() {
            Some(outward) => outward,
            // On the axis either side will do, and at a circle's centre any direction.
            None => (self.b - self.a).perp().try_normalize().unwrap_or(Vec2::X),
        };
        let on_axis = nearest_on_segment(point, self.a, self.b);
        let distance = offset.length() as f32 - self.radius;
        Surface { point: on_axis + normal * self.radius, normal, distance }
    }

    /// The fraction of `motion` after which a circle touches. One that touches already may only leave.
    /// Rounding can make it −0, for one that is leaving from exactly its own radius away.
    #[inline]
    pub fn first_touch(&self, from: DVec2, motion: DVec2, radius: f32) -> Option<f64> {
        // A circle touches when its centre comes this near to the axis.
        let reach = f64::from(self.radius + radius);
        let offset = self.offset_from_axis(from);
        if offset.length() <= reach {
            let goes_deeper = offset.dot(motion) < -GRAZING * offset.length() * motion.length();
            return if goes_deeper { Some(0.0) } else { None };
        }
        let a = self.a.as_dvec2();
        let b = self.b.as_dvec2();
        let touches = [
            touch_at_end(a, from, motion, reach),
            touch_at_end(b, from, motion, reach),
            touch_at_side(a, b, from, motion, reach),
        ];
        let in_time = touches.into_iter().flatten().filter(|fraction| (0.0..=1.0).contains(fraction));
        in_time.min_by(f64::total_cmp)
    }
}

/// When a moving point first comes within `reach` of `end`: the smaller root of a quadratic.
#[inline]
fn touch_at_end(end: DVec2, from: DVec2, motion: DVec2, reach: f64) -> Option<f64> {
    let closing = (end - from).dot(motion);
    let clearance = from.distance_squared(end) - reach * reach;
    let discriminant = closing * closing - motion.length_squared() * clearance;
    if closing > 0.0 && discriminant >= 0.0 {
        Some((closing - discriminant.sqrt()) / motion.length_squared())
    } else {
        None
    }
}

/// When a moving point comes within `reach` of the line through `a` and `b`, if it is then between them.
#[inline]
fn touch_at_side(a: DVec2, b: DVec2, from: DVec2, motion: DVec2, reach: f64) -> Option<f64> {
    let along = (b - a).try_normalize()?;
    let height = along.perp_dot(from - a);
    let descent = -along.perp_dot(motion) * height.signum();
    let fraction = (height.abs() - reach) / descent;
    let distance_from_a = along.dot(from + motion * fraction - a);
    let is_between_ends = (0.0..=a.distance(b)).contains(&distance_from_a);
    if height.abs() >= reach && is_between_ends { Some(fraction) } else { None }
}
