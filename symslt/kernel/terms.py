"""Terms: frozen, sort-checked, beta-eta normal and interned, so that equal terms are one object.

Bound variables are de Bruijn indices. To look under a binder, apply the function to a `fresh` variable.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn
from weakref import ref
from zlib import crc32

from symslt.kernel.sorts import (
    REAL,
    SIGNATURE,
    KernelError,
    Sort,
    fun,
    match_sort,
    sort_variables,
    substitute_sort,
)


class Term:
    """`op` is var, bound, num, app, lam, or a constant of the signature with all its arguments."""

    # `__hash__` is `key.__index__`. As a method in Python it would take a tenth of every search.
    __slots__ = ("__hash__", "__weakref__", "args", "data", "depth", "key", "op", "sort", "sorts", "variables")
    __match_args__ = ("op", "args")
    op: str
    args: tuple[Term, ...]
    sort: Sort
    data: Any  # a variable's name, a bound variable's index, or a number's value
    variables: frozenset[Term]  # the free ones
    sorts: frozenset[Sort]  # the sort variables
    depth: int  # how many enclosing binders it needs; 0 for a term that stands alone
    key: int  # a hash that is the same in every process, so that search order is too

    def __init__(self) -> None:
        raise KernelError("terms are made by the functions of this module")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise KernelError("terms are frozen")

    def __repr__(self) -> str:
        if self.op == "bound":
            return f"#{self.data}"
        return str(self.data) if self.data is not None else f"{self.op}({', '.join(map(repr, self.args))})"

    def __call__(self, *arguments: Term) -> Term:
        """Application, with beta reduction."""
        _require_closed(self, *arguments)
        for argument in arguments:
            self = _apply(self, argument)
        return self


# A WeakValueDictionary would do, at twice the cost of making a term. Dead entries are swept out instead.
_table: dict[tuple[object, ...], ref[Term]] = {}
_sweep_at = 50_000
_placeholders, _serials = itertools.count(), itertools.count()
_set = object.__setattr__
_NONE: frozenset[Term] = frozenset()
_Sorts = tuple[tuple[Sort, Sort], ...]
_Done = dict[tuple[int, int], Term]  # by a subterm's id and the number of binders round it


@lru_cache(maxsize=8192)
def _stable_hash(value: object) -> int:
    return crc32(repr(value).encode())


def _number_hash(value: Fraction) -> int:
    """Terms are sorted by their keys, so numbers must differ there. `hash` takes -1 for -2, and 2^61 for 1."""
    if value == -2 or max(abs(value.numerator), value.denominator) > 2**30:
        return crc32(f"{value.numerator:x}/{value.denominator:x}".encode())
    return hash(value)


def _intern(op: str, args: tuple[Term, ...], sort: Sort, data: Any = None) -> Term:
    identity = (op, sort, data, *map(id, args))  # a live term keeps its arguments, and so their ids, alive
    entry = _table.get(identity)
    term = entry() if entry else None
    if term is None:
        free = _NONE
        sorts, depth = sort_variables(sort), data + 1 if op == "bound" else 0
        for arg in args:
            # One of the two sets, where that will do: they would otherwise be most of a term's memory.
            if not arg.variables <= free:
                free = arg.variables if free <= arg.variables else free | arg.variables
            if not arg.sorts <= sorts:
                sorts = arg.sorts if sorts <= arg.sorts else sorts | arg.sorts
            if arg.depth > depth:
                depth = arg.depth
        if op == "lam" and depth:
            depth -= 1
        label = _number_hash(data) if op == "num" else _stable_hash(data)
        term = object.__new__(Term)
        _set(term, "op", op)
        _set(term, "args", args)
        _set(term, "sort", sort)
        _set(term, "data", data)
        _set(term, "sorts", sorts)
        _set(term, "depth", depth)
        _set(term, "key", key := hash((_stable_hash(op), label, *args)))
        _set(term, "__hash__", key.__index__)
        _set(term, "variables", frozenset([term]) if op == "var" else free)
        _table[identity] = ref(term)
        if len(_table) > _sweep_at:
            _sweep()
    return term


def _sweep() -> None:
    global _sweep_at
    for identity in [identity for identity, entry in _table.items() if entry() is None]:
        del _table[identity]
    _sweep_at = 50_000 + 2 * len(_table)


def _require_closed(*terms: Term) -> None:
    if any(term.depth for term in terms):
        raise KernelError("a bound variable has escaped its binder")


def var(name: str, sort: Sort = REAL) -> Term:
    return _intern("var", (), sort, name)


def placeholder(sort: Sort) -> Term:
    """A variable unlike any other, to be bound at once, so that its name never shows."""
    return var(f"@{next(_placeholders)}", sort)


def fresh(sort: Sort, hint: str = "x") -> Term:
    """A variable for a tactic, which no formula can name, and that differs from all made since `restart_names`."""
    return var(f"{hint.partition('#')[0]}##{next(_serials)}", sort)  # the search numbers its own `x#1` by depth


def restart_names() -> None:
    """Make a search independent of what the process did before. No rule relies on freshness: each checks."""
    global _serials
    _serials = itertools.count()


def num(value: int | Fraction) -> Term:
    if not isinstance(value, int | Fraction):
        raise KernelError(f"numbers are exact, and {value!r} is not")
    return _quotient(value.numerator, value.denominator)


@lru_cache(maxsize=4096)
def _quotient(top: int, bottom: int) -> Term:
    """Kept by its two integers, since a `Fraction` is slow to make and to hash."""
    return _intern("num", (), REAL, Fraction(top, bottom))


def default(sort: Sort) -> Term:
    return _intern("default", (), sort)


@lru_cache(maxsize=8192)
def _value_sort(name: str, given: tuple[Sort, ...]) -> Sort:
    *expected, result = SIGNATURE[name]
    values: dict[Sort, Sort] = {}
    fits = len(expected) == len(given) and all(match_sort(*pair, values) for pair in zip(expected, given, strict=True))
    if not fits or not sort_variables(result) <= values.keys():
        raise KernelError(f"{name} does not apply to {', '.join(map(str, given))}")
    return substitute_sort(result, values)


def op(name: str, *args: Term) -> Term:
    return _intern(name, args, _value_sort(name, tuple([arg.sort for arg in args])))


def lam(variable: Term, body: Term) -> Term:
    """The function that sends `variable` to `body`."""
    if variable.op != "var":
        raise KernelError("only a variable can be bound")
    _require_closed(body)
    return _lambda(variable.sort, _bind(body, 0, frozenset([variable]), {}))


def substitute(term: Term, values: Mapping[Term, Term], sorts: Mapping[Sort, Sort] | None = None) -> Term:
    """Replace sort variables and free variables at once. Nothing is captured, since `values` stand alone."""
    if not values and not sorts:
        return term
    return _substituted(term, tuple(values.items()), tuple(sorts.items()) if sorts else ())


def map_args(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with `change` applied to each argument. Under a lambda, `change` sees a de Bruijn index."""
    args = tuple(map(change, term.args))
    if args == term.args:
        return term
    if any(new.sort != old.sort or new.depth > old.depth for new, old in zip(args, term.args, strict=True)):
        raise KernelError("an argument may not change its sort or its binders")
    return _rebuild(term, args, term.sort)


def replaced(term: Term, old: Term, new: Term) -> Term:
    """The term with `new` wherever it has `old`. Both must stand alone."""
    if not old.variables <= term.variables:
        return term
    return new if term is old else map_args(term, lambda arg: replaced(arg, old, new))


def subterms(terms: Iterable[Term]) -> Iterator[Term]:
    """Each distinct subterm once, parents first; those under binders may have a `depth`."""
    seen: dict[int, Term] = {}
    pending = list(terms)[::-1]
    while pending:
        if id(term := pending.pop()) not in seen:
            seen[id(term)] = term
            yield term
            pending.extend(reversed(term.args))


def _bound(index: int, sort: Sort) -> Term:
    return _intern("bound", (), sort, index)


def _rebuild(term: Term, args: tuple[Term, ...], sort: Sort) -> Term:
    if term.op == "app":
        return _apply(*args)
    return _lambda(sort.args[0], args[0]) if term.op == "lam" else _intern(term.op, args, sort, term.data)


# The traversals below remember what is `done`. They are not closures, whose cycles would burden the collector.


@lru_cache(maxsize=8192)
def _substituted(term: Term, values: tuple[tuple[Term, Term], ...], sorts: _Sorts) -> Term:
    for variable, value in values:
        if variable in term.variables and (value.depth or value.sort != _resorted(variable.sort, sorts)):
            raise KernelError(f"{value} cannot stand for {variable}")
    done = {id(variable): value for variable, value in values if variable.op == "var"}
    return _replace(term, frozenset(dict(values)), frozenset(dict(sorts)), sorts, done)


def _replace(t: Term, old: frozenset[Term], old_sorts: frozenset[Sort], sorts: _Sorts, done: dict[int, Term]) -> Term:
    same_sorts = old_sorts.isdisjoint(t.sorts)
    if same_sorts and old.isdisjoint(t.variables):
        return t
    if id(t) not in done:
        args = tuple([_replace(arg, old, old_sorts, sorts, done) for arg in t.args])
        done[id(t)] = _rebuild(t, args, t.sort if same_sorts else _resorted(t.sort, sorts))
    return done[id(t)]


@lru_cache(maxsize=8192)
def _resorted(sort: Sort, sorts: _Sorts) -> Sort:
    return substitute_sort(sort, dict(sorts))


def _bind(t: Term, level: int, variable: frozenset[Term], done: _Done) -> Term:
    """The one variable becomes the index of a binder that is `level` binders out."""
    if variable.isdisjoint(t.variables):
        return t
    if not t.args:
        return _bound(level, t.sort)
    if (key := (id(t), level)) not in done:
        done[key] = _rebuild(t, tuple([_bind(arg, level + (t.op == "lam"), variable, done) for arg in t.args]), t.sort)
    return done[key]


def _loose(t: Term, level: int, change: Callable[[Term, int], Term], done: _Done) -> Term:
    """`change` is applied to each index that reaches past `level` binders."""
    if t.depth <= level:
        return t
    if not t.args:
        return change(t, level)
    if (key := (id(t), level)) not in done:
        done[key] = _rebuild(t, tuple([_loose(arg, level + (t.op == "lam"), change, done) for arg in t.args]), t.sort)
    return done[key]


def _shift(term: Term, by: int) -> Term:
    return _loose(term, 0, lambda t, _: _bound(t.data + by, t.sort), {}) if by and term.depth else term


def _apply(function: Term, argument: Term) -> Term:
    if function.sort.kind != "Fun" or function.sort.args[0] != argument.sort:
        raise KernelError(f"{function} does not apply to {argument}")
    if function.op != "lam":
        return _intern("app", (function, argument), function.sort.args[1])
    return _beta(function, argument)


@lru_cache(maxsize=4096)
def _beta(function: Term, argument: Term) -> Term:
    def leaf(t: Term, level: int) -> Term:
        return _shift(argument, level) if t.data == level else _bound(t.data - 1, t.sort)

    return _loose(function.args[0], 0, leaf, {})


def _mentions(term: Term, index: int) -> bool:
    if term.depth <= index:
        return False
    if term.op == "bound":
        return bool(term.data == index)
    return any(_mentions(arg, index + (term.op == "lam")) for arg in term.args)


def _lambda(domain: Sort, body: Term) -> Term:
    if body.op == "app" and body.args[1] is _bound(0, domain) and not _mentions(body.args[0], 0):
        return _shift(body.args[0], -1)
    return _intern("lam", (body,), fun(domain, body.sort))
