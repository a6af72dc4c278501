//! The sieve for a user's rule, once its moves are proved to be the bites of Chomp.

use super::ranks::Ranks;
use super::{ChompTheory, is_bite, sizes, small};
use sprague_core::rules::{Rules, Threshold};
use sprague_core::{Budget, Error, Limit, Notation, Options, Outcome, Play, Result, State, Sum, UBig};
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
    let is_list = !matches!(rules.notation(), Notation::Coordinates(2..));
    let mut bites = Bites { rows: state.coordinates().len(), is_list, drops_zeros: false, eats_corner: false };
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

/// `None` for a rule that is plainly another game, and an error for one that looks like Chomp.
fn prove(rules: &Rules, state: &State, bar: &[&UBig], budget: &Budget) -> Result<Option<Bites>> {
    let (Some(source), Some(bites)) = (rules.source(), guess(rules, state, bar, budget)?) else { return Ok(None) };
    let moves = match bites.is_list {
        true => source.on_lists(bites.rows, budget),
        false => source.program().cloned().map_err(String::from),
    };
    match bites.are_moves_of(&moves.map_err(|obstacle| Error::undecided(Limit::Method, obstacle))?, budget)? {
        true => Ok(Some(bites)),
        false => Err(Error::undecided(Limit::Method, say!(not_shown_chomp))),
    }
}

impl AsChomp {
    /// Who wins a state alone. `None` for any other rule, and for a bar that is soon searched. A proof that fails gives
    /// its reason once, and is not tried again.
    pub fn outcome(&mut self, rules: &Rules, state: &State, play: Play, budget: &Budget) -> Result<Option<Outcome>> {
        let count = state.coordinates().len();
        let is_likely = count > 1 && rules.source().is_some() && (self.proved.is_some() || !self.has_failed);
        let Some(bar) = is_likely.then(|| squares(state)).flatten().filter(|bar| !bar.is_empty()) else {
            return Ok(None);
        };
        let covers =
            |it: &Bites| if it.drops_zeros { bar.len() == count && count <= it.rows } else { count == it.rows };
        let is_large = || Ranks::new(&small(&bar)).is_ok_and(|it| it.count(0) as u64 >= Threshold::SiftedBars.get());
        if !self.has_failed && !self.proved.as_ref().is_some_and(covers) && is_large() {
            let found = budget.quietly(|| budget.capped(PROOF_STEPS, || prove(rules, state, &bar, budget)));
            // An attempt that ran out of the caller's steps is made again.
            budget.afford(1)?;
            self.has_failed = !matches!(found, Ok(Some(_)));
            self.proved = found?.or(self.proved);
        }
        match (self.proved.filter(covers).map(|bites| bites.eats_corner), play) {
            (Some(false), _) => self.theory.sifted(&bar, play, budget).map(Some),
            // Whoever eats the corner loses, so nobody does who has another move.
            (Some(true), Play::Misere) => self.theory.sifted(&bar, Play::Normal, budget).map(Some),
            _ => Ok(None),
        }
    }
}
