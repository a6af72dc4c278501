//! Seeded random rules.

use fastrand::Rng;

use crate::grammar::{Grammar, expand};

/// Any arithmetic, on operands of any sign, with mistakes.
const WILD: &Grammar = &[
    (
        'i',
        "a; b; x; y; a; b; k; 0; 1; 2; 3; -1; -5; 7; 62; 63; 4611686018427387904; 9223372036854775807; -9223372036854775807",
        "(<i> + <i>); (<i> - <i>); (<i> - <s>); (<i> * <s>); (<i> * <i>); (<i> // <s>); (<i> // <i>); (<i> % <s>); (<i> % <i>); \
         (<i> & <i>); (<i> | <i>); ((<i>) ^ <i>); (<i> << <s>); (<i> >> <s>); -<i>; ~<i>; abs(<i>); min(<i>, <i>); max(<i>, <i>, <s>); \
         (<i> if <c> else <i>); (<i> and <i>); (<i> or <i>); int(<c>); gcd(<i>, <i>); isqrt(<i>); pow(<i>, <s>); len(<l>); sum(<l>); \
         min(<l>); max(<l>); <l>[<s>]; TABLE[<s>]; ROWS[<s>][<s>]; divmod(<i>, <i>)[<c>]; twice(<i>); twice(<i>, by=<s>); first(<l>, <i>); \
         near(<i>); bin(<i>).count('1'); len(bin(<i>)); len(str(<i>)); sum([int(d) for d in str(<i>).elems() if d != '3']); sorted([<i>, <i>, <i>])[1]; \
         len(<r>); <o>[<s>]; len(<v>); len(copies(<s>, <o>)); len(copies(2, <o>) + copies(40, <o>)); sum([<v>, <i>]); min([<i>, <v>]); \
         (<i> ** <s>); (<i>).bit_length(); (<i>).bit_count(); (<i> + <c>); sum(<z>); sum(<i> for k in <r> if <c>); max(<z>); next(<z>, <i>); \
         next(iter(<l>)); (w := <i>) + w; (less(<i>, <s>) or <s>); less(<i>, <s>); MAP[<s>]; MAP.get(<s>, <i>); {0: 4, 2: 1}[<s>]; \
         (<i>, <i>, <i>)[<s>]; [<s>, <s>].count(<s>); (<s>, <s>, 1).index(<s>); <l>.count(<s>); sum(map(int, str(<i>))); len(<e>); sum(<e>); \
         min(<e>); sorted(<l>)[0]; sorted([<i>, <i>], reverse=True)[0]; prod((<s>, <s>)); reduce(xor, <l>, 0); adder(<s>)(<i>); kept(<s>)",
    ),
    // A value of any kind. Most places refuse some kinds, and the program must then refuse them too.
    (
        'v',
        "None; []; (); ''; '0'; 0; False; True; a; WIN; [0]; (None,); {}; {1: 2}; range(0); twice; set([]); TABLE; seen",
        "<i>; <c>; <l>; <o>; <r>; <O>; maybe(<s>); [<v>]; (<v>, <v>); (<v> if <c> else <v>); (<v> and <v>); (<v> or <v>); \
         str(<s>); bin(<s>); copies(0, <o>); copies(20, <o>); same(<v>); reversed(<l>); [<v>, <v>][<s>]",
    ),
    ('s', "0; 1; 2; 3; -1; -2; 5; 12; k; k", "(<i> % 17); (<i> % 5 - 2); (k + 1); (2 * k - 7); (9 - k); (k // 3)"),
    (
        'c',
        "True; (a < b); (k > 2); (x != y); (k <= a)",
        "(<i> < <i>); (<s> >= <s>); (<i> == <s>); (<s> != <s>); (<s> <= <i>); (not <c>); (not <i>); (<c> and <c>); (<c> or <c>); \
         (<s> in <l>); (<s> not in BIG); (<i> in range(<s>, <s>)); (<o> == <o>); (<o> in STEPS); is_prime(<i>); within(<i>, <i>); \
         any(<l>); all([v > <s> for v in <l>]); bool(<l>); (<c> ^ <c>); (<c> == <s>); \
         bool(<v>); (not <v>); any([<v>, <v>]); all([<v>, <v>]); any([<v> for k in <r>]); all([<v> for k in <l>]); \
         any([maybe(k) and <c> for k in (1, 2)]); (<v> == <v>); (<v> != <i>); (<v> in [<v>, <v>]); (<i> in <v>); \
         (True if <v> else False); any([d for d in str(<s>).elems()]); (<v> < <v>); (<s> < <s> <= <i>); (0 <= <s> < 5 != <s>); \
         (less(<s>, <s>) is None); (less(<s>, <s>) == <s>); (<v> is not None); (<c> is True); (<o> < <o>); (<o> >= <o>); (<s> in <z>); \
         (<s> in <e>); bool(<e>); any(<c> for k in <r>); all(<c> for k in <z>); (<s> in <r>); isinstance(<v>, (int, list)); any(<z>)",
    ),
    (
        'z',
        "iter(TABLE); reversed(range(a % 7)); iter(seen)",
        "(<i> for k in <r>); (k for k in <l> if <c>); (k + x for k in <z>); map(twice, <l>); filter(None, <z>); reversed(<r>); \
         filter(lambda v: v > <s>, <r>); reversed(<l>); chain(<l>, <z>); upto(<s>); takewhile(lambda v: v < 9, count(<s>, 2)); \
         (u * v for u, v in product(<r>, <l>)); (u - v for u, v in enumerate(<z>, <s>)); (u + v for u, v in combinations((a, b, k), 2)); \
         (u - v for u, v in zip((a, b), TABLE)); islice(<z>, 3); accumulate(<r>); doubled(<l>)",
    ),
    ('e', "{a % 3, b % 3}; {1, 2}", "set(<l>); {<s> for k in <r>}; set(<z>); (<e> | <e>); (<e> - <e>); (<e> & <e>)"),
    (
        'r',
        "range(3); range(70); range(9, 0, -2)",
        "range(<s>); range(<s>, <s>); range(<s>, 30, 3); range(<s>, -9, -1); range(<s>, <s>, <s>); <r>[<s>:]; <r>[<s>:<s>]; <r>[::-1]",
    ),
    (
        'l',
        "[]; [1, 2]; TABLE; seen; [a, b]",
        "[<i>, <i>]; (<l> + <l>); [<i> for k in <r>]; [k for k in <l> if <c>]; list(<r>); <l>[<s>:]; <l>[:<s>]; <l>[<s>:<s>]; \
         (<l> if <c> else <l>); divisors(<s>); ROWS[<s>]; ([<i>] * <s>); evens(<s>); (<l> or <l>); \
         list(<z>); [*<z>, <i>]; [*<l>]; sorted(<l>); sorted(<e>); <l>[::-1]; <l>.copy(); list(tuple(<l>)[1:]); [k for k in <e>]; sum((<l> for k in <r>), <l>)",
    ),
    (
        'o',
        "(a, b); (b, a); (k, 0)",
        "(<i>, <i>); (<i>, <s>); (a - k, b + <s>); (<o> if <c> else <o>); STEPS[<s>]; tuple(sorted(<o>)); <o>[::-1]; (*<o>[:1], <i>); tuple(v + 1 for v in <o>); changed(<o>, <s>, <i>)",
    ),
    (
        'O',
        "(a - k, b); (x, y)",
        "<o>; <o>; <o>; <o>; [<o>, <o>]; []; WIN; copies(3, <o>); copies(1000000, <o>) + [<o>]; \
         copies(<s>, <o>); copies(7, <o>)[:<s>]; [<o>] + copies(21, <o>); <v>; [o for o in (<o>, <o>) if o[0] > <s>]; [(k, 0) for k in <r>]; sorted([<o>, <o>])",
    ),
    (
        'L',
        "out; []; out",
        "[<O>, <O>]; (<L> + <L>); [<O> for k in <r>]; [<O> for k in <r> if <c>]; [<O> for x in <l> for k in <r> if <c>]; \
         [(y, x) for x, y in [<o> for k in <r>] if <c>]; (<L> if <c> else <L>); [<o>, <o>][:<s>]; [(a + x, b + y) for x, y in STEPS if <c>]; \
         [<O> for k in <r> if <v>]; copies(5, <o>); <v>; [(k, b) for k in <z>]; [(k, 1) for k in <e>]; sorted({<o> for k in <r>}); \
         list(product(<r>, <l>)); list(enumerate(<l>)); list(permutations((a, b, k), 2)); <L>[::-1]; [*<L>, <O>]; list(pairs(<s>))",
    ),
    (
        'S',
        "x = <i>; y += <i>; x, y = y, <i>; out.append(<O>); out.append(<O>); out += [<O>]; seen.append(<i>); add(<i>); out.insert(<s>, <o>)",
        "if <c>:@    <S>@elif <c>:@    <S>; if <c>:@    <S>@else:@    <S>; if <c>:@    return <L>; if <c>:@    fail('no', x); \
         for k in <r>:@    <S>@    <S>@k = 1; for k in <l>:@    <S>@k = 2; out = out + <L>; out.extend(<L>); \
         for k in <r>:@    if <c>:@        break@    <S>@k = 0; for k in <r>:@    if <c>:@        continue@    <S>@k = b % 9; \
         seen = <l>; other = seen@other.append(<i>); if <v>:@    <S>; z = <v>@if z:@    <S>; \
         for k in seen:@    if len(seen) < 5:@        seen.append(<s>)@    if <c>:@        seen = <l>@k = 3; \
         for k in seen:@    <S>@k = 3; for k in same(seen):@    <S>@    <S>@k = 1; seen += <l>; seen = [a % 3]; \
         z = <s>@while z < 9:@    <S>@    z += 2; z = 1@while z <= <s> % 40:@    <S>@    z *= 3@else:@    <S>; \
         z = <s> % 9@while z:@    z -= 1@    if <c>:@        continue@    <S>; \
         z = 0@while True:@    z += 1 + b % 3@    if z > 7 or <c>:@        break@    <S>@x = z; for k in <z>:@    <S>@k = 1; \
         for k in <e>:@    <S>@k = 1; for k in <r>:@    if <c>:@        break@else:@    <S>@k = 2; \
         h = [a, b, x]@h[<s>] = <i>@h[0] += 1@x, *_, y = h; h = [x, y]@g = h@h[0] = <i>@y = g[0]; h = [x, y]@h.sort()@x, y = h; \
         h = [x, y]@for k in <r>:@    h[k % 2] -= k@    out.append(tuple(h))@k = 0; \
         h = []@if <c>:@    h.append(<o>)@h.append(<o>)@out.append(h); h = [<o>]@out.append(h)@h.append(<o>); \
         z = <z>@<S>@seen += z; z = <z>@x = sum(z)@y = sum(z); bump(<s>); z = less(<s>, <s>)@if z is not None:@    x = z; \
         z = None@for k in <r>:@    if z is None or k > z:@        z = k@k = z or 0; \
         h = set()@for k in <r>:@    if k % 3 not in h:@        h.add(k % 3)@        <S>@k = 0; \
         try:@    <S>@except (IndexError, ZeroDivisionError, ValueError):@    <S>; assert <c>; \
         match <o>:@    case (0, z):@        x = z@    case (z, 1 | 2) if <c>:@        y = z@    case _:@        <S>",
    ),
];

const HELPERS: &str = "
from functools import cache, reduce
from itertools import *
from math import prod
from operator import xor
MAP = {0: 3, 1: -2, 5: 0}
def less(u, v):
    if v <= u:
        return u - v
def upto(last):
    v = 0
    while v < last:
        yield v
        v += 1
def pairs(last):
    for v in upto(last):
        if v == 4:
            return
        yield from ((v, u) for u in range(v))
def doubled(items): return (2 * v for v in items)
def adder(by): return lambda v: v + by
@cache
def kept(v): return v * v
def changed(pair, at, to):
    items = list(pair)
    items[at] = to
    return tuple(items)
TABLE = [5, -3, 0, 8, 2]
BIG = set([v * v % 23 for v in range(23)] + list(range(30, 50)))
ROWS = [[1, 2], [], [7, 0, 3]]
STEPS = [(-1, 0), (1, -2), (0, 0)]
def twice(v, by=2): return v * by
def same(v): return v
def maybe(v):
    if v == 2:
        return True
def within(u, v): return u >= 0 and v < 9
def first(items, otherwise):
    for item in items:
        if item % 2:
            return item
    return otherwise
def evens(last):
    if last < 0:
        return []
    found = []
    for v in range(0, last, 2):
        found.append(v)
    return found
def moves(a, b):
    out, seen = [], []
    x, y, k = b, 3, a % 4
    def near(v): return v + x
    def add(v): out.append((v, y))
    def bump(v):
        nonlocal x
        x += v
";

/// Games that end, with the shapes that the engines look for.
const GAMES: &Grammar = &[
    ('s', "1; 2; 3; 1; 5", ""),
    ('n', "a; a; a // 2; a - <s>; <s>; 70; min(a, 100); a // 3 + <s>; b + 1; max(a, b)", ""),
    ('c', "True; True; True; k % 2 == 1; k != <s>; k + <s> > b; a % 7 != <s>; a - k < 200; k * k < a; a > <s>", ""),
    (
        'L',
        "[(a - k, b) for k in range(1, 1 + (<n>)) if k <= a and <c>]; [(a - k, b) for k in (<s>, 4, 7) if k <= a and <c>]; \
         [(a, b - k) for k in range(1, 1 + min(b, <n>), <s>) if <c>]; [(k, b) for k in range(a - max(min(<n>, a), 0), a)]; \
         [(a - k, b - k) for k in range(<s>, min(a, b) + 1)]; [[(k, b), (a - k - <s>, b)] for k in range(a // 2 - 5) if <c>]; \
         [[(k, 0), (k, b), (a - 1, 0)] for k in range(min(a, 9))]; [(a // k, b) for k in (2, 3) if a]; [[] for k in (1,) if a == <s>]; \
         [WIN for k in (1,) if a == 9 * <s> and <c>]; [(a + 1, b - k) for k in (2, 3) if k <= b]; \
         [(a - k, b) for k in (<s>,) if k <= a and a * 4611686018427387904 % 3]",
        "",
    ),
];

pub fn wild(random: &mut Rng) -> String {
    let body = expand(WILD, &format!("{}return out + <L>", "<S>@".repeat(random.usize(..3))), 3, random);
    format!("{HELPERS}    {}\n", body.replace('@', "\n    "))
}

pub fn game(random: &mut Rng) -> String {
    let lists = vec!["<L>"; random.usize(1..4)].join(" + ");
    format!("def moves(a, b):\n    return {}\n", expand(GAMES, &lists, 0, random))
}

/// Moves along rays, written in several ways, and often spoilt a little.
pub fn rays(random: &mut Rng) -> String {
    let mut text = "def moves(a, b):\n    out = []\n".to_owned();
    for _ in 0..random.usize(1..4) {
        let (x, y) = random.choice([(1, 0), (0, 1), (1, 1), (1, 2), (2, 1), (0, 2), (3, 0), (2, 2)]).unwrap();
        let mut or_spoilt = |sound: &'static str, spoilt: &[&'static str]| {
            if random.u8(..8) > 0 { sound } else { spoilt[random.usize(..spoilt.len())] }
        };
        let (first, last) =
            (or_spoilt("1", &["2", "1 + int(a == 50)"]), or_spoilt("max(a, b) + 1", &["max(a, b)", "a + 1", "40"]));
        let also = or_spoilt("False", &["k == 3", "k > b", "a == b", "a + b > 100"]);
        let (skip, option) = (random.choice(["break", "continue"]).unwrap(), format!("(a - k * {x}, b - k * {y})"));
        let range =
            if random.u8(..4) > 0 { format!("{first}, {last}") } else { format!("{last} - 1, {first} - 1, -1") };
        text += &format!(
            "    for k in range({range}):\n        if k * {x} > a or k * {y} > b or {also}:\n            {skip}\n        out.append({option})\n"
        );
    }
    text + "    return out\n"
}
