//! How two scenes differ, as a teacher would say it: "Slowing radius 200 px" against "Slowing radius 70 px".

use super::address::Part;
use super::data::Scene;
use super::differences::Difference;
use crate::params::{Spec, Value};
use crate::text::{as_label, brief};

/// More could not be read, and a scene may differ in ten thousand rocks.
const MAX_PHRASES: usize = 4;
/// A longer text, such as a script's, is not quoted.
const MAX_QUOTED: usize = 24;

/// What A has and what B has, a phrase for each difference.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contrast {
    pub a: Vec<String>,
    pub b: Vec<String>,
}

impl Contrast {
    pub fn between(a: &Scene, b: &Scene) -> Self {
        let mut contrast = Self::default();
        let differences = a.list_differences(b);
        for difference in differences.iter().take(MAX_PHRASES) {
            let [of_a, of_b] = phrases(difference, a, b);
            // Several groups are often changed alike.
            if !contrast.a.contains(&of_a) || !contrast.b.contains(&of_b) {
                contrast.a.push(of_a);
                contrast.b.push(of_b);
            }
        }
        for side in [&mut contrast.a, &mut contrast.b] {
            if let Some(first) = side.first_mut() {
                *first = as_label(first);
            }
            if differences.len() > MAX_PHRASES {
                side.push(format!("and {} more", differences.len() - MAX_PHRASES));
            }
        }
        contrast
    }
}

fn phrases(difference: &Difference, a: &Scene, b: &Scene) -> [String; 2] {
    match difference {
        Difference::Removed(part) => with_and_without(&in_words(a, *part), true),
        Difference::Added(part) => with_and_without(&in_words(b, *part), false),
        Difference::Moved(part) => as_it_was_and(&in_words(a, *part), "moved"),
        Difference::Vehicles { ours, .. } => as_it_was_and(&a.groups[*ours].name, "placed anew"),
        Difference::Value { part, spec, here, there } => {
            if spec.key == "muted" {
                return with_and_without(&in_words(a, *part), *here == Some(Value::Switch(false)));
            }
            let subject = subject(a, *part, spec);
            let spec = &a.world.unit.suit(Spec::clone(spec));
            match [here, there].map(|value| value.as_ref().and_then(|value| value_in_words(value, spec))) {
                [Some(of_a), Some(of_b)] => [format!("{subject} {of_a}"), format!("{subject} {of_b}")],
                [_, _] => as_it_was_and(&subject, "changed"),
            }
        }
    }
}

fn with_and_without(thing: &str, is_in_a: bool) -> [String; 2] {
    let with = format!("with {thing}");
    let without = format!("without {thing}");
    if is_in_a { [with, without] } else { [without, with] }
}

fn as_it_was_and(thing: &str, in_b: &str) -> [String; 2] {
    [format!("{thing} as it was"), format!("{thing} {in_b}")]
}

fn in_words(scene: &Scene, part: Part) -> String {
    match part {
        Part::Link(group, place) => {
            format!("{}{}", owner(scene, group), scene.groups[group].chain[place].label())
        }
        Part::State(group, place) => {
            format!("{}state {}", owner(scene, group), scene.groups[group].states[place].name)
        }
        Part::Transition(group, place) => {
            format!("{}to {}", owner(scene, group), scene.groups[group].transitions[place].to.0)
        }
        Part::Obstacle(index) => format!("rock {}", index + 1),
        Part::Wall(index) => format!("wall {}", index + 1),
        Part::Top
        | Part::World
        | Part::Target
        | Part::View
        | Part::Task
        | Part::Claim(_)
        | Part::Path(_)
        | Part::Field(_)
        | Part::Map
        | Part::Zone(_)
        | Part::Source(_)
        | Part::Group(_) => scene.name_of(part).replace(['.', '_'], " "),
    }
}

/// A group is named only if there are several.
fn owner(scene: &Scene, group: usize) -> String {
    if scene.groups.len() > 1 { format!("{}: ", scene.groups[group].name) } else { String::new() }
}

/// The parameter's label, with as much of its owner as is needed to tell which it is.
fn subject(scene: &Scene, part: Part, spec: &Spec) -> String {
    let label = spec.label().to_lowercase();
    match part {
        Part::World | Part::Top => label,
        Part::Target if label.starts_with("target") => label,
        Part::Group(group) => format!("{}{label}", owner(scene, group)),
        Part::Link(group, _) if label.contains(' ') && links_with_key(scene, group, &spec.key) == 1 => {
            format!("{}{label}", owner(scene, group))
        }
        _ => format!("{} {label}", in_words(scene, part)),
    }
}

fn links_with_key(scene: &Scene, group: usize, key: &str) -> usize {
    scene.groups[group].chain.iter().filter(|link| link.behaviour.params().spec(key).is_ok()).count()
}

/// Nothing, for a value that is too long to say.
fn value_in_words(value: &Value, spec: &Spec) -> Option<String> {
    match value {
        Value::Switch(on) => Some(if *on { "on" } else { "off" }.to_owned()),
        Value::Number(number) => {
            Some(format!("{} {}", exact_or_brief(*number), spec.unit).trim_end().to_owned())
        }
        Value::Text(text) if text.is_empty() => Some("as usual".to_owned()),
        Value::Text(text) => (text.chars().count() <= MAX_QUOTED).then(|| text.replace('_', " ")),
        Value::List(items) => match items[..] {
            [] => Some("as usual".to_owned()),
            [Value::Number(x), Value::Number(y)] => {
                Some(format!("({}, {})", exact_or_brief(x), exact_or_brief(y)))
            }
            _ => None,
        },
    }
}

/// Rounding could make two different settings look the same, so it is kept for those that a drag has left long.
fn exact_or_brief(number: f64) -> String {
    const LONGEST_EXACT: usize = 7;
    let exact = (number as f32).to_string();
    if exact.len() <= LONGEST_EXACT { exact.replace('-', "−") } else { brief(number as f32) }
}
