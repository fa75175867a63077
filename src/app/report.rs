//! The window's state and the places of its controls, for tests that drive it from outside.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::App;
use crate::params::{Choice, ParamType};
use crate::picture::primitives::camera::Projection;

#[derive(Default)]
pub struct Spots {
    pub wanted: bool,
    pub rects: BTreeMap<String, egui::Rect>,
    pub projection: Option<Projection>,
}

impl Spots {
    pub fn clear(&mut self) {
        self.rects.clear();
    }

    pub fn note(&mut self, name: impl ToString, rect: egui::Rect) {
        if self.wanted {
            self.rects.insert(name.to_string(), rect);
        }
    }
}

impl App {
    /// Places are in pixels of the window.
    pub(super) fn report(&self, ctx: &egui::Context) -> Value {
        let (frame, scale) = (&self.engine.frame, ctx.pixels_per_point());
        let world = &frame.main.world;
        let spots = self.spots.rects.iter().map(|(name, it)| {
            (name.clone(), json!([it.min.x, it.min.y, it.max.x, it.max.y].map(|side| side * scale)))
        });
        let values = world.scene.parts().take(100).flat_map(|part| {
            let specs = world
                .scene
                .part(part)
                .into_iter()
                .flat_map(|params| params.specs().into_iter().map(|spec| (params.get(&spec.key), spec)));
            specs.map(move |(value, spec)| {
                (format!("{}.{}", world.scene.name_of(part), spec.key), json!(value))
            })
        });
        let selected = |snapshot: &crate::history::snapshot::Snapshot| {
            snapshot
                .selected
                .as_ref()
                .map(|it| json!({ "id": it.id, "position": it.body.position, "force": it.force }))
        };
        json!({
            "frame": ctx.cumulative_pass_nr(),
            "caught_up": self.engine.is_caught_up(),
            "scene": self.desk.origin.name(),
            "step": world.step,
            "end": frame.end,
            "paused": self.clock.paused,
            "grip": self.grip.grip.word(),
            "target": world.target.body.position.to_value(),
            "selected": selected(&frame.main),
            "other": frame.other.as_ref().and_then(selected),
            "differences": frame.differences,
            "inspecting": self.panels.inspector,
            "page": self.presenting().map(|lesson| lesson.index + 1),
            "pages": self.presenting().map(|lesson| lesson.lesson.pages.len()),
            "phase": self.presenting().map(|lesson| format!("{:?}", lesson.phase)),
            "notice": self.panels.notice.as_ref().map(|notice| &notice.text),
            "origin": self.spots.projection.map(|projection| projection.to_picture(glam::Vec2::ZERO) * scale),
            "scale": self.spots.projection.map(|projection| projection.scale * scale),
            "values": values.collect::<serde_json::Map<_, _>>(),
            "spots": spots.collect::<serde_json::Map<_, _>>(),
        })
    }
}
