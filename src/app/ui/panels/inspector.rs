//! The selected vehicle, at the foot of the side panel: its forces in brief, or all of its working.

use egui::{Align2, FontId, RichText, Sense, Ui, vec2};
use glam::Vec2;

use crate::analysis::breakdown::{Figure, ForceBreakdown, Line};
use crate::app::action::{Action, ScriptAction, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::{SourceFile, Switch};
use crate::app::ui::style::{SMALL_SIZE, bold, colour, muted, panel_frame};
use crate::app::ui::widgets::buttons::{bind_to_shortcut, word_button};
use crate::app::ui::widgets::labels::{from_right, label_from_left, section, swatch};
use crate::app::ui::widgets::painter::{paint, to_region};
use crate::app::ui::widgets::rects;
use crate::picture::context::Highlight;
use crate::picture::layers::force_diagram;
use crate::picture::primitives::canvas::Canvas;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::group::Link;
use crate::text::{brief, printable};

/// In points.
const ROW_HEIGHT: f32 = 18.0;
const HEADING_HEIGHT: f32 = 42.0;
const FIGURE_WIDTH: f32 = 112.0;
/// A diagram that would be smaller is left out.
const SMALLEST_DIAGRAM: f32 = 70.0;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(breakdown) = breakdown_on_show(state) else { return };
    let shows_working = state.panels.is_on(Switch::Inspector);
    let heights = if shows_working {
        Heights { panel: ui.available_height() * 0.64, diagram: 100.0 }
    } else {
        // A direction has its total above it.
        let forces = breakdown.links.len() + usize::from(breakdown.direction.is_some());
        Heights::in_brief(ui.available_height(), forces)
    };

    let panel = egui::TopBottomPanel::bottom("vehicle").exact_height(heights.panel).frame(panel_frame(
        ui.ctx(),
        12,
        6,
    ));
    panel.show_inside(ui, |ui| {
        ui.horizontal(|ui| heading(ui, &breakdown, shows_working, actions));
        egui::ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            diagram(ui, state, &breakdown, heights.diagram);
            if shows_working {
                whole_working(ui, state, &breakdown, actions);
            } else {
                forces_in_brief(ui, state, &breakdown, actions);
            }
        });
    });
}

/// Nothing, while a lesson holds the forces back. The mouse's link is left out until the mouse leads.
fn breakdown_on_show(state: &State) -> Option<ForceBreakdown> {
    if state.presenting().is_some_and(|lesson| lesson.revealed().is_some()) {
        return None;
    }
    let mut breakdown = state.frame.main.selected.clone()?;
    if !state.world().target.held {
        let chain = chain_of(state, &breakdown);
        breakdown.links.retain(|(contribution, _)| !chain[contribution.link].behaviour.is_mouse());
    }
    Some(breakdown)
}

/// From the frame's own scene, which the breakdown's places refer to.
fn chain_of<'a>(state: &'a State, breakdown: &ForceBreakdown) -> &'a [Link] {
    &state.world().scene.groups[breakdown.group].chain
}

struct Heights {
    panel: f32,
    diagram: f32,
}

impl Heights {
    /// The sliders above keep more than half of the `room`.
    fn in_brief(room: f32, force_count: usize) -> Self {
        let rows = (force_count + 1) as f32 * ROW_HEIGHT;
        let spare = (room * 0.42 - rows - 40.0).min(130.0);
        let diagram = if spare < SMALLEST_DIAGRAM { 0.0 } else { spare };
        Self { panel: (HEADING_HEIGHT + diagram + rows).min(room * 0.45), diagram }
    }
}

fn heading(ui: &mut Ui, breakdown: &ForceBreakdown, shows_working: bool, actions: &mut Vec<Action>) {
    section(ui, &format!("Vehicle {}", breakdown.id));
    if let Some(count) = breakdown.neighbours_seen() {
        ui.label(muted(ui, format!("sees {count}")));
    }
    from_right(ui, |ui| {
        let toggle =
            word_button(ui, "Inspect", if shows_working { "in brief ▾" } else { "working ▸" }, false);
        bind_to_shortcut(ui, toggle, Shortcut::Inspect, actions);
    });
}

fn diagram(ui: &mut Ui, state: &State, breakdown: &ForceBreakdown, height: f32) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    if height > 0.0 {
        let mut canvas = Canvas::new(to_region(response.rect));
        force_diagram::draw(&mut canvas, breakdown, &state.world().scene, state.panels.highlight());
        paint(canvas.shapes, &painter);
    }
}

/// Lights up a force's arrow while the pointer is on the rows that were just drawn for it.
fn light_while_pointed_at(ui: &Ui, rows: egui::Rect, force: Highlight, actions: &mut Vec<Action>) {
    let visible_rows = rows.intersect(ui.clip_rect());
    match force {
        Highlight::Link(place) => rects::name(ui, format_args!("working {place}"), visible_rows),
        Highlight::Result => rects::name(ui, "working result", visible_rows),
    }
    if ui.rect_contains_pointer(rows) {
        ui.painter().rect_filled(rows, 4.0, colour(ui, ColourRole::ACCENT.faded(0.07)));
        actions.push(Action::Highlight(force));
    }
}

fn forces_in_brief(ui: &mut Ui, state: &State, breakdown: &ForceBreakdown, actions: &mut Vec<Action>) {
    for (contribution, _) in &breakdown.links {
        let link = &chain_of(state, breakdown)[contribution.link];
        let label = RichText::new(printable(&link.label())).size(SMALL_SIZE);
        let row = force_row(ui, ColourRole::of_link(link), label, contribution.applied);
        light_while_pointed_at(ui, row, Highlight::Link(contribution.link), actions);
    }
    let row = match breakdown.direction {
        Some(direction) => {
            force_row(ui, ColourRole::MUTED, RichText::new("total").size(SMALL_SIZE), breakdown.total());
            force_row(ui, ColourRole::RESULT, bold("direction", SMALL_SIZE), direction)
        }
        None => force_row(ui, ColourRole::RESULT, bold("result", SMALL_SIZE), breakdown.force),
    };
    light_while_pointed_at(ui, row, Highlight::Result, actions);
}

fn force_row(ui: &mut Ui, role: ColourRole, label: RichText, force: Vec2) -> egui::Rect {
    // Decimals would not fit beside a large force, and a small one needs them.
    let is_large = force.length() >= 10.0;
    let [x, y, size] = [force.x, force.y, force.length()]
        .map(|number| brief(if is_large { number.round() } else { number }));
    let row = ui.horizontal(|ui| {
        swatch(ui, role);
        from_right(ui, |ui| {
            ui.monospace(format!("({x:>4}, {y:>4}) {size:>4}"));
            label_from_left(ui, label);
        });
    });
    row.response.rect
}

fn whole_working(ui: &mut Ui, state: &State, breakdown: &ForceBreakdown, actions: &mut Vec<Action>) {
    for (index, (contribution, _)) in breakdown.links.iter().enumerate() {
        let link = &chain_of(state, breakdown)[contribution.link];
        let rows = ui.scope(|ui| {
            ui.horizontal(|ui| link_heading(ui, link, actions));
            for line in breakdown.lines_of(index, state.world()) {
                working_line(ui, line);
            }
        });
        light_while_pointed_at(ui, rows.response.rect, Highlight::Link(contribution.link), actions);
        ui.add_space(8.0);
    }
    let rows = ui.scope(|ui| {
        ui.horizontal(|ui| {
            swatch(ui, ColourRole::RESULT);
            ui.label(bold("result", 14.0));
        });
        for line in breakdown.closing_lines(state.world()) {
            working_line(ui, line);
        }
    });
    light_while_pointed_at(ui, rows.response.rect, Highlight::Result, actions);
}

fn link_heading(ui: &mut Ui, link: &Link, actions: &mut Vec<Action>) {
    swatch(ui, ColourRole::of_link(link));
    from_right(ui, |ui| {
        if word_button(ui, format_args!("source {}", link.name()), "source", false).clicked() {
            actions.push(match link.script() {
                Some(_) => Action::Script(ScriptAction::Open(link.id)),
                None => Action::ShowSource(Some(SourceFile {
                    kind: link.behaviour.kind(),
                    text: link.behaviour.source(),
                })),
            });
        }
        label_from_left(ui, bold(printable(&link.label()), 14.0));
    });
}

/// The columns are fixed, so that lines do not jump as their numbers change.
fn working_line(ui: &mut Ui, line: Line) {
    let figure_width = if line.figure == Figure::None { 0.0 } else { FIGURE_WIDTH };
    let label_colour = colour(ui, ColourRole::MUTED);
    let font = FontId::proportional(SMALL_SIZE);
    let label =
        ui.painter().layout(printable(&line.label), font, label_colour, ui.available_width() - figure_width);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), label.size().y + 2.0), Sense::hover());
    ui.painter().galley(rect.min, label, label_colour);

    let corner = rect.right_bottom() - vec2(4.0, 2.0);
    let font = FontId::monospace(SMALL_SIZE);
    ui.painter().text(corner, Align2::RIGHT_BOTTOM, line.figure, font, colour(ui, ColourRole::TEXT));
}
