//! Deciding a position of a user's rule by a proved law, where a short search does not.

mod listing;
mod seeking;

use std::collections::HashSet;

pub(super) use listing::{Listing, listed_by_law, listed_by_rule};
pub(super) use seeking::{FIRST_ATTEMPT, LAST_ATTEMPT, Laws, Sought, search_cost};

use super::{Argument, Asked, Decision, Solver, if_affordable};
use crate::Query;
use crate::analyst::is_far;
use sprague_core::schedule::Turn;
use sprague_core::{Error, Limit, Notation, Outcome, Play, Result};
use sprague_games::{Component, Game};
use sprague_logic::Subject;

/// Steps for work with a law in hand, which should take next to none.
const LAW_STEPS: u64 = 1 << 25;
/// A search of fewer steps than this is short.
const LONG_SEARCH: u64 = 1 << 32;

/// Whether the prover can be shown this game's rule.
#[inline]
pub(super) fn is_readable(game: &Game) -> bool {
    let rules = game.rules();
    rules.source().is_some_and(|rule| rule.program().is_ok()) && matches!(rules.notation(), Notation::Coordinates(_))
}

/// Whether the game is a rule that wants a law. One would displace the theory of a built-in game, which knows more.
pub(super) fn wants_law(game: &Game) -> bool {
    is_readable(game) && game.as_built_in().is_none()
}

pub(super) fn subjects(play: Play) -> &'static [Subject] {
    if play == Play::Normal { &[Subject::Values, Subject::Outcomes] } else { &[Subject::Outcomes] }
}

pub(super) fn by_laws_in_hand(asked: &mut Asked<'_, '_>, _: Turn<'_>) -> Result<Option<Decision>> {
    asked.solver.by_known_laws(asked.components, asked.query, None)
}

pub(super) fn by_new_law(asked: &mut Asked<'_, '_>, turn: Turn<'_>) -> Result<Option<Decision>> {
    let (play, Asked { solver, components, query }) = (asked.query.play, asked);
    let (mut games, mut has_learnt) = (solver.hard_games(components, play)?, false);
    // A misère sum follows from the values of normal play, if its games meet the conditions of the SJ theorem.
    let is_sum = play == Play::Misere && games.is_empty() && components.len() > 1;
    let (wanted, law_play) = if is_sum { (&[Subject::Values][..], Play::Normal) } else { (subjects(play), play) };
    if is_sum {
        games = solver.hard_games(components, Play::Normal)?;
    }
    for game in &games {
        has_learnt |= solver.seek_law(game, wanted, law_play, turn.steps)?;
        let (budget, laws) = (solver.budget, solver.analyst(game).laws());
        if let Some(theorem) = laws.and_then(|laws| laws.theorem(Subject::Values, Play::Normal)).filter(|_| is_sum) {
            let meets_sj = if_affordable(budget.wrapping_up(LAW_STEPS, || theorem.proof.meets_sj(budget)))?;
            theorem.meets_sj = meets_sj == Some(true);
            has_learnt |= theorem.meets_sj;
        }
    }
    // The law may have used up this turn, and has then earned a few more steps.
    let found =
        solver.budget.wrapping_up(4 * LAW_STEPS, || match solver.by_known_laws(components, *query, turn.stop)? {
            None if has_learnt && !query.winner_only => {
                if_affordable(solver.budget.capped(LAW_STEPS, || solver.decide(components, play)))
            }
            decision => Ok(decision),
        })?;
    found.map_or_else(|| Err(solver.why_no_law(&games, wanted, law_play)), |decision| Ok(Some(decision)))
}

/// The steps that a law is worth: a fraction of those of the search that it would spare.
pub(super) fn worth(Asked { solver, components, .. }: &mut Asked<'_, '_>) -> u64 {
    let rules = components.iter().filter(|component| is_readable(&component.game));
    rules
        .max_by_key(|it| crate::analyst::volume(&it.state))
        .map_or(0, |largest| search_cost(largest, solver.budget) / 16)
}

pub(super) fn by_outcomes(asked: &mut Asked<'_, '_>, turn: Turn<'_>) -> Result<Option<Decision>> {
    let (play, Asked { solver, components, .. }) = (asked.query.play, asked);
    let has_law = |Component { game, .. }: &Component| {
        solver.analyst(game).laws().is_some_and(|laws| laws.theorem(Subject::Outcomes, play).is_some())
    };
    if !components.iter().any(has_law) {
        return Ok(None);
    } else if turn.stop.is_some_and(Error::is_out_of_memory) {
        solver.forget_searches(components);
    }
    solver.give_outcomes(components, true);
    let decision = solver.decide(components, play).inspect_err(|_| solver.give_outcomes(components, false))?;
    let lacks_value = matches!(decision.argument, Argument::Alone(_)) && decision.winner == Outcome::First;
    Ok(Some(decision.without_values(turn, lacks_value && play == Play::Normal)))
}

impl Solver<'_> {
    /// Lets the laws of outcomes of these components answer, or silences them.
    pub(super) fn give_outcomes(&mut self, components: &[Component], gives_outcomes: bool) {
        for component in components.iter().take(if self.laws.has_any { usize::MAX } else { 0 }) {
            if let Some(laws) = self.analyst(&component.game).laws() {
                laws.gives_outcomes = gives_outcomes;
            }
        }
    }

    /// The games for which a law would help, after a short search of the whole has failed.
    fn hard_games(&mut self, components: &[Component], play: Play) -> Result<Vec<Game>> {
        let (budget, mut games) = (self.budget, Vec::new());
        // A misère law is about one component played alone.
        let components = match play {
            Play::Normal => components,
            _ => match if_affordable(budget.capped(LAW_STEPS, || self.only_live(components)))?.flatten() {
                Some(index) => &components[index..=index],
                None => &[],
            },
        };
        let mut by_size = Vec::from_iter(components.iter().filter(|component| is_readable(&component.game)));
        by_size.sort_by_cached_key(|component| std::cmp::Reverse(crate::analyst::volume(&component.state)));
        let (mut met, is_alone) = (HashSet::new(), components.len() == 1);
        for component in by_size.into_iter().filter(|component| met.insert(component.game.identity())) {
            let Component { game, state } = component;
            let is_only_game = is_alone || components.iter().all(|other| other.game.identity() == game.identity());
            let is_hard =
                is_only_game || budget.wrapping_up(LAW_STEPS / 16, || self.analyst(game).value(state, budget)).is_err();
            games.extend(is_hard.then(|| game.clone()));
        }
        Ok(games)
    }

    /// A decision by the laws in hand, unless it would cost the answer something that a search or a conjecture may yet
    /// give. `stop` is what the last search ended in.
    fn by_known_laws(
        &mut self,
        components: &[Component],
        query: Query,
        stop: Option<&Error>,
    ) -> Result<Option<Decision>> {
        if !self.laws.has_any {
            return Ok(None);
        }
        let (budget, play) = (self.budget, query.play);
        let needs_value = play == Play::Normal && !query.winner_only && !query.spares_value;
        let mut obstacle = stop.filter(|stop| stop.limit() != Some(Limit::Steps)).map(Error::argument);
        let (mut has_values, mut has_outcomes) = (false, false);
        for component @ Component { game, state } in components {
            let may_guess = self.conjectures.may_give_value(component);
            let Some(laws) = self.analyst(game).laws() else { continue };
            if laws.covering(state, |it| it.is_about(Subject::Values, play), budget)?.is_some() {
                has_values = true;
            } else if let Some(theorem) = laws.covering(state, |it| it.is_about(Subject::Outcomes, play), budget)? {
                // A position that is lost has the value 0.
                let is_lost = components.len() == 1 && theorem.is_lost(state, budget)?;
                let needs_value = needs_value && !is_lost;
                if needs_value && may_guess {
                    continue;
                } else if needs_value && obstacle.is_none() && is_far(state) {
                    // A search takes at least a byte for each state.
                    let is_long = || theorem.has_long_play(state, budget.free_memory().max(1 << 31), budget);
                    let is_long = if_affordable(budget.capped(LAW_STEPS, is_long))? == Some(true);
                    obstacle = is_long.then(|| say!(too_many_to_search));
                }
                // Where a move splits, a search may find winning moves that the law cannot.
                // So may one in a sum, where the moves of a lost component depend on the values of the others.
                let has_moves =
                    theorem.proof.rule().decides(theorem.law()) && (components.len() == 1 || query.spares_value);
                let is_enough = !needs_value && (is_lost || is_far(state) || has_moves);
                has_outcomes |= is_enough || obstacle.is_some();
            }
        }
        // With a law of values the usual search is none, but that for the winner would be named as the method.
        if !(has_outcomes || (has_values && query.winner_only)) {
            return Ok(None);
        }
        self.give_outcomes(components, has_outcomes);
        let mut decision = match budget.capped(LAW_STEPS, || self.decide(components, play)) {
            Err(error) if error.is_recoverable() => {
                self.give_outcomes(components, false);
                return Ok(None);
            }
            result => result?,
        };
        if let Argument::Alone(index) = decision.argument {
            let component = &components[index];
            let is_hard = components.len() == 1 || is_far(&component.state);
            let lacks_value = needs_value && is_hard && decision.winner == Outcome::First;
            let value_note = obstacle.filter(|_| lacks_value).map(|obstacle| say!(value_not_found, obstacle));
            let skips_values = query.spares_value || value_note.is_some();
            // A search in misère play would have given the value on its way.
            if play == Play::Misere
                && !query.winner_only
                && !skips_values
                && search_cost(component, budget) < LONG_SEARCH
            {
                decision.values = vec![None; components.len()];
                decision.values[index] = if_affordable(self.value(component))?;
            }
            (decision.skips_values, decision.value_note) = (skips_values, value_note);
        }
        Ok(Some(decision))
    }
}
