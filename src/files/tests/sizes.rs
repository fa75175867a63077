//! What the precheck lets through, and what it refuses before that costs any memory.

use super::common::parse;
use crate::error::ErrorKind;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::readers::toml_precheck::prepare;

const GROUP_HEADERS: [&str; 6] = [
    "[[group]]",
    "[[\"group\"]]",
    "[['Group']]",
    "[[ GROUP ]]",
    "[[\"gr\\u006fup\"]]",
    "[[ 'group' ]] # [[behaviour]]",
];
const LINK_HEADERS: [&str; 4] = [
    "[[group.behaviour]]",
    "[[\"group\".\"behaviour\"]]",
    "[[ Group . 'Behavior' ]]",
    "[['group'.behavior]]",
];

fn chains(groups: usize, links: usize) -> String {
    let mut text = String::new();
    for group in 0..groups {
        text += GROUP_HEADERS[group % GROUP_HEADERS.len()];
        for link in 0..links {
            text += &format!("\n{}\n'kind' = 'seek'", LINK_HEADERS[link % LINK_HEADERS.len()]);
        }
        text += "\n";
    }
    text
}

fn refusal(text: &str) -> String {
    prepare(text).err().unwrap().error.to_string()
}

#[test]
fn tables_are_counted_alike_in_every_spelling() {
    let scene = parse(&chains(64, 32));
    assert_eq!(scene.groups.len(), 64);
    assert!(scene.groups.iter().all(|group| group.chain.len() == 32));
    assert!(refusal(&chains(65, 1)).contains("64 groups"));
    assert!(refusal(&chains(2, 33)).contains("32 links"));

    let inline = |groups, links| {
        let group = format!("{{ \"Behavior\" = [{}] }},\n", "{ kind = 'seek' },".repeat(links));
        format!("'group' = [{}]", group.repeat(groups))
    };
    assert_eq!(parse(&inline(64, 32)).groups.len(), 64);
    assert!(refusal(&inline(65, 1)).contains("64 groups"));
    assert!(refusal(&inline(2, 33)).contains("32 links"));

    for key in ["[[path]]\n\"points\"", "path.'POINTS'", "[claim.set]\n\"track.points\""] {
        assert!(
            refusal(&format!("{key} = [{}]", "[0, 0],".repeat(10_001))).contains("10,000 points"),
            "{key}"
        );
    }
}

#[test]
fn the_largest_valid_files_pass_in_their_longest_spelling() {
    let points = format!("[{}]", "[1.5, -2.5e1,],\n".repeat(10_000));
    let strokes = format!("[{}]", "[1.5, 2.5, 3.5, 4.5,],".repeat(10_000));
    let start = "{ position = [1.5, 2.5,], velocity = [1.5, 2.5,], },";
    let addresses: String = (1..=10_000).map(|n| format!("obstacle.{n}.position = [1.5, 2.5]\n")).collect();
    let sliders = format!("[{}]", "'car.mass',".repeat(64));
    for text in [
        format!("[[path]]\npoints = {points}\n").repeat(5),
        format!("[[field]]\npainted = {strokes}\n").repeat(5),
        format!("wall = [{{ points = {points} }}]\npath.points = {points}\nfield.painted = {strokes}"),
        format!("[[group]]\nvehicles = [{}]", start.repeat(30_000)),
        "[[group.vehicles]]\nposition = [1.5, 2.5]\nvelocity = [1.5, 2.5]\n".repeat(30_000),
        "[[obstacle]]\nposition = [1.5, 2.5]\nradius = 1.5\n".repeat(10_000),
        "[[wall]]\npoints = [[1.5, 2.5], [1.5, 2.5],]\nclosed = false\n".repeat(10_000),
        "[[claim]]\nmeasure = 'speed'\nset.car.mass = 2\n[claim.control.wall]\nmass = 1\n".repeat(30_000),
        format!("claim = [{}]", "{ measure = 'speed', set = { group = { mass = 2 } } },".repeat(30_000)),
        format!("[[page]]\n[page.set]\n{addresses}").repeat(5),
        format!("[[page]]\nset.track.points = {points}\n[page.view]\nsliders = {sliders}\n").repeat(5),
    ] {
        if let Err(refusal) = prepare(&text) {
            panic!("{}: {}", &text[..60], refusal.error);
        }
    }
}

#[test]
fn a_flood_of_any_shape_is_refused_in_little_more_memory_than_its_text() {
    const BYTES: usize = 4_000_000;
    for (opening, item) in [
        ("a = [", "1,"),
        ("[world]\nsize = [", "1,\n"),
        ("[[group]]\nvehicles = [", "1,"),
        ("[[group]]\nvehicles = [{ position = [", "1,"),
        ("[[path]]\npoints = [[", "1,"),
        ("[[path]]\npoint = [", "[1,2],"),
        ("[view]\nsliders = [", "'',"),
        ("[[claim]]\nset = { 'a.mass' = [", "[],"),
        ("a = [", "{},"),
        ("a = {", "b=1,"),
        ("a = ", "1 "),
        ("[[group]]\n", "a=1\n"),
        ("[[group]]\n", "a=[1,2,3,4,5,6,7,8]\n"),
        ("", "[a]\n"),
        ("", "[[page]]\n"),
        ("", "[[obstacles]]\nradius=1\n"),
        ("", "1\n"),
        ("", "]"),
        ("[", "1,"),
        ("```\na = [", "1,"),
        (r#"{"format":1,"scene":"","edits":[[0,{"change":{"set":{"value":["#, "1,"),
    ] {
        let mut text = format!("{opening}{}", item.repeat(BYTES / item.len()));
        if opening.starts_with('{') {
            text += "1]}}}]]}";
        }
        let memory = allocation_counter::measure(|| {
            let error = Document::parse(&Origin::Nowhere, &text).err().unwrap();
            assert!(error.to_string().len() < 300, "{error}");
            assert_ne!(error.kind(), ErrorKind::Invalid, "{error}");
        });
        assert!(memory.bytes_max < 4 * BYTES as u64, "{opening}{item}: {} bytes", memory.bytes_max);
    }
}
