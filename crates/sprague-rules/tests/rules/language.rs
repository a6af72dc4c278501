//! Rules mean what they would in Python, or are refused; and none outruns a limit.

use sprague::{Budget, Limit, Play, Position, Query, Result, Solver, State};

fn budget() -> Budget {
    Budget::new().with_steps(1 << 27).with_memory(1 << 25)
}

/// What `x` is after the statements, as text.
fn run(statements: &str) -> Result<String> {
    let body = statements.replace('\n', "\n    ");
    let (text, budget) =
        (format!("def moves(n):\n    if n != 1: return []\n    {body}\n    return [str(x)]"), budget());
    let game = sprague_rules::compile("r.star", &text, &[], &budget)?;
    let answer = Solver::new(&budget).solve(&Position::new().with(&game, 1), Query::new())?;
    Ok(answer.moves()[0].to().to_string())
}

fn table(text: &str, last: u32, budget: &Budget) -> Result<Vec<Option<u32>>> {
    let game = sprague_rules::compile("r.star", text, &[], budget)?;
    Ok(Solver::new(budget).values(&game, &[last.into()], Play::Normal)?.iter().collect())
}

#[test]
fn results_are_those_of_python() {
    for (statements, wanted) in [
        ("x = [True == 1, (1 > 0) in (1, 5), [False] == [0], {1: 2}[True], [5, 6][n > 0]]", "[True, True, True, 2, 6]"),
        ("x = [type(n) == int, type(n) == 'int', type('') == str, type(n) == bool]", "[True, True, True, False]"),
        ("x = set(); x.update(k for k in (1, 2, 3, 5) if k - 1 not in x)", "set([1, 3, 5])"),
        ("x = set([1, 2, 3]); x.difference_update(k for k in (3, 2) if k + 1 not in x)", "set([1])"),
        ("x = [1, 2, 2]; x.sort(key=lambda k: -x.count(k))", "[1, 2, 2]"),
        ("x = list(filter(None, [0, 1, 0, 2]))", "[1, 2]"),
        ("x = set([1]); t = x; t |= set([2]); t -= set([1])", "set([2])"),
        ("x = [1]; t = x; t *= 2; t += (3,)", "[1, 1, 3]"),
        ("x = {1: 2, 3: 4}.popitem()", "(3, 4)"),
        ("d, x = {1: 0, 2: 0}, []\nfor k, v in d.items():\n  d[2] = 7\n  x.append(v)", "[0, 7]"),
        ("x = f'{n!r}{n!s}{-True}'", "11-1"),
        ("x = [1, 1, 1]\nfor i, v in enumerate(x):\n  x[(i + 1) % 3] += v", "[4, 2, 3]"),
        ("x = [f() for f in [lambda: k for k in range(3)]]", "[2, 2, 2]"),
        ("def f(k): return k and k + f(k - 1)\nx = f(990)", "490545"),
        ("x = [1 << 31, -7 // 2, -7 % 3, -1 >> 200, sum(map(int, str(1234)))]", "[2147483648, -4, 2, -1, 10]"),
    ] {
        assert_eq!(run(statements).unwrap(), wanted, "{statements}");
    }
}

#[test]
fn iterators_and_views_are_lazy_and_in_a_star_file_also_serve_as_lists() {
    for (statements, wanted) in [
        ("z = zip([1], [2])\nx = list(z) + list(z)", "[(1, 2)]"),
        ("x = [[1] == reversed([1]), {1: 0, 2: 0}.keys() == {2: 0, 1: 0}.keys()]", "[False, True]"),
        ("d = {}\nk = d.keys()\nd[1] = 1\nx = len(k)", "1"),
        ("x = []\nfor m in filter(lambda m: len(x) < 2, range(5)):\n  x.append(m)", "[0, 1]"),
        ("x = []\nmap(x.append, [1])", "[]"),
        ("a = [1]\nz = map(abs, a)\na.append(2)\nx = sum(z)", "3"),
        (
            "z = map(abs, [-1, 2])\nx = [len(z), z[1], z[:1] + {3: 4}.keys(), list(set([5, 2]))]",
            "[2, 2, [1, 3], [5, 2]]",
        ),
    ] {
        assert_eq!(run(statements).unwrap(), wanted, "{statements}");
    }
}

#[test]
fn a_wrong_margin_is_refused_at_its_line() {
    for (statements, help) in
        [("if n:\n    x = 1\n\tx = 2", "spaces alone"), ("if n:\n    x = 1\n  x = 2", "line it up")]
    {
        let error = run(statements).unwrap_err();
        assert!(error.limit().is_none() && error.to_string().starts_with("r.star:5"), "{error}");
        assert!(error.help().is_some_and(|own| own.contains(help)), "{statements}: {error:?}");
    }
}

#[test]
fn an_iterator_at_the_top_of_the_file_serves_every_call() {
    let text = "STEPS = map(abs, [-1, 2])\ndef moves(n): return [n - k for k in STEPS if k <= n]";
    assert_eq!(table(text, 3, &budget()).unwrap(), [0, 1, 2, 0].map(Some));
    let error = table("SEEN = []\ndef moves(n): return SEEN.append(n)", 3, &budget()).unwrap_err();
    assert!(error.help().unwrap().contains("no cache"));
}

#[test]
fn length_costs_no_stack_and_depth_is_refused() {
    let branches: String = (2..5000).map(|k| format!("elif n == {k}:\n  x = 0\n")).collect();
    assert_eq!(run(&format!("if n == 0:\n  x = 0\n{branches}else:\n  x = 7")).unwrap(), "7");
    assert_eq!(run(&format!("x = (0\n{})", "+ 1\n".repeat(20_000))).unwrap(), "20000");
    assert_eq!(run(&format!("x = {}5", "0 if n > 1 else ".repeat(5000))).unwrap(), "5");
    assert_eq!(run(&format!("x = {}1{}", "(".repeat(140), ")".repeat(140))).unwrap(), "1");
    for (open, close) in [("(", ")"), ("[", "]"), ("not ", ""), ("", "[:]"), ("lambda: ", ""), ("abs(", ")")] {
        let error = run(&format!("x = {}[]{}", open.repeat(5000), close.repeat(5000))).unwrap_err();
        assert!(error.to_string().contains("at most 150 levels"), "{error}");
    }
    let nested = format!("def f(k): return {}f(k){}\nx = f(0)", "[".repeat(140), "]".repeat(140));
    assert!(run(&nested).unwrap_err().to_string().contains("too deeply"));
}

#[test]
fn values_that_grow_stop_at_a_limit() {
    let limit = |statements: &str| {
        let error = run(statements).unwrap_err();
        error.limit().unwrap_or_else(|| panic!("{statements}: {error}"))
    };
    for (start, step, wanted) in [
        ("3", "x = x * x", Limit::Method),
        ("3", "x <<= 1 << 20", Limit::Method),
        ("3", "x = x * 3", Limit::Steps),
        ("[1]", "x += x[:]", Limit::Memory),
        ("'ab'", "x = x.replace('a', x)", Limit::Memory),
        ("{}", "x[i] = i", Limit::Memory),
        ("[]", "x = [x]", Limit::Memory),
        ("0", "x = lambda y=x: y", Limit::Memory),
    ] {
        assert_eq!(limit(&format!("x = {start}\nfor i in range(10000000):\n  {step}")), wanted, "{step}");
    }
    let shared = "a, b = (1,), (1,)\nfor i in range(30):\n  a, b = (a, a), (b, b)\n";
    for last in ["x = a == b", "x = {a: 1}", "x = a", "x = 0\nreturn [a]"] {
        assert_ne!(limit(&format!("{shared}{last}")), Limit::Method, "{last}");
    }
    assert_eq!([limit("x = [0] * 2000000000"), limit("x = sum(range(50000000))")], [Limit::Memory, Limit::Steps]);
}

#[test]
fn what_is_freed_does_not_count_against_the_memory() {
    assert_eq!(run("for i in range(200):\n  x = len([0] * 100000)").unwrap(), "100000");
    let circular = "def moves(n):\n    x = [0] * 100000\n    x.append(x)\n    return [n - 1][:n]";
    assert_eq!(table(circular, 100, &budget()).unwrap()[100], Some(0));
}

#[test]
fn play_below_0_is_warned_of_and_an_endless_fall_is_ended() {
    let budget = Budget::new().with_steps(1 << 27);
    table("def moves(n): return [n - 1, n - 3] if n > 0 else []", 5, &budget).unwrap();
    let warnings = budget.take_warnings();
    assert!(warnings.len() == 1 && warnings[0].contains("1 -> -2"), "{warnings:?}");
    let error = table("def moves(n): return [n - 1, n - 3]", 20, &budget).unwrap_err();
    assert!(error.limit() == Some(Limit::Method) && error.help().unwrap().contains("0 -> -1"), "{error:?}");
    assert_eq!(table("def moves(n): return [n - 1] if n > -100001 else []", 1, &budget).unwrap(), [Some(1), Some(0)]);
}

#[test]
fn a_rule_made_on_one_thread_runs_on_another() {
    let text = "T = {'a': ['b'], 'b': []}\ndef moves(s): return T[s]";
    let game = crate::compiled_within(text, &budget());
    let solve = move || Solver::new(&budget()).solve(&Position::new().with(&game, State::from("a")), Query::new());
    assert_eq!(std::thread::spawn(move || solve().unwrap().moves().len()).join().unwrap(), 1);
}
