//! # Evade
//!
//! Flee from where the pursuer will be. A plain fleer runs straight ahead of a passing threat, like
//! a rabbit in headlights; an evader gets out of its way.
//!
//! The *panic radius* is measured to the pursuer itself. Measured to the predicted point, it would
//! let a fast pursuer come close unnoticed.

use super::flee::{flee, panics};
use super::pursue::Prediction;
use super::support::prelude::*;
use super::support::target::Quarry;
use super::support::threats::{Threats, flee_all};
use crate::explain::Silent;

params! {
    /// Run from where a moving threat will be.
    pub struct Evade {
        /// What to run from.
        target: Target = Target::Main;
        /// Further away than this, the threat is ignored.
        panic_radius: f32 = 200.0, "px", slider 10.0..=600.0, valid DISTANCE;
        /// How far ahead to look, as in pursue.
        prediction: Prediction = Prediction::Estimate;
        /// Never look further ahead than this.
        max_prediction: f32 = 2.0, "s", slider 0.0..=5.0, valid LOOK_AHEAD;
        /// Of a group, heed only the nearest member, or all who are in range.
        threats: Threats = Threats::Nearest;
    }
}

impl Steer for Evade {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        if self.threats == Threats::All {
            let threats = senses.locate_all(&self.target, self.panic_radius);
            let predict =
                |threat: &Quarry| self.prediction.predict(threat, me, self.max_prediction, &mut Silent);
            return flee_all(me, &threats, self.panic_radius, predict, why);
        }
        let Some(threat) = senses.locate(&self.target) else { return why.nothing("nobody to evade") };
        if !panics(me, threat.position, self.panic_radius, why) {
            return why.nothing("outside the panic radius");
        }
        let predicted = self.prediction.predict(&threat, me, self.max_prediction, why);
        flee(me, predicted, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        match self.prediction {
            _ if self.threats == Threats::All => &[
                "for each threat within the panic radius:",
                "    predict where it will be",
                "    away += from there, more if it is near",
                "desired = unit(away) × top speed",
                STEER_TO,
            ],
            Prediction::Estimate => &[
                "if outside the panic radius: no force",
                "T = distance / (top speed + its speed)",
                "T = min(T, max prediction)",
                "force = flee(threat + its velocity × T)",
            ],
            Prediction::Fixed => &[
                "if outside the panic radius: no force",
                "T = max prediction",
                "force = flee(threat + its velocity × T)",
            ],
            Prediction::Intercept => &[
                "if outside the panic radius: no force",
                "T = the time that it takes to meet",
                "T = min(T, max prediction)",
                "force = flee(threat + its velocity × T)",
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_runs_from_the_predicted_point() {
        // T = 40 / (100 + 300) = 0.1 s, so it flees (40, 30).
        Rig::moving(0.0, 0.0).target([40.0, 0.0], [0.0, 300.0]).expect(Evade::default(), [-160.0, -120.0]);
    }

    #[test]
    fn it_runs_from_the_predicted_points_of_all_its_pursuers() {
        // They will be at (40, 30) and (40, −30), so the sideways parts cancel.
        let rig =
            Rig::moving(0.0, 0.0).neighbour([40.0, 0.0], [0.0, 300.0]).neighbour([40.0, 0.0], [0.0, -300.0]);
        let target = Target::Named(String::new());
        rig.expect(Evade { target, threats: Threats::All, ..Evade::default() }, [-200.0, 0.0]);
    }

    #[test]
    fn a_far_pursuer_is_ignored_however_near_its_prediction() {
        Rig::moving(0.0, 0.0).target([300.0, 0.0], [-900.0, 0.0]).expect(Evade::default(), [0.0; 2]);
    }
}
