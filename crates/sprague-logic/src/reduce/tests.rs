use fastrand::Rng;

use super::*;
use crate::formula::{Primes, small_value};

#[test]
fn every_lemma_is_true() {
    use Operator::{FloorDivide, Gcd, Isqrt, Multiply, Remainder};
    let (mut random, [a, b]) = (Rng::with_seed(1), [0, 1].map(|it| Expr::variable(it) - 40));
    let mut terms = Vec::from([Remainder, FloorDivide, Multiply, Gcd].map(|operator| a.with(operator, &b)));
    terms.extend([&a * &a, a.under(Isqrt), a.under(Operator::Primes(Primes::Factors))]);
    terms.extend([(&a * 20) % 1025, (&a * 20) / 1025]);
    for (term, is_binary) in terms.iter().flat_map(|term| [(term, true), (term, false)]) {
        let bound = lemmas::about(term.clone(), 2, is_binary).unwrap();
        let mut excluded = 0;
        let far =
            Vec::from_iter((0..4000).map(|_| [20, 12].map(|bits| random.i64(0..1 << 20) >> random.u8(20 - bits..20))));
        for [x, y] in (0..200).flat_map(|x| (0..90).map(move |y| [x, y])).chain(far) {
            let Some(value) = small_value(term, &[x, y]) else { continue };
            let at = |formula: &Expr, size: i64| small_value(formula, &[x, y, size]).unwrap();
            assert_eq!([at(&bound.facts, value.abs()), at(&bound.value, value.abs())], [1, value], "{term:?} {x} {y}");
            excluded += 1 - at(&bound.facts, value.abs() + 1);
        }
        assert!(excluded > 4000, "{term:?} {excluded}");
    }
}

const SIDE: i64 = 12;

/// A term in three variables. Only with `others` does it divide by anything but the last, plus 1.
fn term(depth: u8, others: bool, random: &mut Rng) -> Expr {
    let Some(depth) = depth.checked_sub(1) else {
        return if random.u8(..5) == 0 { random.i8(-2..4).into() } else { Expr::variable(random.u32(..3)) };
    };
    let ([a, b], divisor) = ([(); 2].map(|()| term(random.u8(..=depth), others, random)), Expr::variable(2) + 1);
    match random.u8(..if others { 11 } else { 8 }) {
        0 => a + b,
        1 => a - b,
        2 => a.with(Operator::Min, b),
        3 | 4 => a % divisor,
        5 => a / &divisor * divisor,
        6 => a / divisor,
        7 => a % 2,
        8 => a % (Expr::variable(1) + 1),
        9 => a.with(Operator::Gcd, b),
        _ => a.under(Operator::Primes(Primes::Factors)),
    }
}

/// Of the solutions (x, p) of "some y below the side has, or every such y has, a random property": how often all were
/// found, and how often a bound lay strictly outside them.
fn compare_with_evaluation(others: bool, rounds: usize) -> [usize; 2] {
    let (mut random, mut counts) = (Rng::with_seed(2), [0; 2]);
    for _ in 0..rounds {
        let (budget, test) =
            (Budget::new(), random.choice([Operator::Equal, Operator::Less, Operator::AtMost]).unwrap());
        let property = term(2, others, &mut random).with(test, term(1, others, &mut random));
        let (is_some, [x, y, p]) = (random.bool(), [0, 1, 2].map(Expr::variable));
        let some = y.less(SIDE).and(&property).exists(1);
        let condition = x.less(SIDE).and(p.less(5)).and(if is_some { some } else { !some });
        let holds = |&[x, p]: &[i64; 2]| (0..SIDE).any(|y| small_value(&property, &[x, y, p]) == Some(1)) == is_some;
        let wanted = Vec::from_iter((0..SIDE).flat_map(|x| (0..5).map(move |p| [x, p])).filter(holds));
        let (mut logic, mut found) = (Logic::new(Numeration::Base(2), 3), Vec::new());
        let mut keep = |point: Vec<IBig>| Ok((found.push([0, 1].map(|at| i64::try_from(&point[at]).unwrap())), true).1);
        let listed = budget.capped(1 << 24, || logic.sure_solutions(&condition, &[0, 2], &mut keep, &budget));
        found.sort_unstable();
        assert!(
            if listed.is_ok() { found == wanted } else { found.iter().all(|it| wanted.contains(it)) },
            "{condition:?}"
        );
        counts[0] += usize::from(listed.is_ok() && logic.reductions.has_split);
        // With the true solutions as the only ones allowed, the wider bound must still have each.
        for point in wanted.iter().step_by(7) {
            let there = x.equals(point[0]).and(p.equals(point[1])).and(&condition);
            if let Ok(suspect) = budget.capped(1 << 22, || logic.suspect(&there, &[0, 2], &budget)) {
                counts[1] += usize::from(!suspect.expect("a solution is a suspect").is_sure);
            }
        }
    }
    counts
}

#[test]
fn a_split_keeps_the_solutions() {
    assert!(compare_with_evaluation(false, 80)[0] > 20);
}

#[test]
fn bounds_lie_on_both_sides_of_the_solutions() {
    assert!(compare_with_evaluation(true, 80)[1] > 20);
}
