//! # Mouse
//!
//! Lets the teacher reach into a scene that has no target of its own. It does nothing until the
//! mouse is switched on, and then it is plain seek or flee, with an arrow of its own, so that the
//! class can tell the teacher's push from the scene's idea.

use super::flee::flee;
use super::seek::seek;
use super::support::prelude::*;

choice! {
    pub enum Effect {
        Attract = "attract",
        Scatter = "scatter",
    }
}

params! {
    /// Be drawn to the mouse or scattered by it, while it is switched on.
    pub struct Mouse {
        /// What the mouse does to the vehicles near it.
        effect: Effect = Effect::Attract;
        /// Further away than this, the mouse is ignored.
        radius: f32 = 250.0, "px", slider 20.0..=1200.0, valid DISTANCE, called "Reach";
    }
}

impl Steer for Mouse {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        if !senses.world.mouse_on {
            return why.nothing("the mouse is switched off");
        }
        let mouse = senses.world.target.position;
        why.zone("reach", mouse, self.radius);
        if mouse.distance(me.position) > self.radius {
            return why.nothing("out of the mouse's reach");
        }
        match self.effect {
            Effect::Attract => {
                let aim = why.vector("aim = mouse", mouse);
                seek(me, aim, why)
            }
            Effect::Scatter => flee(me, mouse, why),
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        match self.effect {
            Effect::Attract => &["if out of the mouse's reach: no force", "force = seek(mouse)"],
            Effect::Scatter => &["if out of the mouse's reach: no force", "force = flee(mouse)"],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_acts_only_while_switched_on() {
        let rig = || Rig::moving(0.0, 0.0).target([50.0, 0.0], [0.0; 2]);
        rig().expect(Mouse::default(), [0.0; 2]);
        let mut on = rig();
        on.world.mouse_on = true;
        on.expect(Mouse { effect: Effect::Scatter, ..Mouse::default() }, [-200.0, 0.0]);
    }
}
