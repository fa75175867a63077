//! The scene's target as it runs: on its own motion, or held by the mouse.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::sheepdog;
use crate::math::vector::{direction, limit};
use crate::model::body::Body;
use crate::model::environment::bounds::{Bounds, Edges};
use crate::scene::data::Scene;
use crate::scene::target::{Motion, TargetSettings};

/// A hand moves in jerks, and a pursuer that led each jerk would twitch.
const SMOOTHING_TIME: f32 = 0.12;
/// The highest top speed that a scene may give anything.
const MAX_SPEED: f32 = 100_000.0;
/// The smoothing alone would never quite bring the target to rest.
const REST_SPEED: f32 = 0.01;
/// About the speed of a quick hand. The heading ignores the tremors that are far below it.
const HAND_SPEED: f32 = 2000.0;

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
    /// Whether the mouse holds it.
    pub held: bool,
    /// How far the mouse has moved it during this step.
    travel: Vec2,
    /// How far its marker was dragged off its own track.
    pub shift: Vec2,
    /// How far it has gone on a line. Summed step by step, so that a change of speed does not make it jump.
    along_line: DVec2,
    /// How far round it is on a circle or an eight, in degrees. Summed likewise.
    phase: f64,
    /// Where herding has taken it. That has no track, and goes on from wherever a hand leaves it.
    herding: Option<Body>,
}

impl TargetState {
    pub(super) fn point(&mut self, pointer: Pointer, scene: &Scene) {
        match pointer {
            Pointer::Move(to) if self.held => {
                self.travel += to - self.body.position;
                self.body.position = to;
            }
            Pointer::Move(to) | Pointer::Jump(to) => {
                self.held = true;
                self.travel = Vec2::ZERO;
                self.body.position = to;
                self.body.velocity = Vec2::ZERO;
            }
            Pointer::Release => {
                self.held = false;
                self.shift = Vec2::ZERO;
                self.follow_track(scene);
            }
        }
    }

    /// Moves the marker and keeps its velocity, so that a paused prediction goes with it.
    pub(super) fn drag(&mut self, to: Vec2) {
        self.shift += to - self.body.position;
        self.body.position = to;
        if let Some(dog) = &mut self.herding {
            dog.position = to;
        }
    }

    pub(super) fn advance<'a>(&mut self, scene: &Scene, vehicles: impl Iterator<Item = &'a Body>) {
        let settings = &scene.target;
        let dt = scene.dt();
        self.along_line += settings.velocity.as_dvec2() / f64::from(scene.world.rate);
        let turn = f64::from(settings.speed * dt / settings.radius).to_degrees();
        self.phase = (self.phase + turn) % 360.0;
        if self.held {
            self.follow_mouse(dt);
        }
        self.herding = match settings.motion {
            Motion::Herd if self.held => Some(self.body),
            Motion::Herd => Some(sheepdog::step(self.body, vehicles, settings, scene.bounds().region(), dt)),
            Motion::Still | Motion::Line | Motion::Circle | Motion::Eight => None,
        };
        self.follow_track(scene);
    }

    /// The mouse has moved it already, so this only works out its velocity and heading.
    fn follow_mouse(&mut self, dt: f32) {
        let blend = 1.0 - libm::expf(-dt / SMOOTHING_TIME);
        let velocity = limit(self.body.velocity.lerp(self.travel / dt, blend), MAX_SPEED);
        self.body.velocity = if velocity.length() < REST_SPEED { Vec2::ZERO } else { velocity };
        self.body.face_forward(HAND_SPEED);
        self.travel = Vec2::ZERO;
    }

    /// Puts it where its own motion has it now, unless the mouse holds it.
    pub(super) fn follow_track(&mut self, scene: &Scene) {
        if self.held {
            return;
        }
        let (position, velocity) = self.on_track(scene);
        // At rest it keeps its last heading. At the very start it has none.
        let last_heading = self.body.heading.try_normalize().unwrap_or(Vec2::X);
        let heading = velocity.try_normalize().unwrap_or(last_heading);
        self.body = Body { position, velocity, heading };
    }

    /// One lap of its circle or eight, degree by degree. Other motions have no lap, and nor has the mouse.
    pub(crate) fn route(&self, scene: &Scene) -> Vec<Vec2> {
        if self.held || !matches!(scene.target.motion, Motion::Circle | Motion::Eight) {
            return Vec::new();
        }
        let at_phase = |degrees: u16| Self { phase: f64::from(degrees), ..*self };
        (0..=360).map(|degrees| at_phase(degrees).on_track(scene).0).collect()
    }

    /// Its position and velocity.
    fn on_track(&self, scene: &Scene) -> (Vec2, Vec2) {
        let TargetSettings { position, motion, velocity, radius, speed, .. } = scene.target;
        let bounds = scene.bounds();
        let home = match position {
            // A world that has grown to give its vehicles room takes the target with it.
            Some(position) => position * (bounds.size / scene.world.size),
            None => bounds.size / 2.0,
        };
        let centre = home + self.shift;
        let round = direction(self.phase as f32);
        match motion {
            Motion::Still => (centre, Vec2::ZERO),
            Motion::Herd => self.herding.map_or((centre, Vec2::ZERO), |dog| (dog.position, dog.velocity)),
            Motion::Circle => (centre + round * radius, round.perp() * speed),
            Motion::Eight => {
                // It goes up and down twice for each time that it goes across.
                let twice = direction(2.0 * self.phase as f32);
                let offset = Vec2::new(round.y, twice.y / 2.0);
                (centre + offset * radius, Vec2::new(round.x, twice.x) * speed)
            }
            Motion::Line => {
                let unconfined = centre + self.along_line.as_vec2();
                match bounds.edges {
                    Edges::Bounce => bounce(unconfined, velocity, bounds),
                    Edges::Wrap | Edges::Open => (bounds.confine(unconfined, 0.0), velocity),
                }
            }
        }
    }
}

/// A bouncing line is a straight one on a world twice the size, folded over.
fn bounce(position: Vec2, velocity: Vec2, bounds: Bounds) -> (Vec2, Vec2) {
    let doubled = bounds.size * 2.0;
    let unfolded = position.rem_euclid(doubled);
    let is_returning = unfolded.cmpgt(bounds.size);
    let position = Vec2::select(is_returning, doubled - unfolded, unfolded);
    let velocity = Vec2::select(is_returning, -velocity, velocity);
    (position, velocity)
}
