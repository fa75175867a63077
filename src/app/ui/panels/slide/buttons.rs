//! The buttons that run a slide and turn it.

use egui::{Align2, Context, FontId, Rect, Sense, Ui, pos2, vec2};

use super::room::Room;
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::state::panels::Switch;
use crate::app::ui::screen::{self, wording};
use crate::app::ui::style::colour;
use crate::app::ui::widgets::buttons::bind_to_shortcut;
use crate::app::ui::widgets::rects;
use crate::picture::primitives::theme::ColourRole;

/// A sign is this much larger than a word.
const SIGN_SCALE: f32 = 1.3;

/// In points.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub row: f32,
    text: f32,
    air: f32,
    /// The widths of the three kinds of button.
    sign: f32,
    number: f32,
    run: f32,
    /// Whether signs stand in for words.
    is_brief: bool,
}

impl Sizes {
    /// These do not shrink with the slide.
    const FOR_FINGERS: Self =
        Self { row: 40.0, text: 15.0, air: 4.0, sign: 40.0, number: 62.0, run: 84.0, is_brief: false };
    const BRIEF: Self = Self { run: 46.0, is_brief: true, ..Self::FOR_FINGERS };

    pub fn of(ctx: &Context, room: Room) -> Self {
        if !screen::is_for_fingers(ctx) {
            return Self {
                row: room.points(42.0),
                text: room.points(20.0),
                air: room.points(6.0),
                sign: room.points(38.0),
                number: room.points(92.0),
                run: room.points(120.0),
                is_brief: false,
            };
        }
        if Self::FOR_FINGERS.width() <= room.width { Self::FOR_FINGERS } else { Self::BRIEF }
    }

    /// Of them all.
    pub fn width(self) -> f32 {
        3.0 * self.sign + self.number + 2.0 * (self.run + self.air)
    }

    /// Of a button that has the place of both run buttons.
    fn lone(self) -> f32 {
        2.0 * self.run + self.air
    }
}

pub fn show(
    ui: &mut Ui,
    sizes: Sizes,
    row: Rect,
    state: &State,
    lesson: &LessonPlayer,
    actions: &mut Vec<Action>,
) {
    Buttons { ui, sizes, free: row, actions }.show(state, lesson);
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
    sizes: Sizes,
    free: Rect,
    actions: &'a mut Vec<Action>,
}

impl Buttons<'_> {
    fn show(&mut self, state: &State, lesson: &LessonPlayer) {
        self.shortcut("▸", self.sizes.sign, Look::Bare, Shortcut::PageOn);
        let number = format!("{} / {}", lesson.index() + 1, lesson.page_count());
        let look = if state.panels.is_on(Switch::PageList) { Look::Framed } else { Look::Bare };
        self.shortcut(&number, self.sizes.number, look, Shortcut::PageList);
        self.shortcut("◂", self.sizes.sign, Look::Bare, Shortcut::PageBack);
        self.shortcut("☰", self.sizes.sign, Look::Bare, Shortcut::HidePanels);

        let page = lesson.page();
        let waits_for_answer = lesson.phase() == Phase::Running && page.has_answer() && page.cue().is_none();
        if (lesson.has_question() && lesson.is_asking()) || waits_for_answer {
            self.own(
                "Reveal",
                self.words("Reveal (PageDown)", "Reveal", "Reveal"),
                self.sizes.lone(),
                Look::Lit,
                Shortcut::PageOn,
            );
        } else if page.has_scene() {
            self.run_buttons(state, lesson);
        }
    }

    fn run_buttons(&mut self, state: &State, lesson: &LessonPlayer) {
        let again_text = self.words("Again (R)", "Again", "↺");
        if lesson.phase() == Phase::Waiting {
            self.own(
                "Start",
                self.words("▶ Start (Space)", "▶ Start", "▶ Start"),
                self.sizes.lone(),
                Look::Lit,
                Shortcut::Pause,
            );
        } else if !state.playback.is_paused() {
            self.own("Again", again_text, self.sizes.run, Look::Bare, Shortcut::Restart);
            self.own(
                "Play",
                self.words("❚❚ Pause", "❚❚ Pause", "❚❚"),
                self.sizes.run,
                Look::Bare,
                Shortcut::Pause,
            );
        } else {
            let is_over = lesson.is_at_its_cue(state.world().step);
            let (again, play) = if is_over { (Look::Lit, Look::Framed) } else { (Look::Framed, Look::Lit) };
            self.own("Again", again_text, self.sizes.run, again, Shortcut::Restart);
            self.own("Play", self.words("▶ Run on", "▶ Run on", "▶"), self.sizes.run, play, Shortcut::Pause);
        }
    }

    fn words(&self, for_keys: &'static str, for_touch: &'static str, brief: &'static str) -> &'static str {
        if self.sizes.is_brief { brief } else { wording(self.ui.ctx(), for_keys, for_touch) }
    }

    fn shortcut(&mut self, text: &str, width: f32, look: Look, shortcut: Shortcut) {
        let response = self.button(text, width, look);
        bind_to_shortcut(self.ui, response, shortcut, self.actions);
    }

    /// One with a name of its own, since another button on show may have the shortcut's.
    fn own(&mut self, name: &str, text: &str, width: f32, look: Look, shortcut: Shortcut) {
        self.free.max.x -= self.sizes.air;
        let response = self.button(text, width, look);
        rects::name(self.ui, name, response.rect);
        if response.clicked() {
            self.actions.push(Action::Shortcut(shortcut));
        }
    }

    fn button(&mut self, text: &str, width: f32, look: Look) -> egui::Response {
        let left = self.free.max.x - width;
        let rect = Rect::from_min_max(pos2(left, self.free.min.y), self.free.max);
        self.free.max.x = left;
        let response = self.ui.interact(rect, self.ui.id().with(left.to_bits()), Sense::click());

        let ui = &*self.ui;
        let face = rect.shrink2(vec2(0.0, self.sizes.air / 2.0));
        let corner = self.sizes.air;
        if look == Look::Lit {
            ui.painter().rect_filled(face, corner, colour(ui, ColourRole::ACCENT));
        } else if look == Look::Framed || response.hovered() {
            ui.painter().rect_filled(face, corner, colour(ui, ColourRole::RULE.faded(0.45)));
        }
        let ink = colour(ui, if look == Look::Lit { ColourRole::CARD } else { ColourRole::MUTED });
        let is_sign = text.chars().count() == 1;
        let font = FontId::proportional(if is_sign {
            (SIGN_SCALE * self.sizes.text).round()
        } else {
            self.sizes.text
        });
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
        response
    }
}
