//! The arguments beyond automata: on random rules against brute force, and on rules that break one condition far out.

use fastrand::Rng;
use sprague_logic::formula::Expr;
use sprague_logic::prove::{Certificate, Content, Prover, Ruling, Stated};

use super::*;

/// Whether the kernel proves a claim of a game whose coordinates fall in sum, with no search to catch it out first.
fn is_proved(game: &Game, of: Subject, text: &str) -> bool {
    let (budget, Content::Expression(_, expression)) =
        (Budget::new().with_steps(STEPS), claim(game, of, Play::Normal, text).content)
    else {
        unreachable!()
    };
    let stated =
        Stated { expression: &*expression, of, is_statement: false, is_list: false, play: Play::Normal, from: 0 };
    let measure = vec![Expr::coordinates(stated.arity()).into_iter().reduce(|a, b| a + b).unwrap()];
    let ruling = Prover::new(game.rules().source().unwrap().program().unwrap(), &budget).and_then(|mut prover| {
        let law = stated.law(Some(prover.rule()), &budget)?;
        prover.prove(&law, &Certificate { measure, witness: None }, &budget)
    });
    matches!(ruling, Ok(Ruling::Proved(_)))
}

/// How many of the claims of who loses are proved. Each of those must be true below `side`.
fn count_proved(rule: &str, claims: &[String], side: u32) -> usize {
    let (game, mut known) = (compiled(rule), HashMap::new());
    let is_true = |text: &&String| {
        let Content::Expression(_, expression) = claim(&game, Subject::Outcomes, Play::Normal, text).content else {
            unreachable!()
        };
        let seconds = if game.coordinate_names().len() == 1 { 0..1 } else { 0..side };
        for (a, b) in (0..side).flat_map(|a| seconds.clone().map(move |b| (a, b))) {
            let state = if seconds.len() == 1 { State::from(a) } else { (a, b).into() };
            let claimed = expression.value(state.coordinates(), None, &Budget::new()).unwrap();
            assert_eq!(claimed.is_zero(), searched(&game, &state, &mut known) == 0, "{rule}\n{text} at {state}");
        }
        true
    };
    claims.iter().filter(|text| is_proved(&game, Subject::Outcomes, text)).filter(is_true).count()
}

#[test]
fn a_law_that_divides_by_a_parameter_is_true_if_it_is_proved() {
    let mut proved = 0;
    for seed in cases(12) {
        let mut random = Rng::with_seed(seed);
        let [(a, b), (c, d)] = [(random.u8(..2), random.u8(1..3)), (random.u8(1..3), random.u8(2..4))];
        let rule =
            format!("def moves(n, m): return [(n - k, m) for k in range({a} * m + {b}, {c} * m + {d} + 1) if k <= n]");
        let claims =
            [(0, 0), (1, 0), (0, 1)].map(|(e, f)| format!("n % ({} * m + {}) < {a} * m + {}", a + c, b + d + e, b + f));
        proved += count_proved(&rule, &claims, 30);
    }
    assert_eq!(proved, cases(12).count());
}

#[test]
fn a_law_of_a_bounded_rule_is_true_if_it_is_proved() {
    let tests =
        ["is_prime(k)", "n % k == 0", "gcd(n, k) == 1", "n // k == 1", "k * k <= n", "isqrt(k) < 2", "k == 1", "k < n"];
    let (claims, mut proved) =
        (["n % 2 == 0", "n % 4 == 0", "n == 0", "n == 0 or n % 2 == 1", "n % 3 == 0"].map(String::from), 0);
    for seed in cases(30) {
        let mut random = Rng::with_seed(seed);
        let [p, q, joint] =
            [&tests[..], &tests, &["and", "or", "and not"]].map(|all| random.choice(all).unwrap().to_owned());
        proved += count_proved(
            &format!("def moves(n): return [n - k for k in range(1, n + 1) if {p} {joint} {q}]"),
            &claims,
            150,
        );
    }
    assert!(proved >= 8, "{proved}");
}

#[test]
fn a_law_that_compares_squares_is_true_if_it_is_proved() {
    let rule = "def moves(a, b): return [(u, b) for u in range(a)] + [(a, v) for v in range(b)] + [(a - k, b - k) for k in range(1, min(a, b) + 1)]";
    let claim = |[p, q]: [u8; 2]| {
        let (x, d) = ("min(a, b)", "abs(a - b)");
        format!(
            "{x} * {x} <= {x} * {d} + {d} * {d} and ({x} + {p}) * ({x} + {p}) >= ({x} + {p}) * {d} + {q} * {d} * {d}"
        )
    };
    assert_eq!(count_proved(rule, &[[1, 1], [2, 1], [0, 1]].map(claim), 40), 1);
}

#[test]
fn one_far_exception_defeats_each_argument() {
    let bash = |test: &str| {
        compiled(&format!("def moves(n, m): return [(n - k, m) for k in range(1, min(n, m) + 1) if {test}]"))
    };
    assert!(is_proved(&bash("True"), Subject::Values, "n % (m + 1)"));
    for test in [
        "m != 10 ** 12 or k > 1",
        "n != 10 ** 12 + 1",
        "k < 10 ** 12",
        "n // (m + 1) != 10 ** 12",
        "m < 10 ** 9 or k != m - 7",
    ] {
        assert!(!is_proved(&bash(test), Subject::Values, "n % (m + 1)"), "{test}");
    }
    let growing =
        compiled("def moves(n, m): return [(n - k, m - int(n == 10 ** 12)) for k in range(1, min(n, m) + 1)]");
    assert!(!is_proved(&growing, Subject::Values, "n % (m + 1)"));

    let takes = |test: &str| compiled(&format!("def moves(n): return [n - k for k in range(1, n + 1) if {test}]"));
    assert!(is_proved(&takes("k == 1 or is_prime(k)"), Subject::Values, "n % 4"));
    for more in [
        "is_prime(k + 1) and k > 10 ** 12",
        "k * k == 16 * 10 ** 24",
        "n % k == 0 and k > 10 ** 12",
        "gcd(n, k) > 10 ** 12",
    ] {
        assert!(!is_proved(&takes(&format!("k == 1 or is_prime(k) or {more}")), Subject::Values, "n % 4"), "{more}");
    }
    assert!(!is_proved(&takes("(k == 1 or is_prime(k)) and (n < 10 ** 12 or n % k)"), Subject::Values, "n % 4"));
    let divisors = compiled("def moves(n): return [n - d for d in divisors(n) if d < n]");
    assert!(is_proved(&divisors, Subject::Values, "valuation(n, 2)"));
    assert!(!is_proved(&divisors, Subject::Values, "min(valuation(n, 2), 50)"));
}

#[test]
fn a_rule_has_a_code_only_if_it_has_all_its_moves_and_no_more() {
    let flaws = [
        "if n == 10 ** 12: out.append(n - 9)",
        "if n == 10 ** 12: out = []",
        "if n > 10 ** 12: out.append([1, 1, n - 2])",
        "if n == 10 ** 12: out.append(WIN)",
        "if n == 10 ** 12: out.append([n + 1, -1])",
        "if n == 10 ** 12: fail('no')",
        "if n == 0: out.append([])",
        "out += [n - 2000] if n >= 2000 and n % 2 else []",
    ];
    for seed in cases(24) {
        let mut random = Rng::with_seed(seed);
        let digits = [4 + random.u8(..4), random.u8(..8), random.u8(1..8)];
        let mut rule = "def moves(n):\n    out = []\n".to_owned();
        for (take, digit) in (1..).zip(digits) {
            let least = u8::from(digit & 3 != 3 || random.bool());
            let lines = [
                format!("if n == {take}: out.append({})", ["0", "[]"][random.usize(..2)]),
                format!("if n > {take}: out.append(n - {take})"),
                format!("out += [[i, n - {take} - i] for i in range({least}, n - {take})]"),
            ];
            rule.extend((0..3).filter(|bit| digit >> bit & 1 == 1).map(|bit| format!("    {}\n", lines[bit])));
        }
        let (game, mut known) = (compiled(&format!("{rule}    return out")), HashMap::new());
        assert_eq!(
            game.as_built_in().map(Game::to_string),
            Some(format!("0.{}{}{}", digits[0], digits[1], digits[2])),
            "{rule}"
        );
        let table = Solver::new(&Budget::new()).values(&game, &[60u8.into()], Play::Normal).unwrap();
        assert!(
            table.iter().flatten().map(u64::from).eq((0..=60).map(|n| searched(&game, &n.into(), &mut known))),
            "{rule}"
        );
        let flaw = flaws[seed as usize % flaws.len()];
        assert!(compiled(&format!("{rule}    {flaw}\n    return out")).as_built_in().is_none(), "{rule}{flaw}");
    }
}

fn decide(game: &Game, text: &str, play: Play) -> Result<Proof> {
    let budget = Budget::new().with_steps(1 << 30);
    Solver::new(&budget).prove(game, &sprague::statement(game, text, &budget)?.play(play))
}

#[test]
fn a_statement_about_far_heaps_is_decided_as_the_period_says() {
    let mut verdicts = [0; 2];
    for seed in cases(24) {
        let mut random = Rng::with_seed(seed);
        let takes = [(); 3].map(|()| random.u32(1..7));
        let (game, mut known) =
            (compiled(&format!("def moves(n): return [n - k for k in {takes:?} if k <= n]")), HashMap::new());
        let g = Vec::from_iter((0..400).map(|n| searched(&game, &n.into(), &mut known)));
        let step = random.usize(1..12);
        let (text, holds): (_, &dyn Fn(usize) -> bool) = match seed % 3 {
            0 => (format!("g(n + {step}) == g(n)"), &|n| g[n + step] == g[n]),
            1 => (format!("not (loses(n) and loses(n - {step}))"), &|n| g[n] + g[n - step] > 0),
            _ => (format!("any(loses(n + k) for k in range({step}))"), &|n| g[n..n + step].contains(&0)),
        };
        let proof = decide(&game, &format!("n < 10 ** 12 or {text}"), Play::Normal).unwrap();
        assert_eq!(proof.is_proved(), (100..380).all(holds), "{takes:?} {text}");
        verdicts[usize::from(proof.is_proved())] += 1;
    }
    assert!(verdicts[0] > 3 && verdicts[1] > 3, "{verdicts:?}");
}

#[test]
fn a_statement_asks_only_about_positions_that_have_a_value() {
    let bash = compiled("def moves(n): return [n - k for k in (1, 2) if k <= n]");
    assert!(decide(&bash, "loses(n) == (g(n) == 1)", Play::Misere).unwrap().is_proved());
    assert!(decide(&bash, "g(n - 3) == g(n)", Play::Normal).unwrap_err().to_string().contains("-3 is no position"));
    assert!(decide(&bash, "n != 10 ** 12 or g(-n) < 9", Play::Normal).is_err());
    assert_eq!(
        decide(&bash, "n != 10 ** 12 or g(5) == 0", Play::Normal).unwrap().counterexample(),
        Some(&10u64.pow(12).into())
    );
    let refusing = compiled("def moves(n): return fail('no') if n > 10 ** 12 else [n - 1] if n else []");
    assert!(decide(&refusing, "g(n) < 2", Play::Normal).unwrap().is_proved());
    assert!(decide(&refusing, "g(n + 1) < 2", Play::Normal).is_err());
}

#[test]
fn a_law_may_call_the_true_values() {
    let half = compiled("def moves(n): return [n // 2] if n else []");
    let verdict =
        |text| Solver::new(&Budget::new()).prove(&half, &claim(&half, Subject::Values, Play::Normal, text)).unwrap();
    assert!(verdict("1 - g(n // 2) if n else 0").is_proved());
    assert!(!verdict("1 - g(n // 2) + int(n == 10 ** 12) if n else 0").is_proved());
}

#[test]
fn a_given_measure_is_checked_and_recorded() {
    // Play moves towards 1000 from either side.
    let game = compiled("def moves(n): return [] if n == 1000 else [n - 1] if n > 1000 else [n + 1]");
    let budget = Budget::new().with_steps(1 << 30);
    let with = |measure| {
        let claim = sprague::measured(&game, claim(&game, Subject::Values, Play::Normal, "n % 2"), measure, &budget)?;
        Solver::new(&budget).prove(&game, &claim)
    };
    assert_eq!(with("(0, abs(n - 1000))").unwrap().record().measure(), Some("(0, abs(n - 1000))"));
    assert!(with("n").unwrap_err().to_string().contains("no measure"));
}

#[test]
fn a_far_exception_among_very_many_moves_is_read() {
    for far in ["10**18", "2**59", "2**62"] {
        let game = compiled(&format!("def moves(n): return [k for k in range(n) if n != {far} or k != 7]"));
        assert!(!is_proved(&game, Subject::Values, "n") && is_proved(&game, Subject::Outcomes, "n == 0"));
    }
}
