import contextlib
import random
import traceback

import pytest

import sprague


@sprague.rule
def halves(n):
    return [n - k for k in range(1, n // 2 + 1)]


def test_a_rule_gets_a_pattern_and_code():
    pattern, scope = sprague.pattern(halves), {}
    assert pattern.basis == "conjectured"
    assert "first_wins" in pattern.emit("cpp")
    exec(pattern.emit("python"), scope)
    assert [scope["grundy"](n) for n in range(500)] == sprague.table(halves, 499).tolist()
    answer = sprague.solve(halves(2**60), conjecture=True, timeout=None)
    assert (answer.winner, answer.grundy, answer.basis) == ("first", 2**59, "conjectured")


def test_random_octal_rules_match_the_built_in_games():
    generator = random.Random(3)
    for _ in range(20):
        digits = [generator.randrange(8) for _ in range(3)]

        def moves(n, digits=digits):
            for take, digit in enumerate(digits, 1):
                left = n - take
                if (digit & 1 and left == 0) or (digit & 2 and left > 0):
                    yield left
                if digit & 4:
                    yield from ([a, left - a] for a in range(1, left))

        code = "0." + "".join(map(str, digits))
        assert sprague.table(moves, 80).tolist() == sprague.table(code, 80).tolist()
        assert sprague.table(moves, 12, play="misere").tolist() == sprague.table(code, 12, play="misere").tolist()


def test_pairs_words_and_lists():
    def queen(a, b):
        return [
            (a - i * k, b - j * k)
            for i, j in [(1, 0), (0, 1), (1, 1)]
            for k in range(1, 9)
            if i * k <= a and j * k <= b
        ]

    assert (sprague.table(queen, 8, 5) == sprague.table("wythoff", 8, 5)).all()
    flip = sprague.rule(lambda s: [s[:i] + "--" + s[i + 2 :] for i in range(len(s)) if s[i : i + 2] == "++"])
    assert sprague.solve(flip("++++")).moves[0].to == ("+--+",)
    first = sprague.rule(lambda *heaps: [heaps[1:]] if heaps else [])
    assert sprague.solve(first(4, 4, 4)).winner == "first"


def test_copies_and_win():
    shatter = sprague.rule(lambda n: [sprague.copies(10**20 + 1, n - 1)] if n else [])
    assert sprague.table(shatter, 4).tolist() == [0, 1, 0, 1, 0]
    race = sprague.rule(lambda n: [sprague.WIN] if n == 1 else [n - 1] if n else [])
    assert sprague.table(race, 2).tolist() == [0, -1, 0]
    match = sprague.Match(race(1) + sprague.game("nim")(1))
    assert (match.make(match.best_move()).wins, match.winner) == (True, "first")


def test_an_exception_keeps_its_traceback():
    def faulty(n):
        return [n - 1] if 1 // (n - 7) < 9 and n else []

    for ask in (
        sprague.pattern,
        lambda game: sprague.table(game, 9),
        lambda game: sprague.solve(game(9), play="misere"),
    ):
        with pytest.raises(ZeroDivisionError) as caught:
            ask(sprague.rule(faulty))
        assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "faulty"


@pytest.mark.parametrize("n", [4, 10**18])
@pytest.mark.parametrize("function", [lambda n: None, lambda n: n - 1, lambda n: [n / 2], lambda n: "ab"])
def test_what_is_no_option_is_a_type_error(function, n):
    with pytest.raises(TypeError):
        sprague.solve(sprague.rule(function)(n))


def swallowing(n):
    options = []
    with contextlib.suppress(BaseException):
        options.extend(range(n))
    return options


def looping(n):
    options = []
    while n:
        n -= 1
        options.append(n)
    return options


@pytest.mark.parametrize(
    "function", [halves._function, lambda n: list(range(n)), lambda n: range(n), swallowing, looping]
)
def test_a_vast_list_of_options_is_refused_in_cpython(function, in_cpython):
    with pytest.raises(sprague.Undecided):
        sprague.solve(sprague.rule(function)(10**18), max_memory=1 << 24)


def spinning(n):
    while n:
        pass


def hoarding(n):
    options = []
    while n:
        options.append([n] * 9)


def flooding(n):
    while n:
        yield [n - 1]


@pytest.mark.parametrize(("function", "limit"), [(spinning, "time"), (hoarding, "memory"), (flooding, "memory")])
def test_a_call_in_cpython_keeps_both_limits(function, limit, in_cpython):
    with pytest.raises(sprague.Undecided) as caught:
        sprague.solve(sprague.rule(function)(3), timeout=0.3 if limit == "time" else 20, max_memory=1 << 23)
    assert caught.value.limit == limit


def test_a_large_state_with_few_options_is_searched():
    dividing = sprague.rule(lambda n: [n // k for k in range(2, 7) if n])
    assert (
        sprague.solve(dividing(10**18)).grundy
        == sprague.solve(sprague.game("rule:[n // k for k in range(2, 7) if n]")(10**18)).grundy
    )
    busy = sprague.rule(lambda n: [k % 5 for k in range(10**5)] if n > 4 else range(n))
    assert sprague.solve(busy(10**18)).grundy == 5


def test_a_call_is_never_cut_short_and_then_trusted():
    primes, cache = [], {}

    def dividing(n):
        if not primes:
            primes.extend(p for p in range(2, 10000) if all(p % q for q in primes[:30]))
        return [n // p for p in primes if n % p == 0]

    def caching(n):
        if n not in cache:
            cache[n] = []
            cache[n].extend(range(n))
        return cache[n]

    assert sprague.solve(sprague.rule(dividing)(9973 * 2**8)).grundy == 1
    game = sprague.rule(caching)
    assert sprague.solve(game(3)).grundy == 3
    for _ in range(2):
        with pytest.raises(sprague.Undecided):
            sprague.solve(game(10**18))


def test_a_long_range_serves_where_it_is_not_listed(in_cpython):
    @sprague.rule(name="least factor")
    def least_factor(n):
        if n not in range(1, 10**30):
            sprague.fail(n)
        for factor in range(2, n + 1):
            if n % factor == 0:
                return [n // factor]
        return []

    assert (least_factor.name, sprague.solve(least_factor(10**17 * 101)).grundy) == ("least factor", 1)
