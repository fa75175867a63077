//! Eases the view along, so that the selected vehicle's arrows and circles stay on the stage.

use glam::Vec2;

use super::context::Painting;
use super::layers::target;
use super::primitives::label_memory::Pace;
use crate::math::rect::Region;

/// The view sets off when a tip is this many points from the edge, so as to be under way in time.
const HEAD_START: f32 = 30.0;
/// A still picture slides only as far as leaves this many.
const STILL_ROOM: f32 = 8.0;
/// No slide takes the target nearer to the edge than this.
const TARGET_ROOM: f32 = 24.0;
/// The view closes the gap at this many times its length a second, and at no more than this many points a second.
const EASE_RATE: f32 = 9.0;
const TOP_SPEED: f32 = 300.0;
/// Room that is no longer needed is given back at this many points a second, so that an arrow that comes
/// and goes does not rock the view.
const RELEASE_SPEED: f32 = 50.0;

#[derive(Clone, Default)]
pub struct Sliding {
    /// In points.
    pub shift: Vec2,
    /// How far the arrows have lately reached, from the vehicle.
    lately: Option<Region>,
}

impl Sliding {
    /// `rehearsal` has the selected vehicle's arrows, drawn with no slide.
    pub fn follow(&mut self, rehearsal: &Painting, pace: Pace) {
        let request = rehearsal.request;
        let may_slide = request.may_slide() && !request.follows() && rehearsal.seam.is_none();
        let selected = rehearsal.snapshot.selected.as_ref();
        let Some((selected, reach)) = selected.zip(rehearsal.reach).filter(|_| may_slide) else {
            *self = Self::default();
            return;
        };
        let vehicle = rehearsal.position_of(&selected.body);
        let frame = rehearsal.projection.frame;
        let target = target::position(rehearsal).filter(|&target| frame.contains(target));
        let mut subjects = subjects(rehearsal, selected.lasting_id);
        subjects.retain(|&subject| frame.clip(subject) == subject);
        // The target would part from the mouse that holds it.
        let is_led = rehearsal.snapshot.world.target.held;
        let shift_for = |reach: Region, room: f32, from: Vec2| {
            let mut shift = fitted(from, reach, frame.grown(-room));
            for &subject in &subjects {
                shift = fitted(shift, subject, frame.grown(-STILL_ROOM).joined(subject));
            }
            if let Some(target) = target {
                let spot = Region::around(target, 0.0);
                shift = fitted(shift, spot, frame.grown(-TARGET_ROOM).joined(spot));
            }
            // However long the arrows are, the vehicle comes first.
            let spot = Region::around(vehicle, 0.0);
            if is_led { Vec2::ZERO } else { fitted(shift, spot, frame.grown(-HEAD_START).joined(spot)) }
        };

        match pace {
            Pace::Still => self.shift = shift_for(reach, STILL_ROOM, self.shift),
            Pace::Moving(seconds) => {
                let now = reach.moved(-vehicle);
                let lately =
                    self.lately.map_or(now, |lately| lately.grown(-RELEASE_SPEED * seconds).joined(now));
                self.lately = Some(lately);
                let gap = shift_for(lately.moved(vehicle), HEAD_START, Vec2::ZERO) - self.shift;
                self.shift += (gap * (EASE_RATE * seconds).min(1.0)).clamp_length_max(TOP_SPEED * seconds);
            }
        }
    }
}

/// What the scene is about, in points: each path, and the trail that a view has been framed round. While
/// one is wholly in sight, it is better to break an arrow than to slide it off the stage.
fn subjects(painting: &Painting, selected_id: usize) -> Vec<Region> {
    let projection = painting.projection;
    let spot = |point: &Vec2| Region::around(projection.to_picture(*point), 0.0);
    let both = |one: Region, other: Region| one.joined(other);
    let mut subjects = Vec::new();
    for path in painting.snapshot.world.environment.paths.iter() {
        let round_the_spine = path.points.iter().map(spot).reduce(both);
        subjects.extend(round_the_spine.map(|region| region.grown(path.radius * projection.scale)));
    }
    let view = painting.request.view;
    if view.trails && view.frame.is_some() {
        let footprints = painting.snapshot.trail.iter();
        let trail = footprints.filter_map(|footprint| footprint.position_of(selected_id));
        subjects.extend(trail.map(|point| spot(&point)).reduce(both));
    }
    subjects
}

/// The shift nearest to `from` that puts `thing` inside `room`; or, if it is too large, that fills the room with it.
fn fitted(from: Vec2, thing: Region, room: Region) -> Vec2 {
    let shifts = Region::between(room.min - thing.min, room.max - thing.max);
    if shifts.size().is_finite() { from.clamp(shifts.min, shifts.max) } else { Vec2::ZERO }
}
