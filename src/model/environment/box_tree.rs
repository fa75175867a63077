//! A tree of boxes (an R-tree), which finds the few things near a place without trying them all.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::math::rect::Region;

/// A thing, with a box that holds all of it.
pub type Boxed<T> = GeomWithData<Rectangle<[f32; 2]>, T>;

pub fn boxed<T>(region: Region, thing: T) -> Boxed<T> {
    GeomWithData::new(Rectangle::from_corners(region.min.to_array(), region.max.to_array()), thing)
}

pub struct BoxTree<T>(RTree<Boxed<T>>);

impl<T> BoxTree<T> {
    pub fn new(things: Vec<Boxed<T>>) -> Self {
        Self(RTree::bulk_load(things))
    }

    pub fn is_empty(&self) -> bool {
        self.0.size() == 0
    }

    /// Visits each thing whose box touches `region`. Unlike an iterator, this needs no memory of its own.
    pub fn visit(&self, region: Region, mut each: impl FnMut(&T)) {
        let envelope = AABB::from_corners(region.min.to_array(), region.max.to_array());
        let _: ControlFlow<()> = self.0.locate_in_envelope_intersecting_int(envelope, |boxed| {
            each(&boxed.data);
            ControlFlow::Continue(())
        });
    }
}

impl<T> Default for BoxTree<T> {
    fn default() -> Self {
        Self(RTree::new())
    }
}
