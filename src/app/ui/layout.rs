//! Which panels are drawn, and in what order. An earlier one takes its room first, and the stage gets the rest.

use super::panels::{
    bars, file_dialog, key_list, licences, overlays, page_list, plots, recovery_list, script_editor,
    side_panel, slide, source_window, status_line, top_bar, transport,
};
use super::widgets::rects;
use super::{style, viewport};
use crate::app::action::{Action, UiNote};
use crate::app::state::State;
use crate::app::state::panels::Switch;

/// In points. In a smaller window nothing is drawn, though the run goes on.
const SMALLEST_SIDE: f32 = 120.0;

pub fn draw(ctx: &egui::Context, state: &State) -> Vec<Action> {
    rects::begin_frame(ctx);
    let had_fonts = style::has_fonts(ctx);
    style::apply_style(ctx, state.settings.theme);
    if !had_fonts || ctx.screen_rect().size().min_elem() < SMALLEST_SIDE {
        return Vec::new();
    }
    let mut actions = vec![Action::Note(UiNote::NewLayout)];

    // Round the stage.
    let shows_bars = !state.panels.is_on(Switch::HidePanels);
    if shows_bars {
        actions.extend(top_bar::show(ctx, state));
    }
    if shows_bars && state.has_stage() {
        actions.extend(transport::show(ctx, state));
        actions.extend(side_panel::show(ctx, state));
        actions.extend(script_editor::show(ctx, state));
    }
    actions.extend(bars::show(ctx, state));
    let mut under_notices = ctx.available_rect();
    actions.extend(slide::show(ctx, state));
    if state.has_stage() {
        actions.extend(plots::show(ctx, state));
        let stage = viewport::show(ctx, state);
        under_notices = stage.whole;
        actions.extend(status_line::show(ctx, state, stage));
    }

    // Over everything.
    actions.extend(page_list::show(ctx, state));
    actions.extend(key_list::show(ctx, state));
    actions.extend(source_window::show(ctx, state));
    actions.extend(licences::show(ctx, state));
    actions.extend(recovery_list::show(ctx, state));
    actions.extend(file_dialog::show(ctx, state));
    overlays::show(ctx, state, under_notices);

    let is_typing = ctx.output(|output| output.ime.is_some());
    actions.push(Action::Note(UiNote::TextFieldHasKeyboard(is_typing)));
    // Tab would otherwise hand the keyboard to some widget, and the next key would go to it.
    if !is_typing && !state.is_field_about_to_take_keyboard() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    actions
}
