//! Whether one vehicle sees another: the same formula for one observer and for a register of them.

use glam::Vec2;

use crate::math::lanes::{Number, Vector};
use crate::math::vector::direction;
use crate::model::body::Body;

/// Closer than this, two vehicles are on one point, and are taken to be this far apart.
pub(super) const ONE_POINT: f32 = 1e-3;
/// All round must pass everyone, but with a true cosine of −1 rounding would drop those dead astern.
const BELOW_ANY_COSINE: f32 = -2.0;

/// A vehicle as others see it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub body: Body,
    /// A float, to be compared in the same lanes as positions. It is exact up to 16 million.
    pub id: f32,
}

/// How far and how wide a vehicle looks.
#[derive(Clone, Copy, Debug)]
pub struct FieldOfView {
    pub radius: f32,
    pub angle: f32,
    /// `cos × |cos|` of half the angle: comparing signed squares needs no square root.
    min_facing: f32,
}

impl FieldOfView {
    pub fn new(radius: f32, angle: f32) -> Self {
        let cos = if angle >= 360.0 { BELOW_ANY_COSINE } else { direction(angle / 2.0).x };
        Self { radius, angle, min_facing: cos * cos.abs() }
    }

    pub fn all_round(radius: f32) -> Self {
        Self::new(radius, 360.0)
    }

    #[inline(always)]
    pub fn takes_in<N: Number>(&self, other: &RelativePosition<N>) -> N::Mask {
        let distance_squared = other.distance_squared;
        let within_radius = distance_squared.le(distance_squared.splat(self.radius * self.radius));
        let within_angle = (distance_squared * self.min_facing).le(other.facing);
        within_radius & within_angle
    }
}

/// The one who looks, or one in each lane.
pub struct Observer<N> {
    pub position: Vector<N>,
    pub heading: Vector<N>,
    pub id: N,
}

/// Where another vehicle is, as seen from here.
#[derive(Clone, Copy)]
pub struct RelativePosition<N> {
    pub offset: Vector<N>,
    /// Infinite for oneself, who is nobody's neighbour.
    pub distance_squared: N,
    /// `ahead × |ahead|`, where `ahead` is the offset along the heading.
    facing: N,
}

impl<N: Number> Observer<N> {
    /// Also gives whether the other is on the same point. Unless `BREAK_TIES`, that is taken for oneself.
    #[inline(always)]
    pub fn look_at<const BREAK_TIES: bool>(
        &self,
        other: &Member,
        period: Option<Vec2>,
    ) -> (RelativePosition<N>, N::Mask) {
        let mut offset = self.offset_to(other.body.position, period);
        let true_distance_squared = offset.dot(offset);
        let one_point_squared = self.splat(ONE_POINT * ONE_POINT);
        let on_one_point = true_distance_squared.le(one_point_squared);

        let mut tied_distance_squared = self.splat(f32::INFINITY);
        if BREAK_TIES {
            // Two vehicles on one point are told apart by id: the later one counts as just below.
            let other_id = self.splat(other.id);
            let same_or_later = self.id.le(other_id);
            let is_oneself = same_or_later & other_id.le(self.id);
            let nudge = N::select(same_or_later, self.splat(ONE_POINT), self.splat(-ONE_POINT));
            offset.y = N::select(on_one_point, nudge, offset.y);
            tied_distance_squared = N::select(is_oneself, tied_distance_squared, one_point_squared);
        }
        let ahead = offset.dot(self.heading);
        let distance_squared = N::select(on_one_point, tied_distance_squared, true_distance_squared);
        (RelativePosition { offset, distance_squared, facing: ahead * ahead.abs() }, on_one_point)
    }

    /// In a world that repeats with `period`, the short way round.
    #[inline(always)]
    fn offset_to(&self, point: Vec2, period: Option<Vec2>) -> Vector<N> {
        let x = self.splat(point.x) - self.position.x;
        let y = self.splat(point.y) - self.position.y;
        match period {
            Some(size) => Vector { x: wrap_offset(x, size.x), y: wrap_offset(y, size.y) },
            None => Vector { x, y },
        }
    }

    #[inline(always)]
    fn splat(&self, value: f32) -> N {
        self.id.splat(value)
    }
}

/// An offset of more than half the world's `length` is shorter the other way round.
#[inline(always)]
fn wrap_offset<N: Number>(offset: N, length: f32) -> N {
    let half = offset.splat(length / 2.0);
    // A `Number` can only subtract a plain float.
    let plus_length = offset - -length;
    let not_too_low = N::select((-half).le(offset), offset, plus_length);
    N::select(offset.le(half), not_too_low, offset - length)
}
