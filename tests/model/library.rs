//! What a program that uses the library can rely on.

use steerlab::{Error, ErrorKind, Simulation};

#[test]
fn a_simulation_can_be_stepped_on_another_thread_and_read_from_several() {
    let mut run = Simulation::load("wander").unwrap();
    let run = std::thread::spawn(move || run.step(60).map(|()| run)).join().unwrap().unwrap();
    let time = std::thread::scope(|scope| scope.spawn(|| run.time()).join().unwrap());
    assert!((time - 1.0).abs() < 1e-9);
}

#[test]
fn an_error_says_by_its_kind_what_went_wrong() {
    let kind_of = |text: &str| Simulation::from_toml(text).err().map(|error| error.kind());
    assert_eq!(kind_of("[[group"), Some(ErrorKind::Syntax));
    assert_eq!(kind_of("format = 2"), Some(ErrorKind::UnknownFormat));
    assert_eq!(kind_of("[[group]]\nmas = 2"), Some(ErrorKind::UnknownName));
    assert_eq!(kind_of("[[group]]\nmass = -2"), Some(ErrorKind::Invalid));
    assert_eq!(kind_of("[[group]]\ncount = 1e6\n[[group]]"), Some(ErrorKind::OverLimit));
    assert_eq!(
        kind_of("[[group]]\nbehaviour = [{ kind = 'script', source = 'fn' }]"),
        Some(ErrorKind::Script)
    );
    assert_eq!(Simulation::load("no/such.toml").err().unwrap().kind(), ErrorKind::Unreadable);
    assert_eq!(Error::from(String::from("mine")).kind(), ErrorKind::Other);
}
