//! The scene's target: on its own motion, or held by the mouse.

use glam::Vec2;

use crate::params::{DISTANCE, SPEED, choice, params};

choice! {
    pub enum Motion {
        Still = "still",
        Line = "line",
        Circle = "circle",
        Eight = "eight",
        Herd = "herd",
    }
}

choice! {
    pub enum OnLeave {
        Rest = "rest",
        Auto = "auto",
    }
}

params! {
    /// The target, while the mouse does not hold it.
    pub struct TargetSettings {
        /// Where it stands or starts, or the centre that it goes round; the world's middle if left out.
        position: Option<Vec2> = None, "px";
        /// How it moves by itself. With `herd` it heads off whoever nears the edge, like a sheepdog.
        motion: Motion = Motion::Still;
        /// Its velocity on a line.
        velocity: Vec2 = Vec2::ZERO, "px/s", valid -100_000.0..=100_000.0;
        /// The radius of its circle, half the width of its eight, or how near it comes when it herds.
        radius: f32 = 200.0, "px", slider 20.0..=500.0, valid DISTANCE, called "Track radius";
        /// Its speed on a circle, about that on an eight, and at most that when it herds.
        speed: f32 = 120.0, "px/s", slider 0.0..=400.0, valid SPEED, called "Target speed";
        /// When the pointer leaves the stage: stay where it last rested, or resume the motion.
        on_leave: OnLeave = OnLeave::Rest;
    }
}
