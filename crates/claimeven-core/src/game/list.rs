//! Lists of moves. Brackets and separators may carry a meaning, such as pairs of a column and a row. So a list is read
//! only if they can mean nothing.
//!
//! All text that comes in is [`plain`](super::plain).

use std::borrow::Cow;

use super::spec::number;
use super::typed::is_separator;
use crate::error::{Error, cause};

/// A spreadsheet keeps this many digits of a number, and writes the rest as an exponent or as zeros.
pub const KEPT_DIGITS: usize = 15;

/// The fields between separators, which here include dashes, points and arrows. A dash that has a number after it and
/// no move before it is a minus sign, and stays in its field.
pub(crate) fn fields(text: &str) -> impl Iterator<Item = &str> {
    fields_between(text, &['_', '>', '→', '/', '.', ':'])
}

/// [`fields`] for games whose moves may have a colon in them.
pub(crate) fn fields_with_colons(text: &str) -> impl Iterator<Item = &str> {
    fields_between(text, &['_', '>', '→', '/', '.'])
}

fn fields_between<'a>(text: &'a str, marks: &'static [char]) -> impl Iterator<Item = &'a str> {
    let words = text.split(|character| is_separator(character) || marks.contains(&character));
    let parts = |word: &str| {
        let is_negative =
            word.strip_prefix('-').is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
        if is_negative { 1 } else { usize::MAX }
    };
    words.flat_map(move |word| word.splitn(parts(word), '-')).filter(|field| !field.is_empty())
}

/// The separator between each two fields of a list, without spaces. Refuses brackets, unless they enclose the whole
/// list or each field alike. Also refuses a point with a space after it, since that marks a move number.
pub(crate) fn gaps(list: &str) -> Result<Vec<String>, Error> {
    let is_bracket = |mark: char| matches!(mark, '(' | ')');
    let list = list.trim_matches(|mark| is_separator(mark) && !is_bracket(mark));
    let brackets: String = list.matches(is_bracket).collect();
    let is_enclosed = list.starts_with('(') && list.ends_with(')') && brackets == "()".repeat(brackets.len() / 2);
    if list.contains(". ") || !(brackets.is_empty() || is_enclosed) {
        return Err(cause::grouped_moves(list));
    }
    let offset = |field: &str| field.as_ptr().addr() - list.as_ptr().addr();
    let gap = |(before, after): (&str, &str)| {
        let gap = list[offset(before) + before.len()..offset(after)].replace([' ', '\t'], "");
        // A long list may be wrapped after a comma.
        if gap.trim().is_empty() { gap } else { gap.replace('\n', "") }
    };
    Ok(fields(list).zip(fields(list).skip(1)).map(gap).collect())
}

/// Whether a run of digits looks rounded by a spreadsheet: past the digits that one keeps it has only zeros, and at
/// least `least` of them.
pub fn is_padded(run: &str, least: usize) -> bool {
    let is_padding = |rest: &str| rest.len() >= least.max(1) && rest.bytes().all(|digit| digit == b'0');
    run.get(KEPT_DIGITS..).is_some_and(is_padding) && number(run).is_some()
}

/// `text`, or its digits if it is a run of moves that some program took for a number, as in `4453.0` or `4.453e+03`.
/// Refuses one that may have lost digits that way.
pub fn undo_number(text: &str, zero_based: bool) -> Result<Cow<'_, str>, Error> {
    let field = text.trim_matches(is_separator);
    let (mantissa, exponent) = field
        .split_once('+')
        .and_then(|(before, power)| Some((before.strip_suffix('e')?, number(power))))
        .unwrap_or((field, None));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if exponent.is_none() && !(number(fraction) == Some(0) && number(whole).is_some()) {
        let is_rounded = !zero_based && is_padded(field, 1);
        return if is_rounded { Err(cause::rounded_moves(field)) } else { Ok(text.into()) };
    }
    let (moved, rest) = fraction.split_at_checked(exponent.unwrap_or(0) as usize).unwrap_or(("", "?"));
    let digits = [whole, moved].concat();
    // A float is exact up to 2^53. A number also loses any leading 0, which is a move if columns count from 0.
    let is_exact = digits.parse::<u64>().is_ok_and(|value| value <= 1 << 53) && rest.bytes().all(|it| it == b'0');
    if is_exact && !zero_based && !is_padded(&digits, 1) { Ok(digits.into()) } else { Err(cause::rounded_moves(field)) }
}
