//! A sweep's plot as SVG or PNG, and the figures behind it as CSV.

use std::io::{self, Write};

use glam::{Vec2, vec2};

use super::csv::{Csv, setting_cell, text_cell};
use super::figure::Format;
use super::raster::rasterise;
use super::svg;
use crate::math::rect::Region;
use crate::picture::chart;
use crate::picture::primitives::theme::Theme;
use crate::teaching::graph::{Graph, Plot};

/// In points. A plot of any size is laid out to fill this, with text of that size, and then scaled.
const LAYOUT: Vec2 = vec2(900.0, 600.0);
const TEXT_SIZE: f32 = 20.0;
/// A published point belongs to a setting that is within this share of it along the bottom.
const SAME_PLACE: f32 = 0.01;

pub fn write_picture(
    graph: &Graph,
    format: Format,
    pixels: [u32; 2],
    theme: Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    let whole = vec2(pixels[0] as f32, pixels[1] as f32);
    let size = whole / (whole / LAYOUT).min_element();
    let chart = chart::compose(graph, Region { min: Vec2::ZERO, max: size }, TEXT_SIZE);
    let svg = svg::paint(&chart.picture, size, pixels, theme);
    if format == Format::Svg {
        return out.write_all(svg.as_bytes());
    }
    out.write_all(&rasterise(&svg, pixels)?.encode_png().map_err(io::Error::other)?)
}

/// A row for each setting: its mean over the seeds, their least and most, and any published figure.
pub fn write_summary(plot: &Plot, graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = Csv::new(out);
    let mut header: Vec<String> = plot.sweep.axes.iter().map(|axis| text_cell(&axis.address)).collect();
    header.extend(plot.against.iter().chain([&plot.measure]).map(|quantity| text_cell(quantity.word())));
    header.extend(["least", "most", "runs", "published"].map(String::from));
    csv.row(header)?;

    let cell = |figure: Option<f32>| figure.map_or(String::new(), |figure| figure.to_string());
    for (curve_index, curve) in graph.curves.iter().enumerate() {
        for (place, point) in curve.points.iter().enumerate() {
            let settings = plot.sweep.settings_of(plot.first_run_of(curve_index, place));
            let mut cells: Vec<String> = settings.iter().map(|(_, value)| setting_cell(value)).collect();
            let mean = point.mean();
            cells.extend(plot.against.as_ref().map(|_| cell(mean.map(|mean| mean.x))));
            cells.push(cell(mean.map(|mean| mean.y)));
            cells.extend([0, 1].map(|end| cell(point.spread().map(|spread| spread[end]))));
            cells.push(point.runs.len().to_string());
            cells.push(cell(mean.and_then(|mean| published_at(mean.x, graph))));
            csv.row(cells)?;
        }
    }
    csv.flush()
}

fn published_at(x: f32, graph: &Graph) -> Option<f32> {
    let point = graph.published.iter().find(|point| (point.x - x).abs() <= SAME_PLACE * x.abs())?;
    Some(point.y)
}
