//! The planner: for each goal, the methods that may reach it, and how they share the budget.
//!
//! This file alone chooses among methods. [`schedule`] runs each table, and logs what came of each method.

use super::conjecture::{self, EXACT_STEPS};
use super::count::{self, Counting};
use super::laws::{self, LAST_ATTEMPT, Listing, is_readable};
use super::proof::{self, Ruling, Trial};
use super::quantities::{self, Timing};
use super::winner::{self, Contest};
use super::{Asked, Decision, decide};
use sprague_core::number::Tally;
use sprague_core::rules::Threshold;
use sprague_core::schedule::{Method, schedule};
use sprague_core::{Basis, Outcome, Play, Result, UBig};
use sprague_logic::Subject;

/// Steps for the first turn of a search. Most questions need no second.
const FIRST_TURN: u64 = 1 << 19;
/// Steps for a method that should take next to none.
const QUICK: u64 = 1 << 25;
/// Where a search may well end, looking for a law gets this share of its steps, as an inverse.
const LAW_HANDICAP: u64 = 16;
/// The steps of earlier questions count so many times, since more questions are likely to follow.
const BATCH_WEIGHT: u64 = 4;

/// Who wins a position, and how that was found.
pub(super) fn position(asked: &mut Asked<'_, '_>) -> Result<Decision> {
    let Asked { solver, components, query } = asked;
    let (budget, is_sj, may_guess) = (solver.budget, query.play == Play::Sj, solver.conjectures.allowed);
    let is_built_in = components.iter().all(|component| solver.analyst(&component.game).is_built_in());
    let rule = components.iter().map(|it| &it.game).find(|game| !is_built_in && !is_sj && is_readable(game));
    let (searched, sought) = rule.map(|game| solver.effort(game, laws::subjects(query.play), query.play)).unzip();
    // Earlier questions count, so that a batch of easy ones comes to a law. They must not lead to a conjecture.
    let (searched, sought) =
        (searched.filter(|_| !may_guess).map_or(0, |it| it.saturating_mul(BATCH_WEIGHT)), sought.unwrap_or_default());
    let (is_lone, may_search) =
        (is_built_in && components.len() == 1 && query.play == Play::Normal, !is_built_in && !is_sj);
    let wants_winner = may_search && query.winner_only;
    let by_values = match query.play {
        Play::Normal if wants_winner => Method::in_reserve("the values of its components", decide::by_values),
        Play::Normal => Method::in_turns("the values of its components", FIRST_TURN, decide::by_values),
        _ => Method::in_turns("misère theory", FIRST_TURN, decide::by_values),
    };
    let methods = [
        Method::first("the laws in hand", u64::MAX, laws::by_laws_in_hand)
            .only_if(rule.is_some() && solver.laws.has_any),
        Method::first("a board's winner", u64::MAX, winner::of_board).only_if(is_lone && query.spares_value()),
        Method::first("a board's strategy", u64::MAX, winner::by_strategy).only_if(is_lone && query.moves != Some(0)),
        Method::first("the sieve of bars", u64::MAX, winner::of_bar)
            .minor()
            .only_if(may_search && query.spares_value()),
        Method::in_turns("a search for the winner", FIRST_TURN, winner::by_search)
            .having_had(searched)
            .only_if(wants_winner),
        by_values.having_had(searched),
        // The search for a conjecture proves what it can, so only a simple law is looked for before it.
        law(sought, laws::by_new_law)
            .up_to(if may_guess { laws::FIRST_ATTEMPT } else { LAST_ATTEMPT })
            .favoured(laws::worth)
            .only_if(rule.is_some()),
        Method::after("a conjecture", EXACT_STEPS, conjecture::by_conjecture).only_if(may_guess),
        Method::late("a law of outcomes", laws::by_outcomes).only_if(rule.is_some()),
        Method::late("a board's winner", winner::of_board).only_if(is_lone),
        Method::late("a short search for the winner", winner::by_short_search).only_if(may_search && !wants_winner),
    ];
    schedule("the position", asked, methods, budget).map_err(|error| asked.solver.conjectures.noting_failure(error))
}

/// Who wins some states of one game beside a Nim heap, without the value of the whole.
pub(super) fn winner(contest: &mut Contest<'_>) -> Result<Outcome> {
    let (budget, is_compiled) = (contest.budget, contest.analyst.search.dense.applies());
    // Where the couples have answered one question, they are likely to hold the answer to the next.
    let head_start = if contest.analyst.search.has_couples { 0 } else { Threshold::Couples.get() };
    let couples = match is_compiled {
        true => Method::in_reserve("couples", winner::by_couples),
        false => Method::in_turns("couples", FIRST_TURN / 32, winner::by_couples).having_had(head_start),
    };
    let methods = [
        Method::first("the sieve of bars", u64::MAX, winner::by_sieve).minor(),
        // It is far quicker than the fair search, but an endless branch can hold it.
        Method::in_turns("a dense table", FIRST_TURN / 4, winner::by_table).minor().only_if(is_compiled),
        Method::in_turns("the fair search", FIRST_TURN / 32, winner::by_fair_search).handicap(if is_compiled {
            8
        } else {
            32
        }),
        couples.minor(),
    ];
    schedule("the winner", contest, methods, budget)
}

/// How many positions of a range the mover loses.
pub(super) fn count(counting: &mut Counting<'_, '_>) -> Result<(Tally, Basis)> {
    let Counting { solver, job } = counting;
    let (budget, is_long, (_, sought)) =
        (solver.budget, job.is_long(), solver.effort(job.game, job.subjects(), job.play));
    let (is_rule, may_guess) = (laws::wants_law(job.game), job.conjecture && is_long);
    let methods = [
        Method::first("the laws in hand", u64::MAX, count::by_law_in_hand).only_if(is_rule && is_long),
        Method::in_turns("the game's theorem", QUICK, count::by_theorem).minor().only_if(is_long && !is_rule),
        // Only the values outlast a turn, so these are long.
        Method::in_turns("a table", if is_rule { 4 * FIRST_TURN } else { 2 * QUICK }, count::by_table).restarting(),
        law(sought, count::by_new_law).favoured(count::worth).only_if(is_rule && !may_guess),
        Method::after("a conjecture", EXACT_STEPS, count::by_conjecture).only_if(may_guess),
    ];
    schedule("the count", counting, methods, budget)
}

/// How long best play lasts in one component.
pub(super) fn length(timing: &mut Timing<'_, '_>) -> Result<UBig> {
    let (budget, game) = (timing.solver.budget, &timing.component.game);
    let (searched, sought) = timing.solver.effort(game, &[Subject::Values], Play::Normal);
    let methods = [
        Method::in_turns("a table", FIRST_TURN, quantities::by_search).having_had(searched).restarting(),
        law(sought, quantities::by_new_law).favoured(quantities::worth).only_if(is_readable(game)),
    ];
    schedule("the length of play", timing, methods, budget)
}

/// Whether a claim about every position is true.
pub(super) fn claim(trial: &mut Trial<'_, '_>) -> Result<Ruling> {
    let (budget, is_remark) = (trial.solver.budget, trial.claim.from > trial.claim.expression.least());
    let (searching, proving) = if is_remark { (1 << 22, 1 << 28) } else { (1 << 28, u64::MAX) };
    let methods = [
        Method::in_turns("a search for a counterexample", 1 << 22, proof::by_scan)
            .up_to(searching)
            .handicap(64)
            .minor(),
        Method::in_turns("the prover", 1 << 28, proof::by_prover).up_to(proving).restarting(),
    ];
    schedule("the claim", trial, methods, budget)
}

/// Something about the options of one state of a rule, which may be too many to list.
pub(super) fn options<T>(listing: &mut Listing<'_, '_, T>) -> Result<T> {
    let (budget, steps) = (listing.solver.budget, if listing.has_law { FIRST_TURN / 2 } else { QUICK });
    let methods = [
        Method::first("a short list", steps, laws::listed_by_rule),
        Method::in_reserve("a law's relations", laws::listed_by_law),
        Method::in_reserve("the whole list", laws::listed_by_rule).only_if(!listing.has_law),
    ];
    schedule("the moves", listing, methods, budget)
}

fn law<J, T>(sought: laws::Sought, work: sprague_core::schedule::Work<J, T>) -> Method<J, T> {
    let method = Method::in_turns("finding and proving a law", sought.next(), work).up_to(LAST_ATTEMPT);
    // Reading the rule, and the proofs, come on top of a turn's steps. The first attempt has not shown what they cost.
    method.restarting().minor().handicap(LAW_HANDICAP).having_had(sought.cost.max(3 * laws::FIRST_ATTEMPT))
}
