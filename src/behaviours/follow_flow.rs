//! # Follow flow
//!
//! The floor is covered with arrows, and the vehicle wants to go at top speed the way the one below
//! it points. All the knowledge is in the field, so a thousand vehicles cost no more thought than
//! one. That is why strategy games move armies like this.
//!
//! A vehicle needs time to turn, and so swings wide at bends. Reading the cell that it will reach
//! after *look ahead* seconds makes up for that. Looking further ahead than its response time, it
//! cuts inside every bend instead, and so spirals into the eye of an eddy and stays there.
//!
//! A terrain field has routes for each size of body, and finer arrows near solids. The vehicle reads
//! those for its own size, and does not look ahead through a wall, where the way is another.
//! With `smoothing` it answers its arrow late, and may swing to and fro past a door or the goal for ever.

use super::support::prelude::*;
use crate::model::environment::flow::Source;
use crate::params::FieldName;

params! {
    /// Go the way that a field points.
    pub struct FollowFlow {
        /// Which field; the scene's first if left out.
        field: FieldName = FieldName::default();
        /// Read the cell this far ahead. At 0, read the cell below. Beyond the response time, eddies trap it.
        look_ahead: f32 = 0.0, "s", slider 0.0..=1.5, valid LOOK_AHEAD;
    }
}

impl Steer for FollowFlow {
    type State = ();
    const TRAVELS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let environment = senses.environment();
        let Some(flow) = environment.flow(&self.field) else { return why.nothing("there is no field") };
        let mut look_ahead = self.look_ahead;
        if look_ahead > 0.0
            && flow.routes(me.radius).is_some()
            && let Some(hit) =
                environment.solids.sweep_circle(me.position, me.velocity * look_ahead, me.radius)
        {
            look_ahead = why.number("look ahead, as far as the first solid", look_ahead * hit.fraction);
        }
        let ahead = me.future(look_ahead);
        if look_ahead > 0.0 {
            why.line(me.position, ahead);
            why.future(ahead);
        }
        let future = environment.bounds.confine(ahead, 0.0);
        let reading = flow.read(future, me.radius, &environment.solids);
        if let Some(square) = flow.square_read(&reading, me.radius) {
            why.note(|| Note::Cell(square, reading.direction));
        }

        let label = match reading.source {
            Source::Cell(_) | Source::Patch(_) => "the cell's direction",
            Source::Cramped(_) => "no room here: the direction away from the solid",
            Source::Outside => "no field here: the direction back to it",
        };
        let arrow = why.vector(label, reading.direction);
        let desired = why.vector("desired = direction × top speed", arrow * me.max_speed);
        me.steer_to(desired, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "future = position + velocity × look ahead",
            "direction = the field's arrow at future",
            "desired = direction × top speed",
            STEER_TO,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;
    use crate::model::environment::field::{Field, Pattern};
    use crate::model::environment::flow::{Flow, Setting};

    #[test]
    fn it_turns_its_velocity_toward_the_cell_s_arrow() {
        let mut rig = Rig::moving(100.0, 0.0);
        let field = Field { kind: Pattern::Uniform, angle: 90.0, ..Field::default() };
        let bounds = rig.world.environment.bounds;
        let solids = &rig.world.environment.solids;
        let flow = Flow::new(
            &field,
            Setting { bounds, world_seed: 1, solids, target: Vec2::ZERO, scripted: &[], radii: &[] },
        );
        rig.world.environment.flows.push(flow.into());
        rig.expect(FollowFlow::default(), [-200.0, 200.0]);
    }
}
