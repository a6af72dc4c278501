//! The sieve for a user's rule, once its moves are proved to be the bites of Chomp.

use super::ranks::Ranks;
use super::{ChompTheory, is_bite, sizes, small};
use sprague_core::rules::{Rules, Threshold};
use sprague_core::{Budget, Notation, Options, Outcome, Play, Result, State, Sum, UBig};
use sprague_logic::prove::Bites;

/// Steps for the proof, a few seconds' worth.
const PROOF_STEPS: u64 = 1 << 31;

/// What is known of one rule.
#[derive(Default)]
pub struct AsChomp {
    proved: Option<Bites>,
    has_failed: bool,
    theory: ChompTheory,
}

/// The rows that have a square, if the state is a bar.
fn squares(state: &State) -> Option<Vec<&UBig>> {
    let mut rows = sizes(state).ok().filter(|rows| rows.is_sorted_by(|upper, lower| upper >= lower))?;
    rows.retain(|length| !length.is_zero());
    Some(rows)
}

/// How the rule would write its bites, if the options of this bar are all bites.
fn guess(rules: &Rules, state: &State, bar: &[&UBig], budget: &Budget) -> Result<Option<Bites>> {
    let mut bites = Bites { rows: state.coordinates().len(), drops_zeros: false, eats_corner: false };
    let mut visit = |option: &Sum| {
        let [left] = option.states() else { return Ok(false) };
        let Some(rows) = squares(left) else { return Ok(false) };
        bites.drops_zeros |= left.coordinates().len() < bites.rows;
        bites.eats_corner |= rows.is_empty();
        Ok(is_bite(bar, &rows))
    };
    let has_other = Options::all(budget, |out| rules.options(state, out), &mut visit)?;
    Ok((!has_other).then_some(bites))
}

fn prove(rules: &Rules, state: &State, bar: &[&UBig], budget: &Budget) -> Result<Option<Bites>> {
    let (Some(source), Some(bites)) = (rules.source(), guess(rules, state, bar, budget)?) else { return Ok(None) };
    let moves = match rules.notation() {
        Notation::Coordinates(2..) => source.program().ok().cloned(),
        _ => source.on_lists(bites.rows, budget).ok(),
    };
    Ok(moves.map_or(Ok(false), |moves| bites.are_moves_of(&moves, budget))?.then_some(bites))
}

impl AsChomp {
    /// Who wins a state alone. `None` for any other rule, and for a bar that is soon searched.
    pub fn outcome(&mut self, rules: &Rules, state: &State, play: Play, budget: &Budget) -> Result<Option<Outcome>> {
        let count = state.coordinates().len();
        let is_likely = !self.has_failed && count > 1 && rules.source().is_some();
        let Some(bar) = is_likely.then(|| squares(state)).flatten().filter(|bar| !bar.is_empty()) else {
            return Ok(None);
        };
        let covers =
            |it: &Bites| if it.drops_zeros { bar.len() == count && count <= it.rows } else { count == it.rows };
        if !self.proved.as_ref().is_some_and(covers) {
            if !Ranks::new(&small(&bar)).is_ok_and(|ranks| ranks.count(0) as u64 >= Threshold::SiftedBars.get()) {
                return Ok(None);
            }
            self.proved = match budget.quietly(|| budget.capped(PROOF_STEPS, || prove(rules, state, &bar, budget))) {
                Err(error) if error.is_final() => return Err(error),
                Ok(Some(bites)) => Some(bites),
                // An attempt that ran out of the caller's steps is made again.
                _ => budget.afford(1).map(|()| None)?,
            };
            self.has_failed = self.proved.is_none();
        }
        match (self.proved.filter(covers).map(|bites| bites.eats_corner), play) {
            (Some(false), _) => self.theory.sifted(&bar, play, budget).map(Some),
            // Whoever eats the corner loses, so nobody does who has another move.
            (Some(true), Play::Misere) => self.theory.sifted(&bar, Play::Normal, budget).map(Some),
            _ => Ok(None),
        }
    }
}
