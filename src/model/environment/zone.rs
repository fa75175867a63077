//! Zones count who is inside, and sources add vehicles. Each has an area: a box, a circle or a line.

use std::f32::consts::PI;

use glam::Vec2;

use crate::math::random::Rng;
use crate::math::rect::Region;
use crate::math::vector::{direction, nearest_on_segment};
use crate::model::body::Body;
use crate::params::{DISTANCE, GroupName, MARGIN, params};

params! {
    /// An area that counts who is inside, or a line that counts who crosses. It may remove them.
    pub struct Zone {
        /// What transitions and scripts call it. Its count is the measure `in_zone_NAME`.
        name: String = "zone".into();
        /// Two corners of a box. If left out, the zone is round.
        area: Option<Region> = None, "px";
        /// The centre of a round zone.
        position: Vec2 = Vec2::ZERO, "px";
        /// The radius of a round zone.
        radius: f32 = 80.0, "px", slider 10.0..=400.0, valid DISTANCE;
        /// Whom it counts and removes; everyone if left out.
        group: GroupName = GroupName::default();
        /// Whether whoever enters is removed for good. Those still count as inside.
        removes: bool = false;
        /// The word before its count, such as "Penned"; its name if left out.
        label: String = String::new();
        /// Whether its count is written large above the world.
        shows_count: bool = true;
        /// The two ends of a line, in place of an area. Each group adds to its count those who have crossed one way, less those who have crossed the other.
        line: Option<[Vec2; 2]> = None, "px";
    }
}

params! {
    /// Adds vehicles to a group as the run goes on.
    pub struct Source {
        /// What addresses call it.
        name: String = "source".into();
        /// The group that they join; the first if left out.
        group: GroupName = GroupName::default();
        /// Two corners of a box in which they appear.
        area: Option<Region> = None, "px";
        /// Or the centre of a circle. With neither, they appear where the group's own start.
        position: Option<Vec2> = None, "px";
        /// The radius of that circle, and of the one round a click.
        radius: f32 = 20.0, "px", slider 0.0..=300.0, valid MARGIN;
        /// How many it adds in a second.
        rate: f32 = 0.0, "/s", slider 0.0..=20.0, valid 0.0..=10_000.0;
        /// How many it adds where the stage is clicked.
        per_click: usize = 0, slider 0.0..=50.0, valid 0.0..=10_000.0;
        /// It waits while the group has this many.
        limit: usize = 500, slider 1.0..=5000.0, valid 0.0..=1_000_000.0;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Area {
    Box(Region),
    Circle { centre: Vec2, radius: f32 },
    Line([Vec2; 2]),
}

impl Zone {
    pub fn shape(&self) -> Area {
        let circle = Area::Circle { centre: self.position, radius: self.radius };
        self.line.map(Area::Line).or(self.area.map(Area::Box)).unwrap_or(circle)
    }
}

impl Source {
    /// Nothing, if it goes by its group.
    pub fn shape(&self) -> Option<Area> {
        let circle = self.position.map(|centre| Area::Circle { centre, radius: self.radius });
        self.area.map(Area::Box).or(circle)
    }
}

impl Area {
    /// Its edge counts as inside.
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Box(region) => region.contains(point),
            Self::Circle { centre, radius } => centre.distance(point) <= radius,
            Self::Line(_) => false,
        }
    }

    /// Whether a body was inside at any moment of its last step. A fast one can cross a thin area in one.
    pub fn was_entered_by(self, body: &Body, dt: f32) -> bool {
        let from = body.position - body.velocity * dt;
        match self {
            Self::Box(region) => region.part_of_segment(from, body.position).is_some(),
            Self::Circle { centre, .. } => self.contains(nearest_on_segment(centre, from, body.position)),
            Self::Line(ends) => crossing(ends, from, body.position) != 0,
        }
    }

    /// How much ground it covers.
    pub fn size(self) -> f32 {
        match self {
            Self::Box(region) => region.size().x * region.size().y,
            Self::Circle { radius, .. } => PI * radius * radius,
            Self::Line(_) => 0.0,
        }
    }

    /// The least box that holds it.
    pub fn region(self) -> Region {
        match self {
            Self::Box(region) => region,
            Self::Circle { centre, radius } => Region::around(centre, radius),
            Self::Line([a, b]) => Region::between(a, b),
        }
    }

    /// Any point is as likely as any other.
    pub fn random_point(self, rng: &mut Rng) -> Vec2 {
        match self {
            Self::Box(Region { min, max }) => Vec2::new(rng.between(min.x, max.x), rng.between(min.y, max.y)),
            Self::Circle { centre, radius } => {
                centre + direction(rng.between(0.0, 360.0)) * radius * rng.between(0.0, 1.0).sqrt()
            }
            Self::Line([a, b]) => a.lerp(b, rng.between(0.0, 1.0)),
        }
    }
}

/// 1 or −1 for a move across a line, by its direction, and else 0. The line itself belongs to one side, so
/// that one who stops on it is not counted twice.
pub fn crossing([a, b]: [Vec2; 2], from: Vec2, to: Vec2) -> i64 {
    let side_of = |point: Vec2| i64::from((b - a).perp_dot(point - a) > 0.0);
    let motion = to - from;
    let passes_between_the_ends = motion.perp_dot(a - from) * motion.perp_dot(b - from) <= 0.0;
    if passes_between_the_ends { side_of(to) - side_of(from) } else { 0 }
}
