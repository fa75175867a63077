//! The search against brute force, and the SIMD sum against the plain one, in random worlds.

use std::sync::atomic::AtomicBool;

use fearless_simd::Level;
use glam::vec2;

use super::index::SpatialIndex;
use super::rule::{Neighbour, NeighbourSum, Rule};
use super::sum::{BatchQuery, RuleQuery};
use super::view::FieldOfView;
use crate::math::lanes::{Number, Vector};
use crate::math::random::{Rng, Seed};
use crate::math::vector::direction;
use crate::model::body::Body;
use crate::model::environment::bounds::{Bounds, Edges};
use crate::params::Choice;

/// A rule that reads all that a rule can.
struct Repel;

impl Rule for Repel {
    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N> {
        neighbour.offset * (neighbour.distance_squared.recip() + neighbour.velocity.x)
    }
}

/// Tiny and huge worlds, vehicles on the seam, on one point and, if it is open, far outside.
fn random_world(rng: &mut Rng) -> (Bounds, Vec<Body>) {
    let sides = [1.0, 30.0, 400.0, 100_000.0];
    let bounds = Bounds { size: vec2(rng.pick(&sides), rng.pick(&sides)), edges: rng.pick(Edges::ALL) };
    let spread = rng.pick(&[5.0, 200.0, 3000.0]);
    let mut bodies: Vec<Body> = Vec::new();
    for _ in 0..rng.pick(&[1, 2, 9, 150]) {
        let fresh = bounds.confine(vec2(rng.between(-spread, spread), rng.between(-spread, spread)), 0.0);
        let previous = bodies.last().map_or(fresh, |last| last.position);
        let position = rng.pick(&[fresh, fresh, fresh, previous]);
        bodies.push(Body::new(position, direction(rng.between(0.0, 360.0)) * 50.0));
    }
    (bounds, bodies)
}

fn random_view(rng: &mut Rng) -> FieldOfView {
    let radius = rng.pick(&[0.1, 4.0, 60.0, 900.0, 100_000.0]);
    let angle = rng.pick(&[40.0, 180.0, 270.0, 360.0]);
    FieldOfView::new(radius, angle)
}

/// Whether `me` sees `other`, by a distance and an angle.
fn sees(me: &Body, other: &Body, view: FieldOfView, bounds: Bounds) -> bool {
    let offset = bounds.offset(me.position, other.position);
    let bearing = me.heading.angle_between(offset).to_degrees().abs();
    offset.length() <= view.radius && (view.angle == 360.0 || bearing <= view.angle / 2.0)
}

/// Whether rounding could fairly put `other` on either side of the edge of the view.
fn bearing_is_unsure(me: &Body, other: &Body, view: FieldOfView, bounds: Bounds) -> bool {
    let offset = bounds.offset(me.position, other.position);
    let bearing = me.heading.angle_between(offset).to_degrees().abs();
    let on_one_point = offset.length() < 2e-3;
    let half_a_world_away =
        bounds.period().is_some() && (offset.abs() * 2.0).cmpge(bounds.size * 0.9999).any();
    let on_the_edge = (bearing - view.angle / 2.0).abs() < 0.1;
    view.angle < 360.0 && (on_one_point || half_a_world_away || on_the_edge)
}

#[test]
fn the_search_equals_brute_force() {
    let mut pairs = 0;
    for seed in 0..300 {
        let mut rng = Seed(seed).rng();
        let (bounds, bodies) = random_world(&mut rng);
        let view = random_view(&mut rng);
        let mut index = SpatialIndex::default();
        index.fill(&bodies, 0, bounds, random_view(&mut rng).radius);
        for me in &index.members {
            let found: Vec<usize> = index.seen_by(me, view).map(|(other, _)| other.id as usize).collect();
            pairs += found.len();
            for (id, other) in bodies.iter().enumerate() {
                let times_found = found.iter().filter(|&&found_id| found_id == id).count();
                if bearing_is_unsure(&me.body, other, view, bounds) {
                    assert!(times_found < 2, "seed {seed}, {} and {id}", me.id);
                } else {
                    let expected = id != me.id as usize && sees(&me.body, other, view, bounds);
                    assert_eq!(times_found, usize::from(expected), "seed {seed}, {} and {id}", me.id);
                }
            }
        }
    }
    assert!(pairs > 100_000, "the scenes were too sparse to prove anything");
}

/// Those that this processor has.
fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between: [Option<Level>; 0] = [];
    let mut levels = vec![Level::baseline(), best];
    levels.extend(between.into_iter().flatten());
    levels
}

#[test]
fn every_instruction_set_gives_the_bits_of_the_plain_sum() {
    for seed in 0..200 {
        let mut rng = Seed(seed).rng();
        let (bounds, bodies) = random_world(&mut rng);
        let views = [random_view(&mut rng), random_view(&mut rng)];
        let mut index = SpatialIndex::default();
        index.fill(&bodies, 0, bounds, rng.pick(&views).radius);

        let mut expected = Vec::new();
        for me in &index.members {
            for view in views {
                expected.push(NeighbourSum::one_by_one(&Repel, index.seen_by(me, view)));
            }
        }
        let rules = (0..2).map(|column| RuleQuery { rule: Repel, view: views[column], column }).collect();
        let query = BatchQuery { among: &index, rules };
        for level in instruction_sets() {
            let mut table = vec![NeighbourSum::default(); expected.len()];
            query.fill(level, &index.members, &mut table, &AtomicBool::new(false));
            assert_eq!(table, expected, "seed {seed}, {level:?}");
        }
    }
}
