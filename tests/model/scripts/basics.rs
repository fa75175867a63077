//! Behaviours written in Rhai: what they can do, and what they are stopped from doing.

use glam::vec2;
use steerlab::{Error, Simulation};

use crate::common::*;

const STAGE: &str = "[target]\nposition = [300, 120]\n[[obstacle]]\nposition = [90, 5]\nradius = 20
[[path]]\npoints = [[0, 50], [500, 50]]\n[[field]]\nkind = 'uniform'\nangle = 90";

/// A car on the stage, steered by one link with these keys.
fn steered_by(link: &str) -> Result<Simulation, Error> {
    let car = group("car", &format!("vehicles = [{{ velocity = [60, 0] }}]\n[[group.behaviour]]\n{link}"));
    Simulation::from_toml(&format!("[world]\nedges = 'open'\n{STAGE}\n{car}"))
}

fn scripted(source: &str) -> Result<Simulation, Error> {
    steered_by(&format!("kind = 'script'\nsource = '''{source}'''"))
}

/// From compiling a script whose `steer` has this body on line 3, or else from its first step.
fn error_of(body: &str) -> Error {
    let source = format!("fn again(n) {{ again(n) }}\nfn steer(me, world) {{\n{body}\n}}");
    match scripted(&source) {
        Ok(mut run) => run.step(1).unwrap_err(),
        Err(error) => error,
    }
}

#[track_caller]
fn assert_same_track(mut ours: Simulation, mut theirs: Simulation, steps: usize) {
    let our_track = track(&mut ours, steps).concat();
    let their_track = track(&mut theirs, steps).concat();
    for (our_point, their_point) in our_track.into_iter().zip(their_track) {
        assert_near(our_point.distance(their_point), 0.0, 0.05);
    }
}

#[test]
fn one_line_gives_the_built_in_seek_s_track() {
    let seek =
        scripted("fn steer(me, world) { me.steer_to(unit(world.target - me.position) * me.max_speed) }");
    assert_same_track(seek.unwrap(), steered_by("kind = 'seek'").unwrap(), 600);
}

#[test]
fn built_in_behaviours_are_building_blocks_with_their_own_memory() {
    for kind in ["avoid_obstacles", "follow_path"] {
        let script = scripted(&format!("fn steer(me, world) {{ me.ask(\"{kind}\", #{{ look_ahead: 1 }}) }}"));
        let built_in = steered_by(&format!("kind = '{kind}'\nlook_ahead = 1\nsmoothing = 0"));
        assert_same_track(script.unwrap(), built_in.unwrap(), 300);
    }
}

#[test]
fn the_bundled_scripts_match_the_built_in_behaviours() {
    assert_same_track(
        Simulation::load("script-lane").unwrap(),
        Simulation::load("lane-keeping").unwrap(),
        300,
    );
    let flock = "name = 'boids'\ncount = 200\nmax_speed = 120\nmin_speed = 80\nmax_force = 360\nbehaviour = [
        { kind = 'separation', radius = 30, view_angle = 270, smoothing = 0.1, textbook = true },
        { kind = 'cohesion', weight = 0.3, radius = 70, view_angle = 270 },
        { kind = 'alignment', weight = 0.5, radius = 55, view_angle = 270 }]";
    let built_in = Simulation::from_toml(&format!("[world]\nsize = [1080, 720]\n[[group]]\n{flock}"));
    assert_same_track(Simulation::load("script-flock").unwrap(), built_in.unwrap(), 20);
}

#[test]
fn arithmetic_and_senses_give_what_a_student_expects() {
    for (expression, force) in [
        ("vec(1 / 2, 3) * 2 + 2.0 * vec(0, 1) - vec(1, 1) / 1", [0.0, 7.0]),
        ("let v = vec(3, 4); v *= 2; v /= 2.0; v.x = 6; v += -vec(0, 1); limit(v, 100)", [6.0, 3.0]),
        ("vec(sqrt(16), min(1, 2.5) + max(0.5, 2))", [4.0, 3.0]),
        ("vec(world.path_near(me.position).point.y, me.trace(vec(200, 0)).normal.y.sign())", [50.0, -1.0]),
        ("world.flow_at(me.position) * world.solid_near(vec(90, 45), 99).distance", [0.0, 20.0]),
        ("me.remember(\"v\", vec(5, 6)); me.recall(\"v\", 0) + vec(me.recall(\"other\", 1), 0)", [6.0, 6.0]),
    ] {
        let mut run = scripted(&format!("fn steer(me, world) {{ {expression} }}")).unwrap();
        run.step(1).unwrap_or_else(|error| panic!("{expression}: {error}"));
        let found = (velocities(&run)[0] - vec2(60.0, 0.0)) * 60.0;
        assert!(found.distance(force.into()) < 0.01, "{expression} gave {found}");
    }
}

#[test]
fn memory_lasts_from_step_to_step_and_a_slider_is_an_address() {
    let counter = "fn sliders() { #{ gain: [1, 0, 100] } }
        fn steer(me, world, sliders) { let n = me.recall(\"n\", 0) + 1; me.remember(\"n\", n); vec(0, n * sliders.gain) }";
    let mut run = scripted(counter).unwrap();
    run.set("car.script.gain", "6").unwrap();
    run.step(4).unwrap();
    assert_near(run.vehicles()[0].velocity[1], (1.0 + 2.0 + 3.0 + 4.0) * 6.0 / 60.0, 1e-4);
}

#[test]
fn random_numbers_follow_the_seed() {
    let end = |seed: &str| {
        let mut run = scripted("fn steer(me, world) { vec(0, me.random(-100, 100)) }").unwrap();
        run.set("world.seed", seed).unwrap();
        run.step(30).unwrap();
        run.vehicles()
    };
    assert_eq!(end("1"), end("1"));
    assert_ne!(end("1"), end("2"));
}

#[test]
fn each_error_is_stopped_and_explained_with_its_line() {
    for (body, line, words) in [
        ("loop {}", 3, "never ends"),
        ("loop { try { loop {} } catch {} }", 3, "never ends"),
        ("again(1)", 2, "too deeply"),
        ("sleep(1000); vec(0, 0)", 3, "may not sleep"),
        ("sleep(1000.0); vec(0, 0)", 3, "may not sleep"),
        ("let s = \"a\"; loop { s += s; }", 3, "too large"),
        ("let a = [1]; loop { a += a; }", 3, "too large"),
        ("let a = []; a.pad(2000000000, 0); vec(0, 0)", 2, "too large"),
        ("let a = []; loop { a = [a, a]; }", 3, "too large"),
        ("import \"secrets\" as s; vec(0, 0)", 3, "import"),
        ("timestamp()", 3, "there is no `timestamp"),
        ("vec(0, 0) / 0", 3, "not finite"),
        ("let s = \"a\"; s.pad(10, \"\"); vec(0, 0)", 3, "with a character"),
        (
            "let a = []; a.pad(999, 0); a = a.map(|x| { let b = []; b.pad(999, 0); b.map(|y| y).len }); vec(0, 0)",
            3,
            "never ends",
        ),
        ("me.ask(\"follow_path\", #{ path: \"nope\" })", 3, "no such path"),
        ("42", 3, "must give a vector"),
        ("me.positon", 3, "positon"),
        ("speed * me.heading", 3, "speed"),
        ("me.position = vec(0, 0); vec(0, 0)", 3, "position"),
        ("me.ask(\"cohesion\", #{ group: \"next\" })", 3, "unknown group `next`"),
        ("me.ask(\"seak\")", 3, "did you mean `seek`"),
    ] {
        let message = error_of(body).to_string();
        assert!(message.contains(&format!("line {line}: ")) && message.contains(words), "{body}: {message}");
    }
}

/// Whether a script finds that an expression in `x` has exactly this value.
fn comes_to(expression: &str, x: f32, value: f32, textbook: bool) -> bool {
    let source = format!(
        "fn steer(me, world) {{ let x = {x:?}; let found = {expression}; vec(if found == {value:?} {{ 9 }} else {{ -9 }}, 0) }}"
    );
    let mut run =
        steered_by(&format!("kind = 'script'\ntextbook = {textbook}\nsource = '''{source}'''")).unwrap();
    run.step(1).unwrap();
    velocities(&run)[0].x > 60.0
}

type Function = fn(f32) -> f32;

#[test]
fn a_scripts_maths_has_the_bits_of_libm_and_a_textbook_scripts_those_of_the_system() {
    let cases: [(&str, Function, Function); 19] = [
        ("tan(x)", libm::tanf, f32::tan),
        ("asin(x)", libm::asinf, f32::asin),
        ("acos(x)", libm::acosf, f32::acos),
        ("atan(x)", libm::atanf, f32::atan),
        ("sinh(x)", libm::sinhf, f32::sinh),
        ("cosh(x)", libm::coshf, f32::cosh),
        ("tanh(x)", libm::tanhf, f32::tanh),
        ("asinh(x)", libm::asinhf, f32::asinh),
        ("acosh(x + 1.0)", |x| libm::acoshf(x + 1.0), |x| (x + 1.0).acosh()),
        ("atanh(x)", libm::atanhf, f32::atanh),
        ("ln(x)", libm::logf, f32::ln),
        ("log(x)", libm::log10f, f32::log10),
        ("log(x, 3.0)", |x| (libm::log(x.into()) / libm::log(3.0)) as f32, |x| x.log(3.0)),
        ("atan(x, 0.3)", |x| libm::atan2f(x, 0.3), |x| x.atan2(0.3)),
        ("hypot(x, 0.3)", |x| libm::hypotf(x, 0.3), |x| x.hypot(0.3)),
        ("x ** 1.7", |x| libm::powf(x, 1.7), |x| x.powf(1.7)),
        ("7 ** x", |x| libm::powf(7.0, x), |x| 7_f32.powf(x)),
        ("{ x **= 1.7; x }", |x| libm::powf(x, 1.7), |x| x.powf(1.7)),
        ("{ x **= 7; x }", |x| libm::powf(x, 7.0), |x| x.powf(7.0)),
    ];
    for (expression, portable, of_the_system) in cases {
        // Where the two differ is the only place that shows which was used.
        let mut samples = (1000..9999).map(|index| index as f32 / 1e4);
        let x = samples.find(|&x| portable(x) != of_the_system(x)).unwrap_or(0.5);
        assert!(comes_to(expression, x, portable(x), false), "{expression} at {x}");
        assert!(comes_to(expression, x, of_the_system(x), true), "textbook {expression} at {x}");
    }
}

#[test]
fn a_textbook_script_remembers_a_whole_number_as_a_decimal_as_format_1_did() {
    let round_trip = "{ me.remember(\"n\", 16777217); me.recall(\"n\", 0) - 16777216 }";
    assert!(comes_to(round_trip, 0.0, 1.0, false) && comes_to(round_trip, 0.0, 0.0, true));
}

#[test]
fn a_scripts_maths_takes_whole_numbers() {
    for (expression, value) in [("hypot(3, 4)", 5.0), ("log(1000, 10)", 3.0), ("ln(1)", 0.0), ("x ** 3", 8.0)]
    {
        assert!(comes_to(expression, 2.0, value, false), "{expression}");
    }
    assert!(comes_to("[0.0, 0.0, 0.0, 0.0, 1.0][2 ** 2]", 0.0, 1.0, false), "a whole power stays whole");
}
