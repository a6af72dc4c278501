//! A compiled rule as a [`Ruleset`].

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sprague_core::moves::{Kind, ListType, Moves, RuleSource, compiled_wrongly};
use sprague_core::{Budget, Error, IBig, Message, Notation, Options, Result, Ruleset, State, Sum, parse_integer, say};
use sprague_games::Game;
use sprague_games::theory::Reduction;

use crate::convert::Lister;
use crate::fault::{Span, mistake};
use crate::lower::{Role, lower};
use crate::parameters::Parameters;
use crate::script::Script;
use crate::source::Source;
use crate::syntax::{Function, Parameter, Passing};
use crate::value::Value;

/// A function that takes more arguments than this takes any number.
const MAX_COORDINATES: usize = 64;
const TOO_WIDE: &str = "a constant has more than 64 bits";
const PROBING_STEPS: u64 = 1 << 20;

pub(crate) struct Rule {
    name: String,
    pub(crate) script: Script,
    /// The globals that hold these functions.
    pub(crate) moves: usize,
    parse: Option<usize>,
    /// The function that `moves` holds.
    pub(crate) function: usize,
    /// The arguments of `moves`; `None` for any number.
    arity: Option<usize>,
    /// For the game of one heap of a rule of lists: whether `moves` takes the items as its arguments.
    is_spread: Option<bool>,
    /// The rule as data, or what kept it from that.
    lowered: Result<Moves, String>,
    /// Why that data can be read by the prover, but not run.
    too_wide: Option<String>,
    /// The function that the text was read from. It takes over once the interpreter meets a mistake, which may be
    /// none in CPython.
    pub(crate) original: Option<(Game, AtomicBool)>,
    /// The subtraction game that has its moves. That gives them one by one, where the rule would make its whole list.
    pub(crate) subtraction: Option<Game>,
}

impl Rule {
    pub(crate) fn new(name: &str, source: Source, parameters: Parameters, budget: &Budget) -> Result<Self> {
        let script = Script::new(source, parameters, budget)?;
        let module = script.module(budget)?;
        let found = script.global("moves", &module).and_then(|moves| {
            let index = module.globals.borrow()[moves].uncached().function()?;
            let function = Some(&script.program.functions[index]).filter(|function| function.span != Span::NONE)?;
            Some((moves, index, most_arguments(function)?))
        });
        let Some((moves, index, most)) = found else {
            let name = script.source.name();
            return Err(Error::invalid(say!(moves_missing, name)).with_help(say!(moves_example)));
        };
        let most = fewer_coordinates(&script, moves, &script.program.functions[index], budget).unwrap_or(most);
        let (arity, parse) = ((most <= MAX_COORDINATES).then_some(most), script.global("parse", &module));
        let (name, lowered, too_wide, original) = (name.to_owned(), Err(String::new()), None, None);
        let (function, is_spread, subtraction) = (index, None, None);
        Self { name, script, moves, parse, function, arity, is_spread, lowered, too_wide, original, subtraction }
            .lowering(budget)
    }

    /// The game of a list of one heap, in which the heaps that a move leaves are a sum.
    pub(crate) fn summand(&self, budget: &Budget) -> Result<Self> {
        let script = Script::quiet(self.script.source.clone(), self.script.parameters.again(), budget)?;
        let (name, lowered, too_wide, original) = (self.name.clone(), Err(String::new()), None, None);
        let is_spread = Some(self.arity.is_none());
        Self { name, script, arity: Some(1), is_spread, lowered, too_wide, original, subtraction: None, ..*self }
            .lowering(budget)
    }

    fn lowering(mut self, budget: &Budget) -> Result<Self> {
        let (script, module) = (&self.script, self.script.module(budget)?);
        let (function, index) = (module.globals.borrow()[self.moves].uncached(), self.function);
        let lowered = match self.arity {
            _ if let Some(is_spread) = self.is_spread => {
                lower(script, &module, &function, Role::Summand { is_spread }, budget)
            }
            Some(arity) => lower(script, &module, &function, Role::Moves(arity), budget),
            None => Err(format!(
                "{}: moves takes any number of coordinates; name each one",
                script.source.place(script.program.functions[index].span)
            )),
        };
        self.too_wide =
            lowered.as_ref().ok().and_then(Moves::wide_constant).map(|place| format!("{place}: {TOO_WIDE}"));
        let interpret = |state: &State, out: &mut Options<'_>| self.interpret(state, out, &Cell::default());
        self.lowered =
            match lowered.as_ref().ok().and_then(|it| it.difference(&interpret, &self.constants(budget), budget)) {
                Some(state) => Err(format!("{}: {}", self.script.source.name(), compiled_wrongly(&state))),
                None => lowered,
            };
        Ok(self)
    }

    pub(crate) fn is_summand(&self) -> bool {
        self.is_spread.is_some()
    }

    pub(crate) fn has_parse(&self) -> bool {
        self.parse.is_some()
    }

    pub(crate) fn of(game: &Game) -> Option<&Self> {
        (game.rules().source()? as &dyn std::any::Any).downcast_ref()
    }

    /// Lists the options as the language defines them. `is_passed_on` is set where the error is one of `out`.
    fn interpret(&self, state: &State, out: &mut Options<'_>, is_passed_on: &Cell<bool>) -> Result<()> {
        self.list(state, None, out, is_passed_on)
    }

    fn list(
        &self,
        state: &State,
        hints: Option<&[i64]>,
        out: &mut Options<'_>,
        is_passed_on: &Cell<bool>,
    ) -> Result<()> {
        let list =
            self.is_spread.map(|is_spread| if is_spread { state.clone() } else { State::tuple([state.clone()]) });
        self.script.call_with(
            (self.moves, hints),
            self.arguments_for(list.as_ref().unwrap_or(state)),
            out.budget(),
            |options, machine, blame| {
                if (options.len().is_none() && !matches!(options, Value::Abridged(_) | Value::Iterator(_)))
                    || matches!(options, Value::Text(_) | Value::Dict(_))
                {
                    let fault = mistake(say!(moves_returns_list, options.brief())).at(machine.exit);
                    return Err(blame(fault.help(say!(return_list))));
                }
                // The list is memory in use while the solver goes through it.
                let _held = out.budget().claim(machine.meter.held())?;
                let (mut lister, mut options) =
                    (Lister::new(self.arity), machine.iterate_whole(options).map_err(blame)?);
                while let Some(mut option) = machine.next(&mut options).map_err(blame)? {
                    if let Value::Iterator(_) | Value::Keys(_) | Value::Values(_) = option {
                        option = machine.as_starlark_list(&option).map_err(blame)?.unwrap_or(option);
                    }
                    if list.is_some() {
                        let heaps = machine.collect(&option).map_err(blame)?;
                        if !heaps.iter().all(|heap| matches!(heap, Value::Int(_) | Value::Big(_))) {
                            return Err(blame(mistake(say!(heaps_are_numbers, option.brief()))));
                        }
                        option = Value::list(heaps);
                    }
                    let listed =
                        lister.list(&option, &machine.meter, out).map_err(|fault| blame(fault.at(machine.exit)))?;
                    listed.inspect_err(|_| is_passed_on.set(true))?;
                }
                Ok(())
            },
        )
    }

    pub(crate) fn arguments_for<'a>(&self, state: &'a State) -> &'a [State] {
        if self.arity == Some(1) { std::slice::from_ref(state) } else { state.coordinates() }
    }
}

/// The number of arguments without a default, if the options show that only those are coordinates.
fn fewer_coordinates(script: &Script, moves: usize, function: &Function, budget: &Budget) -> Option<usize> {
    let is_ordinary = |parameter: &&Parameter| parameter.passing == Passing::Ordinary;
    let required = function.parameters.iter().filter(is_ordinary).filter(|it| it.default.is_none()).count();
    if script.program.is_starlark
        || required == 0
        || [required, usize::MAX].map(Some).contains(&most_arguments(function))
    {
        return None;
    }
    let width = |heap: u32| {
        script.call(moves, &vec![heap.into(); required], budget, |options, machine, blame| {
            let mut parts = machine.collect(options).map_err(blame)?;
            parts.extend(
                parts
                    .clone()
                    .iter()
                    .filter_map(|it| if let Value::List(sum) = it { sum.read().first().cloned() } else { None }),
            );
            Ok(parts
                .iter()
                .find_map(|part| if let Value::Tuple(_) = part { part.len() } else { part.small().map(|_| 1) }))
        })
    };
    let found = [3, 12, 60].into_iter().find_map(|heap| budget.capped(PROBING_STEPS, || width(heap)).ok()?);
    Some(required).filter(|&required| found == Some(required as u64))
}

/// How many coordinates a function can be called with, if it can be called with coordinates alone.
fn most_arguments(function: &Function) -> Option<usize> {
    let mut most = 0usize;
    for parameter in &function.parameters {
        match parameter.passing {
            Passing::Ordinary => most += 1,
            Passing::Rest => most = usize::MAX,
            Passing::KeywordOnly if parameter.default.is_none() => return None,
            Passing::KeywordOnly | Passing::Keywords => {}
        }
    }
    (most > 0).then_some(most)
}

impl RuleSource for Rule {
    fn program(&self) -> Result<&Moves, &str> {
        self.lowered.as_ref().map_err(String::as_str)
    }

    fn compiled(&self, like: &State, budget: &Budget) -> Result<Moves, String> {
        let is_plain = |moves: &&Moves| moves.lists.iter().all(|&list| list == ListType::Options);
        let on_integers = self.lowered().and_then(Result::ok).filter(|moves| moves.kind.holds(like));
        let kind = match self.arity {
            _ if self.is_summand() => {
                return on_integers.cloned().ok_or_else(|| self.program().err().unwrap_or_default().to_owned());
            }
            Some(1) => Kind::of(like),
            Some(_) => Kind::record(like),
            None => Kind::of(like).filter(|kind| matches!(kind, Kind::Tuple(_) | Kind::Record(_))),
        };
        let in_memory = || {
            let name = self.script.source.name();
            let kind =
                kind.ok_or_else(|| format!("{name}: {} holds None, or more than 64 bits or ASCII", like.brief()))?;
            let module = self.script.module(budget).map_err(|error| error.to_string())?;
            let function = module.globals.borrow()[self.moves].uncached();
            let role = Role::InMemory { kind: &kind, is_spread: self.arity != Some(1) };
            let moves = budget.quietly(|| lower(&self.script, &module, &function, role, budget))?;
            moves.wide_constant().map_or(Ok(moves), |place| Err(format!("{place}: {TOO_WIDE}")))
        };
        match on_integers.filter(is_plain) {
            Some(moves) => Ok(moves.clone()),
            None => in_memory().or_else(|obstacle| on_integers.cloned().ok_or(obstacle)),
        }
    }

    fn on_lists(&self, most: usize, budget: &Budget) -> Result<Moves, String> {
        let module = self.script.module(budget).map_err(|error| error.to_string())?;
        let function = module.globals.borrow()[self.moves].uncached();
        let moves =
            lower(&self.script, &module, &function, Role::Lists { most, is_spread: self.arity.is_none() }, budget)?;
        let padded = |list: &State| {
            let items = [list.coordinates().len().into()].into_iter().chain(list.coordinates().iter().cloned());
            State::tuple(items.chain(std::iter::repeat(0.into())).take(1 + most))
        };
        let interpret = |state: &State, out: &mut Options<'_>| {
            let (words, budget) = (state.coordinates(), out.budget());
            let items = words[0].index().and_then(|len| words.get(1..=len)).ok_or_else(|| Error::no_position(""))?;
            let mut pad = |it: &Sum| {
                if it.is_win() { out.win() } else { out.to_sum(it.states().iter().map(padded)) }.map(|()| true)
            };
            Options::all(budget, |all| self.interpreted(&State::tuple(items.iter().cloned()), all), &mut pad).map(drop)
        };
        moves
            .difference(&interpret, &self.constants(budget), budget)
            .map_or(Ok(moves), |state| Err(compiled_wrongly(&state)))
    }

    fn hinted(&self, state: &State, numbers: &[i64], out: &mut Options<'_>) -> Result<()> {
        self.list(state, Some(numbers), out, &Cell::default())
    }

    fn list_name(&self) -> Option<String> {
        let first = self.script.program.functions[self.function].parameters.first()?;
        (first.passing == Passing::Rest || self.arity == Some(1)).then(|| first.name.to_string())
    }

    fn text(&self) -> &str {
        self.script.source.given()
    }

    fn letters(&self) -> Vec<u8> {
        crate::constants::letters(&self.script)
    }

    fn interpreted(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        self.interpret(state, out, &Cell::default())
    }

    fn constants(&self, budget: &Budget) -> Vec<IBig> {
        crate::constants::of(&self.script, budget)
    }

    fn place_of_move(&self, from: &State, to: &Sum, budget: &Budget) -> Message {
        let exact = self.lowered.as_ref().ok().and_then(|moves| moves.place_of_move(from, to, budget));
        let returned = || self.script.program.functions[self.function].last_exit();
        exact.map_or_else(|| self.script.source.place(returned()), Message::from)
    }

    fn diagnose(&self, start: &State, budget: &Budget) -> Option<Error> {
        budget.quietly(|| self.diagnose(start, budget))
    }
}

impl Ruleset for Rule {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        if let Some(game) = self.subtraction.as_ref().filter(|_| state.heap().is_ok() && Reduction::is_far(state)) {
            return game.rules().options(state, out);
        }
        if let Some(Ok(moves)) = self.lowered()
            && moves.options(state, out)?
        {
            return Ok(());
        }
        let is_passed_on = Cell::new(false);
        let Some((original, has_taken_over)) = &self.original else { return self.interpret(state, out, &is_passed_on) };
        if has_taken_over.load(Relaxed) {
            return original.rules().options(state, out);
        }
        match self.interpret(state, out, &is_passed_on) {
            Err(error) if error.limit().is_none() && !error.is_no_position() && !is_passed_on.get() => {
                original.rules().options(state, out)?;
                if !has_taken_over.swap(true, Relaxed) {
                    out.budget().warn(say!(runs_in_cpython, self.name, error));
                }
                Ok(())
            }
            result => result,
        }
    }

    fn lowered(&self) -> Option<Result<&Moves, &str>> {
        Some(self.too_wide.as_deref().map_or(self.program(), Err))
    }

    fn source(&self) -> Option<&dyn RuleSource> {
        Some(self)
    }

    fn notation(&self) -> Notation {
        match (&self.parse, self.arity) {
            (Some(_), _) => Notation::Text,
            (None, Some(arity)) => Notation::Coordinates(arity),
            (None, None) => Notation::List,
        }
    }

    fn coordinate_names(&self) -> Option<Vec<String>> {
        let parameters = self.script.program.functions[self.function].parameters.iter();
        (!self.is_summand()).then(|| {
            parameters
                .filter(|it| it.passing == Passing::Ordinary)
                .take(self.arity.unwrap_or(usize::MAX))
                .map(|it| it.name.to_string())
                .collect()
        })
    }

    fn read(&self, word: &str, budget: &Budget) -> Result<State> {
        if let Some(parse) = self.parse {
            return self.script.call(parse, &[word.into()], budget, |value, machine, blame| {
                Lister::new(self.arity).state(value, &machine.meter).map_err(blame)
            });
        }
        match parse_integer(word) {
            Ok(_) if word.len() > 1 && word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(Error::invalid(say!(number_or_string, State::from(word).brief()))
                    .with_help(say!(drop_zeros_or_parse)))
            }
            Ok(number) => Ok(number.into()),
            Err(error) if word.trim_start_matches('-').starts_with(char::is_numeric) => {
                Err(error.with_help(say!(define_parse)))
            }
            Err(_) => Ok(word.into()),
        }
    }
}
