//! Subtraction games: take one of a set of amounts. Bash's game is the set 1 to M.
//!
//! All of them meet the conditions of the SJ test, by Ferguson's pairing property (1974): with s the least amount,
//! G(n) = 1 exactly when G(n - s) = 0, and it follows that a heap of value 0 that has a move can move to value 1.

pub(super) mod allbut;
mod interval;
mod named;
mod primes;
mod runs;
mod sliding;

use crate::Game;
use crate::rulesets::legal;
use crate::theory::{Cycles, Legality, Misere, Tables, Values, knows};
use sprague_core::period::Periodicity;
use sprague_core::rules::{Locality, Threshold, Value};
use sprague_core::spelling::{brief, nearest};
use sprague_core::{Budget, Error, Message, Nimber, Options, Result, Ruleset, State, Sum, UBig, parse_natural};
use sprague_tables::table::{Cells, Checkpoint, Slot};

/// The largest amount in a set of several ranges.
const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;

/// The first and last of some consecutive amounts.
type Range<T> = (T, T);

struct Subtraction {
    name: String,
    /// Ascending, with gaps between them.
    ranges: Vec<Range<UBig>>,
}

/// One way to the values of a subtraction game.
trait HeapValues {
    fn value(&mut self, heap: &UBig, budget: &Budget) -> Result<UBig>;

    /// Lists the heaps of one value from `last` down to `first`, as options.
    fn list(&mut self, first: &UBig, last: &UBig, value: &UBig, out: &mut Options<'_>) -> Result<()>;

    fn reason(&self, heap: &UBig) -> Message;

    fn periodicity(&mut self, budget: &Budget) -> Result<Periodicity>;

    fn checkpoint(&mut self) -> Option<&mut Option<Checkpoint>> {
        None
    }

    fn heaps(&mut self, _len: usize, _budget: &Budget) -> Result<Option<Cells>> {
        Ok(None)
    }
}

struct SubtractionTheory {
    rules: std::sync::Arc<Subtraction>,
    values: Box<dyn HeapValues>,
}

pub(crate) fn bash(most: &str) -> Result<Game> {
    new(format!("bash:{most}"), vec![(UBig::ONE, amount(most)?)])
}

pub(crate) fn game(list: &str) -> Result<Game> {
    if let Some((_, set)) = named::SETS.iter().find(|(name, _)| *name == list) {
        return Ok(set.game());
    }
    if list.starts_with(char::is_alphabetic) {
        let error = Error::invalid(say!(no_amounts, brief(list)));
        return Err(match nearest(list, named::SETS.iter().map(|(name, _)| *name)) {
            Some(near) => error.with_help(say!(did_you_mean_amounts, near)),
            None => error.with_help(say!(amounts_examples)),
        });
    }
    new(format!("sub:{list}"), ranges(list)?)
}

/// The list that [`game`] reads as these ranges.
pub(crate) fn written<T: std::fmt::Display + PartialEq>(ranges: &[Range<T>]) -> String {
    let range = |(first, last): &Range<T>| if first == last { first.to_string() } else { format!("{first}-{last}") };
    ranges.iter().map(range).collect::<Vec<_>>().join(",")
}

fn ranges(list: &str) -> Result<Vec<Range<UBig>>> {
    if list.ends_with([',', ';']) {
        return Err(Error::invalid(say!(trailing_separator)).with_help(say!(no_spaces_in_amounts)));
    }
    let bare = list.strip_prefix('(').and_then(|list| list.strip_suffix(')')).filter(|list| !list.contains(')'));
    let items = bare.unwrap_or(list).trim_matches(['{', '}', '[', ']']).split([',', ';']);
    if items.clone().skip(1).any(|item| item.len() == 3 && item.starts_with('0') && item.parse::<u8>().is_ok()) {
        let error = say!(ambiguous_amounts, brief(list));
        return Err(Error::invalid(error).with_help(say!(how_to_write_amounts)));
    }
    items.map(range).collect()
}

fn amount(word: &str) -> Result<UBig> {
    let amount = parse_natural(word)?;
    if amount.is_zero() { Err(Error::invalid(say!(amount_of_zero))) } else { Ok(amount) }
}

/// An amount, or a range `2-5`. In a list a minus sign always makes a range.
fn range(item: &str) -> Result<Range<UBig>> {
    let ends =
        item.split_once("..").or_else(|| item.split_once(['-', '~', '–']).filter(|(first, _)| !first.is_empty()));
    let (first, last) = ends.unwrap_or((item, item));
    let (first, last) = (amount(first)?, amount(last)?);
    if first > last {
        return Err(Error::invalid(say!(backward_range, brief(item))));
    }
    Ok((first, last))
}

/// The same amounts as ascending ranges with gaps between them.
fn joined(mut ranges: Vec<Range<UBig>>) -> Vec<Range<UBig>> {
    ranges.sort_by_key(Clone::clone);
    ranges.dedup_by(|next, kept| {
        let joins = next.0 <= &kept.1 + 1u8;
        if joins && next.1 > kept.1 {
            kept.1 = next.1.clone();
        }
        joins
    });
    ranges
}

fn new(name: String, ranges: Vec<Range<UBig>>) -> Result<Game> {
    let ranges = joined(ranges);
    if let [(least, most)] = &ranges[..] {
        let interval = interval::Interval::new(least, most);
        return Ok(solved(Subtraction { name, ranges }, move |_| interval.clone()));
    }
    let small = |amount: &UBig| u64::try_from(amount).ok().filter(|&amount| amount <= MAX_AMOUNT);
    let small: Option<Vec<_>> = ranges.iter().map(|(first, last)| small(first).zip(small(last))).collect();
    let small = small.ok_or_else(|| Error::invalid(say!(amount_too_large)))?;
    let rules = Subtraction { name, ranges };
    Ok(match small[0].0 >= Threshold::LongRuns.get() && sliding::scattered(&small).is_none() {
        true => solved(rules, move |budget| runs::Runs::new(&small, budget)),
        false => solved(rules, move |budget| sliding::table(&small, budget)),
    })
}

fn solved<V: HeapValues + 'static>(rules: Subtraction, values: impl Fn(&Budget) -> V + Send + Sync + 'static) -> Game {
    let locality = rules.ranges.last().and_then(|(_, most)| Locality::of_subtraction(most));
    Game::with_locality(rules, locality, move |rules, budget| SubtractionTheory {
        rules,
        values: Box::new(values(budget)),
    })
}

impl Subtraction {
    /// The heaps that can be left, range by range.
    fn reachable(&self, heap: &UBig) -> impl Iterator<Item = Range<UBig>> {
        let ranges = self.ranges.iter().take_while(move |(least, _)| least <= heap);
        ranges.map(move |(least, most)| (heap - most.min(heap), heap - least))
    }
}

impl Ruleset for Subtraction {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        self.reachable(state.heap()?).try_for_each(|(first, last)| out.each(first, &last, |out, left| out.to(left)))
    }

    fn describe(&self, from: &State, to: &Sum, number: usize) -> Message {
        super::heap::describe(from, to, number)
    }
}

knows!(SubtractionTheory: Values, Legality, Misere, Cycles, Tables);

impl Values for SubtractionTheory {
    fn reason(&mut self, state: &State) -> Option<Message> {
        Some(self.values.reason(state.heap().ok()?))
    }

    fn value(&mut self, state: &State, budget: &Budget) -> Result<Option<Value>> {
        Ok(Some(Nimber::from(self.values.value(state.heap()?, budget)?).into()))
    }

    fn options_of_value(&mut self, state: &State, value: &Nimber, out: &mut Options<'_>) -> Result<bool> {
        for (first, last) in self.rules.reachable(state.heap()?) {
            self.values.list(&first, &last, value.size(), out)?;
        }
        Ok(true)
    }
}

impl Legality for SubtractionTheory {
    fn check_move(&self, from: &State, left: &[State]) -> Result<bool> {
        legal::subtracts(from, left, |taken| {
            self.rules.ranges.iter().any(|(least, most)| (least..=most).contains(&taken))
        })
    }
}

impl Misere for SubtractionTheory {
    fn splits(&self, _state: &State) -> Option<bool> {
        Some(false)
    }

    fn meets_sj(&mut self, _state: &State) -> Option<bool> {
        Some(true)
    }
}

impl Cycles for SubtractionTheory {
    fn always_ends(&self) -> bool {
        true
    }

    fn interval(&self) -> Option<(UBig, Option<UBig>)> {
        if let [(least, most)] = &self.rules.ranges[..] { Some((least.clone(), Some(most.clone()))) } else { None }
    }
}

impl Tables for SubtractionTheory {
    fn heaps(&mut self, len: usize, budget: &Budget) -> Result<Option<Cells>> {
        self.values.heaps(len, budget)
    }

    fn checkpoint(&mut self) -> Option<Slot<'_>> {
        let slot = self.values.checkpoint()?;
        Some((format!("sub:{}", written(&self.rules.ranges)), slot))
    }

    fn periodicity(&mut self, budget: &Budget) -> Result<Option<Periodicity>> {
        self.values.periodicity(budget).map(Some)
    }
}

/// Lists the heaps from `last` down to `first` as options.
fn list_down(first: &UBig, last: &UBig, out: &mut Options<'_>) -> Result<()> {
    out.each(first.clone(), last, |out, heap| out.to(last - (heap - first)))
}
