//! The statements of a compiled rule. Every back end, and the prover, walks this one tree.

use crate::IBig;

use super::{Operation, Test};

/// Holds an integer.
pub type Register = u32;
/// The register that always holds 0. The coordinates of the state come next.
pub const ZERO: Register = 0;
/// Names a list, whose [`ListType`] says what it holds.
pub type ListId = u32;
/// Names a [`Action::Block`].
pub type Label = u32;

/// A register plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub register: Register,
    pub offset: i64,
}

impl Term {
    pub const fn constant(offset: i64) -> Self {
        Self { register: ZERO, offset }
    }

    pub const fn of(register: Register) -> Self {
        Self { register, offset: 0 }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.register == ZERO).then_some(self.offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListType {
    /// It is only added to and returned, so the order and the repeats of its items do not matter.
    Options,
    /// A sequence that can be read back, whose items are so many integers each.
    Integers { width: u32 },
}

/// A list that is made from one number.
#[derive(Clone, Copy, Debug)]
pub enum Series {
    /// Ascending, and none for a number below 1.
    Divisors,
    /// Those of a natural number in base 10, from the first.
    Digits,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub action: Action,
    /// The number of the place in the rule's text that it comes from.
    pub place: u32,
}

#[derive(Clone, Debug)]
pub enum Action {
    Set {
        to: Register,
        operation: Operation,
        a: Term,
        b: Term,
    },
    /// Sets a register to a constant of more than 64 bits. A program with one is read by the prover, but never run.
    Wide {
        to: Register,
        number: Box<IBig>,
    },
    /// Reads a constant table.
    Lookup {
        to: Register,
        table: u32,
        index: Term,
    },

    If {
        test: Test,
        a: Term,
        b: Term,
        then: Box<[Statement]>,
        otherwise: Box<[Statement]>,
    },
    Loop(Box<Loop>),
    /// Statements that a `Break` may leave. This is `break`, `continue`, `or`, and the `return` of a helper.
    Block {
        label: Label,
        body: Box<[Statement]>,
    },
    Break {
        label: Label,
    },
    Return {
        list: ListId,
    },
    /// Leaves this state to the ruleset, which refuses it as no position or else raises an error.
    Defer {
        is_refusal: bool,
    },

    Clear {
        list: ListId,
    },
    /// Adds all of a list of the same type.
    Extend {
        list: ListId,
        more: ListId,
    },

    /// Adds an option, as the coordinates of each of its parts. An abridged one leaves out even numbers of copies.
    Emit {
        list: ListId,
        parts: Box<[Term]>,
        is_abridged: bool,
    },
    EmitWin {
        list: ListId,
    },
    /// Adds an option for each item of a sequence.
    EmitEach {
        list: ListId,
        items: ListId,
    },
    /// Adds one option, whose parts are the items of a sequence.
    EmitSum {
        list: ListId,
        parts: ListId,
    },
    /// Adds one option of one part: the length of a sequence, its items, and then zeros.
    EmitPadded {
        list: ListId,
        items: ListId,
    },

    Append {
        list: ListId,
        words: Box<[Term]>,
    },
    AppendSeries {
        list: ListId,
        series: Series,
        of: Term,
    },
    /// The number of integers in a sequence.
    Length {
        to: Register,
        list: ListId,
    },
    Load {
        to: Register,
        list: ListId,
        index: Term,
    },

    /// Sets a register to the place of so many new bytes of [`Memory`](super::Memory).
    Allocate {
        to: Register,
        bytes: Term,
    },
    /// `base + index * stride`, for places and lengths. These are below 2^31, so nothing is checked.
    Locate {
        to: Register,
        base: Term,
        index: Term,
        stride: u32,
    },
    Read {
        to: Register,
        at: Term,
        field: Field,
    },
    Write {
        at: Term,
        value: Term,
        field: Field,
    },
    /// It may overwrite up to [`SLACK`](super::SLACK) bytes more.
    CopyBytes {
        to: Term,
        from: Term,
        bytes: Term,
    },
    /// Adds one option, whose parts are `count` states in memory.
    EmitParts {
        list: ListId,
        start: Term,
        count: Term,
    },
}

/// What lies at a place in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Byte,
    /// A word that holds a place or a length.
    Size,
    Word,
}

/// A `for` loop, whose counter runs from `start` to just before `stop`. Without a stop it is a `while` loop, which counts
/// its turns and ends only by leaving.
#[derive(Clone, Debug)]
pub struct Loop {
    pub counter: Register,
    pub start: Term,
    pub stop: Option<Term>,
    pub step: i64,
    pub may_leave: bool,
    pub body: Box<[Statement]>,
    pub(super) turns: Turns,
    /// The number of statements in the body, and the steps that its costly ones add.
    pub(super) size: u64,
    pub(super) extra_steps: u64,
}

/// How the turns of a loop may be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turns {
    OneByOne,
    /// No turn leaves anything for the next but options. Running many at once changes their order.
    Independent,
    /// The same, with one place that emits, so the order stays.
    OneEmit,
}

impl Loop {
    /// A loop with no body yet.
    pub fn new(counter: Register, start: Term, stop: Option<Term>, step: i64, may_leave: bool) -> Self {
        let (body, turns) = (Box::default(), Turns::OneByOne);
        Self { counter, start, stop, step, may_leave, body, turns, size: 0, extra_steps: 0 }
    }

    /// The stop, or the farthest that 64 bits can count.
    pub fn limit(&self) -> Term {
        self.stop.unwrap_or(Term::constant(if self.step > 0 { i64::MAX } else { i64::MIN }))
    }
}

impl Action {
    /// The statements within it.
    pub fn blocks(&self) -> [&[Statement]; 2] {
        match self {
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::Block { body, .. } => [body, &[]],
            Self::Loop(head) => [&head.body, &[]],
            _ => [&[], &[]],
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Box<[Statement]>> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Block { body, .. } => vec![body],
            Self::Loop(head) => vec![&mut head.body],
            _ => Vec::new(),
        }
    }

    /// The register that it writes itself.
    pub fn written(&self) -> Option<Register> {
        match *self {
            Self::Set { to, .. } | Self::Wide { to, .. } | Self::Lookup { to, .. } => Some(to),
            Self::Length { to, .. } | Self::Load { to, .. } => Some(to),
            Self::Allocate { to, .. } | Self::Locate { to, .. } | Self::Read { to, .. } => Some(to),
            Self::Loop(ref head) => Some(head.counter),
            _ => None,
        }
    }

    /// The terms that it reads itself.
    pub fn read(&self) -> Vec<Term> {
        match *self {
            Self::Set { a, b, .. } | Self::If { a, b, .. } => vec![a, b],
            Self::Loop(ref head) => [head.start].into_iter().chain(head.stop).collect(),
            Self::Emit { parts: ref terms, .. } | Self::Append { words: ref terms, .. } => terms.to_vec(),
            Self::AppendSeries { of: term, .. } | Self::Load { index: term, .. } | Self::Lookup { index: term, .. } => {
                vec![term]
            }
            Self::Allocate { bytes: term, .. } | Self::Read { at: term, .. } => vec![term],
            Self::Locate { base: a, index: b, .. } | Self::Write { at: a, value: b, .. } => vec![a, b],
            Self::EmitParts { start, count, .. } => vec![start, count],
            Self::CopyBytes { to, from, bytes } => vec![to, from, bytes],
            _ => Vec::new(),
        }
    }

    /// The list that it adds to.
    pub fn grown(&self) -> Option<ListId> {
        match *self {
            Self::Emit { list, .. } | Self::EmitWin { list } | Self::EmitEach { list, .. } => Some(list),
            Self::EmitSum { list, .. } | Self::EmitPadded { list, .. } | Self::Extend { list, .. } => Some(list),
            Self::Append { list, .. } | Self::AppendSeries { list, .. } | Self::EmitParts { list, .. } => Some(list),
            _ => None,
        }
    }

    /// The steps that it takes beyond those of a simple one.
    #[inline]
    pub fn extra_steps(&self) -> u64 {
        if let Self::Set { operation: Operation::Other(_), .. } = self { 24 } else { 0 }
    }
}

/// The statements of a block at any depth, in the order of the text.
pub fn statements(block: &[Statement]) -> impl Iterator<Item = &Statement> {
    let mut open = vec![block.iter()];
    std::iter::from_fn(move || {
        loop {
            if let Some(statement) = open.last_mut()?.next() {
                open.extend(statement.action.blocks().into_iter().rev().map(<[_]>::iter));
                return Some(statement);
            }
            open.pop();
        }
    })
}

/// Drops, at any depth, the statements that `keep` rejects.
pub(super) fn retain(block: &mut Box<[Statement]>, keep: &impl Fn(&Statement) -> bool) {
    let mut kept = std::mem::take(block).into_vec();
    kept.retain(keep);
    kept.iter_mut().flat_map(|statement| statement.action.blocks_mut()).for_each(|inner| retain(inner, keep));
    *block = kept.into();
}
