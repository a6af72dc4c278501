//! The length of play where a move takes any amount from a to b, as in Nim and Bash's game.
//!
//! In normal play the heap q(a + b) + r is lost if r < a. Every move from there goes to a won heap of round q - 1, and
//! every winning move from a won heap stays in its round. So neither player can change the length, which is 2q or
//! 2q + 1. Misère play of a heap n lasts one move longer than normal play of n - a.

use sprague_core::{Play, UBig};

/// The remoteness, which is also the suspense, and the heap that best play leaves if there is a move.
pub(super) fn best_play((least, most): &(UBig, Option<UBig>), heap: &UBig, play: Play) -> (UBig, UBig) {
    if heap < least {
        return (UBig::ZERO, UBig::ZERO);
    }
    let (most, is_misere) = (most.as_ref().unwrap_or(heap), play == Play::Misere);
    let (counted, period) = (if is_misere { heap - least } else { heap.clone() }, least + most);
    let rest = &counted % &period;
    let length = counted / period * 2u8 + u8::from(rest >= *least) + u8::from(is_misere);
    (length, heap - rest.clamp(least.clone(), most.clone()))
}
