//! The program that places and colours one streak.

use egui::Color32;
use glam::Vec2;
use miniquad::{
    BufferLayout, Pipeline, PipelineParams, RenderingBackend, ShaderError, ShaderMeta, ShaderSource,
    UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};

use crate::picture::primitives::swarm::{LONGEST_THIN_STREAK, Swarm};
use crate::picture::primitives::theme::HUES;

/// Of a streak: how far back from the body, in lengths, and how far to the side, in widths.
pub const CORNERS: [[f32; 2]; 4] = [[0.0, -0.5], [0.0, 0.5], [1.0, 0.5], [1.0, -0.5]];
pub const TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];

const VERTEX: &str = "
attribute vec2 corner;
attribute vec2 position;
attribute vec2 velocity;
attribute vec2 heading;
uniform vec2 image_size;
uniform vec2 origin;
uniform vec2 streak_size;
uniform float scale;
uniform float lag;
uniform vec4 colours[HUES];
varying lowp vec4 colour;

void main() {
    vec2 centre = origin + (position - velocity * lag) * scale;
    vec2 across = vec2(-heading.y, heading.x);
    vec2 pixel = centre - heading * corner.x * streak_size.x + across * corner.y * streak_size.y;
    gl_Position = vec4(pixel / image_size * 2.0 - 1.0, 0.0, 1.0);

    float turns = fract(atan(heading.y, heading.x) / radians(360.0));
    colour = colours[int(min(turns * float(HUES), float(HUES - 1)))];
}";

const FRAGMENT: &str = "#version 100
varying lowp vec4 colour;

void main() {
    gl_FragColor = colour;
}";

/// In pixels of the image. The fields are in the order in which [`pipeline`] lists them.
#[repr(C)]
pub struct Uniforms {
    image_size: Vec2,
    /// Where the world's (0, 0) is.
    origin: Vec2,
    /// Its length and width.
    streak_size: Vec2,
    scale: f32,
    lag: f32,
    /// By heading.
    colours: [[f32; 4]; HUES as usize],
}

impl Uniforms {
    /// `corner` is the image's, in points. `colours` are the swarm's own, in the present theme.
    pub fn new(
        swarm: &Swarm,
        colours: &[Color32],
        corner: Vec2,
        image_size: Vec2,
        pixels_a_point: f32,
    ) -> Self {
        let length = swarm.length * pixels_a_point;
        let width = if length > LONGEST_THIN_STREAK { 2.0 } else { 1.0 };
        Self {
            image_size,
            origin: (swarm.projection.to_picture(Vec2::ZERO) - corner) * pixels_a_point,
            streak_size: Vec2::new(length.max(1.0), width),
            scale: swarm.projection.scale * pixels_a_point,
            lag: swarm.lag,
            colours: std::array::from_fn(|hue| colours[hue.min(colours.len() - 1)].to_normalized_gamma_f32()),
        }
    }
}

/// Its first buffer is the [`CORNERS`], and its second the bodies.
pub fn pipeline(graphics: &mut dyn RenderingBackend) -> Result<Pipeline, ShaderError> {
    let vertex = format!("#version 100\n#define HUES {HUES}\n{VERTEX}");
    let uniforms = vec![
        UniformDesc::new("image_size", UniformType::Float2),
        UniformDesc::new("origin", UniformType::Float2),
        UniformDesc::new("streak_size", UniformType::Float2),
        UniformDesc::new("scale", UniformType::Float1),
        UniformDesc::new("lag", UniformType::Float1),
        UniformDesc::new("colours", UniformType::Float4).array(HUES.into()),
    ];
    let meta = ShaderMeta { images: Vec::new(), uniforms: UniformBlockLayout { uniforms } };
    let shader = graphics.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: FRAGMENT }, meta)?;

    let buffers = [
        BufferLayout::default(),
        BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() },
    ];
    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("position", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("velocity", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("heading", VertexFormat::Float2, 1),
    ];
    Ok(graphics.new_pipeline(&buffers, &attributes, shader, PipelineParams::default()))
}
