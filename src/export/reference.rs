//! The reference page, made from the declarations of the parameters and measures.

use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::vocabulary::TOPICS;
use crate::files::readers::page_files::EnclosedFile;
use crate::model::environment::field::Field;
use crate::model::environment::obstacle::Obstacle;
use crate::model::environment::path::Path;
use crate::model::environment::tile_map::TileMap;
use crate::model::environment::wall::Wall;
use crate::model::environment::zone::{Source, Zone};
use crate::params::{COORDINATE, Choice, Described, Kind, Params, Range, Spec, Value};
use crate::scene::claim::Claim;
use crate::scene::data::{Scene, WorldSettings};
use crate::scene::experiment::Experiment;
use crate::scene::group::{Group, Start};
use crate::scene::link::LinkSettings;
use crate::scene::machine::{State, Transition};
use crate::scene::measure::Measure;
use crate::scene::target::TargetSettings;
use crate::scene::task::Task;
use crate::scene::view::View;
use crate::teaching::lesson::Page;

const OPENING: &str = "# Behaviours and keys\n\n\
    Made from the declarations by `steerlab reference > docs/behaviours.md`. \
    A slider covers the useful range; a file or a typed value may use all of the valid one.\n";
const KEYS_HEADER: &str = "| Key | Default | Slider | Valid | Meaning |\n|---|---|---|---|---|\n";
const MEASURES_HEADER: &str = "| Measure | Unit | Meaning |\n|---|---|---|\n";

pub fn markdown() -> String {
    let mut page = OPENING.to_owned();
    page += &behaviours();
    page += &scene_keys();
    page += &measures();
    page += &script_functions();
    page
}

fn behaviours() -> String {
    let mut text =
        "\n## Behaviours\n\nThe pseudocode is for the default settings. τ is the response time.\n".to_owned();
    text += &section_of::<LinkSettings>("[[group.behaviour]]");
    for behaviour in Behaviour::catalogue() {
        let mut about = behaviour.about().to_owned();
        if behaviour.smoothing() > 0.0 {
            about += &format!(" Its `smoothing` is {} s unless set.", behaviour.smoothing());
        }
        if behaviour.source().is_some() {
            about += &format!(" [Source](../src/behaviours/{}.rs).", behaviour.kind());
        }
        about += &format!("\n\n```text\n{}\n```", behaviour.pseudocode().join("\n"));
        text += &section(behaviour.kind(), &about, behaviour.params());
    }
    text
}

fn scene_keys() -> String {
    let mut text = "\n## Scene and lesson keys\n".to_owned();
    text += &section_of::<Scene>("title, about");
    text += &section_of::<WorldSettings>("[world]");
    text += &section_of::<TargetSettings>("[target]");
    text += &section_of::<View>("[view]");
    text += &section_of::<Obstacle>("[[obstacle]]");
    text += &section_of::<Wall>("[[wall]]");
    text += &section_of::<TileMap>("[map]");
    text += &section_of::<Path>("[[path]]");
    text += &section_of::<Field>("[[field]]");
    text += &section_of::<Zone>("[[zone]]");
    text += &section_of::<Source>("[[source]]");
    text += &section_of::<Group>("[[group]]");
    text += &section_of::<Start>("vehicles");
    text += &section_of::<State>("[[group.state]]");
    text += &section_of::<Transition>("[[group.transition]]");
    text += &section_of::<Claim>("[[claim]]");
    text += &section_of::<Experiment>("[[experiment]]");
    text += &section_of::<Task>("[task]");
    text += &section_of::<Page>("[[page]]");
    text += &section_of::<EnclosedFile>("[[file]]");
    text
}

fn measures() -> String {
    let mut text = format!("\n## Measures\n\n{MEASURES_HEADER}");
    for measure in Measure::ALL {
        text += &format!("| `{}` | {} | {} |\n", measure.word(), measure.unit(), measure.meaning());
    }
    text
}

fn script_functions() -> String {
    let mut text =
        "\n## Script functions\n\n[The guide to scripts](scripts.md) shows them in use.\n".to_owned();
    for topic in TOPICS {
        text += &format!("\n### {}\n\n| Name | Meaning |\n|---|---|\n", topic.title);
        for entry in topic.entries {
            text += &format!("| `{}` | {} |\n", entry.form.replace('|', "\\|"), entry.meaning);
        }
    }
    text
}

fn section_of<P: Params + Default + Described>(title: &str) -> String {
    section(title, P::ABOUT.trim(), &P::default())
}

fn section(title: &str, about: &str, params: &dyn Params) -> String {
    let mut text = format!("\n### `{title}`\n\n{about}\n");
    if !params.specs().is_empty() {
        text += &format!("\n{KEYS_HEADER}");
    }
    for spec in params.specs().iter() {
        let default = default_cell(spec);
        let slider = slider_cell(spec);
        let valid = valid_cell(spec);
        text += &format!("| `{}` | {default} | {slider} | {valid} | {} |\n", spec.key, spec.meaning);
    }
    text
}

fn default_cell(spec: &Spec) -> String {
    match &spec.default {
        Value::Text(text) if text.is_empty() => String::new(),
        // A row of a table is one line.
        Value::Text(text) if text.contains('\n') => {
            format!("`{}`", text.split_whitespace().collect::<Vec<_>>().join(" "))
        }
        Value::List(items) if items.is_empty() => String::new(),
        value if spec.unit.is_empty() => format!("`{value}`"),
        value => format!("`{value}` {}", spec.unit),
    }
}

fn slider_cell(spec: &Spec) -> String {
    match &spec.slider {
        Some(range) => span(range),
        None => String::new(),
    }
}

fn valid_cell(spec: &Spec) -> String {
    match spec.kind {
        Kind::Choice(words) if words == Measure::WORDS => "a [measure](#measures)".to_owned(),
        Kind::Choice(words) => {
            let quoted: Vec<String> = words.iter().map(|word| format!("`{word}`")).collect();
            quoted.join(", ")
        }
        Kind::Target => "a group, `next`, `[x, y]`".to_owned(),
        // A key that declares no range has the widest, which is not worth a mention.
        _ if spec.valid == COORDINATE => String::new(),
        _ => span(&spec.valid),
    }
}

fn span(range: &Range) -> String {
    format!("{} to {}", range.start(), range.end())
}
