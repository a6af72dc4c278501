//! `--explain`: the values as a column to xor, where they come from, the theorem that decides, and the methods tried.

use std::collections::BTreeSet;

use sprague::{Answer, Attempt, Compound, Nimber, Position};
use sprague_front::report;

use crate::text::Align::{Left, Right};
use crate::text::{abridged, columns, escaped};

/// A long sum shows this many components from its start, and those that the first few moves are made in.
const FIRST_COMPONENTS: usize = 20;
const FIRST_MOVES: usize = 5;
const MOST_DIGITS: usize = 40;

pub fn explanation(position: &Position, answer: &Answer) -> String {
    let (components, findings) = (position.components(), answer.findings());
    let moved = answer.moves().iter().take(FIRST_MOVES).map(|winning| winning.component());
    let shown: BTreeSet<usize> = (0..findings.len().min(FIRST_COMPONENTS)).chain(moved).collect();
    let xor = report::xor(answer).filter(|_| findings.len() > 1);

    // Binary helps only where there is a xor to follow, and it fits on a line.
    let bits = xor.as_ref().and_then(|xor| {
        let values = shown.iter().filter_map(|&index| findings[index].grundy()).chain([xor]);
        let all = values.map(word).try_fold(1, |all, value| Some(all | value?))?;
        Some(all.ilog2() as usize + 1)
    });
    let row = |number: String, name: String, value: String, grundy: Option<&Nimber>| {
        let binary = bits.zip(grundy.and_then(word)).map(|(bits, value)| format!("{value:0bits$b}"));
        [number, escaped(&name), abridged(&value, MOST_DIGITS), binary.unwrap_or_default()]
    };

    let heading = match answer.compound() {
        Compound::Selective => "won by",
        Compound::Conjunctive => "remoteness",
        Compound::Every => "suspense",
        _ => "value",
    };
    let mut rows = vec![["#", "component", heading, bits.map_or("", |_| "binary")].map(String::from)];
    let mut reasons: Vec<(&str, Vec<usize>)> = Vec::new();
    for &index in &shown {
        let finding = &findings[index];
        rows.push(row(
            (index + 1).to_string(),
            components[index].to_string(),
            finding.value().to_string(),
            finding.grundy(),
        ));
        match reasons.iter_mut().find(|(reason, _)| finding.reason() == reason) {
            Some((_, numbers)) => numbers.push(index + 1),
            None => reasons.push((finding.reason(), vec![index + 1])),
        }
    }
    if findings.len() > shown.len() {
        rows.push(row(String::new(), format!("and {} more", findings.len() - shown.len()), String::new(), None));
    }
    if let Some(xor) = &xor {
        rows.push(row(String::new(), "xor".to_owned(), xor.to_string(), Some(xor)));
    }

    let mut text = columns([Right, Left, Right, Right], &rows) + "\n";
    for (reason, numbers) in reasons {
        let noun = if numbers.len() == 1 { "Component" } else { "Components" };
        text += &format!("{noun} {}: {}.\n", ranges(&numbers), escaped(&abridged(reason, MOST_DIGITS)));
    }
    text += &format!("{}\n", escaped(answer.method()));
    // One method that answers at once has been named already.
    if answer.attempts().len() > 1 {
        text += &methods(answer.attempts());
    }
    text
}

pub(super) fn methods(attempts: &[Attempt]) -> String {
    let lines = attempts.iter().map(|attempt| format!("  {}\n", escaped(&attempt.to_string())));
    if attempts.is_empty() { String::new() } else { format!("Methods tried:\n{}", String::from_iter(lines)) }
}

fn word(value: &Nimber) -> Option<u64> {
    u64::try_from(value.size()).ok()
}

/// Ascending numbers as in "1-3, 7".
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
