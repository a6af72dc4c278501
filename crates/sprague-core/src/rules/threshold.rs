//! The sizes at which the solver changes method. None of them may change an answer, so tests lower them to where brute
//! force reaches both sides.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    /// In misère play, heaps up to this are searched one by one. Larger ones are left to theorems, if the game has any.
    NearHeap,
    /// A Nim heap below this joins a quotient whole, so that the quotient can give the moves too. A larger one often
    /// makes it infinite, as 4 does for Kayles.
    SmallNimHeap,
    /// Steps for the first turn of the quotient, and of the search, on a wild sum.
    FirstShare,
    /// Steps for listing the options of a component that equals a Nim heap.
    FewOptions,
    /// Steps, about a tenth of a second's worth, for work that improves an answer but is not needed for it.
    WorthATry,
    /// A search finds heaps below this by index, without hashing. Pages of the index that are never touched cost nothing.
    IndexedHeap,
    /// From this least amount on, the values of a subtraction game come in runs long enough to be worth storing as runs.
    LongRuns,
    /// Up to this many copies of a state are written out in a move.
    WrittenCopies,
    /// Steps, about half a second's worth, before other threads join a search. They repeat some work.
    SearchThreads,
    /// Steps, a few milliseconds' worth, that a search spends in the interpreter before it compiles the rule.
    Compiling,
    /// Steps for each statement of a program that a search spends in it before it makes native code of it.
    NativeCode,
    /// Once a search has met so many states, a lone state in misère play is searched for its outcome alone.
    MisereTheory,
    /// The head start, in steps, of the fair search for the winner of a rule over the search by couples.
    Couples,
    /// With so many bars within a state, it is worth proving that a rule is Chomp, for the sieve.
    SiftedBars,
}

impl Threshold {
    #[inline(always)]
    pub fn get(self) -> u64 {
        #[cfg(feature = "thresholds")]
        if let Some(value) = LOWERED.with_borrow(|lowered| lowered.iter().find(|one| one.0 == self).map(|one| one.1)) {
            return value;
        }
        match self {
            Self::NearHeap => 512,
            Self::SmallNimHeap => 4,
            Self::FirstShare | Self::FewOptions | Self::SiftedBars => 1 << 16,
            Self::WorthATry => 1 << 25,
            Self::IndexedHeap => 1 << 22,
            Self::LongRuns => 64,
            Self::WrittenCopies => 100,
            Self::SearchThreads => 1 << 27,
            Self::Couples => 1 << 25,
            Self::Compiling => 1 << 19,
            Self::NativeCode => 1 << 13,
            Self::MisereTheory => 1 << 10,
        }
    }

    /// Gives these thresholds other values on this thread, and the rest their usual ones.
    #[cfg(feature = "thresholds")]
    pub fn lower(values: &[(Self, u64)]) {
        LOWERED.set(values.to_vec());
    }
}

#[cfg(feature = "thresholds")]
thread_local! {
    static LOWERED: std::cell::RefCell<Vec<(Threshold, u64)>> = const { std::cell::RefCell::new(Vec::new()) };
}
