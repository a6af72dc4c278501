//! Answers by a proved law, against a search that has no law.
//!
//! Each rule takes a parameter `waste`, the number of times that its larger positions repeat an option. With many
//! repeats nothing can list or search those positions, although they are small, so their moves come from the relations.

use std::collections::BTreeSet;

use sprague::{
    Answer, Basis, Budget, Game, Limit, Match, Notation, Options, Outcome, Play, Position, Query, Result, Ruleset,
    Solver, State, Sum, UBig,
};

use crate::compiled_within;

const FAR: u64 = 10u64.pow(18);
const MUCH: &str = "1000000000000";

struct Case {
    text: &'static str,
    arity: usize,
    /// The first coordinate from which options are repeated.
    wasteful: u64,
    has_values: bool,
    has_misere: bool,
}

const LASKER: Case = Case {
    text: "def moves(n):
    return list(range(n)) + [[a, n - a] for a in range(1, n // 2 + 1)] + [0 for _ in repeats(n)]",
    arity: 1,
    wasteful: 1500,
    has_values: true,
    has_misere: false,
};
const WYTHOFF: Case = Case {
    text: "def moves(a, b):
    one = [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + [(0, b) for _ in repeats(a)]
    return one + [(a - t, b - t) for t in range(1, min(a, b) + 1)]",
    arity: 2,
    wasteful: 400,
    has_values: false,
    has_misere: true,
};
const SUDDEN: Case = Case {
    text: "def moves(n):
    wins = [WIN] if n % 5 == 2 else []
    return [n - k for k in (1, 2, 3) if k <= n] + wins + [n - 1 for _ in repeats(n)]",
    arity: 1,
    wasteful: 5000,
    has_values: true,
    has_misere: true,
};
const EVEN: Case = Case {
    text: "def moves(n):
    if n % 2 == 1:
        fail('odd')
    return [n - k for k in (2, 4) if k <= n] + [n - 2 for _ in repeats(n)]",
    arity: 1,
    wasteful: 5000,
    has_values: true,
    has_misere: true,
};
const CHOMP: Case = Case {
    text: "def moves(a, b):
    if a < 1 or b > a:
        fail('not a bar')
    return [(x, min(x, b)) for x in range(1, a)] + [(a, y) for y in range(b)] + [(a - 1, b) for _ in repeats(a) if b < a]",
    arity: 2,
    wasteful: 400,
    has_values: false,
    has_misere: false,
};
const TWO_HEAPS: Case = Case {
    text: "def moves(a, b):
    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + [(0, b) for _ in repeats(a)]",
    arity: 2,
    wasteful: 400,
    has_values: true,
    has_misere: true,
};

impl Case {
    fn game(&self, waste: &str, budget: &Budget) -> Game {
        let repeats = format!("def repeats(n): return range(WASTE if n >= {} else 0)", self.wasteful);
        let text = format!("WASTE = param('waste', 0)\n{repeats}\n{}", self.text);
        sprague_rules::compile("r.star", &text, &[("waste", waste)], budget).unwrap()
    }

    fn plain(&self, budget: &Budget) -> Game {
        Game::new(Plain(self.game("0", budget)))
    }

    fn state(&self, first: u64, second: u64) -> State {
        if self.arity == 1 { first.into() } else { (first, second).into() }
    }

    fn random_state(&self, random: &mut fastrand::Rng) -> State {
        let first = if random.bool() { random.u64(..12) } else { self.wasteful - 4 + random.u64(..16) };
        self.state(first, random.u64(..10))
    }
}

/// A rule's options alone, which no prover can read.
struct Plain(Game);

impl Ruleset for Plain {
    fn name(&self) -> String {
        self.0.rules().name()
    }

    fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        self.0.rules().options(state, out)
    }

    fn notation(&self) -> Notation {
        self.0.rules().notation()
    }

    fn read(&self, word: &str, _budget: &Budget) -> Result<State> {
        self.0.rules().read(word, _budget)
    }
}

fn budget() -> Budget {
    Budget::new().with_memory(1 << 28)
}

fn alone(game: &Game, state: impl Into<State>) -> Position {
    Position::new().with(game, state)
}

fn moves(answer: &Answer) -> Vec<(usize, Sum)> {
    answer.moves().iter().map(|one| (one.component(), one.to().clone())).collect()
}

fn left(answer: &Answer) -> Vec<String> {
    answer.moves().iter().map(|one| one.to().to_string()).collect()
}

fn agrees_with_search(case: &Case) {
    let (budget, ample, mut random) = (budget(), Budget::new(), fastrand::Rng::with_seed(14));
    let (plain, nim, mut searcher) = (case.plain(&budget), "nim".parse::<Game>().unwrap(), Solver::new(&ample));
    for waste in ["0", MUCH] {
        let (game, mut solver) = (case.game(waste, &budget), Solver::new(&budget));
        for &play in &[Play::Normal, Play::Misere][..1 + usize::from(case.has_misere)] {
            let far = solver.solve(&alone(&game, case.state(FAR, 7)), Query::new().play(play)).unwrap();
            assert_eq!(far.basis(), Basis::Proved);
            assert!(far.grundy().is_some() || !case.has_values || play == Play::Misere);
            for _ in 0..60 {
                let is_sum = play == Play::Normal && (case.has_values || waste == "0");
                let states = Vec::from_iter(
                    (0..random.usize(1..=1 + usize::from(is_sum))).map(|_| case.random_state(&mut random)),
                );
                let heap = (is_sum && random.bool()).then(|| random.u64(..6));
                let position = |game: &Game| {
                    let position = states.iter().fold(Position::new(), |sum, state| sum.with(game, state.clone()));
                    heap.iter().fold(position, |sum, &heap| sum.with(&nim, heap))
                };
                let query = Query::new().play(play).all_moves();
                let (winner_only, what) = (random.u8(..4) == 0, format!("{states:?} + {heap:?}, {play}, {waste}"));
                let answers = (
                    solver.solve(&position(&game), query.winner_only(winner_only)),
                    searcher.solve(&position(&plain), query),
                );
                let (found, wanted) = match answers {
                    (Ok(found), Ok(wanted)) => (found, wanted),
                    (Err(error), Ok(_)) => panic!("{what}: {error}"),
                    (found, wanted) => {
                        assert_eq!(found.unwrap_err().to_string(), wanted.unwrap_err().to_string(), "{what}");
                        continue;
                    }
                };
                assert_eq!((found.winner(), found.is_over()), (wanted.winner(), wanted.is_over()), "{what}");
                assert_eq!(solver.winner(&position(&game), query).unwrap().winner(), wanted.winner(), "{what}");
                if found.grundy().is_some() || !winner_only && (case.has_values || waste == "0") {
                    assert_eq!(found.grundy(), wanted.grundy(), "{what}");
                }
                let [mut found, mut wanted] = [found, wanted].map(|answer| moves(&answer));
                if waste == MUCH || play == Play::Misere || winner_only {
                    found.sort();
                    wanted.sort();
                }
                assert_eq!(found, wanted, "{what}");
            }
        }
    }
}

#[test]
fn a_rule_that_splits() {
    agrees_with_search(&LASKER);
}

#[test]
fn a_rule_with_only_a_law_of_outcomes() {
    agrees_with_search(&WYTHOFF);
}

#[test]
fn a_rule_that_wins_outright() {
    agrees_with_search(&SUDDEN);
}

#[test]
fn rules_that_refuse_states() {
    agrees_with_search(&EVEN);
    agrees_with_search(&CHOMP);
}

#[test]
fn a_rule_of_two_heaps() {
    agrees_with_search(&TWO_HEAPS);
}

#[test]
fn far_positions_have_the_moves_of_the_built_in_games() {
    let (budget, mut random) = (budget(), fastrand::Rng::with_seed(1));
    let mut solver = Solver::new(&budget);
    let (lasker, wythoff, nim) = (LASKER.game("0", &budget), WYTHOFF.game("0", &budget), "nim".parse().unwrap());
    for round in 0..40 {
        let size = UBig::from(random.u64(FAR..2 * FAR)) << (100 * (round % 2));
        let (game, twin, state, heap): (_, Game, State, _) = match round % 4 {
            0 | 1 => (&lasker, "lasker".parse().unwrap(), (&size).into(), UBig::from(random.u8(..64))),
            _ => (&wythoff, "wythoff".parse().unwrap(), (&size, &size + random.u64(..FAR)).into(), UBig::ZERO),
        };
        let query = Query::new().all_moves().play(if round % 8 == 6 { Play::Misere } else { Play::Normal });
        let [found, wanted] = [game, &twin].map(|game| {
            let position = alone(game, state.clone());
            let position = if heap == UBig::ZERO { position } else { position.with(&nim, &heap) };
            solver.solve(&position, query).map(|answer| (answer.winner(), BTreeSet::from_iter(moves(&answer))))
        });
        assert_eq!(found.map_err(|error| error.limit()), wanted.map_err(|error| error.limit()), "{state}");
    }
}

#[test]
fn of_too_many_winning_moves_a_few_are_listed() {
    let budget = budget();
    let game = compiled_within("def moves(n): return [k for k in range(n) if (n - k) % 2 == 1]", &budget);
    let (position, mut solver) = (alone(&game, FAR + 1), Solver::new(&budget));
    let few = solver.solve(&position, Query::new().moves(3)).unwrap();
    assert_eq!((left(&few), few.more_moves()), (vec![String::new(), "2".into(), "4".into()], true));
    assert!(few.findings()[0].reason().contains("proved"), "{}", few.findings()[0].reason());
    let all = budget.capped(1 << 22, || solver.solve(&position, Query::new().all_moves()));
    assert_eq!(all.unwrap_err().limit(), Some(Limit::Memory));
}

#[test]
fn copies_are_given_in_full_or_not_at_all() {
    let budget = budget();
    let text = "def moves(n):
    return [n - 1 for _ in range(min(n, 1) if n != FAR + 1 else n)] + ([copies(1001, n - 1)] if n else [])";
    let (game, mut solver) = (compiled_within(&text.replace("FAR", &FAR.to_string()), &budget), Solver::new(&budget));
    let all = solver.solve(&alone(&game, FAR - 1), Query::new().all_moves()).unwrap();
    assert_eq!(left(&all), [format!("{}", FAR - 2), format!("1001 copies of {}", FAR - 2)]);
    let few = solver.solve(&alone(&game, FAR + 1), Query::new()).unwrap();
    assert_eq!(left(&few), [FAR.to_string()]);
    assert!(few.note().unwrap().contains("copies"));
    assert!(solver.solve(&alone(&game, FAR + 1), Query::new().all_moves()).is_err());
}

#[test]
fn a_value_within_reach_is_not_given_up_for_a_law_of_outcomes() {
    let budget = budget();
    let game = compiled_within(
        "def moves(a, b): return [(a - s, b - t) for s, t in [(1, 0), (0, 2), (3, 1)] if s <= a and t <= b]",
        &budget,
    );
    let (plain, mut solver) = (Game::new(Plain(game.clone())), Solver::new(&budget));
    assert_eq!(solver.winner(&alone(&game, (FAR, FAR)), Query::new()).unwrap().basis(), Basis::Proved);
    let [found, wanted] = [&game, &plain].map(|game| solver.solve(&alone(game, (301, 200)), Query::new()).unwrap());
    assert!(found.grundy().is_some());
    assert_eq!((found.grundy(), moves(&found)), (wanted.grundy(), moves(&wanted)));
}

#[test]
fn counts_agree_with_tables() {
    let budget = budget();
    for case in [LASKER, SUDDEN, EVEN, TWO_HEAPS, WYTHOFF, CHOMP] {
        let (game, twin, mut solver) = (case.game(MUCH, &budget), case.game("0", &budget), Solver::new(&budget));
        for (more, heaps) in [(0, 1), (5, 1), (2, 2), (3, 3)].into_iter().take(if case.has_values { 4 } else { 2 }) {
            let last = UBig::from(case.wasteful + more);
            let found = solver.count_with(&game, sprague::CountQuery::up_to(last.clone()).heaps(heaps)).unwrap();
            assert_eq!(
                found,
                Solver::new(&budget).count_with(&twin, sprague::CountQuery::up_to(last.clone()).heaps(heaps)).unwrap(),
                "{}, {heaps}",
                case.text
            );
        }
    }
}

#[test]
fn far_counts_agree_with_the_built_in_games() {
    let (budget, last) = (budget(), UBig::from(FAR));
    let lasker = LASKER.game("0", &budget);
    for (heaps, conjecture) in [(1, false), (3, false), (2, true)] {
        let [found, wanted] = [&lasker, &"lasker".parse().unwrap()].map(|game| {
            Solver::new(&budget)
                .count_with(game, sprague::CountQuery::up_to(last.clone()).heaps(heaps).conjecture(conjecture))
        });
        assert_eq!(found.unwrap(), wanted.unwrap());
    }
    let pairs = Solver::new(&budget)
        .count_with(&TWO_HEAPS.game("0", &budget), sprague::CountQuery::up_to(last.clone()).heaps(2));
    assert_eq!(
        pairs.unwrap(),
        Solver::new(&budget)
            .count_with(&"nim".parse().unwrap(), sprague::CountQuery::up_to(last.clone()).heaps(4))
            .unwrap()
    );
}

#[test]
fn a_conjecture_that_is_proved_is_no_longer_one() {
    let budget = budget();
    for (case, state) in [(LASKER, State::from(FAR)), (WYTHOFF, (FAR, FAR).into())] {
        let position = alone(&case.game("0", &budget), state);
        let answer = Solver::new(&budget).solve(&position, Query::new().conjecture(true)).unwrap();
        assert_eq!((answer.winner(), answer.basis()), (Outcome::First, Basis::Proved));
        assert!(!answer.moves().is_empty());
    }
}

#[test]
fn allowing_a_conjecture_does_not_delay_a_simple_law() {
    let position = alone(&crate::compiled("moves = lambda n: [n - k for k in (1, 3, 4) if k <= n]"), FAR);
    let [plain, allowed] = [false, true].map(|conjecture| {
        let budget = Budget::new();
        let answer = Solver::new(&budget).solve(&position, Query::new().conjecture(conjecture)).unwrap();
        assert_eq!((answer.grundy(), answer.basis()), (Some(&1u64.into()), Basis::Proved));
        budget.spent()
    });
    assert!(allowed < 2 * plain, "{allowed} steps for {plain}");
}

#[test]
fn a_proved_winner_does_not_displace_a_conjectured_value() {
    let (game, budget) = (crate::compiled("moves = lambda n: [n - k for k in range(1, n // 2 + 1)]"), Budget::new());
    let mut solver = Solver::new(&budget);
    for (heap, value) in [((1u64 << 60) - 1, 0u64), (1 << 60, 1 << 59), (FAR, FAR / 2)] {
        let answer = solver.solve(&alone(&game, heap), Query::new().conjecture(true)).unwrap();
        assert_eq!(answer.grundy(), Some(&value.into()), "{heap}");
        assert_eq!(answer.basis() == Basis::Proved, value == 0, "{heap}");
    }
}

#[test]
fn typed_moves_are_judged_as_by_the_list() {
    let (budget, mut random) = (budget(), fastrand::Rng::with_seed(2));
    for case in [LASKER, SUDDEN, WYTHOFF] {
        let (size, mut legal) = (case.wasteful + 2, 0);
        let mut matches = [case.game(MUCH, &budget), case.plain(&budget)]
            .map(|game| Match::new(alone(&game, case.state(size, 5)), Play::Normal, &budget));
        for round in 0..60 {
            let (a, b) = (random.u64(..5), random.u64(..7));
            let text = match round % 6 {
                0 => "WIN".to_owned(),
                1 => "nothing".to_owned(),
                2 => format!("{} + {}", case.state(size - a, b), case.state(b, a)),
                3 => case.state(a, b).to_string(),
                _ => case.state(size + 1 - a, b).to_string(),
            };
            let [found, wanted] = matches.each_mut().map(|it| it.read_move(&text).map(|one| one.to().clone()));
            legal += usize::from(wanted.is_ok());
            assert_eq!(found.map_err(|error| error.to_string()), wanted.map_err(|error| error.to_string()), "{text}");
        }
        assert!(legal > 5);
    }
}

#[test]
fn the_winner_of_a_far_position_wins_the_match() {
    let budget = budget();
    for (case, play) in [(LASKER, Play::Normal), (WYTHOFF, Play::Normal), (WYTHOFF, Play::Misere)] {
        let size = UBig::from(FAR).pow(2);
        let state = if case.arity == 1 { (&size).into() } else { State::from((&size, &size * 3u8)) };
        let mut game = Match::new(alone(&case.game("0", &budget), state), play, &budget);
        while game.result().unwrap().is_none() {
            let choice = game.choose().unwrap();
            let is_first = game.played().len().is_multiple_of(2);
            assert_eq!(choice.outcome(), Some(if is_first { Outcome::First } else { Outcome::Second }));
            let typed = game.read_move(&choice.chosen().notation()).unwrap();
            assert_eq!(typed.to(), choice.chosen().to());
            // The loser would delay for ever.
            let one = if is_first { typed } else { game.legal_moves(1).unwrap().remove(0) };
            game.make(&one).unwrap();
        }
        assert_eq!(game.played().len().is_multiple_of(2), game.result().unwrap() == Some(Outcome::First));
    }
}

#[test]
fn an_easy_law_is_found_before_a_long_search() {
    let budget = Budget::new().with_steps(1 << 24);
    let game = sprague_rules::reader(&budget).game("rule:[n - k for k in [1, 3, 4] if k <= n]").unwrap();
    let answer = Solver::new(&budget).solve(&alone(&game, FAR), Query::new().all_moves()).unwrap();
    assert_eq!(left(&answer), [(FAR - 1).to_string()]);
}
