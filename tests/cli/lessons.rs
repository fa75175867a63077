//! Lessons: run sheets, pictures, and pages with no scene.

use crate::folder::{CART, WorkFolder, assert_contains};

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">SHAPES</svg>"#;

const LESSON: &str = r#"
title = "<script>"

[[page]]
text = "2 * 3 <b> & **bold**\n- one\n3. three"
picture = "a.svg"
picture_text = 'A "box"'
formula = '\frac{a}{\text{<b>}}'

[[page]]
scene = "cart.toml"
question = "How far?"
ask = "choice"
choices = ["near", "far"]
correct = 2
pause_at = 1
answer = "Far."
notes = "Wait."

[[page]]
scene = "cart.toml"
pause_on = "capture"
set = { "cart.count" = 20000 }
"#;

fn folder_with_lesson() -> WorkFolder {
    let folder = WorkFolder::new();
    folder.write("cart.toml", CART);
    folder.write("a.svg", SVG.replace("SHAPES", r#"<rect width="9" height="9"/>"#));
    folder.write("lesson.toml", LESSON);
    folder
}

#[test]
fn a_run_sheet_has_each_page_before_and_after_and_keeps_text_as_text() {
    let folder = folder_with_lesson();
    folder.succeeds("notes lesson.toml -o sheet.html");
    let html = folder.read_text("sheet.html");
    for part in [
        "<p>2 * 3 &lt;b&gt; &amp; <strong>bold</strong></p>\n<ul>\n<li>one</li>",
        r#"<li value="3">three</li>"#,
        r#"alt="A &quot;box&quot;""#,
        r#"<li class="right">far ✓</li>"#,
        "As asked, at 0 s",
        "Revealed, at 1 s",
        // 100 steps of a tenth of a second.
        "Stopped early, at 10 s",
        "<p>Far.</p>",
        "<p>Wait.</p>",
    ] {
        assert_contains(&html, part);
    }
    assert!(!html.contains("<script") && !html.contains("<b>"));
    assert_eq!([html.matches("src=").count(), html.matches("src=\"data:image/png").count()], [5, 5]);
}

#[test]
fn notes_refuses_a_scene_a_bad_name_and_its_own_input() {
    let folder = folder_with_lesson();
    folder.refuses("notes seek -o sheet.html", "is not a lesson");
    folder.refuses("notes lesson.toml -o sheet.pdf", "must end in .html");
    folder.refuses("notes lesson.toml -o ./lesson.toml", "the lesson itself");
    assert!(!folder.path_of("sheet.html").exists() && folder.read_text("lesson.toml") == LESSON);
}

#[test]
fn a_page_with_no_scene_is_valid_and_is_passed_over_unless_it_is_asked_for() {
    let folder = folder_with_lesson();
    folder.succeeds("check lesson.toml --seed 3");
    assert_contains(&folder.succeeds("run lesson.toml --steps 1"), "cart");
    folder.refuses("figure lesson.toml --page 1 -o a.png", "page 1 has no scene");
    folder.write("b.toml", "[[page]]\ntitle = 'A'\npause_at = 2");
    folder.refuses("check b.toml", "b.toml:3: `pause_at` needs a `scene`");
}

#[test]
fn a_picture_that_cannot_be_shown_is_refused_with_the_reason() {
    let folder = folder_with_lesson();
    let png_header = |side: u32| {
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &side.to_be_bytes(), &side.to_be_bytes(), &[8; 9]].concat()
    };
    for (bytes, reason) in [
        (
            SVG.replace("SHAPES", r#"<image href="cart.toml" width="9" height="9"/>"#).into_bytes(),
            "may load nothing",
        ),
        (SVG.replace("SHAPES", "<g>").into_bytes(), "is damaged"),
        (SVG.replace("SHAPES", &" ".repeat(1 << 20)).into_bytes(), "limit of 1 MB"),
        (b"GIF89a".to_vec(), "not a PNG, JPEG or SVG"),
        (png_header(6000), "25 million pixels"),
        (png_header(60), "is damaged"),
    ] {
        folder.write("a.svg", bytes);
        folder.refuses("check lesson.toml", reason);
    }
    folder.write("b.toml", "[[page]]\npicture = '../a.svg'");
    folder.refuses("check b.toml", "in or below");
}

#[test]
fn each_setting_goes_to_the_pages_that_it_fits() {
    let folder = WorkFolder::new();
    let claim = "[[claim]]\nmeasure = 'speed'\nseconds = 1\nmin = 99\nmax = 101\n";
    folder.write("cart.toml", format!("{CART}{claim}"));
    folder.write("van.toml", format!("{}{claim}", CART.replace("cart", "van")));
    let page = |scene| format!("[[page]]\nscene = '{scene}'\n{}", claim.replace("[[claim", "[[page.claim"));
    folder.write("l.toml", [page("cart.toml"), page("van.toml")].concat());
    folder.fails("check l.toml --set cart.mass=1");
    folder.succeeds("check l.toml --set cart.mass=1 --set van.mass=1");
    folder.refuses("check l.toml --set cart.mass=1 --set bus.mass=1", "bus");
}

#[test]
fn an_error_in_an_enclosed_script_is_not_hidden_by_a_file_beside_the_lesson() {
    let folder = WorkFolder::new();
    let lesson = "[[page]]\nscene = 'script-orbit'\nset = { 'moon.orbit.file' = 'mine.rhai' }\n\
                  [[file]]\nname = 'mine.rhai'\ntext = 'fn steer(me, world) { vec(0, 0 }'";
    folder.write("l.toml", lesson);
    folder.write("mine.rhai", "fn steer(me, world) { vec(0, 0) }");
    let outcome = folder.run("check l.toml");
    assert_eq!(outcome.status, 1);
    assert_contains(&[outcome.out, outcome.err].concat(), "mine.rhai");
}
