//! Questions about the pattern of a whole game.

use super::Solver;
use crate::analyst::Analyst;
use sprague_core::period::Periodicity;
use sprague_core::rules::{Rules, Value};
use sprague_core::{Budget, Error, Outcome, Play, Result, State};
use sprague_games::theory::Reduction;
use sprague_games::{Component, Game};
use sprague_laws::Pattern;
use sprague_laws::discover::{self, Aim, Attempts, Grid, Question, Source};
use sprague_logic::Subject;
use sprague_logic::prove::Ruling;
use sprague_tables::Table;
use sprague_tables::table::Cells;

const BOTH: [Subject; 2] = [Subject::Values, Subject::Outcomes];

impl Solver<'_> {
    /// Lets the search for the pattern of a sparse octal game, or of Grundy's game, go on in a window of its first and
    /// last heaps once its table fills the memory. Such a search may never end, unless the budget limits its time or steps.
    #[must_use]
    pub fn with_windows(self) -> Self {
        Self { uses_windows: true, ..self }
    }

    /// The simplest pattern in one subject or, with `None`, in a game's values and failing that in who wins. Misère
    /// play has only outcomes.
    ///
    /// It works until a pattern is proved or confirmed, or the budget ends. A limit then gives the best finding or
    /// none, and no error. A limit on steps bounds the table; the finders, which must look at it afterwards, have
    /// fixed bounds of their own. After a timeout they get about a third of a second's worth of steps in all.
    pub fn pattern_of(&mut self, game: &Game, of: Option<Subject>, play: Play) -> Result<Pattern> {
        self.sought_pattern(game, of, play, false)
    }

    /// One that `needs_proof` gives the prover all the steps that it asks for.
    pub(super) fn sought_pattern(
        &mut self,
        game: &Game,
        of: Option<Subject>,
        play: Play,
        needs_proof: bool,
    ) -> Result<Pattern> {
        let quantity = game.rules().quantity();
        let (subjects, aim): (&[Subject], _) = match (of, play) {
            _ if quantity.is_some() => (&[Subject::Values], Aim::Statement),
            (_, Play::Sj) | (Some(Subject::Values), Play::Misere) => return Err(Error::invalid(say!(no_such_pattern))),
            (None, Play::Normal) => (&BOTH, Aim::WithOutcomes),
            (Some(Subject::Values), _) => (&[Subject::Values], Aim::Statement),
            _ => (&[Subject::Outcomes], Aim::Statement),
        };
        if let Some(summand) = game.summand() {
            // Should one heap have no law, or misère play none that is known, the lists may still have one.
            let heap = self.sought_pattern(&summand.game, Some(Subject::Values), Play::Normal, needs_proof);
            let sum = |mut heap: Pattern| {
                // A code's period comes without the relations that the conditions of the SJ theorem are checked on.
                if let (Play::Misere, None, Some(formula)) = (play, &heap.proof, &heap.formula)
                    && summand.game.as_built_in().is_some()
                    && let Ruling::Proved(proof) =
                        Attempts::new(summand.game.rules(), self.budget)?.prove(&formula.solved(), self.budget)?
                {
                    heap.proof = Some(proof.into());
                }
                heap.summed(game.rules(), subjects[0], play, self.budget)
            };
            match heap.and_then(|heap| self.budget.wrapping_up(1 << 28, || sum(heap))) {
                Ok(Some(pattern)) => return Ok(pattern),
                Err(error) if error.limit() == Some(sprague_core::Limit::Cancelled) => return Err(error),
                _ => {}
            }
        }
        let question = Question::new(subjects, aim, u64::MAX);
        let found = self.discover_in_data(
            game,
            if needs_proof { Question { proof_steps: u64::MAX, ..question } } else { question },
            play,
        );
        Ok(quantity.into_iter().fold(self.commit(game, found)?.0, |pattern, (it, play)| pattern.about(it, play)))
    }

    /// A proved law of a user's rule, in the first of `subjects` that has one, after at most about `steps` of work. It
    /// goes on from where a search of `earlier` steps gave up.
    pub(super) fn proved_law(
        &mut self,
        game: &Game,
        subjects: &[Subject],
        play: Play,
        [earlier, steps]: [u64; 2],
    ) -> Result<Option<Pattern>> {
        if game.rules().source().is_none() || discover::arity(game.rules()).is_err() {
            return Ok(None);
        }
        let subjects = if play == Play::Normal { subjects } else { &[Subject::Outcomes] };
        let (pattern, _) =
            self.discover_in_data(game, Question { earlier, ..Question::new(subjects, Aim::Proof, steps) }, play)?;
        Ok(Some(pattern).filter(|pattern| pattern.proof.is_some()))
    }

    /// [`Self::pattern_of`], with the values up to [`Pattern::checked_to`], and through one period, if they can be held.
    /// A survey describes a game by both, and the table would otherwise cost as much again.
    pub fn pattern_and_table(&mut self, game: &Game) -> Result<(Pattern, Option<Table>)> {
        let found = self.discover_in_data(game, Question::new(&BOTH, Aim::Statement, u64::MAX), Play::Normal);
        let (pattern, grid) = self.commit(game, found)?;
        let budget = self.budget;
        let table = discover::table(&pattern, grid, &mut Sampler::new(self.analyst(game)), budget)?;
        Ok((pattern, table.map(|table| table.splitting(self.analyst(game).theory.tables().splitting_takes()))))
    }

    /// What the game's own theorem proves within `steps`, or how far it got; `None` if it has no theorem.
    pub(super) fn proved_pattern(&mut self, game: &Game, steps: u64) -> Result<Option<Pattern>> {
        let budget = self.budget;
        let pattern = discover::by_theorem(&mut Sampler::new(self.analyst(game)), steps, 0, budget)?;
        Ok(pattern.map(|it| credited(it, game)))
    }

    /// A pattern in one of `subjects`, after at most `steps` of work on data.
    pub(super) fn discover(&mut self, game: &Game, steps: u64, subjects: &[Subject], play: Play) -> Result<Pattern> {
        Ok(self.discover_in_data(game, Question::new(subjects, Aim::Use, steps), play)?.0)
    }

    fn discover_in_data(&mut self, game: &Game, question: Question, play: Play) -> Result<(Pattern, Grid)> {
        if play != Play::Normal {
            self.require_true_sum(game)?;
        }
        let (budget, uses_windows) = (self.budget, self.uses_windows && question.aim >= Aim::Statement);
        let misere = (play == Play::Misere).then(|| Solver::new(budget));
        let measure = self.laws.measure.clone();
        let mut source = Sampler { analyst: self.analyst(game), misere, uses_windows };
        let (pattern, grid) = discover::pattern(&mut source, Question { measure: &measure, ..question }, budget)?;
        Ok((credited(pattern, game), grid))
    }
}

/// Names the built-in game from which a rule has its pattern, if there is one.
fn credited(pattern: Pattern, game: &Game) -> Pattern {
    game.reduction().and_then(Reduction::built_in).iter().fold(pattern, |pattern, (_, name)| pattern.of_code(name))
}

/// Solves small positions for the finders.
struct Sampler<'a> {
    analyst: &'a mut Analyst,
    /// For misère play. It knows no law, since this is what laws are found from.
    misere: Option<Solver<'a>>,
    uses_windows: bool,
}

impl<'a> Sampler<'a> {
    fn new(analyst: &'a mut Analyst) -> Self {
        Self { analyst, misere: None, uses_windows: false }
    }
}

impl Source for Sampler<'_> {
    fn rules(&self) -> &Rules {
        self.analyst.game.handle()
    }

    fn play(&self) -> Play {
        if self.misere.is_some() { Play::Misere } else { Play::Normal }
    }

    fn value(&mut self, state: &State, budget: &Budget) -> Result<Value> {
        let Some(solver) = &mut self.misere else { return self.analyst.value(state, budget) };
        let winner = match self.analyst.search.dense.outcome(std::slice::from_ref(state), 0, Play::Misere, budget)? {
            Some(winner) => winner,
            None if state.index().is_none()
                && !self.analyst.search.dense.applies()
                && !self.analyst.is_built_in()
                && let Some(winner) = self.analyst.quick_outcome(state, Play::Misere, budget)? =>
            {
                winner
            }
            None => solver.misere(&[Component { game: self.analyst.game.clone(), state: state.clone() }])?.winner,
        };
        Ok(match winner {
            Outcome::Draw => Value::Infinite(Vec::new()),
            winner => u32::from(winner == Outcome::First).into(),
        })
    }

    fn expect(&mut self, last: usize, budget: &Budget) -> Result<()> {
        if self.misere.is_none() && self.analyst.game.family().is_none() && self.analyst.theory.cycles().always_ends() {
            self.analyst.theory.values().value(&last.into(), budget)?;
        }
        Ok(())
    }

    fn heaps(&mut self, len: usize, budget: &Budget) -> Result<Option<Cells>> {
        self.analyst.theory.tables().heaps(len, budget)
    }

    fn periodicity(&mut self, budget: &Budget) -> Result<Option<Periodicity>> {
        match self.analyst.theory.tables().windows(budget).filter(|_| self.uses_windows) {
            Some(windows) => windows.periodicity().map(Some),
            None => self.analyst.theory.tables().periodicity(budget),
        }
    }
}
