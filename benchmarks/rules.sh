# shellcheck shell=bash
# Users' rules against the plain C++ for each, and then the shapes that no plain program can follow.
source benchmarks/common.sh
compile rules

product=1 cases=0
# race NAME RULE COORDINATE...
race() {
    local name=$1 rule=$2 ours memory
    shift 2
    measure "$SPRAGUE" solve "rule:$rule" "$@" --moves 0 --threads 1 --json >"$work/ours"
    ours=$seconds memory=$bytes
    measure "$work/rules" "$name" "$@" >"$work/theirs"
    grep -q "\"grundy\": \"$(<"$work/theirs")\"" "$work/ours" || fail "the values of $name differ"
    printf '%-8s C++ %.2f s, %4d MiB; sprague %.2f s, %4d MiB; %.1fx the time\n' \
        "$name" "$seconds" $((bytes >> 20)) "$ours" $((memory >> 20)) "$(calculate "$ours / $seconds")"
    product=$(calculate "$product * ($ours > 0 ? $ours : 0.01) / $seconds") cases=$((cases + 1))
}

race few '[n - k for k in (1, 3, 4) if k <= n]' 100000000
race halve '[n - 1, n // 2, n // 3] if n else []' 50000000
race squares '[n - k * k for k in range(1, isqrt(n) + 1)]' 600000
race odd '[n - k for k in range(1, n + 1) if k % 2 == 1 or k % 7 == 0]' 25000
race coprime '[k for k in range(n) if gcd(k, n) == 1]' 5000
race kayles '[[a, n - k - a] for k in (1, 2) for a in range(n - k + 1)]' 25000
race queen 'lambda a, b: [(a - k, b) for k in range(1, a + 1)] + [(a, b - k) for k in range(1, b + 1)]
    + [(a - k, b - k) for k in range(1, min(a, b) + 1)]' 700 700
race king 'lambda a, b: [(a - x, b - y) for x, y in [(1, 0), (0, 1), (1, 2)] if x <= a and y <= b]' 8000 8000
race pins '[n ^ 3 << at for at in range(40) if n >> at & 3 == 3]' 1073741823
race piles 'lambda *h: [tuple(sorted(x for x in h[:i] + (k, h[i] - k) + h[i + 1:] if x > 2))
    for i in range(len(h)) for k in range(1, (h[i] + 1) // 2)]' 60 3
race jumps 'lambda s: [s[:i] + {"oo.": "..o", ".oo": "o..", "ooo": "o.o"}[s[i:i + 3]] + s[i + 3:]
    for i in range(len(s) - 2) if s[i:i + 3] in ("oo.", ".oo", "ooo")]' oooooooooooooooooooooo
printf 'geometric mean %.1fx\n' "$(calculate "$product ^ (1 / $cases)")"

# alone NAME ARGUMENT...
alone() {
    measure "$SPRAGUE" "${@:2}" >/dev/null
    printf '%-40s %.2f s, %d MiB\n' "$1" "$seconds" $((bytes >> 20))
}

alone "take up to half, to 10^7" table 'rule:[n - k for k in range(1, n // 2 + 1)]' 10000000 --summary
alone "the queen's losing pairs, to 100,000" table 'rule:lambda a, b: [(a - k * x, b - k * y)
    for x, y in [(1, 0), (0, 1), (1, 1)] for k in range(1, max(a, b) + 1) if k * x <= a and k * y <= b]' 100000 --losing
cat >"$work/ring.py" <<'RULE'
STEPS = param("steps", [1])
def moves(place, turn):
    return [((place + (step if turn else step + 1)) % 7000, 1 - turn) for step in STEPS] if place else []
RULE
seq 1 2 6999 >"$work/steps"
alone "a ring of 14,000 states, 3,500 moves each" solve "$work/ring.py:steps=@$work/steps" 2 0
