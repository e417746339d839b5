"""Finding a lemma on laws by how it is written. A tactic states it in letters of its own, and does not name it."""

from __future__ import annotations

from functools import cache, lru_cache

from symslt.formula import read
from symslt.kernel.facts import Fact
from symslt.kernel.statement import state
from symslt.kernel.terms import Term
from symslt.prover.clauses import parts
from symslt.prover.context import Context
from symslt.prover.derived import at, conjuncts
from symslt.prover.lemmas import Tag, Unavailable, parts_of

_DECLARED = ("random(X, Y)", "sample(Z, D)")
_OUTCOMES = {"ℙ": "mu"}  # the letter for the law of the outcome, which formulas leave unsaid
Letters = dict[str, str]  # for each variable of a lemma, the tactic's letter


def lemmas_on_laws(context: Context) -> tuple[Fact, ...]:
    return tuple(lemma for _, lemma in context.lemmas.tagged(Tag.DISTRIBUTION_LAW))


@cache
def terms(*formulas: str) -> list[Term]:
    """What some formulas mean, in which X and Y are random, and Z is a sample from the law D."""
    return [
        claim.term
        for claim in state(list(map(read, _DECLARED)), (), list(map(read, formulas)), conventions=False).claims
    ]


def renamed(own: Term, stated: Term, letters: Letters | None = None) -> Letters | None:
    """How a part of a lemma becomes the stated term, if they differ only in the names of their variables."""
    letters = dict(letters or {})

    def is_alike(a: Term, b: Term) -> bool:
        if a.op == b.op == "var":
            letter = _OUTCOMES.get(b.data, b.data)
            return bool(letters.setdefault(a.data, letter) == letter)
        return (a.op, a.data, len(a.args)) == (b.op, b.data, len(b.args)) and all(map(is_alike, a.args, b.args))

    return letters if is_alike(own, stated) else None


class Stated:
    """A lemma's last claim, with the hypotheses that hold its other variables. `mu` is the law of the outcome."""

    def __init__(self, claim: str, *hypotheses: str) -> None:
        self.formulas = (claim, *hypotheses)

    def instance(self, context: Context, /, **values: Term) -> Fact:
        """The lemma at these values. Raises `Unavailable`."""
        if not (found := _found(self.formulas, lemmas_on_laws(context))):
            raise Unavailable(self.formulas[0])
        return at(found[0], **{name: values[letter] for name, letter in found[1].items()})

    def __call__(self, context: Context, /, *facts: Fact, **values: Term) -> list[Fact]:
        """All that it concludes, the claim last. Its hypotheses are among `facts`, or are side conditions."""
        context.budget.spend(0.2)
        return list(conjuncts(context.discharged(self.instance(context, **values), *facts)))


@lru_cache(maxsize=256)
def _found(formulas: tuple[str, ...], lemmas: tuple[Fact, ...]) -> tuple[Fact, Letters] | None:
    claim, *wanted = terms(*formulas)
    for lemma in lemmas:
        hypotheses, last = parts_of(lemma.statement)
        own = [part for hypothesis in hypotheses for part in parts(hypothesis)]
        letters = renamed(last, claim)
        for p in wanted:
            letters = letters and next(filter(None, (renamed(q, p, letters) for q in own)), None)
        if letters:
            return lemma, letters
    return None
