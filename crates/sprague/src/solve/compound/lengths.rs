//! Compounds in which every component moves, and so is played to its own end.
//!
//! The conjunctive compound ends with its shortest component, so it lasts for the least remoteness (Smith, 1966). The
//! other ends with its longest, and lasts for the greatest suspense. Both theorems need games that end, with no outright
//! win. The best turn lowers the number of every component by one.

use super::{Decided, Finding, Move, Solver};
use crate::Query;
use sprague_core::{Compound, Error, Limit, Nimber, Options, Outcome, Play, Quantity, Result, Sum, UBig};
use sprague_games::Component;

impl Solver<'_> {
    /// `None` if a component can cycle, or reach an outright win.
    pub(super) fn by_lengths(
        &mut self,
        components: &[Component],
        query: Query,
        explains: bool,
    ) -> Result<Option<Decided>> {
        let (play, is_conjunctive) = (query.play, query.compound == Compound::Conjunctive);
        let (quantity, mut lengths) =
            (if is_conjunctive { Quantity::Remoteness } else { Quantity::Suspense }, Vec::new());
        // The others do not matter, however large they are.
        if is_conjunctive && self.has_compound_ended(components, query.compound, play)? {
            let (winner, method) = (Outcome::first_if(play == Play::Misere), say!(one_has_ended));
            return Ok(Some(Decided { winner, method, findings: Vec::new(), turn: Vec::new() }));
        }
        for component in components {
            match self.length(component, quantity, play) {
                Err(error) if error.limit() == Some(Limit::Method) => return Ok(None),
                length => lengths.push(length?),
            }
        }
        let all = lengths.iter().map(|(length, _)| length);
        let whole = if is_conjunctive { all.clone().min() } else { all.clone().max() }.cloned().unwrap_or_default();
        let winner = Outcome::first_if(!Quantity::is_lost(&whole, play));
        let reason = if is_conjunctive { say!(remoteness_of_component) } else { say!(suspense_of_component) };
        let findings =
            all.filter(|_| explains).map(|it| Finding::told(it.to_string().into(), reason.clone())).collect();
        let mut turn = Vec::new();
        if winner == Outcome::First && !whole.is_zero() && query.moves != Some(0) {
            for (index, (length, own)) in lengths.iter().enumerate().filter(|(_, (length, _))| !length.is_zero()) {
                let option = self.option_of_length(own, length - 1u8)?;
                turn.push(Move::listed(index, &components[index], &option, &mut None, self.budget)?);
            }
        }
        let parity = if winner == Outcome::First { say!(mover_wins_it) } else { say!(mover_loses_it) };
        let method = if is_conjunctive { say!(by_remoteness, whole, parity) } else { say!(by_suspense, whole, parity) };
        Ok(Some(Decided { winner, method, findings, turn }))
    }

    fn option_of_length(&mut self, Component { game, state }: &Component, length: UBig) -> Result<Sum> {
        let (budget, length, mut found) = (self.budget, Nimber::from(length), None);
        let list = |out: &mut Options<'_>| self.analyst(game).options_of_value(state, &length, out);
        Options::some(budget, list, &mut |option: &Sum| Ok(found.replace(option.clone()).is_some()))?;
        found.ok_or_else(|| Error::undecided(Limit::Method, say!(method_shows_no_move)))
    }
}
