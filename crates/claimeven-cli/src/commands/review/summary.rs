//! One report on many games, as text or as a table.

use anstyle::Style;
use claimeven::coach::{Direction, Habit, Kept, Summary};
use claimeven::players::Phase;

use super::words;
use crate::report::text::heading as heading_of;
use crate::report::{aligned, counted, csv};
use crate::terminal::painted;

/// The width of a bar for 100%.
const BAR: f64 = 25.0;
/// How many repeated mistakes are listed.
const MOST_HABITS: usize = 5;

/// `practice` is the command that makes puzzles of the mistakes, if the games are in a file.
pub fn text(summary: &Summary, practice: Option<&str>) -> String {
    let mut parts = vec![overview(summary)];
    if summary.kept.moves > 0 {
        let stages = summary.stages.iter().map(|stage| rate_row(phase_name(stage.phase).to_owned(), stage.kept));
        parts.push(heading("Moves that kept the result, by stage") + &aligned(&Vec::from_iter(stages), 2));
        parts.push(heading("Over time") + &trend(summary));
    }
    if !summary.mistakes.is_empty() {
        parts.push(heading("Mistakes by theme") + &themes(summary));
        parts.push(heading("Positions that went wrong more than once") + &habits(&summary.repeated));
        parts.extend(practice.map(|command| heading("To practise") + &exercises(summary, command)));
    }
    parts.join("\n")
}

fn heading(title: &str) -> String {
    painted(title, Style::new().bold()) + "\n"
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Opening => "Opening",
        Phase::Middle => "Middle game",
        Phase::End => "Ending",
    }
}

fn overview(summary: &Summary) -> String {
    let Summary { games, won, drawn, lost, kept, unproven, .. } = *summary;
    let results =
        if won + drawn + lost > 0 { format!(": {won} won, {drawn} drawn, {lost} lost") } else { String::new() };
    let mut text = format!("{}{results}.\n", counted(games as u64, "game"));
    text += &match kept.rate() {
        Some(rate) => format!(
            "Of {} in won or drawn positions, {:.0}% kept the result.\n",
            counted(kept.moves, "move"),
            100.0 * rate
        ),
        None => "No move was made in a position that is proven won or drawn.\n".to_owned(),
    };
    if unproven > 0 {
        text +=
            &format!("Left out, for want of a proof: {}. A longer --time proves more.\n", counted(unproven, "move"));
    }
    text
}

fn rate_row(name: String, kept: Kept) -> Vec<String> {
    let filled = (BAR * kept.rate().unwrap_or(0.0)).round() as usize;
    let bar = "█".repeat(filled) + &"·".repeat(BAR as usize - filled);
    let percent = kept.rate().map_or("-".to_owned(), |rate| format!("{:.0}%", 100.0 * rate));
    vec![format!("  {name}"), bar, percent, format!("{} of {}", kept.kept, kept.moves)]
}

fn trend(summary: &Summary) -> String {
    let rows = summary
        .trend
        .iter()
        .map(|period| rate_row(format!("Games {} to {}", period.games[0], period.games[1]), period.kept));
    let verdict = match summary.direction {
        Some(Direction::Improving) => "Improving: the later half of the games is clearly better than the earlier.",
        Some(Direction::Declining) => "Declining: the later half of the games is clearly worse than the earlier.",
        Some(Direction::Unclear) => {
            "No clear change: the two halves of the games differ no more than chance would make them."
        }
        None => "That takes six games or more.",
    };
    format!("{}  {verdict}\n", aligned(&Vec::from_iter(rows), 2))
}

fn themes(summary: &Summary) -> String {
    let mut rows = vec![["  Theme", "Allowed it", "Missed it"].map(str::to_owned).to_vec()];
    rows.extend(
        summary.themes.iter().map(|it| vec![format!("  {}", it.title), it.allowed.to_string(), it.missed.to_string()]),
    );
    let unexplained = summary.mistakes.iter().filter(|mistake| mistake.kind.is_none()).count() as u64;
    let rest = if unexplained > 0 {
        format!("  No reason was found in time for {}.\n", counted(unexplained, "mistake"))
    } else {
        String::new()
    };
    aligned(&rows, 1) + &rest
}

fn habits(habits: &[Habit]) -> String {
    let line = |Habit { latest, times, reached, tried, .. }: &Habit| {
        let (tried, better, outcome) = (words::list(tried, "or"), latest.better, latest.outcome);
        let place = heading_of(&latest.position).pop().unwrap_or_default();
        format!("  {place}: {tried} was played {times} times of {reached}, but {better} keeps the {outcome}.\n")
    };
    let rest = match habits.len() {
        0 => "  None.\n".to_owned(),
        count if count > MOST_HABITS => format!("  And {} more.\n", count - MOST_HABITS),
        _ => String::new(),
    };
    habits.iter().take(MOST_HABITS).map(line).collect::<String>() + &rest
}

fn exercises(summary: &Summary, command: &str) -> String {
    let rate = |kept: Kept| kept.rate().unwrap_or(1.0);
    let weakest = summary.stages.iter().min_by(|one, other| rate(one.kept).total_cmp(&rate(other.kept)));
    let mut rows = vec![("Every mistake", String::new())];
    rows.extend(summary.themes.first().map(|theme| ("The commonest theme", format!(" --kind {}", theme.kind))));
    rows.extend(weakest.map(|stage| ("The weakest stage", format!(" --phase {}", words::tag(stage.phase)))));
    rows.extend(summary.repeated.first().map(|_| ("What you repeat", " --repeated".to_owned())));
    aligned(
        &Vec::from_iter(rows.into_iter().map(|(name, flags)| vec![format!("  {name}"), format!("{command}{flags}")])),
        2,
    )
}

/// A row for each finding. `count` is of the moves that kept the result, or of mistakes.
pub fn table(summary: &Summary) -> String {
    let row = |finding: &str, name: String, count: usize, of: u64| {
        csv::row([finding.to_owned(), name, count.to_string(), of.to_string()])
    };
    let kept = |finding, name, kept: Kept| row(finding, name, kept.kept as usize, kept.moves);
    let mistakes = summary.mistakes.len() as u64;
    let mut rows = vec![csv::row(["finding", "name", "count", "of"]), kept("kept", "all".to_owned(), summary.kept)];
    rows.extend(summary.stages.iter().map(|stage| kept("kept", words::tag(stage.phase), stage.kept)));
    rows.extend(
        summary.trend.iter().map(|it| kept("kept", format!("games {} to {}", it.games[0], it.games[1]), it.kept)),
    );
    for theme in &summary.themes {
        rows.push(row("allowed", theme.kind.to_string(), theme.allowed, mistakes));
        rows.push(row("missed", theme.kind.to_string(), theme.missed, mistakes));
    }
    rows.extend(
        summary
            .repeated
            .iter()
            .map(|it| row("repeated", csv::position(&it.latest.position), it.times, it.reached as u64)),
    );
    rows.concat()
}
