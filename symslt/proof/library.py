"""The derivations in reach, in order, and the lemmas among them that each proof may use."""

from __future__ import annotations

import difflib
import importlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import takewhile
from types import ModuleType

from symslt.formula import InputError
from symslt.kernel import rules
from symslt.kernel.axioms import AXIOMS
from symslt.kernel.facts import Fact
from symslt.proof.derivation import Derivation
from symslt.proof.families import Family, called
from symslt.proof.report import Role
from symslt.prover.lemmas import Tag, Unavailable, has_shape

SHIPPED = "symslt.derivations"


class Library:
    def __init__(self, derivations: Iterable[Derivation]) -> None:
        self._by_id: dict[str, Derivation] = {}
        for derivation in derivations:
            other = self._by_id.setdefault(derivation.id, derivation)
            if other is not derivation or derivation.id in AXIOMS:
                owner = "an axiom" if derivation.id in AXIOMS else f"the result at {other.place}"
                raise InputError(f"the id {derivation.id} is taken by {owner}", derivation.place)

    def __iter__(self) -> Iterator[Derivation]:
        return iter(self._by_id.values())

    def __contains__(self, name: object) -> bool:
        return name in self._by_id or (isinstance(name, str) and self._head(name) is not None)

    def __getitem__(self, name: str) -> Derivation:
        """The result with this id or, failing that, the head of the family with this name."""
        if found := self._by_id.get(name) or self._head(name):
            return found
        names = [*self._by_id, *AXIOMS, *(other for family in families() for other in family.names)]
        near = difflib.get_close_matches(name, names, n=1)
        raise InputError(f"there is no result {name!r}" + "".join(f"; did you mean {guess}?" for guess in near))

    def _head(self, name: str) -> Derivation | None:
        family = None if name in AXIOMS else called(name, families())
        return family.head if family and self._by_id.get(family.head.id) is family.head else None

    def family(self, name: str) -> Family | None:
        """The one that a result heads, or else the first that has it as a form."""
        if name not in self:
            return None
        cited = self[name]
        headed = [family for family in families() if family.head is cited]
        return next(iter(headed or [family for family in families() if cited in family.forms]), None)

    def forms(self, family: Family, before: str | None = None) -> list[Derivation]:
        """Its members. The proof of `before` gets only the earlier ones, which cannot rest on it."""
        places, end = self._places, len(self._by_id)
        stop = places[self._by_id[before]] if before and before in self._by_id else end
        return [member for member in family.members if places.get(member, end) < stop]

    @cached_property
    def _places(self) -> dict[Derivation, int]:
        return {derivation: place for place, derivation in enumerate(self)}

    def fact(self, name: str) -> Fact:
        """An axiom, or a result's statement with the mark of its citation."""
        return _axiom(name) if name in AXIOMS else _cited(self[name])

    def lemmas(self, before: str | None = None) -> BaseLemmas:
        """For the proof of a lemma, only those before it; that keeps tactics from arguing in a circle."""
        if before is None:
            return self._all_lemmas
        earlier = takewhile(lambda derivation: derivation.id != before, self)
        return BaseLemmas([derivation for derivation in earlier if derivation.role is Role.LEMMA])

    @cached_property
    def _all_lemmas(self) -> BaseLemmas:
        return BaseLemmas([derivation for derivation in self if derivation.role is Role.LEMMA])


class BaseLemmas:
    """See `prover.lemmas.Lemmas`. A statement is read when it is first used."""

    def __init__(self, derivations: Sequence[Derivation]) -> None:
        self._by_id = {derivation.id: derivation for derivation in derivations}
        self._tagged: dict[Tag, list[tuple[str, Fact]]] = {}

    def __getitem__(self, name: str) -> Fact:
        if name in AXIOMS:
            return _axiom(name)
        if name not in self._by_id:
            raise Unavailable(name)
        return _cited(self._by_id[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def tagged(self, tag: Tag) -> Sequence[tuple[str, Fact]]:
        if tag not in self._tagged:
            self._tagged[tag] = list(self._rules(tag))
        return self._tagged[tag]

    def _rules(self, tag: Tag) -> Iterator[tuple[str, Fact]]:
        """A lemma that cannot be read, or has the wrong shape, fails its own check and no other."""
        for name, lemma in self._by_id.items():
            with suppress(InputError):
                if tag in lemma.uses and has_shape(tag, lemma.statement.term):
                    yield name, self[name]


_axiom = cache(rules.axiom)


@cache
def _cited(derivation: Derivation) -> Fact:
    return rules.cite(derivation.id, derivation.statement.term)


def derivations_in(module: ModuleType) -> list[Derivation]:
    """Those that the module defines, in order, and not those that it imports."""
    found = dict.fromkeys(value for value in vars(module).values() if isinstance(value, Derivation))
    return [derivation for derivation in found if derivation.function.__module__ == module.__name__]


@cache
def shipped() -> Library:
    modules = (importlib.import_module(f"{SHIPPED}.{name}") for name in importlib.import_module(SHIPPED).MODULES)
    return Library(derivation for module in modules for derivation in derivations_in(module))


@cache
def families() -> list[Family]:
    return list(importlib.import_module(f"{SHIPPED}.families").FAMILIES)
