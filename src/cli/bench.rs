//! `steerlab bench`

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use glam::Vec2;

use crate::files::document::{Document, Origin};
use crate::files::{Error, scene_reader};
use crate::model::noise::Key;
use crate::model::solids::Obstacle;
use crate::sim::group::Link;
use crate::sim::limits::thousands;
use crate::sim::run::{NEVER, Run};
use crate::sim::scene::Scene;
use crate::sim::timeline::{Moment, Timeline};

#[derive(clap::Args)]
pub struct Bench {
    /// Also run a million boids, and 100,000 for a simulated minute
    #[arg(long)]
    long: bool,
    /// How many threads the parallel rows use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

/// The benchmark flock at the same density for any count.
fn flock(count: usize) -> Result<Scene, Error> {
    let mut scene =
        scene_reader::parse("benchmark", include_str!("../../assets/benchmark.toml"), &Origin::Nowhere)?;
    scene.groups[0].count = count;
    scene.world.size = Vec2::splat(19.817 * (count as f32).sqrt());
    Ok(scene)
}

fn bundled(name: &str) -> Result<Scene, Error> {
    Ok((*Document::open(name.as_ref())?.playable(1)?.scene).clone())
}

/// Seconds a step, over `steps` that follow `skipped`.
fn step_time(scene: Scene, threads: usize, skipped: u64, steps: u64) -> io::Result<f64> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
    pool.install(|| {
        let mut run = Run::new(Arc::new(scene));
        run.play_to(skipped).map_err(Error::from)?;
        let start = Instant::now();
        run.play_to(skipped + steps).map_err(Error::from)?;
        Ok(start.elapsed().as_secs_f64() / steps as f64)
    })
}

impl Bench {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = self.threads.map_or(rayon::current_num_threads(), usize::from);
        writeln!(
            out,
            "{:<50}{:>8}{:>12}{:>14}{:>10}",
            "Stepping", "threads", "ms a step", "ns a vehicle", "steps/s"
        )?;
        let mut row = |name: &str, scene: Scene, threads: usize, skipped: u64, steps: u64| {
            let count = scene.vehicle_count();
            let time = step_time(scene, threads, skipped, steps)?;
            let name = format!("{} {name}", thousands(count));
            writeln!(
                out,
                "{name:<50}{threads:>8}{:>12.3}{:>14.0}{:>10.0}",
                time * 1e3,
                time * 1e9 / count as f64,
                1.0 / time
            )
        };
        row("boids", flock(120)?, all, 0, 3000)?;
        row("boids", flock(10_000)?, 1, 0, 300)?;
        row("boids", flock(100_000)?, 1, 0, 300)?;
        row("boids", flock(100_000)?, all, 0, 300)?;
        if self.long {
            row("boids", flock(1_000_000)?, 1, 0, 300)?;
            row("boids after 60 s", flock(100_000)?, all, 3600, 300)?;
        }
        for threads in [1, all] {
            let mut clump = flock(10_000)?;
            clump.world.size = Vec2::splat(30.0);
            row("boids inside one radius", clump, threads, 0, 10)?;
        }
        for rocks in [1, 1000] {
            let (mut scene, mut dice) = (flock(10_000)?, Key(1).dice());
            let mut rock = || Obstacle {
                position: Vec2::new(dice.between(0.0, 1981.0), dice.between(0.0, 1981.0)),
                radius: 8.0,
                points: Vec::new(),
            };
            scene.obstacles = (0..rocks).map(|_| rock()).collect();
            scene.groups[0].chain.push(Link::of_kind("avoid_obstacles").map_err(Error::from)?);
            row(&format!("boids avoiding {} obstacles", thousands(rocks)), scene, 1, 0, 60)?;
        }
        row("scripted flockers", bundled("script-flock")?, all, 300, 300)?;
        frames(out)
    }
}

fn frames(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n{:<50}{:>20}{:>24}",
        "A frame of the window, without rasterising", "ms to step", "ms to build"
    )?;
    let mut swarm = bundled("murmuration")?;
    swarm.groups[0].count = 100_000;
    let modes =
        crate::files::bundled::MODES.files.iter().map(|(name, _)| Ok::<_, Error>((*name, bundled(name)?)));
    for scene in modes.chain([Ok(("murmuration of 100,000", swarm))]) {
        let (name, scene) = scene?;
        let (step, build) = crate::app::frame_cost(scene);
        writeln!(out, "{name:<50}{:>20.2}{:>24.2}", step * 1e3, build * 1e3)?;
    }

    let mut timeline = Timeline::new(Arc::new(bundled("flocking")?));
    timeline.seek(Moment::Step(7200), &NEVER).ok();
    let seek = |step| {
        let start = Instant::now();
        timeline.seek(Moment::Step(step), &NEVER).ok();
        start.elapsed().as_secs_f64()
    };
    let slowest = (1..60).rev().map(|it| it * 119).map(seek).fold(0.0, f64::max);
    writeln!(out, "\nThe slowest of 59 seeks in two minutes of flocking: {:.1} ms", slowest * 1e3)
}
