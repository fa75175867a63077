//! The command line: one file a subcommand.

mod bench;
mod check;
mod copy;
mod explain;
mod figure;
mod list;
mod options;
mod run;
mod sweep;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Error;
use crate::export::reference;
use options::Changes;

const EXAMPLES: &str = "Examples:
  steerlab                                   open the window on seek
  steerlab one-arrow-to-a-flock              give a lesson
  steerlab run arrive --seconds 5 --set car.mass=2 -o arrive.csv
  steerlab explain flocking --step 300 --vehicle 7
  steerlab figure pursue --step 60 --to 360 -o pursue.gif
  steerlab sweep arrive --vary car.arrive.slowing_radius=40:240:6 --seconds 10";

/// A teaching simulator of Craig Reynolds' steering behaviours.
#[derive(Parser)]
#[command(name = "steerlab", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// What to open in the window: a bundled name, or a scene, lesson or recording file
    #[arg(default_value = "seek")]
    scene: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// Keep writing the window's state to this file, for tests that drive it
    #[arg(long, hide = true)]
    report: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled scenes and lessons
    List,
    /// Validate files and test their claims, or mark them against a task's
    Check(check::Check),
    /// Run a scene and print CSV
    Run(run::RunCommand),
    /// Print the arithmetic behind one vehicle's force
    Explain(explain::Explain),
    /// Draw a scene as SVG, PNG or GIF
    Figure(figure::FigureCommand),
    /// Run a scene over ranges of parameters and seeds, and print a row for each run
    Sweep(sweep::Sweep),
    /// Measure the speed on this machine
    Bench(bench::Bench),
    /// Copy a bundled scene or lesson, with its scripts, into a folder to adapt it
    Copy(copy::CopyCommand),
    /// Print every behaviour, key and measure as Markdown
    Reference,
}

/// Does what the program's arguments say. The status is 0, 1 for bad input or a failed claim, or 2
/// for bad usage.
pub fn command_line() -> ExitCode {
    let arguments = Arguments::parse();
    let out = &mut io::stdout();
    let outcome = match arguments.command {
        None => open_window(&arguments),
        Some(Command::List) => list::list(out),
        Some(Command::Check(command)) => command.run(out),
        Some(Command::Run(command)) => command.run(out),
        Some(Command::Explain(command)) => command.run(out),
        Some(Command::Figure(command)) => command.run(),
        Some(Command::Sweep(command)) => command.run(out),
        Some(Command::Bench(command)) => command.run(out),
        Some(Command::Copy(command)) => command.run(out),
        Some(Command::Reference) => out.write_all(reference::markdown().as_bytes()),
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            warn(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

#[cfg(not(feature = "gui"))]
fn open_window(_: &Arguments) -> io::Result<()> {
    refuse("this Steerlab was built without the `gui` feature, and has no window: see `steerlab --help`")
}

#[cfg(feature = "gui")]
fn open_window(arguments: &Arguments) -> io::Result<()> {
    // This thread is busy painting, and must not be counted on for any of the work.
    arguments.changes.thread_pool().build_global().ok();
    Ok(crate::app::open(&arguments.scene, arguments.changes.overrides(), arguments.report.clone())?)
}

/// Like `eprintln!`, but a closed standard error is no reason to panic.
fn warn(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{}", Error::from(message.to_string())).ok();
}

fn refuse<T>(message: impl Into<String>) -> io::Result<T> {
    Err(Error::from(message.into()).into())
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {percent}%, {eta} to go");
    let bar = indicatif::ProgressBar::new(length).with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or(indicatif::ProgressStyle::default_bar()))
}
