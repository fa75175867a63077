//! Each subcommand does what it says.

use crate::*;

const PUSHED: &str = "[world]\nrate = 10\n[[group]]\nname = 'cart'\nmass = 2\nmax_force = 100\nvehicles = [{}]\nbehaviour = [{ kind = 'thrust' }]\n";

#[test]
fn run_prints_the_hand_worked_rows() {
    let rows = Desk::new().write("a.toml", PUSHED).ok("run a.toml --steps 4 --every 2");
    let expected = "step,time,group,id,x,y,vx,vy,heading,fx,fy\n0,0,cart,0,0,0,0,0,0,100,0\n2,0.2,cart,0,1.5,0,10,0,0,100,0\n4,0.4,cart,0,5,0,20,0,0,100,0\n";
    assert_eq!(rows, expected);
    Desk::new().write("a.toml", PUSHED).refuses("run a.toml -o a.toml", "the scene itself");
}

#[test]
fn set_and_seed_change_a_run_and_threads_do_not() {
    let desk = Desk::new();
    let run =
        |options| desk.ok(&format!("run flocking --seconds 0.2 --every 12 --set boids.count=2500 {options}"));
    let plain = run("--threads 1");
    assert!(
        plain == run("--threads 3")
            && plain != run("--seed 2")
            && plain != run("--set boids.avoid_obstacles.weight=0")
    );
    desk.refuses("run seek --set car.max_sped=1", "did you mean `max_speed`");
    assert_eq!(desk.run("run seek --steps many").status, 2);
}

#[test]
fn every_bundled_scene_and_lesson_is_listed_and_its_claims_hold() {
    let desk = Desk::new();
    let names: Vec<String> =
        desk.ok("list").lines().map(|line| line.split(' ').next().unwrap().into()).collect();
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes").read_dir().unwrap();
    assert_eq!(files.flatten().filter(|entry| entry.path().is_file()).count(), names.len());
    assert!(desk.ok(&format!("check {}", names.join(" "))).matches("  holds ").count() > names.len());
}

#[test]
fn explain_gives_the_force_that_run_prints() {
    let desk = Desk::new();
    let json: serde_json::Value =
        serde_json::from_str(&desk.ok("explain flocking --step 30 --vehicle 119 --json")).unwrap();
    let rows = desk.ok("run flocking --steps 30 --every 30");
    let force: Vec<f64> =
        rows.lines().last().unwrap().split(',').skip(9).map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(json["force"], serde_json::json!(force));
    assert_eq!(json["behaviours"][1]["name"], "cohesion");
    assert!(desk.ok("explain arrive").contains("ramp = distance / radius"));
    desk.refuses("explain seek --vehicle 1", "no vehicle 1");
}

#[test]
fn each_row_of_a_sweep_equals_the_single_run() {
    let desk = Desk::new();
    let sweep = desk.ok("sweep flocking --vary boids.cohesion.weight=0.1:0.5:3 --vary boids.count=20:40:2 --seeds 2 --seconds 1");
    assert!(
        sweep.starts_with("boids.cohesion.weight,boids.count,seed,speed,") && sweep.lines().count() == 13
    );
    for row in sweep.lines().skip(1) {
        let [weight, count, seed, measures] = row.splitn(4, ',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let single = desk.ok(&format!("run flocking --seconds 1 --every 60 --measures --seed {seed} --set boids.cohesion.weight={weight} --set boids.count={count}"));
        assert_eq!(single.lines().last().unwrap(), format!("60,1,{measures}"));
    }
    desk.refuses("sweep seek --vary car.mass=1:-1:3", "out of range");
}

#[test]
fn figures_have_their_format_size_and_labels() {
    let desk = Desk::new();
    desk.ok("figure flocking --step 200 -o a.svg --theme dark");
    desk.ok("figure seek -o a.png --size 300x200");
    desk.ok("figure seek --step 30 --to 45 -o a.gif --size 90x60");
    let svg = String::from_utf8(desk.read("a.svg")).unwrap();
    assert!(
        ["Flocking", "separation", "result (a force)"]
            .iter()
            .all(|words| svg.contains(&format!(">{words}</text>")))
    );
    assert_eq!(desk.read("a.png")[16..24], [300u32.to_be_bytes(), 200u32.to_be_bytes()].concat());
    assert_eq!(gif::DecodeOptions::new().read_info(&desk.read("a.gif")[..]).unwrap().into_iter().count(), 6);
    desk.refuses("figure seek -o a.jpg", ".svg, .png or .gif");
    desk.refuses("figure seek -o missing/a.svg", "missing/a.svg: cannot be written");
}

#[test]
fn a_folder_is_marked_against_a_task_s_claims_and_not_its_own() {
    let desk = Desk::new();
    desk.write("task.toml", format!("{PUSHED}[[claim]]\nmeasure = 'speed'\nseconds = 1\nmin = 60\n"));
    desk.write("in/a.toml", PUSHED.replace("mass = 2", "mass = 1")).write("in/c.toml", "[[");
    desk.write("in/b.toml", format!("{PUSHED}[[claim]]\nmeasure = 'speed'\nmin = 0\n"));
    let Outcome { status, out, .. } = desk.run("check in --task task.toml");
    let rows: Vec<&str> = out.lines().collect();
    assert!(
        status == 1
            && rows[1].ends_with("a.toml,1,holds,100.000,cart.mass: 2 → 1,")
            && rows[2].ends_with("b.toml,0,fails,50.000,,"),
        "{out}"
    );
    assert!(rows[3].contains("c.toml:1"));
    assert!(desk.run("check task.toml").out.contains("fails      50.000"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    use std::process::Stdio;
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_steerlab"));
    let mut child = command
        .args(["run", "flocking", "--steps", "99999999"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_window_says_so_or_names_the_missing_library() {
    let Outcome { status, err, .. } = Desk::new().run("seek");
    assert!(
        status == 1
            && (err.contains("there is no display") || err.contains("system library lib"))
            && err.lines().count() == 1,
        "{err}"
    );
}

#[test]
fn the_files_of_format_1_still_open_whole() {
    let Outcome { status, out, err } = run_in(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"),
        "check scene.toml lesson.toml run.steerlab flock-edits.steerlab pursue-mouse.steerlab script-flock.steerlab",
    );
    assert!(
        status == 0 && out.matches("holds").count() == 7 && out.matches("the replay matches").count() == 4,
        "{out}{err}"
    );
}
