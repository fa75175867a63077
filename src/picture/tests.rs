//! Reads pictures as a student with a ruler would: an arrow, measured against the legend's scale bar,
//! must be the force that paper gives. Nothing here asks the code for its scales.

use std::path::Path;

use glam::{Vec2, vec2};

use super::primitives::camera::Camera;
use super::primitives::shape::{Picture, Shape};
use super::primitives::theme::{ColourRole, Theme};
use super::request::Request;
use crate::files::bundled;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::history::snapshot::Snapshot;
use crate::history::timeline::Timeline;
use crate::math::rect::Region;
use crate::scene::view::View;
use crate::sim::cancel::NEVER;

const FRAME: Region = Region { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
/// In points.
const TOLERANCE: f32 = 0.05;
/// Of every scene that is worked on paper here.
const WORLD_WIDTH: f32 = 1080.0;

/// The car of `seek` moves at (0, −200), and its target is (530, −200) away, which is 566.48 px.
/// It desires 220 / 566.48 of that.
const SEEK_DESIRED: Vec2 = vec2(205.83, -77.67);
/// The change is (205.83, 122.33), of length 239.44, and the force is cut to a length of 220.
const SEEK_FORCE: Vec2 = vec2(189.12, 112.40);
const SEEK_START: Vec2 = vec2(150.0, 580.0);

/// The car of `arrive` moves at (0, −200), and its target is (650, −220) away. It desires
/// (189.44, −64.12). The change is (189.44, 135.88), of length 233.13, and the force is cut to 300.
const ARRIVE_FORCE: Vec2 = vec2(243.78, 174.85);
const ARRIVE_START: Vec2 = vec2(110.0, 590.0);

const SEEK: ColourRole = ColourRole::named("seek");
const ARRIVE: ColourRole = ColourRole::named("arrive");
const THRUST: ColourRole = ColourRole::named("thrust");
/// Two links of one kind must still be told apart.
const SECOND_THRUST: ColourRole = ColourRole::named("spare_0");

fn snapshot_of(document: &Document, step: u64) -> Snapshot {
    let mut timeline = Timeline::new(document.playable(1).unwrap());
    for _ in 0..step {
        timeline.step(&NEVER).unwrap();
    }
    Snapshot::of(&mut timeline, 0)
}

fn bundled_scene(name: &str, step: u64) -> Snapshot {
    snapshot_of(&Document::open(Path::new(name)).unwrap(), step)
}

/// Two cars that face +x, at (300, 200) and (700, 200). Each is pushed by (150, 0), and then by (0, 200).
fn two_thrusts(combine: &str) -> Snapshot {
    let text = format!(
        r#"
        [world]
        size = [1080, 720]

        [[group]]
        vehicles = [{{ position = [300, 200], velocity = [50, 0] }}, {{ position = [700, 200], velocity = [50, 0] }}]
        max_force = 200
        combine = "{combine}"

        [[group.behaviour]]
        kind = "thrust"
        name = "ahead"
        weight = 0.75

        [[group.behaviour]]
        kind = "thrust"
        name = "aside"
        angle = 90
        "#
    );
    snapshot_of(&Document::parse(&Origin::Nowhere, &text).unwrap(), 0)
}

/// A picture, with the scales that its legend shows.
struct Reading {
    picture: Picture,
    points_a_force: f32,
    points_a_speed: f32,
}

impl Reading {
    fn of(request: Request) -> Self {
        let picture = request.compose(FRAME);
        let points_a_force =
            read_scale_bar(&picture, |text| text.strip_prefix("force ").or(text.strip_suffix(" N")));
        let points_a_speed =
            read_scale_bar(&picture, |text| text.strip_suffix(" px/s").or(text.strip_suffix(" m/s")));
        Self { picture, points_a_force, points_a_speed }
    }

    /// Where a point of a world is, going by the border that is drawn round it. Worlds count from the left.
    fn locate(&self, world: usize, point: Vec2) -> Vec2 {
        let outlines = self.picture.iter().filter_map(|shape| match shape {
            Shape::Line { points, closed: true, colour: ColourRole::RULE | ColourRole::GRID, .. } => {
                Some(points)
            }
            _ => None,
        });
        let (borders, cards): (Vec<_>, Vec<_>) = outlines.partition(|points| points.len() == 4);
        // A world that wraps ends where its card does.
        let outline = borders.get(world).or(cards.get(world)).expect("the world has a border");
        let min = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
        let max = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
        min + point * (max.x - min.x) / WORLD_WIDTH
    }

    /// A solid arrow is a shaft, and then a triangle that begins at the tip. Gives the tip.
    #[track_caller]
    fn expect_force(&self, tail: Vec2, force: Vec2, colour: ColourRole) -> Vec2 {
        let tip = tail + force * self.points_a_force;
        let found = self.picture.windows(2).any(|pair| match pair {
            [Shape::Line { points: shaft, .. }, Shape::Fan { points: head, colour: drawn }] => {
                is_near(shaft[0], tail) && is_near(head[0], tip) && same_hue(*drawn, colour)
            }
            _ => false,
        });
        assert!(found, "no arrow for a force of {force} runs from {tail} to {tip}");
        tip
    }

    /// A dashed arrow has a dash that begins at its tail, and a head of three points round its tip.
    #[track_caller]
    fn expect_velocity(&self, tail: Vec2, velocity: Vec2) {
        let tip = tail + velocity * self.points_a_speed;
        let mut has_tail = false;
        let mut has_head = false;
        for shape in &self.picture {
            let Shape::Line { points, .. } = shape else { continue };
            if let [start, end] = points[..] {
                has_tail |=
                    is_near(start, tail) && (end - start).normalize().dot(velocity.normalize()) > 0.999;
            }
            if let [_, middle, _] = points[..] {
                has_head |= is_near(middle, tip);
            }
        }
        assert!(has_tail && has_head, "no arrow for a velocity of {velocity} runs from {tail} to {tip}");
    }
}

/// The distance between the two ticks that are drawn just before a bar's words, over the amount written.
fn read_scale_bar(picture: &Picture, amount_in: impl Fn(&str) -> Option<&str>) -> f32 {
    for shapes in picture.windows(3) {
        if let [Shape::Line { points: left, .. }, Shape::Line { points: right, .. }, Shape::Text { text, .. }] =
            shapes
            && let Some(amount) = amount_in(text)
        {
            return (right[0].x - left[0].x) / amount.parse::<f32>().unwrap();
        }
    }
    panic!("the legend lacks a scale bar");
}

fn is_near(a: Vec2, b: Vec2) -> bool {
    a.distance(b) < TOLERANCE
}

/// Whatever their opacities.
fn same_hue(a: ColourRole, b: ColourRole) -> bool {
    Theme::Light.colour(a)[..3] == Theme::Light.colour(b)[..3]
}

#[test]
fn the_selected_vehicles_arrows_are_its_force_and_velocities_on_the_legends_scales() {
    let seek = bundled_scene("seek", 0);
    let reading = Reading::of(Request::of(&seek, &View::default()));
    let car = reading.locate(0, SEEK_START);
    reading.expect_force(car, SEEK_FORCE, SEEK);
    reading.expect_force(car, SEEK_FORCE, ColourRole::RESULT);
    reading.expect_velocity(car, vec2(0.0, -200.0));
    reading.expect_velocity(car, SEEK_DESIRED);
}

#[test]
fn the_same_force_on_twice_the_mass_is_the_same_arrow() {
    let thrust = bundled_scene("thrust", 0);
    let reading = Reading::of(Request::of(&thrust, &View::default()));
    let selected_and_light = vec2(80.0, 290.0);
    let unselected_and_heavy = vec2(80.0, 470.0);
    for position in [selected_and_light, unselected_and_heavy] {
        reading.expect_force(reading.locate(0, position), vec2(80.0, 0.0), THRUST);
        reading.expect_force(reading.locate(0, position), vec2(80.0, 0.0), ColourRole::RESULT);
    }
}

#[test]
fn side_by_side_both_worlds_keep_to_the_one_scale_bar() {
    let seek = bundled_scene("seek", 0);
    let arrive = bundled_scene("arrive", 0);
    let view = View::default();
    let reading = Reading::of(Request { other: Some(&seek), ..Request::of(&arrive, &view) });
    reading.expect_force(reading.locate(0, SEEK_START), SEEK_FORCE, SEEK);
    reading.expect_force(reading.locate(1, ARRIVE_START), ARRIVE_FORCE, ARRIVE);
    reading.expect_velocity(reading.locate(1, ARRIVE_START), vec2(0.0, -200.0));
}

#[test]
fn zoomed_in_or_out_an_arrow_keeps_to_the_scale_bar() {
    let arrive = bundled_scene("arrive", 0);
    let view = View::default();
    for zoom in [0.4, 5.0] {
        let camera = Camera { zoom, follows: true, ..Camera::default() };
        let reading = Reading::of(Request { camera, ..Request::of(&arrive, &view) });
        let car = reading.locate(0, ARRIVE_START);
        reading.expect_force(car, ARRIVE_FORCE, ARRIVE);
        reading.expect_velocity(car, vec2(0.0, -200.0));
    }
}

#[test]
fn a_links_arrow_is_what_was_applied_and_not_what_it_wanted() {
    // By priority, the first link takes 150 of the 200, and leaves 50 for the second.
    let snapshot = two_thrusts("priority");
    let reading = Reading::of(Request::of(&snapshot, &View::default()));
    for position in [vec2(300.0, 200.0), vec2(700.0, 200.0)] {
        let car = reading.locate(0, position);
        reading.expect_force(car, vec2(150.0, 0.0), THRUST);
        reading.expect_force(car, vec2(0.0, 50.0), SECOND_THRUST);
        reading.expect_force(car, vec2(150.0, 50.0), ColourRole::RESULT);
    }
}

#[test]
fn running_totals_lie_tip_to_tail_and_the_result_is_their_sum_cut_to_max_force() {
    let snapshot = two_thrusts("sum");
    let view = View { totals: true, ..View::default() };
    let reading = Reading::of(Request::of(&snapshot, &view));
    let car = reading.locate(0, vec2(300.0, 200.0));
    let first_tip = reading.expect_force(car, vec2(150.0, 0.0), THRUST);
    reading.expect_force(first_tip, vec2(0.0, 200.0), SECOND_THRUST);
    // The sum is 250 long, and four fifths of it are kept.
    reading.expect_force(car, vec2(120.0, 160.0), ColourRole::RESULT);
}

#[test]
fn in_every_bundled_scene_the_arrows_are_the_forces_that_the_inspector_lists() {
    let mut arrows = 0;
    for name in bundled::names() {
        let snapshot = bundled_scene(name, 5);
        let Some(selected) = &snapshot.selected else { continue };
        let view = View::default();
        // Following puts the vehicle in the middle of its card.
        let camera = Camera { follows: true, ..Camera::default() };
        let request = Request { camera, ..Request::of(&snapshot, &view) };
        let middle = request.projections(FRAME).0.frame.centre();
        let reading = Reading::of(request);

        let group = &snapshot.world.scene.groups[selected.group];
        let chain = &group.chain;
        // A direction is drawn as long as the max force.
        let result = selected.direction.map_or(selected.force, |direction| direction * group.max_force);
        let mut forces = vec![(result, ColourRole::RESULT)];
        for (contribution, _) in &selected.links {
            forces.push((
                contribution.applied,
                ColourRole::of_link(&chain[contribution.link], &snapshot.world.scene),
            ));
        }
        for (force, colour) in forces {
            let long_enough_to_draw = force.length() * reading.points_a_force > 5.0;
            if long_enough_to_draw {
                reading.expect_force(middle, force, colour);
                arrows += 1;
            }
        }
    }
    assert!(arrows > 50, "{arrows} arrows are too few to prove anything");
}
