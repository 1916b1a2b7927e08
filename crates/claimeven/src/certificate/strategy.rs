//! Chooses the prover's moves so that the proof stays small, and writes them in the order that the checker asks.

use claimeven_core::game::{Code, Game, Packed, State, Step};
use claimeven_core::{Bounds, Error, cause};

use super::bits::Bits;
use super::proven::Proven;
use super::size::PartialProof;
use super::witness::Witness;
use crate::engine::Backend;
use crate::limits::Meter;
use crate::solver::Role;

/// The look-ahead that chooses a move estimates the size of its proof. A claim at its horizon counts as this many
/// positions if it is proven already, is left open, or is false.
const KNOWN: f64 = 0.01;
const OPEN: f64 = 4.0;
const REFUTED: f64 = 1e6;
/// If the look-ahead expects a move's proof to be smaller by a factor of e, the move goes up this many places in the
/// solver's order.
const RANKS_AN_E_FOLD: f64 = 5.0;

type PositionOf<P> = <<P as Provable>::Game as Game>::Position;

/// A game as the checker knows it. Each method must agree with the checker's of the same name.
pub(super) trait Provable {
    type Game: Game;

    fn game(&self) -> &Self::Game;
    /// The lines for the rules and the board.
    fn header(&self, position: PositionOf<Self>, lead: i32) -> String;
    fn move_count(&self) -> u32;
    /// The bounds on the score that follow from the rules, with no search.
    fn range(&self, position: PositionOf<Self>) -> Bounds;
    fn key(&self, position: PositionOf<Self>) -> Packed;

    /// How many plies past a move it pays to look, to choose one. The checker has no part in this.
    fn lookahead(&self) -> u32 {
        2
    }

    fn forced(&self, _position: PositionOf<Self>) -> Option<Code> {
        None
    }

    fn witness(&self, _position: PositionOf<Self>, _at_most: i32) -> Option<Witness> {
        None
    }
}

/// What is to be proven about the score of the player to move.
#[derive(Clone, Copy)]
pub(super) enum ScoreClaim {
    AtLeast(i32),
    AtMost(i32),
}

impl ScoreClaim {
    /// The threshold whose test decides the claim, and the answer that makes the claim true.
    fn test(self) -> (i32, bool) {
        match self {
            Self::AtLeast(score) => (score, true),
            Self::AtMost(score) => (score + 1, false),
        }
    }

    fn follows_from(self, bounds: Bounds) -> bool {
        let (threshold, answer) = self.test();
        bounds.settles(threshold) == Some(answer)
    }

    fn after<P>(self, step: &Step<P>) -> Self {
        let (Self::AtLeast(score) | Self::AtMost(score)) = self;
        let score = if step.again { score - step.gain } else { step.gain - score };
        if matches!(self, Self::AtLeast(_)) == step.again { Self::AtLeast(score) } else { Self::AtMost(score) }
    }
}

pub(super) struct ProofWriter<'a, P> {
    rules: &'a P,
    solver: &'a dyn Backend,
    meter: &'a Meter<'a>,
    memory: u64,
    proven: Proven,
    bits: Bits,
    /// The share of the proof that is written, if every defence took as much as its siblings.
    done: f64,
}

impl<'a, P: Provable> ProofWriter<'a, P> {
    pub fn new(rules: &'a P, solver: &'a dyn Backend, meter: &'a Meter<'a>, memory: u64) -> Self {
        Self { rules, solver, meter, memory, proven: Proven::default(), bits: Bits::default(), done: 0.0 }
    }

    pub fn write(mut self, root: PositionOf<P>, claims: &[ScoreClaim]) -> Result<Vec<u8>, Error> {
        claims.iter().try_for_each(|&claim| self.prove(root, claim, 1.0 / claims.len() as f64))?;
        Ok(self.bits.bytes)
    }

    /// Each move, the position after it, and what must hold there.
    fn steps(
        &self,
        position: PositionOf<P>,
        claim: ScoreClaim,
    ) -> impl Iterator<Item = (Code, PositionOf<P>, ScoreClaim)> + use<'a, P> {
        let game = self.rules.game();
        game.moves(position).map(move |code| {
            let step = game.step(position, code);
            (code, step.position, claim.after(&step))
        })
    }

    fn is_known(&self, position: PositionOf<P>, claim: ScoreClaim) -> bool {
        claim.follows_from(self.rules.range(position))
            || self.proven.get(self.rules.key(position)).is_some_and(|bounds| claim.follows_from(bounds))
    }

    fn witness(&self, position: PositionOf<P>, claim: ScoreClaim) -> Option<Witness> {
        let ScoreClaim::AtMost(score) = claim else { return None };
        self.rules.witness(position, score)
    }

    /// Writes the proof of a claim that is true, and is about this `share` of the whole.
    fn prove(&mut self, position: PositionOf<P>, claim: ScoreClaim, share: f64) -> Result<(), Error> {
        let done = self.done + share;
        if !self.is_known(position, claim) {
            self.check_size()?;
            let is_spelled_out = match claim {
                ScoreClaim::AtLeast(_) => self.name_move(position, claim, share)?,
                ScoreClaim::AtMost(_) => self.answer_moves(position, claim, share).map(|()| true)?,
            };
            if is_spelled_out {
                let key = self.rules.key(position);
                let mut bounds = self.proven.get(key).unwrap_or_else(|| self.rules.range(position));
                match claim {
                    ScoreClaim::AtLeast(score) => bounds.lower = score,
                    ScoreClaim::AtMost(score) => bounds.upper = score,
                }
                self.proven.insert(key, bounds)?;
            }
        }
        self.done = done;
        Ok(())
    }

    /// Proves a lower bound by one move. It writes nothing, and returns false, if some move leads to what is known
    /// already, since the checker finds such a move itself.
    fn name_move(&mut self, position: PositionOf<P>, claim: ScoreClaim, share: f64) -> Result<bool, Error> {
        let code = match self.rules.forced(position) {
            Some(code) => code,
            None if self.steps(position, claim).any(|(_, next, claim)| self.is_known(next, claim)) => return Ok(false),
            None => {
                let code = self.choose(position, claim)?;
                self.bits.push_choice(code, self.rules.move_count());
                code
            }
        };
        let step = self.rules.game().step(position, code);
        self.prove(step.position, claim.after(&step), share).map(|()| true)
    }

    fn answer_moves(&mut self, position: PositionOf<P>, claim: ScoreClaim, share: f64) -> Result<(), Error> {
        let witness = self.witness(position, claim);
        self.bits.push(witness.is_some());
        if let Some(witness) = witness {
            witness.write(&mut self.bits, self.rules.move_count());
            return Ok(());
        }
        let open: Vec<_> =
            self.steps(position, claim).filter(|&(_, next, claim)| !self.is_known(next, claim)).collect();
        open.iter().try_for_each(|&(_, next, claim)| self.prove(next, claim, share / open.len() as f64))
    }

    /// A move that keeps the claim: one after which a rule applies, or else the one that looks to leave least to prove.
    fn choose(&self, position: PositionOf<P>, claim: ScoreClaim) -> Result<Code, Error> {
        let mut steps: Vec<_> = self.steps(position, claim).collect();
        let witnessed =
            steps.iter().filter_map(|&(code, next, claim)| Some((self.witness(next, claim)?.length(), code)));
        if let Some((_, code)) = witnessed.min() {
            return Ok(code);
        }
        let game = self.rules.game();
        let ranked = self.solver.ranked_for(game.pack(position), claim.test().0);
        steps.sort_by_cached_key(|&(code, next, claim)| {
            let rank = ranked.iter().position(|&other| other == code).unwrap_or(ranked.len());
            (1000.0 * (rank as f64 + RANKS_AN_E_FOLD * self.outlook(next, claim, self.rules.lookahead()).ln())) as i64
        });
        for (code, next, claim) in steps {
            let (threshold, answer) = claim.test();
            let bounds = match game.result(next) {
                Some(_) => self.rules.range(next),
                None => self.solver.test(State::new(game.pack(next)), threshold, Role::Question, self.meter)?,
            };
            if bounds.settles(threshold).ok_or_else(cause::certificate_stopped)? == answer {
                return Ok(code);
            }
        }
        Err(cause::certificate_refuted())
    }

    /// Estimates the positions that the proof of a claim takes, by looking so many `plies` ahead.
    fn outlook(&self, position: PositionOf<P>, claim: ScoreClaim, plies: u32) -> f64 {
        let (threshold, answer) = claim.test();
        if self.rules.range(position).settles(threshold) == Some(!answer) {
            return REFUTED;
        } else if self.is_known(position, claim) {
            return KNOWN;
        } else if self.witness(position, claim).is_some() {
            return 1.0;
        } else if plies == 0 {
            return OPEN;
        }
        let (forced, steps) = (self.rules.forced(position), self.steps(position, claim));
        let outlook = |(_, next, claim)| self.outlook(next, claim, plies - 1);
        if let ScoreClaim::AtLeast(_) = claim {
            let mut best = REFUTED;
            for step in steps.filter(|step| forced.is_none_or(|code| code == step.0)) {
                best = if best > KNOWN { best.min(outlook(step)) } else { break };
            }
            return best;
        }
        let all = 1.0 + steps.map(outlook).sum::<f64>();
        // After a threat only the block is counted. If the threat settles nothing, the other defences come up a move
        // later.
        if forced.is_some() && all >= OPEN { all + OPEN * (f64::from(self.rules.move_count()) - 2.0) } else { all }
    }

    /// Fails once the proof outgrows the memory, or is bound to.
    fn check_size(&self) -> Result<(), Error> {
        self.meter.check().map_err(|_| cause::certificate_stopped())?;
        PartialProof { positions: self.proven.len(), bytes: self.bits.bytes.len(), share: self.done }
            .check_fits(self.memory)
    }
}
