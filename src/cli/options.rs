//! The options that several subcommands share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::warn;
use crate::error::Error;
use crate::files::atomic;
use crate::files::document::{Content, Document};
use crate::files::overrides::Overrides;
use crate::files::scene_reader::typed_value;
use crate::history::run::{Recording, Run};
use crate::params::Value;

#[derive(Args)]
pub struct Changes {
    /// Change a value, such as world.rate=120 or boids.cohesion.weight=0.5
    #[arg(long, value_name = "ADDRESS=VALUE", value_parser = setting, allow_hyphen_values = true)]
    set: Vec<(String, Value)>,
    /// Use this seed in place of the scene's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use this many threads; the results are the same for any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn setting(text: &str) -> Result<(String, Value), String> {
    // A group's name may hold an equals sign, but a key does not.
    let after_name = text.find('.').unwrap_or(0);
    let equals = text[after_name..].find('=').map(|at| after_name + at).or(text.find('='));
    let equals = equals.ok_or("write ADDRESS=VALUE, such as world.rate=120")?;
    Ok((text[..equals].trim().into(), typed_value(&text[equals + 1..])))
}

impl Changes {
    pub fn thread_pool(&self) -> rayon::ThreadPoolBuilder {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from))
    }

    /// This thread joins in, since handing over all the work would add the cost of waking it again.
    pub fn use_threads(&self) {
        self.thread_pool().use_current_thread().build_global().ok();
    }

    pub fn open(&self, name: &Path) -> Result<Document, Error> {
        self.overrides().apply_to(Document::open(name)?)
    }

    pub fn overrides(&self) -> Overrides {
        let seed = self.seed.map(|seed| ("world.seed".into(), Value::Number(seed as f64)));
        let settings: Vec<_> = self.set.iter().cloned().chain(seed).collect();
        Overrides(settings)
    }
}

#[derive(Args)]
pub struct Subject {
    /// A bundled name, or a scene, lesson or recording file
    scene: PathBuf,
    /// Which page, if it is a lesson
    #[arg(long, default_value_t = 1, value_name = "N")]
    page: usize,
    #[command(flatten)]
    changes: Changes,
}

impl Subject {
    pub fn load(&self) -> Result<Recording, Error> {
        self.changes.use_threads();
        let document = Document::open(&self.scene)?;
        let content = Content::Recording(document.playable(self.page)?.into());
        self.changes.overrides().apply_to(Document { content, ..document })?.playable(1)
    }
}

#[derive(Args)]
pub struct Length {
    /// How many steps to take [default: a recording's length, or else ten seconds' worth]
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    steps: Option<u64>,
    /// How long to run, in simulated seconds
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds))
        .ok_or("expected a number of seconds, such as 2.5")
}

impl Length {
    pub fn last_step(&self, run: &Run) -> u64 {
        let recorded = (run.log.end > 0).then_some(run.log.end);
        self.steps
            .or(self.seconds.map(|seconds| run.steps_in(seconds)))
            .or(recorded)
            .unwrap_or(run.steps_in(10.0))
    }
}

#[derive(Args)]
pub struct Output {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    pub fn write(
        &self,
        subject: &Subject,
        out: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match &self.output {
            Some(path) if path.is_file() && path.canonicalize().ok() == subject.scene.canonicalize().ok() => {
                super::refuse(format!(
                    "{} is the scene itself: choose another name for the table",
                    path.display()
                ))
            }
            Some(path) => Ok(atomic::write_with(path, fill)?),
            None => fill(out),
        }
    }
}

/// Passes on what scripts have printed.
pub fn relay_prints(run: &mut Run) {
    run.solver.printed.drain(..).for_each(warn);
}

pub fn warn_if_diverged(run: &Run) {
    if let Some((step, error)) = &run.skipped_edit {
        warn(format_args!("warning: the replay skips an edit at step {step}: {error}"));
    }
    if let Some(step) = run.diverged {
        warn(format_args!("warning: the replay diverges from the recording at step {step}"));
    }
}
