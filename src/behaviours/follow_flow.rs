//! # Follow flow
//!
//! The floor is covered with arrows, and the vehicle wants to go at top speed the way the one below
//! it points. All the knowledge is in the field, so a thousand vehicles cost no more thought than
//! one. That is why strategy games move armies like this.
//!
//! A vehicle needs time to turn, and so swings wide at bends. Reading the cell that it will reach
//! after *look ahead* seconds makes up for that.

use super::support::prelude::*;
use crate::params::FieldName;

params! {
    /// Go the way that a field points.
    pub struct FollowFlow {
        /// Which field; the scene's first if left out.
        field: FieldName = FieldName::default();
        /// Read the cell this far ahead. At 0, read the cell below.
        look_ahead: f32 = 0.0, "s", slider 0.0..=1.5, valid LOOK_AHEAD;
    }
}

impl Steer for FollowFlow {
    type State = ();
    const SMOOTHING: f32 = AGAINST_FLICKER;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let environment = senses.environment();
        let Some(flow) = environment.flow(&self.field) else { return why.nothing("there is no field") };
        let future = environment.bounds.confine(me.future(self.look_ahead), 0.0);
        let cell = flow.cell_at(future);
        why.note(|| Note::Area("".into(), flow.square(cell)));

        let arrow = why.vector("the cell's direction", flow.directions[cell]);
        let desired = why.vector("desired = direction × top speed", arrow * me.max_speed);
        me.steer_to(desired, why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;
    use crate::model::environment::field::{Field, Flow, Pattern};

    #[test]
    fn it_turns_its_velocity_toward_the_cell_s_arrow() {
        let mut rig = Rig::moving(100.0, 0.0);
        let field = Field { kind: Pattern::Uniform, angle: 90.0, ..Field::default() };
        let flow = Flow::new(&field, vec2(80.0, 80.0), 1, &rig.world.environment.solids, Vec2::ZERO);
        rig.world.environment.flows.push(flow.into());
        rig.expect(FollowFlow::default(), [-200.0, 200.0]);
    }
}
