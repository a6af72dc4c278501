//! The search by couples, for positions that fall apart, such as boards and graphs. Its table keeps within the memory
//! limit by forgetting, and threads share it.

mod fact;
mod hints;
mod node;
mod table;
mod walk;

use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use fact::Fact;
use table::{Access, Table, hash};
use walk::Walk;

use super::saved::{Keeper, take};
use super::{Space, threads};
use sprague_core::rules::Threshold;
use sprague_core::{Budget, Error, Limit, Result};

/// The most couples that wait for each other. The search is recursive, and this fits the smallest stack.
const MOST_DEPTH: usize = 1000;

fn too_deep() -> Error {
    Error::undecided(Limit::Method, say!(board_too_deep, MOST_DEPTH))
}

pub(super) struct Couples<S: Space> {
    space: Arc<S>,
    table: Table<S::Part>,
    /// By hash, how many threads are within each part.
    busy: Vec<AtomicU8>,
    /// Of all its searches.
    steps: u64,
    pub(super) keeper: Option<Keeper>,
}

impl<S: Space> Couples<S> {
    /// A part holds at most `part_bytes` beside itself.
    pub(super) fn new(space: Arc<S>, part_bytes: usize, budget: &Budget) -> Self {
        Self { space, table: Table::new(part_bytes, budget), busy: Vec::new(), steps: 0, keeper: None }
    }

    /// Learns the fact at the front of some records.
    pub(super) fn restore(&mut self, records: &mut &[u8]) -> Option<()> {
        let (fact, [work]) = (Fact::from_bytes(take(records)?)?, take(records)?);
        let part = self.space.read(records)?;
        Access::Alone(&mut self.table).learn(&part, hash(&part), fact, 1u64.checked_shl(work.into())?);
        Some(())
    }

    pub(super) fn value(&mut self, parts: Vec<S::Part>, budget: &Budget) -> Result<u32> {
        let parts = self.hardest_first(parts);
        self.run(|walk| parts.iter().try_fold(0, |xor, part| Ok(xor ^ walk.value(part)?)), budget)
    }

    /// Whether the mover loses these parts beside a Nim heap.
    pub(super) fn have_value(&mut self, parts: Vec<S::Part>, value: u32, budget: &Budget) -> Result<bool> {
        let parts = self.hardest_first(parts);
        self.run(|walk| walk.have_value(&parts, value), budget)
    }

    /// Without those that count for nothing. Where play ends, equal parts cancel.
    pub(super) fn hardest_first(&self, mut parts: Vec<S::Part>) -> Vec<S::Part> {
        parts.retain(|part| !self.space.is_lost(part));
        parts.sort_unstable_by(|a, b| (self.space.size(b), b).cmp(&(self.space.size(a), a)));
        let odd = parts.chunk_by(|a, b| a == b && self.space.always_ends()).filter(|equal| equal.len() % 2 == 1);
        odd.map(|equal| equal[0].clone()).collect()
    }

    /// A short search is not worth threads. They stop whenever the table must grow, and start again from what it knows.
    fn run<T>(&mut self, work: impl Fn(&mut Walk<'_, S>) -> Result<T> + Sync, budget: &Budget) -> Result<T> {
        let (space, keeper, mut helpers) = (&*self.space, self.keeper.as_ref(), threads::helpers(budget));
        loop {
            let start = budget.spent();
            let alone = if helpers == 0 { u64::MAX } else { Threshold::SearchThreads.get().saturating_sub(self.steps) };
            let result = if alone > 0 {
                budget
                    .capped(alone, || work(&mut Walk::new(space, Access::Alone(&mut self.table), &[], keeper, budget)))
            } else {
                self.table.grow();
                self.busy.resize_with(1 << 16, AtomicU8::default);
                let walk = |budget: &Budget| {
                    let _own = budget.claim(self.table.own_bytes())?;
                    work(&mut Walk::new(space, Access::shared(&self.table), &self.busy, keeper, budget))
                };
                let helpers = std::iter::repeat_n(|budget: &Budget| drop(walk(budget)), helpers);
                threads::together(|| walk(budget), helpers, budget)
            };
            self.steps += budget.spent() - start;
            match &result {
                // The helpers may have held what this thread needs.
                Err(error) if error.is_out_of_memory() && alone == 0 => helpers = 0,
                Err(error) if error.needs_more_steps() && helpers > 0 && budget.afford(1).is_ok() => {}
                _ => return keeper.map_or(Ok(()), |keep| keep(&[], budget)).and(result),
            }
        }
    }
}
