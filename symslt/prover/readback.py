"""Terms as formulas again, for computed lines, explanations and messages. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import chain, count, islice, product

from symslt.formula import FormulaError, to_text, tree
from symslt.formula.substitution import substituted
from symslt.formula.tree import Arithmetic, Binder, Compare, ForClause, Name, Node, call
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT, HAS_LAW
from symslt.kernel.build import FALSE, HALF, MINUS_ONE, ONE, TRUE, ZERO, between, neg
from symslt.kernel.definedness import erase
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.ring import canonical
from symslt.kernel.scope import OUTCOME, Scope
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, lam, op, substitute, subterms, var
from symslt.prover.matching import solve_for
from symslt.prover.tidy import limits, operands

_CONSTANTS = {"true": "True", "false": "False", "pi": "pi", "coin": "coin", "default": "default"}
_CONNECTIVES = {"and": "and", "or": "or", "implies": "=>"}
_MAX_USES = 8
_INDICES = ("i", "j", "k", "l", "m")
_WHOLE_NUMBERS = (*_INDICES, "d", "n", "t", "K", "M", "N", "T")
_REALS = ("x", "t", "u", "s")
_LETTERS = ("x", "y", "z", "u", "v")


def show(term: Term, scope: Scope | None = None) -> str:
    return to_text(readback(term, scope))


def readback(term: Term, scope: Scope | None = None) -> Node:
    """The formula of a term, with the scope's defined names folded back in."""
    reader = _Reader(term, scope or Scope())
    return reader.tree(reader.renamed(term))


class _Reader:
    def __init__(self, whole: Term, scope: Scope) -> None:
        self.scope = scope
        self.taken = {*scope.names, *(_name(v) for v in whole.variables if "#" not in v.data), "e"}
        meanings = {name: erase(term) for name, term in scope.names.items() if term.op != "var"}
        self.named = {canonical(term): name for name, term in meanings.items() if term.op not in ("num", "lam")}
        self.functions = {name: term for name, term in reversed(meanings.items()) if term.op == "lam"}
        self.sequences = scope.indexed
        self.uses = list(_uses(scope)) if scope.schemas else []

    def renamed(self, term: Term) -> Term:
        """The variables that tactics fixed, as the sources that they stand for or under ordinary names."""
        for x in sorted((v for v in term.variables if "#" in v.data), key=lambda v: str(v.data)):
            sources = [s.variable for s in self.scope.sources.values() if s.variable not in term.variables]
            source = next((source for source in sources if source.sort == x.sort), None)
            term = substitute(term, {x: source or self._bind(lam(x, term), self._letters_for(x, term))})
        return term

    def _letters_for(self, x: Term, term: Term) -> tuple[str, ...]:
        indexed = [t for t in subterms([term]) if t.op in ("app", "at") and t.args[1] is x and not t.depth]
        return _INDICES if any(isinstance(self.tree(t), tree.Index) for t in indexed) else ()

    def tree(self, term: Term) -> Node:
        if term.args and (folded := self._folded(term)):
            return folded
        match term:
            case Term("var"):
                return Name(_name(term))
            case Term("num"):
                return tree.number(term.data)
            case Term(name, ()):
                return Name(_CONSTANTS[name])
            case Term("add" | "vector_add"):
                return self._sum(operands(term.op, term))
            case Term("vector_mul", (c, _)) if c is ZERO:
                return self.tree(c)
            case Term("mul" | "inv" | "vector_mul"):
                return self._sum([term])
            case Term("pow", (base, exponent)):
                root = exponent is HALF
                return call("sqrt", self.tree(base)) if root else Arithmetic("^", self.tree(base), self.tree(exponent))
            case Term("exp", (x,)) if x is ONE:
                return Name("e")
            case Term("if", (p, a, b)):
                if (a, b) == (ONE, ZERO):
                    return call("indicator", self.tree(p))
                return tree.Conditional(self.tree(a), self.tree(p), self.tree(b))
            case Term("app" | "at", (function, argument)):
                return self._application(function, argument)
            case Term("lam"):
                x = self._bind(term)
                if term.sort.args[1] == BOOL:
                    clause = self._clause(x, term(x))
                    plain = clause.domain if not clause.condition else None
                    return plain or Binder("{}", self.tree(x), (clause,))
                return tree.Lambda((x.data,), self.tree(term(x)))
            case Term("E" | "integrable", (law, f)):
                return self._integral(term.op, law, f)
            case Term("integral" | "has_integral", (members, f)):
                x = self._bind(f, _REALS)
                kind = "integral" if term.op == "integral" else "integrable"
                return self._binder(kind, x, f(x), self._limits(x, members(x)) or self._clause(x, members(x)))
            case Term("oriented", (a, b, f)):
                x = self._bind(f, _REALS)
                return self._binder("integral", x, f(x), ForClause(x.data, tree.Interval(self.tree(a), self.tree(b))))
            case Term("derivative" | "gradient", args):
                return call(DERIVATIVE if term.op == "derivative" else GRADIENT, *map(self.tree, args))
            case Term("conditioned", args):
                return call("conditional_law", *map(self.tree, args))
            case Term("has_law", (law, f, named)):
                return call(HAS_LAW, self.tree(f(self._outcome(law, f)[0])), self.tree(named))
            case Term("measurable", (law, f, known)):
                w, _ = self._outcome(law, f)
                return call("measurable", self.tree(f(w)), self._known(known(w)))
            case Term("vector_mean", (law, f)):
                return self._integral("E", law, f)
            case Term("sum", (members, f)) if f.op == "lam" and f.args[0] is ONE:
                return call("card", self.tree(members))
            case Term("sum" | "vector_sum" | "prod" | "sup" | "bounded_above", (members, f)):
                x = self._bind(members)
                kind = "max" if term.op == "sup" and limits(members) else term.op.removeprefix("vector_")
                return self._binder(kind, x, f(x), self._clause(x, members(x)))
            case Term("series" | "summable", (start, f)):
                x = self._bind(f, _INDICES)
                clause = ForClause(x.data, tree.Range(self.tree(start), Name("oo")))
                return self._binder("sum" if term.op == "series" else term.op, x, f(x), clause)
            case Term("tabulate", (f,)):
                x = self._bind(f, _INDICES)
                return self._binder("[]", x, f(x), ForClause(x.data, Name("Ints")))
            case Term("independent", (law, members, f)):
                i = self._bind(members, _INDICES)
                w, clauses = self._outcome(law, f(i))
                return call("independent", self._binder("()", i, f(i, w), self._clause(i, members(i)), *clauses))
        return self._condition(term) if term.sort == BOOL else call(term.op, *map(self.tree, term.args))

    def _folded(self, term: Term) -> Node | None:
        if name := self.named.get(canonical(term)):
            return Name(name)
        for name, function in self.functions.items():
            if function is term:
                return Name(name)
            if (arguments := solve_for(function, term)) is not None:
                if name in self.sequences:
                    family: Node = Name(name)
                    return reduce(tree.Index, map(self.tree, arguments), family)
                return call(name, *map(self.tree, arguments))
        for use, function in self.uses:
            if not use.parameters and function is term:
                return use.body
            if use.parameters and (arguments := solve_for(function, term)) is not None:
                return substituted(use.body, dict(zip(use.parameters, map(self.tree, arguments), strict=True)))
        return None

    def _condition(self, p: Term) -> Node:
        match p:
            case Term("not", (Term("all", (f,)),)):
                x = self._bind(f)
                body = f(x).args[0] if f(x).op == "not" else None
                if body is None:
                    return tree.Not(self.tree(p.args[0]))
                return self._quantified("any", x, *(body.args if body.op == "and" else (TRUE, body)))
            case Term("all", (f,)):
                if (outcome := self.scope.sources.get(OUTCOME)) and f.sort.args[0] == outcome.variable.sort:
                    return self.tree(f(outcome.variable))
                x = self._bind(f)
                return self._quantified("all", x, *(f(x).args if f(x).op == "implies" else (TRUE, f(x))))
            case Term("not", (Term("eq", sides),)):
                return Compare(tuple(map(self.tree, sides)), ("!=",))
            case Term("not", (q,)):
                return tree.Not(self.tree(q))
            case Term("eq", (a, b)) if a.sort == BOOL:
                return tree.Connective("<=>", self.tree(a), self.tree(b))
            case Term("eq", sides):
                return Compare(tuple(map(self.tree, sides)), ("==",))
            case Term("le" | "lt", (a, b)):
                relation = "<=" if p.op == "le" else "<"
                if self._weight(a) < self._weight(b):  # one says X >= t and x > 0
                    return Compare((self.tree(b), self.tree(a)), (relation.replace("<", ">"),))
                return Compare((self.tree(a), self.tree(b)), (relation,))
            case Term("integer", (x,)):
                return Compare((self.tree(x), Name("Ints")), ("in",))
            case Term(name, (a, b)) if name in _CONNECTIVES:
                return tree.Connective(_CONNECTIVES[name], self.tree(a), self.tree(b))
        return call(p.op, *map(self.tree, p.args))

    def _weight(self, term: Term) -> int:
        random = any(source.variable in term.variables for source in self.scope.sources.values())
        return random + bool(term.variables)

    def _quantified(self, kind: str, x: Term, condition: Term, body: Term) -> Node:
        return self._binder(kind, x, body, self._clause(x, condition))

    def _binder(self, kind: str, x: Term, body: Term, *clauses: ForClause) -> Node:
        node = Binder(kind, self.tree(body), clauses)
        self.taken.discard(x.data)
        return node

    def _bind(self, f: Term, letters: tuple[str, ...] = ()) -> Term:
        """A variable for `f`'s argument, named as a lecturer would."""
        sort = f.sort.args[0]
        whole = any(t.op == "integer" and t.args[0].op == "bound" for t in subterms([f]))
        sets = [t.data[0].lower() for t in subterms([f]) if t.op == "var" and t.sort.args == (sort, BOOL)]
        letters = letters or (_INDICES if whole and sort == REAL else (*sets, *_LETTERS))
        name = next(n for n in chain(letters, (f"{letters[0]}{k}" for k in count(1))) if n not in self.taken)
        self.taken.add(name)
        return var(name, sort)

    def _clause(self, x: Term, condition: Term) -> ForClause:
        match operands("and", condition):
            case [Term("integer", (k,)), Term("le", (low, j)), *rest] if k is j is x:
                match rest:
                    case [Term("le", (j, high)), *rest] if j is x:
                        end = self.tree(high)
                    case _:
                        end = Name("oo")
                domain: Node | None = tree.Range(self.tree(low), end)
            case [Term("app", (members, k)), *rest] if k is x and x not in members.variables:
                domain = self.tree(members)
            case [Term("integer", (k,)), *rest] if k is x:
                domain = Name("Ints")
            case _ if named := self._named_set(lam(x, condition)):
                domain, rest = named, []
            case rest:
                domain = Name("Reals") if x.sort == REAL else None
        tests = [self.tree(p) for p in rest if p is not TRUE]
        if condition is FALSE:
            return ForClause(x.data, tree.Listed(()))
        return ForClause(
            x.data, domain, None, reduce(lambda p, q: tree.Connective("and", p, q), tests) if tests else None
        )

    def _limits(self, x: Term, condition: Term) -> ForClause | None:
        """The clause `from a to b`, for the set that such a clause stands for."""
        match condition:
            case Term("or", (Term("and", (Term("lt", (a, _)), Term("lt", (_, b)))), _)):
                if x not in a.variables | b.variables and between(a, b)(x) is condition:
                    return ForClause(x.data, tree.Interval(self.tree(a), self.tree(b)))
            case Term("lt", (a, y)) if y is x and x not in a.variables:
                return ForClause(x.data, tree.Interval(self.tree(a), Name("oo")))
            case Term("lt", (y, b)) if y is x and x not in b.variables:
                return ForClause(x.data, tree.Interval(tree.Negate(Name("oo")), self.tree(b)))
        return None

    def _known(self, value: Term) -> Node:
        """What follows `given`: one variable, a list of them, or a family."""
        if value.op != "tabulate":
            return self.tree(value)
        j = self._bind(value.args[0], _INDICES)
        entry, listed = value.args[0](j), []
        while entry.op == "if" and entry.args[0].op == "eq" and j not in entry.args[1].variables:
            listed.append(self.tree(entry.args[1]))
            entry = entry.args[2]
        if not listed and entry.op == "if" and entry.args[2].op == "default":
            return self._binder("()", j, entry.args[1], self._clause(j, entry.args[0]))
        self.taken.discard(j.data)
        return tree.Jointly(tuple(listed)) if listed and entry.op == "default" else self.tree(value)

    def _conditional(self, law: Term, f: Term) -> Node | None:
        """A mean under the conditional law at the present outcome, as `E(... given X)`."""
        for w, underlying in self.scope.sources.values():
            if law.op == "conditioned" and law.args[0] is underlying and law.args[1](w) is law.args[2]:
                kind, body = ("P", f(w).args[0]) if f(w).op == "if" and f(w).args[1:] == (ONE, ZERO) else ("E", f(w))
                return None if w in f.variables else call(kind, tree.Given(self.tree(body), self._known(law.args[2])))
        return None

    def _named_set(self, members: Term) -> Name | None:
        return next((Name(name) for name, function in self.functions.items() if function is members), None)

    def _outcome(self, law: Term, f: Term) -> tuple[Term, list[ForClause]]:
        """The source that a bare `E` would bind here; or else a new variable, with its clause."""
        for source in self.scope.sources.values():
            if source.law is law and source.variable not in f.variables:
                return source.variable, []
        z = self._bind(f, ("z", "y", "w"))
        return z, [ForClause(z.data, law=self.tree(law))]

    def _integral(self, kind: str, law: Term, f: Term) -> Node:
        if kind == "E" and (conditional := self._conditional(law, f)):
            return conditional
        w, clauses = self._outcome(law, f)
        bound, body = [w], f(w)
        sources = {source.variable: name for name, source in self.scope.sources.items()}
        while kind == body.op == "E" and not clauses and w in body.variables:
            inner, explicit = self._outcome(*body.args)
            if explicit:
                self.taken.discard(inner.data)
                break
            bound.append(inner)
            body = body.args[1](inner)
        if not clauses and not (body.variables & sources.keys()) <= set(bound):
            clauses = [ForClause(sources[v]) for v in bound]
        if kind == "E" and body.op == "if" and body.args[1:] == (ONE, ZERO):
            kind, body = "P", body.args[0]
        elif kind == "E" and body.op == "pow" and body.args[0].op == "add" and body.args[1].data == 2 and not clauses:
            value, centre = body.args[0].args
            if centre.op == "mul" and centre.args[0] is MINUS_ONE and centre.args[1].op == "E":
                mean = centre.args[1].args
                if mean[0] is law and mean[1](w) is value:
                    kind, body = "Var", value
        return self._binder(kind, w, body, *clauses) if clauses else call(kind, self.tree(body))

    def _application(self, function: Term, argument: Term) -> Node:
        if function in self.scope.onto.values():  # a formula sees no point of a confined law without it
            return self.tree(argument)
        head = self.tree(function)
        if function.sort.kind == "Seq" or (isinstance(head, Name) and head.name in self.sequences):
            return tree.Index(head, self.tree(argument))
        if isinstance(head, tree.Index) and _looks_like_an_index(argument):
            return tree.Index(head, self.tree(argument))
        if isinstance(head, tree.Call) and function.op == "app":
            return tree.Call(head.function, (*head.arguments, self.tree(argument)))
        if function.sort.args[1] == BOOL and function.op == "var" and argument.sort != REAL:
            return Compare((self.tree(argument), head), ("in",))
        return tree.Call(head, (self.tree(argument),))

    def _sum(self, terms: list[Term]) -> Node:
        total: Node | None = None
        for term in terms:
            coefficient, top, bottom = self._factors(term)
            if abs(coefficient.numerator) != 1 or not top:
                top.insert(0, tree.number(abs(coefficient.numerator)))
            if coefficient.denominator != 1:
                bottom.insert(0, tree.number(coefficient.denominator))
            if total is None and coefficient < 0:
                top[0] = tree.Negate(top[0])
            part = Arithmetic("/", _product(top), _product(bottom)) if bottom else _product(top)
            total = Arithmetic("-" if coefficient < 0 else "+", total, part) if total else part
        assert total
        return total

    def _factors(self, term: Term) -> tuple[Fraction, list[Node], list[Node]]:
        """A product's number, and its other factors above and below the line."""
        if term.op in ("mul", "inv") and (folded := self._folded(term)):
            return Fraction(1), [folded], []
        match term:
            case Term("num"):
                return term.data, [], []
            case Term("mul", (a, Term("sup", (members, f)))) if a is MINUS_ONE and _is_negated(f):
                x = self._bind(members)
                kind = "min" if limits(members) else "inf"
                return Fraction(1), [self._binder(kind, x, f(x).args[1], self._clause(x, members(x)))], []
            case Term("mul" | "vector_mul", (a, b)):
                (c, top, bottom), (d, above, below) = self._factors(a), self._factors(b)
                return c * d, top + above, bottom + below
            case Term("inv", (a,)) if canonical(a) is not ZERO:
                c, top, bottom = self._factors(a)
                return 1 / c, bottom, top
            case Term("inv", (a,)):
                return Fraction(1), [], [self.tree(a)]
            case Term("pow", (Term("inv", (a,)), Term("num") as k)) if k.data.denominator == 1:
                return Fraction(1), [], [Arithmetic("^", self.tree(a), self.tree(k))]
            case Term("pow", (a, Term("num") as k)) if k.data < 0:
                return Fraction(1), [], [self.tree(a if k is MINUS_ONE else op("pow", a, neg(k)))]
        return Fraction(1), [self.tree(term)], []


def _uses(scope: Scope) -> Iterator[tuple[tree.Lambda, Term]]:
    """Calls of the scope's schemas, the latest first, each with its term as a function of the arguments left open.

    A random argument cannot be left open, so each random name is tried in its place.
    """
    sources = {source.variable for source in scope.sources.values()}
    random = [Name(name) for name, term in scope.names.items() if not sources.isdisjoint(term.variables)]
    for name, schema in reversed([*scope.schemas.items()]):
        choices = [random if one in schema.random else [Name(f"?{one}")] for one in schema.parameters]
        left_open = tuple(f"?{one}" for one in schema.parameters if one not in schema.random)
        for arguments in islice(product(*choices), _MAX_USES):
            use = tree.Lambda(left_open, call(name, *arguments) if arguments else Name(name))
            with suppress(FormulaError):
                term = erase(Elaborator(scope).term(use if left_open else use.body))
                settled = frozenset().union(*(variable.sorts for variable in term.variables))
                yield use, substitute(term, {}, {s: s._replace(name=f"?{s.name}") for s in term.sorts - settled})


def _looks_like_an_index(term: Term) -> bool:
    """Whether it is made of whole numbers and the usual letters for them, as `T + 1` is. It is only a guess."""
    if term.op == "var":
        return term.sort == REAL and _name(term)[0] in _WHOLE_NUMBERS
    if term.op == "num":
        return bool(term.data.denominator == 1)
    return term.op in ("add", "mul") and all(map(_looks_like_an_index, term.args))


def _is_negated(f: Term) -> bool:
    return f.op == "lam" and f.args[0].op == "mul" and f.args[0].args[0] is MINUS_ONE


def _name(variable: Term) -> str:
    return str(variable.data).lstrip("?").partition("#")[0]


def _product(factors: list[Node]) -> Node:
    return reduce(lambda left, right: Arithmetic("*", left, right), factors)
