//! Answers that rest on a conjectured pattern, for positions out of reach of any proof.
//!
//! Every use of a pattern goes through [`Solver::guess`], which marks the answer.

use std::collections::HashMap;

use super::{Asked, Decision, Solver, blame, if_affordable};
use crate::Query;
use crate::analyst::Analyst;
use sprague_core::rules::{Threshold, Value};
use sprague_core::schedule::Turn;
use sprague_core::{Basis, Error, Limit, Nimber, Play, Result};
use sprague_games::Component;
use sprague_laws::Pattern;
use sprague_laws::discover::may_have_pattern;
use sprague_logic::Subject;

/// Steps, from half a second's worth to a few, that an exact method gets before a conjecture is considered.
pub(crate) const EXACT_STEPS: u64 = 1 << 27;
/// Steps for finding a pattern.
pub(crate) const CONJECTURE_STEPS: u64 = 1 << 31;

#[derive(Default)]
pub(super) struct Conjectures {
    /// By game. A game whose search found nothing is here too, so that it is not searched again.
    patterns: HashMap<usize, Pattern>,
    pub(super) allowed: bool,
    used: bool,
}

/// What a pattern says of a state.
pub(super) enum Guess {
    Value(Nimber),
    /// Only that the mover wins it.
    Won,
}

impl Conjectures {
    pub(super) fn basis(&self) -> Basis {
        if self.used { Basis::Conjectured } else { Basis::Proved }
    }

    pub(super) fn noting_failure(&self, error: Error) -> Error {
        let has_failed = self.allowed && self.patterns.values().any(|pattern| pattern.basis().is_none());
        if has_failed && error.limit().is_some() { error.within(say!(no_pattern)) } else { error }
    }

    /// Whether a pattern of values covers a component, or is yet to be looked for.
    pub(super) fn may_give_value(&self, component: &Component) -> bool {
        let is_open = self.allowed && !self.patterns.contains_key(&component.game.identity());
        is_open || self.covering(component).is_some_and(|pattern| pattern.subject() == Some(Subject::Values))
    }

    /// The pattern that stands in for a state beyond the table that it was checked on.
    pub(super) fn covering(&self, Component { game, state }: &Component) -> Option<&Pattern> {
        let pattern = self.allowed.then(|| self.patterns.get(&game.identity()))??;
        (pattern.basis() == Some(Basis::Conjectured) && pattern.extends_to(state)).then_some(pattern)
    }
}

pub(super) fn by_conjecture(asked: &mut Asked<'_, '_>, turn: Turn<'_>) -> Result<Option<Decision>> {
    let Asked { solver, components, .. } = asked;
    // The search has just failed, so if there is one game, it needs a pattern.
    let is_needed = components.iter().all(|it| it.game.identity() == components[0].game.identity());
    components.iter().try_for_each(|component| solver.adopt_if_needed(component, is_needed))?;
    solver.give_outcomes(components, true);
    if solver.conjectures.patterns.values().all(|pattern| pattern.basis().is_none()) {
        let failed = components.iter().find_map(|it| solver.conjectures.patterns.get(&it.game.identity()));
        return Err(Error::undecided(Limit::Method, failed.map_or(say!(no_pattern), |it| it.reason_message().clone())));
    }
    // The search for a pattern may have taken all the time, and to read a value from it takes little.
    let budget = solver.budget;
    let mut decide = || super::decide::by_values(asked, Turn { stop: None, ..turn });
    let Some(steps) = budget.grace() else { return decide() };
    Ok(budget.wrapping_up(steps, decide)?.map(|decision| Decision { late_steps: Some(steps), ..decision }))
}

impl Solver<'_> {
    pub(super) fn begin(&mut self, query: Query) {
        (self.conjectures.allowed, self.conjectures.used) = (query.conjecture && query.play == Play::Normal, false);
    }

    /// Refuses a conjecture that the rule contradicts at one of these components.
    pub(super) fn check_conjectures(&self, components: &[Component]) -> Result<()> {
        let (budget, steps) = (self.budget, Threshold::WorthATry.get() / components.len().max(1) as u64);
        for component in components {
            if let Some(pattern) = self.conjectures.covering(component) {
                let check = || pattern.agrees_locally(component.game.rules(), &component.state, budget);
                if if_affordable(budget.capped(steps, check))? == Some(Some(false)) {
                    let error = Error::undecided(Limit::Method, say!(conjecture_contradicted));
                    return Err(blame(error, component));
                }
            }
        }
        Ok(())
    }

    fn adopt_if_needed(&mut self, component: &Component, is_needed: bool) -> Result<()> {
        let (budget, game) = (self.budget, &component.game);
        if may_have_pattern(game.handle(), budget)
            && !self.conjectures.patterns.contains_key(&game.identity())
            && (is_needed
                || if_affordable(budget.capped(Threshold::WorthATry.get(), || self.value(component)))?.is_none())
        {
            // The search that failed holds memory, full of large states that the table has no use for.
            match self.analyst(game).laws() {
                Some(_) => self.analyst(game).forget_searches(budget),
                None => *self.analyst(game) = Analyst::new(game, budget),
            }
            let pattern = self.discover(game, CONJECTURE_STEPS, &[Subject::Values, Subject::Outcomes], Play::Normal)?;
            self.adopt_law(game, &pattern)?;
            self.conjectures.patterns.insert(game.identity(), pattern);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn guess(&mut self, component: &Component) -> Result<Option<Guess>> {
        let Some(pattern) = self.conjectures.covering(component) else { return Ok(None) };
        let value = pattern.predict(&component.state, self.budget)?;
        let is_value = pattern.subject() == Some(Subject::Values);
        self.conjectures.used |= value.is_some();
        Ok(value.map(|value| if is_value || value.is_zero() { Guess::Value(value.into()) } else { Guess::Won }))
    }
}

impl Guess {
    pub(super) fn value(self) -> Result<Value> {
        match self {
            Self::Value(value) => Ok(value.into()),
            Self::Won => Err(only_outcomes()),
        }
    }
}

pub(super) fn only_outcomes() -> Error {
    Error::undecided(Limit::Method, say!(pattern_lacks_value))
}
