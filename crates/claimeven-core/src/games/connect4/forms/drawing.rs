//! Boards that are drawn row by row: in letters, digits or emoji, as a program, a spreadsheet or a chat shows them.
//!
//! All text that comes in is [`plain`](crate::game::typed::plain). `width` is that of the game's board.

use crate::game::marks::{Mark, Side};
use crate::game::spec::number;
use crate::game::typed::is_separator;

/// For a chat's short code, such as `:red_circle:`: the emoji for the first of these words that it contains.
const SHORT_CODES: [(&str, char); 11] = [
    ("red", '🔴'),
    ("yellow", '🟡'),
    ("blue", '🔵'),
    ("white", '⚪'),
    ("black", '⚫'),
    ("green", '🟢'),
    ("orange", '🟠'),
    ("purple", '🟣'),
    ("brown", '🟤'),
    ("x", '❌'),
    ("o", '⭕'),
];
const KEY_CAPS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// `line` with each short code as its emoji or digit, and with one kind of bar.
fn simplified(line: &str) -> String {
    let emoji = |code: &str| {
        let colour = SHORT_CODES.iter().find(|(name, _)| code.split('_').any(|word| word == *name));
        let digit = KEY_CAPS.iter().position(|name| code.trim_start_matches("keycap_") == *name);
        colour.map(|(_, emoji)| emoji.to_string()).or(digit.map(|digit| digit.to_string()))
    };
    let has_codes = line.matches(':').count() > 1 && line.split(':').any(|code| emoji(code).is_some());
    let line = if has_codes {
        line.split(':').map(|code| emoji(code).unwrap_or(code.to_owned())).collect()
    } else {
        line.to_owned()
    };
    line.replace(['\u{fe0f}', '\u{20e3}'], "").replace(['│', '║', '┃'], "|").replace('🔟', "10")
}

/// Whether `text` has only separators, and what NumPy or PyTorch print round an array.
fn is_wrapping(text: &str) -> bool {
    text.split(is_separator)
        .all(|word| matches!(word, "" | "array" | "np.array" | "tensor") || word.starts_with("dtype="))
}

/// The cells of a line. They lie between its delimiters, so an empty cell needs no mark. Where it has no delimiters,
/// they are its words or its characters.
fn cells(line: &str, width: usize) -> Vec<String> {
    let groups: Vec<_> = line.split(')').filter_map(|piece| piece.rsplit_once('(')).collect();
    let is_wrapped = groups.iter().all(|(before, _)| is_wrapping(before))
        && line.rsplit_once(')').is_some_and(|(_, after)| is_wrapping(after));
    let bars: Vec<_> = line.split('|').collect();
    let label = |edge: &str| Some(edge.trim().to_owned()).filter(|edge| !edge.is_empty());
    let split = |delimiter: char| line.split(delimiter).map(str::trim).collect::<Vec<_>>();
    let mut pieces = match (&groups[..], &bars[..]) {
        ([(_, row)], _) if is_wrapped => return cells(row, width),
        ([_, _, ..], _) if is_wrapped => groups.iter().map(|(_, cell)| cell.trim()).collect(),
        (_, [left, inner @ .., right]) => {
            let inner = match inner {
                [row] => in_columns(row, width).unwrap_or_else(|| cells(row, width)),
                _ => inner.iter().map(|cell| cell.trim().to_owned()).collect(),
            };
            return label(left).into_iter().chain(inner).chain(label(right)).collect();
        }
        _ => [';', ',', '\t']
            .map(split)
            .into_iter()
            .find(|pieces| pieces.len() > 1 && !pieces.iter().any(|piece| piece.contains(is_separator)))
            .unwrap_or_else(|| line.split(is_separator).filter(|word| !word.is_empty()).collect()),
    };
    let filled: Vec<_> = pieces.iter().copied().filter(|piece| !piece.is_empty()).collect();
    // Runs of cells, such as `..xo...`, are rows or parts of one. A row's number may stand beside one.
    let runs: Vec<_> = filled.iter().filter(|piece| Mark::of(piece).is_none() && piece.chars().count() > 1).collect();
    let is_alike = runs.iter().all(|run| run.len() == runs[0].len()) && runs.len() + 2 >= filled.len();
    if !runs.is_empty() && (is_alike || !line.is_ascii()) {
        return filled.iter().flat_map(|piece| piece.chars().map(String::from)).collect();
    }
    // A spreadsheet pads its rows with empty cells.
    if filled.len() == width && pieces.windows(width).any(|row| row == filled) {
        pieces = filled;
    }
    pieces.into_iter().map(str::to_owned).collect()
}

/// The cells between two bars, if they stand at even distances with equal margins. A space is then an empty cell.
fn in_columns(row: &str, width: usize) -> Option<Vec<String>> {
    let characters: Vec<_> = row.chars().collect();
    let pitch = ((characters.len() + width / 2) / width).max(1);
    let margins = characters.len().checked_sub((width - 1) * pitch + 1).filter(|&margins| margins <= pitch)?;
    let fits = |left: &usize| {
        let is_cell = |at: usize| at.checked_sub(*left).is_some_and(|at| at % pitch == 0 && at / pitch < width);
        characters.iter().enumerate().all(|(at, &character)| character == ' ' || is_cell(at))
    };
    let left = [margins / 2, margins.div_ceil(2)].into_iter().find(fits)?;
    Some((0..width).map(|column| characters[left + column * pitch].to_string().trim().to_owned()).collect())
}

/// The cells of one line of a drawn board. A few of them may be no marks, such as a row's number, or a typing slip that
/// is reported later.
pub fn drawn_row(line: &str, width: usize) -> Option<Vec<String>> {
    let cells = cells(&simplified(line), width);
    let marks = cells.iter().filter(|cell| Mark::of(cell).is_some()).count();
    let is_row = marks == cells.len() || (4 * marks >= 3 * cells.len() && label_count(line).is_none());
    (is_row && marks > 0).then_some(cells)
}

/// A text taken apart into the rows of a board and the lines around them.
#[derive(Default)]
pub struct DrawnBoard {
    pub rows: Vec<Vec<String>>,
    pub(super) captions: Vec<String>,
    /// Whether the rows are lists in brackets, which programs keep in either order.
    pub(super) is_array: bool,
}

impl DrawnBoard {
    /// `None` if some line is neither a row, nor a part of the frame, nor a caption above or below.
    pub fn of(text: &str, width: usize) -> Option<Self> {
        let mut drawing = Self::default();
        let lines = drawing.lines(text, width);
        // A run of dashes is a rule, unless the board has dashes for its empty cells and the run is as long as a row.
        let rows = lines.iter().filter(|line| !is_rule(line)).filter_map(|line| drawn_row(line, width));
        let dashed_width = rows.into_iter().find(|row| row.iter().any(|cell| cell == "-")).map(|row| row.len());
        let mut is_below = false;
        for line in lines {
            let row = drawn_row(&line, width).filter(|row| !is_rule(&line) || Some(row.len()) == dashed_width);
            match row.filter(|row| row.len() > 1 || width == 1) {
                Some(_) if drawing.is_array && is_wrapping(&line) && !line.starts_with('(') => {}
                Some(_) if is_below => return None,
                Some(row) => drawing.rows.push(row),
                None if is_rule(&line) || is_wrapping(&line) || label_count(&line).is_some() => {}
                None if is_caption(&line) => {
                    is_below = !drawing.rows.is_empty();
                    drawing.captions.push(simplified(&line));
                }
                None => return None,
            }
        }
        drawing.drop_row_numbers();
        Some(drawing)
    }

    /// The lines of `text`, which end at a line feed, at a slash, or with a row's closing bracket. Comments are set aside.
    fn lines(&mut self, text: &str, width: usize) -> Vec<String> {
        let mut uncommented = String::new();
        for line in text.lines() {
            let (line, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            self.captions.extend((!comment.is_empty()).then(|| comment.to_owned()));
            // As in a FEN, the side to move may follow rows that have no spaces.
            let is_one_word = |rows: &str| rows.contains('/') && !rows.contains(' ');
            let (rows, side) =
                line.trim_matches(' ').split_once(' ').filter(|it| is_one_word(it.0)).unwrap_or((line, ""));
            uncommented.extend([rows, "\n", side, if side.is_empty() { "" } else { "\n" }]);
        }
        let mut lines = String::new();
        for piece in uncommented.split_inclusive(')') {
            let group = piece.rfind('(').map(|at| (&piece[..at], piece[at..].replace('\n', " ")));
            match group.filter(|(_, row)| drawn_row(row, width).is_some_and(|row| row.len() > 1)) {
                Some((before, row)) => {
                    self.is_array = true;
                    lines.extend([before, "\n", &row, "\n"]);
                }
                None => lines.push_str(piece),
            }
        }
        lines.split(['\n', '/']).map(str::to_owned).collect()
    }

    /// Removes a first or last column that counts the rows, up or down.
    fn drop_row_numbers(&mut self) {
        for is_left in [true, false] {
            let edge = |row: &Vec<String>| number(if is_left { row.first() } else { row.last() }?);
            let numbers: Vec<_> = self.rows.iter().map(edge).collect::<Option<_>>().unwrap_or_default();
            let steps = |by: i64| numbers.is_sorted_by(|&one, &next| i64::from(next) - i64::from(one) == by);
            if numbers.iter().any(|&number| number > 2) && numbers.len() > 1 && (steps(1) || steps(-1)) {
                self.rows.iter_mut().for_each(|row| drop(row.remove(if is_left { 0 } else { row.len() - 1 })));
            }
        }
    }
}

/// Whether a line may be a caption: it has a word, or only names a side.
pub fn is_caption(line: &str) -> bool {
    let has_word = line.split(|mark: char| !mark.is_alphabetic()).any(|word| word.chars().count() > 2);
    has_word || (!line.trim().contains(is_separator) && Side::of(line).is_some())
}

/// Whether the text of a table's cell can be a cell of a board.
pub fn is_cell(text: &str) -> bool {
    Mark::of(&text.trim().to_ascii_lowercase()).is_some()
}

/// Whether a line is only a rule, as above or below a board or under a table's header.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |mark| matches!(mark, '-' | '+' | '=' | ':' | '─'..='╿');
    let has_run = ["--", "==", "-+", "─", "═", "━"].iter().any(|run| line.contains(run));
    has_run && line.chars().all(|mark| is_separator(mark) || is_stroke(mark))
}

/// How many columns a line labels, if it is `1 2 3 ...`, `0 1 2 ...` or `a b c ...`.
pub fn label_count(line: &str) -> Option<usize> {
    let labels: String =
        simplified(line).chars().filter(|&mark| !is_separator(mark) && !matches!(mark, '-' | '+' | '=')).collect();
    let numbers =
        |first: usize, count: usize| (first..first + count).map(|number| number.to_string()).collect::<String>();
    let is_run =
        |&count: &usize| [numbers(0, count), numbers(1, count), ('a'..).take(count).collect()].contains(&labels);
    (2..=16).filter(|_| labels.starts_with("01") || labels.starts_with("12") || labels.starts_with("ab")).find(is_run)
}
