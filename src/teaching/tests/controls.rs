//! Claims against a control, on carts whose speed after a second is force over mass.

use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::teaching::judge::{Compared, Verdict};

/// After a second, `light` does 100 px/s and `heavy` 25. `crowd` coasts from random places.
const CARTS: &str = "
    [world]
    rate = 16
    [[group]]
    name = 'light'
    max_force = 100
    vehicles = [{}]
    behaviour = [{ kind = 'thrust' }]
    [[group]]
    name = 'heavy'
    mass = 4
    max_force = 100
    vehicles = [{}]
    behaviour = [{ kind = 'thrust' }]
    [[group]]
    name = 'crowd'
    count = 5
";

fn judge(claim: &str) -> Result<Verdict, Error> {
    let text = format!("{CARTS}[[claim]]\nseconds = 1\n{claim}");
    let scene = Document::parse(&Origin::Nowhere, &text)?.playable(1)?.scene;
    scene.claims[0].judge(&scene)
}

fn judge_light_speed(rest: &str) -> Verdict {
    judge(&format!("measure = 'speed'\ngroup = 'light'\n{rest}")).unwrap()
}

#[test]
fn the_bounds_are_on_the_difference_from_the_control() {
    let verdict = judge_light_speed("control = { 'light.mass' = 2 }\nmin = 49\nmax = 51");
    let compared = Some(Compared { own: Some(100.0), control: Some(50.0) });
    assert_eq!(verdict, Verdict { holds: true, figure: Some(50.0), compared });
    assert!(!judge_light_speed("control = { 'light.mass' = 2 }\nmin = 51").holds);
}

#[test]
fn a_ratio_compares_two_groups_of_one_run() {
    let verdict = judge_light_speed("control_group = 'heavy'\ncomparison = 'ratio'\nmax = 3");
    assert_eq!(verdict.figure, Some(4.0));
    assert!(!verdict.holds);
}

#[test]
fn the_control_has_the_claim_s_settings_and_then_its_own() {
    let verdict = judge_light_speed(
        "set = { 'light.max_force' = 40, 'light.mass' = 0.5 }\ncontrol = { 'light.mass' = 2 }\nmin = 0",
    );
    assert_eq!(verdict.compared, Some(Compared { own: Some(80.0), control: Some(20.0) }));
}

#[test]
fn the_control_has_the_same_seed_every_time() {
    let claim = "measure = 'nearest'\ngroup = 'crowd'\nseeds = 5\nmin = 0\nmax = 0";
    assert!(judge(&format!("{claim}\ncontrol = {{ 'light.mass' = 2 }}")).unwrap().holds);
    assert!(!judge(&format!("{claim}\ncontrol = {{ 'world.seed' = 9 }}")).unwrap().holds);
}

#[test]
fn a_ratio_to_zero_is_infinite_and_zero_has_none_to_zero() {
    let claim = "control = { 'light.thrust.muted' = true }\ncomparison = 'ratio'\nmin = 0";
    assert_eq!(judge_light_speed(claim).figure, Some(f32::INFINITY));
    let both_at_rest = judge_light_speed(&format!("{claim}\nset = {{ 'light.max_force' = 0 }}"));
    assert_eq!(both_at_rest.figure, None);
    assert!(!both_at_rest.holds);
}

#[test]
fn a_claim_fails_if_either_run_has_no_figure() {
    for settings in
        ["control = { 'crowd.count' = 0 }", "set = { 'crowd.count' = 0 }\ncontrol = { 'crowd.count' = 5 }"]
    {
        let verdict = judge(&format!("measure = 'speed'\ngroup = 'crowd'\nmin = -1000\n{settings}")).unwrap();
        assert_eq!(verdict.figure, None, "{settings}");
        assert!(!verdict.holds, "{settings}");
    }
}

#[test]
fn a_control_that_makes_no_sense_is_refused_with_the_key_at_fault() {
    for (keys, words) in [
        ("control = { 'light.mas' = 2 }", "`control`: light.mas: unknown key `mas`"),
        ("control_group = 'hevy'", "`control_group`: unknown group `hevy`: did you mean `heavy`?"),
        ("group = 'light'\ncontrol_group = 'light'", "with itself"),
        ("comparison = 'ratio'", "needs a `control` or a `control_group`"),
    ] {
        let message = judge(&format!("measure = 'speed'\nmin = 0\n{keys}")).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_control_that_changes_nothing_is_refused() {
    let error = judge("measure = 'speed'\nmin = 1\ncontrol = {}").err().unwrap();
    assert!(error.to_string().contains("`control` must change something"), "{error}");
}
