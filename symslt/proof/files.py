"""Reading and writing files. Each is written whole or not at all, and never over someone's work."""

from __future__ import annotations

import codecs
import hashlib
import os
import secrets
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from symslt.formula import InputError, Place
from symslt.proof.threads import TURN

LEDGER = ".symslt-written"  # lines of a hash and a name


def read_bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def refuse_utf16(content: bytes, name: str) -> None:
    """Windows PowerShell saves text so, and the parsers' own messages do not show the cause."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError("the file is in UTF-16; save it as UTF-8", Place(name, 1))


def write_output(file: str | os.PathLike[str], content: bytes, force: bool = False) -> Path:
    """Write a file that a user asked for. Raises `InputError` if that would destroy someone's work, unless `force`."""
    path = Path(file)
    Folder(path.parent, force).write({path.name: content})
    return path


def write_file(file: str | os.PathLike[str], content: bytes, overwrite: bool = True) -> Path:
    """Ctrl-C or a full disk leaves no part of the file. Its folder is made if need be. Raises `InputError`."""
    target = Path(os.path.realpath(file))
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        if not overwrite:
            target.touch(exist_ok=False)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(file)}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return Path(file)


class Folder:
    """A folder for output. It keeps the hash of each file written there, so as to overwrite no other."""

    def __init__(self, path: Path, force: bool = False) -> None:
        self.path, self._force = path, force

    def require_free(self, names: Iterable[str]) -> None:
        """Raises `InputError` if writing these files would destroy someone's work."""
        ours = self._ledger()
        taken = [name for name in names if (self.path / name).exists() and self._entry(name) not in ours]
        if taken and not self._force:
            files = ", ".join(str(self.path / name) for name in taken)
            raise InputError(f"{files}: not written by symslt, or edited since; --force overwrites")

    def write(self, files: Mapping[str, bytes]) -> list[Path]:
        """All of them or, if one is not free, none. A file that already has the content is free."""
        try:
            with _locked(self.path):
                old, new = self._ledger(), {_entry(name, content) for name, content in files.items()}
                self.require_free(name for name in files if self._entry(name) not in new)
                self._record(old | new)  # first, so that an interrupted run leaves only files that are known
                for name, content in files.items():
                    write_file(self.path / name, content)
                self._record({entry for entry in old if os.fsdecode(entry.partition(b"  ")[2]) not in files} | new)
        except OSError as error:
            raise InputError(f"cannot write to {error.filename or self.path}: {error.strerror}") from None
        return [self.path / name for name in files]

    def discard(self, name: str) -> None:
        """Remove a file that is out of date, if it is still as it was written."""
        if self._entry(name) in self._ledger():
            (self.path / name).unlink()

    def _entry(self, name: str) -> bytes:
        file = self.path / name
        return _entry(name, file.read_bytes()) if file.is_file() else b""

    def _ledger(self) -> set[bytes]:
        file = self.path / LEDGER
        return set(filter(None, file.read_bytes().splitlines())) if file.is_file() else set()

    def _record(self, entries: set[bytes]) -> None:
        write_file(self.path / LEDGER, b"".join(entry + b"\n" for entry in sorted(entries)))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Runs that write to one folder, as under `make -j`, take turns, so that neither drops the other's hashes."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as afterwards:
        if sys.platform != "win32":
            import fcntl

            afterwards.enter_context(TURN)  # a forked worker would keep the lock
            with suppress(OSError):  # not every file system has locks
                afterwards.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _entry(name: str, content: bytes) -> bytes:
    return os.fsencode(f"{hashlib.sha256(content).hexdigest()}  {name}")
