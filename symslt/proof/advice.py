"""For a line that is not proved, results that might prove it if they were cited."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
_SETTINGS |= {"almost(": {"conditioned"}, "martingale(": {"conditioned"}, "random(": {"E", "vector_mean"}}
_SETTINGS |= {"finite(": {"finite", "integer", "sum", "vector_sum", "series", "prod", "sup"}}
_ON_TWO_LAWS = ("absolutely_continuous(", "relative_density(")
# Words of a statement, and the operations that a line must have for it to be of use there.
_SUBJECTS = {"E(": {"E"}, "P(": {"E"}, "sum(": {"sum", "series", "vector_sum"}, "sup(": {"sup"}, "prod(": {"prod"}}
_SUBJECTS |= {"integral(": {"integral", "oriented"}, " given ": {"conditioned"}, "norm(": {"norm", "inner"}}
# Those that an instance is of no use for bringing in.
_NEVER_BROUGHT = {
    "integral(": {"integral", "oriented"},
    "sup(": {"sup"},
    "norm(": {"norm", "inner"},
    "inner(": {"norm", "inner"},
}


def families_for(library: Library, own_id: str | None, goal: Term, known: Iterable[Term]) -> list[Hint]:
    """Each family, without the forms whose text shows that they are of no use here. It takes long to read them all."""
    in_sight = [goal, *known]
    absent = _absent(_SETTINGS, in_sight)
    if sum(term.sort.kind == "Law" and term.op != "seq" for term in subterms(in_sight)) < 2:
        absent += _ON_TWO_LAWS
    while (law := sure_under(goal)) and has_conditioning(goal):
        goal = event_at(goal, placeholder(law.sort.args[0]))
    wanted = set(_are_probabilities(goal))
    if goal.op in ("le", "lt") and _are_probabilities(goal.args[0]) == [True]:  # a tail, whatever bounds it
        wanted = {True}

    strange = _absent(_NEVER_BROUGHT, in_sight)

    def is_of_use(form: Derivation) -> bool:
        if any(word in form.script.claims[-1].text for word in strange):
            return False
        is_about_a_probability = any(side.strip().startswith("P(") for side in form.script.claims[-1].text.split("<="))
        return is_about_a_probability in wanted and not any(p.text.startswith(absent) for p in form.script.given)

    hints = [from_family(library, family, own_id) for family in families()]
    for hint, family in zip(hints, families(), strict=True):
        unasked = (name for name in hint.family if library[name] not in family.when_cited)
        hint.family = {name: hint.family[name] for name in unasked if is_of_use(library[name])}
    return hints


def _absent(words: Mapping[str, set[str]], terms: Iterable[Term]) -> tuple[str, ...]:
    """The words none of whose operations is in the terms."""
    present = {term.op for term in subterms(terms)}
    return tuple(word for word, operations in words.items() if present.isdisjoint(operations))


def _are_probabilities(term: Term) -> list[bool]:
    """For each innermost quantity that is not within an event, whether it is a probability."""
    if term.op == "E" and term.args[1].op == "lam" and term.args[1].args[0].args[1:] == (ONE, ZERO):
        return [True]
    found = [one for arg in term.args for one in _are_probabilities(arg)]
    return [False] if term.op in QUANTITIES and not found else found


def advice(library: Library, own_id: str, goal: Term, known: Sequence[Term], cited: Sequence[Hint]) -> list[Hint]:
    """Other forms of the idea that was cited, which share its title; or else the results most like the line."""
    names = [hint.name for hint in cited]
    titles = {library[name].title for name in names if name in library}
    if cited:
        results = _statements(library, (own_id, *names), lambda one: one.title in titles)
    else:
        results = everyday_results(library, own_id, goal, known)
    likely = routine.likeliest(goal, known, results)
    return [Hint(name, schematic(fact)) for name, fact in likely[:_MAX_CANDIDATES]]


def everyday_results(
    library: Library, own_id: str | None, goal: Term, known: Sequence[Term]
) -> Iterator[tuple[str, Fact]]:
    """Those that may be used unasked, and whose text is about the goal's subjects. It takes long to read them all."""
    settings, subjects = _absent(_SETTINGS, [goal, *known]), _absent(_SUBJECTS, [goal])

    def is_wanted(one: Derivation) -> bool:
        return (
            one.is_everyday
            and not any(word in one.script.claims[-1].text for word in subjects)
            and not any(p.text.startswith(settings) for p in one.script.given)
        )

    return _statements(library, [own_id], is_wanted)


def _statements(
    library: Library, left_out: Sequence[str | None], is_wanted: Callable[[Derivation], bool]
) -> Iterator[tuple[str, Fact]]:
    for one in library:
        with suppress(InputError):  # reported when that result is checked
            if one.id not in left_out and one.role in (Role.THEOREM, Role.LEMMA) and is_wanted(one):
                yield one.id, library.fact(one.id)
