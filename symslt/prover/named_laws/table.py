"""Looking up what the library says of a named law.

A lemma tagged "distribution law" whose last claim is `E(integrand for x ~ Law(...)) == value` is an entry of the table.
It is found by its law and by the way in which its integrand is written, whatever it calls its variables.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from symslt.formula.laws import LAWS
from symslt.kernel import rules
from symslt.kernel.build import ONE, TRUE, ZERO, eq, function, indicator
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.context import Context, attempt
from symslt.prover.derived import last_conjunct
from symslt.prover.lemmas import parts_of
from symslt.prover.named_laws.lemma_lookup import lemmas_on_laws, renamed, terms

NAMED = frozenset({*LAWS, "with_density", "with_mass"})
EXPANDED = ("sum", "series", "integral", "oriented")  # the values that only restate a mean
Values = dict[Term, Term]


class KnownMean(NamedTuple):
    lemma: Fact
    law: Term
    integrand: Term
    value: Term


class Support(NamedTuple):
    members: Term
    certain: Fact  # that the set has probability 1


def read_off(pattern: Term, term: Term, values: Values) -> bool:
    """Whether the term is the pattern at some values of its variables, which are added to `values`."""
    if pattern.op == "var":
        return not term.depth and pattern.sort == term.sort and values.setdefault(pattern, term) is term
    if not pattern.variables and not pattern.depth and not term.depth:
        return canonical(pattern) is canonical(term)
    is_alike = (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args))
    return is_alike and all(read_off(*pair, values) for pair in zip(pattern.args, term.args, strict=True))


@lru_cache(maxsize=256)
def _entries(lemmas: tuple[Fact, ...], name: str, relation: str) -> list[KnownMean]:
    found = []
    for lemma in lemmas:
        match parts_of(lemma.statement)[1]:
            case Term(_, (Term("E", (law, integrand)), value)) as claim if (law.op, claim.op) == (name, relation):
                found.append(KnownMean(lemma, law, integrand, value))
    return found


def _at_the_law(context: Context, law: Term, relation: str = "eq") -> Iterator[tuple[KnownMean, Values]]:
    for entry in _entries(lemmas_on_laws(context), law.op, relation):
        values: Values = {}
        if read_off(entry.law, law, values):
            yield entry, values


def entries(context: Context, law: Term, form: str, /, **values: Term) -> Iterator[Fact]:
    """The lemmas on the mean of `form`, such as `g(x)*exp(s*x)`, at this law and these values of the form's letters.

    Those that only write it as a sum or an integral are left out.
    """
    found = (pair for pair in _at_the_law(context, law) if pair[0].value.op not in EXPANDED)
    return _of_the_form(found, form, values)


def bounds(context: Context, law: Term, form: str, /, **values: Term) -> Iterator[Fact]:
    """As `entries`, for the lemmas that bound such a mean from above."""
    return _of_the_form(_at_the_law(context, law, "le"), form, values)


def _of_the_form(found: Iterable[tuple[KnownMean, Values]], form: str, values: dict[str, Term]) -> Iterator[Fact]:
    (stated,) = terms(f"integrable({form} for x ~ Uniform(0, 1))")
    for entry, parameters in found:
        if letters := renamed(entry.integrand, stated.args[1]):
            own = {variable: values[letters[variable.data]] for variable in entry.integrand.variables}
            yield rules.instantiate(entry.lemma, parameters | own)


def particular_entries(context: Context, law: Term, h: Term) -> Iterator[Fact]:
    """The lemmas on the mean of this very function, such as `1/(x + 1)`."""
    for entry, parameters in _at_the_law(context, law):
        if not entry.integrand.variables and canonical(entry.integrand) is canonical(h):
            yield rules.instantiate(entry.lemma, parameters)


def expansions(context: Context, law: Term, h: Term) -> Iterator[Fact]:
    """The lemmas that write the mean of h as a sum or an integral. The later, more particular ones come first."""
    for entry, values in reversed(list(_at_the_law(context, law))):
        if entry.value.op in EXPANDED and read_off(entry.integrand, h, values):
            yield rules.instantiate(entry.lemma, values)


def support(context: Context, law: Term) -> Support:
    """Where the law lives: the set whose probability the table gives as 1, or else the whole line."""

    def found() -> Support:
        x = placeholder(REAL)
        for entry, parameters in _at_the_law(context, law) if law.op in NAMED else ():
            is_certain = entry.value is ONE and entry.integrand(x).args[1:] == (ONE, ZERO)
            if is_certain and (fact := attempt(context.discharged, rules.instantiate(entry.lemma, parameters))):
                fact = last_conjunct(fact)
                return Support(lam(x, fact.statement.args[0].args[1](x).args[0]), fact)
        always = eq(op("E", law, lam(x, indicator(TRUE))), ONE)
        constant = last_conjunct(context.axiom("E_const", mu=law, c=ONE))
        return Support(function(REAL, lambda _: TRUE), rules.ring(always, constant))

    return context.remembered(("support", law), found)
