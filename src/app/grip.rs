//! Who holds the target, the scene or the mouse, and what the pointer's comings and goings do to it.

use glam::Vec2;

use crate::params::choice;
use crate::scene::target::OnLeave;
use crate::sim::target::{Pointer, TargetState};

/// The pointer must move this many points to take the target, so that a nudged desk does not.
const TAKES_HOLD: f32 = 10.0;
const REST_TIME: f64 = 0.3;
const REST_WOBBLE: f32 = 4.0;

choice! {
    pub enum Grip {
        Auto = "Auto",
        Mouse = "Mouse",
        Pinned = "Pinned",
    }
}

/// The pointer on the stage.
#[derive(Clone, Copy)]
pub struct Spot {
    pub screen: Vec2,
    pub world: Vec2,
}

pub struct TargetGrip {
    pub grip: Grip,
    /// Whether moving the pointer turns Auto into Mouse.
    eager: bool,
    /// Where the pointer was when it came onto the stage, or when the target was thawed.
    anchor: Option<Vec2>,
    following: bool,
    /// Where the pointer is lingering, and since when.
    lingering: Option<(Spot, f64)>,
    /// Where the target goes when the pointer leaves, and where it is pinned.
    rest: Option<Vec2>,
}

impl Default for TargetGrip {
    fn default() -> Self {
        Self::new(false)
    }
}

impl TargetGrip {
    pub fn new(eager: bool) -> Self {
        Self { grip: Grip::Auto, eager, anchor: None, following: false, lingering: None, rest: None }
    }

    /// Having chosen Auto, the teacher can point without taking the target back.
    pub fn choose(&mut self, grip: Grip, target: &TargetState) {
        let rest =
            (grip == Grip::Pinned || (grip == Grip::Mouse && target.held)).then_some(target.body.position);
        // Switched on by key, the mouse takes hold where it is.
        *self = Self { grip, rest, anchor: Some(Vec2::MAX), ..Self::new(false) };
    }

    pub fn dragged_to(&mut self, point: Vec2) {
        self.rest = (self.grip != Grip::Auto).then_some(point);
    }

    /// While paused, replaying, panning or using a tool, the target stays as it is.
    pub fn freeze(&mut self, target: &TargetState) {
        if std::mem::take(&mut self.following) {
            self.rest = Some(target.body.position);
        }
        (self.anchor, self.lingering) = (None, None);
    }

    /// What to tell the world, given where the pointer is now.
    pub fn update(
        &mut self,
        pointer: Option<Spot>,
        target: &TargetState,
        on_leave: OnLeave,
        now: f64,
    ) -> Option<Pointer> {
        let Some(spot) = pointer.filter(|_| self.grip == Grip::Mouse || self.eager) else {
            (self.anchor, self.lingering, self.following) = (None, None, false);
            if self.grip == Grip::Mouse && on_leave == OnLeave::Auto && target.held {
                *self = Self::new(true);
            }
            return self.settle(target);
        };
        if !self.following && self.anchor.get_or_insert(spot.screen).distance(spot.screen) < TAKES_HOLD {
            return self.settle(target);
        }
        match self.lingering {
            Some((first, since)) if first.screen.distance(spot.screen) <= REST_WOBBLE => {
                self.rest = if now - since >= REST_TIME { Some(spot.world) } else { self.rest };
            }
            // A slow frame can hide a rest, since the pointer is seen only once a frame.
            Some((first, since)) if now - since >= REST_TIME => {
                (self.rest, self.lingering) = (Some(first.world), Some((spot, now)))
            }
            _ => self.lingering = Some((spot, now)),
        }
        self.grip = Grip::Mouse;
        if !std::mem::replace(&mut self.following, true) || !target.held {
            return Some(Pointer::Jump(spot.world));
        }
        (spot.world != target.body.position).then_some(Pointer::Move(spot.world))
    }

    /// Brings the target to where it belongs while it is not following the pointer.
    fn settle(&self, target: &TargetState) -> Option<Pointer> {
        match self.rest.filter(|_| self.grip != Grip::Auto) {
            Some(rest) => (!target.held || target.body.position != rest).then_some(Pointer::Jump(rest)),
            None => target.held.then_some(Pointer::Release),
        }
    }
}
