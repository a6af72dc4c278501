//! Deciding a claim for all positions at once: by the prover, or by comparing it with a law that is proved already.

use super::Record;
use super::verdict::{Refutation, Ruling, Truth, place};
use crate::Solver;
use crate::solve::if_affordable;
use sprague_core::rules::Threshold;
use sprague_core::rules::moves::listed;
use sprague_core::{Budget, Error, IBig, Limit, Message, Outcome, Play, Result, UBig};
use sprague_games::{Component, Game};
use sprague_laws::discover::Attempts;
use sprague_logic::Subject;
use sprague_logic::formula::{Expr, Law, Variable, state_at};
use sprague_logic::logic::{Logic, VALUE};
use sprague_logic::prove::{self, Proved, Relations, Stated};

/// Steps for finding a law to compare a claim with.
pub(super) const LAW_STEPS: u64 = 1 << 29;

impl Solver<'_> {
    /// An error says what stood in the way.
    pub(super) fn argue(&mut self, game: &Game, claim: Stated<'_>) -> Result<Ruling> {
        let is_rule = game.rules().source().is_some();
        if claim.is_list {
            return self.argue_from_heaps(game, claim);
        } else if !self.analyst(game).is_built_in() || (is_rule && claim.play != Play::Normal) {
            return self.argue_from_rule(game, claim);
        }
        match self.argue_from_period(game, claim) {
            // A long period may be beyond the automata where the rule and the claim are not.
            Err(error) if is_rule && matches!(error.limit(), Some(Limit::Method | Limit::Memory)) => {
                self.argue_from_rule(game, claim)
            }
            ruling => ruling,
        }
    }

    fn argue_from_rule(&mut self, game: &Game, claim: Stated<'_>) -> Result<Ruling> {
        let budget = self.budget;
        if !claim.is_law() {
            return self.argue_from_laws(game, claim);
        }
        let (mut attempts, law) = self.read(game, claim)?;
        let rule = attempts.prover.rule().clone();
        let ruling = match attempts.prove(&law, budget) {
            Err(error) if error.limit() == Some(Limit::Method) => {
                Err(with_mistake(error, game, claim, &mut attempts, budget)?)
            }
            ruling => ruling,
        };
        let obstacle = match ruling {
            Ok(prove::Ruling::Proved(proved)) => return Ok(Ruling::Holds(record(game, &proved, claim))),
            Ok(prove::Ruling::Refuted(point)) if law.arity > 1 || is_least(&point[0], &mut attempts, &law, budget)? => {
                let truth = || match game.quantified() {
                    Some(_) => {
                        Ok(self.known_length(&Component { game: game.clone(), state: state_at(&point) })?.into())
                    }
                    None => mex(&point, &rule, attempts.prover.defining(&law, None, budget)?, budget),
                };
                return refuted(claim, &point, truth, budget);
            }
            Ok(prove::Ruling::Refuted(point)) => Error::undecided(Limit::Method, say!(not_least, place(claim, &point))),
            // A law of values decides the winner of a sum, and one of all positions decides a claim about some.
            Err(error) if error.limit() == Some(Limit::Method) && (law.from > 0 || !rule.decides(&law)) => error,
            Err(error) if error.limit() == Some(Limit::Memory) => error,
            Err(error) => return Err(error),
        };
        drop(attempts);
        let Some(known) = self.law_for(game, &law)? else { return Err(obstacle) };
        match known.decide(&law, budget) {
            Ok(prove::Ruling::Proved(proved)) => Ok(Ruling::Holds(record(game, &proved, claim))),
            Ok(prove::Ruling::Refuted(point)) => {
                refuted(claim, &point, || known.law().body.value(&point, budget), budget)
            }
            Err(error) => Err(if error.limit() == Some(Limit::Method) { obstacle } else { error }),
        }
    }

    /// A proved law that says as much of each position as this one.
    pub(super) fn law_for(&mut self, game: &Game, law: &Law) -> Result<Option<std::sync::Arc<Proved>>> {
        let subjects: &[Subject] = match (law.of, law.play) {
            (Subject::Outcomes, Play::Normal) => &[Subject::Values, Subject::Outcomes],
            _ => &[law.of],
        };
        Ok(self.proved_law(game, subjects, law.play, [0, LAW_STEPS])?.and_then(|pattern| pattern.proof))
    }

    /// The prover of a game's rule, and a claim as a law that it can take.
    pub(super) fn read(&self, game: &Game, claim: Stated<'_>) -> Result<(Attempts, Law)> {
        let (budget, mut attempts) = (self.budget, self.attempts(game)?);
        let (rule, variables) = (attempts.prover.rule().clone(), Vec::from_iter(0..claim.arity() as Variable));
        if attempts.prover.home().suspect(&rule.domain(claim.from), &variables, budget)?.is_none() {
            return Err(Error::invalid(say!(no_position_at_all)));
        }
        let law = claim.law(Some(&rule), budget)?;
        attempts.prover.defining(&law, None, budget).map_err(prove::in_claim)?;
        Ok((attempts, law))
    }

    pub(super) fn attempts(&self, game: &Game) -> Result<Attempts> {
        let mut attempts = Attempts::new(game.rules(), self.budget)?;
        attempts.given.clone_from(&self.laws.measure);
        Ok(attempts)
    }
}

/// The rule's own words for the first error that the prover suspects, if it really raises that; otherwise `obstacle`.
fn with_mistake(
    obstacle: Error,
    game: &Game,
    claim: Stated<'_>,
    attempts: &mut Attempts,
    budget: &Budget,
) -> Result<Error> {
    let (rule, variables) = (attempts.prover.rule().clone(), Vec::from_iter(0..claim.arity() as Variable));
    let suspects = rule.domain(claim.from).and(Expr::any(rule.mistakes.iter().map(|(_, mistake)| mistake.clone())));
    let point = if_affordable(attempts.prover.home().solution(&suspects, &variables, budget))?.flatten();
    let Some(state) = point.map(|point| state_at(&point)) else { return Ok(obstacle) };
    Ok(match budget.capped(Threshold::WorthATry.get(), || listed(game.rules(), &state, budget)) {
        Err(error) if error.limit().is_none() => {
            Error::undecided(Limit::Method, say!(fault_at, state.brief(), say!(raises_this, error)))
        }
        _ => obstacle,
    })
}

pub(super) fn record(game: &Game, proved: &Proved, claim: Stated<'_>) -> Record {
    let measure = sprague_laws::pattern::measure(proved, claim.expression.names());
    Record::new(game, coverage(proved.rule(), claim), Some(measure), proved.method())
}

/// The positions that a claim about a rule speaks of.
pub(super) fn coverage(rule: &Relations, claim: Stated<'_>) -> Message {
    let all = sprague_laws::pattern::positions(&rule.refusal, claim.expression.names())
        .unwrap_or_else(|| say!(all_positions));
    let least = claim.expression.least();
    let all = if least > 0 { say!(positions_from, all, least) } else { all };
    let has_no_value = claim.of == Subject::Values && rule.wins.as_truth() != Some(false);
    if has_no_value { say!(positions_with_values, all) } else { all }
}

/// The prover's counterexample is least in the measure. It is the least heap if every smaller one measures less.
fn is_least(heap: &IBig, attempts: &mut Attempts, law: &Law, budget: &Budget) -> Result<bool> {
    let there = [Expr::from(heap.clone())];
    let lower = |lower: Expr, term: &Expr| term.less(term.at(&there)).or(term.equals(term.at(&there)).and(lower));
    let is_lower = attempts.measure(law.from, budget)?.iter().rfold(Expr::truth(false), lower);
    let unsure = attempts.prover.rule().domain(law.from).and(Expr::variable(0).less(&there[0])).and(!is_lower);
    Ok(attempts.prover.home().set(&unsure, budget)?.is_empty())
}

/// The least value that no option of a position has, by the law that `logic` defines.
fn mex(point: &[IBig], rule: &Relations, logic: &mut Logic, budget: &Budget) -> Result<IBig> {
    let (value, variables) = (Expr::variable(VALUE), Vec::from_iter(0..rule.arity as Variable));
    let is_here = Expr::all(Expr::coordinates(rule.arity).iter().zip(point).map(|(own, at)| own.equals(at.clone())));
    let is_missed = !is_here.and(rule.some_option(|parts| rule.has_value(parts, &value))).exists_all(&variables);
    // The logic may hold a value by its power, so it is asked only whether one is below a bound.
    let mut is_below = |bound: &UBig| {
        logic.set(&is_missed.and(value.less(bound.clone())).exists(VALUE), budget).map(|set| !set.is_empty())
    };
    let (mut least, mut bits) = (UBig::ZERO, 0);
    while !is_below(&(UBig::ONE << bits))? {
        bits += 1;
    }
    for bit in (0..bits).rev() {
        let larger = &least + (UBig::ONE << bit);
        if !is_below(&larger)? {
            least = larger;
        }
    }
    Ok(least.into())
}

/// A position where the claim is known to be false, with as much as comes cheaply of what is true there.
pub(super) fn refuted(
    claim: Stated<'_>,
    point: &[IBig],
    value: impl FnOnce() -> Result<IBig>,
    budget: &Budget,
) -> Result<Ruling> {
    let steps = Threshold::WorthATry.get();
    let claimed = claim.is_law().then(|| if_affordable(budget.capped(steps, || claim.value(point, None, budget))));
    let claimed = claimed.transpose()?.flatten();
    let truth = match claim.of {
        Subject::Outcomes => claimed.as_ref().map(|claimed| Truth::Winner(Outcome::first_if(claimed.is_zero()))),
        Subject::Values => {
            let value = if_affordable(budget.capped(steps, value))?;
            value.and_then(|value| UBig::try_from(value).ok()).map(|value| Truth::Value(value.into()))
        }
    };
    Ok(Ruling::Fails(Refutation { point: point.to_vec(), claimed, truth }))
}
