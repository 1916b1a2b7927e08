//! A book, on top of any game's solver. It narrows what the solver starts from, and checks what the solver finds.

use claimeven_core::game::{Code, Game};
use claimeven_core::{Bounds, Error};

use super::heuristic_search::Calibration;
use super::network::Evaluator;
use super::runtime::Permit;
use super::{NarrowRequest, PositionOf, Role, Solver};
use crate::limits::{Halt, Meter};

/// What a solver asks of a book. Bounds are for the side to move, and leave out banked points.
pub(crate) trait OpeningBook<G: Game>: Send + Sync {
    /// How a message names the book.
    fn name(&self) -> &str;
    /// Whether its bounds may be trusted. If not, they only choose which target is searched first.
    fn is_proven(&self) -> bool;
    fn lookup(&self, game: &G, position: G::Position) -> Option<Bounds>;
    /// `None` if it has neither the position nor a neighbour.
    fn advice(&self, game: &G, position: G::Position) -> Option<Advice<G::Position>>;
    fn strategy_move(&self, game: &G, position: G::Position) -> Option<Code>;
    fn has_strategy(&self) -> bool;
    /// How a message names `position`.
    fn position_name(&self, game: &G, position: G::Position) -> String;

    /// Fails if its `advice` contradicts the bounds that `source` has `found`.
    fn check(&self, game: &G, advice: &Advice<G::Position>, found: Bounds, source: &str) -> Result<(), Error> {
        let own = advice.entry.map(|entry| (entry, advice.position));
        let implied = advice.neighbour.map(|neighbour| (neighbour.bounds(), neighbour.position));
        let Some((stored, entry)) = own.into_iter().chain(implied).find(|(stored, _)| stored.contradicts(found)) else {
            return Ok(());
        };
        let entry = format!("the entry for {} in {}", self.position_name(game, entry), self.name());
        let source = format!("{source} for {}", self.position_name(game, advice.position));
        Err(Error::contradiction(&entry, stored, &source, found))
    }
}

/// What a book tells about one position.
#[derive(Clone, Copy)]
pub(crate) struct Advice<P> {
    pub position: P,
    pub entry: Option<Bounds>,
    /// The neighbour that gives the highest lower bound.
    pub neighbour: Option<Neighbour<P>>,
}

/// A parent or a child that has an entry.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour<P> {
    pub position: P,
    /// The lower bound that follows from that entry.
    pub floor: i32,
    /// Whether that entry is an exact score. The highest such bound is the position's score about half of the time.
    pub is_exact: bool,
}

impl<P> Neighbour<P> {
    fn bounds(&self) -> Bounds {
        Bounds { lower: self.floor, ..Bounds::UNKNOWN }
    }
}

impl<P: Copy> Advice<P> {
    fn bounds(&self) -> Bounds {
        let implied = self.neighbour.map(|neighbour| neighbour.bounds());
        self.entry.into_iter().chain(implied).fold(Bounds::UNKNOWN, Bounds::and)
    }

    /// The score to try first.
    fn guess(&self) -> Option<i32> {
        let floor = self.neighbour.filter(|neighbour| neighbour.is_exact).map(|neighbour| neighbour.floor);
        self.entry.and_then(Bounds::exact).or(floor)
    }
}

pub(crate) struct WithBook<S: Solver> {
    solver: S,
    book: Option<Box<dyn OpeningBook<S::Game>>>,
}

impl<S: Solver> WithBook<S> {
    pub fn new(solver: S, book: Option<Box<dyn OpeningBook<S::Game>>>) -> Self {
        Self { solver, book }
    }

    fn proven_book(&self) -> Option<&dyn OpeningBook<S::Game>> {
        self.book.as_deref().filter(|book| book.is_proven())
    }

    /// The book's advice, if it has any. Fails if that contradicts itself or the rules.
    fn advice(&self, position: PositionOf<S>) -> Result<Option<Advice<PositionOf<S>>>, Error> {
        let Some(advice) = self.book.as_ref().and_then(|book| book.advice(self.game(), position)) else {
            return Ok(None);
        };
        self.check(&advice, self.solver.known(position), "the rules")?;
        self.check(&advice, advice.entry.unwrap_or(Bounds::UNKNOWN), "its entry")?;
        Ok(Some(advice))
    }

    fn check(&self, advice: &Advice<PositionOf<S>>, found: Bounds, source: &str) -> Result<(), Error> {
        self.book.as_ref().map_or(Ok(()), |book| book.check(self.game(), advice, found, source))
    }

    /// The solver's own test, checked against the `advice`.
    fn search(
        &self,
        advice: &Advice<PositionOf<S>>,
        target: i32,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<i32, Halt> {
        let bound = self.solver.test(advice.position, target, role, meter)?;
        let mut found = self.solver.known(advice.position);
        found.tighten(target, bound);
        self.check(advice, found, "a search")?;
        Ok(bound)
    }
}

impl<S: Solver> Solver for WithBook<S> {
    type Game = S::Game;

    fn game(&self) -> &S::Game {
        self.solver.game()
    }

    /// A book values a position as if nothing had stood before, so it does not serve after repetitions.
    fn for_game(&self, game: S::Game) -> Option<Self> {
        self.solver.for_game(game).map(|solver| Self::new(solver, None))
    }

    fn source(&self) -> String {
        self.proven_book().map_or_else(|| self.solver.source(), |book| book.name().to_owned())
    }

    fn permit(&self) -> Option<Permit<'_>> {
        self.solver.permit()
    }

    fn known(&self, position: PositionOf<S>) -> Bounds {
        let by_rules = self.solver.known(position);
        let Some(entry) = self.proven_book().and_then(|book| book.lookup(self.game(), position)) else {
            return by_rules;
        };
        if entry.contradicts(by_rules) {
            // Return bounds that are too wide to answer anything. The search that follows reports the contradiction.
            let (lower, upper) = (by_rules.lower.min(entry.upper), by_rules.upper.max(entry.lower));
            return Bounds { lower: lower.min(-1), upper: upper.max(1) };
        }
        by_rules.and(entry)
    }

    fn narrow(&self, position: PositionOf<S>, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        let Some(advice) = self.advice(position)? else {
            return self.solver.narrow(position, bounds, request);
        };
        self.check(&advice, *bounds, "a search")?;
        if self.proven_book().is_some() {
            *bounds = bounds.and(advice.bounds());
        }
        if bounds.exact().is_some() {
            return Ok(());
        }
        let finished = self.solver.narrow(position, bounds, NarrowRequest { guess: advice.guess(), ..request });
        self.check(&advice, *bounds, "a search")?;
        finished
    }

    fn test(&self, position: PositionOf<S>, target: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        let Some(advice) = self.advice(position)? else { return self.solver.test(position, target, role, meter) };
        match self.proven_book().and_then(|_| advice.bounds().settles(target)) {
            Some(true) => Ok(advice.bounds().lower),
            Some(false) => Ok(advice.bounds().upper),
            None => self.search(&advice, target, role, meter),
        }
    }

    fn is_in_book(&self, position: PositionOf<S>) -> bool {
        self.proven_book().is_some_and(|book| book.advice(self.game(), position).is_some())
    }

    fn has_strategy(&self) -> bool {
        self.proven_book().is_some_and(|book| book.has_strategy())
    }

    fn strategy_move(&self, position: PositionOf<S>) -> Option<Code> {
        self.proven_book()?.strategy_move(self.game(), position)
    }

    fn search_again(&self, position: PositionOf<S>, target: i32, meter: &Meter<'_>) -> Result<Option<i32>, Halt> {
        let rests_on_book = |advice: &Advice<_>| self.proven_book().is_some() && advice.bounds().lower >= target;
        let advice = self.advice(position)?.filter(rests_on_book);
        advice.map(|advice| self.search(&advice, target, Role::Question, meter)).transpose()
    }

    fn ranked(&self, position: PositionOf<S>) -> Vec<Code> {
        self.solver.ranked(position)
    }

    fn ranked_for(&self, position: PositionOf<S>, target: i32) -> Vec<Code> {
        self.solver.ranked_for(position, target)
    }

    fn preferred(&self, position: PositionOf<S>) -> Vec<Code> {
        self.solver.preferred(position)
    }

    fn evaluate(&self, position: PositionOf<S>) -> i32 {
        self.solver.evaluate(position)
    }

    fn network(&self) -> Option<&Evaluator> {
        self.solver.network()
    }

    /// The leaf of a strategy is within reach, however early in the game it is.
    fn is_out_of_reach(&self, position: PositionOf<S>) -> bool {
        let is_leaf =
            |book: &dyn OpeningBook<S::Game>| book.lookup(self.game(), position).is_some_and(|entry| entry.lower >= 0);
        self.solver.is_out_of_reach(position) && !self.proven_book().is_some_and(is_leaf)
    }

    fn calibration(&self, position: PositionOf<S>) -> Calibration {
        self.solver.calibration(position)
    }

    fn evaluate_threats(&self, position: PositionOf<S>) -> Option<i32> {
        self.solver.evaluate_threats(position)
    }

    fn candidates(&self, position: PositionOf<S>, moves: &mut Vec<Code>) {
        self.solver.candidates(position, moves);
    }

    fn unranked_candidates(&self, position: PositionOf<S>, moves: &mut Vec<Code>) {
        self.solver.unranked_candidates(position, moves);
    }

    fn reason(&self, position: PositionOf<S>) -> Vec<String> {
        self.solver.reason(position)
    }
}
