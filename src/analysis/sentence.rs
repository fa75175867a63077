//! A [`Reason`] in words.

use super::reason::{Balance, Cause, Hindrance, Outcome, Reason, Turn};
use crate::model::chassis::Manoeuvre;

/// It is in three parts, so that the link's name can have the link's colour.
#[derive(Debug, PartialEq)]
pub struct Sentence {
    pub opening: String,
    /// By its place in the chain.
    pub link: Option<usize>,
    pub ending: &'static str,
}

impl Sentence {
    pub fn of(reason: Reason) -> Self {
        match (reason.outcome, reason.hindrance) {
            (Outcome::Manoeuvres(manoeuvre), _) => Self::plain(driving(manoeuvre)),
            (Outcome::Waits(link), _) => Self::naming("It waits while ", link, " searches for a route."),
            (Outcome::HasNoWay(link), _) => Self::naming("It stays: ", link, " has found no way."),
            (Outcome::Swivels(Turn::Slower, link), _) => {
                Self::naming("It is braking its spin because of ", link, ".")
            }
            (Outcome::Swivels(turn, link), _) => {
                Self::naming(&format!("Its facing is {} because of ", doing(turn)), link, ".")
            }
            (Outcome::Changes(turn, cause), None) => Self::because(&format!("It is {}", doing(turn)), cause),
            (Outcome::Changes(turn, cause), Some(Hindrance::Solid)) => {
                Self::because(&format!("Blocked, it tries to {}", to_do(turn)), cause)
            }
            (Outcome::Changes(turn, cause), Some(Hindrance::Bodies)) => {
                Self::because(&format!("Jostled, it tries to {}", to_do(turn)), cause)
            }
            (_, Some(Hindrance::Solid)) => Self::plain("It is running into something solid."),
            (_, Some(Hindrance::Bodies)) => Self::plain("It is up against another body."),
            (Outcome::KeepsGoing(balance), None) => Self::going_on(balance),
            (Outcome::Rests(balance), None) => Self::at_rest(balance),
        }
    }

    fn because(what: &str, cause: Cause) -> Self {
        match cause {
            Cause::Only(link) => Self::naming(&format!("{what} because of "), link, "."),
            Cause::Mostly(link) => Self::naming(&format!("{what}, mostly because of "), link, "."),
            Cause::Narrowly(link) => Self::naming(&format!("{what}; others nearly cancel "), link, "."),
            Cause::AboveTopSpeed => Self::plain(&format!("{what}: it is above its top speed.")),
            Cause::BelowLeastSpeed => Self::plain(&format!("{what}: it is below its least speed.")),
            Cause::WantsTopSpeed => Self::plain(&format!("{what}: it always makes for top speed.")),
            Cause::ItsBody => Self::plain(&format!("{what}: its body cannot follow the force.")),
        }
    }

    fn going_on(balance: Balance) -> Self {
        match balance {
            Balance::NoForce => Self::plain("It is coasting: no force acts on it."),
            Balance::Cancelled(link) => Self::naming("It holds its course: other forces cancel ", link, "."),
            Balance::AtTopSpeed(link) => Self::naming("It is at top speed, so ", link, " can add no more."),
            Balance::AtLeastSpeed(link) => {
                Self::naming("It is at its least speed, so ", link, " cannot slow it.")
            }
            Balance::Slight(link) => Self::naming("It holds its course: ", link, " hardly changes it."),
        }
    }

    fn at_rest(balance: Balance) -> Self {
        match balance {
            Balance::NoForce => Self::plain("It is at rest: no force acts on it."),
            Balance::Cancelled(link) => Self::naming("It is at rest: other forces cancel ", link, "."),
            Balance::AtTopSpeed(link) => Self::naming("Its top speed is 0, so ", link, " cannot move it."),
            Balance::AtLeastSpeed(link) | Balance::Slight(link) => {
                Self::naming("It is all but at rest: ", link, " hardly moves it.")
            }
        }
    }

    fn plain(text: &str) -> Self {
        Self { opening: text.to_owned(), link: None, ending: "" }
    }

    fn naming(opening: &str, link: usize, ending: &'static str) -> Self {
        Self { opening: opening.to_owned(), link: Some(link), ending }
    }
}

fn driving(manoeuvre: Manoeuvre) -> &'static str {
    match manoeuvre {
        Manoeuvre::Drive => "It is driving on.",
        Manoeuvre::BackUp => "It backs straight up, with no need to turn round.",
        Manoeuvre::SwingRound => "It reverses at full lock, to swing its nose round.",
        Manoeuvre::BackOff(_) | Manoeuvre::TurnAway(_) => "It backs off from what was in its way.",
        Manoeuvre::RunOut => "It drives straight on: the goal is too close to turn to.",
    }
}

fn doing(turn: Turn) -> &'static str {
    match turn {
        Turn::Left => "turning left",
        Turn::Right => "turning right",
        Turn::Slower => "slowing down",
        Turn::Faster => "speeding up",
        Turn::SetsOff => "setting off",
        Turn::Reverses => "turning back",
    }
}

fn to_do(turn: Turn) -> &'static str {
    match turn {
        Turn::Left => "turn left",
        Turn::Right => "turn right",
        Turn::Slower => "slow down",
        Turn::Faster => "speed up",
        Turn::SetsOff => "set off",
        Turn::Reverses => "turn back",
    }
}
