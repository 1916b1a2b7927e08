//! The parts of the solvers that the crate `claimeven-train` needs. They change without notice.

pub use super::runtime::{Detected, History, Slot, Table, Worker};
pub use super::simd::BLOCK;
pub use super::weights_file::{PADDING, SIGNATURE};

pub mod network;

pub mod connect4 {
    pub use crate::solver::connect4::board::{Board, Children, Node};
    pub use crate::solver::connect4::features::{FEATURES, GOALS, features, goal};
    pub use crate::solver::connect4::order::{FeatureWeights, Linear, Order};
    pub use crate::solver::connect4::search::Search;
    pub use crate::solver::connect4::small_network::{
        INPUT_LIST, OUTPUT_ROW, OUTPUT_SHIFT, ROWS, SmallNetwork, inputs, used_rows,
    };
}

pub mod kalah {
    pub use crate::solver::kalah::board::{Board, Child, MOST_SEEDS, Node, seeds, single};
    pub use crate::solver::kalah::index::positions;
    pub use crate::solver::kalah::network::{Inputs, ONE, ProofGoal, input_count, list_inputs};
}

pub mod score4 {
    pub use crate::solver::score4::canonical::CanonicalKey;
    pub use crate::solver::score4::lines::Members;
    pub use crate::solver::score4::node::Node;
    pub use crate::solver::score4::order::{CubeWeights, FEATURES, SETS, features, set};
    pub use crate::solver::score4::search::Search;
}
