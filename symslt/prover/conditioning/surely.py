"""Reasoning almost surely: argue at one typical outcome, at which all that is almost sure is simply true."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from symslt.kernel import rules
from symslt.kernel.build import almost
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.clauses import Clause, parts
from symslt.prover.conditional_terms import asserted, conditional_means, event_at, has_conditioning, sure_under
from symslt.prover.context import Context, attempt, throughout
from symslt.prover.derived import conjuncts, given
from symslt.prover.instances import Sight, discharged, triggered
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import unknowns


def stated(claim: str, *hypotheses: str) -> StatedLaw:
    return StatedLaw(Tag.CONDITIONAL_LAW, claim, *hypotheses)


_SURE = "almost(B(w) for w ~ mu)"
_EVERYWHERE = stated(_SURE, "all(B(w) for w)")
_CONSEQUENCE = stated(_SURE, "almost(A(w) for w ~ mu)", "almost((A(w) => B(w)) for w ~ mu)")
_TOGETHER = "almost(all(A(x, w) for x in S) for w ~ mu)"
_FINITELY_MANY = stated(_TOGETHER, "finite(S)")
_COUNTABLY_MANY = stated(_TOGETHER, "all(k in Ints for k in S)")
Leaf = Callable[[Context, Fact], Iterable[Fact]]


class Typical:
    """An outcome `w` at which some almost sure facts hold. `outside` reserves its name, and knows nothing of it."""

    def __init__(self, context: Context, law: Term) -> None:
        self.law = law
        self.w, self.outside = context.fix(law.sort.args[0])
        self.context = self.outside
        self._sure: dict[Term, Fact] = {}  # by what each says of w

    def knowing(self, *facts: Fact) -> Typical:
        """Take in almost sure facts."""
        new = {event_at(fact.statement, self.w): fact for fact in facts}
        self.context = self.context.knowing(*(rules.assume(p) for p in new if p not in self._sure))
        self._sure |= new
        return self

    def surely(self, fact: Fact) -> Fact:
        """From a fact about this outcome, that it is almost sure."""
        used = [p for p in self._sure if p in fact.hypotheses]
        for p in reversed(used):
            fact = rules.discharge(p, fact)
        return consequence(self.outside, self.law, rules.generalise(self.w, fact), *(self._sure[p] for p in used))


def consequence(context: Context, law: Term, everywhere: Fact, *sure: Fact) -> Fact:
    """From `all(p => q => ... => r)`, and that p, q, ... are almost sure: that r is."""
    w = placeholder(law.sort.args[0])
    claim = everywhere.statement.args[0](w)
    fact = _EVERYWHERE(context, everywhere, B=lam(w, claim), mu=law)
    for premise in sure:
        p, claim = claim.args
        fact = _CONSEQUENCE(context, premise, fact, A=lam(w, p), B=lam(w, claim), mu=law)
    return rules.ring(almost(law, w, claim), fact)


def for_all_members(context: Context, x: Term, members: Term, sure: Fact) -> Fact:
    """From an almost sure fact about the arbitrary member `x`, that almost surely it holds of them all.

    Raises `Stuck` unless the set is finite or a set of integers.
    """
    law = sure.statement.args[0].args[0]
    w = placeholder(law.sort.args[0])
    together = _COUNTABLY_MANY if op("integer", x) in parts(members(x)) else _FINITELY_MANY
    event = lam(x, lam(w, event_at(sure.statement, w)))
    return together(context, throughout(x, members, sure), A=event, S=members, mu=law)


def for_each_instance(context: Context, fact: Fact, leaf: Leaf, together: bool = True) -> Iterator[Fact]:
    """What `leaf` makes of the conclusions of a general fact, under its quantifiers.

    If `together`, those are almost sure facts, and the quantifiers go inside the `almost`.
    """
    match fact.statement:
        case Term("and"):
            for part in conjuncts(fact):
                yield from for_each_instance(context, part, leaf, together)
        case Term("implies", (p, _)):
            is_plain = not any(part.op == "lam" for part in subterms([p]))  # or proving it would come back here
            if premise := attempt(context.side, p) if is_plain else context.recall(p):
                yield from for_each_instance(context, given(fact, premise), leaf, together)
        case Term("all", (f,)):
            x, inside = context.fix(f.sort.args[0])
            if f(x).op == "implies":
                members = lam(x, condition := f(x).args[0])
                instance = given(rules.specialise(fact, x), rules.assume(condition))
                for found in for_each_instance(inside.assuming(condition), instance, leaf, together):
                    if not together:
                        yield throughout(x, members, found)
                    elif general := attempt(for_all_members, context, x, members, found):
                        yield general
        case _:
            yield from leaf(context, fact)


def sure_facts(context: Context, law: Term) -> list[Fact]:
    """The known facts, general or not, that say something to be almost sure under the law."""

    def collect() -> list[Fact]:
        found: dict[Term, list[Fact]] = {}
        for fact in context.known.values():
            for under in {sure_under(p) for p in asserted(fact.statement)}:
                if under:
                    found.setdefault(under, []).append(fact)
        return found.get(law, [])

    return context.remembered(("sure facts", law), collect)


def sure_clauses(context: Context, law: Term) -> list[Clause]:
    """The known facts, and the clauses of the general ones, whose conclusion is almost sure under the law."""
    outright = [Clause(fact, (), fact.statement) for fact in sure_facts(context, law)]
    return [clause for clause in (*outright, *context.clauses) if sure_under(clause.conclusion) is law]


def known_surely(context: Context, law: Term) -> list[Fact]:
    """Those facts, each as one almost sure statement. One about uncountably many events is left out."""

    def itself(_: Context, fact: Fact) -> list[Fact]:
        return [fact] if sure_under(fact.statement) is law else []

    return context.remembered(
        ("known surely", law),
        lambda: [one for fact in sure_facts(context, law) for one in for_each_instance(context, fact, itself)],
    )


def instances_about(context: Context, law: Term, term: Term, w: Term) -> list[Fact]:
    """The instances of general almost sure facts on a part of `term`, or on one of its conditional laws."""
    found: dict[Term, Fact] = {}
    sight = Sight([term])
    for clause in context.clauses:
        if sure_under(clause.conclusion) is not law:
            continue
        event = event_at(clause.conclusion, w)
        laws = [mean.args[0] for mean in conditional_means([event]) if unknowns(mean.args[0])]
        if not has_conditioning(event) and all(op("integer", x) in clause.premises for x in unknowns(event)):
            continue  # `known_surely` has it whole
        for pattern in (event, *laws[:1]):
            for match in triggered(replace(clause, conclusion=pattern), sight):
                sure = match(clause.conclusion)
                if sure in found or any(w in value.variables for value in match.values.values()):
                    continue
                if fact := attempt(discharged, clause.at(match), len(clause.premises), context.side):
                    found[sure] = fact
    return list(found.values())
