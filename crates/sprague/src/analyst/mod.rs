//! All that one solver knows about one game: its theory first, and a search behind it.

mod family;
mod lawful;
mod quantities;

pub(crate) use lawful::{LISTING_STEPS, Lawful, Theorem, Wanted, is_far, volume};
use quantities::Quantities;
pub(crate) use quantities::{as_listed, parts};
use sprague_core::rules::{Locality, Rank, Temper, Value};
use sprague_core::{Budget, Message, Nimber, Options, Outcome, Play, Result, State, Sum};
use sprague_games::Game;
use sprague_games::rulesets::AsChomp;
use sprague_games::theory::Theory;
use sprague_search::search::Search;

pub(crate) struct Analyst {
    pub(crate) game: Game,
    pub(crate) theory: Box<dyn Theory>,
    pub(crate) search: Search,
    pub(crate) as_chomp: AsChomp,
    /// The steps of all its searches for an answer.
    pub(crate) searched: u64,
    far_temper: Option<Temper>,
}

impl Analyst {
    pub(crate) fn new(game: &Game, budget: &Budget) -> Self {
        Self {
            game: game.clone(),
            theory: match (game.family(), game.quantified()) {
                (Some(family), _) => Box::new(family::Starts::new(family, budget)),
                (_, Some(about)) => Box::new(Quantities::new(about, budget)),
                _ => game.theory(budget),
            },
            search: Search::new(game.handle(), budget),
            as_chomp: AsChomp::default(),
            searched: 0,
            far_temper: None,
        }
    }

    #[inline]
    pub(crate) fn value(&mut self, state: &State, budget: &Budget) -> Result<Value> {
        if let Some(value) = self.theory.values().value(state, budget)? {
            Ok(value)
        } else if self.theory.outcomes().outcome(state, Play::Normal, budget)? == Some(Outcome::Second) {
            Ok(Nimber::ZERO.into())
        } else {
            self.search.value(state, budget)
        }
    }

    /// Who wins a state played alone, by the game's theory or by one search for values. It declines the rest, such as
    /// misère play that splits.
    pub(crate) fn quick_outcome(&mut self, state: &State, play: Play, budget: &Budget) -> Result<Option<Outcome>> {
        match (self.theory.outcomes().outcome(state, play, budget)?, play) {
            (Some(winner), _) => Ok(Some(winner)),
            (_, Play::Normal) if self.is_built_in() => self.theory.outcomes().withheld_outcome(state, budget),
            (_, Play::Normal) => Ok(None),
            _ => Ok(self.search.reach(state, budget)?.and_then(|_| self.search.misere_outcome(state))),
        }
    }

    /// The laws that were proved of a user's rule.
    #[inline]
    pub(crate) fn laws(&mut self) -> Option<&mut Lawful> {
        let theory = &mut *self.theory as &mut dyn std::any::Any;
        match self.game.quantified() {
            Some(_) => theory.downcast_mut().map(|quantities: &mut Quantities| &mut quantities.laws),
            None => theory.downcast_mut(),
        }
    }

    pub(crate) fn adopt(&mut self, theorem: Theorem) {
        if self.laws().is_none() {
            self.theory = Box::<Lawful>::default();
        }
        if let Some(laws) = self.laws() {
            laws.add(theorem);
        }
    }

    /// A proved law of any kind that speaks of this state, and so knows its options.
    pub(crate) fn theorem_at(&mut self, state: &State, budget: &Budget) -> Result<Option<&mut Theorem>> {
        self.laws().map_or(Ok(None), |laws| laws.covering(state, |_| true, budget))
    }

    pub(crate) fn is_terminal(&mut self, state: &State, budget: &Budget) -> Result<bool> {
        match self.theorem_at(state, budget)? {
            Some(theorem) => theorem.is_terminal(state, budget),
            None => self.game.is_terminal(state, budget),
        }
    }

    pub(crate) fn forget_searches(&mut self, budget: &Budget) {
        self.search = Search::new(self.game.handle(), budget);
        self.as_chomp = AsChomp::default();
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.theory.cycles().always_ends() || self.theory.cycles().may_cycle()
    }

    /// The value of an option, if it is finite.
    pub(crate) fn sum_value(&mut self, option: &Sum, budget: &Budget) -> Result<Option<Nimber>> {
        let mut sum = Nimber::ZERO;
        for state in option.states() {
            let Value::Finite(value) = self.value(state, budget)? else { return Ok(None) };
            sum += &value;
        }
        Ok(Some(sum))
    }

    pub(crate) fn options_of_value(&mut self, state: &State, value: &Nimber, out: &mut Options<'_>) -> Result<()> {
        let budget = out.budget();
        if self.theory.values().options_of_value(state, value, out)? {
            return Ok(());
        }
        if value.is_zero() && self.theory.outcomes().winning_options(state, Play::Normal, out)? {
            return Ok(());
        }
        let game = self.game.clone();
        Options::all(budget, |all| game.rules().options(state, all), &mut |option: &Sum| {
            if !option.is_win() && self.sum_value(option, budget)?.as_ref() == Some(value) {
                out.forward(option)?;
            }
            Ok(true)
        })
        .map(drop)
    }

    /// Whether a reachable move splits or wins outright; `None` if a cycle is reachable.
    pub(crate) fn splits(&mut self, state: &State, budget: &Budget) -> Result<Option<bool>> {
        match self.theory.misere().splits(state) {
            _ if self.theory.cycles().loops(state) => Ok(None),
            Some(splits) => Ok(Some(splits)),
            None => Ok(self.search.reach(state, budget)?.map(|reach| reach.splits)),
        }
    }

    pub(crate) fn temper(&mut self, state: &State, budget: &Budget) -> Result<Temper> {
        if self.theory.cycles().loops(state) {
            Ok(Temper::Cyclic)
        } else if self.theory.misere().splits(state) == Some(false)
            && self.theory.misere().meets_sj(state) == Some(true)
        {
            Ok(Temper::NimHeap)
        } else if let Some(firm) = self.theory.misere().is_firm(state) {
            Ok(Temper::Tame { firm })
        } else if self.is_far(state) {
            self.far_temper(budget)
        } else {
            self.searched_temper(state, budget)
        }
    }

    fn searched_temper(&mut self, state: &State, budget: &Budget) -> Result<Temper> {
        Ok(self.search.reach(state, budget)?.map_or(Temper::Cyclic, |reach| reach.temper))
    }

    /// Whether [`Self::far_temper`] has shown that every option of this state is firm.
    pub(crate) fn has_only_firm_options(&self, state: &State) -> bool {
        self.far_temper == Some(Temper::Tame { firm: true }) && self.is_far(state)
    }

    fn is_far(&self, state: &State) -> bool {
        self.game.handle().locality.is_some() && Locality::is_far(state)
    }

    /// Once every move leaves a heap above the last fickle one, every option is firm, and so is every later heap.
    fn far_temper(&mut self, budget: &Budget) -> Result<Temper> {
        if let Some(temper) = self.far_temper {
            return Ok(temper);
        }
        let (mut firm_from, mut far) = (0, Temper::Wild);
        for heap in Locality::near_heaps() {
            match self.searched_temper(&heap.into(), budget)? {
                Temper::Wild => break,
                Temper::Tame { firm: true } => {}
                Temper::NimHeap if self.search.value(&heap.into(), budget)?.finite() > Some(&Nimber::ONE) => {}
                _ => firm_from = heap + 1,
            }
            if self.game.handle().locality.is_some_and(|locality| heap >= locality.leaves(firm_from)) {
                far = Temper::Tame { firm: true };
                break;
            }
        }
        Ok(*self.far_temper.insert(far))
    }

    pub(crate) fn rank(&self, state: &State) -> Option<Rank> {
        self.theory.cycles().rank(state).or_else(|| self.search.rank(state))
    }

    /// Where [`Self::value`] has this value from. The cases are in its order.
    pub(crate) fn reason(&mut self, state: &State, value: &Value, budget: &Budget) -> Message {
        let is_zero = value.finite().is_some_and(Nimber::is_zero);
        if let Some(reason) = self.theory.values().reason(state) {
            reason
        } else if let Some(theorem) = self.theory.outcomes().outcome_reason(Play::Normal).filter(|_| is_zero) {
            theorem
        } else if !self.search.has_met(state) || matches!(self.theory.values().value(state, budget), Ok(Some(_))) {
            say!(own_formula)
        } else if let Some(obstacle) = self.search.obstacle() {
            say!(interpreted_search, obstacle)
        } else {
            say!(reachable_search)
        }
    }

    /// Whether a state is known to have no move. A user's rule is not run on a state that a formula or a pattern has
    /// spared it, since it may make its whole list at once.
    pub(crate) fn has_ended(&mut self, state: &State, budget: &Budget) -> Result<bool> {
        let can_list = self.is_built_in() || self.search.has_met(state) || !Locality::is_far(state);
        Ok((can_list || self.theorem_at(state, budget)?.is_some()) && self.is_terminal(state, budget)?)
    }
}
