"""Every file under a path, through folders and zips. Nothing is unpacked under its own name."""

import errno
import os
import re
import stat
import struct
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from grading.submission.encoding import decode, encoding_of
from grading.submission.notebook_file import Unreadable

Parts = tuple[str, ...]

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
_JUNK = {
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".pytest_cache"),
    *("__macosx", ".ds_store", "thumbs.db", "desktop.ini"),
    *(".git", ".github", ".gitignore", ".gitkeep", ".venv", "site-packages", ".idea", ".vscode"),
}
_OUR_OUTPUT = ("grades.csv", "results.json", "report.html")
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)
# All the zips in a download may use this many times the caps, so no one student can exhaust them.
_POOL_SHARES = 4
_LINK = "The file is a symbolic link, which is never followed."


@dataclass(frozen=True)
class IntakeLimits:
    """The entry and size caps hold for a download, and again for each student's zip in it."""

    file_bytes: int = 100 * 2**20
    zip_entries: int = 50_000
    unpacked_bytes: int = 2 * 2**30
    depth: int = 4  # zips inside zips


@dataclass(frozen=True)
class Entry:
    """A file, readable until the walk moves on, or else the `problem` with it."""

    parts: Parts  # starts with the name of the path that was walked
    size: int = 0
    read: Callable[[int], bytes] = bytes  # the first so many bytes; may raise Unreadable
    problem: str = ""


@dataclass
class _Allowance:
    entries: int
    size: int


def walk(path: Path, limits: IntakeLimits, ignore: Collection[Path]) -> Iterator[Entry]:
    """The files in `path`, in a fixed order, without known junk. `ignore` holds resolved paths."""
    name = disk_name(Path(os.path.abspath(path)))  # noqa: PTH100 (a link keeps its own name)
    return _on_disk(path.resolve(), (name,), limits, ignore)


def disk_name(path: Path) -> str:
    """The last part of `path` as printable text, whatever bytes the disk holds."""
    return _decode_name(os.fsencode(path.name))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_junk(name: str) -> bool:
    return name.lower() in _JUNK or name.startswith(("._", "~$", ".~"))


def shared_start(names: Collection[Sequence[str]]) -> int:
    """How many leading letters, or parts of a path, all of `names` have in common."""
    columns = zip(*names, strict=False)
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))


def size_text(size: int) -> str:
    return f"{size / 2**20:,.0f} MB" if size >= 10 * 2**20 else f"{size:,} bytes"


def _on_disk(
    path: Path, parts: Parts, limits: IntakeLimits, ignore: Collection[Path]
) -> Iterator[Entry]:
    try:
        status = path.lstat()
        if stat.S_ISLNK(status.st_mode):
            yield Entry(parts, problem=_LINK)
        elif len(parts) > 1 and all((path / name).exists() for name in _OUR_OUTPUT):
            yield Entry(parts, problem="It holds the results of an earlier run.")
        elif stat.S_ISDIR(status.st_mode):
            for child in sorted(path.iterdir()):
                if not is_junk(child.name) and child not in ignore:
                    yield from _on_disk(child, (*parts, disk_name(child)), limits, ignore)
        elif not stat.S_ISREG(status.st_mode):
            yield Entry(parts, problem="The file is a device or a pipe, not a notebook.")
        elif is_zip(parts[-1]) or (len(parts) == 1 and _is_unnamed_zip(path)):
            with path.open("rb") as stream:
                yield from _in_zip(stream, parts, limits, 1, [])
        else:
            yield Entry(parts, status.st_size, partial(_read_file, path))
    except OSError as error:
        if error.errno in DISK_FULL:  # while unpacking, which is no fault of the file's
            raise
        yield Entry(parts, problem=f"It could not be opened: {error.strerror}.")


def _is_unnamed_zip(path: Path) -> bool:
    return not path.suffix and zipfile.is_zipfile(path)


def _read_file(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise Unreadable(f"The file could not be opened: {error.strerror}.") from None


def _in_zip(
    stream: IO[bytes], parts: Parts, limits: IntakeLimits, depth: int, shared: list[_Allowance]
) -> Iterator[Entry]:
    entries, size = limits.zip_entries, limits.unpacked_bytes
    allowances = [*shared, _Allowance(entries, size)]
    inherited = allowances if shared else [_Allowance(entries * _POOL_SHARES, size * _POOL_SHARES)]
    try:
        # Opening a zip loads its whole index, which a small upload can make enormous.
        if _index_records(stream) > entries * (_POOL_SHARES + 1):
            raise _too_many_entries(limits)
        archive = zipfile.ZipFile(stream)
        members = _members(archive, limits, allowances)
    except Unreadable as refusal:
        yield Entry(parts, problem=str(refusal))
        return
    except _ZIP_ERRORS:
        yield Entry(parts, problem="The zip is damaged or incomplete, or is not a zip at all.")
        return
    if not members:
        yield Entry(parts, problem="The zip is empty.")
    for inner, info in members:
        where = parts + inner
        if problem := _member_problem(info):
            yield Entry(where, problem=problem)
        elif not is_zip(inner[-1]):
            yield Entry(where, info.file_size, partial(_read_member, archive, info))
        elif depth >= limits.depth:
            yield Entry(where, problem=f"Zips are nested more than {limits.depth} deep.")
        else:
            with tempfile.SpooledTemporaryFile(2**22) as copy:
                try:
                    copy.writelines(_chunks(archive, info, info.file_size))
                except Unreadable as damage:
                    yield Entry(where, problem=str(damage))
                    continue
                yield from _in_zip(copy, where, limits, depth + 1, inherited)


def _index_records(stream: IO[bytes]) -> int:
    """About how many entries a zip has, with those of any zips stored in it."""
    stream.seek(0)
    return sum(chunk.count(b"PK\x01\x02") for chunk in iter(partial(stream.read, 2**20), b""))


def _too_many_entries(limits: IntakeLimits) -> Unreadable:
    return Unreadable(f"The zip holds more than the limit of {limits.zip_entries:,} entries.")


def _members(
    archive: zipfile.ZipFile, limits: IntakeLimits, allowances: list[_Allowance]
) -> list[tuple[Parts, zipfile.ZipInfo]]:
    """The files in a zip, once its table of contents has passed every check."""
    infos = archive.infolist()
    if any(len(infos) > allowance.entries for allowance in allowances):
        raise _too_many_entries(limits)
    size = sum(info.file_size for info in infos)
    if any(size > allowance.size for allowance in allowances):
        limit = size_text(limits.unpacked_bytes)
        raise Unreadable(f"The zip unpacks to more than the limit of {limit}.")
    for allowance in allowances:
        allowance.entries -= len(infos)
        allowance.size -= size
    members = []
    for info in infos:
        name = _member_name(info).replace("\\", "/")
        inner = tuple(part for part in name.split("/") if part not in ("", "."))
        if inner and (".." in inner or re.match(r"/|[A-Za-z]:/", name)):
            raise Unreadable(f"The zip was refused: `{name[:200]}` points outside its folder.")
        if len(inner) > 100:
            raise Unreadable("The zip was refused: its folders are nested more than 100 deep.")
        if inner and not name.endswith("/") and not any(map(is_junk, inner)):
            members.append((inner, info))
    if members and all(info.flag_bits & 1 for _, info in members):
        raise Unreadable("The zip is protected by a password.")
    return sorted(members, key=lambda member: member[0])


def _member_problem(info: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(info.external_attr >> 16):
        return _LINK
    if info.flag_bits & 1:
        return "The file is protected by a password."
    # zipfile cannot cap how much the other methods unpack at once.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "The file was zipped with an unusual compression method; only Deflate is read."
    return ""


def _member_name(info: zipfile.ZipInfo) -> str:
    try:
        raw = info.filename.encode("utf-8" if info.flag_bits & 0x800 else "cp437")
    except UnicodeEncodeError:  # a newer Python has found the Unicode name in an extra field
        return info.filename
    return _decode_name(raw)


def _decode_name(raw: bytes) -> str:
    # Windows writes a zip's names in the console's code page.
    name = raw.decode() if raw.isascii() else decode(raw, encoding_of(raw, ("cp850", "cp866")))
    return re.sub(r"[\x00-\x1f\x7f]", "\ufffd", unicodedata.normalize("NFC", name))


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int) -> bytes:
    return b"".join(_chunks(archive, info, size))


def _chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int) -> Iterator[bytes]:
    try:
        with archive.open(info) as member:
            while size > 0 and (chunk := member.read(min(size, 2**20))):
                size -= len(chunk)
                yield chunk
    except _ZIP_ERRORS:
        raise Unreadable("The file is damaged inside its zip.") from None
