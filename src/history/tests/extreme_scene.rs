//! Valid scenes whose sizes and places are as far apart as a file can make them.

use glam::{Vec2, vec2};

use super::scenes::random_scene;
use crate::math::random::Rng;
use crate::params::{Kind, ParamType, Spec, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

/// More cells than this would only make a test slow.
const MAX_CELLS_ACROSS: f32 = 40.0;

pub fn extreme_scene(rng: &mut Rng) -> Scene {
    let mut scene = random_scene(rng);
    let sides = [0.1, 1.0, 400.0, 100_000.0];
    scene.world.size = vec2(rng.pick(&sides), rng.pick(&sides));
    scene.world.room = 0.0;
    for field in scene.fields.iter_mut() {
        field.cell = (scene.world.size.max_element() / MAX_CELLS_ACROSS).max(rng.pick(&sides));
    }
    for group in &mut scene.groups {
        // They may be outside the new world.
        group.vehicles = Default::default();
    }
    for part in scene.parts().chain([Part::View]) {
        for spec in scene.part(part).unwrap().specs() {
            if rng.pick(&[true, false])
                && let Some(value) = extreme_value(&spec, scene.world.size, rng)
            {
                scene.change_if_possible(&Change::Set { part, key: spec.key.into(), value });
            }
        }
    }
    assert!(scene.validate().is_ok());
    scene
}

fn extreme_value(spec: &Spec, world_size: Vec2, rng: &mut Rng) -> Option<Value> {
    let points: Vec<Vec2> = (0..4).map(|_| extreme_point(world_size, rng)).collect();
    match (&*spec.key, spec.kind) {
        ("cell" | "room" | "size", _) => None,
        ("hills", _) => Some(vec![[points[0].x, points[0].y, points[1].x.abs()]].to_value()),
        ("spawn" | "exit" | "area", _) => Some(points[..2].to_vec().to_value()),
        (_, Kind::Number) => Some(Value::Number(rng.pick(&[*spec.valid.start(), *spec.valid.end()]))),
        (_, Kind::Point | Kind::Target) => Some(points[0].to_value()),
        (_, Kind::List) => Some(points.to_value()),
        (_, Kind::Choice(words)) => Some(Value::Text(rng.pick(words).into())),
        (_, Kind::Switch) => Some(Value::Switch(true)),
        (
            _,
            Kind::Whole
            | Kind::Text
            | Kind::Colour
            | Kind::Group
            | Kind::Path
            | Kind::Field
            | Kind::Zone
            | Kind::State,
        ) => None,
    }
}

/// In the world, or any number of worlds away.
fn extreme_point(world_size: Vec2, rng: &mut Rng) -> Vec2 {
    let inside = world_size * vec2(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
    let far = vec2(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)) * rng.pick(&[10.0, 1e4, 1e7]);
    rng.pick(&[inside, far, vec2(inside.x, far.y), Vec2::splat(far.x)])
}
