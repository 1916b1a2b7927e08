//! `learn --naive`

use std::time::Instant;

use anyhow::{Context, Result};
use claimeven::players::{NaiveLearner, NaiveMark};
use serde::Serialize;

use super::{Args, BATCH, POINTS, SAVE_EVERY};
use crate::flags::{Format, Shared};
use crate::report::{self, counted};
use crate::{Verdict, interrupt, terminal};

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let began = Instant::now();
    let stored = args.memory_file.as_ref().map(|path| NaiveLearner::load(shared.game.as_ref(), path)).transpose()?;
    let blank = || NaiveLearner::new(&shared.game.clone().map_or_else(|| "nim".parse(), Ok)?);
    let mut learner = stored.flatten().map_or_else(blank, Ok)?;
    if let Some(path) = args.memory_file.as_ref().filter(|_| args.list) {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        list(shared.format, &learner);
        return Ok(Verdict::Fine);
    }
    let save = |learner: &mut NaiveLearner| args.memory_file.iter().try_for_each(|path| learner.save(path));
    // A file that cannot be written should be found out before the work.
    if args.games > 0 {
        save(&mut learner)?;
    }
    let opponent = args.opponent.unwrap_or_default();
    let mut mark = learner.mark();
    if shared.format == Format::Text {
        let columns = "     games   records     false  mistakes  resigns at once";
        terminal::print(&format!(
            "{}: the naive learner against {opponent}\n\n{columns}\n",
            learner.rules().description()
        ));
    }
    print(shared.format, mark);

    let goes_on = || !interrupt::switch().is_cancelled() && shared.time.is_none_or(|time| began.elapsed() < time);
    let every = args.every.unwrap_or(args.games.div_ceil(POINTS));
    let mut games = 0;
    let mut saved = Instant::now();
    while games < args.games && goes_on() {
        let batch = BATCH.min(every - games % every).min(args.games - games);
        learner.train(opponent, batch, shared.seed());
        games += batch;
        let is_last = games == args.games || !goes_on();
        if is_last || saved.elapsed() >= SAVE_EVERY {
            save(&mut learner)?;
            saved = Instant::now();
            super::show_games(games, args);
        }
        if is_last || games % every == 0 {
            mark = learner.mark();
            print(shared.format, mark);
        }
    }
    if games > mark.games {
        save(&mut learner)?;
    }
    if shared.format == Format::Text {
        terminal::print(&summary(mark));
    }
    Ok(Verdict::Fine)
}

fn print(format: Format, mark: NaiveMark) {
    let NaiveMark { games, records, false_records, mistakes, .. } = mark;
    terminal::print(&match format {
        Format::Text => {
            let seats = [(mark.resigns_as_first, "as first"), (mark.resigns_as_second > 0, "as second")];
            let seats: Vec<_> = seats.into_iter().filter(|seat| seat.0).map(|seat| seat.1).collect();
            let row = format!("{games:>10}{records:>10}{false_records:>10}{mistakes:>10}  {}", seats.join(" and "));
            row.trim_end().to_owned() + "\n"
        }
        Format::Csv => report::csv::table(&[mark]).split_inclusive('\n').skip(usize::from(games > 0)).collect(),
        Format::Json => report::json::line(&mark),
    });
}

fn summary(mark: NaiveMark) -> String {
    let first = if mark.resigns_as_first { "resigns" } else { "does not resign" };
    let second = match mark.resigns_as_second {
        0 => "no first move makes it resign at once".to_owned(),
        moves => format!("it resigns at once after {}", counted(moves, "first move")),
    };
    format!(
        "\nAs the first player it {first} before the first move. As the second, {second}.\n\
         It could throw away {} of {}.\n\
         Its {} are beliefs and not proven lessons, and {} of them blame a move that wins.\n",
        mark.mistakes,
        counted(mark.won_positions, "won position"),
        counted(mark.records, "record"),
        mark.false_records,
    )
}

fn list(format: Format, learner: &NaiveLearner) {
    #[derive(Serialize)]
    struct BlamedMove<'a> {
        position: &'a str,
        blamed: &'a str,
        proven: bool,
    }
    let records = learner.records();
    let rows = records
        .iter()
        .flat_map(|(position, moves)| moves.iter().map(move |blamed| BlamedMove { position, blamed, proven: false }));
    let rows: Vec<_> = rows.collect();
    report::print(format, &rows, || {
        let cells = [["position", "blamed"]].into_iter().chain(rows.iter().map(|row| [row.position, row.blamed]));
        let table = report::aligned(&Vec::from_iter(cells.map(|cells| cells.map(str::to_owned).to_vec())), 2);
        format!("{}: {}, none proven\n\n{table}", learner.rules().description(), counted(rows.len() as u64, "record"))
    });
}
