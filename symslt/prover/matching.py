"""Finding the values of a lemma's variables that make part of it equal to a given term.

Matching only proposes: whoever uses an instance has the kernel check it. So it may guess, beyond higher-order
patterns, by abstracting subterms and by solving for a parameter that occurs linearly.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from symslt.kernel import ring
from symslt.kernel.build import ONE, TRUE, div, mul, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import Sort, match_sort, substitute_sort
from symslt.kernel.terms import Term, lam, map_args, op, substitute, subterms, var
from symslt.prover.products import factors, shares
from symslt.prover.tidy import tidy

ARITHMETIC = ("add", "mul", "inv", "pow", "num")
_MAX_GUESSES = 4


def unknown(variable: Term, sorts: dict[Sort, Sort] | None = None) -> Term:
    """The variable that stands in a pattern for a lemma's `variable`."""
    return var(f"?{variable.data}", substitute_sort(variable.sort, sorts or {}))


def is_unknown(term: Term) -> bool:
    return term.op == "var" and term.data.startswith("?")


@lru_cache(maxsize=8192)
def unknowns(term: Term) -> list[Term]:
    return sorted(filter(is_unknown, term.variables), key=lambda variable: str(variable.data))


@dataclass(frozen=True)
class Match:
    """Values for unknowns, by name, and for the sort variables whose names start with `?`."""

    values: dict[str, Term] = field(default_factory=dict)
    sorts: dict[Sort, Sort] = field(default_factory=dict)
    loose: bool = False  # whether `<` may pass for `<=`, and `x` for `abs(x)`
    # Shared by all its extensions: each unknown that would have had to depend on an outcome, by the progress made.
    captures: dict[str, int] = field(default_factory=dict, compare=False)
    algebraic: bool = False  # whether to share out the factors of a product, and to solve for a divisor

    def substitution(self, term: Term) -> dict[Term, Term]:
        values = {v: self.values[v.data] for v in unknowns(term) if v.data in self.values}
        if self.sorts:
            resorted = frozenset(self.sorts)
            values |= {v: substitute(value, {}, self.sorts) for v, value in values.items() if value.sorts & resorted}
        return values

    def __call__(self, pattern: Term) -> Term:
        return substitute(pattern, self.substitution(pattern), self.sorts)

    def fitted(self, pattern: Sort, sort: Sort) -> Match | None:
        if pattern == sort:
            return self
        sorts = dict(self.sorts)
        if not match_sort(pattern, sort, sorts) or any(k != v and k.name[0] != "?" for k, v in sorts.items()):
            return None
        return Match(self.values, {k: v for k, v in sorts.items() if k != v}, self.loose, self.captures, self.algebraic)

    def bound(self, variable: Term, value: Term) -> Match | None:
        fitted = self.fitted(variable.sort, value.sort)
        return fitted and Match(
            {**self.values, variable.data: value}, fitted.sorts, self.loose, self.captures, self.algebraic
        )


Pair = tuple[Term, Term, frozenset[Term]]  # a pattern, a term, and the variables of the binders round them


def matches(
    pattern: Term, term: Term, start: Match | None = None, bound: frozenset[Term] = frozenset()
) -> Iterator[Match]:
    """Best guess first. No value mentions one of `bound`, or a variable that is bound where its unknown occurs."""
    start = start or Match()
    if start.loose or start.algebraic or _may_match(pattern, term):
        yield from _solve([(pattern, term, bound)], start)


@lru_cache(maxsize=8192)
def _may_match(pattern: Term, term: Term) -> bool:
    """A quick look at the rigid parts, without opening any binder."""
    if not unknowns(pattern) and not pattern.sorts:
        return canonical(pattern) is canonical(term)
    if (
        not unknowns(pattern)
        or is_unknown(spine(pattern)[0])
        or pattern.op in (*ARITHMETIC, "and", "implies", "eq", "min", "max", "inner", "vector_add")
    ):
        return True
    if pattern.op != term.op:
        return pattern.op == "lam"
    return all(map(_may_match, pattern.args, term.args))


def spine(term: Term) -> tuple[Term, list[Term]]:
    arguments: list[Term] = []
    while term.op == "app":
        arguments.insert(0, term.args[1])
        term = term.args[0]
    return term, arguments


def replace(term: Term, old: Term, new: Term) -> Term:
    """Each occurrence of `old`, up to the ring laws, becomes `new`."""
    if not old.variables <= term.variables:
        return term
    if term is old or (term.sort == old.sort and term.args and canonical(term) is canonical(old)):
        return new
    return map_args(term, lambda arg: replace(arg, old, new))


def solve_for(function: Term, term: Term) -> list[Term] | None:
    """The arguments at which a defined function is written exactly as `term`."""
    parameters: list[Term] = []
    while function.op == "lam" and function.sort != term.sort:
        parameters.append(var(f"?{len(parameters)}", function.sort.args[0]))
        function = function(parameters[-1])
    if not parameters or function.op != term.op or is_unknown(spine(function)[0]):
        return None
    for match in matches(function, term):
        if match(function) is term and len(match.values) == len(parameters):
            return [match(parameter) for parameter in parameters]
    return None


def values_for(part: Term, term: Term) -> dict[str, Term] | None:
    """Values for the variables in a part of a lemma, by name, at which it is `term` up to the ring laws."""
    pattern = _as_pattern(part)
    for match in islice(matches(pattern, term), _MAX_GUESSES):
        if canonical(match(pattern)) is canonical(term) and len(match.values) == len(part.variables):
            return {x.data: match(unknown(x)) for x in part.variables}
    return None


@lru_cache(maxsize=1024)
def _as_pattern(part: Term) -> Term:
    return substitute(part, {x: unknown(x) for x in part.variables})


def _solve(pairs: Sequence[Pair], match: Match) -> Iterator[Match]:
    if not pairs:
        yield match
        return
    current = [(match(pattern), term, bound) for pattern, term, bound in pairs]
    pattern, term, bound = current.pop(min(range(len(current)), key=lambda k: _difficulty(*current[k])))
    if fitted := match.fitted(pattern.sort, term.sort):
        for extended, more in _steps(fitted(pattern), term, bound, fitted):
            yield from _solve([*more, *current], extended)


def _difficulty(pattern: Term, term: Term, bound: frozenset[Term]) -> int:
    """Pairs with one solution go first, and guesses wait for what they settle."""
    open_names = len(unknowns(pattern))
    head, arguments = spine(pattern)
    if not open_names:
        return 0
    if is_unknown(head):
        return 1 if bound.issuperset(arguments) else 4 if open_names == 1 else 6
    return 2 if pattern.op not in ARITHMETIC else 3 if pattern.op == term.op else 4 + open_names


def _steps(pattern: Term, term: Term, bound: frozenset[Term], match: Match) -> Iterator[tuple[Match, list[Pair]]]:
    open_names = unknowns(pattern)
    head, arguments = spine(pattern)
    if not open_names and not any(sort.name[0] == "?" for sort in pattern.sorts):
        if canonical(pattern) is canonical(term):
            yield match, []
    elif pattern.op == "lam":
        x = var(f"@bound{len(bound)}", term.sort.args[0])  # the same name each time, for the caches
        yield match, [(pattern(x), term(x), bound | {x})]
    elif is_unknown(head) and not any(map(unknowns, arguments)):
        value = _abstracted(term, tuple(arguments))
        if captured := value.variables & bound:
            if any(variable.sort.kind in ("Seq", "Point") for variable in captured):
                match.captures[head.data] = max(len(match.values), match.captures.get(head.data, 0))
        elif extended := match.bound(head, value):
            yield extended, []
    else:
        if match.loose:
            yield from _through_a_sum(pattern, term, bound, match)
        if match.algebraic:
            yield from ((match, pairs) for pairs in _by_algebra(pattern, term, bound))
        if pattern.op == term.op and pattern.data == term.data and not (match.algebraic and term.op == "mul"):
            orders = (
                [term.args, term.args[::-1]]
                if term.op in ("add", "mul", "min", "max", "eq", "inner", "and", "vector_add")
                else [term.args]
            )
            for args in orders:
                yield match, [(part, arg, bound) for part, arg in zip(pattern.args, args, strict=True)]
        if pattern.op == term.op == "and" and (left := pattern.args[0].op == "and") != (term.args[0].op == "and"):
            yield match, [(_regrouped(pattern), term, bound) if left else (pattern, _regrouped(term), bound)]
        if pattern.op in ARITHMETIC and open_names:
            yield from _linear(pattern, term, bound, match)
        elif is_unknown(head):
            # In h(Z[i]), with h and i unknown, each Z[...] of the term is a guess at i.
            argument = next(filter(unknowns, arguments))
            guesses = [t for t in subterms([term]) if t.op == argument.op and t.args and not t.depth]
            for guess in guesses if not is_unknown(spine(argument)[0]) else ():
                for settled in _solve([(argument, guess, bound)], match):
                    if len(settled.values) > len(match.values):  # or the same guess would be made again
                        yield settled, [(pattern, term, bound)]
        elif pattern.op == "implies" != term.op and pattern.args[0] is TRUE:
            yield match, [(pattern.args[1], term, bound)]
        elif pattern.op in ("and", "implies") and term.op != pattern.op and is_unknown(spine(pattern.args[0])[0]):
            yield match, [(pattern.args[0], TRUE, bound), (pattern.args[1], term, bound)]  # a set that is everything
        elif match.loose and pattern.op in ("le", "lt") and term.op == "not" and term.args[0].op in ("le", "lt"):
            yield match, [(pattern, op("le", *term.args[0].args[::-1]), bound)]
        elif match.loose and {pattern.op, term.op} == {"le", "lt"}:
            yield match, [(part, arg, bound) for part, arg in zip(pattern.args, term.args, strict=True)]
        elif match.loose and pattern.op == "abs" != term.op:
            yield match, [(pattern.args[0], term, bound)]


def _by_algebra(pattern: Term, term: Term, bound: frozenset[Term]) -> Iterator[list[Pair]]:
    match pattern:
        case Term("mul"):
            wanted = [factor for factor in factors(pattern) if unknowns(factor)]
            given = [factor for factor in factors(pattern) if not unknowns(factor)]
            flexible = [factor for factor in wanted if factor.op in ("add", "inv") or is_unknown(spine(factor)[0])]
            rigid = [factor for factor in wanted if factor not in flexible]
            for pairs in shares(rigid, flexible, given, term, bound):
                yield [(part, factor, bound) for part, factor in pairs]
        case Term("inv", (x,)) if term.op != "inv":
            yield [(x, tidy(op("inv", term)), bound)]
        case Term("add", (x, y)) if term.op == "mul" and unknowns(x) and unknowns(y):
            if len(ring.polynomial(term)) == 2:
                yield [(pattern, respelt(canonical(term), term), bound)]
        case Term("abs", (x,)) if is_unknown(x) and term.op != "abs":
            yield [(x, term, bound)]
        case Term("not", (p,)) if term.op != "not":
            yield [(p, op("not", term), bound)]


def _regrouped(conjunction: Term) -> Term:
    """`(p and q) and r` as `p and (q and r)`."""
    (p, q), r = conjunction.args[0].args, conjunction.args[1]
    return op("and", p, op("and", q, r))


@lru_cache(maxsize=1024)
def _abstracted(term: Term, arguments: tuple[Term, ...]) -> Term:
    """The function that gives `term` at `arguments`, and that keeps as little of them as it can."""
    parameters = [var(f"@parameter{k}", argument.sort) for k, argument in enumerate(arguments)]
    for k in sorted(range(len(arguments)), key=lambda k: not arguments[k].args):
        term = replace(term, arguments[k], parameters[k])
    for parameter in reversed(parameters):
        term = lam(parameter, term)
    return term


def _linear(pattern: Term, term: Term, bound: frozenset[Term], match: Match) -> Iterator[tuple[Match, list[Pair]]]:
    """Solve a*x + b == term for the one part x that holds unknowns."""
    parts = {atom for monomial in ring.polynomial(pattern) for atom, _ in monomial if unknowns(atom)}
    if len(parts) != 1 or (part := parts.pop()).op in ARITHMETIC:
        return
    rest = {m: c for m, c in ring.polynomial(pattern).items() if all(atom is not part for atom, _ in m)}
    slope = {tuple(f for f in m if f != (part, 1)): c for m, c in ring.polynomial(pattern).items() if m not in rest}
    if len(slope) == 1 and not unknowns(ring.from_polynomial(slope)) and part is not pattern:
        remainder = sub(term, respelt(ring.from_polynomial(rest), pattern)) if rest else term
        value = quotient(remainder, ring.from_polynomial(slope))
        yield match, [(part, tidy(value) if match.loose else value, bound)]


def _through_a_sum(
    pattern: Term, term: Term, bound: frozenset[Term], match: Match
) -> Iterator[tuple[Match, list[Pair]]]:
    """A tail event of a sum, against one of a multiple of a sum such as a mean: the multiplier goes inside."""
    compared = pattern.op in ("le", "lt") and term.op in ("le", "lt")
    if compared:
        pattern, term = (sub(*reversed(comparison.args)) for comparison in (pattern, term))
    if pattern.op == "add" and (wanted := _random_sum(pattern, bound)) and (found := _random_sum(term, bound)):
        (members, f), ratio = found[1].args, quotient(found[0], wanted[0])
        if unknowns(wanted[1]) and not unknowns(ratio):
            i = var("@index", f.sort.args[0])
            inside = op("sum", members, lam(i, f(i) if ratio is ONE else mul(ratio, f(i))))
            for extended in _solve([(wanted[1], inside, bound)], match):
                yield extended, [(pattern, term, bound)] * compared


def _random_sum(term: Term, bound: frozenset[Term]) -> tuple[Term, Term] | None:
    """The one sum in a polynomial that depends on a bound variable, and its multiplier."""
    polynomial = ring.polynomial(term)
    found = [(m, a) for m in polynomial for a, k in m if (a.op, k) == ("sum", 1) and not a.variables.isdisjoint(bound)]
    if len(found) != 1:
        return None
    ((monomial, atom),) = found
    multiplier = ring.from_polynomial({tuple(f for f in monomial if f[0] is not atom): polynomial[monomial]})
    return respelt(multiplier, term), respelt(atom, term)


def quotient(top: Term, bottom: Term) -> Term:
    """`top/bottom`, with the factors of a monomial `bottom` cancelled as if they were not 0."""
    if bottom is ONE:
        return top
    if len(ring.polynomial(bottom)) != 1:
        return div(top, bottom)
    total: ring.Polynomial = {}
    for monomial, coefficient in ring.polynomial(div(top, bottom)).items():
        atoms = dict(monomial)
        paired = {t for atom in atoms if atom.op == "inv" and atom.args[0] in atoms for t in (atom, atom.args[0])}
        total = ring.plus(total, {tuple(f for f in monomial if f[0] not in paired): Fraction(coefficient)})
    return respelt(ring.from_polynomial(total), div(top, bottom))


def respelt(term: Term, like: Term) -> Term:
    """A polynomial in canonical atoms, with each atom as it is written in `like`, where matching can recognise it."""
    written = {canonical(atom): atom for atom in _factors(like)}

    def visit(t: Term) -> Term:
        return map_args(t, visit) if t.op in ARITHMETIC else written.get(t, t)

    return visit(term)


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op in ARITHMETIC else [term]
