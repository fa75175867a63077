//! The app without a display, for measuring and testing it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::App;
use super::settings::Home;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::scene::data::Scene;

pub(super) struct Headless {
    pub app: App,
    pub ctx: egui::Context,
    pub size: egui::Vec2,
    pub frame_time: f64,
}

impl Headless {
    pub fn new(document: Document, home: Option<Home>) -> Self {
        let mut app = App::new(document, home);
        app.engine.patience = Duration::from_secs(60);
        Self { app, ctx: egui::Context::default(), size: egui::vec2(1280.0, 720.0), frame_time: 1.0 / 60.0 }
    }

    /// One frame, up to the triangles that a display would be handed.
    pub fn frame(&mut self, events: Vec<egui::Event>) {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, self.size));
        let input = egui::RawInput {
            screen_rect,
            time: Some(self.app.now + self.frame_time),
            events,
            ..Default::default()
        };
        let output = self.ctx.run(input, |ctx| self.app.frame(ctx));
        self.ctx.tessellate(output.shapes, output.pixels_per_point);
    }
}

/// The median seconds that a frame spends on stepping, and on everything else but rasterising.
pub fn frame_cost(scene: Scene) -> (f64, f64) {
    let mut window =
        Headless::new(Document { origin: Origin::Nowhere, content: Content::Scene(Arc::new(scene)) }, None);
    let frame = |_| {
        let began = Instant::now();
        window.frame(Vec::new());
        let stepping = window.app.engine.frame.step_time;
        [stepping, began.elapsed().saturating_sub(stepping)]
    };
    let frames: Vec<[Duration; 2]> = (0..400).map(frame).skip(200).collect();
    let median = |part: usize| {
        let mut times: Vec<Duration> = frames.iter().map(|frame| frame[part]).collect();
        times.sort();
        times[times.len() / 2].as_secs_f64()
    };
    (median(0), median(1))
}
