"""Checks that every archive in the given folder carries the licence files, and that no crate is too large for a registry."""

import sys
import tarfile
import zipfile
from pathlib import Path

LICENCES = {name: Path(name).read_bytes() for name in ("LICENSE-MIT", "LICENSE-APACHE")}
LARGEST_CRATE = 10_000_000


def licences_in(archive: Path) -> dict[str, bytes]:
    """A wheel has them in a folder of their own, and any other archive in its top folder."""
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as zipped:
            return {Path(name).name: zipped.read(name) for name in zipped.namelist() if "/licenses/" in name}
    with tarfile.open(archive) as packed:
        top = {Path(name).name: packed.extractfile(name) for name in packed.getnames() if name.count("/") == 1}
        return {name: file.read() for name, file in top.items() if file and name in LICENCES}


archives = sorted(Path(sys.argv[1]).iterdir())
if not archives:
    sys.exit(f"{sys.argv[1]} is empty")
for archive in archives:
    if licences_in(archive) != LICENCES:
        sys.exit(f"{archive.name} does not carry both licences")
    if archive.suffix == ".crate" and archive.stat().st_size > LARGEST_CRATE:
        sys.exit(f"{archive.name} is over 10 MB")
