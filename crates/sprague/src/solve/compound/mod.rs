//! Compounds in which a turn moves in several components (Conway, On Numbers and Games, chapter 14).
//!
//! What a split leaves is still one component, in which a move is made in one part.

mod lengths;
mod product;
mod selective;

pub(crate) use product::Product;

use super::moves::MoveList;
use super::{Answer, Finding, Move, Solver, Verdict};
use crate::Query;
use sprague_core::{Basis, Compound, Error, Message, Outcome, Play, Result};
use sprague_games::Component;

/// Who wins a compound, and how.
struct Decided {
    winner: Outcome,
    method: Message,
    /// Empty where the method says nothing of single components.
    findings: Vec<Finding>,
    /// A winning turn, if one was asked for and play has not ended.
    turn: Vec<Move>,
}

impl Solver<'_> {
    pub(super) fn compound_verdict(&mut self, components: &[Component], query: Query) -> Result<Verdict> {
        Ok(Verdict { winner: self.decide_compound(components, query.moves(0), false)?.winner, basis: Basis::Proved })
    }

    pub(super) fn compound_answer(&mut self, components: &[Component], query: Query) -> Result<Answer> {
        let Decided { winner, method, mut findings, mut turn } = self.decide_compound(components, query, true)?;
        findings.resize(components.len(), Finding::told(say!(not_needed), say!(decided_without)));
        let is_over = turn.is_empty()
            && winner == Outcome::first_if(query.play == Play::Misere)
            && self.has_compound_ended(components, query.compound, query.play)?;
        // An outright win ends the game, but where every component must move, the others still do.
        if let Some(win) = turn.iter().position(|one| one.to.is_win()).filter(|_| query.compound == Compound::Selective)
        {
            turn = vec![turn.swap_remove(win)];
        }
        let more = winner == Outcome::First && turn.is_empty() && !is_over;
        let (verdict, moves) = (Verdict { winner, basis: Basis::Proved }, MoveList { moves: turn, more, note: None });
        self.budget.take_attempts();
        Ok(Answer::new(verdict, query.play, method, findings, moves, is_over).of_compound(query.compound))
    }

    /// By the compound's theorem where its conditions hold, and otherwise by a search.
    fn decide_compound(&mut self, components: &[Component], query: Query, explains: bool) -> Result<Decided> {
        if query.play == Play::Sj || query.remoteness || query.count_moves || query.moves.is_none() {
            return Err(Error::invalid(say!(not_for_compounds)));
        }
        let by_theorem = match query.compound {
            Compound::Selective => self.selective(components, query, explains)?,
            _ => self.by_lengths(components, query, explains)?,
        };
        by_theorem.map_or_else(|| self.by_product(components, query), Ok)
    }

    /// Whether no turn is left.
    pub(crate) fn has_compound_ended(
        &mut self,
        components: &[Component],
        compound: Compound,
        play: Play,
    ) -> Result<bool> {
        let needs_all = compound == Compound::Conjunctive && !components.is_empty();
        for component in components {
            if self.is_terminal(component, play)? == needs_all {
                return Ok(needs_all);
            }
        }
        Ok(!needs_all)
    }
}
