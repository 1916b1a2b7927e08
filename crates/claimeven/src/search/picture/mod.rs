//! Search trees as SVG pictures.

mod outline;
mod tree;
mod worksheet;

pub use worksheet::Worksheet;
