//! The small plot in the bottom bar, and the large one that it opens.

use egui::{Align2, Context, FontId, Rect, Sense, Stroke, Ui, vec2};
use egui_plot::{AxisHints, Corner, HLine, Legend, Line, LineStyle, Plot, PlotUi, VLine};

use crate::analysis::theory;
use crate::app::action::{Action, Shortcut};
use crate::app::engine::protocol::Curve;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{SMALL_SIZE, colour, colour_in, muted, panel_frame};
use crate::app::ui::widgets::buttons::{bind_to_shortcut, lit_button, shortcut_button};
use crate::app::ui::widgets::choice::choice;
use crate::app::ui::widgets::labels::{from_right, label_from_left};
use crate::history::series::MAX_SEARCHED;
use crate::params::{ParamType, Params, Value};
use crate::picture::primitives::theme::ColourRole;
use crate::text::{brief, thousands};

/// A plot spans at least this many seconds, so that a young run does not race across it.
const SHORTEST_SPAN: f64 = 5.0;
/// A sample still counts as the present one this many seconds after the next was due.
const STALE_SECONDS: f64 = 0.6;

/// The large plot.
pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.panels.is_on(Switch::Plot) {
        return actions;
    }
    let height = (ctx.available_rect().height() * 0.36).min(230.0);
    egui::TopBottomPanel::bottom("plot").exact_height(height).frame(panel_frame(ctx, 12, 6)).show(
        ctx,
        |ui| {
            ui.horizontal(|ui| heading(ui, state, &mut actions));
            let shown = fixed_axes().show(ui, |plot| draw_curves(plot, state));
            if let Some(pointer) = shown.response.interact_pointer_pos() {
                let world = state.world();
                let seconds_ahead = shown.transform.value_from_position(pointer).x - world.time;
                let steps_ahead = (seconds_ahead * f64::from(world.scene.world.rate)).round() as i64;
                actions.push(Action::Seek(world.step.saturating_add_signed(steps_ahead)));
            }
        },
    );
    actions
}

fn heading(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let measure = state.view.plot;
    let spec = state.view.spec("plot").expect("the view declares `plot`");
    if let Some(picked) = choice(ui, "measure", &spec, &measure.to_value(), state.scene()) {
        actions.push(Action::SetView("plot", picked));
    }
    ui.label(reading(state));
    from_right(ui, |ui| {
        shortcut_button(ui, "Close", Shortcut::Plot, false, actions);
        let on_paper = lit_button(ui, "On paper", "On paper", state.view.paper);
        if on_paper
            .on_hover_text("Draw results on paper on the stage, while their assumptions hold")
            .clicked()
        {
            actions.push(Action::SetView("paper", Value::Switch(!state.view.paper)));
        }
        let about = if measure.is_expensive() && state.scene().vehicle_count() > MAX_SEARCHED {
            format!("Not plotted for more than {} vehicles.", thousands(MAX_SEARCHED))
        } else {
            measure.meaning().to_owned()
        };
        label_from_left(ui, muted(ui, about));
    });
}

/// A drag on the plot seeks, and so neither pans nor zooms.
fn fixed_axes() -> Plot<'static> {
    Plot::new("plot")
        .legend(Legend::default().position(Corner::RightBottom))
        .include_y(0.0)
        .include_x(0.0)
        .include_x(SHORTEST_SPAN)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .grid_spacing(12.0..=2500.0)
        .custom_y_axes(vec![AxisHints::new_y().min_thickness(36.0).label_spacing(12.0..=16.0)])
        .x_axis_formatter(|mark, _| format!("{} s", brief(mark.value as f32)))
        .show_x(false)
        .show_y(false)
}

fn draw_curves(plot: &mut PlotUi, state: &State) {
    let frame = &state.frame;
    let colour = |role| colour_in(state.settings.theme, role);
    if let Some(other) = &frame.other {
        plot.line(Line::new(other.curve.clone()).color(colour(ColourRole::MUTED)).width(1.6).name("A"));
    }
    let name = if frame.other.is_some() { "B" } else { "measured" };
    plot.line(Line::new(frame.curve.clone()).color(colour(ColourRole::ACCENT)).width(2.4).name(name));

    if let Some(selected) = &frame.main.selected {
        for prediction in theory::predictions(state.world(), selected.group) {
            if prediction.measure == Some(state.view.plot) {
                let name = format!("on paper: {} = {}", prediction.formula, brief(prediction.value));
                let line = HLine::new(prediction.value).color(colour(ColourRole::named("cohesion")));
                plot.hline(line.width(2.0).style(LineStyle::dashed_loose()).name(name));
            }
        }
    }
    plot.vline(VLine::new(state.world().time).color(colour(ColourRole::TEXT)));
}

pub fn small_plot(ui: &mut Ui, state: &State, width: f32, actions: &mut Vec<Action>) {
    let (response, painter) = ui.allocate_painter(vec2(width, 42.0), Sense::click());
    let rect = response.rect;
    let small = FontId::proportional(SMALL_SIZE);
    let large = FontId::proportional(17.0);
    painter.text(
        rect.left_top(),
        Align2::LEFT_TOP,
        state.view.plot.label(),
        small,
        colour(ui, ColourRole::MUTED),
    );
    painter.text(
        rect.left_bottom(),
        Align2::LEFT_BOTTOM,
        reading(state),
        large,
        colour(ui, ColourRole::TEXT),
    );

    let mut curves = Vec::new();
    if let Some(other) = &state.frame.other {
        curves.push((&other.curve, ColourRole::MUTED.faded(0.6)));
    }
    curves.push((&state.frame.curve, ColourRole::ACCENT));
    let axes = SmallAxes::fitting(rect.with_min_x(rect.min.x + 104.0).shrink(3.0), &curves);
    for (curve, role) in curves {
        painter.line(
            curve.iter().map(|&sample| axes.place(sample)).collect(),
            Stroke::new(2.0, colour(ui, role)),
        );
    }
    bind_to_shortcut(ui, response.on_hover_cursor(egui::CursorIcon::PointingHand), Shortcut::Plot, actions);
}

struct SmallAxes {
    area: Rect,
    first_time: f64,
    last_time: f64,
    top_value: f64,
}

impl SmallAxes {
    fn fitting(area: Rect, curves: &[(&Curve, ColourRole)]) -> Self {
        // The top is above zero, since every value is divided by it.
        let mut axes = Self { area, first_time: f64::MAX, last_time: 0.0, top_value: 1e-6 };
        for &[time, value] in curves.iter().flat_map(|(curve, _)| curve.iter()) {
            axes.first_time = axes.first_time.min(time);
            axes.last_time = axes.last_time.max(time);
            axes.top_value = axes.top_value.max(value);
        }
        axes
    }

    fn place(&self, [time, value]: [f64; 2]) -> egui::Pos2 {
        let across = (time - self.first_time) / (self.last_time - self.first_time).max(SHORTEST_SPAN);
        let down = 1.0 - value / self.top_value;
        self.area.lerp_inside(vec2(across as f32, down as f32))
    }
}

/// The plotted measure at the present moment, with its unit.
fn reading(state: &State) -> String {
    let now = state.world().time;
    let curve = &state.frame.curve;
    let spacing = match curve[..] {
        [[first_time, _], [second_time, _], ..] => second_time - first_time,
        _ => 0.0,
    };
    match curve.iter().rfind(|[time, _]| *time <= now + 1e-6) {
        Some(&[time, value]) if now - time <= spacing + STALE_SECONDS => {
            format!("{} {}", brief(value as f32), state.view.plot.unit())
        }
        _ => "–".to_owned(),
    }
}
