//! Heuristics.
