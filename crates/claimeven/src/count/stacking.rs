//! The boards that two players can stack by taking turns, if lines are ignored.
//!
//! A set of boards is a decision diagram (Bryant, 1986): a node reads one cell, and has an edge for each content to the
//! set of ways in which the board can go on. Equal sets are one node. So a node is all that the sweep has to remember
//! of the cells so far, and there are only some hundreds of them between two columns of the standard board.

use foldhash::{HashMap, HashMapExt};

use super::cells::{Cells, Content, EMPTY, Sweep};

pub(super) type DiagramNode = u32;
/// The set of no boards.
pub(super) const NONE: DiagramNode = 0;
/// What is left of a board in the set once all its cells are read.
const WHOLE: DiagramNode = 1;
/// What a node takes, with its entries in the tables.
const BYTES_A_NODE: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union,
    Intersection,
}

pub(super) struct Diagram {
    /// Each node's edges, by content.
    edges: Vec<[DiagramNode; 3]>,
    nodes: HashMap<[DiagramNode; 3], DiagramNode>,
    combined: HashMap<(Operation, DiagramNode, DiagramNode), DiagramNode>,
}

impl Diagram {
    fn new() -> Self {
        let nodes = HashMap::from_iter([([NONE; 3], NONE)]);
        Self { edges: vec![[NONE; 3]; 2], nodes, combined: HashMap::new() }
    }

    /// The boards that can be stacked, by the player who is then to move. `watch` sees the bytes in use after each ply.
    pub fn stackable<E>(
        cells: Cells,
        mut watch: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(Self, [DiagramNode; 2]), E> {
        let mut diagram = Self::new();
        let empty_board = (0..cells.count()).fold(WHOLE, |rest, _| diagram.node([NONE, NONE, rest]));
        let mut boards = [empty_board, NONE];
        for mover in (0..cells.count()).map(|ply| ply % 2) {
            let mut dropping = Dropping { diagram: &mut diagram, cells, mover, done: HashMap::new() };
            let after = dropping.after(boards[mover], 0, true);
            boards[1 - mover] = diagram.combine(Operation::Union, boards[1 - mover], after);
            watch(diagram.bytes())?;
            (diagram, boards) = diagram.keeping(boards);
        }
        Ok((diagram, boards))
    }

    pub fn bytes(&self) -> u64 {
        BYTES_A_NODE * self.edges.len() as u64
    }

    /// How the boards of `node` go on after a cell with this `content`.
    pub fn after(&self, node: DiagramNode, content: Content) -> DiagramNode {
        self.edges[node as usize][content]
    }

    pub fn intersection(&mut self, one: DiagramNode, other: DiagramNode) -> DiagramNode {
        self.combine(Operation::Intersection, one, other)
    }

    fn node(&mut self, edges: [DiagramNode; 3]) -> DiagramNode {
        *self.nodes.entry(edges).or_insert_with(|| {
            self.edges.push(edges);
            self.edges.len() as DiagramNode - 1
        })
    }

    fn combine(&mut self, operation: Operation, one: DiagramNode, other: DiagramNode) -> DiagramNode {
        let (low, high) = (one.min(other), one.max(other));
        if low == high || low == NONE {
            return if operation == Operation::Union { high } else { low };
        }
        if let Some(&known) = self.combined.get(&(operation, low, high)) {
            return known;
        }
        let edges =
            [0, 1, EMPTY].map(|content| self.combine(operation, self.after(low, content), self.after(high, content)));
        let node = self.node(edges);
        self.combined.insert((operation, low, high), node);
        node
    }

    /// A copy with only the nodes that `roots` lead to.
    fn keeping(&self, roots: [DiagramNode; 2]) -> (Self, [DiagramNode; 2]) {
        fn copy(from: &Diagram, to: &mut Diagram, copies: &mut [DiagramNode], node: DiagramNode) -> DiagramNode {
            if node > WHOLE && copies[node as usize] == NONE {
                let edges = from.edges[node as usize].map(|edge| copy(from, to, copies, edge));
                copies[node as usize] = to.node(edges);
            }
            if node > WHOLE { copies[node as usize] } else { node }
        }
        let (mut kept, mut copies) = (Self::new(), vec![NONE; self.edges.len()]);
        let roots = roots.map(|root| copy(self, &mut kept, &mut copies, root));
        (kept, roots)
    }
}

/// One move, made on a whole set of boards at once.
struct Dropping<'a> {
    diagram: &'a mut Diagram,
    cells: Cells,
    mover: usize,
    done: HashMap<(DiagramNode, bool), DiagramNode>,
}

impl Dropping<'_> {
    /// The boards of `node`, which reads `cell`, with one more disc there or in a later cell. `follows_disc` tells
    /// whether the cell before holds a disc.
    fn after(&mut self, node: DiagramNode, cell: usize, follows_disc: bool) -> DiagramNode {
        if node == NONE || node == WHOLE {
            return NONE;
        }
        if let Some(&known) = self.done.get(&(node, follows_disc)) {
            return known;
        }
        let mut edges =
            [0, 1, EMPTY].map(|content| self.after(self.diagram.after(node, content), cell + 1, content != EMPTY));
        // The disc needs the floor or another disc below it.
        let rest = self.diagram.after(node, EMPTY);
        let supported = match self.cells.sweep {
            Sweep::Upwards if follows_disc || self.cells.starts_column(cell) => rest,
            Sweep::Upwards => NONE,
            Sweep::Downwards if self.cells.starts_column(cell + 1) => rest,
            Sweep::Downwards => self.diagram.node([self.diagram.after(rest, 0), self.diagram.after(rest, 1), NONE]),
        };
        edges[self.mover] = self.diagram.combine(Operation::Union, edges[self.mover], supported);
        let result = self.diagram.node(edges);
        self.done.insert((node, follows_disc), result);
        result
    }
}
