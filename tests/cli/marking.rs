//! `check --task`, on what a class really hands in.

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folder::{CART, WorkFolder, assert_contains, in_project};

const CLAIM: &str = "[[claim]]\nmeasure = 'speed'\nseconds = 1\nmin = 60\n";
const RULES: &str = "[task]\nmay_change = ['cart.mass']\n";

pub const TASKS: [&str; 5] = ["task-park", "task-intercept", "task-rocks", "task-flock", "task-script"];

/// The cart gains 100 / mass px/s in its second, so this one passes.
fn light_cart() -> String {
    CART.replace("mass = 2", "mass = 1")
}

fn folder_with_task() -> WorkFolder {
    let folder = WorkFolder::new();
    folder.write("task.toml", format!("{RULES}{CART}{CLAIM}"));
    folder
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Without the header, and with `/` between folders.
fn rows(table: &str) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let cells = |row: csv::StringRecord| row.iter().map(|cell| cell.replace('\\', "/")).collect();
    reader.records().map(|row| cells(row.unwrap())).collect()
}

fn names_and_marks(table: &str) -> Vec<String> {
    rows(table).iter().map(|row| format!("{} {}", row[0], row[1])).collect()
}

#[test]
fn each_bundled_task_fails_as_it_starts_and_its_solution_passes() {
    let folder = WorkFolder::new();
    for task in TASKS {
        assert_contains(&folder.fails(&format!("check {task}")), "  fails ");
        let name = format!("{task}.{}", if task == "task-script" { "rhai" } else { "toml" });
        folder.write(&name, fs::read(in_project("tests/fixtures/solutions").join(&name)).unwrap());
        folder.succeeds(&format!("check {name} --task {task}"));
    }
}

#[test]
fn a_cheat_gains_nothing_and_is_listed_in_the_last_column() {
    let folder = folder_with_task();
    folder.write("in/engine.toml", CART.replace("max_force = 100", "max_force = 900"));
    folder.write("in/flying.toml", CART.replace("[{}]", "[{ velocity = [99, 0] }]"));
    folder.write("in/honest.toml", light_cart());
    folder.write(
        "in/second.toml",
        CART.replace("'thrust' }", "'thrust' }, { kind = 'seek', name = 'thrust', solo = true }"),
    );
    let table = folder.fails("check in --task task.toml");
    assert!(table.starts_with("file,held,speed at least 60,figure 1,changes,error,forbidden\n"), "{table}");
    let expected = [
        ["in/engine.toml", "0", "fails", "50.000", "", "", "cart.max_force: 100 → 900"],
        [
            "in/flying.toml",
            "0",
            "fails",
            "50.000",
            "",
            "",
            "cart.vehicles: changed (velocity [0, 0] → [99, 0])",
        ],
        ["in/honest.toml", "1", "holds", "100.000", "cart.mass: 2 → 1", "", ""],
        ["in/second.toml", "0", "fails", "50.000", "", "", "cart.thrust: added, of kind seek"],
    ];
    assert_eq!(rows(&table), expected);
}

#[test]
fn a_slip_costs_the_mark_only_if_it_is_in_a_value_that_may_change() {
    let folder = folder_with_task();
    folder.write(
        "in/a.toml",
        format!("{}colr = 3\n[[claim]]\nmeasure = 'sped'\n[view]\nsliders = ['x.y']", light_cart()),
    );
    folder.write("in/b.toml", light_cart().replace("'cart'", "'my cart'").replace("rate = 10", "rate = -4"));
    folder.write("in/c.toml", CART.replace("mass = 2", "mass = '1 kg'"));
    let marks = rows(&folder.fails("check in --task task.toml"));
    assert_eq!([&marks[0][1], &marks[1][1], &marks[2][1]], ["1", "1", "0"]);
    assert_contains(&marks[0][6], "unknown key `colr`");
    assert_contains(&marks[1][6], "cart.name: \"cart\" → \"my cart\"");
    assert_contains(&marks[2][5], "c.toml:5: `mass`");
}

#[test]
fn a_script_may_drop_its_sliders_with_or_without_may_change() {
    let scene = |script: &str| {
        let link = format!("'script', name = 'push', source = '{script}'");
        format!("{}[view]\nsliders = ['cart.push.power']\n", CART.replace("'thrust'", &link))
    };
    let starter = scene("fn sliders() { #{ power: [0, 0, 9] } } fn steer(me, world) { vec(0, 0) }");
    for rules in ["", "[task]\nmay_change = ['cart.push']\n"] {
        let folder = WorkFolder::new();
        folder.write("task.toml", format!("{rules}{starter}{}", CLAIM.replace("60", "50")));
        folder.write("a.toml", scene("fn steer(me, world) { vec(100, 0) }"));
        folder.succeeds("check a.toml --task task.toml");
    }
}

#[test]
fn the_teacher_s_own_settings_apply_and_are_no_one_s_change() {
    for rules in ["", RULES] {
        let folder = WorkFolder::new();
        folder.write("task.toml", format!("{rules}{CART}{CLAIM}"));
        folder.write("a.toml", CART);
        let table = folder.succeeds("check a.toml --task task.toml --seed 7 --set cart.max_force=200");
        assert_eq!(rows(&table)[0][3..].concat(), "100.000");
    }
}

#[test]
fn every_file_gets_a_row_at_any_depth_and_litter_is_only_counted() {
    let folder = folder_with_task();
    for name in ["bob.toml.txt", "noname", "deep/er/still/eve.toml"] {
        folder.write(&format!("in/{name}"), light_cart());
    }
    folder.write("in/essay.pdf", "%PDF-1.7");
    for name in ["._bob.toml", ".~lock.x.toml#", "late/.DS_Store", "~$essay.docx"] {
        folder.write(&format!("in/{name}"), [0, 5, 22, 7]);
    }
    let outcome = folder.run("check in --task task.toml");
    let expected =
        ["in/bob.toml.txt 1", "in/deep/er/still/eve.toml 1", "in/essay.pdf 0", "in/late 0", "in/noname 1"];
    assert_eq!(names_and_marks(&outcome.out), expected);
    assert_contains(&outcome.out, "is a PDF document");
    assert_contains(&outcome.out, "holds no file");
    assert_contains(&outcome.err, "skipped 4 files of system litter");
}

#[test]
fn a_course_site_s_zip_is_marked_with_the_zips_in_it_and_nothing_is_unpacked() {
    let folder = folder_with_task();
    let work = light_cart();
    let own_zip = zipped(&[("hw/zoë.toml", work.as_bytes()), ("__MACOSX/hw/._zoë.toml", b"\0")]);
    let report = zipped(&[("[Content_Types].xml", b"<x/>")]);
    let export = zipped(&[
        ("../../escape.toml", work.as_bytes()),
        ("Al_1/report.docx", &report),
        ("Cy_2/cut.zip", &own_zip[..60]),
        ("Zoë_3/hw.zip", &own_zip),
    ]);
    folder.write("all.zip", export);
    let table = folder.fails("check all.zip --task task.toml");
    let expected = [
        "all.zip/../../escape.toml 1",
        "all.zip/Al_1/report.docx 0",
        "all.zip/Cy_2/cut.zip 0",
        "all.zip/Zoë_3/hw.zip/hw/zoë.toml 1",
    ];
    assert_eq!(names_and_marks(&table), expected);
    assert_contains(&table, "Office document");
    assert_contains(&table, "cut.zip: cannot be unpacked");
    assert_eq!(folder.path_of("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_zip_over_a_limit_gets_a_row_and_the_rest_are_marked() {
    let folder = folder_with_task();
    let names: Vec<String> = (0..1001).map(|number| format!("{number}.toml")).collect();
    let many = zipped(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>());
    let nested = (0..4).fold(light_cart().into_bytes(), |inner, _| zipped(&[("z", &inner)]));
    let huge = vec![b'#'; 17 << 20];
    folder.write(
        "all.zip",
        zipped(&[("a", &huge), ("b", &many), ("c", &nested), ("d", light_cart().as_bytes())]),
    );
    let marks = rows(&folder.fails("check all.zip --task task.toml"));
    assert_contains(&marks[0][5], "over the limit of 16 MB a file in a zip");
    assert_contains(&marks[1][5], "over the limit of 1,000 entries");
    assert_contains(&marks[2][5], "over the limit of 3 zips within each other");
    assert_eq!(marks[3][..2], ["all.zip/d", "1"]);
}

#[test]
fn a_scene_gets_its_own_script_and_never_a_classmate_s() {
    let folder = WorkFolder::new();
    let scene = CART.replace("'thrust'", "'script', file = 'push.rhai'");
    folder.write("push.rhai", "fn steer(me, world) { vec(0, 0) }");
    folder.write(
        "task.toml",
        format!("[task]\nmay_change = ['cart.script']\n{scene}{}", CLAIM.replace("60", "50")),
    );
    let good = b"fn steer(me, world) { vec(100, 0) }";
    let files: [(&str, &[u8]); 4] = [
        ("al/x.toml", scene.as_bytes()),
        ("al/push.rhai", good),
        ("bo/x.toml", scene.as_bytes()),
        ("cy/push.rhai", good),
    ];
    folder.write("in.zip", zipped(&files));
    for (name, bytes) in files {
        folder.write(&format!("in/{name}"), bytes);
    }
    for source in ["in", "in.zip"] {
        let table = folder.fails(&format!("check {source} --task task.toml"));
        let expected = ["al/x.toml 1", "bo/x.toml 0", "cy/push.rhai 1"].map(|row| format!("{source}/{row}"));
        assert_eq!(names_and_marks(&table), expected);
    }
}

#[test]
fn a_crowd_over_budget_gets_a_row_and_the_rest_go_on() {
    let folder = WorkFolder::new();
    folder.write("task.toml", format!("{CART}{CLAIM}"));
    folder.write("in/a.toml", CART.replace("mass = 2", "count = 100000"));
    folder.write("in/b.toml", light_cart());
    let marks = rows(&folder.fails("check in --task task.toml"));
    assert_eq!(marks[0][5], "over budget: it has 100,000 vehicles, and may have 2,000");
    assert_eq!(marks[1][1], "1");
}

#[test]
fn the_table_s_file_is_for_a_spreadsheet_and_neither_it_nor_the_task_is_marked() {
    let folder = folder_with_task();
    folder.write("=1+1.toml", light_cart());
    for _ in 0..2 {
        folder.succeeds("check . --task task.toml -o marks.csv");
        let table = folder.read_text("marks.csv");
        assert!(table.starts_with("\u{feff}file,held,"), "{table}");
        assert_eq!(names_and_marks(&table), ["./=1+1.toml 1"]);
    }
    assert_contains(&folder.succeeds("check =1+1.toml --task task.toml"), "\n'=1+1.toml,1,");
    folder.refuses("check . --task task.toml -o =1+1.toml", "choose another name");
}

#[cfg(unix)]
#[test]
fn a_ring_of_links_and_a_broken_link_hold_nothing_up() {
    let folder = folder_with_task();
    folder.write("in/al/a.toml", light_cart());
    std::os::unix::fs::symlink("..", folder.path_of("in/al/up")).unwrap();
    std::os::unix::fs::symlink("gone", folder.path_of("in/bo.toml")).unwrap();
    assert_eq!(
        names_and_marks(&folder.fails("check in --task task.toml")),
        ["in/al/a.toml 1", "in/bo.toml 0"]
    );
}

#[test]
fn a_wrong_may_change_is_refused_with_its_line_and_the_fix() {
    let folder = WorkFolder::new();
    for (list, words) in [
        ("['cart.mas']", "task.toml:2: `may_change`: unknown key `mas`: did you mean `mass`?"),
        ("['cart.thrust']", "`cart.thrust` is no script: add a dot, and one of"),
        ("[]", "is empty: name what a student may change"),
    ] {
        folder.write("task.toml", format!("[task]\nmay_change = {list}\n{CART}{CLAIM}"));
        folder.refuses("check task.toml", words);
    }
}

#[test]
fn a_zipped_folder_of_litter_alone_gets_one_row_whether_or_not_the_zip_lists_it() {
    let folder = folder_with_task();
    let work = light_cart();
    let entries: [(&str, &[u8]); 6] = [
        ("al/a.toml", work.as_bytes()),
        ("al/.DS_Store", b""),
        ("bo/._a.toml", b""),
        ("bo/.git/config", b""),
        ("cy/~$a.toml", b""),
        ("__MACOSX/al/._a.toml", b""),
    ];
    folder.write("in.zip", zipped(&entries));
    let table = folder.fails("check in.zip --task task.toml");
    assert_eq!(names_and_marks(&table), ["in.zip/al/a.toml 1", "in.zip/bo 0", "in.zip/cy 0"]);
}

#[test]
fn a_renamed_group_is_found_behind_a_new_one_and_a_misspelt_key_or_a_link_is_named() {
    let folder = folder_with_task();
    let stranger = "[[group]]\nname = 'x'\nmass = 9\nbehaviour = [{ kind = 'wander' }]\n[[group]]";
    folder.write("in/a.toml", light_cart().replace("'cart'", "'boat'").replacen("[[group]]", stranger, 1));
    folder.write("in/b.toml", CART.replace("mass = 2", "masss = 1.2"));
    folder.write("in/c.txt", "Here: https://example.org/steerlab.html#data=eJxt");
    let twin = "[[group]]\nname = 'x'\nmass = 9\nradius = 3\nmax_speed = 7\nbehaviour = [{ kind = 'thrust' }]\n[[group]]";
    folder.write("in/d.toml", light_cart().replace("'cart'", "'boat'").replacen("[[group]]", twin, 1));
    let marks = rows(&folder.fails("check in --task task.toml"));
    assert_eq!([&marks[0][1], &marks[1][1], &marks[2][1], &marks[3][1]], ["1", "0", "0", "1"]);
    assert_contains(&marks[1][5], "did you mean `mass`?");
    assert_contains(&marks[2][5], "is a link");
}

#[test]
fn a_slip_that_hides_the_behaviour_whose_value_may_change_is_an_error() {
    let folder = WorkFolder::new();
    folder.write("task.toml", format!("[task]\nmay_change = ['cart.thrust.angle']\n{CART}{CLAIM}"));
    folder.write("in/a.toml", CART.replace("'thrust'", "'thrsut'"));
    folder.write("in/b.toml", CART.replace("behaviour", "behavour"));
    let marks = rows(&folder.fails("check in --task task.toml"));
    assert_contains(&marks[0][5], "did you mean `thrust`?");
    assert_contains(&marks[1][5], "did you mean `behaviour`?");
}
