//! Arithmetic that reads the same for one vehicle (`f32`) and for eight at once (SIMD).
//!
//! Only exactly rounded operations are offered, with no fused multiply-add and no approximate
//! reciprocal, so every instruction set gives the same bits. Everything is inlined into the one
//! function that is compiled for each instruction set.

use std::ops::{Add, BitAnd, Mul, Neg, Sub};

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

pub trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask>;

    /// `value` in every lane. `self` is only the proof that the processor has these lanes.
    fn constant(self, value: f32) -> Self;
    fn inverse(self) -> Self;
    fn magnitude(self) -> Self;
    fn at_most(self, other: Self) -> Self::Mask;
    fn choose(mask: Self::Mask, yes: Self, no: Self) -> Self;

    #[inline(always)]
    fn plus_if(self, mask: Self::Mask, other: Self) -> Self {
        Self::choose(mask, self + other, self)
    }
}

impl Number for f32 {
    type Mask = bool;

    fn constant(self, value: f32) -> Self {
        value
    }

    fn inverse(self) -> Self {
        1.0 / self
    }

    fn magnitude(self) -> Self {
        self.abs()
    }

    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    fn choose(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }
}

impl<S: Simd> Number for f32x8<S> {
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        self.constant(1.0) / self
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> mask32x8<S> {
        self.simd_le(other)
    }

    #[inline(always)]
    fn choose(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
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
    fn from(v: glam::Vec2) -> Self {
        Self { x: v.x, y: v.y }
    }
}

impl From<Vector<f32>> for glam::Vec2 {
    fn from(v: Vector<f32>) -> Self {
        Self::new(v.x, v.y)
    }
}
