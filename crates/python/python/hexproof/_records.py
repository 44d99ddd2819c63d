from collections.abc import Callable

from . import _native
from ._files import naming, place_of
from ._native import InputError, Record
from ._types import Source


def read_records(
    file: Source, *, on_error: Callable[[InputError], object] | None = None
) -> list[Record]:
    """Each game of a file, given by its name or as bytes.

    A broken game raises InputError. With `on_error`, that gets the error, and reading goes on.
    """
    with naming(file):
        games = _native.read_records(file)
    for fault in (game for game in games if isinstance(game, str)):
        error = InputError(place_of(file) + fault)
        if on_error is None:
            raise error
        on_error(error)
    return [game for game in games if isinstance(game, Record)]
