//! `solve --certificate`

use std::path::{self, Path};

use anyhow::{Result, anyhow, bail};
use bytesize::ByteSize;
use claimeven::{Certificate, Position, Precision};

use crate::output::Overwrite;
use crate::report::counted;
use crate::{Usage, terminal};

/// Fails before the solve, wherever it can be told that no certificate will be written to `path`.
pub fn prepare(
    path: &Path,
    position: Option<&Position>,
    precision: Precision,
    journal: Option<&Path>,
    overwrite: Overwrite,
) -> Result<()> {
    position.map(Certificate::check_possible).transpose()?;
    let full = path::absolute(path)?;
    let is_same = |other| {
        path::absolute(other).is_ok_and(|it| it == full) || same_file::is_same_file(other, path).is_ok_and(|it| it)
    };
    if journal.is_some_and(is_same) {
        return Err(Usage("the certificate and the checkpoint need a file each".into()).into());
    }
    if !full.parent().is_some_and(Path::is_dir) {
        bail!("cannot write {}: there is no such folder", path.display());
    }
    Certificate::check_writable(path)?;
    position.map_or(Ok(()), |position| check_replaceable(path, position, precision, overwrite))
}

fn check_replaceable(path: &Path, position: &Position, precision: Precision, overwrite: Overwrite) -> Result<()> {
    if overwrite.force { Ok(()) } else { Ok(Certificate::check_replaceable(path, position, precision)?) }
}

/// Writes the certificate only once the checker has accepted it. No limit applies to the check: it takes little time
/// beside the proof, and less memory than the solver has freed.
pub fn save(
    certificate: &Certificate,
    path: &Path,
    position: &Position,
    precision: Precision,
    overwrite: Overwrite,
) -> Result<()> {
    terminal::show("checking the certificate".to_owned());
    let theorem = claimeven_check::check(certificate.bytes())
        .map_err(|reason| anyhow!("no certificate was written, since the checker refuses it: {reason}"))?;
    // Another solve may have written the file in the meantime.
    check_replaceable(path, position, precision, overwrite)?;
    certificate.save(path)?;
    let (size, positions) =
        (ByteSize::b(certificate.bytes().len() as u64), counted(theorem.positions as u64, "position"));
    terminal::note(format_args!("wrote and checked {}: {size}, {positions}", path.display()));
    Ok(())
}
