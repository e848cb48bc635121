"""Compressed files, unpacked no further than the limit."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO, Any

from ...errors import InputError
from .. import limits
from ..phrases import listed

_STREAMS: dict[bytes, tuple[str, Any]] = {
    b"\x1f\x8b": ("gzip", gzip.open),
    rb"BZh\d1AY": ("bzip2", bz2.open),
    b"\xfd7zXZ\x00": ("xz", lzma.open),
}
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".json", ".jsonl", ".ndjson", ".gz"}
_UNPACKED = "Unpacked, the file"
_BLOCK_BYTES, _KEPT_UNMEASURED = 1024**2, 200 * 1024**2
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError, ValueError)


def unpack(file: IO[bytes]) -> tuple[bytes, str] | None:
    """Unpack an archive, and say how it was packed. None if the file is not one, as a workbook is not."""
    start = file.read(10)
    try:
        for signature, (name, open_stream) in _STREAMS.items():
            if re.match(signature, start):
                limits.check_size(_size_in_xz(file) if name == "xz" else 0, limits.MAX_UNPACKED_BYTES, _UNPACKED)
                file.seek(0)
                return _read_within_limit(open_stream(file)), name
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _unzip(zipfile.ZipFile(file))
    except InputError:
        raise
    except _DAMAGE as error:
        cause = "The file cannot be unpacked: it is damaged or cut off, or packed in an unusual way."
        raise InputError(cause, "Download or save it again.") from error
    return None


def _unzip(archive: zipfile.ZipFile) -> tuple[bytes, str] | None:
    size = sum(member.file_size for member in archive.infolist())
    limits.check_size(size, limits.MAX_UNPACKED_BYTES, _UNPACKED)
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError("The zip archive is protected by a password.", "Unpack it, and load the file inside.")
    if _WORKBOOK_PARTS & set(archive.namelist()):
        if archive.testzip() is not None:  # calamine stops short of the checksums, and would read changed cells
            raise zipfile.BadZipFile
        return None
    files = [m for m in archive.infolist() if not m.is_dir() and not PurePosixPath(m.filename).name.startswith(".")]
    files = [m for m in files if PurePosixPath(m.filename).suffix.lower() in _TABLE_SUFFIXES] or files
    if len(files) != 1:
        held = f"several files: {listed([member.filename for member in files])}" if files else "no files"
        raise InputError(f"The zip archive holds {held}.", "Load the file with the predictions by itself.")
    return _read_within_limit(archive.open(files[0])), f"zip, holding {files[0].filename}"


def _size_in_xz(file: IO[bytes]) -> int:
    """Unpacking xz is slow, but its index says how much the last stream holds. 0 if the index is damaged."""
    file.seek(max(file.seek(0, io.SEEK_END) - _BLOCK_BYTES, 0))
    data = file.read()
    index = data[-12 - 4 * (int.from_bytes(data[-8:-4], "little") + 1) : -12]
    if zlib.crc32(index[:-4]) != int.from_bytes(index[-4:], "little"):
        return 0
    numbers = [
        sum((byte & 127) << 7 * place for place, byte in enumerate(digits))
        for digits in re.findall(rb"[\x80-\xff]*[\x00-\x7f]", index[1:-4])
    ]
    return sum(numbers[2::2])  # after the number of blocks, each one's size packed and unpacked


def _read_within_limit(stream: Any) -> bytes:
    """Of a large file, the rest is measured before it is kept, so that a refusal takes little memory."""
    with stream:
        unpacked = io.BytesIO()
        while unpacked.tell() < _KEPT_UNMEASURED and (block := stream.read(_BLOCK_BYTES)):
            unpacked.write(block)
        size = kept = unpacked.tell()
        while size <= limits.MAX_UNPACKED_BYTES and (block := stream.read(_BLOCK_BYTES)):
            size += len(block)
        limits.check_size(size, limits.MAX_UNPACKED_BYTES, _UNPACKED)
        if size > kept:
            stream.seek(kept)
            shutil.copyfileobj(stream, unpacked, _BLOCK_BYTES)
    return unpacked.getvalue()
