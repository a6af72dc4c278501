//! The solver for the playground: a question in JSON, a reply in JSON. `types.rs` writes their TypeScript types.

mod claim;
mod input;
mod message;
mod replay;
mod reply;
mod study;
mod turn;
#[cfg(test)]
mod types;

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use sprague::{Basis, Budget, Error, Match, Query, Result, Solver};
use sprague_front::{Deadline, report};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::input::Setting;
use crate::reply::{Failure, Json, Offer, Reply, json};

/// A phone's browser may close a page that takes much more.
const MEMORY: u64 = 512 << 20;
const MOVES: usize = 10;
/// The seconds for a look at whether a rule ends, and for the question if it seems not to.
const DIAGNOSING: f64 = 3.0;
const IF_ENDLESS: f64 = 1.0;
const MOST_DIAGNOSED: usize = 4;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    Solve { setting: Setting, conjecture: bool },
    Turn(turn::Question),
    Table(study::Question),
    Pattern(study::Question),
    Claim(claim::Question),
}

/// Answers one question, giving up after `seconds`. A rule that seems not to end gets far less, unless the user insists.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn ask(question: &str, seconds: f64, insists: bool) -> String {
    let question = serde_json::from_str::<Question>(question).map_err(|error| Error::invalid(error.to_string()));
    let diagnosis =
        question.as_ref().ok().filter(|_| !insists).and_then(|question| question.diagnose(&budget(DIAGNOSING)));
    let budget = budget(if diagnosis.is_some() { IF_ENDLESS } else { seconds });
    let answer = question.and_then(|question| question.answer(&budget));
    let failure = answer.as_ref().err().map(|error| match diagnosis.as_ref().filter(|_| error.limit().is_some()) {
        Some(diagnosis) => Failure::new(diagnosis, true),
        None => Failure::new(error, false),
    });
    let warnings = budget.take_warnings().into_iter().map(report::Message).collect();
    serde_json::to_string(&Reply { value: answer.as_ref().ok(), failure, warnings }).unwrap_or_default()
}

/// The ids of all messages, from which the build makes the type that a translation must have.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn message_ids() -> Vec<String> {
    message::templates().map(|template| template.id.to_owned()).collect()
}

impl Question {
    fn answer(&self, budget: &Budget) -> Result<Json> {
        match self {
            Self::Solve { setting, conjecture } => {
                let (position, play) = setting.read(budget)?;
                let query = Query::new().play(play).compound(setting.compound()).moves(MOVES).conjecture(*conjecture);
                let answer = Solver::new(budget).solve(&position, query)?;
                // The engine cannot play from a conjecture.
                let is_playable = answer.basis() == Basis::Proved
                    && Match::new(position.clone(), play, budget).compound(setting.compound()).is_ok();
                json(&Offer { report: report::Answer::new(&position, &answer), is_playable })
            }
            Self::Turn(question) => question.answer(budget),
            Self::Table(question) => question.table(budget),
            Self::Pattern(question) => question.pattern(budget),
            Self::Claim(question) => question.answer(budget),
        }
    }

    /// Why a rule in the question seems not to end.
    fn diagnose(&self, budget: &Budget) -> Option<Error> {
        let starts = match self {
            Self::Solve { setting, .. } | Self::Turn(turn::Question { setting, .. }) => {
                setting.read(budget).map(|(position, _)| position)
            }
            Self::Table(question) => question.sample(budget),
            Self::Pattern(_) | Self::Claim(_) => return None,
        };
        let diagnose = |one: &sprague::Component| one.game().rules().source()?.diagnose(one.state(), budget);
        match starts {
            Ok(starts) => starts.components().iter().take(MOST_DIAGNOSED).find_map(diagnose),
            // The top level of the rule runs on.
            Err(error) => Some(error).filter(|error| error.limit() == Some(sprague::Limit::Time)),
        }
    }
}

fn budget(seconds: f64) -> Budget {
    let (timeout, clock) = (Duration::try_from_secs_f64(seconds).ok(), || Duration::from_millis(now() as u64));
    Budget::new()
        .with_memory(MEMORY)
        .with_watcher(Deadline::by_clock(timeout, Arc::default(), clock).started().watcher())
}

// The standard library's clock traps in a browser.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

#[cfg(not(target_arch = "wasm32"))]
fn now() -> f64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0.0, |time| time.as_secs_f64() * 1000.0)
}
