//! What a force unfolds into: its rule in pseudocode, the way to its source, and its arithmetic.

use egui::{Align, FontId, Rect, Sense, Ui, vec2};

use crate::analysis::breakdown::{Figure, Line};
use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::state::panels::{SourceFile, Switch};
use crate::app::ui::screen;
use crate::app::ui::style::{LEAST_SIZE, SMALL_SIZE, colour};
use crate::app::ui::widgets::buttons::word_button;
use crate::app::ui::widgets::fitted;
use crate::app::ui::widgets::labels::from_right;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::link::Link;
use crate::text::printable;

/// In points.
pub const SCROLL_BAR_ROOM: f32 = 8.0;
const NUMBER_WIDTH: f32 = 50.0;
const VECTOR_WIDTH: f32 = 100.0;
const LINE_HEIGHT: f32 = 17.0;
/// A longer working shows only its last lines, which lead to the force, until the rest is asked for.
const MAX_USUAL_LINES: usize = 12;
const LAST_LINES: usize = 9;
/// A crowd, or a script that prints in a loop, can make more than anyone would read.
const MAX_LINES: usize = 200;

pub fn pseudocode(ui: &mut Ui, link: &Link, actions: &mut Vec<Action>) {
    if link.behaviour.pseudocode().is_empty() {
        return;
    }
    let frame = egui::Frame::NONE.fill(colour(ui, ColourRole::RULE.faded(0.3))).corner_radius(5);
    frame.inner_margin(egui::Margin::symmetric(6, 3)).show(ui, |ui| {
        for line in link.behaviour.pseudocode() {
            // There it may not shrink enough to fit.
            if screen::is_for_fingers(ui.ctx()) {
                ui.label(egui::RichText::new(*line).size(LEAST_SIZE));
                continue;
            }
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
            fitted::write(ui, rect, Align::Min, line, FontId::proportional(SMALL_SIZE), ColourRole::TEXT);
        }
        if !screen::is_for_fingers(ui.ctx()) {
            ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        }
        ui.horizontal(|ui| from_right(ui, |ui| source_button(ui, link, actions)));
    });
    ui.add_space(3.0);
}

fn source_button(ui: &mut Ui, link: &Link, actions: &mut Vec<Action>) {
    let Some(source) = link.behaviour.source() else { return };
    let text = if link.script().is_some() { "the script ▸" } else { "the Rust ▸" };
    if !word_button(ui, format_args!("source {}", link.name()), text, false).clicked() {
        return;
    }
    let file = SourceFile { kind: link.behaviour.kind(), text: source };
    actions.push(match link.script() {
        Some(_) => Action::Script(ScriptAction::Open(link.id.into())),
        None => Action::ShowSource(Some(file)),
    });
}

pub fn latest_lines(ui: &mut Ui, state: &State, lines: Vec<Line>, actions: &mut Vec<Action>) {
    let shows_all = state.panels.is_on(Switch::WholeWorking);
    let is_long = lines.len() > MAX_USUAL_LINES;
    let hidden = lines.len().saturating_sub(if is_long && !shows_all { LAST_LINES } else { MAX_LINES });
    if is_long {
        let text = if shows_all { "only the last lines ▾" } else { "earlier lines ▸" };
        if word_button(ui, "whole working", text, false).clicked() {
            actions.push(Action::Toggle(Switch::WholeWorking));
        }
    }
    if shows_all && hidden > 0 {
        line(ui, &Line { label: format!("{hidden} more come before these"), figure: Figure::None });
    }
    for each in &lines[hidden..] {
        line(ui, each);
    }
}

/// The figure has a fixed room, on a line of its own if need be, so that nothing jumps as it changes.
pub fn line(ui: &mut Ui, line: &Line) {
    let width = (ui.available_width() - SCROLL_BAR_ROOM).max(0.0);
    let figure_width = match line.figure {
        Figure::None => 0.0,
        Figure::Number(_) => NUMBER_WIDTH,
        Figure::Vector(_) => VECTOR_WIDTH,
    };
    let label_colour = colour(ui, ColourRole::MUTED);
    let font = FontId::proportional(SMALL_SIZE);
    let label = ui.painter().layout(printable(&line.label), font.clone(), label_colour, width);
    let is_full = label.rows.last().is_some_and(|last| last.rect.width() + figure_width > width);
    let height = label.size().y + if is_full { LINE_HEIGHT } else { 2.0 };
    let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    ui.painter().galley(rect.min, label, label_colour);

    if line.figure != Figure::None {
        let corner = Rect::from_min_max(rect.max - vec2(figure_width, LINE_HEIGHT + 2.0), rect.max);
        fitted::write(ui, corner, Align::Max, &line.figure.to_string(), font, ColourRole::TEXT);
    }
}
