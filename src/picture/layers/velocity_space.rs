//! Velocity space, round the vehicle and on the scale of its velocity arrow: a disc of all that it could
//! do, from which each half-plane shades out a part.

use glam::Vec2;

use crate::math::half_planes::HalfPlane;
use crate::math::rect::Region;
use crate::math::vector::degrees_of;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::arc;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

/// In points.
const DOT_RADIUS: f32 = 6.5;
const LINE_WIDTH: f32 = 2.0;
/// The shades add up where half-planes overlap, so many of them share the second.
const SHADE: f32 = 0.13;
const SHADE_OF_ALL: f32 = 0.45;

pub struct VelocitySpace {
    /// Where a velocity of zero is in the picture.
    pub origin: Vec2,
    pub max_speed: f32,
    pub colour: ColourRole,
}

impl VelocitySpace {
    pub fn draw(&self, painting: &mut Painting, half_planes: &[HalfPlane], wanted: Vec2, chosen: Vec2) {
        let radius = self.max_speed * painting.scales.velocity;
        let stroke = self.colour.legible();
        painting.reach_to(Region::around(self.origin, radius));
        painting.canvas.ring(self.origin, radius, LINE_WIDTH, stroke.faded(0.6));
        let style = painting.light_label(self.colour);
        painting.labels.name_circle(Rank::Construction, self.origin, radius, "velocities", style);
        let shade = self.colour.faded(SHADE.min(SHADE_OF_ALL / half_planes.len() as f32));
        for half_plane in half_planes {
            self.shade_outside(painting, half_plane, radius, shade);
        }

        let [wanted, chosen] =
            [wanted, chosen].map(|velocity| self.origin + velocity * painting.scales.velocity);
        if wanted.distance(chosen) > DOT_RADIUS {
            painting.canvas.line([wanted, chosen], LINE_WIDTH, stroke);
            painting.canvas.disc(wanted, DOT_RADIUS, stroke);
            painting.canvas.disc(wanted, DOT_RADIUS - LINE_WIDTH, ColourRole::PAPER);
            painting.labels.add(Rank::Velocity, wanted, wanted - chosen, "wanted", style);
        }
        painting.canvas.disc(chosen, DOT_RADIUS, stroke);
        painting.labels.add(Rank::Velocity, chosen, chosen - wanted + Vec2::NEG_Y, "safe", style);
    }

    /// Its edge cuts a segment off the disc.
    fn shade_outside(&self, painting: &mut Painting, half_plane: &HalfPlane, radius: f32, shade: ColourRole) {
        let cosine = -half_plane.excess(Vec2::ZERO) / self.max_speed;
        if cosine >= 1.0 || cosine.is_nan() {
            return;
        }
        let half_angle = cosine.max(-1.0).acos().to_degrees();
        let rim = arc(self.origin, radius, degrees_of(-half_plane.normal) - half_angle, 2.0 * half_angle);
        let edge = [rim[0], rim[rim.len() - 1]];
        painting.canvas.fan(rim, shade);
        painting.canvas.line(edge, LINE_WIDTH, self.colour.legible().faded(0.7));
    }
}
