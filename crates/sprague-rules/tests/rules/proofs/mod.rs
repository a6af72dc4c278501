//! No false proof: rules that are written to trick the prover, and random ones, against the interpreter.

mod amounts;
mod arguments;
mod bites;
mod games;
mod heapwise;
mod lengths;
mod pairs;
mod reading;
mod tricks;

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};

use sprague::{Budget, Claim, Game, IBig, Play, Proof, Result, Solver, State, Subject, Sum};

use crate::{cases, compiled, interpreted};

/// Enough for any proof here. A claim that is not decided takes them all.
const STEPS: u64 = 1 << 25;

fn state(point: &[IBig]) -> State {
    if let [heap] = point { heap.clone().into() } else { State::tuple(point.iter().cloned()) }
}

fn options(game: &Game, state: &State) -> Result<Vec<Sum>> {
    sprague_core::moves::listed(game.rules(), state, &Budget::new().with_steps(1 << 18))
}

/// The Grundy value by its definition.
fn searched(game: &Game, state: &State, known: &mut HashMap<State, u64>) -> u64 {
    if let Some(&value) = known.get(state) {
        return value;
    }
    let mut value = |option: &Sum| option.states().iter().fold(0, |sum, part| sum ^ searched(game, part, known));
    let values = Vec::from_iter(options(game, state).unwrap().iter().map(&mut value));
    *known.entry(state.clone()).or_insert((0..).find(|it| !values.contains(it)).unwrap())
}

fn claim(game: &Game, of: Subject, play: Play, text: &str) -> Claim {
    sprague_rules::claim(game, of, text, &Budget::new()).unwrap_or_else(|error| panic!("{error}\n{text}")).play(play)
}

fn prove(game: &Game, claim: &Claim) -> Result<Proof> {
    Solver::new(&Budget::new().with_steps(STEPS)).prove(game, claim)
}

/// Whether z3 finds that the proof holds; `None` if the claim is not linear, or z3 runs out of steps.
fn second_opinion(game: &Game, claim: &Claim) -> Option<bool> {
    let budget = Budget::new();
    let script = Solver::new(&budget).obligations(game, claim).and_then(|it| it.smt2(&budget)).ok()?;
    let mut z3 = Command::new("z3");
    let mut z3 = z3.args(["rlimit=2000000", "-in"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("z3");
    z3.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let answers = String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap();
    assert!(answers.lines().all(|line| ["sat", "unsat", "unknown"].contains(&line)), "{answers}\n{script}");
    assert_eq!(answers.lines().count(), script.matches("(check-sat)").count());
    if answers.lines().any(|line| line == "sat") { Some(false) } else { (!answers.contains("unknown")).then_some(true) }
}
