//! A position in every form, and the board that the browser's editor sends.
#![no_main]

use claimeven::{Layout, Player};
use claimeven_fuzz::{reads_back, split};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (rules, notation, bytes) = split(data);
    rules.position_in(&String::from_utf8_lossy(bytes), notation).iter().for_each(reads_back);
    if let Ok(layout) = serde_json::from_slice::<Layout>(bytes) {
        for to_move in [None, Some(Player::First), Some(Player::Second)] {
            rules.arrange(&layout, to_move).iter().for_each(reads_back);
        }
    }
});
