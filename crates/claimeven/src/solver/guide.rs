//! Orders the moves of a proof search where a wrong choice would cost much. It never decides a value.
//!
//! *Work* is the binary logarithm of a number of nodes. The more a node is expected to take, the further the
//! [line network](super::network) looks: first at the position after each move, and then along the replies that its
//! policy finds likely, by alpha-beta. So the guide's cost stays a small share of the search's.

use claimeven_core::bits::Ones;

use super::network::{Evaluator, MAX_STACKS, Policy, Scratch};
use super::runtime::work_of;

/// Advice is sized for a search of so many bits less than its budget, which leaves most of that to the search.
const BUDGET_MARGIN: i32 = 4;

/// Each bit of effort makes the lookahead larger, and it cannot be interrupted. This much takes a millisecond or so.
const MOST_EFFORT: i32 = 9;
/// The effort that a ply uses up. A reply also uses up as much as its policy lags behind the likeliest one's.
const PLY_EFFORT: f32 = 2.0;
/// A reply that lags by more is left out.
const MOST_LAG: f32 = 2.5;
/// The effort that a move loses for each unit by which it looks worse than the best at first.
const POOR_MOVE_EFFORT: f32 = 2.0;
/// The share of a position's value that comes from its best reply. The rest is the network's view of the position itself.
const TRUST: f32 = 0.85;
/// The logarithm of odds beyond which the network tells nothing more. A settled game counts 1 more.
const SURE: f32 = 14.0;
/// Below this logarithm of his odds, the mover will probably have to try every move anyway.
const DOUBTFUL: f32 = -1.0;
/// The quickest proof of a draw follows one simple plan, which the history finds. So there the guide counts for less.
const DRAW_SHARE: f32 = 0.35;

/// Alpha and beta.
type Window = [f32; 2];
const OPEN: Window = [f32::NEG_INFINITY, f32::INFINITY];

/// A position whose mover has a choice of moves, none of which wins at once.
pub(super) trait Choice: Copy {
    /// The mover's pieces and the opponent's.
    fn pieces(&self) -> [u128; 2];
    /// A bit for each stack on which a move does not lose at once.
    fn stacks(&self) -> u32;
    /// What follows the move on `stack`, once any forced moves are played.
    fn after(&self, stack: usize) -> Next<Self>;
}

pub(super) enum Next<C> {
    /// 1 if the move wins, 0 if it draws and -1 if it loses.
    Settled(i32),
    /// The same player has to choose again.
    Own(C),
    Opponents(C),
}

impl<C> Next<C> {
    pub fn choice(next: C, is_own: bool) -> Self {
        if is_own { Self::Own(next) } else { Self::Opponents(next) }
    }
}

/// How a game's search takes advice.
#[derive(Clone, Copy)]
pub(super) struct Care {
    /// The work from which a node gets advice, and from which the guide looks past its children.
    pub least_work: i32,
    pub deeper_work: i32,
    /// What a move loses in rank if the logarithm of its odds is 1 less than the best move's.
    pub rank: f32,
}

/// What a search wants of a node.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// A bit for the stack of each move that is to be ranked.
    pub stacks: u32,
    /// Whether a draw is too little for the mover.
    pub needs_win: bool,
    /// The work that a successful move usually takes.
    pub work: i32,
}

/// One thread's guide.
pub(super) struct Guide<'a> {
    network: Option<&'a Evaluator>,
    care: Care,
    most_work: i32,
    scratch: Option<Box<Scratch>>,
}

impl<'a> Guide<'a> {
    /// For a search that may take `budget` nodes.
    pub fn new(network: Option<&'a Evaluator>, care: Care, budget: u64) -> Self {
        let most_work = (work_of(budget) - BUDGET_MARGIN).min(care.deeper_work + MOST_EFFORT);
        Self { network, care, most_work: if network.is_some() { most_work } else { 0 }, scratch: None }
    }

    /// Whether a node that is expected to take so much `work` is worth asking about.
    #[inline(always)]
    pub fn cares_for(&self, work: i32) -> bool {
        work.min(self.most_work) >= self.care.least_work
    }

    /// What to add to the rank of the move on each stack. The positions that it looks at count as `nodes`.
    #[inline(never)]
    pub fn ranks(&mut self, choice: &impl Choice, task: Task, nodes: &mut u64) -> [i32; MAX_STACKS] {
        let (care, most_work) = (self.care, self.most_work as f32);
        let Some(mut lookahead) = self.lookahead(nodes) else { return [0; MAX_STACKS] };
        // The order matters only if some move succeeds.
        let doubt = (lookahead.log_odds(choice, task.needs_win, 0.0, OPEN) - DOUBTFUL).min(0.0);
        let work = (task.work as f32 + doubt).min(most_work);
        if work < care.least_work as f32 {
            return [0; MAX_STACKS];
        }
        if task.needs_win {
            lookahead.ranks(choice, task, work - care.deeper_work as f32, care.rank)
        } else {
            lookahead.ranks(choice, task, 0.0, DRAW_SHARE * care.rank)
        }
    }

    /// The same by the position after each move alone, whatever the work and the odds.
    pub fn first_look(&mut self, choice: &impl Choice, task: Task) -> [i32; MAX_STACKS] {
        let rank = self.care.rank;
        self.lookahead(&mut 0).map_or([0; MAX_STACKS], |mut lookahead| lookahead.ranks(choice, task, 0.0, rank))
    }

    fn lookahead<'b>(&'b mut self, nodes: &'b mut u64) -> Option<Lookahead<'b>> {
        Some(Lookahead { network: self.network?, scratch: self.scratch.get_or_insert_with(Scratch::new), nodes })
    }
}

/// Whether the `network` thinks a loss likelier than a win.
pub(super) fn expects_loss(network: &Evaluator, choice: &impl Choice) -> bool {
    network.value(choice.pieces(), &mut Scratch::new()).advantage < 0.0
}

/// A search on the network's values. Its *effort* is in bits, like work.
struct Lookahead<'a> {
    network: &'a Evaluator,
    scratch: &'a mut Scratch,
    nodes: &'a mut u64,
}

impl Lookahead<'_> {
    /// How far each move lags behind the best, times `rank`. Those that look good at first get more of the `effort`.
    fn ranks(
        &mut self,
        choice: &impl Choice,
        Task { stacks, needs_win, .. }: Task,
        effort: f32,
        rank: f32,
    ) -> [i32; MAX_STACKS] {
        let (mut values, mut ranks) = ([f32::MIN; MAX_STACKS], [0; MAX_STACKS]);
        let best = |values: &[f32]| values.iter().copied().fold(f32::MIN, f32::max);
        for stack in Ones(stacks) {
            values[stack] = self.after(choice, stack, needs_win, 0.0, OPEN);
        }
        let first_best = best(&values);
        for stack in Ones(stacks) {
            let effort = effort - POOR_MOVE_EFFORT * (first_best - values[stack]);
            if effort > 0.0 {
                values[stack] = self.after(choice, stack, needs_win, effort, OPEN);
            }
        }
        let best = best(&values);
        for stack in Ones(stacks) {
            ranks[stack] = (rank * (values[stack] - best)) as i32;
        }
        ranks
    }

    /// [`Self::log_odds`] for the move on `stack`.
    fn after(&mut self, choice: &impl Choice, stack: usize, needs_win: bool, effort: f32, window: Window) -> f32 {
        match choice.after(stack) {
            Next::Settled(result) if result >= i32::from(needs_win) => SURE + 1.0,
            Next::Settled(_) => -SURE - 1.0,
            Next::Own(next) => self.log_odds(&next, needs_win, effort, window),
            Next::Opponents(next) => -self.log_odds(&next, !needs_win, effort, [-window[1], -window[0]]),
        }
    }

    /// The logarithm of the odds that the mover gets what he needs, or a bound on it if it lies outside `window`.
    fn log_odds(&mut self, choice: &impl Choice, needs_win: bool, effort: f32, window: Window) -> f32 {
        *self.nodes += 1;
        let mut policy = Policy::default();
        let odds = self.network.read(choice.pieces(), (effort > 0.0).then_some(&mut policy), self.scratch);
        let own = odds.advantage + if needs_win { -odds.draw_margin } else { odds.draw_margin };
        let own = own.clamp(-SURE, SURE);
        if effort <= 0.0 {
            return own;
        }
        let [alpha, beta] = window.map(|bound| own + (bound - own) / TRUST);
        let (mut stacks, mut best) = (choice.stacks(), f32::MIN);
        let top = Ones(stacks).map(|stack| policy[stack]).fold(f32::MIN, f32::max);
        while let Some(stack) = Ones(stacks).max_by(|&one, &other| policy[one].total_cmp(&policy[other]))
            && let lag = top - policy[stack]
            && lag <= MOST_LAG
            && best < beta
        {
            best = best.max(self.after(choice, stack, needs_win, effort - PLY_EFFORT - lag, [alpha.max(best), beta]));
            stacks ^= 1 << stack;
        }
        own + TRUST * (best - own)
    }
}
