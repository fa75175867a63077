//! The room that a slide has, and how its words are fitted into that: shrunk to a floor, then scrolled.

use std::hash::Hash;

use egui::style::ScrollStyle;
use egui::{Context, Rect, Sense, SidePanel, TopBottomPanel, Ui, UiBuilder, Vec2, vec2};

use crate::app::ui::style::{SMALL_SIZE, panel_frame};
use crate::app::ui::widgets::prose::{LaidOut, Prose};
use crate::app::ui::widgets::scroll;

/// In points. A slide of this size or more has its words at their full size.
const FULL_SIZE: Vec2 = vec2(1024.0, 720.0);
const SMALLEST_SCALE: f32 = 0.6;
const MARGIN: f32 = 28.0;
/// What the stage leaves free at its sides by itself.
const STAGES_MARGIN: f32 = 12.0;
/// Words shrink in these steps, since each new size draws every letter again.
const SHRINKING: [f32; 5] = [1.0, 0.92, 0.84, 0.76, 0.68];
/// In points. Words that scroll are laid out this far below what is in sight.
const LOOK_AHEAD: f32 = 20_000.0;
/// In points, kept free for a scroll bar.
const SCROLL_BAR: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Room {
    /// Between the margins.
    pub width: f32,
    pub height: f32,
    scale: f32,
}

impl Room {
    pub fn of(ctx: &Context) -> Self {
        let size = ctx.available_rect().size().max(Vec2::splat(1.0));
        // By the root, so that the words give up only half of what `+` has just added to them.
        let scale = (size / FULL_SIZE).min_elem().sqrt().clamp(SMALLEST_SCALE, 1.0);
        let room = Self { width: size.x, height: size.y, scale };
        Self { width: (size.x - 2.0 * room.margin()).max(1.0), ..room }
    }

    /// What a length on a slide of full size comes to here.
    pub fn points(self, length: f32) -> f32 {
        (length * self.scale).round()
    }

    /// Whether things go below one another that would otherwise go side by side.
    pub fn is_upright(self) -> bool {
        self.width < self.height
    }

    pub fn margin(self) -> f32 {
        self.points(MARGIN)
    }

    /// The largest font size, from `full` down, at which something is no taller than `max_height`; or else
    /// the floor. Gives its height too, but no more than `max_height`.
    pub fn fit(self, full: f32, max_height: f32, height_at: impl Fn(f32) -> f32) -> (f32, f32) {
        let mut size = full;
        for share in SHRINKING {
            size = self.points(full * share).max(SMALL_SIZE);
            let height = height_at(size);
            if height <= max_height {
                return (size, height);
            }
        }
        (size, max_height)
    }

    /// Brings the stage's edges into line with the words.
    pub fn indent_the_stage(self, ctx: &Context) {
        for panel in [SidePanel::left("slide left"), SidePanel::right("slide right")] {
            let panel = panel.exact_width(self.margin() - STAGES_MARGIN).resizable(false);
            panel.show_separator_line(false).frame(panel_frame(ctx, 0, 0)).show(ctx, |_| ());
        }
    }

    /// A strip across the slide, with `above` points of air over its contents.
    pub fn band<T>(
        self,
        ctx: &Context,
        panel: TopBottomPanel,
        above: f32,
        height: f32,
        add: impl FnOnce(&mut Ui, Rect) -> T,
    ) -> T {
        let panel =
            panel.exact_height(above + height).show_separator_line(false).frame(panel_frame(ctx, 0, 0));
        let shown = panel.show(ctx, |ui| {
            let top_left = ui.max_rect().min + vec2(self.margin(), above);
            add(ui, Rect::from_min_size(top_left, vec2(self.width, height)))
        });
        shown.inner
    }
}

/// A `Ui` for one rectangle, which cannot make its panel grow.
pub fn inside(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect))
}

/// `add` is given the part of its contents that is in sight. The scroll bar lies in the margin.
pub fn scrolling(ui: &mut Ui, id: impl Hash, rect: Rect, add: impl FnOnce(&mut Ui, Rect)) {
    // A point more, so that rounding never makes a bar appear.
    let mut ui = inside(ui, Rect::from_min_size(rect.min, rect.size() + vec2(SCROLL_BAR, 1.0)));
    ui.spacing_mut().scroll = ScrollStyle { foreground_color: true, ..ScrollStyle::solid() };
    let area = scroll::area(id, ui.available_height()).auto_shrink(false);
    scroll::show(&mut ui, "slide", area, add);
}

/// Takes the room for some words in a [`scrolling`] area, and says where they go.
pub fn allocate(ui: &mut Ui, prose: &Prose, size: f32, width: f32, in_sight: Rect) -> (LaidOut, Rect) {
    let laid_out = prose.lay_out(ui.ctx(), size, width, in_sight.max.y + LOOK_AHEAD);
    let (rect, _) = ui.allocate_exact_size(laid_out.size, Sense::hover());
    (laid_out, rect)
}
