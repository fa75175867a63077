//! Whether instancing is the quicker way to draw a swarm here.

use std::ffi::CStr;

use miniquad::{RenderingBackend, gl};

/// `instances` or `bitmap` overrides the choice, for a driver that draws one of them wrongly.
const VARIABLE: &str = "STEERLAB_SWARM";
/// OpenGL's number for the question, which miniquad lacks.
const GL_RENDERER: u32 = 0x1f01;
/// The renderers that run on the processor have one of these in their names.
const SOFTWARE: [&str; 6] =
    ["llvmpipe", "softpipe", "swiftshader", "software", "gdi generic", "basic render"];

pub fn is_worth_it(graphics: &dyn RenderingBackend) -> bool {
    let is_wanted = match std::env::var(VARIABLE).as_deref() {
        Ok("instances") => true,
        Ok("bitmap") => false,
        Ok(other) => {
            eprintln!("warning: {VARIABLE} must be instances or bitmap, and is {other:?}");
            !is_software(&renderer_name())
        }
        Err(_) => !is_software(&renderer_name()),
    };
    is_wanted && graphics.info().features.instancing
}

fn is_software(renderer: &str) -> bool {
    let renderer = renderer.to_lowercase();
    SOFTWARE.iter().any(|name| renderer.contains(name))
}

fn renderer_name() -> String {
    // SAFETY: the window's context is current, and OpenGL gives null or a text that ends in zero.
    unsafe {
        let name = gl::glGetString(GL_RENDERER);
        if name.is_null() {
            String::new()
        } else {
            CStr::from_ptr(name.cast()).to_string_lossy().into_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renderer_on_the_processor_is_told_from_a_graphics_card() {
        assert!(is_software("llvmpipe (LLVM 15.0.6, 256 bits)"));
        assert!(is_software("D3D12 (Microsoft Basic Render Driver)"));
        assert!(is_software("Apple Software Renderer"));
        assert!(!is_software("Mesa Intel(R) UHD Graphics 620 (KBL GT2)"));
        assert!(!is_software("AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49)"));
    }
}
