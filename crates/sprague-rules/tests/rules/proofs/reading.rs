//! The prover's reading of random programs, against the interpreter.
//!
//! A program lists numbers for each `a`. It is made into a game that the mover wins from (a, t, 1) exactly if t is among
//! them, so a claim about that game spells out the list.

use fastrand::Rng;

use super::*;
use crate::grammar::{Grammar, expand};

const PROGRAMS: &Grammar = &[
    (
        'i',
        "a; a; x; y; k; k; 0; 1; 2; -1; -5; 9223372036854775807; FAR; -FAR",
        "(<i> + <i>); (<i> - <i>); (<i> - <s>); (<i> * <d>); (<i> // <d>); (<i> % <d>); (<i> & 3); (<i> << 2); (<i> >> 1); (<i> >> 64); \
         -<i>; ~<i>; abs(<i>); min(<i>, <i>); max(<i>, <s>); (<i> if <c> else <i>); (<i> and <i>); (<i> or <i>); int(<c>); \
         TABLE[<s>]; divmod(<i>, <d>)[1]; first(<s>, <i>); sorted([<i>, <i>])[1]; len(<r>); (6 // (<i> % 2 + 1)); pow(<i>, 1); (<i> ^ <s>); (less(<s>, <s>) or <s>); MAP.get(<s>, 0); (<i>, <s>, 7)[<s>]; (<s> + <c>)",
    ),
    ('d', "2; 3; -1; -2", ""),
    ('s', "0; 1; 2; 3; -1; -2; 5; k; k", "(<i> % 7); (<i> % 5 - 2); (k + 1); (4 - k); min(a, 6)"),
    (
        'c',
        "(a < 3); (k > 2); (x != y); (k <= a); (k == 2); (a == FAR); (k % 2 == 0)",
        "(<i> < <i>); (<s> >= <s>); (<i> == <s>); (<s> != <s>); (not <c>); (not <i>); (<c> and <c>); (<c> or <c>); (<s> in TABLE); \
         (<s> not in BIG); (<i> in range(<s>, <s>)); ((<i>, k) == (2, <s>)); (<c> ^ <c>); bool(<l>); (<s> in <l>); \
         any([<c> for k in <r>]); all([<c> for k in <r>]); (<s> < <s> <= <s>); any(<c> for k in <r>); (less(<s>, <s>) is None); \
         ((<s>, k) < (2, <s>)); (<s> in <r>); (x * x <= 16); (50 > a * a); (a * a == 9)",
    ),
    (
        'r',
        "range(3); range(66); range(a % 5); range(a % 9, 0, -2)",
        "range(<s>); range(<s>, <s>); range(<s>, 9, 3); range(<s>, -4, -1)",
    ),
    (
        'l',
        "[]; [1, a]; out; seen; seen; list(range(a % 4))",
        "[<i>, <i>]; (<l> + <l>); [<i> for k in <r>]; [<i> for k in <r> if <c>]; [k + <s> for k in <l> if <c>]; (<l> if <c> else <l>); \
         evens(<s>); [x - y for x in <l> for y in <l> if <c>]; [x + y for x, y in [(k, <i>) for k in <r>]]; ([<i>] * <s>); <l>[:]; \
         [<i> for k in range(len(<l>))]; (<l> or <l>); list(upto(<s>)); [1, a, 3][<s>:<s>]; list(<r>[-3:]); list({1, <s>} - {<s>}); [*reversed(<r>)]; sorted({<i> for k in <r>}); <l>[::-1]; \
         [2 ** k for k in range((a % 70).bit_length())]; [u + v for u, v in enumerate(<r>)]; list(filter(lambda v: v != <s>, <r>))",
    ),
    (
        'S',
        "x = <i>; x, y = y, <i>; y += <s>; out.append(<i>); out.append(<i>); out += <l>; seen.append(<i>)",
        "if <c>:@    <S>@elif <c>:@    <S>; if <c>:@    <S>@else:@    <S>; if <c>:@    return <l>; if <c>:@    fail('no'); \
         for k in <r>:@    <S>@    <S>@k = 1; for k in <l>:@    <S>@k = 2; out = out + <l>; seen = <l>; \
         for k in <r>:@    if <c>:@        break@    <S>@k = 0; for k in <r>:@    <S>@    if <c>:@        <S>@        break@k = 0; \
         for k in <r>:@    if <c>:@        continue@    <S>@k = a % 9; for k in <r>:@    <S>@    if <c>:@        return out@k = 3; \
         for k in <r>:@    if <c>:@        fail('no')@    if <c>:@        break@    <S>@k = 3; \
         z = <s>@while z < 7:@    <S>@    z += 2; z = 1@while z <= a % 20:@    out.append(z + <s>)@    z *= 2; \
         z = a % 6@while z:@    z -= 1@    if <c>:@        break@    out.append(z)@else:@    <S>; z = 2@while z < 60:@    out.append(z)@    z *= 3; \
         h = [x, y]@h[<s>] = <s>@x, y = h",
    ),
];

const POINTS: [u128; 8] = [0, 1, 2, 3, 5, 8, 1 << 63, 100_000_000_000_000_000_000];

const HELPERS: &str = "
FAR = 100000000000000000000
TABLE = [5, -3, 0, 8, 2]
BIG = set([v * v % 23 for v in range(23)] + list(range(30, 50)))
MAP = {0: 3, 1: -2, 5: 0}
def less(u, v):
    if v <= u:
        return u - v
def upto(last):
    v = 0
    while v < last:
        yield v
        v += 1
def first(last, otherwise):
    for item in range(last):
        if item % 3 == 2:
            return item
    return otherwise
def evens(last):
    found = []
    for v in range(0, last, 2):
        found.append(v)
    return found
def numbers(a):
    out, seen = [], [v for v in range(a % 3)]
    x, y, k = a + 1, 4 if 7 in seen else 3, a % 4
";

/// Only the given values of `a` are positions.
fn game(body: &str, points: &[u128]) -> String {
    format!(
        "{HELPERS}    {}\ndef moves(a, t, is_top):\n    if not is_top:\n        return [WIN] if a != t else []\n    \
         if a not in {points:?}:\n        fail('no')\n    return [(2 * v if v >= 0 else -2 * v - 1, t, 0) for v in numbers(a)]\n",
        body.replace('@', "\n    ")
    )
}

#[test]
fn the_prover_reads_the_options_and_the_mistakes_that_the_interpreter_finds() {
    let (mut proved, mut mistakes) = (0, 0);
    for seed in cases(300) {
        let mut random = Rng::with_seed(seed);
        let body = expand(PROGRAMS, &format!("{}return out + <l>", "<S>@".repeat(random.usize(..3))), 3, &mut random);
        let (plain, mut sound, mut wrong) =
            (interpreted(&game(&body, &POINTS), "a, t, is_top", &Budget::new()), Vec::new(), Vec::new());
        let mut losing = "a == t if not is_top else ".to_owned();
        for a in POINTS {
            match options(&plain, &state(&[a.into(), 0.into(), 1.into()])) {
                Ok(options) if options.len() > 40 => {}
                Ok(options) => {
                    let numbers = options.iter().map(|option| option.states()[0].coordinates()[0].to_string());
                    losing += &format!("t not in [{}] if a == {a} else ", Vec::from_iter(numbers).join(", "));
                    sound.push(a);
                }
                Err(error) if error.is_no_position() => sound.push(a),
                Err(error) if error.limit().is_none() => wrong.push(a),
                Err(_) => {}
            }
        }
        // The claim has no value where the rule calls `fail`, so the prover must see that it does.
        let verdict = |points: &[u128], otherwise: &str| {
            let game = compiled(&game(&body, points));
            let claim = claim(&game, Subject::Outcomes, Play::Normal, &format!("{losing}{otherwise}"));
            let budget = Budget::new().with_steps(STEPS << 3);
            let mut solver = Solver::new(&budget);
            let readable = solver.obligations(&game, &claim);
            readable.map_err(|error| assert!(error.limit().is_some(), "{error}\n{body}")).ok()?;
            solver.prove(&game, &claim).ok()
        };
        let Some(proof) = verdict(&sound, "1 // 0") else { continue };
        assert!(proof.is_proved(), "seed {seed}: {proof}\n{body}");
        proved += 1;
        if let Some(&a) = wrong.last() {
            assert!(!verdict(&[a], "True").is_some_and(|proof| proof.is_proved()), "seed {seed}, at {a}:\n{body}");
            mistakes += 1;
        }
    }
    assert!(proved > 90 && mistakes > 2, "{proved} {mistakes}");
}
