//! On a projector, a force that jumps back and forth is a strobing arrow. No bundled scene or page may
//! have one, unless that is what it teaches.

use std::sync::Arc;

use rayon::prelude::*;

use crate::analysis::breakdown::ForceBreakdown;
use crate::files::bundled;
use crate::files::document::{Content, Document};
use crate::history::run::Run;
use crate::scene::data::Scene;
use crate::sim::cancel::NEVER;
use crate::sim::reversals::Reversals;

const SECONDS: f64 = 30.0;
const MAX_FOR_THE_SELECTED: usize = 10;
const MAX_FOR_THE_FIRST_DOZEN: usize = 40;
const DOZEN: usize = 12;
/// A murmuration takes minutes at its full size. Its world shrinks with it, so it stays as dense.
const LARGEST_QUICK_GROUP: usize = 2000;

/// Four failures, and the pages that show one again as A. Their B is the cure, and is not exempt.
const PAGES_THAT_TEACH_CHATTER: [&str; 7] = [
    "Two rules that overlap",
    "It never rests",
    "Two ways to sum",
    "Too long a step",
    "Two lengths of step",
    "A force that flickers",
    "Smoothing",
];

/// The reversals of one vehicle's arrows.
#[derive(Clone, Default)]
struct Arrows {
    result: Reversals,
    links: Vec<Reversals>,
}

impl Arrows {
    fn note(&mut self, breakdown: &ForceBreakdown, max_force: f32) {
        self.result.note(breakdown.force, max_force);
        self.links.resize_with(breakdown.links.len(), Reversals::default);
        for (reversals, (contribution, _)) in self.links.iter_mut().zip(&breakdown.links) {
            reversals.note(contribution.applied, max_force);
        }
    }

    fn counts(&self) -> Vec<usize> {
        [&self.result].into_iter().chain(&self.links).map(|reversals| reversals.count).collect()
    }
}

fn complaints_about(name: &str, scene: Scene) -> Vec<String> {
    let selected = scene.view.select;
    let mut ids: Vec<usize> = (0..scene.vehicle_count().min(DOZEN)).collect();
    if !ids.contains(&selected) {
        ids.push(selected);
    }
    let mut arrows = vec![Arrows::default(); ids.len()];
    let mut run = Run::new(Arc::new(scene));
    for _ in 0..run.steps_in(SECONDS) {
        run.compute_forces().unwrap();
        for (&id, arrows) in ids.iter().zip(&mut arrows) {
            // It may have left.
            let Some(breakdown) = ForceBreakdown::of(&run.world, &run.solver, id) else { continue };
            let scene = &run.world.scene;
            arrows.note(&breakdown, scene.view.large_force(scene.groups[breakdown.group].max_force));
        }
        run.integrate(&NEVER).unwrap();
    }

    let mut complaints = Vec::new();
    for (id, arrows) in ids.into_iter().zip(arrows) {
        let allowed = if id == selected { MAX_FOR_THE_SELECTED } else { MAX_FOR_THE_FIRST_DOZEN };
        let counts = arrows.counts();
        if counts.iter().any(|&count| count > allowed) {
            complaints
                .push(format!("{name}, vehicle {id}: the result and the links reverse {counts:?} times"));
        }
    }
    complaints
}

/// Every scene, every page, and the B of each page that compares.
fn everything_on_show() -> Vec<(String, Scene)> {
    let mut scenes = Vec::new();
    for name in bundled::names() {
        match Document::open(name.as_ref()).unwrap().content {
            Content::Scene(scene) => scenes.push((name.to_owned(), Scene::clone(&scene))),
            Content::Lesson(lesson) => {
                for page in lesson.pages.iter().filter(|page| page.has_scene()) {
                    scenes.push((page.title.clone(), Scene::clone(&page.prepared)));
                    if !page.compare.is_empty() {
                        scenes
                            .push((format!("{}, B", page.title), page.prepared.with(&page.compare).unwrap()));
                    }
                }
            }
            Content::Recording(_) => unreachable!("no recording is bundled"),
        }
    }
    scenes
}

fn assert_none_strobes(mut scenes: Vec<(String, Scene)>) {
    // Their rule has fresh noise in it at every step, so they draw no arrows.
    let is_noise = |scene: &Scene| scene.links().any(|link| ["vicsek", "couzin"].contains(&link.name()));
    scenes.retain(|(_, scene)| scene.view.arrows || !is_noise(scene));
    scenes.retain(|(name, _)| !PAGES_THAT_TEACH_CHATTER.contains(&name.as_str()));
    let complaints: Vec<String> =
        scenes.into_par_iter().flat_map(|(name, scene)| complaints_about(&name, scene)).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn no_arrow_strobes_unless_its_page_teaches_that() {
    let mut scenes = everything_on_show();
    for group in scenes.iter_mut().flat_map(|(_, scene)| &mut scene.groups) {
        group.count = group.count.min(LARGEST_QUICK_GROUP);
    }
    assert_none_strobes(scenes);
}

#[test]
#[ignore = "takes minutes"]
fn no_arrow_strobes_in_the_largest_flocks_at_their_full_size() {
    let mut scenes = everything_on_show();
    scenes.retain(|(_, scene)| scene.vehicle_count() > LARGEST_QUICK_GROUP);
    assert!(!scenes.is_empty());
    assert_none_strobes(scenes);
}

#[test]
fn the_pages_that_teach_chatter_do_strobe() {
    let scenes = everything_on_show();
    for title in PAGES_THAT_TEACH_CHATTER {
        let (_, scene) = scenes.iter().find(|(name, _)| name == title).expect(title);
        assert!(!complaints_about(title, scene.clone()).is_empty(), "{title} holds still");
    }
}
