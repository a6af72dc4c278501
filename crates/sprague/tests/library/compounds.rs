//! Compounds, the lengths of play and the counts of moves, against a search of whole turns.

use std::collections::BTreeMap;

use fastrand::Rng;
use sprague::{
    Budget, Compound, CountQuery, Game, Match, Move, Options, Outcome, Play, Position, Quantity, Query, Result,
    Ruleset, Solver, State, Sum, UBig,
};

use crate::oracle::point;

const COMPOUNDS: [Compound; 3] = [Compound::Selective, Compound::Conjunctive, Compound::Every];
const PLAYS: [Play; 2] = [Play::Normal, Play::Misere];
const SIZE: u64 = 7;

/// The heaps that a move leaves; `None` is an outright win.
type Left = Option<Vec<u64>>;
/// The parts of each component; `None` follows an outright win.
type Whole = Option<Vec<Vec<u64>>>;

struct Random(Vec<Vec<Left>>);

impl Ruleset for Random {
    fn name(&self) -> String {
        "random".into()
    }

    fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        self.0[point(state)[0] as usize].iter().try_for_each(|left| match left {
            Some(parts) => out.to_sum(parts.iter().copied()),
            None => out.win(),
        })
    }
}

/// A built-in game or a random one, which may split, cycle or win outright.
fn random_game(random: &mut Rng, may_split: bool) -> Game {
    let names = ["nim", "bash:2", "sub:2,3", "sub:1,3,4", "sub:2,5", "0.31", "kayles"];
    let kind = random.u8(..6);
    if kind < 2 {
        return names[random.usize(..names.len() - usize::from(!may_split))].parse().unwrap();
    }
    let option = |random: &mut Rng, n: u64| match (kind, random.u8(..4)) {
        (3, 0) if may_split => Some((0..random.usize(..3)).map(|_| random.u64(..n.min(4))).collect()),
        (4, 0) => Some(vec![random.u64(..SIZE)]),
        (5, 0) if n.is_multiple_of(2) => None,
        _ => Some(vec![random.u64(..n)]),
    };
    Game::new(Random((0..SIZE).map(|n| (0..random.u64(..=n.min(3))).map(|_| option(random, n)).collect()).collect()))
}

fn left(option: &Sum) -> Left {
    (!option.is_win()).then(|| option.states().iter().map(|state| point(state)[0]).collect())
}

fn options(game: &Game, heap: u64) -> Vec<Left> {
    let (budget, mut all) = (Budget::new(), Vec::new());
    let mut keep = |option: &Sum| {
        all.push(left(option));
        Ok(true)
    };
    Options::all(&budget, |out| game.rules().options(&heap.into(), out), &mut keep).unwrap();
    all
}

fn tidy(game: &Game, mut parts: Vec<u64>) -> Vec<u64> {
    parts.retain(|&heap| !options(game, heap).is_empty());
    parts.sort_unstable();
    parts
}

/// What one move in one part leaves of a component.
fn moves(game: &Game, parts: &[u64]) -> Vec<Left> {
    let after = |at: usize, left: Left| Some(tidy(game, [&parts[..at], &parts[at + 1..], &left?].concat()));
    (0..parts.len()).flat_map(|at| options(game, parts[at]).into_iter().map(move |left| after(at, left))).collect()
}

fn turns(games: &[Game], whole: &[Vec<u64>], compound: Compound) -> Vec<Whole> {
    let mut turns = vec![(Some(Vec::new()), false)];
    for (game, parts) in games.iter().zip(whole) {
        let mut choices = Vec::from_iter(moves(game, parts).into_iter().map(|left| (left, true)));
        if compound == Compound::Selective || (compound == Compound::Every && choices.is_empty()) {
            choices.push((Some(parts.clone()), false));
        }
        let join = |(before, has_moved): &(Whole, bool), (left, moves): &(Left, bool)| {
            (before.clone().zip(left.clone()).map(|(before, left)| [before, vec![left]].concat()), *has_moved || *moves)
        };
        turns = turns.iter().flat_map(|turn| choices.iter().map(move |choice| join(turn, choice))).collect();
    }
    turns.into_iter().filter(|turn| turn.1).map(|turn| turn.0).collect()
}

/// The winner of every reachable position that is no draw.
fn winners(games: &[Game], start: &Whole, compound: Compound, play: Play) -> BTreeMap<Whole, Outcome> {
    let (mut graph, mut waiting) = (BTreeMap::new(), vec![start.clone()]);
    while let Some(whole) = waiting.pop() {
        if let Some(parts) = whole.as_ref().filter(|_| !graph.contains_key(&whole)) {
            let turns = turns(games, parts, compound);
            waiting.extend(turns.iter().cloned());
            graph.insert(whole, turns);
        }
    }
    let (mut known, mut count) = (BTreeMap::from([(None, Outcome::Second)]), 0);
    while std::mem::replace(&mut count, known.len()) < known.len() {
        for (whole, turns) in &graph {
            if turns.iter().any(|turn| known.get(turn) == Some(&Outcome::Second))
                || (turns.is_empty() && play == Play::Misere)
            {
                known.insert(whole.clone(), Outcome::First);
            } else if turns.iter().all(|turn| known.get(turn) == Some(&Outcome::First)) {
                known.insert(whole.clone(), Outcome::Second);
            }
        }
    }
    known
}

fn random_position(random: &mut Rng, may_split: bool) -> (Vec<Game>, Position, Whole) {
    let games = Vec::from_iter((0..random.usize(1..4)).map(|_| random_game(random, may_split)));
    let heaps = Vec::from_iter(games.iter().map(|_| random.u64(..SIZE)));
    let position = games.iter().zip(&heaps).fold(Position::new(), |position, (game, &heap)| position.with(game, heap));
    let whole = Some(games.iter().zip(&heaps).map(|(game, &heap)| tidy(game, vec![heap])).collect());
    (games, position, whole)
}

fn after(games: &[Game], whole: &Whole, turn: &[Move]) -> Whole {
    let mut parts = whole.clone()?;
    for one in turn {
        parts[one.component()] = tidy(&games[one.component()], left(one.to())?);
    }
    Some(parts)
}

#[test]
fn the_winner_and_the_turn_are_those_of_a_search_of_whole_turns() {
    let (mut random, budget, mut outcomes) = (Rng::with_seed(29), Budget::new(), Vec::new());
    for case in 0..400 {
        let (games, position, whole) = random_position(&mut random, true);
        for (compound, play) in COMPOUNDS.into_iter().flat_map(|compound| PLAYS.map(|play| (compound, play))) {
            let (known, query) = (winners(&games, &whole, compound, play), Query::new().compound(compound).play(play));
            let (winner, about) = (known.get(&whole).copied().unwrap_or(Outcome::Draw), format!("{case} {query:?}"));
            let (answer, turns) = (
                Solver::new(&budget).solve(&position, query).unwrap(),
                turns(&games, whole.as_ref().unwrap(), compound),
            );
            assert_eq!(Solver::new(&budget).winner(&position, query).unwrap().winner(), winner, "{about}");
            assert_eq!((answer.winner(), answer.is_over()), (winner, turns.is_empty()), "{about}");
            assert_eq!(answer.moves().is_empty(), winner != Outcome::First || turns.is_empty(), "{about}");
            if !answer.moves().is_empty() {
                let next = after(&games, &whole, answer.moves());
                assert!(turns.contains(&next) && known.get(&next) == Some(&Outcome::Second), "{about}");
            }
            outcomes.push(winner);
        }
    }
    assert!(outcomes.contains(&Outcome::Draw));
}

#[test]
fn a_match_between_engines_ends_as_the_theorems_say() {
    let (mut random, budget) = (Rng::with_seed(30), Budget::new());
    for case in 0..150 {
        let (games, position, whole) = random_position(&mut random, false);
        let (compound, play) = (COMPOUNDS[case % 3], PLAYS[case % 2]);
        let winner = winners(&games, &whole, compound, play).get(&whole).copied();
        let mut game = Match::new(position, play, &budget).compound(compound).unwrap();
        while game.result().unwrap().is_none() && game.turns() < 60 {
            let text = Vec::from_iter(game.choose().unwrap().turn().iter().map(Move::notation)).join("; ");
            let turn = game.read_turn(&text).unwrap();
            game.make_turn(&turn).unwrap();
        }
        let has_first_won = game.result().unwrap().map(|it| (it == Outcome::First) == game.turns().is_multiple_of(2));
        assert_eq!(has_first_won, winner.map(|winner| winner == Outcome::First), "{case}");
    }
}

#[test]
fn a_turn_must_move_where_its_compound_says() {
    let budget = Budget::new();
    let start = |text: &str, compound| Match::new(text.parse().unwrap(), Play::Normal, &budget).compound(compound);
    let is_legal = |compound, text: &str| {
        let mut game = start("nim 3 4 0", compound).unwrap();
        game.read_turn(text).and_then(|turn| game.make_turn(&turn)).is_ok()
    };
    assert!(is_legal(Compound::Every, "2: 1; 1: 0") && is_legal(Compound::Selective, "2: 1"));
    assert!(!is_legal(Compound::Every, "2: 1") && !is_legal(Compound::Selective, "2: 1; 2: 0"));
    assert!(!is_legal(Compound::Conjunctive, "2: 1; 1: 0") && !is_legal(Compound::Selective, ";"));
    assert!(start("kayles 5", Compound::Every).is_err());
    let halves = sprague::reader(&budget).game("rule:[[n // 2, n - n // 2] for _ in [0] if n > 1]").unwrap();
    let start = |heap: u32| Match::new(Position::new().with(&halves, heap), Play::Normal, &budget);
    assert!(start(5).compound(Compound::Every).is_err() && start(1).compound(Compound::Every).is_ok());
}

/// The lengths of heaps `0..len`, by their definitions.
fn lengths(game: &Game, quantity: Quantity, play: Play, len: u64) -> Vec<u32> {
    let mut lengths: Vec<u32> = Vec::new();
    for heap in 0..len {
        let length = |left: Left| left.unwrap().first().map_or(0, |&heap| lengths[heap as usize]);
        let (good, bad): (Vec<u32>, Vec<u32>) =
            options(game, heap).into_iter().map(length).partition(|it| (it % 2 == 1) == (play == Play::Misere));
        let best = match quantity {
            Quantity::Remoteness => good.iter().min().or(bad.iter().max()),
            _ => good.iter().max().or(bad.iter().min()),
        };
        lengths.push(best.map_or(0, |best| best + 1));
    }
    lengths
}

#[test]
fn closed_forms_and_periods_give_the_lengths_of_play() {
    let (mut random, budget, mut periods) = (Rng::with_seed(31), Budget::new(), 0);
    for case in 0..120 {
        let [a, b, c] = [(); 3].map(|()| random.u8(1..8));
        let codes = String::from_iter((0..a).map(|_| random.digit(4)));
        let name = ["nim".into(), format!("sub:{a}-{}", a + b - 1), format!("sub:{a},{b},{c}"), format!("0.{codes}1")];
        let game: Game = name[case % 4].parse().unwrap();
        let (quantity, play) =
            ([Quantity::Remoteness, Quantity::Suspense][random.usize(..2)], PLAYS[random.usize(..2)]);
        let (mut solver, expected) = (Solver::new(&budget), lengths(&game, quantity, play, 600));
        let table = solver.quantities(&game, quantity, &[599u32.into()], play).unwrap();
        assert_eq!(Vec::from_iter(table.iter().flatten()), expected, "{game} {quantity} {play}");
        if case % 4 > 0 {
            let pattern = budget.capped(1 << 24, || solver.quantity_pattern(&game, quantity, play)).unwrap();
            periods += usize::from(pattern.period().is_some());
            for (heap, &length) in expected.iter().enumerate().filter(|_| pattern.period().is_some()) {
                assert_eq!(pattern.predict(&heap.into(), &budget).unwrap(), Some(length.into()), "{game} at {heap}");
            }
        }
    }
    assert!(periods > 80, "{periods}");
}

#[test]
fn a_table_of_winning_moves_agrees_with_each_answer() {
    let budget = Budget::new();
    let cuts = "def moves(n): return [[k, n - 1 - k] for k in range(n)] + [n - 2] * (n > 1)";
    let games = [sprague::compile("cuts", cuts, &[], &budget).unwrap(), "sub:1,3,4".parse().unwrap()];
    for (game, play) in [(&games[0], Play::Normal), (&games[1], Play::Normal), (&games[1], Play::Misere)] {
        for (quantity, as_listed) in [(Quantity::Moves, false), (Quantity::ListedMoves, true)] {
            let (mut solver, query) = (Solver::new(&budget), Query::new().play(play).count_moves(true));
            let table = solver.quantities(game, quantity, &[30u8.into()], play).unwrap();
            for heap in 0..=30 {
                let answer = solver.solve(&Position::new().with(game, heap), query.as_listed(as_listed)).unwrap();
                assert_eq!(answer.winning_moves().cloned(), table.get(heap).map(UBig::from), "{game} {heap}");
            }
        }
    }
    // The one winning move turns 2 into 1, which is listed as 0 + 1 and as 1 + 0.
    let count = |as_listed| {
        let query = Query::new().count_moves(true).as_listed(as_listed);
        let answer = Solver::new(&budget).solve(&Position::new().with(&games[0], 1).with(&games[0], 2), query).unwrap();
        answer.winning_moves().cloned().unwrap()
    };
    assert_eq!([count(false), count(true)], [1u8, 2].map(UBig::from));
}

/// The partitions of `total` into heaps from `least` up whose values xor to `xor`.
fn partitions(values: &[u32], total: usize, least: usize, xor: u32) -> u64 {
    let rest = (least..=total).map(|heap| partitions(values, total - heap, heap, xor ^ values[heap]));
    u64::from(total == 0 && xor == 0) + rest.sum::<u64>()
}

#[test]
fn counts_of_partitions_and_modulo_a_number_are_those_of_the_plain_count() {
    let (mut random, budget) = (Rng::with_seed(32), Budget::new());
    for case in 0..120 {
        let game: Game = ["nim", "kayles", "sub:1,3,4", "bash:5"][case % 4].parse().unwrap();
        let (mut solver, total, least, modulus) =
            (Solver::new(&budget), random.usize(..25), random.usize(1..4), random.u64(1..50));
        let values = Vec::from_iter(solver.values(&game, &[total.into()], Play::Normal).unwrap().iter().flatten());
        let query = CountQuery::up_to(total).from(least).partitions(true);
        assert_eq!(
            *solver.count_with(&game, query.clone()).unwrap().losing(),
            partitions(&values, total, least, 0).into()
        );
        let tuples = CountQuery::up_to(if case % 8 < 4 { total } else { 100_005 }).heaps(random.usize(1..9));
        for query in [query, tuples.unordered(random.bool())].map(|query| query.sum(true)) {
            let exact = solver.count_with(&game, query.clone()).unwrap();
            let reduced = solver.count_with(&game, query.modulo(modulus)).unwrap();
            let expected = [exact.losing(), exact.sum().unwrap()].map(|number| UBig::from(number % modulus));
            assert_eq!([reduced.losing(), reduced.sum().unwrap()].map(UBig::clone), expected, "{case}");
        }
    }
}
