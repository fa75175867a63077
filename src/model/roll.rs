//! Who is in a group, once vehicles have come and gone.
//!
//! A vehicle's *place* is where it stands in its group's lists, and shifts when an earlier one is removed.
//! Its *ticket* stays with it.

use std::sync::Arc;

/// A group's lists are in the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ticket {
    /// One of the group's `count`, by its number from 0.
    Own(usize),
    /// From a source, by how many any source had added before it.
    Added(usize),
}

impl Ticket {
    /// The scene's own count on from group to group, and the added ones follow them all.
    pub fn lasting_id(self, first_of_its_group: usize, first_added: usize) -> usize {
        match self {
            Self::Own(number) => first_of_its_group + number,
            Self::Added(number) => first_added + number,
        }
    }
}

#[derive(Clone, Default)]
pub struct Roll {
    /// The group's `count`, whether or not they are all still there.
    own_count: usize,
    /// By place. There is no list until somebody has come or gone.
    tickets: Option<Arc<Vec<Ticket>>>,
}

impl Roll {
    /// Whether the group is just as its scene says.
    pub fn is_as_written(&self) -> bool {
        self.tickets.is_none()
    }

    pub fn own_count(&self) -> usize {
        self.own_count
    }

    #[inline]
    pub fn ticket_at(&self, place: usize) -> Ticket {
        self.tickets.as_ref().map_or(Ticket::Own(place), |tickets| tickets[place])
    }

    pub fn tickets(&self) -> impl Iterator<Item = Ticket> {
        let count = self.tickets.as_ref().map_or(self.own_count, |tickets| tickets.len());
        (0..count).map(|place| self.ticket_at(place))
    }

    /// Nothing, if it has been removed or never was.
    pub fn place_of(&self, ticket: Ticket) -> Option<usize> {
        match (&self.tickets, ticket) {
            (Some(tickets), _) => tickets.binary_search(&ticket).ok(),
            (None, Ticket::Own(number)) => (number < self.own_count).then_some(number),
            (None, Ticket::Added(_)) => None,
        }
    }

    /// How many stand before where this ticket does, or would.
    pub fn count_before(&self, ticket: Ticket) -> usize {
        match (&self.tickets, ticket) {
            (Some(tickets), _) => tickets.partition_point(|&other| other < ticket),
            (None, Ticket::Own(number)) => number.min(self.own_count),
            (None, Ticket::Added(_)) => self.own_count,
        }
    }

    /// For those who come and go while the scene stays as it is.
    pub fn list_mut(&mut self) -> &mut Vec<Ticket> {
        let own_count = self.own_count;
        Arc::make_mut(self.tickets.get_or_insert_with(|| Arc::new((0..own_count).map(Ticket::Own).collect())))
    }

    /// The scene has `added` new ones in place of `dropped` old ones, from number `first` on. Later ones get
    /// other numbers, as they do in the scene.
    pub fn splice_own(&mut self, first: usize, dropped: usize, added: usize) {
        let start = self.count_before(Ticket::Own(first));
        let end = self.count_before(Ticket::Own(first + dropped));
        self.own_count = self.own_count + added - dropped;
        let Some(tickets) = &mut self.tickets else { return };
        let tickets = Arc::make_mut(tickets);
        for ticket in &mut tickets[end..] {
            if let Ticket::Own(number) = ticket {
                *number = *number + added - dropped;
            }
        }
        tickets.splice(start..end, (first..first + added).map(Ticket::Own));
    }

    pub fn bytes(&self) -> usize {
        self.tickets.as_ref().map_or(0, |tickets| tickets.capacity() * size_of::<Ticket>())
    }
}

/// In one pass, however many there are. `places` are in order, and any beyond the list's end are passed over.
pub fn remove_places<T>(list: &mut Vec<T>, places: &[usize]) {
    let mut to_remove = places.iter().peekable();
    let mut place = 0;
    list.retain(|_| {
        let is_removed = to_remove.next_if_eq(&&place).is_some();
        place += 1;
        !is_removed
    });
}
