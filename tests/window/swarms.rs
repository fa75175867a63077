//! The two ways to draw a swarm, as they come out on the screen.

use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

use crate::driver::{Desktop, Window, pair, wait_for};
use crate::program;

/// A red crowd at rest, in a corner, so that a picture that is flipped or shifted would show.
const SCENE: &str = "
[world]
size = [1000, 600]
[[group]]
name = 'selected'
vehicles = [{ position = [900, 500] }]
[[group]]
name = 'crowd'
count = 5000
radius = 1
max_speed = 0
colour = '#ff0000'
spawn = [[100, 50], [300, 150]]
";

/// The least and the greatest x and y of the red pixels in the world.
fn red_extent(window: &Window) -> Option<[f64; 4]> {
    let state = window.settle();
    let [left, top] = pair(&state["origin"]);
    let scale = state["scale"].as_f64().unwrap();
    let [width, height] = [1000.0, 600.0].map(|side: f64| (side * scale) as u16);
    let (server, _) = x11rb::connect(Some(&window.desktop.display)).unwrap();
    let request =
        server.get_image(ImageFormat::Z_PIXMAP, window.id(), left as i16, top as i16, width, height, !0);
    let image = request.unwrap().reply().unwrap();

    let mut extent: Option<[f64; 4]> = None;
    for (place, &[blue, green, red, _]) in image.data.as_chunks().0.iter().enumerate() {
        if red > 200 && green < 60 && blue < 60 {
            let x = (place % usize::from(width)) as f64 / scale;
            let y = (place / usize::from(width)) as f64 / scale;
            let [min_x, min_y, max_x, max_y] = extent.unwrap_or([x, y, x, y]);
            extent = Some([min_x.min(x), min_y.min(y), max_x.max(x), max_y.max(y)]);
        }
    }
    extent
}

#[test]
#[ignore = "needs Xvfb"]
fn a_swarm_is_drawn_where_it_is_by_instancing_and_as_a_bitmap() {
    for way in ["instances", "bitmap"] {
        let desktop = Desktop::start();
        std::fs::write(desktop.home.path().join("scene.toml"), SCENE).unwrap();
        let mut program = program();
        program.env("STEERLAB_SWARM", way);
        let window = Window::open_on(desktop, program, "scene.toml");
        let extent = wait_for("the crowd is on the screen", || red_extent(&window));
        for (found, expected) in extent.into_iter().zip([100.0, 50.0, 300.0, 150.0]) {
            assert!((found - expected).abs() < 6.0, "{way}: {extent:?}");
        }
    }
}
