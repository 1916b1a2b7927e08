//! `match`

pub mod entrant;
pub mod listing;
mod round_robin;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use claimeven::players::{Chooser, Ending, Entrant, Match, Record, Standing};
use claimeven::{Engine, Outcome};
use serde::Serialize;

use crate::flags::{Format, Shared};
use crate::report::{self, counted};
use crate::{Verdict, terminal};
use entrant::EngineArgs;
use listing::Listing;

const EXAMPLES: &str = "\
Examples:
  claimeven match level:6 level:5
  claimeven match alpha-beta:eval=groups,two=6 alpha-beta:eval=groups --games 400
  claimeven match level:4 level:5 pvs:4 mcts:simulations=500
  claimeven match \"ugi:./my-engine\" level:8 --time 100ms";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", entrant::HELP))]
pub struct Args {
    /// The player whose result is reported
    player: String,
    /// Its opponent
    opponent: String,
    /// More players: each then meets every other, and all are rated together
    #[arg(value_name = "PLAYER")]
    more: Vec<String>,
    /// The number of games between two players; each opening is played twice, with the sides swapped
    #[arg(long, short = 'n', value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: u64,
    /// The random moves in each opening [default: 4, or fewer in a short game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=200))]
    opening_plies: Option<u32>,
    /// Take the openings from this file, a position a line, or from standard input with -
    #[arg(long, short, visible_alias = "openings", value_name = "FILE", conflicts_with = "opening_plies")]
    input: Option<PathBuf>,
    #[command(flatten)]
    listing: Listing,
    /// Print every game too; CSV then holds the games alone
    #[arg(long)]
    each_game: bool,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let openings = args.input.as_ref().map(|path| args.listing.positions(shared, path)).transpose()?;
    let rules = openings.as_ref().map_or_else(|| shared.rules(), |openings| openings[0].rules().clone());
    let shared = &shared.with_rules(&rules);
    let texts = [&args.player, &args.opponent].into_iter().chain(&args.more);
    let mut entrants =
        (1..).zip(texts).map(|(place, text)| args.engines.entrant(&rules, text, place)).collect::<Result<Vec<_>>>()?;
    args.engines.check_places(entrants.len())?;
    let mut contest = Match::new(&rules).games(args.games).seed(shared.seed());
    if let Some(opening_plies) = args.opening_plies {
        contest = contest.opening_plies(opening_plies);
    }
    if let Some(openings) = openings {
        contest = contest.openings(openings);
    }

    // With `--threads`, the user says how many copies of another program may run.
    let may_be_copied = |entrant: &Entrant| matches!(entrant, Entrant::External(_)) && shared.threads.is_some();
    let is_alone = entrants.iter().any(|entrant| entrant.plays_alone() && !may_be_copied(entrant));
    let tables = if is_alone { 1 } else { args.games.div_ceil(2).min(shared.resources().thread_count()? as u64) };
    let options = shared.options_beside(entrants.iter_mut().filter_map(Entrant::strategy), tables)?;
    let engine = Arc::new(Engine::new(&rules, options)?);
    // Every player is started before any game, so that a program that cannot start is reported at once.
    let copies = |entrant: &Entrant| (0..tables).map(|_| entrant.seat(&engine)).collect::<Result<Vec<_>, _>>();
    let (names, players) =
        (entrants.iter().map(Entrant::to_string).collect(), entrants.iter().map(copies).collect::<Result<_, _>>()?);
    let mut tournament = Tournament { shared, args, contest, names, players };
    if !args.more.is_empty() {
        return round_robin::run(&mut tournament);
    }

    let standing = tournament.play([0, 1], |record, names| game(shared.format, record, names))?;
    let names = [tournament.names[0].as_str(), &tournament.names[1]];
    let heading = PairingHeading { game: rules.to_string(), player: names[0], opponent: names[1] };
    terminal::print(&match shared.format {
        Format::Text => {
            let gap = if args.each_game { "\n" } else { "" };
            format!("{gap}{} against {}: {}\n{}", names[0], names[1], rules.description(), words(&standing, names))
        }
        Format::Json => report::json::line(&Joined { heading, body: standing }),
        Format::Csv if args.each_game => String::new(),
        Format::Csv => report::csv::table(&[(heading, standing)]),
    });
    Ok(Verdict::Fine)
}

/// The players of a match or a round robin, started and ready to play.
struct Tournament<'a> {
    shared: &'a Shared,
    args: &'a Args,
    contest: Match,
    names: Vec<String>,
    /// For each player, a copy for every table.
    players: Vec<Vec<Box<dyn Chooser>>>,
}

impl Tournament<'_> {
    /// Plays a `pair` of different players against each other. With `--each-game`, it prints every game as `written`.
    fn play(
        &mut self,
        pair: [usize; 2],
        mut written: impl FnMut(&Record, [&str; 2]) -> String + Send,
    ) -> Result<Standing> {
        let (names, args) = (pair.map(|index| self.names[index].as_str()), self.args);
        let [ones, others] = self.players.get_disjoint_mut(pair)?;
        let tables = ones.iter_mut().zip(others).map(|(one, other)| [&mut **one as &mut dyn Chooser, &mut **other]);
        let mut outcomes = [0_u64; 3];
        let mut last_game = None;
        let mut ever_differ = false;
        let show = |[lost, drawn, won]: [u64; 3]| {
            let (played, games) = (lost + drawn + won, args.games.next_multiple_of(2));
            terminal::show(format!(
                "{} against {}, {played} of {games} games: +{won} ={drawn} -{lost}",
                names[0], names[1]
            ));
        };
        show(outcomes);
        let limits = self.shared.limits("thinking");
        let standing = self.contest.run_at(tables.collect(), &limits, |record| {
            if let Some(reason) = &record.reason {
                let loser = names[usize::from(record.outcome() == Outcome::Win)];
                terminal::note(format_args!(
                    "game {}: {loser} forfeits at {}: {reason}",
                    record.number, record.position
                ));
            }
            if args.each_game {
                terminal::print(&written(record, names));
            }
            let twin = last_game.replace(record.position.clone()).filter(|_| record.number % 2 == 0);
            ever_differ |= record.reason.is_some() || twin.is_some_and(|twin| twin != record.position);
            outcomes[record.outcome() as usize] += 1;
            show(outcomes);
        })?;
        if standing.games > 2 && !ever_differ {
            let players = if args.more.is_empty() { "the two players".to_owned() } else { names.join(" and ") };
            terminal::note(format_args!("{players} made the same move in every position that they met"));
        }
        Ok(standing)
    }
}

#[derive(Serialize)]
struct PairingHeading<'a> {
    game: String,
    player: &'a str,
    opponent: &'a str,
}

/// Two flat records as one object of JSON.
#[derive(Serialize)]
struct Joined<A, B> {
    #[serde(flatten)]
    heading: A,
    #[serde(flatten)]
    body: B,
}

fn game(format: Format, record: &Record, names: [&str; 2]) -> String {
    #[derive(Serialize)]
    struct Rules {
        game: String,
    }
    let rules = Rules { game: record.position.rules().to_string() };
    match format {
        Format::Json => report::json::line(&Joined { heading: rules, body: record }),
        Format::Csv => {
            let table = report::csv::table(&[(record, rules)]);
            table.split_inclusive('\n').skip(usize::from(record.number > 1)).collect()
        }
        Format::Text => {
            let how = match record.ending {
                Ending::Resigned(_) => " by resignation",
                Ending::Forfeited(_) => " by forfeit",
                Ending::TooLong => " by length",
                _ => "",
            };
            let (number, outcome, side) = (record.number, record.outcome(), record.side);
            format!("{number:>4}  {} plays {side:<6}  {outcome:<4}{how}  {}\n", names[0], record.position)
        }
    }
}

fn words(standing: &Standing, names: [&str; 2]) -> String {
    let Standing { games, wins, draws, losses, score, score_low, score_high, .. } = *standing;
    if games == 0 {
        return "No pair of games was finished.\n".to_owned();
    }
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let elo = |elo: Option<f64>, score: f64| match elo {
        Some(elo) => format!("{:+}", elo.round() as i64),
        None => if score > 0.5 { "+inf" } else { "-inf" }.to_owned(),
    };
    let mut lines = vec![
        format!("games  {games}: {wins} won, {draws} drawn, {losses} lost"),
        format!("score  {} (95% interval {} to {})", percent(score), percent(score_low), percent(score_high)),
        format!(
            "Elo    {} (95% interval {} to {})",
            elo(standing.elo, score),
            elo(standing.elo_low, score_low),
            elo(standing.elo_high, score_high)
        ),
    ];
    if standing.distinct_games < games {
        lines.push(format!(
            "{} of the games are distinct. An opening that always went the same way counts once.",
            standing.distinct_games
        ));
    }
    let forfeits = names.iter().zip([standing.forfeits, standing.opponent_forfeits]).filter(|(_, count)| *count > 0);
    lines.extend(forfeits.map(|(name, count)| format!("{name} forfeited {}.", counted(count, "game"))));
    let unproven = names.iter().zip([standing.unproven_moves, standing.opponent_unproven_moves]);
    lines.extend(unproven.filter(|(_, count)| *count > 0).map(|(name, count)| report::unproven_moves(name, count)));
    lines.push(if score_low > 0.5 || score_high < 0.5 {
        format!("{} is stronger.", names[usize::from(score < 0.5)])
    } else {
        "These games do not tell which is stronger. More games narrow the interval.".to_owned()
    });
    lines.join("\n") + "\n"
}
