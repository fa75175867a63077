//! A claim that cannot fail proves nothing. So each behaviour that a bundled scene or page teaches is
//! muted in turn, and one of the claims must then fail.

use rayon::prelude::*;

use crate::files::bundled;
use crate::files::document::{Content, Document};
use crate::scene::claim::Claim;
use crate::scene::data::Scene;

/// Each scene, and the names of the links that it teaches. Those that only play a part are left out.
const SCENES: &[(&str, &[&str])] = &[
    ("alignment", &["alignment"]),
    ("arrive", &["arrive"]),
    ("bodies", &["arrive", "face_forward"]),
    ("braking", &["arrive"]),
    ("circle-swap", &["orca", "avoid_collisions"]),
    ("cohesion", &["cohesion"]),
    ("collisions", &["avoid_collisions"]),
    ("containment", &["contain"]),
    ("context", &["context", "seek", "avoidance"]),
    ("corridor", &["social_force"]),
    ("couzin", &["couzin"]),
    ("crowd-path", &["follow_path", "separation", "avoid_collisions"]),
    ("cup", &["avoidance", "seek"]),
    ("evacuation", &["social_force"]),
    ("evade", &["evade", "flee"]),
    ("flee", &["flee"]),
    ("flocking", &["separation", "cohesion", "alignment", "avoidance"]),
    ("flowfield", &["follow_flow"]),
    ("foraging", &["to_food", "to_nest"]),
    ("formation", &["formation"]),
    ("four-bugs", &["seek"]),
    ("four-forces", &["separation", "cohesion", "alignment", "avoidance"]),
    ("gathering", &["arrive", "separation"]),
    ("guard", &["follow_path", "pursue", "navigate"]),
    ("hide", &["hide"]),
    ("intercept", &["pursue", "seek"]),
    ("interpose", &["interpose"]),
    ("lane-keeping", &["seek", "keep_lane"]),
    ("lanes", &["social_force"]),
    ("leader", &["follow_leader", "separation"]),
    ("match-velocity", &["match_velocity"]),
    ("maze", &["navigate"]),
    ("maze-field", &["follow_flow"]),
    ("murmuration", &["separation", "cohesion", "alignment", "evade"]),
    ("obstacles", &["avoidance"]),
    ("orbiting", &["seek"]),
    ("parking-lot", &["arrive"]),
    ("path", &["follow_path"]),
    ("patrol", &["follow_path"]),
    ("predator", &["pursue", "evade"]),
    ("pursue", &["pursue", "seek"]),
    ("queuing", &["queue"]),
    ("room", &["avoidance"]),
    ("sandbox", &["arrive"]),
    ("script-flock", &["separation", "cohesion", "alignment"]),
    ("script-lane", &["lane"]),
    ("script-orbit", &["orbit"]),
    ("seek", &["seek"]),
    ("separation", &["separation"]),
    ("sheepdog", &["flee", "cohesion"]),
    ("spring", &["arrive"]),
    ("starlings", &["cohesion", "alignment"]),
    ("stopping", &["seek"]),
    ("terrain", &["follow_flow"]),
    ("thrust", &["thrust"]),
    ("turning-circle", &["thrust"]),
    ("turret", &["face", "match_facing"]),
    ("vicsek", &["vicsek"]),
    ("wall-following", &["follow_wall"]),
    ("wander", &["wander"]),
];

/// Its claim fails until a student has solved it, so it is muted with a solution in place.
const EXERCISE: &str = "exercise-pursuit";
const SOLUTION: &str = include_str!("../../../tests/fixtures/solutions/pursuer.rhai");

/// The same for each page of the lessons, by its title.
const PAGES: &[(&str, &[&str])] = &[
    ("Which one leads?", &["alignment"]),
    ("One force", &["seek"]),
    ("Overshoot", &["seek"]),
    ("Arrive", &["arrive"]),
    ("Seek races pursue", &["pursue", "seek"]),
    ("How long can you escape the pursuer?", &["pursue"]),
    ("Flee", &["flee"]),
    ("Wander: a point that creeps", &["wander"]),
    ("Flow field: the floor knows the way", &["follow_flow"]),
    ("Path: look ahead, and steer back", &["follow_path"]),
    ("Obstacle avoidance", &["avoidance"]),
    ("Rule one: keep apart", &["separation"]),
    ("Rule two: stay together", &["cohesion"]),
    ("Rule three: alignment", &["alignment"]),
    ("Three rules, and a least speed", &["separation", "cohesion", "alignment"]),
    ("The doorway", &["queue"]),
    ("Twenty thousand starlings", &["separation"]),
    ("Braking too late", &["arrive"]),
    ("Two ways to slow down", &["arrive"]),
    ("Orbiting", &["seek"]),
    ("Speed and turning", &["seek"]),
    ("Forces that cancel", &["seek", "avoidance"]),
    ("Adding, or choosing", &["context"]),
    ("It never rests", &["arrive"]),
    ("Two ways to sum", &["arrive", "separation"]),
    ("The cup", &["avoidance", "seek"]),
    ("A map of arrows", &["follow_flow"]),
    ("Too long a step", &["arrive"]),
    ("Two lengths of step", &["arrive"]),
    ("The stalled flock", &["alignment", "cohesion"]),
    ("Two flocks", &["alignment"]),
    ("A force that flickers", &["follow_path"]),
    ("Smoothing", &["follow_path"]),
    ("The corner", &["avoidance"]),
    ("Two ways to pick a side", &["avoidance"]),
    ("A fixed prediction", &["pursue"]),
    ("Two ways to predict", &["pursue"]),
    ("Force and mass", &["thrust"]),
    ("A rule of the game", &["thrust"]),
    ("Stopping distance", &["seek"]),
    ("The turning circle", &["thrust"]),
    ("A damped spring", &["arrive"]),
    ("Pursuit curves", &["pursue", "seek"]),
    ("Four bugs", &["seek"]),
    ("Three layers", &["follow_path"]),
    ("One chain, four bodies", &["arrive"]),
    ("A tight space", &["arrive"]),
    ("Turning by torque", &["face"]),
    ("States", &["pursue"]),
    ("Two rules that overlap", &["pursue"]),
    ("Pen the flock", &["flee"]),
    ("A route", &["navigate"]),
    ("Trusting the guess", &["navigate"]),
    ("One search, or one each", &["navigate"]),
    ("All three at once", &["to_food"]),
    ("Do real animals do this?", &["alignment"]),
    ("One rule is enough", &["vicsek"]),
    ("Order melts", &["vicsek"]),
    ("Three zones", &["couzin"]),
    ("Swarm, mill, school", &["couzin"]),
    ("Count, or measure?", &["alignment"]),
    ("Everyone crosses", &["orca"]),
    ("Too polite", &["orca"]),
    ("Two crowds meet", &["social_force"]),
    ("A wider door", &["social_force"]),
    ("Where the model misses", &["social_force"]),
];

fn open(name: &str) -> Content {
    Document::open(name.as_ref()).unwrap().content
}

fn taught_by(table: &[(&str, &'static [&'static str])], name: &str) -> &'static [&'static str] {
    match table.iter().find(|(listed, _)| *listed == name) {
        Some((_, taught)) if !taught.is_empty() => taught,
        _ => panic!("list what `{name}` teaches in {}", file!()),
    }
}

/// Takes the weight of each link of this name to 0. Setting `muted` would also take away the link's
/// mark and target, and a claim could then fail merely for want of a figure.
fn muted(scene: &Scene, name: &str) -> Scene {
    let mut scene = scene.clone();
    assert!(scene.links().any(|link| link.name() == name), "{} has no link `{name}`", scene.title);
    for group in &mut scene.groups {
        for link in &mut group.chain {
            if link.name() == name {
                link.settings.weight = 0.0;
            }
        }
    }
    scene
}

fn all_hold(claims: &[Claim], scene: &Scene) -> bool {
    claims.iter().all(|claim| claim.judge(scene).unwrap().holds)
}

/// Those with a control for this link come first. They fail soon, while a flock that has collapsed is
/// very slow to run through the others.
fn likeliest_to_fail_first(claims: &[Claim], link: &str) -> Vec<Claim> {
    let mut claims = claims.to_vec();
    claims.sort_by_key(|claim| !claim.control.iter().any(|(address, _)| address.contains(link)));
    claims
}

/// A complaint for each taught behaviour that the claims do not miss.
fn unmissed(name: &str, taught: &[&str], claims: &[Claim], scene: &Scene) -> Vec<String> {
    let survives = |link: &str| all_hold(&likeliest_to_fail_first(claims, link), &muted(scene, link));
    let survivors = taught.par_iter().filter(|link| survives(link));
    survivors.map(|link| format!("{name}: every claim holds without {link}")).collect()
}

#[test]
fn muting_what_a_scene_teaches_fails_one_of_its_claims() {
    let mut complaints = Vec::new();
    for name in bundled::names() {
        if let Content::Scene(scene) = open(name)
            && name != EXERCISE
            // A task fails as it starts, which `tests/cli/marking.rs` holds it to.
            && scene.task.is_none()
        {
            complaints.extend(unmissed(name, taught_by(SCENES, name), &scene.claims, &scene));
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn muting_what_a_page_teaches_fails_one_of_its_claims() {
    let mut complaints = Vec::new();
    for name in bundled::names() {
        let Content::Lesson(lesson) = open(name) else { continue };
        for page in lesson.pages.iter().filter(|page| page.has_scene()) {
            let taught = taught_by(PAGES, &page.title);
            complaints.extend(unmissed(&page.title, taught, &page.claims, &page.prepared));
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn muting_a_solution_of_the_exercise_fails_its_claim() {
    let Content::Scene(starter) = open(EXERCISE) else { panic!("{EXERCISE} is a scene") };
    let source = ("fox.pursuer.source".to_owned(), crate::params::Value::Text(SOLUTION.to_owned()));
    let solved = starter.with(&[source]).unwrap();
    assert!(all_hold(&solved.claims, &solved));
    assert!(!all_hold(&solved.claims, &muted(&solved, "pursuer")));
}
