//! A rule gets the sieve just if it is Chomp, and the sieve agrees with a search of the rule.

use sprague::{Budget, Game, Play, Position, Query, Solver, State};
use sprague_core::rules::Threshold;
use sprague_games::rulesets::AsChomp;

const KEPT: &str = "tuple(min(x, c) if i >= r else x for i, x in enumerate(h))";
const EVERY_SQUARE: &str = "for r in range(len(h)) for c in range(h[r])";
const THREE: &str = "[(x, min(b, x), min(c, x)) for x in range(1, a)] + [(a, x, min(c, x)) for x in range(b)]";

fn rule(text: &str) -> Game {
    let text = if text.contains("def ") { text.into() } else { format!("moves = lambda {text}") };
    crate::compiled(&text)
}

fn is_sifted(game: &Game, bar: &[u64], play: Play) -> bool {
    let state = State::tuple(bar.iter().copied());
    matches!(AsChomp::default().outcome(game.handle(), &state, play, &Budget::new()), Ok(Some(_)))
}

#[test]
fn chomp_as_users_write_it_has_the_winning_moves_of_a_search() {
    let in_a_loop = "def moves(bar):
    for col in range(1, bar[0] + 1):
        for row in range(len(bar)):
            if bar[row] >= col and (row, col) != (0, 1):
                new = list(bar)
                for i in range(row, len(bar)):
                    if new[i] >= col:
                        new[i] = col - 1
                yield tuple(new)";
    let texts = [
        format!("*h: [{KEPT} {EVERY_SQUARE} if r + c]"),
        format!("h: {{tuple(x for x in {KEPT} if x) {EVERY_SQUARE} if r or c}}"),
        format!("a, b, c: {THREE} + [(a, b, c - k) for k in range(1, c + 1)]"),
        in_a_loop.into(),
        // These two eat the corner.
        format!("h: [] if sum(h) == 0 else [{KEPT} {EVERY_SQUARE}]"),
        format!("h: [h[:r] + tuple(min(x, c) for x in h[r:] if c) {EVERY_SQUARE}]"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let example = rule(include_str!("../../../../../examples/chomp.py"));
    for (at, game) in [example].into_iter().chain(texts.iter().map(|text| rule(text))).enumerate() {
        for play in [Play::Normal, Play::Misere, Play::Normal, Play::Misere] {
            let mut bar = Vec::from_iter((0..if at == 3 { 3 } else { random.u8(2..6) }).map(|_| random.u64(1..7)));
            bar.sort_unstable_by(|a, b| b.cmp(a));
            let [searched, sifted] = [u64::MAX, 0].map(|least| {
                Threshold::lower(&[(Threshold::SiftedBars, least)]);
                let (budget, position) = (Budget::new(), Position::new().with(&game, State::tuple(bar.clone())));
                let query = Query::new().play(play).winner_only(true).all_moves();
                let answer = Solver::new(&budget).solve(&position, query).unwrap();
                (answer.winner(), Vec::from_iter(answer.moves().iter().map(ToString::to_string)))
            });
            assert_eq!(searched, sifted, "rule {at}, {bar:?}, {play}");
            assert_eq!(is_sifted(&game, &bar, play), at < 5 || play == Play::Misere, "rule {at}, {bar:?}, {play}");
        }
    }
}

#[test]
fn a_rule_that_differs_on_one_smaller_bar_is_not_taken_for_chomp() {
    Threshold::lower(&[(Threshold::SiftedBars, 0)]);
    let bites = format!("{KEPT} {EVERY_SQUARE} if r + c");
    let dropped = format!("tuple(x for x in {KEPT} if x) {EVERY_SQUARE} if r + c");
    assert!(is_sifted(&rule(&format!("h: [{bites}]")), &[900, 900, 900], Play::Normal));
    for text in [
        format!("h: [{bites} and (h[0], r, c) != (517, 2, 3)]"),
        format!("h: [{bites} and h[0] - h[1] != 211]"),
        format!("h: [{bites} and (h[0] + h[1]) % 7 != 3]"),
        format!("h: [{bites} and h[r] - c < 800]"),
        format!("h: [{bites} and sum(h) != 3]"),
        format!("h: [{bites}] + ([(3, 2, 1)] if h == (400, 300, 200) else [])"),
        format!("h: [{bites}] + ([WIN] if h == (400, 300, 200) else [])"),
        format!("h: [{bites}] + ([(0, 0, 0)] if h == (1, 0, 0) else [])"),
        format!("h: [{bites}] if h[2] != 333 else fail('no bar')"),
        format!("h: [{bites} and h[0] // (h[2] - 333) != -1]"),
        format!("h: [{dropped} and (len(h) > 1 or c != 600)]"),
        format!("h: [{dropped} and h[1] > 0]"),
        format!("a, b, c: {THREE} + [(a, b, x) for x in range(c) if a > c or x != 5]"),
        format!("a, b, c: {THREE} + [(a, b, x) for x in range(1, c)]"),
    ] {
        assert!(!is_sifted(&rule(&text), &[900, 900, 900], Play::Normal), "{text}");
    }
}
