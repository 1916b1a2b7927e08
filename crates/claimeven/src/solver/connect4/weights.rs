//! The trained weights for move ordering. `docs/inside/networks.md` gives the command that made each file.

use claimeven_core::games::connect4::Size;

use crate::platform::data::built_in;
use crate::solver::weights_file;

/// For every board.
pub(super) fn linear() -> &'static [u8] {
    weights_file::body(include_bytes!("../../../weights/linear.bin")).expect("the built-in weights are whole")
}

pub(super) fn network(size: Size) -> Option<&'static [u8]> {
    let file: &[u8] = match (size.columns, size.rows) {
        _ if !size.fits_bytes() => None,
        (6, 6) => built_in!("weights/6x6.bin"),
        (6, 7) => built_in!("weights/6x7.bin"),
        (7, 6) => built_in!("weights/7x6.bin"),
        (7, 7) => built_in!("weights/7x7.bin"),
        (8, 5) => built_in!("weights/8x5.bin"),
        (8, 6) => built_in!("weights/8x6.bin"),
        _ => None,
    }?;
    weights_file::body(file)
}
