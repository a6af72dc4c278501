//! Moves as people type them.

use super::wording::ARROWS;
use super::{Match, each_move, over, tidy};
use crate::Move;
use crate::analyst::Wanted;
use sprague_core::spelling::{brief, narrowed};
use sprague_core::{Budget, Error, Notation, Options, Result, State, Sum, parse_natural};
use sprague_games::Component;
use sprague_games::input::Word;
use sprague_games::text::tokens;

/// How many legal moves are shown after an illegal one.
const EXAMPLES: usize = 3;
/// The most pluses without spaces that may split.
const MOST_TIGHT: usize = 1000;

impl Move {
    /// The move as [`Match::read_move`] reads it, such as `2: 3 + 4`.
    pub fn notation(&self) -> String {
        format!("{}: {}", self.component() + 1, self.left())
    }
}

/// An empty sum would otherwise be an empty text.
fn written(from: &State, to: &Sum) -> String {
    match to.states() {
        [] if !to.is_win() => if from.heap().is_ok() { "0" } else { "nothing" }.to_owned(),
        _ => to.to_string(),
    }
}

impl Match<'_> {
    /// Reads a move and checks it, at any size. The error for an illegal one says why.
    ///
    /// A move is a component's number from 1, a colon, and what is left of it: `2: 5`, `1: 3 + 4`, `1: (4, 7)`,
    /// `3: nothing` or `1: WIN`. In a heap it may also be `take 3 from 2`. The number can be left out while only one
    /// component has a move, and what is left may follow the state and an arrow, as moves are shown: `2: 7 -> 5`.
    /// A move's own wording is read too, `take 2 from heap 2: 7 -> 5`, and so are first words that only one move has.
    ///
    /// Numbers are written as in a position, so `3+4` is 7. Where that is no move it splits, and where both are moves
    /// the error asks which.
    pub fn read_move(&mut self, text: &str) -> Result<Move> {
        if self.result()?.is_some() {
            return Err(over());
        }
        let text = text.trim();
        self.read_wording(text)
            .unwrap_or_else(|| self.read_notation(text).or_else(|error| self.begun_by(text).ok_or(error)))
    }

    pub(super) fn read_notation(&mut self, text: &str) -> Result<Move> {
        let (number, rest) = split(text);
        let index = self.component_called(number.as_deref())?;
        self.read_in(index, &rest)
    }

    /// The move in one component that leaves `rest`.
    pub(super) fn read_in(&mut self, index: usize, rest: &str) -> Result<Move> {
        let component = self.position.components()[index].clone();
        let budget = self.solver.budget;
        let is_state = |text: &str| {
            text == component.state.to_string()
                || read_states(&component, text, budget).is_ok_and(|it| it == [component.state.clone()])
        };
        let rest = match ARROWS.iter().find_map(|arrow| rest.split_once(arrow)) {
            Some((from, to)) if is_state(from.trim()) => to.trim(),
            _ => rest,
        };
        if self.solver.is_terminal(&component, self.play)? {
            return Err(Error::invalid(say!(component_has_no_move, index + 1)));
        }
        let adding = self.check(index, &component, rest);
        let splitting = spread(&component, rest).map(|text| self.check(index, &component, &text));
        let found = match (adding, splitting) {
            (Ok(one), Some(Ok(other))) if one.to() != other.to() => {
                let [one, other] = [one, other].map(|it| brief(&it.notation()));
                let error = Error::invalid(say!(add_or_split, brief(rest)));
                Err(error.with_help(say!(write_either, one, other)))
            }
            // A limit leaves it open whether that reading is legal.
            (Err(error), _) | (_, Some(Err(error))) if error.limit().is_some() => Err(error),
            (Err(_), Some(Ok(other))) => Ok(other),
            (adding, _) => adding,
        };
        found.map_err(|error| self.with_examples(error, index))
    }

    /// The move that leaves `rest` of a component, if it is legal.
    fn check(&mut self, index: usize, component: &Component, rest: &str) -> Result<Move> {
        let budget = self.solver.budget;
        let typed = read_left(component, rest, budget).and_then(|left| tidy(component, &Sum::of(left), budget));
        let checked = match &typed {
            // Tidying folds long runs of one state, which no theorem's move has.
            Ok(to) if to.more_copies().is_empty() => {
                self.solver.analyst(&component.game).theory.legality().check_move(&component.state, to.states())
            }
            _ if self.solver.analyst(&component.game).theory.cycles().always_ends() => {
                Err(typed.clone().err().unwrap_or_else(|| Error::invalid(say!(no_move_leaves_so_many))))
            }
            _ => Ok(false),
        };
        match checked? {
            true => typed.map(|to| Move::new(index, component, to)),
            false => self.find_listed(index, component, rest, typed),
        }
    }

    fn component_called(&mut self, number: Option<&str>) -> Result<usize> {
        let components = self.position.components();
        if let Some(number) = number {
            let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            return index
                .filter(|&index| index < components.len())
                .ok_or_else(|| Error::invalid(say!(no_such_component, brief(number), components.len())));
        }
        let mut live = None;
        for (index, component) in components.iter().enumerate() {
            if !self.solver.is_terminal(component, self.play)?
                && let Some(first) = live.replace(index)
            {
                let error = Error::invalid(say!(which_component));
                return Err(self.with_examples(error, first));
            }
        }
        live.ok_or_else(over)
    }

    /// Looks through the options for one that is written as `text`, or failing that for what the text was read as.
    /// The first is the only way to name a state that the game cannot read, such as a tuple within a tuple.
    fn find_listed(&mut self, index: usize, component: &Component, text: &str, typed: Result<Sum>) -> Result<Move> {
        // A move may leave empty heaps that are not typed.
        let left = typed.as_ref().map_or(&[][..], Sum::states).chunk_by(|a, b| a == b).map(|equal| equal[0].clone());
        let (left, budget) = (Vec::from_iter(left.chain([0.into()])), self.solver.budget);
        let (mut exact, mut equal) = (None, None);
        let mut visit = |one: Move| {
            let shown = one.to().to_string();
            if shown == text || (one.to().is_win() && text.eq_ignore_ascii_case("win")) {
                exact = Some(one);
            } else if typed.as_ref().is_ok_and(|to| to == one.to()) || text == written(one.from(), one.to()) {
                equal = Some(one);
            }
            Ok(exact.is_none() && (equal.is_none() || component.game.rules().notation() == Notation::Text))
        };
        let find = |list: &dyn Fn(&mut Options<'_>) -> _| each_move(index, component, list, budget, &mut visit);
        self.solver.with_options(component, Wanted::Among(&left), self.play, find)?;
        exact.or(equal).ok_or_else(|| match typed {
            Ok(to) => {
                Error::invalid(say!(no_such_move, component.state.brief(), brief(&written(&component.state, &to))))
            }
            Err(error) => error,
        })
    }

    fn with_examples(&mut self, error: Error, index: usize) -> Error {
        if error.limit().is_some() || error.help().is_some() {
            return error;
        }
        let Ok(moves) = self.first_moves(index, &self.position.components()[index].clone(), EXAMPLES) else {
            return error;
        };
        let examples = Vec::from_iter(moves.iter().map(|one| format!("`{}`", brief(&one.notation()))));
        error.with_help(say!(legal_moves, examples.join(", ")))
    }
}

/// The component's number, if one is given, and the rest of the move.
fn split(text: &str) -> (Option<String>, String) {
    let plain = narrowed(text).to_lowercase();
    if let Some((take, number)) = plain.split_once(" from ").filter(|_| plain.starts_with("take ")) {
        return (Some(number.trim().trim_start_matches("heap").trim().to_owned()), take.to_owned());
    }
    match text.split_once([':', '：']).map(|(number, rest)| (narrowed(number.trim()), rest)) {
        Some((number, rest)) if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) => {
            (Some(number.into_owned()), rest.trim().to_owned())
        }
        _ => (None, text.to_owned()),
    }
}

/// Whether the component is made of numbers, so that a plus is no part of a name or a board.
fn is_numeric(Component { game, state }: &Component) -> bool {
    matches!(game.rules().notation(), Notation::Coordinates(_) | Notation::List) && !matches!(state, State::Text(_))
}

/// The places of the pluses outside brackets, each with whether a space stands beside it.
fn pluses(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, c)| {
        depth += i64::from("([{".contains(c)) - i64::from(")]}".contains(c));
        let is_spaced = || text[..at].ends_with(char::is_whitespace) || text[at + 1..].starts_with(char::is_whitespace);
        (c == '+' && depth == 0).then(|| (at, is_spaced()))
    })
}

/// The other reading of a move such as `3+4`, with spaces round each plus. One that has such a plus has no other.
fn spread(component: &Component, text: &str) -> Option<String> {
    let mut text = narrowed(text).into_owned();
    let pluses: Vec<_> = pluses(&text).collect();
    if !is_numeric(component)
        || pluses.is_empty()
        || pluses.len() > MOST_TIGHT
        || pluses.iter().any(|&(_, is_spaced)| is_spaced)
    {
        return None;
    }
    pluses.iter().rev().for_each(|&(at, _)| text.replace_range(at..=at, " + "));
    Some(text)
}

/// The states that `text` leaves of a component.
fn read_left(component: &Component, text: &str, budget: &Budget) -> Result<Vec<State>> {
    let (state, plain) = (&component.state, narrowed(text).to_lowercase());
    if let Some(amount) = plain.strip_prefix("take ") {
        let heap = state.heap().map_err(|_| Error::invalid(say!(take_needs_heap)))?;
        let amount = parse_natural(amount.trim())?;
        if amount > *heap {
            return Err(Error::invalid(say!(heap_holds_only, state.brief())));
        }
        return Ok(vec![(heap - amount).into()]);
    }
    if plain == "nothing" {
        return Ok(Vec::new());
    }
    let mut states = Vec::new();
    if is_numeric(component) {
        let (text, mut start) = (narrowed(text), 0);
        for end in pluses(&text).filter(|&(_, is_spaced)| is_spaced).map(|(at, _)| at).chain([text.len()]) {
            states.extend(read_states(component, &text[start..end], budget)?);
            start = end + 1;
        }
    } else {
        states = read_states(component, text, budget)?;
    }
    if states.is_empty() { Err(Error::invalid(say!(say_what_is_left))) } else { Ok(states) }
}

/// Whole states of a component's game, written as in a position.
fn read_states(component: &Component, text: &str, budget: &Budget) -> Result<Vec<State>> {
    let Component { game, state } = component;
    let rules = game.rules();
    let size = match (rules.notation(), state) {
        (Notation::Coordinates(count), State::Tuple(_)) => Some(count),
        (Notation::List, State::Tuple(all)) => Some(all.len().max(1)),
        // A vertex's name may hold spaces.
        (Notation::Name, _) if let Ok(state) = rules.read(text, budget) => return Ok(vec![state]),
        _ => None,
    };
    let mut states = Vec::new();
    for group in tokens(game, Word::whole(text), budget)?.split_inclusive(|token| token.ends_group) {
        // Among numbers, a plus that is left stands inside brackets, where it does not split.
        if is_numeric(component) && group.iter().any(|token| token.text == "+") {
            return Err(Error::invalid(say!(plus_in_brackets)));
        }
        let words = group.iter().filter(|token| token.text != "+");
        let read = words.map(|token| rules.read(&token.text, budget)).collect::<Result<Vec<_>>>()?;
        match size {
            _ if let Some(state) = rules.gathered(&read) => states.push(state?),
            Some(size) if !read.len().is_multiple_of(size) => {
                return Err(Error::invalid(say!(component_size, size)));
            }
            Some(size) => states.extend(read.chunks(size).map(|chunk| State::tuple(chunk.to_vec()))),
            None => states.extend(read),
        }
    }
    Ok(states)
}
