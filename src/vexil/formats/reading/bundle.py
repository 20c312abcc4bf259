"""The ZIP files that hold a backup or a game in transit, each described by its `vexil.json`."""

from __future__ import annotations

import os
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import AwareDatetime, ConfigDict, ValidationError

from vexil.kernel import Model, Phrase, _

from .documents import FileMistake

FORMAT = 1
_MANIFEST = "vexil.json"
_MOST_MANIFEST_BYTES = 1_000_000
# What zipfile raises for a file that was cut short, altered, encrypted or packed in an unknown way.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeError)


class _ManifestHeader(Model):
    model_config = ConfigDict(extra="ignore")

    kind: str
    format: int


class Manifest(_ManifestHeader):
    format: int = FORMAT
    made_at: AwareDatetime


M = TypeVar("M", bound=Manifest)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Writes a file atomically: it gets this name only once it is whole and on disk.

    Only its owner can read it.
    """
    descriptor, partial = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    try:
        with _locked(partial):
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(file)
            Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    # The rename is durable only once the folder is synced. Windows has no way to ask for that.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def clear_leftovers(path: Path) -> None:
    """Removes what killed writers of this file, or of any ZIP file beside it, left behind."""
    ours = re.compile(rf"\.({re.escape(path.name)}|.+\.zip)\.\w{{8}}\.part")
    for leftover in path.parent.glob(".*.part"):
        if ours.fullmatch(leftover.name):
            with suppress(OSError), _locked(str(leftover), strictly=True):
                leftover.unlink()


@contextmanager
def _locked(partial: str, *, strictly: bool = False) -> Iterator[None]:
    """Locks a partly written file, so that `clear_leftovers` leaves it alone while this process lives.

    With `strictly`, it raises `OSError` if another process has the lock or the disk has no locks.
    """
    if sys.platform == "win32":
        # Windows deletes no file that is open.
        yield
    else:
        import fcntl

        with Path(partial).open("r+b") as file:
            with nullcontext() if strictly else suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


def create(file: IO[bytes]) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED)


def describe(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))


@contextmanager
def opened(file: IO[bytes], kind: type[M]) -> Iterator[tuple[ZipFile, M]]:
    """Opens the ZIP file and reads its manifest. Damage found within the block is a `FileMistake` too."""
    try:
        archive = ZipFile(file)
    except (*_ZIP_ERRORS, OSError, ValueError):
        raise FileMistake(_("This is not a Vexil backup or transfer file, or it was cut short.")) from None
    try:
        with archive:
            yield archive, _manifest(read(archive, _MANIFEST, _MOST_MANIFEST_BYTES), kind)
    except _ZIP_ERRORS as error:
        raise damaged(str(error)) from None


def _manifest(content: bytes, kind: type[M]) -> M:
    try:
        label = _ManifestHeader.model_validate_json(content)
        if label.format > FORMAT:
            raise newer()
        if label.kind == kind.model_fields["kind"].default:
            return kind.model_validate_json(content)
    except ValidationError:
        raise damaged(_MANIFEST) from None
    if label.kind == "backup":
        raise FileMistake(_("This is a whole club's backup, which vexil restore reads."))
    if label.kind == "game":
        raise FileMistake(_("This is one game's transfer file, which vexil import reads."))
    raise damaged(_MANIFEST)


def member(archive: ZipFile, name: str) -> IO[bytes]:
    try:
        # Python cannot limit how much the other compression methods unpack at once, so they could fill the
        # memory.
        if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(name)
        return archive.open(name)
    except KeyError:
        raise FileMistake(
            _("The file lacks {name}. Use it as Vexil wrote it, not packed again.", name=name)
        ) from None
    except (OSError, ValueError):
        raise damaged(name) from None


def read(archive: ZipFile, name: str, most: int) -> bytes:
    with member(archive, name) as file:
        content = file.read(most + 1)
    if len(content) > most:
        raise FileMistake(_("{name} is larger than {size} MB.", name=name, size=most // 1_000_000))
    return content


def damaged(where: str | Phrase) -> FileMistake:
    return FileMistake(_("The file is damaged: {where}", where=where))


def newer() -> FileMistake:
    return FileMistake(_("The file was written by a newer Vexil. Upgrade this one first."))
