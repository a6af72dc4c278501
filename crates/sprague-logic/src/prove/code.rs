//! Showing that a rule is a take-and-break game with a finite code, to which Guy and Smith's theorem applies.

use super::Prover;
use crate::formula::{Expr, Variable};
use crate::logic::VALUE;
use sprague_core::{Budget, IBig, Result};

/// The most heaps that a move leaves, and the most that it takes.
const MOST_PARTS: usize = 3;
const MOST_TAKE: usize = 1 << 10;

impl Prover {
    /// The digits, from that before the point, of the code whose moves are the rule's at every heap, apart from heaps of
    /// 0. Bit k of digit t allows taking t and leaving k heaps.
    pub fn code(&mut self, budget: &Budget) -> Result<Option<Vec<u8>>> {
        let rule = self.rule().clone();
        if !self.is_on_heaps(MOST_PARTS, budget)? {
            return Ok(None);
        }
        let (logic, mut digits) = (self.home(), vec![0]);
        for count in 0..=rule.families.iter().map(|family| family.parts.len()).max().unwrap_or(0) {
            let variables = Vec::from_iter(0..=count as Variable);
            let parts = Vec::from_iter(variables[1..].iter().map(|&part| vec![Expr::variable(part)]));
            let are_heaps = Expr::all(parts.iter().map(|part| part[0].at_least(1)));
            let taken = parts.iter().fold(Expr::variable(0), |rest, part| rest - &part[0]);
            let is_move = are_heaps.and(rule.leaves(&parts, true));
            // Only a split in two may take nothing.
            let is_odd = taken.less(u8::from(count != 2)).or(taken.at_least(MOST_TAKE));
            if !logic.set(&is_move.and(is_odd), budget)?.is_empty() {
                return Ok(None);
            }
            let (amount, mut takes) = (VALUE - 1, Vec::new());
            let mut keep = |take: Vec<IBig>| Ok((takes.extend(usize::try_from(&take[0])), true).1);
            let amounts = is_move.and(taken.equals(Expr::variable(amount))).exists_all(&variables);
            logic.solutions(&amounts, &[amount], &mut keep, budget)?;
            let is_allowed = are_heaps.and(Expr::any(takes.iter().map(|&take| taken.equals(take))));
            if !logic.set(&is_allowed.and(!is_move), budget)?.is_empty() {
                return Ok(None);
            }
            for take in takes {
                digits.resize(digits.len().max(take + 1), 0);
                digits[take] |= 1 << count;
            }
        }
        Ok(Some(digits))
    }

    /// Whether every heap is a position, at which the rule raises no error and each move leaves up to `most` heaps.
    pub(super) fn is_on_heaps(&mut self, most: usize, budget: &Budget) -> Result<bool> {
        let rule = self.rule().clone();
        let faults = [&rule.refusal, &rule.wins, &rule.falls].into_iter().chain(rule.mistakes.iter().map(|it| &it.1));
        let is_plain = rule.arity == 1 && rule.families.iter().all(|it| !it.is_abridged && it.parts.len() <= most);
        Ok(is_plain && self.home().set(&Expr::any(faults.cloned()), budget)?.is_empty())
    }
}
