//! Turns of a compound, which move in several components at once.

use super::{Choice, Match, over};
use crate::Move;
use crate::solve::{Product, if_affordable};
use sprague_core::rules::Threshold;
use sprague_core::{Compound, Error, Outcome, Result};
use sprague_games::Component;

/// The states of a rule, and the moves of each, that are looked at for a split.
const SAMPLED: usize = 256;

impl Match<'_> {
    /// Reads moves that semicolons separate, each as [`Self::read_move`] does.
    pub fn read_turn(&mut self, text: &str) -> Result<Vec<Move>> {
        if self.compound == Compound::Disjunctive {
            return self.read_move(text).map(|one| vec![one]);
        }
        text.split(';').filter(|one| !one.trim().is_empty()).map(|one| self.read_move(one)).collect()
    }

    /// Whether a component splits, by its game's theory or else by the first moves of the states nearest to it.
    pub(super) fn is_seen_to_split(&mut self, index: usize) -> Result<bool> {
        let (budget, Component { game, state }) = (self.solver.budget, self.position.components()[index].clone());
        if let Some(splits) = self.solver.analyst(&game).theory.misere().splits(&state) {
            return Ok(splits);
        }
        let (mut met, mut next) = (vec![state], 0);
        let look = || {
            while let Some(state) = met.get(next).cloned() {
                for one in self.first_moves(index, &Component { game: game.clone(), state }, SAMPLED)? {
                    match one.to().states() {
                        [_, _, ..] => return Ok(true),
                        [left] if met.len() < SAMPLED && !met.contains(left) => met.push(left.clone()),
                        _ => {}
                    }
                }
                next += 1;
            }
            Ok(false)
        };
        match budget.capped(Threshold::WorthATry.get(), look) {
            // A mistake of the rule may lie where play never goes.
            Err(error) if error.limit().is_none() => Ok(false),
            found => Ok(if_affordable(found)? == Some(true)),
        }
    }

    /// An error unless the compound lets one turn make these moves, which are in the order of their components.
    pub(super) fn check_turn(&mut self, turn: &[Move]) -> Result<()> {
        let is_sum = self.compound == Compound::Disjunctive;
        if turn.is_empty()
            || (is_sum && turn.len() > 1)
            || turn.windows(2).any(|it| it[0].component() == it[1].component())
        {
            return Err(Error::invalid(if is_sum { say!(one_move_a_turn) } else { say!(one_move_a_component) }));
        } else if !is_sum && turn.iter().any(|one| one.to().states().len() > 1) {
            return Err(Error::invalid(say!(no_splits_in_play)));
        }
        let mut moved = turn.iter().map(Move::component).peekable();
        let must_move = matches!(self.compound, Compound::Conjunctive | Compound::Every);
        for (index, component) in self.position.components().iter().enumerate().filter(|_| must_move) {
            if moved.next_if_eq(&index).is_none() && !self.solver.is_terminal(component, self.play)? {
                return Err(Error::invalid(say!(component_must_move, index + 1)).with_help(say!(how_to_write_turn)));
            }
        }
        Ok(())
    }

    /// A winning turn, or else a drawing one, or else the first that is legal.
    pub(super) fn choose_turn(&mut self) -> Result<Choice> {
        let (budget, mut legal) = (self.solver.budget, self.legal_moves(1)?);
        legal.truncate(if self.compound == Compound::Selective { 1 } else { usize::MAX });
        let (turn, outcome) = match if_affordable(self.solve(1))? {
            Some(answer) if answer.winner() == Outcome::First => (answer.moves().to_vec(), Some(Outcome::First)),
            Some(answer) if answer.winner() == Outcome::Draw => {
                let product = Product::new(self.position.components(), self.compound);
                let whole = Match::new(product.position(), self.play, budget).choose()?;
                (product.turn(whole.chosen(), budget)?, whole.outcome())
            }
            answer => (legal, answer.map(|_| Outcome::Second)),
        };
        if turn.is_empty() { Err(over()) } else { Ok(Choice { turn, outcome }) }
    }
}
