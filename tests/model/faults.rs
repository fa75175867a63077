//! The kinds of fault that users have reported against other steering tools.

use glam::{Vec2, vec2};

use crate::common::*;

const ON_ORIGIN: &str = "[target]\nposition = [0, 0]";

/// A rotation or a mirroring.
type Turn = fn(Vec2) -> Vec2;

fn least_gap(track: &[Vec<Vec2>]) -> f32 {
    let gaps = track
        .iter()
        .flat_map(|all| all.iter().enumerate().flat_map(|(i, a)| all[..i].iter().map(|b| a.distance(*b))));
    gaps.fold(f32::MAX, f32::min)
}

#[test]
fn at_rest_on_the_target_arrive_stays_and_flee_leaves() {
    let after = |kind| {
        track(
            &mut scene(
                ON_ORIGIN,
                &group("a", &format!("vehicles = [{{}}]\nbehaviour = [{{ kind = '{kind}' }}]")),
            ),
            120,
        )[119][0]
    };
    assert_eq!(after("arrive"), Vec2::ZERO);
    assert!(after("flee").length() >= 50.0);
}

#[test]
fn a_fused_pair_comes_apart_whichever_way_it_flies() {
    // From rest the two turn their backs on each other at once, so they need eyes there to keep pushing.
    let flying = [[100, 0], [0, 100], [0, -100], [60, 60]].into_iter().flat_map(|it| [(it, 360), (it, 270)]);
    for (velocity, angle) in flying.chain([([0, 0], 360)]) {
        let start = format!("{{ velocity = {velocity:?} }}");
        let pair = format!(
            "vehicles = [{start}, {start}]\nbehaviour = [{{ kind = 'separation', radius = 25, view_angle = {angle} }}]"
        );
        assert!(
            least_gap(&track(&mut scene("", &group("pair", &pair)), 120)[119..]) >= 20.0,
            "{velocity:?}, {angle}"
        );
    }
}

#[test]
fn a_path_of_one_point_or_with_a_repeated_one_is_followed_to_its_end() {
    for (points, closed) in ["[[90, 0]]", "[[90, 0], [90, 0]]", "[[0, 0], [40, 0], [40, 0], [90, 0]]"]
        .into_iter()
        .zip([true, true, false])
    {
        let stage = format!("[[path]]\npoints = {points}\nclosed = {closed}\nsmooth = true");
        let mut run = scene(&stage, &group("a", "vehicles = [{}]\nbehaviour = [{ kind = 'follow_path' }]"));
        assert_near(track(&mut run, 600)[599][0].distance(vec2(90.0, 0.0)), 0.0, 1.0);
    }
}

#[test]
fn the_textbook_ramp_overshoots_and_the_braking_profile_does_not() {
    let xs = |profile| {
        let chain = format!("[{{ kind = 'arrive', slowing_radius = 50, profile = '{profile}' }}]");
        let car = format!(
            "max_speed = 200\nmax_force = 100\nvehicles = [{{ velocity = [200, 0] }}]\nbehaviour = {chain}"
        );
        track(&mut scene("[target]\nposition = [400, 0]", &group("car", &car)), 600)
            .iter()
            .map(|at| at[0].x)
            .collect::<Vec<_>>()
    };
    assert_near(xs("ramp").into_iter().fold(0.0, f32::max), 550.0, 5.0);
    assert!(xs("braking").iter().all(|&x| x <= 400.5) && xs("braking")[359..].iter().all(|&x| x >= 399.5));
}

#[test]
fn a_gathering_settles_and_stays_settled() {
    let mut run = steerlab::Simulation::load("gathering").unwrap();
    run.step(1200).unwrap();
    for _ in 0..1200 {
        run.step(1).unwrap();
        assert!(run.vehicles().iter().all(|vehicle| Vec2::from(vehicle.velocity).length() < 1.0));
    }
}

#[test]
fn wander_spreads_alike_at_any_step_rate() {
    let spreads = [30, 60, 120].map(|rate| {
        let mut run = scene(
            &format!("rate = {rate}"),
            &group("a", "count = 1500\nheading = 0\nbehaviour = [{ kind = 'wander', jitter = 60 }]"),
        );
        run.step(rate).unwrap();
        (run.vehicles().iter().map(|it| it.heading[1].atan2(it.heading[0]).powi(2)).sum::<f32>() / 1500.0)
            .sqrt()
    });
    assert!(
        spreads[1] > 0.1 && spreads.iter().all(|spread| (spread / spreads[1] - 1.0).abs() < 0.07),
        "{spreads:?}"
    );
}

/// Each behaviour that has no handedness by design, in one scene, under a change of coordinates.
fn first_velocities(kind: &str, turn: Turn, shift: Vec2) -> Vec<Vec2> {
    let (at, along) = (|x, y| turn(vec2(x, y)) + shift, |x, y| turn(vec2(x, y)));
    let stage = format!(
        "[target]\nposition = {}\nmotion = 'line'\nvelocity = {}\n[[obstacle]]\nposition = {}\nradius = 20\n[[path]]\npoints = [{}, {}, {}]",
        at(120.0, 45.0),
        along(-20.0, 35.0),
        at(75.0, 12.0),
        at(-50.0, 70.0),
        at(90.0, 95.0),
        at(400.0, -30.0),
    );
    let starts = [(0.0, 0.0, 80.0, 5.0), (17.0, -13.0, 10.0, 30.0), (9.0, 21.0, 40.0, -55.0)];
    let starts =
        starts.map(|(x, y, vx, vy)| format!("{{ position = {}, velocity = {} }}", at(x, y), along(vx, vy)));
    let mut run = scene(
        &stage,
        &group("a", &format!("vehicles = [{}]\nbehaviour = [{{ kind = '{kind}' }}]", starts.join(", "))),
    );
    let before = run.vehicles();
    run.step(1).unwrap();
    run.vehicles()
        .iter()
        .zip(before)
        .map(|(now, then)| (Vec2::from(now.velocity) - Vec2::from(then.velocity)) * 60.0)
        .collect()
}

#[test]
fn no_behaviour_has_a_favourite_direction() {
    let kinds = "seek flee pursue evade arrive cruise match_velocity follow_path keep_lane separation cohesion alignment queue \
        avoid_obstacles avoid_collisions context follow_leader interpose hide";
    let changes: [(Turn, Vec2); 3] =
        [(|v| v, vec2(-700.0, 333.0)), (|v| vec2(-v.x, v.y), Vec2::ZERO), (Vec2::perp, Vec2::ZERO)];
    for kind in kinds.split_whitespace() {
        let plain = first_velocities(kind, |v| v, Vec2::ZERO);
        assert!(plain.iter().any(|force| force.length() > 1.0), "{kind} did nothing");
        for (turn, shift) in changes {
            for (found, expected) in
                first_velocities(kind, turn, shift).into_iter().zip(plain.iter().copied().map(turn))
            {
                assert!(found.distance(expected) < 0.1, "{kind}: {found} and not {expected}");
            }
        }
    }
}

#[test]
fn a_flock_on_the_seam_feels_what_it_feels_in_the_middle() {
    let velocities = |shift: Vec2| {
        let start = |i: usize| {
            let position =
                (vec2((i * 37 % 60) as f32, (i * 23 % 50) as f32) + shift).rem_euclid(vec2(800.0, 600.0));
            format!("{{ position = {position}, velocity = [{}, 40] }}", i * 7)
        };
        let chain =
            "[{ kind = 'separation' }, { kind = 'cohesion', view_angle = 270 }, { kind = 'alignment' }]";
        let flock = format!(
            "vehicles = [{}]\nbehaviour = {chain}",
            (0..12).map(start).collect::<Vec<_>>().join(", ")
        );
        let mut run = scene("size = [800, 600]\nedges = 'wrap'", &group("flock", &flock));
        run.step(5).unwrap();
        run.vehicles().into_iter().map(|vehicle| Vec2::from(vehicle.velocity))
    };
    assert!(
        velocities(vec2(300.0, 300.0))
            .zip(velocities(vec2(770.0, 575.0)))
            .all(|(middle, seam)| middle.distance(seam) < 0.01)
    );
}

/// The track of a vehicle that starts at rest on a path's first point, facing along it.
fn along_path(points: &[Vec2]) -> Vec<Vec2> {
    let list = points.iter().map(Vec2::to_string).collect::<Vec<_>>().join(", ");
    let start = format!("{{ position = {}, velocity = {} }}", points[0], (points[1] - points[0]).normalize());
    let mut run = scene(
        &format!("[[path]]\npoints = [{list}]\nradius = 10"),
        &group("a", &format!("vehicles = [{start}]\nbehaviour = [{{ kind = 'follow_path' }}]")),
    );
    track(&mut run, 900).concat()
}

#[test]
fn a_corner_or_a_hairpin_is_rounded_in_the_same_time_however_it_lies() {
    for path in
        [[vec2(400.0, 0.0), vec2(200.0, 100.0), Vec2::ZERO], [Vec2::ZERO, vec2(300.0, 8.0), vec2(0.0, 16.0)]]
    {
        let turns: [Turn; 3] = [|v| v, |v| vec2(400.0 - v.x, v.y), |v| vec2(v.y, v.x)];
        let times = turns.map(|turn| {
            let track = along_path(&path.map(turn));
            let corner =
                track.iter().position(|at| at.distance(turn(path[1])) < 50.0).expect("it cut the path short");
            corner
                + track[corner..]
                    .iter()
                    .position(|at| at.distance(turn(path[2])) < 5.0)
                    .expect("it never reached the end")
        });
        assert!(times.iter().all(|time| time.abs_diff(times[0]) <= 1), "{times:?}");
    }
}

#[test]
fn the_legs_of_a_path_that_crosses_itself_are_taken_in_order() {
    let track = along_path(&[Vec2::ZERO, vec2(200.0, 200.0), vec2(200.0, 0.0), vec2(0.0, 200.0)]);
    let mut rest = track.iter();
    for place in [(60.0, 60.0), (150.0, 150.0), (200.0, 100.0), (150.0, 50.0), (50.0, 150.0), (0.0, 200.0)] {
        assert!(rest.any(|at| at.distance(place.into()) < 25.0), "it missed {place:?}");
    }
}

#[test]
fn no_speed_takes_a_vehicle_through_a_wall_or_into_a_corner_s_crack() {
    for (speed, seed) in [(600, 1), (20_000, 2), (100_000, 3)] {
        let stage = format!(
            "seed = {seed}\n[target]\nposition = [900, 40]\n[[wall]]\npoints = [[0, 0], [500, 0], [0, 300]]\nclosed = true"
        );
        let chain = "[{ kind = 'seek' }, { kind = 'wander' }, { kind = 'avoid_obstacles', weight = 0 }]";
        let keys = format!(
            "count = 20\nradius = 2\nsolid = true\nspawn = [[20, 20], [100, 100]]\nmax_speed = {speed}\nmax_force = 1e7\nbehaviour = {chain}"
        );
        let everywhere = track(&mut scene(&stage, &group("a", &keys)), 200).concat();
        assert!(
            everywhere.iter().all(|at| at.x > 0.0 && at.y > 0.0 && at.x / 500.0 + at.y / 300.0 < 1.0),
            "at {speed}"
        );
        assert!(everywhere.iter().any(|at| at.x > 450.0), "nobody reached the sharp corner");
    }
}

#[test]
fn a_vehicle_that_starts_inside_an_obstacle_is_moved_out() {
    let rocks = [
        "radius = 50",
        "points = [[-50, -50], [50, -50], [50, 50], [-50, 50]]",
        "position = [-30, 0]\nradius = 60\n[[obstacle]]\nposition = [30, 0]\nradius = 60",
    ];
    for rock in rocks {
        let mut run = scene(&format!("[[obstacle]]\n{rock}"), &group("a", "vehicles = [{}]"));
        assert!(track(&mut run, 2)[1][0].length() >= 59.9, "{rock}");
    }
}

#[test]
fn it_picks_a_side_of_the_rocks_once_never_touches_and_gets_past() {
    for rocks in [&[vec2(200.0, 0.0)][..], &[vec2(200.0, -27.0), vec2(200.0, 27.0)]] {
        let stage: String =
            rocks.iter().map(|rock| format!("[[obstacle]]\nposition = {rock}\nradius = 20\n")).collect();
        let car = "combine = 'priority'\nvehicles = [{ velocity = [100, 0] }]\nbehaviour = [{ kind = 'avoid_obstacles' }, { kind = 'seek' }]";
        let track =
            track(&mut scene(&format!("[target]\nposition = [500, 0]\n{stage}"), &group("car", car)), 360)
                .concat();
        assert!(track.iter().all(|at| rocks.iter().all(|rock| rock.distance(*at) > 30.1)), "it touched");
        let sides: Vec<bool> =
            track.iter().filter(|at| at.x < 200.0 && at.y.abs() > 0.01).map(|at| at.y > 0.0).collect();
        assert!(sides.iter().all(|side| *side == sides[0]), "it dithered");
        assert!(track.iter().any(|at| at.x > 450.0), "it did not get past");
    }
}

#[test]
fn a_cup_traps_steering_but_not_a_terrain_field() {
    let stage = "[target]\nposition = [800, 300]\n[[wall]]\npoints = [[300, 200], [450, 200], [450, 400], [300, 400]]\n[[field]]\nkind = 'terrain'";
    let unit = |chain| {
        scene(
            stage,
            &group(
                "unit",
                &format!(
                    "combine = 'priority'\nvehicles = [{{ position = [350, 300] }}]\nbehaviour = {chain}"
                ),
            ),
        )
    };
    let mut trapped = unit("[{ kind = 'seek' }]");
    assert!(track(&mut trapped, 600).concat().iter().all(|at| at.x <= 440.1));
    assert_eq!(measure(&mut trapped, "stuck"), 1.0);
    let mut led = unit("[{ kind = 'follow_flow' }]");
    led.step(900).unwrap();
    assert!(measure(&mut led, "distance") < 50.0 && measure(&mut led, "stuck") == 0.0);
}

#[test]
fn vehicles_on_a_collision_course_all_pass() {
    for (count, degrees) in
        [2, 4].into_iter().flat_map(|count| [0, 17, 45, 90, 133].map(|degrees| (count, degrees)))
    {
        let ways: Vec<Vec2> =
            (0..count).map(|i| Vec2::from_angle(((degrees + i * 360 / count) as f32).to_radians())).collect();
        let groups = ways.iter().enumerate().map(|(i, way)| {
            let chain = format!(
                "[{{ kind = 'avoid_collisions' }}, {{ kind = 'arrive', slowing_radius = 50, target = {} }}]",
                *way * 200.0
            );
            let start = format!("{{ position = {}, velocity = {} }}", *way * -200.0, *way * 100.0);
            group(
                &format!("g{i}"),
                &format!("combine = 'priority'\nvehicles = [{start}]\nbehaviour = {chain}"),
            )
        });
        let track = track(&mut scene("", &groups.collect::<String>()), 480);
        assert!(least_gap(&track) >= 20.0, "{count} at {degrees}°: {}", least_gap(&track));
        assert!(
            track[479].iter().zip(&ways).all(|(at, way)| at.dot(*way) > 180.0),
            "{count} at {degrees}° did not pass"
        );
    }
}

#[test]
fn two_abreast_do_not_block_a_door_and_nor_does_a_crowd_behind_them() {
    for count in [2, 20] {
        let start = |i: i32| {
            format!("{{ position = [{}, {}] }}", -60 - 30 * (i / 2), if i % 2 == 0 { 20 } else { -20 })
        };
        let stage = "[target]\nposition = [30, 0]\n[[wall]]\npoints = [[0, 15], [0, 900]]\n[[wall]]\npoints = [[0, -15], [0, -900]]";
        let crowd = format!(
            "solid = true\ncombine = 'priority'\nexit = [[15, -99], [99, 99]]\nspawn = [[9e4, 0], [9e4, 9e3]]\nvehicles = [{}]\nbehaviour = [{{ kind = 'queue' }}, {{ kind = 'seek' }}]",
            (0..count).map(start).collect::<Vec<_>>().join(", ")
        );
        let mut run = scene(stage, &group("crowd", &crowd));
        assert!(least_gap(&track(&mut run, 1800)) > 19.0);
        assert_eq!(measure(&mut run, "exits"), count as f32);
    }
}

#[test]
fn followers_keep_clear_of_a_leader_that_stops_or_reverses() {
    let chains = [
        "{ kind = 'follow_leader', target = 'leader' }, { kind = 'separation' }",
        "{ kind = 'formation', target = 'leader' }",
    ];
    for (chain, turn_to) in chains.into_iter().flat_map(|chain| [(chain, "[330, 0]"), (chain, "[-900, 0]")]) {
        let leader = group(
            "leader",
            "max_speed = 60\nvehicles = [{ velocity = [60, 0] }]\nbehaviour = [{ kind = 'arrive', slowing_radius = 30, target = [900, 0] }]",
        );
        let followers = group(
            "followers",
            &format!("count = 4\nspawn = [[-150, -60], [-80, 60]]\nheading = 0\nbehaviour = [{chain}]"),
        );
        let mut run = scene("", &[leader, followers].concat());
        run.step(300).unwrap();
        run.set("leader.arrive.target", turn_to).unwrap();
        let mut off_mark = measure(&mut run, "off_mark");
        for _ in 0..900 {
            let all = track(&mut run, 1).concat();
            assert!(
                all[1..].iter().all(|follower| follower.distance(all[0]) >= 20.0),
                "{chain} to {turn_to}"
            );
            // A slot that jumped would change the distance to it by more than anyone can fly in a step.
            assert_near(std::mem::replace(&mut off_mark, measure(&mut run, "off_mark")), off_mark, 5.0);
        }
        assert!(off_mark < 25.0, "{chain} to {turn_to}: {off_mark} off");
    }
}

#[test]
fn a_wall_beyond_a_wrapping_edge_stops_even_a_very_long_step() {
    let stage = "edges = 'wrap'\nrate = 10\n[[wall]]\npoints = [[420, 0], [420, 720]]";
    let mut run = scene(
        stage,
        &group("a", "max_speed = 9000\nvehicles = [{ position = [1270, 300], velocity = [9000, 0] }]"),
    );
    assert_near(track(&mut run, 2)[1][0].x, 410.0, 0.1);
}

#[test]
fn the_force_does_not_flicker_along_a_margin_or_round_a_bend() {
    for mode in ["flee", "path"] {
        let mut run = steerlab::Simulation::load(mode).unwrap();
        let places: Vec<Vec2> = track(&mut run, 3600).iter().map(|step| step[0]).collect();
        let accelerations: Vec<Vec2> =
            places.windows(3).map(|it| (it[2] - 2.0 * it[1] + it[0]) * 3600.0).collect();
        let jumps = accelerations.windows(2).filter(|it| it[0].distance(it[1]) > 150.0).count();
        assert!(jumps < 60, "{mode} has {jumps} jumps in a minute");
    }
}
