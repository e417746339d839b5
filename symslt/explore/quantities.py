"""A user's formula as one about numbers, in which each quantity that numbers do not determine has a name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from symslt.explore.bounds import with_names
from symslt.explore.formulas import compare, symbols, with_integers_listed
from symslt.explore.named_variables import with_laws_inside
from symslt.explore.objective import is_plain
from symslt.formula import InputError, Node, Problem, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.formula.parts import declaration, law_of, split_conjuncts
from symslt.formula.substitution import instantiated
from symslt.proof.claim_notions import DefinedProblem

_NO_NUMBERS = "this does not compare numbers"


@dataclass(frozen=True)
class Numerical:
    """`problem` has `K1`, `K2` and so on for the `named` quantities, and lacks the `unused` hypotheses."""

    problem: Problem
    named: Mapping[str, Node]
    unused: tuple[Node, ...] = ()

    @property
    def remarks(self) -> list[str]:
        """Sentences that say what was named and what was left out."""
        names = ", ".join(f"`{name} = {to_text(term)}`" for name, term in self.named.items())
        unused = ", ".join(f"`{to_text(node)}`" for node in self.unused)
        return [f"Here {names}." + f" No use is made of {unused}." * bool(unused)] if names else []

    def refuse_hidden(self, name: str | None, advice: str) -> None:
        """Raises `InputError` if the symbol stands inside a named quantity."""
        for term in self.named.values():
            if name in symbols(term):
                raise InputError(f"{name} stands inside {to_text(term)}, which numbers do not determine; {advice}")


def numerical(written: DefinedProblem, functions: Mapping[str, Node]) -> Numerical:
    """With the given `functions` put in, the laws of variables inside their means, and definitions unfolded.

    `norm(w)` and `KL(nu, mu)` are named, and `KL(Normal(m, 1), Normal(0, 1))` is not. Raises `InputError`.
    """
    problem = with_laws_inside(with_integers_listed(written.problem))
    claim, *given = (instantiated(node, functions) for node in (problem.claim, *problem.given))
    problem = replace(problem, claim=claim, given=tuple(given))
    if is_plain(whole := replace(written, problem=problem).unfolded):
        return Numerical(whole, {})
    declared = {name for node in given for name in _declared(node)}

    def is_determined(statement: Node) -> bool:
        alone = replace(written, problem=Problem(statement)).unfolded
        return declared.isdisjoint(symbols(statement)) and is_plain(alone)

    def renamed(node: Node, named: dict[str, Node]) -> Node:
        if isinstance(node, tree.Compare):
            return tree.map_children(node, lambda side: renamed(side, named))
        return with_names(
            node, named, set(symbols(claim, *given)), lambda part: is_determined(compare(part, ">=", ZERO))
        )

    named: dict[str, Node] = {}
    claim_on_numbers = renamed(claim, named)
    if not (isinstance(claim, tree.Compare) and is_determined(claim_on_numbers)):
        others = " or ".join(sorted(declared.intersection(symbols(claim_on_numbers))))
        raise InputError(f"{others} is not one number; take a mean, a probability or a norm" if others else _NO_NUMBERS)
    kept, unused = [], []
    for part in (part for node in given for part in split_conjuncts(node)):
        more = dict(named)
        new = renamed(part, more)
        if isinstance(part, tree.Compare) and more == named and is_determined(new):
            kept.append(new)
        elif not declaration(part)[0]:
            unused.append(part)
    problem = replace(problem, claim=claim_on_numbers, given=tuple(kept))
    return Numerical(replace(written, problem=problem).unfolded, named, tuple(unused))


def _declared(hypothesis: Node) -> Sequence[str]:
    """The names that it makes random, or vectors."""
    if law := law_of(hypothesis):
        return symbols(law[0])
    kind, arguments = declaration(hypothesis)
    return [name for argument in arguments if kind != "integer" for name in symbols(argument)[:1]]
