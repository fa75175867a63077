//! Forces as solid arrows, all on one scale for the whole scene.

use glam::Vec2;

use crate::analysis::breakdown::ForceBreakdown;
use crate::picture::context::Painting;
use crate::picture::primitives::label::{LONE_SUFFIX, Rank};
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Highlight;
use crate::scene::data::Scene;
use crate::sim::chain::ForceContribution;

const LINK_WIDTH: f32 = 6.0;
const RESULT_WIDTH: f32 = 5.0;
/// Wide enough to show on both sides of the result, where the two lie together.
const COVERED_LINK_WIDTH: f32 = 9.5;
/// Of a result that is one link's force and no more, so that the link's colour shows.
const LONE_RESULT_WIDTH: f32 = 3.2;
/// Forces whose tips are nearer than this, in points, look like one.
const SAME_TIP: f32 = 3.0;
/// Two arrows lie together if the cosine of the angle between them is above this: about 6°.
const COVERED_COSINE: f32 = 0.995;
/// Of the band behind a highlighted arrow.
const GLOW_WIDTH: f32 = 22.0;
/// Fainter arrows are not worth drawing.
const MIN_OPACITY: f32 = 0.1;

/// The bold, named arrows of the selected vehicle.
pub fn draw_selected(painting: &mut Painting, selected: &ForceBreakdown) {
    let acting = acting_links(selected);
    // The result is the last to be revealed.
    let revealed = painting.request.revealed.unwrap_or(acting.len() + 1);
    let lone = lone_link(painting, selected, &acting);
    for contribution in acting.iter().take(revealed) {
        draw_link(painting, selected, contribution, lone == Some(contribution.link));
    }
    if revealed > acting.len() {
        if painting.request.view.last_result {
            draw_last_result(painting, selected);
        }
        draw_result(painting, selected, lone.is_some());
    }
}

/// The link whose force is the whole result, if there is one. One label then serves both arrows.
fn lone_link(painting: &Painting, selected: &ForceBreakdown, acting: &[&ForceContribution]) -> Option<usize> {
    let is_seen = |force: Vec2| force.length() * painting.scales.force >= SAME_TIP;
    let seen: Vec<_> = acting.iter().filter(|contribution| is_seen(contribution.applied)).collect();
    match seen[..] {
        [only] if selected.direction.is_none() && !is_seen(only.applied - selected.force) => Some(only.link),
        _ => None,
    }
}

/// The links that have an arrow.
fn acting_links(breakdown: &ForceBreakdown) -> Vec<&ForceContribution> {
    let contributions = breakdown.links.iter().map(|(contribution, _)| contribution);
    contributions.filter(|contribution| contribution.applied != Vec2::ZERO).collect()
}

/// The black arrow, on the scale of forces. A direction has no size, and is drawn as long as the max force.
fn result_of(breakdown: &ForceBreakdown, scene: &Scene) -> Vec2 {
    match breakdown.direction {
        Some(direction) => direction * scene.groups[breakdown.group].max_force,
        None => breakdown.force,
    }
}

fn draw_link(
    painting: &mut Painting,
    selected: &ForceBreakdown,
    contribution: &ForceContribution,
    is_lone: bool,
) {
    let highlight = painting.request.highlight;
    let shows_totals = painting.request.view.totals;
    let vehicle = painting.position_of(&selected.body);
    let arrow = contribution.applied * painting.scales.force;
    let tail =
        if shows_totals { vehicle + contribution.total * painting.scales.force - arrow } else { vehicle };
    let tip = tail + arrow;

    let opacity = if is_dimmed(contribution.link, highlight) { 0.25 } else { 1.0 };
    let colour = painting.link_colour(selected, contribution.link).faded(opacity);
    if highlight == Some(Highlight::Link(contribution.link)) {
        painting.canvas.line([tail, tip], GLOW_WIDTH, colour.faded(0.25));
    }
    let cosine = arrow.normalize_or_zero().dot(result_of(selected, painting.scene()).normalize_or_zero());
    let covered = tail == vehicle && cosine > COVERED_COSINE;
    let width = if covered { COVERED_LINK_WIDTH } else { LINK_WIDTH };
    painting.solid_arrow(tail, arrow, width * painting.request.text_scale, colour);

    let name = name_of(painting, selected, contribution.link, is_lone);
    let style = painting.bold_label(colour);
    if shows_totals {
        painting.canvas.dashes(&[vehicle, tip], 3.0, 1.5, ColourRole::RESULT.faded(0.6));
        painting.canvas.disc(tip, 3.0, ColourRole::RESULT);
        // A tip is also the next one's tail, so the name stands by the shaft.
        let is_first = tail.distance(vehicle) < SAME_TIP;
        let name = if is_first { name } else { format!("+ {name}") };
        painting.labels.name_side(Rank::Force, [tail, tip], arrow.perp(), &name, style);
    } else {
        painting.labels.name_arrow(Rank::Force, tail, arrow, &name, style);
    }
}

/// A short name finds room by its arrow. The legend says whose force it is, where there is only one to be had.
fn name_of(painting: &Painting, selected: &ForceBreakdown, link: usize, is_lone: bool) -> String {
    let chain = &painting.scene().groups[selected.group].chain;
    let is_mouse_idle = !painting.snapshot.world.target.held;
    let is_idle_mouse = |place: usize| is_mouse_idle && chain[place].behaviour.is_mouse();
    let is_the_only_one = (0..chain.len()).all(|place| place == link || is_idle_mouse(place));
    let name = chain[link].label();
    if !is_lone || name.ends_with(LONE_SUFFIX) {
        name
    } else if is_the_only_one && painting.request.heading {
        "force".to_owned()
    } else {
        name + LONE_SUFFIX
    }
}

/// Whether some other arrow is highlighted.
fn is_dimmed(link: usize, highlight: Option<Highlight>) -> bool {
    highlight.is_some_and(|highlight| highlight != Highlight::Link(link))
}

fn draw_result(painting: &mut Painting, selected: &ForceBreakdown, is_one_link: bool) {
    let tail = painting.position_of(&selected.body);
    let arrow = result_of(selected, painting.scene()) * painting.scales.force;
    if painting.request.highlight == Some(Highlight::Result) {
        painting.canvas.line([tail, tail + arrow], GLOW_WIDTH, ColourRole::RESULT.faded(0.2));
    }
    let width = if is_one_link { LONE_RESULT_WIDTH } else { RESULT_WIDTH };
    painting.solid_arrow(tail, arrow, width * painting.request.text_scale, ColourRole::RESULT);
    if !is_one_link {
        let name = if selected.direction.is_some() { "direction" } else { "result" };
        painting.labels.name_arrow(Rank::Result, tail, arrow, name, painting.bold_label(ColourRole::RESULT));
    }
}

/// So that a still picture can show a force that flickers. It is known only for a group's first vehicle.
fn draw_last_result(painting: &mut Painting, selected: &ForceBreakdown) {
    let is_first = selected.place == 0;
    let last_force = painting.snapshot.world.groups[selected.group].stats.reversals.last_force;
    let Some(force) = last_force.filter(|_| is_first) else { return };
    let tail = painting.position_of(&selected.body);
    let arrow = force * painting.scales.force;
    painting.solid_arrow(
        tail,
        arrow,
        RESULT_WIDTH * painting.request.text_scale,
        ColourRole::MUTED.faded(0.6),
    );
    painting.labels.name_arrow(
        Rank::Result,
        tail,
        arrow,
        "result, a step ago",
        painting.bold_label(ColourRole::MUTED),
    );
}

/// How many vehicles there are beside the selected one. The more, the less is drawn of each.
#[derive(Clone, Copy, PartialEq)]
enum Density {
    Few,
    Several,
    Crowded,
}

impl Density {
    fn of(others: usize) -> Self {
        match others {
            0..=4 => Self::Few,
            5..=12 => Self::Several,
            13.. => Self::Crowded,
        }
    }
}

/// The thin arrows of the vehicles that are not selected.
pub fn draw_others(painting: &mut Painting) {
    let others = &painting.snapshot.others;
    let density = Density::of(others.len());
    if density != Density::Few && !painting.request.view.everyone {
        return;
    }
    for breakdown in others {
        let opacity = match density {
            Density::Few => 0.9,
            Density::Several => 0.5,
            Density::Crowded => opacity_in_crowd(painting, breakdown.body.position),
        };
        if opacity >= MIN_OPACITY {
            draw_other(painting, breakdown, density, opacity);
        }
    }
}

/// In a crowd, arrows leave room round the selected vehicle, and go altogether where vehicles are
/// so close that nobody could tell whose they are. They fade with distance, so that none pops in or out.
fn opacity_in_crowd(painting: &Painting, position: Vec2) -> f32 {
    // All in points.
    const CLEARING_RADIUS: f32 = 110.0;
    const FADE_WIDTH: f32 = 90.0;
    const CROWDING_RADIUS: f32 = 70.0;

    let snapshot = painting.snapshot;
    let scale = painting.projection.scale;
    let centre = snapshot.selected.as_ref().map_or(Vec2::ZERO, |selected| selected.body.position);
    let by_distance = (position.distance(centre) * scale - CLEARING_RADIUS) / FADE_WIDTH;

    // A vehicle counts 1 on this very spot, as this one does, and 0 from the crowding radius on.
    let mut crowding = 0.0;
    for other in &snapshot.others {
        let remoteness = other.body.position.distance_squared(position) * (scale / CROWDING_RADIUS).powi(2);
        crowding += (1.0 - remoteness).max(0.0);
    }
    let by_crowding = (5.0 - crowding) / 4.0;
    by_distance.min(by_crowding).clamp(0.0, 0.6)
}

fn draw_other(painting: &mut Painting, breakdown: &ForceBreakdown, density: Density, opacity: f32) {
    let tail = painting.position_of(&breakdown.body);
    let scale = painting.scales.force;
    let acting = acting_links(breakdown);
    // A lone force lies under the result: it is drawn wider, or else the result is left out.
    let lone = acting.len() == 1;
    let width = if density == Density::Few { 2.8 } else { 2.0 };
    let link_width = if lone && density == Density::Few { width * 2.0 } else { width };
    for contribution in acting {
        let colour = painting.link_colour(breakdown, contribution.link).faded(opacity);
        painting.solid_arrow(tail, contribution.applied * scale, link_width, colour);
        if density == Density::Few {
            painting.labels.shun([tail, tail + contribution.applied * scale], link_width);
        }
    }
    let shows_result = match density {
        Density::Few => true,
        Density::Several => !lone,
        Density::Crowded => false,
    };
    if shows_result {
        let result = result_of(breakdown, painting.scene());
        painting.solid_arrow(tail, result * scale, width * 0.7, ColourRole::RESULT.faded(opacity));
    }
}
