//! The moves of a link. The parts of a split heap keep the order in which they were written, as pins lie in a row.

use sprague::{Match, Move, Result, State, parse_natural};

/// What a typed move leaves.
fn left(text: &str) -> &str {
    text.rsplit([':', '：', '>', '→']).next().unwrap_or(text)
}

/// Whether a move into two heaps was written with the larger first.
fn is_descending(text: &str, one: &Move) -> bool {
    let first = left(text).split_once('+').and_then(|(first, _)| parse_natural(first.trim()).ok());
    matches!((one.to().states(), first), ([_, larger], Some(first)) if *larger == State::from(&first))
}

/// Makes one turn, and gives the number of its moves.
pub(crate) fn make(game: &mut Match<'_>, text: &str) -> Result<usize> {
    let as_written = |one: Move| if is_descending(text, &one) { one.descending() } else { one };
    let turn = Vec::from_iter(game.read_turn(text)?.into_iter().map(as_written));
    game.make_turn(&turn).map(|()| turn.len())
}

/// The moves of a link from 2bc8a03, which numbered the parts of a split from the smallest, as they are now written.
pub(crate) fn renumbered(mut game: Match<'_>, moves: &[String]) -> Result<Vec<String>> {
    // For each component in the present order, its old number.
    let mut order = Vec::from_iter(0..game.position().components().len());
    let mut rewrite = |text: &String| {
        let (one, before) = (game.read_move(text)?, order.len());
        game.make(&one)?;
        let (old, parts) = (one.component(), game.position().components().len() + 1 - before);
        let place = order.iter().position(|&number| number == old).unwrap_or(old);
        order.iter_mut().filter(|number| **number > old).for_each(|number| *number = *number + parts - 1);
        let mut new = Vec::from_iter(old..old + parts);
        if is_descending(text, &one) {
            new.reverse();
        }
        order.splice(place..=place, new);
        let notation = one.notation();
        let is_split = one.from().heap().is_ok() && left(text).contains('+');
        let rest = if is_split { left(text) } else { notation.split_once(':').unwrap_or_default().1 };
        Ok(format!("{}: {}", place + 1, rest.trim()))
    };
    moves.iter().map(&mut rewrite).collect()
}

#[test]
fn old_moves_reach_the_same_heaps_in_the_order_of_the_pins() {
    let budget = sprague::Budget::new();
    let start = || Match::new("kayles 12 + nim 3".parse().unwrap(), sprague::Play::Normal, &budget);
    let moves = renumbered(start(), &["1: 8 + 2", "take 1 from 1", "2: 2 + 5", "4: 1"].map(String::from)).unwrap();
    assert_eq!(moves, ["1: 8 + 2", "2: 1", "1: 2 + 5", "4: 1"]);
    let mut game = start();
    moves.iter().for_each(|text| assert_eq!(make(&mut game, text).unwrap(), 1));
    let heaps = Vec::from_iter(game.position().components().iter().map(|part| part.state().to_string()));
    assert_eq!(heaps, ["2", "5", "1", "1"]);
}
