//! The stage: what the pointer does on it, and painting it.

use egui::{PointerButton, Response, Sense};
use glam::Vec2;

use super::App;
use super::grip::Spot;
use super::painter::{point, region};
use super::presenter::Phase;
use super::worker::Command;
use crate::params::COORDINATE;
use crate::picture::context::Request;
use crate::picture::primitives::camera::Projection;
use crate::picture::primitives::canvas::Canvas;
use crate::scene::change::Change;
use crate::teaching::lesson::Ask;

/// A click selects the nearest vehicle within this many points.
pub const GRAB: f32 = 24.0;
const MAX_GUESSES: usize = 30;

/// What a drag without a tool is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    Target,
    Pan,
}

impl App {
    pub(super) fn request(&self) -> Request<'_> {
        let frame = &self.engine.frame;
        Request {
            other: frame.other.as_ref(),
            overlay: self.panels.overlay || frame.other_is_ghost,
            camera: self.camera,
            lag: self.clock.lag(frame.main.world.scene.dt()),
            heading: self.presenting().is_none(),
            text_scale: if self.panels.hidden { 1.2 } else { 1.0 },
            highlight: self.panels.highlight,
            revealed: self.presenting().and_then(|lesson| lesson.revealed()),
            ..Request::of(&frame.main, &self.view)
        }
    }

    pub(super) fn show_stage(&mut self, ui: &mut egui::Ui) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size().max(egui::Vec2::splat(1.0)), Sense::click_and_drag());
        let frame = region(response.rect);
        self.panels.stage = Some(response.rect);
        self.spots.note("stage", response.rect);

        let (main, beside) = self.request().projections(frame);
        let pointer = ui.input(|input| input.pointer.latest_pos()).map(point);
        let projection = beside
            .filter(|projection| pointer.is_some_and(|at| projection.frame.contains(at)))
            .unwrap_or(main);
        self.use_pointer(ui, &response, projection);
        self.run_engine();

        let request = self.request();
        let (projection, mut picture) = (request.projections(frame).0, request.compose(frame));
        let mut over = Canvas::new(projection.frame);
        self.draw_guesses(&mut over, projection);
        self.draw_hand(&mut over, projection);
        picture.append(&mut over.shapes);
        self.spots.projection = Some(projection);
        self.painter.paint(picture, &painter, self.settings.theme);
    }

    fn use_pointer(&mut self, ui: &egui::Ui, response: &Response, projection: Projection) {
        let size = self.engine.frame.main.world.environment.bounds.size;
        let farthest = *COORDINATE.end() as f32;
        let spot = |pos| Spot {
            screen: point(pos),
            world: projection.to_world(point(pos)).clamp(Vec2::splat(-farthest), Vec2::splat(farthest)),
        };
        let (latest, origin, scroll, down) = ui.input(|it| {
            (it.pointer.latest_pos(), it.pointer.press_origin(), it.raw_scroll_delta.y, it.pointer.any_down())
        });
        // Not while a slider's drag strays over the stage.
        let hover = latest
            .filter(|_| response.contains_pointer() && (!down || response.is_pointer_button_down_on()))
            .map(spot);
        let guessing = self.presenting().is_some_and(|lesson| lesson.takes_guesses());

        if let Some(hover) = hover.filter(|_| scroll != 0.0) {
            self.camera.zoom_by((scroll / 200.0).clamp(-1.0, 1.0).exp(), hover.screen, &projection, size);
        }
        let click = response.interact_pointer_pos().filter(|_| response.clicked()).map(spot);
        let start = origin.or(latest).filter(|_| response.drag_started_by(PointerButton::Primary)).map(spot);
        let drag = latest.filter(|_| response.dragged_by(PointerButton::Primary)).map(spot);

        if self.hand.tool.is_some() {
            self.use_tool(click, start, drag, projection);
        } else if let (Some(lesson), true) = (&mut self.lesson, guessing) {
            let released = latest.filter(|_| response.drag_stopped()).map(spot);
            lesson.guesses.extend(
                click.or(released).map(|spot| spot.world).filter(|_| lesson.guesses.len() < MAX_GUESSES),
            );
        } else {
            if let Some(id) = click.and_then(|click| self.vehicle_near(click.world, GRAB / projection.scale))
            {
                self.select(id);
            }
            self.drag_stage(
                start,
                drag,
                Vec2::new(response.drag_delta().x, response.drag_delta().y),
                projection,
            );
        }
        if hover.is_some() && (guessing || self.hand.tool.is_some()) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        self.lead_target(hover);
    }

    fn drag_stage(&mut self, start: Option<Spot>, drag: Option<Spot>, moved: Vec2, projection: Projection) {
        let world = &self.engine.frame.main.world;
        if let Some(start) = start {
            let on_marker = (world.target.held || world.scene.uses_target())
                && projection.to_picture(world.target.body.position).distance(start.screen) <= GRAB;
            let free = self.clock.paused || self.grip.grip != super::grip::Grip::Mouse;
            self.hand.drag = if on_marker && free {
                Some(Drag::Target)
            } else {
                (self.camera.zoom != 1.0).then_some(Drag::Pan)
            };
        }
        match (drag, self.hand.drag) {
            (Some(to), Some(Drag::Target)) => self.drag_target(to.world),
            (Some(_), Some(Drag::Pan)) => {
                let size = world.environment.bounds.size;
                self.camera.focus = projection.to_world(projection.frame.centre()) / size;
                self.camera.pan(moved, &projection, size);
            }
            _ => self.hand.drag = None,
        }
    }

    pub(super) fn drag_target(&mut self, to: Vec2) {
        if to != self.engine.frame.main.world.target.body.position {
            self.grip.dragged_to(to);
            self.change(Change::DragTarget(to));
        }
    }

    /// Whether anything in the scene would notice the mouse.
    pub(super) fn heeds_mouse(&self) -> bool {
        self.scene.uses_target() || self.scene.has_link(|behaviour| behaviour.is_mouse())
    }

    fn lead_target(&mut self, hover: Option<Spot>) {
        let frame = &self.engine.frame;
        let target = &frame.main.world.target;
        if self.clock.paused
            || frame.main.world.step < frame.end
            || self.hand.tool.is_some()
            || self.hand.drag.is_some()
        {
            self.grip.freeze(target);
        } else if self.engine.is_caught_up()
            && self.heeds_mouse()
            && let Some(pointer) = self.grip.update(hover, target, self.scene.target.on_leave, self.now)
        {
            self.engine.send(Command::Point(pointer));
        }
    }

    pub(super) fn vehicle_near(&self, point: Vec2, reach: f32) -> Option<usize> {
        let distances = self
            .engine
            .frame
            .main
            .world
            .bodies()
            .map(|body| body.position.distance_squared(point))
            .enumerate();
        distances
            .filter(|(_, squared)| *squared <= reach * reach)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }

    fn draw_guesses(&self, canvas: &mut Canvas, projection: Projection) {
        let (Some(lesson), Some(breakdown)) = (self.presenting(), &self.engine.frame.main.selected) else {
            return;
        };
        let arrows = lesson.page().ask == Ask::Arrow;
        // An arrow was a guess about one moment, and means nothing once the vehicle has moved on.
        if arrows && self.engine.frame.main.world.time > f64::from(lesson.page().start_at) + 0.1 {
            return;
        }
        for (index, &guess) in lesson.guesses.iter().enumerate() {
            canvas.guess(
                index + 1,
                arrows.then(|| projection.to_picture(breakdown.body.position)),
                projection.to_picture(guess),
            );
        }
        if let Some(truth) =
            lesson.truth.filter(|_| lesson.page().ask == Ask::Spot && lesson.phase == Phase::Answered)
        {
            canvas.truth(projection.to_picture(truth));
        }
    }
}
