//! Changing the scene. A change is made to the document at once, and sent to the engine.

use super::run::catch_up;
use super::services::Services;
use crate::app::engine::protocol::Command;
use crate::app::state::State;
use crate::error::Error;
use crate::history::timeline::RecordedFuture;
use crate::params::Value;
use crate::scene::additions::Addition;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::scripts::ScriptId;

/// Enough to see a group's behaviour, and few enough to tell them apart.
const NEW_GROUP_SIZE: f64 = 5.0;

/// Sets one parameter, unless it has that value already.
pub fn set(state: &mut State, services: &mut Services, part: Part, key: &str, value: Value) {
    let outcome = try_set(state, services, part, key, value);
    state.notices.report(outcome);
}

pub fn try_set(
    state: &mut State,
    services: &mut Services,
    part: Part,
    key: &str,
    value: Value,
) -> Result<(), Error> {
    catch_up(state, services);
    let present = state.scene().part(part).and_then(|params| params.get(key));
    if present.as_ref() == Some(&value) {
        return Ok(());
    }
    try_change(state, services, Change::Set { part, key: key.to_owned(), value })
}

/// Makes a change, or tells the user why it cannot be made.
pub fn change(state: &mut State, services: &mut Services, change: Change) {
    let outcome = try_change(state, services, change);
    state.notices.report(outcome);
}

pub fn try_change(state: &mut State, services: &mut Services, change: Change) -> Result<(), Error> {
    catch_up(state, services);
    if state.is_doing_a_task() && !state.scene().task_allows(&change) {
        return Err(Error::invalid("The task does not let that change."));
    }
    let old_name = name_in_scripts(state, &change);
    change_regardless(state, services, change)?;
    if let Some(name) = old_name {
        state.notices.notify_error(format!("A script still says \"{name}\". Its text is yours to change."));
    }
    Ok(())
}

/// The name that a change does away with, if some script has it in quotes.
fn name_in_scripts(state: &State, change: &Change) -> Option<String> {
    let Change::Set { part, key, .. } = change else { return None };
    let Value::Text(name) = state.scene().part(*part).filter(|_| key == "name")?.get(key)? else {
        return None;
    };
    let mut scripts = state.scene().links().filter_map(|link| link.script());
    let is_quoted = scripts.any(|script| script.source.contains(&format!("\"{name}\"")));
    (is_quoted && !matches!(part, Part::Link(..))).then_some(name)
}

/// Whatever a task allows.
pub fn change_regardless(state: &mut State, services: &mut Services, change: Change) -> Result<(), Error> {
    // The target's marker is dragged in both runs of a comparison, and begins a new future in both.
    let is_for_b_alone = state.frame.is_comparing() && !matches!(change, Change::DragTarget(_));
    let future = if is_for_b_alone { RecordedFuture::Keep } else { RecordedFuture::Drop };
    let drops_building = future == RecordedFuture::Drop && state.documents.open().has_building_ahead();
    state.documents.change(&change, future)?;
    state.notices.dismiss_news();
    if is_for_b_alone && state.editing_page().is_none() {
        // A page's own words for A and B may no longer be true. Its author can see to that.
        state.view.sides.clear();
    }
    if drops_building {
        say_that_the_future_was_dropped(state);
    }
    services.engine.send(Command::Change(change, state.gesture));
    Ok(())
}

/// The step on show becomes the end of the timeline, with no change made.
pub fn go_live(state: &mut State, services: &mut Services) {
    catch_up(state, services);
    if state.documents.open().has_building_ahead() {
        say_that_the_future_was_dropped(state);
    }
    state.documents.drop_future();
    services.engine.send(Command::GoLive(state.gesture));
}

fn say_that_the_future_was_dropped(state: &mut State) {
    state
        .notices
        .notify_error("A new future begins here, without what was built later. Undo brings that back.");
}

/// All that it takes is one undo.
pub fn add_link(state: &mut State, services: &mut Services, group: usize, addition: Addition) {
    catch_up(state, services);
    let id = state.scene().unused_link_id();
    let outcome = state.scene().plan_to_add(addition, group).and_then(|plan| {
        for change in plan.changes {
            try_change(state, services, change)?;
        }
        Ok(plan.remarks)
    });
    match outcome {
        Ok(remarks) if remarks.is_empty() => {}
        Ok(remarks) => state.notices.explain(remarks.join(" ")),
        Err(error) => state.notices.notify_error(error),
    }
    if state.scene().script_text(id).is_some() {
        state.script_editor.open(ScriptId::Link(id));
    }
}

pub fn add_group(state: &mut State, services: &mut Services) {
    catch_up(state, services);
    let index = state.scene().groups.len();
    let is_taken = |name: &str| state.scene().group_named(name).is_ok();
    let mut names = (index + 1..).map(|number| format!("group {number}"));
    let name = names.find(|name| !is_taken(name)).expect("there are more numbers than groups");
    let values = [("name", Value::Text(name)), ("count", Value::Number(NEW_GROUP_SIZE))];
    change(state, services, Change::add(Part::Group(index), values));
    state.panels.show_group(Some(index));
    state.panels.choose_working(None);
}

/// The next in order, and after the last the first.
pub fn select_next(state: &mut State) {
    let world = state.world();
    let next = (world.id_nearest_to(state.view.select) + 1) % world.vehicle_count().max(1);
    if let Some((group, place)) = world.find(next) {
        select(state, world.lasting_id(group, place));
    }
}

/// By its lasting id.
pub fn select(state: &mut State, vehicle: usize) {
    state.view.select = vehicle;
    state.panels.show_group(None);
    state.panels.choose_working(None);
}

/// Shows its sliders, and selects its first vehicle if it has one.
pub fn show_group(state: &mut State, index: usize) {
    if state.world().groups.get(index).is_some_and(|group| !group.bodies.is_empty()) {
        state.view.select = state.world().lasting_id(index, 0);
    }
    state.panels.show_group(Some(index));
}
