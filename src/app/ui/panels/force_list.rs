//! The selected vehicle's forces, largest first. One at a time unfolds into its working.

use egui::{Align, FontId, Rect, Sense, Ui, vec2};
use glam::Vec2;

use super::working;
use crate::analysis::breakdown::{Figure, ForceBreakdown, Line};
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::commentary::Commentary;
use crate::app::state::panels::Switch;
use crate::app::ui::screen;
use crate::app::ui::style::{BODY_SIZE, BOLD, colour, muted};
use crate::app::ui::widgets::buttons::word_button;
use crate::app::ui::widgets::labels::fold_sign;
use crate::app::ui::widgets::{fitted, rects};
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Highlight;
use crate::scene::link::Link;
use crate::sim::world::World;
use crate::text::{abridged, brief};

/// In points.
const ROW_HEIGHT: f32 = 21.0;
const ROW_HEIGHT_FOR_FINGERS: f32 = 30.0;
const FIGURE_WIDTH: f32 = 36.0;

/// The vehicle that the panel explains, in the run that it is inspected in.
pub struct Inspected<'a> {
    pub world: &'a World,
    pub breakdown: &'a ForceBreakdown,
    pub commentary: &'a Commentary,
}

impl<'a> Inspected<'a> {
    pub fn of(state: &'a State) -> Option<Self> {
        let snapshot = state.inspected();
        let breakdown = snapshot.selected.as_ref()?;
        Some(Self { world: &snapshot.world, breakdown, commentary: state.commentary.as_ref()? })
    }

    /// From the frame's own scene, which the breakdown's places refer to.
    pub fn link(&self, place: usize) -> &'a Link {
        &self.world.scene.groups[self.breakdown.group].chain[place]
    }

    /// The place in the chain of the breakdown's `links[index]`.
    fn place(&self, index: usize) -> usize {
        let (contribution, _) = self.breakdown.links[index];
        contribution.link
    }

    /// Indices in the breakdown's `links`. The mouse's link is left out until the mouse leads.
    fn listed(&self) -> Vec<usize> {
        let is_listed = |&index: &usize| {
            !self.link(self.place(index)).behaviour.is_mouse()
                || self.world.target.held
                || self.commentary.rows().contains(&index)
        };
        (0..self.breakdown.links.len()).filter(is_listed).collect()
    }

    /// The one that was asked for, if it is still there, or else the largest.
    fn unfolded(&self, state: &State) -> Option<Highlight> {
        if !state.panels.is_on(Switch::Inspector) {
            return None;
        }
        let listed = self.listed();
        let is_listed = |force| listed.iter().any(|&index| force == Highlight::Link(self.place(index)));
        if let Some(force) = state.panels.working()
            && (force == Highlight::Result || is_listed(force))
        {
            return Some(force);
        }
        match self.commentary.rows().first().or(listed.first()) {
            Some(&index) => Some(Highlight::Link(self.place(index))),
            None => Some(Highlight::Result),
        }
    }
}

fn row_height(ui: &Ui) -> f32 {
    if screen::is_for_fingers(ui.ctx()) { ROW_HEIGHT_FOR_FINGERS } else { ROW_HEIGHT }
}

/// With nothing unfolded. The line of the idle takes the place of a row, and may wrap once.
pub fn greatest_height(ui: &Ui, inspected: &Inspected) -> f32 {
    let closing_rows = if inspected.breakdown.direction.is_some() { 2 } else { 1 };
    (inspected.listed().len() + closing_rows) as f32 * row_height(ui) + 6.0
}

pub fn show(ui: &mut Ui, state: &State, inspected: &Inspected, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = row_height(ui);
    let unfolded = inspected.unfolded(state);
    let is_unfolded = |index: usize| unfolded == Some(Highlight::Link(inspected.place(index)));

    let mut rows = inspected.commentary.rows().to_vec();
    let mut idle = Vec::new();
    for index in inspected.listed() {
        if rows.contains(&index) {
            continue;
        }
        if is_unfolded(index) { rows.push(index) } else { idle.push(index) }
    }
    for index in rows {
        link_row(ui, state, inspected, index, is_unfolded(index), actions);
    }
    result_row(ui, inspected, unfolded == Some(Highlight::Result), actions);
    if !idle.is_empty() {
        ui.horizontal_wrapped(|ui| idle_line(ui, inspected, &idle, actions));
    }
}

fn link_row(
    ui: &mut Ui,
    state: &State,
    inspected: &Inspected,
    index: usize,
    is_unfolded: bool,
    actions: &mut Vec<Action>,
) {
    let (contribution, _) = inspected.breakdown.links[index];
    let link = inspected.link(contribution.link);
    let row = Row {
        force: Highlight::Link(contribution.link),
        name: abridged(&link.label()),
        role: ColourRole::of_link(link, &inspected.world.scene).legible(),
        figure: match inspected.breakdown.turn_of(contribution.link).filter(|_| link.behaviour.turns()) {
            Some(turn) => format!("{:.0}°", turn.angle.abs()),
            None => size_of(contribution.applied),
        },
        is_unfolded,
    };
    row.show(ui, actions, |ui, actions| {
        working::pseudocode(ui, link, actions);
        working::latest_lines(ui, state, lines_of(inspected, index), actions);
    });
}

fn lines_of(inspected: &Inspected, index: usize) -> Vec<Line> {
    let breakdown = inspected.breakdown;
    let weight = breakdown.links[index].0.weight;
    let behaviour = &inspected.link(inspected.place(index)).behaviour;
    // These are at work even while they give no force.
    if behaviour.turns() || behaviour.takes_detours() {
        breakdown.behaviour_lines(index)
    } else if breakdown.is_idle(index) && weight > 0.0 {
        // Its zeros say nothing, unless one was divided by. If it gave a reason, that does.
        let mut lines = breakdown.behaviour_lines(index);
        if lines.iter().all(|line| line.figure.is_finite()) {
            lines.retain(|line| line.figure == Figure::None);
        }
        lines.push(Line { label: "no force at this step".to_owned(), figure: Figure::None });
        lines
    } else if inspected.listed().len() == 1 && weight == 1.0 {
        breakdown.unweighted_lines_of(index)
    } else {
        breakdown.lines_of(index, inspected.world)
    }
}

fn result_row(ui: &mut Ui, inspected: &Inspected, is_unfolded: bool, actions: &mut Vec<Action>) {
    let breakdown = inspected.breakdown;
    let mut row = Row {
        force: Highlight::Result,
        name: "result".to_owned(),
        role: ColourRole::RESULT,
        figure: size_of(breakdown.force),
        is_unfolded,
    };
    // A direction has no size. The grey arrow of the diagram is the total that it comes from.
    if breakdown.direction.is_some() {
        row.name = "total, for the direction".to_owned();
        row.role = ColourRole::MUTED;
        row.figure = size_of(breakdown.total());
    }
    row.show(ui, actions, |ui, _| {
        for line in breakdown.closing_lines(inspected.world) {
            working::line(ui, &line);
        }
    });
}

/// Decimals would only flicker beside a large force, and a small one needs them.
fn size_of(force: Vec2) -> String {
    let size = force.length();
    brief(if size >= 10.0 { size.round() } else { size })
}

fn idle_line(ui: &mut Ui, inspected: &Inspected, idle: &[usize], actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.label(muted(ui, "Idle:"));
    for (number, &index) in idle.iter().enumerate() {
        let place = inspected.place(index);
        let mut name = abridged(&inspected.link(place).label());
        if number + 1 < idle.len() {
            name.push(',');
        }
        if word_button(ui, format_args!("working {place}"), &name, false).clicked() {
            actions.push(Action::UnfoldWorking(Highlight::Link(place)));
        }
    }
}

struct Row {
    force: Highlight,
    name: String,
    role: ColourRole,
    figure: String,
    is_unfolded: bool,
}

impl Row {
    /// A click folds or unfolds it, and pointing lights its arrow.
    fn show(&self, ui: &mut Ui, actions: &mut Vec<Action>, working: impl FnOnce(&mut Ui, &mut Vec<Action>)) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), row_height(ui)));
        let name = match self.force {
            Highlight::Link(place) => format!("working {place}"),
            Highlight::Result => "working result".to_owned(),
        };
        // By its name and not its rank, so that a click still counts if the rows are sorted meanwhile.
        let response = ui.interact(rect, egui::Id::new(&name), Sense::click());
        rects::name(ui, name, rect);
        if response.hovered() {
            ui.painter().rect_filled(rect, 4.0, colour(ui, ColourRole::ACCENT.faded(0.07)));
        }
        // A finger cannot point, so there the unfolded one is lit.
        if response.hovered() || (self.is_unfolded && screen::is_touch(ui.ctx())) {
            actions.push(Action::Highlight(self.force));
        }
        if response.clicked() {
            let fold = Action::Shortcut(Shortcut::Inspect);
            actions.push(if self.is_unfolded { fold } else { Action::UnfoldWorking(self.force) });
        }
        self.write(ui, rect);
        if self.is_unfolded {
            working(ui, actions);
            ui.add_space(4.0);
        }
    }

    fn write(&self, ui: &Ui, rect: Rect) {
        let rect = rect.with_max_x(rect.max.x - working::SCROLL_BAR_ROOM);
        let font = FontId::proportional(BODY_SIZE);
        // The name keeps its size as the digits of a usual figure come and go.
        let figure_width = (fitted::width_of(ui, &self.figure, &font) + 2.0).max(FIGURE_WIDTH);
        let (left, right) = rect.split_left_right_at_x(rect.max.x - figure_width);
        let name = format!("{} {}", fold_sign(self.is_unfolded), self.name);
        fitted::write(ui, left, Align::Min, &name, FontId::new(BODY_SIZE, BOLD.clone()), self.role);
        fitted::write(ui, right, Align::Max, &self.figure, font, ColourRole::TEXT);
    }
}
