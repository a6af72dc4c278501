//! Numbers whose digits may be grouped, as in `1,000`: refused wherever they could be one number or several.

use super::Word;
use super::cells::delimiter;
use sprague_core::spelling::{brief, is_separator, narrow, narrowed};
use sprague_core::{Error, Notation, Result};

/// The spaces that some languages put between thousands.
const THIN_SPACES: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_lead(text: &str) -> bool {
    let digits = text.trim_start_matches('-');
    digits.len() <= 3 && is_digits(digits) && !digits.starts_with('0')
}

/// Three digits, perhaps with the decimals that a spreadsheet adds.
fn is_group(text: &str) -> bool {
    let digits = text.split_once('.').map_or(text, |(digits, _)| digits);
    digits.len() == 3 && is_digits(digits)
}

/// Whether all of `text` reads as one number with its thousands marked.
pub(crate) fn is_grouped(text: &str) -> bool {
    let text = narrowed(text);
    let mut groups = text.split(|c| c == ',' || c == ' ' || THIN_SPACES.contains(&c));
    groups.next().is_some_and(is_lead) && groups.next().is_some_and(is_group) && groups.all(is_group)
}

/// Whether a cell of its own reads as one number with a decimal comma, or in Indian groups.
pub(crate) fn is_one_number(cell: &str) -> bool {
    match Vec::from_iter(cell.split(','))[..] {
        [whole, decimals] => is_digits(whole) && is_digits(decimals),
        [lead, ref pairs @ .., last] => {
            is_lead(lead) && is_group(last) && pairs.iter().all(|it| it.len() == 2 && is_digits(it))
        }
        _ => false,
    }
}

pub(crate) fn two_readings(word: Word<'_>) -> Error {
    let text = brief(&narrowed(word.text));
    let unpadded = |group: &str| group.parse::<u16>().map_or(group.to_owned(), |number| number.to_string());
    let (one, several) = (text.replace(is_separator, "_"), Vec::from_iter(text.split(is_separator).map(unpadded)));
    let (mark, several) = match text.chars().find(|&c| is_separator(c)) {
        Some(',') => (say!(comma), several.join(" ")),
        Some(' ') => (say!(space), several.join(", ")),
        _ => (say!(no_break_space), several.join(" ")),
    };
    let error = Error::invalid(say!(ambiguous_thousands, text, mark));
    word.blame(error.with_help(say!(one_number_or_several, one, several)))
}

/// Refuses `1,000`, `12,345` and `1 000`.
///
/// `100,200` alone is clear for a game of two coordinates, since one number would be no position. `100 200` is always
/// two numbers: only a padded group makes a space suspect.
pub(crate) fn refuse_thousands(part: Word<'_>, per_component: usize) -> Result<()> {
    let (mut suspect, mut joins, mut lead) = (None, 0, None::<Word<'_>>);
    for text in part.text.split(|c: char| (c.is_whitespace() && !THIN_SPACES.contains(&c)) || narrow(c) == ';') {
        let (word, plain) = (part.with(text), narrowed(text));
        let mut groups = plain.trim_matches([',', '"']).split(|c| c == ',' || THIN_SPACES.contains(&c));
        let first = groups.next().unwrap_or("");
        // Chinese groups have four digits, Indian ones and decimals two.
        let is_padded =
            |group: &str| group.starts_with('0') && (is_group(group) || group.len() == 4 && is_digits(group));
        let is_short = |group: &str| group.starts_with('0') && group.len() == 2 && is_digits(group) && is_lead(first);
        if groups.clone().any(|group| is_padded(group) || is_short(group)) {
            return Err(two_readings(word));
        }
        if is_lead(first) && groups.clone().next().is_some() && groups.clone().all(is_group) {
            suspect = suspect.or(Some(word));
            joins += groups.clone().count();
        }
        let before = lead.filter(|lead| &part.line[lead.span().end..word.span().start] == " ");
        if let Some(before) = before.filter(|_| is_padded(first)) {
            return Err(two_readings(part.with(&part.line[before.span().start..word.span().end])));
        }
        lead = is_lead(groups.next_back().unwrap_or(first)).then_some(word).filter(|_| !text.ends_with([',', '"']));
    }
    let count = || part.text.split(is_separator).filter(|word| !word.trim_matches('"').is_empty()).count();
    match suspect {
        Some(word) if count().saturating_sub(joins).is_multiple_of(per_component) => Err(two_readings(word)),
        _ => Ok(()),
    }
}

/// Refuses a row of a table in which one cell would be read as two numbers, as in `1 200;5` and `3,0;5,0`, or in which
/// an empty cell would shift the places in a list.
pub(crate) fn refuse_split_cells(line: &str, notation: Notation) -> Result<()> {
    let (Notation::Coordinates(_) | Notation::List, Some(delimiter)) = (notation, delimiter(line)) else {
        return Ok(());
    };
    let row = line.trim_matches(is_separator);
    for word in row.split(delimiter).filter(|_| row.contains(delimiter)).map(|cell| Word { line, text: cell.trim() }) {
        let is_of_heaps = notation == Notation::Coordinates(1);
        let is_decimal = |(whole, decimals): (&str, &str)| {
            is_digits(whole) && is_digits(decimals) && (is_of_heaps || decimals.bytes().all(|digit| digit == b'0'))
        };
        if word.text.contains(' ') && is_grouped(word.text) {
            return Err(two_readings(word));
        }
        if word.text.split_once(',').is_some_and(is_decimal) && !is_grouped(word.text) {
            let error = say!(ambiguous_decimals, brief(word.text));
            return Err(word.blame(Error::invalid(error).with_help(say!(one_kind_of_separator))));
        }
        if word.text.is_empty() && notation == Notation::List && delimiter != '\t' {
            return Err(word.blame(Error::invalid(say!(empty_cell)).with_help(say!(zero_for_none))));
        }
    }
    Ok(())
}
