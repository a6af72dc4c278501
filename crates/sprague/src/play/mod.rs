//! Playing a position out: whose turn it is, which moves are legal, when it is over, and what the engine does.

mod choice;
mod notation;
mod turns;
mod wording;

use std::collections::HashSet;

pub use choice::Choice;

use crate::analyst::Wanted;
use crate::{Answer, Move, Query, Solver};
use sprague_core::{Budget, Compound, Error, Limit, Options, Outcome, Play, Result, State, Sum};
use sprague_games::{Component, Position};

/// The most components that one move may add by copying a state.
const MOST_COPIES: usize = 1 << 16;

/// A game in progress between two players, either of whom may be the engine.
///
/// ```
/// use sprague::{Budget, Match, Outcome, Play};
///
/// let budget = Budget::new();
/// let mut game = Match::new("nim 10^100 5".parse()?, Play::Normal, &budget);
/// let mine = game.read_move("1: 0")?;
/// game.make(&mine)?;
/// let reply = game.choose()?;
/// assert_eq!(reply.chosen().to_string(), "take 5 from heap 2: 5 -> 0");
/// game.make(reply.chosen())?;
/// assert_eq!(game.result()?, Some(Outcome::Second));
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Match<'a> {
    solver: Solver<'a>,
    play: Play,
    compound: Compound,
    position: Position,
    played: Vec<Move>,
    /// The position before each turn, and the number of moves until then.
    earlier: Vec<(Position, usize)>,
}

impl<'a> Match<'a> {
    /// A game that starts at `position`. All its work counts against `budget`.
    pub fn new(position: Position, play: Play, budget: &'a Budget) -> Self {
        let (solver, compound) = (Solver::new(budget), Compound::Disjunctive);
        Self { solver, play, compound, position, played: Vec::new(), earlier: Vec::new() }
    }

    /// Lets a turn move in several components. A move that splits one is then refused, and so is a built-in game that has
    /// such moves, or a rule that soon has one.
    pub fn compound(mut self, compound: Compound) -> Result<Self> {
        for index in (0..self.position.components().len()).filter(|_| compound != Compound::Disjunctive) {
            if self.is_seen_to_split(index)? {
                return Err(Error::invalid(say!(no_splits_in_play)));
            }
        }
        Ok(Self { compound, ..self })
    }

    /// The position now. An emptied heap of a built-in game stays as 0, so that the others keep their numbers.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves made so far.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The number of turns so far, which in the usual sum is that of the moves. The player who started is to move when it
    /// is even.
    pub fn turns(&self) -> usize {
        self.earlier.len()
    }

    /// `None` while the game goes on. Then [`Outcome::First`] if the player to move has won, and otherwise `Second`.
    pub fn result(&mut self) -> Result<Option<Outcome>> {
        if self.is_won_outright() {
            return Ok(Some(Outcome::Second));
        }
        if self.play == Play::Sj {
            let answer = self.solver.solve(&self.position, self.query().moves(0))?;
            let is_over = answer.findings().iter().all(|finding| finding.grundy().is_some_and(|value| value.is_zero()));
            return Ok(is_over.then_some(Outcome::First));
        }
        let has_ended = self.has_lost_a_component()
            || self.solver.has_compound_ended(self.position.components(), self.compound, self.play)?;
        Ok(has_ended.then_some(Outcome::first_if(self.play == Play::Misere)))
    }

    /// Who wins from here, with up to `moves` winning moves. It is an error once a move has won outright.
    pub fn solve(&mut self, moves: usize) -> Result<Answer> {
        self.ask(self.query().moves(moves))
    }

    /// Who wins from here. It does not wait for the value.
    pub fn winner(&mut self) -> Result<Outcome> {
        Ok(self.ask(self.query().sparing_value().moves(0))?.winner())
    }

    fn ask(&mut self, query: Query) -> Result<Answer> {
        if self.is_won_outright() || self.has_lost_a_component() {
            return Err(over());
        }
        self.solver.solve(&self.position, query)
    }

    /// Up to `most` distinct moves in each component, in a stable order. There are none once the game is over.
    pub fn legal_moves(&mut self, most: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        if most > 0 && self.result()?.is_none() {
            for index in 0..self.position.components().len() {
                moves.append(&mut self.first_moves(index, &self.position.components()[index].clone(), most)?);
            }
        }
        Ok(moves)
    }

    fn first_moves(&mut self, index: usize, component: &Component, most: usize) -> Result<Vec<Move>> {
        let budget = self.solver.budget;
        self.solver.with_options(component, Wanted::All, self.play, |list| {
            let mut moves = Vec::new();
            each_move(index, component, list, budget, |one| {
                moves.push(one);
                Ok(moves.len() < most)
            })?;
            Ok(moves)
        })
    }

    /// Makes a move that this match gave for the position as it now stands.
    pub fn make(&mut self, one: &Move) -> Result<()> {
        self.make_turn(std::slice::from_ref(one))
    }

    /// Makes such moves together, as one turn of the compound.
    pub fn make_turn(&mut self, turn: &[Move]) -> Result<()> {
        if self.result()?.is_some() {
            return Err(over());
        }
        let mut turn = turn.to_vec();
        turn.sort_by_key(Move::component);
        let is_here = |one: &Move| self.position.components().get(one.component()).is_some_and(|it| one.is_from(it));
        if !turn.iter().all(is_here) {
            return Err(Error::invalid(say!(move_of_another_position)));
        }
        self.check_turn(&turn)?;
        let (before, mut moves, mut next) = (self.position.clone(), turn.iter().peekable(), Position::new());
        for (index, component) in before.components().iter().enumerate() {
            match moves.next_if(|one| one.component() == index) {
                Some(one) => self.left_by(one)?.into_iter().for_each(|it| next.push(&component.game, it)),
                None => next.push(&component.game, component.state.clone()),
            }
        }
        self.position = next;
        self.earlier.push((before, self.played.len()));
        self.played.extend(turn);
        Ok(())
    }

    /// The states that take the place of the component moved in.
    #[doc(hidden)]
    pub fn left_by(&mut self, one: &Move) -> Result<Vec<State>> {
        let moved = one.moved();
        let mut left = one.to().states().to_vec();
        for (state, count) in one.to().more_copies() {
            if !moved.game.is_terminal(state, self.solver.budget)? {
                let count = usize::try_from(count).ok().filter(|&count| count <= MOST_COPIES);
                let too_many = || Error::undecided(Limit::Method, say!(too_many_to_play_on));
                left.extend(std::iter::repeat_n(state, count.ok_or_else(too_many)?).cloned());
            }
        }
        let is_built_in = self.solver.analyst(&moved.game).theory.cycles().always_ends();
        left.extend((left.is_empty() && is_built_in && moved.state.heap().is_ok()).then(|| State::from(0)));
        Ok(left)
    }

    /// Takes back the last turn, and gives its first move.
    pub fn undo(&mut self) -> Option<Move> {
        let (position, moves) = self.earlier.pop()?;
        self.position = position;
        self.played.drain(moves..).next()
    }

    fn is_won_outright(&self) -> bool {
        self.earlier.last().is_some_and(|&(_, moves)| self.played[moves..].iter().any(|one| one.to().is_win()))
    }

    /// Whether a conjunctive compound has ended because a move left nothing of a component.
    fn has_lost_a_component(&self) -> bool {
        let had_more = |(before, _): &(Position, _)| before.components().len() > self.position.components().len();
        self.compound == Compound::Conjunctive && self.earlier.last().is_some_and(had_more)
    }

    fn query(&self) -> Query {
        Query::new().play(self.play).compound(self.compound)
    }
}

fn over() -> Error {
    Error::invalid(say!(game_over))
}

/// An option in the form that a [`Move`] holds: ascending, and without emptied heaps.
fn tidy(component: &Component, option: &Sum, budget: &Budget) -> Result<Sum> {
    let zero = State::from(0);
    let drops_zero = option.states().contains(&zero) && component.game.is_terminal(&zero, budget)?;
    Ok(option.tidied(|state| drops_zero && *state == zero))
}

/// Shows `visit` the distinct moves to the options in `list`, until it says to stop.
fn each_move(
    index: usize,
    component: &Component,
    list: &dyn Fn(&mut Options<'_>) -> Result<()>,
    budget: &Budget,
    mut visit: impl FnMut(Move) -> Result<bool>,
) -> Result<()> {
    let (mut seen, mut lease) = (HashSet::new(), budget.lease());
    let mut keep = |option: &Sum| {
        let one = Move::listed(index, component, option, &mut None, budget)?;
        lease.grow(2 * one.leaves().bytes())?;
        budget.spend(one.leaves().bytes() as u64)?;
        if seen.insert(one.to().clone()) { visit(one) } else { Ok(true) }
    };
    Options::some(budget, list, &mut keep).map(drop)
}
