"""What the vocabulary's words on a function say of its values, shape and extremes. Each may raise `FormulaError`."""

from __future__ import annotations

from dataclasses import replace

from symslt.document.theorems.english.facts import Trait
from symslt.document.theorems.statement.ranges import plus
from symslt.document.theorems.statement.symbols import Symbols
from symslt.document.theorems.trees import (
    REALS,
    TRUE,
    all_of,
    applied,
    at_a_point,
    called,
    for_all,
    head_of,
    index_letters,
    is_a_whole_space,
    member_of,
    parts_of,
    ranged,
    renamed,
    rewritten,
    symbols_of,
)
from symslt.formula import FormulaError, Node, read, tree
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Call, Compare, ForClause, Index, Lambda, Name
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT

_CONVEX_ON = read(
    "all(X(s*u + (1 - s)*v) <= s*X(u) + (1 - s)*X(v) for u if D(u) for v if D(v) for s in Reals if 0 <= s <= 1)"
)


def pointwise(symbols: Symbols, node: Node, domain: Lambda | None = None) -> Node:
    """`0 <= f <= 1` or `|f''| <= c`, of a function, is about each of its values."""
    if not (isinstance(node, Compare) and all(sign[0] in "<>" for sign in node.relations)):
        return node
    point, functions = Name(symbols.variables(1)[0]), []

    def at_the_point(term: Node) -> Node:
        if isinstance(term, Lambda) or (isinstance(term, Name) and symbols.is_unary(term)):
            functions.append(term)
            return applied(term, point) if isinstance(term, Lambda) else Call(term, (point,))
        is_open = isinstance(term, Compare | Arithmetic | tree.Negate) or called(term) == "abs"
        return tree.map_children(term, at_the_point) if is_open else term

    body = at_the_point(node)
    if not functions or not symbols.facts.named(Trait.RANDOM).isdisjoint(symbols_of(*functions)):
        return node
    domain = domain or symbols.domain(functions[0])
    return for_all(body, [ForClause(point.name, condition=domain and applied(domain, point))])


def throughout(symbols: Symbols, bound: Node, domain: Lambda) -> Node:
    if (statement := pointwise(symbols, bound, domain)) == bound:
        raise FormulaError("only a bound on a function is read as holding on a set")
    return statement


def at(symbols: Symbols, function: Node, point: Node) -> Node:
    """The value of `f`, of `f(w)` or of `sum(f[s] for s in 1..t)` at a point."""
    if isinstance(function, Call) and len(function.arguments) == 1 and isinstance(function.arguments[0], Name):
        return Call(function.function, (point,))
    if isinstance(function, Lambda):
        return applied(function, point)
    value = at_a_point(
        function, point, {head_of(p.function) for p in symbols.parts if isinstance(p, Call)} | {head_of(function)}
    )
    if value == function:
        raise FormulaError("it is not clear which function is minimised")
    return value


def values(symbols: Symbols, thing: Node, holds: Lambda) -> Node:
    name = head_of(thing)
    if symbols.is_vector(thing):  # its size is its norm
        holds = replace(holds, body=renamed(holds.body, {"abs": "norm"}))
    if isinstance(thing, Lambda):
        return for_all(applied(holds, thing.body), list(map(ForClause, thing.parameters)))
    if isinstance(thing, Call):
        return applied(holds, thing)
    if name in symbols.facts.named(Trait.FUNCTIONS):
        members = [p.variable for p in symbols.parts if isinstance(p, ForClause) and p.domain == thing]
        arity = max((symbols.arity(Name(member)) for member in members), default=0) or 1
        member, *arguments = symbols.variables(arity + 1)
        value = Call(Name(member), tuple(map(Name, arguments)))
        return for_all(applied(holds, value), [ForClause(member, thing), *map(ForClause, arguments)])
    if name and (arity := symbols.arity(thing) or int(name in symbols.facts.named(Trait.FUNCTION))):
        arguments, domain = symbols.variables(arity), symbols.domain(thing) if arity == 1 else None
        is_real = any(applied(one, TRUE) == member_of(TRUE, REALS) for one in symbols.domains(thing))
        line = REALS if is_real and arity == 1 else None
        clauses = [ForClause(one, line, condition=domain and applied(domain, Name(one))) for one in arguments]
        statement = applied(holds, Call(thing, tuple(map(Name, arguments))))
        is_empty = isinstance(statement, Compare) and statement.operands[-1] == REALS
        return TRUE if is_empty else for_all(statement, clauses)
    if name in symbols.sets:
        (member,) = symbols.variables(1)
        return for_all(applied(holds, Name(member)), [ForClause(member, thing)])
    return applied(holds, thing)


def convex(symbols: Symbols, thing: Node) -> Node:
    if head_of(thing) in symbols.sets:
        return tree.call("convex_set", thing)
    if domain := symbols.domain(thing):
        return symbols.filled(_CONVEX_ON, {"X": thing, "D": domain})
    return tree.call("convex", symbols.as_function(thing))


def convex_in(symbols: Symbols, value: Node, argument: Node) -> Node:
    """`argument` is a letter, or the function that says whether that is in its range."""
    letter = argument.parameters[0] if isinstance(argument, Lambda) else head_of(argument)
    if not (isinstance(value, Call) and Name(letter) in value.arguments):
        raise FormulaError("the function is not shown with that argument")
    function = Lambda((letter,), value)
    others = [ForClause(one.name) for one in value.arguments if isinstance(one, Name) and one.name != letter]
    if isinstance(argument, Lambda) and not is_a_whole_space(argument):
        return for_all(symbols.filled(_CONVEX_ON, {"X": function, "D": argument}), others)
    if letter in ranged(symbols.facts.formulas):
        raise FormulaError(f"say whether it is convex for every {letter}")
    return for_all(tree.call("convex", function), others)


def lipschitz(symbols: Symbols, function: Node, constant: Node) -> Node:
    if isinstance(function, Call) and len(function.arguments) > 1:
        raise FormulaError("say in which argument it is Lipschitz")
    if symbols.is_confined(function) and symbols.domain(function):
        raise FormulaError("Lipschitz is read only of a function on its whole domain")
    return tree.call("lipschitz", symbols.as_function(function), constant)


def lipschitz_in(symbols: Symbols, value: Node, argument: Node, constant: Node) -> Node:
    if not (
        isinstance(value, Call) and argument in value.arguments and all(isinstance(a, Name) for a in value.arguments)
    ):
        raise FormulaError("the function is not shown with that argument")
    (other,) = symbols.variables(1)
    is_vector = any(called(part) == "norm" and head_of(argument) in symbols_of(part) for part in symbols.parts)
    distance = tree.call("norm" if is_vector else "abs", Arithmetic("-", argument, Name(other)))
    change = tree.call("abs", Arithmetic("-", value, replaced(value, {argument: Name(other)})))
    statement = Compare((change, Arithmetic("*", constant, distance)), ("<=",))
    return for_all(statement, [*(ForClause(head_of(one)) for one in value.arguments), ForClause(other)])


def monotone(symbols: Symbols, function: Node, ordered: Lambda) -> Node:
    """Without a domain, it is monotone where another hypothesis speaks of it."""
    u, v = map(Name, ordered.parameters)
    if isinstance(function, Index) and not symbols.arity(function):  # from each term of a sequence to the next
        following = replace(function, index=plus(function.index, 1))
        terms: dict[Node, Node] = {Call(function, (u,)): function, Call(function, (v,)): following}
        step = replaced(ordered.body, {**terms, u: tree.number(0), v: tree.number(1)})
        return symbols.ranges.closed(step, ())
    body = rewritten(
        ordered.body, lambda p: replace(p, function=symbols.as_function(p.function)) if isinstance(p, Call) else p
    )
    domain = symbols.domain(function) or symbols.spoken_of(function)
    limits = [applied(domain, u), applied(domain, v)] if domain else []
    condition = all_of([*limits, Compare((u, v), ("<=",))])
    if (
        not symbols.arity(function)
        and not isinstance(function, Call)
        and head_of(function) not in symbols.facts.named(Trait.FUNCTION)
    ):
        raise FormulaError("only a function is read as monotone")
    return for_all(body, [ForClause(u.name, REALS), ForClause(v.name, REALS, condition=condition)])


def differentiable(symbols: Symbols, function: Node) -> Node:
    """It says that the gradient or the derivative is defined everywhere, if the text uses one."""
    name = head_of(function)
    slopes = [p for p in symbols.parts if isinstance(p, Call) and called(p) in (GRADIENT, DERIVATIVE)]
    kinds = [called(slope) for slope in slopes if head_of(slope.arguments[0]) == name]
    is_smooth = any(called(p) == "smooth" and name in symbols_of(p) for p in parts_of(symbols.facts.formulas))
    if not kinds or is_smooth:
        return TRUE
    (point,) = symbols.variables(1)
    domain = symbols.domain(function)
    slope = tree.call(kinds[0], symbols.as_function(function), Name(point))
    has_slope = tree.call("has_gradient" if kinds[0] == GRADIENT else "has_derivative", *slope.arguments, slope)
    return for_all(has_slope, [ForClause(point, condition=domain and applied(domain, Name(point)))])


def minimiser(symbols: Symbols, point: Node) -> Node:
    functions = symbols.facts.named(Trait.FUNCTION)
    if len(functions) != 1:
        raise FormulaError("say which function it minimises, and over what")
    return least(symbols, Name(functions.pop()), point)


def least(symbols: Symbols, function: Node, point: Node) -> Node:
    """Among the points of its domain or, for a term with an index, among the values of that."""
    if isinstance(function, tree.Negate):
        function, relation = function.operand, ">="
    else:
        relation = "<="
    (other,) = map(Name, symbols.variables(1))
    is_applied = any(head_of(one) in symbols_of(function) for one in symbols.parts if isinstance(one, Call))
    letters = [] if is_applied and not isinstance(function, Call) else index_letters(function)
    if len(letters) == 1 and isinstance(point, Name) and point.name not in letters:
        indices = symbols.ranges.of(letters[0], function) or TRUE
        best = Compare((replaced(function, {Name(letters[0]): point}), function), (relation,))
        return all_of([member_of(point, indices), for_all(best, [ForClause(letters[0], indices)])])
    domains = [one for one in symbols.domains(function) if not is_a_whole_space(one) and one.body != TRUE]
    best = Compare((at(symbols, function, point), at(symbols, function, other)), (relation,))
    condition = all_of([applied(domain, other) for domain in domains]) if domains else None
    inside = [applied(domain, point) for domain in domains]
    return all_of([*inside, for_all(best, [ForClause(other.name, condition=condition)])])


def least_over(symbols: Symbols, value: Node, within: Lambda, point: Node) -> Node:
    """`value` is a term in the letter that `within` gives a range."""
    relation, value = (">=", value.operand) if isinstance(value, tree.Negate) else ("<=", value)
    (other,) = map(Name, symbols.variables(1))
    if within.parameters[0] not in symbols_of(value):
        value = at(symbols, value, Name(within.parameters[0]))
    function = Lambda(within.parameters, value)
    best = Compare((applied(function, point), applied(function, other)), (relation,))
    return all_of([applied(within, point), for_all(best, [ForClause(other.name, condition=applied(within, other))])])


def subgradient(symbols: Symbols, function: Node, point: Node, slope: Node) -> Node:
    convex = (part for part in parts_of(symbols.facts.formulas) if isinstance(part, Call) and called(part) == "convex")
    negated = (one.body for part in convex for one in part.arguments if isinstance(one, Lambda))
    if any(isinstance(body, tree.Negate) and head_of(body.operand) == head_of(function) for body in negated):
        raise FormulaError("a subgradient of a concave function is not read")
    return tree.call("subgradient", function, point, slope)


WORDS = (
    throughout,
    at,
    values,
    convex,
    convex_in,
    lipschitz,
    lipschitz_in,
    monotone,
    differentiable,
    minimiser,
    least,
    least_over,
    subgradient,
)
