//! `steerlab check --task`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use super::options::{Output, RunOptions, open_and_warn};
use super::terminal::{progress_bar, warn};
use crate::error::Error;
use crate::export::marks::MarkTable;
use crate::files::hand_ins::class::{Class, Worker};
use crate::files::hand_ins::finding;
use crate::files::readers::script_loader::with_script_texts;
use crate::sim::cancel::Progress;
use crate::teaching::marking::Marker;

/// Workers say how far they are this often.
const SECONDS_A_REPORT: f64 = 0.1;

pub struct Marking<'a> {
    pub task: &'a Path,
    pub names: &'a [PathBuf],
    pub budget: Option<f64>,
    pub options: &'a RunOptions,
    pub output: &'a Output,
}

impl Marking<'_> {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let marker = self.marker()?;
        let mut teachers_own = vec![self.task.to_owned()];
        teachers_own.extend(self.output.table_file().map(Path::to_owned));
        let found = finding::on_disk(self.names, &teachers_own)?;
        if found.litter > 0 {
            warn(format_args!("note: skipped {} of system litter, such as .DS_Store", files(found.litter)));
        }
        if !marker.is_restricted() {
            warn("note: the task has no `may_change`, so each file runs as it is: read the `changes` column");
        }

        let mut inputs = vec![self.task.to_owned()];
        inputs.extend_from_slice(self.names);
        inputs.extend(found.hand_ins.iter().map(|hand_in| PathBuf::from(&hand_in.name)));
        let began = Instant::now();
        let class =
            Class::new(marker, found.hand_ins, self.budget, Arc::new(move || began.elapsed().as_secs_f64()));
        self.output.for_a_spreadsheet().write(&inputs, out, |out| write_as_marked(&class, out))?;

        let failures = class.rows().filter(|(_, mark)| !mark.is_some_and(|mark| mark.passes())).count();
        if failures > 0 {
            return Err(Error::invalid(format!("{failures} of {} did not pass", class.rows().len())).into());
        }
        Ok(())
    }

    fn marker(&self) -> Result<Marker, Error> {
        let document = open_and_warn(self.task)?;
        let task = document.playable(1)?.scene;
        let overrides = with_script_texts(&task, &self.options.overrides().0, &document.origin)?;
        Marker::new(task, overrides).map_err(|error| error.about(document.origin.name()))
    }
}

fn files(count: usize) -> String {
    if count == 1 { "1 file".to_owned() } else { format!("{count} files") }
}

/// In order, though the workers may finish in any.
fn write_as_marked(class: &Arc<Class>, out: &mut dyn Write) -> io::Result<()> {
    let mut table = MarkTable::begin(class.marker(), out)?;
    let (reporter, reports) = channel();
    for _ in 0..rayon::current_num_threads() {
        let worker = Worker::new(class.clone());
        let reporter = reporter.clone();
        std::thread::spawn(move || work(worker, &reporter));
    }
    drop(reporter);

    let bar = progress_bar(class.rows().len() as u64);
    let mut rows_written = 0;
    for () in reports {
        bar.set_position(class.count_marked() as u64);
        while let Some((name, Some(mark))) = class.rows().nth(rows_written) {
            bar.suspend(|| table.add(name, mark))?;
            rows_written += 1;
        }
    }
    match class.rows().nth(rows_written) {
        Some((name, _)) => Err(Error::invalid("the marking stopped unexpectedly").about(name).into()),
        None => Ok(()),
    }
}

/// It ends early if nobody is listening.
fn work(mut worker: Worker, reporter: &Sender<()>) {
    loop {
        let progress = worker.work_for(SECONDS_A_REPORT);
        let is_heard = reporter.send(()).is_ok();
        if progress == Progress::Done || !is_heard {
            return;
        }
    }
}
