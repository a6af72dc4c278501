//! Sums of games.

use std::fmt;

use crate::Game;
use sprague_core::State;
use sprague_core::rules::Rules;

/// One game in one state.
#[derive(Clone, Debug)]
pub struct Component {
    pub game: Game,
    pub state: State,
}

impl Component {
    /// The game that this component is played by.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Where that game stands.
    pub fn state(&self) -> &State {
        &self.state
    }

    #[doc(hidden)]
    pub fn pairs(components: &[Self]) -> Vec<(&Rules, &State)> {
        components.iter().map(|component| (component.game.handle(), &component.state)).collect()
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", sprague_core::spelling::brief(&self.game.to_string()), self.state.brief())
    }
}

/// A sum of components: a move is a move in exactly one of them. Parse one from text such as `nim 3 5 + kayles 4`.
#[derive(Clone, Debug, Default)]
pub struct Position {
    components: Vec<Component>,
}

impl Position {
    /// The empty sum, which has no move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a component.
    pub fn push(&mut self, game: &Game, state: impl Into<State>) {
        let state = state.into();
        let game = game.unreduced_at(&state).unwrap_or(game).clone();
        self.components.push(Component { game, state });
    }

    /// The position with one more component.
    #[must_use]
    pub fn with(mut self, game: &Game, state: impl Into<State>) -> Self {
        self.push(game, state);
        self
    }

    /// The components, in the order they were added.
    pub fn components(&self) -> &[Component] {
        &self.components
    }
}
