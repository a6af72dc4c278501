//! Lowered rules against the interpreter, and their engines against the general search.

mod programs;
mod sequences;
mod threads;

use sprague::{Budget, Game, IBig, Play, Position, Query, Result, Solver, State, Sum};
use sprague_core::rules::Threshold;
use sprague_native::Native;

use crate::{cases, compiled_within, interpreted};

fn lowered(text: &str, budget: &Budget) -> Option<Game> {
    let game = compiled_within(text, budget);
    let obstacle = game.rules().lowered().unwrap().err().map(str::to_owned);
    assert!(!obstacle.as_ref().is_some_and(|why| why.contains("differs")), "{obstacle:?}\n{text}");
    obstacle.is_none().then_some(game)
}

fn options(game: &Game, state: &State) -> Result<Vec<Sum>> {
    sprague_core::moves::listed(game.rules(), state, &Budget::new().with_steps(1 << 22))
}

/// A compiled rule neither sorts its options nor drops their repeats.
fn unordered(options: &[Sum]) -> std::collections::BTreeSet<(bool, Vec<State>)> {
    let sorted = |option: &Sum| {
        let mut parts = option.states().to_vec();
        parts.sort();
        (option.is_win(), parts)
    };
    options.iter().map(sorted).collect()
}

#[test]
fn a_lowered_rule_has_the_options_and_the_mistakes_of_the_interpreted() {
    let (budget, mut compared, mut mistakes) = (Budget::new(), 0, 0);
    for seed in cases(6000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let text = programs::wild(&mut random);
        let Some(fast) = lowered(&text, &budget) else { continue };
        let (plain, body) = (interpreted(&text, "a, b", &budget), &text[text.find("def moves").unwrap()..]);
        let is_unordered = ["sort", "set(", "{", "revers", "insert", "::-1"].iter().any(|word| body.contains(word));
        let source = fast.rules().source().unwrap();
        let moves = source.compiled(&(0, 0).into(), &budget).ok().filter(|_| seed % 24 == 0);
        let native = moves.as_ref().and_then(Native::listing);
        for _ in 0..12 {
            let mut number = || {
                (IBig::ONE << [0, 2, 3, 4, 4, 31, 62, 63][random.usize(..8)]) * [1, 1, -1][random.usize(..3)]
                    + random.i8(-3..4)
            };
            let state = State::from((number(), number()));
            let moves = moves.as_ref().filter(|moves| moves.kind.holds(&state));
            if let Some(found) = moves.and_then(|moves| sequences::run(moves, native.as_ref(), &state)) {
                match sequences::interpret(&fast, &state) {
                    Err(error) if error.limit().is_some() => {}
                    wanted => assert_eq!(Some(found), wanted.ok(), "seed {seed}, at {state}:\n{text}"),
                }
            }
            match (options(&fast, &state), options(&plain, &state)) {
                (_, Err(error)) if error.limit().is_some() => {}
                (Err(ours), Err(theirs)) => {
                    // A bad option is blamed on the last `return`, and the twin has one more.
                    let what = |error: &sprague::Error| error.to_string().split_once(", in ").map(|it| it.1.to_owned());
                    assert_eq!(what(&ours), what(&theirs), "{text}");
                    mistakes += 1;
                }
                (Ok(ours), Ok(theirs)) if ours == theirs => compared += 1,
                (Ok(ours), Ok(theirs)) if is_unordered && unordered(&ours) == unordered(&theirs) => compared += 1,
                (ours, theirs) => panic!("seed {seed}, at {state}:\n{text}\n{ours:?}\n{theirs:?}"),
            }
        }
    }
    assert!(compared > 5000 && mistakes > 1000, "{compared} {mistakes}");
}

#[test]
fn every_kind_of_value_has_the_truth_and_the_length_that_python_gives_it() {
    let helper = "def special(k):\n    if k == 2:\n        return True\n";
    for (condition, holds) in [
        ("any([special(3), n < 0])", false),
        ("any([special(k) and n for k in (2, 3)])", true),
        ("any([[], (), '', n < 0])", false),
        ("all([(), n])", false),
        ("all([None for k in range(n)])", false),
        ("all([[0], '0', n])", true),
        ("len(copies(2, n)) == 2 and len(copies(pow(10, 30), n) + [1]) == pow(10, 30) + 1", true),
        ("copies(0, n)", false),
        ("[k for k in copies(20, n)] == [n] * 20", true),
    ] {
        let text = format!("{helper}def moves(n): return [0] if {condition} else []");
        let game = crate::compiled(&text);
        assert!(!game.rules().lowered().unwrap().is_err_and(|why| why.contains("differs")), "{condition}");
        assert_eq!(options(&game, &5.into()).unwrap().len(), usize::from(holds), "{condition}");
    }
}

#[test]
fn a_loop_sees_what_is_appended_to_its_list() {
    let text = "def moves(n):\n    xs = [n]\n    for x in xs:\n        if x > n - 2:\n            xs.append(x - 1)\n        \
                if x < 0:\n            xs = []\n    return xs[1:]";
    let game = crate::compiled(text);
    assert!(!game.rules().lowered().unwrap().is_err_and(|why| why.contains("differs")));
    assert_eq!(options(&game, &9.into()).unwrap().len(), 2);
}

#[test]
fn the_engines_agree_with_the_general_search() {
    for seed in cases(150) {
        let (mut random, budget) = (fastrand::Rng::with_seed(seed), Budget::new());
        let text = programs::game(&mut random);
        Threshold::lower(&[(Threshold::NativeCode, [0, 1 << 13][seed as usize / 2 % 2])]);
        let (fast, plain) = (lowered(&text, &budget).expect(&text), interpreted(&text, "a, b", &budget));
        // A small memory limit leaves little room for a box, so that states are hashed too.
        let tight = Budget::new().with_memory([1 << 19, 1 << 30][seed as usize % 2]);
        let (mut ours, mut theirs) = (Solver::new(&tight), Solver::new(&budget));
        for (a, b) in
            [(random.u32(..1500), 0), (random.u32(..60), random.u32(..60)), (random.u32(..300), random.u32(..4))]
        {
            let query = Query::new().all_moves();
            let [fast, plain] = [&fast, &plain].map(|game| Position::new().with(game, (a, b)));
            let Ok(wanted) = budget.capped(1 << 25, || theirs.solve(&plain, query)) else { continue };
            let found = match ours.solve(&fast, query) {
                Err(error) if error.limit() == Some(sprague::Limit::Memory) && seed % 2 == 0 => break,
                Ok(found) if found.value_note().is_some() && seed % 2 == 0 => break,
                found => found.unwrap(),
            };
            let [found, wanted] = [found, wanted].map(|it| {
                (it.winner(), it.grundy().cloned(), Vec::from_iter(it.moves().iter().map(|one| one.to().clone())))
            });
            assert_eq!(found, wanted, "{a} {b}\n{text}");
        }
    }
}

/// Both ways through a box: its values, and its losing positions in both conventions.
fn compare_boxes(text: &str, lasts: [u32; 2], with_values: bool) {
    let (budget, lasts) = (Budget::new(), lasts.map(Into::into));
    let [found, wanted] = [lowered(text, &budget).expect(text), interpreted(text, "a, b", &budget)].map(|game| {
        let losing = |play| {
            Vec::from_iter(Solver::new(&budget).losing(&game, &lasts, play).unwrap().iter().map(<[u64]>::to_vec))
        };
        let values = with_values
            .then(|| Vec::from_iter(Solver::new(&budget).values(&game, &lasts, Play::Normal).unwrap().iter()));
        // Misère sums are too slow for the plain twin.
        (values, losing(Play::Normal), (!text.contains("[[(")).then(|| losing(Play::Misere)))
    });
    assert!(found == wanted, "{lasts:?}\n{text}");
}

#[test]
fn tables_agree_with_the_general_search() {
    for seed in cases(60) {
        let mut random = fastrand::Rng::with_seed(seed);
        Threshold::lower(&[(Threshold::NativeCode, [0, 1 << 13][seed as usize % 2])]);
        compare_boxes(&programs::game(&mut random), [[400, 1], [3, 300], [30, 30]][seed as usize % 3], true);
    }
}

/// Many options that move in step with the state are marked a tile at a time, and the two sides of a cut in vectors.
#[test]
fn tiles_and_long_sums_agree_with_the_general_search() {
    for seed in cases(12) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (count, most) = ([9, 40, 150, 700][seed as usize % 4], [70, 300, 1500][seed as usize % 3]);
        let steps = Vec::from_iter((0..count).map(|_| random.u32(1..most)));
        let wins = ["", " + ([WIN] if b % 997 == 500 else [])"][usize::from(random.bool())];
        let options = format!("[(a, b - k) for k in {steps:?} if k <= b] + [(a - 1, b)][:a]{wins}");
        compare_boxes(&format!("def moves(a, b):\n    return {options}\n"), [1, 2500], true);
    }
    for (options, lasts) in [
        ("[(a, b - k * k) for k in range(1, isqrt(b) + 1)]", [0, 20_000]),
        ("[(a, b + k * k) for k in range(1, isqrt(max(0, 3000 - b)) + 1)]", [0, 3100]),
        ("[(a, b - k) for k in range(1, 700) if k <= b]", [1, 1800]),
        (
            "[[(x, b), (a - x, b)] for x in range(1, a)] + [[(a, y), (a, b - y)] for y in range(1, b)] + [WIN][:a == 1]",
            [60, 70],
        ),
        ("[[(a, y), (a, b - 2 - y)] for y in range(b - 1)]", [0, 1100]),
    ] {
        compare_boxes(&format!("def moves(a, b):\n    return {options}\n"), lasts, true);
    }
}

#[test]
fn the_sieve_agrees_with_the_general_search_and_is_used_only_on_rays() {
    for seed in cases(120) {
        let mut random = fastrand::Rng::with_seed(seed);
        compare_boxes(&programs::rays(&mut random), [[60, 8], [5, 135], [22, 22]][seed as usize % 3], false);
    }
}

#[test]
fn deep_and_wide_searches_agree_with_the_general_one() {
    for (options, a, b) in [
        ("[(a + x, b + y) for x, y in [(-1, -3), (-2, -1), (-2, 1), (1, -2)] if a + x >= 0 and b + y >= 0]", 150, 170),
        ("[(a - k, b) for k in (1, 3, 4) if k <= a]", 70_000, 1_000_000_007),
        ("[(a - 1, b), (a // 2, b), (a * 2 // 7, b)] if a else []", 70_000, 5),
        ("[(a - k, b) for k in range(1, a // 3 + 1)] + [(a // 9, b)][:a]", 2500, 0),
        ("[(a - k, b) for k in range(1, min(a, 900) + 1, 3)] + ([WIN] if a % 400 == 7 else [])", 4000, 0),
        ("[(k, b) for k in range(a)] + [(a, k) for k in range(1, b, 2)] + [WIN][: a == 70 == b + 69]", 90, 140),
        ("[(a - k * k, b) for k in range(1, isqrt(a) + 1)]", 9000, 0),
        ("[(a - k, b | 1 << k) for k in range(1, a + 1) if not b >> k & 1]", 40, 0),
        ("[((a + k) % 50, 1 - b) for k in range(1 + b, 40, 7)] + ([WIN] if a == 9 else []) if a else []", 20, 0),
    ] {
        let (text, budget) = (format!("def moves(a, b):\n    return {options}\n"), Budget::new());
        let [found, wanted] =
            [lowered(&text, &budget).expect(&text), interpreted(&text, "a, b", &budget)].map(|game| {
                let (mut solver, at) = (Solver::new(&budget), |less: u32| Position::new().with(&game, (a - less, b)));
                let answers = Vec::from_iter((0..12).map(|less| solver.solve(&at(less), Query::new()).unwrap()));
                let winners = [Play::Normal, Play::Misere].map(|play| {
                    let mut solver = Solver::new(&budget);
                    Vec::from_iter(
                        (0..12)
                            .map(|less| solver.winner(&at(less), Query::new().play(play).winner_only(true)).unwrap()),
                    )
                });
                (
                    Vec::from_iter(answers.iter().map(|it| (it.winner(), it.findings()[0].value(), it.moves().len()))),
                    winners,
                )
            });
        assert_eq!(found, wanted, "{options}");
    }
}

/// Step limits show that these take about linear time, as no plain method would.
#[test]
fn sliding_ranges_and_rays_need_few_steps() {
    let budget = Budget::new().with_steps(1 << 27);
    let half = lowered("def moves(n): return [n - k for k in range(1, n // 2 + 1)]", &budget).unwrap();
    assert_eq!(
        Solver::new(&budget).values(&half, &[300_000u32.into()], Play::Normal).unwrap().summary().last(),
        Some(150_000)
    );
    let queen = "def moves(a, b):\n    steps = [(1, 0), (0, 1), (1, 1)]\n    return [(a - k * x, b - k * y) \
                 for x, y in steps for k in range(1, a + b + 1) if k * x <= a and k * y <= b]";
    let [ours, theirs] = [lowered(queen, &budget).unwrap(), "wythoff".parse().unwrap()].map(|game| {
        Vec::from_iter(
            Solver::new(&budget).losing(&game, &[20_000u32.into()], Play::Normal).unwrap().iter().map(<[u64]>::to_vec),
        )
    });
    assert_eq!(ours, theirs);
}

#[test]
fn an_explanation_names_the_line_that_is_not_lowered() {
    let (text, budget) = ("def moves(n):\n    seen = {n: 1}\n    return [n - seen[n]][:n]", Budget::new());
    Threshold::lower(&[(Threshold::Compiling, 0)]);
    let position = Position::new().with(&compiled_within(text, &budget), 3);
    let answer = Solver::new(&budget).solve(&position, Query::new()).unwrap();
    assert!(answer.findings()[0].reason().contains("r.star:2: it makes a dictionary"), "{answer:?}");
}

#[test]
fn a_param_may_be_a_list_given_inline_or_in_a_file() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::new());
    let save = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let rule = save(
        "r.star",
        "S = param('s', [1])\nP = param('p', [(0, 0)])\ndef moves(n): return [str([S, P])] if n == 1 else []",
    );
    let shown = |settings: &str| {
        let game = sprague_rules::load(&format!("{rule}:{settings}"), &budget).unwrap()?;
        options(&game, &1.into()).map(|options| options[0].to_string())
    };
    let wanted = "[[1, 300, -4], [(1, 2), (3, 4)]]";
    assert_eq!(shown("s=[1,300, -4],p=[(1,2),(3,4)]").unwrap(), wanted);
    let (numbers, pairs) = (save("s.txt", "\u{feff}S\r\n1\r\n300\r\n\r\n-4"), save("p.csv", "1;2\n3;4\n"));
    assert_eq!(shown(&format!("s=@{numbers},p=@{pairs}")).unwrap(), wanted);
    assert_eq!(shown(&format!("p=@{pairs},s=@{numbers}")).unwrap(), wanted);
    assert_eq!(shown("s=[]").unwrap(), "[[], [(0, 0)]]");
    for (settings, cause) in
        [("s=[1,2", "never closed"), ("p=[1,2,3]", "a row has 3"), ("s=[x]", "x"), ("s=@none", "cannot read")]
    {
        assert!(shown(settings).unwrap_err().to_string().contains(cause), "{settings}");
    }
}

#[test]
fn a_sweep_spends_little_on_states_that_play_never_reaches() {
    let (budget, costly) = (Budget::new().with_steps(1 << 26), "[k * k % n for k in range(10000000)]");
    let game = lowered(&format!("def moves(n): return {costly} if n % 2 else [n - 2][:n]"), &budget).unwrap();
    let answer = Solver::new(&budget).solve(&Position::new().with(&game, 5002), Query::new()).unwrap();
    assert_eq!(answer.grundy(), Some(&1u64.into()));
}
