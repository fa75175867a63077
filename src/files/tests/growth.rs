//! Ten times the input takes about ten times the work, which is counted in bytes allocated.

use super::common::{Folder, changed, parse};
use crate::error::ErrorKind;
use crate::params::ParamType;
use crate::scene::address::Part;
use crate::scene::change::Change;

const CLAIM: &str = "[[claim]]\nmeasure = 'speed'\nmin = 0\nseconds = 0\n";

fn rocks(count: usize) -> String {
    "[[obstacle]]\n".repeat(count) + "[[group]]\nname = 'car'\n"
}

/// A cost that goes with the square of the size would grow 100 times.
#[track_caller]
fn assert_linear(size: usize, work: impl Fn(usize)) {
    let [small, large] = [size, 10 * size].map(|size| allocation_counter::measure(|| work(size)).bytes_total);
    assert!(large < 15 * small, "{small} bytes, and then {large}");
}

#[test]
fn judging_a_claim_does_not_copy_the_others() {
    assert_linear(100, |count| {
        let scene = parse(&(rocks(0) + CLAIM.repeat(count).as_str()));
        assert!(scene.claims.iter().all(|claim| claim.judge(&scene).unwrap().holds));
    });
}

#[test]
fn reading_a_claim_does_not_copy_the_obstacles() {
    assert_linear(100, |count| {
        parse(&(rocks(count) + CLAIM.repeat(count).as_str()));
    });
}

#[test]
fn an_address_is_found_without_naming_every_obstacle() {
    assert_linear(100, |count| {
        let settings: String = (0..count).map(|rock| format!("'obstacle.{rock}.radius' = 3\n")).collect();
        let scene = parse(&format!("{}{CLAIM}[claim.set]\n{settings}", rocks(count)));
        let subject = scene.claims[0].subject(&scene).unwrap();
        assert!(subject.own.scene.obstacles.iter().all(|rock| rock.radius == 3.0));
    });
}

#[test]
fn a_lesson_reads_a_scene_once_and_each_page_changes_its_own_copy() {
    assert_linear(20, |count| {
        let lesson = "[[page]]\nscene = 'big.toml'\nset = { 'obstacle.0.radius' = 3 }\n".to_owned()
            + "[[page]]\nscene = 'big.toml'\n".repeat(count - 1).as_str();
        let folder = Folder::with(&[("big.toml", &rocks(10 * count)), ("lesson.toml", &lesson)]);
        let document = folder.open("lesson.toml").unwrap();
        let radii = [1, 2].map(|page| document.playable(page).unwrap().scene.obstacles[0].radius);
        assert_eq!(radii, [3.0, 40.0]);
    });
}

#[test]
fn appending_a_point_does_not_write_out_the_others() {
    assert_linear(100, |count| {
        let mut scene = parse("[[path]]\npoints = [[0, 0]]\n[[group]]");
        let change =
            Change::Append { part: Part::Path(0), key: "points".into(), item: [1.0, 2.0].to_value() };
        for _ in 0..count {
            scene.apply(&change).unwrap();
        }
        assert_eq!(changed(&scene, &[change]).paths[0].points.len(), count + 2);
    });
}

#[test]
fn saving_many_claims_over_their_own_file_takes_work_in_proportion() {
    assert_linear(300, |count| {
        let claims: String = (0..count).map(|number| format!("{CLAIM}says = '{number}'\n")).collect();
        let folder = Folder::with(&[("scene.toml", &(rocks(count) + claims.as_str()))]);
        folder.save(&folder.scene("scene.toml"), "scene.toml");
    });
}

#[test]
fn too_many_claims_are_refused() {
    let folder = Folder::with(&[("scene.toml", &(rocks(0) + CLAIM.repeat(10_001).as_str()))]);
    let Err(error) = folder.open("scene.toml") else { panic!("it was opened") };
    assert_eq!(error.kind(), ErrorKind::OverLimit);
    assert!(error.to_string().contains("limit of 10,000 claims"), "{error}");
}
