//! A sweep's chart can be read in any frame, however far its runs have come.

use glam::{Vec2, vec2};

use super::chart::compose;
use super::legibility_tests::words_in;
use crate::math::random::Seed;
use crate::math::rect::Region;
use crate::teaching::graph::{Curve, Graph, Point};

/// In points. The boxes of neighbouring words may share this much, and their letters still not touch.
const SLACK: f32 = 1.0;

fn graph_of(runs: &[Vec2]) -> Graph {
    let points = runs.iter().map(|&at| Point { runs: vec![(0, at)] }).collect();
    Graph {
        x_label: "Density (/m²)".to_owned(),
        y_label: "Speed (m/s)".to_owned(),
        categories: Vec::new(),
        planned: Vec::new(),
        curves: vec![Curve { name: String::new(), points }],
        published: runs.iter().take(1).copied().collect(),
        source: "real people, in the Jülich experiments".to_owned(),
        caption: "The mean from 10 s to 20 s. The line is the mean of 3 seeds.".to_owned(),
    }
}

#[test]
fn no_words_of_a_chart_overlap_or_leave_its_frame() {
    let mut rng = Seed(3).rng();
    for _ in 0..3000 {
        let frame =
            Region { min: Vec2::ZERO, max: vec2(rng.between(280.0, 700.0), rng.between(90.0, 400.0)) };
        let size = rng.between(12.0, 21.0).min(frame.size().min_element() / 16.0).max(12.0);
        let most = 10_f32.powf(rng.between(-1.0, 3.0));
        let count = rng.between(0.0, 6.0) as usize;
        let runs: Vec<Vec2> =
            (0..count).map(|_| vec2(rng.between(0.0, most), rng.between(-0.1, 2.0))).collect();

        let words = words_in(&compose(&graph_of(&runs), frame, size).picture);
        for (place, word) in words.iter().enumerate() {
            let room = word.room.grown(-SLACK);
            let what = format!("`{}` in {} with {runs:?}", word.text, frame.size());
            assert!(frame.contains(room.min) && frame.contains(room.max), "{what} is cut");
            for other in &words[..place] {
                assert!(!room.overlaps(&other.room.grown(-SLACK)), "{what} is on `{}`", other.text);
            }
        }
    }
}
