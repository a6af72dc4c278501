//! The search by couples in both conventions, for a game whose type of part the caller need not know.

use std::sync::Arc;

use super::couples::Couples;
use super::saved::{Keeper, take};
use super::{Listing, Space, Whole};
use sprague_core::{Budget, Play, Result, State};

pub trait BoardSearch {
    fn value(&mut self, state: &State, budget: &Budget) -> Result<u32>;

    /// Whether the states together have this value. In misère play that is the value in which an end counts as 1.
    fn have_value(&mut self, states: &[State], value: u32, play: Play, budget: &Budget) -> Result<bool>;

    /// The size of the largest part of the states.
    fn hardness(&self, states: &[State], budget: &Budget) -> Result<u32>;

    /// From now on, hands the costly facts to a checkpoint.
    fn keep(&mut self, keeper: Keeper);

    /// Learns the fact at the front of some such records. `None` if there is none.
    fn restore(&mut self, records: &mut &[u8], budget: &Budget) -> Option<()>;
}

struct Searches<S: Space> {
    space: Arc<S>,
    normal: Couples<S>,
    misere: Option<Couples<Whole<S>>>,
    part_bytes: usize,
    misere_keeper: Option<Keeper>,
}

/// A part holds at most `part_bytes` beside itself.
pub fn search<S: Space>(space: Arc<S>, part_bytes: usize, budget: &Budget) -> Box<dyn BoardSearch> {
    Box::new(Searches {
        normal: Couples::new(Arc::clone(&space), part_bytes, budget),
        space,
        misere: None,
        part_bytes,
        misere_keeper: None,
    })
}

impl<S: Space> Searches<S> {
    fn whole(&self) -> Whole<S> {
        Whole { space: Arc::clone(&self.space), is_misere: true }
    }

    fn misere(&mut self, budget: &Budget) -> &mut Couples<Whole<S>> {
        let (whole, bytes) = (self.whole(), 4 * (self.part_bytes + size_of::<S::Part>()) + 16);
        let couples = self.misere.get_or_insert_with(|| Couples::new(Arc::new(whole), bytes, budget));
        couples.keeper.clone_from(&self.misere_keeper);
        couples
    }
}

/// Starts each record with the convention.
fn marking(keep: Keeper, mark: u8) -> Option<Keeper> {
    Some(Arc::new(move |record, budget| keep(&[&[mark][..record.len().min(1)], record].concat(), budget)))
}

impl<S: Space> BoardSearch for Searches<S> {
    fn value(&mut self, state: &State, budget: &Budget) -> Result<u32> {
        self.normal.value(Listing::parts_of(&*self.space, std::slice::from_ref(state), budget)?, budget)
    }

    fn have_value(&mut self, states: &[State], value: u32, play: Play, budget: &Budget) -> Result<bool> {
        if play == Play::Normal {
            return self.normal.have_value(Listing::parts_of(&*self.space, states, budget)?, value, budget);
        }
        let whole = self.whole().of(states, budget)?;
        self.misere(budget).have_value(vec![whole], value, budget)
    }

    fn hardness(&self, states: &[State], budget: &Budget) -> Result<u32> {
        let parts = self.normal.hardest_first(Listing::parts_of(&*self.space, states, budget)?);
        Ok(parts.first().map_or(0, |part| self.space.size(part)))
    }

    fn keep(&mut self, keeper: Keeper) {
        (self.normal.keeper, self.misere_keeper) = (marking(Arc::clone(&keeper), 0), marking(keeper, 1));
    }

    fn restore(&mut self, records: &mut &[u8], budget: &Budget) -> Option<()> {
        match take(records)? {
            [0] => self.normal.restore(records),
            [1] => self.misere(budget).restore(records),
            _ => None,
        }
    }
}
