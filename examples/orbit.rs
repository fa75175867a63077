//! A behaviour of your own, with sliders, an arrow and its working in Steerlab's window.
//!
//! ```text
//! cargo run --release --example orbit
//! ```

use steerlab::{Error, Explain, Senses, Steer, Target, Vec2, Vehicle, params};

params! {
    /// Go round a target at top speed.
    pub struct Orbit {
        /// What to go round.
        target: Target = Target::Main;
        /// How far from it to keep.
        radius: f32 = 180.0, "px", slider 60.0..=340.0, valid 1.0..=10_000.0;
        /// Which way round.
        clockwise: bool = true;
    }
}

impl Steer for Orbit {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(centre) = senses.locate(&self.target) else { return why.nothing("nothing to go round") };
        why.zone("orbit", centre.position, self.radius);
        let offset = why.vector("offset = centre − position", centre.position - me.position);
        let inward = offset.normalize_or(Vec2::X);
        let along = if self.clockwise { -inward.perp() } else { inward.perp() };

        let error = why.number("error = (distance − radius) / radius", offset.length() / self.radius - 1.0);
        let desired = (along + inward * error).normalize() * me.max_speed;
        let steering =
            me.steer_to(why.vector("desired = unit(along + inward × error) × top speed", desired), why);
        // Without this, the vehicle would have to be off the circle before it turned.
        let pull =
            why.number("pull = mass × speed² / radius", me.mass * me.speed() * me.speed() / self.radius);
        why.vector("force = force above + inward × pull", steering + inward * pull)
    }

    fn pseudocode(&self) -> &'static [&'static str] {
        &["desired = along the circle, leaning to it", "steer to that", "add the pull that a circle needs"]
    }
}

fn main() -> Result<(), Error> {
    steerlab::register::<Orbit>("orbit")?;
    steerlab::open_window(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/orbit.toml"))
}
