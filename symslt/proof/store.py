"""Where certificates are kept: in `certificates/NAME.jsonl` beside a file `NAME.py`, and in the user's cache."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from symslt.formula import InputError
from symslt.proof.cache import cache_folder
from symslt.proof.derivation import Derivation
from symslt.proof.files import write_file

_MARK = b'"format":"symslt certificates"'
HEADER = b"{" + _MARK + b',"version":1}'


def file_beside(derivation: Derivation) -> Path:
    source = Path(derivation.place.file)
    return source.parent / "certificates" / f"{source.stem}.jsonl"


def stored_beside(derivation: Derivation) -> list[bytes]:
    """Those that have its id. A file that cannot be read has none."""
    start = b'{"id":' + msgspec.json.encode(derivation.id) + b","
    with suppress(OSError):
        return [line for line in file_beside(derivation).read_bytes().splitlines() if line.startswith(start)]
    return []


def require_ours(file: Path) -> None:
    """Raises `InputError` if writing the file would destroy someone's work."""
    with suppress(FileNotFoundError):
        try:
            is_ours = _MARK in file.read_bytes()
        except (IsADirectoryError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"cannot write {file}: {error.strerror}") from None
        if not is_ours:
            raise InputError(f"{file} is not a file of certificates; move it away")


def store_beside(file: Path, certificates: Sequence[bytes]) -> None:
    write_file(file, b"".join(line + b"\n" for line in (HEADER, *certificates)))


def is_stored(file: Path, certificates: Sequence[bytes]) -> bool:
    with suppress(OSError):
        return file.read_bytes().splitlines() == [HEADER, *certificates]
    return False


def cached(derivation: Derivation) -> list[bytes]:
    with suppress(OSError):
        return [_in_cache(derivation).read_bytes()]
    return []


def cache(derivation: Derivation, certificate: bytes) -> None:
    with suppress(InputError):  # a read-only or full cache is no error
        write_file(_in_cache(derivation), certificate)


def _in_cache(derivation: Derivation) -> Path:
    """By place and not by content, so that the proofs of its lines outlast an edit."""
    name = os.fsencode(f"{os.path.realpath(derivation.place.file)} {derivation.id}")
    return cache_folder() / f"{hashlib.sha256(name).hexdigest()}.certificate"
