//! What the solver says about a position.

use std::fmt;

use super::moves::MoveList;
use sprague_core::rules::Value;
use sprague_core::{Attempt, Basis, Budget, Compound, Message, Nimber, Outcome, Play, Result, State, Sum};
use sprague_games::Component;

/// Who wins, and what that rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(super) winner: Outcome,
    pub(super) basis: Basis,
}

impl Verdict {
    /// Who wins with best play.
    pub fn winner(&self) -> Outcome {
        self.winner
    }

    /// Whether that is proved.
    pub fn basis(&self) -> Basis {
        self.basis
    }
}

/// Who wins, what to play, and why.
#[derive(Clone, Debug)]
pub struct Answer {
    verdict: Verdict,
    play: Play,
    compound: Compound,
    grundy: Option<Nimber>,
    method: Message,
    pub(super) findings: Vec<Finding>,
    pub(super) moves: MoveList,
    is_over: bool,
    pub(super) remoteness: Option<u64>,
    pub(super) winning_moves: Option<sprague_core::UBig>,
    pub(super) value_note: Option<Message>,
    pub(super) attempts: Vec<Attempt>,
}

impl Answer {
    pub(super) fn new(
        verdict: Verdict,
        play: Play,
        method: Message,
        findings: Vec<Finding>,
        moves: MoveList,
        is_over: bool,
    ) -> Self {
        let lost = (play == Play::Normal && verdict.winner == Outcome::Second).then_some(Nimber::ZERO);
        let grundy = findings.iter().map(Finding::grundy).sum::<Option<Nimber>>().or(lost);
        Self {
            verdict,
            play,
            compound: Compound::Disjunctive,
            grundy,
            method,
            findings,
            moves,
            is_over,
            remoteness: None,
            winning_moves: None,
            value_note: None,
            attempts: Vec::new(),
        }
    }

    /// Grundy values do not decide the other compounds.
    pub(super) fn of_compound(self, compound: Compound) -> Self {
        Self { compound, grundy: None, ..self }
    }

    /// Who wins with best play.
    pub fn winner(&self) -> Outcome {
        self.verdict.winner
    }

    /// Whether that is proved.
    pub fn basis(&self) -> Basis {
        self.verdict.basis
    }

    /// The convention that was played by.
    pub fn play(&self) -> Play {
        self.play
    }

    /// Which components a turn moves in.
    pub fn compound(&self) -> Compound {
        self.compound
    }

    /// The Grundy value of the position in normal play, where it is known and finite.
    pub fn grundy(&self) -> Option<&Nimber> {
        self.grundy.as_ref()
    }

    /// The limit that stopped the search for the value, if the winner was then found without it.
    pub fn value_note(&self) -> Option<&Message> {
        self.value_note.as_ref()
    }

    /// How many winning moves there are, if that was [asked for](crate::Query::count_moves).
    pub fn winning_moves(&self) -> Option<&sprague_core::UBig> {
        self.winning_moves.as_ref()
    }

    /// The length of the game when the winner hurries and the loser delays, if it was [asked for](crate::Query::remoteness)
    /// and the game is no draw.
    pub fn remoteness(&self) -> Option<u64> {
        self.remoteness
    }

    /// Whether the game is known to have ended already: no move is left or, under [`Play::Sj`], every value is 0.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Distinct winning moves, in a stable order. Where play can cycle, always making the first one ends the game,
    /// unless the winner was found without the value.
    ///
    /// In [another compound](crate::Query::compound) they are all made together, and are one winning turn.
    pub fn moves(&self) -> &[Move] {
        &self.moves.moves
    }

    /// Whether there are more winning moves or, if there is a [`note`](Self::note), may be.
    pub fn more_moves(&self) -> bool {
        self.moves.more
    }

    /// Why winning moves may be missing, if the search for them stopped at a limit.
    pub fn note(&self) -> Option<&Message> {
        self.moves.note.as_ref()
    }

    /// A sentence or two on how the position was decided.
    pub fn method(&self) -> &Message {
        &self.method
    }

    /// The methods that were tried on the way, and what came of each.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    /// What is known of each component.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

/// The normal-play value of one component, and where it comes from.
#[derive(Clone, Debug)]
pub struct Finding {
    value: Option<Value>,
    /// What another compound goes by, in place of the value.
    other: Option<Box<Message>>,
    reason: Message,
}

impl Finding {
    pub(super) fn new(value: Option<Value>, reason: Message) -> Self {
        Self { value, other: None, reason }
    }

    pub(super) fn told(other: Message, reason: Message) -> Self {
        Self { value: None, other: Some(Box::new(other)), reason }
    }

    /// The Grundy value, where it is known and finite.
    pub fn grundy(&self) -> Option<&Nimber> {
        self.value.as_ref()?.finite()
    }

    /// The value for people: a number, or words for why there is none. In another compound it is the remoteness, the
    /// suspense or the winner.
    pub fn value(&self) -> Message {
        match &self.value {
            None => self.other.as_deref().cloned().unwrap_or_else(|| say!(unknown)),
            Some(Value::Win) => "WIN".to_owned().into(),
            Some(Value::Finite(value)) => value.to_string().into(),
            Some(Value::Infinite(exits)) if exits.is_empty() => say!(infinite),
            Some(Value::Infinite(exits)) => {
                say!(infinite_with_exits, exits.iter().map(u32::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// The theorem or the search that the value comes from.
    pub fn reason(&self) -> &Message {
        &self.reason
    }
}

/// A move in one component. It displays as in "take 1 from heap 3: 7 -> 6".
#[derive(Clone, Debug)]
pub struct Move {
    pub(super) index: usize,
    pub(super) component: Component,
    pub(super) to: Sum,
    /// `None` where that is `to`.
    pub(super) leaves: Option<Sum>,
}

impl Move {
    /// A move that a theorem has accepted, without its empty heaps.
    pub(crate) fn new(index: usize, component: &Component, to: Sum) -> Self {
        let empties_heap = to == Sum::default() && matches!(component.state, State::Number(_));
        Self { index, component: component.clone(), to, leaves: empties_heap.then(|| Sum::of(vec![0.into()])) }
    }

    /// The move to an option as the rules list it. State 0 is an empty heap only if it has no move; `is_zero_empty`
    /// keeps that answer for the next option of the same game.
    pub(crate) fn listed(
        index: usize,
        component: &Component,
        option: &Sum,
        is_zero_empty: &mut Option<bool>,
        budget: &Budget,
    ) -> Result<Self> {
        let zero = State::from(0);
        let has_zero = option.states().contains(&zero);
        if is_zero_empty.is_none() && has_zero {
            *is_zero_empty = Some(component.game.is_terminal(&zero, budget)?);
        }
        let drops_zero = has_zero && *is_zero_empty == Some(true);
        let to = option.tidied(|state| drops_zero && *state == zero);
        Ok(Self { index, component: component.clone(), to, leaves: drops_zero.then(|| option.tidied(|_| false)) })
    }

    /// What the move leaves, for people. State 0 may have moves, so it never stands for no state.
    pub(crate) fn left(&self) -> Message {
        if *self.leaves() == Sum::default() { say!(nothing) } else { self.leaves().to_string().into() }
    }

    pub(crate) fn moved(&self) -> &Component {
        &self.component
    }

    pub(crate) fn is_from(&self, Component { game, state }: &Component) -> bool {
        game.identity() == self.component.game.identity() && *state == self.component.state
    }

    /// The component moved in, counted from 0.
    pub fn component(&self) -> usize {
        self.index
    }

    /// Its state before the move.
    pub fn from(&self) -> &State {
        &self.component.state
    }

    /// What replaces it, in ascending order. An emptied heap is left out.
    pub fn to(&self) -> &Sum {
        &self.to
    }

    /// Like [`to`](Self::to), but with every state that the rules list, empty heaps included.
    pub fn leaves(&self) -> &Sum {
        self.leaves.as_ref().unwrap_or(&self.to)
    }

    /// For the page, where the parts of a row lie as they fell: the same move with its states in descending order.
    #[doc(hidden)]
    #[must_use]
    pub fn descending(self) -> Self {
        Self { to: self.to.reversed(), leaves: self.leaves.map(Sum::reversed), ..self }
    }

    /// What the move displays, as data.
    pub fn message(&self) -> Message {
        // Not `say!`, which would copy its arguments: there may be millions of moves.
        crate::message::whole_move(self.words(), self.from().to_string().into(), self.left())
    }

    /// The part of [`Self::message`] that comes before the states.
    pub(crate) fn words(&self) -> Message {
        self.component.game.rules().describe(self.from(), &self.to, self.index + 1)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
