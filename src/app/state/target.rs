//! Who holds the target, the scene or the mouse, and what the pointer's comings and goings do to it.

use glam::Vec2;

use crate::params::choice;
use crate::scene::target::OnLeave;
use crate::sim::target::{Pointer, TargetState};

/// The pointer must move this many points to take the target, so that a nudged desk does not.
const TAKES_HOLD: f32 = 10.0;
/// The pointer rests if it stays for this many seconds within [`REST_WOBBLE`] points.
const REST_TIME: f64 = 0.3;
const REST_WOBBLE: f32 = 4.0;

choice! {
    pub enum TargetMode {
        Auto = "Auto",
        Mouse = "Mouse",
        Pinned = "Pinned",
    }
}

/// Whether the mouse leads, and if not, what it would take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    /// Nothing in the scene would notice it.
    Unheeded,
    /// It would lead if it were switched on.
    Off,
    /// It will lead as soon as it moves on the stage.
    Ready,
    Leading,
    Pinned,
}

impl Lead {
    pub fn is_open_to_the_mouse(self) -> bool {
        matches!(self, Self::Ready | Self::Leading | Self::Pinned)
    }
}

/// A place on the stage.
#[derive(Clone, Copy, Debug)]
pub struct StagePoint {
    pub screen: Vec2,
    pub world: Vec2,
}

/// How near the pointer is to leading the target.
#[derive(Clone, Copy)]
enum Hold {
    /// It is off the stage, or the target is frozen.
    Away,
    /// It came onto the stage here, and has not moved far yet.
    Arrived(Vec2),
    /// The mouse was switched on, and takes hold wherever it is.
    Invited,
    Leading,
}

#[derive(Clone, Copy)]
struct Lingering {
    at: StagePoint,
    since: f64,
}

pub struct TargetControl {
    mode: TargetMode,
    /// Whether moving the pointer turns Auto into Mouse.
    is_eager: bool,
    hold: Hold,
    lingering: Option<Lingering>,
    /// Where the target goes when the pointer leaves, and where it is pinned.
    rest: Option<Vec2>,
}

impl TargetControl {
    pub fn new(is_eager: bool) -> Self {
        Self { mode: TargetMode::Auto, is_eager, hold: Hold::Away, lingering: None, rest: None }
    }

    pub fn mode(&self) -> TargetMode {
        self.mode
    }

    pub fn lead(&self) -> Lead {
        match (self.mode, self.hold) {
            (TargetMode::Pinned, _) => Lead::Pinned,
            (TargetMode::Mouse, Hold::Leading) => Lead::Leading,
            (TargetMode::Mouse, _) => Lead::Ready,
            (TargetMode::Auto, _) if self.is_eager => Lead::Ready,
            (TargetMode::Auto, _) => Lead::Off,
        }
    }

    /// Having chosen Auto, the teacher can point without taking the target back.
    pub fn choose(&mut self, mode: TargetMode, target: &TargetState) {
        let stays = mode == TargetMode::Pinned || (mode == TargetMode::Mouse && target.held);
        let rest = stays.then_some(target.body.position);
        *self = Self { mode, is_eager: false, hold: Hold::Invited, lingering: None, rest };
    }

    pub fn note_dragged_to(&mut self, point: Vec2) {
        self.rest = (self.mode != TargetMode::Auto).then_some(point);
    }

    /// A finger is never a nudged desk, so it takes hold at once. The target stays where it lifts.
    pub fn note_finger(&mut self, finger: StagePoint) {
        if self.mode != TargetMode::Mouse && !self.is_eager {
            return;
        }
        if !matches!(self.hold, Hold::Leading) {
            self.hold = Hold::Invited;
        }
        self.lingering = None;
        self.rest = Some(finger.world);
    }

    /// While paused, replaying, panning or using a tool, the target stays as it is.
    pub fn freeze(&mut self, target: &TargetState) {
        if matches!(self.hold, Hold::Leading) {
            self.rest = Some(target.body.position);
        }
        self.let_go();
    }

    fn let_go(&mut self) {
        self.hold = Hold::Away;
        self.lingering = None;
    }

    /// What to tell the world, given where the pointer is now.
    pub fn follow(
        &mut self,
        pointer: Option<StagePoint>,
        target: &TargetState,
        on_leave: OnLeave,
        now: f64,
    ) -> Option<Pointer> {
        let may_lead = self.mode == TargetMode::Mouse || self.is_eager;
        match pointer {
            Some(pointer) if may_lead => self.lead_to(pointer, target, now),
            _ => {
                self.let_go();
                if self.mode == TargetMode::Mouse && on_leave == OnLeave::Auto && target.held {
                    *self = Self::new(true);
                }
                self.settle(target)
            }
        }
    }

    fn lead_to(&mut self, pointer: StagePoint, target: &TargetState, now: f64) -> Option<Pointer> {
        let was_leading = match self.hold {
            Hold::Away => {
                self.hold = Hold::Arrived(pointer.screen);
                return self.settle(target);
            }
            Hold::Arrived(at) if at.distance(pointer.screen) < TAKES_HOLD => return self.settle(target),
            Hold::Arrived(_) | Hold::Invited => false,
            Hold::Leading => true,
        };
        self.watch_for_a_rest(pointer, now);
        self.mode = TargetMode::Mouse;
        self.hold = Hold::Leading;
        if !was_leading || !target.held {
            Some(Pointer::Jump(pointer.world))
        } else if pointer.world != target.body.position {
            Some(Pointer::Move(pointer.world))
        } else {
            None
        }
    }

    fn watch_for_a_rest(&mut self, pointer: StagePoint, now: f64) {
        if let Some(lingering) = self.lingering {
            let is_still_there = lingering.at.screen.distance(pointer.screen) <= REST_WOBBLE;
            if now - lingering.since >= REST_TIME {
                // A slow frame can hide a rest, since the pointer is seen only once a frame.
                self.rest = Some(if is_still_there { pointer.world } else { lingering.at.world });
            }
            if is_still_there {
                return;
            }
        }
        self.lingering = Some(Lingering { at: pointer, since: now });
    }

    /// Brings the target to where it belongs while it is not following the pointer.
    fn settle(&self, target: &TargetState) -> Option<Pointer> {
        match self.rest {
            Some(rest) if self.mode != TargetMode::Auto => {
                let is_there = target.held && target.body.position == rest;
                (!is_there).then_some(Pointer::Jump(rest))
            }
            _ => target.held.then_some(Pointer::Release),
        }
    }
}
