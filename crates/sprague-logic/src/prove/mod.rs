//! Proving a law of a rule, for every position. With `automata`, `formula`, `logic` and `reduce`, this is all that a proof trusts,
//! apart from the lowering of the rule. It finds nothing: laws, measures and witnesses are given to it.

mod amounts;
mod bites;
mod claim;
mod code;
mod kernel;
mod obligations;
mod reading;
mod relations;
mod statement;
#[cfg(test)]
mod tests;

pub use bites::Bites;
pub use claim::{Claim, Expression};
pub use claim::{Content, Oracle, Stated, from_on};
pub use kernel::{Certificate, Proved, Prover, Ruling};
pub(crate) use obligations::Obligation;
pub use relations::{Family, Relations};
pub use statement::{Premise, Reading, in_claim, terms};
