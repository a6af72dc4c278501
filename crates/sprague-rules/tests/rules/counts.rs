//! Counts and moves by theorems, proved laws and conjectures, against enumeration.

use sprague::{Basis, Budget, CountQuery, Game, Nimber, Notation, Outcome, Play, Position, Query, Solver, State, UBig};

use crate::game;

const FAR: u64 = 10u64.pow(18);

fn arity(game: &Game) -> usize {
    let Notation::Coordinates(arity) = game.rules().notation() else { panic!("{game}") };
    arity
}

fn state(numbers: &[u64]) -> State {
    if let [heap] = *numbers { heap.into() } else { State::tuple(numbers.iter().copied()) }
}

/// The count and the sum, by asking who wins each position.
fn enumerated(
    solver: &mut Solver,
    game: &Game,
    [first, last]: [u64; 2],
    heaps: usize,
    unordered: bool,
    play: Play,
) -> [UBig; 2] {
    let (width, side, mut tally) = ((heaps * arity(game)) as u32, last + 1 - first, [0u128; 2]);
    for index in 0..side.pow(width) {
        let numbers = Vec::from_iter((0..width).map(|axis| first + index / side.pow(axis) % side));
        let position = numbers.chunks(arity(game)).fold(Position::new(), |sum, part| sum.with(game, state(part)));
        if !unordered || numbers.is_sorted() {
            match solver.winner(&position, Query::new().play(play)) {
                Ok(verdict) if verdict.winner() == Outcome::Second => {
                    tally = [tally[0] + 1, tally[1] + numbers.iter().map(|&it| u128::from(it)).sum::<u128>()];
                }
                result => assert!(result.is_ok() || result.unwrap_err().is_no_position()),
            }
        }
    }
    tally.map(UBig::from)
}

/// Tries small boxes that start near each of `starts`, with up to so many components.
fn agrees(text: &str, starts: &[u64], most_heaps: usize, has_misere: bool) {
    let (budget, mut random) = (Budget::new().with_memory(1 << 29), fastrand::Rng::with_seed(15));
    let (game, mut solver) = (game(text, &budget), Solver::new(&budget));
    for &start in starts.iter().cycle().take(12 * starts.len()) {
        let (heaps, unordered) = (random.usize(1..=most_heaps), random.bool());
        let play = if has_misere && heaps == 1 && random.bool() { Play::Misere } else { Play::Normal };
        let first = start + random.u64(..3);
        let last = first + random.u64(..[60, 30, 12, 6][(heaps * arity(&game)).min(4) - 1]);
        let query = CountQuery::up_to(last).from(first).heaps(heaps).unordered(unordered).sum(true).play(play);
        let what = format!("{text}: {query:?}");
        let count = solver.count_with(&game, query).unwrap_or_else(|error| panic!("{what}: {error}"));
        assert_eq!(count.basis(), Basis::Proved);
        let found = [count.losing().clone(), count.sum().unwrap().clone()];
        assert_eq!(found, enumerated(&mut solver, &game, [first, last], heaps, unordered, play), "{what}");
    }
}

#[test]
fn built_in_heaps_are_counted_by_tables_and_by_theorems() {
    for text in ["nim", "bash:3", "sub:3..7", "sub:1,3,4", "allbut:2,3"] {
        agrees(text, &[0, 1010, FAR], 3, true);
    }
    for text in ["kayles", "ruler", "mock-turtles"] {
        agrees(text, &[0, 1010, FAR], 3, false);
    }
    agrees("kayles", &[0], 1, true);
}

#[test]
fn built_in_pairs_are_counted_by_tables_and_by_theorems() {
    agrees("wythoff", &[0], 2, true);
    agrees("euclid", &[0, 240, FAR], 1, false);
    let budget = Budget::new();
    let mut solver = Solver::new(&budget);
    for (text, play) in [
        ("wythoff", Play::Normal),
        ("wythoff", Play::Misere),
        ("wythoff:3", Play::Normal),
        ("euclid", Play::Normal),
        ("fibonacci", Play::Normal),
        ("fibonacci", Play::Misere),
    ] {
        let game = game(text, &budget);
        let last: u64 = if text.starts_with('w') { 1300 } else { 260 };
        let losing = solver.losing(&game, &[last.into()], play).unwrap();
        for (first, unordered) in [0u64, 1, 2, 100, 450].into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let inside = losing.iter().filter(|pair| pair[0].min(pair[1]) >= first && (!unordered || pair.is_sorted()));
            let query = CountQuery::up_to(last).from(first).unordered(unordered).sum(true).play(play);
            let count = solver.count_with(&game, query).unwrap();
            let wanted = (&inside.clone().count().into(), Some(&inside.flatten().sum::<u64>().into()));
            assert_eq!((count.losing(), count.sum()), wanted, "{text} {play} {first} {unordered}");
        }
    }
}

#[test]
fn rules_are_counted_by_their_proved_laws() {
    agrees("def moves(n): return list(range(n)) + [[a, n - a] for a in range(1, n // 2 + 1)]", &[0, FAR], 3, false);
    agrees("def moves(n): return [n - 1, n // 2] if n else []", &[0, 1 << 50], 3, true);
    agrees(
        "def moves(n):\n    if n % 3 == 1: fail('no')\n    return [n - k for k in (3, 6) if k <= n]",
        &[0, FAR],
        2,
        true,
    );
    agrees("def moves(a, b): return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]", &[0, FAR], 2, true);
    let pour =
        "[(a - 2 * t, b + t) for t in range(1, a // 2 + 1)] + [(a + t, b - 2 * t) for t in range(1, b // 2 + 1)]";
    agrees(&format!("def moves(a, b): return {pour}"), &[0, FAR], 1, false);
}

#[test]
fn a_count_of_moves_is_the_length_of_their_list() {
    let (budget, mut random) = (Budget::new(), fastrand::Rng::with_seed(4));
    let mut solver = Solver::new(&budget);
    // The repeats make the options too many to list, so that they are counted by the law.
    let splits =
        "def moves(n): return [[a, n - 1 - a] for a in range(n)] + [n - 1 for _ in range(n * 4000 if n > 2000 else 0)]";
    for text in ["kayles", "0.07", "sub:5..9", "mock-turtles", "nim", "wythoff", splits] {
        let (game, nim) = (game(text, &budget), game("nim", &budget));
        solver.solve(&Position::new().with(&game, state(&[FAR; 2][..arity(&game)])), Query::new().moves(0)).unwrap();
        for _ in 0..30 {
            let numbers =
                if arity(&game) == 1 { vec![random.u64(..3000)] } else { vec![random.u64(..30), random.u64(..30)] };
            let position = Position::new().with(&game, state(&numbers)).with(&nim, random.u64(..6));
            let counted = solver.solve(&position, Query::new().moves(0).count_moves(true)).unwrap();
            let listed = solver.solve(&position, Query::new().all_moves()).unwrap();
            assert_eq!(counted.winning_moves(), Some(&listed.moves().len().into()), "{text} {numbers:?}");
        }
    }
}

#[test]
fn moves_follow_from_a_conjecture_with_a_parameter() {
    let budget = Budget::new().with_memory(1 << 28);
    let mut solver = Solver::new(&budget);
    let mut only_move = |game: &Game, numbers: [u64; 2], basis| {
        let query = Query::new().conjecture(true).all_moves();
        let answer = solver.solve(&Position::new().with(game, state(&numbers)), query).unwrap();
        assert_eq!((answer.basis(), answer.moves().len()), (basis, 1));
        let left = answer.moves()[0].to().states()[0].coordinates()[0].heap().unwrap().try_into().unwrap();
        (answer.grundy().cloned(), left)
    };
    let bash = game("def moves(n, m): return [(n - k, m) for k in range(1, min(n, m) + 1)]", &budget);
    let modulus = 12_345_678_902;
    assert_eq!(
        only_move(&bash, [FAR, modulus - 1], Basis::Proved),
        (Some(Nimber::from(FAR % modulus)), FAR - FAR % modulus)
    );
    let fraction = game("def moves(n, k): return [(n - t, k) for t in range(1, n // k + 1)] if k else []", &budget);
    for k in [2, 7, 40] {
        // The losing heaps of this game, each from the one before.
        let losing = std::iter::successors(Some(1), |&n: &u64| {
            Some((n + 1) + n / (k - 1)).map(|it| it + u64::from(it % k == 0))
        });
        assert_eq!(Some(only_move(&fraction, [FAR, k], Basis::Conjectured).1), losing.take_while(|&n| n < FAR).last());
    }
}

#[test]
fn laws_of_prime_factors_are_conjectured_unless_proved() {
    let budget = Budget::new().with_steps(1 << 28);
    for (options, statement, value) in [
        ("[d for d in divisors(n) if d < n]", "count_prime_factors(n)", 6u8),
        ("[n - t for t in range(1, n + 1) if gcd(n, t) == 1]", "count_primes_up_to(least_prime_factor(n))", 2),
        ("[n // d for d in (3, 9, 27) if n and n % d == 0]", "valuation(n, 3) % 4", 0),
    ] {
        let pattern = Solver::new(&budget)
            .pattern_of(&game(&format!("def moves(n): return {options}"), &budget), None, Play::Normal)
            .unwrap();
        let heap = State::from(81u64 * 10_007 * 1_000_003);
        assert_eq!(pattern.predict(&heap, &budget).unwrap(), Some(value.into()), "{pattern}");
        assert!(pattern.statement().unwrap().contains(statement), "{pattern}");
        assert_eq!(pattern.basis() == Some(Basis::Proved), !statement.contains("prime"), "{pattern}");
    }
}

#[test]
fn a_conjecture_does_not_count_past_a_bound_of_the_rule() {
    let budget = Budget::new().with_memory(1 << 26);
    let text = "def moves(n): return fail('too big') if n > 1000000000 else [n - len(str(n)[0])][:n]";
    let (game, mut solver) = (game(text, &budget), Solver::new(&budget));
    let mut count = |last: u64| solver.count_with(&game, CountQuery::up_to(last).conjecture(true));
    assert_eq!(*count(1_000_000_000).unwrap().losing(), UBig::from(500_000_000u32));
    assert!(count(FAR).unwrap_err().limit().is_some());
}
