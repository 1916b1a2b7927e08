//! The header that every file of weights begins with. Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 12 | `claimeven-nn` |
//! | 4 | The version, 1 |
//! | 4 | The CRC-32 of all that follows |
//! | 12 | Zeros, which align the weights |

/// The first two fields.
pub const SIGNATURE: &[u8; 16] = b"claimeven-nn\x01\0\0\0";
pub const PADDING: usize = 12;

/// The weights in `file`, unless it is damaged or of another version.
pub fn body(file: &[u8]) -> Option<&[u8]> {
    let (checksum, rest) = file.strip_prefix(SIGNATURE)?.split_first_chunk()?;
    rest.get(PADDING..).filter(|_| u32::from_le_bytes(*checksum) == crc32fast::hash(rest))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::body;

    #[test]
    fn every_file_is_whole_and_together_they_take_at_most_4_mib() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("weights");
        let entries = [folder.join("kalah"), folder].into_iter().flat_map(|folder| folder.read_dir().unwrap());
        let mut total = 0;
        for path in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let mut file = fs::read(&path).unwrap();
            assert_eq!(body(&file).map(<[u8]>::len), Some(file.len() - 32), "{path:?}");
            assert_eq!(body(&file[..file.len() - 1]), None);
            file[12] += 1;
            assert_eq!(body(&file), None);
            total += file.len();
        }
        assert!((1 << 20..=4 << 20).contains(&total));
    }
}
