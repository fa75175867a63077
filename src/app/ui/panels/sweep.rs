//! The plot of a sweep, which fills in as its runs finish, and what it is a sweep of.

use egui::{Context, Sense, Stroke, Ui};

use crate::app::action::{Action, SweepAction, SweepSetting};
use crate::app::state::State;
use crate::app::state::sliders::Parameter;
use crate::app::state::sweep::OpenSweep;
use crate::app::ui::style::{LEAST_SIZE, colour, muted, panel_frame, warning};
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::labels::{from_right, label_from_left};
use crate::app::ui::widgets::menu::{entry, named_menu};
use crate::app::ui::widgets::painter::{paint, to_point, to_pos, to_region};
use crate::app::ui::widgets::parameter::label_and_colour;
use crate::app::ui::widgets::rects;
use crate::params::Choice;
use crate::picture::chart;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::claim::Take;
use crate::teaching::sweep::Length;
use crate::text::{abridged, as_label, brief, printable, shorten};

/// Of the room that it shares with the stage.
const SHARE: f32 = 0.52;
/// Where that room is this many times as wide as high, it stands beside the stage, and else below.
const WIDE_ROOM: f32 = 1.1;
/// In points.
const TEXT_SIZE: f32 = 16.0;
const TEXT_SIZE_ON_A_SLIDE: f32 = 21.0;
const BUTTON_SIZE_ON_A_SLIDE: f32 = 19.0;
/// Type is at most this share of the chart's shorter side.
const MAX_TEXT_SHARE: f32 = 1.0 / 16.0;
/// In points: how near a click must be to a run, and the ring round one.
const REACH: f32 = 24.0;
const RING_RADIUS: f32 = 9.0;
const SECONDS: [f64; 6] = [2.0, 5.0, 10.0, 30.0, 60.0, 120.0];
const SEEDS: [u64; 4] = [1, 3, 5, 10];

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(sweep) = &state.sweep else { return Vec::new() };
    let mut actions = Vec::new();
    let is_of_the_page = state.presenting().is_some_and(|lesson| !lesson.page().sweep.is_empty());
    let contents = |ui: &mut Ui| {
        // Its room is kept, so that the stage does not move when it comes.
        if state.is_question_open() {
            let words = muted(ui, "A sweep comes with the answer.").size(TEXT_SIZE_ON_A_SLIDE);
            ui.centered_and_justified(|ui| ui.label(words));
            return;
        }
        if is_of_the_page {
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(BUTTON_SIZE_ON_A_SLIDE));
        }
        ui.horizontal(|ui| from_right(ui, |ui| progress(ui, sweep, is_of_the_page, &mut actions)));
        if !is_of_the_page {
            ui.horizontal_wrapped(|ui| settings(ui, state, sweep, &mut actions));
        }
        let size = if state.presenting().is_some() { TEXT_SIZE_ON_A_SLIDE } else { TEXT_SIZE };
        plot(ui, sweep, size, &mut actions);
    };
    let frame = panel_frame(ctx, 10, 6);
    let room = ctx.available_rect().size();
    // A panel that ends within a pixel leaves a dark seam.
    let share = (room * SHARE * ctx.pixels_per_point()).floor() / ctx.pixels_per_point();
    if room.x > WIDE_ROOM * room.y {
        let panel = egui::SidePanel::right("sweep beside").exact_width(share.x).resizable(false);
        panel.frame(frame).show_separator_line(!is_of_the_page).show(ctx, contents);
    } else {
        let panel = egui::TopBottomPanel::bottom("sweep").exact_height(share.y);
        panel.frame(frame).show_separator_line(!is_of_the_page).show(ctx, contents);
    }
    actions.into_iter().map(Action::Sweep).collect()
}

/// From the right.
fn progress(ui: &mut Ui, sweep: &OpenSweep, is_of_the_page: bool, actions: &mut Vec<SweepAction>) {
    if !is_of_the_page && lit_button(ui, "sweep Close", "Close", false).clicked() {
        actions.push(SweepAction::Close);
    }
    let (text, action) = if sweep.is_running() {
        ("Cancel", SweepAction::Cancel)
    } else {
        ("Run again", SweepAction::Again(SweepSetting::Nothing))
    };
    if lit_button(ui, format_args!("sweep {text}"), text, false).clicked() {
        actions.push(action);
    }
    let done = sweep.results().done;
    let count = sweep.plot().sweep.run_count();
    let words = match &sweep.results().error {
        Some(error) => warning(ui, format!("A run failed: {}", printable(&error.to_string()))),
        None if sweep.is_stale() => warning(ui, "The scene has changed since."),
        None if sweep.is_running() => muted(ui, format!("{done} of {count} runs…")),
        None if done < count => muted(ui, format!("Cancelled after {done} of {count} runs.")),
        None => muted(ui, "Click a point to watch that run."),
    };
    label_from_left(ui, if is_of_the_page { words.size(BUTTON_SIZE_ON_A_SLIDE) } else { words });
}

fn settings(ui: &mut Ui, state: &State, open: &OpenSweep, actions: &mut Vec<SweepAction>) {
    slider_menu(ui, state, open, actions);
    let scene = state.scene();
    let plot = open.plot();
    let sweep = &plot.sweep;
    let mut chosen = Vec::new();

    let narrow = |is_narrow: &bool| if *is_narrow { "near its value" } else { "all along" }.to_owned();
    chosen.extend(menu_of(ui, "span", &open.is_narrow, [false, true], narrow).map(SweepSetting::Narrow));
    let measure = menu_of(ui, "measure", &plot.measure, scene.quantities(), |each| abridged(&each.title()));
    chosen.extend(measure.map(SweepSetting::Measure));
    if scene.groups.len() > 1 {
        let groups = [None].into_iter().chain((0..scene.groups.len()).map(Some));
        let name = |group: &Option<usize>| match group.and_then(|group| scene.groups.get(group)) {
            Some(group) => format!("of {}", abridged(&group.name)),
            None => "of everyone".to_owned(),
        };
        chosen.extend(menu_of(ui, "group", &sweep.group, groups, name).map(SweepSetting::Group));
    }
    let take = menu_of(ui, "take", &sweep.take, Take::ALL.iter().copied(), |take| take.word().to_owned());
    chosen.extend(take.map(SweepSetting::Take));
    if let Length::Seconds(seconds) = sweep.length {
        let length = menu_of(ui, "length", &seconds, SECONDS, |&each| format!("{} s", brief(each as f32)));
        chosen.extend(length.map(SweepSetting::Seconds));
    }
    let seeds = |&count: &u64| if count == 1 { "1 seed".to_owned() } else { format!("{count} seeds") };
    chosen.extend(menu_of(ui, "seeds", &sweep.seeds, SEEDS, seeds).map(SweepSetting::Seeds));
    actions.extend(chosen.into_iter().map(SweepAction::Again));
}

/// A finger cannot hover over a slider to find its button, so those on show are listed here too.
fn slider_menu(ui: &mut Ui, state: &State, open: &OpenSweep, actions: &mut Vec<SweepAction>) {
    let scene = state.scene();
    let Ok((part, key)) = scene.resolve(&open.plot().first_axis().address) else { return };
    let name = |parameter: &Parameter| {
        let label = label_and_colour(parameter, scene).map_or(String::new(), |(label, _)| label);
        abridged(&as_label(&label))
    };
    let present = Parameter { part, key };
    let picked = menu_of(ui, "slider", &present, state.sliders.on_show().iter().cloned(), name);
    actions.extend(picked.map(|parameter| SweepAction::Begin(Some(parameter))));
}

/// Gives what was picked, if anything was.
fn menu_of<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    present: &T,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(&T) -> String,
) -> Option<T> {
    let mut picked = None;
    // At the end of a row it moves to the next, whole.
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    named_menu(ui, &format!("sweep {name}"), &shorten(&label(present)), |ui| {
        for option in options {
            if entry(ui, &label(&option), option == *present).clicked() {
                picked = Some(option);
            }
        }
    });
    picked
}

fn plot(ui: &mut Ui, sweep: &OpenSweep, wanted_size: f32, actions: &mut Vec<SweepAction>) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size().max(egui::Vec2::ZERO), Sense::click());
    let size = wanted_size.min((rect.size().min_elem() * MAX_TEXT_SHARE).floor()).max(LEAST_SIZE);
    let chart = chart::compose(sweep.graph(), to_region(rect), size);
    let painter = ui.painter_at(rect);
    paint(chart.picture, &painter);

    let pointer = response.interact_pointer_pos().or(response.hover_pos()).map(to_point);
    let under_pointer = pointer.and_then(|pointer| {
        let near = chart.dots.iter().filter(|(_, at)| at.distance(pointer) <= REACH);
        near.min_by(|(_, a), (_, b)| a.distance(pointer).total_cmp(&b.distance(pointer)))
            .map(|(number, _)| *number)
    });
    for &(number, at) in &chart.dots {
        rects::name(
            ui,
            format_args!("sweep run {number}"),
            egui::Rect::from_center_size(to_pos(at), egui::Vec2::splat(1.0)),
        );
        if [sweep.opened, under_pointer].contains(&Some(number)) {
            painter.circle_stroke(
                to_pos(at),
                RING_RADIUS,
                Stroke::new(2.0, colour(ui, ColourRole::named("seek"))),
            );
        }
    }
    if let Some(number) = under_pointer
        && response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    {
        actions.push(SweepAction::OpenRun(number));
    }
}
