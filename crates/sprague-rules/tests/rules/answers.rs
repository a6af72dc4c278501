//! Rules from their text to their answers.

use std::collections::HashMap;

use sprague::{Answer, Batch, Budget, Error, Limit, Outcome, Play, Position, Query, Reader, Result, Solver};

fn budget() -> Budget {
    Budget::new().with_steps(1 << 26).with_memory(1 << 26)
}

/// Solves `position`, in which the game `r` is the rule and `r:k=3` sets a parameter.
fn solve(text: &str, position: &str, play: Play) -> Result<Answer> {
    let budget = budget();
    let rule = |name: &str| {
        let settings = Vec::from_iter(name.strip_prefix("r:").and_then(|setting| setting.split_once('=')));
        (name == "r" || !settings.is_empty()).then(|| sprague_rules::compile("r.star", text, &settings, &budget))
    };
    let position = Reader::new(&budget).with_games(rule).position(&[position])?;
    Solver::new(&budget).solve(&position, Query::new().play(play).all_moves())
}

fn moves(text: &str, position: &str) -> Vec<String> {
    solve(text, position, Play::Normal).unwrap().moves().iter().map(|one| one.to().to_string()).collect()
}

fn failure(text: &str, position: &str) -> Error {
    solve(text, position, Play::Normal).unwrap_err()
}

#[test]
fn rules_agree_with_built_in_games() {
    let kayles = "def moves(n): return [[a, n - t - a] for t in [1, 2] for a in range(n - t + 1)]";
    let wythoff = "def moves(a, b): return [(a - s, b - t) for s in range(a + 1) for t in range(b + 1) \
                   if s + t > 0 and (s == t or s * t == 0)]";
    let mut random = fastrand::Rng::with_seed(1);
    for (text, name, play) in (0..60).map(|case| {
        let (text, name) = [(kayles, "kayles"), (wythoff, "wythoff")][case % 2];
        (text, name, [Play::Normal, Play::Misere, Play::Misere][case % 3])
    }) {
        let numbers = format!("{} {} + nim {}", random.u8(..9), random.u8(..9), random.u8(..4));
        let [ours, theirs] = ["r", name].map(|game| {
            let answer = solve(text, &format!("{game} {numbers}"), play).unwrap();
            let mut moves: Vec<_> = answer.moves().iter().map(|one| (one.component(), one.to().clone())).collect();
            moves.sort();
            (answer.winner(), answer.grundy().cloned(), moves)
        });
        assert_eq!(ours, theirs, "{name} {numbers} {play}");
    }
}

/// For each state, its options; `None` wins outright.
type Table = Vec<Vec<Option<Vec<usize>>>>;

/// The winning moves of a sum by the definition, and whether the mover wins.
fn plain(table: &Table, sum: &[usize], play: Play, known: &mut HashMap<Vec<usize>, bool>) -> (Vec<usize>, bool) {
    let mut winning = Vec::new();
    for (index, &state) in sum.iter().enumerate() {
        for option in &table[state] {
            let wins = option.as_ref().is_none_or(|parts| {
                let mut after = [&sum[..index], &sum[index + 1..], parts].concat();
                after.sort_unstable();
                let reply = known.get(&after).copied().unwrap_or_else(|| plain(table, &after, play, known).1);
                known.insert(after, reply);
                !reply
            });
            winning.extend(wins.then_some(index));
        }
    }
    let over = sum.iter().all(|&state| table[state].is_empty());
    let wins = !winning.is_empty() || (over && play == Play::Misere);
    (winning, wins)
}

#[test]
fn wins_splits_and_copies_follow_the_definition() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..300 {
        let mut table: Table = vec![Vec::new()];
        for state in 1..6 {
            let mut option = || match random.u8(..8) {
                0 => None,
                1 if state < 4 => Some(vec![random.usize(..state); random.usize(..6)]),
                kind => Some((0..1 + kind / 6).map(|_| random.usize(..state)).collect()),
            };
            let mut options = [option(), option(), option()].to_vec();
            for parts in options.iter_mut().flatten() {
                parts.retain(|&part| part > 0);
                parts.sort_unstable();
            }
            options.sort();
            options.dedup();
            table.push(options);
        }
        let write = |option: &Option<Vec<usize>>| match option.as_deref() {
            None => "WIN".to_owned(),
            Some(parts @ [first, .., last]) if first == last => format!("copies({}, {first})", parts.len()),
            Some(parts) => format!("{parts:?}"),
        };
        let rows: Vec<_> = table.iter().map(|row| row.iter().map(write).collect::<Vec<_>>().join(", ")).collect();
        let text = format!("T = [[{}]]\ndef moves(n): return T[n]", rows.join("], ["));
        let (sum, play) = ([random.usize(..6), random.usize(..6)], [Play::Normal, Play::Misere][case % 2]);
        let answer = solve(&text, &format!("r {} {}", sum[0], sum[1]), play).unwrap();
        let found = (answer.moves().iter().map(|one| one.component()).collect(), answer.winner() == Outcome::First);
        assert_eq!(found, plain(&table, &sum, play, &mut HashMap::new()), "{text} {sum:?} {play}");
    }
}

#[test]
fn states_may_be_big_numbers_strings_and_tuples() {
    assert_eq!(moves("def moves(n): return [0] if n > pow(10, 30) else list(range(n, n))", "r 2^200"), [""]);
    assert_eq!(moves("def moves(n): return [m // 2 for m in range(n - 1, n + 1) if n > 9]", "r 2^40 + nim 2").len(), 1);
    assert_eq!(moves("def moves(s): return [s[1:]] if s else []", "r 甲乙丙"), ["乙丙"]);
    assert_eq!(moves("def moves(*all): return [all[1:]] if all else []", "r 1 2 3"), ["(2, 3)"]);
    let parsed = "def parse(text): return tuple([int(x) for x in text.split(',')])\n\
                  def moves(a, b): return [(b, 0)] if a else []";
    assert_eq!(moves(parsed, "r 4,0"), ["(0, 0)"]);
}

#[test]
fn copies_are_counted_and_never_expanded() {
    let text = "K = param('k', 2)\ndef moves(n): return [copies(K, n - 1) + [0]] if n else []";
    assert_eq!(moves(text, "r:K=10^30 2"), [format!("1{} copies of 1", "0".repeat(30))]);
    assert_eq!(moves(text, "r:k=4 2"), ["1 + 1 + 1 + 1"]);
    assert!(moves(text, "r:k=10^30+1 2").is_empty());
    assert!(failure(text, "r:m=3 2").help().unwrap().ends_with(": k"));
}

#[test]
fn a_cycle_is_a_draw_unless_it_can_be_left_with_a_win() {
    let text = "def moves(n): return [[], [1, 0], [2, 1], [3, 4], [WIN]][n]";
    let winner = |position, play| solve(text, position, play).unwrap().winner();
    assert_eq!(
        ["r 1", "r 2", "r 3"].map(|at| winner(at, Play::Normal)),
        [Outcome::First, Outcome::Draw, Outcome::Draw]
    );
    assert_eq!((winner("r 3 4", Play::Normal), winner("r 3", Play::Misere)), (Outcome::First, Outcome::Draw));
    let past_a_win = solve("def moves(n): return [[1, WIN], [1]][n]", "r 0", Play::Misere).unwrap();
    assert_eq!(past_a_win.moves().iter().map(|one| one.to().to_string()).collect::<Vec<_>>(), ["WIN"]);
    assert_eq!(failure("def moves(n): return [[n, n]]", "r 1").limit(), Some(Limit::Method));
}

#[test]
fn endless_rules_stop_at_a_limit() {
    for text in [
        "def moves(n): return [n + 1]",
        "def moves(n): return [n * n + 2]",
        "def moves(n): return range(pow(10, 18))",
        "def moves(n): return [pow(n, pow(10, 18))]",
        "def moves(n): return [[a, b] for a in range(100000) for b in range(100000)]",
        "for a in range(100000):\n  for b in range(100000):\n    pass",
    ] {
        let budget = Budget::new().with_steps(1 << 20).with_memory(1 << 24);
        let answer = sprague_rules::compile("r", text, &[], &budget)
            .and_then(|game| Solver::new(&budget).solve(&Position::new().with(&game, 3), Query::new()));
        assert!(answer.unwrap_err().limit().is_some(), "{text}");
    }
}

#[test]
fn mistakes_show_the_line_the_state_and_the_fix() {
    let error = failure("def moves(n):\n    return [n - 1, 6 // abs(n - 2)][:1]", "r 3");
    assert!(error.to_string().starts_with("r.star:2, in moves(2): "), "{error}");
    assert_eq!(error.place().map(|(line, span)| &line[span]), Some("6 // abs(n - 2)"));
    for (body, wanted) in [
        ("return [n / 2]", "//"),
        ("return [int((n << 60) ** 0.5)]", "isqrt"),
        ("return [math.gcd(n, 2)]", "import math"),
        ("return product([n])", "from itertools import product"),
        ("return [n，1]", "ASCII"),
        ("print 'n'", "Python 3"),
        ("if n = 1: return []", "=="),
        ("return moves(n)", "recursion"),
        ("return WIN", "[WIN]"),
        ("return [n % 1e9]", "10**9"),
        ("return [n % 10^9]", "10**9"),
        ("return [{n}]", "frozenset"),
        ("yield {n: 1}", "a state is"),
        ("return [n for _ in n]", "moves(a, b)"),
        ("return [n + 999 is n + 999]", "=="),
        ("return [int(input())]", "param("),
    ] {
        let error = failure(&format!("def moves(n):\n    {body}"), "r 3");
        assert!(error.limit().is_none() && error.help().is_some_and(|help| help.contains(wanted)), "{body}: {error:?}");
        assert!(error.to_string().starts_with("r.star:2"), "{error}");
    }
    let error = failure("def moves(n):\n    if n < 3:\n        return []", "r 3");
    assert!(error.to_string().starts_with("r.star:1") && error.help().unwrap().contains("return []"), "{error}");
    assert!(failure("def moves(a, b): return [[a, b]]", "r 1 2").help().unwrap().contains("as a tuple"));
    assert!(failure("def move(n): return []", "r 1").to_string().contains("must define"));
    assert!(failure(&format!("x = {}1", "-".repeat(100_000)), "r 1").to_string().contains("too long"));
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    assert!(failure("def moves(*heaps): return [list(heaps[1:])]", "r 1 2 3").help().unwrap().contains("tuple(heaps)"));
    assert!(failure("def moves(s): return []", "r 0110").help().unwrap().contains("parse"));
    assert!(failure("A = param('k', 1)\nB = param('K', 2)", "r 1").to_string().contains("letter case"));
    assert!(sprague_rules::load("rule.txt", &budget()).unwrap().unwrap_err().to_string().contains(".py"));
}

#[test]
fn a_board_that_starts_with_a_hash_is_no_comment() {
    let budget = budget();
    let game = sprague_rules::compile("r", "def moves(s): return []", &[], &budget).unwrap();
    let cases = Batch::lines(&game, "# boards\n#.. ..# # two\n", &budget);
    assert_eq!(cases.map(|case| case.unwrap().1.components().len()).collect::<Vec<_>>(), [2]);
}

#[test]
fn files_read_the_same_however_they_are_saved() {
    let clean = "# 取石子\ndef moves(n):\n\n    return [n - t for t in [1, 3] if t <= n]\n";
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace("    ", "\t").replace(" if", "\tif"),
        clean.replace('\n', "\r"),
    ] {
        assert_eq!(moves(&text, "r 9"), ["8", "6"]);
    }
}

#[test]
fn helpers_are_exact() {
    let text = "def moves(n): return [str([gcd(-12, 18, 0), isqrt(pow(10, 40) - 1), pow(3, 1000, 7), sum([True, 2], 1), \
                divisors(12), is_prime(pow(2, 61) - 1), list(range(pow(2, 40), 0, -pow(2, 39)))])] if n == 1 else []";
    let wanted = "[6, 99999999999999999999, 4, 4, [1, 2, 3, 4, 6, 12], True, [1099511627776, 549755813888]]";
    assert_eq!(moves(text, "r 1"), [wanted]);
    let text = "def moves(n): return [str([bin(5), bin(-2), divmod(-7, 2)])] if n == 1 else []";
    assert_eq!(moves(text, "r 1"), [r#"["0b101", "-0b10", (-4, 1)]"#]);
}

#[test]
fn integer_operators_are_exact_at_every_width() {
    let text = "def moves(a, b):\n    c = a\n    c <<= (b % 70)\n    \
        all = [a + b, a - b, a * b, a // b, a % b, a & b, a | b, a ^ b, ~a, -a, abs(a), a << b % 70, a >> b % 70, c]\n    \
        return [(str(all + [int(a < b), int(str(a))]), 0)]\n"
        .replace("def moves(a, b):", "def moves(a, b):\n    if b == 0: return []");
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let mut number = || {
            let size = (1i128 << [0, 4, 16, 30, 31, 32, 54][random.usize(..7)]) + random.i128(-2..2);
            if size == 0 { 3 } else { size * [1, -1][random.usize(..2)] }
        };
        let (a, b) = (number(), number());
        let (rest, bits) = ((a % b + b) % b, b.rem_euclid(70));
        let all = [
            a + b,
            a - b,
            a * b,
            (a - rest) / b,
            rest,
            a & b,
            a | b,
            a ^ b,
            !a,
            -a,
            a.abs(),
            a << bits,
            a >> bits,
            a << bits,
            (a < b).into(),
            a,
        ];
        assert_eq!(moves(&text, &format!("r {a} {b}")), [format!("({all:?}, 0)")], "{a} {b}");
    }
}

#[test]
fn an_inline_rule_is_an_expression_in_n_or_a_lambda() {
    let budget = budget();
    for (rule, numbers) in
        [("rule:[n - k for k in range(1, n // 2 + 1)]", "7"), ("RULE:lambda a, b: [(b, 0)][:a]", "5 1")]
    {
        let mut reader = Reader::new(&budget).with_games(|name| sprague_rules::load(name, &budget));
        let position = reader.position(&[rule, numbers]).unwrap();
        assert_eq!(Solver::new(&budget).winner(&position, Query::new()).unwrap().winner(), Outcome::Second);
    }
}

fn doubt(body: &str, start: &str) -> Option<String> {
    let budget = Budget::new();
    let game = crate::compiled_within(&format!("def {body}"), &budget);
    let position = Reader::new(&budget).with_games(|_| Some(Ok(game.clone()))).position(&["r", start]).unwrap();
    game.rules().source().unwrap().diagnose(position.components()[0].state(), &budget).map(|error| error.to_string())
}

#[test]
fn a_rule_that_never_ends_is_doubted_at_its_line() {
    for (body, start, wanted) in [
        (
            "moves(n):\n  k = 3\n  return [n - 1, n - k]",
            "5",
            "r.star:3: play seems never to end: a move leads from 2 to -1,",
        ),
        ("moves(n):\n  if n == 0:\n    return []\n  return [n + 1]", "1e18", "r.star:4: play seems never to end"),
        ("moves(a, b): return [(a, b - 1)]", "2 2", "from (2, 0) to (2, -1), and on down"),
        (
            "moves(n):\n  for k in range(1000000000):\n    n += 1\n  return []",
            "3",
            "r.star:2, in moves(3): this runs on",
        ),
        ("moves(n):\n  all = [n]\n  for k in range(1 << 60):\n    if k < 0: break\n  return []", "3", "this runs on"),
    ] {
        let said = doubt(body, start).unwrap_or_default();
        assert!(said.contains(wanted), "{body}: {said}");
    }
    let help = failure("def moves(n): return [n + 1]", "r 5").help().map(ToString::to_string).unwrap_or_default();
    assert!(help.starts_with("r.star:1: play seems never to end: a move leads from 5 to 6"), "{help}");
}

#[test]
fn a_rule_that_ends_is_not_doubted() {
    for (body, start) in [
        ("moves(n): return range(n)", "1e18"),
        ("moves(n): return [n + 1] if n < pow(10, 100) else []", "0"),
        ("moves(n): return [n - 1] if n > -pow(10, 100) else []", "0"),
        ("moves(a, b): return [(a - 1, b + 1)] if a else []", "1e18 0"),
        ("moves(n): return [n, (n + 1) % 1000]", "0"),
        ("moves(n): return [[a, n - 1 - a] for a in range(n)] + [WIN]", "30"),
    ] {
        assert_eq!(doubt(body, start), None, "{body}");
    }
}
