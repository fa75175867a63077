//! Draws swarms into images, which egui then shows among the stage's other shapes.

use std::sync::{Arc, Weak};

use egui::{Color32, Pos2, Rect, Shape};
use glam::{UVec2, Vec2};
use miniquad::{
    Bindings, BufferId, BufferSource, BufferType, BufferUsage, PassAction, Pipeline, RawId, RenderPass,
    RenderingBackend, TextureParams, UniformsSource,
};

use super::shader::{self, CORNERS, TRIANGLES, Uniforms};
use super::support;
use crate::model::body::Body;
use crate::picture::primitives::swarm::Swarm;
use crate::picture::primitives::theme::ColourRole;

/// Its images and buffers are used again in the next frame, in the same order.
pub struct SwarmRenderer {
    pipeline: Pipeline,
    corners: BufferId,
    triangles: BufferId,
    images: Vec<Image>,
    images_used: usize,
    uploads: Vec<Upload>,
    uploads_used: usize,
}

struct Image {
    pass: RenderPass,
    size: UVec2,
}

/// A list of bodies on the graphics card.
struct Upload {
    buffer: BufferId,
    /// Several frames may show one step. Changing a body cuts this link.
    bodies: Weak<Vec<Body>>,
}

impl SwarmRenderer {
    /// Nothing, where a bitmap would be quicker.
    pub fn new(graphics: &mut dyn RenderingBackend) -> Option<Self> {
        if !support::is_worth_it(graphics) {
            return None;
        }
        let pipeline = match shader::pipeline(graphics) {
            Ok(pipeline) => pipeline,
            Err(error) => {
                eprintln!("warning: large flocks will be drawn without the graphics card: {error}");
                return None;
            }
        };
        let fixed = BufferUsage::Immutable;
        Some(Self {
            pipeline,
            corners: graphics.new_buffer(BufferType::VertexBuffer, fixed, BufferSource::slice(&CORNERS)),
            triangles: graphics.new_buffer(BufferType::IndexBuffer, fixed, BufferSource::slice(&TRIANGLES)),
            images: Vec::new(),
            images_used: 0,
            uploads: Vec::new(),
            uploads_used: 0,
        })
    }

    pub fn begin_frame(&mut self) {
        self.images_used = 0;
        self.uploads_used = 0;
    }

    /// Gives an image of the swarms that covers `rect`.
    pub fn draw(
        &mut self,
        graphics: &mut dyn RenderingBackend,
        swarms: &[Swarm],
        rect: Rect,
        pixels_a_point: f32,
        colour_of: impl Fn(ColourRole) -> Color32,
    ) -> Shape {
        let corner = Vec2::new(rect.min.x, rect.min.y);
        let size = (Vec2::new(rect.width(), rect.height()) * pixels_a_point).round().max(Vec2::ONE);
        let pass = self.next_image(graphics, size.as_uvec2());
        graphics.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
        graphics.apply_pipeline(&self.pipeline);
        for swarm in swarms.iter().filter(|swarm| !swarm.bodies.is_empty()) {
            let vertex_buffers = vec![self.corners, self.upload(graphics, &swarm.bodies)];
            graphics.apply_bindings(&Bindings {
                vertex_buffers,
                index_buffer: self.triangles,
                images: Vec::new(),
            });
            let colours: Vec<Color32> = swarm.colours.iter().map(|&role| colour_of(role)).collect();
            let uniforms = Uniforms::new(swarm, &colours, corner, size, pixels_a_point);
            graphics.apply_uniforms(UniformsSource::table(&uniforms));
            graphics.draw(0, TRIANGLES.len() as i32, swarm.bodies.len() as i32);
        }
        graphics.end_render_pass();

        let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        Shape::image(texture_of(graphics, pass), rect, whole_texture, Color32::WHITE)
    }

    fn next_image(&mut self, graphics: &mut dyn RenderingBackend, size: UVec2) -> RenderPass {
        let place = self.images_used;
        self.images_used += 1;
        match self.images.get_mut(place) {
            Some(image) if image.size == size => {}
            Some(image) => {
                graphics.delete_render_pass(image.pass);
                *image = Image::new(graphics, size);
            }
            None => self.images.push(Image::new(graphics, size)),
        }
        self.images[place].pass
    }

    fn upload(&mut self, graphics: &mut dyn RenderingBackend, bodies: &Arc<Vec<Body>>) -> BufferId {
        let place = self.uploads_used;
        self.uploads_used += 1;
        match self.uploads.get_mut(place) {
            Some(upload) if graphics.buffer_size(upload.buffer) >= size_of_val(&bodies[..]) => {}
            Some(upload) => {
                graphics.delete_buffer(upload.buffer);
                *upload = Upload::with_room_for(graphics, bodies.len());
            }
            None => self.uploads.push(Upload::with_room_for(graphics, bodies.len())),
        }
        let upload = &mut self.uploads[place];
        if upload.bodies.as_ptr() != Arc::as_ptr(bodies) {
            graphics.buffer_update(upload.buffer, BufferSource::slice(&bodies[..]));
            upload.bodies = Arc::downgrade(bodies);
        }
        upload.buffer
    }
}

impl Image {
    fn new(graphics: &mut dyn RenderingBackend, size: UVec2) -> Self {
        let texture = graphics.new_render_texture(TextureParams {
            width: size.x,
            height: size.y,
            ..TextureParams::default()
        });
        Self { pass: graphics.new_render_pass(texture, None), size }
    }
}

impl Upload {
    fn with_room_for(graphics: &mut dyn RenderingBackend, count: usize) -> Self {
        let room = BufferSource::empty::<Body>(count.next_power_of_two());
        Self {
            buffer: graphics.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room),
            bodies: Weak::new(),
        }
    }
}

fn texture_of(graphics: &dyn RenderingBackend, pass: RenderPass) -> egui::TextureId {
    // SAFETY: the number only goes back to miniquad, by way of egui, and the texture outlives the frame.
    match unsafe { graphics.texture_raw_id(graphics.render_pass_texture(pass)) } {
        RawId::OpenGl(number) => egui::TextureId::User(number.into()),
        #[cfg(target_vendor = "apple")]
        RawId::Metal(_) => unreachable!("the window is opened with OpenGL"),
    }
}
