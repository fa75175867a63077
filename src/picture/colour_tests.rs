//! The behaviours that share a scene must be easy to tell apart.

use super::legibility_tests::scenes;
use super::link_colours::LinkColours;
use super::primitives::theme::ColourRole;
use crate::behaviours::catalogue::Behaviour;
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::link::Link;

#[track_caller]
fn assert_colours_apart(scene: &Scene) {
    let colours = LinkColours::of(scene);
    let links: Vec<&Link> = scene.links().collect();
    for (index, one) in links.iter().enumerate() {
        for other in links[..index].iter().filter(|other| other.name() != one.name()) {
            let distinctness = colours.get(one).distinctness_from(colours.get(other));
            let have_own_colours = one.settings.colour.is_some() && other.settings.colour.is_some();
            assert!(distinctness >= 1.0 || have_own_colours, "{} is like {}", one.name(), other.name());
        }
    }
}

fn scene_of(kinds: &[&str]) -> Scene {
    let chain = kinds.iter().map(|kind| Link::of_kind(kind).unwrap()).collect();
    Scene { groups: vec![Group { chain, ..Group::default() }], ..Scene::default() }
}

#[test]
fn behaviours_that_share_a_scene_differ_in_colour_for_the_colour_blind_too() {
    for scene in scenes() {
        assert_colours_apart(&scene);
    }
    for first in Behaviour::KINDS {
        for second in Behaviour::KINDS {
            assert_colours_apart(&scene_of(&[first, second, "contain"]));
            assert_colours_apart(&scene_of(&[
                first,
                second,
                "separation",
                "cohesion",
                "alignment",
                "avoid_obstacles",
            ]));
        }
    }
}

#[test]
fn the_four_fixed_colours_never_give_way() {
    let scene = scene_of(&[
        "flee",
        "arrive",
        "match_velocity",
        "separation",
        "cohesion",
        "alignment",
        "avoid_obstacles",
    ]);
    for link in scene.links().skip(3) {
        assert_eq!(ColourRole::of_link(link, &scene), ColourRole::named(link.behaviour.kind()));
    }
}
