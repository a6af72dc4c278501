//! Deciding formulas: each condition becomes the automaton of the numbers that satisfy it (Büchi, Bruyère).
//!
//! This covers addition, order, and multiples, quotients and remainders by constants; any operation on terms that take
//! finitely many values; in base k, logarithms and valuations; in base 2, the operations on bits; and in an Ostrowski
//! system, the multiples of one square root, rounded down.

pub(crate) mod differences;
mod digits;
mod equations;
mod functions;
mod linear;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use digits::square_multiple;
use foldhash::HashMap;
pub use functions::Witness;
use terms::Quantity;

use crate::automata::{Automaton, Numeration, Track};
use crate::formula::{Expr, Operator, Variable};
use crate::reduce::Reductions;
use sprague_core::{Budget, Error, IBig, Limit, Result};

/// Variables below this many times the arity are rows of coordinates: a position's own, and those of the parts of an
/// option. Like coordinates get neighbouring tracks, which keeps the automata of moves small.
pub const ROWS: Variable = 16;
/// The variable that ranges over a law's values.
pub const VALUE: Variable = 1 << 20;
/// Tracks from here on hold the values of terms. An odd track holds k to the power of its value, in base k.
const FIRST_AUXILIARY: Track = 1 << 22;

/// The automata of formulas in one numeration system, each made once.
#[derive(Clone, Debug)]
pub struct Logic {
    pub(crate) numeration: Numeration,
    arity: Variable,
    terms: HashMap<Expr, Quantity>,
    /// What [`Operator::Law`] stands for, over the coordinates.
    law: Option<Quantity>,
    /// In its place, the body of a law that must be [reduced](crate::reduce) wherever it is used.
    pub(crate) unread_law: Option<Expr>,
    pub(crate) reductions: Reductions,
    auxiliary: Track,
    /// The innermost part that was last found to be beyond this method.
    pub(crate) stuck: Option<Expr>,
}

impl Numeration {
    /// The system that some part of these formulas needs, if one does.
    pub fn needed_by<'a>(formulas: impl IntoIterator<Item = &'a Expr>) -> Option<Self> {
        formulas.into_iter().flat_map(Expr::parts).find_map(|part| match part.operator {
            Operator::Log(base) | Operator::Valuation(base) => Some(Self::Base(base)),
            Operator::Automatic(ref automaton) => Some(automaton.numeration),
            Operator::Isqrt => {
                let (radicand, _) = digits::square_multiple(&part.operands[0])?;
                (radicand.isqrt().pow(2) != radicand).then(|| Self::for_root(radicand))?
            }
            _ => None,
        })
    }
}

impl Logic {
    pub fn new(numeration: Numeration, arity: usize) -> Self {
        let (terms, law, unread_law, reductions, stuck) = Default::default();
        Self {
            numeration,
            arity: arity as Variable,
            terms,
            law,
            unread_law,
            reductions,
            auxiliary: FIRST_AUXILIARY,
            stuck,
        }
    }

    /// The first variable after the rows of coordinates.
    pub(crate) fn first_free(&self) -> Variable {
        ROWS * self.arity
    }

    pub fn track(&self, variable: Variable) -> Track {
        match variable {
            VALUE => 2 * VALUE + Track::from(self.law.as_ref().is_some_and(Quantity::is_logarithmic)),
            _ if variable < ROWS * self.arity => 2 * (variable % self.arity * ROWS + variable / self.arity),
            _ => 2 * variable,
        }
    }

    fn fresh_track(&mut self, is_logarithm: bool) -> Track {
        self.auxiliary += 2;
        self.auxiliary + Track::from(is_logarithm)
    }

    /// The numbers that satisfy a condition, on the tracks of its variables.
    pub fn set(&mut self, condition: &Expr, budget: &Budget) -> Result<Automaton> {
        match self.term(condition, budget)? {
            Quantity::Finite(set) if condition.is_condition() => Ok(set),
            _ => Err(beyond_logic()),
        }
    }

    /// The automaton whose labels are the values of a formula, if those are finitely many by its form.
    pub fn function(&mut self, expr: &Expr, budget: &Budget) -> Result<Option<Automaton>> {
        Ok(self.term(expr, budget)?.finite(budget))
    }

    /// Shows `visit` the values of `variables` that satisfy a condition, which has no others, until it returns false.
    pub fn solutions(
        &mut self,
        condition: &Expr,
        variables: &[Variable],
        visit: &mut dyn FnMut(Vec<IBig>) -> Result<bool>,
        budget: &Budget,
    ) -> Result<()> {
        let tracks = Vec::from_iter(variables.iter().map(|&variable| self.track(variable)));
        let set = self.set(condition, budget)?.over(&tracks, budget)?;
        let levels = Vec::from_iter(tracks.iter().map(|track| set.tracks.partition_point(|other| other < track)));
        set.each(&mut |member| visit(levels.iter().map(|&level| member[level].clone()).collect()), budget)
    }

    /// The solution with the fewest digits, which for one variable is the least.
    pub fn solution(&mut self, condition: &Expr, variables: &[Variable], budget: &Budget) -> Result<Option<Vec<IBig>>> {
        let mut first = None;
        self.solutions(condition, variables, &mut |solution| Ok(first.replace(solution).is_some()), budget)?;
        Ok(first)
    }

    fn term(&mut self, expr: &Expr, budget: &Budget) -> Result<Quantity> {
        if let Some(known) = self.terms.get(expr) {
            return Ok(known.clone());
        }
        self.stuck = None;
        let made = match expr.is_condition() {
            true => self.condition(expr, budget).map(Quantity::Finite),
            false => self.number(expr, budget),
        };
        match &made {
            Ok(term) => drop(self.terms.insert(expr.clone(), term.clone())),
            Err(error) if error.limit() == Some(Limit::Method) => drop(self.stuck.get_or_insert_with(|| expr.clone())),
            Err(_) => {}
        }
        made
    }

    fn condition(&mut self, expr: &Expr, budget: &Budget) -> Result<Automaton> {
        match (&expr.operator, &*expr.operands) {
            (Operator::Not, [inner]) => self.set(inner, budget)?.such_that(|label| label == 0, budget),
            (Operator::All, conditions) => {
                let mut all = self.constant(1, budget);
                for condition in conditions {
                    all = all.and(&self.set(condition, budget)?, budget)?;
                    if all.is_empty() {
                        return Ok(self.constant(0, budget));
                    }
                }
                Ok(all)
            }
            (Operator::Any, conditions) => {
                let sets =
                    conditions.iter().map(|condition| self.set(condition, budget)).collect::<Result<Vec<_>>>()?;
                self.union(&sets, budget)
            }
            (&Operator::Exists(variable), [body]) if let Some(rest) = equations::eliminated(variable, body) => {
                self.set(&rest, budget)
            }
            (&Operator::Exists(variable), [body]) => {
                let (mut set, track) = (self.set(body, budget)?, self.track(variable));
                if is_logarithm(track) {
                    set = set.and(&self.powers(track, budget)?, budget)?;
                }
                set.project(track, 0, budget)
            }
            (Operator::Equal, [a, b]) => self.compare(a, b, |sign| sign == 0, budget),
            (Operator::Less, [a, b]) => self.compare(a, b, |sign| sign < 0, budget),
            (Operator::AtMost, [a, b]) => self.compare(a, b, |sign| sign <= 0, budget),
            _ => Err(beyond_logic()),
        }
    }

    fn constant(&self, label: i64, budget: &Budget) -> Automaton {
        Automaton::constant(self.numeration, label, budget)
    }

    /// By halves, so that few of the products are large.
    fn union(&self, sets: &[Automaton], budget: &Budget) -> Result<Automaton> {
        match sets.split_at(sets.len() / 2) {
            ([], rest) => Ok(rest.first().cloned().unwrap_or_else(|| self.constant(0, budget))),
            (first, rest) => self.union(first, budget)?.or(&self.union(rest, budget)?, budget),
        }
    }
}

fn is_logarithm(track: Track) -> bool {
    track % 2 == 1
}

fn beyond_logic() -> Error {
    Error::undecided(Limit::Method, say!(beyond_logic))
}
