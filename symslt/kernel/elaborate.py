"""The meaning of a written formula: a term, with a guard round each partial operation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from symslt.formula import FormulaError, tree
from symslt.formula.tree import Binder, Clause, Name, Node
from symslt.formula.vocabulary import DECLARATIONS
from symslt.kernel import build, functions
from symslt.kernel.build import MINUS_ONE, ONE, TRUE, TWO, ZERO, conjunction, implies, indicator, neg, negation, sub
from symslt.kernel.definedness import conditions, guard
from symslt.kernel.inference import Inference
from symslt.kernel.scope import Scope, Source, Unsupported
from symslt.kernel.sorts import BOOL, REAL, Sort, fun, over_points
from symslt.kernel.terms import Term, default, num, op, placeholder, var

CONSTANTS = {
    "e": functions.E,
    "pi": op("pi"),
    "True": TRUE,
    "False": build.FALSE,
    "Ints": build.INTEGERS,
    "Reals": build.function(REAL, lambda _: TRUE),
    "coin": op("coin"),
}
_CONNECTIVES = {"and": "and", "or": "or", "=>": "implies", "<=>": "eq"}
_INTEGRALS = ("E", "P", "Var", "integrable", "almost")


class Bound(NamedTuple):
    """An elaborated clause: its variable ranges where `condition` holds, or has a `law`."""

    variable: Term
    condition: Term
    law: Term | None


class Elaborator(Inference):
    """Reads formulas in a scope. With `introduce`, a new name becomes a variable; without, it is an error."""

    def __init__(self, scope: Scope, introduce: bool = False) -> None:
        super().__init__(scope.sort_count)
        self.names = dict(scope.names)
        self.sources = dict(scope.sources)
        self.indexed = set(scope.indexed)
        self._space = scope.space
        self.introduce = introduce
        self.sets: dict[str, None] = {}  # the free names that were used as sets
        self._bound: list[tuple[str, Term]] = []

    def scope(self) -> Scope:
        names = {name: self.resolve(term) for name, term in self.names.items()}
        sources = {name: Source(*map(self.resolve, source)) for name, source in self.sources.items()}
        return Scope(names, sources, self.count, self._space and self.sort(self._space), frozenset(self.indexed))

    def space(self) -> Sort:
        self._space = self._space or self.unknown("Vector")
        return self.sort(self._space)

    def is_vector(self, term: Term) -> bool:
        return self.sort(term.sort).kind == "Vector"

    def term(self, node: Node, sort: Sort | None = None) -> Term:
        try:
            term = self._term(node, sort)
            if sort:
                term = self._zero_vector() if term is ZERO and self.sort(sort).kind == "Vector" else term
                self.require(term.sort, sort)
            return self.resolve(term)
        except FormulaError as error:
            error.span = error.span or node.span
            raise

    def surely(self, p: Term) -> Term:
        """A formula with a random variable outside `E` and `P` holds at every outcome."""
        for source in reversed(self.random_in(p)):
            p = self.forall(source.variable, p)
        return p

    def random_in(self, *terms: Term) -> list[Source]:
        used = frozenset().union(*(self.resolve(term).variables for term in terms))
        return [source for source in self.sources.values() if self.resolve(source.variable) in used]

    def forall(self, variable: Term, p: Term) -> Term:
        return op("all", self.lam(variable, p))

    def _term(self, node: Node, sort: Sort | None) -> Term:
        """`sort` is what the place asks for. It settles only what the node leaves open."""
        vectors = sort if sort and self.sort(sort).kind == "Vector" else None
        match node:
            case tree.Lambda():
                return self._lambda(node, sort)
            case tree.Number(value):
                return num(value)
            case Name(name):
                return self._name(name)
            case tree.Negate(operand):
                value = self.term(operand, vectors)
                return (
                    self.op("vector_mul", MINUS_ONE, value)
                    if self.is_vector(value)
                    else neg(self._real(value, operand))
                )
            case tree.Arithmetic("+" | "-" as sign, members, tree.Listed() as listed):
                x = placeholder(self.unknown())
                old, new = self.member(x, members), self.member(x, listed)
                return self.lam(x, op("or", old, new) if sign == "+" else op("and", old, negation(new)))
            case tree.Arithmetic():
                return self._arithmetic(node, vectors)
            case tree.Compare((left, tree.Call(Name("P"), (tree.Given(event, known),))), ("==",)):
                return self._posterior(self.term(left, REAL), self.term(event, BOOL), self.term(known))
            case tree.Compare():
                return self._chain(node)
            case tree.Not(operand):
                return negation(self.term(operand, BOOL))
            case tree.Connective(operator, left, right):
                return op(_CONNECTIVES[operator], self.term(left, BOOL), self.term(right, BOOL))
            case tree.Conditional(then, condition, otherwise):
                return self.op("if", self.term(condition, BOOL), self.term(then), self.term(otherwise))
            case tree.Call(Name(name), arguments) if (builtin := self._builtin(name, arguments)) is not None:
                return builtin
            case tree.Call(function, arguments):
                value = self.term(function, fun(self.unknown(), self.unknown()))
                for argument in arguments:
                    value = self.apply(value, self.term(argument))
                return value
            case tree.Index(base, index):
                self.indexed.update([base.name] if isinstance(base, Name) else [])
                terms, i = self.term(base), self.term(index)
                return self.op("at", terms, i) if self.sort(terms.sort).kind == "Seq" else self.apply(terms, i)
            case tree.Update(base, index, new):
                j = placeholder(REAL)
                replaced = build.eq(j, self.term(index, REAL))
                entry = self.op("if", replaced, self.term(new), self.op("at", self.term(base), j))
                return self.op("tabulate", self.lam(j, entry))
            case tree.Range(low, high):
                ends = [self.term(end, REAL) for end in (low, high) if end is low or end != Name("oo")]
                inside = build.integers(*ends)(k := placeholder(REAL))
                for end in ends:
                    inside = guard(op("integer", end), inside)
                return self.lam(k, self._strict(ends, inside))
            case tree.Listed(members):
                x = placeholder(self.unknown())
                values = [self.term(member, x.sort) for member in members]
                return self.lam(x, self._strict(values, build.disjunction(*(self.op("eq", x, v) for v in values))))
            case Binder():
                return self._binder(node)
        raise FormulaError("a conditional probability is introduced as 'p(X) == P(event given X)'")

    def _real(self, term: Term, node: Node) -> Term:
        try:
            self.require(term.sort, REAL)
        except FormulaError as error:
            error.span = node.span
            raise
        return self.resolve(term)

    def _zero_vector(self) -> Term:
        return op("vector_mul", ZERO, default(self.space()))

    def _arithmetic(self, node: tree.Arithmetic, vectors: Sort | None) -> Term:
        sign = node.operator
        a = self.term(node.left, vectors if sign in "+-/" else None)
        b = self.term(node.right, vectors if sign in "+-" or (sign == "*" and not self.is_vector(a)) else None)
        if sign == "^" or not (self.is_vector(a) or self.is_vector(b)):
            return functions.OPERATORS[sign](self._real(a, node.left), self._real(b, node.right))
        if sign == "/":
            return self.op("vector_mul", functions.divide(ONE, self._real(b, node.right)), a)
        if sign == "*":
            return self.op("vector_mul", *((b, a) if self.is_vector(a) else (a, b)))
        return self.op("vector_add", a, b if sign == "+" else self.op("vector_mul", MINUS_ONE, b))

    def _lambda(self, node: tree.Lambda, sort: Sort | None) -> Term:
        with self.clauses([Clause(name) for name in node.parameters], shadow=True) as bounds:
            if sort:  # first, since `Z[i]` reads differently once Z is known to be a sample
                self.require(fun(*(bound.variable.sort for bound in bounds), self.unknown()), sort)
            return _fold(bounds, self.term(node.body), lambda bound, value: self.lam(bound.variable, value))

    def _name(self, name: str) -> Term:
        for bound, variable in reversed(self._bound):
            if bound == name:
                return variable
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name == "oo":
            raise FormulaError("oo is not a number; it can only end a range")
        if name in functions.FUNCTIONS:
            raise FormulaError(f"{name} needs an argument, in brackets")
        if name not in self.names:
            if not self.introduce:
                raise FormulaError(f"{name} has not been introduced")
            self.names[name] = var(name, self.unknown())
        return self.names[name]

    def member(self, x: Term, members: Node) -> Term:
        if isinstance(members, Name) and members.name not in CONSTANTS and members.name not in dict(self._bound):
            self.sets[members.name] = None
        return self.apply(self.term(members, fun(x.sort, BOOL)), x)

    def _strict(self, operands: Sequence[Term], p: Term) -> Term:
        """`p`, defined only where all its operands are, even those that a connective in it would skip."""
        for operand in operands:
            for condition in conditions(self.resolve(operand)):
                p = guard(condition, p)
        return p

    def _chain(self, node: tree.Compare) -> Term:
        operands = [self.term(operand) for operand in node.operands]
        links = []
        for k, relation in enumerate(node.relations):
            a, b = operands[k : k + 2]
            if relation.endswith("in"):
                link = self.member(a, node.operands[k + 1])
            elif relation in ("==", "!="):
                a, b = (self._zero_vector() if x is ZERO and self.is_vector(y) else x for x, y in ((a, b), (b, a)))
                link = self.op("eq", a, b)
            else:
                link = self.op("le" if "=" in relation else "lt", *((a, b) if "<" in relation else (b, a)))
            links.append(negation(link) if relation in ("!=", "not in") else link)
        plain = len(links) == 1 and not node.relations[0].endswith("in")
        return links[0] if plain else self._strict(operands, conjunction(*links))

    def _builtin(self, name: str, arguments: tuple[Node, ...]) -> Term | None:
        match name, arguments:
            case _ if name in functions.FUNCTIONS:
                return functions.FUNCTIONS[name](*(self.term(argument, REAL) for argument in arguments))
            case "indicator", [p]:
                return indicator(self.term(p, BOOL))
            case _, [body] if name in _INTEGRALS:
                value = self.term(body, BOOL if name in ("P", "almost") else REAL)
                return self._integral(name, self._all_randomness(value), value)
            case "Cov", [left, right]:
                x, y = self.term(left, REAL), self.term(right, REAL)
                x, y = (sub(v, self._integral("E", self._all_randomness(v), v)) for v in (x, y))
                return self._integral("E", self._all_randomness(product := build.mul(x, y)), product)
            case "card", [members]:
                inside = self.member(x := placeholder(self.unknown()), members)
                return self._aggregate("sum", Bound(x, inside, None), ONE)
            case "finite", [members]:
                return self.op("finite", self.lam(x := placeholder(self.unknown()), self.member(x, members)))
            case "seq" | "tends", _:
                return self.op(name, *map(self.term, arguments))
            case "lim", [terms]:
                limit = self.op("lim", a := self.term(terms))
                return guard(self.op("tends", a, limit), limit)
            case "independent", [Binder("()", body, (index, *outcome))] if len(outcome) < 2:
                with self.clauses([index, *outcome]) as (i, *given):
                    value = self.term(body)
                    return self.independent(i, self._laws(given) or self._all_randomness(value), value)
            case "inner" | "norm", _:
                return self.op(name, *(self.term(argument, self.space()) for argument in arguments))
            case _ if name in DECLARATIONS:
                raise FormulaError(f"{name}(...) must be a whole hypothesis")
        return None

    def _all_randomness(self, *terms: Term) -> list[Source]:
        if not self.sources:
            raise FormulaError("nothing here is random; declare it, as in random(X)")
        return self.random_in(*terms) or [next(iter(self.sources.values()))]

    def independent(self, index: Bound, sources: Sequence[Source], value: Term) -> Term:
        w, law = _only(sources)
        members, family = self.lam(index.variable, index.condition), self.lam(index.variable, self.lam(w, value))
        return self.op("independent", law, members, family)

    def _posterior(self, probability: Term, event: Term, known: Term) -> Term:
        w, law = _only(self._all_randomness(probability, event, known))
        return self.op("posterior", law, *(self.lam(w, part) for part in (probability, event, known)))

    @contextmanager
    def clauses(self, clauses: Sequence[Clause], shadow: bool = False) -> Iterator[list[Bound]]:
        """Bring the clauses' variables into scope. A bare `for Z`, of a source, binds Z in defined names too."""
        outer, bounds = len(self._bound), []
        for clause in clauses:
            name, law = clause.variable, None
            if not (shadow or clause.domain or clause.law) and name in self.sources and name not in dict(self._bound):
                variable, law = self.sources[name]
                inside = TRUE
            else:
                variable = placeholder(self.unknown("Point" if clause.law else "Any"))
                inside = self.member(variable, clause.domain) if clause.domain else TRUE
                law = self.term(clause.law, over_points("Law", variable.sort)) if clause.law else None
                self._bound.append((name, variable))
            condition = self.term(clause.condition, BOOL) if clause.condition else TRUE
            bounds.append(Bound(variable, conjunction(inside, condition), law))
        try:
            yield bounds
        finally:
            del self._bound[outer:]

    def _binder(self, node: Binder) -> Term:
        kind, last = node.kind, node.clauses[-1]
        if kind not in _INTEGRALS and any(clause.law for clause in node.clauses):
            raise FormulaError("only an expectation or a probability takes a law")
        with self.clauses(node.clauses) as bounds:
            sort = BOOL if kind in ("all", "any", "P", "almost") else REAL if kind.isidentifier() else None
            body = self.term(node.body, None if kind == "sum" else sort)
            body = body if kind != "sum" or self.is_vector(body) else self._real(body, node.body)
            if kind in _INTEGRALS:
                return self._integral(kind, self._laws(bounds), body)
        match kind, last.domain:
            case "all", _:
                return _fold(bounds, body, lambda b, p: self.forall(b.variable, implies(b.condition, p)))
            case "any", _:
                return _fold(bounds, body, self._exists)
            case "{}", _ if len(bounds) == 1 and node.body == Name(last.variable):
                return self.lam(bounds[0].variable, bounds[0].condition)
            case "{}", _:
                y = placeholder(body.sort)
                return self.lam(y, _fold(bounds, self.op("eq", y, body), self._exists))
            case "[]", Name("Ints") if len(bounds) == 1 and not last.condition:
                return self.op("tabulate", self.lam(bounds[0].variable, body))
            case "[]", _:
                entry = self.op("if", conjunction(*(b.condition for b in bounds)), body, default(body.sort))
                return _fold(bounds, entry, lambda b, value: self.lam(b.variable, value))
            case "()", _:
                raise FormulaError("a 'for' clause needs a binder such as sum or all")
            case "summable" | "bounded_above", _ if len(bounds) > 1:
                raise FormulaError(f"{kind} takes one 'for' clause")
        for clause, bound in reversed(list(zip(node.clauses, bounds, strict=True))):
            endless = isinstance(clause.domain, tree.Range) and clause.domain.high == Name("oo")
            if kind == "summable" or (kind == "sum" and endless):
                if not endless or clause.condition:
                    raise FormulaError("a series runs over a range a..oo, with no condition")
                body = self._series(kind, bound, body)
            else:
                body = self._aggregate(kind, bound, body)
        return body

    def _exists(self, bound: Bound, p: Term) -> Term:
        return negation(self.forall(bound.variable, negation(conjunction(bound.condition, p))))

    def _series(self, kind: str, bound: Bound, body: Term) -> Term:
        inside = bound.condition
        while inside.op == "guard":
            inside = inside.args[1]
        start, terms = inside.args[1].args[0], self.lam(bound.variable, body)  # from `integer(k) and start <= k`
        start = guard(op("integer", start), start)
        converges = self.op("summable", start, terms)
        return converges if kind == "summable" else guard(converges, op("series", start, terms))

    def _aggregate(self, kind: str, bound: Bound, body: Term) -> Term:
        if kind in ("inf", "min"):
            return neg(self._aggregate("sup" if kind == "inf" else "max", bound, neg(body)))
        members, f = self.lam(bound.variable, bound.condition), self.lam(bound.variable, body)
        if kind == "bounded_above":
            return op(kind, members, f)
        if kind in ("sum", "prod"):
            return guard(op("finite", members), op("vector_sum" if self.is_vector(body) else kind, members, f))
        limited = op("finite", members) if kind == "max" else op("bounded_above", members, f)
        return guard(limited, guard(build.inhabited(members), op("sup", members, f)))

    def _laws(self, bounds: Sequence[Bound]) -> list[Source]:
        if not all(bound.law and bound.condition is TRUE for bound in bounds):
            raise FormulaError("an expectation runs over a law, as in 'for z ~ D', or over a declared sample")
        return [Source(bound.variable, bound.law) for bound in bounds if bound.law]

    def _integral(self, kind: str, sources: Sequence[Source], body: Term) -> Term:
        (w, law), *inner = sources
        if kind == "almost":
            return build.eq(self._integral("P", sources, body), ONE)
        if kind == "Var":
            body = op("pow", sub(body, self._integral("E", sources, body)), TWO)
        if kind == "integrable" and inner:
            size = self._expectation(inner, op("abs", body), guarded=False)
            sections = self._integral("almost", sources[:1], self._integral(kind, inner, body))
            return op("and", sections, self.op("integrable", law, self.lam(w, size)))
        if kind == "integrable":
            return self.op("integrable", law, self.lam(w, body))
        return self._expectation(sources, indicator(body) if kind == "P" else body, guarded=kind != "P")

    def _expectation(self, sources: Sequence[Source], body: Term, guarded: bool) -> Term:
        for w, law in reversed(sources):
            body = self.op("E", law, self.lam(w, body))
            body = guard(op("integrable", *body.args), body) if guarded else body
        return body


def _fold(bounds: Sequence[Bound], body: Term, wrap: Callable[[Bound, Term], Term]) -> Term:
    for bound in reversed(bounds):
        body = wrap(bound, body)
    return body


def _only(sources: Sequence[Source]) -> Source:
    if len(sources) != 1:
        raise Unsupported("this must concern one source of randomness; condition on the others first")
    return sources[0]
