"""The meaning of each built-in operator, such as `E`, `integral` or `independent`."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.formula import AmbiguousFormula, FormulaError, to_text, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.parts import is_never_negative, posterior
from symslt.formula.tree import Binder, ForClause, Name, Node
from symslt.formula.unfolding import as_function
from symslt.formula.vocabulary import DECLARATIONS, DERIVATIVE, GRADIENT, HAS_LAW, OPERATORS, RANDOM, SPELLINGS
from symslt.kernel import build, functions, integrals, named_laws
from symslt.kernel.binders import INTEGRALS, Bound, fold, laws, only
from symslt.kernel.build import ONE, conjunction, indicator, sub
from symslt.kernel.definedness import asks_for_mean, conditions, guard
from symslt.kernel.names import Names
from symslt.kernel.sorts import BOOL, REAL, fun
from symslt.kernel.terms import Term, op, placeholder


class Operators(Names):
    def _builtin(self, name: str, arguments: tuple[Node, ...]) -> Term | None:
        defined = name in self.names and self.names[name].op == "lam"
        if (name in FUNCTIONS or name in OPERATORS) and (defined or name in dict(self._bound)):
            raise FormulaError(f"{name}(...) has a meaning of its own; give your function another name")
        match name, arguments:
            case _ if name in functions.FUNCTIONS:
                return functions.FUNCTIONS[name](*(self.term(argument, REAL) for argument in arguments))
            case "indicator", [p]:
                return indicator(self.term(p, BOOL))
            case "E" | "P" | "Var", [tree.Given() as conditional]:
                return self._conditional(name, conditional)
            case "measurable", [left, right]:
                value, known = self.term(left), self._known(right)
                return self.measurable(only(self._all_randomness(value, known)), value, known)
            case "density_ratio" | "absolutely_continuous", _:
                return self.op(name, *map(self.term, arguments))
            case "conditional_law", _:
                return self.op("conditioned", *map(self.term, arguments))
            case _, [left, right] if name == HAS_LAW:
                return self._has_law(self.term(left), self.term(right))
            case _ if name in LAWS:
                return named_laws.named(name, *(self.term(argument, REAL) for argument in arguments))
            case "with_density", [density]:
                return named_laws.with_density(self.term(density, fun(REAL, REAL)))
            case "with_mass", [mass]:
                return named_laws.with_mass(self.term(mass, fun(REAL, REAL)))
            case _ if name in (DERIVATIVE, GRADIENT, "has_derivative", "has_gradient"):
                return self._slope(name, *arguments)
            case _, [body] if name in INTEGRALS:
                value = self._integrand(name, body)
                return self._mean(value) if name == "E" else self.integral(name, self._all_randomness(value), value)
            case "Cov", [left, right]:
                x, y = self.term(left, REAL), self.term(right, REAL)
                return self._mean(build.mul(sub(x, self._mean(x)), sub(y, self._mean(y))))
            case "card", [members]:
                inside = self.member(x := placeholder(self.unknown()), members)
                return self.aggregate("sum", Bound(x, inside), ONE)
            case "finite", [members]:
                return self.op("finite", self.lam(x := placeholder(self.unknown()), self.member(x, members)))
            case "seq", _:
                return self.op(name, *map(self.term, arguments))
            case "tends", [terms, end]:
                return self.op(name, self.term(terms, fun(REAL, REAL), is_argument=True), self.term(end))
            case "lim", [terms]:
                limit = self.op("lim", a := self.term(terms, fun(REAL, REAL), is_argument=True))
                return guard(self.op("tends", a, limit), limit)
            case "independent", [Binder("()", body, (index, outcome))] if outcome.law or not outcome.domain:
                with self.clauses([index, outcome]) as (i, *given):
                    return self.independent(i, laws(given), self.term(body))
            case "independent", [Binder("()", body, (index,))]:
                with self.clauses([index]) as (i,):
                    value = self.term(body)
                    return self.independent(i, self._all_randomness(value), value)
            case "independent" | "iid" | "rademacher" | "integer" | "filtration", _:
                return conjunction(*self.assertions(name, arguments))
            case "inner" | "norm", _:
                return self.op(name, *(self.term(argument, self.space()) for argument in arguments))
            case _ if name in DECLARATIONS:
                raise FormulaError(f"{name}(...) must be a whole hypothesis")
        return None

    def assertions(self, kind: str, arguments: Sequence[Node]) -> list[Term]:
        """What a declaration asserts, once its names are introduced."""
        for argument in arguments if kind == "point" else ():
            self.term(argument, self.unknown("Point"))
        if kind != "integer" and kind not in RANDOM:
            return []
        blocks = [self.block(argument, REAL if kind == "integer" else None) for argument in arguments]
        if kind == "integer":
            return [fold(indices, op("integer", value), self.every) for indices, value in blocks]
        for argument, (_, value) in zip(arguments, blocks, strict=True):
            if not self.random_in(value) and kind == "random":
                raise FormulaError("random(...) lists names, before any other use of them", arguments[0].span)
            if not self.random_in(value):
                problem = f"nothing in {to_text(argument)} is random; declare it, as in random(X)"
                raise FormulaError(problem, argument.span)
        if kind == "random":
            return []
        if kind == "filtration":
            return [self.filtration(blocks, self.random_in(*(value for _, value in blocks)))]
        if kind != "rademacher" and len(blocks) == 1 and not blocks[0].indices:
            problem = f"{kind} of one thing says nothing; list the variables, as in {kind}(X[i] for i in 1..n)"
            raise FormulaError(problem, arguments[0].span)
        return self.distributed(kind, blocks, self.random_in(*(value for _, value in blocks)))

    def _integrand(self, kind: str, body: Node) -> Term:
        self._within_means += 1
        try:
            if kind not in ("E", "integrable"):
                return self.term(body, BOOL if kind in ("P", "almost") else REAL)
            value = self.term(body)
            return value if self.is_vector(value) else self._real(value, body)
        finally:
            self._within_means -= 1

    def _mean(self, value: Term) -> Term:
        return self.joint_mean(self._all_randomness(value), value)

    def _is_finite(self, mean: Node) -> Term:
        """`mean < oo` says that the mean exists. It is undefined, and not false, where the integrand is."""
        if not is_never_negative(mean):
            raise FormulaError("oo is not a number; say that a mean exists by integrable(...)")
        needed = conditions(self.term(mean, REAL))
        p = conjunction(*filter(asks_for_mean, needed))
        for condition in needed:
            p = p if asks_for_mean(condition) else guard(condition, p)
        return p

    def _version(self, node: tree.Compare) -> Term | None:
        """`p == P(A given X)`, for a random p, says that p is a version: a function of X with values in [0, 1]."""
        if self._within_means or not (found := posterior(node)):
            return None
        proposed = {name: list(sorts) for name, sorts in self.proposed.items()}
        p, event, known = self.term(found[0], REAL), self.term(found[1], BOOL), self._known(found[2])
        if self.sort(known.sort) != BOOL and self.random_in(p):
            return self.posterior(self._all_randomness(p, event, known), p, event, known)
        self.proposed = {name: self.proposed[name] if name in self.names else proposed[name] for name in proposed}
        return None

    def _known(self, node: Node) -> Term:
        members = node.members if isinstance(node, tree.Jointly) else (node,)
        families = [member for member in members if isinstance(member, Binder) and member.kind == "()"]
        for clause in (clause for family in families for clause in family.clauses):
            if not isinstance(clause.domain, tree.Range) and clause.domain != Name("Ints"):
                raise FormulaError("a family after 'given' runs over a range of integers", clause.span)
        return self.knowledge([self.block(member) for member in members])

    def _conditional(self, kind: str, node: tree.Given) -> Term:
        body, known = self._integrand(kind, node.event), self._known(node.known)
        if not self.random_in(known):
            remedy = "declare it, as in random(X)"
            raise FormulaError(f"nothing in {to_text(node.known)} is random; {remedy}", node.known.span)
        given = self.given_an_event if self.sort(known.sort) == BOOL else self.given_a_variable
        return given(kind, self.random_in(body, known), self.resolve(body), self.resolve(known))

    def _integral(self, kind: str, body: Node, clauses: Sequence[ForClause]) -> Term:
        """`kind` is integral or integrable. Several clauses make an iterated integral."""
        clause, *inner = clauses
        if not clause.domain or clause.law or (inner and kind == "integrable"):
            raise FormulaError(f"write {kind}(... for x from a to b), or {kind}(... for x in S)", clause.span)
        if isinstance(clause.domain, tree.Range | tree.Listed):
            raise FormulaError("this set has no length; write an interval as 'for x from a to b'", clause.span)
        limits = self._limits(clause.domain) if isinstance(clause.domain, tree.Interval) else None
        with self.clauses([ForClause(clause.variable, Name("Reals")) if limits else clause]) as (bound,):
            self.require(bound.variable.sort, REAL)
            f = self.function(bound, self._integral(kind, body, inner) if inner else self.term(body, REAL))
        members = integrals.interval(*limits) if limits else self.function(bound, bound.condition)
        if kind == "integrable":
            is_indexed = any(isinstance(part, tree.Index) for part in tree.walk(body))
            if not limits and clause.domain != Name("Reals") and (is_indexed or self.random_in(f)):
                question = "is each of these integrable, or is this an integral over the set?"
                raise AmbiguousFormula(f"{question} For each, write all(integrable(...) for ...)", clause.span)
            return op("has_integral", members, f)
        return integrals.from_to(*limits, f) if limits else integrals.over_a_set(members, f)

    def _limits(self, node: tree.Interval) -> tuple[Term | None, Term | None]:
        low = None if node.low == tree.Negate(Name("oo")) else self.term(node.low, REAL)
        return low, None if node.high == Name("oo") else self.term(node.high, REAL)

    def _slope(self, name: str, f: Node, *points: Node) -> Term:
        """A derivative or a gradient, or the statement that a function has this one."""
        space = REAL if name in (DERIVATIVE, "has_derivative") else self.space()
        terms = [self.term(as_function(f, self.schemas), fun(space, REAL)), *(self.term(x, space) for x in points)]
        if name not in SPELLINGS:
            return self.op(name, *terms)
        slope = self.op(SPELLINGS[name], *terms)
        return guard(self.op(f"has_{SPELLINGS[name]}", *terms, slope), slope)

    def _has_law(self, value: Term, law: Term) -> Term:
        if not self.random_in(value) or self.random_in(law):
            raise FormulaError("a random variable stands before ~, and a law that is not random after it")
        w, underlying = only(self.random_in(value))
        return self.op("has_law", underlying, self.lam(w, value), law)
