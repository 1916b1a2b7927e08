//! The one place where rules meet their solver. Every front end goes through here.

use std::cmp::Reverse;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::answer::{Analysis, MoveValue, Solution};
use crate::batch;
use crate::book::Book;
use crate::error::Error;
use crate::game::Game;
use crate::limits::{Clock, Limits, Meter};
use crate::options::{BookChoice, Options};
use crate::perft;
use crate::position::{Move, Position};
use crate::rules::Rules;
use crate::solver::connect4::{Resources, Solver};
use crate::value::{Bounds, Precision, Value};

/// Solves the positions of one game, and remembers what it learns from one question to the next.
///
/// An engine can be shared between threads. Questions that run at once share its memory, and each is joined by the
/// threads that the others leave idle.
pub struct Engine {
    rules: Rules,
    solver: Solver,
    resources: Resources,
    clock: Clock,
}

impl Engine {
    /// Fails if the options ask for what the machine lacks, or give a book for other rules.
    pub fn new(rules: &Rules, options: Options) -> Result<Self, Error> {
        let (threads, table_bytes) = (options.checked_threads()?, options.working_bytes()?);
        let Options { instructions, book, network, clock, .. } = options;
        if !instructions.is_available() {
            return Err(Error::options(format!("this processor does not have the {instructions} instructions")));
        }
        let book = match book {
            BookChoice::BuiltIn => Book::built_in(rules),
            BookChoice::Without => None,
            BookChoice::Given(book) => Some(book.checked_for(rules)?),
        };
        let resources = Resources { threads, table_bytes, instructions, network };
        Ok(Self { rules: rules.clone(), solver: Solver::new(rules.game(), resources, book)?, resources, clock })
    }

    /// The game that this engine solves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many threads it uses.
    pub fn threads(&self) -> usize {
        self.resources.threads
    }

    /// The value of `position`. A limit is no error: the answer then holds what was proven in time.
    pub fn solve(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Solution, Error> {
        let meter = self.begin(position, limits)?;
        let bounds = self.solver.solve(position.discs, precision, &meter);
        Ok(self.solution(position, bounds, precision, &meter))
    }

    /// The value of every move, the best one, and the line that perfect play follows.
    pub fn analyze(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Analysis, Error> {
        let meter = self.begin(position, limits)?;
        let mut analysis = self.analysis(position, precision, &meter);
        if let (Precision::Exact, Some(best), Some(score)) = (precision, analysis.best, analysis.solution.value.score())
        {
            let after = self.rules.game().play(position.discs, best.0);
            analysis.line.extend(self.solver.line(after, -score, &meter).into_iter().map(Move));
            (analysis.solution.nodes, analysis.solution.elapsed) = (meter.nodes(), meter.elapsed());
        }
        Ok(analysis)
    }

    /// [`Self::analyze`] with the line cut after the best move, which saves a little time.
    pub fn analyze_moves(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Analysis, Error> {
        Ok(self.analysis(position, precision, &self.begin(position, limits)?))
    }

    /// Runs `work` on each item, spread over the engine's threads, and hands the results to `deliver` in the items'
    /// order, each as soon as it is due. Items are drawn only a little ahead, so they may be endless.
    ///
    /// ```
    /// # use claimeven::{Engine, Limits, Options, Precision, Rules};
    /// # use std::ops::ControlFlow;
    /// let rules = Rules::default();
    /// let engine = Engine::new(&rules, Options::default())?;
    /// let solve = |moves| engine.solve(&rules.position(moves)?, Precision::Exact, &Limits::none());
    /// let mut scores = Vec::new();
    /// engine.spread(["4151", "41414", "4444444"], solve, |answer| {
    ///     scores.push(answer.ok().and_then(|solution| solution.value.score()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(scores, [Some(18), Some(-11), None]);
    /// # Ok::<(), claimeven::Error>(())
    /// ```
    pub fn spread<T, R: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> R + Sync,
        deliver: impl FnMut(R) -> ControlFlow<()> + Send,
    ) {
        batch::in_order(self.threads(), items.into_iter(), work, deliver);
    }

    /// The number of sequences of exactly `depth` moves from `position`. A game that ends sooner counts for none.
    pub fn perft(&self, position: &Position, depth: u32, limits: &Limits) -> Result<u64, Error> {
        let meter = self.begin(position, limits)?;
        perft::sequences(self.rules.game(), position.discs, depth, self.threads(), &meter)
    }

    /// Passes `found` the number of distinct positions after 0, 1, ... `depth` moves, finished ones included, until
    /// there are none. Fails when a limit is reached or the positions outgrow the engine's memory.
    pub fn count_positions(
        &self,
        position: &Position,
        depth: u32,
        limits: &Limits,
        found: impl FnMut(u64),
    ) -> Result<(), Error> {
        let meter = self.begin(position, limits)?;
        perft::distinct(self.rules.game(), position.discs, depth, self.resources.table_bytes, &meter, found)
    }

    pub(crate) fn solver(&self) -> &Solver {
        &self.solver
    }

    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    pub(crate) fn meter<'a>(&self, limits: &'a Limits) -> Meter<'a> {
        Meter::new(limits, self.clock)
    }

    fn begin<'a>(&self, position: &Position, limits: &'a Limits) -> Result<Meter<'a>, Error> {
        if *position.rules() != self.rules {
            return Err(Error::position(format!("the position is from {}, not {}", position.rules(), self.rules)));
        }
        Ok(self.meter(limits))
    }

    fn analysis(&self, position: &Position, precision: Precision, meter: &Meter<'_>) -> Analysis {
        let found = self.solver.solve_moves(position.discs, precision, meter);
        let bounds = found.iter().map(|&(_, bounds)| bounds).reduce(Bounds::better);
        let bounds = bounds.unwrap_or_else(|| Bounds::exactly(self.rules.game().final_score(position.discs)));
        let moves: Vec<_> = found
            .iter()
            .map(|&(column, bounds)| MoveValue { played: Move(column), value: self.value(position, bounds, precision) })
            .collect();
        let off_centre = |played: Move| (2 * played.0 + 1).abs_diff(self.rules.game().size().columns);
        let merit = |entry: &&MoveValue| {
            let Bounds { lower, upper } = entry.value.bounds;
            // Bounds that hold both a win and a loss say too little to prefer an edge to the centre.
            let (lower, upper) = if lower < 0 && upper > 0 { (-1, 1) } else { (lower, upper) };
            (Reverse((lower, upper)), off_centre(entry.played))
        };
        // A proven score needs the move that proves it.
        let proves =
            |entry: &&MoveValue| precision.report(bounds).exact().is_none_or(|score| entry.value.bounds.lower == score);
        let best = moves.iter().filter(proves).min_by_key(merit).map(|entry| entry.played);
        Analysis {
            solution: self.solution(position, bounds, precision, meter),
            moves,
            best,
            line: best.into_iter().collect(),
        }
    }

    fn solution(&self, position: &Position, bounds: Bounds, precision: Precision, meter: &Meter<'_>) -> Solution {
        let value = self.value(position, bounds, precision);
        Solution { position: position.clone(), value, nodes: meter.nodes(), elapsed: meter.elapsed() }
    }

    fn value(&self, position: &Position, bounds: Bounds, precision: Precision) -> Value {
        let score = bounds.exact().filter(|_| precision == Precision::Exact);
        let plies = score.and_then(|score| self.rules.game().plies(position.discs, score));
        Value { bounds: precision.report(bounds), plies }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Engine")
            .field("rules", &self.rules)
            .field("resources", &self.resources)
            .finish_non_exhaustive()
    }
}
