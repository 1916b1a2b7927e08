//! The words around a board: whose turn it is, the players, values, reasons and keys.

use claimeven::coach::Reasons;
use claimeven::{Analysis, BoardKind, MoveValue, Outcome, Player};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::scene::tone;
use super::{accent, colour, piece};
use crate::commands::play::app::App;
use crate::commands::play::session::Session;
use crate::commands::play::table::Table;
use crate::commands::review::{why, words};
use crate::report::counted;
use crate::report::text::open_chances;

const MOST_VALUES: usize = 7;
const MOST_EARNINGS: usize = 3;
const MOST_TEXT: usize = 64;

/// One line: why a key did nothing, or else the result, or whose turn it is.
pub fn status(app: &App, table: &Table) -> Line<'static> {
    let session = &table.session;
    let Some(mover) = session.mover() else {
        let result = session.result().filter(|_| app.frames.is_empty()).map(|result| format!(" {result} "));
        let notice = table.notice.as_ref().map_or(String::new(), |notice| format!(" {notice}"));
        return vec![result.unwrap_or_default().bold().reversed(), notice.into()].into();
    };
    let name = session.name(mover);
    let text = match table.thinking_time() {
        _ if table.notice.is_some() => return Line::from(table.notice.clone().unwrap_or_default()).bold(),
        _ if table.is_paused() => format!("Paused, with {name} to move"),
        Some(time) => format!("{name} is thinking… {} ms", time.as_millis()),
        None if !session.is_humans_turn() => format!("{name} is thinking…"),
        None if session.you().is_some() => format!("Your move: {}", aim(app, session)),
        None => format!("{name} to move: {}", aim(app, session)),
    };
    vec![piece(mover), format!(" {text}").into()].into()
}

/// What Enter would do.
fn aim(app: &App, session: &Session) -> String {
    let (position, number) = (session.position(), app.cursor.across + 1);
    match position.rules().info().board {
        BoardKind::Grid if app.cursor.along == 1 => format!("pop from column {number}"),
        BoardKind::Cube => format!("peg {}", app.cursor.name(position)),
        BoardKind::Pits => format!("sow pit {number}"),
        BoardKind::Heaps => format!("take {} from heap {number}", app.cursor.along + 1),
        _ => format!("drop into column {number}"),
    }
}

/// The panel, with what matters most first.
pub fn lines(app: &App, table: &Table) -> Vec<Line<'static>> {
    let (session, position) = (&table.session, table.session.position());
    let mut lines: Vec<_> = [Player::First, Player::Second].map(|player| seat(session, player)).into();
    lines.extend(earnings(session));
    let searching = (table.is_analyzing() && !table.wants_values).then(|| "Looking for the best move…".to_owned());
    lines.extend(table.advice().or(searching).map(|text| Line::styled(text, accent())));
    lines.push(Line::default());
    if let Some(reasons) = app.reasons.as_ref().filter(|_| session.mover().is_some()) {
        lines.extend(why(table, reasons));
        lines.push(Line::default());
    }
    if let Some(analysis) = table.analysis().filter(|_| table.wants_values) {
        lines.push(vec!["Values".bold(), if table.is_analyzing() { ", still searching…" } else { "" }.into()].into());
        lines.extend(values(analysis, &app.cursor.name(position)));
        lines.push(Line::default());
    }
    if !position.history().is_empty() {
        // The end of the game's text, which is all ASCII.
        let text = position.to_string();
        let hidden = text.len().saturating_sub(MOST_TEXT);
        let moves = format!(" {}{}", if hidden > 0 { "…" } else { "" }, &text[hidden..]);
        lines.push(vec!["Moves".bold(), moves.into()].into());
    }
    lines
}

/// The reason for a win, with its board if that is not the present one. Until one is known, it shows the threats and
/// the like.
fn why(table: &Table, reasons: &Reasons) -> Vec<Line<'static>> {
    let Some(found) = table.why().flatten() else {
        let state = table.why().map_or("Looking for a win to explain…", |_| why::no_reason(table.session.position()));
        let sentences = words::reasons(reasons).into_iter().chain([state.to_owned()]);
        return ["Why".bold().into()].into_iter().chain(sentences.map(Line::from)).collect();
    };
    let mut lines: Vec<_> = why::sentences(&why::lead(found), found).into_iter().map(Line::from).collect();
    lines[0] = lines[0].clone().bold();
    if !found.line.is_empty() {
        // The panel trims spaces at the start of a line, so the board gets no-break ones.
        lines.extend(found.diagram().lines().map(|row| Line::from(row.replace(' ', "\u{a0}"))));
    }
    lines
}

/// The extra turns and the capture of the side that moved last, in Kalah.
fn earnings(session: &Session) -> Vec<Line<'static>> {
    let run = session.turns().chunk_by(|one, next| one.player == next.player).next_back().unwrap_or_default();
    let latest = run[run.len().saturating_sub(MOST_EARNINGS)..].iter().filter_map(|turn| turn.earned);
    latest
        .map(|earned| Line::styled(words::earned(session.position().rules(), &earned), colour(earned.player)))
        .collect()
}

/// Who plays a side, his last move, and the time that it took.
fn seat(session: &Session, player: Player) -> Line<'static> {
    let who = if session.you() == Some(player) { "you".to_owned() } else { session.seat(player).to_string() };
    let last = session.turns().iter().rfind(|turn| turn.player == player);
    let last = last.map_or(String::new(), |turn| format!(": {}{}", turn.played, turn.timing()));
    let name = Span::styled(format!(" {}", session.name(player)), colour(player).bold());
    vec![piece(player), name, format!(" ({}){last}", who.replace("level:", "level ")).into()].into()
}

/// Every move if there are few, and otherwise the best ones and the `chosen` one. Below them are that move's chances.
fn values(analysis: &Analysis, chosen: &str) -> Vec<Line<'static>> {
    let rules = analysis.solution.position.rules();
    let is_chosen = |entry: &MoveValue| entry.played.to_string() == chosen;
    let mut moves = analysis.moves.clone();
    if moves.len() > MOST_VALUES {
        let advantage = |entry: &MoveValue| claimeven::coach::Point::new(rules, Player::First, entry.value).advantage;
        moves.sort_by(|one, other| advantage(other).total_cmp(&advantage(one)));
        if let Some(index) = moves.iter().position(is_chosen).filter(|&index| index >= MOST_VALUES) {
            moves[MOST_VALUES - 1..=index].rotate_right(1);
        }
    }
    let rest = moves.split_off(moves.len().min(MOST_VALUES));
    let line = |entry: &MoveValue| {
        let name = format!("{}{:<2} ", if is_chosen(entry) { "▶" } else { " " }, entry.played);
        Line::from(vec![name.into(), Span::styled(words::value(rules, entry.value), tone(entry.value))])
    };
    let all_lose = rest.iter().all(|entry| entry.value.outcome() == Some(Outcome::Loss));
    let more = format!(" and {}{}", counted(rest.len() as u64, "other"), if all_lose { ", losing" } else { "" });
    let chances = moves.iter().find(|entry| is_chosen(entry)).and_then(|entry| open_chances(entry.value));
    let notes = [(!rest.is_empty()).then_some(more), chances.map(|chances| format!("▶ {chances}"))];
    moves.iter().map(line).chain(notes.into_iter().flatten().map(|note| note.dim().into())).collect()
}

/// The keys that matter now. The first are kept where there is no room for all.
pub fn keys(table: &Table) -> Vec<(&'static str, &'static str)> {
    let session = &table.session;
    let mut keys = vec![("?", "help"), ("q", "quit")];
    if session.mover().is_none() {
        keys.extend([
            ("e", "review"),
            ("n", "rematch"),
            ("x", "rematch with sides swapped"),
            ("u", "undo"),
            ("m", "menu"),
        ]);
        return keys;
    }
    if session.has_human() {
        keys.extend_from_slice(match session.position().rules().info().board {
            BoardKind::Grid if session.position().parse_move("draw").is_ok() => {
                &[("←→", "column"), ("d", "claim a draw")]
            }
            BoardKind::Grid if session.position().rules().info().has_pops => &[("←→", "column"), ("↑↓", "drop or pop")],
            BoardKind::Cube => &[("←↑↓→", "peg")],
            BoardKind::Pits => &[("←→", "pit")],
            BoardKind::Heaps => &[("↑↓", "heap"), ("←→", "how many")],
            _ => &[("←→", "column")],
        });
        keys.extend(session.position().parse_move("swap").is_ok().then_some(("t", "swap: take over")));
        keys.extend([("Enter", "play"), ("h", "hint"), ("g", "play the best")]);
    } else {
        keys.extend([("p", if table.is_paused() { "go on" } else { "pause" }), ("s", "step")]);
    }
    keys.extend([("u", "undo"), ("r", "redo"), ("v", "values"), ("w", "why"), ("n", "new game"), ("m", "menu")]);
    keys
}
