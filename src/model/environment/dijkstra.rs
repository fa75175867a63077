//! Dijkstra's algorithm, over places that are numbered from 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::pausable::pause_now_and_then;

/// A move to a place nearby.
pub struct Step {
    pub to: usize,
    pub cost: f32,
}

/// For each of `count` places, the cost of the cheapest route to a goal, or infinity if it has none.
/// `list_steps` adds the steps from a place to an empty list. A step must cost the same both ways.
pub async fn costs_to(goals: &[usize], count: usize, list_steps: impl Fn(usize, &mut Vec<Step>)) -> Vec<f32> {
    let mut costs = vec![f32::INFINITY; count];
    // A heap cannot order floats, but positive ones sort as their bits do. The cheapest comes first.
    let mut frontier = BinaryHeap::new();
    for &goal in goals {
        costs[goal] = 0.0;
        frontier.push((Reverse(costs[goal].to_bits()), goal));
    }
    let mut steps = Vec::new();
    let mut visited = 0;
    while let Some((Reverse(bits), place)) = frontier.pop() {
        let found_cheaper_since = f32::from_bits(bits) > costs[place];
        if found_cheaper_since {
            continue;
        }
        pause_now_and_then(visited).await;
        visited += 1;
        steps.clear();
        list_steps(place, &mut steps);
        for step in &steps {
            let cost = costs[place] + step.cost;
            if cost < costs[step.to] {
                costs[step.to] = cost;
                frontier.push((Reverse(cost.to_bits()), step.to));
            }
        }
    }
    costs
}
