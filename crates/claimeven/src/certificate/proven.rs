//! The bounds that a certificate has proven so far, by position.

use std::collections::HashMap;

use bytesize::ByteSize;
use claimeven_core::game::Packed;
use claimeven_core::{Bounds, Error, cause};

/// The peak memory for each position. A slot of the map has 37 bytes, and the map grows when 7 in 8 are full. While it
/// grows, the old slots and twice as many new ones exist together.
pub(super) const BYTES_A_POSITION: u64 = 128;

/// Keys are kept as bytes and scores in 16 bits, so that an entry has no padding.
#[derive(Default)]
pub(super) struct Proven(HashMap<[[u8; 16]; 2], [i16; 2]>);

impl Proven {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, key: Packed) -> Option<Bounds> {
        let [lower, upper] = self.0.get(&key.map(u128::to_le_bytes))?.map(i32::from);
        Some(Bounds { lower, upper })
    }

    /// Fails if the system has no more memory.
    pub fn insert(&mut self, key: Packed, bounds: Bounds) -> Result<(), Error> {
        let size = ByteSize::b(self.len() as u64 * BYTES_A_POSITION);
        self.0.try_reserve(1).map_err(|error| cause::cannot_reserve(size, error.to_string()))?;
        self.0.insert(key.map(u128::to_le_bytes), [bounds.lower as i16, bounds.upper as i16]);
        Ok(())
    }
}
