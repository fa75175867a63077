//! `navigate`, against a Dijkstra of the test's own, over random maps and random solids.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use steerlab::Simulation;

use crate::common::{assert_near, group, measure, positions, scene};

const TILE: f32 = 20.0;

struct Map {
    side: usize,
    is_solid: Vec<bool>,
}

impl Map {
    fn random(side: usize, share: f64, rng: &mut Xoshiro256PlusPlus) -> Self {
        Self { side, is_solid: (0..side * side).map(|_| rng.random_bool(share)).collect() }
    }

    fn free_tile(&self, rng: &mut Xoshiro256PlusPlus) -> usize {
        std::iter::repeat_with(|| rng.random_range(0..self.is_solid.len()))
            .find(|&tile| !self.is_solid[tile])
            .unwrap()
    }

    fn centre(&self, tile: usize) -> Vec2 {
        (Vec2::new((tile % self.side) as f32, (tile / self.side) as f32) + 0.5) * TILE
    }

    /// In pixels, by Moving AI's rules: eight ways, and no diagonal past a solid's corner.
    fn shortest(&self, from: usize, to: usize) -> Option<f32> {
        let side = self.side as i64;
        let is_free = |x: i64, y: i64| {
            (0..side).contains(&x) && (0..side).contains(&y) && !self.is_solid[(y * side + x) as usize]
        };
        let mut is_done = vec![false; self.is_solid.len()];
        let mut waiting = BinaryHeap::from([Reverse((0.0_f64.to_bits(), from))]);
        while let Some(Reverse((bits, tile))) = waiting.pop() {
            let cost = f64::from_bits(bits);
            if tile == to {
                return Some(cost as f32 * TILE);
            }
            if is_done[tile] {
                continue;
            }
            is_done[tile] = true;
            let x = tile as i64 % side;
            let y = tile as i64 / side;
            for [dx, dy] in [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]] {
                if is_free(x + dx, y + dy) && is_free(x + dx, y) && is_free(x, y + dy) {
                    let step = if dx * dy == 0 { 1.0 } else { SQRT_2 };
                    waiting.push(Reverse(((cost + step).to_bits(), ((y + dy) * side + x + dx) as usize)));
                }
            }
        }
        None
    }

    fn run(&self, from: usize, to: usize, keys: &str) -> Simulation {
        let letter = |&is_solid: &bool| if is_solid { '@' } else { '.' };
        let rows: Vec<String> =
            self.is_solid.chunks(self.side).map(|row| row.iter().map(letter).collect()).collect();
        let size = self.side as f32 * TILE;
        let stage = format!(
            "edges = 'bounce'\nsize = [{size}, {size}]\n[target]\nposition = {}\n[map]\ntile = {TILE}\ntiles = '''{}'''",
            self.centre(to),
            rows.join("\n")
        );
        let keys = format!(
            "radius = 5\nmax_force = 600\nvehicles = [{{ position = {} }}]\nbehaviour = [{{ kind = 'navigate', {keys} }}]",
            self.centre(from)
        );
        scene(&stage, &group("agent", &keys))
    }
}

/// How far it goes to get within a pixel of its target; nothing, if it does not in the time.
fn way_taken(run: &mut Simulation, max_steps: usize) -> Option<f32> {
    let mut length = 0.0;
    for _ in 0..max_steps {
        let from = positions(run)[0];
        if from.distance(run.target().into()) < 1.0 {
            return Some(length);
        }
        run.step(1).unwrap();
        length += from.distance(positions(run)[0]);
    }
    None
}

#[test]
fn on_random_maps_its_lengths_are_dijkstra_s_and_it_says_so_when_there_is_no_way() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut without_a_way = 0;
    for _ in 0..200 {
        let map = Map::random(rng.random_range(3..40), rng.random_range(0.0..0.45), &mut rng);
        let from = map.free_tile(&mut rng);
        let to = map.free_tile(&mut rng);
        let shortest = map.shortest(from, to);
        without_a_way += usize::from(shortest.is_none());
        for weight in [0.0, 0.6, 1.0, 2.0] {
            let mut run = map.run(from, to, &format!("heuristic_weight = {weight}, budget = 2000"));
            run.step(1).unwrap();
            assert_eq!(measure(&mut run, "no_way"), f32::from(shortest.is_none()));
            let length = run.measure("route_length").unwrap();
            assert_eq!(length.is_some(), shortest.is_some());
            if let Some((length, shortest)) = length.zip(shortest) {
                // Weighted A* is never worse than its weight times the best.
                assert!(
                    (shortest - 0.01..=shortest * f32::max(weight, 1.0) + 0.01).contains(&length),
                    "{length}, {shortest}"
                );
            }
        }
    }
    assert!((10..100).contains(&without_a_way), "{without_a_way}");
}

#[test]
fn it_arrives_on_random_maps_by_a_way_at_most_a_tenth_longer_than_the_best_on_the_grid() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..40 {
        let map = Map::random(30, rng.random_range(0.1..0.38), &mut rng);
        let from = map.free_tile(&mut rng);
        let to = map.free_tile(&mut rng);
        let Some(shortest) = map.shortest(from, to) else { continue };
        let taken = way_taken(&mut map.run(from, to, "budget = 50"), 3000);
        assert!(taken.is_some_and(|taken| taken <= 1.1 * shortest), "{taken:?} against {shortest}");
    }
}

#[test]
fn a_search_closes_its_budget_of_cells_a_step_and_ends_the_same_on_any_budget() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut map = Map::random(30, 0.15, &mut rng);
    map.is_solid[0] = false;
    map.is_solid[899] = false;
    let mut slow = map.run(0, 899, "budget = 3");
    for step in 1..=10 {
        slow.step(1).unwrap();
        assert_eq!(measure(&mut slow, "searched"), 3.0 * step as f32);
        assert_eq!(positions(&slow), [map.centre(0)]);
    }
    let mut quick = map.run(0, 899, "budget = 900");
    slow.step(300).unwrap();
    quick.step(1).unwrap();
    assert_eq!(measure(&mut slow, "searched"), measure(&mut quick, "searched"));
    assert_near(measure(&mut slow, "route_length"), map.shortest(0, 899).unwrap(), 0.01);
}

/// A wall across the world with a door from y = 100, and a body of radius 10 on its left.
fn behind_a_door(width: f32, keys: &str) -> Simulation {
    let stage = format!(
        "edges = 'bounce'\nsize = [600, 400]\n[target]\nposition = [500, 300]\n[[wall]]\npoints = [[300, 0], [300, 100]]\n\
         [[wall]]\npoints = [[300, {}], [300, 400]]",
        100.0 + width
    );
    let keys =
        format!("{keys}\nvehicles = [{{ position = [100, 300] }}]\nbehaviour = [{{ kind = 'navigate' }}]");
    scene(&stage, &group("agent", &keys))
}

#[test]
fn it_finds_a_door_that_is_a_cell_wider_than_its_body_and_none_that_is_narrower_than_its_body() {
    assert!(way_taken(&mut behind_a_door(31.0, ""), 1200).is_some());
    let mut run = behind_a_door(19.0, "");
    run.step(60).unwrap();
    assert_eq!(measure(&mut run, "no_way"), 1.0);
    assert_eq!(positions(&run), [Vec2::new(100.0, 300.0)]);
}

#[test]
fn it_plans_again_when_a_door_shuts_or_opens_and_when_its_goal_moves() {
    let mut run = behind_a_door(60.0, "");
    run.step(60).unwrap();
    run.set("wall.1.points", "[[300, 100], [300, 400]]").unwrap();
    run.step(60).unwrap();
    assert_eq!(measure(&mut run, "no_way"), 1.0);

    run.set("wall.1.points", "[[300, 100], [300, 330]]").unwrap();
    assert!(way_taken(&mut run, 1200).is_some());
    run.move_target([100.0, 50.0]).unwrap();
    assert!(way_taken(&mut run, 1200).is_some());
}

#[test]
fn any_body_gets_through_random_rocks_and_walls_wherever_the_search_finds_a_way() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut failures = Vec::new();
    let mut trials = 0;
    for world in 0..40 {
        let mut point = || Vec2::new(rng.random_range(120.0..680.0), rng.random_range(0.0..500.0));
        let mut stage = "edges = 'bounce'\nsize = [800, 500]\n[target]\nposition = [760, 250]\n".to_owned();
        for _ in 0..4 {
            stage += &format!(
                "[[obstacle]]\nposition = {}\n[[wall]]\npoints = [{}, {}]\n",
                point(),
                point(),
                point()
            );
        }
        for body in ["point", "kinematic", "car", "ship"] {
            let keys = format!(
                "body = '{body}'\nvehicles = [{{ position = [40, 250] }}]\nbehaviour = [{{ kind = 'navigate' }}]"
            );
            let mut run = scene(&stage, &group("agent", &keys));
            run.step(10).unwrap();
            if measure(&mut run, "no_way") == 0.0 {
                trials += 1;
                if way_taken(&mut run, 3600).is_none() {
                    failures.push(format!("{body} in world {world}, at {:?}", positions(&run)));
                }
            }
        }
    }
    assert!(trials > 100 && failures.is_empty(), "of {trials}: {failures:#?}");
}

#[test]
fn it_keeps_up_with_a_goal_that_moves_all_the_time_though_its_budget_is_small() {
    let mut run = behind_a_door(60.0, "");
    run.set("agent.navigate.budget", "10").unwrap();
    run.set("target.motion", "circle").unwrap();
    run.set("target.radius", "60").unwrap();
    run.step(900).unwrap();
    assert!(positions(&run)[0].distance(Vec2::new(500.0, 300.0)) < 70.0, "{:?}", positions(&run));
}

#[test]
fn it_catches_up_with_a_goal_that_moves_more_slowly_than_it_can() {
    for speed in [20, 50, 80] {
        let target = format!("[target]\nposition = [200, 300]\nmotion = 'line'\nvelocity = [{speed}, 0]");
        let keys = "vehicles = [{ position = [100, 350] }]\nbehaviour = [{ kind = 'navigate' }]";
        let mut run = scene(&format!("size = [4000, 600]\n{target}"), &group("agent", keys));
        run.step(900).unwrap();
        assert!(measure(&mut run, "distance") < 2.0, "at {speed} px/s");
    }
}
