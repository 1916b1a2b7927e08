//! The textbook search algorithms.
