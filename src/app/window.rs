//! The real window on a desktop: its events, and its frames.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_miniquad::EguiMq;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, PassAction, RenderingBackend, conf};

use super::action::{Action, FileDialogAction, UiNote};
use super::app::App;
use super::engine::client::Engine;
use super::engine::runner::Threading;
use super::platform::clock::Clock;
use super::platform::desktop::clock::SystemClock;
use super::platform::desktop::config_dir::ConfigDir;
use super::platform::desktop::disk::{Disk, replace_quickly};
use super::platform::desktop::instancing::SwarmRenderer;
use super::platform::desktop::keyboard::{KeyQueue, MiniquadKeyboard, Stroke};
use super::platform::desktop::mouse::Mouse;
use super::platform::desktop::opening;
use super::platform::desktop::window_system::WindowSystem;
use super::platform::storage::UserData;
use super::state::Closing;
use super::state::panels::Switch;
use super::ui::style;
use super::ui::widgets::{rects, swarm_queue};
use super::update::{self, Loaded, Services};
use crate::error::Error;
use crate::export::figure::icon;
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;

/// In seconds. Where the display does not pace the frames, this does.
const SHORTEST_FRAME: f64 = 0.006;
/// In seconds. Where the frames cannot stop, they come this seldom while the window is at rest.
const RESTING_FRAME: f64 = 0.05;

/// Runs until the window is closed. With a `report` file, the state is written to that in every frame.
pub fn open(name: &Path, overrides: Overrides, report: Option<PathBuf>) -> Result<(), Error> {
    let first = update::load(&Disk, &Origin::of(name)?, &overrides)?;
    opening::run(icons(), |system| Box::new(Window::new(system, first, overrides, report)))
}

fn icons() -> Option<conf::Icon> {
    Some(conf::Icon { small: icon()?, medium: icon()?, big: icon()? })
}

struct Window {
    /// Dropped on closing, to let go of its lock: on macOS the process ends without unwinding.
    app: Option<App>,
    /// What the window itself was asked, for the next frame.
    actions: Vec<Action>,
    clock: Arc<SystemClock>,
    system: Box<dyn WindowSystem>,
    graphics: Box<dyn RenderingBackend>,
    egui: EguiMq,
    swarms: Option<SwarmRenderer>,
    keys: KeyQueue,
    mouse: Mouse,
    is_full_screen: bool,
    /// Whether no frame has been asked for.
    is_asleep: bool,
    report: Option<PathBuf>,
}

impl Window {
    fn new(
        system: Box<dyn WindowSystem>,
        first: Loaded,
        overrides: Overrides,
        report: Option<PathBuf>,
    ) -> Self {
        let clock = Arc::new(SystemClock::start());
        let keys = KeyQueue::default();
        let mut graphics = miniquad::window::new_rendering_backend();
        let egui = EguiMq::new(graphics.as_mut());
        if report.is_some() {
            rects::keep(egui.egui_ctx());
        }
        Self {
            app: Some(desktop_app(clock.clone(), keys.clone(), first, overrides)),
            actions: Vec::new(),
            clock,
            system,
            swarms: SwarmRenderer::new(graphics.as_mut()),
            graphics,
            egui,
            keys,
            mouse: Mouse::default(),
            is_full_screen: false,
            is_asleep: false,
            report,
        }
    }

    fn frame(&mut self, app: &mut App) {
        if let Some(path) = self.system.take_dropped() {
            self.note_dropped(path);
        }
        // This frame paints whatever has come into view.
        self.system.take_exposure();
        for action in self.actions.drain(..) {
            app.apply(action);
        }
        self.egui.run(self.graphics.as_mut(), |graphics, ctx| {
            let pixels = miniquad::window::screen_size().into();
            let text_size = app.state().settings.text_size;
            ctx.set_pixels_per_point(style::pixels_a_point(pixels, miniquad::window::dpi_scale(), text_size));
            self.mouse.begin_frame(ctx, self.system.as_ref());
            match &mut self.swarms {
                Some(renderer) => frame_with_instancing(app, ctx, renderer, graphics),
                None => app.frame(ctx),
            }
            if let Some(path) = &self.report
                && let Err(error) = replace_quickly(path, &app.report(ctx).to_string())
            {
                eprintln!("warning: no more reports to {}: {error}", path.display());
                self.report = None;
            }
        });
        if app.state().panels.is_on(Switch::FullScreen) != self.is_full_screen {
            self.is_full_screen = !self.is_full_screen;
            self.system.set_full_screen(self.is_full_screen);
        }
    }

    fn paint(&mut self) {
        self.graphics.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.graphics.end_render_pass();
        self.egui.draw(self.graphics.as_mut());
        self.graphics.commit_frame();
    }

    fn note_dropped(&mut self, path: PathBuf) {
        self.actions.push(Action::FileDialog(FileDialogAction::Drop(path)));
        self.wake();
    }

    /// Whoever reads the report is promised frames.
    fn needs_frames(&self, app: &App) -> bool {
        let is_idle = app.state().is_at_rest() || self.system.is_minimised();
        !is_idle || app.state().closing == Closing::Yes || self.report.is_some()
    }

    fn ask_for_frame(&mut self) {
        self.is_asleep = false;
        miniquad::window::schedule_update();
    }

    /// For every event, since any of them may change what is drawn.
    fn wake(&mut self) {
        if self.is_asleep {
            self.actions.push(Action::Note(UiNote::Disturbance));
            self.ask_for_frame();
        }
    }

    fn tend_while_asleep(&mut self) {
        let Some(mut app) = self.app.take() else { return };
        app.tend();
        if let Some(path) = self.system.take_dropped() {
            self.note_dropped(path);
        }
        let was_exposed = self.system.take_exposure();
        if was_exposed || self.needs_frames(&app) {
            self.wake();
        }
        self.app = Some(app);
    }
}

impl EventHandler for Window {
    fn update(&mut self) {}

    fn draw(&mut self) {
        let Some(mut app) = self.app.take() else { return };
        let began = self.clock.now();
        self.frame(&mut app);
        self.paint();
        if app.has_closed() {
            miniquad::window::order_quit();
            return;
        }
        if self.needs_frames(&app) {
            self.ask_for_frame();
            self.clock.sleep_until(began + SHORTEST_FRAME);
        } else if self.system.has_heartbeat() {
            self.is_asleep = true;
        } else {
            self.ask_for_frame();
            self.clock.sleep_until(began + RESTING_FRAME);
        }
        self.app = Some(app);
    }

    /// See [`WindowSystem::has_heartbeat`].
    fn window_minimized_event(&mut self) {
        if self.is_asleep {
            self.tend_while_asleep();
        }
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        self.wake();
    }

    fn quit_requested_event(&mut self) {
        self.wake();
        miniquad::window::cancel_quit();
        self.actions.push(Action::Close);
    }

    fn files_dropped_event(&mut self) {
        if let Some(path) = miniquad::window::dropped_file_path(0) {
            self.note_dropped(path);
        }
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        self.wake();
        self.keys.push(Stroke::Character { typed, mods, repeat });
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.wake();
        self.keys.push(Stroke::Key { code, mods, repeat });
        if let Some(accent) = self.system.note_key_down() {
            self.keys.push(Stroke::DeadKey(accent));
        }
        // egui moves its focus before the keyboard is read, and must know of these keys by then. The key
        // goes up at once, or the bridge would keep its modifiers, and turn the wheel sideways for Shift.
        if matches!(code, KeyCode::Tab | KeyCode::Escape) {
            self.egui.key_down_event(code, mods);
            self.egui.key_up_event(code, KeyMods::default());
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.wake();
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.wake();
        Mouse::scroll(&mut self.egui, x, y);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.wake();
        self.mouse.press(&mut self.egui, button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.wake();
        self.mouse.release(&mut self.egui, button, x, y);
    }

    fn mouse_enter_event(&mut self, held: MouseButton, x: f32, y: f32) {
        self.wake();
        self.mouse.enter(&mut self.egui, held != MouseButton::Unknown, x, y);
    }

    fn mouse_leave_event(&mut self) {
        self.wake();
        self.mouse.leave();
    }
}

fn frame_with_instancing(
    app: &mut App,
    ctx: &egui::Context,
    renderer: &mut SwarmRenderer,
    graphics: &mut dyn RenderingBackend,
) {
    renderer.begin_frame();
    for waiting in swarm_queue::gather(ctx, || app.frame(ctx)) {
        let theme = style::theme(ctx);
        let colour_of = |role| style::colour_in(theme, role);
        waiting.show_as(renderer.draw(
            graphics,
            &waiting.swarms,
            waiting.rect(),
            ctx.pixels_per_point(),
            colour_of,
        ));
    }
}

fn desktop_app(clock: Arc<SystemClock>, keys: KeyQueue, first: Loaded, overrides: Overrides) -> App {
    let (engine, empty_frame) = Engine::start(clock.clone(), Threading::OwnThread);
    let user_data = ConfigDir::find().map(|folder| Box::new(folder) as Box<dyn UserData>);
    let services = Services { engine, clock, storage: Arc::new(Disk), user_data, browser: None };
    App::new(services, Box::new(MiniquadKeyboard::new(keys)), empty_frame, first, overrides)
}
