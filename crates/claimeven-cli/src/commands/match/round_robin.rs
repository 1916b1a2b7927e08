//! `match` with three or more players: each meets every other, and all are rated together.

use anyhow::Result;
use claimeven::players::{Rating, Record, Standing, pairings, ratings};
use serde::Serialize;

use super::{Joined, PairingHeading, Tournament, game};
use crate::flags::Format;
use crate::report::{self, counted, csv, json};
use crate::{Verdict, interrupt, terminal};

#[derive(Serialize)]
struct RankHeading<'a> {
    game: String,
    rank: usize,
    player: &'a str,
}

/// Each pairing is printed as soon as it is finished, and the ratings come last. CSV has room for only one kind of row.
pub fn run(tournament: &mut Tournament<'_>) -> Result<Verdict> {
    let format = tournament.shared.format;
    let rules = tournament.shared.rules();
    let mut results = Vec::new();
    let mut games = 0;
    if format == Format::Text {
        terminal::print(&format!("A round robin of {} players: {}\n\n", tournament.names.len(), rules.description()));
    }
    for pair in pairings(tournament.names.len()).take_while(|_| !interrupt::switch().is_cancelled()) {
        let written = |record: &Record, names: [&str; 2]| {
            games += 1;
            let heading = PairingHeading { game: rules.to_string(), player: names[0], opponent: names[1] };
            match format {
                Format::Text => game(format, record, names),
                Format::Json => json::line(&Joined { heading, body: record }),
                Format::Csv => {
                    csv::table(&[(heading, record)]).split_inclusive('\n').skip(usize::from(games > 1)).collect()
                }
            }
        };
        let standing = tournament.play(pair, written)?;
        let [player, opponent] = pair.map(|index| tournament.names[index].as_str());
        terminal::print(&match format {
            Format::Text => pairing([player, opponent], &standing),
            Format::Json => json::line(&Joined {
                heading: PairingHeading { game: rules.to_string(), player, opponent },
                body: &standing,
            }),
            Format::Csv => String::new(),
        });
        results.push((pair, standing));
    }

    let mut ranking: Vec<_> = tournament.names.iter().zip(ratings(tournament.names.len(), &results)).collect();
    ranking.sort_by(|(_, one), (_, other)| other.elo.total_cmp(&one.elo));
    let rows = (1..)
        .zip(ranking)
        .map(|(rank, (player, rating))| (RankHeading { game: rules.to_string(), rank, player }, rating));
    terminal::print(&match format {
        Format::Text => table(rows),
        Format::Json => rows.map(|(heading, body)| json::line(&Joined { heading, body })).collect(),
        Format::Csv if tournament.args.each_game => String::new(),
        Format::Csv => csv::table(&Vec::from_iter(rows)),
    });
    Ok(Verdict::Fine)
}

fn pairing(names: [&str; 2], standing: &Standing) -> String {
    let Standing { games, wins, draws, losses, distinct_games, forfeits, opponent_forfeits, .. } = *standing;
    let mut text = format!("{} against {}: {wins} won, {draws} drawn, {losses} lost", names[0], names[1]);
    if distinct_games < games {
        text += &format!(", in {}", counted(distinct_games, "distinct game"));
    }
    if forfeits + opponent_forfeits > 0 {
        text += &format!(", {} by forfeit", forfeits + opponent_forfeits);
    }
    let unproven = names.into_iter().zip([standing.unproven_moves, standing.opponent_unproven_moves]);
    unproven
        .filter(|&(_, count)| count > 0)
        .fold(text + "\n", |text, (name, count)| text + &report::unproven_moves(name, count) + "\n")
}

fn table<'a>(ranking: impl Iterator<Item = (RankHeading<'a>, Rating)>) -> String {
    let mut rows = vec![["player", "games", "score", "Elo", "95% interval"].map(str::to_owned).to_vec()];
    rows.extend(ranking.map(|(place, rating)| {
        let [elo, low, high] =
            [rating.elo, rating.elo_low, rating.elo_high].map(|elo| format!("{:+}", elo.round() as i64));
        vec![
            place.player.to_owned(),
            rating.games.to_string(),
            format!("{:.1}%", 100.0 * rating.score),
            elo,
            format!("{low} to {high}"),
        ]
    }));
    format!("\n{}\nThe ratings fit all the games together, and their mean is 0.\n", report::aligned(&rows, 1))
}
