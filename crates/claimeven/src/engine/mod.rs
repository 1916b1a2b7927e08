//! The one place where rules meet their solver. Every front end goes through here.

mod analyst;
mod answer;
mod backend;
mod chances;
mod options;
mod perft;
mod promise;
mod value;
mod value_builder;

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use claimeven_core::game::{Game, Packed, State};
use claimeven_core::{Bounds, Error, Move, Outcome, Player, Position, Precision, Rules, Status, with_game};

use crate::book::Book;
use crate::limits::{Limits, Meter};
use crate::platform::batch;
use crate::platform::clock::Clock;
use crate::solver::heuristic_search::{Guess, Judge};
use crate::solver::{Resources, Role, Solvable, WithBook, WithSwap};
use analyst::Scope;
pub(crate) use answer::AnswerJson;
pub use answer::{Analysis, MoveValue, Solution};
pub(crate) use backend::Backend;
pub use chances::Chances;
pub(crate) use options::BookChoice;
pub use options::Options;
pub(crate) use value::OutcomeOrUnknown;
pub use value::Value;

/// Solves the positions of one game, and remembers what it learns from one question to the next.
///
/// An engine can be shared between threads. Questions that run at once share its memory, and each is joined by the
/// threads that the others leave idle.
pub struct Engine {
    rules: Rules,
    backend: Box<dyn Backend>,
    resources: Resources,
    clock: Clock,
}

impl Engine {
    /// Fails if the options ask for what the machine lacks, or give a book for other rules.
    pub fn new(rules: &Rules, options: Options) -> Result<Self, Error> {
        let resources = options.resources()?;
        let book = match options.book {
            BookChoice::BuiltIn => Book::built_in(rules),
            BookChoice::Without => None,
            BookChoice::Given(book) => Some(book.checked_for(rules)?),
        };
        Self::assemble(rules, resources, book, options.clock)
    }

    fn assemble(rules: &Rules, resources: Resources, book: Option<Book>, clock: Clock) -> Result<Self, Error> {
        let left = book.as_ref().map_or_else(|| Ok(resources.clone()), |book| book.resources_beside(&resources))?;
        let backend: Box<dyn Backend> = with_game!(rules, game => {
            Box::new(WithSwap(WithBook::new(game.solver(&left)?, book.map(|book| Box::new(book) as _))))
        });
        Ok(Self { rules: rules.clone(), backend, resources, clock })
    }

    /// An engine as a fresh process has it on one thread, with no stored answers. It has the default memory, unless
    /// one thread's share of this engine's is less.
    pub(crate) fn cold(&self) -> Result<Self, Error> {
        let share = self.resources.table_bytes / self.threads();
        let table_bytes = share.min(Resources::table_bytes_within(options::DEFAULT_MEMORY));
        let resources = Resources { threads: 1, table_bytes, cache: None, ..self.resources.clone() };
        Self::assemble(&self.rules, resources, None, self.clock)
    }

    /// The game that this engine solves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many threads it uses.
    pub fn threads(&self) -> usize {
        self.resources.threads
    }

    /// The value of `position`. A limit is no error: the answer then holds what was proven in time, and an estimate.
    pub fn solve(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Solution, Error> {
        self.ask(position, limits, |backend, meter| backend.solve(position, precision, self.threads(), meter))
    }

    /// [`Self::solve`] if that proves the value within about so many `nodes`. Otherwise it returns `None`, with no
    /// estimate.
    pub fn solve_within(
        &self,
        position: &Position,
        precision: Precision,
        nodes: u64,
    ) -> Result<Option<Solution>, Error> {
        self.ask(position, &Limits::none(), |backend, meter| {
            if let Status::Over(_) = position.status() {
                return backend.solve(position, precision, 1, meter).map(Some);
            }
            let bounds = meter.with_node_budget(nodes, || backend.bounds(position.state(), precision, meter))?;
            Ok(precision.report(bounds).exact().map(|_| backend.conclude(position, bounds, precision, 1, meter)))
        })
    }

    /// The value of every move, the best one, and the line that perfect play follows. The best move and its line are
    /// proven first, and the other moves afterwards. Under a limit, the moves that cannot be proven are estimated.
    pub fn analyze(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Analysis, Error> {
        self.analysis(position, Scope::Everything, precision, limits)
    }

    /// [`Self::analyze`] without the other moves, at little more than the cost of [`Self::solve`]. With
    /// [`Precision::Weak`], the move is any that keeps the outcome.
    ///
    /// [`Analysis::moves`] holds the best move alone. Only if a limit keeps the value from being proven does it hold
    /// every move, with the estimates that the choice rests on.
    ///
    /// ```
    /// # use claimeven::{Engine, Limits, Options, Precision, Rules};
    /// let rules: Rules = "kalah:4x3".parse()?;
    /// let engine = Engine::new(&rules, Options::default())?;
    /// let analysis = engine.analyze_best(&rules.start(), Precision::Exact, &Limits::none())?;
    /// assert_eq!(analysis.moves.len(), 1);
    /// assert!(analysis.turn().len() > 1);
    /// # Ok::<(), claimeven::Error>(())
    /// ```
    pub fn analyze_best(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Analysis, Error> {
        self.analysis(position, Scope::BestLine, precision, limits)
    }

    /// The value of every move, and the best one without its line. No move is proven before the others: under a limit,
    /// every move's outcome comes before any move's score.
    pub fn analyze_moves(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Analysis, Error> {
        self.analysis(position, Scope::Moves, precision, limits)
    }

    /// A best move, the most central among equals. The search stops as soon as one is
    /// [proven best](Analysis::is_best_proven), so the other moves, and even the position, may be left with bounds.
    ///
    /// ```
    /// # use claimeven::{Engine, Limits, Options, Rules};
    /// let rules: Rules = "connect4:9x7".parse()?;
    /// let analysis = Engine::new(&rules, Options::default())?.best_move(&rules.position("4151")?, &Limits::none())?;
    /// assert_eq!(analysis.best.unwrap().to_string(), "6");
    /// assert_eq!(analysis.solution.value.plies(), Some(3));
    /// # Ok::<(), claimeven::Error>(())
    /// ```
    pub fn best_move(&self, position: &Position, limits: &Limits) -> Result<Analysis, Error> {
        self.analysis(position, Scope::Choice(None), Precision::Exact, limits)
    }

    /// [`Self::best_move`], choosing among equals by `order`, which lists every legal move.
    pub(crate) fn best_move_of(&self, position: &Position, order: &[Move], limits: &Limits) -> Result<Analysis, Error> {
        let order = order.iter().map(|played| played.code()).collect();
        self.analysis(position, Scope::Choice(Some(order)), Precision::Exact, limits)
    }

    /// Perfect play after `first`, which is known to be a best move, unless `limits` keep the score from being proven.
    pub(crate) fn line_after(
        &self,
        position: &Position,
        first: Move,
        limits: &Limits,
    ) -> Result<Option<Vec<Move>>, Error> {
        self.ask(position, limits, |backend, meter| {
            let score = backend.solve(position, Precision::Exact, self.threads(), meter)?.value.raw.exact();
            score.map(|score| backend.line_after(position, first, score, meter)).transpose()
        })
    }

    /// What a heuristic search of up to `depth` plies makes of each legal move, in the order to choose among equals.
    /// It runs on one thread, so without a time limit it is repeatable.
    pub(crate) fn guess(
        &self,
        position: &Position,
        depth: u32,
        judge: Judge,
        limits: &Limits,
    ) -> Result<Vec<(Move, Guess)>, Error> {
        self.ask(position, limits, |backend, meter| Ok(backend.guess(position, depth, judge, meter)))
    }

    /// Whether `side` gets at least `outcome` from `position`, unless `limits` keep that from being proven.
    pub(crate) fn secures(
        &self,
        position: &Position,
        side: Player,
        outcome: Outcome,
        limits: &Limits,
    ) -> Result<Option<bool>, Error> {
        let mover = match position.status() {
            Status::Ongoing(mover) => mover,
            Status::Over(winner) => {
                let sign = winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
                return Ok(Some(sign >= outcome.sign()));
            }
        };
        // The waiting side gets at least an outcome exactly if the mover gets no more than its opposite.
        let threshold = if mover == side { outcome.sign() } else { 1 - outcome.sign() };
        let bounds = self
            .ask(position, limits, |backend, meter| backend.test(position.state(), threshold, Role::Question, meter))?;
        Ok(bounds.settles(threshold).map(|mover_reaches| mover_reaches == (mover == side)))
    }

    /// The outcome for `side`, unless `limits` keep it from being proven. This spends nothing on an estimate.
    pub(crate) fn outcome_for(
        &self,
        position: &Position,
        side: Player,
        limits: &Limits,
    ) -> Result<Option<Outcome>, Error> {
        let (outcome, mover) = match position.status() {
            Status::Over(None) => return Ok(Some(Outcome::Draw)),
            Status::Over(Some(winner)) => (Some(Outcome::Win), winner),
            Status::Ongoing(mover) => {
                let weak =
                    |backend: &dyn Backend, meter: &Meter<'_>| backend.bounds(position.state(), Precision::Weak, meter);
                (self.ask(position, limits, weak)?.outcome(), mover)
            }
        };
        Ok(outcome.map(|outcome| if mover == side { outcome } else { outcome.reversed() }))
    }

    pub(crate) fn has_network(&self) -> bool {
        self.backend.has_network()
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
        batch::spread(self.threads(), items.into_iter(), work, deliver);
    }

    /// The number of sequences of exactly `depth` moves from `position`. A game that ends sooner counts for none.
    pub fn perft(&self, position: &Position, depth: u32, limits: &Limits) -> Result<u64, Error> {
        let meter = self.begin(position, limits)?;
        if let Status::Over(_) = position.status() {
            return Ok(u64::from(depth == 0));
        }
        with_game!(self.rules, game => perft::sequences(game, position.inner(game), depth, self.threads(), &meter))
    }

    /// Passes `found` the number of distinct positions after 0, 1, ... `depth` moves, finished ones included, until
    /// there are none. Fails when a limit is reached or the positions outgrow the engine's memory.
    pub fn count_positions(
        &self,
        position: &Position,
        depth: u32,
        limits: &Limits,
        mut found: impl FnMut(u64),
    ) -> Result<(), Error> {
        let meter = self.begin(position, limits)?;
        let depth = if let Status::Over(_) = position.status() { 0 } else { depth };
        with_game!(self.rules, game => {
            let start = position.state().map(|packed| game.unpack(packed));
            perft::distinct(game, start, depth, self.resources.table_bytes, &meter, &mut found)
        })
    }

    fn analysis(
        &self,
        position: &Position,
        scope: Scope,
        precision: Precision,
        limits: &Limits,
    ) -> Result<Analysis, Error> {
        self.ask(position, limits, |backend, meter| backend.analyze(position, scope, precision, self.threads(), meter))
    }

    /// Puts a question about `position` to the backend that knows its history.
    fn ask<T>(
        &self,
        position: &Position,
        limits: &Limits,
        question: impl FnOnce(&dyn Backend, &Meter<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let meter = self.begin(position, limits)?;
        let special = self.backend.after_history(position);
        question(special.as_deref().unwrap_or(&*self.backend), &meter)
    }

    /// What can be proven about a position, with no estimate and no history.
    pub(crate) fn bounds(
        &self,
        state: State<Packed>,
        precision: Precision,
        meter: &Meter<'_>,
    ) -> Result<Bounds, Error> {
        self.backend.bounds(state, precision, meter)
    }

    pub(crate) fn conclude(
        &self,
        position: &Position,
        bounds: Bounds,
        precision: Precision,
        meter: &Meter<'_>,
    ) -> Solution {
        self.backend.conclude(position, bounds, precision, self.threads(), meter)
    }

    pub(crate) fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    /// The time by [its clock](Options::clock), since some fixed moment.
    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    pub(crate) fn meter<'a>(&self, limits: &'a Limits) -> Meter<'a> {
        Meter::new(limits, self.clock)
    }

    pub(crate) fn begin<'a>(&self, position: &Position, limits: &'a Limits) -> Result<Meter<'a>, Error> {
        position.check_rules(&self.rules).map(|()| self.meter(limits))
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
