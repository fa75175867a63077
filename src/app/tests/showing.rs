//! Left alone in the window for a minute, every bundled scene goes on showing its idea.

use crate::analysis::breakdown::ForceBreakdown;
use crate::app::action::Action;
use crate::app::headless::Headless;
use crate::app::state::playback::SPEEDS;
use crate::files::bundled;
use crate::files::document::Document;
use crate::model::environment::bounds::Edges;
use crate::params::Value;
use crate::scene::data::Scene;
use crate::sim::world::World;

/// A force below this share of the max force is too short an arrow to see.
const VISIBLE: f32 = 0.08;
/// Well inside the world is this share of its height from every edge.
const WELL_INSIDE: f32 = 0.08;

const MODES: [(&str, &[&str]); 9] = [
    ("seek", &["seek"]),
    ("flee", &["flee"]),
    ("pursue", &["pursue"]),
    ("evade", &["evade"]),
    ("arrive", &["arrive"]),
    ("wander", &["wander"]),
    ("flowfield", &["follow_flow"]),
    ("path", &["follow_path"]),
    ("flocking", &["separation", "cohesion", "alignment"]),
];

/// The link that each other scene teaches, and the least share of the second half-minute for which it
/// shows. That is low where the idea is to act only now and then, at a corner or a near miss.
const OTHERS: &[(&str, &str, f32)] = &[
    ("alignment", "alignment", 0.3),
    ("bodies", "arrive", 0.3),
    ("braking", "arrive", 0.3),
    ("circle-swap", "orca", 0.1),
    ("cohesion", "cohesion", 0.5),
    ("collisions", "avoid_collisions", 0.1),
    ("containment", "contain", 0.3),
    ("context", "context", 0.15),
    // Its idea is that the pushes cancel.
    ("corridor", "social_force", 0.0),
    ("couzin", "couzin", 0.5),
    ("crowd-path", "follow_path", 0.3),
    ("cup", "avoidance", 0.5),
    ("evacuation", "social_force", 0.5),
    ("exercise-pursuit", "pursuer", 0.5),
    ("foraging", "wander", 0.1),
    ("formation", "formation", 0.05),
    ("four-bugs", "seek", 0.1),
    ("four-forces", "cohesion", 0.5),
    ("gathering", "arrive", 0.5),
    ("guard", "pursue", 0.05),
    ("hide", "hide", 0.15),
    // Its idea is a straight line, which takes no force.
    ("intercept", "pursue", 0.0),
    ("interpose", "interpose", 0.5),
    ("lane-keeping", "keep_lane", 0.5),
    ("lanes", "social_force", 0.05),
    ("leader", "follow_leader", 0.5),
    ("match-velocity", "match_velocity", 0.5),
    ("maze", "navigate", 0.3),
    ("maze-field", "follow_flow", 0.3),
    ("murmuration", "separation", 0.5),
    ("obstacles", "avoidance", 0.25),
    ("orbiting", "seek", 0.5),
    ("parking-lot", "arrive", 0.3),
    ("patrol", "follow_path", 0.3),
    ("predator", "pursue", 0.5),
    ("queuing", "queue", 0.5),
    ("room", "avoidance", 0.5),
    ("script-flock", "separation", 0.5),
    ("script-lane", "lane", 0.5),
    ("script-orbit", "orbit", 0.5),
    ("separation", "separation", 0.5),
    ("sheepdog", "flee", 0.3),
    ("spring", "arrive", 0.25),
    ("starlings", "cohesion", 0.5),
    ("stopping", "seek", 0.5),
    ("terrain", "follow_flow", 0.5),
    ("thrust", "thrust", 0.5),
    ("turning-circle", "thrust", 0.5),
    ("turret", "face", 0.25),
    ("vicsek", "vicsek", 0.5),
    ("wall-following", "follow_wall", 0.2),
];

/// It has no idea of its own, and what is built on it should not inherit one.
const BLANK: &str = "sandbox";

/// The world and the selected vehicle, as each frame showed them.
struct Minute(Vec<(World, ForceBreakdown)>);

impl Minute {
    fn of(name: &str, settings: &[(&str, f64)], speed: f64) -> Self {
        let scene = Document::open(name.as_ref()).unwrap().playable(1).unwrap().scene;
        let settings: Vec<_> =
            settings.iter().map(|&(address, number)| (address.to_owned(), Value::Number(number))).collect();
        let mut window = Headless::of_scene(Scene::with(&scene, &settings).unwrap());
        window.frame_time = 0.1;
        window.app.apply(Action::SetSpeed(SPEEDS.iter().position(|&listed| listed == speed).unwrap()));
        let mut frames = Vec::new();
        while window.world().time < 60.0 {
            window.run(Vec::new());
            if let Some(selected) = &window.state().frame.main.selected {
                frames.push((window.world().clone(), selected.clone()));
            }
        }
        Self(frames)
    }

    fn share(&self, is_so: impl Fn(&World, &ForceBreakdown) -> bool) -> f32 {
        let count = self.0.iter().filter(|(world, selected)| is_so(world, selected)).count();
        count as f32 / self.0.len() as f32
    }

    fn share_showing(&self, link: &str) -> f32 {
        self.share(|world, selected| {
            let group = &world.scene.groups[selected.group];
            selected.links.iter().any(|(contribution, _)| {
                let is_turning = selected.turn_of(contribution.link).is_some() && is_spinning(selected);
                let large_force = world.scene.view.large_force(group.max_force);
                let is_visible = is_turning || contribution.applied.length() >= VISIBLE * large_force;
                group.chain[contribution.link].name() == link && is_visible
            })
        })
    }

    /// `room` is a share of the world's height. A world that wraps has no edge to keep away from.
    fn stays_inside_by(&self, room: f32) -> bool {
        self.0.iter().all(|(world, selected)| {
            let bounds = world.environment.bounds;
            let inside = bounds.region().grown(-room * bounds.size.y);
            bounds.edges == Edges::Wrap || inside.contains(selected.body.position)
        })
    }
}

/// By over 5° a second.
fn is_spinning(ship: &ForceBreakdown) -> bool {
    ship.controls.spin.abs() > 5.0
}

fn assert_mode_shows(name: &str, settings: &[(&str, f64)], least_share: f32) {
    let minute = Minute::of(name, settings, if settings.is_empty() { 1.0 } else { 2.0 });
    let (_, links) = MODES.iter().find(|(listed, _)| *listed == name).unwrap();
    for link in *links {
        let share = minute.share_showing(link);
        assert!(share >= least_share, "{name} {settings:?} shows {link} for {share} of the time");
    }
    assert!(minute.stays_inside_by(WELL_INSIDE), "{name} {settings:?} nears the edge");
    assert!(minute.share_showing("contain") <= 0.02, "{name} {settings:?} leans on contain");
}

#[test]
fn each_mode_shows_its_force_for_most_of_a_minute_and_keeps_away_from_the_edge() {
    for (name, _) in bundled::MODES.files {
        assert_mode_shows(name, &[], 0.6);
    }
}

#[test]
fn the_modes_show_their_force_for_half_of_the_time_with_other_seeds_and_sliders() {
    let cases = [
        ("seek", "world.seed", 2.0),
        ("seek", "car.max_speed", 120.0),
        ("seek", "car.max_force", 500.0),
        ("arrive", "world.seed", 2.0),
        ("arrive", "car.arrive.slowing_radius", 70.0),
        ("flee", "car.max_speed", 220.0),
        ("flee", "car.max_force", 150.0),
        ("flee", "car.flee.panic_radius", 450.0),
        ("evade", "evader.evade.max_prediction", 0.3),
        ("pursue", "target.speed", 150.0),
    ];
    for (name, address, value) in cases {
        assert_mode_shows(name, &[(address, value)], 0.5);
    }
}

#[test]
fn flee_is_also_seen_to_coast() {
    let coasting = Minute::of("flee", &[], 4.0).share(|_, selected| selected.force.length() == 0.0);
    assert!(coasting >= 0.15, "{coasting}");
}

#[test]
fn the_two_vehicles_of_evade_are_never_drawn_as_one_nor_those_of_pursue_at_the_start() {
    let are_apart = |world: &World| {
        let gap = world.body(0).unwrap().position.distance(world.body(1).unwrap().position);
        gap > 3.0 * world.scene.groups[0].radius
    };
    assert_eq!(Minute::of("evade", &[], 4.0).share(|world, _| are_apart(world)), 1.0);
    assert!(are_apart(Headless::open("pursue").world()));
}

fn complaints_about(name: &str) -> Vec<String> {
    let Some(&(_, link, least_share)) = OTHERS.iter().find(|(listed, ..)| *listed == name) else {
        return vec![format!("list what `{name}` shows in {}", file!())];
    };
    // The full flocks would make the test slow.
    let smaller: &[(&str, f64)] = match name {
        "murmuration" => &[("starlings.count", 500.0)],
        "vicsek" => &[("birds.count", 60.0)],
        "script-flock" => &[("boids.count", 40.0)],
        _ => &[],
    };
    let mut minute = Minute::of(name, smaller, 4.0);
    let mut complaints = Vec::new();
    if !minute.stays_inside_by(0.0) {
        complaints.push(format!("{name} leaves the world"));
    }
    minute.0.retain(|(world, _)| world.time >= 30.0);
    let showing = minute.share_showing(link);
    if showing < least_share {
        complaints.push(format!("{name} shows {link} for {showing} of the time"));
    }
    let moving = minute.share(|world, selected| {
        let max_speed = world.scene.groups[selected.group].max_speed;
        selected.body.velocity.length() > 0.05 * max_speed || is_spinning(selected)
    });
    if moving < 0.5 {
        complaints.push(format!("{name} moves for {moving} of the time"));
    }
    complaints
}

#[test]
fn every_other_scene_still_moves_and_shows_its_force_after_half_a_minute() {
    let mut names: Vec<&str> =
        bundled::TOPICS.iter().flat_map(|topic| topic.files).map(|file| file.0).collect();
    names.retain(|name| *name != BLANK && (cfg!(feature = "script") || !is_scripted(name)));
    let complaints: Vec<String> = names.into_iter().flat_map(complaints_about).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn a_chase_starts_over_within_half_a_second_of_its_last_catch() {
    for name in ["intercept", "four-bugs"] {
        let minute = Minute::of(name, &[], 4.0);
        let is_long_over = |world: &World| {
            let half_a_second_ago = (world.time - world.began - 0.5) as f32;
            world.groups.iter().all(|group| group.stats.arrival.is_some_and(|time| time < half_a_second_ago))
        };
        assert_eq!(minute.share(|world, _| is_long_over(world)), 0.0, "{name}");
    }
}

fn is_scripted(name: &str) -> bool {
    bundled::text(name).unwrap().contains("kind = \"script\"")
}

#[test]
fn no_caption_is_longer_than_86_characters() {
    for topic in [&bundled::MODES].into_iter().chain(&bundled::TOPICS) {
        for (name, text) in topic.files {
            let about = text.lines().find_map(|line| line.strip_prefix("about = ")).unwrap();
            assert!(about.trim_matches('"').chars().count() <= 86, "{name}");
        }
    }
}
