//! The nearest point to a wanted one, in a disc round the origin and in some half-planes.
//!
//! The half-planes are taken one at a time. While the best point so far is in the next, it stays the best.
//! If it is not, the new best lies on that half-plane's edge, which leaves a search along one line.

use glam::Vec2;

use super::vector::limit;

/// Of the disc's radius. A point that rounding has left this far outside a half-plane is in it.
const ROUNDING: f32 = 1e-6;
/// Two edges that differ by fewer radians than this are parallel.
const PARALLEL: f32 = 1e-5;
/// This many find the least widening to a millionth of the most that could be needed.
const HALVINGS: usize = 20;

/// The points on one side of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfPlane {
    /// Any point of its edge.
    pub point: Vec2,
    /// A unit vector that points into it.
    pub normal: Vec2,
}

impl HalfPlane {
    /// How far outside it a point is. Negative inside.
    pub fn excess(&self, point: Vec2) -> f32 {
        (self.point - point).dot(self.normal)
    }

    fn widened(&self, by: f32) -> Self {
        Self { point: self.point - self.normal * by, ..*self }
    }

    /// The nearest point of its edge that is in the disc, and in all the `others`.
    fn nearest_on_edge(&self, wanted: Vec2, radius: f32, others: &[Self]) -> Option<Vec2> {
        // The edge is `middle + along × t`, and the disc leaves a chord of it.
        let middle = self.normal * self.point.dot(self.normal);
        let along = self.normal.perp();
        let half_chord_squared = radius * radius - middle.length_squared();
        if half_chord_squared < 0.0 {
            return None;
        }
        let mut most = half_chord_squared.sqrt();
        let mut least = -most;
        for other in others {
            let slope = along.dot(other.normal);
            let excess = other.excess(middle);
            if slope > PARALLEL {
                least = least.max(excess / slope);
            } else if slope < -PARALLEL {
                most = most.min(excess / slope);
            } else if excess > ROUNDING * radius {
                return None;
            }
        }
        (least <= most).then(|| middle + along * wanted.dot(along).clamp(least, most))
    }
}

/// Nothing, if the disc and the half-planes have no point in common.
pub fn nearest_inside(wanted: Vec2, radius: f32, half_planes: &[HalfPlane]) -> Option<Vec2> {
    let mut best = limit(wanted, radius);
    for (index, half_plane) in half_planes.iter().enumerate() {
        if half_plane.excess(best) > ROUNDING * radius {
            best = half_plane.nearest_on_edge(wanted, radius, &half_planes[..index])?;
        }
    }
    Some(best)
}

/// For when there is no such point: widens all the `soft` half-planes alike, just until there is.
/// Each of the `hard` ones must hold the origin.
pub fn least_outside(wanted: Vec2, radius: f32, hard: &[HalfPlane], soft: &[HalfPlane]) -> Vec2 {
    let mut best = Vec2::ZERO;
    let mut enough = soft.iter().map(|half_plane| half_plane.excess(best)).fold(0.0, f32::max);
    let mut too_little = 0.0;
    let mut widened = hard.to_vec();
    for _ in 0..HALVINGS {
        let widening = (too_little + enough) / 2.0;
        widened.truncate(hard.len());
        widened.extend(soft.iter().map(|half_plane| half_plane.widened(widening)));
        match nearest_inside(wanted, radius, &widened) {
            Some(point) => {
                best = point;
                enough = widening;
            }
            None => too_little = widening,
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::math::random::Seed;
    use crate::math::vector::direction;

    #[test]
    fn no_point_of_a_fine_grid_is_both_inside_and_nearer() {
        for seed in 0..200 {
            let mut rng = Seed(seed).rng();
            let mut somewhere = |reach: f32| direction(rng.between(0.0, 360.0)) * rng.between(0.1, reach);
            let half_planes: Vec<HalfPlane> = (0..=seed % 6)
                .map(|_| HalfPlane { point: somewhere(7.0), normal: somewhere(1.0).normalize() })
                .collect();
            let wanted = somewhere(14.0);
            let worst_excess =
                |point: Vec2| half_planes.iter().map(|each| each.excess(point)).fold(f32::MIN, f32::max);
            let grid = (-50..=50).flat_map(|x| (-50..=50).map(move |y| vec2(x as f32, y as f32) / 5.0));
            let disc: Vec<Vec2> = grid.filter(|point| point.length() <= 10.0).collect();

            if let Some(found) = nearest_inside(wanted, 10.0, &half_planes) {
                assert!(worst_excess(found) < 1e-3 && found.length() < 10.001, "seed {seed}");
                let mut inside = disc.iter().filter(|point| worst_excess(**point) <= 0.0);
                assert!(
                    inside.all(|point| point.distance(wanted) > found.distance(wanted) - 1e-3),
                    "seed {seed}"
                );
            } else {
                let least = worst_excess(least_outside(wanted, 10.0, &[], &half_planes));
                assert!(
                    disc.iter().all(|point| worst_excess(*point) > (least - 1e-3).max(0.0)),
                    "seed {seed}"
                );
            }
        }
    }

    #[test]
    fn a_hard_half_plane_is_kept_when_a_soft_one_cannot_be() {
        let left_of_one = HalfPlane { point: Vec2::X, normal: Vec2::NEG_X };
        let right_of_five = HalfPlane { point: Vec2::X * 5.0, normal: Vec2::X };
        let found = least_outside(vec2(8.0, 2.0), 10.0, &[left_of_one], &[right_of_five]);
        assert!(found.distance(vec2(1.0, 2.0)) < 1e-3, "{found}");
    }
}
