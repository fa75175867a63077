//! Counts the flicker of a force: a jump that is undone at the very next step.

use glam::Vec2;

/// A change of more than this share of the max force, in one step, is a jump.
const JUMP: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reversals {
    pub count: usize,
    pub last_force: Option<Vec2>,
    /// Zero, unless the force jumped at the last step.
    last_jump: Vec2,
}

impl Reversals {
    /// Takes the force of each step in turn.
    pub fn note(&mut self, force: Vec2, max_force: f32) {
        let change = self.last_force.map_or(Vec2::ZERO, |last| force - last);
        let jump = if change.length() > JUMP * max_force { change } else { Vec2::ZERO };
        if jump.dot(self.last_jump) < 0.0 {
            self.count += 1;
        }
        self.last_force = Some(force);
        self.last_jump = jump;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_of(forces: &[f32]) -> usize {
        let mut reversals = Reversals::default();
        for &force in forces {
            reversals.note(Vec2::X * force, 100.0);
        }
        reversals.count
    }

    #[test]
    fn only_two_successive_jumps_in_opposing_directions_count() {
        assert_eq!(count_of(&[0.0, 21.0, 0.0, 21.0]), 2);
        assert_eq!(count_of(&[0.0, 19.0, 0.0, 19.0]), 0, "too small");
        assert_eq!(count_of(&[0.0, 50.0, 50.0, 0.0]), 0, "not successive");
        assert_eq!(count_of(&[0.0, 50.0, 100.0]), 0, "not opposing");
        assert_eq!(count_of(&[50.0, 0.0]), 0, "the first force is no jump");
    }
}
