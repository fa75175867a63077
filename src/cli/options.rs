//! The options that several commands share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::ThreadPoolBuilder;

use super::terminal::warn;
use crate::error::Error;
use crate::export::csv::BYTE_ORDER_MARK;
use crate::export::figure::SIDES;
use crate::files::document::{Content, Document};
use crate::files::overrides::Overrides;
use crate::files::readers::scene_reader::typed_value;
use crate::files::writers::atomic;
use crate::history::run::{Recording, Run};
use crate::params::{Choice, Value};
use crate::picture::primitives::theme::Theme;
use crate::scene::data::Scene;
use crate::teaching::sweep;

/// How long a scene runs, unless the user or a recording says.
const DEFAULT_SECONDS: f64 = 10.0;

/// In place of a file's name.
const STANDARD_INPUT: &str = "-";

/// About thirty years, which keeps the count of steps far from overflowing.
const MAX_SECONDS: f64 = 1e9;

#[derive(Args)]
pub struct RunOptions {
    /// Change a value, such as world.rate=120 or boids.cohesion.weight=0.5
    #[arg(long, value_name = "ADDRESS=VALUE", value_parser = parse_setting, allow_hyphen_values = true)]
    set: Vec<(String, Value)>,
    /// Use this seed in place of the scene's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use this many threads; the results are the same for any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn parse_setting(text: &str) -> Result<(String, Value), &'static str> {
    // A group's name may hold an equals sign, but a key does not.
    let end_of_name = text.find('.').unwrap_or(0);
    let equals = match text[end_of_name..].find('=') {
        Some(offset) => Some(end_of_name + offset),
        None => text.find('='),
    };
    let Some(equals) = equals else { return Err("write ADDRESS=VALUE, such as world.rate=120") };
    let address = text[..equals].trim().to_owned();
    Ok((address, typed_value(&text[equals + 1..])))
}

impl RunOptions {
    /// This thread joins in, since handing over all the work would add the cost of waking it again.
    pub fn start_threads(&self) {
        self.start_pool(ThreadPoolBuilder::new().use_current_thread());
    }

    /// For the window, whose thread is busy painting, and must not be counted on for any of the work.
    pub fn start_threads_beside_this_one(&self) {
        self.start_pool(ThreadPoolBuilder::new());
    }

    fn start_pool(&self, mut pool: ThreadPoolBuilder) {
        if let Some(threads) = self.threads {
            pool = pool.num_threads(threads.into());
        }
        if let Err(error) = pool.build_global() {
            warn(format_args!("warning: the threads could not be started: {error}"));
        }
    }

    pub fn open(&self, name: &Path) -> Result<Document, Error> {
        self.overrides().apply_to(open_and_warn(name)?)
    }

    pub fn overrides(&self) -> Overrides {
        let mut settings = self.set.clone();
        if let Some(seed) = self.seed {
            settings.push(("world.seed".to_owned(), Value::Number(seed as f64)));
        }
        Overrides(settings)
    }
}

pub fn open_and_warn(name: &Path) -> Result<Document, Error> {
    let document =
        if name == STANDARD_INPUT { Document::from_standard_input()? } else { Document::open(name)? };
    for warning in &document.warnings {
        warn(format_args!("warning: {warning}"));
    }
    Ok(document)
}

#[derive(Args)]
pub struct Input {
    /// A bundled name, or a scene, lesson or recording file; or - for standard input
    scene: PathBuf,
    /// Which page, if it is a lesson [default: the first that has a scene]
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    #[command(flatten)]
    options: RunOptions,
}

impl Input {
    pub fn files(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.scene)
    }

    /// Starts the threads too, since every command that loads a scene goes on to run it.
    pub fn load(&self) -> Result<Recording, Error> {
        self.options.start_threads();
        let document = open_and_warn(&self.scene)?;
        // The page is chosen first, so that `--set` need not fit a lesson's other pages.
        let page = self.page.unwrap_or_else(|| document.first_playable_page());
        let content = Content::Recording(document.playable(page)?.into());
        let changed = self.options.overrides().apply_to(Document { content, ..document })?;
        changed.playable(1)
    }
}

pub fn is_same_file(output: &Path, input: &Path) -> bool {
    match (output.canonicalize(), input.canonicalize()) {
        (Ok(output), Ok(input)) => output == input,
        // A file that is not there yet, or a bundled name.
        (Err(_), _) | (_, Err(_)) => false,
    }
}

#[derive(Args)]
pub struct Length {
    /// How many steps to take [default: a recording's length, or else ten seconds' worth]
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    steps: Option<u64>,
    /// How long to run, in simulated seconds
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(seconds),
        Ok(_) | Err(_) => Err("expected a number of seconds, such as 2.5"),
    }
}

impl Length {
    pub fn given(&self) -> Option<sweep::Length> {
        self.steps.map(sweep::Length::Steps).or(self.seconds.map(sweep::Length::Seconds))
    }

    pub fn usual_for(recording: &Recording) -> sweep::Length {
        if recording.end > 0 {
            sweep::Length::Steps(recording.end)
        } else {
            sweep::Length::Seconds(DEFAULT_SECONDS)
        }
    }

    pub fn last_step(&self, run: &Run) -> u64 {
        if let Some(steps) = self.steps {
            steps
        } else if let Some(seconds) = self.seconds {
            run.steps_in(seconds)
        } else if run.log.end > 0 {
            run.log.end
        } else {
            run.steps_in(DEFAULT_SECONDS)
        }
    }
}

#[derive(Args)]
pub struct Looks {
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1080x720", value_parser = parse_size)]
    pub size: [u32; 2],
    /// light, dark, or safe for colour-blind viewers
    #[arg(long, default_value = "light", value_parser = Theme::from_word)]
    pub theme: Theme,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let parse_side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = parse_side(width)
        && let Some(height) = parse_side(height)
    {
        return Ok([width, height]);
    }
    Err(format!("write a size like 1080x720, each side from {} to {}", SIDES.start(), SIDES.end()))
}

#[derive(Args, Clone)]
pub struct Output {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Begin the file with a byte-order mark, without which Excel garbles accents and arrows
    #[arg(long, requires = "output")]
    excel: bool,
}

impl Output {
    pub fn is_a_file(&self) -> bool {
        self.output.is_some()
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn is_for_a_spreadsheet(&self) -> bool {
        self.excel
    }

    /// The file, if its name says that it is a table, and so no one's work.
    pub fn table_file(&self) -> Option<&Path> {
        let is_csv = |path: &&Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        self.output.as_deref().filter(is_csv)
    }

    /// As if `--excel` had been given with any file.
    pub fn for_a_spreadsheet(&self) -> Self {
        Self { excel: true, ..self.clone() }
    }

    /// Has `fill` write to the chosen file, or else to `out`. It will not replace one of `scenes`.
    pub fn write(
        &self,
        scenes: &[PathBuf],
        out: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some(path) = &self.output else { return fill(out) };
        if scenes.iter().any(|scene| is_same_file(path, scene)) {
            let message =
                format!("{} is the scene itself: choose another name for the table", path.display());
            return Err(Error::invalid(message).into());
        }
        atomic::write_with(path, |file| {
            if self.excel {
                file.write_all(BYTE_ORDER_MARK)?;
            }
            fill(file)
        })?;
        Ok(())
    }
}

/// The group that `--group` names, if it was given.
pub fn chosen_group(name: Option<&str>, scene: &Scene) -> Result<Option<usize>, Error> {
    match name {
        Some(name) => Ok(Some(scene.group_named(name)?)),
        None => Ok(None),
    }
}
