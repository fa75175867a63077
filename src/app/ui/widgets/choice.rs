//! A drop-down list, for a parameter that is one of a few words or the name of a part of the scene.

use egui::Ui;

use super::rects;
use crate::params::{Choice, Kind, Spec, Value};
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::scene::measure::Measure;
use crate::text::{printable, shorten};

const WIDEST: f32 = 170.0;
const TALLEST: f32 = 500.0;
/// What the button and the list's frame take of the screen's height, with some air.
const SURROUND: f32 = 64.0;

/// Gives the word that was picked, if one was.
pub fn choice(
    ui: &mut Ui,
    part: Part,
    name: &str,
    spec: &Spec,
    value: &Value,
    scene: &Scene,
) -> Option<Value> {
    let present = match value {
        Value::Text(word) => label_of(word, part, spec),
        _ => value.to_string(),
    };
    let list = egui::ComboBox::from_id_salt(name)
        .selected_text(present)
        .truncate()
        .width(ui.available_width().min(WIDEST))
        .height(list_height(ui));

    let mut picked = None;
    let shown = list.show_ui(ui, |ui| {
        for word in words_for(part, spec, scene) {
            let option = Value::Text(word.clone());
            let entry = ui.selectable_label(option == *value, label_of(&word, part, spec));
            rects::name(ui, format_args!("{name}={word}"), entry.rect);
            if entry.clicked() {
                picked = Some(option);
            }
        }
    });
    rects::name(ui, name, shown.response.rect);
    picked
}

/// No more than there is above or below its button, or the list would run off the screen.
pub fn list_height(ui: &Ui) -> f32 {
    let top = ui.cursor().top();
    let room = top.max(ui.ctx().screen_rect().bottom() - top);
    (room - SURROUND).clamp(SURROUND, TALLEST)
}

fn words_for(part: Part, spec: &Spec, scene: &Scene) -> Vec<String> {
    let words = match spec.kind {
        Kind::Choice(words) if words == Measure::WORDS => {
            // Whoever has noted a number is looking for that.
            return scene
                .own_quantities()
                .into_iter()
                .map(|quantity| quantity.word().to_owned())
                .chain(words.iter().map(|&word| word.to_owned()))
                .collect();
        }
        Kind::Choice(words) => words.to_vec(),
        Kind::State if spec.key == "to" => scene.names_at(part, Kind::State),
        // A name may be left out.
        kind => [vec![""], scene.names_at(part, kind)].concat(),
    };
    words.into_iter().map(str::to_owned).collect()
}

fn label_of(word: &str, part: Part, spec: &Spec) -> String {
    if !word.is_empty() {
        return printable(&shorten(word)).replace('_', " ");
    }
    let meaning_of_no_name = match spec.kind {
        Kind::Target => "the target",
        Kind::Group if spec.key == "catches" => "nobody",
        Kind::Group if matches!(part, Part::Claim(_) | Part::Zone(_)) => "everyone",
        Kind::Group if matches!(part, Part::Source(_)) => "the first",
        Kind::State => "any other",
        Kind::Group => "its own group",
        _ => "the first",
    };
    meaning_of_no_name.to_owned()
}
