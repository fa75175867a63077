//! The checker itself, on small made-up crates. A checker that missed imports would pass anything.

use std::collections::{BTreeMap, BTreeSet};

use crate::imports::import_graph;
use crate::rules;
use crate::source::Tree;

/// A crate of these files. The declarations that lead to them are added, but for a `tests.rs`.
fn tree(files: &[(&str, &str)]) -> Tree {
    let mut texts: BTreeMap<String, String> =
        files.iter().map(|(file, text)| (file.to_string(), text.to_string())).collect();
    let mut declarations = BTreeSet::new();
    for (file, _) in files {
        let mut folder = String::new();
        for name in file.trim_end_matches(".rs").split('/').filter(|name| !["mod", "tests"].contains(name)) {
            let parent = if folder.is_empty() { "lib.rs".to_owned() } else { format!("{folder}mod.rs") };
            declarations.insert((parent, name));
            folder += &format!("{name}/");
        }
    }
    for (parent, name) in declarations {
        texts.entry(parent).or_default().push_str(&format!("\npub mod {name};"));
    }
    Tree::parse(&|file| texts.get(file).cloned())
}

/// The files that `sim/user.rs` imports if it has this text.
fn imported_by(text: &str) -> Vec<String> {
    let tree = tree(&[
        ("math/mod.rs", "pub use vector::unit as normalise; pub use self::rect::*;"),
        ("math/vector.rs", "pub fn unit() {} pub fn vector() {}"),
        ("math/rect.rs", "params! { pub struct Rect {} }"),
        ("math/prelude.rs", "pub use super::vector::unit; use super::rect::Rect;"),
        ("sim/world.rs", "pub enum World { Flat } macro_rules! spin { () => {} } pub(crate) use spin;"),
        ("sim/user.rs", text),
    ]);
    import_graph(&tree)["sim/user.rs"].files.iter().cloned().collect()
}

#[test]
fn every_way_to_name_an_item_leads_to_the_file_that_defines_it() {
    for (text, file) in [
        ("use crate::math::vector::unit;", "math/vector.rs"),
        ("use crate::{math::{vector::{unit as u}}};", "math/vector.rs"),
        ("use super::super::math::vector::unit;", "math/vector.rs"),
        ("use crate::math::vector::{self as v}; fn f() { self::v::unit() }", "math/vector.rs"),
        ("use crate::math::vector::{self, vector}; fn f() { vector::unit() }", "math/vector.rs"),
        ("use crate::math::normalise;", "math/vector.rs"),
        ("use crate::math::Rect;", "math/rect.rs"),
        ("use crate::math::prelude::*;", "math/vector.rs"),
        ("use super::*; fn f() { world::World::Flat; }", "sim/world.rs"),
        ("use super::world::World::*;", "sim/world.rs"),
        ("use super::world::spin;", "sim/world.rs"),
        ("fn f() { use super::world::World; }", "sim/world.rs"),
        ("fn f(_: Vec<super::world::World>) {}", "sim/world.rs"),
        ("mod inner { use super::super::world::World; }", "sim/world.rs"),
        ("fn f() { println!(\"{}\", [crate::math::normalise()]); }", "math/vector.rs"),
        ("macro_rules! m { () => { $crate::math::Rect::new() } }", "math/rect.rs"),
        ("macro_rules! m { ($file:ident) => { super::$file::World } } m!(world);", "sim/world.rs"),
        ("#[arg(value_parser = crate::math::normalise)] struct S;", "math/vector.rs"),
        ("#[cfg(any(test, unix))] use super::world::World;", "sim/world.rs"),
        ("#[cfg(not(test))] use super::world::World;", "sim/world.rs"),
    ] {
        assert_eq!(imported_by(text), [file], "{text}");
    }
}

#[test]
fn comments_strings_and_test_only_code_import_nothing() {
    for text in [
        "/// See crate::math::Rect.\nconst S: &str = \"crate::math::Rect\";",
        "#[cfg(test)] use crate::math::Rect;",
        "#[cfg(all(unix, test))] mod tests { use crate::math::Rect; }",
        "struct S; impl S { #[cfg(test)] fn f(_: crate::math::Rect) {} }",
        "#[cfg(test)] mod in_a_file_that_is_never_read;",
    ] {
        assert!(imported_by(text).is_empty(), "{text}");
    }
}

#[test]
fn a_circle_is_printed_even_if_it_goes_through_a_re_export() {
    let files = |last| {
        tree(&[
            ("sim/mod.rs", "pub use a::A;"),
            ("sim/a.rs", "pub struct A(super::b::B);"),
            ("sim/b.rs", "pub struct B(super::c::C);"),
            ("sim/c.rs", last),
        ])
    };
    assert_eq!(
        rules::circles(&files("pub struct C(super::A);")),
        ["sim/a.rs → sim/b.rs → sim/c.rs → sim/a.rs"]
    );
    assert!(rules::circles(&files("pub struct C;")).is_empty());
}

#[test]
fn globs_of_each_other_are_a_circle_and_do_not_hang_the_checker() {
    let tree = tree(&[
        ("sim/a.rs", "pub use super::b::*; pub fn a() { std::mem::drop(1) }"),
        ("sim/b.rs", "pub use super::a::*; pub fn b() {}"),
    ]);
    assert_eq!(rules::circles(&tree), ["sim/a.rs → sim/b.rs → sim/a.rs"]);
}

#[test]
fn an_import_is_refused_upward_and_allowed_downward_in_every_ordered_folder() {
    let complaints = |user: &str, used: &str| {
        let import = format!("use crate::{}::Item;", used.trim_end_matches(".rs").replace('/', "::"));
        rules::upward_imports(&tree(&[(user, &import), (used, "pub struct Item;")]))
    };
    for (lower, upper) in [
        ("scene/data.rs", "sim/world.rs"),
        ("picture/context.rs", "picture/layers/arrows.rs"),
        ("app/state/tools.rs", "app/action.rs"),
        ("app/update/files.rs", "app/ui/style.rs"),
        ("app/ui/widgets/slider.rs", "app/ui/panels/side.rs"),
    ] {
        assert_eq!(complaints(lower, upper), [format!("{lower} imports {upper}, which is above it")]);
        assert!(complaints(upper, lower).is_empty(), "{upper}");
    }
    assert!(rules::upward_imports(&tree(&[("app/misc.rs", "")]))[0].contains("no place in the order"));
}

#[test]
fn a_crate_is_refused_in_one_place_and_allowed_in_its_own() {
    for (text, refused, allowed) in [
        ("use std::{fs, fmt};", "sim/a.rs", "files/a.rs"),
        ("use std as s; fn f() { s::env::args(); }", "history/a.rs", "cli/a.rs"),
        ("fn f() { dbg!(std::time::Instant::now()); }", "app/engine/a.rs", "app/platform/a.rs"),
        ("use std::thread::*;", "app/state/a.rs", "app/engine/a.rs"),
        ("fn f(path: &Path) { path.exists(); }", "app/update.rs", "app/platform/a.rs"),
        ("fn f(path: &Path) { assert!(path.is_dir()); }", "teaching/a.rs", "files/a.rs"),
        ("use std::path::Path; fn f() { all(Path::is_file); }", "app/window.rs", "app/platform/a.rs"),
        ("use macroquad::prelude::*;", "app/ui/style.rs", "app/window.rs"),
        ("struct S(egui::Pos2);", "app/action.rs", "app/ui/style.rs"),
        ("#[derive(clap::Args)] struct S;", "app/app.rs", "cli/a.rs"),
    ] {
        assert_eq!(rules::misplaced_crates(&tree(&[(refused, text)])).len(), 1, "{text} in {refused}");
        assert!(rules::misplaced_crates(&tree(&[(allowed, text)])).is_empty(), "{text} in {allowed}");
    }
}

#[test]
fn a_re_export_does_not_launder_a_crate() {
    let tree = tree(&[
        ("app/platform/mod.rs", "pub use egui::Key;"),
        ("app/state/keys.rs", "use crate::app::platform::Key;"),
    ]);
    assert_eq!(rules::misplaced_crates(&tree), ["app/state/keys.rs may not use egui, but has egui::Key"]);
}

#[test]
fn the_app_and_its_state_are_changed_only_in_their_own_files() {
    for (text, refused, allowed) in [
        ("impl App {}", "app/window.rs", "app/app.rs"),
        ("fn f(state: &mut State) {}", "app/ui/style.rs", "app/update.rs"),
        ("struct S<'a>(&'a mut state::State);", "app/app.rs", "app/update/files.rs"),
        ("impl State { fn f(&mut self) {} }", "app/state/whole.rs", "behaviours/wander.rs"),
    ] {
        assert_eq!(rules::scattered_app(&tree(&[(refused, text)])).len(), 1, "{text} in {refused}");
        assert!(rules::scattered_app(&tree(&[(allowed, text)])).is_empty(), "{text} in {allowed}");
    }
}

#[test]
fn a_mod_rs_may_declare_and_re_export_and_no_more() {
    let complaints =
        |text| rules::code_in_mod_files(&tree(&[("sim/mod.rs", text), ("sim/a.rs", "fn f() {}")]));
    assert!(complaints("//! A step.\npub(crate) use a::f; #[cfg(test)] mod tests {}").is_empty());
    for text in ["const N: u8 = 1;", "use a::f;", "mod inline { fn f() {} }"] {
        assert_eq!(complaints(text).len(), 1, "{text}");
    }
}
