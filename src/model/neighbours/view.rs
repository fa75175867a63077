//! Whether one vehicle sees another: the same formula for one observer and for a register of them.

use glam::Vec2;

use crate::math::lanes::{Number, Vector};
use crate::math::vector::direction;
use crate::model::body::Body;

/// Closer than this, two vehicles are on one point, and are taken to be this far apart.
pub(super) const ONE_POINT: f32 = 1e-3;
/// In degrees. However many are set out by this angle, as a sunflower's seeds are, they spread evenly.
const GOLDEN_ANGLE: f64 = 137.507_764_050_037_85;
/// All round must pass everyone, but with a true cosine of −1 rounding would drop those dead astern.
const BELOW_ANY_COSINE: f32 = -2.0;

/// A vehicle as others see it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub body: Body,
    pub id: u32,
}

impl Member {
    /// The direction of its own in which it leaves others who are on the same point.
    #[cold]
    pub fn way_out(&self) -> Vec2 {
        direction((f64::from(self.id) * GOLDEN_ANGLE % 360.0) as f32)
    }
}

/// How far and how wide a vehicle looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldOfView {
    pub radius: f32,
    pub angle: f32,
    /// `cos × |cos|` of half the angle: comparing signed squares needs no square root.
    min_facing: f32,
    /// Within this distance a neighbour is felt, even in the blind spot.
    touch: f32,
}

impl FieldOfView {
    pub fn new(radius: f32, angle: f32) -> Self {
        let cos = if angle >= 360.0 { BELOW_ANY_COSINE } else { direction(angle / 2.0).x };
        Self { radius, angle, min_facing: cos * cos.abs(), touch: 0.0 }
    }

    pub fn all_round(radius: f32) -> Self {
        Self::new(radius, 360.0)
    }

    /// As wide, with another radius.
    pub fn out_to(self, radius: f32) -> Self {
        Self { radius, touch: self.touch.min(radius), ..self }
    }

    /// As far, with the angle of another.
    #[inline(always)]
    pub fn as_wide_as(self, other: Self) -> Self {
        Self { angle: other.angle, min_facing: other.min_facing, ..self }
    }

    /// Also takes in whoever is within `distance` and the radius, at any angle.
    pub fn feeling_within(self, distance: f32) -> Self {
        Self { touch: distance.min(self.radius), ..self }
    }

    #[inline(always)]
    pub fn takes_in<N: Number>(&self, other: &RelativePosition<N>) -> N::Mask {
        let distance_squared = other.distance_squared_if_apart();
        let radius_squared = distance_squared.splat(self.radius * self.radius);
        let touch_squared = distance_squared.splat(self.touch * self.touch);
        distance_squared.le(N::select(self.is_within_angle(other), radius_squared, touch_squared))
    }

    /// By sight alone.
    #[inline(always)]
    pub fn sees<N: Number>(&self, other: &RelativePosition<N>) -> N::Mask {
        self.is_within_angle(other) & other.is_within(self.radius)
    }

    #[inline(always)]
    fn is_within_angle<N: Number>(&self, other: &RelativePosition<N>) -> N::Mask {
        (other.distance_squared_if_apart() * self.min_facing).le(other.facing)
    }
}

/// The one who looks, or one in each lane.
pub struct Observer<N> {
    pub position: Vector<N>,
    pub heading: Vector<N>,
    /// A float, to be compared in the same lanes as positions. It is exact up to 16 million.
    pub id: N,
}

/// Where another vehicle is, as seen from here.
#[derive(Clone, Copy)]
pub struct RelativePosition<N: Number> {
    pub offset: Vector<N>,
    pub distance_squared: N,
    /// False for oneself, who is nobody's neighbour.
    pub is_apart: N::Mask,
    /// `ahead × |ahead|`, where `ahead` is the offset along the heading.
    facing: N,
}

impl<N: Number> RelativePosition<N> {
    /// NaN for oneself. That fails every comparison, so no test of a view has to ask who it is.
    #[inline(always)]
    fn distance_squared_if_apart(&self) -> N {
        N::select(self.is_apart, self.distance_squared, self.distance_squared.splat(f32::NAN))
    }

    #[inline(always)]
    fn is_within(&self, distance: f32) -> N::Mask {
        self.distance_squared.le(self.distance_squared.splat(distance * distance))
    }
}

/// Where an observer takes another to be, who is on the same point.
#[derive(Clone, Copy)]
pub enum Parting<N> {
    /// Just behind its [`Member::way_out`].
    By(Vector<N>),
    /// Just below if the other's id is later, and else just above: in a world without `break_ties`.
    InLine,
}

impl<N: Number> Observer<N> {
    /// Another who is on the same point is taken for oneself.
    #[inline(always)]
    pub fn look_at(&self, other: &Member, period: Option<Vec2>) -> RelativePosition<N> {
        let offset = self.offset_to(other.body.position, period);
        let distance_squared = offset.dot(offset);
        let is_apart = self.splat(ONE_POINT * ONE_POINT).lt(distance_squared);
        RelativePosition { offset, distance_squared, is_apart, facing: self.facing(offset) }
    }

    /// The same, but another who is on the same point counts as a hair away.
    #[inline(always)]
    pub fn tell_apart(
        &self,
        other: &Member,
        period: Option<Vec2>,
        parting: Parting<N>,
    ) -> RelativePosition<N> {
        let plain = self.look_at(other, period);
        let on_one_point = !plain.is_apart;
        let other_id = self.splat(other.id as f32);
        let is_oneself = self.id.le(other_id) & other_id.le(self.id);
        let is_apart = plain.is_apart | !is_oneself;
        let distance_squared =
            N::select(on_one_point, self.splat(ONE_POINT * ONE_POINT), plain.distance_squared);

        match parting {
            Parting::By(way_out) => {
                let nudge = way_out * self.splat(-ONE_POINT);
                let x = N::select(on_one_point, nudge.x, plain.offset.x);
                let y = N::select(on_one_point, nudge.y, plain.offset.y);
                // It is never in the blind spot.
                let facing = N::select(on_one_point, self.splat(f32::MAX), plain.facing);
                RelativePosition { offset: Vector { x, y }, distance_squared, is_apart, facing }
            }
            Parting::InLine => {
                let nudge = N::select(self.id.le(other_id), self.splat(ONE_POINT), self.splat(-ONE_POINT));
                let offset = Vector { x: plain.offset.x, y: N::select(on_one_point, nudge, plain.offset.y) };
                RelativePosition { offset, distance_squared, is_apart, facing: self.facing(offset) }
            }
        }
    }

    #[inline(always)]
    fn facing(&self, offset: Vector<N>) -> N {
        let ahead = offset.dot(self.heading);
        ahead * ahead.abs()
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

/// One vehicle that looks round by itself.
pub struct LoneObserver {
    pub member: Member,
    observer: Observer<f32>,
    /// A sine and a cosine cost more than a whole search, so its way out waits until it is needed.
    parting: Option<Parting<f32>>,
}

impl LoneObserver {
    #[inline]
    pub fn new(member: &Member, break_ties: bool) -> Self {
        let Body { position, heading, .. } = member.body;
        let observer = Observer { position: position.into(), heading: heading.into(), id: member.id as f32 };
        let parting = if break_ties { None } else { Some(Parting::InLine) };
        Self { member: *member, observer, parting }
    }

    #[inline]
    pub fn look_at(&mut self, other: &Member, period: Option<Vec2>) -> RelativePosition<f32> {
        let relative = self.observer.look_at(other, period);
        if relative.is_apart || other.id == self.member.id {
            return relative;
        }
        let parting = *self.parting.get_or_insert_with(|| Parting::By(self.member.way_out().into()));
        self.observer.tell_apart(other, period, parting)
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
