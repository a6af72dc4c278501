//! Rules of lists that are taken for sums of their heaps must be so.

use fastrand::Rng;
use sprague::{Basis, Outcome, Position, Query};

use super::*;

/// Ways to write a move of one heap. `LEFT` stands for what the heap `h` may become.
const SPELLINGS: [&str; 10] = [
    "return [a[:i] + (k,) + a[i + 1:] for i, h in enumerate(a) for k in LEFT]",
    "n = len(a)@out = []@for i in range(n):@  h = a[i]@  for k in LEFT:@    b = list(a)@    b[i] = k@    out.append(tuple(b))@return out",
    "for i, h in enumerate(a):@  for k in LEFT:@    yield (*a[:i], k, *a[i + 1:])",
    "if not a:@  return []@out = set()@for h in set(a):@  for k in LEFT:@    b = list(a)@    b.remove(h)@    b.append(k)@    out.add(tuple(sorted(b)))@return list(out)",
    "return [tuple(k if j == i else x for j, x in enumerate(a)) for i, h in enumerate(a) for k in LEFT]",
    "out = []@for i, h in enumerate(a):@  rest = a[:i] + a[i + 1:]@  out += [rest + (k, h - k) for k in range(1, h)]@  out.extend([rest + (k,) if k else rest for k in LEFT])@return out",
    "out = []@for i, h in enumerate(a):@  for k in LEFT:@    b = list(a)@    b[i] -= h - k@    out.append(tuple(x for x in b if x > 0))@return out",
    "out = []@for i, h in enumerate(a):@  for k in LEFT:@    b = list(a)@    if k:@      b[i] = k@    else:@      del b[i]@    b.sort(reverse=True)@    out = out + [tuple(b)]@return out",
    "out = []@for i, h in enumerate(a):@  if h == 0:@    continue@  for k in LEFT:@    b = list(a)@    b.pop(i)@    out.append(tuple(b + [k]))@return out",
    "return [tuple([x for j, x in enumerate(a) if j != i]) + (k,) for i, h in enumerate(a) for k in LEFT]",
];
const LEFTS: [&str; 3] = ["range(h)", "range(max(0, h - 2), h)", "[h - t for t in (1, 3) if t <= h]"];

/// Changes that may let the other heaps, the place or the length matter.
const CHANGES: [[&str; 2]; 24] = [
    ["i + 1", "i + 2"],
    ["i + 1", "i"],
    [":i]", ":i + 1]"],
    [":i]", ":i - 1]"],
    ["in LEFT", "in (LEFT if len(a) < 3 else [])"],
    ["in LEFT", "in (LEFT if i < 2 else [])"],
    ["in LEFT", "in (LEFT if a[0] else [])"],
    ["in LEFT", "in (LEFT if h == max(a) else [])"],
    ["in LEFT", "in (LEFT if a[:i] else [])"],
    ["in LEFT", "in (LEFT if not out else [])"],
    ["enumerate(a)", "enumerate(a[:2])"],
    ["enumerate(a)", "enumerate(sorted(a))"],
    ["range(n)", "range(n - 1)"],
    ["list(a)", "sorted(a)"],
    ["out = []@", "out = []@b = list(a)@"],
    ["    b = list(a)@", ""],
    ["continue", "break"],
    ["@return out", "@  if h > 1:@    return out@return out"],
    ["@return out", "@return out[:2]"],
    ["x > 0", "x > 1"],
    ["else x", "else x // 2"],
    ["j != i", "j > i"],
    ["sorted(b)", "sorted(set(b))"],
    ["b.append(k)", "b.append(k)@    b.pop(0)"],
];

fn rule(body: &str, left: &str) -> Game {
    compile(body, left).unwrap_or_else(|error| panic!("{error}\n{body}"))
}

fn compile(body: &str, left: &str) -> sprague::Result<Game> {
    let text = format!("def moves(*a):\n {}\n", body.replace("LEFT", left).replace('@', "\n "));
    sprague_rules::compile("r.py", &text, &[], &Budget::new())
}

/// Each option as its heaps in order, without those of 0.
fn multisets(options: impl Iterator<Item = Vec<State>>) -> std::collections::BTreeSet<Vec<State>> {
    let tidy = |mut heaps: Vec<State>| {
        heaps.retain(|heap| heap.index() != Some(0));
        heaps.sort();
        heaps
    };
    options.map(tidy).collect()
}

#[test]
fn what_passes_the_check_moves_in_one_heap_whatever_the_others_hold() {
    let mut verdicts = [0; 2];
    for (seed, spelling) in (0..).zip(SPELLINGS).flat_map(|(at, it)| cases(40).map(move |seed| (seed << 8 | at, it))) {
        let (mut random, mut body) = (Rng::with_seed(seed), spelling.to_owned());
        for _ in 0..(seed >> 8).min(2) {
            let [old, new] = random.choice(Vec::from_iter(CHANGES.iter().filter(|it| body.contains(it[0])))).unwrap();
            body = body.replacen(old, new, 1);
        }
        // A change may name a variable that the spelling lacks.
        let Ok(game) = compile(&body, random.choice(LEFTS).unwrap()) else { continue };
        verdicts[usize::from(game.summand().is_some())] += 1;
        let Some(summand) = game.summand() else {
            assert_ne!(body, spelling);
            continue;
        };
        for _ in 0..30 {
            let heaps = Vec::from_iter((0..random.usize(..6)).map(|_| State::from(random.u32(..5))));
            let of_heap = |at: usize| Some((at, options(&summand.game, &heaps[at]).ok()?));
            let Some(singles) = (0..heaps.len()).map(of_heap).collect::<Option<Vec<_>>>() else { continue };
            let after = |at: usize, option: &Sum| [&heaps[..at], option.states(), &heaps[at + 1..]].concat();
            let made = singles.iter().flat_map(|(at, all)| all.iter().map(move |option| after(*at, option)));
            let own = options(&game, &State::tuple(heaps.clone())).unwrap();
            assert_eq!(
                multisets(own.iter().map(|it| it.states()[0].coordinates().to_vec())),
                multisets(made),
                "{body} {heaps:?}"
            );
        }
    }
    assert!(verdicts[0] > 200 && verdicts[1] >= SPELLINGS.len(), "{verdicts:?}");
}

#[test]
fn a_turn_leaves_nothing_for_the_next() {
    for body in [
        "out = []@seen = [0]@for i, h in enumerate(a):@  if h > seen[0]:@    seen[0] = h@    out.append(a[:i] + a[i + 1:])@return out",
        "out = []@most = 3@for i, h in enumerate(a):@  if 0 < h < most:@    out.append(a[:i] + a[i + 1:])@  most = 9@return out",
        "out = []@kept = []@for i, h in enumerate(a):@  kept.append(a[:i] + a[i + 1:])@  if h > 99:@    out.extend(kept)@return out",
        "out = []@for h in a:@  last = h@for i in range(len(a)):@  if last:@    out.append(a[:i] + a[i + 1:])@return out",
        "out = []@for i in range(len(a)):@  b = list(a)@  c = b@  c.pop(i)@  b.pop(i)@  out.append(tuple(b))@return out",
        "return [a[:i] + a[i + 1:] for i in range(len(a)) for j in range(len(a)) if a[j]]",
        "for i in range(len(a)):@  for k in range(a[i]):@    b = list(a)@    yield tuple([min(k, b.pop(i)) if j == i else x for j, x in enumerate(b)])",
        "for i in range(len(a)):@  for k in range(a[i]):@    b = list(a)@    yield tuple(b[:i] + [min(k, b.pop(i))] + b[i:])",
        "return [a[:i] + a[i + 1:] for i in range(len(a))] if a else [(1,)]",
        "return [tuple(x for x in a[:i] + (a[i] + 1,) + a[i + 1:] if x) for i in range(len(a)) if a[i] == 0]",
    ] {
        assert!(rule(body, "").summand().is_none(), "{body}");
    }
}

#[test]
fn each_spelling_is_proved_and_solved_as_a_search_solves_it() {
    let (budget, mut random) = (Budget::new(), Rng::with_seed(1));
    for (spelling, left) in SPELLINGS.into_iter().zip(LEFTS.into_iter().cycle().skip(1)) {
        let (game, mut solver, mut known) = (rule(spelling, left), Solver::new(&budget), HashMap::new());
        let pattern = solver.pattern_of(&game, None, Play::Normal).unwrap();
        assert_eq!(pattern.basis(), Some(Basis::Proved), "{spelling}\n{pattern}");
        let pasted = claim(&game, Subject::Values, Play::Normal, &pattern.claim().unwrap());
        assert!(solver.prove(&game, &pasted).unwrap().is_proved(), "{spelling}");
        let misere = solver.pattern_of(&game, None, Play::Misere).ok().filter(|it| it.basis() == Some(Basis::Proved));
        assert_eq!(misere.is_none(), spelling.contains("h - k) for"), "{spelling}");

        let state = State::tuple([5, 5, 4, 1, random.u32(2..4)]);
        let (value, position) = (searched(&game, &state, &mut known), Position::new().with(&game, state.clone()));
        let answer = solver.solve(&position, Query::new()).unwrap();
        assert_eq!(pattern.predict(&state, &budget).unwrap(), Some(value.into()), "{spelling}");
        assert_eq!(answer.grundy().unwrap().size(), &value.into());
        assert!(answer.findings()[0].reason().contains("its heaps"));
        for step in answer.moves() {
            assert!(
                options(&game, &state).unwrap().contains(step.to()) && known[&step.to().states()[0]] == 0,
                "{step}"
            );
        }
        for state in (0..40).map(|_| State::tuple((0..random.usize(..5)).map(|_| random.u32(..4)))) {
            let winner = solver
                .winner(&Position::new().with(&game, state.clone()), Query::new().play(Play::Misere))
                .unwrap()
                .winner();
            let loses = misere.as_ref().map(|law| law.predict(&state, &budget).unwrap().unwrap().is_zero());
            assert!(loses.is_none_or(|loses| loses == (winner == Outcome::Second)), "{spelling} {state}");
        }
    }
}

#[test]
fn misere_sums_need_the_conditions_of_the_sj_theorem_at_every_heap() {
    let is_proved = |left: &str| {
        let pattern =
            Solver::new(&Budget::new().with_steps(1 << 28)).pattern_of(&rule(SPELLINGS[0], left), None, Play::Misere);
        pattern.unwrap().basis() == Some(Basis::Proved)
    };
    assert!(is_proved("[k for k in range(h) if h < 20 or k in (1, 2)]"));
    // From there on a heap has the value 0, and no move to a heap of value 1.
    assert!(!is_proved("[k for k in range(h) if h < 20 or k == 2]"));
}
