//! Running a lowered rule on variables, which gives its options as formulas in the coordinates.
//!
//! Arithmetic is that of the integers.

mod loops;
mod operations;
mod paths;

use std::collections::BTreeMap;

use foldhash::HashMap;
use sprague_core::rules::moves::{Action, Label, Moves, Series, Statement, Term, statements};
use sprague_core::{Budget, Error, IBig, Limit, Message, Result};

use self::operations::compared;
use self::paths::Path;
use crate::formula::{Expr, Operator, Variable};
use crate::logic::VALUE;

/// Formulas are walked by recursion, and compared part by part.
const MOST_DEPTH: u32 = 128;
const MOST_SIZE: u64 = 1 << 20;
const MOST_ITEMS: usize = 1 << 14;
/// The most parts of a sum that may each be there or not.
const MOST_PARTS: usize = 5;

/// What a list holds for each value of `counters` that satisfies `guard`.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub(super) counters: Vec<Variable>,
    pub(super) guard: Expr,
    /// `None` for an outright win.
    pub(super) words: Option<Vec<Expr>>,
    pub(super) is_abridged: bool,
}

pub(super) struct Reading {
    pub(super) options: Vec<Item>,
    /// Where the rule calls `fail`.
    pub(super) refusal: Expr,
    /// Where it raises an error, by place.
    pub(super) mistakes: Vec<(u32, Expr)>,
    /// The place that first made each formula.
    pub(super) origins: HashMap<Expr, u32>,
}

/// Where a path goes when it leaves a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Break(Label),
    /// It returns a list that an open loop adds to, and so is not yet known in full.
    Return(u32),
    Done,
    Refusal,
    Mistake(u32),
}

type Waiting = BTreeMap<Target, Vec<Path>>;

#[derive(Clone, Default)]
struct List {
    items: Vec<Item>,
    /// How many open loops add to it and keep it from turn to turn.
    loops: u32,
    /// Whether it was made in a loop that has ended, so that only its last turn would count.
    is_stale: bool,
}

struct Reader<'a> {
    moves: &'a Moves,
    /// The rule's, and last that of the options returned.
    lists: Vec<List>,
    /// What stands for the length of a list, with its items, and for a place in a list, with the words there.
    lengths: HashMap<Expr, Vec<Item>>,
    rows: HashMap<Expr, Vec<Expr>>,
    origins: HashMap<Expr, u32>,
    /// The variables of the loops being read.
    open: Vec<Variable>,
    fresh: Variable,
    /// The numbers of the turns of loops that are counted by powers.
    powers: Vec<Expr>,
    /// The place being read.
    at: u32,
    budget: &'a Budget,
}

/// The variables of its loops come after `fresh`.
pub(super) fn read(moves: &Moves, fresh: Variable, budget: &Budget) -> Result<Reading> {
    let mut registers = vec![None; moves.registers];
    let given = std::iter::once(0.into()).chain(Expr::coordinates(moves.arity()));
    registers.iter_mut().zip(given).for_each(|(register, value)| *register = Some(value));
    let lists = vec![List::default(); moves.lists.len() + 1];
    let (lengths, rows, origins, open, powers) = Default::default();
    let mut reader = Reader { moves, lists, lengths, rows, origins, open, fresh, powers, at: 0, budget };
    let (mut refusal, mut mistakes) = (Expr::truth(false), Vec::new());
    let (start, mut ends) = (Path::start(registers, 8 * statements(&moves.code).count() + 8), Waiting::new());
    reader.block(&moves.code, Some(start), &mut ends)?;
    for (target, paths) in ends {
        let guard = Expr::any(paths.iter().map(|path| path.guard(0)));
        match target {
            Target::Done => {}
            Target::Refusal => refusal = guard,
            Target::Mistake(at) => mistakes.push((at, guard)),
            Target::Break(_) | Target::Return(_) => return Err(reader.obstacle(say!(rule_too_long))),
        }
    }
    Ok(Reading { options: reader.lists.pop().unwrap_or_default().items, refusal, mistakes, origins: reader.origins })
}

impl Reader<'_> {
    fn obstacle(&self, what: Message) -> Error {
        Error::undecided(Limit::Method, say!(within, self.moves.place(self.at), what))
    }

    fn variable(&mut self) -> Result<Variable> {
        self.fresh += 1;
        if self.fresh < VALUE { Ok(self.fresh) } else { Err(self.obstacle(say!(rule_too_long))) }
    }

    /// It may differ from turn to turn, so it is a function of the open loops' variables.
    fn opaque(&mut self) -> Result<Expr> {
        let opaque = Expr::new(Operator::Opaque(self.variable()?), self.open.iter().copied().map(Expr::variable));
        self.noted(opaque)
    }

    fn inside<T>(&mut self, counters: &[Variable], work: impl FnOnce(&mut Self) -> T) -> T {
        self.open.extend(counters);
        let result = work(self);
        self.open.truncate(self.open.len() - counters.len());
        result
    }

    fn noted(&mut self, expr: Expr) -> Result<Expr> {
        self.origins.entry(expr.clone()).or_insert(self.at);
        if expr.depth <= MOST_DEPTH && expr.size <= MOST_SIZE {
            Ok(expr)
        } else {
            Err(self.obstacle(say!(rule_too_long)))
        }
    }

    fn get(&mut self, path: &Path, term: Term) -> Result<Expr> {
        match &path.registers[term.register as usize] {
            Some(value) => self.noted(value + term.offset),
            None => self.opaque(),
        }
    }

    /// Gives the path that comes to the end of a block, and leaves in `waiting` those that leave it.
    fn block(&mut self, block: &[Statement], mut path: Option<Path>, waiting: &mut Waiting) -> Result<Option<Path>> {
        for Statement { action, place } in block {
            let Some(so_far) = path else { break };
            self.budget.spend(2 * self.moves.registers as u64 + 64)?;
            self.at = *place;
            path = self.action(action, so_far, waiting)?;
        }
        Ok(path)
    }

    fn merged(&self, paths: Vec<Path>) -> Result<Option<Path>> {
        self.budget.spend((paths.len() * (paths.len() + 8 * self.moves.registers)) as u64 / 4)?;
        Ok(Path::merged(paths))
    }

    fn action(&mut self, action: &Action, mut path: Path, waiting: &mut Waiting) -> Result<Option<Path>> {
        let read = action.read().into_iter().map(|term| self.get(&path, term)).collect::<Result<Vec<_>>>()?;
        let item = |words, is_abridged| Item { counters: Vec::new(), guard: path.guard(0), words, is_abridged };
        let (mut computed, mut target) = (None, None);
        match *action {
            Action::Set { operation, .. } => computed = Some(self.operation(operation, &read[0], &read[1])?),
            Action::Wide { ref number, .. } => computed = Some((IBig::clone(number).into(), Expr::truth(false))),
            Action::Lookup { table, .. } => {
                let (items, index) = (&self.moves.tables[table as usize], &read[0]);
                let is_outside = index.less(0).or(index.at_least(items.len()));
                computed = Some((index.under(Operator::Table(items[..].into())), is_outside));
            }
            Action::Length { list, .. } => {
                let (length, items) = (self.opaque()?, self.items(list)?);
                self.lengths.insert(length.clone(), items);
                computed = Some((length, Expr::truth(false)));
            }
            Action::Load { index, .. } => {
                let row = path.registers[index.register as usize].as_ref().and_then(|place| self.rows.get(place));
                let word = row.and_then(|row| row.get(usize::try_from(index.offset).ok()?));
                computed =
                    Some((word.ok_or_else(|| self.obstacle(say!(picks_from_list)))?.clone(), Expr::truth(false)));
            }
            Action::If { test, ref then, ref otherwise, .. } => {
                let sign = self.sign_of_length(&read[0]).filter(|_| read[1].as_small() == Some(0));
                let [taken, passed] =
                    path.fork(self.noted(compared(test, sign.as_ref().unwrap_or(&read[0]), &read[1]))?);
                let ends = [self.block(then, taken, waiting)?, self.block(otherwise, passed, waiting)?];
                return self.merged(ends.into_iter().flatten().collect());
            }
            Action::Block { label, ref body } => {
                let end = self.block(body, Some(path), waiting)?;
                return self.merged(waiting.remove(&Target::Break(label)).into_iter().flatten().chain(end).collect());
            }
            Action::Break { label } => target = Some(Target::Break(label)),
            Action::Loop(ref head) => return self.counted(head, &read, path, waiting),
            Action::Clear { list } => {
                // A list that is cleared in several places is cleared on paths that exclude each other, or in a loop.
                let (others, list) = (!path.guard(0), &mut self.lists[list as usize]);
                list.items.iter_mut().for_each(|item| item.guard = item.guard.and(&others));
            }
            Action::Emit { list, is_abridged, .. } => self.add(list, vec![item(Some(read), is_abridged)])?,
            Action::Append { list, .. } => self.add(list, vec![item(Some(read), false)])?,
            Action::AppendSeries { list, series: Series::Divisors, .. } => {
                let counter = self.variable()?;
                let (number, divisor) = (&read[0], Expr::variable(counter));
                let divides = self.noted(number % &divisor)?.equals(0);
                let guard = Expr::all([path.guard(0), divisor.at_least(1), divisor.at_most(number), divides]);
                self.add(list, vec![Item { counters: vec![counter], guard, ..item(Some(vec![divisor]), false) }])?
            }
            Action::EmitWin { list } => self.add(list, vec![item(None, false)])?,
            Action::EmitEach { list, items: more } | Action::Extend { list, more } => self.extend(list, more, &path)?,
            Action::EmitSum { list, parts } => self.sums(parts, &path).and_then(|sums| self.add(list, sums))?,
            Action::EmitPadded { list, items } => self.add(list, vec![item(Some(self.padded(items)?), false)])?,
            Action::Return { list } => target = Some(self.returned(list, &path)?),
            Action::Defer { is_refusal: true } => target = Some(Target::Refusal),
            Action::Defer { is_refusal: false } => target = Some(Target::Mistake(self.at)),
            // A program for the prover uses no memory, so this is a series of digits.
            _ => return Err(self.obstacle(say!(beyond_logic))),
        }
        let (target, [left, rest]) = match (computed.zip(action.written()), target) {
            (Some(((value, is_mistake), register)), _) => {
                path.registers[register as usize] = Some(self.noted(value)?);
                (Target::Mistake(self.at), path.fork(is_mistake))
            }
            (None, Some(target)) => (target, [Some(path), None]),
            (None, None) => return Ok(Some(path)),
        };
        left.into_iter().for_each(|path| waiting.entry(target).or_default().push(path));
        Ok(rest)
    }

    /// The option whose parts are the items of a short list, as one option for each set of them that may be there.
    fn sums(&self, list: u32, path: &Path) -> Result<Vec<Item>> {
        let parts = self.items(list)?;
        if parts.len() > MOST_PARTS || parts.iter().any(|part| !part.counters.is_empty()) {
            return Err(self.obstacle(say!(parts_vary)));
        }
        let sum = |chosen: usize| {
            let (mut guard, mut words) = (path.guard(0), Vec::new());
            for (at, part) in parts.iter().enumerate() {
                let is_there = chosen >> at & 1 == 1;
                guard = guard.and(if is_there { part.guard.clone() } else { !part.guard.clone() });
                words.extend(part.words.iter().flatten().filter(|_| is_there).cloned());
            }
            Item { counters: Vec::new(), guard, words: Some(words), is_abridged: false }
        };
        Ok((0..1 << parts.len()).map(sum).filter(|sum| sum.guard.as_truth() != Some(false)).collect())
    }

    /// The length of a short list whose items may each be there or not, those that are, and then zeros.
    fn padded(&self, list: u32) -> Result<Vec<Expr>> {
        let (items, mut words) = (self.items(list)?, vec![Expr::from(0); self.moves.arity()]);
        self.budget.spend(64 * items.len().pow(2) as u64)?;
        for (earlier, Item { counters, guard, words: own, .. }) in items.iter().enumerate() {
            let (Some([word]), true) = (own.as_deref(), counters.is_empty() && earlier + 1 < words.len()) else {
                return Err(self.obstacle(say!(picks_from_list)));
            };
            let length = words[0].clone();
            for place in 0..=earlier {
                words[place + 1] = guard.and(length.equals(place)).select(word, &words[place + 1]);
            }
            words[0] = length + guard.select(1, 0);
        }
        let is_small = words.iter().all(|word| word.depth <= MOST_DEPTH && word.size <= MOST_SIZE);
        if is_small { Ok(words) } else { Err(self.obstacle(say!(rule_too_long))) }
    }

    /// 0 or 1, for a list's number of words or of items.
    fn sign_of_length(&self, number: &Expr) -> Option<Expr> {
        let (length, width) = match (&number.operator, &*number.operands) {
            (Operator::FloorDivide, [length, width]) => (length, width.as_small()?),
            _ => (number, 1),
        };
        let is_there = |item: &Item| {
            (1..=item.words.as_ref()?.len() as i64).contains(&width).then(|| item.guard.exists_all(&item.counters))
        };
        Some(Expr::any(self.lengths.get(length)?.iter().map(is_there).collect::<Option<Vec<_>>>()?).select(1, 0))
    }

    fn items(&self, list: u32) -> Result<Vec<Item>> {
        match &self.lists[list as usize] {
            List { items, loops: 0, is_stale: false } => Ok(items.clone()),
            _ => Err(self.obstacle(say!(carries_between_turns))),
        }
    }

    fn add(&mut self, list: u32, items: Vec<Item>) -> Result<()> {
        self.budget.spend(items.iter().map(|item| 32 + 8 * item.guard.operands.len() as u64).sum())?;
        let is_small = items.iter().all(|item| item.guard.depth <= 2 * MOST_DEPTH && item.guard.size <= MOST_SIZE);
        self.lists[list as usize].items.extend(items);
        let is_short = self.lists[list as usize].items.len() <= MOST_ITEMS;
        if is_small && is_short { Ok(()) } else { Err(self.obstacle(say!(rule_too_long))) }
    }

    fn extend(&mut self, list: u32, more: u32, path: &Path) -> Result<()> {
        let (guard, mut items) = (path.guard(0), self.items(more)?);
        items.iter_mut().for_each(|item| item.guard = guard.and(&item.guard));
        self.add(list, items)
    }

    fn returned(&mut self, list: u32, path: &Path) -> Result<Target> {
        if self.lists[list as usize].loops > 0 {
            return Ok(Target::Return(list));
        }
        self.extend(self.lists.len() as u32 - 1, list, path).map(|()| Target::Done)
    }
}
