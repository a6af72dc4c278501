//! The tests of rules, as one program, which is quicker to build than several and keeps every core busy.

mod answers;
mod claims;
mod counts;
mod formulas;
mod grammar;
mod language;
mod laws;
mod lists;
mod lowering;
mod programs;
mod proofs;

use sprague::{Budget, Game};

/// The seeds of a property test.
fn cases(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("SPRAGUE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn compiled(text: &str) -> Game {
    compiled_within(text, &Budget::new())
}

fn compiled_within(text: &str, budget: &Budget) -> Game {
    sprague_rules::compile("r.star", text, &[], budget).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A rule's text, or a built-in game's name.
fn game(text: &str, budget: &Budget) -> Game {
    if text.contains("moves") { compiled_within(text, budget) } else { text.parse().unwrap() }
}

/// The same rule with a `print` that never runs, which keeps it from being lowered. Its first argument is `a`.
fn interpreted(text: &str, arguments: &str, budget: &Budget) -> Game {
    let guard = format!("def moves({arguments}):\n    return print() if a * a < 0 else listed({arguments})\n");
    let game = compiled_within(&(text.replacen("def moves(", "def listed(", 1) + &guard), budget);
    assert!(game.rules().lowered().unwrap().is_err());
    game
}
