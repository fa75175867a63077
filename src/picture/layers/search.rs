//! The selected vehicle's search for a route: its open and closed cells, and what it found.

use glam::Vec2;

use super::cells;
use crate::analysis::breakdown::ForceBreakdown;
use crate::behaviours::navigate::NavigateState;
use crate::behaviours::support::planning::Status;
use crate::math::rect::Region;
use crate::model::environment::a_star::Mark;
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

const ROUTE_WIDTH: f32 = 4.0;
/// Points of a route that are nearer together than this, in points, are drawn as one.
const SHORTEST_LEG: f32 = 1.5;

/// With its link's place in the chain.
fn navigation_of<'a>(
    painting: &Painting<'a>,
    selected: &ForceBreakdown,
) -> Option<(usize, &'a NavigateState)> {
    let world = &painting.snapshot.world;
    world.groups[selected.group].navigation_of(&world.scene.groups[selected.group], selected.place)
}

pub fn draw_cells(painting: &mut Painting, selected: &ForceBreakdown) {
    let plan = navigation_of(painting, selected).and_then(|(_, state)| state.plan.as_ref());
    let Some(search) = plan.and_then(|plan| plan.search.as_ref()) else { return };
    let marks = search.marks();
    for (mark, colour) in [(Mark::Closed, ColourRole::CLOSED_CELL), (Mark::Open, ColourRole::OPEN_CELL)] {
        cells::fill(painting, search.grid, |cell| marks[cell] == mark, colour, 0.0);
    }
    if plan.is_some_and(|plan| plan.status == Status::Searching) {
        let cell = Region::around(search.grid.centre(search.last_closed), search.grid.cell_size / 2.0);
        painting.canvas.outline(painting.projection.region(cell).corners(), 2.0, ColourRole::TEXT);
    }
}

pub fn draw_route(painting: &mut Painting, selected: &ForceBreakdown) {
    let Some((link, NavigateState { route: Some(route), plan, .. })) = navigation_of(painting, selected)
    else {
        return;
    };
    let mut points: Vec<Vec2> =
        route.points.iter().map(|&point| painting.projection.to_picture(point)).collect();
    points.dedup_by(|next, last| next.distance(*last) < SHORTEST_LEG);
    let colour = painting.link_colour(selected, link).faded(0.75);
    if let Some(length) = plan.as_ref().and_then(|plan| plan.length) {
        let style = painting.light_label(painting.link_colour(selected, link));
        let text = format!("route: {}", painting.length_in_words(length));
        painting.labels.add(Rank::Tag, points[points.len() / 2], Vec2::NEG_Y, &text, style);
    }
    let width = ROUTE_WIDTH * painting.request.text_scale;
    // On a fine grid, a wide line would hide the walls between its legs.
    let leg =
        route.points[0].distance(route.points[route.points.len().min(2) - 1]) * painting.projection.scale;
    painting.canvas.line(points, width.min(leg.max(SHORTEST_LEG)), colour);
}

/// Says so by the selected vehicle, if it has no way.
pub fn draw_trouble(painting: &mut Painting, selected: &ForceBreakdown) {
    let Some(trouble) = navigation_of(painting, selected).and_then(|(_, state)| state.trouble()) else {
        return;
    };
    let style = painting.bold_label(ColourRole::WARNING);
    let below = painting.position_of(&selected.body) + Vec2::Y * style.size;
    painting.labels.add(Rank::Result, below, Vec2::Y, trouble, style);
}
