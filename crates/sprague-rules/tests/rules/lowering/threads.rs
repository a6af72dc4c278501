//! Searches on several threads, and by couples, against one thread's exhaustive search.

use sprague::{Budget, Play, Position, Query, Solver, State};
use sprague_core::rules::Threshold;

/// With sums, a late letter, a cycle, an outright win, long keys, heaps among tuples, and a mistake.
const RULES: [(&str, &str); 8] = [
    (
        "*h: [tuple(min(x, c) if i >= r else x for i, x in enumerate(h)) for r in range(len(h)) for c in range(h[r]) if r + c]",
        "7 7 7 7 7 6",
    ),
    ("s: [[s[:i] + s[i + 1], s[i + 2:]] for i in range(len(s) - 1) if s[i] != s[i + 1]]", "xoxxoxooxoxxxooxoxoxoxxoxo"),
    ("s: [s[:i] + chr(97 + s.count('x')) + s[i + 1:] for i in range(len(s)) if s[i] == 'x']", "xxxxxxx"),
    (
        "*h: [h[:i] + (h[i] - 1,) + h[i + 1:] for i in range(5) if h[i]] + [(3, 3, 0, 0, 0)][:h == (1, 1, 0, 0, 0)]",
        "5 5 4 4 4",
    ),
    ("*h: [h[:i] + (h[i] // 2,) + h[i + 1:] for i in range(5) if h[i]] + [WIN][:sum(h) == 31]", "90 70 50 30 20"),
    ("*h: [h[:i] + (h[i] >> 9,) + h[i + 1:] for i in range(5) if h[i]]", "10^13 10^14 10^15 10^16 10^17"),
    ("n: [[n - k, k // 2 % n] for k in range(1, 9) if n - k > -3 and n > 0]", "9000"),
    ("*h: [h[:i] + (h[i] - 1,) + h[i + 1:] for i in range(5) if h[i] and 99 // (h[0] + h[4] - 2)]", "5 5 4 4 4"),
];

#[test]
fn a_search_has_one_answer_on_any_number_of_threads() {
    for (rule, words) in RULES {
        let answers = [(1, u64::MAX), (1, 0), (2, 0), (5, 0)].map(|(threads, couples)| {
            Threshold::lower(&[
                (Threshold::Compiling, 0),
                (Threshold::SearchThreads, 1),
                (Threshold::Couples, couples),
            ]);
            let budget = Budget::new().with_threads(threads);
            let game = crate::compiled_within(&format!("moves = lambda {rule}"), &budget);
            let words = words.split(' ').map(|word| game.rules().read(word, &budget).unwrap());
            let state = Some(State::tuple(words)).map(|it| if let [one] = it.coordinates() { one.clone() } else { it });
            let position = Position::new().with(&game, state.unwrap());
            let solve =
                |query: Query| Solver::new(&budget).solve(&position, query.moves(0)).map_err(|error| error.to_string());
            let value = solve(Query::new()).map(|answer| (answer.winner(), answer.grundy().cloned()));
            let plays = [Play::Normal, Play::Misere].into_iter().take(if rule.contains("[[") { 1 } else { 2 });
            let winners = Vec::from_iter(
                plays.map(|play| solve(Query::new().play(play).winner_only(true)).ok().map(|it| it.winner())),
            );
            assert!(
                value.as_ref().map_or(rule.contains("99"), |value| Some(value.0) == winners[0]),
                "{rule}: {value:?}"
            );
            (value.clone(), value.is_ok().then_some(winners))
        });
        assert!(answers.iter().all(|it| *it == answers[0]), "{rule}: {answers:?}");
    }
}
