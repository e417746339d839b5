"""Simple types. Laws and sequences exist only over point sorts, which keeps functions and sets from being random."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS


class KernelError(Exception):
    """A term or a rule was misused."""


class Sort(NamedTuple):
    """`kind` is Bool, Real, Fun, Seq or Law; or, for a variable, Any, Point or Vector."""

    kind: str
    args: tuple[Sort, ...] = ()
    name: str = ""

    @property
    def is_point(self) -> bool:
        return self.kind in ("Bool", "Real", "Seq", "Point")

    def admits(self, value: Sort) -> bool:
        """Whether this variable may stand for `value`."""
        return {"Any": True, "Point": value.is_point, "Vector": value.kind == "Vector"}[self.kind]

    def __str__(self) -> str:
        if self.kind == "Fun":
            return f"({self.args[0]} -> {self.args[1]})"
        return self.name or self.kind + "".join(f"({arg})" for arg in self.args)


BOOL = Sort("Bool")
REAL = Sort("Real")


def fun(*sorts: Sort) -> Sort:
    """`fun(a, b, c)` is a -> b -> c."""
    return Sort("Fun", (sorts[0], fun(*sorts[1:]))) if sorts[1:] else sorts[0]


def over_points(kind: str, point: Sort) -> Sort:
    """`Seq(point)` or `Law(point)`."""
    if not point.is_point:
        raise KernelError(f"{kind} needs a point sort, not {point}")
    return Sort(kind, (point,))


@lru_cache(maxsize=8192)
def sort_variables(sort: Sort) -> frozenset[Sort]:
    return frozenset([sort]) if sort.name else frozenset().union(*map(sort_variables, sort.args))


def substitute_sort(sort: Sort, values: Mapping[Sort, Sort]) -> Sort:
    if not sort.name:
        return Sort(sort.kind, tuple(substitute_sort(arg, values) for arg in sort.args)) if sort.args else sort
    value = values.get(sort, sort)
    if not sort.admits(value):
        raise KernelError(f"{value} is not a sort of kind {sort.kind}")
    return value


def match_sort(pattern: Sort, sort: Sort, values: dict[Sort, Sort]) -> bool:
    """Extend `values` so that they turn `pattern` into `sort`, if they can."""
    if pattern.name:
        return pattern.admits(sort) and values.setdefault(pattern, sort) == sort
    return pattern.kind == sort.kind and all(
        match_sort(part, arg, values) for part, arg in zip(pattern.args, sort.args, strict=True)
    )


_A, _P, _Q = Sort("Any", name="a"), Sort("Point", name="p"), Sort("Point", name="q")
_B = Sort("Any", name="b")
_V = Sort("Vector", name="v")  # a real Hilbert space
_LAW, _SEQ = over_points("Law", _P), over_points("Seq", _P)
_REAL_LAW, _REAL_FUNCTION = over_points("Law", REAL), fun(REAL, REAL)

# Each constant, with the sorts of its arguments and then that of its value.
SIGNATURE: dict[str, tuple[Sort, ...]] = {
    **dict.fromkeys(["true", "false"], (BOOL,)),
    "not": (BOOL, BOOL),
    **dict.fromkeys(["and", "or", "implies"], (BOOL, BOOL, BOOL)),
    "all": (fun(_A, BOOL), BOOL),
    "eq": (_A, _A, BOOL),
    "if": (BOOL, _A, _A, _A),
    "default": (_A,),
    "guard": (BOOL, _A, _A),  # lives only between elaboration and `definedness`; no axiom mentions it
    **dict.fromkeys(["le", "lt"], (REAL, REAL, BOOL)),
    "integer": (REAL, BOOL),
    "pi": (REAL,),
    "inv": (REAL, REAL),
    **dict.fromkeys(["add", "mul", "pow"], (REAL, REAL, REAL)),
    **{name: (REAL, REAL) if f.arity == 1 else (REAL, REAL, REAL) for name, f in FUNCTIONS.items() if f.primitive},
    "finite": (fun(_A, BOOL), BOOL),
    **dict.fromkeys(["sum", "prod", "sup"], (fun(_A, BOOL), fun(_A, REAL), REAL)),
    "bounded_above": (fun(_A, BOOL), fun(_A, REAL), BOOL),
    "vector_add": (_V, _V, _V),
    "vector_mul": (REAL, _V, _V),
    "vector_sum": (fun(_A, BOOL), fun(_A, _V), _V),
    "inner": (_V, _V, REAL),
    "norm": (_V, REAL),
    "lim": (fun(REAL, REAL), REAL),
    "tends": (fun(REAL, REAL), REAL, BOOL),
    "series": (REAL, fun(REAL, REAL), REAL),
    "summable": (REAL, fun(REAL, REAL), BOOL),
    "at": (_SEQ, REAL, _P),
    "tabulate": (fun(REAL, _P), _SEQ),
    "coin": (over_points("Law", BOOL),),
    "seq": (_LAW, over_points("Law", _SEQ)),
    "E": (_LAW, fun(_P, REAL), REAL),
    "vector_mean": (_LAW, fun(_P, _V), _V),
    "integrable": (_LAW, fun(_P, REAL), BOOL),
    "independent": (_LAW, fun(REAL, BOOL), fun(REAL, _P, _A), BOOL),
    "posterior": (_LAW, fun(_P, REAL), fun(_P, BOOL), fun(_P, _Q), BOOL),
    "density_ratio": (_LAW, _LAW, _P, REAL),
    "absolutely_continuous": (_LAW, _LAW, BOOL),
    "conditioned": (_LAW, fun(_P, _Q), _Q, _LAW),
    "measurable": (_LAW, fun(_P, _A), fun(_P, _B), BOOL),
    "has_law": (_LAW, fun(_P, _Q), over_points("Law", _Q), BOOL),
    **dict.fromkeys(["with_density", "with_mass"], (_REAL_FUNCTION, _REAL_LAW)),
    **{name: (*[REAL] * len(law.parameters), _REAL_LAW) for name, law in LAWS.items()},
    "integral": (fun(REAL, BOOL), _REAL_FUNCTION, REAL),
    "has_integral": (fun(REAL, BOOL), _REAL_FUNCTION, BOOL),
    "oriented": (REAL, REAL, _REAL_FUNCTION, REAL),  # the integral from one number to another
    "derivative": (_REAL_FUNCTION, REAL, REAL),
    "has_derivative": (_REAL_FUNCTION, REAL, REAL, BOOL),
    "gradient": (fun(_V, REAL), _V, _V),
    "has_gradient": (fun(_V, REAL), _V, _V, BOOL),
}
