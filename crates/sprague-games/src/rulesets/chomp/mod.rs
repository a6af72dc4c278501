//! Chomp: eat a square with all beyond it, but not the corner. A state is the lengths of the rows, none of them 0.

mod ranks;
mod rule;
mod sieve;
mod table;

use ranks::Ranks;
pub use rule::AsChomp;
use sieve::Losses;
use table::Bars;

use super::cram::picture::size;
use super::heap::sizes;
use crate::Game;
use crate::theory::{Cycles, Legality, Misere, Outcomes, Values, knows};
use sprague_core::rules::Value;
use sprague_core::{
    Budget, Error, Limit, Message, Nimber, Notation, Options, Outcome, Play, Result, Ruleset, State, Sum, UBig,
};

const MOST_ROWS: usize = 1 << 20;

struct Chomp;

/// The latest table of values, and the latest lost bars of normal and of misère play.
#[derive(Default)]
struct ChompTheory {
    table: Option<Bars>,
    losses: [Option<Losses>; 2],
}

pub(super) fn game() -> Game {
    Game::with_theory(Chomp, |_, _| ChompTheory::default())
}

fn rows(state: &State) -> Result<Vec<&UBig>> {
    let rows = sizes(state)?;
    let is_bar = rows.last().is_some_and(|last| !last.is_zero()) && rows.is_sorted_by(|upper, lower| upper >= lower);
    if is_bar { Ok(rows) } else { Err(Error::no_position(say!(not_a_bar, state.brief()))) }
}

fn small(rows: &[&UBig]) -> Vec<usize> {
    rows.iter().map(|&length| length.try_into().unwrap_or(usize::MAX)).collect()
}

fn bitten(rows: &[&UBig], row: usize, column: &UBig) -> State {
    let cut = rows[row..].iter().map(|&length| length.min(column)).filter(|length| !length.is_zero());
    State::tuple(rows[..row].iter().copied().chain(cut))
}

fn is_bite(before: &[&UBig], after: &[&UBig]) -> bool {
    let row = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    row < before.len()
        && bitten(before, row, after.get(row).unwrap_or(&&UBig::ZERO)) == State::tuple(after.iter().copied())
}

/// The arms of a bar that is one row and one column, which are two Nim heaps.
fn arms(rows: &[&UBig]) -> Option<[UBig; 2]> {
    rows.get(1).is_none_or(|second| second.is_one()).then(|| [rows[0] - 1u8, (rows.len() - 1).into()])
}

/// Gale's theorems: who wins, with the one winning bite if that is known.
fn theorem(rows: &[&UBig]) -> Option<(Outcome, Option<(usize, UBig)>)> {
    let is_rectangle = rows[0] == rows[rows.len() - 1];
    Some(match *rows {
        _ if arms(rows).is_some() => return None,
        [upper, lower] if *upper == lower + 1u8 => (Outcome::Second, None),
        [upper, lower] => (Outcome::First, Some(if upper == lower { (1, lower - 1u8) } else { (0, lower + 1u8) })),
        // By strategy stealing. In a square any bite but this leaves a rectangle, or lets the opponent make it.
        _ if is_rectangle => (Outcome::First, (*rows[0] == rows.len().into()).then_some((1, UBig::ONE))),
        _ => return None,
    })
}

impl Ruleset for Chomp {
    fn name(&self) -> String {
        "chomp".into()
    }

    fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        let rows = rows(state)?;
        (0..rows.len()).try_for_each(|row| {
            out.each(u8::from(row == 0).into(), &(rows[row] - 1u8), |out, column| out.to(bitten(&rows, row, column)))
        })
    }

    fn notation(&self) -> Notation {
        Notation::List
    }

    fn read(&self, word: &str, _budget: &Budget) -> Result<State> {
        let Some([count, length]) = size(word) else { return sprague_core::parse_natural(word).map(State::from) };
        let count =
            usize::try_from(count).ok().filter(|&count| count.saturating_mul(length.as_words().len()) <= MOST_ROWS);
        Ok(State::tuple(vec![
            length;
            count.ok_or_else(|| Error::undecided(Limit::Method, say!(too_many_rows, MOST_ROWS)))?
        ]))
    }

    fn gathered(&self, words: &[State]) -> Option<Result<State>> {
        if words.len() > 1 && words.iter().any(|word| matches!(word, State::Tuple(_))) {
            return Some(Err(Error::invalid(say!(one_size_a_bar))));
        }
        let mut lengths = Vec::from_iter(words.iter().flat_map(State::coordinates).cloned());
        while lengths.len() > 1 && lengths.pop_if(|last| *last == 0.into()).is_some() {}
        let state = State::tuple(lengths);
        Some(rows(&state).map(drop).map(|()| state))
    }

    fn describe(&self, from: &State, to: &Sum, number: usize) -> Message {
        let (before, after) = (from.coordinates(), to.states().first().map_or(&[][..], State::coordinates));
        let row = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        let column = after.get(row).and_then(|length| length.heap().ok()).map_or(UBig::ONE, |length| length + 1u8);
        say!(eat_square, row + 1, column, number)
    }
}

impl ChompTheory {
    fn tabulated(&mut self, rows: &[&UBig], budget: &Budget) -> Result<u32> {
        let rows = small(rows);
        if let Some(value) = self.table.as_ref().and_then(|bars| bars.value(&rows)) {
            return Ok(value);
        }
        let old = self.table.take().map(|bars| bars.ranks);
        let ranks = Ranks::grown(old, &rows, Bars::bytes, budget.free_memory())?;
        Ok(self.table.insert(Bars::new(ranks, budget)?).value(&rows).unwrap_or_default())
    }

    fn sifted(&mut self, rows: &[&UBig], play: Play, budget: &Budget) -> Result<Outcome> {
        let (rows, losses) = (small(rows), &mut self.losses[usize::from(play == Play::Misere)]);
        let value = self.table.as_ref().filter(|_| play == Play::Normal).and_then(|bars| bars.value(&rows));
        if let Some(is_lost) = value.map(|value| value == 0).or_else(|| losses.as_ref()?.has(&rows)) {
            return Ok(Outcome::first_if(!is_lost));
        }
        let old = losses.take().map(|losses| losses.ranks);
        // The losses need room too.
        let ranks = Ranks::grown(old, &rows, Losses::bytes, budget.free_memory() / 4)?;
        Ok(Outcome::first_if(losses.insert(Losses::new(ranks, play, budget)?).has(&rows) == Some(false)))
    }

    fn has_value(&mut self, rows: &[&UBig], value: &Nimber, play: Play, budget: &Budget) -> Result<bool> {
        if value.is_zero() {
            Ok(self.sifted(rows, play, budget)? == Outcome::Second)
        } else {
            Ok(Some(self.tabulated(rows, budget)?) == value.small())
        }
    }

    fn list(&mut self, state: &State, value: &Nimber, play: Play, out: &mut Options<'_>) -> Result<bool> {
        let (bar, budget) = (rows(state)?, out.budget());
        match (play, arms(&bar), theorem(&bar).filter(|_| value.is_zero())) {
            (Play::Normal, Some([along, down]), _) => {
                let [shorter, lower] = [&down, &along].map(|other| other ^ value.size());
                (shorter < along).then(|| out.to(bitten(&bar, 0, &(shorter + 1u8)))).transpose()?;
                let lower = usize::try_from(lower).ok().filter(|&lower| lower + 1 < bar.len());
                lower.map(|lower| out.to(bitten(&bar, lower + 1, &UBig::ZERO))).transpose()?;
            }
            (Play::Normal, _, Some((Outcome::Second, _))) => {}
            (Play::Normal, _, Some((_, Some((row, column))))) => out.to(bitten(&bar, row, &column))?,
            _ => {
                // Whatever holds the bar holds all its options.
                self.has_value(&bar, value, play, budget)?;
                let mut visit = |option: &Sum| {
                    let is_right = self.has_value(&rows(&option.states()[0])?, value, play, budget)?;
                    is_right.then(|| out.forward(option)).transpose().map(|_| true)
                };
                Options::all(budget, |all| Chomp.options(state, all), &mut visit)?;
            }
        }
        Ok(true)
    }
}

knows!(ChompTheory: Values, Outcomes, Legality, Misere, Cycles);

impl Values for ChompTheory {
    fn reason(&mut self, _state: &State) -> Option<Message> {
        Some(say!(gale_or_table))
    }

    fn value(&mut self, state: &State, budget: &Budget) -> Result<Option<Value>> {
        let rows = rows(state)?;
        Ok(Some(match (arms(&rows), theorem(&rows)) {
            (Some([along, down]), _) => Nimber::from(along ^ down).into(),
            (_, Some((Outcome::Second, _))) => Nimber::ZERO.into(),
            _ => self.tabulated(&rows, budget)?.into(),
        }))
    }

    fn options_of_value(&mut self, state: &State, value: &Nimber, out: &mut Options<'_>) -> Result<bool> {
        self.list(state, value, Play::Normal, out)
    }
}

impl Outcomes for ChompTheory {
    fn outcome(&mut self, state: &State, play: Play, budget: &Budget) -> Result<Option<Outcome>> {
        let rows = rows(state)?;
        let fits = || Ranks::new(&small(&rows)).is_ok_and(|ranks| Bars::bytes(&ranks) <= budget.free_memory());
        match play {
            Play::Misere => self.sifted(&rows, play, budget).map(Some),
            _ if fits() || self.table.as_ref().is_some_and(|bars| bars.value(&small(&rows)).is_some()) => Ok(None),
            _ => self.withheld_outcome(state, budget),
        }
    }

    fn withheld_outcome(&mut self, state: &State, budget: &Budget) -> Result<Option<Outcome>> {
        let rows = rows(state)?;
        match theorem(&rows) {
            Some((winner, _)) => Ok(Some(winner)),
            None => arms(&rows).is_none().then(|| self.sifted(&rows, Play::Normal, budget)).transpose(),
        }
    }

    fn outcome_reason(&self, play: Play) -> Option<Message> {
        Some(if play == Play::Normal { say!(gale_or_sieve) } else { say!(sieve_of_bars) })
    }

    fn winning_options(&mut self, state: &State, play: Play, out: &mut Options<'_>) -> Result<bool> {
        self.list(state, &Nimber::ZERO, play, out)
    }
}

impl Legality for ChompTheory {
    fn check_move(&self, from: &State, left: &[State]) -> Result<bool> {
        let (before, [after]) = (rows(from)?, left) else { return Ok(false) };
        super::legal::require(is_bite(&before, &rows(after)?), || say!(chomp_rule))
    }
}

impl Misere for ChompTheory {
    fn splits(&self, _state: &State) -> Option<bool> {
        Some(false)
    }
}

impl Cycles for ChompTheory {
    fn always_ends(&self) -> bool {
        true
    }
}
