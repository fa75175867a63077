//! Arithmetic that reads the same for one vehicle (`f32`) and for many at once (SIMD).
//!
//! Only exactly rounded operations are offered, with no fused multiply-add and no approximate
//! reciprocal, so every instruction set gives the same bits. Everything is inlined into the one
//! function that is compiled for each instruction set.

use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Sub};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

/// Does some work as compiled for this processor. The compiler can then put a plain loop into lanes by itself,
/// if the loop has no branches and `work` is `#[inline(always)]`. The bits are the same.
#[inline(always)]
pub fn with_widest_lanes(work: impl FnOnce()) {
    dispatch!(Level::new(), _simd => work());
}

/// `whole as u32`, for a whole number that fits one. The compiler cannot put `as` itself into lanes.
#[inline(always)]
pub fn whole_in_lanes(whole: f64) -> u32 {
    // From 2⁵² on, an `f64` counts in ones, so the last bits of this sum are those of the number.
    const COUNTS_IN_ONES: f64 = (1_u64 << 52) as f64;
    (whole + COUNTS_IN_ONES).to_bits() as u32
}

/// One `f32`, or a register of them, each in its own *lane*. Lanes cannot branch apart, so a
/// comparison gives a mask, and [`Number::select`] stands in for `if`.
pub trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// A `bool` for each lane.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. `self` is only the proof that the processor has these lanes.
    fn splat(self, value: f32) -> Self;
    /// `1 / self`.
    fn recip(self) -> Self;
    fn abs(self) -> Self;
    /// `self <= other`.
    fn le(self, other: Self) -> Self::Mask;
    /// `self < other`.
    fn lt(self, other: Self) -> Self::Mask;
    /// `if mask { yes } else { no }`, lane by lane.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// Adds `other` in those lanes where the mask is true.
    #[inline(always)]
    fn plus_if(self, mask: Self::Mask, other: Self) -> Self {
        Self::select(mask, self + other, self)
    }
}

impl Number for f32 {
    type Mask = bool;

    fn splat(self, value: f32) -> Self {
        value
    }

    fn recip(self) -> Self {
        1.0 / self
    }

    fn abs(self) -> Self {
        self.abs()
    }

    fn le(self, other: Self) -> bool {
        self <= other
    }

    fn lt(self, other: Self) -> bool {
        self < other
    }

    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }
}

/// As many numbers as the processor takes at once: 4, 8 or 16.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(pub S::f32s);

impl<S: Simd> Number for Lanes<S> {
    type Mask = S::mask32s;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn recip(self) -> Self {
        Self(self.splat(1.0).0 / self.0)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn le(self, other: Self) -> S::mask32s {
        self.0.simd_le(other.0)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> S::mask32s {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn select(mask: S::mask32s, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }
}

/// Gives [`Lanes`] each operator twice: with other lanes, and with one `f32` for every lane.
macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $operator<f32> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul);

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// A vector whose parts are [`Number`]s.
#[derive(Clone, Copy)]
pub struct Vector<N> {
    pub x: N,
    pub y: N,
}

impl<N: Number> Vector<N> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> N {
        self.x * other.x + self.y * other.y
    }
}

impl<N: Number> Mul<N> for Vector<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: N) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<N: Number> Neg for Vector<N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl From<glam::Vec2> for Vector<f32> {
    fn from(vector: glam::Vec2) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}

impl From<Vector<f32>> for glam::Vec2 {
    fn from(vector: Vector<f32>) -> Self {
        Self::new(vector.x, vector.y)
    }
}
