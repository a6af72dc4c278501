//! Conditions that automata cannot read, brought to ones that they can.
//!
//! A quotient by a parameter is split (`divisor`), which changes no solution. Any other term that is beyond the logic is
//! bounded (`bounds`) by `lemmas`, which gives one condition with more solutions and one with fewer.

mod bounds;
mod divisor;
mod lemmas;
#[cfg(test)]
mod tests;

use divisor::Split;

use crate::automata::Numeration;
use crate::formula::{Expr, Operator, Variable};
use crate::logic::Logic;
use sprague_core::{Budget, Error, IBig, Limit, Result};

/// The most terms of one condition that are bounded.
const MOST_BOUNDED: usize = 24;

type Visitor<'a> = dyn FnMut(Vec<IBig>) -> Result<bool> + 'a;

/// Numbers that may satisfy a condition.
pub struct Suspect {
    pub point: Vec<IBig>,
    /// Whether they do. For one variable, the number is then the least.
    pub is_sure: bool,
}

/// Which reductions have been used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reductions {
    pub(crate) has_split: bool,
    pub(crate) has_bounded: bool,
}

/// The error of a result that is beyond the logic. Any other error is passed on.
pub(crate) fn beyond<T>(result: Result<T>) -> Result<Option<Error>> {
    match result {
        Err(error) if error.limit() != Some(Limit::Method) => Err(error),
        result => Ok(result.err()),
    }
}

impl Logic {
    /// `None` only if a condition has no solution.
    pub fn suspect(&mut self, condition: &Expr, variables: &[Variable], budget: &Budget) -> Result<Option<Suspect>> {
        let mut first = None;
        let inexact = self.exactly(condition, variables, &mut |point| Ok(first.replace(point).is_some()), budget)?;
        if let Some(condition) = &inexact {
            let wider = self.bounded(condition, true, budget)?;
            first = self.solution(&wider, variables, budget)?;
        }
        Ok(first.map(|point| Suspect { point, is_sure: inexact.is_none() }))
    }

    /// A position that satisfies a condition, which for one coordinate is the least. It is an error if none is sure to.
    pub(crate) fn counterexample(
        &mut self,
        condition: &Expr,
        arity: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<IBig>>> {
        // Every solution is a suspect, so the least suspect is the least solution if evaluation shows it to be one.
        let holds =
            |point: &[IBig]| !condition.mentions_law && condition.value(point, budget).is_ok_and(|it| it.is_one());
        match self.suspect(condition, &Vec::from_iter(0..arity as Variable), budget)? {
            Some(Suspect { is_sure: false, point }) if !holds(&point) => {
                Err(Error::undecided(Limit::Method, say!(beyond_logic)))
            }
            suspect => Ok(suspect.map(|it| it.point)),
        }
    }

    /// Like [`Self::solutions`], in any order. If some may be missing, an error follows those that are not.
    pub fn sure_solutions(
        &mut self,
        condition: &Expr,
        variables: &[Variable],
        visit: &mut Visitor<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let Some(condition) = self.exactly(condition, variables, visit, budget)? else { return Ok(()) };
        let (narrower, mut wants_more) = (self.bounded(&condition, false, budget)?, true);
        self.solutions(&narrower, variables, &mut |point| visit(point).inspect(|&more| wants_more = more), budget)?;
        if wants_more && self.suspect(&condition.and(!narrower), variables, budget)?.is_some() {
            return Err(Error::undecided(Limit::Method, say!(lemmas_show_some)));
        }
        Ok(())
    }

    /// Shows `visit` the solutions or, if the condition must be bounded, gives it back with the law written out.
    fn exactly(
        &mut self,
        condition: &Expr,
        variables: &[Variable],
        visit: &mut Visitor<'_>,
        budget: &Budget,
    ) -> Result<Option<Expr>> {
        let mut condition = condition.clone();
        if let Some(body) = self.unread_law.clone().filter(|_| condition.mentions_law) {
            let law = |at: &[Expr]| Expr::any(at.iter().map(Expr::is_negative)).select(-1, body.at(at));
            condition = condition.rewritten(&|_, it| if it.operator == Operator::Law { law(&it.operands) } else { it });
        }
        if beyond(self.set(&condition, budget))?.is_none() {
            return self.solutions(&condition, variables, visit, budget).map(|()| None);
        }
        let Some(split) = Split::of(&condition, variables, self.first_free(), budget)? else {
            return Ok(Some(condition));
        };
        let mut covers_all = || {
            let rest = self.bounded(&split.divisor.at_most(0).and(&condition), true, budget)?;
            Ok(self.set(&rest, budget)?.is_empty() && self.set(&split.condition, budget).map(|_| true)?)
        };
        let covers_all = covers_all();
        if !matches!(covers_all, Ok(true)) {
            return beyond(covers_all).map(|_| Some(condition));
        }
        self.reductions.has_split = true;
        let mut joined = |numbers: Vec<IBig>| visit(split.joined(variables, &numbers));
        self.solutions(&split.condition, &split.variables, &mut joined, budget).map(|()| None)
    }

    /// A condition within the logic that follows from this one or, unless it is `wider`, implies it.
    pub(crate) fn bounded(&mut self, condition: &Expr, is_wider: bool, budget: &Budget) -> Result<Expr> {
        let (mut condition, is_binary) = (condition.clone(), self.numeration == Numeration::Base(2));
        let mut first = None;
        for _ in 0..MOST_BOUNDED {
            let Some(error) = beyond(self.set(&condition, budget))? else { return Ok(condition) };
            let variable = condition.unused(self.first_free()).next().unwrap_or_default();
            let term = self.stuck.clone().filter(|term| condition.parts().contains(&term));
            first.get_or_insert((error, self.stuck.clone()));
            let Some(bound) = term.and_then(|term| lemmas::about(term, variable, is_binary)) else { break };
            condition = bound.applied(&condition, is_wider, budget)?;
            self.reductions.has_bounded = true;
        }
        let (error, stuck) = first.unwrap_or_else(|| (Error::undecided(Limit::Method, say!(beyond_logic)), None));
        self.stuck = stuck;
        Err(error)
    }
}
