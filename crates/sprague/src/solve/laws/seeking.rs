//! Looking for a law of a user's rule, in turns with the search that it would spare.

use std::collections::HashMap;

use super::{LAW_STEPS, is_readable, wants_law};
use crate::analyst::{Analyst, LISTING_STEPS, Theorem, is_far, volume};
use crate::solve::Solver;
use sprague_core::{Budget, Error, Limit, Options, Play, Result, Sum};
use sprague_games::{Component, Game};
use sprague_laws::Pattern;
use sprague_laws::discover::Attempts;
use sprague_logic::Subject;
use sprague_logic::formula::Expr;

/// Steps for the first attempt at a law, and for the last.
pub(in crate::solve) const FIRST_ATTEMPT: u64 = 1 << 23;
pub(in crate::solve) const LAST_ATTEMPT: u64 = 1 << 31;
/// The memory that a long attempt should find free.
const ATTEMPT_BYTES: u64 = 1 << 29;

#[derive(Default)]
pub(in crate::solve) struct Laws {
    /// By game, by whether only values would do, and by play.
    sought: HashMap<(usize, bool, Play), Sought>,
    pub(in crate::solve) has_any: bool,
    /// While a claim is being proved, the measure that it comes with.
    pub(in crate::solve) measure: Vec<Expr>,
}

/// The attempts at a law that have failed.
#[derive(Clone, Default)]
pub(in crate::solve) struct Sought {
    /// The steps for the table of the longest, and the steps of all with their proofs.
    longest: u64,
    pub(in crate::solve) cost: u64,
    /// What keeps the prover from reading the rule.
    obstacle: Option<Error>,
}

impl Sought {
    pub(in crate::solve) fn next(&self) -> u64 {
        if self.obstacle.is_some() { u64::MAX } else { self.longest.saturating_mul(4).max(FIRST_ATTEMPT) }
    }
}

/// A guess at the steps of a search: the states in the box below this one, times the options of a large one. A
/// typical state has fewer, by about 4 for each coordinate.
pub(in crate::solve) fn search_cost(Component { game, state }: &Component, budget: &Budget) -> u64 {
    // The first move of some games is unlike the rest.
    let (mut most, mut next) = (1, Some(state.clone()));
    for _ in 0..2 {
        let (Some(state), mut parts) = (next.take(), 0) else { break };
        let mut count = |option: &Sum| {
            next = next.take().max(option.states().iter().max().cloned());
            parts += option.states().len() as u64;
            Ok(true)
        };
        let list = || Options::all(budget, |all| game.handle().options(&state, all), &mut count);
        most = most.max(if budget.capped(LISTING_STEPS, list).is_ok() { parts } else { LISTING_STEPS });
    }
    if is_far(state) { u64::MAX } else { volume(state).saturating_mul(most) >> (2 * state.coordinates().len()).min(16) }
}

impl Solver<'_> {
    /// The steps that have gone into searching a game, and into its laws. `subjects` are in order of preference.
    pub(in crate::solve) fn effort(&mut self, game: &Game, subjects: &[Subject], play: Play) -> (u64, Sought) {
        let missing = self.missing(game, subjects, play);
        let sought = self.laws.sought.get(&(game.identity(), missing == [Subject::Values], play)).cloned();
        let nothing_left = Sought { longest: u64::MAX, ..Sought::default() };
        (self.analyst(game).searched, if missing.is_empty() { nothing_left } else { sought.unwrap_or_default() })
    }

    /// Adds the steps of `search` to those of the first rule among these components.
    pub(in crate::solve) fn charged<T>(&mut self, components: &[Component], search: impl FnOnce(&mut Self) -> T) -> T {
        let (before, result) = (self.budget.spent(), search(self));
        if let Some(Component { game, .. }) = components.iter().find(|component| is_readable(&component.game)) {
            self.analyst(game).searched += self.budget.spent() - before;
        }
        result
    }

    /// The error that ends a turn of looking for laws. It asks for another if that could add to what is known.
    pub(in crate::solve) fn why_no_law(&mut self, games: &[Game], subjects: &[Subject], play: Play) -> Error {
        let all = Vec::from_iter(games.iter().map(|game| self.effort(game, subjects, play).1));
        if all.iter().any(|sought| sought.next() <= LAST_ATTEMPT) {
            return Error::undecided(Limit::Steps, say!(no_law_proved));
        }
        all.into_iter()
            .find_map(|it| it.obstacle)
            .unwrap_or_else(|| Error::undecided(Limit::Method, say!(no_law_proved)))
    }

    /// Those of `subjects` that come before any that has a law. A law of values gives the outcomes too.
    fn missing<'a>(&mut self, game: &Game, subjects: &'a [Subject], play: Play) -> &'a [Subject] {
        let Some(laws) = self.analyst(game).laws() else { return subjects };
        let has_values = laws.theorem(Subject::Values, play).is_some();
        let is_missing = |&&of: &&Subject| laws.theorem(of, play).is_none();
        // Only a count wants values after outcomes, where those could not be counted.
        &subjects[..if has_values { 0 } else { subjects.iter().take_while(is_missing).count() }]
    }

    /// Looks for a law, unless that was done with as many steps, and says whether one was added.
    pub(in crate::solve) fn seek_law(
        &mut self,
        game: &Game,
        subjects: &[Subject],
        play: Play,
        steps: u64,
    ) -> Result<bool> {
        let (budget, start, (_, sought)) = (self.budget, self.budget.all_spent(), self.effort(game, subjects, play));
        if steps < sought.next() || budget.afford(steps / 2).is_err() {
            return Ok(false);
        }
        if budget.free_memory() < ATTEMPT_BYTES && steps > LAW_STEPS {
            self.analyst(game).forget_searches(budget);
        }
        // The finders want a table of small states, and the search that is put aside may have to go on.
        let subjects = self.missing(game, subjects, play);
        let searcher = std::mem::replace(self.analyst(game), Analyst::new(game, budget));
        let found =
            budget.quietly(|| budget.capped(steps, || self.proved_law(game, subjects, play, [sought.longest, steps])));
        *self.analyst(game) = searcher;
        match found {
            Ok(Some(pattern)) if self.adopt_law(game, &pattern)? => return Ok(true),
            Err(error) if error.limit() == Some(Limit::Cancelled) => return Err(error),
            // A mistake of the rule may lie in a state that the question does not reach.
            _ => {}
        }
        // A law that bounds can prove is a simple one, which a small table shows.
        let obstacle = match budget.wrapping_up(FIRST_ATTEMPT / 2, || Attempts::new(game.rules(), budget)) {
            Ok(attempts) => attempts.prover.obstacle().cloned().filter(|_| steps > FIRST_ATTEMPT),
            Err(error) => Some(error).filter(|error| error.limit() == Some(Limit::Method)),
        };
        let sought = Sought { longest: steps, cost: sought.cost + (budget.all_spent() - start), obstacle };
        self.laws.sought.insert((game.identity(), subjects == [Subject::Values], play), sought);
        Ok(false)
    }

    /// Puts what the prover proved of a pattern before the game's search, and says whether there was anything.
    pub(in crate::solve) fn adopt_law(&mut self, game: &Game, pattern: &Pattern) -> Result<bool> {
        let Some(pattern) = [Some(pattern), pattern.outcomes()].into_iter().flatten().find(|it| it.proof.is_some())
        else {
            return Ok(false);
        };
        let theorem = || Theorem::of(pattern, game.handle(), self.budget);
        let theorem = if wants_law(game) { self.budget.wrapping_up(LAW_STEPS, theorem) } else { Ok(None) };
        let Some(theorem) = crate::solve::if_affordable(theorem)?.flatten() else { return Ok(false) };
        self.analyst(game).adopt(theorem);
        self.laws.has_any = true;
        Ok(true)
    }
}
