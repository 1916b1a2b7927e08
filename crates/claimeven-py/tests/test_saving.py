"""The files that the package writes never cost the user another."""

import claimeven
import pytest


def failing(*positions):
    return claimeven.grade(lambda position: "7", positions=positions)


def test_failures_replace_only_a_list_of_failures_that_is_no_longer(tmp_path):
    path, one, two = tmp_path / "failed.txt", failing("4151"), failing("4151", "414141")
    path.write_text("4453\n")
    with pytest.raises(claimeven.FileError, match=r"did not write.*force=True"):
        two.save_failures(path)
    assert path.read_text() == "4453\n"

    one.save_failures(path, force=True)
    one.save_failures(path)
    two.save_failures(path)
    with pytest.raises(claimeven.FileError, match="holds 2 positions, and this run has only 1"):
        one.save_failures(path)
    assert len(path.read_text().splitlines()) == 2 and list(tmp_path.iterdir()) == [path]
