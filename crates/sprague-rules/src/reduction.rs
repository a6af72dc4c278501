//! Finding the simpler game that a rule is: an octal code, a subtraction game, or a sum of single heaps.

use sprague_core::moves::{Action, Operation, RuleSource, Statement, statements};
use sprague_core::period::Periodicity;
use sprague_core::{Budget, IBig, Options, Result, State};
use sprague_games::Game;
use sprague_games::theory::{Reduction, Summand};
use sprague_logic::prove::Prover;

use crate::rule::Rule;
use crate::syntax::heapwise::{self, Arrangement};

/// Steps for each attempt, which every rule of its shape pays when it is loaded.
const STEPS: u64 = 1 << 23;
/// The automata of a period grow with its length. With smaller amounts than this the prover has the law.
const LARGE_AMOUNT: u16 = 256;
/// Steps for reading amounts of many digits. Only a linear rule with a large constant pays any.
const AMOUNT_STEPS: u64 = 1 << 27;

impl Rule {
    pub(crate) fn into_game(mut self, budget: &Budget) -> Game {
        let attempt = |steps: u64, find: fn(&Self, &Budget) -> Result<Option<Reduction>>| {
            budget.quietly(|| budget.capped(steps, || find(&self, budget))).ok().flatten()
        };
        let reduction = attempt(STEPS, Self::as_code)
            .or_else(|| attempt(AMOUNT_STEPS, Self::as_subtraction))
            .or_else(|| attempt(STEPS, Self::as_sum));
        if let Some(Reduction::Subtraction(game)) = &reduction {
            self.subtraction = Some(game.clone());
        }
        match reduction {
            Some(reduction) => Game::reduced(self, reduction),
            None => Game::new(self),
        }
    }

    /// Only for a rule that splits. The prover has the law of any other code, in both conventions.
    fn as_code(&self, budget: &Budget) -> Result<Option<Reduction>> {
        let splits = |action: &Action| match action {
            Action::Emit { parts, .. } => parts.len() > 1,
            other => matches!(other, Action::EmitSum { .. }),
        };
        let moves =
            self.program().ok().filter(|it| it.arity() == 1 && statements(&it.code).any(|it| splits(&it.action)));
        let Some(moves) = moves.filter(|_| !self.has_parse()) else { return Ok(None) };
        let digits = Prover::new(moves, budget)?.code(budget)?;
        digits.map(|digits| Game::of_code(&digits).map(Reduction::Code)).transpose()
    }

    /// Only where that game's theory soon has a period, since it takes the place of the finders and the prover.
    fn as_subtraction(&self, budget: &Budget) -> Result<Option<Reduction>> {
        let is_large = |number: &IBig| *number >= LARGE_AMOUNT.into();
        let is_linear = |statement: &Statement| match statement.action {
            Action::Set { operation, .. } => matches!(
                operation,
                Operation::Copy | Operation::Add | Operation::Subtract | Operation::Min | Operation::Max
            ),
            _ => true,
        };
        let moves = self.program().ok().filter(|it| it.arity() == 1 && statements(&it.code).all(is_linear));
        let moves = moves.filter(|_| !self.has_parse());
        let Some(moves) = moves.filter(|_| self.constants(budget).iter().any(is_large)) else { return Ok(None) };
        let ranges = Prover::new(moves, budget)?.amounts(budget)?;
        let Some(ranges) = ranges.filter(|ranges| ranges.iter().any(|(_, last)| is_large(last))) else {
            return Ok(None);
        };
        let game = Game::of_amounts(&ranges)?;
        let period = budget.capped(STEPS, || game.theory(budget).tables().periodicity(budget))?;
        Ok(matches!(period, Some(Periodicity::Proved(_))).then_some(Reduction::Subtraction(game)))
    }

    fn as_sum(&self, budget: &Budget) -> Result<Option<Reduction>> {
        let function = &self.script.program.functions[self.function];
        let checked = (function.captures.is_empty() && !self.has_parse() && !self.is_summand())
            .then(|| heapwise::check(function));
        let Some(Arrangement { is_reversed, drops_zeros }) = checked.flatten() else { return Ok(None) };
        let game = self.summand(budget)?.into_game(budget);
        // A move may leave no heap, and may drop those of 0. Neither must then have a move, or raise an error.
        let list = |out: &mut Options<'_>| self.interpreted(&State::tuple([0; 0]), out);
        let is_over = !Options::some(budget, list, &mut |_| Ok(false))?
            && (!drops_zeros || game.is_terminal(&0.into(), budget)?);
        Ok(is_over.then_some(Reduction::Sum(Summand { game, is_reversed, drops_zeros })))
    }
}
