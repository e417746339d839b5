"""The meaning of a written formula: a term, with a guard round each partial operation."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from symslt.formula import AmbiguousFormula, FormulaError, to_text, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.parts import is_never_negative, posterior
from symslt.formula.tree import Binder, ForClause, Name, Node
from symslt.formula.unfolding import as_function, instance
from symslt.formula.vocabulary import DECLARATIONS, DERIVATIVE, GRADIENT, HAS_LAW, OPERATORS, RANDOM, SPELLINGS
from symslt.kernel import build, functions, integrals, named_laws
from symslt.kernel.binders import INTEGRALS, Bound, fold, laws, only
from symslt.kernel.build import MINUS_ONE, ONE, TRUE, ZERO, conjunction, indicator, neg, negation, sub
from symslt.kernel.clauses import check_clauses, has_subscript, is_endless
from symslt.kernel.conditioning import Conditioning
from symslt.kernel.definedness import asks_for_mean, conditions, guard, is_conditional, surely
from symslt.kernel.families import Block
from symslt.kernel.scope import Scope, Source
from symslt.kernel.sorts import BOOL, REAL, Sort, fun, over_points
from symslt.kernel.terms import Term, default, num, op, placeholder, subterms, var

CONSTANTS = {
    "e": functions.E,
    "pi": op("pi"),
    "True": TRUE,
    "False": build.FALSE,
    "Ints": build.INTEGERS,
    "Reals": build.function(REAL, lambda _: TRUE),
    "coin": op("coin"),
}
_READ_BY_NAME = ("oo", "Ints", "Reals")  # binders look for these in the tree, so nothing may shadow them
_MEANS = ("E", "vector_mean")
_CONNECTIVES = {"and": "and", "or": "or", "=>": "implies", "<=>": "eq"}
_MISPLACED = "'given' stands in E, P or Var, and 'from ... to' in an integral"


class Elaborator(Conditioning):
    """Reads formulas in a scope. With `introduce`, a new name becomes a variable; without, it is an error.

    In a statement (`stating`) a mean must have something to integrate. A proof may well come to the mean of a constant.
    """

    def __init__(self, scope: Scope, introduce: bool = False, stating: bool = False) -> None:
        super().__init__(scope.sort_count)
        self.names = dict(scope.names)
        self.sources = dict(scope.sources)
        self.indexed = set(scope.indexed)
        self.letters = dict(scope.letters)
        self.onto = dict(scope.onto)
        self.schemas = dict(scope.schemas)
        self._space = scope.space
        self.introduce = introduce
        self.stating = stating
        self.parameters: dict[str, tuple[str, ...]] = {}  # of the functions that were defined in this reading
        self.quantified: set[str] = set()  # the sources that stand in a `for` clause of `all` or `any`
        self.unranged: list[tuple[ForClause, Term]] = []  # each bare `for x`, with its variable
        self.sets = dict.fromkeys(scope.sets)
        self.proposed: dict[str, list[Sort]] = {}  # the sorts of new variables, in order; see `survey`
        self._bound: list[tuple[str, Term]] = []
        self._perhaps_random: dict[Term, str] = {}  # bound variables that a reader could take for random ones

    def scope(self) -> Scope:
        names = {name: self.resolve(term) for name, term in self.names.items()}
        sources = {name: Source(*map(self.resolve, source)) for name, source in self.sources.items()}
        onto = {self.resolve(law): self.resolve(function) for law, function in self.onto.items()}
        space = self._space and self.sort(self._space)
        indexed, sets = frozenset(self.indexed), tuple(self.sets)
        return Scope(names, sources, self.count, space, indexed, sets, dict(self.letters), onto, dict(self.schemas))

    def knows(self, name: str) -> bool:
        return name in self.names or name in self.schemas or name in CONSTANTS

    def drawn(self, law: Term, point: Term) -> Term:
        """A point of a law as formulas see it, which for a confined law is in the set where that lives."""
        for confined, onto in self.onto.items():
            if self.resolve(confined) is self.resolve(law):
                return self.apply(onto, point)
        return point

    def space(self) -> Sort:
        self._space = self._space or self.unknown("Vector")
        return self.sort(self._space)

    def sort_of_new(self, name: str, kind: str = "Any") -> Sort:
        """The sort of a variable that is being introduced or bound."""
        return self._fitting(self.proposed[name].pop(0)) if self.proposed.get(name) else self.unknown(kind)

    def _fitting(self, shape: Sort) -> Sort:
        if shape.name or shape.kind not in ("Any", "Point", "Vector"):
            return Sort(shape.kind, tuple(map(self._fitting, shape.args)), shape.name)
        return self.space() if shape.kind == "Vector" else self.unknown(shape.kind)

    def vector(self, value: Term) -> None:
        """Declare a vector; or, if it is a family or a function, its values."""
        sort = self.sort(value.sort)
        while sort.kind == "Fun":
            sort = sort.args[1]
        self.require(sort, self.space())

    def term(self, node: Node, sort: Sort | None = None, is_argument: bool = False) -> Term:
        try:
            term = self._term(node, sort)
            if sort:
                term = self._zero_vector() if term is ZERO and self.sort(sort).kind == "Vector" else term
                term = self._argument(term, sort, self._is_sample(node)) if is_argument else term
                self.require(term.sort, sort)
            return self.resolve(term)
        except FormulaError as error:
            error.span = error.span or node.span
            raise

    def surely(self, p: Term, held: Container[Term] = ()) -> Term:
        """A formula with a random variable outside `E` and `P` holds at every outcome that is not `held` fixed."""
        for source in reversed(self.random_in(p)):
            if source.variable not in held:
                p = surely(self.resolve(source.law), self.resolve(source.variable), self.resolve(p))
        return p

    def random_in(self, *terms: Term) -> list[Source]:
        used = frozenset().union(*(self.resolve(term).variables for term in terms))
        return [source for source in self.sources.values() if self.resolve(source.variable) in used]

    def _term(self, node: Node, sort: Sort | None) -> Term:
        """`sort` is what the place asks for. It settles only what the node leaves open."""
        vectors = sort if sort and self.sort(sort).kind == "Vector" else None
        match node:
            case tree.Lambda():
                return self._lambda(node, sort)
            case tree.Number():
                return num(node.value)
            case Name(name) if name in self.schemas:
                if not self.schemas[name].parameters:
                    return self._unfolded(name, (), sort)
                return self._term(as_function(node, self.schemas), sort)
            case Name(name):
                return self._name(name)
            case tree.Call(Name(name), arguments) if name in self.schemas and self.schemas[name].parameters:
                return self._unfolded(name, arguments, sort)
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
            case tree.Compare() if version := self._version(node):
                return version
            case tree.Compare((members, tree.Listed(())) | (tree.Listed(()), members), ("!=",)):
                x = placeholder(self.unknown())
                return self.some(Bound(x, TRUE), self.member(x, members))
            case tree.Compare((tree.Call(Name("E" | "Var")) | Binder("E" | "Var") as mean, Name("oo")), ("<",)):
                return self._is_finite(mean)
            case tree.Compare():
                return self._chain(node)
            case tree.Not(operand):
                return negation(self.term(operand, BOOL))
            case tree.Connective(operator, left, right):
                return op(_CONNECTIVES[operator], self.term(left, BOOL), self.term(right, BOOL))
            case tree.Conditional(then, condition, otherwise):
                return self.op("if", self.term(condition, BOOL), *self._matched(self.term(then), self.term(otherwise)))
            case tree.Call(Name(name), arguments) if (builtin := self._builtin(name, arguments)) is not None:
                return builtin
            case tree.Call(function, arguments):
                value = self.term(function, fun(self.unknown(), self.unknown()))
                parameters = self.parameters.get(function.name, ()) if isinstance(function, Name) else ()
                for place, argument in enumerate(arguments):
                    self.require(value.sort, fun(domain := self.unknown(), self.unknown()))
                    given = self.term(argument, domain, is_argument=True)
                    if self.stating and place < len(parameters):
                        self._refuse_frozen(parameters[place], value, given)
                    value = self.apply(value, given)
                return value
            case tree.Index(base, index):
                self.indexed.update([base.name] if isinstance(base, Name) else [])
                terms, i = self.term(base), self.term(index)
                if isinstance(base, Name) and self._is_confined_sample(base.name):
                    terms = terms.args[0]
                return self._entry(terms, i)
            case tree.Update(base, index, new):
                i, value = self.term(index), self.term(new)
                return self._updated(self.term(base), i, value)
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
        raise FormulaError(_MISPLACED)

    def _is_finite(self, mean: Node) -> Term:
        """`mean < oo` says that the mean exists. It is undefined, and not false, where the integrand is."""
        if not is_never_negative(mean):
            raise FormulaError("oo is not a number; say that a mean exists by integrable(...)")
        needed = conditions(self.term(mean, REAL))
        p = conjunction(*filter(asks_for_mean, needed))
        for condition in needed:
            p = p if asks_for_mean(condition) else guard(condition, p)
        return p

    def _entry(self, terms: Term, index: Term) -> Term:
        return self.op("at", terms, index) if self.sort(terms.sort).kind == "Seq" else self.apply(terms, index)

    def _updated(self, terms: Term, index: Term, new: Term) -> Term:
        j, is_function = placeholder(index.sort), self.sort(terms.sort).kind == "Fun"
        old = self.apply(terms, j) if is_function else self.op("at", terms, j)
        entries = self.lam(j, self.op("if", self.op("eq", j, index), *self._matched(new, old)))
        return entries if is_function else self.op("tabulate", entries)

    def _is_sample(self, node: Node) -> bool:
        """Whether it is a confined sample, or one with a point replaced. These hide nothing between the integers."""
        return isinstance(node, tree.Update) or (isinstance(node, Name) and self._is_confined_sample(node.name))

    def _argument(self, value: Term, wanted: Sort, is_sample: bool = False) -> Term:
        """A sequence that is passed where a function is wanted is the function of its index. It is never a set."""
        wanted = self.sort(wanted)
        if self.sort(value.sort).kind != "Seq" or wanted.kind != "Fun" or wanted.args[1] == BOOL:
            return value
        if value.op == "guard":
            return guard(value.args[0], self._argument(value.args[1], wanted, is_sample))
        if value.op == "tabulate" and is_sample:
            return value.args[0]
        return self.lam(i := placeholder(REAL), self.op("at", value, i))

    def _matched(self, a: Term, b: Term) -> tuple[Term, Term]:
        """Beside a vector, 0 is the zero vector."""
        first, second = (self._zero_vector() if x is ZERO and self.is_vector(y) else x for x, y in ((a, b), (b, a)))
        return first, second

    def _unfolded(self, name: str, arguments: Sequence[Node], sort: Sort | None) -> Term:
        """A use of a schema means what it would if it were written out, so a definition adds nothing to the logic."""
        schema = self.schemas[name]
        self._refuse_capture(name)
        body, *conditions = instance(name, arguments, self.schemas, set(self.names).union(*self.letters.values()))
        for parameter, argument in zip(schema.parameters, arguments, strict=True):
            is_sample = isinstance(argument, Name) and argument.name in self.sources.keys() - dict(self._bound).keys()
            if parameter in schema.redrawn and not is_sample:
                raise FormulaError(f"the {parameter} of {name} must be a sample that is still random", argument.span)
            is_constant = parameter in schema.integrated and parameter not in schema.random
            if is_constant and self.random_in(self.term(as_function(argument, self.schemas))):
                problem = f"the {parameter} of {name} stands in a mean and is not declared random, but this is random"
                raise FormulaError(problem, argument.span)
        value = self.term(body, sort)
        for condition in (self.term(node, BOOL) for node in conditions):
            value = self._strict([condition], guard(condition, self.resolve(value)))
        return value

    def _version(self, node: tree.Compare) -> Term | None:
        """`p == P(A given X)`, for a random p, says that p is a version: a function of X with values in [0, 1]."""
        if not (found := posterior(node)):
            return None
        proposed = {name: list(sorts) for name, sorts in self.proposed.items()}
        p, event, known = self.term(found[0], REAL), self.term(found[1], BOOL), self._known(found[2])
        if self.sort(known.sort) != BOOL and self.random_in(p):
            return self.posterior(self._all_randomness(p, event, known), p, event, known)
        self.proposed = {name: self.proposed[name] if name in self.names else proposed[name] for name in proposed}
        return None

    def _known(self, node: Node) -> Term:
        members = node.members if isinstance(node, tree.Jointly) else (node,)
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

    def _refuse_frozen(self, parameter: str, function: Term, argument: Term) -> None:
        """After `c(W) = E(W*Y)`, `c(Y)` is `Y*E(Y)`, where the capital makes a reader see `E(Y^2)`."""
        if parameter[0].isupper() and self.sort(argument.sort) in (REAL, BOOL):
            body = self.apply(function, fixed := placeholder(self.sort(argument.sort)))
            integrated = {t.args[0] for t in subterms([body]) if t.op in _MEANS and fixed in t.variables}
            if any(self.resolve(source.law) in integrated for source in self.random_in(argument)):
                problem = f"is this random value of {parameter} integrated with the rest, or held fixed?"
                raise AmbiguousFormula(f"{problem} Write the mean out, or name the parameter in lower case")

    def _is_confined_sample(self, name: str) -> bool:
        is_free = name in self.names and name not in self.letters and name not in dict(self._bound)
        return is_free and self.names[name].op == "tabulate"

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
        a, b = self._matched(a, b)
        return self.op("vector_add", a, b if sign == "+" else self.op("vector_mul", MINUS_ONE, b))

    def _lambda(self, node: tree.Lambda, sort: Sort | None) -> Term:
        with self.clauses([ForClause(name) for name in node.parameters], shadow=True) as bounds:
            if sort:  # first, since `Z[i]` reads differently once Z is known to be a sample
                self.require(fun(*(bound.variable.sort for bound in bounds), self.unknown()), sort)
            return fold(bounds, self.term(node.body), self.function)

    def _name(self, name: str) -> Term:
        for bound, variable in reversed(self._bound):
            if bound == name:
                return variable
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name == "oo":
            raise FormulaError("oo is not a number; it can only end a range or an integral")
        if name in functions.FUNCTIONS:
            raise FormulaError(f"{name} needs an argument, in brackets")
        if name not in self.names:
            if not self.introduce:
                raise FormulaError(f"{name} has not been introduced")
            self.names[name] = var(name, self.sort_of_new(name))
        self._refuse_capture(name)
        return self.names[name]

    def _refuse_capture(self, name: str) -> None:
        for bound, _ in self._bound:
            if name not in self.letters and has_subscript(name, bound):
                raise FormulaError(
                    f"{name} is one name, which does not vary with {bound}; write an index in [brackets]"
                )
            if bound in self.letters.get(name, ()):
                remedy = f"make {bound} a parameter of {name}, or bind another letter"
                raise FormulaError(f"{name} is defined with {bound}, which is not the {bound} bound here; {remedy}")

    def member(self, x: Term, members: Node) -> Term:
        if isinstance(members, Name) and members.name not in (*CONSTANTS, *self.schemas, *dict(self._bound)):
            self.sets[members.name] = None
        inside = self.term(members, fun(self.unknown() if x is ZERO else x.sort, BOOL))
        return self.apply(inside, self._matched(x, default(inside.sort.args[0]))[0])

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
                link = self.op("eq", *self._matched(a, b))
            else:
                link = self.op("le" if "=" in relation else "lt", *((a, b) if "<" in relation else (b, a)))
            links.append(negation(link) if relation in ("!=", "not in") else link)
        plain = len(links) == 1 and not node.relations[0].endswith("in")
        return links[0] if plain else self._strict(operands, conjunction(*links))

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

    def block(self, node: Node, sort: Sort | None = None) -> Block:
        """An argument of a declaration."""
        if not (isinstance(node, Binder) and node.kind == "()"):
            return Block((), self.term(node, sort))
        with self.clauses(node.clauses) as indices:
            if any(index.law for index in indices):
                raise FormulaError("the indices of a family run over sets", node.span)
            return Block(indices, self.term(node.body, sort))

    def _integrand(self, kind: str, body: Node) -> Term:
        if kind not in ("E", "integrable"):
            return self.term(body, BOOL if kind in ("P", "almost") else REAL)
        value = self.term(body)
        return value if self.is_vector(value) else self._real(value, body)

    def _mean(self, value: Term) -> Term:
        return self.joint_mean(self._all_randomness(value), value)

    def _all_randomness(self, *terms: Term) -> list[Source]:
        if not self.sources:
            raise FormulaError("nothing here is random; declare it, as in random(X)")
        if sources := self.random_in(*terms):
            return sources
        used = frozenset().union(*(self.resolve(term).variables for term in terms))
        for variable, name in self._perhaps_random.items():
            if self.resolve(variable) in used:
                raise FormulaError(f"{name} stands for one fixed value here, so this would integrate over nothing")
        if self.stating and used and not any(part.op in _MEANS for part in subterms(terms)):
            free = sorted(name for name, term in self.names.items() if self.resolve(term) in used)
            remedy = f"add `random({free[0] if free else 'X'})`, or leave out the mean of a constant"
            raise FormulaError(f"nothing in this is declared random, so it would be taken for a constant; {remedy}")
        return [next(iter(self.sources.values()))]

    @contextmanager
    def clauses(self, clauses: Sequence[ForClause], shadow: bool = False) -> Iterator[list[Bound]]:
        """Bring the clauses' variables into scope. A bare `for Z`, of a source, binds Z in defined names too."""
        outer, bounds = len(self._bound), []
        for clause in clauses:
            name, law = clause.variable, None
            if not (shadow or clause.domain or clause.law) and name in self.sources and name not in dict(self._bound):
                variable, law = self.sources[name]
                inside = TRUE
            else:
                variable = placeholder(self.sort_of_new(name, "Point" if clause.law else "Any"))
                inside = self.member(variable, clause.domain) if clause.domain else TRUE
                law = self.term(clause.law, over_points("Law", variable.sort)) if clause.law else None
                if name in _READ_BY_NAME or name in self.schemas:
                    raise FormulaError(f"{name} already has a meaning", clause.span)
                if shadow or law or self.random_in(inside):
                    self._perhaps_random[variable] = name
                if not (shadow or clause.domain or law):
                    self.unranged.append((clause, variable))
                self._bound.append((name, self.drawn(law, variable) if law else variable))
            condition = self.term(clause.condition, BOOL) if clause.condition else TRUE
            bounds.append(Bound(variable, conjunction(inside, condition), law))
        try:
            yield bounds
        finally:
            del self._bound[outer:]

    def _binder(self, node: Binder) -> Term:
        kind, last = node.kind, node.clauses[-1]
        if kind == "integral" or (kind == "integrable" and last.domain):
            return self._integral(kind, node.body, node.clauses)
        if kind not in INTEGRALS and any(clause.law for clause in node.clauses):
            raise FormulaError("only an expectation or a probability takes a law")
        if kind in ("all", "any"):
            self.quantified.update(c.variable for c in node.clauses if c.variable in self.sources and not c.domain)
        with self.clauses(node.clauses) as bounds:
            if kind in INTEGRALS:
                body = self._integrand(kind, node.body)
                return self.integral(kind, laws(bounds), body)
            sort = BOOL if kind in ("all", "any") else REAL if kind.isidentifier() else None
            body = self.term(node.body, None if kind == "sum" else sort)
            body = body if kind != "sum" or self.is_vector(body) else self._real(body, node.body)
        if any(bound.law and is_conditional(self.resolve(body), self.resolve(bound.variable)) for bound in bounds):
            raise FormulaError("a conditional mean is known almost surely, and not at every outcome; drop that 'for'")
        match kind, last.domain:
            case "all" | "any", _:
                return fold(bounds, body, self.every if kind == "all" else self.some)
            case "{}", _ if len(bounds) == 1 and node.body == Name(last.variable):
                return self.function(bounds[0], bounds[0].condition)
            case "{}", _:
                return self.image(bounds, body)
            case "[]", Name("Ints") if len(bounds) == 1 and not last.condition:
                return self.op("tabulate", self.function(bounds[0], body))
            case "[]", _:
                return self.family(bounds, body)
            case "()", _:
                raise FormulaError("a 'for' clause needs a binder such as sum or all")
        check_clauses(node)
        for clause, bound in reversed(list(zip(node.clauses, bounds, strict=True))):
            is_series = kind in ("sum", "summable") and is_endless(clause)
            body = self.series(kind, bound, body) if is_series else self.aggregate(kind, bound, body)
        return body
