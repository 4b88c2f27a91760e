//! The visits that trainers read, in two allocations however many there are.

use std::borrow::Cow;

use super::Buckets;
use crate::math::Entry;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    /// The steps are in the order in which they happened.
    Sequence,
    /// They happened at one time.
    Basket,
    /// All that one user did, with no time or order.
    Set,
}

/// One visit, basket, or user's undated set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Visit<'a> {
    pub visitor: u32,
    pub order: Order,
    /// Items and the interest shown in them, always above zero. An item may come again.
    pub steps: &'a [Entry],
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Visits {
    headers: Vec<Header>,
    steps: Vec<Entry>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Header {
    start: u32,
    end: u32,
    visitor: u32,
    order: Order,
}

impl Visits {
    pub fn len(&self) -> usize {
        self.headers.len()
    }

    pub fn is_empty(&self) -> bool {
        self.headers.is_empty()
    }

    /// How many steps they have in all.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Visit<'_> {
        let Header { start, end, visitor, order } = self.headers[index];
        Visit { visitor, order, steps: &self.steps[start as usize..end as usize] }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Visit<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Adds a visit, unless it has no step.
    pub fn push(&mut self, visitor: u32, order: Order, steps: impl IntoIterator<Item = Entry>) {
        let start = self.steps.len() as u32;
        self.steps.extend(steps);
        let end = self.steps.len() as u32;
        self.headers.extend((start < end).then_some(Header { start, end, visitor, order }));
    }

    /// The positions of each visitor's visits.
    pub fn by_visitor(&self) -> Buckets<u32> {
        Buckets::of_positions(self.headers.iter().map(|head| head.visitor))
    }

    /// Each visitor's ordered visits as one.
    pub fn joined(&self) -> Self {
        let mut joined = Self::default();
        for (visitor, own) in (0..).zip(self.by_visitor().iter()) {
            let visits = own
                .iter()
                .map(|&index| self.get(index as usize))
                .filter(|visit| visit.order == Order::Sequence);
            joined.push(visitor, Order::Sequence, visits.flat_map(|visit| visit.steps).copied());
        }
        joined
    }

    /// The visits whose order is wanted. Most logs have only one order, and then nothing is copied.
    pub fn of_orders(&self, is_wanted: impl Fn(Order) -> bool) -> Cow<'_, Self> {
        if self.headers.iter().all(|head| is_wanted(head.order)) {
            return Cow::Borrowed(self);
        }
        let mut wanted = Self::default();
        for visit in self.iter().filter(|visit| is_wanted(visit.order)) {
            wanted.push(visit.visitor, visit.order, visit.steps.iter().copied());
        }
        Cow::Owned(wanted)
    }
}
