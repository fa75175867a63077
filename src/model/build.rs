//! What can differ between the vehicles of one group.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pub max_speed: f32,
    pub radius: f32,
    /// Where it is going, for a behaviour whose `target` is `"goal"`.
    pub goal: Option<Vec2>,
}
