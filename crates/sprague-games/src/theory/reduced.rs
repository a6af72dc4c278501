//! A user's rule that was shown to be a simpler game.

use super::{Cycles, Game, Legality, Misere, Outcomes, Tables, Theory, Values};
use sprague_core::rules::Value;
use sprague_core::{Budget, Message, Nimber, Options, Result, State};

/// Up to this heap a move is spelt as the rule lists it.
const MOST_LISTED: usize = 1 << 12;

pub enum Reduction {
    /// Its moves are those of this take-and-break code.
    Code(Game),
    /// Its moves are those of this subtraction game, whose period is proved at once.
    Subtraction(Game),
    Sum(Summand),
}

impl Reduction {
    /// The built-in game that has the rule's moves, and what a reason calls it.
    pub fn built_in(&self) -> Option<(&Game, Message)> {
        match self {
            Self::Code(code) => Some((code, say!(the_code, code.to_string()))),
            Self::Subtraction(game) => Some((game, game.to_string().into())),
            Self::Sum(_) => None,
        }
    }

    /// Whether the moves from this heap may be spelt as the built-in game lists them.
    pub fn is_far(heap: &State) -> bool {
        heap.index().is_none_or(|heap| heap > MOST_LISTED)
    }
}

/// The game of one heap, for a rule whose lists are sums of heaps.
pub struct Summand {
    pub game: Game,
    /// If every move sorts the list: whether that is in descending order.
    pub is_reversed: Option<bool>,
    /// Whether every move drops the heaps of 0, which have no move.
    pub drops_zeros: bool,
}

impl Summand {
    /// The list after one heap has given way to some parts.
    pub fn after(&self, heaps: &[State], place: usize, parts: &[State]) -> State {
        let mut heaps = [&heaps[..place], parts, &heaps[place + 1..]].concat();
        heaps.retain(|heap| !self.drops_zeros || heap.index() != Some(0));
        self.is_reversed.inspect(|&is_reversed| heaps.sort_by(|a, b| if is_reversed { b.cmp(a) } else { a.cmp(b) }));
        State::tuple(heaps)
    }
}

/// The theory of a code or a subtraction game, for a rule with the same moves.
pub(super) struct AsBuiltIn {
    pub(super) name: Message,
    pub(super) theory: Box<dyn Theory>,
}

impl Theory for AsBuiltIn {
    fn values(&mut self) -> &mut dyn Values {
        self
    }

    fn outcomes(&mut self) -> &mut dyn Outcomes {
        self.theory.outcomes()
    }

    fn legality(&self) -> &dyn Legality {
        self.theory.legality()
    }

    fn misere(&mut self) -> &mut dyn Misere {
        self.theory.misere()
    }

    fn cycles(&self) -> &dyn Cycles {
        self.theory.cycles()
    }

    fn tables(&mut self) -> &mut dyn Tables {
        self.theory.tables()
    }
}

impl Values for AsBuiltIn {
    fn reason(&mut self, state: &State) -> Option<Message> {
        Some(say!(as_code, self.theory.values().reason(state)?, self.name))
    }

    fn value(&mut self, state: &State, budget: &Budget) -> Result<Option<Value>> {
        self.theory.values().value(state, budget)
    }

    fn options_of_value(&mut self, state: &State, value: &Nimber, out: &mut Options<'_>) -> Result<bool> {
        Ok(Reduction::is_far(state) && self.theory.values().options_of_value(state, value, out)?)
    }
}
