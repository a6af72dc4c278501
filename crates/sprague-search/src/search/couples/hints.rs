//! Two bytes for each fact of the table, so that most lookups stay in the cache. A hint may be lost, or be another
//! part's: hints order the search, and only the table decides.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

/// The low byte of a hint is this bit and a value, or else the small values that are excluded, as bits.
const EXACT: u32 = 1 << 7;
/// The high byte is from the hash.
const TAG: u32 = 0xff00;
/// In a guess, the parts of unknown value count from this bit.
const UNKNOWN: u32 = 1 << 16;

/// Each word holds two.
pub(super) struct Hints(Vec<AtomicU32>);

/// What the hints say of some parts: the xor of the known values, then the values that an unknown part is without,
/// and how many are unknown.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess(u32);

impl Guess {
    #[inline(always)]
    pub(super) fn is(self, value: u32) -> bool {
        self.0 == value
    }

    #[inline(always)]
    pub(super) fn is_unknown(self) -> bool {
        self.0 >= UNKNOWN
    }

    /// Whether it takes a search to say if they have this value.
    #[inline(always)]
    pub(super) fn is_open(self, value: u32) -> bool {
        let is_excluded = (self.0 >> 8 & (EXACT - 1)) >> ((self.0 ^ value) & (EXACT - 1)).min(7) & 1 == 1;
        (self.0 >= 2 * UNKNOWN) | (self.is_unknown() & !is_excluded)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, part: Self) {
        self.0 = (self.0 ^ (part.0 % UNKNOWN)).wrapping_add(part.0 & UNKNOWN);
    }
}

impl Hints {
    pub(super) fn new(words: usize) -> Self {
        Self((0..words).map(|_| AtomicU32::new(0)).collect())
    }

    #[inline(always)]
    fn word(&self, hash: u64) -> &AtomicU32 {
        &self.0[(((hash >> 32) * self.0.len() as u64) >> 32) as usize]
    }

    /// It replaces the part's own hint, or else the one that says less.
    #[inline]
    pub(super) fn put(&self, hash: u64, value: Option<u32>, excluded: u32) {
        let (word, tag) = (self.word(hash), hash as u32 & TAG);
        let hint = tag | value.filter(|&value| value < EXACT).map_or(excluded % EXACT, |value| EXACT | value);
        let both = word.load(Relaxed);
        let (low, high) = (both & 0xffff, both >> 16);
        let is_high = (low & TAG != tag) & ((high & TAG == tag) | (high & 0xff < low & 0xff));
        word.store(if is_high { hint << 16 | low } else { high << 16 | hint }, Relaxed);
    }

    /// A guess for each hash. No branch waits for a load, so that the loads overlap.
    pub(super) fn read(&self, level: Level, hashes: &[u64], guesses: &mut Vec<Guess>) {
        guesses.clear();
        guesses.extend(hashes.iter().map(|&hash| Guess(self.word(hash).load(Relaxed))));
        dispatch!(level, _ => decode(hashes, guesses));
    }
}

#[inline(always)]
fn decode(hashes: &[u64], words: &mut [Guess]) {
    for (Guess(word), &hash) in words.iter_mut().zip(hashes) {
        let tag = hash as u32 & TAG;
        let hint = (*word & 0xffff ^ tag).min(*word >> 16 ^ tag);
        let hint = if hint > 0xff { 0 } else { hint };
        *word = if hint >= EXACT { hint - EXACT } else { UNKNOWN | hint << 8 };
    }
}
