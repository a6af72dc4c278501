//! The search on couples of a part and a nimber (Lemoine and Viennot): the mover loses P + *n exactly if P has value n.
//!
//! So one winning move settles most couples, where a value by the mex would need every option. Of the parts that a move
//! leaves, all but the hardest get their values, which join the nimber.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fearless_simd::Level;

use super::fact::Fact;
use super::node::{Node, Open};
use super::table::{Access, hash};
use super::{MOST_DEPTH, Space, too_deep};
use crate::search::saved::Keeper;
use sprague_core::{Budget, Result};

/// Few parts have a value this large, so beside such a Nim heap the moves in the heap are the likeliest to win.
const LEAST_RARE: u32 = 4;
/// With fewer options than this, looking a move further costs more than it saves.
const LEAST_WEIGHED: usize = 42;
/// What the replies to an option of several unknown parts are taken to add to its hardness.
const USUAL_WORK: u32 = 200;
/// Parts with fewer options are not worth sharing out among threads, unless they are a rule's, which cost more.
const LEAST_SHARED: usize = 24;

/// A checkpoint keeps the facts that took so many couples. The others are many, and soon found again.
const LEAST_SAVED: u64 = 64;

/// Whether any option has a value.
enum Reach {
    Some,
    None,
    /// Another thread has settled the couple.
    Known(Fact),
}

/// One thread's search.
pub(super) struct Walk<'a, S: Space> {
    space: &'a S,
    table: Access<'a, S::Part>,
    /// By hash, how many threads are within each part; empty for one thread alone.
    busy: &'a [AtomicU8],
    keeper: Option<&'a Keeper>,
    budget: &'a Budget,
    level: Level,
    /// Lists that are not in use, and how many are.
    #[allow(clippy::vec_box, reason = "a node is large, and moves between here and the search")]
    spare: Vec<Box<Node<S::Part>>>,
    depth: usize,
    visited: u64,
}

impl<'a, S: Space> Walk<'a, S> {
    pub(super) fn new(
        space: &'a S,
        table: Access<'a, S::Part>,
        busy: &'a [AtomicU8],
        keeper: Option<&'a Keeper>,
        budget: &'a Budget,
    ) -> Self {
        Self { space, table, busy, keeper, budget, level: Level::new(), spare: Vec::new(), depth: 0, visited: 0 }
    }

    pub(super) fn value(&mut self, part: &S::Part) -> Result<u32> {
        let hash = hash(part);
        let mut fact = self.table.get(part, hash);
        loop {
            match fact.value() {
                Some(value) => return Ok(value),
                None => fact = self.settle(part, hash, fact, fact.least())?,
            }
        }
    }

    /// Whether the values of these parts xor to `nimber`. The first is spared its value.
    pub(super) fn have_value(&mut self, parts: &[S::Part], mut nimber: u32) -> Result<bool> {
        let [first, rest @ ..] = parts else { return Ok(nimber == 0) };
        for part in rest {
            nimber ^= self.value(part)?;
        }
        self.has_value(first, hash(first), nimber)
    }

    fn has_value(&mut self, part: &S::Part, hash: u64, nimber: u32) -> Result<bool> {
        let mut fact = self.table.get(part, hash);
        loop {
            match fact.is(nimber) {
                Some(known) => return Ok(known),
                None => {
                    fact =
                        self.settle(part, hash, fact, if fact.can_exclude(nimber) { nimber } else { fact.least() })?
                }
            }
        }
    }

    /// Adds to a fact whether the part has the value `nimber`. The fact must be able to exclude that, or a refutation
    /// would be lost, and taken for a proof.
    fn settle(&mut self, part: &S::Part, hash: u64, mut fact: Fact, nimber: u32) -> Result<Fact> {
        debug_assert!(fact.can_exclude(nimber));
        if self.depth == MOST_DEPTH || nimber >= Fact::MOST {
            return Err(too_deep());
        } else if self.table.is_crowded() {
            // The turn ends as if its steps had run out.
            self.budget.capped(0, || self.budget.afford(1))?;
        }
        let (start, alias) = (self.visited, self.space.alias(part).map(|alias| (super::table::hash(&alias), alias)));
        if let Some((hash, alias)) = &alias {
            fact = fact.with(self.table.get(alias, *hash));
        }
        if fact.is(nimber).is_none() {
            let mut node = self.spare.pop().unwrap_or_default();
            self.budget.report(start, None);
            self.depth += 1;
            let found = self.search(part, hash, fact, nimber, &mut node);
            self.depth -= 1;
            self.spare.push(node);
            fact = found?;
        }
        for (hash, part) in alias.iter().map(|(hash, alias)| (*hash, alias)).chain([(hash, part)]) {
            self.table.learn(part, hash, fact, self.visited - start);
        }
        if let Some(keep) = self.keeper.filter(|_| self.visited - start >= LEAST_SAVED) {
            let mut record = [&fact.to_bytes()[..], &[(self.visited - start).ilog2() as u8]].concat();
            self.space.write(part, &mut record).map_or(Ok(()), |()| keep(&record, self.budget))?;
        }
        Ok(fact)
    }

    /// What the space knows of a couple, or the hints show one move ahead.
    fn look(&mut self, part: &S::Part, fact: Fact, nimber: u32, node: &mut Node<S::Part>) -> Result<Fact> {
        self.visited += 1;
        if self.space.is_lost(part) {
            return Ok(Fact::exactly(0));
        } else if fact.can_exclude(nimber)
            && let Some(has_value) = self.space.has_value(part, nimber, self.budget)?
        {
            return Ok(if has_value { Fact::exactly(nimber) } else { fact.without(nimber) });
        }
        let is_refuted = node.refutes(self.space, (part, nimber), &mut self.table, self.level, self.budget)?;
        Ok(if is_refuted { fact.without(nimber) } else { fact })
    }

    fn search(
        &mut self,
        part: &S::Part,
        hash: u64,
        mut fact: Fact,
        nimber: u32,
        node: &mut Node<S::Part>,
    ) -> Result<Fact> {
        fact = self.look(part, fact, nimber, node)?;
        if fact.is(nimber).is_none() {
            fact = node.sift(self.space, fact, nimber, &mut self.table);
        }
        if fact.is(nimber).is_none() && nimber >= LEAST_RARE {
            fact = self.settle_below(part, hash, fact, nimber)?;
        }
        if fact.is(nimber).is_some() {
            return Ok(fact);
        }
        if node.open.len() > 1 && node.listing.options >= LEAST_WEIGHED && !self.space.is_shallow() {
            self.weigh(node)?;
        }
        node.open.sort_unstable_by_key(|open| open.hardness);
        let mark = self.mark(hash).filter(|_| node.listing.options >= LEAST_SHARED || !self.space.always_ends());
        mark.map(|mark| mark.fetch_add(1, Relaxed));
        let reaches = self.reaches(node, nimber, mark.map(|_| (part, hash)));
        mark.map(|mark| mark.fetch_sub(1, Relaxed));
        match reaches? {
            Reach::Known(known) => return Ok(fact.with(known)),
            Reach::Some => return Ok(fact.without(nimber)),
            Reach::None => {}
        }
        // No option has the value, so it is the value unless a smaller one is.
        fact = self.settle_below(part, hash, fact, nimber)?;
        Ok(if fact.value().is_some() { fact } else { fact.with(Fact::exactly(nimber)) })
    }

    /// Tries the moves in the Nim heap: the fact then gives the value, or excludes all that are smaller than `nimber`.
    fn settle_below(&mut self, part: &S::Part, hash: u64, mut fact: Fact, nimber: u32) -> Result<Fact> {
        while fact.value().is_none() && fact.least() < nimber {
            fact = self.settle(part, hash, fact, fact.least())?;
        }
        Ok(fact)
    }

    /// Whether an open option has the value. Its hardest part is spared a value of its own.
    fn wins(&mut self, node: &Node<S::Part>, open: Open, mut nimber: u32) -> Result<bool> {
        if open.unknown == 1 {
            nimber = open.nimber;
        } else {
            for place in node.listing.places(open.option).filter(|&place| place != open.hardest as usize) {
                nimber ^= self.value(&node.listing.parts[place])?;
            }
        }
        let (part, hash) = node.hardest(open);
        self.has_value(part, hash, nimber)
    }

    fn mark(&self, hash: u64) -> Option<&'a AtomicU8> {
        self.busy.get(hash as usize % self.busy.len().max(1))
    }

    /// Whether an open option has the value. Where the couple is `shared`, another thread may settle it meanwhile, and an
    /// option that one is within waits until the rest are done. The first never waits, for it often wins, and the work on
    /// the rest is then wasted.
    fn reaches(&mut self, node: &mut Node<S::Part>, nimber: u32, shared: Option<(&S::Part, u64)>) -> Result<Reach> {
        let (first_round, mut next) = (node.open.len(), 0);
        while let Some(&open) = node.open.get(next) {
            next += 1;
            if let Some((part, hash)) = shared {
                let known = self.table.get(part, hash);
                if known.is(nimber).is_some() {
                    return Ok(Reach::Known(known));
                } else if (2..=first_round).contains(&next)
                    && self.mark(node.hardest(open).1).is_some_and(|it| it.load(Relaxed) > 0)
                {
                    node.open.push(open);
                    continue;
                }
            }
            if self.wins(node, open, nimber)? {
                return Ok(Reach::Some);
            }
        }
        Ok(Reach::None)
    }

    /// Looks a move further. That refutes many options, and of the rest the likeliest to win, and the quickest to prove,
    /// are those that leave few replies open, and small ones.
    fn weigh(&mut self, node: &mut Node<S::Part>) -> Result<()> {
        let (mut replies, mut kept) = (self.spare.pop().unwrap_or_default(), 0);
        for at in 0..node.open.len() {
            let mut open = node.open[at];
            if open.unknown == 1 {
                let (part, hash) = node.hardest(open);
                let mut fact = self.table.get(part, hash);
                if fact.is(open.nimber).is_none() {
                    fact = self.look(part, fact, open.nimber, &mut replies)?;
                    if fact.is(open.nimber).is_some() {
                        self.table.learn(part, hash, fact, 1);
                    }
                }
                open.hardness = match fact.is(open.nimber) {
                    Some(false) => continue,
                    Some(true) => 0,
                    None => open.hardness.saturating_add(replies.work(self.space, (part, open.nimber), self.level)),
                };
            } else {
                open.hardness = open.hardness.saturating_add(USUAL_WORK);
            }
            (node.open[kept], kept) = (open, kept + 1);
        }
        node.open.truncate(kept);
        self.spare.push(replies);
        Ok(())
    }
}
