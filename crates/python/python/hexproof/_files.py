import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ._native import CheckError, InputError
from ._types import FileName, Source

PROOF_START = b"HEXPROOF"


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


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device, or a name such as /dev/stdout for a file that is open."""
    if path.exists() and not path.is_file():
        return not path.is_dir()
    folder = path.parent.resolve()
    if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
        return True
    return path.exists() and path.is_symlink() and is_stream(path.parent / path.readlink())


def holds_a_proof(path: Path) -> bool:
    if is_stream(path) or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(PROOF_START)) == PROOF_START


def check_replaceable(name: FileName) -> None:
    path, advice = Path(name), "pass force=True to replace it"
    if not path.exists():
        return
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, f"this file is read-only; {advice}", os.fspath(name))
    if path.stat().st_size and not holds_a_proof(path):
        raise FileExistsError(errno.EEXIST, f"this file is not a proof; {advice}", os.fspath(name))


@contextmanager
def replacing(name: FileName, force: bool) -> Iterator[Path]:
    """Gives a temporary file for a proof, which goes to the named place unless it stays empty."""
    if os.fspath(name).endswith(("/", os.sep)) or Path(name).is_dir():
        raise InputError(f"{place_of(name)}this is not a file")
    path = None if is_stream(Path(name)) else Path(name).resolve()
    if path and not force:
        check_replaceable(name)
    try:
        disk = path and path.parent
        scratch = TemporaryDirectory(prefix=".partial", dir=disk, ignore_cleanup_errors=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(name)) from None
    with scratch as folder:
        partial = Path(folder, "proof")
        try:
            yield partial
        except OSError as error:
            raise type(error)(f"{place_of(name)}{error}") from None
        if not partial.stat().st_size:
            return
        if path is None:
            with partial.open("rb") as source, open(name, "ab") as stream:
                shutil.copyfileobj(source, stream)
            return
        with partial.open("r+b") as file:
            os.fsync(file)
        if not force:
            check_replaceable(name)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
