//! The statements as they are written, line by line, and their final form.
//!
//! Whether a list holds options or words is known only at the end, when it is clear whether anything reads it.

use std::collections::HashMap;

use sprague_core::UBig;
use sprague_core::moves::{Action, Draft, Kind, Label, ListType, Moves, Operation, Register, Statement, Term, ZERO};

use super::Obstacle;
use super::symbol::{Class, Shape, Symbol};
use crate::fault::Span;
use crate::source::Source;
use crate::value::Value;

pub(super) enum Line {
    Plain(Action, Span),
    /// A statement whose first block holds the lines up to the matching `Close`.
    Open(Action, Span),
    Close,
    /// Lines that are written later.
    Gap(usize),
    Nothing,
    Push(u32, Symbol, Span),
    Extend(u32, u32, Span),
    Return(u32, Span),
}

impl Line {
    pub(super) fn grown(&self) -> Option<u32> {
        if let Self::Push(list, ..) | Self::Extend(list, ..) = *self { Some(list) } else { None }
    }
}

/// How a list may differ from Python's. Neither way matters to a list of options.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Disorder {
    #[default]
    None,
    Order,
    Repeats,
}

/// What is asked of a list's items.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    #[default]
    Nothing,
    /// They have one shape, so that they can be sorted or hashed.
    Alike,
    Read,
}

#[derive(Clone, Default)]
pub(super) struct ListUse {
    /// That of its first item.
    pub(super) shape: Option<Shape>,
    pub(super) need: Need,
    pub(super) is_set: bool,
    pub(super) disorder: Disorder,
    /// The most disorder that its readers can bear, and the reader that bears least.
    allowed: Option<(Disorder, Span)>,
    /// How many variables have been given it, and how many loops over it are open.
    pub(super) names: u32,
    pub(super) loops: u32,
    /// The counter of the loop in which it is made.
    pub(super) counter: u32,
    /// Whether it is copied where paths meet, or is such a copy.
    pub(super) is_merged: bool,
    /// Whether it was copied where Python would hold the list itself, so that it must not change again.
    pub(super) is_sealed: bool,
    /// Whether its length turned out to be known, so that it need not be built.
    pub(super) is_dead: bool,
    pub(super) changed_at: Option<Span>,
}

impl ListUse {
    pub(super) fn is_read(&self) -> bool {
        self.need == Need::Read
    }
}

#[derive(Default)]
pub(super) struct Assembly {
    pub(super) arity: usize,
    pub(super) form: Form,
    pub(super) lines: Vec<Line>,
    pub(super) gaps: Vec<Vec<Line>>,
    pub(super) lists: Vec<ListUse>,
    pub(super) tables: Vec<Vec<i64>>,
    /// The operation that sets each register that only one sets.
    pub(super) definitions: HashMap<Register, (Operation, Term, Term)>,
    /// The place being lowered.
    pub(super) span: Span,
    spare: Vec<Register>,
    labels: u32,
    registers: u32,
}

impl Assembly {
    pub(super) fn new(arity: usize, span: Span) -> Self {
        Self { arity, form: Form::Coordinates(arity), span, registers: 1 + arity as u32, ..Self::default() }
    }

    pub(super) fn move_to(&mut self, span: Span) {
        self.span = if span == Span::NONE { self.span } else { span };
    }

    pub(super) fn emit(&mut self, action: Action) {
        self.lines.push(Line::Plain(action, self.span));
    }

    pub(super) fn open(&mut self, action: Action) -> usize {
        self.lines.push(Line::Open(action, self.span));
        self.lines.len() - 1
    }

    pub(super) fn close(&mut self) {
        self.lines.push(Line::Close);
    }

    /// A block that is left only at its end needs no statement of its own.
    pub(super) fn close_block(&mut self, start: usize, breaks: usize) {
        let is_at_end = match (&self.lines[start], self.lines.last()) {
            (Line::Open(Action::Block { label, .. }, _), Some(Line::Plain(Action::Break { label: to }, _))) => {
                label == to
            }
            _ => false,
        };
        match (breaks, is_at_end) {
            (0, _) => self.lines[start] = Line::Nothing,
            (1, true) => {
                self.lines[start] = Line::Nothing;
                self.lines.pop();
            }
            _ => self.close(),
        }
    }

    pub(super) fn close_loop(&mut self, start: usize, may_leave: bool) {
        if let Line::Open(Action::Loop(head), _) = &mut self.lines[start] {
            head.may_leave = may_leave;
        }
        self.close();
    }

    pub(super) fn register(&mut self) -> Register {
        self.registers += 1;
        self.registers - 1
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels += 1;
        self.labels - 1
    }

    /// Computes what the rule itself does not, and so may be dropped.
    pub(super) fn sparingly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (first, result) = (self.registers, work(self));
        self.spare.extend(first..self.registers);
        result
    }

    pub(super) fn copy(&mut self, to: Register, term: Term) {
        self.emit(Action::Set { to, operation: Operation::Copy, a: term, b: Term::constant(0) });
    }

    pub(super) fn disorder(&mut self, list: u32, disorder: Disorder) {
        let own = &mut self.lists[list as usize].disorder;
        *own = disorder.max(*own);
    }

    pub(super) fn allow(&mut self, list: u32, disorder: Disorder) {
        let allowed = &mut self.lists[list as usize].allowed;
        *allowed = allowed.filter(|own| own.0 <= disorder).or(Some((disorder, self.span)));
    }

    /// The result of an operation, with no statement where a constant operand makes it plain.
    pub(super) fn apply(&mut self, operation: Operation, a: Term, b: Term) -> Term {
        let shifted = |term: Term, by: Option<i64>| Some(Term { offset: term.offset.checked_add(by?)?, ..term });
        let plain = match (operation, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => operation.apply(a, b).map(Term::constant),
            (Operation::Add, None, Some(by)) => shifted(a, Some(by)),
            (Operation::Add, Some(by), None) => shifted(b, Some(by)),
            (Operation::Subtract, _, Some(by)) => shifted(a, by.checked_neg()),
            (Operation::Multiply, Some(0), _) | (Operation::Multiply, _, Some(0)) => Some(Term::constant(0)),
            (Operation::Multiply, Some(1), _) => Some(b),
            (Operation::Multiply | Operation::FloorDivide, _, Some(1)) => Some(a),
            _ => None,
        };
        plain.unwrap_or_else(|| {
            let to = self.register();
            self.emit(Action::Set { to, operation, a, b });
            self.definitions.insert(to, (operation, a, b));
            Term::of(to)
        })
    }

    pub(super) fn finish(mut self, source: &Source, memory: Option<(Kind, Vec<i64>)>) -> Result<Moves, Obstacle> {
        let filled = |line| if let Line::Gap(gap) = line { std::mem::take(&mut self.gaps[gap]) } else { vec![line] };
        let mut lines = Vec::from_iter(std::mem::take(&mut self.lines).into_iter().flat_map(filled));
        lines.retain(|line| {
            let list = if let Line::Plain(Action::Clear { list }, _) = *line { Some(list) } else { line.grown() };
            list.is_none_or(|list| !self.lists[list as usize].is_dead)
        });
        let mut spans = lines.iter().map(|line| match *line {
            Line::Push(.., span) | Line::Extend(.., span) | Line::Plain(Action::AppendSeries { .. }, span) => {
                Some(span)
            }
            _ => None,
        });
        if let Some(span) = spans.find_map(|span| span.filter(|_| memory.is_some())) {
            return Err(Obstacle { span, what: "this use of a list has no fast form; write it as a loop" });
        }
        self.check_lists(&lines)?;
        lines.into_iter().try_for_each(|line| self.settle(line))?;
        self.emit(Action::Defer { is_refusal: false });

        let (mut spans, mut code, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for line in self.lines {
            let place = spans.len() as u32;
            spans.extend(if let Line::Plain(_, span) | Line::Open(_, span) = line { Some(span) } else { None });
            match line {
                Line::Plain(action, _) => code.push(Statement { action, place }),
                Line::Open(action, _) => open.push((Statement { action, place }, std::mem::take(&mut code))),
                Line::Close if let Some((mut statement, outer)) = open.pop() => {
                    *statement.action.blocks_mut()[0] = std::mem::replace(&mut code, outer).into();
                    code.push(statement);
                }
                _ => {}
            }
        }
        let width = |list: &ListUse| list.shape.as_ref().map_or(1, Shape::width).max(1) as u32;
        let lists = self
            .lists
            .iter()
            .map(|it| if it.is_read() { ListType::Integers { width: width(it) } } else { ListType::Options });
        let Self { arity, tables, spare, .. } = self;
        let (registers, lists, places) = (self.registers as usize, lists.collect(), source.places(&spans));
        Ok(Moves::new(Draft { arity, memory, code, tables, registers, spare, lists, places }))
    }

    /// Works out what each list is, and refuses one whose copy or order could be told from Python's.
    fn check_lists(&mut self, lines: &[Line]) -> Result<(), Obstacle> {
        // A copy stands for a list only while no change is made through another name.
        let mut merged = self.lists.iter().filter(|list| list.is_merged);
        if let (true, Some(span)) = (merged.clone().any(|list| list.names > 1), merged.find_map(|list| list.changed_at))
        {
            return Err(Obstacle { span, what: "it changes a list that has several names" });
        }
        let mut flows = vec![Vec::new(); self.lists.len()];
        for line in lines {
            match *line {
                Line::Extend(list, more, _) => {
                    [list, more].into_iter().for_each(|end| flows[end as usize].push((list, more)))
                }
                // A sequence within an option is a padded state, or else a sum, whose parts may come in any order.
                Line::Push(_, Symbol::Growing(parts, _), span) => {
                    (self.span, self.lists[parts as usize].need) = (span, Need::Read);
                    self.allow(
                        parts,
                        if matches!(self.form, Form::Padded(_)) { Disorder::None } else { Disorder::Order },
                    );
                }
                _ => {}
            }
        }
        // What goes into a list must meet its needs, and brings its own disorder.
        let mut open = flows.concat();
        while let Some((list, more)) = open.pop() {
            let [own, other] = [list, more].map(|list| self.lists[list as usize].clone());
            if other.need < own.need || own.need > Need::Nothing && other.shape.is_none() && own.shape.is_some() {
                (self.lists[more as usize].need, self.lists[more as usize].shape) =
                    (own.need.max(other.need), other.shape.or(own.shape));
                open.extend(&flows[more as usize]);
            }
            if own.disorder < other.disorder {
                self.disorder(list, other.disorder);
                open.extend(&flows[list as usize]);
            }
        }
        match self.lists.iter().find_map(|list| list.allowed.filter(|allowed| allowed.0 < list.disorder)) {
            Some((_, span)) => Err(Obstacle {
                span,
                what: "it depends on the order or the size of a set, or of a sorted list whose length varies",
            }),
            None => Ok(()),
        }
    }

    /// Writes a line as statements.
    fn settle(&mut self, line: Line) -> Result<(), Obstacle> {
        let mixed = |span| Obstacle { span, what: "it reads a list whose items are not all of one form" };
        let no_option = |span| Obstacle { span, what: "an option is not made of as many integers as moves takes" };
        let sample = |list: &ListUse| list.shape.as_ref().map(|shape| shape.build(&mut || Term::of(ZERO)));
        let fits = |list: &ListUse, shape: Option<&Shape>| {
            let is_key = !list.is_set || shape.is_none_or(Shape::is_hashable);
            list.need == Need::Nothing || shape.is_none() || shape == list.shape.as_ref() && is_key
        };
        if let Line::Push(.., span) | Line::Extend(.., span) | Line::Return(.., span) = line {
            self.span = span;
        }
        let action = match line {
            Line::Push(list, Symbol::Growing(items, Class::Tuple), span)
                if matches!(self.form, Form::Padded(_)) && !self.lists[list as usize].is_read() =>
            {
                let are_numbers = self.lists[items as usize].shape.as_ref().is_none_or(|it| *it == Shape::Int);
                are_numbers.then_some(Action::EmitPadded { list, items }).ok_or(no_option(span))?
            }
            Line::Push(list, item, span) => {
                match (&self.lists[list as usize], item.flat().filter(|flat| !flat.1.is_empty())) {
                    (own, flat)
                        if own.need > Need::Nothing && flat.as_ref().is_none_or(|it| !fits(own, Some(&it.0))) =>
                    {
                        return Err(mixed(span));
                    }
                    (own, Some((_, words))) if own.is_read() => Action::Append { list, words: words.into() },
                    _ if let Symbol::Growing(parts, class) = item
                        && class == if self.form == Form::Heaps { Class::Tuple } else { Class::List } =>
                    {
                        let is_state =
                            sample(&self.lists[parts as usize]).is_none_or(|it| state_words(&it, self.form).is_some());
                        (is_state && !matches!(self.form, Form::Padded(_)))
                            .then_some(Action::EmitSum { list, parts })
                            .ok_or(no_option(span))?
                    }
                    _ => {
                        let mut option = Offer::default();
                        option.add(&item, self.form, 0).ok_or(no_option(span))?;
                        match option {
                            Offer { wins: true, .. } => Action::EmitWin { list },
                            Offer { parts, is_abridged, .. } => Action::Emit { list, parts: parts.into(), is_abridged },
                        }
                    }
                }
            }
            Line::Extend(list, more, span) => match (&self.lists[list as usize], &self.lists[more as usize]) {
                (own, other) if !fits(own, other.shape.as_ref()) => return Err(mixed(span)),
                (own, other) if other.is_read() && !own.is_read() => {
                    sample(other)
                        .map_or(Some(()), |item| Offer::default().add(&item, self.form, 0))
                        .filter(|()| matches!(self.form, Form::Coordinates(_)))
                        .ok_or(no_option(span))?;
                    Action::EmitEach { list, items: more }
                }
                _ => Action::Extend { list, more },
            },
            Line::Return(words, span) if self.lists[words as usize].is_read() => {
                let list = self.lists.len() as u32;
                self.lists.push(ListUse::default());
                self.emit(Action::Clear { list });
                self.settle(Line::Extend(list, words, span))?;
                Action::Return { list }
            }
            Line::Return(list, _) => Action::Return { list },
            line => {
                self.lines.push(line);
                return Ok(());
            }
        };
        self.emit(action);
        Ok(())
    }
}

/// An option, as the solver takes it.
#[derive(Default)]
struct Offer {
    parts: Vec<Term>,
    wins: bool,
    is_abridged: bool,
}

impl Offer {
    fn add(&mut self, part: &Symbol, form: Form, depth: u32) -> Option<()> {
        let mut copies = |count: &UBig, state: &Symbol| {
            let written = u8::try_from(count).unwrap_or(u8::MAX).min(2 + count % 2u8);
            self.is_abridged |= *count != written.into();
            let words = state_words(state, form)?;
            (0..written).for_each(|_| self.parts.extend(&words));
            Some(())
        };
        match part {
            _ if form == Form::Heaps => {
                let heaps = part.items().filter(|_| part.is_tuple())?;
                heaps.iter().try_for_each(|heap| state_words(heap, form).map(|words| self.parts.extend(words)))?
            }
            Symbol::Constant(Value::Win) => self.wins = true,
            Symbol::Copies(pair) => copies(&pair.0, &pair.1)?,
            _ if let Some(parts) = part.runs().filter(|_| depth < 3) => {
                parts.iter().try_for_each(|part| self.add(part, form, depth + 1))?
            }
            _ => self.parts.extend(state_words(part, form)?),
        }
        (self.parts.len() < 1 << 12).then_some(())
    }
}

/// How a state is written in so many words.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    Coordinates(usize),
    /// As one number. A tuple is then a sum.
    #[default]
    Heaps,
    /// A list as its length, its items, and then zeros.
    Padded(usize),
}

pub(super) fn state_words(state: &Symbol, form: Form) -> Option<Vec<Term>> {
    let (shape, words) = state.flat()?;
    let is_tuple = |len: usize| shape == Shape::Tuple(vec![Shape::Int; len]);
    match form {
        Form::Coordinates(1) | Form::Heaps => (shape == Shape::Int).then_some(words),
        Form::Coordinates(arity) => is_tuple(arity).then_some(words),
        Form::Padded(arity) => (words.len() < arity && is_tuple(words.len())).then(|| {
            let padding = std::iter::repeat(Term::constant(0));
            [Term::constant(words.len() as i64)].into_iter().chain(words).chain(padding).take(arity).collect()
        }),
    }
}
