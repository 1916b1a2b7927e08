//! Chooses a move in each position so that few positions have to be remembered.
//!
//! A threat leaves one reply that matters, and lines that transpose share their positions. So what a move costs depends on
//! every other choice, and the least total is hard to find. This is a local search. It changes one move at a time, and at
//! first accepts changes for the worse too, which lets it out of poor arrangements.

use rand::Rng as _;

use crate::players::generator;

/// How many changes are tried for each position that has a choice, and the most in all.
const TRIES_A_FORK: usize = 300;
const MOST_TRIES: usize = 400_000;
/// The most by which an early change may raise the total.
const FIRST_TOLERANCE: i64 = 30;

/// A position. Its children come later in the list.
pub(super) struct Fork {
    /// The cost of remembering it.
    pub cost: i64,
    /// One for each of its moves. There are none at the end of a line.
    pub branches: Vec<ForkMove>,
    pub chosen: usize,
}

pub(super) struct ForkMove {
    /// The positions that the opponent can choose among after it.
    pub children: Vec<usize>,
    /// How much less the position costs with this move.
    pub relief: i64,
}

struct Selection<'a> {
    forks: &'a mut [Fork],
    /// How many needed positions lead to each.
    parents: Vec<u32>,
    /// The cost of the needed positions.
    total: i64,
}

/// Sets [`Fork::chosen`], and tells for each position whether it can then be reached from the `roots`.
pub(super) fn select(forks: &mut [Fork], roots: &[usize]) -> Vec<bool> {
    let open: Vec<usize> = (0..forks.len()).filter(|&place| forks[place].branches.len() > 1).collect();
    let mut selection = Selection { parents: vec![0; forks.len()], forks, total: 0 };
    roots.iter().for_each(|&root| selection.need(root, true));

    let mut random = generator(0, 0);
    let tries = (TRIES_A_FORK * open.len()).min(MOST_TRIES);
    let mut tried = 0;
    while tried < tries {
        let needed: Vec<usize> = open.iter().copied().filter(|&place| selection.parents[place] > 0).collect();
        tried += needed.len().max(1);
        let tolerance = FIRST_TOLERANCE * tries.saturating_sub(tried) as i64 / tries as i64;
        for place in needed {
            let branch = random.random_range(0..selection.forks[place].branches.len() as u32) as usize;
            selection.try_branch(place, branch, random.random_range(0..=tolerance));
        }
    }
    selection.parents.iter().map(|&parents| parents > 0).collect()
}

impl Selection<'_> {
    /// Changes the move of a needed position, unless that raises the total by more than `tolerance`.
    fn try_branch(&mut self, place: usize, branch: usize, tolerance: i64) {
        let (old_branch, old_total) = (self.forks[place].chosen, self.total);
        if branch == old_branch || self.parents[place] == 0 {
            return;
        }
        self.switch(place, branch, true);
        if self.total > old_total + tolerance {
            self.switch(place, old_branch, false);
        }
    }

    /// Changes the move of a position. The new children are added before the old ones are released. So children that
    /// both moves share keep their own moves, and switching back restores everything.
    fn switch(&mut self, place: usize, branch: usize, chooses: bool) {
        let old_branch = std::mem::replace(&mut self.forks[place].chosen, branch);
        self.enter(place, branch, chooses);
        self.leave(place, old_branch);
    }

    /// Counts one more parent for a position. If it is new and `chooses` is set, it takes the move that adds least.
    fn need(&mut self, place: usize, chooses: bool) {
        self.parents[place] += 1;
        if self.parents[place] > 1 {
            return;
        }
        self.total += self.forks[place].cost;
        let branches = 0..self.forks[place].branches.len();
        let Some(chosen) = (match chooses {
            true => branches.min_by_key(|&branch| self.added_by(&self.forks[place].branches[branch])),
            false => Some(self.forks[place].chosen).filter(|chosen| branches.contains(chosen)),
        }) else {
            return;
        };
        self.forks[place].chosen = chosen;
        self.enter(place, chosen, chooses);
    }

    fn release(&mut self, place: usize) {
        self.parents[place] -= 1;
        if self.parents[place] == 0 {
            self.total -= self.forks[place].cost;
            if !self.forks[place].branches.is_empty() {
                self.leave(place, self.forks[place].chosen);
            }
        }
    }

    fn enter(&mut self, place: usize, branch: usize, chooses: bool) {
        self.total -= self.forks[place].branches[branch].relief;
        for index in 0..self.forks[place].branches[branch].children.len() {
            self.need(self.forks[place].branches[branch].children[index], chooses);
        }
    }

    fn leave(&mut self, place: usize, branch: usize) {
        self.total += self.forks[place].branches[branch].relief;
        for index in 0..self.forks[place].branches[branch].children.len() {
            self.release(self.forks[place].branches[branch].children[index]);
        }
    }

    /// What a move would add to the total, if its new positions had nothing in common.
    fn added_by(&self, branch: &ForkMove) -> i64 {
        let new = branch.children.iter().filter(|&&child| self.parents[child] == 0).map(|&child| &self.forks[child]);
        let cost =
            |fork: &Fork| fork.cost + fork.branches.iter().map(|branch| self.added_by(branch)).min().unwrap_or(0);
        new.map(cost).sum::<i64>() - branch.relief
    }
}
