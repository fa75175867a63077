//! Choosing some of a scene's parameters, by address: those that a task lets change, or a slide's sliders.

use egui::Ui;

use super::buttons::{lit_button, word_button};
use super::labels::{from_right, label_from_left, section};
use super::menu::menu;
use crate::params::{Kind, Spec};
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::scene::limits;
use crate::text::{printable, shorten};

const COLUMNS: usize = 2;
/// More would slow every frame.
const MAX_PARTS: usize = 60;

/// Lists the `chosen` addresses, over a menu of the rest. Gives the new list if it has changed.
pub fn address_list(
    ui: &mut Ui,
    title: &str,
    chosen: &[String],
    scene: &Scene,
    offers_scripts: bool,
) -> Option<Vec<String>> {
    let mut changed = None;
    for address in chosen {
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                if word_button(ui, format_args!("drop {address}"), "remove", false).clicked() {
                    changed = Some(chosen.iter().filter(|other| *other != address).cloned().collect());
                }
                label_from_left(ui, as_offered(address, scene));
            });
        });
    }
    if chosen.len() < limits::SLIDERS.max() {
        menu(ui, title, |ui| {
            if let Some(address) = entries(ui, chosen, scene, offers_scripts) {
                changed = Some([chosen, &[address]].concat());
            }
        });
    }
    changed
}

fn in_words(address: &str) -> String {
    printable(address).replace('.', " › ").replace('_', " ")
}

/// By the label that it has in the menu, and on its slider.
fn as_offered(address: &str, scene: &Scene) -> String {
    let Ok((part, key)) = scene.resolve(address) else { return in_words(address) };
    match scene.part(part).map(|params| params.spec(&key)) {
        Some(Ok(spec)) => format!("{} › {}", in_words(&scene.name_of(part)), printable(&spec.label())),
        Some(Err(_)) | None => in_words(address),
    }
}

fn entries(ui: &mut Ui, chosen: &[String], scene: &Scene, offers_scripts: bool) -> Option<String> {
    let mut parts: Vec<Part> =
        scene.parts().filter(|part| !matches!(part, Part::Obstacle(_) | Part::Wall(_))).collect();
    // The behaviours are the likeliest, and then their groups.
    parts.sort_by_key(|part| (!matches!(part, Part::Link(..)), !matches!(part, Part::Group(_))));

    let mut picked = None;
    for part in parts.into_iter().take(MAX_PARTS) {
        let owner = scene.name_of(part);
        let mut offers = offers_of(part, scene);
        if offers_scripts && scene.link_at(part).is_some_and(|link| link.script().is_some()) {
            offers.insert(0, (owner.clone(), "Its script".to_owned()));
        }
        // Two links of one name have no address.
        offers.retain(|(address, _)| !chosen.contains(address));
        if offers.first().is_none_or(|(address, _)| scene.permission(address).is_err()) {
            continue;
        }
        ui.add_space(4.0);
        section(ui, &shorten(&in_words(&owner)));
        egui::Grid::new(part).show(ui, |ui| {
            for (index, (address, label)) in offers.into_iter().enumerate() {
                if lit_button(ui, format_args!("choose {address}"), shorten(&label), false).clicked() {
                    picked = Some(address);
                }
                if (index + 1) % COLUMNS == 0 {
                    ui.end_row();
                }
            }
        });
    }
    picked
}

/// Addresses and labels. A behaviour's own parameters come before those that every link has.
fn offers_of(part: Part, scene: &Scene) -> Vec<(String, String)> {
    let Some(params) = scene.part(part) else { return Vec::new() };
    let mut specs = params.specs();
    specs.retain(|spec: &Spec| !matches!(spec.kind, Kind::Text | Kind::Colour | Kind::List));
    if let Some(link) = scene.link_at(part) {
        specs.sort_by_key(|spec| link.behaviour.params().get(&spec.key).is_none());
    }
    let owner = scene.name_of(part);
    specs.iter().map(|spec| (format!("{owner}.{}", spec.key), spec.label())).collect()
}
