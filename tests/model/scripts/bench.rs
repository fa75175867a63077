//! One small scene to try scripts in. The car is at (0, 0), going right at 60. Food lies at (30, 40), at
//! (0, −20) and at (100, 0), the first of it moving down at 10. The target is at (300, 400).

use glam::Vec2;
use steerlab::{Error, Simulation, VehicleId};

use crate::common::group;

pub fn scripted(source: &str) -> Result<Simulation, Error> {
    let link = format!("[[group.behaviour]]\nkind = 'script'\nsource = '''\n{source}\n'''");
    let car = group("car", &format!("vehicles = [{{ velocity = [60, 0] }}]\n{link}"));
    let food = "radius = 3\nvehicles = [{ position = [30, 40], velocity = [0, 10] }, { position = [0, -20] }, { position = [100, 0] }]";
    let stage = "[world]\nedges = 'open'\n[target]\nposition = [300, 400]";
    Simulation::from_toml(&format!("{stage}\n{car}\n{}", group("food", food)))
}

/// A text with no function in it becomes the body of `steer`, on line 2.
pub fn whole_script(text: &str) -> String {
    let is_whole = ["fn ", "def ", "function "].iter().any(|word| text.contains(word));
    if is_whole { text.to_owned() } else { format!("fn steer(me, world) {{\n{text}\n}}") }
}

/// What the script gives at the start, if it can take a step.
pub fn force_of(text: &str) -> Result<Vec2, Error> {
    let mut run = scripted(&whole_script(text))?;
    let force = run.forces(VehicleId(0))?[0].force;
    run.step(1)?;
    Ok(force.into())
}

fn warnings_on(text: &str) -> Vec<String> {
    scripted(&whole_script(text)).map_or(Vec::new(), |run| run.warnings())
}

/// Each attempt with the force that it must give, and with no warning. All that fail are reported together.
#[track_caller]
pub fn assert_all_give(attempts: &[(&str, [f32; 2])]) {
    let mut failures = Vec::new();
    for &(text, expected) in attempts {
        match force_of(text) {
            Ok(force) if force.distance(expected.into()) < 0.001 => {}
            outcome => failures.push(format!("{text}\n    gave {outcome:?}, not {expected:?}")),
        }
        failures.extend(warnings_on(text).iter().map(|warning| format!("{text}\n    warns {warning}")));
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// Each attempt with words that its error must have. It must name line 2, too.
#[track_caller]
pub fn assert_all_say(attempts: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for &(text, words) in attempts {
        match force_of(text).map_err(|error| error.to_string()) {
            Err(message) if message.contains("line 2: ") && message.contains(words) => {}
            outcome => failures.push(format!("{text}\n    gave {outcome:?}, not `{words}`")),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// Each attempt with words that its one warning must have, about line 2. It must run all the same.
#[track_caller]
pub fn assert_all_warn(attempts: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for &(text, words) in attempts {
        match (force_of(text), &warnings_on(text)[..]) {
            (Ok(_), [warning]) if warning.contains("line 2: ") && warning.contains(words) => {}
            outcome => failures.push(format!("{text}\n    gave {outcome:?}, not `{words}`")),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
