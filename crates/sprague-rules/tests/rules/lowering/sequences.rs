//! Rules with their sequences in memory, on both back ends, against the interpreter.

use std::collections::BTreeSet;

use fastrand::Rng;
use sprague::{Budget, Game, Options, Play, Position, Query, Solver, State, Sum};
use sprague_core::moves::{Kind, Memory, Moves, Runner, groups, tidied};
use sprague_core::rules::Threshold;
use sprague_native::{Exit, Native};

use crate::cases;
use crate::grammar::{Grammar, expand};

/// Numbers, truth values, characters, strings, tuples, lists, sets, sets of pairs, grids, words, and statements.
const GRAMMAR: &Grammar = &[
    (
        'n',
        "n; n; i; 0; 1; 2; -1; 3; -2; len(t); len(s)",
        "(<n> + <n>); (<n> - <n>); (<n> % 3); len(<s>); len(<t>); len(<l>); len(<e>); len(<p>); len(<g>); len(<w>); \
         <t>[<n>]; <l>[<n>]; sum(<t>); sum(<e>); min(<l>); max(<e>); max(<t>, default=7); <s>.count(<s>); \
         <s>.find(<s>); <s>.find(<c>, <n>); <s>.rfind(<s>); <s>.index(<c>); <t>.count(<n>); <l>.index(<n>); ord(<c>); \
         (<n> if <b> else <n>); max(<t>, key=lambda x: x % 3); sum(<b> for i in <t>); <g>[<n>][<n>]; int(str(<n>)); \
         min(<p>)[1]; next((i for i in <t> if <b>), -1); next(iter(<e>), 5); total(*<t>); total(<n>, *<l>); \
         {'x': 1, 'o': 5}.get(<s>, 0); ([None] + <l>)[<n>]; sum(x * y for x, y in zip(<t>, <l>)); int(<b>)",
    ),
    (
        'b',
        "n > 0; i < 2; (not s); bool(t)",
        "(<n> < <n>); (<n> == <n>); (<s> == <s>); (<s> < <s>); (<c> != <c>); (<t> == <t>); (<t> >= <t>); (<l> != <l>); \
         (<l> < <l>); (<e> == <e>); (<e> <= <e>); (<e> > <e>); (<p> != <p>); (<n> in <t>); (<n> not in <l>); \
         (<n> in <e>); ((<n>, <n>) in <p>); (<c> in <s>); (<s> in <s>); (<s> in ['xo', 'o', '']); (<s> in <w>); \
         (<c> in {'x', '.'}); <s>.startswith(<s>); <s>.startswith(<s>, <n>); <s>.endswith(<s>); <s>.isdigit(); <e>.isdisjoint(<t>); \
         <e>.issuperset(<l>); any(<b> for i in <e>); all(<t>); any((n := i) > 1 for i in <e>); all(len(grown(a)) < 4 + i for i in <e>); \
         (<b> and <b>); (not <l>); (<g> == <g>); (<l> in <g>); \
         isinstance(<t>, tuple); (maybe(<t>) is None); (<t> in {(1,), (0, 2), ()})",
    ),
    ('c', "'x'; 'o'; '.'; c", "<s>[<n>]; chr(110 + <n>); (<c> if <b> else <c>); max(<s>)"),
    (
        's',
        "s; s; z; 'xo'; ''; c; '.x.o'",
        "(<s> + <s>); (<s> + <c> + <s>); <s>[<n>:]; <s>[:<n>]; <s>[<n>:<n>]; <s>[::-1]; <s>[<n>:<n>:<n>]; (<s> * <n>); \
         <s>.join(<w>); ''.join(sorted(<s>)); ''.join(c for c in <s> if <b>); <s>.replace(<s>, <s>); \
         <s>.replace(<c>, <s>, <n>); <s>.strip(<s>); <w>[<n>]; str(<n>); f'{n}{s}'; (<s> if <b> else <c>); \
         min(<w>, key=len); (<s> or <s>); ''.join(reversed(<s>)); ''.join(set(<s>))",
    ),
    (
        't',
        "t; t; y; (); (n,); (1, 2); (i, n, 0)",
        "(<t> + <t>); (<t> + (<n>,) + <t>); <t>[<n>:]; <t>[<n>:<n>]; <t>[::<n>]; (<t> * <n>); tuple(<l>); tuple(<e>); \
         tuple(<n> for i in <t> if <b>); (*<l>, <n>); (<t> if <b> else <t>); min(<t>, <t>); (maybe(<t>) or <t>); \
         tuple(x + k for k, x in enumerate(<t>)); sum(combinations(<t>[:4], <n>), ()); tuple(map(abs, <l>)); \
         sum(permutations(<t>[:3], <n>), ()); \
         tuple(x for row in zip(*<g>) for x in row); sum(sorted(<p>), ()); tuple(accumulate(<t>)); \
         tuple(x * y for x, y in product(<t>[:2], <l>))",
    ),
    (
        'l',
        "a; a; b; []; [n]; [2, 0]; TABLE",
        "(<l> + <l>); <l>[<n>:]; <l>[:]; <l>[::-1]; ([<n>] * <n>); list(<t>); sorted(<t>); sorted(<e>, reverse=<b>); \
         sorted(<l>, key=lambda x: x % 2, reverse=True); [<n> for i in <l>]; [<n> for i in range(<n>) if <b>]; \
         [<n> for i in <e>]; [x + i for x in <t> for i in <l>]; <g>[<n>]; (<l> if <b> else <l>); list(reversed(<l>)); \
         <l>.copy(); sum(<g>, []); divisors(<n>); list(range(<n>)); grown(<l>); list(filter(None, <t>))",
    ),
    (
        'e',
        "f; f; h; {1, n}; set(); frozenset([2, 0])",
        "set(<t>); frozenset(<l>); {<n> for i in <e>}; (<e> | <e>); (<e> - <e>); (<e> & <e>); (<e> ^ <e>); \
         <e>.union(<t>); <e>.difference(<l>); <e>.copy(); {x for x, _ in <p>}",
    ),
    (
        'p',
        "{(n, 1), (0, i)}; {(0, 0), (1, 2)}",
        "{(<n>, i) for i in <e>}; set(zip(<t>, <t>)); (<p> - <p>); (<p> | <p>)",
    ),
    ('g', "g; [a, b]", "[<l> for i in <t>]; [list(row) for row in <g>]; (<g> + [<l>]); sorted(<g>); ([<l>] * 2)"),
    ('w', "['x', s]; list(s)", "<s>.split(<c>); <s>.split(<s>, <n>); [<s> for c in <s>]; sorted(<w>); (<w> + [<s>])"),
    (
        'x',
        "a.append(<n>); b = a; n = <n>; z = <s>; y = <t>; a = <l>; h.add(<n>); <o>; <o>",
        "a[<n>] = <n>; a[<n>] += <n>; b += <t>; a.extend(<l>); a.insert(<n>, <n>); n = a.pop(); i = b.pop(<n>); \
         a.remove(<n>); a.sort(); b.sort(key=lambda x: -x % 3); a.reverse(); b.clear(); del a[<n>]; del b[<n>:]; \
         a[<n>:<n>] = <t>; g[<n>].append(<n>); g[<n>][<n>] = <n>; g.append(<l>); g = <g>; b = <l>; h.discard(<n>); \
         h.remove(<n>); h |= <e>; h -= <e>; h.update(<l>); h &= <e>; h.update(i for i in <t> if i - 1 not in h); \
         h.difference_update(i for i in <t> if i + 1 not in h); a.sort(key=lambda x: len(a) * -x); \
         n = max(a, key=lambda x: a.pop()); z += <s>; y += <t>; n, *b = <t>; *a, n, i = <l>; n, i = <t>; \
         a[0], a[-1] = a[-1], a[0]; parts.append((<s>, <t>, f, n)); out.append(parts); out += [(<s>, t, f, i) for i in <e>]; \
         if <b>:@    <x>@    <x>; if <b>:@    <x>@else:@    <x>; if <b>:@    return out; for i in <t>:@    <x>@    <x>; \
         for i in <e>:@    <x>; for c in <s>:@    <x>; for i in <l>:@    <x>@    if len(a) + len(b) > 9:@        break; \
         for k in range(<n>):@    <x>@    <x>; while len(a) < <n> < 9:@    a.append(<n>)",
    ),
    (
        'o',
        "out.append((<s>, <t>, frozenset(<e>), <n>)); out.append((z, tuple(a + b), frozenset(h), n)); \
         out.append([(<s>, y, f, i) for i in <l>]); out.append([(s, <t>, f, 0), (z, t, f, <n>)]); \
         out += [WIN if <b> and <b> else (s, y, f, i) for i in <t>]; out.extend([WIN] if <b> and <b> and <b> else [])",
        "",
    ),
];

const HEAD: &str = "from itertools import accumulate, combinations, permutations, product
TABLE = [3, 1, 2]
def total(first, *rest): return 2 * first + sum(rest)
def maybe(items): return items if len(items) > 2 else None
def grown(items):
    items.append(1)
    return items
def moves(s, t, f, n):
    out, parts, a, b, g, h, y, z, i, c = [], [], list(t), [1, n], [[n], [0, 1]], set(f), (n,), '', 0, 'o'
";

const SQUARE: &str = "def parse(n): return frozenset(product(range(int(n)), repeat=2))\nfrom itertools import product";

fn lay(kind: &Kind, state: &State, memory: &mut Memory) -> Vec<i64> {
    let (len, bytes) = match (kind, state) {
        (Kind::Record(kinds), _) => {
            return kinds.iter().zip(state.coordinates()).flat_map(|(kind, it)| lay(kind, it, memory)).collect();
        }
        (_, State::Text(text)) => (text.len(), text.as_bytes().to_vec()),
        (Kind::Tuple(kind) | Kind::Set(kind), State::Tuple(items) | State::Set(items)) => {
            (items.len(), items.iter().flat_map(|it| lay(kind, it, memory)).flat_map(i64::to_ne_bytes).collect())
        }
        _ => return vec![state.to_string().parse().unwrap()],
    };
    let start = memory.allocate(bytes.len()).unwrap();
    memory.bytes_mut()[start..][..bytes.len()].copy_from_slice(&bytes);
    vec![start as i64, len as i64]
}

fn read(kind: &Kind, words: &mut dyn Iterator<Item = i64>, memory: &Memory) -> State {
    let mut next = || words.next().unwrap();
    match kind {
        Kind::Record(kinds) => State::tuple(kinds.iter().map(|kind| read(kind, words, memory))),
        Kind::Text => str::from_utf8(&memory.bytes()[next() as usize..][..next() as usize]).unwrap().into(),
        Kind::Tuple(item) | Kind::Set(item) => {
            let mut words = memory.words[next() as usize / 8..].iter().copied();
            let items = (0..next()).map(|_| read(item, &mut words, memory)).collect();
            if let Kind::Set(_) = kind { State::Set(items) } else { State::Tuple(items) }
        }
        _ => next().into(),
    }
}

type Found = BTreeSet<Option<Vec<State>>>;

fn winning(found: Found) -> Found {
    if found.contains(&None) { [None].into() } else { found }
}

/// The options by the portable runner or by native code, unless the program defers.
pub fn run(moves: &Moves, native: Option<&Native>, state: &State) -> Option<Found> {
    let mut runner = Runner::new(moves, true);
    runner.memory = Memory::new(&moves.constants, 1 << 18);
    let (words, mut list) = (lay(&moves.kind, state, &mut runner.memory), vec![0; 1 << 14]);
    match native.map(|code| code.list(&words, &mut runner.memory, &mut list, &mut (1 << 22))) {
        Some((Exit::Wins, _)) => return Some([None].into()),
        Some((Exit::Deferred | Exit::ListFull, _)) => return None,
        Some((_, len)) => list.truncate(len),
        None => list = runner.run(moves, &words, &Budget::new().with_steps(1 << 22)).ok()??.groups.clone(),
    }
    let (mut found, mut words) = (Found::new(), Vec::new());
    for (group, turn) in groups(&list).flat_map(|group| (0..group.count).map(move |turn| (group, turn))) {
        group.at(turn, &mut words);
        let parts =
            words.chunks(moves.arity()).map(|part| read(&moves.kind, &mut part.iter().copied(), &runner.memory));
        found.insert(tidied(group.is_win, parts.collect()));
    }
    Some(winning(found))
}

pub fn interpret(game: &Game, state: &State) -> sprague::Result<Found> {
    let (mut found, source) = (Found::new(), game.rules().source().unwrap());
    let mut keep = |it: &Sum| Ok(found.insert(tidied(it.is_win(), it.states().to_vec())) | true);
    Options::all(&Budget::new().with_steps(1 << 22), |out| source.interpreted(state, out), &mut keep)?;
    Ok(winning(found))
}

fn random_state(random: &mut Rng) -> State {
    let mut len = || [0, 1, 2, 3, 4, 5, 9, 34][random.usize(..8)];
    let [text, tuple, set] = [len(), len(), len()];
    let text = String::from_iter((0..text).map(|_| random.choice(['x', 'o', '.', 'x', '1']).unwrap()));
    let [tuple, set] = [tuple, set].map(|len| Vec::from_iter((0..len).map(|_| random.i64(-1..5))));
    State::tuple([text.as_str().into(), State::tuple(tuple), State::set(set), State::from(random.i64(-1..5))])
}

#[test]
fn both_back_ends_have_the_options_of_the_interpreter() {
    let (budget, mut compiled, mut compared, mut deferred) = (Budget::new(), 0, 0, 0);
    let template = "@    <x>@    <x>@    <o>@    out.append((z, y + tuple(a), frozenset(h), n))@    return out@";
    for seed in cases(1200) {
        let mut random = Rng::with_seed(seed);
        let text = HEAD.to_owned() + &expand(GRAMMAR, template, 2 + seed as u32 % 2, &mut random).replace('@', "\n");
        let game = crate::compiled_within(&text, &budget);
        let Ok(moves) = game.rules().source().unwrap().compiled(&random_state(&mut random), &budget) else { continue };
        // Making native code takes far longer than the rest.
        let native = (seed % 8 == 0).then(|| Native::listing(&moves)).flatten();
        compiled += 1;
        for state in (0..10).map(|_| random_state(&mut random)) {
            let wanted = interpret(&game, &state);
            for native in [None].into_iter().chain(native.as_ref().map(Some)) {
                match (run(&moves, native, &state), &wanted) {
                    (None, wanted) => deferred += usize::from(wanted.is_ok()),
                    (_, Err(error)) if error.limit().is_some() => {}
                    (Some(found), Ok(wanted)) if found == *wanted => compared += 1,
                    (found, _) => {
                        panic!("seed {seed}, at {state}, {}:\n{text}\n{found:?}\n{wanted:?}", native.is_some())
                    }
                }
            }
        }
    }
    assert!(
        compiled > cases(700).end && compared > 4000 && deferred < compared / 10,
        "{compiled} {compared} {deferred}"
    );
}

/// To agree with the interpreter, a program could leave everything to it.
#[test]
fn every_form_of_the_grammar_is_compiled_and_runs() {
    let (budget, mut random) = (Budget::new(), Rng::with_seed(1));
    // These depend on the order of a set.
    let refused = ["next(iter(<e>), 5)", "''.join(set(<s>))", "tuple(<e>)", "[<n> for i in <e>]"];
    for (kind, form) in GRAMMAR.iter().flat_map(|(kind, _, forms)| forms.split("; ").map(move |form| (kind, form))) {
        let statement = if "xo".contains(*kind) { form.replace('@', "@    ") } else { format!("_ = {form}") };
        let template = format!("@    {statement}@    return [(z, y, f, n)]@");
        let mut runs = || {
            let text = HEAD.to_owned() + &expand(GRAMMAR, &template, 0, &mut random).replace('@', "\n");
            let (game, state) = (crate::compiled_within(&text, &budget), random_state(&mut random));
            let moves = game.rules().source().unwrap().compiled(&state, &budget);
            moves.is_ok_and(|moves| run(&moves, None, &state).is_some())
        };
        assert!(form.is_empty() || refused.contains(&form) || (0..40).any(|_| runs()), "{form}");
    }
}

/// Each must compile, and is searched in the interpreter, by the portable runner and in native code.
#[test]
fn a_search_has_one_answer_on_every_back_end() {
    let rules = [
        ("*h", "[tuple(sorted(h[:i] + (k,) + h[i + 1:])) for i in range(len(h)) for k in range(h[i])]", "3 4 6 2"),
        ("first, *rest", "[(k, *rest) for k in range(1, first)] + ([rest] if rest else [])", "3 4 6 2"),
        ("s", "[[s[:i], s[i + 2:]] for i in range(len(s) - 1) if s[i] != s[i + 1]]", "xoxxoxooxoxxxooxoxoxoxxoxo"),
        ("s", "[s[:i] + s[i + 1:] for i in (0, len(s) - 1) if s]", &"abcdefghij".repeat(4)),
        ("s, turn", "[(s[k:], not turn) for k in (1, 2 + turn) if k <= len(s)]", "abcdefghijkl 0"),
        (
            "a, b",
            "[(a - k, b + 1) for k in (1, 3) if a - k > -9] + ([(a + 4, b - 2)] if 1 < b < 5 and a < 9 else [])",
            "9 0",
        ),
        ("n", "[n - d for d in divisors(n) if d > 1] + ([WIN] if n == 77 else [])", "960"),
        (
            "*h",
            "[h[:i] + (h[i] // 2, -h[i] % 3) + h[i + 1:] for i in range(len(h)) if h[i] > 9]",
            "4611686018427387905 12",
        ),
        ("s", "[s - {(r, c), it} for r, c in s for it in [(r + 1, c), (r, c + 1)] if it in s]", "3"),
    ];
    for (parameters, options, position) in rules {
        let (text, budget) = (format!("def moves({parameters}):\n    return {options}\n"), Budget::new());
        let text = text + if position == "3" { SQUARE } else { "" };
        let answers = [[u64::MAX; 2], [0, u64::MAX], [0, 0]].map(|[compiling, native]| {
            let thresholds = [Threshold::Compiling, Threshold::NativeCode, Threshold::MisereTheory];
            Threshold::lower(&Vec::from_iter(thresholds.into_iter().zip([compiling, native, compiling])));
            let game = sprague_rules::compile("r.py", &text, &[], &budget).unwrap();
            let words = position.split(' ').map(|word| game.rules().read(word, &budget).unwrap());
            let state = Some(State::tuple(words)).map(|it| if let [one] = it.coordinates() { one.clone() } else { it });
            let position = Position::new().with(&game, state.unwrap());
            [(Play::Normal, false), (Play::Misere, false), (Play::Misere, true), (Play::Normal, true)].map(
                |(play, winner_only)| {
                    let query = Query::new().play(play).winner_only(winner_only);
                    let answer = Solver::new(&budget).solve(&position, query).unwrap();
                    assert!(answer.findings().iter().all(|it| !it.reason().contains("r.py")), "{answer:?}");
                    (answer.winner(), answer.grundy().cloned().filter(|_| play == Play::Normal && !winner_only))
                },
            )
        });
        assert!(answers.iter().all(|it| *it == answers[0]), "{text}{answers:?}");
    }
}
