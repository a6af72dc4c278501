//! Formulas over the integers: one tree for laws, for the moves of a rule, and for what a proof must show.

mod build;
mod descend;
mod evaluate;
mod law;
mod quadratic;
#[cfg(any(test, feature = "random"))]
pub mod random;
mod range;
mod solutions;
mod sum;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

pub(crate) use build::LARGE_DIVISOR;
pub use evaluate::{Evaluator, small_value};
use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
pub use law::Subject;
pub use law::{Law, natural_point, state_at};
pub use range::Range;
pub use solutions::Descent;
pub(crate) use sum::Sum;

use crate::automata::Automaton;
use sprague_core::IBig;

/// Stands for a natural number. The coordinates of a position come first, from 0.
pub type Variable = u32;

/// Operations are Python's, on integers of any size. A condition is 1 where it holds and 0 elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Number(IBig),
    Variable(Variable),
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    Min,
    Max,
    Gcd,
    /// This and the next three are 0 where their operand is not positive.
    Isqrt,
    /// The number of ones in binary.
    Ones,
    /// The logarithm to a base, rounded down.
    Log(usize),
    /// How many times a base divides.
    Valuation(usize),
    /// How many terms of a growing sequence are at most the operand.
    Ends(Growth),
    /// 0 where the operand is below 2, and without a value where it is too large to factor or to count up to.
    Primes(Primes),
    /// The item at an index, and 0 outside the table.
    Table(Arc<[i64]>),
    /// An automaton's label for the operands, one for each of its tracks; -1 if one is negative.
    Automatic(Automaton),
    /// The law in hand, at the operands; -1 if one is negative. Within the law itself this is recursion.
    Law,
    /// In a claim: the game's true value at the operands or, for outcomes, 0 where the mover loses and 1 where he wins.
    /// It is -1 where there is none.
    Asked(Subject),
    /// Another law, one that calls itself, at the operands.
    Apply(Expr),
    /// A condition, the value where it holds, and the value elsewhere.
    If,
    /// A function of the operands that nothing is known of, named by its mark.
    Opaque(u32),
    // The rest are conditions.
    Equal,
    Less,
    AtMost,
    Not,
    All,
    Any,
    Exists(Variable),
}

/// The sequence that starts at `first`, and in which e is followed by (ratio e + offset) / divisor, which is more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    pub first: i64,
    pub ratio: i64,
    pub offset: i64,
    pub divisor: i64,
}

/// The functions of number theory that laws are known to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primes {
    /// The number of prime factors, with repeats.
    Factors,
    DistinctFactors,
    LeastFactor,
    /// The number of primes that are no larger.
    UpTo,
}

/// An operator with its operands. Clones are cheap, and equal formulas hash alike.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

#[derive(Debug)]
pub struct Node {
    pub operator: Operator,
    pub operands: Box<[Expr]>,
    /// Those that no quantifier binds, ascending.
    pub variables: Box<[Variable]>,
    /// The number of operators, counting shared parts each time.
    pub size: u64,
    pub(crate) depth: u32,
    pub mentions_law: bool,
    hash: u64,
}

impl std::ops::Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.hash == other.hash && self.operator == other.operator && self.operands == other.operands)
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Expr {
    /// Exactly as given. [`Self::new`] simplifies.
    fn raw(operator: Operator, operands: Vec<Self>) -> Self {
        let mut variables = Vec::from_iter(operands.iter().flat_map(|operand| operand.variables.iter().copied()));
        match operator {
            Operator::Variable(own) => variables.push(own),
            Operator::Exists(bound) => variables.retain(|&variable| variable != bound),
            _ => {}
        }
        variables.sort_unstable();
        variables.dedup();
        Self(Arc::new(Node {
            variables: variables.into(),
            size: operands.iter().fold(1, |size, operand| size.saturating_add(operand.size)),
            depth: 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0),
            mentions_law: operator == Operator::Law || operands.iter().any(|operand| operand.mentions_law),
            hash: foldhash::quality::FixedState::default().hash_one((&operator, &operands)),
            operator,
            operands: operands.into(),
        }))
    }

    pub fn as_number(&self) -> Option<&IBig> {
        if let Operator::Number(number) = &self.operator { Some(number) } else { None }
    }

    pub fn as_small(&self) -> Option<i64> {
        self.as_number()?.try_into().ok()
    }

    /// The truth of a condition that is constant as it is written.
    pub fn as_truth(&self) -> Option<bool> {
        (self.operands.is_empty() && self.is_condition()).then(|| self.operator == Operator::All)
    }

    pub fn is_condition(&self) -> bool {
        use Operator::{All, Any, AtMost, Equal, Exists, Less, Not};
        matches!(self.operator, Equal | Less | AtMost | Not | All | Any | Exists(_))
    }

    /// Whether its form shows that it is never negative.
    pub fn is_plainly_natural(&self) -> bool {
        use Operator::*;
        let is_natural = |index: usize| self.operands[index].is_plainly_natural();
        match &self.operator {
            Number(number) => *number >= IBig::ZERO,
            Variable(_) | Gcd | Isqrt | Ones | Log(_) | Valuation(_) | Ends(_) | Primes(_) => true,
            Table(items) => items.iter().all(|&item| item >= 0),
            Add | Multiply | FloorDivide | BitOr | BitXor | Min => is_natural(0) && is_natural(1),
            Max | BitAnd => is_natural(0) || is_natural(1) || self.as_absolute().is_some(),
            Remainder => is_natural(1),
            If => is_natural(1) && is_natural(2),
            _ => false,
        }
    }

    /// x, for the greater of x and 0 - x.
    pub fn as_absolute(&self) -> Option<&Self> {
        let (Operator::Max, [x, opposite]) = (&self.operator, &*self.operands) else { return None };
        (*opposite == Self::from(0) - x).then_some(x)
    }

    /// The ends of its chains of choices, each with the condition under which it is the value.
    pub fn leaves(&self) -> Vec<(Self, &Self)> {
        let (Operator::If, [condition, then, otherwise]) = (&self.operator, &*self.operands) else {
            return vec![(Self::truth(true), self)];
        };
        let sides = [(condition.clone(), then), (!condition.clone(), otherwise)].into_iter();
        sides
            .flat_map(|(test, side)| side.leaves().into_iter().map(move |(inner, leaf)| (test.and(inner), leaf)))
            .collect()
    }

    /// The conditions of a chain of choices with their values, and the value where none holds.
    pub fn branches(&self) -> (Vec<[&Self; 2]>, &Self) {
        let (mut branches, mut last) = (Vec::new(), self);
        while let (Operator::If, [condition, then, otherwise]) = (&last.operator, &*last.operands) {
            branches.push([condition, then]);
            last = otherwise;
        }
        (branches, last)
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        self.variables.contains(&variable)
    }

    /// Every different part, each after its operands, and so the whole last.
    pub fn parts(&self) -> Vec<&Self> {
        fn visit<'a>(expr: &'a Expr, seen: &mut HashSet<&'a Expr>, parts: &mut Vec<&'a Expr>) {
            if seen.insert(expr) {
                expr.operands.iter().for_each(|operand| visit(operand, seen, parts));
                parts.push(expr);
            }
        }
        let mut parts = Vec::new();
        visit(self, &mut HashSet::new(), &mut parts);
        parts
    }

    /// With each free variable replaced at once. No replacement may hold a variable that is bound here.
    pub fn substituted(&self, replacements: &[(Variable, Self)]) -> Self {
        fn visit(expr: &Expr, replacements: &[(Variable, Expr)], done: &mut HashMap<Expr, Expr>) -> Expr {
            let Some((_, first)) = replacements.iter().find(|(variable, _)| expr.mentions(*variable)) else {
                return expr.clone();
            };
            let replaced = match expr.operator {
                _ if let Some(known) = done.get(expr) => return known.clone(),
                Operator::Variable(_) => first.clone(),
                Operator::Exists(bound) => {
                    let others = Vec::from_iter(replacements.iter().filter(|it| expr.mentions(it.0)).cloned());
                    assert!(others.iter().all(|(_, other)| !other.mentions(bound)), "no variable is captured");
                    expr.operands[0].substituted(&others).exists(bound)
                }
                _ => Expr::new(expr.operator.clone(), expr.operands.iter().map(|it| visit(it, replacements, done))),
            };
            done.entry(expr.clone()).or_insert(replaced).clone()
        }
        visit(self, replacements, &mut HashMap::new())
    }

    /// Rebuilt from its leaves up. `change` gets each part, and the same with its operands changed.
    pub fn rewritten(&self, change: &dyn Fn(&Self, Self) -> Self) -> Self {
        let mut done = HashMap::<&Self, Self>::new();
        for part in self.parts() {
            let operands = part.operands.iter().map(|operand| done[operand].clone());
            let new = if part.operands.is_empty() { part.clone() } else { Self::new(part.operator.clone(), operands) };
            done.insert(part, change(part, new));
        }
        done[self].clone()
    }

    /// With one part replaced wherever it stands.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        self.rewritten(&|part, rebuilt| if part == old { new.clone() } else { rebuilt })
    }

    /// The variables from `first` on that it does not have, free or bound.
    pub(crate) fn unused(&self, first: Variable) -> impl Iterator<Item = Variable> + use<> {
        let used = HashSet::from_iter(self.parts().into_iter().flat_map(|part| part.variables.iter().copied()));
        (first..).filter(move |variable| !used.contains(variable))
    }

    /// The value at `arguments` of the law that this is the body of, as a part of another formula.
    pub fn applied(&self, arguments: &[Self]) -> Self {
        if self.mentions_law {
            Self::new(Operator::Apply(self.clone()), arguments.to_vec())
        } else {
            self.at(arguments)
        }
    }

    /// With these in place of the coordinates.
    pub fn at(&self, coordinates: &[Self]) -> Self {
        self.substituted(&Vec::from_iter((0..).zip(coordinates.iter().cloned())))
    }
}
