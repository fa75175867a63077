//! What is said of a file that is not a scene, of the usual slips, and of garbled letters.

use std::fs;

use encoding_rs::{
    EUC_KR, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
    WINDOWS_1255, WINDOWS_1256,
};

use super::common::Folder;

fn refusal(name: &str, bytes: &[u8]) -> String {
    let folder = Folder::with(&[("lesson.toml", &format!("[[page]]\nscene = '{name}'"))]);
    fs::write(folder.path(name), bytes).unwrap();
    assert!(folder.open("lesson.toml").is_err());
    folder.open(name).err().unwrap().to_string()
}

#[test]
fn a_file_that_is_not_a_scene_is_named_whatever_its_extension() {
    let noise: Vec<u8> = (1..3000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    let map =
        format!("type octile\nheight 40\nwidth 40\nmap\n{}", format!("{}\n", ".".repeat(40)).repeat(40));
    let cases: &[(&[u8], &str)] = &[
        (b"{\\rtf1\\ansi [[group]]\\\n}", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a PNG picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG picture"),
        (b"GIF89a\x40\0", "a GIF picture"),
        (b"BM\x36\x01\0\0\0\0\0\0", "a BMP picture"),
        (b"RIFF\x10\0\0\0WEBPVP8", "a WebP picture"),
        (b"<?xml version=\"1.0\"?>\n<svg width=\"1\">", "an SVG picture"),
        (b"PK\x03\x04\x14\0\0\0bob/a.toml", "a zip archive"),
        (b"PK\x03\x04\x14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x13\0\0\0[Content_Types].xml\0word/document.xml", "a Word document"),
        (b"%PDF-1.7\n", "a PDF document"),
        (b"\n<!DOCTYPE html>\n<pre>\n[[group]]\n</pre>", "a web page"),
        (include_bytes!("../../../web/page.html"), "Steerlab's own web page"),
        (map.as_bytes(), "a Moving AI grid map"),
        (b"step,time,x\n0,0,1.5\n1,0.1,2.5\n", "a table (CSV)"),
        (b"My run\nx;y\n1,5;2,5\n3;4\n", "a table (CSV)"),
        (b"x\ty\n1\t2\n", "a table (CSV)"),
        (b"// Mine\nconst R = 5;\nfn steer(me, world) {\n let a = [\n[[1]]];\n}", "a Rhai script"),
        (b"{\"name\": \"x\", \"format\": \"geojson\"}", "is JSON"),
        (b"{\"format\": 1, \"groups\": []}", "is JSON"),
        (b"[{\"x\": 1}]", "is JSON"),
        (b"Dear teacher\nI did it.", "some other text"),
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (&[0; 500], "a binary file"),
        (&noise, "a binary file"),
    ];
    for (bytes, words) in cases {
        for name in ["a.toml", "a.steerlab", "a"] {
            let error = refusal(name, bytes);
            assert!(error.contains(words), "{words}: {error}");
        }
    }
}

#[test]
fn a_slip_is_named_with_its_line_and_what_to_write() {
    for (slip, words) in [
        ("max_speed = 220 px", "no unit: write 220"),
        ("max_speed = 220.5px/s # fast", "no unit: write 220.5"),
        ("max_speed = \"220 px\"", "no unit: write 220"),
        ("response_time = 250ms", "convert it from `ms`"),
        ("mass = 50%", "write 0.5"),
        ("mass = .5", "write the number as 0.5"),
        ("mass = 1.5f", "write 1.5"),
        ("mass = 1/60", "formula"),
        ("mass = \"2\"", "no quotes"),
        ("count = 10 000", "no spaces"),
        ("vehicles = [{ position = [100 px, 200 px] }]", "no unit: write 100"),
        ("vehicles = [{ position = [100 200] }]", "commas between"),
        ("vehicles = [{ position = (100, 200) }]", "[x, y]"),
        ("vehicles = [{ position = { x = 1, y = 2 } }]", "[x, y]"),
        ("vehicles = 5", "write `count`"),
        ("spawn = (100, 200)", "write [100, 200]"),
        ("spawn = 100, 200", "write [100, 200]"),
        ("name = fox", "write \"fox\""),
        ("behaviour = [{ kind = seek }]", "write \"seek\""),
        ("solid = yes", "write true"),
        ("solid = \"False\"", "write false"),
        ("solid = 1", "write true"),
        ("mass: 2", "not with a colon"),
        ("behaviour = [{ kind: \"seek\" }]", "not with a colon"),
        ("mass == 2", "a single ="),
        ("mass =", "missing"),
        ("mass = 1e2 px", "write 100"),
        ("name = Bob's car", "quotes round all of it"),
        ("name = \"the \"fast\" one\"", "other sort of quotes"),
        ("Here is my car", "a comment that begins with #"),
        ("behaviour = [{ kind = 'arrive', radius = 1 }]", "did you mean `slowing_radius`?"),
        ("mass 2", "write = between"),
        ("max speed = 2", "write max_speed"),
        ("// the car", "begins with #"),
        ("mass = 2 // heavy", "begins with #"),
        ("name = 'a;b';", "without a semicolon"),
        ("mass = 2,", "without a comma"),
        ("mass = 2, count = 3", "a line of its own"),
        ("mass ＝ 2", "full-width"),
        ("colour = #ff0000", "needs quotes"),
        ("[group]", "write [[group]]"),
        ("[[behaviour]]", "[[group.behaviour]]"),
        ("kind = 'seek'", "under a [[group.behaviour]]"),
        ("behaviour = [{ kind = 'seek', max_force = 1 }]", "under a [[group]]"),
        ("title = 'Mine'", "at the top"),
        (r#"behaviour = [{ kind = "script", file = "scripts\orbit.rhai" }]"#, "in a path write /"),
        (r#"behaviour = [{ kind = "script", file = "C:\Users\me\a.rhai" }]"#, "in a path write /"),
        (
            r#"behaviour = [{ kind = "script", file = "scripts\run.rhai" }]"#,
            r"no `scripts\run.rhai`, since a backslash",
        ),
        (
            r#"behaviour = [{ kind = "script", file = "a\new\test\b\flee\evade" }]"#,
            r"no `a\new\test\b\flee\evade`",
        ),
        ("behaviour = [{ kind = 'seek', target = 'mouse' }]", "leave this key out"),
        ("behaviour = [{ kind = 'seek', target = 'The Cursor' }]", "leave this key out"),
        ("behaviour = [{ kind = 'seek', target = '100, 200' }]", "write [100, 200]"),
    ] {
        let error = refusal("a.toml", format!("[[group]]\n{slip}\n").as_bytes());
        assert!(error.contains("a.toml:2: ") && error.contains(words), "{slip}: {error}");
    }
    for (text, words) in [
        (r#"page = [{ scene = "week\three" }]"#, "in a path write /"),
        ("[world]\nsize = [800, 600\n[target]", ":3: a closing bracket"),
        ("[group]\n[[group]]", ":2: a table that comes more than once"),
        ("[world]\n[world]", ":2: there can be only one [world]"),
        ("[[group.behaviour]]\n[[group]]", ":2: [[group]] must come before"),
    ] {
        let error = refusal("a.toml", text.as_bytes());
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn only_letters_that_come_out_garbled_get_a_warning() {
    let western = "café|Größe|¿Qué?|¡Sí!|ação|à côté|90°|5 µm × 3|px/s²|m³|“é” – …|smørrebrød|þá það|hääyö|£5|cœur|\
                   naïve|«\u{a0}été\u{a0}»|±3|\u{a0}\u{a0}\u{a0}|créée|1º|çà et là|l·l|½ €";
    for (encoding, phrases) in [
        (WINDOWS_1252, western),
        (UTF_8, "Стая|Σμήνος|鸟群|café"),
        (WINDOWS_1251, "Стая|кот|Да|ВОЛК|лиса и заяц|ёж|Їжак"),
        (KOI8_R, "стая птиц"),
        (WINDOWS_1253, "Σμήνος|ναι"),
        (WINDOWS_1250, "Żółw|mały samochód|Příliš žluťoučký kůň"),
        (WINDOWS_1255, "להקה"),
        (WINDOWS_1256, "سرب"),
        (GBK, "鸟群|追逐老鼠的猫"),
        (SHIFT_JIS, "表示する車"),
        (EUC_KR, "자동차"),
    ] {
        for phrase in phrases.split('|') {
            let folder = Folder::with(&[]);
            fs::write(folder.path("a.toml"), encoding.encode(&format!("title = '{phrase}'\n[[group]]")).0)
                .unwrap();
            let is_garbled = folder.scene("a.toml").title != phrase;
            assert_eq!(folder.open("a.toml").unwrap().warnings.len(), usize::from(is_garbled), "{phrase}");
        }
    }
}

#[test]
fn a_lesson_warns_once_of_each_garbled_scene_and_script() {
    let folder = Folder::with(&[("lesson.toml", &"[[page]]\nscene = 'a.toml'\n".repeat(2))]);
    let scene = "# Стая\n[[group]]\nbehaviour = [{ kind = 'script', file = 'b.rhai' }]";
    fs::write(folder.path("a.toml"), WINDOWS_1251.encode(scene).0).unwrap();
    fs::write(folder.path("b.rhai"), WINDOWS_1251.encode("// Стой\nfn steer(me, world) { vec(0, 0) }").0)
        .unwrap();
    let warnings = folder.open("lesson.toml").unwrap().warnings;
    assert!(
        warnings.len() == 2 && warnings[0].contains("a.toml") && warnings[1].contains("b.rhai"),
        "{warnings:?}"
    );
}

#[test]
fn saving_over_garbled_text_keeps_each_original() {
    let folder = Folder::with(&[]);
    for (title, copy) in [("Стая", "a.toml.original"), ("Погоня", "a.toml.original-2")] {
        let bytes = WINDOWS_1251.encode(&format!("title = '{title}'\n[[group]]")).0.into_owned();
        fs::write(folder.path("a.toml"), &bytes).unwrap();
        assert_eq!(folder.save(&folder.scene("a.toml"), "a.toml").originals, [folder.path(copy)]);
        assert!(folder.save(&folder.scene("a.toml"), "a.toml").originals.is_empty());
        assert_eq!(fs::read(folder.path(copy)).unwrap(), bytes);
    }
    fs::write(folder.path("a.toml"), b"title = 'caf\xe9'\n[[group]]").unwrap();
    assert!(folder.save(&folder.scene("a.toml"), "a.toml").originals.is_empty());
}

#[test]
fn a_transition_that_waits_for_a_catch_that_cannot_happen_is_warned_of() {
    let states = "state = [{ name = 'a' }, { name = 'b' }]";
    let cases: [(&str, &[&str]); 4] = [
        ("catches = 'hens'", &[]),
        ("", &["fox, transition 1: it can never happen, since its group has no `catches`", "no group"]),
        ("catches = 'fox'", &["hens, transition 1: it can never happen, since no group `catches`"]),
        ("catches = 'hens'\non_catch = 'remove'", &["are removed"]),
    ];
    for (hunting, expected) in cases {
        let text = format!(
            "[[group]]\nname = 'fox'\n{hunting}\n{states}\ntransition = [{{ to = 'b', when = 'catch' }}]\n\
             [[group]]\nname = 'hens'\n{states}\ntransition = [{{ to = 'b', when = 'caught' }}]"
        );
        let warnings = Folder::with(&[("a.toml", &text)]).open("a.toml").unwrap().warnings;
        assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
        for (warning, words) in warnings.iter().zip(expected) {
            assert!(warning.contains(words), "{warning}");
        }
    }
}
