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
    /// Whether the program takes a padded list, and not coordinates.
    pub is_list: bool,
    /// Whether a row that is eaten leaves the list. Bars of fewer rows are then meant too.
    pub drops_zeros: bool,
    /// Whether the corner may be eaten, which leaves nothing.
    pub eats_corner: bool,
}

/// The ways in which the turns of a loop may count bites: by the length that is left, or by the amount that is taken,
/// each with an offset.
const COUNTINGS: [(bool, i8); 5] = [(false, 0), (false, -1), (false, 1), (true, -1), (true, 0)];

impl Bites {
    /// Whether a program was shown to have just these moves on every such bar.
    pub fn are_moves_of(self, moves: &Moves, budget: &Budget) -> Result<bool> {
        let (arity, is_list) = (moves.arity(), usize::from(self.is_list));
        if arity != is_list + self.rows {
            return Ok(false);
        }
        let (reading, rows) = (read(moves, arity as Variable, budget)?, &Expr::coordinates(arity)[is_list..]);
        let fewest = if self.drops_zeros { usize::from(!self.eats_corner) } else { self.rows };
        for count in fewest..=self.rows {
            let bar = Bar { bites: self, rows: &rows[..count], left: Expr::variable(arity as Variable), budget };
            if !bar.has_just_bites(&reading)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Any bar that is written with one number of rows.
struct Bar<'a> {
    bites: Bites,
    rows: &'a [Expr],
    /// The length that a bite leaves of its row.
    left: Expr,
    budget: &'a Budget,
}

impl Bar<'_> {
    /// As the program's words.
    fn written(&self, rows: impl Iterator<Item = Expr>, length: Expr) -> Vec<Expr> {
        let rows = rows.chain(std::iter::repeat(0.into())).take(self.bites.rows);
        self.bites.is_list.then_some(length).into_iter().chain(rows).collect()
    }

    /// A formula of the program, at this bar.
    fn here(&self, expr: &Expr) -> Result<Expr> {
        self.budget.spend(256 + 64 * expr.parts().len() as u64)?;
        Ok(expr.at(&self.written(self.rows.iter().cloned(), self.rows.len().into())))
    }

    fn implies(&self, premise: &Expr, fact: Expr) -> Result<bool> {
        let is_bar = (self.rows.windows(2).map(|pair| pair[0].at_least(&pair[1])))
            .chain(self.rows.last().map(|last| last.at_least(u8::from(self.bites.drops_zeros))))
            .chain(self.rows.first().map(|first| first.at_least(u8::from(!self.bites.eats_corner))));
        Ok(always_holds(&(!Expr::all(is_bar).and(premise)).or(fact), self.budget)? == Some(true))
    }

    fn may_bite(&self, row: usize) -> Expr {
        self.left.at_least(u8::from(row == 0 && !self.bites.eats_corner)).and(self.left.less(&self.rows[row]))
    }

    fn bitten(&self, row: usize) -> Vec<Expr> {
        let (cut, count) = (self.rows[row..].iter().map(|it| it.with(Operator::Min, &self.left)), self.rows.len());
        let length = if self.bites.drops_zeros { self.left.equals(0).select(row, count) } else { count.into() };
        self.written(self.rows[..row].iter().cloned().chain(cut), length)
    }

    /// If the options of a family are all bites in this row, counted in this way: for which lengths it has one.
    fn lengths(&self, family: &Item, row: usize, (is_taken, offset): (bool, i8)) -> Result<Option<Expr>> {
        let bitten = self.bitten(row);
        let Some(words) = family.words.as_ref().filter(|it| it.len() == bitten.len() && !family.is_abridged) else {
            return Ok(None);
        };
        let is_bite = Expr::all(words.iter().zip(bitten).map(|(own, wanted)| own.equals(wanted)));
        self.budget.spend(64 * is_bite.parts().len() as u64)?;
        // Every turn is this for one length.
        let turn = (if is_taken { &self.rows[row] - &self.left } else { self.left.clone() }) + offset;
        let [guard, is_bite] = match family.counters[..] {
            [] => [family.guard.and(self.left.equals(&words[usize::from(self.bites.is_list) + row])), is_bite],
            [counter] => [family.guard.and(Expr::variable(counter).at_least(0)), is_bite]
                .map(|it| it.substituted(&[(counter, turn.clone())])),
            _ => return Ok(None),
        };
        Ok(self.implies(&guard, self.may_bite(row).and(is_bite))?.then_some(guard))
    }

    fn has_just_bites(&self, reading: &Reading) -> Result<bool> {
        let faults = Expr::any(reading.mistakes.iter().map(|it| &it.1).chain([&reading.refusal]).cloned());
        if !self.implies(&self.here(&faults)?, Expr::truth(false))? {
            return Ok(false);
        }
        let mut guesses =
            Vec::from_iter(COUNTINGS.iter().flat_map(|&it| (0..self.rows.len()).map(move |row| (row, it))));
        let mut offered = vec![Vec::new(); self.rows.len()];
        'families: for family in &reading.options {
            let guard = self.here(&family.guard)?;
            if self.implies(&guard, Expr::truth(false))? {
                continue;
            }
            let words = family.words.as_ref().map(|words| words.iter().map(|word| self.here(word)).collect());
            let family = Item { guard, words: words.transpose()?, ..family.clone() };
            // The guess that served last comes first, and then that for the next row.
            for _ in 0..guesses.len() {
                let (row, counting) = guesses[0];
                if let Some(lengths) = self.lengths(&family, row, counting)? {
                    offered[row].push(lengths);
                    continue 'families;
                }
                guesses.rotate_left(1);
            }
            return Ok(false);
        }
        for (row, lengths) in offered.into_iter().enumerate() {
            if !self.implies(&self.may_bite(row), Expr::any(lengths))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
