//! The selective compound, which the outcomes of its components decide.
//!
//! In normal play the mover loses exactly if he loses every component, and otherwise wins by moving in all that he wins.
//! A drawn component gives both players a safe move for ever, so only an outright win at once breaks the draw.
//!
//! Misère play is the same while two components have moves. Where the winning turn would leave fewer, the winner ends all
//! but one, and leaves that lost in misère play. This needs games that end.

use super::{Decided, Finding, Move, Solver};
use crate::Query;
use sprague_core::rules::Value;
use sprague_core::{Compound, Error, Limit, Outcome, Play, Result, State, Sum};
use sprague_games::{Component, Position};

impl Solver<'_> {
    /// `None` in misère play, if several components have moves and one can cycle.
    pub(super) fn selective(
        &mut self,
        components: &[Component],
        query: Query,
        explains: bool,
    ) -> Result<Option<Decided>> {
        let (is_misere, mut live) = (query.play == Play::Misere, Vec::new());
        for (index, component) in components.iter().enumerate() {
            live.extend((!(is_misere && self.is_terminal(component, Play::Misere)?)).then_some(index));
        }
        let wants_turn = query.moves != Some(0);
        if is_misere && live.len() < 2 {
            let alone =
                live.first().map(|&index| self.alone(components, index, Play::Misere, wants_turn)).transpose()?;
            let (winner, first) = alone.unwrap_or((Outcome::First, None));
            return Ok(Some(Decided {
                winner,
                method: say!(by_last_component),
                findings: Vec::new(),
                turn: Vec::from_iter(first),
            }));
        }
        let (mut outcomes, mut turn) = (vec![Outcome::Second; components.len()], Vec::new());
        for &index in &live {
            let (outcome, first) = self.alone(components, index, Play::Normal, wants_turn)?;
            if is_misere && !self.must_end(&components[index])? {
                return Ok(None);
            }
            outcomes[index] = outcome;
            turn.extend(first);
        }
        let mut winner = Outcome::first_if(outcomes.contains(&Outcome::First));
        if outcomes.contains(&Outcome::Draw) {
            turn = Vec::from_iter(self.outright_win(components)?);
            winner = if turn.is_empty() { Outcome::Draw } else { Outcome::First };
        } else if is_misere && !turn.is_empty() && !turn.iter().any(|one| one.to.is_win()) {
            self.spare_last(components, &live, &mut turn)?;
        }
        let finding = |outcome: &Outcome| {
            let winner = match outcome {
                Outcome::First => say!(won_by_first),
                Outcome::Second => say!(won_by_second),
                Outcome::Draw => say!(won_by_neither),
            };
            Finding::told(winner, say!(winner_of_component))
        };
        let findings = outcomes.iter().filter(|_| explains).map(finding).collect();
        turn.retain(|_| wants_turn);
        Ok(Some(Decided {
            winner,
            method: if is_misere { say!(by_outcomes_in_misere) } else { say!(by_outcomes_of_all) },
            findings,
            turn,
        }))
    }

    /// Who wins one component by itself, with a winning move if that is wanted.
    fn alone(
        &mut self,
        components: &[Component],
        index: usize,
        play: Play,
        wants_move: bool,
    ) -> Result<(Outcome, Option<Move>)> {
        let Component { game, state } = &components[index];
        let (position, query) = (Position::new().with(game, state.clone()), Query::new().play(play).moves(1));
        let winner = self.winner(&position, query)?.winner;
        if winner != Outcome::First || !wants_move {
            return Ok((winner, None));
        }
        // Where play can cycle, only the values show which winning move makes progress.
        let query = if self.is_known_to_end(&components[index])? { query.sparing_value() } else { query };
        let mut list = self.solve(&position, query)?.moves;
        let none = || Error::undecided(Limit::Method, list.note.unwrap_or_else(|| say!(method_shows_no_move)));
        Ok((winner, Some(Move { index, ..list.moves.pop().ok_or_else(none)? })))
    }

    fn is_known_to_end(&mut self, Component { game, state }: &Component) -> Result<bool> {
        let (budget, analyst) = (self.budget, self.analyst(game));
        Ok(analyst.theory.cycles().always_ends() || analyst.theorem_at(state, budget)?.is_some())
    }

    fn must_end(&mut self, component: &Component) -> Result<bool> {
        let budget = self.budget;
        Ok(self.is_known_to_end(component)?
            || self.analyst(&component.game).splits(&component.state, budget)?.is_some())
    }

    fn outright_win(&mut self, components: &[Component]) -> Result<Option<Move>> {
        for (index, component) in components.iter().enumerate() {
            if self.value(component)? == Value::Win {
                return Ok(Some(Move::new(index, component, Sum::win())));
            }
        }
        Ok(None)
    }

    /// Makes the winning turn of normal play one of misère play.
    fn spare_last(&mut self, components: &[Component], live: &[usize], turn: &mut Vec<Move>) -> Result<()> {
        let (mut moves, mut staying) = (turn.iter().peekable(), Vec::new());
        for &index in live {
            let mut stays = true;
            if let Some(one) = moves.next_if(|one| one.index == index) {
                let part = |state: &State| Component { game: components[index].game.clone(), state: state.clone() };
                let parts = Vec::from_iter(one.to.states().iter().map(part));
                stays = !self.has_compound_ended(&parts, Compound::Selective, Play::Misere)?;
            }
            staying.extend(stays.then_some(index));
            if staying.len() == 2 {
                return Ok(());
            }
        }
        let last = staying.first().copied().unwrap_or(live[0]);
        turn.retain(|one| one.index != last);
        turn.extend(self.alone(components, last, Play::Misere, true)?.1);
        turn.sort_by_key(|one| one.index);
        Ok(())
    }
}
