//! A Moving AI `.map`: the lines `type octile`, `height H`, `width W` and `map`, and then H rows of tiles.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::model::environment::bounds::Edges;
use crate::model::environment::tile_map::{TileMap, Tiles};
use crate::params::{DISTANCE, ParamType, Params};
use crate::scene::data::Scene;
use crate::scene::group::{Group, Start};
use crate::scene::link::Link;
use crate::scene::measure::Measure;
use crate::text::{brief, shorten, thousands};

const USUAL_TILE: f32 = 16.0;
/// The agent's build, in tiles. It is nimble, since a maze is all corners.
const RADIUS: f32 = 0.25;
const MAX_SPEED: f32 = 12.0;
const MAX_FORCE: f32 = 120.0;
/// In seconds.
const RESPONSE_TIME: f32 = 0.05;
/// The budget lets a search of every free tile end in this many steps, within these bounds.
const STEPS_A_SEARCH: usize = 120;
const BUDGETS: [usize; 2] = [20, 4000];

pub fn is_one(text: &str) -> bool {
    let first_words = text.split_whitespace().take(2).map(str::to_lowercase).collect::<Vec<_>>();
    matches!(&first_words[..], [first, second] if (first == "type" && second != "=")
        || (["height", "width"].contains(&first.as_str()) && second.parse::<usize>().is_ok()))
}

/// Also gives what it made, in words.
pub fn read(text: &str, scale: Option<f32>) -> Result<(Scene, String), Error> {
    let map = TileMap { tile: scale.unwrap_or(USUAL_TILE), tiles: read_tiles(text)? };
    let grid = map.grid();
    let tile = map.tile;
    let least = *DISTANCE.start() as f32 / RADIUS;
    let most = (*DISTANCE.end() as f32 / (grid.columns.max(grid.rows) as f32).max(MAX_SPEED)).floor();
    if !(least..=most).contains(&tile) {
        return Err(Error::invalid(format!(
            "a scale of {tile} does not suit this map: use {least} to {most} px a tile"
        )));
    }
    let Some([start, goal]) = far_apart(&map) else { return Err(Error::invalid("has no free tile")) };

    let free = map.tiles.solid_cells().iter().filter(|is_solid| !**is_solid).count();
    let mut link = Link::of_kind("navigate")?;
    link.set("budget", &(free / STEPS_A_SEARCH).clamp(BUDGETS[0], BUDGETS[1]).to_value())?;
    let agent = Group {
        name: "agent".into(),
        radius: RADIUS * tile,
        wheelbase: RADIUS * tile,
        max_speed: MAX_SPEED * tile,
        max_force: MAX_FORCE * tile,
        response_time: RESPONSE_TIME,
        vehicles: Arc::new(vec![Start { position: grid.centre(start), ..Start::default() }]),
        chain: vec![link],
        ..Group::default()
    };
    let mut scene = Scene {
        about: "The agent plans a route to the target by A*.".into(),
        groups: vec![agent],
        ..Scene::default()
    };
    scene.world.size = map.size();
    scene.world.edges = Edges::Bounce;
    scene.target.position = Some(grid.centre(goal));
    scene.view.sliders = ["heuristic_weight", "budget"].map(|key| format!("agent.navigate.{key}")).into();
    scene.view.plot = Measure::Searched.into();
    scene.view.fixed = true;
    scene.map = map;
    let summary = format!(
        "A map of {} × {} tiles, at {} px each.",
        thousands(grid.columns),
        thousands(grid.rows),
        brief(tile)
    );
    Ok((scene, summary))
}

fn read_tiles(text: &str) -> Result<Tiles, Error> {
    let refuse = |message: String| Err(Error::new(ErrorKind::Syntax, message));
    let mut height = None;
    let mut width = None;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    for line in lines.by_ref() {
        let words: Vec<String> = line.split_whitespace().map(str::to_lowercase).collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            ["height", number] => height = number.parse::<usize>().ok(),
            ["width", number] => width = number.parse::<usize>().ok(),
            _ => {
                return refuse(format!(
                    "has `{}` where `type`, `height`, `width` or `map` should be",
                    shorten(line)
                ));
            }
        }
    }
    let Some((height, width)) = height.zip(width) else {
        return refuse("needs a `height` and a `width`, each a whole number, before the line `map`".into());
    };
    let rows: Vec<&str> = lines.collect();
    if rows.len() != height {
        let advice = if rows.len() < height { ": was it cut short?" } else { "" };
        return refuse(format!("has {} rows of tiles, and its `height` is {height}{advice}", rows.len()));
    }
    if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.chars().count() != width) {
        return refuse(format!("row {number} has {} tiles, and its `width` is {width}", row.chars().count()));
    }
    Tiles::parse(&rows.join("\n"))
}

/// Two tiles at the far ends of the largest stretch of free ones, so that there is a way, and one worth finding.
fn far_apart(map: &TileMap) -> Option<[usize; 2]> {
    let mut is_closed = map.tiles.solid_cells().to_vec();
    let mut largest = Vec::new();
    for cell in map.grid().cells() {
        let stretch = flood(map, cell, &mut is_closed);
        if stretch.len() > largest.len() {
            largest = stretch;
        }
    }
    let one_end = *largest.last()?;
    let other_end = *flood(map, one_end, &mut map.tiles.solid_cells().to_vec()).last()?;
    Some([one_end.min(other_end), one_end.max(other_end)])
}

/// The tiles that can be reached from one, nearest first. It closes them as it goes.
fn flood(map: &TileMap, from: usize, is_closed: &mut [bool]) -> Vec<usize> {
    let grid = map.grid();
    let mut reached = Vec::new();
    let mut waiting = VecDeque::from([from]);
    while let Some(cell) = waiting.pop_front() {
        if is_closed[cell] {
            continue;
        }
        is_closed[cell] = true;
        reached.push(cell);
        let shares_an_edge = |&next: &usize| {
            grid.row_of(next) == grid.row_of(cell) || grid.column_of(next) == grid.column_of(cell)
        };
        waiting.extend(grid.adjacent(cell).filter(shares_an_edge));
    }
    reached
}
