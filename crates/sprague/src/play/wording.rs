//! Reading a move as it displays itself: `take 700 from heap 2: 1000 -> 300`.

use super::Match;
use crate::Move;
use sprague_core::spelling::brief;
use sprague_core::{Error, Result};

pub(super) const ARROWS: [&str; 2] = ["->", "→"];
/// Among so many moves, words alone are not looked for.
const MOST_WORDED: usize = 1 << 12;

impl Match<'_> {
    /// `None` unless the text has words, a colon and an arrow. The states give the move, and the words must be its own.
    pub(super) fn read_wording(&mut self, text: &str) -> Option<Result<Move>> {
        let (head, tail) = text.split_once(':')?;
        if !(head.starts_with(char::is_alphabetic) && ARROWS.iter().any(|arrow| tail.contains(arrow))) {
            return None;
        }
        let mut refusal = None;
        // Each game has its own words, but they all hold the component's number.
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
        for index in numbers.filter_map(|number| number.checked_sub(1)) {
            let Some(component) = self.position.components().get(index) else { continue };
            let Some((words, left)) = parted(text, &component.state.to_string()) else { continue };
            match self.read_in(index, left) {
                Ok(one) if are_alike(words, one.words().as_str()) => return Some(Ok(one)),
                Ok(one) => refusal = Some(Error::invalid(say!(words_differ, brief(words), one.message()))),
                Err(error) if error.limit().is_some() => return Some(Err(error)),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        // A state's own name may hold a colon.
        let as_notation = |error: Error| match error.limit() {
            Some(_) => error,
            None => refusal.unwrap_or_else(|| Error::invalid(say!(move_of_another_position))),
        };
        Some(self.read_notation(text).map_err(as_notation))
    }

    /// The one move whose words begin so, such as `cover (2, 1) and (2, 2)`.
    pub(super) fn begun_by(&mut self, text: &str) -> Option<Move> {
        let count = text.starts_with(char::is_alphabetic).then(|| text.split_whitespace().count())?;
        let mut moves = self.legal_moves(MOST_WORDED).ok().filter(|moves| moves.len() < MOST_WORDED)?;
        moves.retain(|one| {
            are_alike(text, &Vec::from_iter(one.words().as_str().split_whitespace().take(count)).join(" "))
        });
        moves.pop().filter(|_| moves.is_empty())
    }
}

/// The words before `: state ->`, and what follows it.
fn parted<'a>(text: &'a str, state: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices(':').find_map(|(at, _)| {
        let after = text[at + 1..].trim_start().strip_prefix(state)?.trim_start();
        Some((&text[..at], ARROWS.iter().find_map(|arrow| after.strip_prefix(arrow))?.trim_start()))
    })
}

fn are_alike(typed: &str, own: &str) -> bool {
    typed.to_lowercase().split_whitespace().eq(own.to_lowercase().split_whitespace())
}
