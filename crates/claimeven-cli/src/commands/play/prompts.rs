//! The game as lines of text, for pipes and screen readers.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;
use claimeven::{Player, Position, Status};

use super::session::Session;
use super::table::{Action, Table};
use crate::commands::review::{text, why, words};
use crate::report::text::{beside, status};
use crate::{Verdict, interrupt, terminal};

/// With more moves than this, only those that do not lose are listed.
const MOST_VALUES: usize = 24;
/// After this long, a wait for the computer shows its progress.
const LONG_WAIT: Duration = Duration::from_secs(1);
const COMMANDS: &str = "\
  undo, redo   go back to your previous turn, or forward again
  hint, best   name the best move, or play it
  values, why  the value of every move; why the position is won
  review       judge every move so far, and find where the game was decided
  new, sides   start again, or start again on the other side
  quit
";

pub fn run(table: Table, values: bool) -> Result<Verdict> {
    let session = &table.session;
    let seat = |player| format!("{}: {}", session.name(player), session.seat(player));
    let rules = session.position().rules().description();
    terminal::print(&format!("{rules}\n{}, {}\n", seat(Player::First), seat(Player::Second)));
    if session.has_human() {
        terminal::print(&format!("Type {}, or help.\n", session.position().rules().info().move_hint));
    }
    let mut talk = Talk { table, shown: None, verdict: Verdict::Fine };
    talk.table.wants_values = values;
    let result = talk.converse();
    terminal::print(&farewell(&talk.table.session, false));
    // At a keyboard a refused line was simply typed again, so it does not count against the exit code.
    result.map(|()| if io::stdin().is_terminal() { Verdict::Fine } else { talk.verdict })
}

/// How to go on with each game of the session after leaving it.
pub fn farewell(session: &Session, with_board: bool) -> String {
    let earlier = (1..).zip(session.earlier());
    let mut text: String =
        earlier.map(|(number, game)| format!("\nEarlier game {number}\n{}", game.commands())).collect();
    if let Some(game) = session.record() {
        if with_board {
            let state = session.result().unwrap_or_else(|| status(&game.position));
            text += &format!("\n{}", beside(&game.position.diagram(), &[game.position.rules().description(), state]));
        }
        text += &format!("\n{}", game.commands());
    }
    text
}

struct Talk {
    table: Table,
    /// The game as it was last drawn.
    shown: Option<(Position, Status)>,
    verdict: Verdict,
}

impl Talk {
    fn converse(&mut self) -> Result<()> {
        loop {
            self.settle()?;
            if interrupt::switch().is_cancelled() {
                return Ok(());
            }
            self.show();
            if !self.table.session.has_human() {
                return Ok(());
            }
            let Some(line) = self.read()? else { return Ok(()) };
            let action = match line.as_str() {
                "quit" | "q" | "exit" => return Ok(()),
                "undo" | "u" => Action::Undo,
                "redo" | "r" => Action::Redo,
                "hint" => Action::Hint,
                "best" => Action::PlayBest,
                "review" => Action::Review,
                "new" | "rematch" => Action::NewGame,
                "sides" => Action::Swap,
                "swap" if !self.table.session.position().rules().has_swap() => Action::Swap,
                other => match self.answer(other)? {
                    Some(action) => action,
                    None => continue,
                },
            };
            let before = self.table.session.turns().len();
            match self.table.act(action) {
                Ok(()) if matches!(action, Action::Play(_)) => self.announce(before),
                Ok(()) => {}
                Err(refusal) => self.refuse(refusal),
            }
            if let Action::Hint = action {
                self.settle()?;
                if let Some(advice) = self.table.advice() {
                    terminal::print(&format!("{advice}\n"));
                }
            }
            if let Action::Review = action {
                self.settle()?;
                if let Some(review) = self.table.review() {
                    terminal::print(&text::review(review));
                }
                self.table.stop_review();
            }
        }
    }

    /// Answers a question, or reads a move.
    fn answer(&mut self, line: &str) -> Result<Option<Action>> {
        let position = self.table.session.position().clone();
        match line {
            "" => {}
            "help" | "?" => terminal::print(&format!("Type {}, or:\n{COMMANDS}", position.rules().info().move_hint)),
            "values" => {
                let wanted = std::mem::replace(&mut self.table.wants_values, true);
                self.settle()?;
                terminal::print(&self.values());
                self.table.wants_values = wanted;
            }
            "why" => {
                self.table.wants_why = true;
                self.settle()?;
                terminal::print(&why::of_position(&position, self.table.why().flatten()));
                self.table.wants_why = false;
            }
            name => match position.parse_move(name) {
                Ok(played) => return Ok(Some(Action::Play(played))),
                Err(error) => self.refuse(error.to_string()),
            },
        }
        Ok(None)
    }

    fn refuse(&mut self, cause: String) {
        terminal::error(cause);
        self.verdict = Verdict::Faulty;
    }

    /// Waits for the computer, and reports its moves.
    fn settle(&mut self) -> Result<()> {
        let began = Instant::now();
        while self.table.is_busy() && !interrupt::switch().is_cancelled() {
            let before = self.table.session.turns().len();
            self.table.advance(Duration::from_millis(20))?;
            self.announce(before);
            if began.elapsed() >= LONG_WAIT {
                terminal::show(match self.table.judged() {
                    0 => "thinking".to_owned(),
                    judged => format!("reviewing: {judged} of {before} moves"),
                });
            }
        }
        terminal::clear_progress();
        Ok(())
    }

    fn announce(&self, from: usize) {
        for turn in &self.table.session.turns()[from..] {
            let name = self.table.session.name(turn.player);
            terminal::print(&format!("{name} plays {}{}.\n", turn.played, turn.timing()));
            if let Some(earned) = &turn.earned {
                terminal::print(&format!("{}\n", words::earned(self.table.session.position().rules(), earned)));
            }
        }
    }

    /// Draws the game, if it has changed.
    fn show(&mut self) {
        let session = &self.table.session;
        let now = Some((session.position().clone(), session.status()));
        if self.shown != now {
            let state = session.result().unwrap_or_else(|| status(session.position()));
            let values = if self.table.wants_values { self.values() } else { String::new() };
            terminal::print(&format!("\n{}\n{state}\n{values}", beside(&session.position().diagram(), &[])));
            self.shown = now;
        }
        if let Some(notice) = self.table.notice.take() {
            terminal::print(&format!("{notice}\n"));
        }
    }

    fn values(&self) -> String {
        let (Some(analysis), rules) = (self.table.analysis(), self.table.session.position().rules()) else {
            return String::new();
        };
        let is_listed = |entry: &&claimeven::MoveValue| {
            analysis.moves.len() <= MOST_VALUES || entry.value.outcome() != Some(claimeven::Outcome::Loss)
        };
        let listed = analysis.moves.iter().filter(is_listed);
        let line = |entry: &claimeven::MoveValue| {
            format!("  {} {}\n", entry.played, words::value_and_chances(rules, entry.value))
        };
        let lines: Vec<_> = listed.map(line).collect();
        let hidden = analysis.moves.len() - lines.len();
        lines.concat() + &if hidden == 0 { String::new() } else { format!("  {hidden} moves lose\n") }
    }

    fn read(&self) -> Result<Option<String>> {
        let session = &self.table.session;
        let parting = farewell(session, false);
        let _say_when_stopped = interrupt::LastTask::new(move || terminal::print(&parting));
        crate::prompt::read_line(session.mover().map_or("review, new, undo or quit", |mover| session.name(mover)))
    }
}
