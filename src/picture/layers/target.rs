//! The target's marker and route, and how far it was overshot.

use glam::Vec2;

use crate::behaviours::support::target::Target;
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::measure::Measure;
use crate::scene::view::TargetLook;

/// More markers than this would hide the scene.
const MAX_TARGETS: usize = 16;
/// Of one group.
const MAX_GOALS: usize = 200;
/// All in points.
const RADIUS: f32 = 12.0;
const HAIR_END: f32 = 20.0;
const LINE_WIDTH: f32 = 3.0;
const ROUTE_DASH: f32 = 4.0;
/// The bracket that measures an overshoot lies this far to the side of the track.
const BRACKET_OFFSET: f32 = 52.0;
const BRACKET_TICK: f32 = 8.0;
const SHORTEST_BRACKET: f32 = 10.0;
const HALF_WINGSPAN: f32 = 32.0;
/// Body, tail, inner wing and outer wing, each convex. A corner is so many half wingspans ahead and to the right.
const HALF_A_BIRD: [&[[f32; 2]]; 4] = [
    &[[0.52, 0.0], [0.4, 0.08], [0.1, 0.13], [-0.35, 0.07], [-0.35, 0.0]],
    &[[-0.3, 0.0], [-0.3, 0.07], [-0.68, 0.17], [-0.74, 0.0]],
    &[[0.22, 0.05], [0.33, 0.45], [0.0, 0.45], [-0.12, 0.05]],
    &[[0.33, 0.45], [0.12, 0.78], [-0.24, 1.0], [0.0, 0.45]],
];

/// Where the target is in the picture, if anything heeds it.
pub fn position(painting: &Painting) -> Option<Vec2> {
    let target = &painting.snapshot.world.target;
    if target.held {
        // It stays under the mouse, and does not lag with the vehicles.
        Some(painting.projection.to_picture(target.body.position))
    } else {
        painting.scene().uses_target().then(|| painting.position_of(&target.body))
    }
}

pub fn draw(painting: &mut Painting) {
    draw_fixed_points(painting);
    draw_own_goals(painting);
    let Some(centre) = position(painting) else { return };
    let request = painting.request;
    if request.view.target_route {
        draw_route(painting);
    }
    let heading = painting.snapshot.world.target.body.heading.normalize_or(Vec2::X);
    // A bird's name follows it, and leaves the room ahead to those that it is after.
    let (radius, side, colour) = match request.view.target_look {
        TargetLook::Crosshairs => {
            (draw_crosshairs(painting, centre, ColourRole::ACCENT), Vec2::NEG_Y, ColourRole::ACCENT)
        }
        TargetLook::Bird => (draw_bird(painting, centre, heading), -heading, ColourRole::WARNING),
    };
    // As wide as it is, but it passes by, and so chases no label away.
    painting.labels.shun([centre, centre], radius);

    let name = &request.view.target_name;
    let anchor = centre + side * radius;
    if !name.is_empty() {
        painting.labels.add(Rank::Tag, anchor, side, name, painting.bold_label(colour));
    } else if request.is_holding_back() {
        painting.labels.add(Rank::Tag, anchor, side, "target", painting.light_label(colour));
    }
    let has_figure = !request.is_holding_back() && (request.view.figure || request.other.is_some());
    if has_figure && request.view.plot == Measure::Overshoot {
        draw_overshoot(painting);
    }
}

/// Gives their radius.
fn draw_crosshairs(painting: &mut Painting, centre: Vec2, colour: ColourRole) -> f32 {
    let scale = painting.request.text_scale;
    painting.canvas.ring(centre, RADIUS * scale, LINE_WIDTH * scale, colour);
    painting.canvas.disc(centre, LINE_WIDTH * scale, colour);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let hair = [centre + side * RADIUS * scale, centre + side * HAIR_END * scale];
        painting.canvas.line(hair, LINE_WIDTH * scale, colour);
    }
    HAIR_END * scale
}

/// A small ring for each vehicle's own goal, and crosshairs on the selected one's.
fn draw_own_goals(painting: &mut Painting) {
    let world = &painting.snapshot.world;
    let selected = painting.snapshot.selected.as_ref().map(|selected| selected.id);
    for (index, (group, state)) in world.scene.groups.iter().zip(&world.groups).enumerate() {
        let colour = ColourRole::of_group(group, index);
        for (build, id) in state.builds.each().iter().zip(world.first_id(index)..) {
            let Some(goal) = build.goal else { continue };
            let centre = painting.projection.to_picture(goal);
            if selected == Some(id) {
                draw_crosshairs(painting, centre, ColourRole::ACCENT);
            } else if state.bodies.len() <= MAX_GOALS {
                painting.canvas.ring(centre, RADIUS / 2.0, LINE_WIDTH / 2.0, colour.faded(0.6));
            }
        }
    }
}

/// The targets that behaviours give as points of their own, each in its behaviour's colour.
fn draw_fixed_points(painting: &mut Painting) {
    let links = painting.scene().links().filter(|link| !link.settings.muted);
    let mut points = Vec::new();
    for link in links {
        for target in link.targets() {
            if let Target::Point(point) = target {
                points.push((point, painting.colours.get(link)));
            }
        }
    }
    for (point, colour) in points.into_iter().take(MAX_TARGETS) {
        let centre = painting.projection.to_picture(point);
        let radius = draw_crosshairs(painting, centre, colour);
        painting.labels.shun([centre, centre], radius);
    }
}

fn draw_route(painting: &mut Painting) {
    let route = painting.snapshot.world.target.route(painting.scene());
    let points: Vec<Vec2> = route.into_iter().map(|point| painting.projection.to_picture(point)).collect();
    painting.canvas.dashes(&points, ROUTE_DASH, LINE_WIDTH, ColourRole::MUTED.faded(0.45));
}

/// A bird of prey from above. Gives its radius.
fn draw_bird(painting: &mut Painting, centre: Vec2, heading: Vec2) -> f32 {
    let radius = HALF_WINGSPAN * painting.request.text_scale;
    let ahead = heading * radius;
    let place =
        |[forward, right]: [f32; 2], side: f32| centre + ahead * forward + ahead.perp() * right * side;
    for side in [1.0, -1.0] {
        for part in HALF_A_BIRD {
            let corners: Vec<Vec2> = part.iter().map(|&corner| place(corner, side)).collect();
            painting.canvas.fan(corners.clone(), ColourRole::WARNING);
            // Covers the hairlines between the parts.
            painting.canvas.outline(corners, 1.5, ColourRole::WARNING);
        }
    }
    radius
}

/// Shows where the scoreboard's figure comes from.
fn draw_overshoot(painting: &mut Painting) {
    let snapshot = painting.snapshot;
    let Some(selected) = &snapshot.selected else { return };
    let Some(approach) = snapshot.world.groups[selected.group].stats.approach else { return };
    let along = approach.axis.normalize_or_zero();
    let length = approach.overshoot * painting.projection.scale;
    if length < SHORTEST_BRACKET {
        return;
    }
    let below = if along.perp().y >= 0.0 { along.perp() } else { -along.perp() };
    let start = painting.projection.to_picture(approach.goal) + below * BRACKET_OFFSET;
    let ends = [start, start + along * length];
    painting.canvas.line(ends, 2.0, ColourRole::MUTED);
    for end in ends {
        // As on a technical drawing, a thin line leads to what is measured.
        painting.canvas.line([end, end - below * BRACKET_OFFSET], 1.0, ColourRole::MUTED.faded(0.5));
        painting.canvas.line(
            [end - below * BRACKET_TICK, end + below * BRACKET_TICK],
            2.0,
            ColourRole::MUTED,
        );
    }
    painting.labels.avoid_arrow(start, along * length);
    let words = painting.length_in_words(approach.overshoot);
    let middle = start + along * length / 2.0 + below * 2.0;
    painting.labels.add(Rank::Tag, middle, below, &words, painting.light_label(ColourRole::MUTED));
}
