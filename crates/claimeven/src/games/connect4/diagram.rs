//! The board as text.

use super::{Connect4, Position};

impl Connect4 {
    /// The rows from the top, then the column numbers. `X` moved first.
    pub fn diagram(&self, position: Position) -> String {
        let size = self.size();
        let first = if position.discs().is_multiple_of(2) { position.mine } else { position.theirs() };
        let width = if size.columns > 9 { 3 } else { 2 };
        let mut text = String::new();
        for row in (0..size.rows).rev() {
            for cell in (0..size.columns).map(|column| self.geometry.cell(column, row)) {
                let disc = if first & cell != 0 {
                    'X'
                } else if position.occupied & cell != 0 {
                    'O'
                } else {
                    '.'
                };
                text += &format!("{disc:>width$}");
            }
            text.push('\n');
        }
        text.extend((1..=size.columns).map(|number| format!("{number:>width$}")));
        text + "\n"
    }
}
