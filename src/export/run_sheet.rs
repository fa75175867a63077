//! A lesson as one printable HTML file: what the class sees on each page, the answer, and the notes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use glam::Vec2;

use super::page_pictures::{Still, stills};
use super::{illustration, svg};
use crate::error::Error;
use crate::picture::primitives::theme::{ColourRole, Theme};
use crate::picture::primitives::typeset::typeset;
use crate::teaching::formula::Term;
use crate::teaching::illustration::{Illustration, ImageFormat};
use crate::teaching::lesson::{Lesson, Page};
use crate::teaching::markup::{self, Line};
use crate::text::printable;

/// The policy tells a browser to load nothing and to run nothing, whatever the lesson says.
const HEAD: &str = r#"<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
@page { margin: 14mm }
body { font: 11pt/1.35 "DejaVu Sans", Verdana, sans-serif; color: #16181d; background: white;
       max-width: 60em; margin: auto; overflow-wrap: anywhere }
@media screen { body { padding: 1em } }
h1 { font-size: 18pt }
h2 { font-size: 13pt; margin: 0 0 .4em }
p, ul, ol { margin: .3em 0 }
section { border-top: 1px solid #999; padding: .8em 0; break-inside: avoid }
figure { display: inline-block; vertical-align: top; width: 49%; margin: .3em 1% .3em 0 }
figure img { max-width: 100%; max-height: 18em; border: 1px solid #dcdcda; box-sizing: border-box }
figcaption, .label { font-size: 9pt; color: #565d6b }
svg { display: block; max-width: 100%; margin: .3em 0 }
.question, .right { font-weight: bold }
.choices { list-style: lower-alpha }
.answer, .notes { border-left: 3px solid #12875a; padding-left: .7em; margin-top: .5em }
.notes { border-color: #999 }
</style>
"#;
/// In pixels.
const FORMULA_SIZE: f32 = 20.0;
/// In pixels: what a sheet has between its margins.
const FORMULA_WIDTH: f32 = 660.0;
/// In pixels: 300 to the inch, at half the width of a sheet.
const PICTURE_SIDE: u32 = 1100;

/// `name` stands in for a title that the lesson lacks. `progress` is told of each page that is done.
pub fn html(lesson: &Lesson, name: &str, progress: impl Fn()) -> Result<String, Error> {
    let title = escape(if lesson.title.is_empty() { name } else { &lesson.title });
    let mut html = format!("{HEAD}<title>{title}</title>\n</head>\n<body>\n<h1>{title}</h1>\n");
    html += &marked_up(&lesson.about);
    for (page, number) in lesson.pages.iter().zip(1..) {
        html += &section(page, number).map_err(|error| error.about(format_args!("page {number}")))?;
        progress();
    }
    Ok(html + "</body>\n</html>\n")
}

fn section(page: &Page, number: usize) -> Result<String, Error> {
    let mut html = format!("<section>\n<h2>{number}. {}</h2>\n", escape(&page.title));
    for Still { png, caption } in stills(page)? {
        html += &figure("png", &png, &caption);
    }
    if let Some(picture) = &page.illustration {
        html += &own_picture(picture, &page.picture_text).map_err(|error| error.about(&page.picture))?;
    }
    html += &marked_up(&page.text);
    html += &formula(&page.parsed_formula, &page.formula);
    if !page.question.is_empty() {
        html += &format!("<p class=\"question\">{}</p>\n", escape(&page.question));
    }
    html += &choices(page);
    let mut answer = marked_up(&page.answer);
    answer += &formula(&page.parsed_answer_formula, &page.answer_formula);
    for (class, label, body) in [("answer", "Answer", answer), ("notes", "Notes", marked_up(&page.notes))] {
        if !body.is_empty() {
            html += &format!("<div class=\"{class}\"><div class=\"label\">{label}</div>\n{body}</div>\n");
        }
    }
    Ok(html + "</section>\n")
}

fn own_picture(picture: &Illustration, description: &str) -> Result<String, Error> {
    let pixmap = illustration::decode(picture, PICTURE_SIDE)?;
    let png = pixmap.encode_png().map_err(Error::invalid)?;
    // A photograph is often smaller as it came.
    if picture.format == ImageFormat::Jpeg && picture.bytes.len() < png.len() {
        return Ok(figure("jpeg", &picture.bytes, description));
    }
    Ok(figure("png", &png, description))
}

fn figure(format: &str, bytes: &[u8], caption: &str) -> String {
    let caption = escape(caption);
    let image =
        format!("<img alt=\"{caption}\" src=\"data:image/{format};base64,{}\">", BASE64.encode(bytes));
    // No line break follows, since it would be a space, and two figures would not fit side by side.
    format!("<figure>{image}<figcaption>{caption}</figcaption></figure>")
}

fn formula(terms: &[Term], source: &str) -> String {
    if terms.is_empty() {
        return String::new();
    }
    let block = typeset(terms, FORMULA_SIZE, FORMULA_WIDTH, ColourRole::TEXT);
    // A pixel on each side, for the soft edges of letters.
    let size = (block.size() + 2.0).ceil();
    let drawing = svg::paint(&block.shapes_at(Vec2::ONE), size, size.as_uvec2().into(), Theme::Light);
    format!("<div role=\"img\" aria-label=\"{}\">{drawing}</div>\n", escape(source))
}

fn choices(page: &Page) -> String {
    if page.choices.is_empty() {
        return String::new();
    }
    let mut html = "<ol class=\"choices\">\n".to_owned();
    for (choice, number) in page.choices.iter().zip(1..) {
        if number == page.correct {
            html += &format!("<li class=\"right\">{} ✓</li>\n", escape(choice));
        } else {
            html += &format!("<li>{}</li>\n", escape(choice));
        }
    }
    html + "</ol>\n"
}

fn marked_up(text: &str) -> String {
    let mut html = String::new();
    for lines in markup::parse(text).chunk_by(|a, b| list_tag(a) == list_tag(b)) {
        let Some(tag) = list_tag(&lines[0]) else {
            for line in lines {
                html += &format!("<p>{}</p>\n", spans(line));
            }
            continue;
        };
        html += &format!("<{tag}>\n");
        for line in lines {
            let number: String =
                line.marker.iter().flat_map(|marker| marker.matches(char::is_numeric)).collect();
            let value = if number.is_empty() { number } else { format!(" value=\"{number}\"") };
            html += &format!("<li{value}>{}</li>\n", spans(line));
        }
        html += &format!("</{tag}>\n");
    }
    html
}

fn list_tag(line: &Line) -> Option<&'static str> {
    Some(if line.marker.as_ref()?.starts_with(char::is_numeric) { "ol" } else { "ul" })
}

fn spans(line: &Line) -> String {
    let mut html = String::new();
    for span in &line.spans {
        let text = escape(&span.text);
        html += &if span.bold { format!("<strong>{text}</strong>") } else { text };
    }
    html
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
