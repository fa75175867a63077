//! How long arrows are drawn. One scale of each kind serves the whole picture.

use super::request::Request;

/// A usual max force, and how many points long it is drawn.
const USUAL_FORCE: f32 = 300.0;
const USUAL_FORCE_LENGTH: f32 = 135.0;
/// However little is usual in a scene, its max force and top speed are no longer than this many points.
const LONGEST_ARROW: f32 = 600.0;
/// A usual top speed, and how many points long it is drawn.
const USUAL_SPEED: f32 = 200.0;
const USUAL_SPEED_LENGTH: f32 = 125.0;
/// Side by side each world is smaller, and so are its arrows.
const SIDE_BY_SIDE_ZOOM: f32 = 0.7;
/// Zero has no logarithm.
const LEAST_AMOUNT: f32 = 1e-3;

#[derive(Clone, Copy)]
pub struct Scales {
    /// Points to a unit of force.
    pub force: f32,
    /// Points to a pixel a second.
    pub velocity: f32,
}

impl Request<'_> {
    /// They change only in doublings, so that a slider is seen to lengthen the arrows.
    pub fn scales(&self) -> Scales {
        let groups = &self.snapshot.world.scene.groups;
        let max_force = groups.iter().map(|group| group.max_force).fold(LEAST_AMOUNT, f32::max);
        let max_speed = groups.iter().map(|group| group.max_speed).fold(LEAST_AMOUNT, f32::max);

        let large_force = self.view.large_force(max_force);
        let force = scale(USUAL_FORCE_LENGTH, self.view.usual_force, large_force, USUAL_FORCE);
        let velocity = scale(USUAL_SPEED_LENGTH, self.view.usual_speed, max_speed, USUAL_SPEED);
        let zoom = self.text_scale * if self.beside().is_some() { SIDE_BY_SIDE_ZOOM } else { 1.0 };
        Scales { force: force * zoom, velocity: velocity * zoom }
    }
}

/// The scale at which what is usual is `length` points long. If the view does not say what is `usual`, it is
/// the `standard`, doubled or halved until it is near the `greatest`.
fn scale(length: f32, usual: Option<f32>, greatest: f32, standard: f32) -> f32 {
    let Some(usual) = usual else {
        let doublings = (greatest / standard).log2().round();
        return length / (standard * doublings.exp2());
    };
    let halvings = (greatest * length / usual / LONGEST_ARROW).log2().ceil().max(0.0);
    length / usual / halvings.exp2()
}
