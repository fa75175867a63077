//! Vector helpers. Trigonometry goes through `libm`, whose bits are the same on every platform.

use glam::Vec2;

use super::lanes::with_widest_lanes;

/// The vector of length 1 along `v`, or zero for zero.
#[inline]
pub fn unit(v: Vec2) -> Vec2 {
    let length = v.length();
    if length > 0.0 && length.is_finite() { v / length } else { extreme_unit(v) }
}

/// For vectors whose square underflows or overflows.
#[cold]
fn extreme_unit(v: Vec2) -> Vec2 {
    let largest = v.abs().max_element();
    if largest > 0.0 && largest.is_finite() { (v / largest).normalize() } else { Vec2::ZERO }
}

/// `v`, shortened if need be to a length of `max_length`.
#[inline]
pub fn limit(v: Vec2, max_length: f32) -> Vec2 {
    let length = v.length();
    if length.is_infinite() {
        return extreme_unit(v) * max_length;
    }
    v * shrinking(length, max_length)
}

/// [`limit`], for many vectors at once.
pub fn limit_each(vectors: &mut [Vec2], max_length: f32) {
    with_widest_lanes(
        #[inline(always)]
        || {
            let overflowing = vectors.iter().filter(|v| v.length_squared().is_infinite()).count();
            if overflowing > 0 {
                for v in vectors {
                    *v = limit(*v, max_length);
                }
            } else {
                for v in vectors {
                    *v *= shrinking(length_in_lanes(*v), max_length);
                }
            }
        },
    );
}

/// The bits of `v.length()`, whose root is in assembly that the compiler cannot put into lanes.
#[inline(always)]
pub fn length_in_lanes(v: Vec2) -> f32 {
    v.length_squared().sqrt()
}

/// The factor that brings a length within the most. It is applied even when it is 1, since whether a force is
/// cut is too random a branch to predict.
#[inline(always)]
fn shrinking(length: f32, max_length: f32) -> f32 {
    let scale = max_length / length;
    if scale < 1.0 { scale } else { 1.0 }
}

/// The unit vector at an angle from +x. With y down, positive angles turn clockwise.
pub fn direction(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    Vec2::new(cos as f32, sin as f32)
}

/// The reverse of [`direction`], from −180 to 180.
pub fn degrees_of(v: Vec2) -> f32 {
    libm::atan2f(v.y, v.x).to_degrees()
}

/// The turn from one direction to another, the short way: from −180 to 180 degrees.
pub fn degrees_between(from: Vec2, to: Vec2) -> f32 {
    degrees_of(Vec2::new(from.dot(to), from.perp_dot(to)))
}

/// A unit vector, turned. Its length is set again, or rounding would add up over many turns.
pub fn turned(heading: Vec2, degrees: f32) -> Vec2 {
    if degrees == 0.0 { heading } else { unit(heading.rotate(direction(degrees))) }
}

/// How far along the segment, from 0 to 1, lies the point nearest to `point`.
pub fn fraction_along(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let length_squared = a.distance_squared(b);
    if length_squared > 0.0 {
        let along_endless_line = (point - a).dot(b - a) / length_squared;
        along_endless_line.clamp(0.0, 1.0)
    } else {
        0.0
    }
}

pub fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    a + (b - a) * fraction_along(point, a, b)
}

/// The segments of a line through `points`. A lone point is a segment of no length.
pub fn segments(points: &[Vec2], closed: bool) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    let corners = points.len();
    let returns_to_start = corners == 1 || (closed && corners > 2);
    let count = if returns_to_start { corners } else { corners.saturating_sub(1) };
    (0..count).map(move |index| (points[index], points[(index + 1) % corners]))
}

/// A ray from inside a polygon crosses its outline an odd number of times.
pub fn inside_polygon(point: Vec2, corners: &[Vec2]) -> bool {
    segments(corners, true).filter(|&(a, b)| ray_crosses(point, a, b)).count() % 2 == 1
}

/// Whether the ray from `point` toward +x crosses a segment.
#[inline]
pub fn ray_crosses(point: Vec2, a: Vec2, b: Vec2) -> bool {
    let straddles_ray = (a.y > point.y) != (b.y > point.y);
    straddles_ray && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn limit_shortens_only_what_is_too_long() {
        assert_eq!(limit(vec2(30.0, 40.0), 25.0), vec2(15.0, 20.0));
        assert_eq!(limit(vec2(3.0, 4.0), 25.0), vec2(3.0, 4.0));
        assert_eq!(limit(Vec2::ZERO, 0.0), Vec2::ZERO);
    }

    #[test]
    fn limiting_many_at_once_gives_the_bits_of_limiting_each() {
        let mut rng = crate::math::random::Seed(1).rng();
        for count in 0..100 {
            let sizes = [0.0, 1e-30, 1.0, 300.0, if count % 4 == 0 { 1e30 } else { 1e9 }];
            let mut random = || vec2(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)) * rng.pick(&sizes);
            let mut vectors: Vec<Vec2> = (0..count).map(|_| random()).collect();
            let max_length = rng.pick(&[0.0, 0.5, 200.0]);
            let expected: Vec<Vec2> = vectors.iter().map(|&v| limit(v, max_length)).collect();
            limit_each(&mut vectors, max_length);
            assert_eq!(vectors, expected);
        }
    }

    #[test]
    fn vectors_too_large_or_small_to_square_keep_their_direction() {
        assert_eq!(limit(vec2(0.0, 1e30), 5.0), vec2(0.0, 5.0));
        assert_eq!(unit(vec2(-1e-30, 0.0)), -Vec2::X);
        assert_eq!(unit(Vec2::ZERO), Vec2::ZERO);
    }
}
