//! Which panels are drawn, and in what order. An earlier one takes its room first, and the stage gets the rest.

use super::panels::messages::{self, Places};
use super::panels::{
    bars, file_dialog, key_list, large_pointer, licences, marks, page_list, plots, recovery_list,
    script_editor, side_panel, slide, source_window, state_editor, sweep, task_editor, top_bar, transport,
};
use super::screen::{self, Form};
use super::widgets::painter::to_region;
use super::widgets::rects;
use super::{style, viewport};
use crate::app::action::{Action, UiNote};
use crate::app::state::State;
use crate::app::state::panels::Switch;

/// In points. In a smaller window nothing is drawn, though the run goes on.
const SMALLEST_SIDE: f32 = 120.0;

pub fn draw(ctx: &egui::Context, state: &State) -> Vec<Action> {
    rects::begin_frame(ctx);
    screen::watch_pointer(ctx);
    let had_fonts = style::has_fonts(ctx);
    style::apply_style(ctx, state.settings.theme);
    if !had_fonts || ctx.screen_rect().size().min_elem() < SMALLEST_SIDE {
        return Vec::new();
    }
    let mut actions = vec![Action::Note(UiNote::NewLayout)];

    // Round the stage.
    let form = Form::of(ctx);
    let shows_bars = !state.panels.is_on(Switch::HidePanels);
    let shows_panel = shows_bars && has_room_for_the_side_panel(ctx, state);
    if shows_bars && !(shows_panel && form == Form::Sideways) {
        actions.extend(top_bar::show(ctx, state));
        if state.has_stage() {
            actions.extend(transport::show(ctx, state));
        }
    }
    if shows_panel {
        actions.extend(side_panel::show(ctx, state));
    }
    if shows_bars && state.has_stage() {
        actions.extend(script_editor::show(ctx, state));
        actions.extend(task_editor::show(ctx, state));
        actions.extend(state_editor::show(ctx, state));
    }
    actions.extend(bars::show(ctx, state));
    let on_the_slide = slide::show(ctx, state, &mut actions);
    let mut stage = None;
    if state.has_stage() {
        if state.sweep.is_some() {
            actions.extend(sweep::show(ctx, state));
        } else if !(shows_panel && side_panel::holds_the_plot(ctx, state)) {
            actions.extend(plots::show(ctx, state));
        }
        let rects = viewport::show(ctx, state);
        actions.push(Action::Note(UiNote::StageSize(to_region(rects.whole).size())));
        stage = Some(rects);
    }
    if let Some(mut places) = on_the_slide.or(stage.map(Places::under)) {
        let stages_line = stage.and_then(|stage| stage.status_line);
        places.line = stages_line.unwrap_or(places.line);
        actions.extend(messages::show(ctx, state, places, stages_line.is_some()));
    }

    // Over everything.
    actions.extend(slide::page_settings::show(ctx, state));
    actions.extend(page_list::show(ctx, state));
    actions.extend(marks::show(ctx, state));
    actions.extend(key_list::show(ctx, state));
    actions.extend(source_window::show(ctx, state));
    actions.extend(licences::show(ctx, state));
    actions.extend(recovery_list::show(ctx, state));
    actions.extend(file_dialog::show(ctx, state));
    large_pointer::show(ctx, state);

    let is_typing = ctx.output(|output| output.ime.is_some());
    actions.push(Action::Note(UiNote::TextFieldHasKeyboard(is_typing)));
    // Tab would otherwise hand the keyboard to some widget, and the next key would go to it.
    if !is_typing && !state.is_field_about_to_take_keyboard() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    actions
}

/// On a small screen it gives way to an editor, and to a slide until it is asked for.
fn has_room_for_the_side_panel(ctx: &egui::Context, state: &State) -> bool {
    let form = Form::of(ctx);
    let is_small = form.has_tabs() && screen::is_for_fingers(ctx);
    let is_asked_for = state.tools.is_editing() || state.panels.is_on(Switch::Inspector);
    let yields_to_a_slide = is_small && state.presenting().is_some() && !is_asked_for;
    let has_an_editor =
        state.script_on_show().is_some() || task_editor::is_on_show(state) || state_editor::is_on_show(state);
    let yields_to_an_editor = form != Form::Wide && has_an_editor;
    state.has_stage() && !yields_to_a_slide && !yields_to_an_editor
}
