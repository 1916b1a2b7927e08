//! `repertoire --drill`: asks for the moves of one line after another, and saves each answer.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use claimeven::coach;
use claimeven::repertoire::{Deck, Prompt, Repertoire};
use claimeven::{Engine, Move};

use crate::commands::review::{self, why, words};
use crate::flags::Shared;
use crate::report::text::{beside, heading, status};
use crate::{interrupt, terminal};

pub fn run(shared: &Shared, engine: &Engine, repertoire: &Repertoire, mut deck: Deck, path: &Path) -> Result<()> {
    // Saving first shows a file that cannot be written before any answer is lost.
    deck.save(path)?;
    terminal::print("Type each move. With ? you are shown it, and quit ends the drill.\n");
    'lines: while let Some(line) = repertoire.next_line(&deck, now()) {
        terminal::print(&format!("\n{}", standing(repertoire, &deck)));
        for prompt in &line.prompts {
            let Some(recalled) = ask(shared, engine, prompt)? else { break 'lines };
            deck.answer(&prompt.position, prompt.played, recalled, now());
            deck.save(path)?;
        }
    }
    terminal::print(&format!("\n{}", standing(repertoire, &deck)));
    Ok(())
}

/// Milliseconds since 1970.
fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

fn standing(repertoire: &Repertoire, deck: &Deck) -> String {
    let mastery = repertoire.mastery(deck, now());
    let due = match mastery.next_due.filter(|_| mastery.known == mastery.positions) {
        Some(due) => {
            let hours = Duration::from_hours(due.saturating_sub(now()).div_ceil(3_600_000));
            format!("The next is due in {}", humantime::format_duration(hours))
        }
        None => format!("Due now: {}", mastery.due),
    };
    let (known, all, percent) = (mastery.known, mastery.positions, (100.0 * mastery.coverage + 1e-6).floor());
    format!("You know {known} of {all} positions, which cover {percent}% of likely games. {due}.\n")
}

/// Whether the move was recalled, or `None` if the drill is over.
fn ask(shared: &Shared, engine: &Engine, prompt: &Prompt) -> Result<Option<bool>> {
    let Prompt { position, played, right, new, rule, .. } = prompt;
    let mut facts = heading(position);
    facts.push(status(position));
    facts.extend(new.then(|| format!("This is new. The move is {played}.")));
    terminal::print(&format!("\n{}", beside(&position.diagram(), &facts)));
    let mut recalled = !new;
    loop {
        let Some(line) = crate::prompt::read_line(words::side(position.rules(), position.mover()))? else {
            return Ok(None);
        };
        match (line.as_str(), position.parse_move(&line)) {
            _ if interrupt::switch().is_cancelled() => return Ok(None),
            ("quit" | "q" | "exit", _) => return Ok(None),
            ("", _) => continue,
            ("?", _) => {}
            (_, Ok(answer)) if right.contains(&answer) => break,
            (_, Ok(answer)) => terminal::print(&correction(shared, engine, prompt, answer)?),
            (_, Err(error)) => {
                terminal::error(error);
                continue;
            }
        }
        recalled = false;
        terminal::print(&format!("The move is {played}.\n"));
    }
    let rule = rule.map_or(String::new(), |rule| {
        format!(" From here it wins by a rule: {}.", rule.title().to_string().to_lowercase())
    });
    terminal::print(&format!("Right.{rule}\n"));
    Ok(Some(recalled))
}

/// What is wrong with another move than the repertoire's.
fn correction(shared: &Shared, engine: &Engine, prompt: &Prompt, answer: Move) -> Result<String> {
    let (game, limits) = (prompt.position.play(answer)?, shared.quiet_limits().time(review::TIME));
    let judgement = coach::review_move(engine, &game, prompt.position.history().len(), &limits)?;
    let value = words::value(game.rules(), judgement.value);
    Ok(match (&judgement.why, judgement.verdict) {
        (Some(reason), _) => format!("{answer} {value}.\n{}", why::at_turning_point(&judgement, reason)),
        (None, coach::Verdict::OutcomeChanging) => format!("{answer} {value}.\n"),
        (None, _) => format!("{answer} {value}, but it is not the move of the repertoire.\n"),
    })
}
