//! Results on paper, offered only while their assumptions hold.

use glam::Vec2;

use crate::math::vector::unit;
use crate::params::{Params, Value};
use crate::scene::combine::Combine;
use crate::scene::group::Group;
use crate::scene::measure::Measure;
use crate::sim::world::World;

pub struct Prediction {
    pub formula: &'static str,
    pub value: f32,
    /// What to hold it against.
    pub measure: Option<Measure>,
    /// The centre and radius of a circle that shows it on the stage.
    pub circle: Option<(Vec2, f32)>,
}

/// For a group's first vehicle. All assume one behaviour at full weight, and nothing in the way.
pub fn predictions(world: &World, group: usize) -> Vec<Prediction> {
    let (settings, crowd) = (&world.scene.groups[group], &world.groups[group]);
    let links: Vec<_> = settings.active_links().map(|(_, link)| link).collect();
    let (&[link], Some(body)) = (&links[..], crowd.bodies.first()) else { return Vec::new() };
    let Group { max_speed: top, mass, max_force, min_speed, combine, .. } = *settings;
    let plain = min_speed == 0.0 && combine != Combine::Normalised && world.environment.solids.is_empty();
    if !plain || link.settings.weight != 1.0 || max_force == 0.0 || top == 0.0 {
        return Vec::new();
    }
    let (most, response) = (max_force / mass, settings.response_time.max(world.scene.dt()));
    let number = |key| link.get(key).and_then(|value| value.number()).unwrap_or_default() as f32;
    // A run straight at a target that has not moved since.
    let still = world.target.body.velocity == Vec2::ZERO;
    let approach =
        crowd.stats.approach.filter(|it| still && it.axis.perp_dot(it.began.velocity).abs() < 0.02 * top);
    let mut found = Vec::new();
    let mut predict =
        |formula, value, measure, circle| found.push(Prediction { formula, value, measure, circle });

    match (link.behaviour.kind(), approach) {
        ("seek", Some(run)) => {
            let run_up = run.goal.distance(run.began.position);
            let needs = (top * top - run.began.velocity.length_squared()) / (2.0 * most);
            let at_top_speed = needs < 0.01 || run_up >= needs + 3.0 * top * response;
            if at_top_speed && top / response >= most {
                let distance = top * top / (2.0 * most);
                predict(
                    "stopping distance V² / 2a",
                    distance,
                    Some(Measure::Overshoot),
                    Some((run.goal, distance)),
                );
            }
        }
        ("arrive", Some(run)) if link.get("profile") == Some(Value::Text("ramp".into())) => {
            let (radius, start) = (number("slowing_radius"), run.goal.distance(run.began.position));
            // Entering the critical ramp at top speed, the hardest braking is V / 2eτ.
            if top / (2.0 * std::f32::consts::E * response) <= most {
                let critical = 4.0 * top * response;
                predict("critical radius 4 V τ", critical, None, Some((run.goal, critical)));
            }
            if run.began.velocity == Vec2::ZERO
                && start <= radius
                && top * start / (radius * response) <= most
            {
                let damping = (radius / (top * response)).sqrt() / 2.0;
                let decay = std::f32::consts::PI * damping / (1.0 - damping * damping).max(0.0).sqrt();
                predict(
                    "a damped spring's overshoot",
                    start * libm::expf(-decay),
                    Some(Measure::Overshoot),
                    None,
                );
            }
        }
        ("thrust", _) if number("angle").abs() == 90.0 && body.velocity.length() >= 0.99 * top => {
            let radius = top * top / most;
            let centre = body.position + unit(body.velocity).perp() * radius * number("angle").signum();
            predict("turning circle V² / a", radius, Some(Measure::TurningRadius), Some((centre, radius)));
        }
        ("thrust", _) if number("angle") == 0.0 && body.velocity.length() < 0.99 * top => {
            predict("acceleration F / m", most, Some(Measure::Acceleration), None);
        }
        _ => {}
    }
    found
}
