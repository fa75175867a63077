//! A page's picture, with its description below it.

use egui::{
    Color32, ColorImage, Context, Id, Rect, SidePanel, TextureHandle, TextureOptions, TopBottomPanel, Ui,
    pos2, vec2,
};

use super::room::{Room, allocate, scrolling};
use crate::app::ui::style::{colour, panel_frame};
use crate::app::ui::widgets::prose::Prose;
use crate::app::ui::widgets::rects;
use crate::error::Error;
use crate::export::illustration::{LONGEST_SIDE, decode};
use crate::picture::primitives::theme::ColourRole;
use crate::teaching::illustration::Illustration;
use crate::teaching::lesson::Page;

/// Of the slide's width, beside a stage.
const SHARE: f32 = 0.38;
/// Of the height that it shares with a stage, on an upright slide.
const SHARE_BELOW: f32 = 0.45;
/// In points.
const CAPTION_SIZE: f32 = 20.0;
const AIR: f32 = 8.0;
/// Of the height that the picture and its caption have.
const CAPTIONS_MAX_SHARE: f32 = 0.3;

/// The picture that was last on show, by its hash and its longer side in pixels.
#[derive(Clone)]
struct Cached {
    key: (u64, u32),
    texture: Result<TextureHandle, Error>,
}

pub fn show_by_the_stage(ctx: &Context, room: Room, page: &Page) {
    if page.illustration.is_none() {
        return;
    }
    let add = |ui: &mut Ui| {
        let rect = ui.max_rect();
        show(ui, room, page, rect.shrink(room.points(AIR)));
        ui.expand_to_include_rect(rect);
    };
    let frame = panel_frame(ctx, 0, 0);
    let free = ctx.available_rect().size();
    if room.is_upright() {
        let panel = TopBottomPanel::bottom("slide picture below").exact_height(free.y * SHARE_BELOW);
        panel.show_separator_line(false).frame(frame).show(ctx, add);
    } else {
        let panel = SidePanel::right("slide picture").exact_width(room.width.min(free.x) * SHARE);
        panel.resizable(false).show_separator_line(false).frame(frame).show(ctx, add);
    }
}

pub fn show(ui: &mut Ui, room: Room, page: &Page, rect: Rect) {
    let Some(picture) = &page.illustration else { return };
    if !rect.is_positive() {
        return;
    }
    let texture = texture(ui.ctx(), picture, rect.size().max_elem());
    let (caption, role) = match &texture {
        Ok(_) => (Prose::plain(&page.picture_text, false), ColourRole::MUTED),
        Err(error) => (Prose::plain(&format!("{} {error}", page.picture), false), ColourRole::WARNING),
    };
    let max_height = rect.height() * CAPTIONS_MAX_SHARE;
    let measure = |size| caption.lay_out(ui.ctx(), size, rect.width(), max_height).size;
    let (size, caption_height) = room.fit(CAPTION_SIZE, max_height, |size| measure(size).y);
    let caption_left = rect.center().x - measure(size).x / 2.0;

    let mut caption_top = rect.min.y;
    if let Ok(texture) = &texture {
        let free = rect.with_max_y(rect.max.y - caption_height - room.points(AIR));
        let shown_size = texture.size_vec2() * (free.size() / texture.size_vec2()).min_elem().max(0.0);
        let shown = Rect::from_center_size(free.center(), shown_size);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), shown, whole, Color32::WHITE);
        rects::name(ui, "picture", shown);
        caption_top = shown.max.y + room.points(AIR);
    }
    let place =
        Rect::from_min_size(pos2(caption_left, caption_top), vec2(rect.max.x - caption_left, caption_height));
    scrolling(ui, picture.hash, place, |ui, in_sight| {
        let (words, place) = allocate(ui, &caption, size, rect.width(), in_sight);
        words.paint(ui.painter(), place.min, colour(ui, role));
    });
}

/// Decoded once, at about the size at which it is shown, since a texture that is shrunk far shimmers.
fn texture(ctx: &Context, picture: &Illustration, side_in_points: f32) -> Result<TextureHandle, Error> {
    let side = ((side_in_points * ctx.pixels_per_point()) as u32).next_power_of_two().min(LONGEST_SIDE);
    let key = (picture.hash, side);
    if let Some(cached) = ctx.data(|data| data.get_temp::<Cached>(Id::NULL))
        && cached.key == key
    {
        return cached.texture;
    }
    let texture = decode(picture, side).map(|pixmap| {
        let size = [pixmap.width() as usize, pixmap.height() as usize];
        let image = ColorImage::from_rgba_premultiplied(size, pixmap.data());
        ctx.load_texture("slide picture", image, TextureOptions::LINEAR)
    });
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Cached { key, texture: texture.clone() }));
    texture
}
