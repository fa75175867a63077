//! How `check` prints verdicts: as lines for one file, or as a table of marks for many.

use std::io::{self, Write};
use std::path::Path;

use crate::export::csv::{Csv, text_cell};
use crate::scene::claim::Claim;
use crate::teaching::judge::{Compared, Verdict};
use crate::teaching::marking::Mark;
use crate::text::printable;

pub fn verdict_line(claim: &str, verdict: &Verdict) -> String {
    let line =
        format!("{}  {:>10}  {}", holds_or_fails(verdict), figure_text(verdict.figure), printable(claim));
    match verdict.compared {
        Some(Compared { own, control }) => {
            format!("{line}: {}, against {} in the control", figure_text(own), figure_text(control))
        }
        None => line,
    }
}

/// CSV, with a row for each file that is marked.
pub struct MarkTable<'a> {
    csv: Csv<'a>,
    /// How many columns the claims take up between them.
    verdict_columns: usize,
}

impl<'a> MarkTable<'a> {
    pub fn begin(claims: &[Claim], out: &'a mut dyn Write) -> io::Result<Self> {
        let mut verdict_headings = Vec::new();
        for (claim, number) in claims.iter().zip(1..) {
            verdict_headings.push(text_cell(&claim.describe()));
            verdict_headings.push(format!("figure {number}"));
            if claim.has_control() {
                verdict_headings.push(format!("own {number}"));
                verdict_headings.push(format!("control {number}"));
            }
        }
        let mut table = Self { csv: Csv::new(out), verdict_columns: verdict_headings.len() };

        let mut header = vec!["file".to_owned(), "held".to_owned()];
        header.extend(verdict_headings);
        header.push("changes".to_owned());
        header.push("error".to_owned());
        table.csv.row(header)?;
        Ok(table)
    }

    pub fn add(&mut self, file: &Path, mark: &Mark) -> io::Result<()> {
        let mut row = vec![text_cell(&file.display().to_string()), mark.held().to_string()];
        let mut error_text = String::new();
        match &mark.verdicts {
            Ok(verdicts) => row.extend(verdicts.iter().flat_map(verdict_cells)),
            Err(error) => {
                row.extend(vec![String::new(); self.verdict_columns]);
                error_text = error.to_string();
            }
        }
        row.push(text_cell(&mark.changes.join("; ")));
        row.push(text_cell(&error_text));
        self.csv.row(row)?;
        // A class takes a while to mark, and each row is shown as it is done.
        self.csv.flush()
    }
}

fn verdict_cells(verdict: &Verdict) -> Vec<String> {
    let mut cells = vec![holds_or_fails(verdict).to_owned(), figure_text(verdict.figure)];
    if let Some(Compared { own, control }) = verdict.compared {
        cells.push(figure_text(own));
        cells.push(figure_text(control));
    }
    cells
}

fn holds_or_fails(verdict: &Verdict) -> &'static str {
    if verdict.holds { "holds" } else { "fails" }
}

fn figure_text(figure: Option<f32>) -> String {
    match figure {
        Some(figure) => format!("{figure:.3}"),
        None => "none".to_owned(),
    }
}
