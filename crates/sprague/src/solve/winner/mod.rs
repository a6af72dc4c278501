//! Who wins without the value: when only that is asked, and when a limit has stopped the search for the value.

mod joined;
mod moves;

pub(super) use joined::Joined;

use super::laws::{FIRST_ATTEMPT, is_readable};
use super::{Argument, Asked, Decision, Solver, blame, if_affordable, normal, plan};
use crate::analyst::{Analyst, is_far};
use sprague_core::rules::Value;
use sprague_core::schedule::{Rounds, Turn};
use sprague_core::{Budget, Error, Limit, Nimber, Options, Outcome, Play, Quantity, Result, State, Sum};
use sprague_games::{Component, Game};
use sprague_search::search::written_out;

/// The memory that a search should find free, after that for the value has met a limit.
const LATE_BYTES: u64 = 1 << 26;
/// Steps for the first turn of each component in a sum.
const FIRST_TURN: u64 = 1 << 12;
/// Steps, a few seconds' worth, for the value of a board whose winning move is known.
const STEPS_AFTER_STRATEGY: u64 = 1 << 29;
/// A state is searched beside a Nim heap below this. Beside a larger one its value is found.
const SMALL_NIMBER: u32 = 256;

/// Some states of one game and, in normal play, a Nim heap.
pub(super) struct Contest<'s> {
    pub(super) analyst: &'s mut Analyst,
    pub(super) budget: &'s Budget,
    states: &'s [State],
    heap: u32,
    play: Play,
}

pub(super) fn by_sieve(contest: &mut Contest<'_>, _: Turn<'_>) -> Result<Option<Outcome>> {
    let Contest { analyst, budget, states: [state], heap: 0, play } = contest else { return Ok(None) };
    analyst.as_chomp.outcome(analyst.game.handle(), state, *play, budget)
}

pub(super) fn by_table(contest: &mut Contest<'_>, _: Turn<'_>) -> Result<Option<Outcome>> {
    let Contest { analyst: Analyst { search, .. }, budget, states, heap, play } = contest;
    match search.dense.outcome(states, *heap, *play, budget) {
        // Only the fair search checks the moves that it does not need for one to a state that is no position.
        Err(error) if error.is_out_of_memory() || error.is_no_position() => {
            search.dense.give_up();
            Ok(None)
        }
        // A mistake may lie on a branch that the answer does not need.
        Err(error) if error.limit().is_none() => Ok(None),
        result => result,
    }
}

pub(super) fn by_fair_search(contest: &mut Contest<'_>, _: Turn<'_>) -> Result<Option<Outcome>> {
    contest.analyst.search.fair_outcome(contest.states, contest.heap, contest.play, contest.budget).map(Some)
}

pub(super) fn by_couples(contest: &mut Contest<'_>, _: Turn<'_>) -> Result<Option<Outcome>> {
    match contest.analyst.search.outcome_by_couples(contest.states, contest.heap, contest.play, contest.budget) {
        // A mistake may lie on a branch that the fair search does not need.
        Err(error) if error.limit().is_none() => Ok(None),
        result => result.map(Some),
    }
}

pub(super) fn by_search(asked: &mut Asked<'_, '_>, _: Turn<'_>) -> Result<Option<Decision>> {
    let Asked { solver, components, query } = asked;
    solver.charged(components, |solver| solver.search_winner(components, query.play)).map(Some)
}

/// A rule that is Chomp needs no turns for a value, or a law, that nobody has asked for.
pub(super) fn of_bar(asked: &mut Asked<'_, '_>, turn: Turn<'_>) -> Result<Option<Decision>> {
    let ([Component { game, state }], budget) = (asked.components, asked.solver.budget) else { return Ok(None) };
    let winner = asked.solver.analyst(game).as_chomp.outcome(game.handle(), state, asked.query.play, budget)?;
    winner.map_or(Ok(None), |_| by_search(asked, turn))
}

pub(super) fn by_short_search(asked: &mut Asked<'_, '_>, turn: Turn<'_>) -> Result<Option<Decision>> {
    let Asked { solver, components, query } = asked;
    // A conjecture that the rule contradicts is reported.
    if query.conjecture && turn.stop.is_some_and(|stop| stop.limit() == Some(Limit::Method)) {
        return Ok(None);
    } else if turn.stop.is_some_and(Error::is_out_of_memory) || solver.budget.free_memory() < LATE_BYTES {
        solver.forget_searches(components);
    }
    solver.begin(query.conjecture(false));
    Ok(Some(solver.search_winner(components, query.play)?.without_values(turn, true)))
}

/// A board alone gets its value, unless that is not wanted or a limit has stopped it.
pub(super) fn of_board(asked: &mut Asked<'_, '_>, turn: Turn<'_>) -> Result<Option<Decision>> {
    let (only, budget) = (&asked.components[0], asked.solver.budget);
    let winner = asked.solver.analyst(&only.game).theory.outcomes().withheld_outcome(&only.state, budget);
    Ok(winner.map_err(|error| blame(error, only))?.map(|winner| {
        let decision = Decision::new(winner, Argument::Alone(0), Vec::new());
        if turn.stop.is_some() { decision.without_values(turn, winner == Outcome::First) } else { decision }
    }))
}

/// Where a strategy gives the move that was asked for, the answer does not wait long for the value.
pub(super) fn by_strategy(asked: &mut Asked<'_, '_>, _: Turn<'_>) -> Result<Option<Decision>> {
    let (only, budget) = (&asked.components[0], asked.solver.budget);
    if !asked.solver.analyst(&only.game).theory.outcomes().has_strategy(&only.state, budget)? {
        return Ok(None);
    }
    match budget.capped(STEPS_AFTER_STRATEGY, || asked.solver.value(only)) {
        Err(error) if error.needs_more_steps() && budget.afford(1).is_ok() => {
            let decision = Decision::new(Outcome::First, Argument::Alone(0), Vec::new());
            Ok(Some(Decision { skips_values: true, value_note: Some(say!(value_left_to_strategy)), ..decision }))
        }
        Err(error) if error.is_final() => Err(error),
        _ => Ok(None),
    }
}

impl Solver<'_> {
    /// Every search for the winner alone comes here.
    pub(super) fn searched_outcome(&mut self, game: &Game, states: &[State], heap: u32, play: Play) -> Result<Outcome> {
        let budget = self.budget;
        plan::winner(&mut Contest { analyst: self.analyst(game), budget, states, heap, play })
    }

    pub(super) fn search_winner(&mut self, components: &[Component], play: Play) -> Result<Decision> {
        if play == Play::Normal {
            let (winner, values) = self.normal_winner(components, &Nimber::ZERO)?;
            return Ok(Decision::new(winner, Argument::Winner(None), values));
        }
        let joined = self.joined(components);
        let winner = self.searched_outcome(&joined.game, &joined.states(components), 0, play);
        Ok(Decision::new(
            winner.map_err(|error| blame_all(error, components))?,
            Argument::Winner(Some(joined)),
            Vec::new(),
        ))
    }

    /// Who wins these components beside a Nim heap, with the values that were found. All but one are needed.
    fn normal_winner(&mut self, components: &[Component], heap: &Nimber) -> Result<(Outcome, Vec<Option<Value>>)> {
        let (budget, mut values) = (self.budget, Vec::new());
        for component in components {
            values.push(self.theory_value(component).map_err(|error| blame(error, component))?);
        }
        let mut open = Vec::from_iter((0..components.len()).filter(|&index| values[index].is_none()));
        open.sort_by_key(|&index| &components[index].state);
        let mut rounds = Rounds::new(FIRST_TURN, budget);
        while !open.is_empty() && !values.contains(&Some(Value::Win)) {
            let rest = values.iter().flatten().map(Value::finite).sum::<Option<Nimber>>().map(|rest| &rest + heap);
            if let ([last], Some(nimber @ ..SMALL_NIMBER)) = (&open[..], rest.and_then(|rest| rest.small())) {
                let component @ Component { game, state } = &components[*last];
                let winner = self.searched_outcome(game, std::slice::from_ref(state), nimber, Play::Normal);
                let winner = winner.map_err(|error| blame(error, component))?;
                values[*last] = (winner == Outcome::Second).then(|| nimber.into());
                return Ok((winner, values));
            }
            // The greatest is spared if all the others are found in this round.
            let mut is_behind = open.len() == 1;
            for (place, &index) in open.iter().enumerate() {
                if is_behind || place + 1 < open.len() {
                    values[index] = rounds.turn(|| self.searched_value(&components[index]))?;
                    is_behind |= values[index].is_none();
                }
            }
            open.retain(|&index| values[index].is_none());
            rounds.advance();
        }
        values.push(Some(heap.clone().into()));
        let winner = normal::outcome(&values);
        values.pop();
        Ok((winner, values))
    }

    /// The value, if the game is built in or has a formula for it.
    fn theory_value(&mut self, Component { game, state }: &Component) -> Result<Option<Value>> {
        let (budget, analyst) = (self.budget, self.analyst(game));
        if analyst.is_built_in() {
            analyst.value(state, budget).map(Some)
        } else {
            analyst.theory.values().value(state, budget)
        }
    }

    /// The value, as the Nim heap beside which the mover loses. That may end where a search for the value does not.
    fn searched_value(&mut self, component: &Component) -> Result<Value> {
        let Component { game, state } = component;
        for heap in 0..SMALL_NIMBER {
            let winner = self.searched_outcome(game, std::slice::from_ref(state), heap, Play::Normal);
            match winner.map_err(|error| blame(error, component))? {
                Outcome::Second => return Ok(heap.into()),
                Outcome::First if self.analyst(game).search.has_found_win(state) => return Ok(Value::Win),
                Outcome::First => {}
                Outcome::Draw => break,
            }
        }
        self.value(component)
    }

    /// The values that a search for the winner left out, within `steps` in all, and leaving most of the budget.
    fn add_values(&mut self, components: &[Component], values: &mut [Option<Value>], mut steps: u64) -> Result<()> {
        let budget = self.budget;
        while steps > 0 && budget.afford(steps.saturating_mul(4)).is_err() {
            steps /= 2;
        }
        budget.capped(steps, || {
            for (component, value) in components.iter().zip(values).filter(|(_, value)| value.is_none()) {
                *value = if_affordable(self.searched_value(component))?;
            }
            Ok(())
        })
    }

    /// The length of best play in a position of one component; `None` for a draw.
    pub(super) fn remoteness(&mut self, components: &[Component], play: Play) -> Result<Option<u64>> {
        let ([component], Play::Normal | Play::Misere) = (components, play) else {
            return Err(Error::invalid(say!(remoteness_of_one)));
        };
        let has_window = component.game.handle().locality.is_some_and(|locality| locality.window().is_some());
        let has_theorem = has_window || self.analyst(&component.game).theory.cycles().interval().is_some();
        // A rule may have a law. If not, the search below may still find a short game.
        if has_theorem || (is_readable(&component.game) && is_far(&component.state)) {
            let steps = if has_theorem { u64::MAX } else { 4 * FIRST_ATTEMPT };
            match self.budget.capped(steps, || self.length(component, Quantity::Remoteness, play)) {
                Err(_) if !has_theorem => {}
                length => {
                    let too_long = |_| Error::undecided(Limit::Method, say!(remoteness_too_long, component));
                    return u64::try_from(length?.0).map(Some).map_err(too_long);
                }
            }
        }
        let (budget, Analyst { game, theory, search, .. }) = (self.budget, self.analyst(&component.game));
        let is_built_in = theory.cycles().always_ends() || theory.cycles().may_cycle();
        let mut winning = |state: &State| {
            let mut options = Vec::new();
            let mut keep = |option: &Sum| {
                let mut whole = Vec::from_iter(written_out(game.handle(), option, budget)?.into_iter().cloned());
                whole.sort_unstable();
                options.push(whole);
                Ok(true)
            };
            // A user's list of options by value would leave out an outright win.
            let list = |out: &mut Options<'_>| {
                if is_built_in && !theory.outcomes().winning_options(state, play, out)? && play == Play::Normal {
                    theory.values().options_of_value(state, &Nimber::ZERO, out)?;
                }
                Ok(())
            };
            Options::all(budget, list, &mut keep).map(|_| options)
        };
        match search.remoteness(std::slice::from_ref(&component.state), play, &mut winning, budget) {
            Err(error) if error.limit().is_some() => Err(error.within(say!(no_remoteness, component))),
            result => Ok(result?.map(u64::from)),
        }
    }
}

fn blame_all(error: Error, components: &[Component]) -> Error {
    if let [only] = components { blame(error, only) } else { error }
}
