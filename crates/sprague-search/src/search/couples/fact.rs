//! What is known of the value of one part, in four bytes.

use super::hints::Hints;

/// The values that a part is known not to have. Once the least that remains is confirmed, it is the value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fact {
    /// Of those below 16, as bits.
    excluded: u16,
    /// Twice the least that is not excluded, plus 1 if it is the value.
    bound: u16,
}

impl Fact {
    /// No larger value can be held.
    pub(super) const MOST: u32 = (u16::MAX / 2 - 1) as u32;

    #[inline]
    pub(super) fn exactly(value: u32) -> Self {
        Self { excluded: 0, bound: 2 * value as u16 + 1 }
    }

    pub(super) fn to_bytes(self) -> [u8; 4] {
        (u32::from(self.bound) << 16 | u32::from(self.excluded)).to_le_bytes()
    }

    pub(super) fn from_bytes([a, b, c, d]: [u8; 4]) -> Option<Self> {
        let fact = Self { excluded: u16::from_le_bytes([a, b]), bound: u16::from_le_bytes([c, d]) };
        (fact.least() <= Self::MOST && !fact.is_empty()).then(|| Self::default().with(fact))
    }

    #[inline]
    pub(super) fn least(self) -> u32 {
        (self.bound / 2).into()
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        (self.bound % 2 == 1).then(|| self.least())
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline]
    pub(super) fn hint(self, hash: u64, hints: &Hints) {
        hints.put(hash, self.value(), u32::from(self.excluded));
    }

    /// Whether the part has this value, if that is known.
    #[inline]
    pub(super) fn is(self, value: u32) -> Option<bool> {
        match self.value() {
            Some(own) => Some(own == value),
            None => (value < self.least() || (value < 16 && self.excluded >> value & 1 == 1)).then_some(false),
        }
    }

    /// A larger value can be excluded only once all below it are.
    #[inline]
    pub(super) fn can_exclude(self, value: u32) -> bool {
        value < 16 || value <= self.least()
    }

    /// It changes nothing unless the fact [can exclude](Self::can_exclude) the value.
    #[inline]
    pub(super) fn without(self, value: u32) -> Self {
        let bound = if value == self.least() { self.bound + 2 } else { self.bound };
        self.with(Self { excluded: if value < 16 { 1 << value } else { 0 }, bound })
    }

    #[inline]
    pub(super) fn with(self, other: Self) -> Self {
        if let Some(value) = self.value().or(other.value()) {
            debug_assert!(self.is(value) != Some(false) && other.is(value) != Some(false), "facts contradict");
            return Self::exactly(value);
        }
        let (excluded, bound) = (self.excluded | other.excluded, self.bound.max(other.bound));
        Self { excluded, bound: bound + 2 * excluded.unbounded_shr((bound / 2).into()).trailing_ones() as u16 }
    }
}
