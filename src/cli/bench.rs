//! `steerlab bench`

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use glam::Vec2;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader;
use crate::history::run::Run;
use crate::history::timeline::{Moment, Timeline};
use crate::math::random::Seed;
use crate::model::environment::obstacle::Obstacle;
use crate::scene::data::Scene;
use crate::scene::link::Link;
use crate::sim::cancel::NEVER;
use crate::text::thousands;

/// Cases that are compared take this many turns, so that a machine's slow spells fall on them all.
const TURNS: u64 = 10;

/// In pixels: the side of the square that each boid of the benchmark flock has to itself.
const SPACING: f32 = 19.817;

/// In pixels. In a world this small, every boid is a neighbour of every other.
const CLUMP_SIDE: f32 = 30.0;

const ROCK_RADIUS: f32 = 8.0;

const STEPS_A_MINUTE: u64 = 3600;

/// In steps. Just short of two keyframes, so that the seeks land at every distance from one.
const SEEK_STRIDE: u64 = 119;
const SEEKS: u64 = 59;

#[derive(clap::Args)]
pub struct BenchCommand {
    /// Also run a million boids, and 100,000 for a simulated minute
    #[arg(long)]
    long: bool,
    /// How many threads the parallel rows use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl BenchCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        self.time_steps(out)?;
        #[cfg(feature = "gui")]
        time_frames(out)?;
        time_seeks(out)
    }

    fn time_steps(&self, out: &mut dyn Write) -> io::Result<()> {
        let all_threads = self.threads.map_or(rayon::current_num_threads(), usize::from);
        writeln!(
            out,
            "{:<50}{:>8}{:>12}{:>14}{:>10}",
            "Stepping", "threads", "ms a step", "ns a vehicle", "steps/s"
        )?;

        let boids = |count, threads| Case::new("boids", flock(count)?, threads);
        compare(vec![boids(120, 1)?, boids(120, all_threads)?], 3000, out)?;

        let mut large_flocks = vec![boids(10_000, 1)?, boids(100_000, 1)?, boids(100_000, all_threads)?];
        // Flocks that share nothing show how much the machine itself gains from more threads.
        large_flocks.push(Case::apart("boids on each thread", flock(100_000)?, all_threads)?);
        if self.long {
            let mut settled = Case::new("boids after 60 s", flock(100_000)?, all_threads)?;
            settled.play(STEPS_A_MINUTE)?;
            large_flocks.push(settled);
            large_flocks.push(boids(1_000_000, 1)?);
        }
        compare(large_flocks, 300, out)?;

        let clumped = |threads| Case::new("boids inside one radius", clump()?, threads);
        compare(vec![clumped(1)?, clumped(all_threads)?], 20, out)?;

        let one_rock = Case::new("boids avoiding 1 obstacle", flock_among_rocks(1)?, 1)?;
        let many_rocks = Case::new("boids avoiding 1,000 obstacles", flock_among_rocks(1000)?, 1)?;
        compare(vec![one_rock, many_rocks], 60, out)?;

        // A script's cost grows with its neighbours, so the flock is left to gather first.
        let scripted_flocks = [
            ("scripted flockers", bundled_scene("script-flock")?),
            ("scripted, by the nearest seven", asset(include_str!("../../assets/benchmark-nearest.toml"))?),
            ("scripted, by sums", asset(include_str!("../../assets/benchmark-sums.toml"))?),
        ];
        for (name, scene) in scripted_flocks {
            let mut scripted = Case::new(name, scene, all_threads)?;
            scripted.play(300)?;
            compare(vec![scripted], 300, out)?;
        }
        Ok(())
    }
}

fn asset(text: &str) -> Result<Scene, Error> {
    scene_reader::parse("benchmark", text, &Origin::Nowhere)
}

/// The benchmark flock, at the same density for any count.
fn flock(count: usize) -> Result<Scene, Error> {
    let mut scene = asset(include_str!("../../assets/benchmark.toml"))?;
    scene.groups[0].count = count;
    scene.world.size = Vec2::splat(SPACING * (count as f32).sqrt());
    Ok(scene)
}

fn clump() -> Result<Scene, Error> {
    let mut scene = flock(10_000)?;
    scene.world.size = Vec2::splat(CLUMP_SIDE);
    Ok(scene)
}

fn flock_among_rocks(rock_count: usize) -> Result<Scene, Error> {
    let mut scene = flock(10_000)?;
    let side = scene.world.size.x.floor();
    let mut rng = Seed(1).rng();
    for _ in 0..rock_count {
        let position = Vec2::new(rng.between(0.0, side), rng.between(0.0, side));
        scene.obstacles.push(Obstacle { position, radius: ROCK_RADIUS, points: Vec::new() });
    }
    scene.groups[0].chain.push(Link::of_kind("avoid_obstacles")?);
    scene.number_links();
    Ok(scene)
}

fn bundled_scene(name: &str) -> Result<Scene, Error> {
    let recording = Document::open(name.as_ref())?.playable(1)?;
    Ok(Arc::unwrap_or_clone(recording.scene))
}

/// One row of the table.
struct Case {
    name: &'static str,
    /// They play at the same time, each on its own threads.
    runs: Vec<(Run, ThreadPool)>,
    /// What its timed turns have taken so far.
    seconds: f64,
}

impl Case {
    fn new(name: &'static str, scene: Scene, threads: usize) -> io::Result<Self> {
        Ok(Self { name, runs: vec![(Run::new(Arc::new(scene)), pool_of(threads)?)], seconds: 0.0 })
    }

    /// A run of its own for each thread.
    fn apart(name: &'static str, scene: Scene, threads: usize) -> io::Result<Self> {
        let scene = Arc::new(scene);
        let mut runs = Vec::new();
        for _ in 0..threads {
            runs.push((Run::new(scene.clone()), pool_of(1)?));
        }
        Ok(Self { name, runs, seconds: 0.0 })
    }

    fn play(&mut self, steps: u64) -> Result<(), Error> {
        std::thread::scope(|scope| {
            let mut playing = Vec::new();
            for (run, pool) in &mut self.runs {
                let last_step = run.world.step + steps;
                playing.push(scope.spawn(move || pool.install(|| run.play_to(last_step))));
            }
            for thread in playing {
                thread.join().expect("a step does not panic")?;
            }
            Ok(())
        })
    }

    fn play_timed(&mut self, steps: u64) -> Result<(), Error> {
        let began = Instant::now();
        self.play(steps)?;
        self.seconds += began.elapsed().as_secs_f64();
        Ok(())
    }

    fn write_row(&self, steps: u64, out: &mut dyn Write) -> io::Result<()> {
        let (run, pool) = &self.runs[0];
        let count = run.start.vehicle_count();
        let seconds_a_step = self.seconds / steps as f64;
        writeln!(
            out,
            "{:<50}{:>8}{:>12.3}{:>14.0}{:>10.0}",
            format!("{} {}", thousands(count), self.name),
            pool.current_num_threads() * self.runs.len(),
            seconds_a_step * 1e3,
            seconds_a_step * 1e9 / (count * self.runs.len()) as f64,
            1.0 / seconds_a_step
        )
    }
}

fn pool_of(threads: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
}

fn compare(mut cases: Vec<Case>, steps: u64, out: &mut dyn Write) -> io::Result<()> {
    for _ in 0..TURNS {
        for case in &mut cases {
            case.play_timed(steps / TURNS)?;
        }
    }
    for case in &cases {
        case.write_row(steps, out)?;
    }
    Ok(())
}

#[cfg(feature = "gui")]
fn time_frames(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n{:<50}{:>20}{:>24}{:>10}",
        "A frame of the window, without rasterising", "ms to step", "ms to build", "steps/s"
    )?;
    let mut write_row = |name: &str, scene, has_graphics_card| {
        let cost = crate::app::frame_cost(scene, has_graphics_card);
        let to_step = cost.seconds_to_step * 1e3;
        let to_build = cost.seconds_to_build * 1e3;
        writeln!(out, "{name:<50}{to_step:>20.2}{to_build:>24.2}{:>10.0}", cost.steps_a_second)
    };
    for &(name, _) in crate::files::bundled::MODES.files {
        write_row(name, bundled_scene(name)?, false)?;
    }
    let mut swarm = bundled_scene("murmuration")?;
    swarm.groups[0].count = 100_000;
    write_row("murmuration of 100,000", swarm, false)?;
    write_row("250,000 boids, as a bitmap", flock(250_000)?, false)?;
    write_row("250,000 boids, left to the graphics card", flock(250_000)?, true)
}

fn time_seeks(out: &mut dyn Write) -> io::Result<()> {
    let mut timeline = Timeline::new(Arc::new(bundled_scene("flocking")?));
    seek(&mut timeline, 2 * STEPS_A_MINUTE)?;
    let mut slowest: f64 = 0.0;
    for stride in (1..=SEEKS).rev() {
        let began = Instant::now();
        seek(&mut timeline, stride * SEEK_STRIDE)?;
        slowest = slowest.max(began.elapsed().as_secs_f64());
    }
    writeln!(out, "\nThe slowest of {SEEKS} seeks in two minutes of flocking: {:.1} ms", slowest * 1e3)
}

fn seek(timeline: &mut Timeline, step: u64) -> Result<(), Error> {
    timeline.seek(Moment::Step(step), &NEVER).map_err(|error| error.to_error(timeline.world()))
}
