//! Claims and references outlast removals and renames.

use super::common::{Folder, changed, parse, set_text};
use crate::files::writers::scene_writer;
use crate::scene::address::Part;
use crate::scene::change::Change;

const WANDERER: &str = r#"format = 1

[[group]]
name = "car"
count = 1

[[group.behaviour]]
kind = "seek"

[[group.behaviour]]
kind = "wander"

# Measured on Tuesday.
[[claim]]
measure = "speed"
min = 5 # generous

[claim.set]
"car.wander.weight" = 0.5

# This one needs no wander.
[[claim]]
measure = "speed"
max = 300
"#;

const SET_ASIDE: &str = r#"
# # Measured on Tuesday.
# [[claim]]
# measure = "speed"
# min = 5 # generous
#
# [claim.set]
# "car.wander.weight" = 0.5
"#;

const REMOVE_WANDER: Change = Change::Remove(Part::Link(0, 1));

#[test]
fn a_claim_about_a_removed_behaviour_is_kept_as_a_comment_through_every_later_save() {
    let folder = Folder::with(&[("mine.toml", WANDERER)]);
    let scene = changed(&parse(WANDERER), &[REMOVE_WANDER]);
    let saved = folder.save(&scene, "mine.toml");
    assert_eq!(saved.set_aside, ["speed at least 5"]);

    let text = folder.read("mine.toml");
    assert!(text.ends_with(SET_ASIDE), "{text}");
    assert!(text.contains("# Set aside, since it no longer fits the scene: car.wander.weight: "), "{text}");
    assert!(
        text.contains("# This one needs no wander.\n[[claim]]\nmeasure = \"speed\"\nmax = 300"),
        "{text}"
    );

    let reloaded = folder.scene("mine.toml");
    assert_eq!(reloaded.claims.len(), 1);
    for later in [scene, reloaded] {
        folder.save(&later, "mine.toml");
        assert_eq!(folder.read("mine.toml"), text);
    }
}

#[test]
fn a_claim_that_fits_again_comes_back_with_its_comments() {
    let folder = Folder::with(&[("mine.toml", WANDERER)]);
    folder.save(&changed(&parse(WANDERER), &[REMOVE_WANDER]), "mine.toml");
    folder.save(&parse(WANDERER), "mine.toml");
    assert_eq!(folder.read("mine.toml"), WANDERER);
}

#[test]
fn an_experiment_on_a_removed_behaviour_keeps_its_points_as_a_comment_and_can_come_back() {
    let experiment = "\n# From the lab.\n[[experiment]]\nvary = \"car.wander.weight\"\n\
        measure = \"speed\"\npublished = [[1, 42]]\n";
    let written = WANDERER.replace("\n# Measured", &format!("{experiment}\n# Measured"));
    let folder = Folder::with(&[("mine.toml", &written)]);
    let scene = changed(&parse(&written), &[REMOVE_WANDER]);
    let saved = folder.save(&scene, "mine.toml");
    assert_eq!(saved.set_aside, ["speed at least 5", "the experiment on car.wander.weight"]);

    let text = folder.read("mine.toml");
    assert!(text.contains("# # From the lab.\n") && text.contains("# published = [[1, 42]]\n"), "{text}");
    for later in [scene, folder.scene("mine.toml")] {
        folder.save(&later, "mine.toml");
        assert_eq!(folder.read("mine.toml"), text);
    }
    folder.save(&parse(&written), "mine.toml");
    assert_eq!(folder.read("mine.toml"), written);
}

#[test]
fn a_copy_of_unsaved_work_carries_the_claim_into_wherever_it_is_saved() {
    let text = scene_writer::to_toml(&changed(&parse(WANDERER), &[REMOVE_WANDER]));
    assert!(text.contains("# min = 5\n"), "{text}");
    let recovered = parse(&text);
    assert_eq!(recovered.claims.len(), 1);

    let folder = Folder::with(&[("original.toml", WANDERER)]);
    folder.save(&recovered, "new.toml");
    assert_eq!(folder.read("new.toml"), text);
    for _ in 0..2 {
        folder.save(&recovered, "original.toml");
        assert!(folder.read("original.toml").ends_with(SET_ASIDE), "{}", folder.read("original.toml"));
    }
}

const HUNT: &str = r#"format = 1

[view]
sliders = ["PREY.mass", "PREY.LINK.weight", "wolf.seek.weight"]

[[path]]
name = "PATH"
points = [[0, 0], [9, 9]]

[[field]]
name = "FIELD"

# The hunter
[[group]]
name = "wolf"
count = 1
catches = "PREY"

[[group.behaviour]]
kind = "seek"
target = "PREY"

# The hunted
[[group]]
name = "PREY" # many
count = 9

# Along the track
[[group.behaviour]]
kind = "follow_path"
name = "LINK"
path = "PATH"

[[group.behaviour]]
kind = "follow_flow"
field = "FIELD"

[[group.behaviour]]
kind = "cohesion"
group = "PREY"

# They keep moving
[[claim]]
measure = "speed"
group = "PREY"
control_group = "PREY"
min = 1
control = { "wolf.seek.target" = "PREY" }

[claim.set]
# Half is enough
"PREY.LINK.weight" = 0.5 # tried
"#;

fn hunt([prey, link, path, field]: [&str; 4]) -> String {
    HUNT.replace("PREY", prey).replace("LINK", link).replace("PATH", path).replace("FIELD", field)
}

#[test]
fn a_rename_reaches_every_reference_and_the_file_changes_in_nothing_else() {
    let old = hunt(["sheep", "trot", "track", "wind"]);
    let renames = [
        set_text(Part::Group(1), "name", "goats"),
        set_text(Part::Link(1, 0), "name", "climb"),
        set_text(Part::Path(0), "name", "ledge"),
        set_text(Part::Field(0), "name", "gale"),
    ];
    let folder = Folder::with(&[("hunt.toml", &old)]);
    assert_eq!(folder.save(&changed(&parse(&old), &renames), "hunt.toml").set_aside, [""; 0]);
    assert_eq!(folder.read("hunt.toml"), hunt(["goats", "climb", "ledge", "gale"]));
}

#[test]
fn comments_stay_with_a_part_that_is_renamed_and_changes_its_place() {
    let old = hunt(["sheep", "trot", "track", "wind"]);
    let changes = [
        set_text(Part::Group(1), "name", "goats"),
        set_text(Part::Link(1, 0), "name", "climb"),
        Change::MoveLink { group: 1, from: 0, to: 2 },
        Change::Remove(Part::Group(0)),
    ];
    let folder = Folder::with(&[("hunt.toml", &old)]);
    folder.save(&changed(&parse(&old), &changes), "hunt.toml");
    let text = folder.read("hunt.toml");
    assert!(text.contains("# The hunted\n[[group]]\nname = \"goats\" # many"), "{text}");
    assert!(text.contains("# Along the track\n[[group.behaviour]]\nkind = \"follow_path\""), "{text}");
    assert!(!text.contains("# The hunter"), "{text}");
}

#[test]
fn a_rename_to_a_name_that_is_taken_is_refused() {
    let scene = parse(&hunt(["sheep", "trot", "track", "wind"]));
    let error = scene.changed(&set_text(Part::Group(1), "name", "wolf")).unwrap_err();
    assert_eq!(error.to_string(), "`name`: `wolf` is used twice: give each its own name");
}
