//! An area that scrolls by wheel, drag or tap. It shows only whole rows, and says where there are more.

use std::hash::Hash;

use egui::layers::ShapeIdx;
use egui::style::ScrollAnimation;
use egui::{Align2, FontId, Rangef, Rect, ScrollArea, Sense, Shape, Ui};

use super::rects;
use crate::app::ui::style::{SMALL_SIZE, colour};
use crate::picture::primitives::theme::ColourRole;

/// In points.
pub const SIGN_HEIGHT: f32 = 18.0;
/// A lower area has only its bar, since the signs would leave it nothing.
pub const LOWEST_WITH_SIGNS: f32 = 3.0 * SIGN_HEIGHT;
/// Anything taller is a picture or a background, and may be cut.
const TALLEST_ROW: f32 = 44.0;
/// Rows that overlap by less than this only touch.
const SLACK: f32 = 1.5;
/// A tap on a sign scrolls by this share of what is in sight, so that no row is skipped.
const PAGE_SHARE: f32 = 0.7;

/// Takes the whole width, and the height of its contents up to `max_height`.
pub fn up_to(ui: &mut Ui, name: &str, id: impl Hash, max_height: f32, add: impl FnOnce(&mut Ui)) {
    show(ui, name, area(id, max_height).auto_shrink([false, true]), |ui, _| add(ui));
}

pub fn area(id: impl Hash, max_height: f32) -> ScrollArea {
    let height = max_height.max(0.0);
    // Without a least height, a floating one could never grow beyond its size in the last frame.
    ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height)
}

/// `add` is given the part of its contents that is in sight. Gives whether a sign was clicked.
pub fn show(ui: &mut Ui, name: &str, area: ScrollArea, add: impl FnOnce(&mut Ui, Rect)) -> bool {
    let layer = ui.layer_id();
    let mut shown = area.show_viewport(ui, |ui, in_sight| {
        // `scroll_to_me` should not glide under a sign.
        ui.style_mut().scroll_animation = ScrollAnimation::none();
        let start = Mark::now(ui);
        add(ui, in_sight);
        (start, Mark::now(ui))
    });
    let frame = shown.inner_rect;
    let above = shown.state.offset.y;
    let below = shown.content_size.y - frame.height() - above;
    if (above <= SLACK && below <= SLACK) || frame.height() < LOWEST_WITH_SIGNS {
        return false;
    }

    let (start, end) = shown.inner;
    let rows = rows_between(ui, start, end, frame);
    let mut kept = Rangef::EVERYTHING;
    let mut pages = 0.0;
    if above > SLACK {
        kept.min = cut_between(&rows, frame.top() + SIGN_HEIGHT, |row| row.max);
        if sign(ui, name, "▴", frame.with_max_y(kept.min), Align2::CENTER_TOP) {
            pages = -1.0;
        }
    }
    if below > SLACK {
        kept.max = cut_between(&rows, frame.bottom() - SIGN_HEIGHT, |row| row.min);
        if sign(ui, name, "▾", frame.with_min_y(kept.max), Align2::CENTER_BOTTOM) {
            pages = 1.0;
        }
    }
    ui.ctx().graphics_mut(|graphics| {
        let clip = Rect::from_x_y_ranges(Rangef::EVERYTHING, kept);
        for index in start.shapes..end.shapes {
            graphics.entry(layer).mutate_shape(ShapeIdx(index), |clipped| {
                clipped.clip_rect = clipped.clip_rect.intersect(clip);
            });
        }
    });
    if pages != 0.0 {
        let page = (frame.height() - 2.0 * SIGN_HEIGHT) * PAGE_SHARE;
        shown.state.offset.y += (pages * page).clamp(-above, below.max(0.0));
        shown.state.store(ui.ctx(), shown.id);
    }
    pages != 0.0
}

/// How many shapes and widgets a layer has so far.
#[derive(Clone, Copy)]
struct Mark {
    shapes: usize,
    widgets: usize,
}

impl Mark {
    fn now(ui: &Ui) -> Self {
        let layer = ui.layer_id();
        Self {
            shapes: ui.ctx().graphics_mut(|graphics| graphics.entry(layer).next_idx().0),
            widgets: ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count()),
        }
    }
}

/// The heights between which each control and each line of text lies. Other shapes come and go with the
/// pointer, and would make the cut flicker.
fn rows_between(ui: &Ui, start: Mark, end: Mark, frame: Rect) -> Vec<Rangef> {
    let layer = ui.layer_id();
    let mut rects = Vec::new();
    ui.ctx().viewport(|viewport| {
        let widgets = viewport.this_pass.widgets.get_layer(layer).take(end.widgets).skip(start.widgets);
        rects.extend(widgets.filter(|widget| widget.sense.senses_click()).map(|widget| widget.rect));
    });
    ui.ctx().graphics_mut(|graphics| {
        for clipped in graphics.entry(layer).all_entries().take(end.shapes).skip(start.shapes) {
            if let Shape::Text(text) = &clipped.shape {
                rects.extend(text.galley.rows.iter().map(|row| row.rect.translate(text.pos.to_vec2())));
            }
        }
    });
    rects.retain(|rect| rect.height() <= TALLEST_ROW && rect.intersects(frame));
    rects.iter().map(Rect::y_range).collect()
}

/// Moves a cut to the `edge` of each row that it would go through, but by no more than one row in all.
fn cut_between(rows: &[Rangef], wanted: f32, edge: impl Fn(Rangef) -> f32) -> f32 {
    let mut cut = wanted;
    while let Some(&row) = rows.iter().find(|row| row.min + SLACK < cut && cut < row.max - SLACK) {
        if (edge(row) - wanted).abs() > TALLEST_ROW {
            break;
        }
        cut = edge(row);
    }
    cut
}

/// Whether it was clicked. It also keeps clicks from the row that it hides.
fn sign(ui: &Ui, name: &str, arrow: &str, rect: Rect, align: Align2) -> bool {
    let name = format!("{name} {arrow}");
    let response = ui.interact(rect, ui.id().with(&name), Sense::click());
    rects::name(ui, name, rect);
    let font = FontId::proportional(SMALL_SIZE);
    let at = align.pos_in_rect(&rect.shrink(1.0));
    ui.painter().text(at, align, format!("more {arrow}"), font, colour(ui, ColourRole::ACCENT));
    response.clicked()
}
