//! The scene's target as it runs: on its own motion, or held by the mouse.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::math::vector::{direction, limit};
use crate::model::body::Body;
use crate::model::environment::bounds::Edges;
use crate::scene::data::Scene;
use crate::scene::target::{Motion, TargetSettings};

/// The mouse's ordinary doings, which undo skips.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pointer {
    Move(Vec2),
    /// Takes the target somewhere without giving it any velocity.
    Jump(Vec2),
    Release,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TargetState {
    pub body: Body,
    pub held: bool,
    /// How far the mouse has moved it during this step.
    travel: Vec2,
    /// How far its marker was dragged off its own track.
    pub shift: Vec2,
    /// Summed step by step, so that a change of speed does not make it jump.
    along_line: glam::DVec2,
    phase: f64,
}

impl TargetState {
    pub fn point(&mut self, pointer: Pointer, scene: &Scene) {
        match pointer {
            Pointer::Move(to) if self.held => {
                self.travel += to - self.body.position;
                self.body.position = to;
            }
            Pointer::Move(to) | Pointer::Jump(to) => {
                (self.held, self.travel) = (true, Vec2::ZERO);
                self.body = Body { position: to, velocity: Vec2::ZERO, ..self.body };
            }
            Pointer::Release => {
                (self.held, self.shift) = (false, Vec2::ZERO);
                self.follow_track(scene);
            }
        }
    }

    /// Moves the marker and keeps its velocity, so that a paused prediction goes with it.
    pub fn drag(&mut self, to: Vec2) {
        self.shift += to - self.body.position;
        self.body.position = to;
    }

    pub fn advance(&mut self, scene: &Scene) {
        let (dt, settings) = (scene.dt(), &scene.target);
        self.along_line += settings.velocity.as_dvec2() / f64::from(scene.world.rate);
        self.phase = (self.phase + f64::from(settings.speed * dt / settings.radius).to_degrees()) % 360.0;
        if self.held {
            let blend = 1.0 - libm::expf(-dt / SMOOTHING_TIME);
            self.body.velocity = limit(self.body.velocity.lerp(self.travel / dt, blend), 100_000.0);
            if self.body.velocity.length() < 0.01 {
                self.body.velocity = Vec2::ZERO;
            }
            self.travel = Vec2::ZERO;
            self.body.face_forward(2000.0);
        }
        self.follow_track(scene);
    }

    pub fn follow_track(&mut self, scene: &Scene) {
        if self.held {
            return;
        }
        let TargetSettings { position, motion, velocity, radius, speed, .. } = scene.target;
        let bounds = scene.bounds();
        let growth = bounds.size / scene.world.size;
        let centre = position.map_or(bounds.size / 2.0, |position| position * growth) + self.shift;
        let (once, twice) = (direction(self.phase as f32), direction(2.0 * self.phase as f32));
        (self.body.position, self.body.velocity) = match motion {
            Motion::Still => (centre, Vec2::ZERO),
            Motion::Circle => (centre + once * radius, once.perp() * speed),
            Motion::Eight => {
                (centre + Vec2::new(once.y, twice.y / 2.0) * radius, Vec2::new(once.x, twice.x) * speed)
            }
            Motion::Line if bounds.edges == Edges::Bounce => {
                // A bouncing line is a straight one on a world twice the size, folded over.
                let unfolded = (centre + self.along_line.as_vec2()).rem_euclid(bounds.size * 2.0);
                let back = unfolded.cmpgt(bounds.size);
                (
                    Vec2::select(back, bounds.size * 2.0 - unfolded, unfolded),
                    Vec2::select(back, -velocity, velocity),
                )
            }
            Motion::Line => (bounds.confine(centre + self.along_line.as_vec2(), 0.0), velocity),
        };
        self.body.heading =
            self.body.velocity.try_normalize().or(self.body.heading.try_normalize()).unwrap_or(Vec2::X);
    }
}

/// A hand moves in jerks, and a pursuer that led each jerk would twitch.
const SMOOTHING_TIME: f32 = 0.12;
