//! Files as people really save them, and files that are wrong or hostile.

use crate::folder::{Outcome, WorkFolder, assert_contains};

const CLEAN: &str = r##"format = 1
[[group]]
name = "café"
count = 3
max_speed = 90.5
solid = true
combine = "normalised"
colour = "#102030"
[[group.behaviour]]
kind = "avoid_obstacles"
[[group.behaviour]]
kind = "seek"
"##;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn other_encodings_and_spellings_give_the_same_run() {
    let folder = WorkFolder::new();
    folder.write("clean.toml", CLEAN);
    let expected = folder.succeeds("run clean.toml --steps 5");

    let marked = format!("\u{feff}{CLEAN}");
    let american = CLEAN
        .replacen("behaviour", "behavior", 1)
        .replace("normalised", "normalized")
        .replace("colour", "color");
    let capitals = CLEAN.to_uppercase().replace("CAFÉ", "café").replacen("GROUP", "Group", 1);
    for (variant, bytes) in [
        ("CRLF", CLEAN.replace('\n', "\r\n").into_bytes()),
        ("a byte-order mark", marked.clone().into_bytes()),
        ("UTF-16", utf16(&marked, u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(CLEAN, u16::to_le_bytes)),
        ("Windows-1252", CLEAN.chars().map(|letter| letter as u8).collect()),
        ("American spelling", american.into_bytes()),
        ("capitals", capitals.into_bytes()),
        ("hyphens", CLEAN.replace('_', "-").into_bytes()),
    ] {
        folder.write("сцена/é.toml", bytes);
        assert_eq!(folder.succeeds("run сцена/é.toml --steps 5"), expected, "{variant}");
    }
}

#[test]
fn an_error_is_named_with_its_line_and_its_fix() {
    let folder = WorkFolder::new();
    for (right, wrong, words) in [
        ("90.5", "90,5", "a.toml:5: a decimal comma"),
        ("90.5", "\"90,5\"", "a.toml:5: `max_speed`: \"90,5\" has a decimal comma: write 90.5"),
        ("\"café\"", "“café”", "a.toml:3: curly quotes"),
        ("max_speed", "max_sped", "a.toml:5: unknown key `max_sped`: did you mean `max_speed`?"),
        ("\"seek\"", "\"seak\"", "a.toml:12: `kind`: unknown behaviour `seak`: did you mean `seek`?"),
        (
            "\"seek\"",
            "\"seek\"\ntarget = \"cafe\"",
            "a.toml:13: `target`: unknown group `cafe`: did you mean `café`?",
        ),
        ("\"seek\"", "\"follow_path\"", "no [[path]]"),
        ("90.5", "nan", "a.toml:5: `max_speed`: nan is not a usable number"),
        ("90.5", "-1", "a.toml:5: `max_speed`: -1 is out of range: use 0 to 100000 px/s"),
        ("format = 1", "format = 2\nnovelty = 1", "a.toml:1: `format` 2 is newer"),
        ("count = 3", "count = 3\nCOUNT = 4", "a.toml:5: `count` is given twice"),
        (
            "count = 3",
            "vehicles = [{ position = [9000, 0] }]",
            "a.toml:4: `vehicles`: the position [9000, 0] is outside",
        ),
    ] {
        folder.write("a.toml", CLEAN.replace(right, wrong));
        folder.refuses("check a.toml", words);
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let folder = WorkFolder::new();
    let group = "[[group]]\n";
    for (text, words) in [
        ("#".repeat(17 << 20), "16 MB"),
        (format!("{group}count = 600000\n").repeat(2), "1,000,000 vehicles"),
        (group.repeat(65), "64 groups"),
        (format!("{group}{}", "[[group.behaviour]]\nkind = 'seek'\n".repeat(33)), "32 links"),
        (format!("{group}[[path]]\npoints = [{}]", "[0, 0],".repeat(10_001)), "10,000 points"),
        (
            format!("{group}[[wall]]\npoints = [[0, 0], [1, 1]]\n{}", "[[obstacle]]\n".repeat(10_000)),
            "10,000 obstacles",
        ),
        (format!("{group}[[field]]\ncell = 0.5"), "1,000,000 field cells"),
        (format!("[world]\nsize = [100001, 9]\n{group}"), "0.1 to 100000 px"),
        (format!("a = {}", "[".repeat(1_000_000)), "levels of nesting"),
        (format!("{}a = 1", "a.".repeat(1_000_000)), "levels of nesting"),
        (format!("{{\"format\": 1, \"edits\": {}", "[".repeat(1_000_000)), "not a whole recording"),
    ] {
        folder.write("a.toml", text);
        folder.refuses("run a.toml", words);
    }
}

/// Markup in its title, a formula for a name, and terminal escapes in both.
const HOSTILE: &str = r#"title = "</text><script>&\u001b[2J"
[[group]]
name = "=1+1,\"\u001b[2J\u009b"
behaviour = [{ kind = 'seek' }]
"#;

#[test]
fn names_and_titles_stay_text() {
    let folder = WorkFolder::new();
    folder.write("a.toml", HOSTILE);
    folder.write("bad-key.toml", r#""\u001b[2J" = 1"#);

    let rows = folder.succeeds("run a.toml --steps 0");
    assert_contains(&rows, r#"0,0,"'=1+1,"""#);

    folder.succeeds("figure a.toml -o a.png --size 64x64");
    folder.succeeds("figure a.toml -o a.svg");
    let svg = folder.read_text("a.svg");
    assert_contains(&svg, "&lt;/text&gt;&lt;script&gt;&amp;");

    let explanation = folder.succeeds("explain a.toml");
    let json = folder.succeeds("explain a.toml --json");
    let error = folder.run("check bad-key.toml").err;
    for text in [rows, svg, explanation, json, error] {
        assert!(!text.contains(['\u{1b}', '\u{9b}']), "{text:?}");
    }
}

fn scene_with_script(file: &str) -> String {
    format!("[[group]]\nbehaviour = [{{ kind = 'script', file = '{file}' }}]")
}

#[test]
fn a_script_must_be_in_the_scene_s_folder() {
    let folder = WorkFolder::new();
    folder.write("outside.rhai", "fn steer(me, world) { vec(0, 0) }");
    let assert_refused = |file: &str| {
        folder.write("in/a.toml", scene_with_script(file));
        folder.refuses("run in/a.toml", "in or below");
    };
    assert_refused("../outside.rhai");
    assert_refused(folder.path_of("outside.rhai").to_str().unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.rhai", folder.path_of("in/link.rhai")).unwrap();
        assert_refused("link.rhai");
    }
}

#[test]
fn a_script_prints_to_standard_error_and_its_errors_name_its_file() {
    let folder = WorkFolder::new();
    folder.write("in/below/loud.rhai", "fn steer(me, world) {\n print(\"hello\");\n loop {}\n}");
    folder.write("in/a.toml", scene_with_script("below/loud.rhai"));
    let Outcome { status, out, err } = folder.run("run in/a.toml");
    assert_eq!(status, 1);
    assert!(!out.contains("hello"));
    assert_contains(&err, "hello");
    assert_contains(&err, "loud.rhai, line 3");
}

#[test]
fn cyrillic_saved_as_ansi_runs_with_a_warning_and_western_text_without() {
    let folder = WorkFolder::new();
    folder.write("russian.toml", b"title = '\xd1\xf2\xe0\xff'\n[[group]]");
    folder.write("french.toml", b"title = 'caf\xe9'\n[[group]]");
    for command in ["check", "run", "explain"] {
        let Outcome { status, err, .. } = folder.run(&format!("{command} russian.toml"));
        assert_eq!(status, 0);
        assert_contains(&err, "warning: russian.toml is not saved as UTF-8");
        assert_eq!(folder.run(&format!("{command} french.toml")).err, "");
    }
}

#[test]
fn a_scene_with_an_address_in_its_text_is_told_of_its_own_mistake() {
    let folder = WorkFolder::new();
    folder.write("a.toml", "about = '''\nhttps://www.red3d.com/cwr/steer/\n'''\n[[group]]\nmass = 1,5\n");
    folder.refuses("run a.toml", "a.toml:5");
}

#[test]
fn many_groups_may_each_have_many_states_and_transitions() {
    let folder = WorkFolder::new();
    let mut text = String::new();
    for group in 0..24 {
        text += &format!("[[group]]\nname = 'g{group}'\n");
        for state in 0..8 {
            text += &format!("[[group.state]]\nname = 's{state}'\n");
        }
        text += &"[[group.transition]]\nfrom = 's0'\nto = 's1'\nwhen = 'after'\nseconds = 1\n".repeat(60);
    }
    folder.write("a.toml", text);
    folder.succeeds("check a.toml");
}
