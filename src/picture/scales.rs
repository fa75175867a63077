//! How long arrows are drawn. One scale of each kind serves the whole picture.

use super::request::Request;

/// A usual max force, and how many points long it is drawn.
const USUAL_FORCE: f32 = 300.0;
const USUAL_FORCE_LENGTH: f32 = 135.0;
/// However small a scene's usual force, its max force is no longer than this many points.
const LONGEST_FORCE: f32 = 600.0;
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

        let force = match self.view.usual_force {
            Some(usual) => halved_until_it_fits(USUAL_FORCE_LENGTH / usual, max_force),
            None => USUAL_FORCE_LENGTH / nearest_doubling(max_force, USUAL_FORCE),
        };
        let velocity = USUAL_SPEED_LENGTH / nearest_doubling(max_speed, USUAL_SPEED);
        let zoom = self.text_scale * if self.beside().is_some() { SIDE_BY_SIDE_ZOOM } else { 1.0 };
        Scales { force: force * zoom, velocity: velocity * zoom }
    }
}

/// `usual`, doubled or halved until it is near `amount`.
fn nearest_doubling(amount: f32, usual: f32) -> f32 {
    usual * (amount / usual).log2().round().exp2()
}

fn halved_until_it_fits(scale: f32, max_force: f32) -> f32 {
    let halvings = (max_force * scale / LONGEST_FORCE).log2().ceil().max(0.0);
    scale / halvings.exp2()
}
