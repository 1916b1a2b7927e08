//! Orders the moves of a proof search where a wrong choice would cost much. It never decides a value.
//!
//! *Work* is the binary logarithm of a number of nodes. The more a node is expected to take, the further the
//! [line network](super::network) looks: first at the position after each move, and then along the replies that its
//! policy finds likely, by alpha-beta. So the guide's cost stays a small share of the search's.

use claimeven_core::bits::Ones;

use super::network::{Evaluator, MAX_STACKS, Policy, Scratch};
use super::runtime::work_of;

/// The guide assumes at most the work of the search's node budget less this, so that it uses little of that budget.
const BUDGET_MARGIN: i32 = 4;

/// The most effort for one lookahead, which cannot be interrupted. This much takes about a millisecond.
const MOST_EFFORT: i32 = 9;
/// Each ply of the lookahead uses up this much effort, plus the reply's *lag*: how far its policy is below the
/// likeliest reply's.
const PLY_EFFORT: f32 = 2.0;
/// A reply with a greater lag is left out.
const MOST_LAG: f32 = 2.5;
/// A move's lookahead gets this much less effort for each unit by which its log odds are below the best move's.
const POOR_MOVE_EFFORT: f32 = 2.0;
/// The share of a position's value that comes from its best reply. The rest is the network's view of the position itself.
const REPLY_SHARE: f32 = 0.85;
/// The network's log odds are clamped to this. A finished game counts 1 more.
const MOST_LOG_ODDS: f32 = 14.0;
/// With log odds below this, probably every move fails, so their order matters less and the guide does less.
const DOUBTFUL_LOG_ODDS: f32 = -1.0;
/// Where a draw is enough, the guide's ranks are scaled by this. The quickest proof of a draw follows one simple plan,
/// which the history finds better.
const DRAW_SHARE: f32 = 0.5;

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

/// When a game's search consults the guide, and how much the answer counts.
#[derive(Clone, Copy)]
pub(super) struct GuideSettings {
    /// A node with at least `least_work` has each child evaluated. From `deeper_work` on, the guide looks past the
    /// children.
    pub least_work: i32,
    pub deeper_work: i32,
    /// What a move loses in rank for each unit by which its log odds are below the best move's.
    pub rank: f32,
}

/// The moves of a node that the search wants ranked.
#[derive(Clone, Copy)]
pub(super) struct RankRequest {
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
    settings: GuideSettings,
    most_work: i32,
    scratch: Option<Box<Scratch>>,
}

impl<'a> Guide<'a> {
    /// For a search that may take `budget` nodes.
    pub fn new(network: Option<&'a Evaluator>, settings: GuideSettings, budget: u64) -> Self {
        let most_work = (work_of(budget) - BUDGET_MARGIN).min(settings.deeper_work + MOST_EFFORT);
        Self { network, settings, most_work: if network.is_some() { most_work } else { 0 }, scratch: None }
    }

    /// Whether a node that is expected to take so much `work` is worth asking about.
    #[inline(always)]
    pub fn is_worth_asking(&self, work: i32) -> bool {
        work.min(self.most_work) >= self.settings.least_work
    }

    /// What to add to the rank of the move on each stack. The positions that it looks at count as `nodes`.
    #[inline(never)]
    pub fn ranks(&mut self, choice: &impl Choice, request: RankRequest, nodes: &mut u64) -> [i32; MAX_STACKS] {
        let (settings, most_work) = (self.settings, self.most_work as f32);
        let Some(mut lookahead) = self.lookahead(nodes) else { return [0; MAX_STACKS] };
        // The order matters only if some move succeeds.
        let doubt = (lookahead.log_odds(choice, request.needs_win, 0.0, OPEN) - DOUBTFUL_LOG_ODDS).min(0.0);
        let work = (request.work as f32 + doubt).min(most_work);
        if work < settings.least_work as f32 {
            return [0; MAX_STACKS];
        }
        if request.needs_win {
            lookahead.ranks(choice, request, work - settings.deeper_work as f32, settings.rank)
        } else {
            lookahead.ranks(choice, request, 0.0, DRAW_SHARE * settings.rank)
        }
    }

    /// [`Self::ranks`] from one evaluation of each child, whatever the work and the odds.
    pub fn first_look(&mut self, choice: &impl Choice, request: RankRequest) -> [i32; MAX_STACKS] {
        let rank = self.settings.rank;
        self.lookahead(&mut 0).map_or([0; MAX_STACKS], |mut lookahead| lookahead.ranks(choice, request, 0.0, rank))
    }

    fn lookahead<'b>(&'b mut self, nodes: &'b mut u64) -> Option<Lookahead<'b>> {
        Some(Lookahead { network: self.network?, scratch: self.scratch.get_or_insert_with(Scratch::new), nodes })
    }
}

/// A search on the network's values. Its *effort* is in bits, like work.
struct Lookahead<'a> {
    network: &'a Evaluator,
    scratch: &'a mut Scratch,
    nodes: &'a mut u64,
}

impl Lookahead<'_> {
    /// Each move's log odds less the best move's, times `rank`. Moves that look good at first get more of the `effort`.
    fn ranks(
        &mut self,
        choice: &impl Choice,
        RankRequest { stacks, needs_win, .. }: RankRequest,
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
            Next::Settled(result) if result >= i32::from(needs_win) => MOST_LOG_ODDS + 1.0,
            Next::Settled(_) => -MOST_LOG_ODDS - 1.0,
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
        let own = own.clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS);
        if effort <= 0.0 {
            return own;
        }
        let [alpha, beta] = window.map(|bound| own + (bound - own) / REPLY_SHARE);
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
        own + REPLY_SHARE * (best - own)
    }
}
