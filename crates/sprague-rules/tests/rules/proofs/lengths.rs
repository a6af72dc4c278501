//! Laws of the remoteness and the suspense, on random rules against brute force.

use fastrand::Rng;
use sprague_core::Quantity;
use sprague_logic::formula::Expr;
use sprague_logic::prove::{Certificate, Content, Prover, Ruling, Stated};

use super::*;

/// Whether the kernel proves a claim, with no search to catch it out first.
fn is_proved(game: &Game, quantity: Quantity, play: Play, text: &str) -> bool {
    let (budget, of) = (Budget::new().with_steps(STEPS), Subject::Values);
    let Content::Expression(_, expression) = claim(game, of, Play::Normal, text).content else { unreachable!() };
    let stated =
        Stated { expression: &*expression, of, is_statement: false, is_list: false, play: Play::Normal, from: 0 };
    let moves = game.rules().source().unwrap().program().unwrap();
    let ruling = Prover::of_lengths(moves, quantity, play, &budget).and_then(|mut prover| {
        let law = stated.law(Some(prover.rule()), &budget)?;
        prover.prove(&law, &Certificate { measure: Expr::coordinates(1), witness: None }, &budget)
    });
    matches!(ruling, Ok(Ruling::Proved(_)))
}

#[test]
fn a_law_of_lengths_is_proved_exactly_if_it_is_true() {
    let (budget, mut refused) = (Budget::new(), 0);
    let subjects =
        [Quantity::Remoteness, Quantity::Suspense].map(|it| [(it, Play::Normal), (it, Play::Misere)]).concat();
    for seed in cases(10) {
        let mut random = Rng::with_seed(seed);
        let [a, b, c] = [(); 3].map(|()| random.u8(1..7));
        let game = compiled(&format!("def moves(n): return [n - k for k in ({a}, {b}, {c}) if k <= n]"));
        let mut solver = Solver::new(&budget);
        let mut table = |&(quantity, play): &(Quantity, Play)| {
            Vec::from_iter(solver.quantities(&game, quantity, &[400u32.into()], play).unwrap().iter())
        };
        let tables = Vec::from_iter(subjects.iter().map(&mut table));
        let (own, (quantity, play)) = (&tables[seed as usize % 4], subjects[seed as usize % 4]);
        let law = solver.quantity_pattern(&game, quantity, play).unwrap().claim().unwrap();
        for (table, &(quantity, play)) in tables.iter().zip(&subjects) {
            assert_eq!(is_proved(&game, quantity, play, &law), table == own, "{a} {b} {c} {quantity} {play}: {law}");
            refused += usize::from(table != own);
        }
        assert!(!is_proved(&game, quantity, play, &format!("({law}) + 2 * (n == 10**12)")));
    }
    assert!(refused > 0);
}

#[test]
fn a_rule_that_splits_or_wins_has_no_law_of_lengths() {
    let is_single = |rule: &str| is_proved(&compiled(rule), Quantity::Remoteness, Play::Normal, "n");
    assert!(is_single("def moves(n): return [n - 1] if n else []"));
    assert!(!is_single("def moves(n): return ([n - 1] if n else []) + ([[n - 1, 1]] if n == 10**12 else [])"));
    assert!(!is_single("def moves(n): return ([n - 1] if n else []) + ([WIN] if n == 10**12 else [])"));
}

#[test]
fn a_compound_of_rules_is_decided_at_any_size() {
    let game = compiled("def moves(a, b): return [(a, y) for y in range(max(0, b - 2), b)]");
    let far = |rest: u64| sprague::Position::new().with(&game, (0, 3 * 10u64.pow(17) + rest)).with(&game, (0, 5));
    let (alone, query) = (sprague::Position::new().with(&game, (0, 10u64.pow(18))), sprague::Query::new());
    let answer = Solver::new(&Budget::new()).solve(&alone, query.remoteness(true)).unwrap();
    assert_eq!(answer.remoteness(), Some(2 * (10u64.pow(18) / 3) + 1));
    for (rest, winner) in [(0, sprague::Outcome::Second), (2, sprague::Outcome::First)] {
        let query = sprague::Query::new().compound(sprague::Compound::Every);
        let answer = Solver::new(&Budget::new()).solve(&far(rest), query).unwrap();
        assert_eq!((answer.winner(), answer.moves().len() as u64), (winner, rest));
    }
}
