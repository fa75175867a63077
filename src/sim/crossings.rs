//! How many have crossed a line and when, and the flow that this comes to.

use std::sync::Arc;

/// With more marks than this, each two become one.
const MAX_MARKS: usize = 512;
/// A flow is taken from the first of these tenths of the crossings to the second. That leaves out the
/// first few, who meet no crowd, and the stragglers.
const STEADY_TENTHS: [i64; 2] = [1, 9];

/// Of one line by one group.
#[derive(Clone, Debug, Default)]
pub struct Crossings {
    /// One way counts as positive, and the other as negative.
    net: i64,
    /// Oldest first.
    marks: Arc<Vec<Mark>>,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    time: f64,
    net: i64,
}

impl Crossings {
    /// In whichever direction most have gone.
    pub fn count(&self) -> usize {
        self.net.unsigned_abs() as usize
    }

    pub(super) fn add(&mut self, time: f64, net: i64) {
        self.net += net;
        let marks = Arc::make_mut(&mut self.marks);
        if marks.len() == MAX_MARKS {
            let merged = |pair: &[Mark]| Mark { time: pair[1].time, net: pair[0].net + pair[1].net };
            *marks = marks.chunks_exact(2).map(merged).collect();
        }
        marks.push(Mark { time, net });
    }

    pub(super) fn bytes(&self) -> usize {
        self.marks.capacity() * size_of::<Mark>()
    }
}

/// Crossings a second, of them all together. Nothing, until there have been two at different times.
pub fn flow<'a>(all: impl Iterator<Item = &'a Crossings>) -> Option<f32> {
    let mut marks = Vec::new();
    for crossings in all {
        let forward = crossings.net.signum();
        marks.extend(crossings.marks.iter().map(|mark| Mark { net: mark.net * forward, ..*mark }));
    }
    marks.sort_by(|a, b| a.time.total_cmp(&b.time));
    let mut total = 0;
    for mark in &mut marks {
        total += mark.net;
        mark.net = total;
    }
    let [first, last] = STEADY_TENTHS.map(|tenths| marks.iter().find(|mark| mark.net * 10 >= total * tenths));
    let (first, last) = first.zip(last)?;
    let seconds = last.time - first.time;
    (seconds > 0.0).then(|| ((last.net - first.net) as f64 / seconds) as f32)
}
