//! Proving or refuting a claim about every position: a search of the small ones takes turns with the prover.

mod argument;
mod export;
mod premises;
mod record;
mod scan;
mod verdict;

pub use record::Record;
use scan::Scan;
pub use verdict::Proof;
pub(super) use verdict::Ruling;

use super::{Solver, plan};
use sprague_core::schedule::Turn;
use sprague_core::spelling::brief;
use sprague_core::{Basis, Error, Limit, Notation, Play, Result};
use sprague_games::Game;
use sprague_laws::Pattern;
use sprague_logic::prove::{Content, Expression, Stated};
use sprague_logic::{Claim, Subject};

/// A claim of more bytes than this is likely to have been copied from a pattern.
const MOST_TYPED: usize = 1 << 10;

/// A solver at work on a claim.
pub(super) struct Trial<'s, 'a> {
    pub(super) solver: &'s mut Solver<'a>,
    pub(super) claim: Stated<'s>,
    game: &'s Game,
    scan: Scan<'s>,
}

pub(super) fn by_scan(Trial { solver, game, scan, .. }: &mut Trial<'_, '_>, _: Turn<'_>) -> Result<Option<Ruling>> {
    scan.run(solver, game).map(|refutation| Some(Ruling::Fails(refutation)))
}

pub(super) fn by_prover(Trial { solver, game, claim, .. }: &mut Trial<'_, '_>, _: Turn<'_>) -> Result<Option<Ruling>> {
    // An endless rule may have filled the memory.
    let budget = solver.budget;
    solver.analyst(game).forget_searches(budget);
    solver.argue(game, *claim).map(Some)
}

impl Solver<'_> {
    /// Proves or refutes a claim about every position of a game whose states are natural numbers, or lists of them.
    ///
    /// A proof covers the end of play, and that the rule raises no error. It needs a rule from `sprague-rules`, or a
    /// built-in game with a proved period; a claim about any other game can only be refuted. Where neither can be
    /// done, the error names the line of the rule or the limit in the way, and how far the claim was checked.
    ///
    /// ```
    /// use sprague::{Budget, Claim, Solver};
    ///
    /// let proof = Solver::new(&Budget::new()).prove(&"kayles".parse()?, &Claim::pattern(None))?;
    /// assert!(proof.is_proved());
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn prove(&mut self, game: &Game, claim: &Claim) -> Result<Proof> {
        self.prepared(game, claim, |solver, game, claim| match &claim.content {
            Content::Pattern(of) => solver.prove_pattern(game, *of, claim.play),
            Content::Expression(of, expression) => {
                solver.prove_stated(game, stated(game, &**expression, Some(*of), claim.play)?)
            }
            Content::Statement(expression) => solver.prove_stated(game, stated(game, &**expression, None, claim.play)?),
        })
    }

    /// Does some work with the claim's measure at hand. A claim about a quantity becomes one about values.
    fn prepared<T>(
        &mut self,
        game: &Game,
        claim: &Claim,
        work: impl FnOnce(&mut Self, &Game, &Claim) -> Result<T>,
    ) -> Result<T> {
        if let Some(quantity) = claim.quantity {
            match &claim.content {
                Content::Pattern(None | Some(Subject::Values)) => {}
                Content::Expression(Subject::Values, expression) if !expression.asks() => {}
                _ => return Err(Error::invalid(say!(no_such_claim_of_quantity))),
            }
            sprague_laws::discover::arity(game.rules())?;
            let game = self.quantified(game, quantity, claim.play)?;
            return self.prepared(&game, &Claim { quantity: None, play: Play::Normal, ..claim.clone() }, work);
        }
        let measure = claim.measure.as_ref().map(|measure| sprague_logic::prove::terms(&**measure, self.budget));
        self.laws.measure = measure.transpose()?.map(|(terms, _)| terms).unwrap_or_default();
        let result = work(self, game, claim);
        self.laws.measure.clear();
        result
    }

    fn prove_stated(&mut self, game: &Game, claim: Stated<'_>) -> Result<Proof> {
        let ruling = match self.rule_on(game, claim) {
            Err(error) if error.limit() == Some(Limit::Method) => {
                return self.prove_as_printed(game, claim)?.ok_or(error);
            }
            ruling => ruling?,
        };
        let has_zero = matches!(&ruling, Ruling::Fails(refutation) if refutation.point.iter().any(|it| it.is_zero()));
        let inner = (has_zero && !claim.is_list).then(|| self.rule_on(game, Stated { from: 1, ..claim }));
        // A mistake that lies beyond the counterexample takes nothing from it.
        let inner = match inner {
            Some(Err(error)) if error.limit() == Some(Limit::Cancelled) => return Err(error),
            inner => inner.and_then(Result::ok),
        };
        Ok(Proof::of_ruling(game, claim, ruling, matches!(inner, Some(Ruling::Holds(_)))))
    }

    /// The prover cannot read a recursion, an automaton, a list or a long table from text, but the law that prints so may
    /// have been proved.
    fn prove_as_printed(&mut self, game: &Game, claim: Stated<'_>) -> Result<Option<Proof>> {
        let text = claim.expression.text();
        let is_printed = game.summand().is_some()
            || text.len() > MOST_TYPED
            || [":= lambda ", "read_digits("].iter().any(|it| text.contains(it));
        if !(claim.is_law() && claim.expression.stands_alone() && is_printed) {
            return Ok(None);
        }
        let pattern =
            self.sought_pattern(game, Some(claim.of).filter(|&of| of == Subject::Outcomes), claim.play, true)?;
        let is_whole = pattern.formula.as_ref().is_none_or(|law| law.from == claim.from);
        let is_it = is_whole && pattern.subject() == Some(claim.of) && pattern.claim().as_deref() == Some(text);
        let record = || {
            pattern
                .proof
                .as_ref()
                .map_or_else(|| Record::of_pattern(game, &pattern), |it| argument::record(game, it, claim))
        };
        Ok((is_it && pattern.basis() == Some(Basis::Proved))
            .then(|| Proof::of_ruling(game, claim, Ruling::Holds(record()), false)))
    }

    fn prove_pattern(&mut self, game: &Game, of: Option<Subject>, play: Play) -> Result<Proof> {
        let pattern = self.claimed_pattern(game, of, play)?;
        if pattern.basis() == Some(Basis::Proved) {
            return Ok(Proof::of_pattern(game, &pattern));
        }
        let obstacle = pattern.obstacle.clone().unwrap_or_else(|| say!(rule_is_not_text));
        let error = Error::undecided(self.limit_reached(), say!(pattern_unproved, obstacle, pattern.reason_message()));
        let are_outcomes_proved = pattern.outcomes().is_some_and(|it| it.basis() == Some(Basis::Proved));
        Err(if are_outcomes_proved { error.with_help(say!(outcomes_are_proved)) } else { error })
    }

    /// It is an error if there is none.
    fn claimed_pattern(&mut self, game: &Game, of: Option<Subject>, play: Play) -> Result<Pattern> {
        require_convention(of, play)?;
        let pattern = self.sought_pattern(game, of, play, true)?;
        if pattern.basis().is_none() {
            let message = say!(no_pattern_to_prove, pattern.checked_to(), pattern.reason_message());
            return Err(Error::undecided(self.limit_reached(), message));
        }
        Ok(pattern)
    }

    /// The search for a pattern keeps its limits to itself.
    pub(super) fn limit_reached(&self) -> Limit {
        self.budget
            .spend(0)
            .and_then(|()| self.budget.afford(1))
            .err()
            .and_then(|error| error.limit())
            .unwrap_or(Limit::Method)
    }

    fn rule_on(&mut self, game: &Game, claim: Stated<'_>) -> Result<Ruling> {
        let mut trial = Trial { solver: self, claim, game, scan: Scan::new(claim) };
        plan::claim(&mut trial).map_err(|obstacle| match obstacle.limit().filter(|_| !obstacle.is_final()) {
            Some(limit) => {
                let error = Error::undecided(limit, say!(and_checked, obstacle, trial.scan.reach()));
                obstacle.help().cloned().into_iter().fold(error, Error::with_help)
            }
            None => obstacle,
        })
    }
}

fn require_convention(of: Option<Subject>, play: Play) -> Result<()> {
    match (play, of) {
        (Play::Sj, _) => Err(Error::invalid(say!(no_claims_in_sj))),
        (Play::Misere, Some(Subject::Values)) => Err(Error::invalid(say!(no_values_claimed_in_misere))),
        _ => Ok(()),
    }
}

/// Without a subject it is a statement.
fn stated<'a>(game: &Game, expression: &'a dyn Expression, of: Option<Subject>, play: Play) -> Result<Stated<'a>> {
    require_convention(of, play)?;
    let (is_statement, is_list) = (of.is_none(), expression.letters().is_some());
    let (of, from) = (of.unwrap_or(Subject::Outcomes), if is_list { 0 } else { expression.least() });
    let claim = Stated { expression, of, is_statement, is_list, play, from };
    let fits = match game.rules().notation() {
        Notation::Coordinates(arity) => arity == claim.arity() && (is_list || game.summand().is_none()),
        _ => is_list,
    };
    if !fits {
        return Err(Error::invalid(say!(claim_of_other_game, brief(&game.to_string()))));
    }
    Ok(claim)
}
