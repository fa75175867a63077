//! Runs `assets/benchmark.toml` through `steerlab run` and through krABMaga, turn about, on one thread.
//!
//! krABMaga starts from Steerlab's own step 0, and the two are compared after a few steps, to show
//! that they compute the same forces. It gets its quickest form: `Field2D` with the relaxed query
//! and a plain loop, without its scheduler. Steerlab's time includes starting up and printing step 0.

use std::hash::{Hash, Hasher};
use std::process::Command;
use std::time::Instant;

use glam::{Vec2, vec2};
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D};
use krabmaga::engine::location::Real2D;

const SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/benchmark.toml");
const STEERLAB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/steerlab");
const SIDE: f32 = 1981.7;
const MAX_SPEED: f32 = 120.0;
const MAX_FORCE: f32 = 360.0;
const RESPONSE_TIME: f32 = 0.25;
const DT: f32 = 1.0 / 60.0;
const STEPS: usize = 300;
const ROUNDS: usize = 15;

#[derive(Clone, Copy)]
struct Boid {
    id: u32,
    position: Vec2,
    velocity: Vec2,
    heading: Vec2,
}

impl PartialEq for Boid {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Boid {}

impl Hash for Boid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl std::fmt::Display for Boid {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

impl Location2D<Real2D> for Boid {
    fn get_location(self) -> Real2D {
        Real2D { x: self.position.x, y: self.position.y }
    }

    fn set_location(&mut self, at: Real2D) {
        self.position = vec2(at.x, at.y);
    }
}

fn short_way(offset: f32) -> f32 {
    if offset.abs() > SIDE / 2.0 { offset - SIDE.copysign(offset) } else { offset }
}

fn force(me: &Boid, candidates: &[Boid]) -> Vec2 {
    let (mut push, mut offsets, mut velocities, mut seen) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO, 0.0);
    for other in candidates {
        let offset = other.position - me.position;
        let offset = vec2(short_way(offset.x), short_way(offset.y));
        let (squared, ahead) = (offset.length_squared(), offset.dot(me.heading));
        if squared > 50.0 * 50.0 || other.id == me.id {
            continue;
        }
        let is_in_view = ahead * ahead.abs() >= -0.5 * squared;
        if is_in_view {
            offsets += offset;
            velocities += other.velocity;
            seen += 1.0;
        }
        // A body that touches is felt, even in the blind spot.
        let push_radius = if is_in_view { 25.0 } else { 6.0 };
        if squared < push_radius * push_radius {
            push -= offset * (25.0 / squared.max(1e-6) - 1.0 / 25.0);
        }
    }
    let share = |ask: Vec2, weight: f32| ask.clamp_length_max(MAX_FORCE) * weight;
    let mut total = share(push * MAX_FORCE / 2.0, 1.0) + share((me.heading * MAX_SPEED - me.velocity) / RESPONSE_TIME, 0.5);
    if seen > 0.0 {
        total += share(offsets / seen * MAX_FORCE / 12.5, 0.3) + share((velocities / seen - me.velocity) / RESPONSE_TIME, 0.5);
    }
    total.clamp_length_max(MAX_FORCE)
}

fn krabmaga(mut boids: Vec<Boid>, steps: usize) -> Vec<Boid> {
    // Cells that tile the world. The relaxed query reaches across the edge only with `toroidal` off.
    let cell = SIDE / 39.0 * 1.000_001;
    let mut field = Field2D::new(SIDE, SIDE, cell, false);
    for _ in 0..steps {
        boids.iter().for_each(|&boid| field.set_object_location(boid, boid.get_location()));
        field.lazy_update();
        for boid in &mut boids {
            let force = force(boid, &field.get_neighbors_within_relax_distance(boid.get_location(), cell));
            boid.velocity = (boid.velocity + force * DT).clamp_length_max(MAX_SPEED);
            boid.position = (boid.position + boid.velocity * DT).rem_euclid(Vec2::splat(SIDE));
            if boid.velocity.length() > 0.01 * MAX_SPEED {
                boid.heading = boid.velocity.normalize();
            }
        }
    }
    boids
}

/// The boids of the last step that it prints.
fn steerlab(steps: usize, every: usize) -> Vec<Boid> {
    let arguments = ["run", SCENE, "--threads", "1", "--steps", &steps.to_string(), "--every", &every.to_string()];
    let output = Command::new(STEERLAB).args(arguments).output().expect("run `cargo build --release` first");
    let text = String::from_utf8_lossy(&output.stdout);
    let boid = |line: &str| {
        let cells: Vec<f32> = line.split(',').skip(3).map(|cell| cell.parse().expect("a number")).collect();
        let (position, velocity) = (vec2(cells[1], cells[2]), vec2(cells[3], cells[4]));
        Boid { id: cells[0] as u32, position, velocity, heading: velocity.normalize() }
    };
    text.lines().rev().take(10_000).map(boid).collect()
}

fn nanoseconds_a_vehicle(run: impl FnOnce() -> Vec<Boid>) -> f64 {
    let began = Instant::now();
    let count = run().len();
    began.elapsed().as_secs_f64() * 1e9 / (count * STEPS) as f64
}

fn main() {
    let start = steerlab(0, 1);
    let (theirs, ours) = (krabmaga(start.clone(), 5), steerlab(5, 5));
    let alike = theirs.iter().zip(&ours).filter(|(a, b)| a.velocity.distance(b.velocity) < 0.1).count();
    println!("After 5 steps, {alike} of {} velocities agree within 0.1 px/s.", ours.len());
    assert_eq!(alike, ours.len(), "the two no longer compute the same forces, so their times cannot be compared");

    let round = |_| {
        let theirs = nanoseconds_a_vehicle(|| krabmaga(start.clone(), STEPS));
        let ours = nanoseconds_a_vehicle(|| steerlab(STEPS, STEPS + 1));
        println!("ns a vehicle and step: krABMaga {theirs:.0}, Steerlab {ours:.0}");
        theirs / ours
    };
    let mut ratios: Vec<f64> = (0..ROUNDS).map(round).collect();
    ratios.sort_by(f64::total_cmp);
    println!("Steerlab is {:.1} times as fast (the median of {ROUNDS} rounds).", ratios[ROUNDS / 2]);
}
