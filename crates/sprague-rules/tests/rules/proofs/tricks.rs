//! Rules that look like a subtraction game for as far as any search goes.

use super::*;

const FAR: &str = "1000000000000";

/// `body` may add to `out`, which starts as the moves of a game whose value is n % 3.
fn verdict(body: &str, of: Subject, play: Play) -> Result<Proof> {
    let text = format!(
        "FAR = {FAR}\nWIDE = 1 << 100\ndef moves(n):\n    out = [n - k for k in (1, 2) if k <= n]\n    {}\n    return out\n",
        body.replace('@', "\n    ")
    );
    let game = compiled(&text);
    let claimed = match (of, play) {
        (Subject::Values, _) => "n % 3",
        (_, Play::Misere) => "n % 3 == 1",
        _ => "n % 3 == 0",
    };
    prove(&game, &claim(&game, of, play, claimed))
}

#[test]
fn one_far_exception_is_found() {
    for (body, least) in [
        ("if n == FAR: out.append(n - 3)", FAR),
        ("if n == FAR: out = []", FAR),
        ("if n == FAR + 2: out.append([])", "1000000000002"),
        ("if n == FAR: out.append([n - 1, 2, 3, 1, 1 + 1])", FAR),
        ("if n == FAR: out.append(copies(1001, 1))", FAR),
        ("if n == WIDE: out.append(1)", "1267650600228229401496703205376"),
        ("if n >> 64: out.append(n - 3)", "18446744073709551616"),
        ("if n << 1 > 9223372036854775807: out.append(n - 3)", "4611686018427387904"),
        ("if n // FAR == 2: out.append(n - 3)", "2000000000000"),
        ("if -n % -3 == -1 and n >= FAR: out.append(1)", FAR),
        ("if len(bin(n)) == 43: out.append(n - 3)", "1099511627776"),
        ("if len(str(n)) == 13: out.append(n - 3)", FAR),
        ("if isqrt(2 * n * n) > 1414213562372: out.append(n - 3)", FAR),
        ("for k in range(n + 1):@    if k == FAR:@        out.append(n - 3)", FAR),
        ("for k in range(n + 1):@    if k == FAR:@        return [n - 3]", FAR),
        ("for k in range(n + 1):@    if k == FAR:@        out.append(n - 3)@        break", FAR),
        ("x = 1@for k in range(n + 1):@    if k == FAR:@        x = 3@        break@if n: out.append(n - x)", FAR),
        ("if [k for k in range(FAR, n + 1)]: out.append(n - 3)", FAR),
        ("if [(k, k) for k in range(FAR, n + 1)]: out.append(n - 3)", FAR),
        ("if FAR - 2 in out: out.append(n - 3)", "999999999999"),
        ("if not all([k < FAR for k in range(n + 1)]): out.append(n - 3)", FAR),
        ("out += [n - 3 for k in [j + FAR for j in range(n)] if k == n]", FAR),
    ] {
        match verdict(body, Subject::Values, Play::Normal) {
            Ok(proof) => assert_eq!(proof.counterexample().map(State::to_string).as_deref(), Some(least), "{body}"),
            Err(error) => panic!("{body}\n{error}"),
        }
    }
}

#[test]
fn what_only_looks_like_an_exception_is_proved() {
    for body in [
        "if n == FAR: out.append(n - 4)",
        "for k in range(n):@    if k == 70:@        break@    if k == FAR:@        out.append(n - 3)",
        "for k in range(n):@    if k == 70:@        return out@    if k == FAR:@        fail('no')",
        "out += [n - k for k in range(n) if k % 3]",
        "if n < 0: out.append(1 // (n - n))",
    ] {
        for (of, play) in
            [(Subject::Values, Play::Normal), (Subject::Outcomes, Play::Normal), (Subject::Outcomes, Play::Misere)]
        {
            assert!(verdict(body, of, play).unwrap_or_else(|error| panic!("{body}\n{error}")).is_proved(), "{body}");
        }
    }
}

#[test]
fn far_mistakes_endless_play_and_what_the_prover_cannot_follow_are_never_proved() {
    for body in [
        "if n == FAR: out.append(n + 1)",
        "if n == FAR: out.append(-2)",
        "if n == FAR: out.append([0, n, n])",
        "if n == FAR: out.append(copies(2, n + 1) + [0])",
        "if n == FAR: fail('no')",
        "if n == FAR: return None",
        "if n == FAR: out.append((1, 2))",
        "if n == FAR: out.append('x')",
        "if n == FAR + 2: out.append(WIN)",
        "if n == FAR + 2: out.extend(out)@if n == FAR + 2: out.append(n - 3)",
        "if n > FAR: out += [n - 3] * (n - FAR)",
        "x = 0 * (1 // (n - FAR))",
        "x = 1 % (n - FAR) - 1 % (n - FAR)",
        "x = isqrt(FAR - n)",
        "x = 1 << (FAR - n)",
        "x = n >> (FAR - n)",
        "x = pow(2, min(FAR - n, 1))",
        "x = [1, 2][n // FAR]",
        "x = [1, 2][-(n // FAR)]",
        "x = range(0, 1, n - FAR)",
        "x = max([k for k in range(n, FAR, FAR)])",
        "x, y = [0, 0] if n < FAR else [0]",
        "if n < FAR: x = 1@y = x",
        "for k in range(n, FAR, FAR): x = 1@y = k",
        "for k in out:@    if n == FAR and k == n - 1: out.append(n - 3)",
        "x = 0@for k in range(n):@    x += 1@if x == FAR: out.append(n - 3)",
        "x = 0@for k in range(n):@    if x == FAR: out.append(n - 3)@    x = k",
        "seen = []@for k in range(n):@    if len(seen) == FAR: out.append(n - 3)@    seen.append(k)",
        "seen = []@for k in range(FAR, n):@    out += [n - 3 for j in seen]@    seen.append(k)",
        "seen = []@for k in range(FAR, n):@    out += [n - 3 for j in seen]@    seen = [k]",
        // Numbers that the prover knows nothing of are not equal for being made by one line.
        "x, seen = 0, []@for k in range(FAR, n):@    x += 1@    seen.append(x)@\
         out += [n - 3 for i in seen for j in seen if i != j]",
        "seen = [k for k in range(FAR, n)]@places = [i for i in range(len(seen))]@\
         out += [n - 3 for i in places for j in places if i != j]",
        "x = 0@for i in [j for k in range(FAR, n) for j in (0, 1)]:@    if i == 0 and x: out.append(n - 3)@    if i: x = 1",
        "x = 0@for i in [j for k in range(FAR, n) for j in (k - FAR, 1)]:@    if i == 1:@        x = 1@        break@\
         if x: out.append(n - 3)",
        "other = out@if n == FAR + 2: other.append(0)",
        "def add(): out.append(n - 3)@if n > FAR: add()",
        "if n > FAR and is_prime(n + 1): out.append(n - 3)",
        "if n * n > FAR * FAR: out.append(n - 3)",
        "if bin(n).count('1') == 40: out.append(n - 3)",
    ] {
        for of in [Subject::Values, Subject::Outcomes] {
            assert!(!verdict(body, of, Play::Normal).is_ok_and(|proof| proof.is_proved()), "{of}: {body}");
        }
    }
}

#[test]
fn in_misere_play_equal_parts_do_not_cancel() {
    for body in ["if n == FAR: out.append([])@if n == FAR + 1: out = [[]]", "if n == FAR: out.append([2, 2])"] {
        assert!(!verdict(body, Subject::Outcomes, Play::Misere).is_ok_and(|proof| proof.is_proved()), "{body}");
    }
}

#[test]
fn z3_accepts_a_true_claim_and_rejects_a_far_exception() {
    let game = compiled(
        "def moves(a, b): return [(a - 2 * t, b + t) for t in range(1, a // 2 + 1)] + \
                         [(a + t, b - 2 * t) for t in range(1, b // 2 + 1)]",
    );
    for (text, holds) in [
        ("abs(a - b) <= 1", Some(true)),
        ("[0, 1, 1, 1, 0][max(-2, min(a - b, 2)) + 2] or a // -2 > b % -3 + 3", Some(true)),
        ("abs(a - b) <= 1 or a == 1000000000000 + b", Some(false)),
        ("a ^ b == 0", None),
    ] {
        assert_eq!(second_opinion(&game, &claim(&game, Subject::Outcomes, Play::Normal, text)), holds, "{text}");
    }
}
