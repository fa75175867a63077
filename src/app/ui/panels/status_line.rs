//! The line under the world. It says whether the mouse leads and how to make it, unless the run is not
//! simply running: then it says that.

use egui::{Align, Context, CursorIcon, FontId, Rect, Response, Sense, Ui, vec2};

use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::target::{Lead, TargetMode};
use crate::app::ui::screen::{self, wording};
use crate::app::ui::style::{LEAST_SIZE, colour};
use crate::app::ui::widgets::buttons::bind_to_shortcut;
use crate::app::ui::widgets::{fitted, rects};
use crate::picture::primitives::theme::ColourRole;

/// The engine is said to be working once it has taken this many seconds.
const NOTICEABLE_WAIT: f64 = 1.0;
/// The size of the words, as a share of the line's height.
const TEXT_SHARE: f32 = 0.65;
/// In points.
const LARGEST_SIZE: f32 = 21.0;
const LARGEST_SIZE_FOR_FINGERS: f32 = 16.0;
const PADDING: f32 = 10.0;
const CORNER: f32 = 6.0;

struct Status {
    text: String,
    role: ColourRole,
    /// Whether it is written on its colour, and not in it.
    is_loud: bool,
    /// What a click on it does.
    shortcut: Option<Shortcut>,
}

pub fn show(ui: &Ui, state: &State, line: Rect, says_who_leads: bool, actions: &mut Vec<Action>) {
    let Some(status) = trouble(ui.ctx(), state).or_else(|| says_who_leads.then(|| lead(ui.ctx(), state)))
    else {
        return;
    };
    // On a slide, a hint was there.
    ui.painter().rect_filled(line, 0.0, colour(ui, ColourRole::CARD));
    let (ink, fill) =
        if status.is_loud { (ColourRole::CARD, Some(status.role)) } else { (status.role, None) };
    let (rect, response) = write(ui, "status", &status.text, ink, fill, line);
    rects::name(ui, "status", rect);
    let Some(shortcut) = status.shortcut else { return };
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    if shortcut == Shortcut::GoLive {
        bind_to_shortcut(ui, response, shortcut, actions);
    } else if response.clicked() {
        actions.push(Action::Shortcut(shortcut));
    }
}

/// Gives what it leaves of the line.
pub fn way_back_to_the_panels(ui: &Ui, state: &State, line: Rect, actions: &mut Vec<Action>) -> Rect {
    // A slide has a button of its own.
    if !state.panels.is_on(Switch::HidePanels) || state.presenting().is_some() {
        return line;
    }
    let fill = Some(ColourRole::RULE.faded(0.45));
    let (rect, response) = write(ui, "way back", "☰", ColourRole::MUTED, fill, line);
    bind_to_shortcut(ui, response, Shortcut::HidePanels, actions);
    line.with_min_x(rect.max.x + PADDING)
}

/// The most pressing, if there is any.
fn trouble(ctx: &Context, state: &State) -> Option<Status> {
    let loud = |text, role, shortcut| Some(Status { text, role, is_loud: true, shortcut });
    if state.engine_busy_seconds > NOTICEABLE_WAIT {
        loud(format!("Working, {} s", state.engine_busy_seconds.floor()), ColourRole::MUTED, None)
    } else if state.frame.is_waiting_for_field {
        loud("Working out the field".to_owned(), ColourRole::MUTED, None)
    } else if let Some(step) = state.frame.diverged {
        loud(format!("Differs from the recording at step {step}"), ColourRole::WARNING, None)
    } else if let Some(step) = state.frame.skipped_edit {
        loud(format!("A change at step {step} no longer fits"), ColourRole::WARNING, None)
    } else if state.frame.is_replaying() {
        let text = wording(ctx, "Replaying. L goes live.", "Replaying. Tap to go live.");
        loud(text.to_owned(), ColourRole::ACCENT, Some(Shortcut::GoLive))
    } else {
        None
    }
}

fn lead(ctx: &Context, state: &State) -> Status {
    let (for_keys, for_touch, shortcut) = match state.lead() {
        Lead::Unheeded => ("The mouse does not lead here.", "A finger does not lead here.", None),
        _ if state.tools.tool().is_some() => {
            ("A tool has the mouse. Esc drops it.", "Tap here to drop the tool.", Some(Shortcut::Escape))
        }
        Lead::Pinned => ("Pinned. P lets the mouse lead.", "Pinned. Tap here to lead.", Some(Shortcut::Pin)),
        Lead::Off => {
            ("Press M to lead with the mouse.", "Tap here to lead with a finger.", Some(Shortcut::Mouse))
        }
        _ if state.playback.is_paused() => (
            "Paused. After Space, the mouse leads.",
            "Paused. Tap here to run and lead.",
            Some(Shortcut::Pause),
        ),
        // A pointer that comes down from the stage to click here has stopped leading on its way.
        Lead::Ready if state.target.mode() == TargetMode::Mouse => {
            ("Move in here to lead. M lets go.", "Touch to lead. Tap here to stop.", Some(Shortcut::Mouse))
        }
        Lead::Ready => ("Move the mouse in here to lead.", "Touch the world to lead.", None),
        Lead::Leading => ("The mouse leads. M lets go.", "Your finger leads.", Some(Shortcut::Mouse)),
    };
    let mut text = wording(ctx, for_keys, for_touch).to_owned();
    if let Some(speed) = state.playback.slowed_to() {
        text = format!("Running slow: {speed:.1}×. {text}");
    }
    let is_leading = state.lead() == Lead::Leading && !state.playback.is_paused();
    let role = if is_leading { ColourRole::ACCENT } else { ColourRole::MUTED };
    Status { text, role, is_loud: is_leading, shortcut }
}

/// At the left of the line. Gives the room that it took.
fn write(
    ui: &Ui,
    id: &str,
    text: &str,
    ink: ColourRole,
    fill: Option<ColourRole>,
    line: Rect,
) -> (Rect, Response) {
    let padding = if fill.is_some() { PADDING } else { 0.0 };
    let room = line.width() - 2.0 * padding;
    let largest = if screen::is_for_fingers(ui.ctx()) { LARGEST_SIZE_FOR_FINGERS } else { LARGEST_SIZE };
    let usual_size = (line.height() * TEXT_SHARE).clamp(LEAST_SIZE, largest);
    let usual_width = fitted::width_of(ui, text, &FontId::proportional(usual_size));
    let font = FontId::proportional((usual_size * (room / usual_width).min(1.0)).floor().max(LEAST_SIZE));
    let width = fitted::width_of(ui, text, &font).ceil().min(room);

    let rect = line.with_max_x(line.min.x + width + 2.0 * padding);
    if let Some(fill) = fill {
        ui.painter().rect_filled(rect, CORNER, colour(ui, fill));
    }
    fitted::write(ui, rect.shrink2(vec2(padding, 0.0)), Align::Min, text, font, ink);
    // The line may be lower than a finger is wide.
    let reach = vec2(0.0, (screen::row_height(ui.ctx()) - rect.height()).max(0.0) / 2.0);
    (rect, ui.interact(rect.expand2(reach), ui.id().with(id), Sense::click()))
}
