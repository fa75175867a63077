//! One axis of a plot: a span that holds every value, and mostly zero, with round ticks.

/// A tick is one of these times a power of ten.
const ROUND_STEPS: [f64; 4] = [1.0, 2.0, 5.0, 10.0];
/// Values that all lie nearer zero than this are drawn as zero, on an axis up to 1.
const LEAST_SPAN: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub step: f64,
}

impl Axis {
    /// With about `ticks` steps or fewer.
    pub fn holding(values: impl IntoIterator<Item = f64>, ticks: f32) -> Self {
        let mut low: f64 = 0.0;
        let mut high: f64 = 0.0;
        for value in values.into_iter().filter(|value| value.is_finite()) {
            low = low.min(value);
            high = high.max(value);
        }
        if high - low < LEAST_SPAN {
            high = 1.0;
        }
        Self::from_to(low, high, ticks)
    }

    /// It need not hold zero. `high` must be above `low`.
    pub fn from_to(low: f64, high: f64, ticks: f32) -> Self {
        let least_step = (high - low) / f64::from(ticks.max(1.0));
        let power = 10_f64.powf(least_step.log10().floor());
        let mut step = power;
        for round in ROUND_STEPS {
            step = round * power;
            if step >= least_step {
                break;
            }
        }
        Self { low, high, step }
    }

    /// With a tick at each end, and no more than `ticks` steps unless two are needed for the two signs.
    pub fn between_ticks(values: impl IntoIterator<Item = f64>, ticks: f32) -> Self {
        let mut axis = Self::holding(values, ticks);
        let span = [axis.low, axis.high];
        // Going out to the ticks may add a step at each end.
        for fewer in [1.0, 2.0] {
            if axis.ending_on_ticks().step_count() > ticks {
                axis = Self::holding(span, ticks - fewer);
            }
        }
        axis.ending_on_ticks()
    }

    pub fn step_count(self) -> f32 {
        ((self.high - self.low) / self.step).round() as f32
    }

    /// Out to the next tick at each end, so that every value lies between two numbers.
    fn ending_on_ticks(self) -> Self {
        // Rounding must not add a whole step.
        let slack = 1e-3;
        let low = (self.low / self.step + slack).floor() * self.step;
        let high = (self.high / self.step - slack).ceil() * self.step;
        Self { low, high, ..self }
    }

    pub fn ticks(self) -> Vec<f64> {
        let first = (self.low / self.step - 1e-6).ceil() as i64;
        let last = (self.high / self.step + 1e-6).floor() as i64;
        (first..=last).map(|number| number as f64 * self.step).collect()
    }

    /// With as many decimals as the step has.
    pub fn label(self, tick: f64) -> String {
        if tick == 0.0 {
            return "0".to_owned();
        }
        let decimals = (-self.step.log10() - 1e-6).ceil().max(0.0) as usize;
        let text = if self.step >= 1e6 { format!("{tick:.1e}") } else { format!("{tick:.decimals$}") };
        text.replace('-', "−")
    }

    /// From 0 at the low end to 1 at the high one.
    pub fn fraction(self, value: f64) -> f32 {
        ((value - self.low) / (self.high - self.low)) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64], ticks: f32) -> Vec<String> {
        let axis = Axis::between_ticks(values.iter().copied(), ticks);
        axis.ticks().into_iter().map(|tick| axis.label(tick)).collect()
    }

    #[test]
    fn ticks_are_round_and_hold_zero_and_every_value() {
        assert_eq!(labels(&[300.0, -49.0], 4.0), ["−100", "0", "100", "200", "300"]);
        assert_eq!(labels(&[300.0, -49.0], 3.6), ["−200", "0", "200", "400"]);
        assert_eq!(labels(&[0.31, 0.97], 3.0), ["0", "0.5", "1.0"]);
        assert_eq!(labels(&[-0.03, f64::NAN], 4.0), ["−0.03", "−0.02", "−0.01", "0"]);
        assert_eq!(labels(&[], 2.0), ["0", "0.5", "1.0"]);
    }
}
