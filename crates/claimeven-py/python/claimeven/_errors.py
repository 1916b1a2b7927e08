"""The exceptions. Their messages are those of the command line."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of everything that claimeven raises."""

    code: str | None = None
    """The library's stable name for the cause, such as `column_full`."""


class RulesError(Error, ValueError):
    """An unknown game or rule, or a size past a limit."""


class PositionError(Error, ValueError):
    """A position or move that cannot be read, or cannot be played."""


class OptionsError(Error, ValueError):
    """A setting that is out of range, or that this machine cannot meet."""


class FileError(Error, OSError):
    """A file that cannot be read or written, or is not what it should be."""


class ContradictionError(Error):
    """Two sources disagree about a value, so one of them, such as a book, is damaged."""


class Stopped(Error):
    """A limit stopped work that has no partial result."""


@contextmanager
def in_python_terms() -> Iterator[None]:
    """Rewords the command line's advice on a file that would be replaced."""
    try:
        yield
    except Error as error:
        error.args = (str(error).replace("--force", "force=True"),)
        raise
