//! Laws of lists and strings, families of starts, tables without a rule, and laws as claims.

use std::collections::BTreeSet;
use std::process::Command;

use fastrand::Rng;
use sprague::{
    Basis, Budget, Game, Kind, Language, Options, Outcome, Pattern, Play, Position, Query, Solver, State, Subject, Sum,
};

use crate::compiled;

/// It reads the length, so its text does not show that it is a sum.
const NIM: &str =
    "def moves(*a): return [a[:i] + (k,) + a[i + 1:] for i in range(len(a)) if i < len(a) for k in range(a[i])]";
const ROW: &str = "def moves(*row):
    out = []
    for i, x in enumerate(row):
        low = row[i - 1] if i else 0
        for y in range(low, x):
            new = list(row)
            new[i] = y
            out.append(tuple(new))
    return out";

/// Each rule, with a part of its law's statement.
const LAWS: [(&str, Play, &str); 16] = [
    (NIM, Play::Normal, "g(*a) = xor(a)."),
    (NIM, Play::Misere, "xor(a)"),
    (ROW, Play::Normal, "g(*row) = xor(gaps(row)[::-2])."),
    (
        "def moves(*a): return [(k,) + a[1:] if k else a[1:] for k in range(a[0])] if a else []",
        Play::Normal,
        "leading(x == 1 for x in a)",
    ),
    (
        "def moves(t): return [t[:i] + (t[i] - k,) + t[i + 1:] for i in range(len(t)) if i < len(t) for k in (1, 2) if k <= t[i]]",
        Play::Normal,
        "g(t) = xor(x % 3 for x in t).",
    ),
    (
        "def moves(*a): return [a[:i] + (k,) + a[i + 1:] for i, x in enumerate(a) if i < len(a) for k in range(x - x // 2, x)]",
        Play::Normal,
        "g(2x) = x",
    ),
    (
        "from itertools import product\ndef moves(*a): return [b for b in product(*[range(x + 1) for x in a]) if 0 < sum(x != y for x, y in zip(a, b)) < 3]",
        Play::Normal,
        "columns(a, 3)",
    ),
    (
        "def moves(*a): return [a[:i] + (k,) + a[i + 1:] for i in range(len(a)) for k in range(a[i]) if a[i] == max(a)]",
        Play::Normal,
        "a.count(max(a))",
    ),
    (
        "def moves(s): return [s[:j] + 'o' + '.' * (i - j) + s[i + 1:] for i in range(len(s)) for j in range(i) if s[i] == 'o' and 'o' not in s[j:i]]",
        Play::Normal,
        "gaps(places(s, 'o'), -1)[::-2]",
    ),
    (
        "def moves(s): return [s[:i] + '.' * k + s[i + k:] for i in range(len(s)) for k in (1, 2) if s[i:i + k] == 'x' * k]",
        Play::Normal,
        "runs(s, 'x')",
    ),
    ("def moves(*a): return [a[1:] + (k,) for k in range(a[0])] if a else []", Play::Normal, "a.index(min(a)) % 2"),
    (
        "def moves(*a): return [tuple(x - k for x in a if x) for k in range(1, min([x for x in a if x] or [0]) + 1)]",
        Play::Normal,
        "min(max(a), mex([0, *a])) % 2",
    ),
    (
        "def moves(*a): return [(a[i] - 1,) + a[1:i] + a[i + 1:] + a[:1] for i in range(1, len(a)) if a[i]]",
        Play::Normal,
        "2 * max(a) <= sum(a)",
    ),
    (
        "def moves(*a): return [tuple(sorted(a + (x - y,))) for x in a for y in a if x > y and x - y not in a]",
        Play::Normal,
        "max(a) // gcd(*a)",
    ),
    (
        "def moves(*a): return [tuple(sorted(a)[:-1]), tuple(x - 1 for x in a if x > 1)] if any(a) else [WIN]",
        Play::Normal,
        "arm(a) % 2 == 0 and leg(a) % 2 == 0",
    ),
    (
        "from itertools import product\ndef moves(*a): return [b for b in product(*[(x, x - 3)[:1 + (x > 2)] for x in a]) if b != a]",
        Play::Normal,
        "max(x % 6 for x in a)",
    ),
];

fn law(game: &Game, play: Play) -> Pattern {
    Solver::new(&Budget::new()).pattern_of(game, None, play).unwrap()
}

fn printed(file: &str, text: &str, script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), text).unwrap();
    let output = Command::new("sh").args(["-c", script]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}\n{text}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().to_lowercase()
}

/// A list or a string that the law covers, as a state and as an argument in each language.
fn example(pattern: &Pattern, text: &str, [len, top]: [u64; 2], random: &mut Rng) -> (State, [String; 3]) {
    if text.starts_with("def moves(s)") {
        let letters = ['.', if text.contains("'x'") { 'x' } else { 'o' }];
        let row = String::from_iter((0..random.u64(1..4 * len)).map(|_| letters[random.usize(..2)]));
        return (row.as_str().into(), [(); 3].map(|()| format!("{row:?}")));
    }
    let top = random.choice([2, 3, top]).unwrap();
    let mut row = Vec::from_iter((0..random.u64(1..len)).map(|_| random.u64(1..top)));
    if pattern.predict(&State::tuple(row.clone()), &Budget::new()).unwrap().is_none() {
        row.sort_unstable();
    }
    let (list, star) = (format!("{row:?}"), if text.contains("(*") { "*" } else { "" });
    (State::tuple(row), [format!("{star}{list}"), list.replace('[', "{").replace(']', "}"), format!("&{list}")])
}

#[test]
fn a_law_of_lists_is_short_and_true_and_so_is_its_code() {
    let (budget, mut random) = (Budget::new(), Rng::with_seed(1));
    let (mut programs, mut wanted) = ([const { String::new() }; 3], String::new());
    for (number, (text, play, words)) in LAWS.into_iter().enumerate() {
        let (game, mut solver) = (compiled(text), Solver::new(&budget));
        let pattern = law(&game, play);
        assert!(pattern.to_string().contains(words) && pattern.basis() == Some(Basis::Conjectured), "{pattern}");
        let predict = |state: &State| pattern.predict(state, &budget).unwrap().unwrap();
        for (state, _) in (0..20).map(|_| example(&pattern, text, [5, 9], &mut random)) {
            let winner =
                solver.winner(&Position::new().with(&game, state.clone()), Query::new().play(play)).unwrap().winner();
            assert_eq!(winner == Outcome::Second, predict(&state).is_zero(), "{state}: {pattern}");
        }
        let claim = sprague::claim(&game, pattern.subject().unwrap(), &pattern.claim().unwrap(), &budget);
        let verdict = Solver::new(&Budget::new().with_steps(1 << 24)).prove(&game, &claim.unwrap().play(play));
        assert!(verdict.map_or_else(|error| error.limit().is_some(), |proof| proof.is_proved()), "{pattern}");
        let far = Vec::from_iter((0..20).map(|_| example(&pattern, text, [30, 10u64.pow(18)], &mut random)));
        let name = if pattern.subject() == Some(Subject::Values) { "grundy" } else { "outcome" };
        wanted.extend(far.iter().map(|(state, _)| format!("{}\n{}\n", predict(state), !predict(state).is_zero())));
        let [python, cpp, rust] = [Language::Python, Language::Cpp, Language::Rust].map(|it| pattern.emit(it).unwrap());
        let calls = |at: usize, show: &dyn Fn(String) -> String| {
            String::from_iter(
                far.iter().flat_map(|(_, row)| [name, "first_wins"].map(|name| show(format!("{name}({})", row[at])))),
            )
        };
        programs[0] += &(python + &calls(0, &|call| format!("print({call})\n")));
        let shows = calls(1, &|call| format!("show({call}), "));
        programs[1] += &format!("namespace part{number} {{\n{cpp}int ran = ({shows}0);\n}}\n");
        programs[2] += &format!("{{\n{rust}{}}}\n", calls(2, &|call| format!("println!(\"{{}}\", {call});\n")));
    }
    let headers = String::from_iter(
        ["algorithm", "array", "iostream", "map", "string", "vector"].map(|it| format!("#include <{it}>\n")),
    );
    let show = "void show(bool x) { std::cout << std::boolalpha << x << '\\n'; }
template <class T> void show(T x) { std::cout << (long long) x << '\\n'; }";
    let [python, cpp, rust] = programs;
    assert_eq!(printed("g.py", &python, "python3 g.py"), wanted);
    assert_eq!(
        printed("g.cpp", &format!("{headers}{show}\n{cpp}int main() {{}}"), "c++ -std=c++11 -ftrapv g.cpp -o g && ./g"),
        wanted
    );
    assert_eq!(
        printed("g.rs", &format!("fn main() {{\n{rust}}}"), "rustc --edition 2021 -A warnings g.rs && ./g"),
        wanted
    );
}

#[test]
fn a_law_of_lists_is_proved_for_a_few_lengths_and_dropped_where_it_is_false() {
    assert!(law(&compiled(NIM), Play::Normal).proved_to_length() >= Some(3));
    for exception in ["a[i] != 10 ** 12", "len(a) != 40", "a[i] != 500 or len(str(a)) < 0"] {
        let pattern =
            law(&compiled(&NIM.replace("range(a[i])]", &format!("range(a[i]) if {exception}]"))), Play::Normal);
        assert_eq!(pattern.kind(), Kind::None, "{exception}: {pattern}");
        assert!(pattern.clues().unwrap().losing().contains(&State::tuple([1, 1])));
    }
}

/// The small lists of length 6 have few values, and a long formula fits them that fails at (2, 2, 2, 3, 3, 4).
#[test]
fn a_law_holds_on_lists_that_repeat_their_items() {
    let game = compiled(
        "from itertools import combinations, product
def moves(*a):
    for kept in combinations(range(len(a)), len(a) // 2) if a and len(a) % 2 == 0 else []:
        for b in product(*[[x] if i in kept else range(x) for i, x in enumerate(a)]):
            yield tuple(sorted(b))",
    );
    let pattern = law(&game, Play::Normal);
    for (row, is_lost) in [([2, 2, 2, 3, 3, 4], false), ([20, 20, 20, 30, 40, 50], false), ([7, 7, 7, 7, 8, 9], true)] {
        let value = pattern.predict(&State::tuple(row), &Budget::new()).unwrap();
        assert_eq!(value.map(|it| it.is_zero()), Some(is_lost), "{pattern}");
    }
}

/// No small list of length 6 has six different items, and a short formula fits the others.
#[test]
fn a_law_holds_on_lists_whose_items_all_differ() {
    let game = compiled(
        "def moves(*a): return [()] if len(set(a)) < len(a) else [a[2:]] if len(a) > 3 else [(1, 1)] if a else []",
    );
    let pattern = law(&game, Play::Normal);
    let value = pattern.predict(&State::tuple(1..7), &Budget::new()).unwrap();
    assert!(value.is_none_or(|it| it.is_zero()), "{pattern}");
}

#[test]
fn a_game_that_ignores_order_may_have_a_law_only_where_its_items_differ() {
    let game = compiled(
        "def moves(*a): return [tuple(sorted(sorted(a)[:-1] + [k])) for k in range(max((0,) + a)) if k not in a]",
    );
    let pattern = law(&game, Play::Normal);
    let loses = |row: [u64; 3]| pattern.predict(&State::tuple(row), &Budget::new()).unwrap().map(|it| it.is_zero());
    let rows = [[5, 999, 1000], [5, 1000, 1001], [5, 998, 1000], [5, 5, 6]];
    assert_eq!(rows.map(loses), [Some(true), Some(false), Some(false), None], "{pattern}");
}

#[test]
fn a_conjecture_gives_a_legal_winning_move_in_a_long_list() {
    let (budget, mut random) = (Budget::new(), Rng::with_seed(1));
    let mut row = Vec::from_iter((0..5000).map(|_| random.u64(1..1 << 40)));
    row.sort_unstable();
    for (text, is_ordered) in [(NIM, false), (ROW, true)] {
        let position = Position::new().with(&compiled(text), State::tuple(row.clone()));
        let answer = Solver::new(&budget).solve(&position, Query::new().conjecture(true).moves(1)).unwrap();
        let left = Vec::from_iter(
            answer.moves()[0].leaves().states()[0].coordinates().iter().map(|it| it.index().unwrap() as u64),
        );
        let value =
            |row: &[u64]| row.chunks(2).fold(0, |xor, it| xor ^ if is_ordered { it[1] - it[0] } else { it[1] ^ it[0] });
        assert_eq!((answer.basis(), answer.grundy(), value(&left)), (Basis::Conjectured, Some(&value(&row).into()), 0));
        let changes = Vec::from_iter(row.iter().zip(&left).filter(|(old, new)| old != new));
        assert!(matches!(changes[..], [(old, new)] if new < old) && (!is_ordered || left.is_sorted()));
    }
}

#[test]
fn a_hinted_run_lists_only_options_and_skips_only_independent_turns() {
    let head = "def grow(b):\n    b.append(0)\n    return len(b)\ndef moves(*a):\n    out, b, t, it = [], list(a), 0, iter(a)\n";
    let (budget, mut random) = (Budget::new(), Rng::with_seed(1));
    for (body, is_skipped) in [
        ("for k in range(a[0]):@    out.append((k,) + a[1:])", true),
        (
            "for k in range(a[0] - 1, -1, -2):@    t = k + b[1]@    if t % 3 == 0:@        continue@    out += [(t,)]",
            true,
        ),
        ("out = [(k, x) for k in range(a[0]) for x in a if k > x or k]", true),
        ("for k in range(a[0]):@    c = b[:]@    c[0] = k@    out.append(tuple(x + k for x in c))", true),
        ("for k in range(a[0]):@    t += 1@    out.append((t,))", false),
        ("for k in range(a[0]):@    if k % 3 == 0:@        t = k@    out.append((k, t))", false),
        ("for k in range(a[0]):@    out.append((k,))@out.append((k, k))", false),
        ("for j in range(2):@    out.append((t, t))@    for t in range(a[0]):@        out.append((t,))", false),
        ("for k in range(a[0]):@    if k == 5:@        break@    out.append((k,))", false),
        ("for k in range(a[0]):@    if k == 5:@        return out@    out.append((k,))", false),
        ("for k in range(a[0]):@    out.append((k, len(out)))", false),
        ("for k in range(a[0]):@    b[0] += 1@    out.append(tuple(b))", false),
        ("out = [(k, grow(b)) for k in range(a[0])]", false),
        ("out = [(k, next(it, 0)) for k in range(a[0])]", false),
        ("out = [(k, t := t + 1) for k in range(a[0])]", false),
        ("out = [(k,) for k in range(a[0])][3:9]", false),
        ("def last():@    return k@for k in range(a[0]):@    out.append((k,))@out.append((last(), 0))", false),
        ("out, c = b, 0@b.clear()@for k in range(a[0]):@    out.append((k,))@out.append((len(b), 0))", false),
        ("c = []@for out in [c]:@    pass@for k in range(a[0]):@    out.append((k,))@out.append((len(c), 0))", false),
        ("for k in range(a[0]):@    if k > 99:@        fail('too many')@    out.append((k,))", false),
        ("c = out@for k in range(a[0]):@    out.append((k, len(c)))", false),
        ("out = [(k,) for k in range(a[0])]@out = out + [(99,)] if len(out) < 9 else out", false),
    ] {
        let game = compiled(&format!("{head}    {}\n    return out", body.replace('@', "\n    ")));
        let listed = |list: &dyn Fn(&mut Options<'_>) -> sprague::Result<()>| {
            let mut found = BTreeSet::new();
            Options::all(&budget, list, &mut |it: &Sum| Ok(found.insert(it.states().to_vec()) | true)).unwrap();
            found
        };
        for _ in 0..20 {
            let (state, hints) =
                (State::tuple([40, 3, 7].map(|it| it + random.i64(0..9))), [(); 3].map(|()| random.i64(-1..50)));
            let all = listed(&|out| game.rules().options(&state, out));
            let some = listed(&|out| game.rules().source().unwrap().hinted(&state, &hints, out));
            assert!(some.is_subset(&all) && (some != all) == is_skipped, "{body} {state} {hints:?}");
        }
    }
}

#[test]
fn a_family_of_starts_has_the_values_of_its_positions() {
    let budget = Budget::new();
    let own = compiled(&format!("{NIM}\ndef stairs(n): return tuple(range(n % 5))"));
    for (game, start, position) in [
        (&own, "stairs", (|n| vec![State::tuple(0..n % 5)]) as fn(u32) -> Vec<State>),
        (&own, "lambda n: [(n, 1), (2,)]", |n| vec![State::tuple([n, 1]), State::tuple([2])]),
        (&"kayles".parse().unwrap(), "lambda n: (n, n // 2)", |n| vec![n.into(), (n / 2).into()]),
        (&"chomp".parse().unwrap(), "lambda n: (n + 1,) * 3", |n| vec![State::tuple([n + 1; 3])]),
    ] {
        let family = sprague::start(game, start, &budget).unwrap();
        for play in [Play::Normal, Play::Misere] {
            let values = Solver::new(&budget).values(&family, &[6u8.into()], play).unwrap();
            let losing = Vec::from_iter(
                Solver::new(&budget).losing(&family, &[6u8.into()], play).unwrap().iter().map(|it| it[0]),
            );
            for n in 0..7 {
                let plain = position(n).into_iter().fold(Position::new(), |all, part| all.with(game, part));
                let [plain, started] = [plain, Position::new().with(&family, n)]
                    .map(|it| Solver::new(&budget).solve(&it, Query::new().play(play)).unwrap());
                assert_eq!((started.winner(), started.moves().len()), (plain.winner(), plain.moves().len()));
                let is_lost = plain.winner() == Outcome::Second;
                assert_eq!(
                    [values.get(n as usize) == Some(0), losing.contains(&n.into())],
                    [is_lost; 2],
                    "{start} {n} {play}"
                );
            }
        }
    }
    let ones =
        sprague::start(&compiled("def moves(*a): return [a[1:], a[2:]][:len(a)]"), "lambda n: (1,) * n", &budget)
            .unwrap();
    let answer =
        Solver::new(&budget).solve(&Position::new().with(&ones, 10u64.pow(18)), Query::new().conjecture(true)).unwrap();
    assert_eq!((answer.basis(), answer.grundy()), (Basis::Conjectured, Some(&1u64.into())));
    let falling = sprague::start(&"wythoff".parse().unwrap(), "lambda n: (n, 2 - n)", &budget).unwrap();
    let error = Solver::new(&budget).values(&falling, &[6u8.into()], Play::Normal).err().unwrap();
    assert!(error.to_string().contains("start(3)"), "{error}");
    assert!(sprague::start(&own, "(1, 2)", &budget).unwrap_err().to_string().contains("not a function"));
}

#[test]
fn a_table_has_one_law_however_it_is_saved() {
    let budget = Budget::new();
    let statement =
        |text: &str| sprague::read_data("t", text, None, &budget)?.pattern(None, &budget).map(|it| it.statement());
    let rows = |row: &dyn Fn(u32, u32) -> String| String::from_iter((0..200).map(|n| row(n, n % 3)));
    for text in [
        rows(&|n, g| format!("{n} {g}\n")),
        "# A000000\n".to_owned() + &rows(&|n, g| format!("{n}\t{g}.0\r\n\r\n")),
        "My table\nn;Value\n".to_owned() + &rows(&|n, g| format!("\"{n}\";{g};\n")),
        ",n,g\n".to_owned() + &rows(&|n, g| format!("{n},{n},{g}\n")),
        rows(&|n, g| format!("{:.18e} {:.18e}\n", f64::from(n), f64::from(g))) + "Process exited after 2 seconds\n",
        rows(&|_, g| format!("{g}\n")),
        format!("{:?}", Vec::from_iter((0..200).map(|n| n % 3))),
    ] {
        assert!(statement(&text).unwrap().unwrap().ends_with("g(n) = n % 3."), "{text}");
    }
    assert_eq!(statement(&(rows(&|n, g| format!("{n} {g}\n")) + "90001 0\n")).unwrap(), None);
    for (text, cause) in
        [("1 2\n1 3\n", "two values"), ("1 2\n2 x\n", "t:2"), ("1 2\n2\n", "fewer"), ("n,g\n", "no row")]
    {
        assert!(statement(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_law_is_short_and_pastes_into_a_claim() {
    let budget = Budget::new();
    for (options, most) in [
        ("n: [n // 2] if n and n % 2 == 0 else []", 80),
        ("a, b: [(x, h - x) for h in (a, b) for x in range(1, h)]", 240),
        ("n: [n - k for k in (1, 2) if k < n] if n else [1 // n]", 120),
        ("n: [n // k for k in (2, 3)] if n else []", 240),
        ("x, y: [(u, y) for u in range(x)] + [(x, v) for v in range(y)] + [(x - 1, y - 1)][:min(x, y)]", 60),
        (
            "a, b, c: [(a - x, b - y, c - z) for k in (1, 2) for x, y, z in [(k, 0, 0), (0, k, 0), (0, 0, k)] if x <= a and y <= b and z <= c]",
            50,
        ),
        (
            "y, z: [(v, z) for v in range(y)] + [(min(y, w // 3), w) for w in range(z)] if y <= z // 3 else fail('no bar')",
            190,
        ),
    ] {
        let game = compiled(&format!("moves = lambda {options}"));
        let pattern = law(&game, Play::Normal);
        assert!(pattern.statement().unwrap().len() <= most, "{pattern}");
        let claim = sprague::claim(&game, pattern.subject().unwrap(), &pattern.claim().unwrap(), &budget).unwrap();
        assert!(Solver::new(&budget).prove(&game, &claim).unwrap().is_proved(), "{pattern}");
    }
}
