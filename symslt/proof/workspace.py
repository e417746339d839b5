"""The shipped library with a user's derivations after it, and what a citation means in each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from symslt.formula import InputError
from symslt.kernel.axioms import AXIOMS
from symslt.proof.derivation import Derivation
from symslt.proof.library import Library, shipped
from symslt.proof.notions import Notion
from symslt.proof.recording import is_shipped as is_shipped
from symslt.proof.report import Role
from symslt.proof.script import Item


class Workspace:
    """A user's result may take the id of a shipped one, other than a tagged base lemma. Shipped proofs ignore that.

    Several of the user's may have one id. It can then be cited only from a file that has just one of them.
    """

    def __init__(self, derivations: Iterable[Derivation] = (), notions: Iterable[Notion] = ()) -> None:
        self.notions = list(dict.fromkeys(notions))  # the user's definitions and settings
        self.own = [derivation for derivation in dict.fromkeys(derivations) if not is_shipped(derivation)]
        self._by_id: defaultdict[str, list[Derivation]] = defaultdict(list)
        for derivation in self.own:
            if not reserved_for(derivation.id):
                self._by_id[derivation.id].append(derivation)
        self.library = self._seen_from("")
        self._libraries = {
            file: self._seen_from(file)
            for file in {one.place.file for group in self._by_id.values() if group[1:] for one in group}
        }

    def __iter__(self) -> Iterator[Derivation]:
        yield from shipped()
        yield from self.own

    def library_of(self, citer: Derivation) -> Library:
        return shipped() if is_shipped(citer) else self._libraries.get(citer.place.file, self.library)

    def resolve(self, citer: Derivation, ids: Iterable[str]) -> dict[str, Derivation]:
        """The results that these ids name in a proof. Axioms and unknown ids are left out."""
        library = self.library_of(citer)
        return {name: library[name] for name in ids if name in library}

    def named_by(self, citer: Derivation) -> dict[str, Derivation]:
        """The results that the author wrote after `by=`; these are known before anything is checked."""
        try:
            return self.resolve(citer, _named(citer.script.proof))
        except InputError:
            return {}

    def _seen_from(self, file: str) -> Library:
        meant = {name: [one for one in group if one.place.file == file] or group for name, group in self._by_id.items()}
        kept = [derivation for derivation in shipped() if derivation.id not in meant]
        own = [derivation for derivation in self.own if meant.get(derivation.id) == [derivation]]
        return _Reach([*kept, *own], {name: group for name, group in meant.items() if group[1:]})


class _Reach(Library):
    """A library that can say why an id that several results share names none of them."""

    def __init__(self, derivations: Iterable[Derivation], shared: dict[str, list[Derivation]]) -> None:
        super().__init__(derivations)
        self._shared = shared

    def __getitem__(self, name: str) -> Derivation:
        if name in self._shared:
            places = ", ".join(str(derivation.place) for derivation in self._shared[name])
            raise InputError(f"several results have the id {name}, at {places}; give each its own name")
        return super().__getitem__(name)


def reserved_for(name: str) -> str | None:
    """What has this id, if a user's result may not take it."""
    if name in AXIOMS:
        return "an axiom"
    is_a_rule = name in shipped() and shipped()[name].id == name and shipped()[name].uses
    return "a base lemma" if is_a_rule and shipped()[name].role is Role.LEMMA else None


def _named(items: list[Item]) -> Iterator[str]:
    for item in items:
        yield from (reason.cited for reason in item.by if isinstance(reason.cited, str))
        yield from _named(item.body)
