//! What exports write, and how they fail.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::csv::{Rows, RunTable};
use super::explanation;
use super::figure::{Figure, Format};
use crate::analysis::breakdown::ForceBreakdown;
use crate::error::{Error, ErrorKind};
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::history::run::{Recording, Run};
use crate::history::session::Session;
use crate::history::tests::extreme_scene;
use crate::math::random::Seed;
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::theme::Theme;
use crate::scene::view::View;
use crate::sim::cancel::{Cancel, NEVER};

fn seek_scene() -> Recording {
    Document::open(Path::new("seek")).unwrap().playable(1).unwrap()
}

fn small_figure() -> Figure {
    Figure {
        pixels: [90, 60],
        theme: Theme::Light,
        view: View::default(),
        camera: Camera::default(),
        heading: true,
        revealed: None,
        overlay: false,
        steps: [0, 9],
    }
}

fn kind_of(outcome: io::Result<()>) -> ErrorKind {
    outcome.unwrap_err().downcast::<Error>().unwrap().kind()
}

#[test]
fn a_figure_can_be_written_to_memory_in_each_format() {
    let signatures: [(Format, &[u8]); 3] =
        [(Format::Svg, b"<svg"), (Format::Png, b"\x89PNG"), (Format::Gif, b"GIF89a")];
    for (format, signature) in signatures {
        let mut bytes = Vec::new();
        small_figure().write(&mut Session::new(seek_scene()), format, &mut bytes, &NEVER, |_| {}).unwrap();
        assert!(bytes.starts_with(signature), "{format:?}");
    }
}

#[test]
fn a_path_that_ends_millions_of_worlds_away_is_drawn() {
    let scene = "[world]\nsize = [0.1, 0.1]\n[[path]]\npoints = [[0.0999, 0.0999], [-1e6, -1e6]]\n[[group]]";
    let recording = Document::parse(&Origin::Nowhere, scene).unwrap().playable(1).unwrap();
    let figure = Figure { pixels: [1080, 720], steps: [0, 0], ..small_figure() };
    for format in [Format::Png, Format::Gif] {
        figure.write(&mut Session::new(recording.clone()), format, &mut io::sink(), &NEVER, |_| {}).unwrap();
    }
}

fn draw_extreme_scenes(count: u64) {
    for seed in 0..count {
        let mut rng = Seed(seed).rng();
        let scene = Arc::new(extreme_scene(&mut rng));
        let (format, pixels) = rng.pick(&[
            (Format::Png, [540, 360]),
            (Format::Png, [8192, 16]),
            (Format::Png, [16, 8192]),
            (Format::Gif, [16, 16]),
        ]);
        let figure = Figure {
            pixels,
            view: scene.view.clone(),
            camera: Camera {
                zoom: rng.pick(&[0.25, 1.0, 2000.0]),
                follows: rng.pick(&[true, false]),
                ..Camera::default()
            },
            steps: [5, 5],
            ..small_figure()
        };
        // A panic in the rasteriser does not say which scene it was.
        println!("seed {seed}");
        let mut session = Session::new(scene);
        let mut svg = Vec::new();
        figure.write(&mut session, Format::Svg, &mut svg, &NEVER, |_| {}).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        figure.write(&mut session, format, &mut io::sink(), &NEVER, |_| {}).unwrap();
    }
}

#[test]
fn scenes_of_extreme_geometry_can_be_drawn() {
    draw_extreme_scenes(25);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_scenes_of_extreme_geometry_can_be_drawn() {
    draw_extreme_scenes(1000);
}

#[test]
fn a_cancelled_export_says_so_by_its_kind() {
    let cancelled = Cancel::already_set();
    for format in [Format::Svg, Format::Png, Format::Gif] {
        let mut session = Session::new(seek_scene());
        let outcome = small_figure().write(&mut session, format, &mut io::sink(), &cancelled, |_| {});
        assert_eq!(kind_of(outcome), ErrorKind::Cancelled);
    }
    let table = RunTable { rows: Rows::Vehicles, last: 9, every: 1 };
    let outcome = table.write(&mut Run::new(seek_scene()), &mut io::sink(), &cancelled, |_| {});
    assert_eq!(kind_of(outcome), ErrorKind::Cancelled);
}

#[test]
fn an_animation_that_is_cancelled_halfway_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let cancel = Cancel::default();
    let after_a_frame = |_| cancel.set(true);
    let path = folder.path().join("seek.gif");
    let outcome = small_figure().save(&mut Session::new(seek_scene()), &path, &cancel, after_a_frame);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// The text for a car with a max force of 200, which is pushed by (150, 0) and then by (0, 200).
/// Its columns are closed up.
fn explanation_of_two_thrusts(combine: &str) -> String {
    let scene = format!(
        r#"
        [[group]]
        vehicles = [{{ position = [300, 200], velocity = [50, 0] }}]
        max_force = 200
        combine = "{combine}"

        [[group.behaviour]]
        kind = "thrust"
        name = "ahead"
        weight = 0.75

        [[group.behaviour]]
        kind = "thrust"
        name = "aside"
        angle = 90
        "#
    );
    let mut run = Run::new(Document::parse(&Origin::Nowhere, &scene).unwrap().playable(1).unwrap());
    run.compute_forces().unwrap();
    let breakdown = ForceBreakdown::of(&run.world, &run.solver, 0).unwrap();
    let text = explanation::as_text(&breakdown, &run.world);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn what_was_applied_is_shown_only_where_it_differs_from_the_weighted_force() {
    let text = explanation_of_two_thrusts("priority");
    assert!(text.contains("weighted force = 0.75 × limit(force, max force) (150, 0) aside"), "{text}");
    assert!(
        text.contains("(0, 200) applied = as much as max force leaves room for (0, 50) result"),
        "{text}"
    );
    assert!(!explanation_of_two_thrusts("sum").contains("applied"));
}

#[test]
fn the_total_is_shown_only_where_it_differs_from_the_force() {
    let cut = explanation_of_two_thrusts("sum");
    assert!(cut.contains("by sum total (150, 200) force = limit(total, max force) (120, 160)"), "{cut}");
    let whole = explanation_of_two_thrusts("priority");
    assert!(whole.contains("by priority force = total (150, 50) acceleration"), "{whole}");
}
