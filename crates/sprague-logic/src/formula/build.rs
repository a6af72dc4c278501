//! Making formulas. Constants are folded, and each simplification is an identity of the integers.

use super::{Expr, Operator, Variable};
use sprague_core::IBig;

/// So many cases are tested one after another.
const FEW_CASES: usize = 12;
pub(crate) const LARGE_DIVISOR: u16 = 1 << 10;

impl<T: Into<IBig>> From<T> for Expr {
    fn from(number: T) -> Self {
        Self::raw(Operator::Number(number.into()), Vec::new())
    }
}

impl From<&Self> for Expr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<Expr>> std::ops::$trait<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self::new(Operator::$operator, [self, other.into()])
            }
        }

        impl<T: Into<Expr>> std::ops::$trait<T> for &Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.clone().$method(other)
            }
        }
    )*};
}
operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div FloorDivide, Rem rem Remainder, BitXor bitxor BitXor);

impl std::ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        match (&self.operator, &*self.operands) {
            _ if let Some(truth) = self.as_truth() => Self::truth(!truth),
            (Operator::Not, [inner]) => inner.clone(),
            (Operator::Less, [a, b]) => b.at_most(a),
            (Operator::AtMost, [a, b]) => b.less(a),
            _ => Self::raw(Operator::Not, vec![self]),
        }
    }
}

impl Expr {
    pub fn new(operator: Operator, operands: impl IntoIterator<Item = Self>) -> Self {
        use Operator::*;
        let operands = Vec::from_iter(operands);
        let small = |index: usize| operands.get(index).and_then(Self::as_small);
        let numbers = operands.iter().map(|operand| operand.as_number().cloned()).collect::<Option<Vec<_>>>();
        match (&operator, &operands[..]) {
            (All | Any, _) => Self::joined(operator, operands),
            (Not, [inner]) => !inner.clone(),
            (&Exists(variable), [body]) => body.exists(variable),
            (If, [condition, then, otherwise]) => match condition.as_truth() {
                Some(false) => otherwise.clone(),
                truth if truth.is_some() || then == otherwise => then.clone(),
                _ => Self::raw(If, operands),
            },
            _ if let Some(value) = numbers.and_then(|numbers| operator.apply(&numbers)) => match operator {
                Equal | Less | AtMost => Self::truth(value.is_one()),
                _ => value.into(),
            },
            (Equal | Less | AtMost, [a, b]) if a == b => Self::truth(operator != Less),
            // A truth value that was kept as a number is a condition again.
            (Equal, [choice, _])
                if let (If, [condition, then, otherwise]) = (&choice.operator, &*choice.operands)
                    && let [Some(then), Some(otherwise), Some(wanted)] =
                        [then.as_small(), otherwise.as_small(), small(1)] =>
            {
                if then == wanted {
                    condition.clone()
                } else {
                    Self::all([!condition.clone(), Self::truth(otherwise == wanted)])
                }
            }
            (Equal | Less | AtMost, [a, b]) if let Some(bounds) = Self::without_quotient(&operator, a, b) => bounds,
            (Add | Subtract | BitXor | BitOr, [a, _]) if small(1) == Some(0) => a.clone(),
            (Add | BitXor | BitOr, [_, b]) if small(0) == Some(0) => b.clone(),
            (Multiply | FloorDivide, [a, _]) if small(1) == Some(1) => a.clone(),
            (Multiply, [_, b]) if small(0) == Some(1) => b.clone(),
            (Multiply, _) if small(0) == Some(0) || small(1) == Some(0) => 0.into(),
            (Remainder, _) if small(1) == Some(1) => 0.into(),
            (Subtract | BitXor, [a, b]) if a == b => 0.into(),
            (Add | Subtract, [a, b]) if let Some(number) = b.as_number() => {
                a.shifted(if operator == Add { number.clone() } else { -number })
            }
            (Add, [a, b]) if let Some(number) = a.as_number() => b.shifted(number.clone()),
            _ => Self::raw(operator, operands),
        }
    }

    /// A comparison of a constant with a quotient by a large one, as bounds on the dividend, which cost far fewer states.
    fn without_quotient(comparison: &Operator, a: &Self, b: &Self) -> Option<Self> {
        let (quotient, number) = if let Some(number) = b.as_number() { (a, number) } else { (b, a.as_number()?) };
        let (Operator::FloorDivide, [x, divisor]) = (&quotient.operator, &*quotient.operands) else { return None };
        let divisor = divisor.as_number().filter(|divisor| **divisor > LARGE_DIVISOR.into())?;
        let (reaches, passes) = (x.at_least(number * divisor), x.at_least((number + 1) * divisor));
        Some(match (comparison, quotient == a) {
            (Operator::Equal, _) => reaches.and(!passes),
            (Operator::Less, true) => !reaches,
            (Operator::Less, false) => passes,
            (_, true) => !passes,
            (_, false) => reaches,
        })
    }

    /// With a constant added, and joined to any that is there.
    fn shifted(&self, by: IBig) -> Self {
        match (&self.operator, self.operands.get(1).and_then(Self::as_number)) {
            (Operator::Add, Some(own)) => self.operands[0].shifted(by + own),
            (Operator::Subtract, Some(own)) => self.operands[0].shifted(by - own),
            _ if by.is_zero() => self.clone(),
            _ if by < IBig::ZERO => Self::raw(Operator::Subtract, vec![self.clone(), (-by).into()]),
            _ => Self::raw(Operator::Add, vec![self.clone(), by.into()]),
        }
    }

    fn joined(operator: Operator, conditions: Vec<Self>) -> Self {
        let (neutral, mut kept, mut seen) = (operator == Operator::All, Vec::new(), foldhash::HashSet::default());
        for condition in &conditions {
            if condition.as_truth() == Some(!neutral) {
                return Self::truth(!neutral);
            }
            let parts =
                if condition.operator == operator { &condition.operands } else { std::slice::from_ref(condition) };
            kept.extend(parts.iter().filter(|&part| seen.insert(part)).cloned());
        }
        if kept.len() == 1 { kept.remove(0) } else { Self::raw(operator, kept) }
    }

    pub fn variable(variable: Variable) -> Self {
        Self::raw(Operator::Variable(variable), Vec::new())
    }

    /// The variables of a position.
    pub fn coordinates(arity: usize) -> Vec<Self> {
        (0..arity as Variable).map(Self::variable).collect()
    }

    pub fn truth(truth: bool) -> Self {
        Self::raw(if truth { Operator::All } else { Operator::Any }, Vec::new())
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Operator::All, conditions)
    }

    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Operator::Any, conditions)
    }

    pub fn and(&self, other: impl Into<Self>) -> Self {
        Self::all([self.clone(), other.into()])
    }

    pub fn or(&self, other: impl Into<Self>) -> Self {
        Self::any([self.clone(), other.into()])
    }

    pub fn with(&self, operator: Operator, other: impl Into<Self>) -> Self {
        Self::new(operator, [self.clone(), other.into()])
    }

    pub fn under(&self, operator: Operator) -> Self {
        Self::new(operator, [self.clone()])
    }

    pub fn equals(&self, other: impl Into<Self>) -> Self {
        self.with(Operator::Equal, other)
    }

    pub fn less(&self, other: impl Into<Self>) -> Self {
        self.with(Operator::Less, other)
    }

    pub fn at_most(&self, other: impl Into<Self>) -> Self {
        self.with(Operator::AtMost, other)
    }

    pub fn at_least(&self, other: impl Into<Self>) -> Self {
        other.into().at_most(self)
    }

    pub fn is_negative(&self) -> Self {
        if self.is_plainly_natural() { Self::truth(false) } else { self.less(0) }
    }

    pub fn abs(&self) -> Self {
        self.with(Operator::Max, Self::from(0) - self)
    }

    /// The middle one of three coordinates.
    pub fn median() -> Self {
        let [a, b, c] = [0, 1, 2].map(Self::variable);
        a.with(Operator::Min, &b).with(Operator::Max, a.with(Operator::Max, b).with(Operator::Min, c))
    }

    /// For a condition: one value where it holds, and another elsewhere.
    pub fn select(&self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Self::new(Operator::If, [self.clone(), then.into(), otherwise.into()])
    }

    /// The value beside the one condition that holds. The tree is balanced, so that it is not deep.
    pub fn cases(cases: &[(Self, Self)]) -> Self {
        match cases.split_at(if cases.len() <= FEW_CASES { cases.len().min(1) } else { cases.len() / 2 }) {
            (first, []) => first.first().map_or(0.into(), |(_, value)| value.clone()),
            (first, rest) => {
                Self::any(first.iter().map(|it| it.0.clone())).select(Self::cases(first), Self::cases(rest))
            }
        }
    }

    /// The quantifier goes as deep as it can, which keeps automata to few tracks.
    pub fn exists(&self, variable: Variable) -> Self {
        let (inner, outer): (Vec<_>, Vec<_>) = self.operands.iter().cloned().partition(|it| it.mentions(variable));
        match self.operator {
            _ if !self.mentions(variable) => self.clone(),
            Operator::All if !outer.is_empty() => Self::all(outer).and(Self::all(inner).exists(variable)),
            _ => Self::raw(Operator::Exists(variable), vec![self.clone()]),
        }
    }

    /// The last variable is innermost.
    pub fn exists_all(&self, variables: &[Variable]) -> Self {
        variables.iter().rfold(self.clone(), |body, &variable| body.exists(variable))
    }
}
