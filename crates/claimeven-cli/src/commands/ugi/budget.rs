//! What a `go` command allows, and how much of a clock one move may take.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use claimeven::Player;

/// A clock is spread over this many moves. It is fewer than most games have, since the later ones are soon solved.
const USUAL_MOVES_TO_GO: u64 = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// When the move has to be sent.
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Whether the move is sent only at `stop`.
    pub is_endless: bool,
}

impl Budget {
    /// Reads the words after `go`. `usual` is the time for a command without a limit. `overhead` is deducted for the
    /// time that a move takes to reach the runner.
    pub fn read(words: &[&str], mover: Player, usual: Duration, overhead: Duration) -> Result<Self> {
        let (mut numbers, mut words) = (HashMap::new(), words.iter().copied());
        while let Some(word) = words.next() {
            match word {
                "infinite" => return Ok(Self { is_endless: true, ..Self::default() }),
                "p1time" | "p2time" | "p1inc" | "p2inc" | "movetime" | "movestogo" | "depth" | "nodes" => {
                    // A clock that has run out is sent as a negative number.
                    let number = words.next().and_then(|number| number.parse::<i128>().ok());
                    let number = number.with_context(|| format!("{word} needs a whole number"))?;
                    numbers.insert(word, number.clamp(0, 1 << 50) as u64);
                }
                other => bail!("go does not take {other}"),
            }
        }
        let get = |name| numbers.get(name).copied();
        let [left, increment] = if mover == Player::First { ["p1time", "p1inc"] } else { ["p2time", "p2inc"] }.map(get);
        let share = left.map(|left| {
            let left = Duration::from_millis(left).saturating_sub(overhead);
            let moves = get("movestogo").unwrap_or(USUAL_MOVES_TO_GO).clamp(1, 1000) as u32;
            // The increment comes only after the move, so it cannot all be spent from a low clock.
            (left / moves + Duration::from_millis(increment.unwrap_or(0)) * 3 / 4).min(left / 2)
        });
        let fixed = get("movetime").map(|time| Duration::from_millis(time).saturating_sub(overhead));
        let (depth, nodes) = (get("depth").map(|depth| depth.clamp(1, 100) as u32), get("nodes"));
        let time = share.into_iter().chain(fixed).min().or((depth.is_none() && nodes.is_none()).then_some(usual));
        Ok(Self { time, depth, nodes, is_endless: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(command: &str, mover: Player) -> Option<u128> {
        let words: Vec<_> = command.split_whitespace().collect();
        let budget = Budget::read(&words, mover, Duration::from_secs(1), Duration::from_millis(10)).unwrap();
        budget.time.map(|time| time.as_millis())
    }

    #[test]
    fn a_move_takes_its_share_of_its_own_clock() {
        let clocks = "p1time 1410 p2time 30 p1inc 100 p2inc 5000";
        assert_eq!(millis(clocks, Player::First), Some(175));
        assert_eq!(millis(clocks, Player::Second), Some(10));
        assert_eq!(millis("p1time -3 p2time 500", Player::First), Some(0));
        assert_eq!(millis("p1time 1010 movestogo 4", Player::First), Some(250));
        assert_eq!(millis("movetime 100 p1time 99999", Player::First), Some(90));
        assert_eq!(millis("", Player::First), Some(1000));
        assert_eq!([millis("depth 3", Player::First), millis("infinite", Player::First)], [None; 2]);
    }
}
