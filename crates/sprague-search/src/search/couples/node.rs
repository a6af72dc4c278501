//! The options of one couple, and what the hints and the table tell of them.

use fearless_simd::{Level, dispatch};

use super::Space;
use super::fact::Fact;
use super::hints::Guess;
use super::table::{Access, hash};
use crate::search::Listing;
use sprague_core::{Budget, Error, Limit, Result};

/// The hardness of each unit of size.
const SIZE: u32 = 8;
/// The hardness added to an option that the table has never met. One that it has met has its own options there.
const UNMET: u32 = 24;
/// The hardness added where the last unknown part must have the value 0 or 1, 2 or 3, or more. Larger values are rarer,
/// and longer to prove.
const HEAPS: [u32; 3] = [0, 30, 230];
/// The hardness that an open reply adds, by how much smaller it leaves the part: a tenth less for each unit.
const REPLIES: [u32; 64] = {
    let (mut weights, mut drop, mut weight) = ([0; 64], 0, 70 << 16);
    while drop < weights.len() {
        (weights[drop], weight, drop) = (weight >> 16, weight / 10 * 9, drop + 1);
    }
    weights
};

#[derive(Default)]
pub(super) struct Node<P> {
    pub(super) listing: Listing<P>,
    /// For each part.
    hashes: Vec<u64>,
    guesses: Vec<Guess>,
    /// For each option.
    sums: Vec<Guess>,
    pub(super) open: Vec<Open>,
}

/// An option of which it is not known whether it has the value.
#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    pub(super) hardness: u32,
    pub(super) option: u32,
    /// How many of its parts have no known value, the place of the hardest, and what is known of that.
    pub(super) unknown: u32,
    pub(super) hardest: u32,
    fact: Fact,
    /// What those parts must xor to.
    pub(super) nimber: u32,
}

impl<P: Clone + Default + Eq + std::hash::Hash> Node<P> {
    pub(super) fn hardest(&self, open: Open) -> (&P, u64) {
        (&self.listing.parts[open.hardest as usize], self.hashes[open.hardest as usize])
    }

    /// Lists the options, and says whether the hints lead to a proof that the part does not have the value `nimber`.
    pub(super) fn refutes(
        &mut self,
        space: &impl Space<Part = P>,
        (part, nimber): (&P, u32),
        table: &mut Access<'_, P>,
        level: Level,
        budget: &Budget,
    ) -> Result<bool> {
        let Self { listing, hashes, guesses, sums, .. } = self;
        listing.list(space, part, budget)?;
        if listing.wins {
            return Err(Error::undecided(Limit::Method, say!(couples_meet_win)));
        }
        hashes.clear();
        hashes.extend(listing.parts.iter().map(hash));
        table.hints().read(level, hashes, guesses);
        sums.clear();
        sums.resize(listing.options, Guess::default());
        listing.owners.iter().zip(&*guesses).for_each(|(&owner, &guess)| sums[owner as usize].add(guess));
        let mut value = |option: u32| {
            listing.places(option).try_fold(0, |xor, at| Some(xor ^ table.get(&listing.parts[at], hashes[at]).value()?))
        };
        // No value is above the number of options. Where play may not end, that would not exclude a draw.
        Ok((nimber as usize > listing.options && space.always_ends())
            || (0..).zip(&*sums).any(|(option, sum)| sum.is(nimber) && value(option) == Some(nimber)))
    }

    /// By the hints, how hard it is to show that no option of this part has the value.
    pub(super) fn work(&self, space: &impl Space<Part = P>, (part, nimber): (&P, u32), level: Level) -> u32 {
        dispatch!(level, _ => self.weights(space, part, nimber))
    }

    #[inline(always)]
    fn weights(&self, space: &impl Space<Part = P>, part: &P, nimber: u32) -> u32 {
        let (size, mut work) = (space.size(part), 0u32);
        for ((part, &owner), guess) in self.listing.parts.iter().zip(&self.listing.owners).zip(&self.guesses) {
            let is_open = guess.is_unknown() & self.sums[owner as usize].is_open(nimber);
            let drop = (size.saturating_sub(space.size(part)) as usize).min(REPLIES.len() - 1);
            work = work.wrapping_add(REPLIES[drop] * u32::from(is_open));
        }
        work
    }

    /// Finds the open options by the table, and adds to the fact the values that the others reach.
    pub(super) fn sift(
        &mut self,
        space: &impl Space<Part = P>,
        mut fact: Fact,
        nimber: u32,
        table: &mut Access<'_, P>,
    ) -> Fact {
        let Self { listing, hashes, open, .. } = self;
        table.touch(hashes);
        open.clear();
        open.extend((0..listing.options as u32).map(|option| Open { option, nimber, ..Open::default() }));
        for (at, ((part, &hash), &owner)) in listing.parts.iter().zip(&*hashes).zip(&listing.owners).enumerate() {
            let (fact, open) = (table.get(part, hash), &mut open[owner as usize]);
            if let Some(value) = fact.value() {
                open.nimber ^= value;
                continue;
            }
            let hardness = space.size(part).saturating_mul(SIZE).saturating_add(UNMET * u32::from(fact.is_empty()));
            open.unknown += 1;
            if hardness >= open.hardness {
                (open.hardness, open.hardest, open.fact) = (hardness, at as u32, fact);
            }
        }
        open.retain_mut(|open| {
            let heap = HEAPS[(open.nimber as usize / 2).min(HEAPS.len() - 1)];
            open.hardness = open.hardness.saturating_add(heap * u32::from(open.unknown == 1));
            if open.unknown == 0 && open.nimber ^ nimber < Fact::MOST {
                fact = fact.without(open.nimber ^ nimber);
            }
            open.unknown > 1 || (open.unknown == 1 && open.fact.is(open.nimber).is_none())
        });
        fact
    }
}
