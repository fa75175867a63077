//! Results on paper, offered only while their assumptions hold.
//!
//! V is the top speed, a the max force over the mass, and τ the response time.

use std::f32::consts::{E, PI};

use glam::Vec2;

use crate::behaviours::arrive::Profile;
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::catalogue::Behaviour;
use crate::math::vector::unit;
use crate::model::body::Body;
use crate::scene::combine::Combine;
use crate::scene::group::Group;
use crate::scene::measure::Measure;
use crate::sim::stats::Approach;
use crate::sim::world::World;

/// As a share of V. A run that begins with less sideways speed than this counts as straight.
const MAX_DRIFT: f32 = 0.02;

/// As a share of V. Rounding keeps a vehicle a little under its top speed.
const NEARLY_TOP_SPEED: f32 = 0.99;

/// In response times. After three, 95% of a difference in speed is gone.
const SETTLING_TIME: f32 = 3.0;

/// In pixels. A vehicle that needs less room than this to reach its top speed has it already.
const NO_RUN_UP: f32 = 0.01;

pub struct Prediction {
    pub formula: &'static str,
    pub value: f32,
    /// What to hold it against.
    pub measure: Option<Measure>,
    /// The centre and radius of a circle that shows it on the stage.
    pub circle: Option<(Vec2, f32)>,
}

/// The three numbers that the formulas are made of.
#[derive(Clone, Copy)]
struct Dynamics {
    top_speed: f32,
    max_acceleration: f32,
    response_time: f32,
}

/// For a group's first vehicle. All assume one behaviour at full weight, and nothing in the way.
pub fn predictions(world: &World, group: usize) -> Vec<Prediction> {
    let settings = &world.scene.groups[group];
    let state = &world.groups[group];
    let Some(behaviour) = only_behaviour(settings) else { return Vec::new() };
    let Some(body) = state.bodies.first() else { return Vec::new() };
    if !moves_freely(settings) || !world.environment.solids.is_empty() {
        return Vec::new();
    }
    let dynamics = Dynamics {
        top_speed: settings.max_speed,
        max_acceleration: settings.max_force / settings.mass,
        response_time: settings.response_time.max(world.scene.dt()),
    };
    let approach = straight_approach(world, group);

    let mut predictions = Vec::new();
    let Behaviour::BuiltIn(behaviour) = behaviour else { return predictions };
    match (behaviour, approach) {
        (BuiltIn::Seek(_), Some(approach)) => predictions.extend(stopping_distance(dynamics, &approach)),
        (BuiltIn::Arrive(arrive), Some(approach)) if arrive.profile == Profile::Ramp => {
            predictions.extend(critical_radius(dynamics, &approach));
            predictions.extend(spring_overshoot(dynamics, &approach, arrive.slowing_radius));
        }
        (BuiltIn::Thrust(thrust), _) => {
            predictions.extend(turning_circle(dynamics, body, thrust.angle));
            predictions.extend(acceleration(dynamics, body, thrust.angle));
        }
        // Nothing else has a simple result on paper.
        _ => {}
    }
    predictions
}

/// The group's behaviour, if just one takes part, and that at full weight and without lag.
fn only_behaviour(group: &Group) -> Option<&Behaviour> {
    let links: Vec<_> = group.active_links().collect();
    match links[..] {
        [(_, link)] if link.settings.weight == 1.0 && link.settings.smoothing == 0.0 => Some(&link.behaviour),
        _ => None,
    }
}

/// Whether it can move at all, and does so by the behaviour's own force.
fn moves_freely(group: &Group) -> bool {
    let can_move = group.is_plain_point() && group.max_force != 0.0 && group.max_speed != 0.0;
    // A state may lower the top speed, or switch the behaviour off.
    let is_always_alike = group.states.is_empty() && !group.varies();
    can_move && is_always_alike && group.can_stop() && group.combine != Combine::Normalised
}

/// A run straight at a target that has not moved since.
fn straight_approach(world: &World, group: usize) -> Option<Approach> {
    let approach = world.groups[group].stats.approach?;
    let target_is_still = world.target.body.velocity == Vec2::ZERO;
    let drift = approach.axis.perp_dot(approach.began.velocity).abs();
    let is_straight = drift < MAX_DRIFT * world.scene.groups[group].max_speed;
    if target_is_still && is_straight { Some(approach) } else { None }
}

/// Holds if seek passes the target at top speed, and then brakes with all its force.
fn stopping_distance(dynamics: Dynamics, approach: &Approach) -> Option<Prediction> {
    let Dynamics { top_speed, max_acceleration, response_time } = dynamics;
    let run_up = approach.goal.distance(approach.began.position);
    let run_up_needed =
        (top_speed * top_speed - approach.began.velocity.length_squared()) / (2.0 * max_acceleration);
    let reaches_top_speed =
        run_up_needed < NO_RUN_UP || run_up >= run_up_needed + SETTLING_TIME * top_speed * response_time;
    let brakes_fully = top_speed / response_time >= max_acceleration;
    if !reaches_top_speed || !brakes_fully {
        return None;
    }
    let distance = top_speed * top_speed / (2.0 * max_acceleration);
    Some(Prediction {
        formula: "stopping distance V² / 2a",
        value: distance,
        measure: Some(Measure::Overshoot),
        circle: Some((approach.goal, distance)),
    })
}

/// The least slowing radius with no overshoot. Holds if the force is never cut short.
fn critical_radius(dynamics: Dynamics, approach: &Approach) -> Option<Prediction> {
    let Dynamics { top_speed, max_acceleration, response_time } = dynamics;
    // Entering the critical ramp at top speed, the hardest braking is V / 2eτ.
    let hardest_braking = top_speed / (2.0 * E * response_time);
    if hardest_braking > max_acceleration {
        return None;
    }
    let radius = 4.0 * top_speed * response_time;
    Some(Prediction {
        formula: "critical radius 4 V τ",
        value: radius,
        measure: None,
        circle: Some((approach.goal, radius)),
    })
}

/// Holds from rest inside the slowing radius, if the force is never cut short.
fn spring_overshoot(dynamics: Dynamics, approach: &Approach, radius: f32) -> Option<Prediction> {
    let Dynamics { top_speed, max_acceleration, response_time } = dynamics;
    let stretch = approach.goal.distance(approach.began.position);
    let hardest_pull = top_speed * stretch / (radius * response_time);
    if approach.began.velocity != Vec2::ZERO || stretch > radius || hardest_pull > max_acceleration {
        return None;
    }
    let damping = (radius / (top_speed * response_time)).sqrt() / 2.0;
    let decay = PI * damping / (1.0 - damping * damping).max(0.0).sqrt();
    Some(Prediction {
        formula: "a damped spring's overshoot",
        value: stretch * libm::expf(-decay),
        measure: Some(Measure::Overshoot),
        circle: None,
    })
}

/// Holds at top speed, under a force straight across the motion.
fn turning_circle(dynamics: Dynamics, body: &Body, angle: f32) -> Option<Prediction> {
    if angle.abs() != 90.0 || !is_at_top_speed(dynamics, body) {
        return None;
    }
    let radius = dynamics.top_speed * dynamics.top_speed / dynamics.max_acceleration;
    let centre = body.position + unit(body.velocity).perp() * radius * angle.signum();
    Some(Prediction {
        formula: "turning circle V² / a",
        value: radius,
        measure: Some(Measure::TurningRadius),
        circle: Some((centre, radius)),
    })
}

/// Holds below top speed, under a force straight ahead.
fn acceleration(dynamics: Dynamics, body: &Body, angle: f32) -> Option<Prediction> {
    if angle != 0.0 || is_at_top_speed(dynamics, body) {
        return None;
    }
    Some(Prediction {
        formula: "acceleration F / m",
        value: dynamics.max_acceleration,
        measure: Some(Measure::Acceleration),
        circle: None,
    })
}

fn is_at_top_speed(dynamics: Dynamics, body: &Body) -> bool {
    body.velocity.length() >= NEARLY_TOP_SPEED * dynamics.top_speed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::document::Document;
    use crate::history::run::Run;
    use crate::params::Value;

    /// What is predicted for a bundled scene, once it has taken a step.
    fn predicted(name: &str, settings: &[(String, Value)]) -> Vec<f32> {
        let scene = Document::open(name.as_ref()).unwrap().playable(1).unwrap().scene;
        let mut run = Run::new(std::sync::Arc::new(scene.with(settings).unwrap()));
        run.play_to(1).unwrap();
        predictions(&run.world, 0).iter().map(|prediction| prediction.value.round()).collect()
    }

    #[test]
    fn the_physics_scenes_get_their_results_on_paper() {
        // 240² / (2 × 120); 200² / 200; 80 / 1; 4 × 400 × 1, and 16.3% of 300.
        assert_eq!(predicted("stopping", &[]), [240.0]);
        assert_eq!(predicted("turning-circle", &[]), [200.0]);
        assert_eq!(predicted("thrust", &[]), [80.0]);
        assert_eq!(predicted("spring", &[]), [1600.0, 49.0]);
    }

    #[test]
    fn nothing_is_predicted_for_a_behaviour_at_half_weight() {
        let half_weight = ("car.seek.weight".to_owned(), Value::Number(0.5));
        assert!(predicted("stopping", &[half_weight]).is_empty());
    }
}
