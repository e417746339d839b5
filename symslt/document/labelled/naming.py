"""How a user names a theorem of a document, and the id that it has as a derivation."""

from __future__ import annotations

import keyword
import os
import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from symslt.document.theorems.compiling import WrittenTheorem
from symslt.document.theorems.trees import fresh
from symslt.formula import InputError
from symslt.kernel.axioms import AXIOMS
from symslt.proof.definitions import shipped_definitions
from symslt.proof.library import shipped

PLACE = re.compile(r"(.+):([0-9]{1,9})")  # as `check` prints it

_IN_A_FILE = {"t", "axiom", "cite", "definition", "imported", "theorem"}  # the names that a file of derivations uses
_MAX_LISTED = 30


def named(name: str, theorems: Sequence[WrittenTheorem]) -> WrittenTheorem | None:
    """The one with this label, place or title. Raises `InputError` if there are several."""
    place = PLACE.fullmatch(name)
    ways = (
        [one for one in theorems if one.passage.label == name],
        [one for one in theorems if place and _is_at(one, place[1], int(place[2]))],
        [
            one
            for one in theorems
            if _plain(name) and _plain(name) in map(_plain, (one.passage.label, one.passage.title))
        ],
    )
    found = next(filter(None, ways), [])
    if found[1:]:
        places = ", ".join(str(one.passage.place) for one in found)
        raise InputError(f"{name!r} names the theorems at {places}; give one of these places instead")
    return found[0] if found else None


def no_such(name: str, theorems: Sequence[WrittenTheorem], files: Sequence[Path]) -> InputError:
    names = [one.passage.label or str(one.passage.place) for one in theorems]
    listed = ", ".join(names[:_MAX_LISTED]) + ", ..." * (len(names) > _MAX_LISTED)
    others = f"those with a proof, or cited in one, are {listed}" if names else "no theorem there has a proof"
    return InputError(f"there is no theorem {name!r} in {', '.join(map(str, files))}; {others}")


def python_id(wish: str, taken: Collection[str]) -> str:
    """A name for a function, which hides nothing that a proof could cite."""
    name = _plain(wish)
    name = name if name[:1].isalpha() else f"theorem_{name}".rstrip("_")
    is_reserved = keyword.iskeyword(name) or name in shipped() or name in {*AXIOMS, *shipped_definitions(), *_IN_A_FILE}
    return fresh([f"my_{name}" if is_reserved else name], taken)


def _plain(words: str) -> str:
    """`thm:main` and "Thm. Main" both give `thm_main`."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", words.lower()) if not unicodedata.combining(c))
    return "_".join(re.findall("[a-z0-9]+", re.sub("['’]s\\b", "", letters)))


def _is_at(theorem: WrittenTheorem, file: str, line: int) -> bool:
    place = theorem.passage.place
    return place.line == line and os.path.realpath(place.file) == os.path.realpath(file)
