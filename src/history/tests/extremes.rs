//! No valid value makes a run blow up.

use std::sync::Arc;

use super::scenes::{random_scene, scene};
use crate::behaviours::catalogue::Behaviour;
use crate::error::ErrorKind;
use crate::history::run::Run;
use crate::math::random::Seed;
use crate::params::{Kind, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

#[test]
fn every_behaviour_stays_finite_at_both_ends_of_every_range() {
    for kind in Behaviour::KINDS {
        try_both_ends(&scene(&[kind], 3), Part::Link(0, 0));
    }
    let mixed = scene(&["seek", "separation", "wander", "follow_path", "follow_flow", "avoid_obstacles"], 3);
    for part in mixed.parts().filter(|part| !matches!(part, Part::Link(..))) {
        try_both_ends(&mixed, part);
    }
}

fn try_both_ends(scene: &Scene, part: Part) {
    for spec in scene.part(part).unwrap().specs() {
        if !matches!(spec.kind, Kind::Number | Kind::Whole) || spec.key == "count" {
            continue;
        }
        for range in spec.slider.iter().chain([&spec.valid]) {
            try_value(scene, part, &spec.key, *range.start());
            try_value(scene, part, &spec.key, *range.end());
        }
    }
}

fn try_value(scene: &Scene, part: Part, key: &str, number: f64) {
    let extreme = match scene.changed(&Change::Set { part, key: key.into(), value: Value::Number(number) }) {
        Ok(extreme) => extreme,
        Err(refusal) => {
            assert_eq!(refusal.kind(), ErrorKind::OverLimit, "{refusal}");
            assert!(refusal.to_string().contains("`cell`"), "{refusal}");
            return;
        }
    };
    let mut run = Run::new(Arc::new(extreme));
    run.play_to(600).unwrap();
    for body in run.world.bodies() {
        let is_sound = body.position.is_finite() && body.velocity.is_finite() && body.heading.is_normalized();
        assert!(is_sound, "{}.{key} = {number}", scene.name_of(part));
    }
}

#[test]
fn random_mixtures_of_extremes_stay_finite() {
    for seed in 0..150 {
        let mut rng = Seed(seed).rng();
        let mut scene = random_scene(&mut rng);
        for part in scene.parts() {
            for spec in scene.part(part).unwrap().specs() {
                if spec.kind == Kind::Number && spec.key != "cell" {
                    let lowest = Value::Number(*spec.valid.start());
                    let highest = Value::Number(*spec.valid.end());
                    let value = rng.pick(&[spec.default, lowest, highest]);
                    scene.change_if_possible(&Change::Set { part, key: spec.key.into(), value });
                }
            }
        }
        let mut run = Run::new(Arc::new(scene));
        run.play_to(40).unwrap();
        for body in run.world.bodies() {
            assert!(body.position.is_finite() && body.velocity.is_finite(), "seed {seed}");
        }
    }
}
