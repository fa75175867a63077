//! The reference page, made from the declarations of the parameters and measures.

use crate::behaviours::catalogue::Behaviour;
use crate::model::environment::field::Field;
use crate::model::environment::path::Path;
use crate::model::environment::solids::{Obstacle, Wall};
use crate::params::{COORDINATE, Choice, Described, Kind, Params, Range, Spec, Value};
use crate::scene::claim::Claim;
use crate::scene::data::{Scene, WorldSettings};
use crate::scene::group::{Group, LinkSettings, Start};
use crate::scene::measure::Measure;
use crate::scene::target::TargetSettings;
use crate::scene::view::View;
use crate::teaching::lesson::Page;

pub fn markdown() -> String {
    let mut page = String::from(
        "# Behaviours and keys\n\nMade from the declarations by `steerlab reference > docs/behaviours.md`. \
         A slider covers the useful range; a file or a typed value may use all of the valid one.\n\n## Behaviours\n",
    );
    page += &declared::<LinkSettings>("[[group.behaviour]]");
    for behaviour in Behaviour::catalogue() {
        let about = format!("{} [Source](../src/behaviours/{}.rs).", behaviour.about(), behaviour.kind());
        page += &section(behaviour.kind(), &about, behaviour.params());
    }
    page += "\n## Scene and lesson keys\n";
    page.extend([
        declared::<Scene>("title, about"),
        declared::<WorldSettings>("[world]"),
        declared::<TargetSettings>("[target]"),
        declared::<View>("[view]"),
        declared::<Obstacle>("[[obstacle]]"),
        declared::<Wall>("[[wall]]"),
        declared::<Path>("[[path]]"),
        declared::<Field>("[[field]]"),
        declared::<Group>("[[group]]"),
        declared::<Start>("vehicles"),
        declared::<Claim>("[[claim]]"),
        declared::<Page>("[[page]]"),
    ]);
    page += "\n## Measures\n\n| Measure | Unit | Meaning |\n|---|---|---|\n";
    page.extend(
        Measure::ALL.iter().map(|it| format!("| `{}` | {} | {} |\n", it.word(), it.unit(), it.meaning())),
    );
    page
}

fn declared<P: Params + Default + Described>(title: &str) -> String {
    section(title, P::ABOUT.trim(), &P::default())
}

fn section(title: &str, about: &str, params: &dyn Params) -> String {
    let rows: String = params.specs().iter().map(row).collect();
    format!(
        "\n### `{title}`\n\n{about}\n\n| Key | Default | Slider | Valid | Meaning |\n|---|---|---|---|---|\n{rows}"
    )
}

fn row(spec: &Spec) -> String {
    let span = |range: &Range| format!("{} to {}", range.start(), range.end());
    let default = match &spec.default {
        Value::Text(text) if text.is_empty() => String::new(),
        Value::List(items) if items.is_empty() => String::new(),
        value => format!("`{value}` {}", spec.unit).trim_end().into(),
    };
    let valid = match spec.kind {
        Kind::Choice(words) if words == Measure::WORDS => "a [measure](#measures)".into(),
        Kind::Choice(words) => words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", "),
        Kind::Target => "a group, `next`, `[x, y]`".into(),
        _ if spec.valid != COORDINATE => span(&spec.valid),
        _ => String::new(),
    };
    format!(
        "| `{}` | {default} | {} | {valid} | {} |\n",
        spec.key,
        spec.slider.as_ref().map(span).unwrap_or_default(),
        spec.meaning
    )
}
