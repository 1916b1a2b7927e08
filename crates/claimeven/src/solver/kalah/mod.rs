//! The solver for Kalah.

pub(crate) type KalahSolver = super::plain::Plain<crate::games::kalah::Kalah>;
