"""The meaning of a written formula: a term, with a guard round each partial operation."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.formula import AmbiguousFormula, FormulaError, tree
from symslt.formula.tree import Binder, ForClause, Name, Node
from symslt.formula.unfolding import as_function, instance
from symslt.kernel import build, functions
from symslt.kernel.binders import INTEGRALS, Bound, fold, laws
from symslt.kernel.build import MINUS_ONE, ONE, TRUE, conjunction, neg, negation
from symslt.kernel.clauses import check_clauses, is_endless
from symslt.kernel.definedness import conditions, guard, is_conditional
from symslt.kernel.names import MEANS
from symslt.kernel.operators import Operators
from symslt.kernel.sorts import BOOL, REAL, Sort, fun, over_points
from symslt.kernel.terms import Term, num, op, placeholder, subterms

_CONNECTIVES = {"and": "and", "or": "or", "=>": "implies", "<=>": "eq"}
_MISPLACED = "'given' stands in E, P or Var, and 'from ... to' in an integral"


class Elaborator(Operators):
    """Reads formulas in a scope. `Names` says what its arguments are."""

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

    def _entry(self, terms: Term, index: Term) -> Term:
        return self.op("at", terms, index) if self.sort(terms.sort).kind == "Seq" else self.apply(terms, index)

    def _updated(self, terms: Term, index: Term, new: Term) -> Term:
        j, is_function = placeholder(index.sort), self.sort(terms.sort).kind == "Fun"
        old = self.apply(terms, j) if is_function else self.op("at", terms, j)
        entries = self.lam(j, self.op("if", self.op("eq", j, index), *self._matched(new, old)))
        return entries if is_function else self.op("tabulate", entries)

    def _unfolded(self, name: str, arguments: Sequence[Node], sort: Sort | None) -> Term:
        """A use of a schema means what it would if it were written out, so a definition adds nothing to the logic."""
        schema = self.schemas[name]
        self._refuse_capture(name)
        body, *conditions = instance(name, arguments, self.schemas, set(self.names).union(*self.letters.values()))
        for parameter, argument in zip(schema.parameters, arguments, strict=True):
            is_sample = isinstance(argument, Name) and argument.name in self.sources.keys() - dict(self._bound).keys()
            if parameter in schema.redrawn and not is_sample:
                raise FormulaError(f"the {parameter} of {name} must be a sample that is still random", argument.span)
            if parameter in schema.sequences and self.sort(terms := self.term(argument).sort).kind != "Fun":
                self.require(terms, over_points("Seq", self.unknown("Point")))
            is_constant = parameter in schema.integrated and parameter not in schema.random
            if is_constant and self.random_in(self.term(as_function(argument, self.schemas))):
                problem = f"the {parameter} of {name} stands in a mean and is not declared random, but this is random"
                raise FormulaError(problem, argument.span)
        value = self.term(body, sort)
        for condition in (self.term(node, BOOL) for node in conditions):
            value = self._strict([condition], guard(condition, self.resolve(value)))
        return value

    def _refuse_frozen(self, parameter: str, function: Term, argument: Term) -> None:
        """After `c(W) = E(W*Y)`, `c(Y)` is `Y*E(Y)`, where the capital makes a reader see `E(Y^2)`."""
        if parameter[0].isupper() and self.sort(argument.sort) in (REAL, BOOL):
            body = self.apply(function, fixed := placeholder(self.sort(argument.sort)))
            integrated = {t.args[0] for t in subterms([body]) if t.op in MEANS and fixed in t.variables}
            if any(self.resolve(source.law) in integrated for source in self.random_in(argument)):
                problem = f"is this random value of {parameter} integrated with the rest, or held fixed?"
                raise AmbiguousFormula(f"{problem} Write the mean out, or name the parameter in lower case")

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
