//! The darts of a crowd pale where labels and arrows lie over them.

use glam::Vec2;

use super::vehicles::RECEDING_NEIGHBOUR;
use crate::math::rect::Region;
use crate::math::vector::nearest_on_segment;
use crate::picture::primitives::shape::Shape;

/// A dart that is covered loses this share of its opacity.
const PALING: f32 = 0.85;
/// One that is this many points from a label, or from an arrow, loses none.
const LABELS_REACH: f32 = 14.0;
const ARROWS_REACH: f32 = 22.0;

/// Labels find no room between the darts of a crowd, so those under them pale. Each of the `labels` comes
/// with its opacity.
pub fn under_labels(darts: &mut [Shape], labels: &[(Region, f32)]) {
    for dart in darts {
        let Shape::Fan { points, .. } = dart else { continue };
        let cover =
            |(room, opacity): &(Region, f32)| opacity * (1.0 - room.distance(points[0]) / LABELS_REACH);
        let covered = labels.iter().map(cover).fold(0.0, f32::max);
        dart.fade(1.0 - PALING * covered);
    }
}

/// So that the arrows, each given by its ends, stand in a clearing. Neighbours stay, since they are the cause.
pub fn under_arrows(darts: &mut [Shape], arrows: &[[Vec2; 2]]) {
    for dart in darts {
        let Shape::Fan { points, colour } = dart else { continue };
        if *colour == RECEDING_NEIGHBOUR {
            continue;
        }
        let gap_to = |&[tail, tip]: &[Vec2; 2]| nearest_on_segment(points[0], tail, tip).distance(points[0]);
        let gap = arrows.iter().map(gap_to).fold(ARROWS_REACH, f32::min);
        dart.fade(1.0 - PALING * (1.0 - gap / ARROWS_REACH));
    }
}
