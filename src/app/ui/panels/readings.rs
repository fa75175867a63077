//! The plotted measure in words: what it is, whose it is, and how it stands in each run.

use crate::app::engine::protocol::Curve;
use crate::app::state::State;
use crate::picture::bands::scoreboard::Run;
use crate::picture::primitives::theme::ColourRole;
use crate::text::{abridged, as_label, brief, shorten};

/// One run's curve.
pub struct Reading<'a> {
    /// Empty if there is only one run.
    pub short_name: &'static str,
    pub name: String,
    pub role: ColourRole,
    /// On a washed-out projector, two colours alone are not told apart.
    pub is_dashed: bool,
    pub curve: &'a Curve,
    /// At the step on the stage.
    pub value: Option<f32>,
}

impl Reading<'_> {
    pub fn figure(&self, unit: &str) -> String {
        match self.value {
            Some(value) => format!("{} {unit}", brief(value)).trim_end().to_owned(),
            None => "–".to_owned(),
        }
    }
}

/// A's comes first.
pub fn readings(state: &State) -> Vec<Reading<'_>> {
    let frame = &state.frame;
    let main = |short_name, name: &str| Reading {
        short_name,
        name: name.to_owned(),
        role: ColourRole::ACCENT,
        is_dashed: false,
        curve: &frame.curve,
        value: frame.main.reading,
    };
    let Some(other) = &frame.other else { return vec![main("", "measured")] };
    let earlier = |short_name, name: &str| Reading {
        short_name,
        name: name.to_owned(),
        role: ColourRole::MUTED,
        is_dashed: true,
        curve: &other.curve,
        value: other.snapshot.reading,
    };
    if other.is_ghost {
        vec![earlier("last", "last run"), main("now", "this run")]
    } else {
        let request = state.picture_request();
        vec![
            earlier("A", &shorten(&request.heading_of(Run::A))),
            main("B", &shorten(&request.heading_of(Run::B))),
        ]
    }
}

/// The measure's name, after its group's where there are several.
pub fn title(state: &State) -> String {
    let measure = state.view.plot_title();
    match whose(state) {
        Some(group) => format!("{group}: {}", measure.to_lowercase()),
        None => measure,
    }
}

fn whose(state: &State) -> Option<String> {
    let groups = &state.world().scene.groups;
    let selected = state.frame.main.selected.as_ref()?;
    (groups.len() > 1).then(|| abridged(&as_label(&groups[selected.group].name)))
}

/// The same with its unit, for where the numbers have none.
pub fn title_and_unit(state: &State) -> String {
    match state.view.plot.unit(state.unit()) {
        "" => title(state),
        unit => format!("{} ({unit})", title(state)),
    }
}
