//! A strategy game's flow field: one search outward from the goal serves every unit at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::field::Flow;
use super::solids::Solids;
use crate::math::vector::unit;

/// Crossing a hilltop costs as much as this many cells of flat ground.
const HILLTOP_COST: f32 = 30.0;
/// Cells beside a solid cost extra, which keeps routes clear of corners.
const WALLSIDE_COST: f32 = 3.0;

/// For each cell, the way that leads most cheaply to `goal`.
pub fn ways_to(goal: usize, flow: &Flow, solids: &Solids) -> Vec<Vec2> {
    let middle = |cell| flow.square(cell).centre();
    let nearest = |cell| solids.nearest(middle(cell), flow.cell).map(|surface| surface.distance);
    let to_solid: Vec<Option<f32>> = (0..flow.directions.len()).map(nearest).collect();
    let effort = |(cell, to_solid): (usize, &Option<f32>)| {
        let height: f32 = flow.hills.iter().map(|hill| hill.height_at(middle(cell))).sum();
        1.0 + height * HILLTOP_COST + if to_solid.is_some() { WALLSIDE_COST } else { 0.0 }
    };
    let effort: Vec<f32> = to_solid.iter().enumerate().map(effort).collect();
    let passable = |from: usize, to: usize| match (to_solid[from], to_solid[to]) {
        (None, None) => true,
        // A cell whose middle lies right on a wall must be no way through it.
        (_, Some(distance)) if distance < flow.cell * 0.02 => false,
        _ => solids.sweep_circle(middle(from), middle(to) - middle(from), flow.cell * 0.01).is_none(),
    };
    let steps_from = |cell| adjacent(cell, flow).filter(move |&next| passable(cell, next));

    // Dijkstra's algorithm. Positive floats sort as their bits do.
    let mut cost = vec![f32::INFINITY; effort.len()];
    let mut frontier = BinaryHeap::from([(Reverse(0), goal)]);
    cost[goal] = 0.0;
    while let Some((Reverse(bits), cell)) = frontier.pop() {
        if f32::from_bits(bits) > cost[cell] {
            continue;
        }
        for next in steps_from(cell) {
            let total =
                cost[cell] + middle(cell).distance(middle(next)) * (effort[cell] + effort[next]) / 2.0;
            if total < cost[next] {
                cost[next] = total;
                frontier.push((Reverse(total.to_bits()), next));
            }
        }
    }

    let downhill = |cell: usize| {
        let here = if cost[cell].is_finite() { cost[cell] } else { f32::MAX };
        let slopes = steps_from(cell).filter(|&next| cost[next] < here).map(|next| {
            let way = middle(next) - middle(cell);
            unit(way) * ((here - cost[next]).min(1e9) / way.length())
        });
        let slopes: Vec<Vec2> = slopes.collect();
        let steepest =
            slopes.iter().copied().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        // Blending gives more than eight directions; only with near ones, or a ridge would cancel out.
        unit(slopes.into_iter().filter(|&slope| unit(slope).dot(unit(steepest)) > 0.5).sum())
    };
    (0..cost.len()).map(downhill).collect()
}

fn adjacent(cell: usize, flow: &Flow) -> impl Iterator<Item = usize> {
    let (columns, rows) = (flow.columns, flow.directions.len() / flow.columns);
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    near(cell / columns, rows)
        .flat_map(move |row| near(cell % columns, columns).map(move |column| row * columns + column))
        .filter(move |&next| next != cell)
}
