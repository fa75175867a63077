//! What an export writes, from its own copy of the session.

use std::io::{self, Write};
use std::sync::Arc;

use crate::export::csv::{BYTE_ORDER_MARK, Rows, RunTable};
use crate::export::figure::{Figure, Format};
use crate::export::figure_writer::FigureWriter;
use crate::files::writers::recording_writer;
use crate::history::run::{Recording, Run};
use crate::history::session::Session;
use crate::scene::view::View;
use crate::sim::cancel::{Cancel, Progress};

pub enum Export {
    Figure(Figure, Format),
    Table {
        rows: Rows,
        is_for_excel: bool,
    },
    /// With the view that it is to open in.
    Recording(View),
}

pub enum ExportWriter {
    Figure(Box<FigureWriter>, Box<Session>),
    Table(RunTable, Box<Run>),
    Recording(Recording),
}

impl ExportWriter {
    pub fn begin(export: Export, session: Session, out: &mut dyn Write) -> io::Result<Self> {
        match export {
            Export::Figure(figure, format) => {
                Ok(Self::Figure(Box::new(FigureWriter::new(figure, format)), Box::new(session)))
            }
            Export::Table { rows, is_for_excel } => {
                if is_for_excel {
                    out.write_all(BYTE_ORDER_MARK)?;
                }
                let run = Run::new(session.main.run.recording());
                let table = RunTable { rows, last: run.log.end, every: 1 };
                table.write_header(&run, out)?;
                Ok(Self::Table(table, Box::new(run)))
            }
            Export::Recording(view) => {
                let mut recording = session.main.run.recording();
                let scene = Arc::make_mut(&mut recording.scene);
                // It goes by the names at the start of the run, which may have changed since.
                scene.view = view.with_names_from(&scene.view);
                Ok(Self::Recording(recording))
            }
        }
    }

    /// Goes on until it is done or the time is up. `report` is told the fraction that is done.
    pub fn write_on(
        &mut self,
        out: &mut dyn Write,
        cancel: &Cancel,
        report: impl Fn(f32),
    ) -> io::Result<Progress> {
        match self {
            Self::Figure(writer, session) => writer.write_on(session, out, cancel, report),
            Self::Table(table, run) => {
                let each_step = |run: &mut Run| report(run.world.step as f32 / table.last.max(1) as f32);
                table.write_on(run, out, cancel, each_step)
            }
            Self::Recording(recording) => {
                out.write_all(recording_writer::to_json(recording)?.as_bytes())?;
                Ok(Progress::Done)
            }
        }
    }
}
