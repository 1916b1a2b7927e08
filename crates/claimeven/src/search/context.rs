//! What the minimax family shares: leaves, the table, move ordering, counters and limits. `shortcuts.rs` adds the aids
//! of a search to the end of the game.

use claimeven_core::game::{Code, Game, GameNotation, Scale, State};
use claimeven_core::{Error, Player};

use super::aid::{Aid, Aids};
use super::observer::Observer;
use super::order::MoveList;
use super::plan::SearchPlan;
use super::poller::{Poller, USUAL_INTERVAL};
use super::report::Counters;
use super::table::{TableEntry, TableKey, TranspositionTable};
use super::tree::Reason;
use super::window::{INFINITY, MoveEffect, Range, Score, Window, raised};
use crate::limits::{Meter, Stopped};
use crate::solver::connect4::{Knowledge, knowledge};

/// A value, unless a limit stopped the search. Then `?` unwinds it, and nothing unfinished is stored.
pub(super) type Searched = Result<Score, Stopped>;

/// The depth of a search to the end of the game. Moves do not use it up.
pub(super) const TO_THE_END: u32 = u16::MAX as u32;

pub(super) struct Node<G: Game> {
    pub position: G::Position,
    /// The plies left to search. An extra turn in Kalah is a ply like any other.
    pub depth: u32,
    pub is_root: bool,
    /// The mover and the banked points are needed only by a user's heuristic.
    mover: Player,
    banked: [i32; 2],
}

impl<G: Game> Clone for Node<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Node<G> {}

impl<G: Game> Node<G> {
    pub fn root(State { position, mover, banked }: State<G::Position>, depth: u32) -> Self {
        Self { position, depth, is_root: true, mover, banked }
    }

    #[inline(always)]
    pub fn child(self, game: &G, played: Code) -> (Self, MoveEffect) {
        let step = game.step(self.position, played);
        let depth = if self.depth == TO_THE_END { TO_THE_END } else { self.depth - 1 };
        (Self { is_root: false, ..Self::root(self.state().after_step(step), depth) }, MoveEffect::of(&step))
    }

    #[inline(always)]
    fn state(self) -> State<G::Position> {
        State { position: self.position, mover: self.mover, banked: self.banked }
    }
}

/// The best move so far. Among equals the first stays.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub played: Code,
    pub value: Score,
}

impl Best {
    pub const NONE: Self = Self { played: 0, value: -INFINITY };

    #[inline(always)]
    pub fn consider(&mut self, played: Code, value: Score) {
        if value > self.value {
            *self = Self { played, value };
        }
    }
}

/// What is known about a node before it is searched, and the counters at that moment.
pub(super) struct Memo {
    /// A result that answers the window.
    pub value: Option<Score>,
    /// The window to search it with, which is narrower where its value is known to be bounded.
    pub window: Window,
    known: Range,
    key: TableKey,
    /// The move that was best before, at any depth.
    first: Option<Code>,
    nodes: u64,
    guesses: u64,
}

pub(super) struct Context<'a, G, O> {
    pub game: &'a G,
    plan: &'a SearchPlan,
    /// The aids that serve the present pass.
    pub aids: Aids,
    pub table: Option<TranspositionTable>,
    pub knowledge: Option<Box<dyn Knowledge>>,
    pub observer: O,
    pub poller: Poller<'a>,
    pub counters: Counters,
    /// How often a heuristic value was used, fresh or from the table. A result that used none is the game's own.
    pub guesses: u64,
    /// What is known about each root move that was searched at the current depth, in the order of the search.
    pub root_moves: Vec<(Code, Range)>,
    /// The best root move of the last depth.
    pub favourite: Option<Code>,
}

impl<'a, G: GameNotation, O: Observer> Context<'a, G, O> {
    pub fn new(game: &'a G, plan: &'a SearchPlan, meter: &'a Meter<'a>, observer: O) -> Self {
        Self {
            game,
            plan,
            aids: Aids::default(),
            table: plan.aids.has(Aid::Table).then(|| TranspositionTable::new(plan.bytes)),
            knowledge: None,
            observer,
            poller: Poller::new(meter, if plan.heuristic.is_slow() { 4 } else { USUAL_INTERVAL }),
            counters: Counters::default(),
            guesses: 0,
            root_moves: Vec::new(),
            favourite: None,
        }
    }

    /// Selects the aids that serve a search to `depth`.
    pub fn prepare(&mut self, depth: u32) {
        self.aids = self.plan.aids.only(|aid| depth == TO_THE_END || aid.serves_any_depth());
        if self.knowledge.is_none() && !self.aids.only(Aid::needs_knowledge).is_empty() {
            self.knowledge = self.plan.rules.grid().map(knowledge);
        }
    }

    /// The same context with no observer, and the observer that it had.
    pub fn unobserved(self) -> (Context<'a, G, ()>, O) {
        let Self { game, plan, aids, table, knowledge, poller, counters, guesses, root_moves, favourite, .. } = self;
        let observer = ();
        (
            Context { game, plan, aids, table, knowledge, observer, poller, counters, guesses, root_moves, favourite },
            self.observer,
        )
    }

    /// Searches the root once.
    pub fn pass(
        &mut self,
        root: Node<G>,
        window: Window,
        search: impl FnOnce(&mut Self, Node<G>, Window) -> Searched,
    ) -> Searched {
        self.counters.passes += 1;
        self.poller.count(1)?;
        self.observer.enter(None, MoveEffect::NONE, window);
        let value = search(self, root, window)?;
        self.observer.leave(window.shows(value));
        Ok(value)
    }

    /// Plays a move and searches what follows. Both `window` and the result are as the mover at `node` sees them:
    /// this is the textbook's `-search(child, -beta, -alpha)`.
    #[inline(always)]
    pub fn after(
        &mut self,
        node: Node<G>,
        played: Code,
        window: Window,
        search: impl FnOnce(&mut Self, Node<G>, Window) -> Searched,
    ) -> Searched {
        self.poller.count(1)?;
        let (child, turn) = node.child(self.game, played);
        let inner = turn.lower_window(window);
        self.observer.enter(Some(played), turn, inner);
        let value = search(self, child, inner)?;
        self.observer.leave(inner.shows(value));
        if node.is_root {
            self.note_root_move(played, child, turn.lift(value), window);
        }
        Ok(turn.lift(value))
    }

    #[cold]
    fn note_root_move(&mut self, played: Code, child: Node<G>, value: Score, window: Window) {
        let is_leaf = child.depth == 0 || self.game.result(child.position).is_some();
        let shown = if is_leaf { Range::exactly(value) } else { window.shows(value) };
        match self.root_moves.iter_mut().find(|(known, _)| *known == played) {
            Some((_, range)) => *range = range.and(shown),
            None => self.root_moves.push((played, shown)),
        }
    }

    /// The value of a finished game, or the heuristic's where the depth has run out.
    #[inline(always)]
    pub fn leaf(&mut self, node: Node<G>) -> Option<Score> {
        if let Some(result) = self.game.result(node.position) {
            self.observer.note(Reason::Over);
            // In a game whose scores do not reward a quick win, the depth left is added so that they do.
            let is_hurried = matches!(G::SCALE, Scale::Distance { .. }) && node.depth != TO_THE_END;
            let haste = if is_hurried { Score::from(result.signum()) * Score::from(node.depth) } else { 0 };
            return Some(raised::<G>(result.into()) + haste);
        }
        (node.depth == 0).then(|| {
            self.observer.note(Reason::Horizon);
            self.counters.evaluations += 1;
            self.guesses += 1;
            self.evaluate(node).unwrap_or_else(|error| {
                self.poller.fail(error);
                0
            })
        })
    }

    #[inline(always)]
    fn evaluate(&self, node: Node<G>) -> Result<Score, Error> {
        self.plan.heuristic.value(self.game, node.state(), self.plan.seed)
    }

    #[inline]
    pub fn key(&self, node: Node<G>) -> TableKey {
        let is_folded = self.aids.has(Aid::Symmetry);
        let position = if is_folded { self.game.canonical(node.position) } else { self.game.pack(node.position) };
        let sees_turn = node.depth != TO_THE_END && self.plan.heuristic.is_custom();
        TableKey { position, turn: if sees_turn { 2 * node.banked[0] as u16 + node.mover.index() as u16 } else { 0 } }
    }

    /// Gathers what is known about `node` without searching it, from the cheapest source to the dearest. The root is
    /// always searched, since its moves' values are wanted too.
    #[inline]
    pub fn recall(&mut self, node: Node<G>, window: Window) -> Memo {
        let (nodes, guesses, key) = (self.poller.nodes, self.guesses, TableKey::default());
        let mut memo = Memo { value: None, window, known: Range::UNKNOWN, key, first: None, nodes, guesses };
        let has_shortcuts = node.depth == TO_THE_END && !node.is_root;
        if has_shortcuts && self.learn(&mut memo, self.near_range(node), Reason::Rule) {
            return memo;
        }
        if let Some(table) = &self.table {
            memo.key = self.key(node);
            let entry;
            (entry, memo.first) = table.find(memo.key, node.depth);
            if let Some(&entry) = entry.filter(|_| !node.is_root)
                && self.learn(&mut memo, entry.range(), Reason::Table)
            {
                self.guesses += u64::from(entry.is_guessed);
                return memo;
            }
        }
        if has_shortcuts && !self.learn_by(&mut memo, Reason::Rule, |it, window| it.follow_up_range(node, window)) {
            self.learn_by(&mut memo, Reason::Table, |it, _| it.child_range(node));
        }
        memo
    }

    #[inline(always)]
    fn learn_by(&mut self, memo: &mut Memo, reason: Reason, source: impl FnOnce(&Self, Window) -> Range) -> bool {
        self.learn(memo, source(self, memo.window.within(memo.known)), reason)
    }

    /// Adds to `memo` that the value lies in `range`. Returns whether that answers its window.
    #[inline(always)]
    fn learn(&mut self, memo: &mut Memo, range: Range, reason: Reason) -> bool {
        memo.known = memo.known.and(range);
        memo.value = memo.window.answer(memo.known);
        if memo.value.is_some() {
            self.observer.note(reason);
            self.counters.table_hits += u64::from(reason == Reason::Table);
        } else if self.aids.has(Aid::Bounds) {
            memo.window = memo.window.within(memo.known);
        }
        memo.value.is_some()
    }

    /// Stores what the search of `node` has shown, and returns its result.
    #[inline]
    pub fn remember(&mut self, node: Node<G>, memo: &Memo, best: Best) -> Score {
        if let Some(table) = &mut self.table {
            let range = memo.window.shows(best.value).and(memo.known);
            let (nodes, is_guessed) = (self.poller.nodes - memo.nodes, self.guesses > memo.guesses);
            table.store(TableEntry::new(memo.key, node.depth, range, best.played, nodes, is_guessed));
        }
        best.value
    }

    /// The moves to try, in the order to try them.
    pub fn moves(&mut self, node: Node<G>, memo: &Memo) -> MoveList {
        let is_tried = self.tried_moves(node);
        let moves = self.game.moves(node.position).filter(|&played| is_tried(played));
        let moves = if self.aids.has(Aid::Ordering) {
            let (by_rules, by_column) = (self.game.move_score(node.position), self.column_scores(node, memo.window));
            // The table's move comes from a shallower search, or from the mirror image. It goes first only if the
            // game's knowledge gives no order.
            let first = memo.first.or(self.favourite.filter(|_| node.is_root)).filter(|_| by_column.is_none());
            MoveList::ordered(moves, |played| match by_column {
                _ if Some(played) == first => u32::MAX,
                Some(scores) => u32::from(scores[played as usize]) << 16 | u32::from(by_rules(played)),
                None => by_rules(played).into(),
            })
        } else {
            MoveList::plain(moves)
        };
        self.observer.expand(moves.remaining());
        moves
    }

    #[inline(always)]
    pub fn cut_off(&mut self) {
        self.counters.cutoffs += 1;
        self.observer.note(Reason::CutOff);
    }
}
