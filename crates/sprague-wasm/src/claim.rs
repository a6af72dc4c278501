//! A claim about every position of a game, proved or refuted.

use serde::Deserialize;
use sprague::{Budget, Match, Play, Position, Result, Solver, Subject};
use sprague_front::report::{Detail, Proof};

use crate::reply::{Json, Offer, json};
use crate::{input, turn};

/// Steps, a second or two, for trying a game from the counterexample. The verdict waits for them.
const OPENING_STEPS: u64 = 1 << 28;

#[derive(Deserialize)]
pub(crate) struct Question {
    game: String,
    #[serde(default)]
    start: String,
    rule: String,
    claim: String,
    of: Of,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Of {
    Values,
    Losing,
    Misere,
    Statement,
}

impl Question {
    pub(crate) fn answer(&self, budget: &Budget) -> Result<Json> {
        let game = input::game(&self.game, &self.start, &self.rule, budget)?;
        let law = |subject| sprague::claim(&game, subject, &self.claim, budget);
        let claim = match self.of {
            Of::Values => law(Subject::Values)?,
            Of::Losing => law(Subject::Outcomes)?,
            Of::Misere => law(Subject::Outcomes)?.play(Play::Misere),
            Of::Statement => sprague::statement(&game, &self.claim, budget)?,
        };
        let proof = Solver::new(budget).prove(&game, &claim)?;
        let play = if let Of::Misere = self.of { Play::Misere } else { Play::Normal };
        // The numbers of a family are no position of the game, and an empty list cannot be written as one.
        let start = proof.counterexample().filter(|state| game.family().is_none() && !state.coordinates().is_empty());
        let is_playable = start.is_some_and(|state| {
            let mut game = Match::new(Position::new().with(&game, state.clone()), play, budget);
            budget.quietly(|| budget.capped(OPENING_STEPS, || turn::open(&mut game))).is_ok()
        });
        json(&Offer { report: Proof::new(&proof, Detail::Full), is_playable })
    }
}
