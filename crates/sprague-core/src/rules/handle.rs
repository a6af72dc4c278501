//! A ruleset as the engines hold it.

use std::ops::Deref;
use std::sync::Arc;

use super::Locality;
use super::slips::Slips;
use crate::{Budget, Notation, Options, Result, Ruleset, State};

/// A shared [`Ruleset`], without any theory of it. Clones are cheap.
#[derive(Clone)]
pub struct Rules {
    ruleset: Arc<dyn Ruleset>,
    pub locality: Option<Locality>,
    /// For a user's rules.
    slips: Option<Arc<Slips>>,
}

impl Rules {
    pub fn new(ruleset: Arc<dyn Ruleset>, locality: Option<Locality>) -> Self {
        Self { ruleset, locality, slips: None }
    }

    /// Rules that a user wrote, whose moves are watched for common slips.
    pub fn of_user(ruleset: Arc<dyn Ruleset>) -> Self {
        Self { slips: Some(Arc::default()), ..Self::new(ruleset, None) }
    }

    /// [`Ruleset::options`], as every engine asks for them.
    #[inline]
    pub fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        match &self.slips {
            Some(slips) => slips.list(&*self.ruleset, state, out),
            None => self.ruleset.options(state, out),
        }
    }

    /// The same for all clones, and unique while any of them lives.
    pub fn identity(&self) -> usize {
        self.slips.as_ref().map_or(Arc::as_ptr(&self.ruleset).addr(), |own| Arc::as_ptr(own).addr())
    }

    /// The names of its coordinates: the rule's own, or else the usual ones. Empty unless their number is fixed.
    pub fn names(&self) -> Vec<String> {
        let Notation::Coordinates(count) = self.notation() else { return Vec::new() };
        self.coordinate_names().filter(|names| names.len() == count).unwrap_or_else(|| super::usual_names(count))
    }

    /// Whether `state` has no move.
    pub fn is_terminal(&self, state: &State, budget: &Budget) -> Result<bool> {
        let stopped = Options::some(budget, |out| self.options(state, out), &mut |_| Ok(false))?;
        Ok(!stopped)
    }
}

impl Deref for Rules {
    type Target = dyn Ruleset;

    fn deref(&self) -> &Self::Target {
        &*self.ruleset
    }
}
