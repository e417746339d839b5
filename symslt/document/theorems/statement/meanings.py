"""Writing out the calls of the vocabulary whose meaning depends on how a symbol is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.english.vocabulary import Description, VocabularyEntry
from symslt.document.theorems.statement.masses import Masses
from symslt.document.theorems.statement.ranges import IndexRanges, plus
from symslt.document.theorems.trees import (
    MOMENTS,
    OO,
    REALS,
    TRUE,
    all_of,
    applied,
    at_a_point,
    called,
    for_all,
    fresh,
    head_of,
    index_letters,
    member_of,
    parts_of,
    ranged,
    renamed,
    rewritten,
    symbols_of,
)
from symslt.formula import FormulaError, Node, read, tree
from symslt.formula.latex.binders import UNSAID
from symslt.formula.latex.logic import ENTRIES
from symslt.formula.latex.readings import bare_names
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Index, Lambda, Name, Range
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT, HAS_LAW

_ARGUMENTS = ("u", "z", "v", "x", "y", "w")
_ON_THE_WHOLE_SPACE = ("smooth", "strongly_convex")
_PROPERTIES = ("finite", "masses", "positive_masses", "values", "convex", "monotone", "density")
_CONVEX_ON = read(
    "all(X(s*u + (1 - s)*v) <= s*X(u) + (1 - s)*X(v) for u if D(u) for v if D(v) for s in Reals if 0 <= s <= 1)"
)
_PROCESSES = {
    "adapted": "all(measurable(X[k], F[k]) for k in R)",
    "predictable": "all(measurable(X[k], F[k - 1]) for k in R)",
    "differences": "all(integrable(X[k]) for k in R) and all(measurable(X[k], F[k]) for k in R)"
    " and all(E(X[k] given F[k - 1]) == 0 for k in R)",
}


class Meanings:
    """`trees` are all the formulas of the passage, which show how each symbol is used."""

    def __init__(self, facts: Facts, trees: Sequence[Node], ranges: IndexRanges, sets: set[str]) -> None:
        self.facts, self.ranges, self.parts = facts, ranges, list(parts_of(trees))
        self.sets = sets | facts.named(Trait.SET, Trait.FUNCTIONS)
        self.sets |= {
            head_of(p.operands[-1])
            for p in parts_of(facts.formulas)
            if isinstance(p, Compare) and p.relations == ("in",)
        }
        self.sets.discard("")
        self.taken = set(symbols_of(*trees))
        self.masses = Masses(facts, self.parts)
        self.vague: set[str] = set()
        self.filtration = next((part for part in parts_of(facts.formulas) if called(part) == "filtration"), None)

    def written_out(self, node: Node) -> Node:
        """Raises `FormulaError` for a word that cannot be given its meaning here."""
        return rewritten(rewritten(self._pointwise(node), self._rule), self._with_entries)

    def _with_entries(self, node: Node) -> Node:
        """After the other words, since those may have still to say what it is that has the entries."""
        if not (isinstance(node, Call) and called(node) == ENTRIES and isinstance(node.arguments[1], Lambda)):
            return node
        return self._entries(node.arguments[0], node.arguments[1], node.arguments[2])

    def _pointwise(self, node: Node) -> Node:
        """`0 <= f <= 1` or `|f''| <= c`, of a function, is about each of its values."""
        if not (isinstance(node, Compare) and all(sign[0] in "<>" for sign in node.relations)):
            return node
        point, functions = Name(self._variables(1)[0]), []

        def at_the_point(term: Node) -> Node:
            if isinstance(term, Lambda) or (isinstance(term, Name) and self._arity(term) == 1 and head_of(term)):
                functions.append(term)
                return applied(term, point) if isinstance(term, Lambda) else Call(term, (point,))
            is_open = isinstance(term, Compare | Arithmetic | tree.Negate) or called(term) == "abs"
            return tree.map_children(term, at_the_point) if is_open else term

        body = at_the_point(node)
        if not functions or not self.facts.named(Trait.RANDOM).isdisjoint(symbols_of(*functions)):
            return node
        domain = self._domain(functions[0])
        return for_all(body, [ForClause(point.name, condition=domain and applied(domain, point))])

    def refuse_to_weaken(self, claim: Node) -> None:
        """Raises `FormulaError` for a word whose formula may say less than it does, which suits only a hypothesis."""
        for part in tree.walk(claim):
            if isinstance(part, Compare) and (part.relations[-1], part.operands[-1]) == ("<", OO):
                is_weakened = called(part.operands[-2]) != "E" and self._finite_mean(part) != part
            elif isinstance(part, Call) and called(part) in _PROPERTIES:
                thing = part.arguments[0]
                is_narrowed = called(part) == "monotone" and not self._domain(thing) and self._spoken_of(thing)
                is_weakened = bool(is_narrowed) or self._is_confined(thing) or self._rule(part) == TRUE
            else:
                is_weakened = False
            if is_weakened:
                raise FormulaError("it claims what is read only as a hypothesis, such as that a term is finite")

    def _rule(self, node: Node) -> Node:
        if isinstance(node, tree.Connective) and node.operator == "and":
            return all_of([node.left, node.right])
        if isinstance(node, Binder) and node.kind == "all":
            return node.body if set(tree.bound_names(node)).isdisjoint(tree.free_names(node.body)) else node
        if isinstance(node, Binder) and node.clauses[0].law and self.masses.has(node.clauses[0].law):
            return self.masses.mean(node)
        if isinstance(node, Binder) and node.kind in MOMENTS and node.clauses[0].variable in self.masses.laws:
            return self._rule(self._under_a_law(node))
        if isinstance(node, Binder) and node.clauses[0].domain == UNSAID:
            return self._with_a_range(node)
        if isinstance(node, Compare) and (node.relations[-1], node.operands[-1]) == ("<", OO):
            return self._finite_mean(node)
        if isinstance(node, Compare) and (node.relations[-1], node.operands[-1]) == (">", tree.Negate(OO)):
            rest = [Compare(node.operands[:-1], node.relations[:-1])] if node.relations[1:] else []
            return all_of([*rest, member_of(node.operands[-2], REALS)])  # which says that it is defined
        if isinstance(node, Compare) and node.relations == ("in",) and self.masses.is_a_simplex(node.operands[1]):
            return self.masses.in_the_simplex(*node.operands)
        if isinstance(node, ForClause) and node.domain and self.masses.is_a_simplex(node.domain):
            inside = self.masses.in_the_simplex(Name(node.variable), node.domain)
            return replace(node, domain=None, condition=all_of([inside, node.condition or TRUE]))
        rule: Callable[..., Node] | None = getattr(self, f"_on_{called(node)}", None)
        if isinstance(node, Call) and called(node) in _ON_THE_WHOLE_SPACE and self._domain(node.arguments[0]):
            raise FormulaError(f"{called(node)} is read only of a function on the whole space")
        return rule(*node.arguments) if rule and isinstance(node, Call) else node

    def _under_a_law(self, moment: Binder) -> Node:
        """`E_Q[f(X)]` and `E_Q[f]` as a mean over a point that is drawn from Q."""
        (point,), law = self._variables(1), Name(moment.clauses[0].variable)
        functions = self.facts.named(Trait.FUNCTION).intersection(bare_names(moment.body))
        drawn = set(symbols_of(moment.body)).intersection("XYZ")
        if len(drawn) + bool(functions) != 1 or moment.clauses[1:] or moment.clauses[0].law:
            raise FormulaError(f"it is not clear what is drawn from {law.name}")
        values: dict[Node, Node] = {Name(name): Name(point) for name in drawn}
        values |= {Name(name): Call(Name(name), (Name(point),)) for name in functions}
        return Binder(moment.kind, replaced(moment.body, values), (ForClause(point, law=law),))

    def _with_a_range(self, node: Binder) -> Node:
        """An integral without limits, or a sum over the argument of functions that have a finite domain."""
        clause, *others = node.clauses
        if node.kind == "integral":
            return replace(node, clauses=(self._over_the_line(clause.variable),))
        terms = (part for part in tree.walk(node.body) if isinstance(part, Call | Index))
        names = {head_of(term) for term in terms if [*tree.children(term)][1:] == [Name(clause.variable)]}
        sets = {members for name, members in self.masses.sets.items() if name in names}
        return replace(node, clauses=(replace(clause, domain=sets.pop()), *others)) if len(sets) == 1 else node

    def _arity(self, function: Node) -> int:
        """0 if it is never applied."""
        name = head_of(function)
        calls = (part for part in self.parts if isinstance(part, Call) and head_of(part.function) == name)
        return max((len(call.arguments) for call in calls), default=0)

    def _variables(self, count: int) -> list[str]:
        names: list[str] = []
        for _ in range(count):
            names.append(fresh(_ARGUMENTS, {*self.taken, *names}))
        return names

    def _domains(self, function: Node) -> list[Lambda]:
        marks = (mark for mark in self.facts.having(Trait.DOMAIN) if mark.name in symbols_of(function))
        found = {applied(mark.other, TRUE): mark.other for mark in marks if isinstance(mark.other, Lambda)}
        return list(found.values())

    def _is_confined(self, function: Node) -> bool:
        """Whether something is said of it on less than its domain."""
        return not self.facts.named(Trait.CONFINED).isdisjoint(symbols_of(function)) or len(self._domains(function)) > 1

    def _domain(self, function: Node) -> Lambda | None:
        """Where a function's properties hold, if that is an interval or a part of some space."""
        parts = [one for one in self._domains(function) if not _is_a_whole_space(one)]
        if self._is_confined(function) and parts:
            if parts[1:]:
                raise FormulaError(f"{symbols_of(function)[0]} is described on several sets")
            return parts[0]
        return next((one for one in parts if self._is_a_part(one)), None)

    def _is_a_part(self, domain: Lambda) -> bool:
        """A set of which nothing else is said is the whole space."""
        if not isinstance(domain.body, Compare):
            return False
        members = domain.body.operands[-1]
        describing = (node for node in self.facts.formulas if isinstance(node, Binder) or called(node) == "convex")
        return domain.body.relations != ("in",) or (
            isinstance(members, Name) and members.name in symbols_of(*describing)
        )

    def _finite_mean(self, node: Compare) -> Node:
        """`E(Y) < oo` says that Y is integrable."""
        mean = node.operands[-2]
        rest = [Compare(node.operands[:-1], node.relations[:-1])] if node.relations[1:] else []
        if called(mean) == "E" and isinstance(mean, Call):
            return all_of([tree.call("integrable", *mean.arguments), *rest])
        may_diverge = any(isinstance(part, Binder) or called(part) in (*MOMENTS, "KL") for part in tree.walk(mean))
        return all_of(rest) if not may_diverge or (rest and called(mean) == "Var") else node

    def _on_at(self, function: Node, point: Node) -> Node:
        """The value of `f`, of `f(w)` or of `sum(f[s] for s in 1..t)` at a point."""
        if isinstance(function, Call) and len(function.arguments) == 1 and isinstance(function.arguments[0], Name):
            return Call(function.function, (point,))
        if isinstance(function, Lambda):
            return applied(function, point)
        value = at_a_point(
            function, point, {head_of(p.function) for p in self.parts if isinstance(p, Call)} | {head_of(function)}
        )
        if value == function:
            raise FormulaError("it is not clear which function is minimised")
        return value

    def _entries(self, vector: Node, holds: Lambda, size: Node) -> Node:
        index = Name(fresh(["j", "l", "r"], symbols_of(vector, size)))
        entry = Call(vector, (index,)) if self._arity(vector) and not isinstance(vector, Call) else Index(vector, index)
        return for_all(applied(holds, entry), [ForClause(index.name, Range(tree.number(1), size))])

    def _on_ranged(self, _: Node) -> Node:
        return TRUE

    def _on_labels(self, label: Node, holds: Lambda) -> Node:
        return applied(holds, label)

    def _on_values(self, thing: Node, holds: Lambda) -> Node:
        name = head_of(thing)
        if self._is_vector(thing):  # its size is its norm
            holds = replace(holds, body=renamed(holds.body, {"abs": "norm"}))
        if isinstance(thing, Lambda):
            return for_all(applied(holds, thing.body), list(map(ForClause, thing.parameters)))
        if isinstance(thing, Call) and name:
            free = [one.name for one in thing.arguments if isinstance(one, Name) and one.name[0].islower()]
            return for_all(applied(holds, thing), list(map(ForClause, free)))
        if name in self.facts.named(Trait.FUNCTIONS):
            members = [p.variable for p in self.parts if isinstance(p, ForClause) and p.domain == thing]
            arity = max((self._arity(Name(member)) for member in members), default=0) or 1
            member, *arguments = self._variables(arity + 1)
            value = Call(Name(member), tuple(map(Name, arguments)))
            return for_all(applied(holds, value), [ForClause(member, thing), *map(ForClause, arguments)])
        if name and (arity := self._arity(thing) or int(name in self.facts.named(Trait.FUNCTION))):
            arguments, domain = self._variables(arity), self._domain(thing) if arity == 1 else None
            is_real = any(applied(one, TRUE) == member_of(TRUE, REALS) for one in self._domains(thing))
            line = REALS if is_real and arity == 1 else None
            clauses = [ForClause(one, line, condition=domain and applied(domain, Name(one))) for one in arguments]
            statement = applied(holds, Call(thing, tuple(map(Name, arguments))))
            is_empty = isinstance(statement, Compare) and statement.operands[-1] == REALS
            return TRUE if is_empty else for_all(statement, clauses)
        if name in self.sets:
            (member,) = self._variables(1)
            return for_all(applied(holds, Name(member)), [ForClause(member, thing)])
        return applied(holds, thing)

    def _on_finite(self, thing: Node) -> Node:
        return tree.call("finite", thing) if head_of(thing) in {*self.sets, "Alphabet"} else TRUE

    def _on_convex(self, thing: Node) -> Node:
        if head_of(thing) in self.sets:
            return tree.call("convex_set", thing)
        if domain := self._domain(thing):
            return self._filled(_CONVEX_ON, {"X": thing, "D": domain})
        return tree.call("convex", self._as_function(thing))

    def _on_lipschitz(self, function: Node, constant: Node) -> Node:
        if isinstance(function, Call) and len(function.arguments) > 1:
            raise FormulaError("say in which argument it is Lipschitz")
        if self._is_confined(function) and self._domain(function):
            raise FormulaError("Lipschitz is read only of a function on its whole domain")
        return tree.call("lipschitz", self._as_function(function), constant)

    def _as_function(self, thing: Node) -> Node:
        return thing.function if isinstance(thing, Call) and len(thing.arguments) == 1 else thing

    def _on_lipschitz_in(self, value: Node, argument: Node, constant: Node) -> Node:
        if not (
            isinstance(value, Call)
            and argument in value.arguments
            and all(isinstance(a, Name) for a in value.arguments)
        ):
            raise FormulaError("the function is not shown with that argument")
        (other,) = self._variables(1)
        is_vector = any(called(part) == "norm" and head_of(argument) in symbols_of(part) for part in self.parts)
        distance = tree.call("norm" if is_vector else "abs", Arithmetic("-", argument, Name(other)))
        change = tree.call("abs", Arithmetic("-", value, replaced(value, {argument: Name(other)})))
        statement = Compare((change, Arithmetic("*", constant, distance)), ("<=",))
        return for_all(statement, [*(ForClause(head_of(one)) for one in value.arguments), ForClause(other)])

    def _on_monotone(self, function: Node, ordered: Lambda) -> Node:
        """Without a domain, it is monotone where another hypothesis speaks of it."""
        u, v = map(Name, ordered.parameters)
        if isinstance(function, Index) and not self._arity(function):  # from each term of a sequence to the next
            following = replace(function, index=plus(function.index, 1))
            terms: dict[Node, Node] = {Call(function, (u,)): function, Call(function, (v,)): following}
            return replaced(ordered.body, {**terms, u: tree.number(0), v: tree.number(1)})
        body = rewritten(
            ordered.body, lambda p: replace(p, function=self._as_function(p.function)) if isinstance(p, Call) else p
        )
        domain = self._domain(function) or self._spoken_of(function)
        limits = [applied(domain, u), applied(domain, v)] if domain else []
        condition = all_of([*limits, Compare((u, v), ("<=",))])
        if (
            not self._arity(function)
            and not isinstance(function, Call)
            and head_of(function) not in self.facts.named(Trait.FUNCTION)
        ):
            raise FormulaError("only a function is read as monotone")
        return for_all(body, [ForClause(u.name, REALS), ForClause(v.name, REALS, condition=condition)])

    def _spoken_of(self, function: Node) -> Lambda | None:
        for node in self.facts.formulas:
            if isinstance(node, Binder) and len(node.clauses) == 1 and (condition := node.clauses[0].condition):
                is_interval = symbols_of(function)[0] not in symbols_of(condition)
                if is_interval and Call(self._as_function(function), (Name(node.clauses[0].variable),)) in tree.walk(
                    node.body
                ):
                    return Lambda((node.clauses[0].variable,), condition)
        return None

    def _on_differentiable(self, function: Node) -> Node:
        """It says that the gradient or the derivative is defined everywhere, if the text uses one."""
        name = head_of(function)
        slopes = [p for p in self.parts if isinstance(p, Call) and called(p) in (GRADIENT, DERIVATIVE)]
        kinds = [called(slope) for slope in slopes if head_of(slope.arguments[0]) == name]
        is_smooth = any(called(p) == "smooth" and name in symbols_of(p) for p in parts_of(self.facts.formulas))
        if not kinds or is_smooth:
            return TRUE
        (point,) = self._variables(1)
        domain = self._domain(function)
        slope = tree.call(kinds[0], self._as_function(function), Name(point))
        has_slope = tree.call("has_gradient" if kinds[0] == GRADIENT else "has_derivative", *slope.arguments, slope)
        return for_all(has_slope, [ForClause(point, condition=domain and applied(domain, Name(point)))])

    def _on_minimiser(self, point: Node) -> Node:
        functions = self.facts.named(Trait.FUNCTION)
        if len(functions) != 1:
            raise FormulaError("say which function it minimises, and over what")
        return self._on_least(Name(functions.pop()), point)

    def _on_least(self, function: Node, point: Node) -> Node:
        """Among the points of its domain or, for a term with an index, among the values of that."""
        if isinstance(function, tree.Negate):
            function, relation = function.operand, ">="
        else:
            relation = "<="
        (other,) = map(Name, self._variables(1))
        is_applied = any(head_of(one) in symbols_of(function) for one in self.parts if isinstance(one, Call))
        letters = [] if is_applied and not isinstance(function, Call) else index_letters(function)
        if len(letters) == 1 and isinstance(point, Name) and point.name not in letters:
            indices = self.ranges.of(letters[0], function) or TRUE
            best = Compare((replaced(function, {Name(letters[0]): point}), function), (relation,))
            return all_of([member_of(point, indices), for_all(best, [ForClause(letters[0], indices)])])
        domains = [one for one in self._domains(function) if not _is_a_whole_space(one) and one.body != TRUE]
        best = Compare((self._on_at(function, point), self._on_at(function, other)), (relation,))
        condition = all_of([applied(domain, other) for domain in domains]) if domains else None
        inside = [applied(domain, point) for domain in domains]
        return all_of([*inside, for_all(best, [ForClause(other.name, condition=condition)])])

    def _on_masses(self, masses: Node) -> Node:
        if self.masses.has(masses):
            return self.masses.are_a_distribution(masses)
        self.vague.add(head_of(masses))
        return TRUE

    def _on_positive_masses(self, masses: Node) -> Node:
        return self.masses.are_positive(masses) if self.masses.has(masses) else self._on_masses(masses)

    def _on_sum_to_one(self, *members: Node) -> Node:
        if not all(isinstance(one, Name | Binder) for one in members) or not (members[1:] or called(members[0])):
            raise FormulaError("list the numbers that sum to one")
        terms = [replace(one, kind="sum") if isinstance(one, Binder) else one for one in members]
        return Compare((reduce(partial(Arithmetic, "+"), terms), tree.number(1)), ("==",))

    def _on_has_density(self, thing: Node, density: Node) -> Node:
        """Of a random variable, or of a law that the text has a letter for."""
        if head_of(thing)[:1] in tuple("XYZ") or head_of(thing) in self.facts.named(Trait.RANDOM):
            return tree.call(HAS_LAW, thing, tree.call("with_density", self._as_function(density)))
        return self._on_density(density)

    def _on_exclusive(self, *members: Node) -> Node:
        return self._pairs(members, lambda a, b: tree.Not(tree.Connective("and", a, b)))

    def _on_orthogonal(self, *members: Node) -> Node:
        return self._pairs(members, lambda u, v: Compare((tree.call("inner", u, v), tree.number(0)), ("==",)))

    def _on_convex_in(self, value: Node, argument: Node) -> Node:
        """`argument` is a letter, or the function that says whether that is in its range."""
        letter = argument.parameters[0] if isinstance(argument, Lambda) else head_of(argument)
        if not (isinstance(value, Call) and Name(letter) in value.arguments):
            raise FormulaError("the function is not shown with that argument")
        function = Lambda((letter,), value)
        others = [ForClause(one.name) for one in value.arguments if isinstance(one, Name) and one.name != letter]
        if isinstance(argument, Lambda) and not _is_a_whole_space(argument):
            return for_all(self._filled(_CONVEX_ON, {"X": function, "D": argument}), others)
        if letter in ranged(self.facts.formulas):
            raise FormulaError(f"say whether it is convex for every {letter}")
        return for_all(tree.call("convex", function), others)

    def _on_least_over(self, value: Node, within: Lambda, point: Node) -> Node:
        """`value` is a term in the letter that `within` gives a range."""
        relation, value = (">=", value.operand) if isinstance(value, tree.Negate) else ("<=", value)
        (other,) = map(Name, self._variables(1))
        if within.parameters[0] not in symbols_of(value):
            value = self._on_at(value, Name(within.parameters[0]))
        function = Lambda(within.parameters, value)
        best = Compare((applied(function, point), applied(function, other)), (relation,))
        return all_of(
            [applied(within, point), for_all(best, [ForClause(other.name, condition=applied(within, other))])]
        )

    def _on_density(self, function: Node) -> Node:
        (point,) = self._variables(1)
        value, clause = Call(self._as_function(function), (Name(point),)), self._over_the_line(point)
        (domain, *_) = (mark.other for mark in self.facts.having(Trait.DOMAIN) if isinstance(mark.other, Lambda))
        inside = None if clause.domain == REALS else applied(domain, Name(point))
        signs = for_all(Compare((value, tree.number(0)), (">=",)), [ForClause(point, REALS, None, inside)])
        return all_of([signs, Compare((Binder("integral", value, (clause,)), tree.number(1)), ("==",))])

    def _over_the_line(self, variable: str) -> ForClause:
        """The range of an integral without limits: the one interval on which the text says that things are defined."""
        domains = (mark.other for mark in self.facts.having(Trait.DOMAIN) if isinstance(mark.other, Lambda))
        match list({applied(domain, Name(variable)) for domain in domains}):
            case [Compare((_, Name("Reals")), ("in",))]:
                return ForClause(variable, REALS)
            case [Compare((low, Name()), ("<" | "<=",))] if not symbols_of(low):
                return ForClause(variable, tree.Interval(low, OO))
            case [Compare((tree.Number() as low, _, tree.Number() as high))] if low.value < high.value:
                return ForClause(variable, tree.Interval(low, high))
        raise FormulaError("say over which interval the integrals are taken")

    def _on_squared(self, thing: Node) -> Node:
        return Arithmetic("^", tree.call("norm", thing) if self._is_vector(thing) else thing, tree.number(2))

    def _is_vector(self, thing: Node) -> bool:
        """Or a set of vectors."""
        name = head_of(thing)
        for node in self.facts.formulas:
            is_in_space = any(isinstance(part, Arithmetic) and part.left == REALS for part in tree.walk(node))
            if is_in_space and called(node) in ("all", "values") and symbols_of(node)[:1] == [name]:
                return True
        return name in self.facts.named(Trait.VECTORS)

    def _on_KL(self, first: Node, second: Node) -> Node:
        is_own = any(isinstance(node, Compare) and called(node.operands[0]) == "KL" for node in self.facts.formulas)
        members = self.masses.sets.get(head_of(first)) or self.masses.sets.get(head_of(second))
        if members and not is_own:
            return tree.call("KL_finite", first, second, members)
        return tree.call("KL", first, second)

    def _pairs(self, members: Sequence[Node], statement: Callable[[Node, Node], Node]) -> Node:
        if len(members) == 2 and not any(isinstance(one, Binder) for one in members):
            return statement(*members)
        family = members[0]
        if len(members) != 1 or not isinstance(family, Binder) or len(family.clauses) != 1:
            raise FormulaError("list the variables, as in X_1, ..., X_n")
        i = Name(family.clauses[0].variable)
        j = Name(fresh(["j", "l"], symbols_of(family, i)))
        other = ForClause(j.name, family.clauses[0].domain, condition=Compare((i, j), ("!=",)))
        return for_all(statement(family.body, replaced(family.body, {i: j})), [*family.clauses, other])

    def _on_pairwise(self, *members: Node) -> Node:
        return self._pairs(members, lambda x, y: tree.call("independent", x, y))

    def _on_uncorrelated(self, *members: Node) -> Node:
        return self._pairs(members, lambda x, y: Compare((tree.call("Cov", x, y), tree.number(0)), ("==",)))

    def _on_process(self, term: Node, kind: Name) -> Node:
        """It stands within the clause of its index, and says the same for each; so it binds one of its own."""
        if not (isinstance(self.filtration, Call) and isinstance(term, Index)):
            raise FormulaError("name the filtration, and give the process its index")
        times = self.ranges.of(head_of(term.index), term)
        values = {"X": term.base, "F": Name(head_of(self.filtration.arguments[0])), "R": times or TRUE}
        if kind.name in _PROCESSES:
            return self._filled(read(_PROCESSES[kind.name]), values)
        if not isinstance(times, Range) or times.low != tree.number(0):
            raise FormulaError("a martingale is read only if it starts at time 0")
        (horizon,) = [times.high] if times.high != OO else [Name(fresh(["n", "N"], self.taken))]
        statement = tree.call(kind.name, values["X"], values["F"], horizon)
        return statement if times.high != OO else for_all(statement, [ForClause(head_of(horizon), times)])

    def _filled(self, template: Node, values: dict[str, Node]) -> Node:
        described = Description(VocabularyEntry("", (template,)), values, Facts())
        return described.of([Topic(values["X"])], self.taken).formulas[0]


def _is_a_whole_space(domain: Lambda) -> bool:
    members = domain.body.operands[-1] if isinstance(domain.body, Compare) else TRUE
    return REALS in (members, members.left if isinstance(members, Arithmetic) else members)
