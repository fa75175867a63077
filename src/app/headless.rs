//! The app without a display, for measuring and testing it. It is also the smallest platform.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::app::App;
use super::engine::client::Engine;
use super::engine::runner::Threading;
use super::platform::browser::Browser;
use super::platform::clock::Clock;
use super::platform::desktop::clock::SystemClock;
use super::platform::desktop::disk::Disk;
use super::platform::keyboard::Keyboard;
use super::platform::storage::{Storage, UserData};
use super::ui::widgets::swarm_queue;
use super::update::{Loaded, Services};
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::scene::data::Scene;

/// In seconds: so long that every frame waits for its steps, however busy the machine is.
const PATIENCE: f64 = 60.0;
/// In seconds: so short that work is often left unfinished.
const SLICE: f64 = 0.002;
const WARM_UP_FRAMES: usize = 200;
const TIMED_FRAMES: usize = 200;

/// Time passes only from frame to frame.
#[derive(Default)]
struct FrameClock {
    nanoseconds: AtomicU64,
}

impl Clock for FrameClock {
    fn now(&self) -> f64 {
        self.nanoseconds.load(Ordering::Relaxed) as f64 / 1e9
    }
}

/// The keys are among the frame's events already.
struct GivenKeys;

impl Keyboard for GivenKeys {
    fn read_into(&mut self, _: &mut egui::InputState, _: bool) {}
}

pub struct Headless {
    pub app: App,
    pub ctx: egui::Context,
    pub size: egui::Vec2,
    pub frame_time: f64,
    /// If so, swarms are left for it to draw.
    pub has_graphics_card: bool,
    clock: Arc<FrameClock>,
}

impl Headless {
    pub fn new(first: Loaded, overrides: Overrides, user_data: Option<Box<dyn UserData>>) -> Self {
        Self::on_platform(first, overrides, user_data, None)
    }

    /// With a `browser`, it has no disk and no threads.
    pub fn on_platform(
        first: Loaded,
        overrides: Overrides,
        user_data: Option<Box<dyn UserData>>,
        browser: Option<Arc<Browser>>,
    ) -> Self {
        let (threading, storage): (Threading, Arc<dyn Storage>) = match &browser {
            Some(browser) => (Threading::Sliced(SLICE), browser.clone()),
            None => (Threading::OwnThread, Arc::new(Disk)),
        };
        let clock = Arc::new(FrameClock::default());
        // How long a step takes is a matter of real time.
        let (mut engine, empty_frame) = Engine::start(Arc::new(SystemClock::start()), threading);
        engine.set_patience(PATIENCE);
        let services = Services { engine, clock: clock.clone(), storage, user_data, browser };
        Self {
            app: App::new(services, Box::new(GivenKeys), empty_frame, first, overrides),
            ctx: egui::Context::default(),
            size: egui::vec2(1280.0, 720.0),
            frame_time: 1.0 / 60.0,
            has_graphics_card: false,
            clock,
        }
    }

    pub fn of_scene(scene: Scene) -> Self {
        let document = Document {
            origin: Origin::Nowhere,
            content: Content::Scene(Arc::new(scene)),
            warnings: Vec::new(),
            import_summary: None,
        };
        Self::new(document.into(), Overrides::default(), None)
    }

    /// One frame, up to the triangles that a display would be handed.
    pub fn frame(&mut self, events: Vec<egui::Event>) {
        let output = self.run(events);
        self.ctx.tessellate(output.shapes, output.pixels_per_point);
    }

    /// The time of a frame passes, and none is drawn.
    #[cfg(test)]
    pub fn tend(&mut self) {
        self.advance_clock();
        self.app.tend();
    }

    fn advance_clock(&self) {
        self.clock.nanoseconds.fetch_add((self.frame_time * 1e9).round() as u64, Ordering::Relaxed);
    }

    pub fn run(&mut self, events: Vec<egui::Event>) -> egui::FullOutput {
        self.advance_clock();
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, self.size)),
            time: Some(self.clock.now()),
            events,
            ..Default::default()
        };
        self.ctx.run(input, |ctx| {
            if self.has_graphics_card {
                swarm_queue::gather(ctx, || self.app.frame(ctx));
            } else {
                self.app.frame(ctx);
            }
        })
    }
}

/// What the frames of a run take, with its history kept, and without rasterising.
pub struct FrameCost {
    /// The median.
    pub seconds_to_step: f64,
    /// The median, of everything else.
    pub seconds_to_build: f64,
    /// Over the whole run, with each frame built after its step and not beside it.
    pub steps_a_second: f64,
}

pub fn frame_cost(scene: Scene, has_graphics_card: bool) -> FrameCost {
    let mut window = Headless { has_graphics_card, ..Headless::of_scene(scene) };
    for _ in 0..WARM_UP_FRAMES {
        window.frame(Vec::new());
    }
    let mut stepping_times = Vec::new();
    let mut building_times = Vec::new();
    let first_step = window.app.state().world().step;
    let whole_run = SystemClock::start();
    for _ in 0..TIMED_FRAMES {
        let stopwatch = SystemClock::start();
        window.frame(Vec::new());
        let stepping = window.app.state().frame.seconds_a_step;
        stepping_times.push(stepping);
        building_times.push((stopwatch.now() - stepping).max(0.0));
    }
    FrameCost {
        steps_a_second: (window.app.state().world().step - first_step) as f64 / whole_run.now(),
        seconds_to_step: median(stepping_times),
        seconds_to_build: median(building_times),
    }
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}
