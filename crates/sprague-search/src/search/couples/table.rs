//! What is known of the values of parts: a transposition table that grows up to a limit, and then forgets.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::fact::Fact;
use super::hints::Hints;
use sprague_core::{Budget, Lease};

/// They grow one after another, so that growing needs little room beside the table.
const SHARDS: usize = 64;
const WAYS: usize = 4;
/// The values that each thread keeps to itself. Small parts are asked for all the time, and their locks would be too.
const OWN_VALUES: usize = 1 << 10;

/// A slot of no worth is free.
#[derive(Default)]
struct Slots<P> {
    parts: [P; WAYS],
    facts: [Fact; WAYS],
    /// The logarithm of the work that each fact took.
    worth: [u8; WAYS],
}

/// Its lock comes into the cache with it.
#[derive(Default)]
#[repr(align(64))]
struct Bucket<P>(Mutex<Slots<P>>);

pub(super) struct Table<P> {
    shards: [Vec<Bucket<P>>; SHARDS],
    hints: Hints,
    /// The parts that have come to the first shard, which stands for all.
    filled: AtomicUsize,
    /// The bytes of a bucket, with its hints and what its parts hold elsewhere, and the most buckets of a shard.
    bucket_bytes: u64,
    most_buckets: usize,
    lease: Lease,
}

/// One thread alone takes no locks.
pub(super) enum Access<'a, P> {
    Alone(&'a mut Table<P>),
    Shared(&'a Table<P>, Vec<(P, Fact)>),
}

#[inline]
pub(super) fn hash(part: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(part)
}

/// The shard and the bucket.
#[inline(always)]
fn place(hash: u64, buckets: usize) -> (usize, usize) {
    (hash as usize % SHARDS, (((hash >> 32) * buckets as u64) >> 32) as usize)
}

impl<P> Bucket<P> {
    #[inline(always)]
    fn own(&mut self) -> &mut Slots<P> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Clone + Eq> Slots<P> {
    #[inline(always)]
    fn get(&self, part: &P) -> Fact {
        (0..WAYS).rfold(Fact::default(), |found, way| {
            std::hint::select_unpredictable(self.parts[way] == *part, self.facts[way], found)
        })
    }

    /// Says whether the part is new here. In a full bucket it replaces the fact that took the least work.
    #[inline]
    fn put(&mut self, part: &P, fact: Fact, work: u8) -> bool {
        let Self { parts, facts, worth } = self;
        if let Some(way) = (0..WAYS).find(|&way| parts[way] == *part && worth[way] > 0) {
            (facts[way], worth[way]) = (facts[way].with(fact), worth[way].max(work));
            return false;
        }
        let way = (0..WAYS).min_by_key(|&way| worth[way]).unwrap_or(0);
        (parts[way], facts[way], worth[way]) = (part.clone(), fact, work);
        true
    }
}

impl<P: Clone + Default + Eq + Hash> Table<P> {
    /// It leaves a quarter of the free memory. A part holds at most `part_bytes` beside itself.
    pub(super) fn new(part_bytes: usize, budget: &Budget) -> Self {
        let bucket_bytes = (size_of::<Bucket<P>>() + WAYS * (part_bytes + size_of::<u16>())) as u64;
        let most_buckets = (budget.free_memory() / 4 * 3 / bucket_bytes).min(u64::from(u32::MAX / 2)) as usize / SHARDS;
        let (shards, hints) = (std::array::from_fn(|_| vec![Bucket::default()]), Hints::new(2 * SHARDS));
        Self { shards, hints, filled: AtomicUsize::new(0), bucket_bytes, most_buckets, lease: budget.lease() }
    }

    /// Of what each thread keeps to itself.
    pub(super) fn own_bytes(&self) -> u64 {
        (OWN_VALUES / WAYS) as u64 * self.bucket_bytes
    }

    #[inline]
    fn is_crowded(&self) -> bool {
        let buckets = self.shards[0].len();
        8 * self.filled.load(Relaxed) > 7 * WAYS * buckets && buckets < self.most_buckets
    }

    /// Doubles it if it is nearly full, where memory allows. The facts that full buckets drop until then are cheap ones.
    #[cold]
    pub(super) fn grow(&mut self) {
        if !self.is_crowded() {
            return;
        }
        let old = self.shards[0].len();
        let buckets = (2 * old).min(self.most_buckets);
        if self.lease.resize((SHARDS * buckets + old) as u64 * self.bucket_bytes).is_err() {
            // It is tried again when as many more have come.
            *self.filled.get_mut() = 0;
            return;
        }
        // The old hints go first.
        self.hints = Hints::new(1);
        self.hints = Hints::new(2 * SHARDS * buckets);
        for shard in &mut self.shards {
            for mut bucket in std::mem::replace(shard, (0..buckets).map(|_| Bucket::default()).collect()) {
                let Slots { parts, facts, worth } = bucket.own();
                for way in (0..WAYS).filter(|&way| worth[way] > 0) {
                    let hash = hash(&parts[way]);
                    shard[place(hash, buckets).1].own().put(&parts[way], facts[way], worth[way]);
                    facts[way].hint(hash, &self.hints);
                }
            }
        }
    }
}

impl<'a, P: Clone + Default + Eq + Hash> Access<'a, P> {
    pub(super) fn shared(table: &'a Table<P>) -> Self {
        Self::Shared(table, vec![Default::default(); OWN_VALUES])
    }

    #[inline(always)]
    fn table(&self) -> &Table<P> {
        match self {
            Self::Alone(table) => table,
            Self::Shared(table, _) => table,
        }
    }

    #[inline(always)]
    fn slots<T>(&mut self, hash: u64, work: impl FnOnce(&mut Slots<P>) -> T) -> T {
        let (shard, at) = place(hash, self.table().shards[0].len());
        match self {
            Self::Alone(table) => work(table.shards[shard][at].own()),
            Self::Shared(table, _) => {
                work(&mut table.shards[shard][at].0.lock().unwrap_or_else(PoisonError::into_inner))
            }
        }
    }

    #[inline]
    pub(super) fn hints(&self) -> &Hints {
        &self.table().hints
    }

    /// Starts to fetch buckets, by a look that needs no lock. These loads overlap, where lookups would wait for each other.
    #[inline]
    pub(super) fn touch(&self, hashes: &[u64]) {
        let shards = &self.table().shards;
        let places = hashes.iter().map(|&hash| place(hash, shards[0].len()));
        std::hint::black_box(places.fold(false, |any, (shard, at)| any | shards[shard][at].0.is_poisoned()));
    }

    #[inline(always)]
    pub(super) fn get(&mut self, part: &P, hash: u64) -> Fact {
        let own = hash as usize % OWN_VALUES;
        if let Self::Shared(_, values) = self
            && values[own].0 == *part
            && !values[own].1.is_empty()
        {
            return values[own].1;
        }
        let fact = self.slots(hash, |slots| slots.get(part));
        if let Self::Shared(_, values) = self
            && fact.value().is_some()
        {
            values[own] = (part.clone(), fact);
        }
        fact
    }

    pub(super) fn learn(&mut self, part: &P, hash: u64, fact: Fact, work: u64) {
        fact.hint(hash, self.hints());
        let is_new = self.slots(hash, |slots| slots.put(part, fact, (work + 1).ilog2() as u8 + 1));
        if is_new && (hash as usize).is_multiple_of(SHARDS) {
            self.table().filled.fetch_add(1, Relaxed);
            if let Self::Alone(table) = self {
                table.grow();
            }
        }
    }

    /// Whether the threads that share the table must stop for it to grow.
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        matches!(self, Self::Shared(table, _) if table.is_crowded())
    }
}
