//! Between a number and its place along a slider.

use super::spec::Spec;
use super::value::Kind;

/// A slider is logarithmic if its top is more than this many times its bottom.
const LOGARITHMIC_SPAN: f64 = 100.0;
/// A straight slider has at least this many stops, and a logarithmic one moves by a tenth at most.
const STOPS: f64 = 60.0;
/// A key moves a slider by this fraction of its length.
const NUDGE: f64 = 0.025;
/// Rounding can swallow one nudge, so it is repeated up to this often, until the number moves.
const MAX_NUDGES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Down,
    Up,
}

impl Direction {
    pub fn sign(self) -> f64 {
        match self {
            Self::Down => -1.0,
            Self::Up => 1.0,
        }
    }

    /// The neighbour of `index` in a list of `count`, which goes round at its ends.
    pub fn step_round(self, index: usize, count: usize) -> usize {
        match self {
            Self::Down => (index + count - 1) % count,
            Self::Up => (index + 1) % count,
        }
    }
}

pub struct SliderScale {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl SliderScale {
    /// Nothing, if the parameter has no slider.
    pub fn of(spec: &Spec) -> Option<Self> {
        let range = spec.slider.as_ref()?;
        Some(Self { low: *range.start(), high: *range.end(), is_whole: spec.kind == Kind::Whole })
    }

    pub fn is_logarithmic(&self) -> bool {
        self.low > 0.0 && self.high / self.low > LOGARITHMIC_SPAN
    }

    /// How far along the slider a number lies, from 0 to 1.
    pub fn fraction_at(&self, number: f64) -> f64 {
        let number = number.clamp(self.low, self.high);
        if self.is_logarithmic() {
            libm::log(number / self.low) / libm::log(self.high / self.low)
        } else {
            (number - self.low) / (self.high - self.low)
        }
    }

    /// Rounded to a number that a teacher would say.
    pub fn number_at(&self, fraction: f64) -> f64 {
        let fraction = fraction.clamp(0.0, 1.0);
        let rounded = if self.is_logarithmic() {
            // Through the logarithms, so that both ends come out exactly after rounding.
            let exact =
                libm::exp(libm::log(self.low) + fraction * (libm::log(self.high) - libm::log(self.low)));
            self.round(exact, exact / 10.0)
        } else {
            let span = self.high - self.low;
            self.round(self.low + fraction * span, span / STOPS)
        };
        rounded.clamp(self.low, self.high)
    }

    /// To the largest power of ten that is no more than `grain`.
    fn round(&self, number: f64, grain: f64) -> f64 {
        let exponent = libm::log10(grain).floor();
        if exponent < 0.0 && !self.is_whole {
            // Dividing by a whole number gives 0.3, where multiplying by 0.1 gives 0.30000000000000004.
            let stops_a_unit = libm::pow(10.0, -exponent);
            (number * stops_a_unit).round() / stops_a_unit
        } else {
            let stop = libm::pow(10.0, exponent.max(0.0));
            (number / stop).round() * stop
        }
    }

    pub fn nudged(&self, number: f64, direction: Direction) -> f64 {
        for nudges in 1..=MAX_NUDGES {
            let new = self.number_at(self.fraction_at(number) + direction.sign() * NUDGE * f64::from(nudges));
            if (new - number) * direction.sign() > 0.0 {
                return new;
            }
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_is_the_mean_of_a_short_range_and_the_geometric_mean_of_a_long_one() {
        assert_eq!(SliderScale { low: 0.0, high: 500.0, is_whole: false }.number_at(0.5), 250.0);
        // The square root of 100,000 is 316, which is said as 320.
        assert_eq!(SliderScale { low: 1.0, high: 100_000.0, is_whole: true }.number_at(0.5), 320.0);
    }

    #[test]
    fn a_nudge_moves_even_a_count_of_one() {
        let count = SliderScale { low: 1.0, high: 100_000.0, is_whole: true };
        assert_eq!(count.nudged(1.0, Direction::Up), 2.0);
        assert_eq!(count.nudged(1.0, Direction::Down), 1.0);
    }
}
