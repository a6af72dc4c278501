//! Showing that a rule's moves are the bites of Chomp: on rows that do not lengthen, a move shortens one row to any
//! length, and cuts those after it to the same.

use super::reading::{Item, Reading, read};
use crate::formula::{Expr, Operator, Variable};
use crate::logic::differences::always_holds;
use sprague_core::rules::moves::Moves;
use sprague_core::{Budget, Result};

/// The bars of so many rows, and how a rule writes them.
#[derive(Clone, Copy, Debug)]
pub struct Bites {
    pub rows: usize,
    /// Whether a row that is eaten leaves the list. Bars of fewer rows are then meant too.
    pub drops_zeros: bool,
    /// Whether the corner may be eaten, which leaves nothing.
    pub eats_corner: bool,
}

/// The ways in which a loop's turn may give the length that is left of a row: upwards, or by the amount taken.
const COUNTINGS: [(bool, i8); 5] = [(false, 0), (false, -1), (false, 1), (true, -1), (true, 0)];

impl Bites {
    /// Whether a program, on coordinates or on padded lists, was shown to have just these moves on every such bar.
    pub fn are_moves_of(self, moves: &Moves, budget: &Budget) -> Result<bool> {
        let reading = read(moves, moves.arity() as Variable, budget)?;
        let fewest = if self.drops_zeros { usize::from(!self.eats_corner) } else { self.rows };
        for count in fewest..=self.rows {
            if !self.hold_on(count, moves.arity(), &reading, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The same, on the bars that are written with `count` rows.
    fn hold_on(self, count: usize, arity: usize, reading: &Reading, budget: &Budget) -> Result<bool> {
        let is_padded = arity > self.rows;
        let rows = &Expr::coordinates(arity)[usize::from(is_padded)..][..count];
        let written = |rows: &[Expr], length: Expr| {
            let words = is_padded.then_some(length).into_iter().chain(rows.iter().cloned());
            Vec::from_iter(words.chain(std::iter::repeat(0.into())).take(arity))
        };
        let (bar, left) = (written(rows, count.into()), Expr::variable(arity as Variable));
        let is_bar = Expr::all(
            (rows.windows(2).map(|pair| pair[0].at_least(&pair[1])))
                .chain(rows.last().map(|last| last.at_least(u8::from(self.drops_zeros))))
                .chain(rows.first().map(|first| first.at_least(u8::from(!self.eats_corner)))),
        );
        let implies = |premise: &Expr, fact: &Expr| {
            Ok::<_, sprague_core::Error>(always_holds(&(!is_bar.and(premise)).or(fact), budget)? == Some(true))
        };
        let at_bar = |expr: &Expr| budget.spend(256 + 64 * expr.parts().len() as u64).map(|()| expr.at(&bar));
        let may_bite = |row: usize| left.at_least(u8::from(row == 0 && !self.eats_corner)).and(left.less(&rows[row]));
        let bitten = |row: usize| {
            let cut = rows[row..].iter().map(|length| length.with(Operator::Min, &left));
            let length = if self.drops_zeros { left.equals(0).select(row, count) } else { count.into() };
            written(&Vec::from_iter(rows[..row].iter().cloned().chain(cut)), length)
        };

        let faults = Expr::any(reading.mistakes.iter().map(|it| &it.1).chain([&reading.refusal]).cloned());
        if !implies(&at_bar(&faults)?, &Expr::truth(false))? {
            return Ok(false);
        }
        // Each family of options must be bites in one row. The last row and way of counting are likely to serve again.
        let (mut offered, mut last) = (vec![Vec::new(); count], 0);
        'items: for Item { counters, guard, words, is_abridged } in &reading.options {
            let guard = at_bar(guard)?;
            if implies(&guard, &Expr::truth(false))? {
                continue;
            }
            let Some(words) = words.as_ref().filter(|it| it.len() == arity && !is_abridged && counters.len() < 2)
            else {
                return Ok(false);
            };
            let (words, ways) = (words.iter().map(at_bar).collect::<Result<Vec<_>>>()?, COUNTINGS.len() * count);
            for way in (last..last + ways).map(|way| way % ways) {
                let (row, (is_taken, offset)) = (way % count, COUNTINGS[way / count]);
                let is_bite = Expr::all(words.iter().zip(bitten(row)).map(|(own, wanted)| own.equals(wanted)));
                // Every turn is this for one value of `left`.
                let turn = (if is_taken { &rows[row] - &left } else { left.clone() }) + offset;
                let [guard, is_bite] = match counters[..] {
                    [counter] => [guard.and(Expr::variable(counter).at_least(0)), is_bite]
                        .map(|it| it.substituted(&[(counter, turn.clone())])),
                    _ => [guard.and(left.equals(&words[usize::from(is_padded) + row])), is_bite],
                };
                budget.spend(64 * is_bite.parts().len() as u64)?;
                if implies(&guard, &may_bite(row).and(is_bite))? {
                    last = way;
                    offered[row].push(guard);
                    continue 'items;
                }
            }
            return Ok(false);
        }
        for (row, guards) in offered.into_iter().enumerate() {
            if !implies(&may_bite(row), &Expr::any(guards))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
