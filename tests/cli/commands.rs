//! Each command does what it says. `check` has a file of its own.

use std::process::{Command, Stdio};

use crate::folder::{CART, WorkFolder, assert_contains};

#[test]
fn run_prints_the_hand_worked_rows() {
    let folder = WorkFolder::new();
    folder.write("a.toml", CART);
    let expected = "step,time,group,id,x,y,vx,vy,heading,fx,fy
0,0,cart,0,0,0,0,0,0,100,0
2,0.2,cart,0,1.5,0,10,0,0,100,0
4,0.4,cart,0,5,0,20,0,0,100,0
";
    assert_eq!(folder.succeeds("run a.toml --steps 4 --every 2"), expected);
    folder.refuses("run a.toml -o a.toml", "the scene itself");
}

#[test]
fn set_and_seed_change_a_run_and_threads_do_not() {
    let folder = WorkFolder::new();
    let rows_with = |options| {
        folder.succeeds(&format!("run flocking --seconds 0.2 --every 12 --set boids.count=2500 {options}"))
    };
    // The tables are too long for `assert_eq!` to print.
    let plain = rows_with("--threads 1");
    assert!(plain == rows_with("--threads 3"));
    assert!(plain != rows_with("--seed 2"));
    assert!(plain != rows_with("--set boids.avoid_obstacles.weight=0"));
    folder.refuses("run seek --set car.max_sped=1", "did you mean `max_speed`");
    assert_eq!(folder.run("run seek --steps many").status, 2);
}

#[test]
fn explain_gives_the_force_that_run_prints() {
    let folder = WorkFolder::new();
    let explained = folder.succeeds("explain flocking --step 30 --vehicle 119 --json");
    let json: serde_json::Value = serde_json::from_str(&explained).unwrap();

    let table = folder.succeeds("run flocking --steps 30 --every 30");
    let last_row: Vec<&str> = table.lines().last().unwrap().split(',').collect();
    let [.., fx, fy] = last_row[..] else { panic!("{last_row:?}") };
    let force: [f64; 2] = [fx.parse().unwrap(), fy.parse().unwrap()];

    assert_eq!(json["force"], serde_json::json!(force));
    assert_eq!(json["behaviours"][1]["name"], "cohesion");
    assert_contains(&folder.succeeds("explain arrive"), "ramp = distance / radius");
    folder.refuses("explain seek --vehicle 1", "no vehicle 1");
}

#[test]
fn each_row_of_a_sweep_equals_the_single_run() {
    let folder = WorkFolder::new();
    let axes = "--vary boids.cohesion.weight=0.1:0.5:3 --vary boids.count=20:40:2";
    let sweep = folder.succeeds(&format!("sweep flocking {axes} --seeds 2 --seconds 1"));
    assert!(sweep.starts_with("boids.cohesion.weight,boids.count,seed,speed,"), "{sweep}");
    assert_eq!(sweep.lines().count(), 1 + 3 * 2 * 2);

    for row in sweep.lines().skip(1) {
        let cells: Vec<&str> = row.splitn(4, ',').collect();
        let [weight, count, seed, measures] = cells[..] else { panic!("{row}") };
        let options = format!("--seed {seed} --set boids.cohesion.weight={weight} --set boids.count={count}");
        let single = folder.succeeds(&format!("run flocking --seconds 1 --every 60 --measures {options}"));
        assert_eq!(single.lines().last().unwrap(), format!("60,1,{measures}"));
    }
}

#[test]
fn a_sweep_refuses_a_bad_axis_before_its_first_row() {
    let folder = WorkFolder::new();
    folder.refuses("sweep seek --vary car.mass=1:-1:3", "out of range");
    folder
        .refuses("sweep seek --vary car.mass=1:2:2 --vary CAR.mass=1:2:2", "--vary CAR.mass is given twice");
    folder.refuses("sweep seek --vary car.mass=1:2:1001 --seeds 1000", "over the limit of 1,000,000 runs");
    assert_eq!(folder.fails("sweep seek --vary car.mass=1:-1:3"), "");
}

#[test]
fn figures_have_their_format_size_and_labels() {
    let folder = WorkFolder::new();
    folder.succeeds("figure flocking --step 200 -o a.svg --theme dark");
    let svg = folder.read_text("a.svg");
    for label in ["Flocking", "separation", "result"] {
        assert!(svg.contains(&format!(">{label}</text>")), "{label}");
    }

    folder.succeeds("figure seek -o a.png --size 300x200");
    let width_and_height = &folder.read("a.png")[16..24];
    assert_eq!(width_and_height, [300u32.to_be_bytes(), 200u32.to_be_bytes()].concat());

    // A quarter of a second at 20 frames a second, with both of its ends.
    folder.succeeds("figure seek --step 30 --to 45 -o a.gif --size 90x60");
    let bytes = folder.read("a.gif");
    let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    assert_eq!(frames.into_iter().count(), 6);

    folder.refuses("figure seek -o a.jpg", ".svg, .png or .gif");
    folder.refuses("figure seek -o missing/a.svg", "missing/a.svg: cannot be written");
}

#[test]
fn copy_overwrites_nothing() {
    let folder = WorkFolder::new();
    folder.write("mine/scripts/orbit.rhai", "my work");
    folder.refuses("copy script-orbit mine", "is there already; nothing was copied");
    assert_eq!(folder.read_text("mine/scripts/orbit.rhai"), "my work");
    assert!(!folder.path_of("mine/script-orbit.toml").exists());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_steerlab"));
    command.args(["run", "flocking", "--steps", "99999999"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // This closes the pipe's reading end.
    child.stdout = None;
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert!(output.stderr.is_empty());
}

#[test]
#[cfg(all(target_os = "linux", feature = "gui"))]
fn without_a_display_the_window_says_so_or_names_the_missing_library() {
    let outcome = WorkFolder::new().run("seek");
    let error = outcome.err;
    assert_eq!(outcome.status, 1, "{error}");
    assert!(error.contains("there is no display") || error.contains("system library lib"), "{error}");
    assert_eq!(error.lines().count(), 1, "{error}");
}

#[test]
fn but_for_the_marks_only_a_file_for_excel_begins_with_a_byte_order_mark() {
    let folder = WorkFolder::new();
    folder.write("cart.toml", CART.replace("'cart'", "'café'") + "[[claim]]\nmeasure = 'speed'\nmin = 1");
    let commands = ["run cart.toml --steps 1", "sweep cart.toml --vary café.mass=1:2:2", "check cart.toml"];
    for command in commands {
        let printed = folder.succeeds(command);
        assert!(!printed.starts_with('\u{feff}'));
        folder.succeeds(&format!("{command} -o plain.csv"));
        assert_eq!(folder.read_text("plain.csv"), printed);
        folder.succeeds(&format!("{command} -o marked.csv --excel"));
        assert_eq!(folder.read_text("marked.csv"), format!("\u{feff}{printed}"));
        assert_eq!(folder.run(&format!("{command} --excel")).status, 2);
        folder.refuses(&format!("{command} -o cart.toml"), "is the scene itself");
    }
}

#[test]
fn a_label_in_an_svg_has_its_halo_behind_it_in_an_element_of_its_own() {
    let folder = WorkFolder::new();
    folder.succeeds("figure seek --step 30 -o seek.svg");
    let svg = folder.read_text("seek.svg");
    let line = svg.lines().find(|line| line.starts_with("<text") && line.contains(" stroke=")).unwrap();
    let (halo, letters) = line.split_once("</text>").unwrap();
    assert!(
        !halo.contains(" fill=") && letters.contains(" fill=") && !letters.contains(" stroke="),
        "{line}"
    );
    assert!(!svg.contains("paint-order"));
}

#[test]
fn a_vehicle_that_is_called_after_its_behaviour_keeps_its_name_in_a_figure() {
    let folder = WorkFolder::new();
    let scene = "
        target.position = [640, 100]
        group = [
            { name = 'seek', vehicles = [{ position = [300, 400] }], behaviour = [{ kind = 'seek' }] },
            { name = 'other', vehicles = [{ position = [900, 400] }] },
        ]";
    folder.write("a.toml", scene);
    folder.write("b.toml", scene.replace("name = 'seek'", "name = 'hunter'"));
    folder.succeeds("figure a.toml -o a.svg");
    folder.succeeds("figure b.toml -o b.svg");
    let count_texts = |name| folder.read_text(name).matches("<text").count();
    assert_eq!(count_texts("a.svg"), count_texts("b.svg"));
}

#[test]
fn a_figure_has_no_result_on_paper_where_a_state_lowers_the_top_speed() {
    let folder = WorkFolder::new();
    let scene = "view.paper = true\n[[group]]\nvehicles = [{ position = [100, 360] }]\nbehaviour = [{ kind = 'seek' }]\n";
    folder.write("a.toml", scene);
    folder.write("b.toml", format!("{scene}state = [{{ name = 'stroll', pace = 0.5 }}]"));
    folder.succeeds("figure a.toml --step 30 -o a.svg");
    folder.succeeds("figure b.toml --step 30 -o b.svg");
    assert_contains(&folder.read_text("a.svg"), "stopping distance");
    assert!(!folder.read_text("b.svg").contains("stopping distance"));
}
