//! The solver for PopOut.

pub(crate) type PopOutSolver = super::plain::Plain<crate::games::popout::PopOut>;
