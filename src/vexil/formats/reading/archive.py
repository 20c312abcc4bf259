"""Opens the zip inside a `.rosz` or a workbook, without trusting the sizes that it declares."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Callable
from io import BytesIO

from vexil.kernel import _

from .documents import FileMistake

MOST_UPLOAD_BYTES = 8_000_000
MOST_UNZIPPED_BYTES = 8_000_000
MOST_MEMBERS = 1000


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(content: bytes, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The wanted members, by name."""
    if content.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise FileMistake(_("The archive holds more than {most} files.", most=MOST_MEMBERS))
    members, room = {}, MOST_UNZIPPED_BYTES
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            for member in archive.infolist():
                if member.filename.endswith("/") or not wanted(member.filename):
                    continue
                # Python cannot limit how much the other compression methods unpack at once.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(member) as file:
                    members[member.filename] = file.read(room + 1)
                room -= len(members[member.filename])
                if room < 0:
                    size = MOST_UNZIPPED_BYTES // 1_000_000
                    raise FileMistake(_("Unzipped, the file is larger than {size} MB.", size=size))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError, OverflowError):
        raise FileMistake(
            _("The archive is damaged, locked by a password, or packed in an unusual way. Save it again.")
        ) from None
    return members
