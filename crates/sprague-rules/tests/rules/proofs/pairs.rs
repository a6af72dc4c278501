//! Variants of Wythoff's game, whose laws are substitutions or rays: each law and its claim against a plain table.

use sprague::{Basis, Kind};

use super::*;

const SIDE: usize = 150;

/// A move takes k from one heap and l from the other, where a condition holds.
fn check(condition: &str, holds: fn(usize, usize) -> bool, kind: Kind) {
    let takes = "for k in range(a + 1) for l in range(b + 1) if k + l > 0";
    let game = compiled(&format!("def moves(a, b):\n    return [(a - k, b - l) {takes} and ({condition})]"));
    let budget = Budget::new().with_steps(1 << 30);
    let pattern = Solver::new(&budget).pattern_of(&game, Some(Subject::Outcomes), Play::Normal).unwrap();
    assert_eq!((pattern.kind(), pattern.basis()), (kind, Some(Basis::Proved)), "{pattern}");
    let claimed = compiled(&format!("def moves(a, b):\n    return [] if {} else [WIN]", pattern.claim().unwrap()));
    let mut losing = Vec::new();
    for (a, b) in (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)) {
        let is_option = |&(x, y): &(usize, usize)| y <= b && holds(a - x, b - y);
        let (loses, position) = (!losing.iter().any(is_option), state(&[a.into(), b.into()]));
        losing.extend(loses.then_some((a, b)));
        assert_eq!(
            pattern.predict(&position, &Budget::new()).unwrap(),
            Some(u8::from(!loses).into()),
            "{a}, {b}: {pattern}"
        );
        if loses || (a + b) % 41 == 0 {
            assert_eq!(options(&claimed, &position).unwrap().is_empty(), loses, "{a}, {b}: {pattern}");
        }
    }
}

#[test]
fn pairs_that_spell_themselves_out() {
    let holds = |k: usize, l: usize| if k == 0 || l == 0 { (k + l).is_multiple_of(2) } else { k.abs_diff(l) < 3 };
    check("(k + l) % 2 == 0 if k == 0 or l == 0 else -3 < k - l < 3", holds, Kind::Automatic);
}

#[test]
fn heaps_with_letters_of_their_own() {
    check("k == 0 or l == 0 or k <= l < k + 2", |k, l| k == 0 || l == 0 || (k..k + 2).contains(&l), Kind::Automatic);
}

#[test]
fn pairs_along_steep_rays() {
    let holds = |k: usize, l: usize| {
        if k == 0 || l == 0 { l % 2 != 1 && (l > 0 || k % 2 == 1) } else { k.max(l) <= 5 * k.min(l) }
    };
    check("l % 2 == 0 if k == 0 else k % 2 == 1 if l == 0 else k <= 5 * l and l <= 5 * k", holds, Kind::Piecewise);
}
