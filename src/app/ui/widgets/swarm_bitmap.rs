//! Draws a swarm as streaks of pixels, where there is no graphics card to do it. A software renderer takes
//! far longer over a triangle for each.

use egui::{Color32, ColorImage, Context, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions};
use glam::Vec2;

use crate::app::ui::style::colour_in;
use crate::picture::primitives::swarm::{LONGEST_THIN_STREAK, Swarm, nearest_whole};
use crate::picture::primitives::theme::Theme;

/// In pixels, however large the screen.
const WIDEST: f32 = 1600.0;
/// Places are counted in 128ths of a pixel, as a swarm's headings are, so that the loop needs no floats.
const SUBPIXEL_BITS: i32 = 7;
const SUBPIXELS: f32 = (1 << SUBPIXEL_BITS) as f32;

pub struct SwarmBitmap {
    image: ColorImage,
    rect: Rect,
    pixels_a_point: f32,
}

impl SwarmBitmap {
    pub fn covering(painter: &Painter) -> Self {
        let rect = painter.clip_rect();
        let pixels_a_point = painter.pixels_per_point().min(WIDEST / rect.size().max_elem());
        let size = [rect.width(), rect.height()].map(|side| (side * pixels_a_point).max(1.0) as usize);
        Self { image: ColorImage::new(size, Color32::TRANSPARENT), rect, pixels_a_point }
    }

    pub fn plot(&mut self, swarm: &Swarm, theme: Theme) {
        let colours: Vec<Color32> = swarm.colours.iter().map(|&role| colour_in(theme, role)).collect();
        let [width, height] = self.image.size;
        let pixels = &mut self.image.pixels[..];
        let corner = Vec2::new(self.rect.min.x, self.rect.min.y);
        let subpixels_a_point = self.pixels_a_point * SUBPIXELS;
        let length = swarm.length * self.pixels_a_point;
        let is_thick = length > LONGEST_THIN_STREAK;
        let steps = length.round().max(1.0) as i32;

        swarm.each_speck(move |position, [heading_x, heading_y], colour_index| {
            let [mut x, mut y] = ((position - corner) * subpixels_a_point).to_array().map(nearest_whole);
            let colour = colours[colour_index];
            for step in 0..steps {
                // A place before the bitmap's edge becomes a huge number, and fails the same test.
                let column = (x >> SUBPIXEL_BITS) as usize;
                let row = (y >> SUBPIXEL_BITS) as usize;
                if column < width - 1 && row < height - 1 {
                    let index = row * width + column;
                    pixels[index] = colour;
                    if is_thick && step > 0 {
                        pixels[index + 1] = colour;
                        pixels[index + width] = colour;
                    }
                }
                x -= heading_x;
                y -= heading_y;
            }
        });
    }

    /// Each bitmap of a frame needs its own `slot`, whose texture is used again in the next.
    pub fn into_shape(self, ctx: &Context, slot: usize) -> egui::Shape {
        let id = Id::new(("swarm", slot));
        let texture = match ctx.data(|data| data.get_temp::<TextureHandle>(id)) {
            Some(mut texture) => {
                texture.set(self.image, TextureOptions::LINEAR);
                texture
            }
            None => {
                let texture = ctx.load_texture("swarm", self.image, TextureOptions::LINEAR);
                ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
                texture
            }
        };
        let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        egui::Shape::image(texture.id(), self.rect, whole_texture, Color32::WHITE)
    }
}
