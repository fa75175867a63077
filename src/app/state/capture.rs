//! What is on the stage, as a lesson's page would have it.

use super::panels::Switch;
use super::target::TargetMode;
use super::whole::State;
use crate::files::writers::page_toml::Capture;
use crate::math::rect::Region;
use crate::params::Value;
use crate::picture::primitives::camera::Camera;
use crate::scene::change::Change;
use crate::scene::counterparts::Pairing;
use crate::scene::data::Scene;
use crate::scene::target::Motion;
use crate::scene::view::{LeftAlone, SMALLEST_FRAME, View};

impl State {
    pub fn capture(&self) -> Capture {
        let mut latest = Scene::clone(self.documents.open().latest());
        latest.view = self.framed_view();
        latest.task = None;
        let mut capture = Capture {
            scene: latest.clone(),
            b: None,
            overlay: self.frame.other.is_some() && self.picture_request().overlay,
            plot: self.panels.is_on(Switch::Plot),
        };
        if let Some(other) = &self.frame.other {
            let a = with_the_names_of(&latest, &other.snapshot.world.scene);
            capture.scene = Scene { view: latest.view.clone(), claims: latest.claims.clone(), ..a };
            capture.b = Some(latest);
        }
        if self.is_target_placed() {
            for scene in [&mut capture.scene].into_iter().chain(&mut capture.b) {
                // A file's position is in the world as written, before it grew to give everyone room.
                let position = self.world().target.body.position * scene.world.size / scene.bounds().size;
                scene.target.position = Some(scene.world.unit.round_point(position));
            }
        }
        capture
    }

    /// Whether the page that is being edited would open otherwise than the stage now is.
    pub fn has_stage_left_its_page(&self) -> bool {
        let Some(lesson) = self.presenting().filter(|lesson| lesson.is_editing()) else { return false };
        if !lesson.page().has_scene() || self.opening_since.is_some() {
            return false;
        }
        let page = lesson.page();
        self.documents.open().is_changed()
            || self.is_target_placed()
            || self.framed_view() != self.documents.open().latest().view
            || self.frame.other.is_some() != page.compares()
            || self.panels.is_on(Switch::Plot) != page.plot
            || (page.compares() && self.panels.is_on(Switch::Overlay) != page.overlay)
    }

    /// Whether someone has put the target where it is, and it did not hop there or follow the mouse.
    fn is_target_placed(&self) -> bool {
        let target = &self.world().target;
        let was_dragged = target.shift != glam::Vec2::ZERO && self.view.left_alone != LeftAlone::Hop;
        let is_pinned = self.target.mode() == TargetMode::Pinned;
        self.scene().target.motion == Motion::Still && (is_pinned || was_dragged)
    }

    /// With a `frame` that shows what the camera does.
    fn framed_view(&self) -> View {
        let mut view = self.view_to_save();
        if self.camera != Camera::default() {
            let home = view.home(self.scene().bounds().region());
            let half = (home.size() / self.camera.zoom / 2.0).max(glam::Vec2::splat(SMALLEST_FRAME));
            let unit = self.unit();
            let centre = home.min + self.camera.focus * home.size();
            view.frame =
                Some(Region::between(unit.round_point(centre - half), unit.round_point(centre + half)));
            view.follow = self.camera.follows;
            view.follow_group = false;
            view.fixed = !self.camera.follows;
        }
        view
    }
}

/// In a comparison, a new name goes to B alone, like any change. It is meant for both.
fn with_the_names_of(b: &Scene, a: &Scene) -> Scene {
    let mut renamed = a.clone();
    for (part, counterpart) in Pairing::between(a, b).pairs {
        let name = counterpart.and_then(|counterpart| b.part(counterpart)?.get("name"));
        if let Some(value @ Value::Text(_)) = name
            && a.part(part).and_then(|params| params.get("name")).as_ref() != Some(&value)
        {
            renamed.change_if_possible(&Change::Set { part, key: "name".to_owned(), value });
        }
    }
    renamed
}
