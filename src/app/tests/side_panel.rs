//! The side panel, the bottom bar's figure and the plot.

use egui::{Event, Key, Rect, vec2};

use super::driver::{Sandbox, button_event};
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::reason::{Balance, Outcome, Reason, Turn};
use crate::analysis::sentence::Sentence;
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::state::panels::Side;
use crate::app::ui::widgets::painter::{to_pos, to_region};
use crate::app::ui::widgets::rects;
use crate::files::bundled;
use crate::params::Value;
use crate::scene::address::Part;

/// From rest, the engine gives 50 ahead and the rudder 150 to the right. Nothing is near enough to flee.
const BOAT: &str = r#"
    [[group]]
    name = "small_boat"
    max_force = 200
    vehicles = [{ position = [200, 200], velocity = [50, 0] }]
    behaviour = [
        { kind = "flee", target = [5000, 5000] },
        { kind = "thrust", name = "engine", weight = 0.25 },
        { kind = "thrust", name = "left_rudder", angle = -90, weight = 0.75 },
    ]
"#;

/// Paused at its first step.
fn open(text: &str) -> Headless {
    let sandbox = Sandbox::new();
    let mut window = Headless::open(sandbox.write("scene.toml", text));
    window.act(Action::Seek(0));
    window
}

fn spot(window: &Headless, name: &str) -> Option<Rect> {
    rects::of_last_frame(&window.ctx).by_name.get(name).copied()
}

#[track_caller]
fn assert_reads(window: &mut Headless, run_of_texts: &[&str]) {
    let texts = window.texts_of_next_frame();
    assert!(texts.windows(run_of_texts.len()).any(|run| run == run_of_texts), "{texts:#?}");
}

#[test]
fn it_answers_why_at_once_and_lists_the_forces_largest_first() {
    let mut window = open(BOAT);
    assert_reads(&mut window, &["It is turning left because of left rudder."]);
    // √(150² + 50²) is 158.
    assert_reads(
        &mut window,
        &["▸ left rudder", "150", "▸ engine", "50", "▸ result", "158", "Idle:", "flee"],
    );
}

#[test]
fn the_sentence_says_whose_it_is_among_several_groups_or_above_a_working() {
    let heading_and_sentence = ["Small boat", "It is turning left because of left rudder."];
    let mut window = open(BOAT);
    assert!(!window.texts_of_next_frame().contains(&"Small boat".to_owned()));
    window.write("i");
    assert_reads(&mut window, &heading_and_sentence);
    assert_reads(&mut open(&format!("{BOAT}\n[[group]]")), &heading_and_sentence);
}

#[test]
fn the_working_opens_at_the_largest_force_and_an_idle_one_gives_its_reason() {
    let mut window = open(BOAT);
    window.write("i");
    assert_reads(&mut window, &["▾ left rudder", "150", "turned = heading, turned by the angle"]);
    window.click("source left_rudder");
    assert_eq!(window.state().panels.source().unwrap().kind, "thrust");
    window.press(Key::Escape);
    window.write("i");
    window.click("working 0");
    assert_reads(&mut window, &["outside the panic radius", "no force at this step"]);
}

#[test]
fn a_lone_behaviour_has_no_weight_until_all_settings() {
    let mut window = open(
        "[[group]]\nname = 'car'\n\
         behaviour = [{ kind = 'wander' }, { kind = 'contain', muted = true }, { kind = 'mouse' }]",
    );
    window.click("unfold wander");
    let names = ["car.wander.weight", "mute wander", "solo wander", "car.combine"];
    assert!(spot(&window, "car.wander.jitter").is_some());
    assert!(names.iter().all(|name| spot(&window, name).is_none()));
    window.click("all settings");
    assert!(names.iter().all(|name| spot(&window, name).is_some()));
}

#[test]
fn one_of_two_that_is_muted_can_be_brought_back() {
    let mut window = open("[[group]]\nbehaviour = [{ kind = 'wander' }, { kind = 'contain' }]");
    window.click("unfold contain");
    for is_muted in [true, false] {
        window.click("mute contain");
        assert_eq!(window.world().scene.groups[0].chain[1].settings.muted, is_muted);
    }
}

#[test]
fn a_click_in_a_shows_the_working_of_a_and_the_bar_gives_both_figures() {
    let mut window = open(BOAT);
    window.set(Part::Link(0, 2), "angle", Value::Number(90.0));
    window.write("c");
    assert_reads(&mut window, &["Small boat in B", "It is turning right because of left rudder."]);
    assert_reads(&mut window, &["Speed (px/s)", "B: 50", "A: 50"]);

    // By now the two are far apart.
    window.write(" ");
    window.wait(90);
    window.write(" ");
    let stage = to_region(spot(&window, "stage").unwrap());
    let (_, projection) = window.state().picture_request().projections(stage);
    let boat = window.state().snapshot_of(Side::A).world.body(0).unwrap().position;
    let place = to_pos(projection.unwrap().to_picture(boat));
    for event in [Event::PointerMoved(place), button_event(place, true), button_event(place, false)] {
        window.send(event);
    }
    assert_reads(&mut window, &["Small boat in A", "It is turning left because of left rudder."]);
    assert_eq!(window.app.report(&window.ctx)["inspected_side"], "A");
    window.write("c");
    assert!(window.app.report(&window.ctx)["inspected_side"].is_null());
}

#[test]
fn while_playing_a_sentence_neither_flickers_nor_goes_stale_and_a_pause_gives_that_very_step() {
    let mut window = Headless::open("wander");
    let said = |window: &Headless| window.state().commentary.as_ref().unwrap().reason();
    let truth =
        |window: &Headless| Reason::of(window.state().frame.main.selected.as_ref().unwrap(), window.world());
    let mut changes = Vec::new();
    let mut frames_untrue = 0;
    for frame in 0..400 {
        let before = said(&window);
        window.wait(1);
        if said(&window) != before {
            assert_eq!(said(&window), truth(&window));
            let has_stayed = changes.last().is_none_or(|last| frame - last >= 15);
            let selected = window.state().frame.main.selected.as_ref().unwrap();
            assert!(has_stayed || !before.still_holds(selected, window.world()), "it flickered at {frame}");
            changes.push(frame);
        }
        frames_untrue = if said(&window) == truth(&window) { 0 } else { frames_untrue + 1 };
        assert!(frames_untrue <= 15, "stale for over 0.25 s");
    }
    assert!(changes.len() > 1);
    for step in (0..400).step_by(37) {
        window.act(Action::Seek(step));
        assert_eq!(said(&window), truth(&window));
    }
}

/// Whether the list of forces and the arrows on the stage bear the sentence out.
fn is_borne_out(said: Reason, step: &ForceBreakdown) -> bool {
    let before = step.body.velocity;
    let after = step.new_velocity;
    let acts = |link: usize| step.acting().any(|each| each.link == link);
    let names_what_acts = Sentence::of(said).link.is_none_or(acts);
    let says_what_happens = match said.outcome {
        Outcome::KeepsGoing(Balance::NoForce) | Outcome::Rests(Balance::NoForce) => {
            step.acting().count() == 0
        }
        // In a step of 1/60 s, that is under 10° a second.
        Outcome::KeepsGoing(_) => before.distance(after) <= (0.003 * before.length()).max(0.05),
        Outcome::Rests(_) => before.length() <= 2.0,
        Outcome::Manoeuvres(_) | Outcome::Swivels(..) | Outcome::Waits(_) | Outcome::HasNoWay(_) => {
            panic!("only plain points with no route are watched")
        }
        Outcome::Changes(Turn::Left, _) => before.perp_dot(after) < 0.0,
        Outcome::Changes(Turn::Right, _) => before.perp_dot(after) > 0.0,
        Outcome::Changes(Turn::Slower, _) => after.length() < before.length(),
        Outcome::Changes(Turn::Faster | Turn::SetsOff, _) => after.length() > before.length(),
        Outcome::Changes(Turn::Reverses, _) => before.dot(after) < 0.0 || after.length() > before.length(),
    };
    names_what_acts && says_what_happens
}

#[test]
fn in_every_frame_of_every_mode_the_sentence_is_true_and_most_stay_long_enough_to_read() {
    const FRAMES: usize = 720;
    for (name, _) in bundled::MODES.files {
        let mut window = Headless::open(name);
        let mut sentences = Vec::new();
        for _ in 0..FRAMES {
            window.wait(1);
            let said = window.state().commentary.as_ref().unwrap().reason();
            let step = window.state().frame.main.selected.as_ref().unwrap();
            assert!(is_borne_out(said, step), "{name} at step {}: {said:?}", window.world().step);
            sentences.push(said);
        }
        let stays = sentences.chunk_by(|one, next| one == next).map(<[Reason]>::len);
        let readable: usize = stays.filter(|&frames| frames >= 15).sum();
        // A bird in a flock does change its turn several times a second.
        let least = if *name == "flocking" { FRAMES * 2 / 3 } else { FRAMES * 9 / 10 };
        assert!(readable > least, "{name}: {readable} frames have a sentence that stays for 0.25 s");
    }
}

#[test]
fn an_open_question_is_given_away_by_no_slider_sentence_or_figure() {
    let sandbox = Sandbox::new();
    let lesson = "title = 'L'\n[[page]]\nscene = 'spring'\nquestion = 'Where?'\nask = 'arrow'";
    let mut window = Headless::open(sandbox.write("lesson.toml", lesson));
    window.write("io");
    for _ in 0..2 {
        assert!(window.state().is_holding_back());
        for name in ["sentence", "diagram", "graph", "Plot", "all settings"] {
            assert_eq!(spot(&window, name), None, "{name}");
        }
        window.write("h");
    }
}

#[test]
fn in_every_scene_the_panel_has_no_file_syntax_and_keeps_inside_the_smallest_window() {
    for name in bundled::names() {
        let mut window = Headless::open(name);
        if window.state().lesson.is_some() || window.world().scene.vehicle_count() > 500 {
            continue;
        }
        window.size = vec2(720.0, 480.0);
        window.write(" i");
        let panel = spot(&window, "side panel").unwrap();
        assert!(panel.contains_rect(spot(&window, "sentence").unwrap()), "{name}");
        let timeline = spot(&window, "timeline").unwrap();
        assert!(
            timeline.width() > 500.0 && !timeline.intersects(spot(&window, "Compare").unwrap()),
            "{name}"
        );
        if window.world().scene.is_scripted() {
            continue;
        }
        for text in window.texts_of_next_frame() {
            assert!(!text.contains(['_', '`', '[']), "{name}: {text}");
        }
    }
}

#[test]
fn no_window_is_too_small_for_the_working_and_the_plot() {
    for name in ["spring", "script-orbit"] {
        let mut window = Headless::open(name);
        window.write(" cio");
        for width in [120.0, 200.0, 330.0, 560.0, 4000.0] {
            for height in [120.0, 150.0, 260.0, 2000.0] {
                window.size = vec2(width, height);
                window.write("e");
            }
        }
    }
}

#[test]
fn at_any_size_the_plot_numbers_its_axis_on_both_sides_of_zero() {
    let mut window = Headless::open("spring");
    window.write("o");
    window.wait(240);
    window.write(" ");
    for size in [vec2(720.0, 480.0), vec2(1024.0, 768.0), vec2(1280.0, 720.0), vec2(1920.0, 1080.0)] {
        window.size = size;
        window.wait(3);
        let texts = window.texts_of_next_frame();
        let ticks: Vec<&String> = texts.iter().filter(|text| text.ends_with("0 ")).collect();
        assert!(ticks.len() >= 3 && ticks[0].starts_with('−'), "{size}: {ticks:?}");
        assert!(texts.contains(&"Offset from target (px)".to_owned()) && texts.contains(&"0 s".to_owned()));
    }
}

#[test]
fn a_slider_stays_where_it_was_let_go_though_the_pointer_moves_on_in_that_frame() {
    let mut window = Headless::open("seek");
    let rail = window.spot("car.max_speed").unwrap();
    let [from, to] = [0.3, 0.7].map(|share| rail.lerp_inside(vec2(share, 0.5)));
    window.send(Event::PointerMoved(from));
    window.send(button_event(from, true));
    window.send(Event::PointerMoved(to));
    let dragged_to = window.state().scene().groups[0].max_speed;
    window.frame(vec![button_event(to, false), Event::PointerMoved(egui::pos2(300.0, 300.0))]);
    window.wait(2);
    assert_eq!(window.state().scene().groups[0].max_speed, dragged_to);
}

#[test]
fn a_mode_shows_four_settings_at_most_and_keeps_the_rest_for_all_settings() {
    for (mode, _) in bundled::MODES.files {
        let mut window = Headless::open(mode);
        let shown = rects::of_last_frame(&window.ctx).by_name;
        let is_setting = |name: &&String| window.state().scene().resolve(name).is_ok();
        let settings: Vec<&String> = shown.keys().filter(is_setting).collect();
        assert!((3..=4).contains(&settings.len()), "{mode}: {settings:?}");
        let group = &window.state().scene().groups[window.state().group()].name;
        let put_away = [format!("{group}.combine"), "Pinned".to_owned()];
        assert!(put_away.iter().all(|name| spot(&window, name).is_none()), "{mode}");
        window.click("all settings");
        assert!(put_away.iter().all(|name| spot(&window, name).is_some()), "{mode}");
    }
}

#[test]
fn a_scene_that_names_the_way_of_combining_shows_it() {
    let window = Headless::open("gathering");
    let group = &window.state().scene().groups[0].name;
    assert!(spot(&window, &format!("{group}.combine")).is_some());
}

#[test]
fn restart_and_speed_show_when_pointed_at_or_paused_or_not_at_the_usual_speed() {
    let shows = |window: &mut Headless, text: &str| {
        let painted = window.run(Vec::new()).shapes;
        painted.iter().any(|clipped| match &clipped.shape {
            egui::Shape::Text(shape) => shape.galley.text() == text && shape.opacity_factor > 0.0,
            _ => false,
        })
    };
    let mut window = Headless::open("seek");
    assert!(!shows(&mut window, "↺"));
    window.send(Event::PointerMoved(window.place_of("timeline")));
    assert!(shows(&mut window, "↺") && shows(&mut window, "1× ▾"));
    window.hover(300.0, 300.0);
    assert!(!shows(&mut window, "↺"));
    window.write(" ");
    assert!(shows(&mut window, "↺"));
    window.write(" ");
    window.write("]");
    assert!(shows(&mut window, "2× ▾"));
}

#[test]
fn pausing_brings_the_step_buttons_and_moves_nothing_else() {
    for width in [1280.0, 800.0] {
        let mut window = Headless::open("seek");
        window.resize(width, 720.0);
        let places =
            |window: &Headless| ["Pause", "Restart", "timeline"].map(|name| spot(window, name).unwrap());
        let before = places(&window);
        assert!(spot(&window, "StepOn").is_none());
        window.click("Pause");
        assert_eq!(places(&window), before);
        let step = window.world().step;
        window.click("StepOn");
        assert_eq!(window.world().step, step + 1);
    }
}

#[test]
fn all_settings_unfold_below_the_modes_own_and_a_second_click_folds_them() {
    for (mode, _) in bundled::MODES.files {
        let mut window = Headless::open(mode);
        let own: Vec<String> = window.state().scene().view.sliders.to_vec();
        let places =
            |window: &Headless| own.iter().map(|name| spot(window, name).unwrap()).collect::<Vec<_>>();
        let before = places(&window);
        let button = window.place_of("all settings");
        window.swipe(&[button]);
        assert!(spot(&window, "Pinned").is_some(), "{mode}");
        assert_eq!(places(&window), before, "{mode}");
        window.swipe(&[button]);
        assert!(spot(&window, "Pinned").is_none(), "{mode}");
    }
}

#[test]
fn the_target_switch_holds_still_while_it_is_used() {
    let mut window = Headless::open("flocking");
    window.click("all settings");
    let place = spot(&window, "Auto");
    window.click("Mouse");
    assert!(spot(&window, "boids.mouse.effect").is_some());
    assert_eq!(spot(&window, "Auto"), place);
}

#[test]
fn the_foot_says_when_a_setting_that_is_folded_away_has_changed() {
    let changes = [
        (Part::Group(0), "combine", Value::Text("priority".into())),
        (Part::Link(0, 0), "weight", Value::Number(0.5)),
        (Part::Group(0), "response_time", Value::Number(0.5)),
        (Part::World, "seed", Value::Number(77.0)),
    ];
    for (part, key, value) in changes {
        let mut window = Headless::open("seek");
        window.set(Part::Group(0), "mass", Value::Number(2.0));
        assert!(spot(&window, "changed settings").is_none(), "mass has a slider in sight");
        window.set(part, key, value);
        window.click("changed settings");
        assert!(spot(&window, "car.combine").is_some(), "{key}");
    }
}

#[test]
fn leading_with_the_mouse_counts_as_no_changed_setting() {
    for (mode, _) in bundled::MODES.files {
        let mut window = Headless::open(mode);
        window.write("m");
        window.hover(400.0, 300.0);
        window.wait(30);
        assert!(spot(&window, "changed settings").is_none(), "{mode}");
    }
}

#[test]
fn the_foot_holds_still_while_the_mouse_leads_and_while_editing() {
    for (scene, key) in [("flocking", "m"), ("wander", "m"), ("seek", "e"), ("predator", "")] {
        let mut window = Headless::open(scene);
        window.write(key);
        window.wait(2);
        let button = window.place_of("all settings");
        window.swipe(&[button]);
        assert!(spot(&window, "all settings").is_some_and(|rect| rect.contains(button)), "{scene}");
        window.swipe(&[button]);
        assert!(spot(&window, "world.seed").is_none(), "{scene}");
    }
}

#[test]
fn a_new_field_is_offered_only_where_the_seed_makes_a_difference() {
    let mut window = Headless::open("flowfield");
    for (kind, is_offered) in [("noise", true), ("uniform", false), ("hills", true), ("terrain", false)] {
        window.set(Part::Field(0), "kind", Value::Text(kind.into()));
        window.wait(2);
        assert_eq!(window.texts_of_next_frame().contains(&"New one".to_owned()), is_offered, "for {kind}");
    }
}
