//! Zones, sources and removal, and ids that last through them.

use std::collections::BTreeMap;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use steerlab::{Event, Simulation, VehicleId, VehicleState};

use crate::common::{group, measure, scene};

fn ids(run: &Simulation) -> Vec<u32> {
    run.vehicles().iter().map(|vehicle| vehicle.id.0).collect()
}

#[test]
fn a_zone_counts_only_its_own_group_and_its_edge_is_inside() {
    let zones = "[[zone]]\nname = 'ring'\nposition = [0, 0]\nradius = 50\ngroup = 'a'\n[[zone]]\nname = 'box'\narea = [[0, 0], [40, 40]]";
    let starts = "vehicles = [{ position = [30, 40] }, { position = [40, 40] }, { position = [-9, 0] }]";
    let mut run = scene(zones, &format!("{}{}", group("a", starts), group("b", starts)));
    assert_eq!(measure(&mut run, "in_zone_ring"), 2.0);
    assert_eq!(measure(&mut run, "in_zone_box"), 4.0);
}

#[test]
fn a_zone_removes_for_good_even_one_that_crosses_it_in_a_step_and_the_rest_keep_their_ids() {
    let zone = "[[zone]]\narea = [[100.1, -5], [100.2, 5]]\nremoves = true";
    let starts = "vehicles = [{ position = [0, 50] }, { velocity = [60, 0] }, { position = [0, 90] }]";
    let mut run = scene(zone, &group("it", starts));
    run.step(200).unwrap();
    assert_eq!(run.events(), [Event::Removed(VehicleId(1))]);
    assert_eq!(ids(&run), [0, 2]);
    assert_eq!(run.vehicle(VehicleId(2)).unwrap().position, [0.0, 90.0]);
    assert!(run.vehicle(VehicleId(1)).is_err());
    run.set("it.mass", "2").unwrap();
    assert_eq!(
        ["population", "removed", "in_zone_zone"].map(|name| measure(&mut run, name)),
        [2.0, 1.0, 1.0]
    );
}

#[test]
fn a_source_adds_its_rate_at_any_step_rate_within_its_area_and_up_to_its_limit() {
    for rate in [10, 60, 144] {
        let stage =
            format!("rate = {rate}\n[[source]]\nposition = [300, 300]\nradius = 40\nrate = 12.5\nlimit = 70");
        let mut run = scene(&stage, &group("it", "count = 0\nmax_speed = 0"));
        run.step(4 * rate).unwrap();
        assert_eq!(ids(&run), Vec::from_iter(0..50));
        assert_eq!(run.events(), Vec::from_iter((0..50).map(|id| Event::Added(VehicleId(id)))));
        assert!(
            run.vehicles()
                .iter()
                .all(|each| Vec2::from(each.position).distance(Vec2::splat(300.0)) <= 40.001)
        );
        run.step(4 * rate).unwrap();
        assert_eq!(measure(&mut run, "population"), 70.0);
    }
}

#[test]
fn through_any_comings_and_goings_an_id_keeps_its_body_and_its_memory_and_is_never_used_again() {
    let script = "fn steer(me, world) {
        if me.recall(\"id\", me.id) != me.id { throw \"another vehicle has my memory\"; }
        me.remember(\"id\", me.id);
        vec(0, 0)
    }";
    let stage =
        "edges = 'bounce'\nsize = [400, 300]\n[[zone]]\nposition = [200, 150]\nradius = 40\nremoves = true
        [[source]]\ngroup = 'b'\nrate = 9\n[[source]]\nname = 'other'\ngroup = 'a'\nrate = 4";
    let keys = format!(
        "count = 12\nradius_spread = 0.5\nstate = [{{ name = 'only' }}]
        behaviour = [{{ kind = 'wander' }}, {{ kind = 'script', source = '''{script}''' }}]"
    );
    let hunters = format!("body = 'car'\ncatches = 'b'\non_catch = 'remove'\n{keys}");
    let mut run = scene(stage, &format!("{}{}", group("a", &hunters), group("b", &keys)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut last: BTreeMap<VehicleId, VehicleState> = BTreeMap::new();
    let mut ever = 0;
    for _ in 0..900 {
        let name = if rng.random_bool(0.5) { "a" } else { "b" };
        match rng.random_range(0..40) {
            0 => drop(run.add_vehicle(name, [50.0, 50.0], [0.0, 0.0]).unwrap()),
            1 => run.set(&format!("{name}.count"), &rng.random_range(0..20).to_string()).unwrap(),
            2 => run.remove_vehicle(run.vehicles()[rng.random_range(0..run.vehicles().len())].id).unwrap(),
            _ => run.step(1).unwrap(),
        }
        let now: BTreeMap<_, _> = run.vehicles().into_iter().map(|each| (each.id, each)).collect();
        assert_eq!(now.len(), run.vehicles().len());
        for (id, vehicle) in &now {
            let Some(before) = last.get(id) else {
                assert!(id.0 >= ever, "{id} is used again");
                continue;
            };
            assert!(Vec2::from(before.position).distance(vehicle.position.into()) < 20.0, "{id} has jumped");
            assert_eq!([before.radius, before.group as f32], [vehicle.radius, vehicle.group as f32]);
        }
        ever = now.keys().map(|id| id.0 + 1).fold(ever, u32::max);
        last = now;
    }
    assert!(measure(&mut run, "removed") > 50.0 && measure(&mut run, "catches") > 20.0);
}
