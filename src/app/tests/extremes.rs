//! The window on scenes of extreme geometry.

use egui::epaint::Primitive;

use crate::app::headless::Headless;
use crate::history::tests::extreme_scene;
use crate::math::random::Seed;

/// In points. A graphics card places a triangle in fixed point, and cannot go much further.
const FURTHEST: f32 = 30_000.0;

#[test]
fn no_scene_gives_the_window_a_triangle_far_outside_it() {
    for seed in 0..40 {
        let mut window = Headless::of_scene(extreme_scene(&mut Seed(seed).rng()));
        for _ in 0..4 {
            let output = window.run(Vec::new());
            for clipped in window.ctx.tessellate(output.shapes, output.pixels_per_point) {
                let Primitive::Mesh(mesh) = clipped.primitive else { continue };
                for vertex in mesh.vertices {
                    assert!(vertex.pos.to_vec2().length() < FURTHEST, "seed {seed}: {vertex:?}");
                }
            }
        }
    }
}
