//! Paints a picture as SVG.

use glam::Vec2;

use crate::math::rect::Region;
use crate::params::Colour;
use crate::picture::primitives::canvas::TextStyle;
use crate::picture::primitives::font::BASELINE;
use crate::picture::primitives::shape::{Picture, Shape};
use crate::picture::primitives::swarm::{HEADING_SCALE, Swarm};
use crate::picture::primitives::theme::{ColourRole, Theme};

/// What every shape inherits.
const DEFAULTS: &str =
    r#"fill="none" stroke-linejoin="round" font-family="DejaVu Sans, Verdana, sans-serif""#;

/// `size` is in the picture's points, and `pixels` is how large it is shown.
pub fn paint(picture: &Picture, size: Vec2, pixels: [u32; 2], theme: Theme) -> String {
    let [width, height] = pixels;
    let dimensions = format!(r#"width="{width}" height="{height}" viewBox="0 0 {} {}""#, size.x, size.y);
    let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {dimensions} {DEFAULTS}>"#);
    // A group is always open, for the next clip to close.
    svg += "\n<g>\n";
    for (index, shape) in picture.iter().enumerate() {
        svg += &element(shape, index, theme);
        svg.push('\n');
    }
    svg + "</g>\n</svg>\n"
}

fn element(shape: &Shape, index: usize, theme: Theme) -> String {
    match shape {
        Shape::Clip(region) => clip(region, index),
        Shape::Line { points, closed, width, colour } => {
            let tag = if *closed { "polygon" } else { "polyline" };
            let stroke = attribute("stroke", *colour, theme);
            format!(r#"<{tag} points="{}" {stroke} stroke-width="{width:.2}"/>"#, coordinates(points))
        }
        Shape::Fan { points, colour } => {
            let fill = attribute("fill", *colour, theme);
            format!(r#"<polygon points="{}" {fill}/>"#, coordinates(points))
        }
        Shape::Disc { centre, radius, colour } => {
            let fill = attribute("fill", *colour, theme);
            format!(r#"<circle cx="{:.2}" cy="{:.2}" r="{radius:.2}" {fill}/>"#, centre.x, centre.y)
        }
        Shape::Text { at, text, size, bold, colour, halo } => {
            let style = TextStyle { size: *size, bold: *bold, colour: *colour, halo: *halo };
            text_element(*at, text, style, theme)
        }
        Shape::Swarm(swarm) => streaks(swarm, theme),
    }
}

/// Closes the open group, and opens one that is cut off outside `region`.
fn clip(region: &Region, id: usize) -> String {
    let outline = format!(r#"<polygon points="{}"/>"#, coordinates(&region.corners()));
    format!(r#"</g><clipPath id="clip{id}">{outline}</clipPath><g clip-path="url(#clip{id})">"#)
}

fn text_element(top_left: Vec2, text: &str, style: TextStyle, theme: Theme) -> String {
    let x = top_left.x;
    let y = top_left.y + style.size * BASELINE;
    let weight = if style.bold { "bold" } else { "normal" };
    let font = format!(r#"font-size="{}" font-weight="{weight}""#, style.size);
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let painted = |paint: &str| format!(r#"<text x="{x:.2}" y="{y:.2}" {font} {paint}>{escaped}</text>"#);
    let letters = painted(&attribute("fill", style.colour, theme));
    if !style.halo {
        return letters;
    }
    // An element of its own: SVG 1.1 has no `paint-order`, and would paint the halo over the letters.
    let stroke = attribute("stroke", style.colour.halo(), theme);
    painted(&format!(r#"{stroke} stroke-width="3.5" aria-hidden="true""#)) + letters.as_str()
}

/// One path for each colour, since an element for each vehicle would be too many.
fn streaks(swarm: &Swarm, theme: Theme) -> String {
    let mut paths = vec![String::new(); swarm.colours.len()];
    swarm.each_speck(|at, heading, colour| {
        // A streak trails behind its vehicle.
        let [dx, dy] = heading.map(|part| part as f32 / -HEADING_SCALE * swarm.length);
        paths[colour] += &format!("M{:.1} {:.1}l{dx:.1} {dy:.1}", at.x, at.y);
    });
    let mut elements = String::new();
    for (path, &colour) in paths.iter().zip(&swarm.colours) {
        if !path.is_empty() {
            let stroke = attribute("stroke", colour, theme);
            elements += &format!(r#"<path d="{path}" {stroke} stroke-width="1.3"/>"#);
        }
    }
    elements
}

/// A `fill` or a `stroke`, with its opacity unless it is opaque.
fn attribute(name: &str, colour: ColourRole, theme: Theme) -> String {
    let [red, green, blue, opacity] = theme.colour(colour);
    let mut text = format!(r#"{name}="{}""#, Colour([red, green, blue]));
    if opacity < u8::MAX {
        text += &format!(r#" {name}-opacity="{:.2}""#, f32::from(opacity) / 255.0);
    }
    text
}

fn coordinates(points: &[Vec2]) -> String {
    let pairs: Vec<String> = points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect();
    pairs.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_halo_fades_sooner_than_its_letters() {
        let label = |opacity: f32| {
            let style = TextStyle::label(18.0, ColourRole::TEXT.faded(opacity));
            text_element(Vec2::ZERO, "seek", style, Theme::Light)
        };
        assert!(!label(1.0).contains("opacity"));
        assert!(label(0.5).contains(r#"fill-opacity="0.50""#));
        assert!(label(0.5).contains(r#"stroke-opacity="0.25""#));
    }
}
