//! A page's words, laid out before they are painted, so that a panel can choose their size and its own.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, Context, FontId, Galley, Painter, Pos2, TextFormat, Vec2, vec2};

use crate::app::ui::style::BOLD;
use crate::teaching::markup::{self, Line, Span};
use crate::text::printable;

/// In font sizes.
const BULLET_INDENT: f32 = 1.1;
const NUMBER_INDENT: f32 = 1.8;
const BETWEEN_LINES: f32 = 0.18;
const BLANK_LINE: f32 = 0.5;
/// A longer paragraph is laid out in pieces, so that the cost goes by what is in sight.
const PIECE_BYTES: usize = 8000;

pub struct Prose(Vec<Line>);

#[derive(Default)]
pub struct LaidOut {
    galleys: Vec<(Vec2, Arc<Galley>)>,
    pub size: Vec2,
}

impl Prose {
    pub fn marked_up(text: &str) -> Self {
        Self(markup::parse(text))
    }

    pub fn plain(text: &str, bold: bool) -> Self {
        let span = Span { text: printable(text.trim()), bold };
        Self(if span.text.is_empty() { Vec::new() } else { vec![Line { marker: None, spans: vec![span] }] })
    }

    /// Stops once it is taller than `enough`.
    pub fn lay_out(&self, ctx: &Context, size: f32, width: f32, enough: f32) -> LaidOut {
        let mut laid_out = LaidOut::default();
        for (index, line) in self.0.iter().enumerate() {
            if line.spans.is_empty() {
                laid_out.size.y += BLANK_LINE * size;
            } else if index > 0 {
                laid_out.size.y += BETWEEN_LINES * size;
            }
            let mut indent = 0.0;
            if let Some(marker) = &line.marker {
                indent =
                    size * if marker.starts_with(char::is_numeric) { NUMBER_INDENT } else { BULLET_INDENT };
                let job = LayoutJob::single_section(marker.clone(), format(size, false));
                laid_out.galleys.push((vec2(0.0, laid_out.size.y), ctx.fonts(|fonts| fonts.layout_job(job))));
            }
            let mut job = LayoutJob::default();
            for span in &line.spans {
                for word in span.text.split_inclusive(' ').flat_map(pieces) {
                    if job.text.len() >= PIECE_BYTES {
                        laid_out.add(ctx, std::mem::take(&mut job), indent, width);
                    }
                    if laid_out.size.y > enough {
                        return laid_out;
                    }
                    append(&mut job, word, format(size, span.bold));
                }
            }
            if !job.is_empty() {
                laid_out.add(ctx, job, indent, width);
            }
        }
        laid_out
    }
}

/// The word itself, unless it is very long.
fn pieces(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = word.split_at(word.floor_char_boundary(PIECE_BYTES));
        word = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

fn append(job: &mut LayoutJob, word: &str, format: TextFormat) {
    match job.sections.last_mut() {
        Some(last) if last.format == format => {
            job.text += word;
            last.byte_range.end = job.text.len();
        }
        Some(_) | None => job.append(word, 0.0, format),
    }
}

fn format(size: f32, bold: bool) -> TextFormat {
    let font = if bold { FontId::new(size, BOLD.clone()) } else { FontId::proportional(size) };
    TextFormat::simple(font, Color32::PLACEHOLDER)
}

impl LaidOut {
    fn add(&mut self, ctx: &Context, mut job: LayoutJob, indent: f32, width: f32) {
        job.wrap.max_width = (width - indent).max(1.0);
        let galley = ctx.fonts(|fonts| fonts.layout_job(job));
        let offset = vec2(indent, self.size.y);
        self.size = self.size.max(offset + galley.size());
        self.galleys.push((offset, galley));
    }

    pub fn paint(&self, painter: &Painter, top_left: Pos2, colour: Color32) {
        for (offset, galley) in &self.galleys {
            painter.galley(top_left + *offset, galley.clone(), colour);
        }
    }
}
