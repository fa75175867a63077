//! Help that a mouse gets by hovering, and a finger by a tap or by holding still.

use egui::{Align2, Area, Context, Frame, Id, Order, Rect, Response, TextStyle, TextWrapMode, WidgetText};

use super::rects;

/// In points.
const WIDEST: f32 = 280.0;
const SCREEN_MARGIN: f32 = 30.0;
/// Help stands this far above what it is about, clear of the finger.
const CLEARANCE: f32 = 6.0;

pub trait Help {
    /// For something that a click would otherwise do nothing to. The next click puts the help away.
    fn help_on_tap(self, text: &str);
    /// For a button. The help comes once the press is too long to be a click.
    fn help_on_hold(self, text: &str) -> Self;
}

impl Help for Response {
    fn help_on_tap(self, text: &str) {
        let id = self.id.with("help");
        if self.clicked() {
            self.ctx.memory_mut(|memory| memory.toggle_popup(id));
        }
        if !self.ctx.memory(|memory| memory.is_popup_open(id)) {
            self.on_hover_text(text);
        } else if !self.clicked() && self.ctx.input(|input| input.pointer.any_click() || is_dragging(input)) {
            self.ctx.memory_mut(|memory| memory.close_popup());
        } else {
            bubble(&self.ctx, id, self.rect, text);
        }
    }

    fn help_on_hold(self, text: &str) -> Self {
        let options = self.ctx.options(|options| options.input_options.clone());
        let is_held = self.ctx.input(|input| {
            let pointer = &input.pointer;
            let Some(origin) = pointer.press_origin() else { return false };
            pointer.latest_pos().is_some_and(|at| at.distance(origin) <= options.max_click_dist)
                && pointer
                    .press_start_time()
                    .is_some_and(|then| input.time - then > options.max_click_duration)
        });
        if is_held && self.contains_pointer() {
            bubble(&self.ctx, self.id.with("help"), self.rect, text);
            return self;
        }
        self.on_hover_text(text)
    }
}

fn is_dragging(input: &egui::InputState) -> bool {
    input.pointer.any_down() && input.pointer.is_decidedly_dragging()
}

fn bubble(ctx: &Context, id: Id, about: Rect, text: &str) {
    let screen = ctx.screen_rect();
    let area = Area::new(id).order(Order::Tooltip).interactable(false);
    let area = if about.top() > screen.center().y {
        area.pivot(Align2::LEFT_BOTTOM).fixed_pos(about.expand(CLEARANCE).left_top())
    } else {
        area.pivot(Align2::LEFT_TOP).fixed_pos(about.expand(CLEARANCE).left_bottom())
    };
    area.show(ctx, |ui| {
        let width = WIDEST.min(screen.width() - SCREEN_MARGIN);
        let wrapped =
            WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Wrap), width, TextStyle::Body);
        let shown = Frame::popup(ui.style()).show(ui, |ui| ui.label(wrapped));
        rects::name(ui, "help", shown.response.rect);
    });
}
