//! Heeding every threat in range, over random places of the threats.

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::{group, positions_after, scene, start};

const ROCK_RADIUS: f32 = 50.0;

/// Whether a rock at the origin stands between the two.
fn is_screened(hider: Vec2, hunter: Vec2) -> bool {
    let sight = hider - hunter;
    let along = (-hunter.dot(sight) / sight.length_squared()).clamp(0.0, 1.0);
    (hunter + sight * along).length() < ROCK_RADIUS
}

/// Where one ends up that hides from two who stand still.
fn hiding_place(hunters: [Vec2; 2], threats: &str) -> Vec2 {
    let rock = format!("[[obstacle]]\nposition = [0, 0]\nradius = {ROCK_RADIUS}");
    let link = format!("{{ kind = 'hide', target = 'hunters', threats = '{threats}' }}");
    let hider = format!("vehicles = [{}]\nbehaviour = [{link}]", start(hunters[0] * -0.4, Vec2::ZERO));
    let standing = hunters.map(|position| start(position, Vec2::ZERO)).join(", ");
    let groups = [group("hider", &hider), group("hunters", &format!("vehicles = [{standing}]"))].concat();
    positions_after(&mut scene(&rock, &groups), 600)[0]
}

#[test]
fn among_several_rocks_hiding_from_all_comes_to_rest() {
    let rocks =
        "[[obstacle]]\nposition = [650, 170]\nradius = 50\n[[obstacle]]\nposition = [940, 510]\nradius = 50";
    let hunters = group("hunters", "vehicles = [{ position = [880, 290] }, { position = [620, 260] }]");
    let link = "{ kind = 'hide', target = 'hunters', threats = 'all' }";
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..10 {
        let position = Vec2::new(rng.random_range(500.0..700.0), rng.random_range(300.0..400.0));
        let hider =
            group("hider", &format!("vehicles = [{}]\nbehaviour = [{link}]", start(position, Vec2::ZERO)));
        let mut run = scene(rocks, &format!("{hider}{hunters}"));
        let place = positions_after(&mut run, 900)[0];
        assert!(place.distance(positions_after(&mut run, 30)[0]) < 1.0, "from {position}");
    }
}

#[test]
fn with_no_cover_from_two_on_either_side_of_a_rock_it_flees_and_does_not_shiver_between_them() {
    // Each one's shadow falls at the other's feet.
    let rock = "[[obstacle]]\nposition = [0, 0]\nradius = 50";
    let hunters = group("hunters", "vehicles = [{ position = [-200, 0] }, { position = [200, 0] }]");
    let link = "{ kind = 'hide', target = 'hunters', threats = 'all' }";
    let hider = group("hider", &format!("vehicles = [{{ position = [5, 90] }}]\nbehaviour = [{link}]"));
    let place = positions_after(&mut scene(rock, &format!("{hider}{hunters}")), 900)[0];
    assert!(place.y > 400.0, "{place}");
}

#[test]
fn hiding_from_all_ends_out_of_sight_of_two_hunters_where_hiding_from_the_nearest_does_not() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..20 {
        // On paper, 80 px from the rock's centre, the shadows reach 53° and 44° from their middles.
        let bearing: f32 = rng.random_range(0.0..360.0);
        let apart: f32 = rng.random_range(60.0..85.0);
        let toward = |degrees: f32| Vec2::from_angle(degrees.to_radians());
        let hunters = [toward(bearing) * 200.0, toward(bearing + apart) * 480.0];
        let is_unseen = |place: Vec2| hunters.iter().all(|&hunter| is_screened(place, hunter));
        assert!(is_unseen(hiding_place(hunters, "all")), "{hunters:?}");
        assert!(!is_unseen(hiding_place(hunters, "nearest")), "{hunters:?}");
    }
}
