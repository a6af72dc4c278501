//! The scheduler, which shares a budget among methods when nobody can tell which will be the quickest.
//!
//! Methods take turns of growing length, and the one that has had least goes next. So a goal costs a small multiple of
//! its best method. Turns are counted in steps, so the result does not depend on the machine.

use std::fmt;

use crate::{Budget, Error, Limit, Result};

/// Steps for a late method, at most.
const LATE_STEPS: u64 = 1 << 24;
/// A favoured step counts for this fraction of another.
const FAVOUR: u64 = 4;

/// What a method is given.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub steps: u64,
    /// Why the main method ended without an answer, if it has.
    pub stop: Option<&'a Error>,
}

/// Works on a job for one turn. It gives an answer; or `None`, if it does not apply; or an error, which for
/// [`Limit::Steps`] asks for a longer turn, and for another limit declines. Bad input ends all the methods.
pub type Work<J, T> = fn(&mut J, Turn<'_>) -> Result<Option<T>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    First,
    InTurns,
    Reserve,
    Late,
    Ended,
}

/// One way to reach a goal, and its claim on the budget.
pub struct Method<J, T> {
    name: &'static str,
    work: Work<J, T>,
    stage: Stage,
    /// The steps of its next turn, and of its longest.
    next: u64,
    most: u64,
    restarts: bool,
    is_minor: bool,
    /// The steps that it has had, and how many each counts for.
    had: u64,
    handicap: u64,
    /// When its only turn is due, whatever that may take.
    due: Option<u64>,
    favoured: Option<fn(&mut J) -> u64>,
}

impl<J, T> Method<J, T> {
    /// A method that takes turns, the first of `steps`, and goes on where it left off.
    pub fn in_turns(name: &'static str, steps: u64, work: Work<J, T>) -> Self {
        let (stage, next, most) = (Stage::InTurns, steps.max(1), u64::MAX);
        Self {
            name,
            work,
            stage,
            next,
            most,
            restarts: false,
            is_minor: false,
            had: 0,
            handicap: 1,
            due: None,
            favoured: None,
        }
    }

    /// One that gets a single turn, before the others.
    pub fn first(name: &'static str, steps: u64, work: Work<J, T>) -> Self {
        Self { stage: Stage::First, most: steps, ..Self::in_turns(name, steps, work).minor() }
    }

    /// One that gets a single turn of any length, once another has had about `steps`.
    pub fn after(name: &'static str, steps: u64, work: Work<J, T>) -> Self {
        Self { due: Some(steps + steps / 2), ..Self::in_turns(name, u64::MAX, work) }
    }

    /// One that gets all that is left, once those before it have declined.
    pub fn in_reserve(name: &'static str, work: Work<J, T>) -> Self {
        Self { stage: Stage::Reserve, ..Self::in_turns(name, u64::MAX, work) }
    }

    /// One that gives a lesser answer, in a few steps of its own, when all the others have failed or time is up.
    pub fn late(name: &'static str, work: Work<J, T>) -> Self {
        Self { stage: Stage::Late, ..Self::in_turns(name, LATE_STEPS, work).minor() }
    }

    /// Leaves it out, unless it applies.
    pub fn only_if(self, applies: bool) -> Self {
        if applies { self } else { Self { stage: Stage::Ended, ..self } }
    }

    /// It declines after a turn of so many steps.
    pub fn up_to(self, most: u64) -> Self {
        let fits = self.next <= most;
        Self { most, ..self }.only_if(fits)
    }

    /// It starts afresh in each turn, so its turns are fewer and grow faster.
    pub fn restarting(self) -> Self {
        Self { restarts: true, ..self }
    }

    /// Its failure is not the one to report.
    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    /// Each of its steps counts so many times.
    pub fn handicap(self, handicap: u64) -> Self {
        Self { handicap, ..self }
    }

    /// It starts as if it had had so many steps, such as those of earlier questions.
    pub fn having_had(self, had: u64) -> Self {
        Self { had, ..self }
    }

    /// Its first steps count for little. How many is worked out only if the first turn gives no answer.
    pub fn favoured(self, steps: fn(&mut J) -> u64) -> Self {
        Self { favoured: Some(steps), ..self }
    }

    /// What it will have had after its next turn, as that counts.
    fn charge(&self, favoured: u64) -> u64 {
        let steps = self.had.saturating_add(self.next);
        (steps.min(favoured) / FAVOUR).saturating_add(steps.saturating_sub(favoured).saturating_mul(self.handicap))
    }
}

/// The first answer of any method. Without one, the last failure of a main method is the error.
pub fn schedule<J, T, const N: usize>(
    goal: &'static str,
    job: &mut J,
    mut methods: [Method<J, T>; N],
    budget: &Budget,
) -> Result<T> {
    let (mut favoured, mut stop, mut minor_stop, start) = ([0; N], None, None, budget.all_spent());
    while let Some(at) = (0..N).min_by_key(|&at| rank(&methods[at], favoured[at])) {
        let is_alone = methods.iter().filter(|method| method.stage == Stage::InTurns).count() == 1;
        let (method, before) = (&mut methods[at], budget.all_spent());
        let steps = match method.stage {
            Stage::Ended => break,
            Stage::InTurns if is_alone && !(method.restarts && method.is_minor) => method.most,
            // A limit on steps is passed only by a fraction of what was spent.
            Stage::Late if budget.afford(2 * LATE_STEPS).is_err() => LATE_STEPS.min((before - start) / 16),
            _ => method.next,
        };
        let is_last = steps >= method.most || budget.afford(steps).is_err();
        let work = || (method.work)(job, Turn { steps, stop: stop.as_ref() });
        let result =
            if method.stage == Stage::Late { budget.wrapping_up(steps, work) } else { budget.capped(steps, work) };
        let spent = budget.all_spent() - before;
        let error = match result {
            Ok(Some(answer)) => {
                budget.log(Attempt { goal, method: method.name, steps: spent, end: End::Answered });
                return Ok(answer);
            }
            Ok(None) => None,
            Err(error) if error.is_final() && (method.stage != Stage::Late || error.limit().is_some()) => {
                return Err(error);
            }
            Err(error) => Some(error),
        };
        let goes_on = !is_last && method.stage == Stage::InTurns && error.as_ref().is_some_and(Error::needs_more_steps);
        let end = error.clone().map_or(End::DoesNotApply, if goes_on { |_| End::Unfinished } else { End::Declined });
        budget.log(Attempt { goal, method: method.name, steps: spent, end });
        if goes_on {
            method.had = method.had.saturating_add(spent);
            method.next = steps.saturating_mul(if method.restarts { 4 } else { 2 }).min(method.most);
        } else {
            method.stage = Stage::Ended;
            let kept = if method.is_minor { &mut minor_stop } else { &mut stop };
            *kept = error.or(kept.take());
        }
        let is_time_up = budget.grace().is_some();
        for (method, favoured) in methods.iter_mut().zip(&mut favoured).filter(|(it, _)| it.stage < Stage::Late) {
            // One main method still gets a turn, to say where it stopped.
            if is_time_up && (stop.is_some() || method.is_minor) {
                method.stage = Stage::Ended;
            } else if let Some(steps) = method.favoured.take_if(|_| spent > 0) {
                *favoured = steps(job);
            }
        }
    }
    Err(stop.or(minor_stop).unwrap_or_else(|| Error::undecided(Limit::Method, say!(no_method))))
}

/// By stage, and then by charge. Methods that do not take turns go in the order of their table. It is one number, which
/// compares far faster than a pair, since a batch plans each of its cases.
fn rank<J, T>(method: &Method<J, T>, favoured: u64) -> u128 {
    let charge = if method.stage == Stage::InTurns { method.due.unwrap_or_else(|| method.charge(favoured)) } else { 0 };
    (method.stage as u128) << 64 | u128::from(charge)
}

/// What came of one method for one goal. It displays as a line for people.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub(crate) goal: &'static str,
    pub(crate) method: &'static str,
    pub(crate) steps: u64,
    pub(crate) end: End,
}

#[derive(Clone, Debug)]
pub enum End {
    Answered,
    Unfinished,
    DoesNotApply,
    Declined(Error),
}

impl Attempt {
    /// What was wanted, such as "the position".
    pub fn goal(&self) -> &str {
        self.goal
    }

    /// What was tried.
    pub fn method(&self) -> &str {
        self.method
    }

    /// The steps of all its turns.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How its last turn ended, and why.
    pub fn result(&self) -> String {
        match &self.end {
            End::Answered => "answered".into(),
            End::Unfinished => "had not finished".into(),
            End::DoesNotApply => "does not apply".into(),
            End::Declined(error) => format!("declined: {error}"),
        }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "for {}, {} ({} steps) {}", self.goal, self.method, self.steps, self.result())
    }
}

/// Turns for tasks of one kind, any of which may be endless. Each round has twice the steps of the last.
pub struct Rounds<'a> {
    budget: &'a Budget,
    steps: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(steps: u64, budget: &'a Budget) -> Self {
        Self { budget, steps }
    }

    /// `None` if the task needs a longer turn.
    pub fn turn<T>(&self, task: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let is_last = self.steps == u64::MAX || self.budget.afford(self.steps).is_err();
        match self.budget.capped(self.steps, task) {
            Err(error) if error.needs_more_steps() && !is_last => Ok(None),
            result => result.map(Some),
        }
    }

    pub fn advance(&mut self) {
        self.steps = self.steps.saturating_mul(2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps that each of two methods still needs.
    struct Race<'a>([u64; 2], &'a Budget);

    fn run<const AT: usize>(Race(needs, budget): &mut Race<'_>, _: Turn<'_>) -> Result<Option<usize>> {
        while needs[AT] > 0 {
            budget.spend(1)?;
            needs[AT] -= 1;
        }
        Ok(Some(AT))
    }

    #[test]
    fn a_goal_costs_a_small_multiple_of_its_best_method() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (needs, budget) = ([(); 2].map(|()| 16 + random.u64(..1 << 18) / random.u64(1..999)), Budget::new());
            let methods = [Method::in_turns("a", 8, run::<0>), Method::in_turns("b", 8, run::<1>)];
            schedule("a race", &mut Race(needs, &budget), methods, &budget).unwrap();
            assert!(budget.spent() <= 4 * needs[0].min(needs[1]), "{needs:?}: {}", budget.spent());
        }
    }

    #[test]
    fn a_late_method_answers_when_the_steps_have_run_out_and_the_log_says_so() {
        let budget = Budget::new().with_steps(1600);
        let methods = [Method::in_turns("a", 8, run::<0>), Method::late("b", run::<1>)];
        assert_eq!(schedule("a race", &mut Race([9999, 90], &budget), methods, &budget).unwrap(), 1);
        let results = Vec::from_iter(budget.take_attempts().iter().map(Attempt::result));
        assert!(results[0].starts_with("declined") && results[1] == "answered", "{results:?}");
    }
}
