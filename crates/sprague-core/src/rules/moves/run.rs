//! Running a program on one state.

use super::columns::{Columns, LANES};
use super::ir::Turns;
use super::stretch::Stretcher;
use super::{Action, Field, Label, List, ListId, ListType, Loop, Memory, Moves, Series, Statement, Term};
use crate::{Budget, Error, Limit, Result, primes};

/// The most turns of a loop that cannot be left early. Beyond it the ruleset decides.
const MAX_TURNS: u64 = 1 << 32;
/// Loops with fewer turns left than this are not worth stretching.
const LEAST_STRETCH: u64 = 6;
/// The same, for running in columns.
const LEAST_COLUMN: u64 = 24;
/// Statements between two looks at the budget.
const CHECK_INTERVAL: u64 = 1 << 14;
/// The words that a list keeps room for after a run that gave no options.
const MOST_KEPT: usize = 1 << 16;

pub struct Runner {
    pub(super) registers: Vec<i64>,
    pub(super) lists: Vec<List>,
    pub memory: Memory,
    /// Whether all options go among the groups, in the rule's order.
    keeps_order: bool,
    /// Whether the last run ended at a call of `fail`.
    pub(super) has_refused: bool,
    pub(super) stretcher: Stretcher,
    pub(super) columns: Columns,
    /// Steps not yet spent, and the limit that stopped the run.
    work: u64,
    error: Option<Error>,
}

/// How a block ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Break(Label),
    Return(ListId),
}

impl Runner {
    pub fn new(moves: &Moves, keeps_order: bool) -> Self {
        let (registers, lists) = (vec![0; moves.registers], vec![List::default(); moves.lists.len()]);
        let (memory, stretcher, columns) = Default::default();
        Self { registers, lists, memory, keeps_order, has_refused: false, stretcher, columns, work: 0, error: None }
    }

    /// The options of `state`, or `None` if the program defers.
    #[inline]
    pub fn run(&mut self, moves: &Moves, state: &[i64], budget: &Budget) -> Result<Option<&List>> {
        Ok(self.run_in_place(moves, state, budget)?.map(|(list, _)| list))
    }

    /// The same, with the memory that the options refer to.
    #[inline]
    pub fn run_in_place(&mut self, moves: &Moves, state: &[i64], budget: &Budget) -> Result<Option<(&List, &Memory)>> {
        (self.has_refused, self.work) = (false, 0);
        self.registers[1..].iter_mut().zip(state).for_each(|(register, &coordinate)| *register = coordinate);
        match self.block(&moves.code, moves, budget) {
            Some(Flow::Return(list)) => {
                budget.spend(self.work).map(|()| Some((&self.lists[list as usize], &self.memory)))
            }
            _ => {
                // Nothing accounts for the lists between runs, and every search has a runner of its own.
                let is_long = |list: &&mut List| list.singles.capacity() + list.groups.capacity() > MOST_KEPT;
                self.lists.iter_mut().filter(is_long).for_each(|list| *list = List::default());
                self.error.take().map_or(Ok(None), Err)
            }
        }
    }

    #[inline(always)]
    fn get(&self, Term { register, offset }: Term) -> Option<i64> {
        self.registers[register as usize].checked_add(offset)
    }

    fn within<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error = Some(error)).ok()
    }

    /// Looks at the budget from time to time. The lists are about to grow by `more` bytes.
    #[inline(always)]
    fn check(&mut self, more: u64, budget: &Budget) -> Option<()> {
        if self.work < CHECK_INTERVAL {
            return Some(());
        }
        let result = account(std::mem::take(&mut self.work), &self.lists, more, budget);
        self.within(result)
    }

    /// `None` if the program defers, or reaches a limit.
    fn block(&mut self, block: &[Statement], moves: &Moves, budget: &Budget) -> Option<Flow> {
        self.inlined_block(block, moves, budget)
    }

    #[inline(always)]
    fn inlined_block(&mut self, mut block: &[Statement], moves: &Moves, budget: &Budget) -> Option<Flow> {
        self.work += block.len() as u64;
        while let [Statement { action, .. }, rest @ ..] = block {
            block = rest;
            let flow = match *action {
                Action::Set { to, operation, a, b } => {
                    self.work += action.extra_steps();
                    self.registers[to as usize] = operation.apply(self.get(a)?, self.get(b)?)?;
                    continue;
                }
                Action::If { test, a, b, ref then, ref otherwise } => {
                    let branch = if test.holds(self.get(a)?, self.get(b)?) { then } else { otherwise };
                    if rest.is_empty() {
                        (block, self.work) = (branch, self.work + branch.len() as u64);
                        continue;
                    } else if branch.is_empty() {
                        continue;
                    }
                    self.block(branch, moves, budget)?
                }
                Action::Emit { list, ref parts, is_abridged } => {
                    let list = &mut self.lists[list as usize];
                    let words = if !self.keeps_order && parts.len() == moves.arity {
                        &mut list.singles
                    } else if self.keeps_order && is_abridged {
                        return None;
                    } else {
                        list.groups.extend([parts.len() as i64, 1]);
                        &mut list.groups
                    };
                    for term in parts {
                        words.push(self.registers[term.register as usize].checked_add(term.offset)?);
                    }
                    continue;
                }
                Action::Block { label, ref body } => match self.block(body, moves, budget)? {
                    Flow::Break(to) if to == label => continue,
                    flow => flow,
                },
                Action::Loop(ref head) => self.turns(head, moves, budget)?,
                Action::Break { label } => Flow::Break(label),
                Action::Return { list } => Flow::Return(list),
                Action::Clear { list } => {
                    self.lists[list as usize].clear();
                    continue;
                }
                Action::Locate { to, base, index, stride } => {
                    let offset = self.get(index)?.wrapping_mul(stride.into());
                    self.registers[to as usize] = self.get(base)?.wrapping_add(offset);
                    continue;
                }
                Action::Read { to, at, field } => {
                    let at = self.get(at)? as usize;
                    self.registers[to as usize] = match field {
                        Field::Byte => (*self.memory.bytes().get(at)?).into(),
                        _ => *self.memory.words.get(at / 8)?,
                    };
                    continue;
                }
                Action::Write { at, value, field } => {
                    let (at, value) = (self.get(at)? as usize, self.get(value)?);
                    match field {
                        Field::Byte => *self.memory.bytes_mut().get_mut(at)? = value as u8,
                        _ => *self.memory.words.get_mut(at / 8)? = value,
                    }
                    continue;
                }
                _ => self.list_action(action, moves, budget).map(|()| Flow::Next)?,
            };
            if flow != Flow::Next {
                return Some(flow);
            }
        }
        Some(Flow::Next)
    }

    #[inline(never)]
    fn turns(&mut self, head: &Loop, moves: &Moves, budget: &Budget) -> Option<Flow> {
        let (mut value, stop, step) = (self.get(head.start)?, self.get(head.limit())?, head.step);
        let mut left = match step {
            _ if (step > 0) != (value < stop) => 0,
            1 | -1 => stop.abs_diff(value),
            _ => stop.abs_diff(value).div_ceil(step.unsigned_abs()),
        };
        let after = |value: i64, done: u64| value.wrapping_add(step.wrapping_mul(done as i64));
        let is_batched = head.turns == Turns::OneEmit || head.turns == Turns::Independent && !self.keeps_order;
        if is_batched && left >= LEAST_STRETCH {
            let done = self.stretcher.turns(moves, head, (value, left), &mut self.registers, &mut self.lists, budget);
            let done = self.within(done)?;
            (value, left) = (after(value, done), left - done);
        }
        if !head.may_leave && left > CHECK_INTERVAL && (left > MAX_TURNS || budget.afford(left).is_err()) {
            return None;
        }
        // A `while` loop may be short, so it first runs some turns alone.
        let mut alone = if head.stop.is_none() { 2 * LEAST_COLUMN } else { 0 };
        while left > 0 {
            if is_batched && alone == 0 && left >= LEAST_COLUMN {
                let most = left.min(LANES as u64);
                let Self { columns, registers, lists, keeps_order, .. } = self;
                let done = columns.turns(moves, head, (value, most as usize), registers, lists, *keeps_order) as u64;
                (value, left, alone) = (after(value, done), left - done, if done < most { u64::MAX } else { 0 });
                self.work += most * (2 + head.size / 4) / 2 + most * head.extra_steps;
            } else {
                self.registers[head.counter as usize] = value;
                match self.inlined_block(&head.body, moves, budget)? {
                    Flow::Next => (value, left, alone) = (after(value, 1), left - 1, alone.saturating_sub(1)),
                    flow => return Some(flow),
                }
                self.work += 1;
            }
            self.check(0, budget)?;
        }
        head.stop.map(|_| Flow::Next)
    }

    #[inline]
    fn list_action(&mut self, action: &Action, moves: &Moves, budget: &Budget) -> Option<()> {
        match *action {
            Action::Lookup { to, table, index } => {
                self.registers[to as usize] = word(&moves.tables[table as usize], self.get(index)?)?;
            }
            Action::Load { to, list, index } => {
                self.registers[to as usize] = word(&self.lists[list as usize].singles, self.get(index)?)?;
            }
            Action::Length { to, list } => self.registers[to as usize] = self.lists[list as usize].singles.len() as i64,
            Action::Append { list, ref words } => {
                for &term in words {
                    let word = self.get(term)?;
                    self.lists[list as usize].singles.push(word);
                }
            }
            Action::Allocate { to, bytes } => {
                self.registers[to as usize] = self.memory.allocate(self.get(bytes)?.try_into().ok()?)? as i64;
            }
            Action::CopyBytes { to, from, bytes } => {
                let [to, from, bytes] = [self.get(to)?, self.get(from)?, self.get(bytes)?].map(|it| it as usize);
                (to.max(from).checked_add(bytes)? <= self.memory.size()).then_some(())?;
                self.memory.bytes_mut().copy_within(from..from + bytes, to);
                self.work += bytes as u64 / 64;
            }
            Action::EmitParts { list, start, count } => {
                let (start, words) = (self.get(start)? as usize / 8, self.get(count)? as usize * moves.arity);
                self.lists[list as usize].push_sum(self.memory.words.get(start..)?.get(..words)?);
                self.work += words as u64 / 4;
            }
            _ => return self.rare_action(action, moves, budget),
        }
        Some(())
    }

    #[inline(never)]
    fn rare_action(&mut self, action: &Action, moves: &Moves, budget: &Budget) -> Option<()> {
        match *action {
            Action::EmitWin { list } => self.lists[list as usize].push_win(),
            Action::Extend { list, more }
            | Action::EmitEach { list, items: more }
            | Action::EmitSum { list, parts: more } => {
                let (bytes, kind) = (self.lists[more as usize].bytes(), moves.lists[more as usize]);
                self.work += bytes / 32;
                self.check(bytes, budget)?;
                let [list, more] = self.lists.get_disjoint_mut([list as usize, more as usize]).ok()?;
                match (action, kind) {
                    (Action::EmitSum { .. }, _) => list.push_sum(&more.singles),
                    (Action::EmitEach { .. }, ListType::Integers { width })
                        if self.keeps_order || width as usize != moves.arity =>
                    {
                        more.singles.chunks_exact(width as usize).for_each(|parts| list.push_sum(parts));
                    }
                    _ => {
                        list.singles.extend_from_slice(&more.singles);
                        list.groups.extend_from_slice(&more.groups);
                    }
                }
            }
            Action::EmitPadded { list, items } => {
                let items = &self.lists[items as usize].singles;
                let padding = vec![0; moves.arity.checked_sub(1 + items.len())?];
                let words = [&[items.len() as i64], &items[..], &padding].concat();
                self.work += words.len() as u64;
                self.lists[list as usize].push_sum(&words);
            }
            Action::AppendSeries { list, series, of } => {
                let number = self.get(of)?.max(0) as u64;
                let items = match series {
                    Series::Divisors => self.within(primes::divisors(number, budget))?,
                    Series::Digits => number.to_string().bytes().map(|digit| u64::from(digit - b'0')).collect(),
                };
                self.lists[list as usize].singles.extend(items.into_iter().map(|item| item as i64));
            }
            _ => {
                self.has_refused = matches!(action, Action::Defer { is_refusal: true });
                return None;
            }
        }
        Some(())
    }
}

#[inline(always)]
pub(super) fn word(words: &[i64], index: i64) -> Option<i64> {
    words.get(usize::try_from(index).ok()?).copied()
}

/// Spends `steps`, and checks that the lists can grow by `more` bytes.
#[cold]
pub(super) fn account(steps: u64, lists: &[List], more: u64, budget: &Budget) -> Result<()> {
    if lists.iter().map(List::bytes).sum::<u64>() + more > budget.free_memory() {
        return Err(Error::undecided(Limit::Memory, say!(too_many_moves)));
    }
    budget.spend(steps)
}
