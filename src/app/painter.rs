//! Paints a picture with egui.

use egui::epaint::{PathShape, PathStroke};
use egui::{Color32, ColorImage, FontId, Pos2, Rect, Stroke, TextureHandle, TextureOptions};
use glam::Vec2;

use super::style::{BOLD, colour};
use crate::math::rect::Region;
use crate::picture::primitives::shape::{Picture, Shape};
use crate::picture::primitives::swarm::{Swarm, nearest_whole};
use crate::picture::primitives::theme::{ColourRole, Theme};

/// The swarm's bitmap is at most this wide, however large the screen.
const WIDEST_SWARM: f32 = 1600.0;

pub fn pos(point: Vec2) -> Pos2 {
    Pos2::new(point.x, point.y)
}

pub fn point(pos: Pos2) -> Vec2 {
    Vec2::new(pos.x, pos.y)
}

pub fn region(rect: Rect) -> Region {
    Region { min: point(rect.min), max: point(rect.max) }
}

#[derive(Default)]
pub struct Painter {
    /// One for each swarm of a picture.
    textures: Vec<TextureHandle>,
}

impl Painter {
    pub fn paint(&mut self, picture: Picture, whole: &egui::Painter, theme: Theme) {
        let (mut painter, mut swarms) = (whole.clone(), 0);
        let mut batch: Vec<egui::Shape> = Vec::with_capacity(picture.len());
        let path = |points: Vec<Vec2>| points.into_iter().map(pos).collect::<Vec<_>>();
        let mut shapes = picture.into_iter().peekable();
        let mut bitmap: Option<ColorImage> = None;
        while let Some(shape) = shapes.next() {
            match shape {
                Shape::Clip(region) => {
                    painter.extend(batch.drain(..));
                    painter = whole.with_clip_rect(Rect::from_min_max(pos(region.min), pos(region.max)));
                }
                Shape::Line { points, closed, width, colour: ink } => batch.push(match points[..] {
                    [a, b] => {
                        egui::Shape::line_segment([pos(a), pos(b)], Stroke::new(width, colour(theme, ink)))
                    }
                    _ => {
                        let stroke = PathStroke::new(width, colour(theme, ink));
                        PathShape { points: path(points), closed, fill: Color32::TRANSPARENT, stroke }.into()
                    }
                }),
                Shape::Fan { points, colour: ink } => {
                    batch.push(egui::Shape::convex_polygon(path(points), colour(theme, ink), Stroke::NONE))
                }
                Shape::Disc { centre, radius, colour: ink } => {
                    batch.push(egui::Shape::circle_filled(pos(centre), radius, colour(theme, ink)))
                }
                Shape::Text { at, text, size, bold, colour: ink, halo } => {
                    let font =
                        if bold { FontId::new(size, BOLD.clone()) } else { FontId::proportional(size) };
                    let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
                    for way in (0..if halo { 8 } else { 0 })
                        .map(|eighth| egui::Vec2::angled(eighth as f32 * std::f32::consts::FRAC_PI_4))
                    {
                        batch.push(egui::Shape::galley(
                            pos(at) + way * 1.8,
                            galley.clone(),
                            colour(theme, ColourRole::PAPER),
                        ));
                    }
                    batch.push(egui::Shape::galley(pos(at), galley, colour(theme, ink)));
                }
                Shape::Swarm(swarm) => {
                    let rect = painter.clip_rect();
                    let scale = painter.pixels_per_point().min(WIDEST_SWARM / rect.size().max_elem());
                    let size = [rect.width(), rect.height()].map(|side| (side * scale).max(1.0) as usize);

                    let image = bitmap.get_or_insert_with(|| ColorImage::new(size, Color32::TRANSPARENT));
                    plot(image, &swarm, theme, point(rect.min), scale);
                    // Swarms that follow each other share one bitmap.
                    if let Some(image) = bitmap.take_if(|_| !matches!(shapes.peek(), Some(Shape::Swarm(_)))) {
                        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
                        batch.push(egui::Shape::image(
                            self.upload(swarms, image, painter.ctx()),
                            rect,
                            whole,
                            Color32::WHITE,
                        ));
                        swarms += 1;
                    }
                }
            }
        }
        painter.extend(batch);
    }

    fn upload(&mut self, slot: usize, image: ColorImage, ctx: &egui::Context) -> egui::TextureId {
        match self.textures.get_mut(slot) {
            Some(texture) => texture.set(image, TextureOptions::LINEAR),
            None => self.textures.push(ctx.load_texture("swarm", image, TextureOptions::LINEAR)),
        }
        self.textures[slot].id()
    }
}

/// A few pixels each are far cheaper than a triangle each, to build and to rasterise.
fn plot(image: &mut ColorImage, swarm: &Swarm, theme: Theme, corner: Vec2, scale: f32) {
    let colours: Vec<Color32> = swarm.colours.iter().map(|&ink| colour(theme, ink)).collect();
    let ([width, height], pixels) = (image.size, &mut image.pixels[..]);
    let (length, thick) = ((swarm.length * scale).round().max(1.0) as i32, swarm.length * scale > 3.5);
    swarm.each_speck(|at, heading, ink| {
        // In 128ths of a pixel.
        let ([x, y], [dx, dy]) = (((at - corner) * (scale * 128.0)).to_array().map(nearest_whole), heading);
        for step in 0..length {
            let (column, row) = (((x - step * dx) >> 7) as usize, ((y - step * dy) >> 7) as usize);
            if column < width - 1 && row < height - 1 {
                let (at, colour) = (row * width + column, colours[ink]);
                pixels[at] = colour;
                if thick && step > 0 {
                    (pixels[at + 1], pixels[at + width]) = (colour, colour);
                }
            }
        }
    });
}
