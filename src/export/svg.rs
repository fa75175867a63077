//! Paints a picture as SVG.

use std::fmt::Write;

use glam::Vec2;

use crate::params::Colour;
use crate::picture::primitives::font::BASELINE;
use crate::picture::primitives::shape::{Picture, Shape};
use crate::picture::primitives::theme::{ColourRole, Theme};

/// `size` is in the picture's points, and `pixels` is how large it is shown.
pub fn paint(picture: &Picture, size: Vec2, pixels: [u32; 2], theme: Theme) -> String {
    let paint = |what: &str, colour: ColourRole| match theme.colour(colour) {
        [red, green, blue, 255] => format!(r#"{what}="{}""#, Colour([red, green, blue])),
        [red, green, blue, opacity] => {
            format!(
                r#"{what}="{}" {what}-opacity="{:.2}""#,
                Colour([red, green, blue]),
                f32::from(opacity) / 255.0
            )
        }
    };
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}" fill="none" stroke-linejoin="round" font-family="DejaVu Sans, Verdana, sans-serif">"#,
        pixels[0], pixels[1], size.x, size.y
    ) + "\n<g>\n";
    for (index, shape) in picture.iter().enumerate() {
        svg += &match shape {
            Shape::Clip(region) => format!(
                r#"</g><clipPath id="clip{index}"><polygon points="{}"/></clipPath><g clip-path="url(#clip{index})">"#,
                coordinates(&region.corners())
            ),
            Shape::Line { points, closed, width, colour } => {
                let element = if *closed { "polygon" } else { "polyline" };
                format!(
                    r#"<{element} points="{}" {} stroke-width="{width:.2}"/>"#,
                    coordinates(points),
                    paint("stroke", *colour)
                )
            }
            Shape::Fan { points, colour } => {
                format!(r#"<polygon points="{}" {}/>"#, coordinates(points), paint("fill", *colour))
            }
            Shape::Disc { centre, radius, colour } => {
                format!(
                    r#"<circle cx="{:.2}" cy="{:.2}" r="{radius:.2}" {}/>"#,
                    centre.x,
                    centre.y,
                    paint("fill", *colour)
                )
            }
            Shape::Text { at, text, size, bold, colour, halo } => {
                let (y, weight) = (at.y + size * BASELINE, if *bold { "bold" } else { "normal" });
                let halo = if *halo {
                    format!(
                        r#" {} stroke-width="3.5" paint-order="stroke""#,
                        paint("stroke", ColourRole::PAPER)
                    )
                } else {
                    String::new()
                };
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                format!(
                    r#"<text x="{:.2}" y="{y:.2}" font-size="{size}" font-weight="{weight}" {}{halo}>{text}</text>"#,
                    at.x,
                    paint("fill", *colour)
                )
            }
            Shape::Swarm(swarm) => {
                let mut paths = vec![String::new(); swarm.colours.len()];
                swarm.each_speck(|at, heading, colour| {
                    let [dx, dy] = heading.map(|part| part as f32 / -127.0 * swarm.length);
                    write!(paths[colour], "M{:.1} {:.1}l{dx:.1} {dy:.1}", at.x, at.y).ok();
                });
                let used = paths.iter().zip(&swarm.colours).filter(|(path, _)| !path.is_empty());
                used.map(|(path, colour)| {
                    format!(r#"<path d="{path}" {} stroke-width="1.3"/>"#, paint("stroke", *colour))
                })
                .collect()
            }
        };
        svg.push('\n');
    }
    svg + "</g>\n</svg>\n"
}

fn coordinates(points: &[Vec2]) -> String {
    points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}
