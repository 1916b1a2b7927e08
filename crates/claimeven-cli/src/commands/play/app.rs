//! The full screen's state, and what keys and the passing of time do to it.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use claimeven::coach::{self, Cell, Reasons};
use claimeven::{BoardKind, Layout, Move, Player, Position};
use ratatui::crossterm::event::KeyCode;

use super::cursor::{self, Cursor};
use super::menu::Menu;
use super::session::Setup;
use super::table::{Action, ComputerLimits, Table};
use crate::commands::review::text;

/// The time that one frame of an animation is shown for.
pub const TICK: Duration = Duration::from_millis(35);
/// The ticks for which a move stays on the screen before the computer's next: with a human playing, and without.
const REST: [u32; 2] = [6, 14];
/// The ticks for sowing one seed.
const SEED: usize = 4;
/// The most ticks for sowing a whole pit.
const SOWING: usize = 48;
const LINES_A_PAGE: isize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Menu,
    Game,
    Help,
    /// With so many of its lines scrolled off the top.
    Review(usize),
    Closed,
}

pub struct App {
    pub page: Page,
    pub menu: Menu,
    pub table: Option<Table>,
    pub cursor: Cursor,
    /// The position's reasons, while they are switched on.
    pub reasons: Option<Reasons>,
    /// The boards still to show of the last move.
    pub frames: VecDeque<Layout>,
    computer: ComputerLimits,
    animates: bool,
    rest: u32,
}

impl App {
    pub fn new(menu: Menu, computer: ComputerLimits, animates: bool) -> Self {
        let (cursor, frames) = (Cursor { across: 0, along: 0 }, VecDeque::new());
        Self { page: Page::Menu, menu, table: None, cursor, reasons: None, frames, computer, animates, rest: 0 }
    }

    pub fn start(&mut self, setup: Setup) -> Result<()> {
        let (cursor, mut table) = (Cursor::new(&setup.start), Table::new(setup, &self.computer)?);
        table.wants_values = self.menu.values;
        table.wants_why = self.reasons.is_some();
        if let Some(older) = &self.table {
            table.session.inherit(&older.session);
        }
        self.computer.seed = self.computer.seed.wrapping_add(2);
        (self.cursor, self.table, self.page) = (cursor, Some(table), Page::Game);
        self.refresh();
        Ok(())
    }

    /// Whether the screen may change without a key.
    pub fn is_busy(&self) -> bool {
        self.is_at_table() && (!self.frames.is_empty() || self.table.as_ref().is_some_and(Table::is_busy))
    }

    fn is_at_table(&self) -> bool {
        matches!(self.page, Page::Game | Page::Review(_))
    }

    /// The lines of the review, once it is done.
    pub fn review_lines(&self) -> Option<Vec<String>> {
        let review = self.table.as_ref()?.review()?;
        let painted = format!("{}\n{}", text::conclusion(review), text::details(review));
        Some(anstream::adapter::strip_str(&painted).to_string().lines().map(str::to_owned).collect())
    }

    /// The side whose pits are drawn below.
    pub fn bottom(&self) -> Player {
        self.table.as_ref().and_then(|table| table.session.you()).unwrap_or(Player::First)
    }

    /// Shows the next frame, or lets the computer go on.
    pub fn tick(&mut self) -> Result<()> {
        if !self.is_at_table() || self.frames.pop_front().is_some() {
            return Ok(());
        }
        self.rest = self.rest.saturating_sub(1);
        if self.rest > 0 { Ok(()) } else { self.change(true, |table| table.advance(Duration::ZERO)).unwrap_or(Ok(())) }
    }

    pub fn press(&mut self, key: KeyCode) {
        let is_typing = self.page == Page::Menu && self.menu.typing.is_some();
        let key = match key {
            KeyCode::Char(letter) if !is_typing => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        match (self.page, key) {
            _ if is_typing => self.menu.press(key),
            (_, KeyCode::Char('q')) => self.page = Page::Closed,
            (Page::Menu, KeyCode::Enter) => {
                self.menu.error = self.start(self.menu.setup()).err().map(|error| error.to_string());
            }
            (Page::Menu, KeyCode::Esc) | (Page::Help, _) if self.table.is_some() => self.page = Page::Game,
            (Page::Menu, _) => self.menu.press(key),
            (Page::Review(scrolled), _) => self.press_in_review(key, scrolled),
            (_, KeyCode::Char('m') | KeyCode::Esc) => self.page = Page::Menu,
            (_, KeyCode::Char('?') | KeyCode::F(1)) => self.page = Page::Help,
            _ => {
                let refusal = self.press_in_game(key).err();
                if let Some(table) = &mut self.table {
                    table.notice = refusal;
                }
            }
        }
    }

    fn press_in_review(&mut self, key: KeyCode, scrolled: usize) {
        let lines = match key {
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -LINES_A_PAGE,
            KeyCode::PageDown | KeyCode::Char(' ') => LINES_A_PAGE,
            KeyCode::Esc | KeyCode::Enter | KeyCode::Char('e') => {
                if let Some(table) = &mut self.table {
                    table.stop_review();
                }
                self.page = Page::Game;
                return;
            }
            _ => 0,
        };
        let last = self.review_lines().map_or(0, |lines| lines.len().saturating_sub(1));
        self.page = Page::Review(scrolled.saturating_add_signed(lines).min(last));
    }

    fn press_in_game(&mut self, key: KeyCode) -> Result<(), String> {
        let bottom = self.bottom();
        let Some(table) = &mut self.table else { return Ok(()) };
        let (position, mover) = (table.session.position().clone(), table.session.mover());
        let arrow = |direction| self.cursor.moved(&position, direction, mover.unwrap_or(bottom), bottom);
        let info = position.rules().info();
        match (key, info.board) {
            (KeyCode::Left, _) => self.cursor = arrow((-1, 0)),
            (KeyCode::Right, _) => self.cursor = arrow((1, 0)),
            (KeyCode::Up, _) => self.cursor = arrow((0, 1)),
            (KeyCode::Down, _) => self.cursor = arrow((0, -1)),
            (KeyCode::Enter | KeyCode::Char(' '), _) if mover.is_none() => {
                return Err("The game is over: n starts a rematch.".to_owned());
            }
            (KeyCode::Char(' '), _) if !table.session.has_human() => return self.act(Action::Pause),
            (KeyCode::Enter | KeyCode::Char(' '), _) => return self.play(&position, &self.cursor.name(&position)),
            (KeyCode::Char(digit @ '0'..='9'), _) => return self.pick(&position, digit),
            (KeyCode::Char(file @ 'a'..='d'), BoardKind::Cube) => self.cursor.across = file as usize - 'a' as usize,
            (KeyCode::Char('d'), _) if info.has_pops => return self.play(&position, "draw"),
            (KeyCode::Char('t'), _) if position.rules().has_swap() => return self.play(&position, "swap"),
            (KeyCode::Char('v'), _) => {
                table.wants_values ^= true;
                self.menu.values = table.wants_values;
            }
            (KeyCode::Char('w'), _) => {
                table.wants_why ^= true;
                self.reasons = table.wants_why.then(|| coach::reasons(&position));
            }
            (KeyCode::Char('u') | KeyCode::Backspace, _) => return self.act(Action::Undo),
            (KeyCode::Char('r'), _) => return self.act(Action::Redo),
            (KeyCode::Char('h'), _) => return self.act(Action::Hint).map(|()| self.point_at_hint()),
            (KeyCode::Char('g'), _) => return self.act(Action::PlayBest),
            (KeyCode::Char('e'), _) => return self.act(Action::Review).map(|()| self.page = Page::Review(0)),
            (KeyCode::Char('n'), _) => return self.act(Action::NewGame),
            (KeyCode::Char('x'), _) => return self.act(Action::Swap),
            (KeyCode::Char('p'), _) if info.has_pops && table.session.has_human() => self.cursor.along ^= 1,
            (KeyCode::Char('p'), _) => return self.act(Action::Pause),
            (KeyCode::Char('s'), _) => return self.act(Action::Step),
            _ => {}
        }
        Ok(())
    }

    /// A digit plays a column, a pit or a rank. In Nim it picks a heap, and the same digit again takes one more match.
    fn pick(&mut self, position: &Position, digit: char) -> Result<(), String> {
        let index = (digit as usize - '0' as usize + 9) % 10;
        let count = cursor::extent(position).0;
        if index >= count {
            return Err(format!("Choose from 1 to {count}."));
        }
        match position.rules().info().board {
            BoardKind::Cube => self.cursor.along = index,
            BoardKind::Heaps => {
                let more = Cursor { across: index, along: self.cursor.along + 1 };
                let goes_on = self.cursor.across == index && position.parse_move(&more.name(position)).is_ok();
                self.cursor = if goes_on { more } else { Cursor { along: 0, ..more } };
                return Ok(());
            }
            _ => self.cursor.across = index,
        }
        self.play(position, &self.cursor.name(position))
    }

    fn play(&mut self, position: &Position, name: &str) -> Result<(), String> {
        self.table.as_ref().map_or(Ok(()), Table::may_move)?;
        let played = position.parse_move(name).map_err(|error| {
            let cause = error.to_string();
            cause[..1].to_uppercase() + &cause[1..] + "."
        })?;
        self.act(Action::Play(played))?;
        // The next move is seldom another pop, or as many matches.
        if position.rules().info().board != BoardKind::Cube {
            self.cursor.along = 0;
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), String> {
        self.change(matches!(action, Action::Play(_)), |table| table.act(action)).unwrap_or(Ok(()))
    }

    /// Runs `work` on the table, and brings everything that is drawn up to date.
    fn change<T>(&mut self, may_move: bool, work: impl FnOnce(&mut Table) -> T) -> Option<T> {
        let table = self.table.as_mut()?;
        let (before, hint) = (table.session.position().clone(), table.hint());
        let result = work(table);
        let (session, has_new_hint) = (&table.session, table.hint() != hint);
        if *session.position() != before {
            let turn = session.turns().last().filter(|_| may_move && self.animates);
            let frames = turn.map(|turn| frames(&before, turn.played, turn.player)).unwrap_or_default();
            self.rest = if session.is_humans_turn() { 0 } else { REST[usize::from(!session.has_human())] };
            self.refresh();
            self.frames = frames;
        } else if has_new_hint {
            self.point_at_hint();
        }
        Some(result)
    }

    fn refresh(&mut self) {
        let Some(session) = self.table.as_ref().map(|table| &table.session) else { return };
        self.frames.clear();
        self.reasons = self.reasons.take().map(|_| coach::reasons(session.position()));
        self.cursor = session.mover().map_or(self.cursor, |mover| self.cursor.settled(session.position(), mover));
    }

    fn point_at_hint(&mut self) {
        let hinted = |table: &Table| Cursor::on(table.session.position(), &table.hint()?.to_string());
        self.cursor = self.table.as_ref().and_then(hinted).unwrap_or(self.cursor);
    }
}

/// The cell that a move fills, or that it pops.
pub fn cell_of(before: &Position, played: Move) -> Option<Cell> {
    let cursor = Cursor::on(before, &played.to_string())?;
    let height = |stack: &[Option<Player>]| stack.iter().flatten().count();
    let cell = match before.layout() {
        Layout::Grid { .. } if cursor.along == 1 => [cursor.across, 0],
        Layout::Grid { columns, .. } => [cursor.across, height(&columns[cursor.across])],
        Layout::Cube { pegs, .. } => {
            [4 * cursor.along + cursor.across, height(&pegs[4 * cursor.along + cursor.across])]
        }
        _ => return None,
    };
    Some(cell.map(|part| part as u32))
}

/// A disc on its way down, or seeds as they are sown.
fn frames(before: &Position, played: Move, player: Player) -> VecDeque<Layout> {
    if let (Layout::Grid { columns, .. }, Some([column, row])) = (before.layout(), cell_of(before, played)) {
        let (column, row) = (column as usize, row as usize);
        let with = |row: usize, disc| {
            let mut columns = columns.clone();
            columns[column][row] = disc;
            Layout::Grid { columns, winning: Vec::new() }
        };
        return match columns[column][row] {
            Some(_) => vec![with(row, None); SEED].into(),
            None => (row + 1..columns[column].len()).rev().map(|row| with(row, Some(player))).collect(),
        };
    }
    let sown = before.frames(played).unwrap_or_default();
    let ticks = (SOWING / sown.len().max(1)).clamp(1, SEED);
    sown.into_iter().flat_map(|layout| std::iter::repeat_n(layout, ticks)).collect()
}
