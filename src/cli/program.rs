//! The program's arguments, and the command that each leads to.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::bench::BenchCommand;
use super::check::CheckCommand;
use super::copy::CopyCommand;
use super::explain::ExplainCommand;
use super::figure::FigureCommand;
use super::import::ImportCommand;
use super::list::list;
use super::notes::NotesCommand;
use super::options::RunOptions;
use super::run::RunCommand;
use super::sweep::SweepCommand;
use super::terminal::warn;
use crate::export::reference;
use crate::licences;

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
    options: RunOptions,
    /// Keep writing the window's state to this file, for tests that drive it
    #[arg(long, hide = true)]
    report: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled scenes and lessons
    List,
    /// Validate files and test their claims, or mark them against a task's
    Check(CheckCommand),
    /// Run a scene and print CSV
    Run(RunCommand),
    /// Print the arithmetic behind one vehicle's force
    Explain(ExplainCommand),
    /// Draw a scene as SVG, PNG or GIF
    Figure(FigureCommand),
    /// Write a lesson's run sheet: each page's pictures, question, answer and notes, as HTML to print
    Notes(NotesCommand),
    /// Run a scene over ranges of parameters and seeds, and print a row for each run or draw a plot
    Sweep(SweepCommand),
    /// Measure the speed on this machine
    Bench(BenchCommand),
    /// Copy a bundled scene or lesson, with its scripts and pictures, into a folder to adapt it
    Copy(CopyCommand),
    /// Make a scene of a Moving AI grid map, or of a track in CSV
    Import(ImportCommand),
    /// Print every behaviour, key and measure as Markdown
    Reference,
    /// Print Steerlab's licence, and the notices of the crates and fonts in it
    #[command(alias = "licenses")]
    Licences,
}

/// Does what the program's arguments say. The status is 0, 1 for bad input or a failed claim, or 2
/// for bad usage.
pub fn command_line() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        #[cfg(windows)]
        if error.use_stderr() {
            // As when two files are dropped on the program.
            super::console::show_if_unread(&error.to_string());
        }
        error.exit()
    });
    match execute(&arguments, &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has had enough, as `head` soon has. But a check that was cut short has not passed.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            let is_check = matches!(arguments.command, Some(Command::Check(_)));
            if is_check { ExitCode::FAILURE } else { ExitCode::SUCCESS }
        }
        Err(error) => {
            warn(format_args!("error: {error}"));
            #[cfg(windows)]
            if arguments.command.is_none() {
                super::console::show_if_unread(&error.to_string());
            }
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: &Arguments, out: &mut dyn Write) -> io::Result<()> {
    let Some(command) = &arguments.command else {
        #[cfg(windows)]
        super::console::close_if_unshared();
        return open_window(arguments);
    };
    match command {
        Command::List => list(out),
        Command::Check(command) => command.run(out),
        Command::Run(command) => command.run(out),
        Command::Explain(command) => command.run(out),
        Command::Figure(command) => command.run(),
        Command::Notes(command) => command.run(),
        Command::Sweep(command) => command.run(out),
        Command::Bench(command) => command.run(out),
        Command::Copy(command) => command.run(out),
        Command::Import(command) => command.run(out),
        Command::Reference => out.write_all(reference::markdown().as_bytes()),
        Command::Licences => out.write_all(licences::TEXT.as_bytes()),
    }
}

#[cfg(feature = "gui")]
fn open_window(arguments: &Arguments) -> io::Result<()> {
    arguments.options.start_threads_beside_this_one();
    crate::app::open(&arguments.scene, arguments.options.overrides(), arguments.report.clone())?;
    Ok(())
}

#[cfg(not(feature = "gui"))]
fn open_window(_: &Arguments) -> io::Result<()> {
    use crate::error::{Error, ErrorKind};

    let message =
        "this Steerlab was built without the `gui` feature, and has no window: see `steerlab --help`";
    Err(Error::new(ErrorKind::Window, message).into())
}
