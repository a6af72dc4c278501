//! Patterns in a game's values or outcomes, as data: they are evaluated, checked against a sample, counted, said in
//! words and written as programs. Finding them is the job of `discover`.

pub(crate) mod automaton;
mod clues;
mod emit;
pub mod exceptions;
pub mod formula;
pub(crate) mod intervals;
pub(crate) mod lists;
pub mod losing;
pub(crate) mod periodic;
mod phrase;
mod print;
pub(crate) mod recurrence;
pub(crate) mod rim;
pub(crate) mod sample;
pub(crate) mod substitution;
mod sum;
mod summed;
mod words;
pub mod zeros;

use std::fmt;
use std::sync::Arc;

pub use clues::Clues;
pub use emit::Language;
pub use formula::Kind;
pub use formula::{Fit, Formula};
pub use phrase::{MOST_COORDINATES, letters};

use lists::ListLaw;
use sprague_core::period::{Period, PeriodProof, Periodicity};
use sprague_core::{Basis, Budget, Error, IBig, Limit, Message, Play, Quantity, Result, State, UBig};
use sprague_logic::Subject;
use sprague_logic::formula::{Expr, Operator};
use sprague_logic::prove::{Proved, from_on};

/// The length of a statement that is easily read.
const PLAIN: usize = 400;
/// The most operators in a condition that is easily read.
const PLAIN_SIZE: u64 = 48;
/// A statement holds no longer table, and gives the period alone.
const MOST_STATED: usize = 1 << 16;

/// What was found in a game's values or outcomes, perhaps nothing. It displays as a few lines for people.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) game: String,
    /// Those of the coordinates.
    pub(crate) names: Vec<String>,
    /// Missing from a proved period too long to hold.
    pub formula: Option<Formula>,
    /// In its place, for lists and strings.
    pub(crate) list: Option<Arc<ListLaw>>,
    /// For a list that is shown to be a sum, the pattern of one heap.
    heap: Option<Box<Self>>,
    pub(crate) proved_to_length: Option<usize>,
    period: Option<Period>,
    basis: Option<Basis>,
    checked_to: UBig,
    reason: Message,
    pub(crate) rim: Option<rim::Rim>,
    pub(crate) clues: Option<Clues>,
    /// Where the prover proved it.
    pub proof: Option<Arc<Proved>>,
    /// What kept the prover from a conjecture.
    pub obstacle: Option<Message>,
    /// The least coordinate from which the table held no state that the rule refuses.
    pub gapless_from: usize,
    /// Which positions the table held, in words, if it had gaps.
    pub(crate) positions: Message,
    pub(crate) play: Play,
    pub(crate) outcomes: Option<Box<Self>>,
    quantity: Option<Quantity>,
}

impl Pattern {
    fn new(basis: Option<Basis>, checked_to: UBig, reason: Message) -> Self {
        let (game, formula, list, period, rim, clues, proof, obstacle, outcomes) = Default::default();
        Self {
            game,
            names: letters(1),
            formula,
            list,
            heap: None,
            proved_to_length: None,
            period,
            basis,
            checked_to,
            reason,
            rim,
            clues,
            proof,
            obstacle,
            gapless_from: 0,
            positions: say!(positions_not_refused),
            play: Play::Normal,
            outcomes,
            quantity: None,
        }
    }

    pub(crate) fn of_periodicity(periodicity: Periodicity) -> Result<Self> {
        match periodicity {
            Periodicity::Proved(PeriodProof { period, checked_to, theorem, step_width }) => Ok(Self {
                formula: step_width.map(|width| Formula::of_heaps(periodic::Steps::fit(period.period(), &width))),
                period: Some(period),
                ..Self::new(Some(Basis::Proved), checked_to, theorem)
            }),
            Periodicity::Unproved { checked_to, stop } => Self::none(checked_to, stop),
        }
    }

    pub(crate) fn conjectured(formula: Formula, checked_to: UBig, reason: Message) -> Self {
        let period = formula.fit.structure.period();
        Self {
            play: formula.play,
            names: letters(formula.arity),
            formula: Some(formula),
            period,
            ..Self::new(Some(Basis::Conjectured), checked_to, reason)
        }
    }

    /// `checked_to` is a length.
    pub(crate) fn of_lists(law: ListLaw, checked_to: usize, reason: Message) -> Self {
        Self {
            play: law.play,
            list: Some(Arc::new(law)),
            ..Self::new(Some(Basis::Conjectured), checked_to.into(), reason)
        }
    }

    /// `proof` is of the formula's law or, for the zeros of a law of values, of that.
    pub(crate) fn proved(formula: Formula, checked_to: UBig, proof: Arc<Proved>) -> Self {
        Self {
            basis: Some(Basis::Proved),
            proof: Some(Arc::clone(&proof)),
            ..Self::conjectured(formula, checked_to, say!(by_induction, proof.method()))
        }
    }

    /// For a rule that has the moves of this built-in game, by whose theorem a period is proved.
    #[doc(hidden)]
    #[must_use]
    pub fn of_code(mut self, code: &Message) -> Self {
        if self.basis == Some(Basis::Proved) && self.proof.is_none() {
            self.reason = say!(as_code, self.reason, code);
        }
        Self { outcomes: self.outcomes.map(|outcomes| Box::new(outcomes.of_code(code))), ..self }
    }

    /// For a pattern whose values are a quantity. Their zeros do not say who loses.
    #[doc(hidden)]
    #[must_use]
    pub fn about(self, quantity: Quantity, play: Play) -> Self {
        Self { quantity: Some(quantity), play, rim: None, clues: None, outcomes: None, ..self }
    }

    /// With the extent of another's table.
    pub(crate) fn checked_as(self, other: &Self) -> Self {
        Self { checked_to: other.checked_to.clone(), ..self }
    }

    /// Keeps the best of these patterns of outcomes, if that is better founded than this or simpler.
    pub(crate) fn keep_outcomes(&mut self, patterns: impl Iterator<Item = Self>) {
        let rank = |pattern: &Self| (pattern.basis != Some(Basis::Proved), pattern.length());
        self.outcomes = patterns.min_by_key(rank).filter(|best| rank(best) < rank(self)).map(Box::new);
    }

    /// The number of characters in the statement.
    pub(crate) fn length(&self) -> usize {
        self.formula.as_ref().map_or(usize::MAX, Formula::length)
    }

    /// No pattern, after a search that ended as `stop` says. Reaching a limit is an answer here.
    pub(crate) fn none(checked_to: UBig, stop: Result<()>) -> Result<Self> {
        match stop {
            Err(error) if error.is_final() => Err(error),
            // The message would name the heap in hand at the timeout, which differs from run to run.
            Err(error) if error.limit() == Some(Limit::Time) => Ok(Self::new(None, checked_to, say!(time_limit))),
            stop => Ok(Self::new(None, checked_to, stop.err().as_ref().map(Error::argument).unwrap_or_default())),
        }
    }

    /// The kind of pattern.
    pub fn kind(&self) -> Kind {
        match (&self.formula, &self.period) {
            _ if self.list.is_some() => Kind::List,
            (Some(formula), _) => formula.fit.kind,
            (None, Some(_)) => Kind::Periodic,
            (None, None) => Kind::None,
        }
    }

    /// Whether the pattern gives the values or only who wins; `None` if there is no pattern.
    pub fn subject(&self) -> Option<Subject> {
        let of = self.formula.as_ref().map(|formula| formula.of).or(self.list.as_ref().map(|law| law.of));
        self.basis.and(of.or(Some(Subject::Values)))
    }

    /// The number that it gives in place of the Grundy value, if one was asked for.
    pub fn quantity(&self) -> Option<Quantity> {
        self.quantity
    }

    /// The convention that the pattern is for.
    pub fn play(&self) -> Play {
        self.play
    }

    /// Beside a pattern of values, that of who wins, where it is simpler or better founded.
    pub fn outcomes(&self) -> Option<&Self> {
        self.outcomes.as_deref()
    }

    /// The period, if the pattern is one.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// The numbers that characterise a pattern other than a period, by name: an automaton's `base` and `states`, say.
    pub fn figures(&self) -> Vec<(&'static str, u64)> {
        self.formula.as_ref().map(|formula| formula.fit.figures.clone()).unwrap_or_default()
    }

    /// The pattern as a person would say it; `None` if there is none.
    pub fn statement(&self) -> Option<String> {
        self.statement_message().as_ref().map(Message::to_string)
    }

    /// The law as an expression that `prove` takes: of the value or, for outcomes, of the mover's loss. `None` if there
    /// is no pattern, or if it holds a table too long to state.
    pub fn claim(&self) -> Option<String> {
        let Some(formula) = &self.formula else {
            return self.claim_of_sum().or_else(|| Some(self.list.as_ref()?.claim(&self.names[0])));
        };
        let law = formula.solved().body.applied(&Expr::coordinates(formula.arity));
        let is_stated = |part: &&Expr| !matches!(&part.operator, Operator::Table(items) if items.len() > MOST_STATED);
        let claim = if formula.of == Subject::Values { law } else { law.equals(0) };
        let printer = claim.parts().iter().all(is_stated).then(|| print::Printer::for_people(&self.names))?;
        Some(match formula.from {
            0 => printer.text(&claim),
            from => printer.operand(&claim) + &from_on(&self.names, from),
        })
    }

    /// For a conjecture about lists: it is proved for all that have at most so many items.
    pub fn proved_to_length(&self) -> Option<usize> {
        self.proved_to_length
    }

    fn statement_message(&self) -> Option<Message> {
        let law = self.formula.as_ref().map(|formula| formula.describe(&self.names));
        let law = law.or_else(|| self.list.as_ref().map(|law| law.describe(&self.names[0])));
        let law = law.or_else(|| self.period.as_ref().map(|period| phrase::period(period, &self.names)))?;
        let name = phrase::function(Subject::Values, &self.names);
        let meaning = self.quantity.map(|quantity| say!(meaning_of_g, name, quantity.words(self.play)));
        Some(meaning.into_iter().chain(self.domain(&self.names)).fold(law, |law, more| say!(lines, law, more)))
    }

    /// The positions that it is about, in words, unless those are all.
    #[doc(hidden)]
    pub fn scope(&self) -> Option<Message> {
        let least = self.formula.as_ref().map(|it| it.from).filter(|&from| from > 0);
        let least = least.map(|from| say!(domain, self.names.join(" and "), from));
        let sentences = [least, self.list.as_ref().and_then(|law| law.domain_in_words()), self.domain(&self.names)];
        sentences.into_iter().flatten().reduce(crate::message::lines)
    }

    /// What its proof shows every move to lower, in the position or in one heap of it.
    #[doc(hidden)]
    pub fn measure(&self) -> Option<String> {
        let own = self.heap.as_deref().unwrap_or(self);
        Some(measure(own.proof.as_ref()?, &own.names))
    }

    /// The sentence that leaves out the states which the rule refuses, if there are any in the law's range.
    fn domain(&self, names: &[String]) -> Option<Message> {
        let from = self.formula.as_ref().map(|formula| formula.from).or(self.list.as_ref().map(|_| 0))?;
        match &self.proof {
            Some(proof) => Some(say!(law_is_for, positions(&proof.rule().refusal, names)?)),
            None => (self.gapless_from > from).then(|| say!(law_is_for, self.positions)),
        }
    }

    /// The Grundy value that the pattern gives to a state or, if it is of outcomes, 0 where the mover loses and 1
    /// elsewhere. `None` if there is no pattern, its period is too long to hold, or it does not cover the state.
    pub fn predict(&self, state: &State, budget: &Budget) -> Result<Option<UBig>> {
        Ok(self.value(state, budget)?.and_then(|value| value.try_into().ok()))
    }

    pub(crate) fn value(&self, state: &State, budget: &Budget) -> Result<Option<IBig>> {
        match (&self.formula, &self.list) {
            (Some(formula), _) => formula.value(state, budget),
            (_, law) => law.as_ref().map_or(Ok(None), |law| law.predict(state, budget)),
        }
    }

    /// Whether it speaks of a state that is larger than those it was checked on.
    #[doc(hidden)]
    pub fn extends_to(&self, state: &State) -> bool {
        let is_beyond = |coordinate: &State| coordinate.heap().is_ok_and(|heap| *heap > self.checked_to);
        match (&self.formula, &self.list) {
            (Some(formula), _) => formula.covers(state) && state.coordinates().iter().any(is_beyond),
            (_, law) => law.as_ref().and_then(|law| law.row(state)).is_some_and(|row| {
                UBig::from(2 * row.len()) > self.checked_to || state.coordinates().iter().any(is_beyond)
            }),
        }
    }

    /// For a law of lists: sets of numbers that a rule's loops may have at a move to this value.
    #[doc(hidden)]
    pub fn hints(&self, state: &State, value: i64, budget: &Budget) -> Option<Vec<Vec<i64>>> {
        self.list.as_ref().and_then(|law| Some(law.hints(&law.row(state)?, value, budget)))
    }

    /// What the pattern rests on; `None` if there is no pattern.
    pub fn basis(&self) -> Option<Basis> {
        self.basis
    }

    /// The last heap that the proof needs, or up to which every heap, or every pair, was looked at. For lists it is a
    /// length.
    pub fn checked_to(&self) -> &UBig {
        &self.checked_to
    }

    /// The theorem that proves the pattern, how a conjecture was checked, or why the search stopped.
    pub fn reason(&self) -> &str {
        self.reason.as_str()
    }

    #[doc(hidden)]
    pub fn reason_message(&self) -> &Message {
        &self.reason
    }

    /// What may help a person go on, where no pattern was found.
    pub fn clues(&self) -> Option<&Clues> {
        self.clues.as_ref()
    }

    /// What the pattern displays, as data.
    pub fn message(&self) -> Message {
        match self.statement_message() {
            Some(statement) => {
                let own = say!(lines, statement, self.grounds());
                // Beside a statement that is easily read, the losing positions are plain to see.
                let adds =
                    |outcomes: &&Self| outcomes.basis != self.basis || self.length() > PLAIN.max(4 * outcomes.length());
                self.outcomes().filter(adds).iter().fold(own, |text, outcomes| say!(lines, text, outcomes.message()))
            }
            None => {
                let none = say!(no_pattern_up_to, self.checked_to, self.reason);
                self.clues.iter().fold(none, |text, clues| say!(lines, text, clues.message()))
            }
        }
    }

    fn grounds(&self) -> Message {
        match self.basis {
            Some(Basis::Proved) => say!(proved_by, self.reason),
            _ => {
                let proved = self.proved_to_length.map(|length| say!(proved_to_length, length));
                let more = proved.into_iter().chain(self.obstacle.iter().map(|why| say!(no_proof, why)));
                more.fold(say!(not_proved, self.reason), crate::message::lines)
            }
        }
    }
}

/// The positions of a rule that calls `fail` where `refusal` holds, in words; `None` if it never does.
pub fn positions(refusal: &Expr, names: &[String]) -> Option<Message> {
    let is_plain =
        |part: &&Expr| !matches!(part.operator, Operator::Exists(_) | Operator::Opaque(_) | Operator::Table(_));
    match refusal.as_truth() {
        Some(false) => None,
        _ if refusal.size <= PLAIN_SIZE && refusal.parts().iter().all(is_plain) => {
            Some(say!(positions_where, print::Printer::for_people(names).text(&!refusal.clone())))
        }
        _ => Some(say!(positions_not_refused)),
    }
}

/// The measure of a proof, in Python.
pub fn measure(proof: &Proved, names: &[String]) -> String {
    let terms = Vec::from_iter(proof.measure().iter().map(|term| print::Printer::for_people(names).text(term)));
    if let [only] = &terms[..] { only.clone() } else { format!("({})", terms.join(", ")) }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
