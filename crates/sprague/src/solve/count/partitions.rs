//! Counting the ways to share out a total among heaps, so that the mover loses their sum.

use super::Job;
use crate::Solver;
use sprague_core::number::Tally;
use sprague_core::{Budget, Error, Limit, Play, Result, UBig};

impl Solver<'_> {
    /// A knapsack on the total and the xor of the values, which takes in one size of heap after another. It costs
    /// about the square of the total times the number of values. A sum with a heap of no finite value is never lost.
    pub(super) fn lost_partitions(&mut self, job: &Job) -> Result<Tally> {
        let (budget, total) = (self.budget, usize::try_from(&job.last).unwrap_or(usize::MAX));
        let too_long = |_| Error::undecided(Limit::Time, say!(too_many_partitions));
        budget.afford((total as u64).saturating_mul(total as u64) / 4).map_err(too_long)?;
        let values = self.values(job.game, std::slice::from_ref(&job.last), Play::Normal)?;
        let first = usize::try_from(&job.first).unwrap_or(usize::MAX);
        let heaps = Vec::from_iter((first..=total).filter_map(|heap| Some((heap, values.get(heap)? as usize))));
        let width = heaps.iter().map(|&(_, value)| value + 1).max().unwrap_or(1).next_power_of_two();
        let word = job.modulus.as_ref().and_then(|modulus| u64::try_from(modulus).ok()).filter(|it| *it < 1 << 63);
        // The partitions of n are fewer than 2^(4 sqrt(n)).
        let bytes = if word.is_some() { 8 } else { 40 + total.isqrt() / 2 };
        let _lease = budget.claim((total as u64 + 1).saturating_mul(width as u64).saturating_mul(bytes as u64))?;
        let count = match word {
            Some(modulus) => {
                let add =
                    |cell: &mut u64, count: &u64| *cell = (*cell + count).min((*cell + count).wrapping_sub(modulus));
                knapsack(&heaps, [total, width], 1 % modulus, add, budget)?.into()
            }
            None => knapsack(&heaps, [total, width], UBig::ONE, |cell, count| *cell += count, budget)?,
        };
        Ok(Tally { sum: (&count * total).into(), count: count.into() })
    }
}

/// Each heap is its size and its value.
fn knapsack<T: Clone + Default>(
    heaps: &[(usize, usize)],
    [total, width]: [usize; 2],
    one: T,
    add: impl Fn(&mut T, &T),
    budget: &Budget,
) -> Result<T> {
    let mut ways = vec![T::default(); (total + 1) * width];
    ways[0] = one;
    for &(heap, value) in heaps {
        budget.report(heap as u64, Some(total as u64));
        for sum in heap..=total {
            budget.spend((width * size_of::<T>() / 8) as u64)?;
            let (before, after) = ways.split_at_mut(sum * width);
            let counts = before[(sum - heap) * width..][..width].iter().enumerate();
            counts.for_each(|(xor, count)| add(&mut after[xor ^ value], count));
        }
    }
    Ok(ways.swap_remove(total * width))
}
