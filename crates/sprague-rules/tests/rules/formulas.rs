//! Short formulas that the plain enumeration of terms does not reach.

use fastrand::Rng;
use sprague::{Basis, Budget, Game, Pattern, Play, Position, Query, Solver, State};

fn law(options: &str) -> (Game, Pattern) {
    let game = crate::compiled(&format!("moves = lambda {options}"));
    let pattern = Solver::new(&Budget::new()).pattern_of(&game, None, Play::Normal).unwrap();
    (game, pattern)
}

fn predict(pattern: &Pattern, state: &State) -> u64 {
    pattern.predict(state, &Budget::new()).unwrap().unwrap().try_into().unwrap()
}

#[test]
fn a_formula_has_the_values_of_a_search() {
    let (budget, mut random) = (Budget::new(), Rng::with_seed(1));
    for (options, tops, words) in [
        ("n: [n - k for k in (1, 2) if k < n]", &[500][..], "g(n) = (n - 1) % 3,"),
        ("n: [n - k for k in (3, 4, 5, 6, 7) if k <= n - 8]", &[500], "(n + 2) % 10 // 3"),
        ("n: [n - k for k in (1, 3, 4) if k <= n < 30]", &[40], "][n] if n < 30"),
        (
            "n, low, high: [(n - k, low, high) for k in range(low, min(n, high) + 1)] if low else fail('no move')",
            &[300, 20, 40],
            "0 if high < low else n % (low + high) // low",
        ),
        (
            "a, b: [(a - k, b) for k in (1, 4, 9) if k <= a] + ([(a - b, b - 1)] if a >= b > 0 else []) if a < 10 and b < 9 else []",
            &[12, 12],
            "][9 * a + b] if a < 10 and b < 9",
        ),
    ] {
        let ((game, pattern), mut solver) = (law(options), Solver::new(&budget));
        assert!(pattern.to_string().contains(words), "{pattern}");
        for _ in 0..100 {
            let point = Vec::from_iter(tops.iter().map(|&top| random.u64(1..top)));
            let state = if let [heap] = point[..] { heap.into() } else { State::tuple(point) };
            let answer = solver.solve(&Position::new().with(&game, state.clone()), Query::new()).unwrap();
            assert_eq!(answer.grundy(), Some(&predict(&pattern, &state).into()), "{state}: {pattern}");
        }
    }
}

#[test]
fn values_may_depend_only_on_the_number_of_prime_factors() {
    let (_, pattern) = law("n: [[a, b] for all in [[d for d in range(2, n) if n % d == 0]] for a in all for b in all]");
    assert!(pattern.statement().unwrap().len() < 160, "{pattern}");
    // A heap is like its number of factors, which a move replaces by any two smaller numbers from 1.
    let mut values = vec![0u64];
    for factors in 1..60 {
        let is_option = |value: &u64| values[1..].iter().any(|it| values[1..].contains(&(it ^ value)));
        values.push((0..).find(|value| !is_option(value)).unwrap());
        assert_eq!(predict(&pattern, &(3u64 << (factors - 1)).into()), values[factors], "{factors}: {pattern}");
    }
}

#[test]
fn losing_triples_may_fall_into_two_cases() {
    let (_, pattern) =
        law("x, y, z: [(u, y, z) for u in range(x)] + [(x, u, z) for u in range(y)] + [(x, y, u) for u in range(z)] \
         + ([(x + y, 0, z)] if min(x, y) > 1 else []) + ([(x + z, y, 0)] if min(x, z) > 1 else []) \
         + ([(x, y + z, 0)] if min(y, z) > 1 else [])");
    assert!(pattern.basis() == Some(Basis::Proved) && pattern.statement().unwrap().len() < 200, "{pattern}");
}
