//! Files as people really save them, and files that are wrong or hostile.

use crate::*;

const CLEAN: &str = "format = 1\n[[group]]\nname = \"café\"\ncount = 3\nmax_speed = 90.5\nsolid = true\ncombine = \"normalised\"\ncolour = \"#102030\"\n\
    [[group.behaviour]]\nkind = \"avoid_obstacles\"\n[[group.behaviour]]\nkind = \"seek\"\n";

#[test]
fn other_encodings_and_spellings_give_the_same_run() {
    let desk = Desk::new();
    let expected = desk.write("clean.toml", CLEAN).ok("run clean.toml --steps 5");
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let variants = [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        CLEAN.chars().map(|letter| letter as u8).collect(),
        CLEAN
            .replacen("behaviour", "behavior", 1)
            .replace("normalised", "normalized")
            .replace("colour", "color")
            .into_bytes(),
        CLEAN.to_uppercase().replace("CAFÉ", "café").replacen("GROUP", "Group", 1).into_bytes(),
        CLEAN.replace('_', "-").into_bytes(),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(
            desk.write("сцена/é.toml", bytes).ok("run сцена/é.toml --steps 5"),
            expected,
            "variant {index}"
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_fix() {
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
        Desk::new().write("a.toml", CLEAN.replace(right, wrong)).refuses("check a.toml", words);
    }
}

#[test]
fn each_limit_is_refused_by_name() {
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
        Desk::new().write("a.toml", text).refuses("run a.toml", words);
    }
}

#[test]
fn names_and_titles_stay_text() {
    let desk = Desk::new();
    let hostile = "title = \"</text><script>&\\u001b[2J\"\n[[group]]\nname = \"=1+1,\\\"\\u001b[2J\\u009b\"\nbehaviour = [{ kind = 'seek' }]\n";
    desk.write("a.toml", hostile).write("b.toml", "\"\\u001b[2J\" = 1").ok("figure a.toml -o a.svg");
    desk.ok("figure a.toml -o a.png --size 64x64");
    let rows = desk.ok("run a.toml --steps 0");
    assert!(rows.contains("0,0,\"'=1+1,\"\""), "{rows}");
    let svg = String::from_utf8(desk.read("a.svg")).unwrap();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;"));
    for text in
        [rows, svg, desk.ok("explain a.toml"), desk.ok("explain a.toml --json"), desk.run("check b.toml").err]
    {
        assert!(!text.contains(['\u{1b}', '\u{9b}']), "{text:?}");
    }
}

#[test]
fn a_script_must_be_in_the_scene_s_folder_and_its_mistakes_name_its_file() {
    let desk = Desk::new();
    let naming = |file: &str| {
        desk.write("in/a.toml", format!("[[group]]\nbehaviour = [{{ kind = 'script', file = '{file}' }}]"))
    };
    desk.write("outside.rhai", "fn steer(me, world) { vec(0, 0) }");
    naming("../outside.rhai").refuses("run in/a.toml", "in or below");
    naming(desk.0.path().join("outside.rhai").to_str().unwrap()).refuses("run in/a.toml", "in or below");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.rhai", desk.0.path().join("in/link.rhai")).unwrap();
        naming("link.rhai").refuses("run in/a.toml", "in or below");
    }
    desk.write("in/below/loud.rhai", "fn steer(me, world) {\n print(\"hello\");\n loop {}\n}");
    let Outcome { status, out, err } = naming("below/loud.rhai").run("run in/a.toml");
    assert!(
        status == 1 && !out.contains("hello") && err.contains("hello") && err.contains("loud.rhai, line 3"),
        "{err}"
    );
}
