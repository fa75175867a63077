//! The large plot of one measure over the whole run.

use egui::{Color32, Context, FontId, RichText, TextStyle, Ui, Vec2b, vec2};
use egui_plot::{AxisHints, GridMark, HLine, Line, LineStyle, Plot, PlotBounds, PlotUi, VLine};

use super::readings::{self, Reading, readings};
use crate::analysis::theory;
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::screen;
use crate::app::ui::style::{LEAST_SIZE, SMALL_SIZE, bold, colour, colour_in, muted, panel_frame};
use crate::app::ui::widgets::buttons::{lit_button, shortcut_button};
use crate::app::ui::widgets::choice::choice;
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{from_left, from_right, label_from_left};
use crate::app::ui::widgets::{fitted, rects};
use crate::history::series::MAX_SEARCHED;
use crate::params::{ParamType, Params, Value};
use crate::picture::primitives::axis::Axis;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::measure::Measure;
use crate::scene::quantity::Quantity;
use crate::text::{brief, thousands, without_markup};

/// A plot spans at least this many seconds, so that a young run does not race across it.
const SHORTEST_SPAN: f64 = 5.0;
/// In points.
const TEXT_SIZE: f32 = 16.0;
const TEXT_SIZE_ON_A_SLIDE: f32 = 22.0;
/// Where the layout is small, the text size is large already. So type is at most this share of its
/// shorter side.
const MAX_TEXT_SHARE: f32 = 1.0 / 32.0;
/// Of the width that the plot and the stage have, side by side.
const SHARE_BESIDE: f32 = 0.45;
/// Of the height that they have, one below the other.
const SHARE_BELOW: f32 = 0.42;
const SHARE_BELOW_TWO_WORLDS: f32 = 0.35;
/// All in text sizes.
const MAX_HEIGHT: f32 = 16.0;
const CURVE_WIDTH: f32 = 0.2;
const LINE_HEIGHT: f32 = 1.25;
const EMPTY_TITLE: f32 = 1.4;
const VALUE_TICK_SPACING: f32 = 1.3;
const TIME_TICK_SPACING: f32 = 3.6;
/// More numbers would only be clutter.
const MAX_VALUE_STEPS: f32 = 5.0;
/// In points.
const MEASURE_LIST_WIDTH: f32 = 136.0;
const PAPER: ColourRole = ColourRole::named("cohesion");

/// A result on paper, which the curve should come to.
struct PaperLine {
    value: f32,
    name: String,
}

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.panels.is_on(Switch::Plot) {
        return actions;
    }
    let is_slide = state.presenting().is_some();
    let wanted_size = if is_slide { TEXT_SIZE_ON_A_SLIDE } else { TEXT_SIZE };
    let size =
        wanted_size.min((ctx.screen_rect().size().min_elem() * MAX_TEXT_SHARE).floor()).max(LEAST_SIZE);
    let share = if state.frame.is_comparing() && !is_slide { SHARE_BELOW_TWO_WORLDS } else { SHARE_BELOW };
    let height = (ctx.available_rect().height() * share).min(size * MAX_HEIGHT);

    let contents = |ui: &mut Ui| {
        // Its room is kept, so that the stage does not move when it comes.
        if state.is_holding_back() {
            ui.centered_and_justified(|ui| ui.label(muted(ui, "A plot comes with the answer.").size(size)));
            return;
        }
        if !is_slide {
            ui.horizontal(|ui| buttons(ui, state, &mut actions));
        }
        legend_and_graph(ui, state, size, &mut actions);
    };
    let frame = panel_frame(ctx, 16, 6);
    // A slide is wide and its words take height, so the plot stands beside a stage that has the width alone.
    let page = state.presenting().map(LessonPlayer::page);
    let room = ctx.available_rect().size();
    if page.is_some_and(|page| !page.compares() && page.illustration.is_none()) && room.x > 1.5 * room.y {
        // A panel that ends within a pixel leaves a dark seam.
        let width = (room.x * SHARE_BESIDE * ctx.pixels_per_point()).floor() / ctx.pixels_per_point();
        let panel = egui::SidePanel::right("plot beside").exact_width(width).resizable(false);
        panel.frame(frame).show_separator_line(false).show(ctx, contents);
    } else {
        let panel = egui::TopBottomPanel::bottom("plot").exact_height(height);
        panel.frame(frame).show_separator_line(!is_slide).show(ctx, contents);
    }
    actions
}

/// In the side panel, whose tabs close it. A phone has the figure nowhere else.
pub fn show_in_a_tab(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        measure_list(ui, state, actions);
        from_right(ui, |ui| {
            paper_button(ui, state, actions);
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::click());
            let text = match &readings(state)[..] {
                [only] if screen::Form::of(ui.ctx()).is_phone() => only.figure(""),
                _ => "about".to_owned(),
            };
            let font = FontId::proportional(SMALL_SIZE);
            fitted::write(ui, rect, egui::Align::Center, &text, font, ColourRole::TEXT);
            response.help_on_tap(&about(state));
        });
    });
    legend_and_graph(ui, state, SMALL_SIZE, actions);
}

fn legend_and_graph(ui: &mut Ui, state: &State, size: f32, actions: &mut Vec<Action>) {
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(size));
    // The legend has nothing to press.
    ui.spacing_mut().interact_size.y = size;
    let readings = readings(state);
    let paper_lines = paper_lines(state);
    ui.horizontal_wrapped(|ui| legend(ui, state, &readings, &paper_lines, size));
    graph(ui, state, &readings, &paper_lines, size, actions);
}

fn measure_list(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let measure = &state.view.plot;
    let spec = state.view.spec("plot").expect("the view declares `plot`");
    ui.allocate_ui(vec2(MEASURE_LIST_WIDTH, ui.spacing().interact_size.y), |ui| {
        if let Some(picked) =
            from_left(ui, |ui| choice(ui, Part::View, "measure", &spec, &measure.to_value(), state.scene()))
        {
            actions.push(Action::SetView("plot", picked));
        }
    });
}

fn buttons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    measure_list(ui, state, actions);
    from_right(ui, |ui| {
        shortcut_button(ui, "Close", Shortcut::Plot, false, actions);
        paper_button(ui, state, actions);
        label_from_left(ui, muted(ui, about(state)));
    });
}

fn paper_button(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let button = lit_button(ui, "On paper", "On paper", state.view.paper);
    if button.help_on_hold("Draw results on paper on the stage, while their assumptions hold").clicked() {
        actions.push(Action::SetView("paper", Value::Switch(!state.view.paper)));
    }
}

fn about(state: &State) -> String {
    let measure = &state.view.plot;
    if measure.is_expensive() && state.world().vehicle_count() > MAX_SEARCHED {
        format!("Not plotted for more than {} vehicles.", thousands(MAX_SEARCHED))
    } else {
        without_markup(measure.meaning())
    }
}

fn paper_lines(state: &State) -> Vec<PaperLine> {
    let mut lines = Vec::new();
    let Some(selected) = &state.frame.main.selected else { return lines };
    let whose = if state.frame.is_comparing() { " for B" } else { "" };
    for prediction in theory::predictions(state.world(), selected.group) {
        let value = match (prediction.measure, &state.view.plot) {
            // The overshoot is as far below zero as the offset goes.
            (Some(Measure::Overshoot), Quantity::Measure(Measure::Offset)) => -prediction.value,
            (Some(predicted), plotted) if *plotted == predicted => prediction.value,
            _ => continue,
        };
        let name = format!("on paper{whose}: {} = {}", prediction.formula, brief(prediction.value));
        lines.push(PaperLine { value, name });
    }
    lines
}

/// Above the plot and not on it, where it would cover a curve.
fn legend(ui: &mut Ui, state: &State, readings: &[Reading], paper_lines: &[PaperLine], size: f32) {
    ui.spacing_mut().item_spacing.x = size;
    let width = ui.available_width();
    let entry = |ui: &mut Ui, text: RichText| {
        let galley = egui::WidgetText::from(text).into_galley(
            ui,
            Some(egui::TextWrapMode::Wrap),
            width,
            TextStyle::Body,
        );
        ui.add(egui::Label::new(galley));
    };
    entry(ui, bold(readings::title_and_unit(state), size));
    // The present figures are left to the bottom bar and the stage: here their width would shake the lines.
    if readings.len() > 1 || !paper_lines.is_empty() {
        for reading in readings {
            let sign = if reading.is_dashed { "╍╍" } else { "━━" };
            entry(ui, RichText::new(format!("{sign} {}", reading.name)).color(colour(ui, reading.role)));
        }
    }
    for line in paper_lines {
        entry(ui, RichText::new(format!("··· {}", line.name)).color(colour(ui, PAPER.legible())));
    }
}

fn graph(
    ui: &mut Ui,
    state: &State,
    readings: &[Reading],
    paper_lines: &[PaperLine],
    size: f32,
    actions: &mut Vec<Action>,
) {
    let room = ui.available_size() - vec2(0.0, LINE_HEIGHT * size);
    if room.min_elem() < size {
        return;
    }
    let samples = || readings.iter().flat_map(|reading| reading.curve);
    let times = samples().map(|&[time, _]| time).chain([SHORTEST_SPAN, state.world().time]);
    let values = samples().map(|&[_, value]| value).chain(paper_lines.iter().map(|line| line.value.into()));
    let time_axis = Axis::holding(times, room.x / (size * TIME_TICK_SPACING));
    let value_steps = (room.y / (size * VALUE_TICK_SPACING) - 1.0).min(MAX_VALUE_STEPS);
    let value_axis = Axis::between_ticks(values, value_steps);
    // In a very low plot the numbers shrink, since egui_plot leaves out any that would touch.
    let size = size.min((room.y / (value_axis.step_count() + 1.0) / LINE_HEIGHT).floor()).max(1.0);

    // It also keeps a line for the title of each axis, though the title here is in the legend.
    let mut rect = ui.available_rect_before_wrap();
    rect.min.x -= EMPTY_TITLE * size;
    rect.max.y += EMPTY_TITLE * size;
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(size));

    let shown = fixed_axes(ui, time_axis, value_axis, size).show(ui, |plot| {
        // Half a number's room beyond the last ticks, where a number stands.
        let time_margin = time_axis.high * f64::from(1.5 * size / room.x);
        let value_margin = (value_axis.high - value_axis.low) * f64::from(0.5 * size / room.y);
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [0.0, value_axis.low - value_margin],
            [time_axis.high + time_margin, value_axis.high + value_margin],
        ));
        draw_grid(plot, state, time_axis, value_axis);
        draw_curves(plot, state, readings, paper_lines, size * CURVE_WIDTH);
    });
    rects::name(ui, "graph", shown.response.rect);
    if let Some(pointer) = shown.response.interact_pointer_pos() {
        let world = state.world();
        let seconds_ahead = shown.transform.value_from_position(pointer).x - world.time;
        let steps_ahead = (seconds_ahead * f64::from(world.scene.world.rate)).round() as i64;
        actions.push(Action::Seek(world.step.saturating_add_signed(steps_ahead)));
    }
}

/// A drag on the plot seeks, and so neither pans nor zooms.
fn fixed_axes(ui: &Ui, times: Axis, values: Axis, size: f32) -> Plot<'static> {
    let marks = |axis: Axis| {
        move |_| axis.ticks().into_iter().map(|value| GridMark { value, step_size: axis.step }).collect()
    };
    let font = FontId::proportional(size);
    let widths = values.ticks().into_iter().map(|tick| fitted::width_of(ui, &values.label(tick), &font));
    // The ticks are far enough apart already, and none is to be faded for its spacing.
    let never_faded = 0.0..=1.0;
    let time_hints = AxisHints::new_x().formatter(move |mark, _| format!("{} s", times.label(mark.value)));
    let value_hints = AxisHints::new_y().formatter(move |mark, _| format!("{} ", values.label(mark.value)));
    Plot::new("plot")
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_grid(Vec2b::FALSE)
        .show_x(false)
        .show_y(false)
        .min_size(vec2(1.0, 1.0))
        .x_grid_spacer(marks(times))
        .y_grid_spacer(marks(values))
        .custom_x_axes(vec![
            time_hints.min_thickness(size * (LINE_HEIGHT + EMPTY_TITLE)).label_spacing(never_faded.clone()),
        ])
        .custom_y_axes(vec![
            value_hints
                .min_thickness(widths.fold(0.0, f32::max) + size * (0.5 + EMPTY_TITLE))
                .label_spacing(never_faded),
        ])
}

fn draw_grid(plot: &mut PlotUi, state: &State, times: Axis, values: Axis) {
    let colour = |role| -> Color32 { colour_in(state.settings.theme, role) };
    for time in times.ticks() {
        plot.vline(VLine::new(time).color(colour(ColourRole::RULE)));
    }
    for value in values.ticks() {
        let role = if value == 0.0 { ColourRole::MUTED } else { ColourRole::RULE };
        plot.hline(HLine::new(value).color(colour(role)).width(1.5));
    }
}

fn draw_curves(
    plot: &mut PlotUi,
    state: &State,
    readings: &[Reading],
    paper_lines: &[PaperLine],
    width: f32,
) {
    let colour = |role| colour_in(state.settings.theme, role);
    for line in paper_lines {
        plot.hline(
            HLine::new(line.value).color(colour(PAPER)).width(width * 0.5).style(LineStyle::dotted_dense()),
        );
    }
    for reading in readings {
        let style =
            if reading.is_dashed { LineStyle::Dashed { length: 3.0 * width } } else { LineStyle::Solid };
        plot.line(Line::new(reading.curve.clone()).color(colour(reading.role)).width(width).style(style));
    }
    plot.vline(VLine::new(state.world().time).color(colour(ColourRole::TEXT)).width(1.5));
}
