//! Plays out what each kind of reason claims, against every reply. Nothing here asks a solver.

use std::collections::{HashMap, HashSet};

use claimeven::bench::{Play, openings};
use claimeven::coach::{self, Cell, FollowUp, ForcedMove, NimCase, NimSum, Parity, Promise, Rule, Why};
use claimeven::{Layout, Move, Outcome, Player, Position, Rules, Status};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{after, ending, is_over, long_game, position, stacks};

/// Every unfinished position of so many random games.
fn positions(spec: &str, games: usize, seed: u64) -> Vec<Position> {
    let (rules, mut random) = (spec.parse::<Rules>().unwrap(), ChaCha8Rng::seed_from_u64(seed));
    let game = |_| {
        let game = long_game(&rules, 64, &mut random);
        (0..game.history().len()).map(move |plies| game.truncated(plies))
    };
    (0..games).flat_map(game).collect()
}

fn mover(position: &Position) -> Player {
    let Status::Ongoing(mover) = position.status() else { panic!("{position:?} is over") };
    mover
}

fn replies(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().into_iter().map(|next| (next, position.play(next).unwrap()))
}

fn has_won(position: &Position, player: Player) -> bool {
    position.status() == Status::Over(Some(player))
}

pub fn empty_cells(position: &Position) -> usize {
    stacks(position).iter().flatten().filter(|cell| cell.is_none()).count()
}

/// The cell that a drop fills.
fn landing(position: &Position, drop: Move) -> Cell {
    let stack = position.rules().moves().iter().position(|&other| other == drop).unwrap();
    [stack as u32, stacks(position)[stack].iter().flatten().count() as u32]
}

/// What a follower has to keep in mind, as the docs of `FollowUp` have it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Plan {
    shared: Vec<Cell>,
    pairs: Vec<[Cell; 2]>,
    inverses: Vec<[Cell; 2]>,
}

impl Plan {
    /// Each cell with which he may answer the move to `cell`, and the plan from then on.
    fn answers(&self, cell: Cell, playable: &[Cell]) -> Vec<(Cell, Plan)> {
        let (above, below) =
            (|[stack, level]: Cell| [stack, level + 1], |[stack, level]: Cell| [stack, level.wrapping_sub(1)]);
        let both_ways =
            |pairs: &[[Cell; 2]]| Vec::from_iter(pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]));
        let mut plan = self.clone();
        plan.pairs.retain(|pair| !pair.contains(&cell));
        plan.inverses.retain(|pair| !pair.iter().any(|&own| own == cell || below(own) == cell));
        if let Some(&[_, other]) = both_ways(&self.pairs).iter().find(|[one, _]| *one == cell) {
            return vec![(other, plan)];
        }
        for [one, other] in both_ways(&self.inverses) {
            if one == cell {
                plan.pairs.push([above(one), above(other)]);
                return vec![(other, plan)];
            } else if below(one) == cell {
                plan.shared.extend([above(one), below(other)]);
                return vec![(one, plan)];
            }
        }
        if !self.shared.contains(&cell) {
            return vec![(above(cell), plan)];
        }
        let shared: Vec<_> =
            playable.iter().filter(|it| plan.shared.contains(it)).map(|&it| (it, plan.clone())).collect();
        let from_pair = |[one, other]: [Cell; 2]| {
            let mut plan = plan.clone();
            plan.pairs.retain(|pair| !pair.contains(&one));
            plan.shared.push(other);
            playable.contains(&one).then_some((one, plan))
        };
        if shared.is_empty() { both_ways(&plan.pairs).into_iter().filter_map(from_pair).collect() } else { shared }
    }
}

/// Tries every move against a follower who answers in any way that his plan allows.
fn follow(game: &Position, proof: &FollowUp, plan: &Plan, seen: &mut HashSet<(String, Plan)>) {
    if !seen.insert((game.diagram(), plan.clone())) {
        return;
    }
    if is_over(game) {
        let least = if proof.result == Promise::Win { Outcome::Win } else { Outcome::Draw };
        assert!(ending(game, proof.player) >= least, "{game:?} against {proof:?}");
        let board = stacks(game);
        for claim in &proof.cells {
            assert_ne!(board[claim.cell[0] as usize][claim.cell[1] as usize], Some(claim.player.other()), "{game:?}");
        }
        return;
    }
    for (attack, attacked) in replies(game) {
        if is_over(&attacked) {
            follow(&attacked, proof, plan, seen);
            continue;
        }
        let playable: Vec<_> = attacked.legal_moves().into_iter().map(|drop| landing(&attacked, drop)).collect();
        let answers = plan.answers(landing(game, attack), &playable);
        assert!(!answers.is_empty(), "{attacked:?} has no answer in {proof:?}");
        for (cell, plan) in answers {
            let drop =
                attacked.legal_moves()[playable.iter().position(|&it| it == cell).expect("the answer is playable")];
            follow(&attacked.play(drop).unwrap(), proof, &plan, seen);
        }
    }
}

pub fn play_out(position: &Position, proof: &FollowUp) {
    let start = after(position, proof.after.as_slice());
    assert_eq!(mover(&start), proof.player.other());
    assert_eq!(proof.rule == Rule::Combined, !(proof.pairs.is_empty() && proof.inverses.is_empty()));
    let plan = Plan { shared: proof.shared.clone(), pairs: proof.pairs.clone(), inverses: proof.inverses.clone() };
    follow(&start, proof, &plan, &mut HashSet::new());
}

#[test]
fn a_follower_gets_what_is_promised_against_every_reply() {
    let games = [
        ("connect4:7x6", 40),
        ("connect4:6x5", 40),
        ("connect4:5x5", 40),
        ("connect4:6x4", 40),
        ("connect4:4x7", 40),
        ("connect4:5x4,connect=3", 40),
        ("connect4:6x6,connect=5", 10),
        ("connect4:3x3,connect=2", 10),
        ("score4", 20),
    ];
    let mut kinds = HashMap::new();
    for position in games.into_iter().flat_map(|(spec, games)| positions(spec, games, 1)) {
        let is_small = empty_cells(&position) <= 13;
        let Some(proof) = is_small.then(|| coach::reasons(&position).follow_up).flatten() else { continue };
        play_out(&position, &proof);
        *kinds.entry((proof.rule, proof.result, proof.shared.is_empty(), proof.after.is_some())).or_insert(0) += 1;
    }
    let rules =
        [(Rule::Claimeven, Promise::AtLeastDraw), (Rule::Claimeven, Promise::Win), (Rule::Threat, Promise::Win)];
    for (rule, result) in rules {
        let count = |is_plain, moves_first| kinds.get(&(rule, result, is_plain, moves_first)).copied().unwrap_or(0);
        assert!(count(false, false) > 0 && count(false, true) > 0 && count(true, false) > 0, "{kinds:?}");
    }
}

#[test]
fn pairs_guards_and_inverses_hold_against_every_reply() {
    // Games in which nobody allows a win at once reach the endings that need these rules.
    let mut counts = HashMap::new();
    for (spec, plies, count) in [("connect4:6x5", 16..=22, 400), ("connect4", 28..=32, 300), ("score4", 48..=54, 1500)]
    {
        for position in openings(&spec.parse().unwrap(), count, plies, Play::Careful, 9).unwrap() {
            let Some(proof) = coach::reasons(&position).follow_up.filter(|proof| proof.rule == Rule::Combined) else {
                continue;
            };
            play_out(&position, &proof);
            let is_playable = |[stack, level]: Cell| stacks(&position)[stack as usize][level as usize - 1].is_some();
            let pairs = proof.pairs.iter().map(|[one, other]| if one[0] == other[0] { "guard" } else { "pair" });
            let inverses =
                proof.inverses.iter().map(|&[one, _]| if is_playable(one) { "playable inverse" } else { "inverse" });
            pairs.chain(inverses).for_each(|kind| *counts.entry(kind).or_insert(0) += 1);
        }
    }
    assert!(counts.len() == 4 && counts.values().all(|&count| count >= 3), "{counts:?}");
}

#[test]
fn a_follower_must_answer_shared_cells_with_one_another() {
    let start = position("connect4", "47257222433472156277");
    let proof = coach::reasons(&start).follow_up.unwrap();
    assert_eq!((proof.player, proof.result), (Player::Second, Promise::Win));
    assert!(has_won(&position("connect4", "47257222433472156277111"), Player::First) && proof.shared.contains(&[0, 1]));
    play_out(&start, &proof);
}

/// Whether the move that led to `position` has lost for `player`, or lets his opponent win with the next.
fn loses_at_once(position: &Position, player: Player) -> bool {
    has_won(position, player.other()) || replies(position).any(|(_, next)| has_won(&next, player.other()))
}

/// Checks each step against every other move, and returns the end of the line.
pub fn check_forced(start: &Position, steps: &[ForcedMove], winner: Option<Player>) -> Position {
    steps.iter().fold(start.clone(), |position, step| {
        let next = position.play(step.played).unwrap();
        assert_eq!(mover(&position), step.player);
        assert!(step.cell.is_none_or(|cell| cell == landing(&position, step.played)));
        assert_eq!(step.only_legal, position.legal_moves() == [step.played]);
        let others_lose =
            || replies(&position).all(|(other, next)| other == step.played || loses_at_once(&next, step.player));
        let holds = match step.why {
            Why::Wins => has_won(&next, step.player),
            Why::Forces => winner == Some(step.player),
            Why::OnlyMove => others_lose() && !loses_at_once(&next, step.player),
            _ => others_lose() && loses_at_once(&next, step.player),
        };
        assert!(holds, "{step:?} at {position:?}, from {start:?}");
        next
    })
}

#[test]
fn every_way_out_of_a_forced_line_loses_at_once() {
    let games = [("connect4", 15), ("connect4:5x4,connect=3", 30), ("score4", 3), ("popout:5x4", 10)];
    let mut kinds = HashSet::new();
    for position in games.into_iter().flat_map(|(spec, games)| positions(spec, games, 2)) {
        let forced = coach::reasons(&position).forced;
        let end = check_forced(&position, &forced.steps, forced.winner);
        assert_eq!(forced.winner, [Player::First, Player::Second].into_iter().find(|&side| has_won(&end, side)));
        kinds.extend(forced.steps.iter().map(|step| step.why));
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn a_forced_line_knows_that_the_third_repetition_is_a_way_out() {
    // On such small boards random games repeat often.
    let games = [("popout:3x3,connect=3", 150), ("popout:2x3,connect=3", 60), ("popout:3x2,connect=3", 60)];
    let mut changed = 0;
    for position in games.into_iter().flat_map(|(spec, games)| positions(spec, games, 3)) {
        let forced = coach::reasons(&position).forced;
        check_forced(&position, &forced.steps, forced.winner);
        let fresh = position.rules().arrange(&position.layout(), Some(mover(&position))).unwrap();
        changed += usize::from(coach::reasons(&fresh).forced != forced);
    }
    assert!(changed >= 5, "the history mattered {changed} times");
}

/// Whether `player` has a line through `cell`, if that is his too.
fn completes(columns: &[Vec<Option<Player>>], [x, y]: [i32; 2], player: Player, length: usize) -> bool {
    let is_own =
        |x: i32, y: i32| columns.get(x as usize).and_then(|column| column.get(y as usize)) == Some(&Some(player));
    let run = |dx: i32, dy: i32| (1..).take_while(|step| is_own(x + step * dx, y + step * dy)).count();
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| run(dx, dy) + run(-dx, -dy) + 1 >= length)
}

#[test]
fn the_threats_are_the_empty_cells_that_complete_a_line() {
    for (spec, length) in [("connect4", 4), ("connect4:5x4,connect=3", 3), ("popout:5x4", 4)] {
        for position in positions(spec, 8, 4) {
            let (columns, mut expected) = (stacks(&position), Vec::new());
            for player in [Player::First, Player::Second] {
                for (x, column) in (0..).zip(&columns) {
                    let height = column.iter().flatten().count() as i32;
                    let rows = (height..column.len() as i32).filter(|&y| completes(&columns, [x, y], player, length));
                    expected.extend(rows.map(|y| (player, [x as u32, y as u32], y % 2 == 0, y == height)));
                }
            }
            let found = coach::reasons(&position).threats;
            let found: Vec<_> =
                found.iter().map(|it| (it.player, it.cell, it.parity == Parity::Odd, it.playable)).collect();
            assert_eq!(found, expected, "{position:?}");
        }
    }
}

#[test]
fn the_movers_playable_threats_are_the_drops_that_win() {
    for position in [positions("score4", 4, 5), positions("connect4", 8, 5)].concat() {
        let (player, threats) = (mover(&position), coach::reasons(&position).threats);
        let wins =
            replies(&position).filter(|(_, next)| has_won(next, player)).map(|(drop, _)| landing(&position, drop));
        let playable = threats.iter().filter(|it| it.playable && it.player == player).map(|it| it.cell);
        assert_eq!(playable.collect::<HashSet<_>>(), wins.collect(), "{position:?}");
    }
}

#[test]
fn the_winning_pops_are_those_that_give_their_owner_a_line() {
    let mut count = 0;
    for position in positions("popout:4x4,connect=3", 60, 6) {
        let pops = coach::reasons(&position).pops;
        for (player, column) in [Player::First, Player::Second].into_iter().flat_map(|it| (0..4).map(move |x| (it, x)))
        {
            let mut columns = stacks(&position);
            let is_own = columns[column].remove(0) == Some(player);
            let is_in_line = |y: usize| {
                columns[column][y] == Some(player) && completes(&columns, [column as i32, y as i32], player, 3)
            };
            let is_listed = pops.iter().any(|pop| (pop.player, pop.cell) == (player, [column as u32, 0]));
            assert_eq!(is_listed, is_own && (0..3).any(is_in_line), "{position:?}");
        }
        count += pops.len();
    }
    assert!(count >= 20, "{count} winning pops");
}

/// Each of the mover's pits that earns something: its number from 0, whether he moves again, and the seeds captured.
fn earnings(position: &Position) -> Vec<(u32, bool, u32)> {
    let side = mover(position).index();
    let earned = |(sown, next): (Move, Position)| {
        let Some(Layout::Pits { pits, stores }) = position.frames(sown).unwrap().pop() else { panic!() };
        let Layout::Pits { stores: ends, .. } = next.layout() else { panic!() };
        let pit = sown.to_string().parse::<u32>().unwrap() - 1;
        let claimed = coach::Sowing::of(position, sown).map_or(0, |sowing| sowing.captures);
        // The end of the game adds what is left in his row, so then the capture can only be bounded.
        let banked = ends[side] - stores[side];
        let is_swept = is_over(&next) && (claimed..=claimed + pits[side].iter().sum::<u32>()).contains(&banked);
        (pit, next.status() == position.status(), if is_swept { claimed } else { banked })
    };
    replies(position).map(earned).filter(|&(_, again, captures)| again || captures > 0).collect()
}

#[test]
fn a_sowing_earns_what_is_claimed_and_no_other_earns_anything() {
    let games = ["kalah", "kalah:4x3,capture=empty", "kalah:3x9"];
    for position in games.into_iter().flat_map(|spec| positions(spec, 15, 7)) {
        let sowings = coach::reasons(&position).sowings;
        for player in [Player::First, Player::Second] {
            let claimed = sowings.iter().filter(|it| it.player == player).map(|it| (it.pit, it.again, it.captures));
            let at_his_turn = position.rules().arrange(&position.layout(), Some(player)).unwrap();
            assert_eq!(claimed.collect::<Vec<_>>(), earnings(&at_his_turn), "{position:?}");
        }
    }
}

/// The moves that the sentence for a winning case asks for. Where it names no way to win, those that are listed.
fn advised(position: &Position, sum: &NimSum) -> Vec<Position> {
    let follows_advice = |(taken, next): &(Move, Position)| {
        let Layout::Heaps { heaps } = next.layout() else { panic!() };
        let counts = || heaps.iter().map(|heap| sum.period.map_or(*heap, |period| heap % period));
        match sum.case {
            NimCase::NotZero => counts().fold(0, |sum, count| sum ^ count) == 0,
            NimCase::OneLargeHeap => counts().all(|count| count <= 1) && counts().sum::<u32>() % 2 == 1,
            _ => sum.winning.contains(taken),
        }
    };
    replies(position).filter(follows_advice).map(|(_, next)| next).collect()
}

/// Checks that `winner` wins by doing as he is told, however he is answered.
fn win_nim(position: &Position, winner: Player, seen: &mut HashSet<(String, Player)>, cases: &mut HashSet<NimCase>) {
    let Some(sum) = coach::reasons(position).nim else { return assert!(has_won(position, winner), "{position:?}") };
    if !seen.insert((position.diagram(), mover(position))) {
        return;
    }
    cases.insert(sum.case);
    let is_lost = matches!(sum.case, NimCase::Zero | NimCase::OddOnes);
    assert_eq!(is_lost, mover(position) != winner, "{position:?}");
    let mut options = if is_lost { replies(position).map(|(_, next)| next).collect() } else { advised(position, &sum) };
    assert!(!options.is_empty(), "{position:?}");
    options.extend(sum.winning.iter().map(|&taken| position.play(taken).unwrap()));
    options.iter().for_each(|next| win_nim(next, winner, seen, cases));
}

#[test]
fn the_advice_in_nim_wins_against_every_reply() {
    let mut cases = HashSet::new();
    for spec in ["nim", "nim:1-3-5,last=wins", "nim:9-6,max=3", "nim:4-5-7,max=2", "nim:8-7,max=2,last=wins"] {
        for position in positions(spec, 3, 8) {
            let is_won = !coach::reasons(&position).nim.unwrap().winning.is_empty();
            let winner = if is_won { mover(&position) } else { mover(&position).other() };
            win_nim(&position, winner, &mut HashSet::new(), &mut cases);
        }
    }
    assert_eq!(cases.len(), 5);
}
