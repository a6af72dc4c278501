//! A game: its rules, and the maker of its theory.

use std::fmt;
use std::sync::Arc;

use super::reduced::AsBuiltIn;
use super::{Family, Quantified, Reduction, Summand, Theory, Values, knows};
use crate::rulesets::subtraction;
use sprague_core::rules::{Locality, Rules, Value, usual_names};
use sprague_core::{Budget, IBig, Nimber, Options, Result, Ruleset, State};

/// A ruleset with all that is known about it. Clones are cheap, and share a solver's tables.
///
/// Built-in games are parsed from their names, as in `"bash:3".parse::<Game>()`; [`Game::new`] wraps your own.
#[derive(Clone)]
pub struct Game(Arc<Definition>);

type TheoryMaker = dyn Fn(&Budget) -> Box<dyn Theory> + Send + Sync;

struct Definition {
    rules: Rules,
    theory: Box<TheoryMaker>,
    family: Option<Arc<Family>>,
    quantified: Option<Arc<Quantified>>,
    reduction: Option<Reduction>,
    /// For a rule that has a built-in game's moves on heaps: the rule without that theory.
    unreduced: Option<Game>,
    is_built_in: bool,
}

impl Definition {
    fn new(rules: Rules, theory: Box<TheoryMaker>) -> Self {
        Self { rules, theory, family: None, quantified: None, reduction: None, unreduced: None, is_built_in: false }
    }

    fn hooked(rules: Arc<dyn Ruleset>, handle: Rules) -> Self {
        Self::new(handle, Box::new(move |_| Box::new(Hooks(Arc::clone(&rules)))))
    }

    fn of_user(rules: Arc<dyn Ruleset>) -> Self {
        Self::hooked(Arc::clone(&rules), Rules::of_user(rules))
    }

    fn into_game(self) -> Game {
        Game(Arc::new(self))
    }
}

impl Game {
    /// A game with your own rules.
    pub fn new(rules: impl Ruleset + 'static) -> Self {
        Definition::of_user(Arc::new(rules)).into_game()
    }

    /// Your own rules, and the simpler game that they were shown to be.
    #[doc(hidden)]
    pub fn reduced(rules: impl Ruleset + 'static, reduction: Reduction) -> Self {
        let rules: Arc<dyn Ruleset> = Arc::new(rules);
        let mut own = Definition::of_user(Arc::clone(&rules));
        if let Some((game, name)) = reduction.built_in() {
            let game = game.clone();
            own.rules.locality = game.handle().locality;
            own.theory =
                Box::new(move |budget| Box::new(AsBuiltIn { name: name.clone(), theory: game.theory(budget) }));
            own.unreduced = Some(Definition::of_user(rules).into_game());
        }
        Definition { reduction: Some(reduction), ..own }.into_game()
    }

    /// The take-and-break game with these digits, from that before the point.
    #[doc(hidden)]
    pub fn of_code(digits: &[u8]) -> Result<Self> {
        let later = String::from_iter(digits[1..].iter().map(|digit| format!("{digit:X}")));
        crate::rulesets::code::written(&format!("{}.{later:0<1}", digits[0]))
    }

    /// The subtraction game with these ranges of amounts, each given by its first and last.
    #[doc(hidden)]
    pub fn of_amounts(ranges: &[(IBig, IBig)]) -> Result<Self> {
        match ranges {
            [(first, last)] if first.is_one() => subtraction::bash(&last.to_string()),
            _ => subtraction::game(&subtraction::written(ranges)),
        }
    }

    #[doc(hidden)]
    pub fn reduction(&self) -> Option<&Reduction> {
        self.0.reduction.as_ref()
    }

    /// The rule alone, at a state that is no heap, of which [`Self::as_built_in`] says nothing.
    #[doc(hidden)]
    #[inline]
    pub fn unreduced_at(&self, state: &State) -> Option<&Self> {
        self.0.unreduced.as_ref().filter(|_| state.heap().is_err())
    }

    /// The code or the subtraction game whose moves a rule has on heaps.
    #[doc(hidden)]
    pub fn as_built_in(&self) -> Option<&Self> {
        Some(self.reduction()?.built_in()?.0)
    }

    #[doc(hidden)]
    #[inline]
    pub fn summand(&self) -> Option<&Summand> {
        if let Some(Reduction::Sum(summand)) = &self.0.reduction { Some(summand) } else { None }
    }

    /// A family of this game's positions, as a game with these coordinates. `start` gives the components for some.
    pub fn starting(
        &self,
        name: &str,
        coordinates: Vec<String>,
        start: impl Fn(&[State], &Budget) -> Result<Vec<State>> + Send + Sync + 'static,
    ) -> Self {
        let family =
            Arc::new(Family { game: self.clone(), name: name.into(), names: coordinates, start: Box::new(start) });
        let own = Definition::hooked(family.clone(), Rules::new(family.clone(), None));
        Definition { family: Some(family), ..own }.into_game()
    }

    #[doc(hidden)]
    #[inline]
    pub fn family(&self) -> Option<&Arc<Family>> {
        self.0.family.as_ref()
    }

    /// Only a solver's own analyst knows its values.
    #[doc(hidden)]
    pub fn of_quantity(quantified: Quantified) -> Self {
        let quantified = Arc::new(quantified);
        let own = Definition::hooked(quantified.clone(), Rules::new(quantified.clone(), None));
        Definition { quantified: Some(quantified), ..own }.into_game()
    }

    #[doc(hidden)]
    pub fn quantified(&self) -> Option<&Arc<Quantified>> {
        self.0.quantified.as_ref()
    }

    #[doc(hidden)]
    pub fn is_built_in(&self) -> bool {
        self.0.is_built_in
    }

    /// A game whose theory is a formula, and so keeps nothing between questions.
    pub(crate) fn solved<R: Ruleset + Theory + Clone + 'static>(rules: R) -> Self {
        Self::with_theory(rules, |rules, _| R::clone(&rules))
    }

    /// A game whose theory keeps tables. Each solver makes its own with `theory`.
    pub(crate) fn with_theory<R: Ruleset + 'static, T: Theory + 'static>(
        rules: R,
        theory: impl Fn(Arc<R>, &Budget) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::with_locality(rules, None, theory)
    }

    /// [`Self::with_theory`] for a game of heaps whose moves may be the same at every size.
    pub(crate) fn with_locality<R: Ruleset + 'static, T: Theory + 'static>(
        rules: R,
        locality: Option<Locality>,
        theory: impl Fn(Arc<R>, &Budget) -> T + Send + Sync + 'static,
    ) -> Self {
        let shared = Arc::new(rules);
        let rules = Rules::new(shared.clone(), locality);
        let own = Definition::new(rules, Box::new(move |budget| Box::new(theory(Arc::clone(&shared), budget))));
        Definition { is_built_in: true, ..own }.into_game()
    }

    /// The game's rules.
    pub fn rules(&self) -> &dyn Ruleset {
        &*self.0.rules
    }

    /// The names of its coordinates: the rule's own, or else n, or a, b, c and so on. Empty unless their number is fixed.
    pub fn coordinate_names(&self) -> Vec<String> {
        self.0.rules.names()
    }

    /// Headings for its coordinates in a table: heap, or a, b, c and so on, unless the rule gives one of those names to
    /// another coordinate.
    #[doc(hidden)]
    pub fn headings(&self, count: usize) -> Vec<String> {
        let (own, usual) = (self.coordinate_names(), if count == 1 { vec!["heap".into()] } else { usual_names(count) });
        let clashes = own.iter().zip(&usual).any(|(name, heading)| name != heading && usual.contains(name));
        if clashes { own } else { usual }
    }

    /// The rules as the engines take them.
    #[doc(hidden)]
    pub fn handle(&self) -> &Rules {
        &self.0.rules
    }

    #[doc(hidden)]
    pub fn theory(&self, budget: &Budget) -> Box<dyn Theory> {
        (self.0.theory)(budget)
    }

    /// The same for all clones of one game, and unique while any of them lives.
    #[doc(hidden)]
    pub fn identity(&self) -> usize {
        self.handle().identity()
    }

    /// If its states are lists or strings: the letters of its strings, and none for lists.
    #[doc(hidden)]
    pub fn letters(&self, budget: &Budget) -> Option<Vec<u8>> {
        self.summand().map(|_| Vec::new()).or_else(|| sprague_laws::discover::letters(self.handle(), budget))
    }

    /// Whether `state` has no move.
    #[doc(hidden)]
    pub fn is_terminal(&self, state: &State, budget: &Budget) -> Result<bool> {
        self.handle().is_terminal(state, budget)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules().name())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}

/// The theory of a user's ruleset: whatever its optional methods give.
struct Hooks(Arc<dyn Ruleset>);

knows!(Hooks: Values);

impl Values for Hooks {
    fn value(&mut self, state: &State, budget: &Budget) -> Result<Option<Value>> {
        Ok(self.0.grundy(state, budget)?.map(Value::Finite))
    }

    fn options_of_value(&mut self, state: &State, value: &Nimber, out: &mut Options<'_>) -> Result<bool> {
        self.0.options_of_value(state, value, out)
    }
}
