//! Rules that are subtraction games with large amounts, and rules that only nearly are.

use sprague::{Basis, CountQuery, Match, Outcome, Position, Query, UBig};

use super::*;

fn rule(options: &str) -> Game {
    compiled(&format!("def moves(n):\n    return {options}\n"))
}

#[test]
fn a_range_of_amounts_is_solved_and_played_at_any_size() {
    for (options, least, most) in [
        ("range(max(0, n - 1000000000), n)", 1u64, 1_000_000_000u64),
        ("[n - k for k in range(1, min(n, 5000) + 1)]", 1, 5000),
        ("[n - k for k in range(7, 987654321 + 1) if k <= n]", 7, 987_654_321),
        ("range(n - 1000003, max(0, n - pow(10, 15)) - 1, -1)", 1_000_003, 10u64.pow(15)),
    ] {
        let (game, budget, period) = (rule(options), Budget::new().with_steps(STEPS), least + most);
        let pattern = Solver::new(&budget).pattern_of(&game, None, Play::Normal).unwrap();
        assert_eq!(pattern.basis(), Some(Basis::Proved), "{options}");
        assert_eq!(*pattern.period().unwrap().period(), UBig::from(period));
        let count = Solver::new(&budget).count_with(&game, CountQuery::up_to(1000 * period - 1).from(period)).unwrap();
        assert_eq!(*count.losing(), UBig::from(999 * least));
        for heap in [period - 1, period, period + least, 10u64.pow(18)] {
            let (position, value) = (Position::new().with(&game, heap), heap % period / least);
            let answer = Solver::new(&budget).solve(&position, Query::new()).unwrap();
            assert_eq!((answer.grundy(), answer.basis()), (Some(&value.into()), Basis::Proved), "{options}");
            let misere = Solver::new(&budget).winner(&position, Query::new().play(Play::Misere)).unwrap();
            assert_eq!(misere.winner() == Outcome::Second, value == 1);
        }
        let mut play = Match::new(Position::new().with(&game, 5 * period), Play::Normal, &budget);
        assert_eq!(play.legal_moves(3).unwrap().len(), 3);
        assert_eq!(play.read_move(&format!("take {}", most + 1)).unwrap_err().limit(), None);
        let mine = play.read_move(&format!("take {most}")).unwrap();
        play.make(&mine).unwrap();
        assert_eq!(play.choose().unwrap().chosen().notation(), format!("1: {}", 4 * period));
    }
}

#[test]
fn several_ranges_have_the_values_of_the_rule() {
    for (options, name) in [
        ("[n - k for k in range(100, 401) if k <= n and not 150 < k < 300]", "sub:100-150,300-400"),
        ("[n - k for k in [1, 300] if k < n] + [[] for k in [1, 300] if k == n]", "sub:1,300"),
    ] {
        let (game, mut known) = (rule(options), HashMap::new());
        assert_eq!(game.as_built_in().map(Game::to_string).as_deref(), Some(name));
        let table = Solver::new(&Budget::new()).values(&game, &[1500u16.into()], Play::Normal).unwrap();
        assert!(table.iter().flatten().map(u64::from).eq((0..=1500).map(|n| searched(&game, &n.into(), &mut known))));
    }
}

#[test]
fn a_rule_that_differs_at_one_far_move_is_no_subtraction_game() {
    let with = |line: &str| {
        let start = "def moves(n):\n    out = [n - k for k in range(1, min(n, 1000000000) + 1)]\n";
        compiled(&format!("{start}    {line}\n    return out\n"))
    };
    assert!(with("if n == 5000000000: out.append(n - 1)").as_built_in().is_some());
    for last in ["0", "n", "n + 1", "-1", "n - 1000000001", "[1, n - 2]", "WIN", "n // 0", "fail('no')"] {
        assert!(with(&format!("if n == 5000000000: out.append({last})")).as_built_in().is_none(), "{last}");
    }
    for options in [
        "range(max(1, n - 1000000000), n)",
        "range(n - 1000000000, n)",
        "range(max(0, n - 1000000000), n + 1)",
        "range(max(0, n - 1000000000), n, 2)",
        "range(max(0, n - 1000000000 - int(n > 5000000000)), n)",
        "range(max(0, n - 1000000000), n) if n != pow(10, 15) else []",
        "[m for m in range(max(0, n - 1000000000), n) if m != 4000000000]",
        "range(n - 1000000000)",
    ] {
        assert!(rule(options).as_built_in().is_none(), "{options}");
    }
}

#[test]
fn claims_about_large_amounts_are_decided() {
    let decide = |options: &str, text: &str| {
        let (game, budget) = (rule(options), Budget::new().with_steps(1 << 31));
        Solver::new(&budget).prove(&game, &claim(&game, Subject::Values, Play::Normal, text)).map(|it| it.is_proved())
    };
    let options = "range(max(0, n - 1000000000), n)";
    assert!(!decide(options, "n").unwrap());
    for text in ["n % 1000000001", "n % (pow(10, 9) + 1)", "max(0, n % 1000000001)"] {
        assert!(decide(options, text).unwrap(), "{text}");
    }
    let game = rule(options);
    for (text, least) in [("n % 1000000002", 1_000_000_001u64), ("n % 1000000001 % 999999999", 999_999_999)] {
        let proof = Solver::new(&Budget::new()).prove(&game, &claim(&game, Subject::Values, Play::Normal, text));
        assert_eq!(proof.unwrap().counterexample(), Some(&least.into()), "{text}");
    }
    // This claim is false, but it holds at the first heap that the lemmas leave open, so there is no verdict.
    let far = "n % 1000000001 if n < pow(10, 12) else 999999001";
    assert!(decide(options, far).is_err());
    // Its period is far too long for a table, so the prover keeps it.
    assert!(decide("[n - k for k in [1, 1000000001] if k <= n]", "n % 2").unwrap());
}

#[test]
fn a_period_too_long_to_read_is_proved_as_it_prints() {
    let options = "[n - k for k in range(1000, 4001) if k <= n and not 1500 < k < 3000]";
    for game in [rule(options), "sub:1000-1500,3000-4000".parse().unwrap()] {
        let budget = Budget::new();
        let printed = Solver::new(&budget).pattern_of(&game, None, Play::Normal).unwrap().claim().unwrap();
        let is_proved = |text: &str| {
            let proof = Solver::new(&budget).prove(&game, &claim(&game, Subject::Values, Play::Normal, text));
            proof.is_ok_and(|proof| proof.is_proved())
        };
        assert!(is_proved(&printed) && !is_proved(&printed.replace("2][", "1][")), "{game}");
    }
}

#[test]
fn a_rule_that_is_a_built_in_game_on_heaps_keeps_its_own_moves_below_zero() {
    let splits = "[n - k for k in [1, 3] if k <= n] + [[a, n - 1 - a] for a in range(1, n - 1)]";
    for on_heaps in ["range(max(0, n - 300), n)", splits] {
        let game = rule(&format!("[n] if n == -9 else [n + 1, 7] if n < 0 else {on_heaps}"));
        let (budget, mut known) = (Budget::new(), HashMap::new());
        let family = game.starting("s", vec!["n".into()], |at, _| Ok(vec![(at[0].index().unwrap() as i64 - 8).into()]));
        let table = Solver::new(&budget).values(&family, &[12u8.into()], Play::Normal).unwrap();
        assert!(game.as_built_in().is_some());
        for (heap, listed) in (-8i64..=4).zip(table.iter().flatten()) {
            let value = searched(&game, &heap.into(), &mut known);
            let answer = Solver::new(&budget).solve(&Position::new().with(&game, heap).with(&game, 0), Query::new());
            assert_eq!(
                (answer.unwrap().grundy(), u64::from(listed)),
                (Some(&value.into()), value),
                "{on_heaps}, {heap}"
            );
        }
        let looping = Solver::new(&budget).winner(&Position::new().with(&game, -9), Query::new());
        assert_eq!(looping.unwrap().winner(), Outcome::Draw);
    }
}
