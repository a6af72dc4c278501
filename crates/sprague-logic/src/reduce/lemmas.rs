//! What the prover knows of the functions that automata cannot compute. docs/proofs.md lists these facts.

use super::bounds::Bound;
use crate::formula::{Expr, LARGE_DIVISOR, Operator, Primes, Variable};

/// Factors, quotients and roots up to this are exact.
const SMALL: u8 = 4;
/// Below this, prime factors are counted exactly.
const FACTORED: u8 = 128;

fn implies(condition: Expr, consequence: Expr) -> Expr {
    (!condition).or(consequence)
}

fn agree(one: Expr, other: Expr) -> Expr {
    implies(one.clone(), other.clone()).and(implies(other, one))
}

fn divides(divisor: u8, number: &Expr) -> Expr {
    (number % divisor).equals(0)
}

fn size(number: &Expr) -> Expr {
    if number.is_plainly_natural() { number.clone() } else { number.abs() }
}

/// `None` for a term of which nothing is known. Powers of 2 can be compared only in binary.
pub(super) fn about(term: Expr, variable: Variable, is_binary: bool) -> Option<Bound> {
    let v = &Expr::variable(variable);
    let signed = |is_negative: Expr| is_negative.select(Expr::from(0) - v, v);
    let differ = |a: &Expr, b: &Expr| !agree(a.is_negative(), b.is_negative());
    // Automata divide by a constant, but need a state for each remainder.
    let is_large = |divisor: &Expr| divisor.as_number().is_some_and(|number| *number > LARGE_DIVISOR.into());
    let (value, facts) = match (&term.operator, &*term.operands) {
        (Operator::Remainder, [a, b]) if is_large(b) => {
            (v.clone(), v.less(b).and(Expr::any([a.is_negative(), a.equals(v), a.equals(v + b), a.at_least(b * 2)])))
        }
        (Operator::Remainder, [a, b]) if b.as_number().is_none() => {
            (signed(b.is_negative()), implies(b.at_least(1), remainder(a, b, v, is_binary)))
        }
        (Operator::FloorDivide, [a, b]) if b.as_number().is_none() || is_large(b) => {
            (signed(differ(a, b)), implies(b.at_least(1).and(!a.is_negative()), quotient(a, b, v)))
        }
        (Operator::Multiply, [a, b]) if a.as_number().or(b.as_number()).is_none() => {
            (if a == b { v.clone() } else { signed(differ(a, b)) }, product(&size(a), &size(b), v))
        }
        (Operator::Gcd, [a, b]) => (v.clone(), common_divisor(&size(a), &size(b), v)),
        (Operator::Isqrt, [a]) => (v.clone(), root(a, v)),
        (Operator::Primes(Primes::Factors), [a]) => (v.clone(), prime_factors(a, v)),
        _ => return None,
    };
    Some(Bound { term, variable, value, facts })
}

/// For b > 0. What divides b divides a - v, so a divisor of an odd number is odd.
fn remainder(a: &Expr, b: &Expr, v: &Expr, is_binary: bool) -> Expr {
    let (multiple, twos) = (a - v, |number: &Expr| number.under(Operator::Valuation(2)));
    let passes_on = |prime: u8| implies(divides(prime, b), divides(prime, &multiple));
    let even = if is_binary { multiple.at_most(0).or(twos(b).at_most(twos(&multiple))) } else { passes_on(2) };
    let is_small = Expr::any((0..SMALL).map(|quotient| multiple.equals(b * quotient)));
    Expr::all([v.less(b), Expr::any([a.is_negative(), is_small, multiple.at_least(b * SMALL)]), even, passes_on(3)])
}

/// For a >= 0 and b > 0.
fn quotient(a: &Expr, b: &Expr, v: &Expr) -> Expr {
    let facts = |c: u8| {
        let is_large = agree(v.at_least(c), a.at_least(b * c));
        [is_large, implies(b.at_least(c), a.at_least(v * c)), implies(b.at_most(c), a.less((v + 1) * c))]
    };
    Expr::all((1..=SMALL).flat_map(facts))
}

/// For natural a and b.
fn product(a: &Expr, b: &Expr, v: &Expr) -> Expr {
    let facts = |(c, [a, b]): (u8, [&Expr; 2])| {
        [implies(a.at_least(c), v.at_least(b * c)), implies(a.at_most(c), v.at_most(b * c))]
    };
    let moduli: &[u8] = if a == b { &[3, 4, 5] } else { &[2, 3] };
    let residues = moduli.iter().map(|&m| (v % m).equals((a % m) * (b % m) % m));
    Expr::all((0..SMALL).flat_map(|c| [(c, [a, b]), (c, [b, a])]).flat_map(facts).chain(residues))
}

/// For natural a and b. It divides their difference too.
fn common_divisor(a: &Expr, b: &Expr, v: &Expr) -> Expr {
    let facts = |[x, other]: [&Expr; 2]| {
        [implies(x.equals(0), v.equals(other)), implies(x.at_least(1), v.at_least(1).and(v.at_most(x)))]
    };
    let primes = [2, 3].map(|prime| agree(divides(prime, v), divides(prime, a).and(divides(prime, b))));
    Expr::all([[a, b], [b, a], [&(a - b).abs(), a]].into_iter().flat_map(facts).chain(primes))
}

fn root(a: &Expr, v: &Expr) -> Expr {
    let facts = |c: u8| [agree(v.at_least(c), a.at_least(c * c)), implies(v.at_least(c), a.at_least(v * c))];
    Expr::all((1..=SMALL).flat_map(facts))
}

/// A large number has a prime factor, and has two if 2, 3, 5 or 7 divides it.
fn prime_factors(a: &Expr, v: &Expr) -> Expr {
    let count = |number: u8| Primes::Factors.of(&number.into()).map_or(0, |(count, _)| count as i64);
    let (is_small, is_sieved) = (a.less(FACTORED), Expr::any([2, 3, 5, 7].map(|prime| divides(prime, a))));
    let exact = v.equals(a.under(Operator::Table((0..FACTORED).map(count).collect())));
    implies(is_small.clone(), exact).and(is_small.or(v.at_least(is_sieved.select(2, 1))))
}
