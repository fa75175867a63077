//! Does a stage leave out what it does not teach, and bring it back when that is needed?

use glam::Vec2;

use super::calm_tests::{FRAME_SECONDS, film};
use super::continuity::Continuity;
use super::legibility_tests::{NARROW, WIDE, parsed, scene, snapshot_at, words_in};
use super::primitives::labels::LEADER_WIDTH;
use super::primitives::shape::{Picture, Shape};
use super::primitives::theme::{ColourRole, Theme};
use super::request::{Highlight, Request};
use crate::files::bundled;
use crate::math::rect::Region;
use crate::math::vector::{direction, nearest_on_segment};
use crate::scene::data::Scene;
use crate::scene::measure::Measure;
use crate::scene::view::LeftAlone;

/// The stage at 1280 × 720, beside a panel of sliders.
const WINDOW: Region = Region { min: Vec2::ZERO, max: Vec2::new(940.0, 622.0) };

/// Whatever their opacity.
fn count_lines(picture: &Picture, role: ColourRole) -> usize {
    let has_the_hue = |colour: ColourRole| Theme::Light.colour(colour)[..3] == Theme::Light.colour(role)[..3];
    picture.iter().filter(|shape| matches!(shape, Shape::Line { colour, .. } if has_the_hue(*colour))).count()
}

fn picture_at(scene: &Scene, step: u64) -> Picture {
    Request::of(&snapshot_at(scene, step, Measure::Speed), &scene.view).compose(WIDE)
}

fn has_label(picture: &Picture, text: &str) -> bool {
    words_in(picture).iter().any(|words| words.is_label && words.text == text)
}

#[test]
fn left_alone_a_mode_seldom_has_more_than_five_labels_on_its_whole_stage() {
    for (name, _) in bundled::MODES.files {
        let scene = scene(name);
        let starts_over = scene.view.left_alone == LeftAlone::StartOver;
        let seconds = if starts_over { scene.view.left_alone_after.ceil() as usize } else { 20 };
        let mut crowded_frames = 0;
        film(&scene, WIDE, seconds, |_, _, picture| {
            let labels = words_in(picture).iter().filter(|words| words.is_label).count();
            crowded_frames += usize::from(labels > 5);
        });
        let share = crowded_frames as f32 / (seconds * 60) as f32;
        assert!(share < 0.1, "{name} has over five labels for {share} of the time");
    }
}

#[test]
fn a_lone_force_goes_by_its_behaviours_name_unless_the_legend_leaves_no_doubt() {
    let seek = scene("seek");
    assert!(has_label(&picture_at(&seek, 0), "force"));
    let snapshot = snapshot_at(&seek, 0, Measure::Speed);
    let without_legend = Request { heading: false, ..Request::of(&snapshot, &seek.view) };
    assert!(has_label(&without_legend.compose(WIDE), "seek force"));
    // Contain is idle at this step, but it might not have been.
    assert!(has_label(&picture_at(&scene("flee"), 180), "flee force"));
}

#[test]
fn plain_paper_gets_its_squares_once_the_view_travels() {
    let squares = |view: &str, position: Vec2| {
        let scene = parsed(&format!(
            "world = {{ size = [1080, 720], edges = 'open' }}
            view = {{ {view} }}
            group = [{{ vehicles = [{{ position = {position} }}] }}]"
        ));
        count_lines(&picture_at(&scene, 0), ColourRole::GRID)
    };
    let at_home = Vec2::new(500.0, 400.0);
    assert_eq!(squares("grid = false", at_home), 0);
    assert!(squares("", at_home) > 20);
    assert!(squares("grid = false, follow = true", at_home) > 20);
    assert!(squares("grid = false", Vec2::new(9000.0, 400.0)) > 20);
}

#[test]
fn a_velocity_that_is_left_out_comes_back_for_a_question_and_for_the_triangle() {
    let scene = scene("pursue");
    let snapshot = snapshot_at(&scene, 10, Measure::Speed);
    let plain = Request::of(&snapshot, &scene.view);
    assert!(!has_label(&plain.compose(WIDE), "velocity"));
    assert!(has_label(&Request { revealed: Some(0), ..plain }.compose(WIDE), "velocity"));
    let pointed_at = Request { highlight: Some(Highlight::Link(0)), ..plain };
    assert!(has_label(&pointed_at.compose(WIDE), "velocity"));
}

#[test]
fn without_the_velocity_seek_has_no_triangle() {
    let mut scene = scene("seek");
    scene.view.velocity = false;
    let picture = picture_at(&scene, 0);
    assert!(
        has_label(&picture, "force") && !has_label(&picture, "velocity") && !has_label(&picture, "desired")
    );
}

#[test]
fn others_that_are_left_plain_get_their_arrows_back_with_everyone() {
    // Each is pushed by one force, whose arrow has one shaft.
    let shafts = |view: &str| {
        let scene = parsed(&format!(
            "view = {{ geometry = false, {view} }}
            [[group]]
            vehicles = [{{ position = [300, 200] }}, {{ position = [300, 300] }}, {{ position = [300, 400] }}]
            behaviour = [{{ kind = 'thrust' }}]"
        ));
        let snapshot = snapshot_at(&scene, 0, Measure::Speed);
        let picture = Request { heading: false, ..Request::of(&snapshot, &scene.view) }.compose(WIDE);
        count_lines(&picture, ColourRole::named("thrust"))
    };
    assert_eq!(shafts("only_selected = false"), 3);
    assert_eq!(shafts("only_selected = true"), 1);
    assert_eq!(shafts("only_selected = true, everyone = true"), 3);
}

#[test]
fn the_bar_for_speeds_gives_way_to_a_long_key_in_the_window_but_not_in_a_figure() {
    let has_the_bar = |name: &str, frame, status_line| {
        let mut scene = scene(name);
        scene.view.velocity = true;
        let snapshot = snapshot_at(&scene, 0, Measure::Speed);
        let picture = Request { status_line, ..Request::of(&snapshot, &scene.view) }.compose(frame);
        words_in(&picture).iter().any(|words| words.text.ends_with("px/s"))
    };
    assert!(has_the_bar("seek", WIDE, true));
    assert!(!has_the_bar("flocking", WIDE, true));
    assert!(has_the_bar("flocking", WIDE, false));
}

#[test]
fn the_selected_bird_of_a_flock_is_not_buried_under_its_arrows() {
    let scene = scene("flocking");
    let snapshot = snapshot_at(&scene, 120, Measure::Speed);
    let picture = Request { heading: false, ..Request::of(&snapshot, &scene.view) }.compose(WIDE);
    let last_of = |role: ColourRole| {
        picture
            .iter()
            .rposition(|shape| matches!(shape, Shape::Fan { colour, .. } if *colour == role))
            .unwrap()
    };
    assert!(last_of(ColourRole::ACCENT) > last_of(ColourRole::RESULT));
}

#[test]
fn with_no_force_to_be_had_there_is_no_bar_for_it() {
    for (max_force, has_a_bar) in [(0, false), (1, true)] {
        let picture = picture_at(&parsed(&format!("group = [{{ max_force = {max_force} }}]")), 0);
        assert_eq!(words_in(&picture).iter().any(|words| words.text.starts_with("force ")), has_a_bar);
    }
}

#[test]
fn the_legend_lists_the_mouse_once_it_leads_and_the_world_keeps_its_size() {
    for name in ["wander", "flowfield", "path", "flocking"] {
        let scene = scene(name);
        let idle = snapshot_at(&scene, 0, Measure::Speed);
        let mut led = snapshot_at(&scene, 0, Measure::Speed);
        led.world.target.held = true;
        let [idle, led] =
            [&idle, &led].map(|snapshot| Request { status_line: true, ..Request::of(snapshot, &scene.view) });
        let is_listed = |request: Request| {
            words_in(&request.compose(WINDOW)).iter().any(|words| !words.is_label && words.text == "mouse")
        };
        assert!(!is_listed(idle) && is_listed(led), "in {name}");
        for frame in [WINDOW, NARROW] {
            assert!(idle.layout(frame).main.whole == led.layout(frame).main.whole, "in {name}");
        }
    }
}

#[test]
fn a_world_that_wraps_is_its_own_card_and_has_no_frame_inside_it() {
    let frames = |edges: &str| {
        let scene = parsed(&format!(
            "world = {{ size = [720, 720], edges = '{edges}' }}
            view = {{ grid = false }}
            group = [{{}}]"
        ));
        count_lines(&picture_at(&scene, 0), ColourRole::RULE)
    };
    assert_eq!(frames("wrap"), 1);
    assert_eq!(frames("bounce"), 2);
}

#[test]
fn what_comes_in_on_the_far_side_is_paler_than_the_arrow_itself() {
    let scene = parsed(
        "world = { size = [1200, 720], edges = 'wrap' }
        [[group]]
        vehicles = [{ position = [600, 30], velocity = [0, -10] }]
        behaviour = [{ kind = 'thrust' }]",
    );
    let snapshot = snapshot_at(&scene, 0, Measure::Speed);
    let picture = Request { heading: false, ..Request::of(&snapshot, &scene.view) }.compose(WIDE);
    let [thrust @ .., _] = Theme::Light.colour(ColourRole::named("thrust"));
    let shafts = picture.iter().filter_map(|shape| match shape {
        Shape::Line { colour, .. } => Some(Theme::Light.colour(*colour)),
        _ => None,
    });
    let opacities: Vec<u8> = shafts.filter(|rgba| rgba[..3] == thrust).map(|rgba| rgba[3]).collect();
    assert!(matches!(opacities[..], [255, 1..128]), "{opacities:?}");
}

#[test]
fn leader_lines_lie_under_the_arrows() {
    let is_leader =
        |shape: &Shape| matches!(shape, Shape::Line { width, closed: false, .. } if *width == LEADER_WIDTH);
    let is_result =
        |shape: &Shape| matches!(shape, Shape::Fan { colour, .. } if *colour == ColourRole::RESULT);
    let mut frames_with_both = 0;
    film(&scene("flocking"), WIDE, 5, |_, _, picture| {
        if let Some(leader) = picture.iter().rposition(is_leader) {
            assert!(picture[leader..].iter().any(is_result));
            frames_with_both += 1;
        }
    });
    assert!(frames_with_both > 0);
}

#[test]
fn the_arrow_of_the_cell_that_is_read_reaches_out_from_under_the_vehicle() {
    for degrees in (0..360).step_by(50) {
        let scene = parsed(&format!(
            "field = [{{ kind = 'uniform', angle = {}, cell = 45 }}]
            [[group]]
            vehicles = [{{ position = [472.5, 382.5] }}]
            behaviour = [{{ kind = 'follow_flow' }}]",
            degrees - 180
        ));
        let snapshot = snapshot_at(&scene, 0, Measure::Speed);
        let request = Request { heading: false, ..Request::of(&snapshot, &scene.view) };
        let vehicle = request.projections(WIDE).0.to_picture(Vec2::new(472.5, 382.5));
        let tip = request.compose(WIDE).iter().find_map(|shape| match shape {
            Shape::Fan { points, colour } if *colour == ColourRole::CELL_ARROW => Some(points[0]),
            _ => None,
        });
        let ahead = (tip.unwrap() - vehicle).dot(direction(degrees as f32 - 180.0));
        assert!(ahead > 45.0, "only {ahead} points at {degrees}°");
    }
}

#[test]
fn on_the_path_the_future_and_the_aim_are_named_in_different_colours() {
    let mut frames_with_both = 0;
    film(&scene("path"), WIDE, 5, |_, _, picture| {
        let colour_of = |name: &str| {
            picture.iter().find_map(|shape| match shape {
                Shape::Text { text, colour, .. } if text == name => Some(Theme::Light.colour(*colour)),
                _ => None,
            })
        };
        if let Some((future, aim)) = colour_of("future").zip(colour_of("aim")) {
            assert_ne!(future[..3], aim[..3]);
            frames_with_both += 1;
        }
    });
    assert!(frames_with_both > 0);
}

#[test]
fn in_a_field_a_vehicle_shows_its_future_only_if_it_looks_ahead() {
    for (look_ahead, is_shown) in [(0.0, false), (1.0, true)] {
        let scene = parsed(&format!(
            "field = [{{ kind = 'uniform' }}]
            [[group]]
            vehicles = [{{ position = [400, 300], velocity = [100, 0] }}]
            behaviour = [{{ kind = 'follow_flow', look_ahead = {look_ahead} }}]"
        ));
        assert_eq!(has_label(&picture_at(&scene, 0), "future"), is_shown);
    }
}

#[test]
fn in_a_flock_the_birds_under_a_label_or_an_arrow_pale_and_the_others_do_not() {
    let scene = scene("flocking");
    let [bird @ .., _] = Theme::Light.colour(ColourRole::of_group(&scene.groups[0], 0));
    let mut birds_under_labels = 0;
    let mut birds_under_arrows = 0;
    for step in (300..=900).step_by(150) {
        let snapshot = snapshot_at(&scene, step, Measure::Speed);
        let request = Request::of(&snapshot, &scene.view);
        let picture = request.compose(WIDE);
        let selected = snapshot.selected.as_ref().unwrap();
        let tail = request.projections(WIDE).0.to_picture(selected.body.position);
        let forces = selected.acting().map(|each| each.applied).chain([selected.force]);
        let tips: Vec<Vec2> = forces.map(|force| tail + force * request.scales().force).collect();
        let labels: Vec<_> = words_in(&picture).into_iter().filter(|words| words.is_label).collect();
        for shape in &picture {
            let Shape::Fan { points, colour } = shape else { continue };
            let [hue @ .., opacity] = Theme::Light.colour(*colour);
            let gap = labels.iter().map(|label| label.room.distance(points[0])).fold(f32::MAX, f32::min);
            let gap_to = |tip: &Vec2| nearest_on_segment(points[0], tail, *tip).distance(points[0]);
            let arrows_gap = tips.iter().map(gap_to).fold(f32::MAX, f32::min);
            if hue == bird && arrows_gap < 5.0 {
                assert!(opacity < 64, "{opacity} at step {step}");
                birds_under_arrows += 1;
            }
            if hue == bird && gap == 0.0 {
                assert!(opacity < 64, "{opacity} at step {step}");
                birds_under_labels += 1;
            } else if hue == bird && gap > 20.0 && arrows_gap > 25.0 {
                assert!(opacity > 170, "{opacity} at step {step}");
            }
        }
    }
    assert!(birds_under_labels > 0 && birds_under_arrows > 0);
}

#[test]
fn in_a_flock_the_result_is_named_in_a_still_when_pointed_at_and_without_a_legend_but_not_in_play() {
    let mut frames = 0;
    let mut named_in_play = 0;
    let mut forces_named_in_play = 0;
    let mut pointed_at = Continuity::default();
    let mut on_a_slide = Continuity::default();
    let mut named_otherwise = [0; 3];
    film(&scene("flocking"), WIDE, 6, |request, _, picture| {
        let others = [
            request.compose(WIDE),
            Request { highlight: Some(Highlight::Result), ..*request }.compose_next(
                WIDE,
                &mut pointed_at,
                FRAME_SECONDS,
            ),
            Request { heading: false, ..*request }.compose_next(WIDE, &mut on_a_slide, FRAME_SECONDS),
        ];
        // The first frame is a still, and its labels take a while to go.
        if request.snapshot.world.time < 2.0 {
            return;
        }
        frames += 1;
        named_in_play += usize::from(has_label(picture, "result"));
        forces_named_in_play +=
            usize::from(has_label(picture, "cohesion") || has_label(picture, "separation"));
        for (count, other) in named_otherwise.iter_mut().zip(&others) {
            *count += usize::from(has_label(other, "result"));
        }
    });
    assert_eq!(named_in_play, 0);
    assert!(2 * forces_named_in_play > frames, "{forces_named_in_play} of {frames}");
    assert!(named_otherwise.iter().all(|count| 2 * count > frames), "{named_otherwise:?} of {frames}");
}

#[test]
fn beside_a_flocks_rules_a_plain_view_shows_how_avoidance_works_only_if_asked() {
    // The first bird flies straight at the rock.
    let shows_the_way = |view: &str, highlight| {
        let scene = parsed(&format!(
            "view = {{ {view} }}
            obstacle = [{{ position = [520, 365], radius = 40 }}]
            [[group]]
            vehicles = [{{ position = [400, 360], velocity = [150, 0] }}]
            behaviour = [{{ kind = 'avoid_obstacles' }}, {{ kind = 'cohesion' }}, {{ kind = 'alignment' }}]"
        ));
        let snapshot = snapshot_at(&scene, 0, Measure::Speed);
        has_label(&Request { highlight, ..Request::of(&snapshot, &scene.view) }.compose(WIDE), "best way")
    };
    assert!(shows_the_way("", None));
    assert!(!shows_the_way("only_selected = true", None));
    assert!(shows_the_way("only_selected = true", Some(Highlight::Link(0))));
    assert!(shows_the_way(
        "only_selected = true, teaches = ['avoid_obstacles', 'cohesion', 'alignment']",
        None
    ));
}
