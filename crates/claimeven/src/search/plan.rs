//! A search's settings, checked and with the defaults filled in for one position. Running a plan gives a report.

use claimeven_core::game::{GameNotation, Scale};
use claimeven_core::{Error, Move, Position, Rules, Scoring, Status, cause};

use super::aid::{Aid, Aids};
use super::findings::Findings;
use super::recorder::Recorder;
use super::window::{Range, Score, WIN, raised};
use super::{Algorithm, Report, Search, TreeNode, deepening, mcts, proof_number};
use crate::engine::Options;
use crate::eval::Heuristic;
use crate::limits::{Limits, Meter};

/// The most plies that a search looks ahead.
pub(super) const DEEPEST: u32 = 1000;
/// With more plies left in the game than this, a search that has a limit only deepens, and does not leap to the end.
const LONGEST_LEAP: u32 = 48;

pub(super) struct SearchPlan {
    pub rules: Rules,
    pub algorithm: Algorithm,
    /// None to the end of the game.
    pub depth: Option<u32>,
    pub heuristic: Heuristic,
    pub aids: Aids,
    pub deepening: bool,
    /// Whether deepening may leap to the end of the game.
    pub leaps: bool,
    /// The first guess, as a search value.
    pub guess: Score,
    pub simulations: Option<u64>,
    pub exploration: f64,
    pub seed: u64,
    /// For the table, or the tree of MCTS or proof-number search.
    pub bytes: usize,
    tree: Option<usize>,
    pub explains: bool,
    /// The mover's banked points less the opponent's.
    pub lead: Score,
}

impl SearchPlan {
    pub fn new<G: GameNotation>(
        search: &Search,
        game: &G,
        position: &Position,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (Search { algorithm, simulations, exploration, seed, explains, .. }, rules) = (search, position.rules());
        let (algorithm, simulations) = (*algorithm, *simulations);
        let heuristic = search.heuristic.clone().unwrap_or_else(|| Heuristic::default_for(rules));
        heuristic.check(position)?;
        let longest = game.longest(position.inner(game));
        let is_too_long = longest.is_some_and(|longest| longest > DEEPEST);
        let depth = search.depth.filter(|&depth| is_too_long || longest.is_none_or(|longest| depth < longest));
        let is_limited = limits.has_budget() || (algorithm == Algorithm::Mcts && simulations.is_some());
        let ends_early = G::INFO.scoring == Scoring::Speed && !G::CYCLIC;
        let prunes = !matches!(algorithm, Algorithm::Minimax | Algorithm::ZeroWindow);
        let deepening =
            search.deepening.unwrap_or(search.depth.is_none() && (limits.has_budget() || ends_early && prunes));

        if search.depth == Some(0) || depth.is_some_and(|depth| depth > DEEPEST) {
            return Err(cause::bad_depth(DEEPEST));
        }
        if depth.is_none() && (G::CYCLIC || is_too_long) {
            if !is_limited {
                return Err(cause::endless_search(rules.to_string(), DEEPEST));
            } else if algorithm.is_minimax_family() && !deepening {
                return Err(cause::endless_pass(rules.to_string(), DEEPEST));
            }
        }
        if simulations == Some(0) {
            return Err(cause::no_simulations());
        }
        if !(0.0..=1000.0).contains(exploration) {
            return Err(cause::bad_exploration());
        }

        let aids = aids(search, rules, depth)?;
        let is_within_reach = !limits.has_budget() || longest.is_some_and(|longest| longest <= LONGEST_LEAP);
        let gains_by_leaping = !aids.only(Aid::needs_knowledge).is_empty();
        let lead = Score::from(position.state().lead());
        let guess = search.guess.or((algorithm == Algorithm::ZeroWindow).then_some(0));
        let guess = guess.map_or(0, |guess| match guess.clamp(-2 * WIN, 2 * WIN) {
            // In a game without scores, the search values of losses vary with the depth left. A guess of -1 must lie
            // below them all.
            ..0 if depth.is_none() && matches!(G::SCALE, Scale::Distance { .. }) => -2 * WIN,
            2.. if depth.is_none() && matches!(G::SCALE, Scale::Distance { .. }) => 2 * WIN,
            score if depth.is_none() => raised::<G>(score - lead),
            value => value - lead,
        });
        let bytes =
            search.memory.map_or_else(Options::default, |bytes| Options::default().memory(bytes)).working_bytes()?;
        // Deepening holds two trees, and a vector may have twice the capacity that it needs.
        let node_bytes = 4 * size_of::<TreeNode>();
        let tree = search.tree.map(|cap| cap.min(bytes / 2 / node_bytes));
        Ok(Self {
            rules: rules.clone(),
            algorithm,
            depth,
            heuristic,
            aids,
            deepening,
            leaps: search.deepening.is_none() && depth.is_none() && is_within_reach && gains_by_leaping,
            guess,
            simulations,
            exploration: *exploration,
            seed: *seed,
            bytes: bytes - tree.unwrap_or(0) * node_bytes,
            tree,
            explains: *explains,
            lead,
        })
    }

    pub fn run<G: GameNotation>(&self, game: &G, position: &Position, meter: &Meter<'_>) -> Result<Report, Error> {
        let state = position.state().map(|packed| game.unpack(packed));
        let name = |played| Move::new(game, played);
        let mut recorder = self.tree.map(|cap| Recorder::new(&name, state.mover, self.lead, cap));
        let findings = match self.algorithm {
            _ if matches!(position.status(), Status::Over(_)) => {
                let value = Range::exactly(raised::<G>(game.result(state.position).unwrap_or(0).into()));
                Findings { value, is_certain: true, ..Findings::default() }
            }
            Algorithm::Mcts => mcts::run(game, state.position, self, meter, recorder.as_mut()),
            Algorithm::ProofNumber => proof_number::run(game, state.position, self, meter, recorder.as_mut()),
            _ => match recorder.take() {
                None => deepening::run(game, state, self, meter, ())?.0,
                Some(observer) => {
                    let (findings, observer) = deepening::run(game, state, self, meter, observer)?;
                    recorder = Some(observer);
                    findings
                }
            },
        };
        Ok(Report { tree: recorder.map(Recorder::finish), ..findings.report(game, position, self) })
    }
}

/// The aids that are on. By default minimax has none, a search to a depth has those that serve any depth, and any other
/// search has all that suit the game. Fails if an aid was asked for that cannot be used.
fn aids(search: &Search, rules: &Rules, depth: Option<u32>) -> Result<Aids, Error> {
    let is_usual =
        |aid: Aid| search.algorithm != Algorithm::Minimax && (search.depth.is_none() || aid.serves_any_depth());
    let mut aids = Aids::default();
    for &aid in Aid::ALL {
        let obstacle = match aid.needs() {
            _ if !aid.suits(rules) => Some(cause::unsuited_aid(aid.name(), rules.to_string())),
            Some(needed) if !aids.has(needed) => Some(cause::aid_needs_another(aid.name(), needed.name())),
            _ if depth.is_some() && !aid.serves_any_depth() => Some(cause::aid_needs_the_end(aid.name())),
            _ => None,
        };
        match (search.aids.get(&aid), obstacle) {
            (Some(true), Some(obstacle)) => return Err(obstacle),
            (Some(true), None) => aids = aids.with(aid),
            (None, None) if is_usual(aid) => aids = aids.with(aid),
            _ => {}
        }
    }
    Ok(aids)
}
