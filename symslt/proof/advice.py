"""For a line that is not proved, results that might prove it if they were cited."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from symslt.formula import InputError
from symslt.kernel.build import ONE, ZERO
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, placeholder, subterms
from symslt.proof.derivation import Derivation
from symslt.proof.hints import from_family
from symslt.proof.library import Library, families
from symslt.proof.report import Role
from symslt.prover import routine
from symslt.prover.clauses import schematic
from symslt.prover.conditional_terms import event_at, has_conditioning, sure_under
from symslt.prover.hints import Hint
from symslt.prover.quantities import QUANTITIES

_MAX_CANDIDATES = 6
# How a hypothesis begins, and the operations that a line or its context must have for it to be met.
_SETTINGS = {"vector(": {"norm", "inner"}, "independent(": {"independent", "seq"}, "sample(": {"seq"}}
_SETTINGS |= {"almost(": {"conditioned"}, "martingale(": {"conditioned"}}


def families_for(library: Library, own_id: str | None, goal: Term, known: Iterable[Term]) -> list[Hint]:
    """Each family, without the forms whose text shows that they are of no use here. It takes long to read them all."""
    setting = {term.op for term in subterms([goal, *known])}
    absent = tuple(word for word, operations in _SETTINGS.items() if setting.isdisjoint(operations))
    while (law := sure_under(goal)) and has_conditioning(goal):
        goal = event_at(goal, placeholder(law.sort.args[0]))
    wanted = set(_are_probabilities(goal))
    if goal.op in ("le", "lt") and _are_probabilities(goal.args[0]) == [True]:  # a tail, whatever bounds it
        wanted = {True}

    def is_of_use(form: Derivation) -> bool:
        is_about_a_probability = any(side.strip().startswith("P(") for side in form.script.claims[-1].text.split("<="))
        return is_about_a_probability in wanted and not any(p.text.startswith(absent) for p in form.script.given)

    hints = [from_family(library, family, own_id) for family in families()]
    for hint in hints:
        hint.family = {name: read for name, read in hint.family.items() if is_of_use(library[name])}
    return hints


def _are_probabilities(term: Term) -> list[bool]:
    """For each innermost quantity that is not within an event, whether it is a probability."""
    if term.op == "E" and term.args[1].op == "lam" and term.args[1].args[0].args[1:] == (ONE, ZERO):
        return [True]
    found = [one for arg in term.args for one in _are_probabilities(arg)]
    return [False] if term.op in QUANTITIES and not found else found


def advice(library: Library, own_id: str, goal: Term, known: Sequence[Term], cited: Sequence[Hint]) -> list[Hint]:
    """Other forms of the idea that was cited, which share its title; or else the results most like the line."""
    likely = routine.likeliest(goal, known, _offered(library, own_id, [hint.name for hint in cited]))
    return [Hint(name, schematic(fact)) for name, fact in likely[:_MAX_CANDIDATES]]


def _offered(library: Library, own_id: str, cited: Sequence[str]) -> Iterator[tuple[str, Fact]]:
    titles = {library[name].title for name in cited if name in library}
    for one in library:
        with suppress(InputError):  # reported when that result is checked
            is_other = one.id not in (own_id, *cited) and one.role in (Role.THEOREM, Role.LEMMA)
            if is_other and (one.title in titles if cited else one.is_everyday):
                yield one.id, library.fact(one.id)
