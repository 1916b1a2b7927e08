//! Reviews games and explains positions.
