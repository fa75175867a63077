//! The foot of a slide: what to do next, the page's sliders, and the buttons that run it and turn it.

use egui::{Align2, Context, FontId, Rect, Sense, TopBottomPanel, Ui, pos2, vec2};

use super::room::{Room, scrolling};
use super::sliders::{self, PageSlider};
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::state::panels::Switch;
use crate::app::ui::style::colour;
use crate::app::ui::widgets::buttons::bind_to_shortcut;
use crate::app::ui::widgets::prose::Prose;
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;
use crate::teaching::lesson::{Ask, Event};
use crate::text::brief;

/// In points. A row is tall enough for a finger.
const ROW: f32 = 42.0;
const SIZE: f32 = 20.0;
const AIR: f32 = 6.0;
const GAP: f32 = 20.0;
const SIGN_WIDTH: f32 = 38.0;
const NUMBER_WIDTH: f32 = 92.0;
const RUN_BUTTON_WIDTH: f32 = 120.0;
const LONE_BUTTON_WIDTH: f32 = 2.0 * RUN_BUTTON_WIDTH + AIR;
const BUTTONS_WIDTH: f32 = 3.0 * SIGN_WIDTH + NUMBER_WIDTH + 2.0 * (RUN_BUTTON_WIDTH + AIR);
const NARROWEST_SLIDER: f32 = 385.0;
const ROOMY_SLIDER: f32 = 490.0;
const WIDEST_SLIDER: f32 = 680.0;
/// In a narrower space beside the buttons, the hint gets a row of its own.
const NARROWEST_HINT: f32 = 250.0;
/// Of the slide's height. More sliders scroll.
const SLIDERS_MAX_SHARE: f32 = 0.2;

pub fn show(ctx: &Context, room: Room, state: &State, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    let row = room.points(ROW);
    let gap = room.points(GAP);
    let spare_width = room.width - room.points(BUTTONS_WIDTH) - gap;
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

    let air = room.points(AIR);
    room.band(
        ctx,
        TopBottomPanel::bottom("slide controls"),
        air,
        height_above + row + 2.0 * air,
        |ui, rect| {
            let upper = rect.with_max_y(rect.min.y + height_above);
            let lower = Rect::from_min_size(upper.left_bottom(), vec2(room.width, row));
            let spare = lower.with_max_x(lower.min.x + spare_width);
            // Its place or its value may be the answer.
            let shows_sliders = !lesson.is_question_open();
            if shows_sliders && !above.is_empty() {
                scrolling(ui, lesson.index(), upper, |ui, _| {
                    slider_grid(ui, room, state, &above, columns, actions)
                });
            }
            match &beside {
                Some(slider) if shows_sliders => {
                    let hint_left = spare.max.x - room.points(NARROWEST_HINT);
                    let has_room_for_both = hint_left - spare.min.x >= room.points(ROOMY_SLIDER);
                    let right = if has_room_for_both { hint_left - gap } else { spare.max.x };
                    let right = right.min(spare.min.x + room.points(WIDEST_SLIDER));
                    sliders::show(ui, room, state, slider, spare.with_max_x(right), actions);
                    if has_room_for_both {
                        show_hint(ui, room, &hint(state, lesson), spare.with_min_x(hint_left));
                    }
                }
                _ if !is_hint_above => show_hint(ui, room, &hint(state, lesson), spare),
                _ if above.is_empty() || !shows_sliders => show_hint(ui, room, &hint(state, lesson), upper),
                // The buttons say it too.
                _ => {}
            }
            Buttons { ui, room, free: lower, actions }.show(state, lesson);
        },
    );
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
        let (whole, _) = ui.allocate_exact_size(vec2(room.width, room.points(ROW)), Sense::hover());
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
fn hint(state: &State, lesson: &LessonPlayer) -> String {
    let page = lesson.page();
    let words = match (lesson.phase(), page.ask) {
        (Phase::Waiting, Ask::Arrow) => "Click the stage to draw each guess.",
        (Phase::Waiting, Ask::Spot) => "Click the stage to mark each guess.",
        (Phase::Waiting, Ask::Choice) => "Click a choice once for each vote.",
        (Phase::Waiting, Ask::Nothing) if page.has_scene() => "Press Space to start.",
        (Phase::Revealing(_), _) => "The forces come out one by one.",
        _ if !page.has_scene() || !state.playback.is_paused() => "",
        _ if lesson.has_a_run_to_come() => "PageDown lets it run.",
        _ if !lesson.is_at_its_cue(state.world().step) => "Paused until Space.",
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

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Bare,
    Framed,
    /// The thing to do next.
    Lit,
}

/// Laid out from the right, in what is `free` of their row.
struct Buttons<'a> {
    ui: &'a mut Ui,
    room: Room,
    free: Rect,
    actions: &'a mut Vec<Action>,
}

impl Buttons<'_> {
    fn show(&mut self, state: &State, lesson: &LessonPlayer) {
        self.shortcut("▸", SIGN_WIDTH, Look::Bare, Shortcut::PageOn);
        let number = format!("{} / {}", lesson.index() + 1, lesson.page_count());
        let look = if state.panels.is_on(Switch::PageList) { Look::Framed } else { Look::Bare };
        self.shortcut(&number, NUMBER_WIDTH, look, Shortcut::PageList);
        self.shortcut("◂", SIGN_WIDTH, Look::Bare, Shortcut::PageBack);
        self.shortcut("☰", SIGN_WIDTH, Look::Bare, Shortcut::HidePanels);

        let page = lesson.page();
        let waits_for_answer = lesson.phase() == Phase::Running && page.has_answer() && page.cue().is_none();
        if (lesson.has_question() && lesson.is_asking()) || waits_for_answer {
            self.own("Reveal", "Reveal (PageDown)", LONE_BUTTON_WIDTH, Look::Lit, Shortcut::PageOn);
        } else if page.has_scene() {
            self.run_buttons(state, lesson);
        }
    }

    fn run_buttons(&mut self, state: &State, lesson: &LessonPlayer) {
        if lesson.phase() == Phase::Waiting {
            self.own("Start", "▶ Start (Space)", LONE_BUTTON_WIDTH, Look::Lit, Shortcut::Pause);
        } else if !state.playback.is_paused() {
            self.own("Again", "Again (R)", RUN_BUTTON_WIDTH, Look::Bare, Shortcut::Restart);
            self.own("Play", "❚❚ Pause", RUN_BUTTON_WIDTH, Look::Bare, Shortcut::Pause);
        } else {
            let is_over = lesson.is_at_its_cue(state.world().step);
            let (again, play) = if is_over { (Look::Lit, Look::Framed) } else { (Look::Framed, Look::Lit) };
            self.own("Again", "Again (R)", RUN_BUTTON_WIDTH, again, Shortcut::Restart);
            self.own("Play", "▶ Run on", RUN_BUTTON_WIDTH, play, Shortcut::Pause);
        }
    }

    fn shortcut(&mut self, text: &str, width: f32, look: Look, shortcut: Shortcut) {
        let response = self.button(text, width, look);
        bind_to_shortcut(self.ui, response, shortcut, self.actions);
    }

    /// One with a name of its own, since another button on show may have the shortcut's.
    fn own(&mut self, name: &str, text: &str, width: f32, look: Look, shortcut: Shortcut) {
        self.free.max.x -= self.room.points(AIR);
        let response = self.button(text, width, look);
        rects::name(self.ui, name, response.rect);
        if response.clicked() {
            self.actions.push(Action::Shortcut(shortcut));
        }
    }

    fn button(&mut self, text: &str, width: f32, look: Look) -> egui::Response {
        let left = self.free.max.x - self.room.points(width);
        let rect = Rect::from_min_max(pos2(left, self.free.min.y), self.free.max);
        self.free.max.x = left;
        let response = self.ui.interact(rect, self.ui.id().with(left.to_bits()), Sense::click());

        let ui = &*self.ui;
        let face = rect.shrink2(vec2(0.0, self.room.points(AIR) / 2.0));
        let corner = self.room.points(AIR);
        if look == Look::Lit {
            ui.painter().rect_filled(face, corner, colour(ui, ColourRole::ACCENT));
        } else if look == Look::Framed || response.hovered() {
            ui.painter().rect_filled(face, corner, colour(ui, ColourRole::RULE.faded(0.45)));
        }
        let ink = colour(ui, if look == Look::Lit { ColourRole::CARD } else { ColourRole::MUTED });
        let is_sign = text.chars().count() == 1;
        let font = FontId::proportional(self.room.points(if is_sign { 1.3 * SIZE } else { SIZE }));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
        response
    }
}
