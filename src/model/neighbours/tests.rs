//! The search against brute force, and the SIMD sum against the plain one, in random worlds.

use std::sync::atomic::AtomicBool;

use fearless_simd::Level;
use glam::{Vec2, vec2};

use super::index::SpatialIndex;
use super::kd_tree::{KdTree, Search};
use super::rule::{Neighbour, NeighbourSum, Rule, RuleQuery, Rules};
use super::sum::BatchQuery;
use super::view::{FieldOfView, Member};
use crate::math::lanes::{Number, Vector};
use crate::math::random::{Rng, Seed};
use crate::math::vector::direction;
use crate::model::body::Body;
use crate::model::environment::bounds::{Bounds, Edges};
use crate::params::Choice;

/// A rule that reads all that a rule can.
struct Repel<const MAY_FEEL: bool>;

impl<const MAY_FEEL: bool> Rule for Repel<MAY_FEEL> {
    const MAY_FEEL: bool = MAY_FEEL;

    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N> {
        neighbour.offset * (neighbour.distance_squared.recip() + neighbour.velocity.x)
    }
}

/// Tiny and huge worlds, vehicles on the seam, on one point and, if it is open, far outside.
fn random_world(rng: &mut Rng) -> (Bounds, Vec<Body>) {
    let sides = [1.0, 30.0, 400.0, 100_000.0];
    let bounds = Bounds {
        size: vec2(rng.pick(&sides), rng.pick(&sides)),
        edges: rng.pick(Edges::ALL),
        ..Bounds::default()
    };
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

/// The id of the nearest and the offset to it, from a look at everyone.
fn nearest_of_all(index: &SpatialIndex, me: &Member) -> Option<(u32, Vec2)> {
    let everyone = index.seen_by(me, FieldOfView::all_round(1e18));
    let (nearest, relative) = everyone.min_by(|(a, to_a), (b, to_b)| {
        to_a.distance_squared.total_cmp(&to_b.distance_squared).then(a.id.cmp(&b.id))
    })?;
    Some((nearest.id, relative.offset.into()))
}

#[test]
fn circles_and_the_tree_both_find_the_nearest_with_the_lowest_id() {
    for seed in 0..300 {
        let mut rng = Seed(seed).rng();
        let (bounds, mut bodies) = random_world(&mut rng);
        let mut strangers = random_world(&mut rng).1;
        for body in bodies.iter_mut().chain(&mut strangers) {
            // On whole pixels, many are exactly as near as each other.
            let position = if seed % 2 == 0 { body.position.round() } else { body.position };
            body.position = bounds.confine(position, 0.0);
        }
        let mut index = SpatialIndex::default();
        index.fill(&bodies, 7, bounds, random_view(&mut rng).radius);
        let tree = KdTree::new(&index.members);

        let strangers = strangers.into_iter().map(|body| Member { body, id: 0 });
        for me in index.members.iter().copied().chain(strangers) {
            let expected = nearest_of_all(&index, &me);
            // A fresh copy has no tree yet.
            let found = index.clone().nearest_to(&me).map(|(nearest, offset)| (nearest.id, offset));
            assert_eq!(found, expected, "seed {seed}, by circles");
            let mut search = Search::new(&me, bounds);
            tree.search(&mut search);
            assert_eq!(search.nearest, expected, "seed {seed}, by the tree");
        }
    }
}

#[test]
fn finding_the_nearest_of_ten_times_as_many_takes_under_twice_the_work() {
    // The sides of the squares in which the group, and those who look for it, are spread.
    let layouts = [(300.0, 6000.0), (0.0, 6000.0), (0.0, 0.0), (2e6, 2e6), (6000.0, 6000.0)];
    for (group_side, lookers_side) in layouts {
        for edges in [Edges::Wrap, Edges::Open] {
            let bounds = Bounds { size: Vec2::splat(6000.0), edges, ..Bounds::default() };
            let work_for_each = |count: usize| {
                let mut rng = Seed(1).rng();
                let mut body_within = |side: f32| {
                    let position = vec2(rng.between(0.0, side), rng.between(0.0, side));
                    Body::new(bounds.confine(position, 0.0), Vec2::ZERO)
                };
                let bodies: Vec<Body> = (0..count).map(|_| body_within(group_side)).collect();
                let mut index = SpatialIndex::default();
                index.fill(&bodies, 1, bounds, 40.0);
                let lookers = (0..count).map(|_| Member { body: body_within(lookers_side), id: 0 });
                lookers.map(|me| index.search_round(&me).tried).sum::<usize>() / count
            };
            let work = [1000, 10_000].map(work_for_each);
            assert!(work[1] < 2 * work[0], "{group_side} from {lookers_side}, {edges:?}: {work:?}");
        }
    }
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
        let mut views =
            [random_view(&mut rng).feeling_within(20.0), random_view(&mut rng), random_view(&mut rng)];
        if seed % 2 == 0 {
            views = views.map(|view| view.as_wide_as(views[0]));
        }
        if seed % 4 == 0 {
            views[2] = views[1];
        }
        let mut index = SpatialIndex::default();
        index.fill(&bodies, 0, bounds, rng.pick(&views).radius);
        // Another group is sorted by a grid of its own.
        let mut strangers = SpatialIndex::default();
        let others: Vec<Body> = bodies.iter().step_by(2).copied().collect();
        strangers.fill(&others, bodies.len() as u32, bounds, random_view(&mut rng).radius);
        let lookers = if seed % 3 == 0 { &strangers.members } else { &index.members };

        let wanted = rng.pick(&[1, 2, 3]);
        let mut expected = Vec::new();
        for &view in &views[..wanted] {
            for me in lookers {
                expected.push(NeighbourSum::one_by_one(&Repel::<true>, index.seen_by(me, view)));
            }
        }
        let column = |place: usize| (place < wanted).then_some(place);
        let rules = Rules {
            first: RuleQuery { rule: Repel::<true>, view: views[0], column: column(0) },
            second: RuleQuery { rule: Repel::<false>, view: views[1], column: column(1) },
            third: RuleQuery { rule: Repel::<false>, view: views[2], column: column(2) },
        };
        let query = BatchQuery { among: &index, rules };
        for level in instruction_sets() {
            let mut table = vec![NeighbourSum::default(); expected.len()];
            query.fill(level, lookers, &mut table, &AtomicBool::new(false));
            assert_eq!(table, expected, "seed {seed}, {level:?}");
        }
    }
}
