//! From a table of points to a scene with a path, and a vehicle that follows it.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::point_table::PointTable;
use crate::error::Error;
use crate::math::vector::unit;
use crate::model::environment::bounds::Edges;
use crate::model::environment::path::Path;
use crate::params::{DISTANCE, ParamType, Params};
use crate::scene::data::Scene;
use crate::scene::group::{Group, Start};
use crate::scene::limits::POINTS;
use crate::scene::link::Link;
use crate::scene::measure::Measure;
use crate::text::{brief, thousands};

/// With no scale given, a road of known width is this many pixels wide, and any other track this many across.
const USUAL_WIDTH: f64 = 40.0;
const USUAL_EXTENT: f64 = 1000.0;
/// A track that needs a smaller scale than this is over 100 km across, if it is in metres.
const LEAST_ADVISED: f64 = 0.01;
/// Round the track, in half widths of the road.
const MARGIN: f32 = 3.0;
/// A track is a lap if its ends are at most this many of its usual steps apart, and this share of its length.
const CLOSING_STEPS: f64 = 2.5;
const CLOSING_SHARE: f64 = 0.35;
/// The vehicle's build, in half widths of the road.
const RADIUS: f32 = 0.4;
const WHEELBASE: f32 = 0.8;
const MAX_SPEED: f32 = 12.0;
const MAX_FORCE: f32 = 30.0;
const LEAD: f32 = 1.5;
/// How it drives. The first two are in seconds.
const RESPONSE_TIME: f32 = 0.1;
const LOOK_AHEAD: f32 = 0.3;
const CORNERING: f32 = 0.4;
/// Coordinates are rounded to this many parts of a pixel, for a readable file.
const PARTS_A_PIXEL: f64 = 100.0;

/// Also gives what it made, in words.
pub fn from_table(table: PointTable, scale: Option<f32>) -> Result<(Scene, String), Error> {
    let PointTable { mut points, widths, is_in_metres, columns: [x, y] } = table;
    let columns = format!("columns {} and {}", x + 1, y + 1);
    points.dedup();
    if points.len() < 2 {
        return Err(Error::invalid(format!(
            "a track needs two different points, and {columns} give only one"
        )));
    }
    let closed = is_a_lap(&points);
    if closed && points.first() == points.last() {
        points.pop();
    }
    if is_in_metres {
        for point in &mut points {
            point.y = -point.y;
        }
    }
    let min = points.iter().copied().fold(DVec2::MAX, DVec2::min);
    let max = points.iter().copied().fold(DVec2::MIN, DVec2::max);
    let width = median(widths).filter(|&width| width > 0.0);
    let extent = (max - min).max_element();
    let usual_scale =
        width.map_or(USUAL_EXTENT / extent, |width| (USUAL_WIDTH / width).min(DISTANCE.end() / 2.0 / extent));
    let scale = scale.map_or(usual_scale, f64::from);
    let radius = width.map_or(Path::default().radius, |width| (width * scale / 2.0) as f32).max(1.0);

    let margin = f64::from(MARGIN * radius);
    // A track that lies in the world as it is keeps its coordinates.
    let stays = min.min_element() >= 0.0 && min.max_element() <= extent;
    let shift = if stays { DVec2::ZERO } else { margin - min * scale };
    let size = (max * scale + shift + margin).ceil();
    if !(1.0..=*DISTANCE.end()).contains(&(extent * scale).min(size.min_element()))
        || size.max_element() > *DISTANCE.end()
    {
        let across = brief((extent * scale) as f32);
        let advice = if usual_scale >= LEAST_ADVISED {
            format!("try {}", brief(usual_scale as f32))
        } else {
            format!("is a number in {columns} far too large?")
        };
        return Err(Error::invalid(format!(
            "at a scale of {} the track is {across} px across: {advice}",
            brief(scale as f32)
        )));
    }
    let stride = points.len().div_ceil(POINTS.max() - 1);
    let is_kept = |index: &usize| index.is_multiple_of(stride) || index + 1 == points.len();
    let in_pixels =
        |index: usize| (((points[index] * scale + shift) * PARTS_A_PIXEL).round() / PARTS_A_PIXEL).as_vec2();
    let path = Path {
        points: (0..points.len()).filter(is_kept).map(in_pixels).collect(),
        radius,
        closed,
        ..Path::default()
    };

    let mut summary = format!(
        "{} of {} points from {columns}, at {} px to a unit",
        if closed { "A lap" } else { "An open track" },
        thousands(path.points.len()),
        brief(scale as f32)
    );
    for (applies, words) in [
        (stride > 1, ", thinned to the limit"),
        (is_in_metres, ", with y turned to point up"),
        (!stays, ", moved into the world"),
    ] {
        summary += if applies { words } else { "" };
    }
    Ok((scene_with(path, size.as_vec2())?, format!("{summary}.")))
}

fn is_a_lap(points: &[DVec2]) -> bool {
    let steps: Vec<f64> = points.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let gap = points[0].distance(points[points.len() - 1]);
    let is_short = gap <= CLOSING_SHARE * steps.iter().sum::<f64>();
    is_short && median(steps).is_some_and(|usual| gap <= CLOSING_STEPS * usual)
}

fn median(mut numbers: Vec<f64>) -> Option<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

fn scene_with(path: Path, size: Vec2) -> Result<Scene, Error> {
    let mut link = Link::of_kind("follow_path")?;
    link.set("look_ahead", &LOOK_AHEAD.to_value())?;
    link.set("lead", &(LEAD * path.radius).to_value())?;
    link.set("cornering", &CORNERING.to_value())?;
    let start = Start {
        position: path.points[0],
        velocity: unit(path.points[1] - path.points[0]),
        ..Start::default()
    };
    let mut agent = Group {
        name: "agent".into(),
        radius: RADIUS * path.radius,
        wheelbase: WHEELBASE * path.radius,
        max_force: MAX_FORCE * path.radius,
        response_time: RESPONSE_TIME,
        vehicles: Arc::new(vec![start]),
        chain: vec![link],
        ..Group::default()
    };
    agent.set("max_speed", &(MAX_SPEED * path.radius).to_value())?;

    let mut scene =
        Scene { about: "The agent follows the track, and slows for its bends.".into(), ..Scene::default() };
    scene.world.size = size;
    scene.world.edges = Edges::Open;
    scene.view.sliders =
        ["agent.max_speed", "agent.follow_path.cornering", "agent.body"].map(String::from).into();
    scene.view.plot = Measure::Speed.into();
    scene.paths = vec![path].into();
    scene.groups = vec![agent];
    Ok(scene)
}
