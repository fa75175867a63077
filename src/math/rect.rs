//! A rectangle with upright sides.

use glam::Vec2;

/// A rectangle, written as two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: Vec2,
    pub max: Vec2,
}

impl Region {
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The square that just holds a circle.
    pub fn around(centre: Vec2, radius: f32) -> Self {
        Self { min: centre - radius, max: centre + radius }
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(&self, shift: Vec2) -> Self {
        Self { min: self.min + shift, max: self.max + shift }
    }

    /// The least that holds both.
    pub fn joined(&self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// As much of `other` as lies in it. If none does, the nearest piece of its edge.
    pub fn clip(&self, other: Self) -> Self {
        Self { min: other.min.clamp(self.min, self.max), max: other.max.clamp(self.min, self.max) }
    }

    /// Its edges count as inside.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// To its nearest point; 0 from inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }

    /// Merely touching does not count.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The ends of as much of the segment from `a` to `b` as lies in it.
    pub fn part_of_segment(&self, a: Vec2, b: Vec2) -> Option<[Vec2; 2]> {
        // As shares of the way from `a` to `b`.
        let mut enters: f32 = 0.0;
        let mut leaves: f32 = 1.0;
        for axis in 0..2 {
            let run = b[axis] - a[axis];
            if run != 0.0 {
                let at_min = (self.min[axis] - a[axis]) / run;
                let at_max = (self.max[axis] - a[axis]) / run;
                enters = enters.max(at_min.min(at_max));
                leaves = leaves.min(at_min.max(at_max));
            } else if a[axis] < self.min[axis] || a[axis] > self.max[axis] {
                return None;
            }
        }
        (enters <= leaves).then(|| [a.lerp(b, enters), a.lerp(b, leaves)])
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}
