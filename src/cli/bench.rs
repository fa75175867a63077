//! `steerlab bench`

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use glam::Vec2;

use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::scene_reader;
use crate::history::run::Run;
use crate::history::timeline::{Moment, Timeline};
use crate::math::random::Seed;
use crate::model::environment::solids::Obstacle;
use crate::scene::data::Scene;
use crate::scene::group::Link;
use crate::sim::cancel::NEVER;
use crate::text::thousands;

/// Cases that are compared take this many turns, so that a machine's slow spells fall on them all.
const TURNS: u64 = 10;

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

fn clump() -> Result<Scene, Error> {
    let mut scene = flock(10_000)?;
    scene.world.size = Vec2::splat(30.0);
    Ok(scene)
}

fn among_rocks(count: usize) -> Result<Scene, Error> {
    let (mut scene, mut rng) = (flock(10_000)?, Seed(1).rng());
    let mut rock = || Obstacle {
        position: Vec2::new(rng.between(0.0, 1981.0), rng.between(0.0, 1981.0)),
        radius: 8.0,
        points: Vec::new(),
    };
    scene.obstacles = (0..count).map(|_| rock()).collect();
    scene.groups[0].chain.push(Link::of_kind("avoid_obstacles")?);
    Ok(scene)
}

fn bundled(name: &str) -> Result<Scene, Error> {
    Ok((*Document::open(name.as_ref())?.playable(1)?.scene).clone())
}

/// One row of the table.
struct Case {
    name: &'static str,
    run: Run,
    pool: rayon::ThreadPool,
    seconds: f64,
}

impl Case {
    fn new(name: &'static str, scene: Scene, threads: usize) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        Ok(Self { name, run: Run::new(Arc::new(scene)), pool, seconds: 0.0 })
    }

    /// Gives the seconds that it took.
    fn play(&mut self, steps: u64) -> Result<f64, Error> {
        let (began, run) = (Instant::now(), &mut self.run);
        self.pool.install(|| run.play_to(run.world.step + steps))?;
        Ok(began.elapsed().as_secs_f64())
    }

    fn after(mut self, steps: u64) -> Result<Self, Error> {
        self.play(steps).map(|_| self)
    }
}

fn compare(mut cases: Vec<Case>, steps: u64, out: &mut dyn Write) -> io::Result<()> {
    for _ in 0..TURNS {
        for case in &mut cases {
            case.seconds += case.play(steps / TURNS)?;
        }
    }
    cases.iter().try_for_each(|case| {
        let (count, time) = (case.run.start.vehicle_count(), case.seconds / steps as f64);
        writeln!(
            out,
            "{:<50}{:>8}{:>12.3}{:>14.0}{:>10.0}",
            format!("{} {}", thousands(count), case.name),
            case.pool.current_num_threads(),
            time * 1e3,
            time * 1e9 / count as f64,
            1.0 / time
        )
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
        let boids = |count, threads| Case::new("boids", flock(count)?, threads);
        compare(vec![boids(120, 1)?, boids(120, all)?], 3000, out)?;

        let mut flocks = vec![boids(10_000, 1)?, boids(100_000, 1)?, boids(100_000, all)?];
        if self.long {
            flocks.push(Case::new("boids after 60 s", flock(100_000)?, all)?.after(3600)?);
            flocks.push(boids(1_000_000, 1)?);
        }
        compare(flocks, 300, out)?;

        let clumped = |threads| Case::new("boids inside one radius", clump()?, threads);
        compare(vec![clumped(1)?, clumped(all)?], 20, out)?;
        let few = Case::new("boids avoiding 1 obstacle", among_rocks(1)?, 1)?;
        compare(vec![few, Case::new("boids avoiding 1,000 obstacles", among_rocks(1000)?, 1)?], 60, out)?;
        compare(vec![Case::new("scripted flockers", bundled("script-flock")?, all)?.after(300)?], 300, out)?;
        frames(out)
    }
}

fn frames(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n{:<50}{:>20}{:>24}",
        "A frame of the window, without rasterising", "ms to step", "ms to build"
    )?;
    #[cfg(feature = "gui")]
    {
        let mut swarm = bundled("murmuration")?;
        swarm.groups[0].count = 100_000;
        let modes = crate::files::bundled::MODES
            .files
            .iter()
            .map(|(name, _)| Ok::<_, Error>((*name, bundled(name)?)));
        for scene in modes.chain([Ok(("murmuration of 100,000", swarm))]) {
            let (name, scene) = scene?;
            let (step, build) = crate::app::frame_cost(scene);
            writeln!(out, "{name:<50}{:>20.2}{:>24.2}", step * 1e3, build * 1e3)?;
        }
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
