import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ._native import CheckError, InputError
from ._types import FileName, Source


def place_of(source: Source) -> str:
    return "" if isinstance(source, bytes) else f"{os.fspath(source)}: "


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Puts a file's name before what is wrong with it."""
    place = place_of(source)
    try:
        yield
    except (InputError, CheckError, OSError) as error:
        raise type(error)(f"{place}{error}") from None


@contextmanager
def replacing(name: FileName) -> Iterator[Path]:
    """Gives a temporary file, which takes the place of the named one unless it stays empty."""
    path = Path(name).resolve()
    if os.fspath(name).endswith(("/", os.sep)) or path.exists() and not path.is_file():
        raise InputError(f"{place_of(name)}this is not a file")
    try:
        scratch = TemporaryDirectory(prefix=".partial", dir=path.parent, ignore_cleanup_errors=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(name)) from None
    with scratch as folder:
        partial = Path(folder, path.name)
        try:
            yield partial
        except OSError as error:
            raise type(error)(f"{place_of(name)}{error}") from None
        if partial.stat().st_size:
            with partial.open("r+b") as file:
                os.fsync(file)
            if path.exists():
                shutil.copymode(path, partial)
            partial.replace(path)
