//! The solver for Score4.

pub(crate) type Score4Solver = super::plain::Plain<crate::games::score4::Score4>;
