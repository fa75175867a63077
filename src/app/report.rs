//! The window's state and the places of its controls, for tests that drive it from outside.

use glam::Vec2;
use serde_json::{Map, Value, json};

use super::state::State;
use super::state::panels::{Side, Switch};
use super::ui::widgets::rects;
use crate::history::snapshot::Snapshot;
use crate::params::{Choice, ParamType};
use crate::scene::data::Scene;

/// A scene of ten thousand rocks would make a report too slow to write in every frame.
const MAX_PARTS: usize = 100;

/// Places are in pixels of the window.
pub fn describe(ctx: &egui::Context, state: &State, is_caught_up: bool) -> Value {
    let frame = &state.frame;
    let world = state.world();
    let other = frame.other.as_ref();
    let lesson = state.presenting();
    let pixels_a_point = ctx.pixels_per_point();
    let widgets = rects::of_last_frame(ctx);
    let projection = widgets.stage_projection;

    let mut spots = Map::new();
    for (name, rect) in widgets.by_name {
        let sides = [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
        spots.insert(name, json!(sides.map(|side| side * pixels_a_point)));
    }
    json!({
        "frame": ctx.cumulative_pass_nr(),
        "caught_up": is_caught_up,
        "scene": state.documents.open().origin().name(),
        "step": world.step,
        "end": frame.end,
        "hash": world.hash(),
        "diverged": frame.diverged,
        "seconds_a_step": frame.seconds_a_step,
        "paused": state.playback.is_paused(),
        "grip": state.target.mode().word(),
        "target": world.target.body.position.to_value(),
        "selected": selected(&frame.main),
        "other": other.and_then(|other| selected(&other.snapshot)),
        "differences": other.map_or(&[][..], |other| &other.differences),
        "inspecting": state.panels.is_on(Switch::Inspector),
        "inspected_side": state.inspected_side().map(Side::letter),
        "page": lesson.map(|lesson| lesson.index() + 1),
        "pages": lesson.map(|lesson| lesson.page_count()),
        "phase": lesson.map(|lesson| format!("{:?}", lesson.phase())),
        "held": state.verdicts.as_ref().and_then(|verdicts| verdicts.held()),
        "marks": marks(state),
        "sweep": state.sweep.as_ref().map(|sweep| json!({ "done": sweep.results().done, "running": sweep.is_running() })),
        "notice": state.notices.current().map(|notice| &notice.text),
        "origin": projection.map(|projection| projection.to_picture(Vec2::ZERO) * pixels_a_point),
        "scale": projection.map(|projection| projection.scale * pixels_a_point),
        "values": values(&world.scene),
        "spots": spots,
    })
}

/// For each hand-in, its name and how many claims hold.
fn marks(state: &State) -> Option<Vec<Value>> {
    let class = state.marks.as_ref()?.job.as_ref()?.class()?;
    Some(class.rows().map(|(name, mark)| json!([name, mark.map(|mark| mark.held())])).collect())
}

fn selected(snapshot: &Snapshot) -> Option<Value> {
    let selected = snapshot.selected.as_ref()?;
    Some(json!({ "id": selected.lasting_id, "position": selected.body.position, "force": selected.force }))
}

/// Every parameter, by its address.
fn values(scene: &Scene) -> Map<String, Value> {
    let mut values = Map::new();
    for part in scene.parts().take(MAX_PARTS) {
        let Some(params) = scene.part(part) else { continue };
        for spec in params.specs() {
            values.insert(format!("{}.{}", scene.name_of(part), spec.key), json!(params.get(&spec.key)));
        }
    }
    values
}
