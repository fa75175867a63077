//! The foot of a slide: what to do next, the page's sliders, and the buttons that run it and turn it.

use egui::{Context, Rect, Sense, TopBottomPanel, Ui, vec2};

use super::buttons::{self, Sizes};
use super::room::{Room, scrolling};
use super::sliders::{self, PageSlider};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::ui::screen::wording;
use crate::app::ui::style::colour;
use crate::app::ui::widgets::prose::Prose;
use crate::picture::primitives::theme::ColourRole;
use crate::teaching::lesson::{Ask, Event};
use crate::text::brief;

/// In points.
const SIZE: f32 = 20.0;
const AIR: f32 = 6.0;
const GAP: f32 = 20.0;
const NARROWEST_SLIDER: f32 = 385.0;
const ROOMY_SLIDER: f32 = 490.0;
const WIDEST_SLIDER: f32 = 680.0;
/// In a narrower space beside the buttons, the hint gets a row of its own.
const NARROWEST_HINT: f32 = 250.0;
/// Of the slide's height. More sliders scroll.
const SLIDERS_MAX_SHARE: f32 = 0.2;

/// What the foot can lend to a message.
pub struct Foot {
    /// There is none where a slider has taken its place.
    pub hint: Option<Rect>,
    /// A row that is clear of the buttons.
    pub band: Rect,
}

pub fn show(
    ctx: &Context,
    room: Room,
    state: &State,
    lesson: &LessonPlayer,
    actions: &mut Vec<Action>,
) -> Foot {
    let sizes = Sizes::of(ctx, room);
    let row = sizes.row;
    let gap = room.points(GAP);
    let spare_width = room.width - sizes.width() - gap;
    let columns = (((room.width + gap) / (room.points(NARROWEST_SLIDER) + gap)) as usize).max(1);

    let mut above = sliders::of_page(lesson.page(), state.scene());
    // A last slider that would have a row to itself shares the buttons' row. The hint may give way to it.
    let is_last_alone = !above.is_empty() && (above.len() - 1).is_multiple_of(columns);
    let beside =
        if is_last_alone && spare_width >= room.points(NARROWEST_SLIDER) { above.pop() } else { None };
    let is_hint_above = spare_width < room.points(NARROWEST_HINT);
    let rows_above = above.len().div_ceil(columns).max(usize::from(is_hint_above));
    let height_above =
        row * (rows_above as f32).min((room.height * SLIDERS_MAX_SHARE / row).floor().max(1.0));
    // Its place or its value may be the answer.
    let shows_sliders = !lesson.is_question_open();

    let air = room.points(AIR);
    let panel = TopBottomPanel::bottom("slide controls");
    room.band(ctx, panel, air, height_above + row + 2.0 * air, |ui, rect| {
        let upper = rect.with_max_y(rect.min.y + height_above);
        let lower = Rect::from_min_size(upper.left_bottom(), vec2(room.width, row));
        let spare = lower.with_max_x(lower.min.x + spare_width);
        let band = if is_hint_above { upper.with_min_y(upper.max.y - row) } else { spare };
        if shows_sliders && !above.is_empty() {
            scrolling(ui, lesson.index(), upper, |ui, _| {
                slider_grid(ui, room, state, &above, columns, actions);
            });
        }
        let hint_place = match &beside {
            Some(slider) if shows_sliders => {
                let hint_left = spare.max.x - room.points(NARROWEST_HINT);
                let has_room_for_both = hint_left - spare.min.x >= room.points(ROOMY_SLIDER);
                let right = if has_room_for_both { hint_left - gap } else { spare.max.x };
                let right = right.min(spare.min.x + room.points(WIDEST_SLIDER));
                sliders::show(ui, room, state, slider, spare.with_max_x(right), actions);
                has_room_for_both.then(|| spare.with_min_x(hint_left))
            }
            _ if !is_hint_above || above.is_empty() || !shows_sliders => Some(band),
            // The buttons say it too.
            _ => None,
        };
        if let Some(place) = hint_place {
            show_hint(ui, room, &hint(ctx, state, lesson), place);
        }
        buttons::show(ui, sizes, lower, state, lesson, actions);
        Foot { hint: hint_place, band }
    })
}

fn slider_grid(
    ui: &mut Ui,
    room: Room,
    state: &State,
    all: &[PageSlider],
    columns: usize,
    actions: &mut Vec<Action>,
) {
    let gap = room.points(GAP);
    let width = ((room.width + gap) / columns.min(all.len()) as f32 - gap).min(room.points(WIDEST_SLIDER));
    ui.spacing_mut().item_spacing.y = 0.0;
    for row in all.chunks(columns) {
        let (whole, _) =
            ui.allocate_exact_size(vec2(room.width, Sizes::of(ui.ctx(), room).row), Sense::hover());
        for (column, slider) in row.iter().enumerate() {
            let corner = whole.min + vec2(column as f32 * (width + gap), 0.0);
            sliders::show(
                ui,
                room,
                state,
                slider,
                Rect::from_min_size(corner, vec2(width, whole.height())),
                actions,
            );
        }
    }
}

/// What to do now, or why nothing moves.
fn hint(ctx: &Context, state: &State, lesson: &LessonPlayer) -> String {
    let page = lesson.page();
    let words = match (lesson.phase(), page.ask) {
        (Phase::Waiting, Ask::Arrow) => {
            wording(ctx, "Click the stage to draw each guess.", "Tap the stage to draw each guess.")
        }
        (Phase::Waiting, Ask::Spot) => {
            wording(ctx, "Click the stage to mark each guess.", "Tap the stage to mark each guess.")
        }
        (Phase::Waiting, Ask::Choice) => {
            wording(ctx, "Click a choice once for each vote.", "Tap a choice once for each vote.")
        }
        (Phase::Waiting, Ask::Nothing) if page.has_scene() => wording(ctx, "Press Space to start.", ""),
        (Phase::Revealing(_), _) => "The forces come out one by one.",
        _ if !page.has_scene() || !state.playback.is_paused() => "",
        _ if lesson.has_a_run_to_come() => wording(ctx, "PageDown lets it run.", "▸ lets it run."),
        _ if !lesson.is_at_its_cue(state.world().step) => wording(ctx, "Paused until Space.", "Paused."),
        _ => {
            let time = brief(state.world().time as f32);
            let when = match page.pause_on {
                _ if page.pause_at.is_some() => format!("at {time} s"),
                Event::Capture => "at the catch".to_owned(),
                Event::Turn => "at the turn".to_owned(),
                Event::Arrival | Event::Never => "on arrival".to_owned(),
            };
            return format!("Stopped {when}.");
        }
    };
    words.to_owned()
}

fn show_hint(ui: &Ui, room: Room, hint: &str, rect: Rect) {
    let hint = Prose::plain(hint, false);
    let lay_out = |size| hint.lay_out(ui.ctx(), size, rect.width(), rect.height());
    let (size, height) = room.fit(SIZE, rect.height(), |size| lay_out(size).size.y);
    let corner = rect.left_center() - vec2(0.0, height / 2.0);
    lay_out(size).paint(ui.painter(), corner, colour(ui, ColourRole::MUTED));
}
