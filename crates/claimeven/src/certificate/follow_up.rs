//! Finds the witness of a follow-up: which columns the defender shifts, and which loose cells he pairs.
//!
//! `docs/certificates.md` states the rule. The solver has a faster form of it, which keeps no witness.

use claimeven_core::bits::{Bits, Word};

use super::frame::{Frame, cells_of, win_leaving};
use super::witness::Witness;

impl Frame {
    /// A short witness that the attacker, who is to move, scores `at_most` this. `threats` are the defender's.
    pub fn follow_up(&self, defender: u128, empty: u128, threats: u128, at_most: i32) -> Option<Witness> {
        let playable = self.playable(empty);
        let stops = threats & !self.upper & !playable;
        let shiftable = || (0..).zip(&self.columns).filter(|&(_, column)| column & stops != 0);
        // Each shift changes the number of loose cells by one, and that has to be even.
        let attempt = |shifted: &[(u32, &u128)]| {
            let upper = shifted.iter().fold(self.upper, |upper, (_, column)| upper ^ *column) & empty;
            let pairs = self.pairs(defender, empty, upper & !playable, upper & playable, threats, at_most)?;
            Some(Witness { columns: shifted.iter().map(|&(index, _)| index).collect(), pairs, claims: None })
        };
        if (self.upper & playable).count_ones() % 2 == 1 {
            return shiftable().find_map(|one| attempt(&[one]));
        }
        attempt(&[]).or_else(|| {
            shiftable()
                .find_map(|one| shiftable().filter(|other| other.0 > one.0).find_map(|other| attempt(&[one, other])))
        })
    }

    /// The pairs of `loose` cells with which claiming these cells is enough.
    fn pairs(
        &self,
        defender: u128,
        empty: u128,
        claimed: u128,
        loose: u128,
        threats: u128,
        at_most: i32,
    ) -> Option<Vec<[u32; 2]>> {
        let held = defender | claimed;
        let own: Vec<u128> = self.lines.iter().filter(|&line| line & !held == 0).map(|line| line & empty).collect();
        if at_most < 0 && (own.is_empty() || (at_most < -1 && -self.win(&own, threats & claimed) > at_most)) {
            return None;
        }
        let mut open = Vec::new();
        for (&line, &beneath) in self.lines.iter().zip(&self.beneath).filter(|&(line, _)| line & held == 0) {
            let is_soon = win_leaving((empty & !(line | beneath)).count_ones() as i32) > at_most;
            if is_soon && own.iter().all(|own| own & !beneath != 0) {
                if !(line & loose).several() {
                    return None;
                }
                open.push(line);
            }
        }
        self.split(&open, loose)
    }

    /// The least that the defender's win scores, given the empty cells of his lines and his claimed threats.
    fn win(&self, own: &[u128], stops: u128) -> i32 {
        let above = |cell: u128| (self.rows - 1 - cell.ilog2() % (self.rows + 1)) as i32;
        let stops = self.columns.iter().map(|column| (column & stops).lowest()).filter(|&stop| stop != 0);
        let frozen: i32 = stops.map(|stop| above(stop) + 2).sum();
        win_leaving(own.iter().filter_map(|&cells| cells_of(cells).map(above).min()).fold(frozen - 2, i32::max))
    }

    /// Pairs of `loose` cells such that each of `lines` holds both cells of one.
    fn split(&self, lines: &[u128], loose: u128) -> Option<Vec<[u32; 2]>> {
        let Some(line) = lines.first() else { return Some(Vec::new()) };
        let cells = cells_of(line & loose);
        let mut choices =
            cells.clone().flat_map(|one| cells.clone().filter(move |&it| it > one).map(move |it| [one, it]));
        choices.find_map(|cells| {
            let pair = cells[0] | cells[1];
            let rest: Vec<u128> = lines.iter().copied().filter(|line| line & pair != pair).collect();
            let mut pairs = self.split(&rest, loose ^ pair)?;
            pairs.push(cells.map(|cell| self.column_of(cell)));
            Some(pairs)
        })
    }
}
