//! Claims about rules, from their text to a verdict.

use sprague::{Budget, Claim, Error, Limit, Nimber, Outcome, Play, Proof, Result, Solver, State, Subject};

use Subject::{Outcomes, Values};

use crate::game;

const NIM: &str = "def moves(a, b): return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]";
const TAKE_THREE: &str = "def moves(n): return [n - k for k in (1, 2, 3) if k <= n]";
const LASKER: &str = "def moves(n): return list(range(n)) + [[k, n - k] for k in range(1, n)]";

fn budget() -> Budget {
    Budget::new().with_steps(1 << 28).with_memory(1 << 28)
}

fn prove_within(text: &str, of: Subject, expression: &str, play: Play, budget: &Budget) -> Result<Proof> {
    let game = game(text, budget);
    Solver::new(budget).prove(&game, &sprague_rules::claim(&game, of, expression, budget)?.play(play))
}

fn prove(text: &str, of: Subject, expression: &str) -> Proof {
    prove_within(text, of, expression, Play::Normal, &budget()).unwrap()
}

fn failure(text: &str, of: Subject, expression: &str) -> Error {
    prove_within(text, of, expression, Play::Normal, &budget().with_steps(1 << 25)).unwrap_err()
}

fn counterexample(proof: &Proof) -> String {
    proof.counterexample().expect("the claim is refuted").to_string()
}

#[test]
fn true_claims_are_proved() {
    assert!(prove(NIM, Values, "a ^ b").is_proved());
    assert!(prove(NIM, Outcomes, "a == b").is_proved());
    assert!(prove(LASKER, Values, "n - 1 if n and n % 4 == 0 else n + 1 if n % 4 == 3 else n").is_proved());
    let misere = prove_within(TAKE_THREE, Outcomes, "n % 4 == 1", Play::Misere, &budget()).unwrap();
    assert_eq!((misere.is_proved(), misere.play(), misere.subject()), (true, Play::Misere, Outcomes));
    assert!(misere.reason().contains("Every play ends"), "{misere}");
}

#[test]
fn a_claim_may_use_the_globals_helpers_and_parameters_of_its_rule() {
    let text =
        "K = param('k', 3)\ndef claim(n): return n % (K + 1)\ndef moves(heap): return range(max(0, heap - K), heap)";
    let budget = budget();
    let game = sprague_rules::compile("r.star", text, &[("k", "6")], &budget).unwrap();
    let verdict = |expression| {
        let claim = sprague_rules::claim(&game, Values, expression, &budget).unwrap();
        Solver::new(&budget).prove(&game, &claim).unwrap().counterexample().map(State::to_string)
    };
    assert_eq!(
        [verdict("claim(heap) # a comment"), verdict("heap %\n  7"), verdict("heap % 4")],
        [None, None, Some("4".into())]
    );
}

/// The search finds the near ones and the prover the far ones. Both give what brute force would.
#[test]
fn the_counterexample_is_the_least_however_far() {
    for far in (0..40).map(|bits| (1u64 << bits) + bits) {
        let proof = prove(TAKE_THREE, Values, &format!("n % 4 if n < {far} else 7"));
        assert_eq!((counterexample(&proof), proof.grundy()), (far.to_string(), Some(&Nimber::from(far % 4))));
        let proof = prove(TAKE_THREE, Outcomes, &format!("(n % 4 == 0) == (n < {far})"));
        let winner = if far % 4 == 0 { Outcome::Second } else { Outcome::First };
        assert_eq!((counterexample(&proof), proof.winner()), (far.to_string(), Some(winner)));
    }
}

#[test]
fn a_far_counterexample_has_its_true_value() {
    let proof = prove(NIM, Values, "a ^ b if (a, b) != (1000000000000, 123456789) else 0");
    assert_eq!(proof.grundy(), Some(&Nimber::from(1_000_000_000_000u64 ^ 123_456_789)));
    assert_eq!(proof.counterexample(), Some(&State::tuple([1_000_000_000_000u64, 123_456_789])));
}

/// The prover starts where play ends, which here is at the top.
#[test]
fn the_least_counterexample_need_not_be_nearest_to_the_end_of_play() {
    let (climb, claim) =
        ("def moves(n): return [n + 1] if n < 1000000000000 else []", "n % 2 if n < 500000000000 else 0");
    match prove_within(climb, Values, claim, Play::Normal, &budget()) {
        Ok(proof) => assert_eq!(counterexample(&proof), "500000000001"),
        Err(error) => assert!(error.to_string().contains("false at n = 999999999999"), "{error}"),
    }
}

#[test]
fn states_that_fail_and_outright_wins_are_left_out() {
    let text = "def moves(n):\n    if n == 0: fail('none')\n    return [WIN] if n == 1 else [n - 1]";
    let proof = prove(text, Values, "n % 2 if n > 1 else n // 0");
    assert!(proof.is_proved() && proof.reason().contains("WIN"), "{proof}");
    assert!(prove(text, Outcomes, "n % 2 == 0").is_proved());
    assert_eq!(counterexample(&prove(text, Outcomes, "n % 2 == 0 or n == 1")), "1");
    assert_eq!(failure("def moves(n): fail('never')", Values, "0").limit(), None);
}

#[test]
fn a_cycle_refutes_a_value_and_a_loss() {
    let text = "def moves(n): return [n ^ 1]";
    let proof = prove(text, Values, "0");
    assert_eq!((counterexample(&proof).as_str(), proof.grundy(), proof.winner()), ("0", None, None));
    assert_eq!(prove(text, Outcomes, "n % 2 == 0").winner(), Some(Outcome::Draw));
    assert!(failure(text, Outcomes, "False").to_string().contains("not shown to end"));
}

#[test]
fn what_is_neither_proved_nor_refuted_names_the_obstacle_and_the_reach() {
    let divisors = "def moves(n):\n    return [n - d for d in divisors(n) if d < n and str(n) != 'x']";
    assert_eq!(counterexample(&prove(divisors, Outcomes, "n % 3 == 0")), "1");
    for (text, of, claim, obstacle) in [
        (divisors, Outcomes, "n % 2 == 1 or n == 0", "r.star:2"),
        (TAKE_THREE, Values, "n * n // max(n, 1) % 4", "only a few facts of products"),
        ("def moves(n): return [n - 1] if n and 1 // (n - 1000000000000) < 5 else []", Values, "n % 2", "r.star:1"),
    ] {
        let error = failure(text, of, claim);
        let (limit, message) = (error.limit(), error.to_string());
        assert!(
            limit == Some(Limit::Method) && message.contains(obstacle) && message.contains("for n up to"),
            "{error}"
        );
    }
    let endless = failure("def moves(n): return [n + 1]", Values, "0");
    assert!(endless.limit().is_some() && endless.to_string().contains("no position could be checked"), "{endless}");
}

#[test]
fn a_mistake_in_a_claim_is_bad_input_and_points_into_it() {
    for (of, claim, message, pointed) in [
        (Values, "m", "the claim: `m` is not defined", Some("m")),
        (Values, "n % 4 +", "the claim: expected an expression", Some("")),
        (Values, "n) % (4)", "the claim: unexpected token at the end", Some(")")),
        (Values, "n % 4, 0", "a tuple is not a Grundy value", None),
        (Values, "n % 4 + 0 // (n - 2)", "the claim at n = 2: division by zero", Some("0 // (n - 2)")),
        (Values, "n % 4 + 0 // (n - 1000000000000)", "the claim at n = 1000000000000: division by zero", None),
        (Values, "n % 4 if n != 1000000000000 else fail('far')", "the claim at n = 1000000000000: fail: far", None),
        (Values, "n == 0", "the claim at n = 0: True is not a Grundy value", None),
        (Outcomes, "'n % 4 == 0'", "is neither true nor false", None),
    ] {
        let error = failure(TAKE_THREE, of, claim);
        assert!(error.limit().is_none() && !error.is_no_position() && error.to_string().contains(message), "{error}");
        if let Some(pointed) = pointed {
            assert_eq!(error.place().map(|(line, span)| (line, &line[span])), Some((claim, pointed)));
        }
    }
    let error = failure(&format!("{TAKE_THREE}\ndef guess(n): return 0 // n"), Values, "guess(n)");
    assert!(error.to_string().starts_with("r.star:2, in the claim at n = 0"), "{error}");
}

#[test]
fn a_claim_must_fit_its_game_and_convention() {
    let budget = budget();
    for (of, play) in [(Values, Play::Misere), (Outcomes, Play::Sj)] {
        assert_eq!(prove_within(TAKE_THREE, of, "n", play, &budget).unwrap_err().limit(), None);
    }
    let claim = sprague_rules::claim(&game(NIM, &budget), Values, "a ^ b", &budget).unwrap();
    assert_eq!(Solver::new(&budget).prove(&game(TAKE_THREE, &budget), &claim).unwrap_err().limit(), None);
    assert_eq!(failure("cram", Values, "0").limit(), Some(Limit::Method));
}

#[test]
fn a_built_in_game_is_searched_and_compared_with_its_period() {
    assert!(prove("sub:1,3,4", Outcomes, "n % 7 in (0, 2)").is_proved());
    assert!(prove("nim", Values, "n").is_proved());
    assert!(prove("kayles", Outcomes, "n == 0").is_proved());
    let proof = prove("bash:4", Values, "n % 5 if n < 1000000000003 else 0");
    assert_eq!((counterexample(&proof).as_str(), proof.grundy()), ("1000000000003", Some(&Nimber::from(3u64))));
    assert_eq!(counterexample(&prove("wythoff", Outcomes, "a == b")), "(1, 1)");
    assert_eq!(counterexample(&prove_within("nim", Outcomes, "n == 0", Play::Misere, &budget()).unwrap()), "0");
    assert!(
        failure("wythoff", Outcomes, "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) * (a - b))) // 2").limit().is_some()
    );
}

#[test]
fn the_winner_of_a_rule_that_splits_is_decided_through_its_values() {
    assert!(prove(LASKER, Outcomes, "n == 0").is_proved());
    let rows = "def moves(n): return [[k, n - 1 - k] for k in range(n)] + list(range(n))";
    assert_eq!(counterexample(&prove(rows, Outcomes, "n in (0, 1000000000000)")), "1000000000000");
}

#[test]
fn a_claim_that_fails_only_at_an_empty_heap_is_told_so() {
    let proof = prove(NIM, Outcomes, "a == b and a > 0");
    assert_eq!(counterexample(&proof), "(0, 0)");
    assert!(proof.note().is_some_and(|note| proof.to_string().contains(note)), "{proof}");
    assert_eq!(prove(NIM, Outcomes, "a == b and a > 0 and a != 1000000000000").note(), None);
}

#[test]
fn the_pattern_is_a_claim_too() {
    let budget = Budget::new();
    let prove = |text, claim| Solver::new(&budget).prove(&game(text, &budget), &claim);
    assert_eq!(prove(TAKE_THREE, Claim::pattern(None)).unwrap().subject(), Values);
    let misere = prove(TAKE_THREE, Claim::pattern(None).play(Play::Misere)).unwrap();
    assert_eq!((misere.is_proved(), misere.subject(), misere.play()), (true, Outcomes, Play::Misere));
    let error = prove(
        "def moves(n):\n    return [n - d for d in divisors(n) if d < n and str(n) != 'x']",
        Claim::pattern(None),
    )
    .unwrap_err();
    assert!(error.limit() == Some(Limit::Method) && error.to_string().contains("r.star:2"), "{error}");
}

#[test]
fn a_mistake_in_the_message_of_fail_still_refuses_the_state() {
    let text = "def moves(n):\n    if n > pow(10, 9): fail('too big: ' + n)\n    return [n - 1] if n else []";
    assert!(prove(text, Values, "n % 2").is_proved());
    let budget = Budget::new();
    let game = crate::compiled_within(text, &budget);
    let error = sprague_core::moves::listed(game.rules(), &1_000_000_001.into(), &budget).unwrap_err();
    assert!(error.is_no_position() && error.to_string().contains("does not apply"), "{error}");
}

#[test]
fn a_far_error_is_told_in_the_words_of_the_rule() {
    let text = "def moves(n): return [n - 1] if n and [1, 2][2 if n == 1000000000000 else 0] else []";
    assert!(failure(text, Values, "n % 2").to_string().contains("no item 2"));
    let sound = "def moves(n): return [n - 1] if n and len(bin(n - 5)) > 0 else []";
    assert!(failure(sound, Values, "n % 2").to_string().contains("cannot follow"));
}

#[test]
fn play_may_end_by_counting_up() {
    assert!(
        prove("def moves(n): return [n + 1] if n < pow(10, 7) else []", Values, "n % 2 if n < 10000000 else 0")
            .is_proved()
    );
    assert!(prove("def moves(n): return [n + 1] if n % 4 != 3 else []", Values, "(n + 1) % 2").is_proved());
}

#[test]
fn a_law_with_a_bounded_coordinate_covers_its_zero() {
    let (budget, text) = (Budget::new(), "def moves(a, b): return [(a - 1, b)] if a and b == 0 else []");
    let game = crate::compiled_within(text, &budget);
    let pattern = sprague::Solver::new(&budget).pattern_of(&game, Some(Outcomes), sprague::Play::Normal).unwrap();
    assert_eq!(pattern.predict(&(7, 0).into(), &budget).unwrap(), Some(1u8.into()), "{pattern}");
}
