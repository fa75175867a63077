//! Adds one link's forces to a batch's totals: limit, weigh, admit, add.
//!
//! Each stage is a loop of its own over the batch, so short that the compiler puts it into lanes.

use glam::Vec2;

use crate::math::lanes::with_widest_lanes;
use crate::math::vector::limit_each;
use crate::scene::combine::Combine;
use crate::scene::link::Link;

/// What became of the last link's forces, by row. Its memory is used again for the next link.
pub struct Blend {
    combine: Combine,
    max_force: f32,
    /// `weight × limit(force, max_force)`.
    pub weighted: Vec<Vec2>,
    /// The part of that which joined the total; none, if all of it did.
    admitted: Vec<Vec2>,
}

impl Blend {
    pub fn new(combine: Combine, max_force: f32) -> Self {
        Self { combine, max_force, weighted: Vec::new(), admitted: Vec::new() }
    }

    /// `own_weights` has one for each row, or none if the link's weight holds for all.
    pub fn add(&mut self, forces: &[Vec2], link: &Link, own_weights: &[f32], totals: &mut [Vec2]) {
        // A correction may have to undo the whole total, and keeps to the max force by itself.
        let corrects = link.behaviour.corrects();

        forces.clone_into(&mut self.weighted);
        if !corrects {
            limit_each(&mut self.weighted, self.max_force);
        }
        with_widest_lanes(
            #[inline(always)]
            || self.weigh(link.settings.weight, own_weights),
        );

        self.admitted.clear();
        // The other rules admit everything.
        if self.combine == Combine::Priority && !corrects {
            for (force, total) in self.weighted.iter().zip(&*totals) {
                self.admitted.push(self.combine.admit(*force, *total, self.max_force));
            }
        }
        with_widest_lanes(
            #[inline(always)]
            || {
                for (total, applied) in totals.iter_mut().zip(self.applied()) {
                    *total += *applied;
                }
            },
        );
    }

    /// What joined each total.
    pub fn applied(&self) -> &[Vec2] {
        if self.admitted.is_empty() { &self.weighted } else { &self.admitted }
    }

    #[inline(always)]
    fn weigh(&mut self, weight: f32, own_weights: &[f32]) {
        if own_weights.is_empty() {
            for force in &mut self.weighted {
                *force *= weight;
            }
        } else {
            for (force, own_weight) in self.weighted.iter_mut().zip(own_weights) {
                *force *= *own_weight;
            }
        }
    }
}
