"""Quantifier-free reasoning by z3. Whatever a theory does not interpret is an unknown, shared by identical terms."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

import z3

from symslt.kernel import integrality
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import BOOL, REAL, Sort
from symslt.kernel.terms import Term

MAX_DEGREE = 64  # a higher power is an unknown; z3 ignores its limits on such polynomials

PATIENCE, SLOWEST = 500, 400  # milliseconds, and units of effort in each further one; a sound run is ten times faster


class Theory(Enum):
    LINEAR = auto()  # congruence, and integers by `integrality`; a product of unknowns is uninterpreted
    MIXED = auto()  # integers, congruence and products; incomplete
    REAL = auto()  # polynomials over the reals and nothing else, by nlsat


# Not z3's own `qfnra-nlsat`, which can crash when its limit falls inside the preprocessing.
_NLSAT = ("simplify", "elim-term-ite", "solve-eqs", "simplify", "tseitin-cnf", "simplify", "nlsat")
_DIRECT = {"true": "true", "false": "false", "not": "not", "and": "and", "or": "or", "implies": "=>"}
_DIRECT |= {"le": "<=", "lt": "<", "add": "+"}
_PATTERNS = {
    "abs": "(ite (<= 0.0 {0}) {0} (- {0}))",
    "min": "(ite (<= {0} {1}) {0} {1})",
    "max": "(ite (<= {0} {1}) {1} {0})",
}


@cache
def context() -> z3.Context:
    """`context.cache_clear()` makes z3's search independent of the problems that it saw before."""
    return z3.Context()


class Problem:
    """Formulas in SMT-LIB, each subterm named once."""

    def __init__(self, formulas: Iterable[Term], theory: Theory) -> None:
        self.theory = theory
        self.lines: list[str] = []
        self.names: dict[Term, str] = {}
        self._symbols: dict[object, str] = {}
        formulas = list(map(canonical, formulas))
        for formula in [*formulas, *(integrality.laws(formulas) if theory is not Theory.REAL else ())]:
            self.lines.append(f"(assert {self._name(canonical(formula))})")

    def solver(self, effort: int) -> z3.Solver:
        """`effort` is in z3's own units of work, which do not depend on the machine's load."""
        if self.theory is Theory.REAL:
            solver = z3.Then(*_NLSAT, ctx=context()).solver()
        else:
            solver = z3.SimpleSolver(ctx=context())
        solver.set("rlimit", max(1, effort), "ctrl_c", False)
        if self.theory is not Theory.LINEAR:  # a backstop, since work on algebraic numbers is hardly counted
            solver.set("timeout", PATIENCE + effort // SLOWEST)
        solver.from_string("\n".join(self.lines))
        return solver

    def _name(self, term: Term) -> str:
        if term not in self.names:
            text = self._interpreted(term) or self._uninterpreted(term)
            if text.startswith("(") and term.op != "num":
                sort, name = self._sort(term.sort), f"t{len(self.names)}"
                self.lines.append(f"(define-fun {name} () {sort} {text})")
                text = name
            self.names[term] = text
        return self.names[term]

    def _interpreted(self, term: Term) -> str | None:
        congruence, products = self.theory is not Theory.REAL, self.theory is not Theory.LINEAR
        match term:
            case Term("num"):
                size = f"(/ {abs(term.data.numerator)}.0 {term.data.denominator}.0)"
                return f"(- {size})" if term.data < 0 else size
            case Term(name, args) if name in _DIRECT:
                return self._call(_DIRECT[name], args)
            case Term(name, args) if name in _PATTERNS:
                return _PATTERNS[name].format(*map(self._name, args))
            case Term("eq" | "if", args) if congruence or args[1].sort in (BOOL, REAL):
                return self._call("=" if term.op == "eq" else "ite", args)
            case Term("integer", args) if self.theory is Theory.MIXED:
                return self._call("is_int", args)
            case Term("mul", args) if products or args[0].op == "num":
                return self._call("*", args)
            case Term("pow", (base, Term("num") as k)) if products and k.data in range(2, MAX_DEGREE + 1):
                return self._call("*", (base,) * int(k.data))
            case Term("inv", (divisor,)) if products:
                inverse, d = self._uninterpreted(term), self._name(divisor)
                self.lines.append(f"(assert (ite (= {d} 0.0) (= {inverse} 0.0) (= (* {d} {inverse}) 1.0)))")
                return inverse
        return None

    def _uninterpreted(self, term: Term) -> str:
        opaque = self.theory is Theory.REAL or term.op == "lam" or not term.args
        args = () if opaque else term.args
        key = term if opaque else (term.op, *(arg.sort for arg in args))
        if key not in self._symbols:
            signature = f"({' '.join(self._sort(arg.sort) for arg in args)}) {self._sort(term.sort)}"
            self._symbols[key] = f"u{len(self._symbols)}"
            self.lines.append(f"(declare-fun {self._symbols[key]} {signature})")
        return self._call(self._symbols[key], args)

    def _call(self, function: str, args: tuple[Term, ...]) -> str:
        return f"({function} {' '.join(map(self._name, args))})" if args else function

    def _sort(self, sort: Sort) -> str:
        if sort in (BOOL, REAL):
            return sort.kind
        if sort not in self._symbols:
            self._symbols[sort] = f"S{len(self._symbols)}"
            self.lines.append(f"(declare-sort {self._symbols[sort]} 0)")
        return self._symbols[sort]


def contradictory(formulas: Iterable[Term], theory: Theory, effort: int) -> bool:
    return bool(Problem(formulas, theory).solver(effort).check() == z3.unsat)


def work_done() -> int:
    """In the units of `effort`, since the context was made."""
    statistics = z3.SimpleSolver(ctx=context()).statistics()
    return int(statistics.get_key_value("rlimit count")) if "rlimit count" in statistics.keys() else 0  # noqa: SIM118
