//! Moves in other tools' forms: cells such as `1. d1, d2 2. e1`, and gamesolver's links.

use crate::error::{Error, cause};
use crate::game::spec::number;
use crate::game::swap;
use crate::game::typed::is_separator;
use crate::games::connect4::Size;

/// The letter of each move, if [`plain`](crate::game::typed::plain) `text` is in one of these forms.
pub fn moves(size: Size, text: &str) -> Option<Result<Vec<String>, Error>> {
    link(text).or_else(|| cells(size, text))
}

fn link(text: &str) -> Option<Result<Vec<String>, Error>> {
    let query = text.split_once("?pos=").or_else(|| text.split_once("&pos=")).map(|(_, query)| query);
    let digits = query.or(text.contains("connect4.gamesolver.org").then_some(""))?.split(['&', '#']).next()?;
    let letter = |(index, digit): (usize, char)| match digit {
        '1'..='9' => Ok(char::from(digit as u8 - b'1' + b'a').to_string()),
        _ => Err(cause::at_move(index + 1, cause::bad_link_column(digit))),
    };
    Some(digits.trim_matches(is_separator).chars().enumerate().map(letter).collect())
}

fn cells(size: Size, text: &str) -> Option<Result<Vec<String>, Error>> {
    // Each word is a move number, or one or more cells.
    let words = text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_cells = |word: &str| {
        let pieces: Vec<_> = word.split(|character: char| character.is_ascii_lowercase()).collect();
        pieces.len() > 1 && pieces[0].is_empty() && pieces[1..].iter().all(|row| !row.is_empty())
    };
    let is_plain =
        text.chars().all(|character| character.is_ascii_alphanumeric() || " \n\t,;|.:?!->_/()".contains(character));
    let is_known = |word: &str| is_cells(word) || number(word).is_some() || swap::WORDS.contains(&word);
    if !is_plain || !words.clone().any(is_cells) || !words.clone().all(is_known) {
        return None;
    }
    let (mut letters, mut heights) = (Vec::new(), [0; 26]);
    for word in words {
        if swap::WORDS.contains(&word) {
            letters.push(word.to_owned());
            continue;
        }
        let played = letters.len() as u32;
        if number(word).is_some_and(|count| count != played / 2 + 1 && count != played + 1) {
            return Some(Err(cause::at_move(played + 1, cause::not_a_cell_or_number(word))));
        }
        let rows = word.split(|character: char| character.is_ascii_lowercase()).skip(1);
        for (letter, row) in word.bytes().filter(u8::is_ascii_lowercase).zip(rows) {
            let (column, name) = (u32::from(letter - b'a'), char::from(letter));
            let height = &mut heights[column as usize];
            *height += 1;
            // A column that is missing or full has its own message.
            if column < size.columns && *height <= size.rows && number(row) != Some(*height) {
                let error = cause::wrong_row(format!("{name}{row}"), name, *height);
                return Some(Err(cause::at_move(letters.len() + 1, error)));
            }
            letters.push(name.to_string());
        }
    }
    Some(Ok(letters))
}
