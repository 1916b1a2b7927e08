//! Proofs that anyone can check, with a program that shares no code with the solver.
//!
//! A certificate holds a strategy: one move wherever the prover is to move, and a witness wherever a static rule
//! finishes the proof. The README of `claimeven-check` has the format. The files here must walk the game exactly as
//! that checker does, since whatever it can work out for itself is left out.
//!
//! A move to a claim that is already proven costs nothing, and one that allows a witness is next best. Among the others,
//! the writer counts the defences that would still be open four plies later, weighs that against the solver's own order,
//! and takes the first move that the solver confirms. In Kalah, in 3D and on more than 8 columns it looks two plies ahead.

mod bits;
mod header;
mod hold_out;
mod kalah;
mod proven;
mod size;
mod stacks;
mod strategy;
mod witness;

use std::path::Path;

use claimeven_core::games::AnyGame;
use claimeven_core::{Bounds, Error, Position, Precision, Status, cause};

use crate::engine::{Engine, Solution};
use crate::limits::{Limits, Meter};
use crate::platform::files::{self, PartFile};
use stacks::Stacks;
use strategy::{ProofWriter, Provable, ScoreClaim};

/// The proof of a [`Solution`], as the bytes of its file.
#[derive(Clone, Debug)]
pub struct Certificate {
    bytes: Vec<u8>,
}

impl Certificate {
    /// Fails if no certificate can be written for `position`, whatever its size.
    pub fn check_possible(position: &Position) -> Result<(), Error> {
        if !matches!(position.rules().game(), AnyGame::Connect4(_) | AnyGame::Score4(_) | AnyGame::Kalah(_)) {
            Err(cause::no_certificate_for_game(position.rules().name()))
        } else if position.may_swap() {
            Err(cause::no_certificate_before_swap())
        } else if let Status::Over(_) = position.status() {
            Err(cause::no_certificate_when_over())
        } else {
            Ok(())
        }
    }

    /// Fails if saving a certificate for `position` at `path` would lose something: any other kind of file, the
    /// certificate of another position, or the proof of a score where `precision` proves only the outcome.
    pub fn check_replaceable(path: impl AsRef<Path>, position: &Position, precision: Precision) -> Result<(), Error> {
        let subject = match position.rules().game() {
            AnyGame::Connect4(game) => subject(&Stacks::connect4(game), position),
            AnyGame::Score4(game) => subject(&Stacks::score4(game), position),
            AnyGame::Kalah(game) => subject(game, position),
            _ => return Err(cause::no_certificate_for_game(position.rules().name())),
        };
        header::check_loses_nothing(path.as_ref(), &subject, proves_score(position, precision))
    }

    /// Fails if [`Self::save`] could not write to `path`, which is better found out before a long proof.
    pub fn check_writable(path: impl AsRef<Path>) -> Result<(), Error> {
        PartFile::replacing(path.as_ref()).map(drop).map_err(files::unwritable(path.as_ref()))
    }

    /// The memory limit, in bytes, within which a certificate of so many `positions` can be both written and checked.
    /// It is a whole number of MiB.
    pub fn memory_for(positions: f64) -> u64 {
        size::memory_for(positions)
    }

    /// What `claimeven-check` reads.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Replaces the file at `path` in one step, whatever it holds. [`Self::check_replaceable`] tells if that is safe.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        files::replace(path, &self.bytes).map_err(files::unwritable(path))
    }
}

fn proves_score(position: &Position, precision: Precision) -> bool {
    precision == Precision::Exact && position.rules().has_scores()
}

/// The header's lines for the rules and the board.
fn subject(rules: &impl Provable, position: &Position) -> String {
    rules.header(position.inner(rules.game()), position.state().lead())
}

impl Engine {
    /// Proves `solution`, which was found with this `precision`: its score, or only its outcome. Fails if a limit is
    /// reached, or with an estimate of the size if the proof would take more than `memory` bytes, beside the
    /// engine's own.
    ///
    /// ```
    /// # use claimeven::{Engine, Limits, Options, Precision, Rules};
    /// let rules: Rules = "connect4:5x4".parse()?;
    /// let engine = Engine::new(&rules, Options::default())?;
    /// let solution = engine.solve(&rules.start(), Precision::Weak, &Limits::none())?;
    /// let certificate = engine.certify(&solution, Precision::Weak, 1 << 20, &Limits::none())?;
    /// assert!(certificate.bytes().starts_with(b"claimeven certificate 3\nconnect4 5 4 4\n"));
    /// # Ok::<(), claimeven::Error>(())
    /// ```
    pub fn certify(
        &self,
        solution: &Solution,
        precision: Precision,
        memory: u64,
        limits: &Limits,
    ) -> Result<Certificate, Error> {
        let position = &solution.position;
        Certificate::check_possible(position)?;
        let meter = self.begin(position, limits)?;
        let Bounds { lower, upper } = solution.value.raw;
        let claims = if proves_score(position, precision) {
            (lower == upper).then_some([Some(lower), Some(upper)])
        } else {
            (lower.signum() == upper.signum()).then(|| header::outcome_claims(lower.signum()))
        };
        let claims = claims.ok_or_else(cause::certificate_stopped)?;
        let bytes = match position.rules().game() {
            AnyGame::Connect4(game) => self.write(&Stacks::connect4(game), position, claims, memory, &meter),
            AnyGame::Score4(game) => self.write(&Stacks::score4(game), position, claims, memory, &meter),
            AnyGame::Kalah(game) => self.write(game, position, claims, memory, &meter),
            _ => Err(cause::no_certificate_for_game(position.rules().name())),
        };
        Ok(Certificate { bytes: bytes? })
    }

    fn write(
        &self,
        rules: &impl Provable,
        position: &Position,
        [at_least, at_most]: [Option<i32>; 2],
        memory: u64,
        meter: &Meter<'_>,
    ) -> Result<Vec<u8>, Error> {
        let (root, lead) = (position.inner(rules.game()), position.state().lead());
        let header = header::write(&subject(rules, position), [at_least, at_most]);
        let claims =
            [at_least.map(|it| ScoreClaim::AtLeast(it - lead)), at_most.map(|it| ScoreClaim::AtMost(it - lead))];
        let claims: Vec<_> = claims.into_iter().flatten().collect();
        let bits = ProofWriter::new(rules, self.backend(), meter, memory).write(root, &claims)?;
        Ok([header.as_bytes(), &bits].concat())
    }
}
