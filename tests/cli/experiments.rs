//! Sweeps over lists and over time, their plots, and what a figure can frame.

use crate::folder::{CART, WorkFolder, assert_contains};

const EXPERIMENT: &str = "[[experiment]]
vary = 'cart.mass'
values = [1, 2, 4]
measure = 'speed'
seconds = 1
seeds = 2
published = [[2, 49]]
source = 'Newton <b>& co'
";

fn with_a_cart() -> WorkFolder {
    let folder = WorkFolder::new();
    folder.write("a.toml", format!("{CART}{EXPERIMENT}"));
    folder
}

fn column(table: &str, name: &str) -> Vec<String> {
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let place = rows.next().unwrap().iter().position(|&cell| cell == name).unwrap();
    rows.map(|row| row[place].to_owned()).collect()
}

#[test]
fn a_sweep_takes_a_list_of_numbers_or_of_choices() {
    let folder = with_a_cart();
    let table = folder.succeeds("sweep a.toml --vary cart.mass=4,1,2 --seconds 1");
    assert_eq!(column(&table, "speed"), ["25", "100", "50"]);

    let table = folder
        .succeeds("sweep a.toml --vary cart.thrust.muted=true,false --vary world.edges=open,wrap --steps 10");
    assert_eq!(column(&table, "world.edges"), ["open", "wrap", "open", "wrap"]);
    assert_eq!(column(&table, "speed"), ["0", "0", "50", "50"]);
    folder.refuses("sweep a.toml --vary world.edges=open,warp", "wrap");
}

#[test]
fn a_sweep_takes_the_mean_least_or_most_since_a_time() {
    // From 0.6 s to 1 s, its speeds are 30, 35, 40, 45 and 50.
    let folder = with_a_cart();
    for (take, speed) in [("mean", "40"), ("least", "30"), ("most", "50")] {
        let table =
            folder.succeeds(&format!("sweep a.toml --vary cart.mass=2 --seconds 1 --take {take} --from 0.6"));
        assert_eq!(column(&table, "speed"), [speed]);
    }
    folder.refuses("sweep a.toml --vary cart.mass=2 --seconds 1 --take mean --from 2", "ends before 2 s");
    folder.refuses("sweep a.toml --vary cart.mass=2 --from 2", "--take");
}

#[test]
fn new_measures_come_after_every_older_column() {
    let folder = WorkFolder::new();
    let table = folder.succeeds("run sheepdog --steps 0 --measures");
    assert_contains(&table, ",no_way,in_zone_pen,flocks,");
}

#[test]
fn a_plot_with_nothing_to_vary_runs_the_scenes_experiment_and_sets_the_published_figure_beside_it() {
    let folder = with_a_cart();
    let summary = folder.succeeds("sweep a.toml --plot speed -o speed.svg");
    let expected = "cart.mass,speed,least,most,runs,published
1,100,100,100,2,
2,50,50,50,2,49
4,25,25,25,2,
";
    assert_eq!(summary, expected);
    let svg = folder.read_text("speed.svg");
    assert_contains(&svg, "Newton &lt;b&gt;&amp; co");
    assert_contains(&svg, "Speed (px/s)");
}

#[test]
fn a_plot_of_other_values_is_measured_as_the_scenes_experiment_is() {
    // After the experiment's one second, and not the usual ten, the speed is the force over the mass.
    let folder = with_a_cart();
    for vary in ["cart.mass=5", "cart.max_force=40"] {
        let summary = folder.succeeds(&format!("sweep a.toml --vary {vary} --plot speed -o speed.svg"));
        assert_eq!(column(&summary, "speed"), ["20"]);
        assert_eq!(column(&summary, "runs"), ["2"]);
    }
}

#[test]
fn a_plot_measures_the_group_whose_slider_it_is_unless_that_is_no_flock() {
    let folder = WorkFolder::new();
    for (vary, heading) in
        [("measurers.max_speed=99", "Measurers: Flocks"), ("falcon.max_speed=199", "Counters: Flocks")]
    {
        folder.succeeds(&format!("sweep starlings --vary {vary} --steps 1 --from 0 --plot flocks -o a.svg"));
        assert_contains(&folder.read_text("a.svg"), heading);
    }
    folder.refuses("sweep starlings --seconds 1 --plot flocks -o a.svg", "--from gives another");
}

#[test]
fn settings_that_grow_by_a_factor_have_a_logarithmic_axis() {
    let folder = with_a_cart();
    let has_a_tick_at_10 = |values: &str| {
        folder.succeeds(&format!("sweep a.toml --vary cart.mass={values} --plot order -o a.svg"));
        folder.read_text("a.svg").contains(">10<")
    };
    assert!(has_a_tick_at_10("1,3,30,300,1000"));
    assert!(!has_a_tick_at_10("1:1000:5"));
}

#[test]
fn published_points_are_left_off_a_plot_of_anything_else() {
    let folder = with_a_cart();
    folder.succeeds("sweep a.toml --vary cart.mass=1,2 --plot acceleration -o other.svg");
    assert!(!folder.read_text("other.svg").contains("Newton"));
}

#[test]
fn a_plot_gives_the_spread_over_its_seeds() {
    let folder = WorkFolder::new();
    let sweep = "sweep flocking --vary boids.count=30 --seeds 3 --steps 5";
    let mut orders: Vec<f32> =
        column(&folder.succeeds(sweep), "order").iter().map(|cell| cell.parse().unwrap()).collect();
    orders.sort_by(f32::total_cmp);

    let summary = folder.succeeds(&format!("{sweep} --plot order -o order.png"));
    let figure = |name| column(&summary, name)[0].parse::<f32>().unwrap();
    assert_eq!([figure("least"), figure("most")], [orders[0], orders[2]]);
    assert!((figure("order") - orders.iter().sum::<f32>() / 3.0).abs() < 1e-6);
    assert!(folder.read("order.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_plot_that_cannot_be_made_is_refused_with_the_cause() {
    let folder = with_a_cart();
    folder.refuses("sweep a.toml --plot speed", "-o FILE.svg");
    folder.refuses("sweep a.toml --plot sped -o a.svg", "speed");
    folder.refuses("sweep seek --plot speed -o a.svg", "--vary");
    folder.refuses(
        "sweep a.toml --vary cart.mass=1,2 --vary cart.radius=1:9:9 --plot speed -o a.svg",
        "6 curves",
    );
    assert!(!folder.path_of("a.svg").exists());
}

#[test]
fn a_figure_that_follows_a_cart_is_not_one_that_frames_where_it_began() {
    let folder = with_a_cart();
    let figure = |options: &str| {
        folder.succeeds(&format!("figure a.toml --step 30 -o a.svg {options}"));
        folder.read_text("a.svg")
    };
    let framed = figure("--frame -50,-50,50,50");
    assert!(framed == figure("--frame 50,50,-50,-50"));
    assert!(framed != figure(""));
    assert!(framed != figure("--frame -50,-50,50,50 --follow"));
    assert_eq!(folder.run("figure a.toml -o a.svg --frame 1,1,1,1").status, 2);
    folder.refuses("figure a.toml -o a.svg --follow 7", "no vehicle 7");
}

#[test]
fn a_figure_can_draw_the_trail_of_everyone_in_a_crowd() {
    let folder = WorkFolder::new();
    let line_count = |options: &str| {
        folder.succeeds(&format!("figure evacuation --step 50 -o a.svg {options}"));
        folder.read_text("a.svg").lines().count()
    };
    assert!(line_count("--trails") >= line_count("--set view.trails=false") + 100);
}
