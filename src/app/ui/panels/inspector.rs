//! Why the selected vehicle moves as it does: whose it is, one sentence, the diagram, and the list of forces.

use egui::text::LayoutJob;
use egui::{FontId, Sense, TextFormat, Ui, UiBuilder, vec2};

use super::force_list::{self, Inspected};
use crate::analysis::sentence::Sentence;
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::{Side, Switch};
use crate::app::ui::style::{BOLD, SMALL_SIZE, bold, colour, muted};
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::labels::label_from_left;
use crate::app::ui::widgets::painter::{paint, to_region};
use crate::app::ui::widgets::{rects, scroll};
use crate::picture::layers::force_diagram;
use crate::picture::primitives::canvas::Canvas;
use crate::picture::primitives::theme::ColourRole;
use crate::text::{abridged, as_label, thousands};

/// In points. The sentence has a box of its own, so that what is below stays put as the words change.
const SENTENCE_HEIGHT: f32 = 44.0;
/// It takes the first of these at which it fits.
const SENTENCE_SIZES: [f32; 5] = [18.0, 16.5, 15.0, 13.5, 12.0];
/// A smaller diagram could not be read.
const SMALLEST_DIAGRAM: f32 = 140.0;
/// The list gives way to the diagram down to this, which is three rows.
const SMALLEST_LIST: f32 = 66.0;
/// A working needs this much, and the diagram gives way to it.
const SMALLEST_WORKING: f32 = 170.0;
/// With its heading and its sentence, and room for a diagram above a list.
pub const USUAL_HEIGHT: f32 = 305.0;
/// Of the width, where the room is so low that the diagram stands beside the list.
const DIAGRAM_SHARE_BESIDE: f32 = 0.45;
/// Even there, a lower one is left out.
const SMALLEST_DIAGRAM_BESIDE: f32 = 84.0;
const LARGEST_DIAGRAM: f32 = 290.0;
/// The list scrolls before the diagram gets less than this share of the room that the two have.
const DIAGRAM_SHARE: f32 = 0.42;
/// Unless a working is unfolded in it.
const DIAGRAM_SHARE_BESIDE_WORKING: f32 = 0.27;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(inspected) = Inspected::of(state) else { return };
    if needs_a_heading(state, &inspected) {
        ui.horizontal(|ui| heading(ui, state, &inspected, actions));
    }
    if ui.available_height() < SENTENCE_HEIGHT {
        return;
    }
    sentence(ui, &inspected);

    let room = ui.available_rect_before_wrap();
    let has_working = state.panels.is_on(Switch::Inspector);
    let least_list = if has_working { SMALLEST_WORKING } else { SMALLEST_LIST };
    let gap = ui.spacing().item_spacing;
    let mut list = room;
    if room.height() >= SMALLEST_DIAGRAM + least_list {
        list.min.y += diagram_height(ui, room.height(), state, &inspected);
        diagram(ui, state, &inspected, room.with_max_y(list.min.y));
        list.min.y += gap.y;
    } else if room.height() >= SMALLEST_DIAGRAM_BESIDE && !has_working {
        list.min.x += room.width() * DIAGRAM_SHARE_BESIDE;
        diagram(ui, state, &inspected, room.with_max_x(list.min.x));
        list.min.x += gap.x;
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(list));
    scroll::up_to(ui, "forces", "forces", list.height(), |ui| {
        force_list::show(ui, state, &inspected, actions)
    });
}

/// With one group in one run, "it" can only be the vehicle that stands out. A working says which that is.
fn needs_a_heading(state: &State, inspected: &Inspected) -> bool {
    inspected.world.scene.groups.len() > 1
        || state.inspected_side().is_some()
        || state.panels.is_on(Switch::Inspector)
}

fn heading(ui: &mut Ui, state: &State, inspected: &Inspected, actions: &mut Vec<Action>) {
    if let Some(inspected_side) = state.inspected_side() {
        for side in [Side::A, Side::B] {
            let name = format!("inspect {}", side.letter());
            if lit_button(ui, name, bold(side.letter(), SMALL_SIZE), side == inspected_side).clicked() {
                actions.push(Action::InspectSide(side));
            }
        }
    }
    label_from_left(ui, muted(ui, whose(inspected, state.inspected_side())));
}

/// As in "Boids, 3 of 120".
fn whose(inspected: &Inspected, side: Option<Side>) -> String {
    let scene = &inspected.world.scene;
    let breakdown = inspected.breakdown;
    let group = &scene.groups[breakdown.group];
    let mut text = abridged(&as_label(&group.name));
    if let Some(side) = side {
        text += &format!(" in {}", side.letter());
    }
    let count = inspected.world.groups[breakdown.group].bodies.len();
    if count > 1 {
        text += &format!(", {} of {}", thousands(breakdown.place + 1), thousands(count));
    }
    text
}

fn sentence(ui: &mut Ui, inspected: &Inspected) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), SENTENCE_HEIGHT), Sense::hover());
    rects::name(ui, "sentence", rect);
    let sentence = Sentence::of(inspected.commentary.reason());
    let mut parts = vec![(sentence.opening, ColourRole::TEXT)];
    if let Some(place) = sentence.link {
        let link = inspected.link(place);
        parts.push((abridged(&link.label()), ColourRole::of_link(link, &inspected.world.scene).legible()));
    }
    parts.push((sentence.ending.to_owned(), ColourRole::TEXT));

    let lay_out = |size: f32| {
        let mut job = LayoutJob::default();
        job.wrap.max_width = rect.width();
        for (text, role) in &parts {
            job.append(text, 0.0, TextFormat::simple(FontId::new(size, BOLD.clone()), colour(ui, *role)));
        }
        ui.painter().layout_job(job)
    };
    let mut galley = lay_out(SENTENCE_SIZES[0]);
    for &size in &SENTENCE_SIZES[1..] {
        if galley.size().y > rect.height() {
            galley = lay_out(size);
        }
    }
    ui.painter_at(rect).galley(rect.min, galley, colour(ui, ColourRole::TEXT));
}

/// It goes by how long the list could get, so that it keeps its size as links wake and fall idle.
fn diagram_height(ui: &Ui, room: f32, state: &State, inspected: &Inspected) -> f32 {
    let height = if state.panels.is_on(Switch::Inspector) {
        room * DIAGRAM_SHARE_BESIDE_WORKING
    } else {
        (room - force_list::greatest_height(ui, inspected)).max(room * DIAGRAM_SHARE)
    };
    height.clamp(SMALLEST_DIAGRAM, LARGEST_DIAGRAM)
}

fn diagram(ui: &Ui, state: &State, inspected: &Inspected, rect: egui::Rect) {
    let painter = ui.painter_at(rect);
    rects::name(ui, "diagram", rect);
    let outline = (1.0, colour(ui, ColourRole::RULE));
    painter.rect(rect, 7.0, colour(ui, ColourRole::PAPER), outline, egui::StrokeKind::Inside);
    let mut canvas = Canvas::new(to_region(rect));
    force_diagram::draw(&mut canvas, inspected.breakdown, &inspected.world.scene, state.panels.highlight());
    paint(canvas.shapes, &painter);
}
