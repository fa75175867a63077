//! Moves a group whose bodies are more than plain points.

use std::sync::Arc;

use glam::Vec2;

use super::driver;
use super::locomotion::{Demand, Locomotion};
use super::motion::move_by;
use super::world::World;
use crate::behaviours::support::perception::Perception;
use crate::behaviours::support::target::Target;
use crate::model::chassis::{BodyKind, Controls, Turn};
use crate::scene::group::Group;

/// `steering_of` gives the force and the turn for a place. `before` still holds the world from before the step.
pub fn integrate(
    world: &mut World,
    index: usize,
    before: &Perception,
    steering_of: impl Fn(usize) -> (Vec2, Option<Turn>),
) {
    let group = &world.scene.groups[index];
    let dt = world.scene.dt();
    let locomotion = Locomotion { group, environment: &world.environment, dt };
    let goals: Vec<_> = (0..group.state_count()).map(|state| goal_of_cars(group, state)).collect();
    let state = &mut world.groups[index];
    let bodies = Arc::make_mut(&mut state.bodies);
    let all_controls = Arc::make_mut(&mut state.controls);
    all_controls.resize(bodies.len(), Controls::default());

    for (place, (body, controls)) in bodies.iter_mut().zip(all_controls).enumerate() {
        let me = group.vehicle(*body, state.builds.of(group, place), 0, dt);
        let (force, turn) = steering_of(place);
        let goal = &goals[state.minds.get(place).map_or(0, |mind| mind.state)];
        let demand = Demand { force, turn, goal: locate(goal.as_ref(), before, index, place) };
        *body = locomotion.respond(&me, demand, controls);
        move_by(body, body.velocity * dt, me.radius, &world.environment);
        if locomotion.faces_its_velocity(turn) {
            body.face_forward(me.max_speed);
        }
    }
}

/// What its vehicles mean to reach in a state. No other body needs to know.
pub fn goal_of_cars(group: &Group, state: usize) -> Option<Target> {
    let (target, approaches) = group.goal_in(state)?;
    (approaches && group.body == BodyKind::Car).then_some(target)
}

pub fn locate(goal: Option<&Target>, perception: &Perception, group: usize, place: usize) -> Option<Vec2> {
    let member = perception.groups[group].index.at_place(place)?;
    Some(perception.locate(goal?, group, member)?.position)
}

/// Ends a step, once walls and other bodies have had their say.
pub fn keep_cars_from_slipping(world: &mut World) {
    for (group, state) in world.scene.groups.iter().zip(&mut world.groups) {
        if group.body == BodyKind::Car {
            for car in state.bodies_mut() {
                driver::grip(car);
            }
        }
    }
}
