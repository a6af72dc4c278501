//! The theory of a family of starting positions, which is all that is known of the game itself.

use std::sync::Arc;

use super::Analyst;
use sprague_core::rules::Value;
use sprague_core::{Budget, Message, Nimber, Outcome, Play, Result, State};
use sprague_games::theory::{Cycles, Family, Outcomes, Theory, Values};

pub(super) struct Starts {
    family: Arc<Family>,
    analyst: Analyst,
    /// Of one heap, if the game's lists are sums.
    heap: Option<Analyst>,
    /// Of the states that the game's reduction does not cover.
    unreduced: Option<Analyst>,
}

impl Starts {
    pub(super) fn new(family: &Arc<Family>, budget: &Budget) -> Self {
        let heap = family.game.summand().map(|summand| Analyst::new(&summand.game, budget));
        Self { family: Arc::clone(family), analyst: Analyst::new(&family.game, budget), heap, unreduced: None }
    }

    fn analyst_of(&mut self, state: &State, budget: &Budget) -> &mut Analyst {
        match self.family.game.unreduced_at(state) {
            Some(game) => self.unreduced.get_or_insert_with(|| Analyst::new(game, budget)),
            None => &mut self.analyst,
        }
    }
}

impl Theory for Starts {
    fn values(&mut self) -> &mut dyn Values {
        self
    }

    fn outcomes(&mut self) -> &mut dyn Outcomes {
        self
    }

    fn cycles(&self) -> &dyn Cycles {
        self
    }
}

impl Values for Starts {
    fn reason(&mut self, _state: &State) -> Option<Message> {
        Some(say!(value_of_start))
    }

    fn value(&mut self, state: &State, budget: &Budget) -> Result<Option<Value>> {
        let parts = self.family.parts(state, budget)?;
        let mut values = Vec::new();
        for part in &parts {
            match (&mut self.heap, part) {
                (Some(analyst), State::Tuple(heaps)) if heaps.iter().all(|it| it.heap().is_ok()) => {
                    heaps.iter().try_for_each(|heap| analyst.value(heap, budget).map(|value| values.push(value)))?;
                }
                _ => values.push(self.analyst_of(part, budget).value(part, budget)?),
            }
        }
        let sum = values.iter().map(Value::finite).sum::<Option<Nimber>>().map(Value::from);
        Ok(sum.or_else(|| values.iter().find(|&value| values.len() == 1 || *value == Value::Win).cloned()))
    }
}

impl Outcomes for Starts {
    fn outcome(&mut self, state: &State, play: Play, budget: &Budget) -> Result<Option<Outcome>> {
        match &self.family.parts(state, budget)?[..] {
            [only] if play != Play::Sj => self.analyst_of(only, budget).quick_outcome(only, play, budget),
            _ => Ok(None),
        }
    }
}

impl Cycles for Starts {
    fn always_ends(&self) -> bool {
        self.family.game.as_built_in().is_none() && self.analyst.theory.cycles().always_ends()
    }
}
