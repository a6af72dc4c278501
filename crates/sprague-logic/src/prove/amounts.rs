//! Showing that a rule is a subtraction game whose amounts are a few ranges. The automata for that grow with the digits
//! of the amounts, where those for its law would grow with their size.

use super::Prover;
use crate::formula::Expr;
use crate::logic::VALUE;
use sprague_core::{Budget, IBig, Result};

const MOST_RANGES: usize = 32;

impl Prover {
    /// The first and last of each range of amounts, ascending, if the rule's moves at every heap are to take one of those
    /// that the heap holds.
    pub fn amounts(&mut self, budget: &Budget) -> Result<Option<Vec<(IBig, IBig)>>> {
        let rule = self.rule().clone();
        if !self.is_on_heaps(1, budget)? {
            return Ok(None);
        }
        let (logic, amount) = (self.home(), VALUE - 1);
        let [heap, left, taken] = [0, 1, amount].map(Expr::variable);
        let is_move = rule.leaves(&[vec![left.clone()]], false).or(left.equals(0).and(rule.leaves(&[], false)));
        let is_taken = is_move.and(heap.equals(&left + &taken)).exists_all(&[0, 1]);
        let mut least = |condition: &Expr, from: &IBig| -> Result<Option<IBig>> {
            let solution = logic.solution(&condition.and(taken.at_least(from.clone())), &[amount], budget)?;
            Ok(solution.and_then(|mut only| only.pop()))
        };
        // These are only a guess, which the comparison below makes exact.
        let (mut ranges, mut from) = (Vec::new(), IBig::ONE);
        while let Some(first) = least(&is_taken, &from)? {
            let Some(end) = least(&!is_taken.clone(), &first)?.filter(|_| ranges.len() < MOST_RANGES) else {
                return Ok(None);
            };
            ranges.push((first, &end - 1));
            from = end;
        }
        let holds = |(first, last): &(IBig, IBig)| {
            heap.at_least(&left + Expr::from(first.clone())).and((&left + Expr::from(last.clone())).at_least(&heap))
        };
        let is_allowed = Expr::any(ranges.iter().map(holds));
        let differs = is_allowed.and(!is_move.clone()).or(is_move.and(!is_allowed));
        Ok(logic.set(&differs, budget)?.is_empty().then_some(ranges))
    }
}
