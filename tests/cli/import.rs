//! `steerlab import`, on maps and tracks as people have them.

#![allow(clippy::disallowed_methods, reason = "a check needs no exact bits")]

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use steerlab::Simulation;

use crate::folder::WorkFolder;

const HOOK: &str = "type octile\nheight 3\nwidth 4\nmap\n.GS.\n@TW.\nO...\n";

/// The first path of a scene file.
fn path_in(text: &str) -> toml::Table {
    let scene: toml::Table = text.parse().unwrap();
    scene["path"][0].as_table().unwrap().clone()
}

fn points_in(text: &str) -> Vec<Vec2> {
    path_in(text)["points"].clone().try_into::<Vec<[f32; 2]>>().unwrap().into_iter().map(Vec2::from).collect()
}

#[test]
fn a_map_gives_solids_a_target_and_an_agent_of_a_quarter_of_a_tile_that_gets_there() {
    let folder = WorkFolder::new();
    folder.write("hook.map", format!("\u{feff}{}\n", HOOK.replace('\n', " \r\n")));
    folder.succeeds("import hook.map --scale 40 -o hook.toml");
    let mut run = Simulation::load(folder.path_of("hook.toml")).unwrap();
    assert_eq!(run.groups(), ["agent"]);
    assert_eq!([run.vehicles()[0].position, run.target()], [[20.0, 20.0], [60.0, 100.0]]);
    assert_eq!(run.vehicles()[0].radius, 10.0);
    run.step(300).unwrap();
    // Three along, two down and two back, with no corner cut.
    assert_eq!(run.measure("route_length").unwrap(), Some(280.0));
    assert!(run.measure("distance").unwrap().unwrap() < 0.1);
}

/// A maze of 512 × 512 tiles with no loops, whose passages are `width` wide and whose walls are one.
fn maze(width: usize) -> Vec<Vec<u8>> {
    let pitch = width + 1;
    let rooms = 511 / pitch;
    let mut tiles = vec![vec![b'@'; 512]; 512];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut is_dug = vec![vec![false; rooms]; rooms];
    let mut waiting = vec![[[0, 0], [0, 0]]];
    // Mostly the newest, which gives long passages, and now and then any, which keeps the way short.
    while !waiting.is_empty() {
        let chosen =
            if rng.random_bool(0.9) { waiting.len() - 1 } else { rng.random_range(0..waiting.len()) };
        let [from, [x, y]] = waiting.swap_remove(chosen);
        if x >= rooms || y >= rooms || is_dug[y][x] {
            continue;
        }
        is_dug[y][x] = true;
        for row in &mut tiles[1 + y.min(from[1]) * pitch..(y.max(from[1]) + 1) * pitch] {
            row[1 + x.min(from[0]) * pitch..(x.max(from[0]) + 1) * pitch].fill(b'.');
        }
        let mut next = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
        next.rotate_left(rng.random_range(0..4));
        waiting.extend(next.map(|room| [[x, y], room]));
    }
    tiles
}

#[test]
fn on_a_maze_of_512_by_512_it_arrives_by_a_way_at_most_a_tenth_longer_than_its_route_on_the_grid() {
    for width in [1, 8] {
        let folder = WorkFolder::new();
        let rows = String::from_utf8(maze(width).join(&b'\n')).unwrap();
        folder.write("maze.map", format!("type octile\nheight 512\nwidth 512\nmap\n{rows}\n"));
        folder.succeeds("import maze.map --scale 8 -o maze.toml");
        let mut run = Simulation::load(folder.path_of("maze.toml")).unwrap();
        let mut taken = 0.0;
        let mut position = Vec2::from(run.vehicles()[0].position);
        while position.distance(run.target().into()) > 1.0 {
            // At a third of its top speed, of 12 tiles a second, with ten seconds for the search.
            assert!(run.time() < 10.0 + f64::from(taken) / 32.0, "it dawdles at {position}");
            assert!(taken < 512.0 * 512.0 * 8.0, "it has lost its way at {position}");
            run.step(1).unwrap();
            let last = std::mem::replace(&mut position, run.vehicles()[0].position.into());
            taken += last.distance(position);
        }
        // `tests/model/routes.rs` holds that route to Dijkstra's.
        let on_the_grid = run.measure("route_length").unwrap().unwrap();
        assert!(on_the_grid > 512.0 * 8.0 && taken <= 1.1 * on_the_grid, "{taken} against {on_the_grid}");
    }
}

#[test]
fn a_broken_map_is_refused_with_its_cause_and_nothing_is_written() {
    let folder = WorkFolder::new();
    for (text, cause) in [
        (HOOK.replace("O...\n", ""), "cut short"),
        (HOOK.replace("@TW.", "@TW"), "row 2 has 3 tiles"),
        (HOOK.replace("@TW.", "@T?."), "row 2 has `?`"),
        (HOOK.replace("height 3\n", ""), "needs a `height`"),
        (HOOK.replace(['.', 'G', 'S'], "@"), "no free tile"),
        ("Dear class,\nsee you on Monday.\n".to_owned(), "neither a Moving AI map"),
    ] {
        folder.write("a.map", text);
        folder.refuses("import a.map -o a.toml", cause);
        assert!(!folder.path_of("a.toml").exists());
    }
    folder.write("a.map", HOOK);
    folder.refuses("import a.map --scale 1e6", "use 0.4 to");
    folder.refuses("import a.map -o a.map", "another name");
    assert_eq!(folder.run("import a.map --scale -2").status, 2);
    folder.refuses("run a.map", "steerlab import");
}

#[test]
fn a_table_of_points_gives_the_same_path_however_it_is_written() {
    let folder = WorkFolder::new();
    for text in [
        "10,20\n110.5,20\n110.5,300\n",
        "# x, y, z\r\n10, 20, 7\r\n110.5, 20, 7\r\n\r\n110.5, 300, 7\r\n# the end",
        "My track\nname;Y;X\na;20;10\nb;20;110,5\nc;300;110,5\n;;\n",
        "\"x\"\t\"y\"\n10\t20\n10\t20\n1.105e2\t20\n110.5\t300",
        "```\nwidth,y,# x\n,20,10\n,20,110.5\n,300,110.5\n```\n",
        "time,pos_x,pos_y\n0,10,20\n1,110.5,20\n2,110.5,300\n",
        "frame;Position Y;Position X\n0;20;10\n1;20;110.5\n2;300;110.5\n",
        "# t (s) x (px) y (px)\n0 10 20\n1 110.5 20\n2 110.5 300\n",
        "# t x y\n0,10,20\n1,110.5,20\n2,110.5,300\n",
        "# of x and y\n10,20,1,1\n110.5,20,1,1\n110.5,300,1,1\n",
        "x,y\n\"10,0\",20\n\"110,500\",20\n\"110,5\",\"300,0\"\n",
        "name,x,y\n\"Gate, 0\",10,20\n\"The \"\"S\"\"; 1, 2\",110.5,20\n6\" kerb,110.5,300\n",
        "\"x,y\"\n\"10,20\"\n\"110.5,20\"\n\"110.5,300\"\n",
        "\"x\" \"y\"\n\"1\" 10 20\n\"2\" 110.5 20\n\"3\" 110.5 300\n",
        "       x    y\n0   10.0   20\n1  110.5   20\n2  110.5  300\n",
        "x,y\n10,20,1\n110.5,20,2\n110.5,300,3\n",
        ",0,1\n0,10,20\n1,110.5,20\n2,110.5,300\n",
        "P0,10,20\nP1,110.5,20\nP2,110.5,300\n",
        "id,northing,easting\n7,20,10\n8,20,110.5\n9,300,110.5\n",
        "vel_x,vel_y,pos_x,pos_y\n1,2,10,20\n3,4,110.5,20\n5,6,110.5,300\n",
        "x_vel,y_vel,x_pos,y_pos\n1,2,10,20\n3,4,110.5,20\n5,6,110.5,300\n",
        "  10   20\n 110.5 20\n110.5  300\n",
    ] {
        folder.write("a.csv", text);
        let points = points_in(&folder.succeeds("import a.csv --scale 2"));
        assert_eq!(points, [[20.0, 40.0], [221.0, 40.0], [221.0, 600.0]].map(Vec2::from), "{text}");
    }
    folder.write("a.csv", "x,y\n1,2\n3,4\n5,oops\n");
    folder.refuses("import a.csv", "line 4: column 2 has `oops`");
    folder.write("a.csv", "x,y\n1,2\n3,4\n#N/A,6\n7,8\n");
    folder.refuses("import a.csv", "line 4: column 1 has `#N/A`");
    folder.write("a.csv", "x,y\n900,2\n\"1,100\",4\n");
    folder.refuses("import a.csv", "line 3: the comma in `1,100` could mark thousands");
}

#[test]
fn a_race_track_in_metres_becomes_a_lap_of_its_own_width_that_the_agent_stays_on() {
    let mut text = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n".to_owned();
    for index in 0..400 {
        let angle = index as f32 / 400.0 * std::f32::consts::TAU;
        let wobble = Vec2::from_angle(5.0 * angle).y;
        let point = Vec2::from_angle(angle) * (200.0 + 60.0 * wobble);
        text += &format!("{},{},5.5,4.5\n", point.x, point.y);
    }
    let folder = WorkFolder::new();
    folder.write("lap.csv", text);
    let scene = folder.succeeds("import lap.csv --scale 3");
    assert_eq!(path_in(&scene)["closed"].as_bool(), Some(true));
    assert_eq!(path_in(&scene)["radius"].as_integer(), Some(15));
    let points = points_in(&scene);
    assert!(points[1].y < points[0].y, "north is up");

    let mut run = Simulation::from_toml(&scene).unwrap();
    for _ in 0..2400 {
        run.step(1).unwrap();
        assert!(run.measure("off_path").unwrap().unwrap() < 15.0);
    }
    assert_eq!(run.measure("outside").unwrap(), Some(0.0));
    assert!(run.measure("speed").unwrap().unwrap() > 50.0);
}
