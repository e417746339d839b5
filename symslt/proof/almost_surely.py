"""A statement with a conditional mean outside `E` and `P` holds almost surely. Whatever shows it says so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import FormulaError, Node, tree
from symslt.formula.parts import declaration
from symslt.formula.tree import Binder, Connective, ForClause
from symslt.kernel.definedness import is_conditional
from symslt.kernel.sorts import BOOL
from symslt.kernel.statement import Statement
from symslt.kernel.survey import read_all
from symslt.kernel.terms import subterms


def spelt_out(statement: Statement, formulas: Sequence[Node]) -> list[Node]:
    """Formulas of the statement, with `almost` round each part that holds almost surely. Any other is not copied."""
    if not any(term.op == "conditioned" for term in subterms([statement.term])):
        return list(formulas)

    def kinds(node: Node, clauses: tuple[ForClause, ...]) -> list[bool]:
        """For each source of randomness that it varies with, whether a conditional mean does."""
        closed = Binder("all", node, clauses) if clauses else node
        try:
            term, reader = read_all(lambda reader: reader.term(closed, BOOL), statement.scope)
        except FormulaError:  # alone, it may not show what kind of thing a bound name is
            return [True] if any(isinstance(part, tree.Given) for part in tree.walk(node)) else []
        return [is_conditional(reader.resolve(term), reader.resolve(one.variable)) for one in reader.random_in(term)]

    def marked(node: Node, clauses: tuple[ForClause, ...] = ()) -> Node:
        """The mark goes where `kernel.definedness.surely` puts it."""
        if declaration(node)[0] or not any(kinds(node, clauses)):
            return node
        match node:
            case Connective("and", left, right):
                return replace(node, left=marked(left, clauses), right=marked(right, clauses))
            case Connective("=>", premise, right) if not kinds(premise, clauses):
                return replace(node, right=marked(right, clauses))
            case Binder("all", body, inner) if not kinds(tree.Name("True"), (*clauses, *inner)):
                return replace(node, body=marked(body, (*clauses, *inner)))
        return tree.call("almost", node)

    return list(map(marked, formulas))
