//! The table of marks, as CSV with a row for each hand-in.

use std::io::{self, Write};

use super::csv::{Csv, text_cell};
use crate::teaching::judge::{Compared, Verdict};
use crate::teaching::marking::{Mark, Marker};

/// In bytes. Excel spills a cell of over 32,767 letters into the next row.
const MAX_CELL: usize = 30_000;

pub struct MarkTable<'a> {
    csv: Csv<'a>,
    /// How many columns the claims take up between them.
    verdict_columns: usize,
    has_forbidden_column: bool,
}

impl<'a> MarkTable<'a> {
    pub fn begin(marker: &Marker, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut verdict_headings = Vec::new();
        for (claim, number) in marker.task().claims.iter().zip(1..) {
            verdict_headings.push(text_cell(&claim.describe()));
            verdict_headings.push(format!("figure {number}"));
            if claim.has_control() {
                verdict_headings.push(format!("own {number}"));
                verdict_headings.push(format!("control {number}"));
            }
        }
        let mut table = Self {
            csv: Csv::new(out),
            verdict_columns: verdict_headings.len(),
            has_forbidden_column: marker.is_restricted(),
        };

        let mut header = vec!["file".to_owned(), "held".to_owned()];
        header.extend(verdict_headings);
        header.push("changes".to_owned());
        header.push("error".to_owned());
        if table.has_forbidden_column {
            header.push("forbidden".to_owned());
        }
        table.csv.row(header)?;
        Ok(table)
    }

    pub fn add(&mut self, name: &str, mark: &Mark) -> io::Result<()> {
        let mut row = vec![text_cell(name), mark.held().to_string()];
        let mut errors = Vec::new();
        match &mark.verdicts {
            Ok(verdicts) => row.extend(verdicts.iter().flat_map(verdict_cells)),
            Err(error) => {
                row.extend(vec![String::new(); self.verdict_columns]);
                errors.push(error.to_string());
            }
        }
        row.push(list_cell(mark.entry.as_ref().map_or(&[], |entry| &entry.changes)));
        row.push(list_cell(&errors));
        if self.has_forbidden_column {
            row.push(list_cell(mark.entry.as_ref().map_or(&[], |entry| &entry.forbidden)));
        }
        self.csv.row(row)?;
        // A class takes a while to mark, and each row is shown as it is done.
        self.csv.flush()
    }
}

fn list_cell(lines: &[String]) -> String {
    let mut text = lines.join("; ");
    if text.len() > MAX_CELL {
        text.truncate(text.floor_char_boundary(MAX_CELL));
        text += &format!("… ({} in all)", lines.len());
    }
    text_cell(&text)
}

fn verdict_cells(verdict: &Verdict) -> Vec<String> {
    let mut cells = vec![holds_or_fails(verdict).to_owned(), figure_text(verdict.figure)];
    if let Some(Compared { own, control }) = verdict.compared {
        cells.push(figure_text(own));
        cells.push(figure_text(control));
    }
    cells
}

pub fn holds_or_fails(verdict: &Verdict) -> &'static str {
    if verdict.holds { "holds" } else { "fails" }
}

pub fn figure_text(figure: Option<f32>) -> String {
    match figure {
        Some(figure) => format!("{figure:.3}"),
        None => "none".to_owned(),
    }
}
