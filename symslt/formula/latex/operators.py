"""Functions and operators that need no brackets, and how much of what follows each takes in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import (
    binders,
    brackets,
    conditions,
    derivatives,
    divergences,
    integrals,
    logic,
    spelling,
    terms,
)
from symslt.formula.latex.grouping import conditioning_bar
from symslt.formula.latex.items import (
    BRACE,
    LETTER,
    NUMBER,
    SCRIPTS,
    WORD,
    Items,
    LatexItem,
    has,
    outline,
    within,
)
from symslt.formula.tree import Arithmetic, Binder, Call, Name, Node

OVER_THE_GHOST = "S'"  # the subscript that `E'` stands for
_END_OF_MEAN = "where does the expectation end?"
_BRACKETS = ("(", "[", r"\{")
_INDICATORS = {"one_bb", "one_bf", "I_bb", "I_bf", "I", "1", "chi", "Ind", "ind"}
_PLAIN_MOMENTS = {"P": "P", "P_bf": "P", "E": "E", "E_bf": "E"}


def applied(cursor: terms.Cursor) -> Node | None:
    """The operator at the cursor with its argument, if one stands there."""
    item = cursor.item
    if item.head == WORD and item.text in spelling.FUNCTIONS:
        return _function(cursor)
    if item.head == WORD and item.text in ("max", "min") and cursor.head(1) in (*_BRACKETS, BRACE):
        return _extremum(cursor)
    if (item.head, item.text) in ((WORD, "int"), (WORD, "nabla")) or derivatives.is_derivative(item):
        found = integrals.integral(cursor) if item.text == "int" else derivatives.slope(cursor)
        return _big_operator(cursor, found) if isinstance(found, str) else found
    if item.head == WORD and item.text in spelling.BIG_OPERATORS | spelling.OTHER_OPERATORS:
        return _big_operator(cursor, f"this {item.source or item.text}")
    if divergence := divergences.divergence(cursor):
        return divergence
    if kind := _moment_kind(cursor):
        return _moment(cursor, kind)
    if item.head in (LETTER, NUMBER, WORD) and item.text in _INDICATORS and cursor.head(1) in (*_BRACKETS, "_", BRACE):
        inside = cursor.items[cursor.at + 1].parts
        is_named = cursor.head(1) == "_" and cursor.head(2) != "(" and item.text not in ("I", "chi")  # `1_A`
        if logic.is_statement(inside) or (cursor.reading.in_theorem and is_named):
            cursor.at += 2
            return tree.call("indicator", logic.event(inside, cursor.reading, item.span))
    return None


def is_ahead(cursor: terms.Cursor) -> bool:
    """Whether a function or an operator comes next, which ends an argument that has no brackets."""
    return bool(cursor.head()) and bool(
        (cursor.head() == WORD and cursor.item.text in spelling.WORDS) or _moment_kind(cursor)
    )


def _function(cursor: terms.Cursor) -> Node:
    start, name = cursor.at, spelling.FUNCTIONS[cursor.take().text]
    scripts, reading = cursor.scripts(), cursor.reading
    if cursor.head() in _BRACKETS:
        opening, argument = cursor.at, cursor.read(cursor.item)
        if not brackets.is_matched(cursor.take()):
            raise FormulaError("these brackets do not match", cursor.items[opening].span)
        if name == "log" and cursor.head() in ("^", "!") and "^" not in scripts:
            marked = cursor.items[opening : cursor.at + 1]
            if reading.second("does the power belong to the logarithm, or to its argument?", marked):
                argument = cursor.suffixed(argument, opening)
    else:
        argument = bare_argument(cursor)
    power = cursor.read(scripts["^"]) if "^" in scripts else None
    if (isinstance(power, tree.Negate) and power.operand == tree.number(1)) or has(
        scripts.get("^", cursor.items[start]).parts, ["("]
    ):
        return reading.opaque(cursor.since(start), f"this superscript on {name}")
    base = cursor.read(scripts["_"]) if "_" in scripts else None
    if name == "lg":
        base = tree.number(10 if reading.second(r"is \lg to base 2, or to base 10?", [cursor.items[start]]) else 2)
    value = _value(name, argument, base) or reading.opaque(cursor.since(start), f"a subscript on {name}")
    return Arithmetic("^", value, power) if power else value


def _value(name: str, argument: Node, base: Node | None) -> Node | None:
    if name == "cot":
        return None if base else Arithmetic("/", tree.call("cos", argument), tree.call("sin", argument))
    if base is None or (name, base) == ("log", Name("e")):
        return tree.call(name, argument)
    if name not in ("log", "lg"):
        return None
    if base == tree.number(2):
        return tree.call("log2", argument)
    return Arithmetic("/", tree.call("log", argument), tree.call("log", base))


def bare_argument(cursor: terms.Cursor) -> Node:
    """`\\log 2d` is log(2d), and `\\log n \\log m` is a product. Whether anything else is taken in is asked."""
    start, question = cursor.at, "where does the function's argument end?"
    simple = cursor.head() in (LETTER, NUMBER, "-")
    value = cursor.signed()
    while True:
        before = cursor.at
        sign = cursor.take().head if cursor.head() in ("*", "/") else ""
        if is_ahead(cursor) or not cursor.at_operand() or cursor.head() == r"\dots":
            break
        simple &= not sign and cursor.head() in (LETTER, NUMBER, r"\lvert") and not cursor.item.spaced
        factor = cursor.factor()
        if not simple and cursor.reading.second(question, cursor.since(start)):
            break
        while sign == "/" and cursor.head() == LETTER and not is_ahead(cursor):
            if cursor.reading.second("is the last factor part of the denominator?", cursor.since(before)):
                break
            factor = terms.joined("*", factor, cursor.factor())
        value = terms.joined(sign or "*", value, factor)
    cursor.at = before
    return value


def _extremum(cursor: terms.Cursor) -> Node:
    word, bracket = cursor.take(), cursor.take()
    while [part.head for part in bracket.parts] in (["("], [r"\{"]):
        bracket = bracket.parts[0]
    arguments = () if has(bracket.parts, {":", *spelling.RELATIONS}) else brackets.arguments(bracket, cursor.reading)
    return (
        tree.call(word.text, *arguments) if arguments[1:] else cursor.reading.opaque([word, bracket], "this extremum")
    )


def _big_operator(cursor: terms.Cursor, what: str) -> Node:
    """`what` is what a message calls it, if the formula language cannot express it."""
    start, operator, reading = cursor.at, cursor.take(), cursor.reading
    if operator.text == "arg" and cursor.head() == WORD:
        cursor.take()
    limits = cursor.scripts()
    is_read = operator.text in spelling.BIG_OPERATORS
    if (operator.head != WORD and not cursor.at_operand()) or not (is_read or reading.in_document):
        return reading.opaque([operator], what)
    below = limits["_"].parts if "_" in limits else ()
    clauses = binders.clauses(operator.text, limits, reading) if is_read else None
    variables = {clause.variable for clause in clauses or ()} or {
        i.text for i in list(filter(_is_letter, within(below)))[:1]
    }
    with reading.binding(below, clauses=clauses or ()):
        body = _body(cursor, operator.text, variables)
    if operator.text.endswith("int"):
        differentials = [k for k in range(cursor.at, len(cursor.items) - 1) if cursor.items[k].text == "d"]
        if differentials and not any(item.text == "d" for item in cursor.since(start)):
            cursor.at = differentials[0]
            cursor.product()
    if not clauses:
        return reading.opaque(cursor.since(start), what)
    discrete = all(clause.domain not in (None, Name("Reals")) for clause in clauses)
    kind = operator.text if discrete else {"max": "sup", "min": "inf"}.get(operator.text, operator.text)
    return Binder(kind, body, clauses)


def _is_letter(item: LatexItem) -> bool:
    return item.head == LETTER


def _body(cursor: terms.Cursor, kind: str, variables: set[str]) -> Node:
    """The product that follows, and any later terms up to the last that uses a bound variable."""

    def uses(value: Node) -> bool:
        return not variables.isdisjoint(tree.free_names(value))

    start, factors = cursor.at, cursor.factors()
    if (cut := _cut(cursor, kind, factors, [uses(factor.value) for factor in factors])) < len(factors):
        cursor.at = factors[cut].start
        return terms.multiplied(factors[:cut])
    cursor.at = start
    signed, kept, end = [("+", cursor.product())], 1, cursor.at
    while cursor.head() in ("+", "-"):
        signed.append((cursor.take().head, cursor.product()))
        if uses(signed[-1][1]):
            if cursor.reading.in_theorem and kind == "sum" and _runs_over_pairs(signed[-1][1], variables):
                cursor.forget_from(end)
                break
            kept, end = len(signed), cursor.at
    cursor.at = end
    return reduce(lambda left, right: terms.joined(right[0], left, right[1]), signed[1:kept], signed[0][1])


def _runs_over_pairs(term: Node, variables: set[str]) -> bool:
    """Whether it has a `\\sum_{j < k}`, where k is one of the variables. That binds both its letters."""
    sums = (part for part in tree.walk(term) if isinstance(part, Binder) and part.kind == "sum")
    return any(
        variables.intersection(tree.free_names(condition), tree.free_names(total.body))
        for total in sums
        if (condition := total.clauses[-1].condition)
    )


def _cut(cursor: terms.Cursor, kind: str, factors: Sequence[terms.Factor], used: list[bool]) -> int:
    """Factors that use no bound variable stay outside when they start with another operator; for a product, ask."""
    for k in range(1, len(factors)):
        if any(used[:k]) and not any(used[k:]):
            if isinstance(factors[k].value, Binder):
                return k
            rest = cursor.since(factors[k].start)
            if kind == "prod" and factors[k].sign and not cursor.reading.second("where does the product end?", rest):
                return k
    return len(factors)


def _moment_kind(cursor: terms.Cursor) -> str:
    """`P`, `E`, `Var` or `Cov`. A plain P or E is one only before a bracket, and when it is not used as a number."""
    item = cursor.item
    if item.head not in (LETTER, WORD):
        return ""
    if kind := spelling.MOMENTS.get(item.text.removesuffix("_hat")):
        return kind
    after = cursor.items[cursor.at + 1 + (cursor.head(1) == "_") :][:1]
    has_law = cursor.head(1) == "_" and has(cursor.items[cursor.at + 1].parts, [spelling.SIM])
    is_bold_mean = item.text == "E_bf" and not cursor.reading.in_document and has(after, terms.OPERANDS)
    if is_bold_mean or (has_law and item.text in _PLAIN_MOMENTS and not cursor.reading.in_document):
        return _PLAIN_MOMENTS[item.text]
    if item.text not in _PLAIN_MOMENTS or not has(after, _BRACKETS):
        return ""
    is_event = has(after[0].parts, spelling.RELATIONS)
    plain = cursor.head(1) != "_" or after[0].head != "("
    return _PLAIN_MOMENTS[item.text] if is_event or (plain and item.text not in cursor.reading.usage.numbers) else ""


def _moment(cursor: terms.Cursor, kind: str) -> Node:
    """In a document, a subscript or a condition is an extra argument that tells one operator from another."""
    start, operator, reading = cursor.at, cursor.take(), cursor.reading
    while cursor.head() in SCRIPTS:
        cursor.take()
    marks = list(cursor.since(start + (not operator.text.endswith("_hat"))))
    if not cursor.at_operand():
        return reading.opaque(cursor.since(start), f"{kind} without an argument")
    if kind == "Cov" and cursor.head() in _BRACKETS and not marks:
        pair = brackets.arguments(cursor.take(), reading)
        return Call(Name(kind), pair) if len(pair) == 2 else reading.opaque(cursor.since(start), "this covariance")
    with reading.binding(*(mark.parts for mark in marks)):
        body, known = _integrand(cursor, kind)
    if not (marks or known):
        return tree.call(kind, body)
    if not marks and (conditional := conditions.conditional(kind, body, known, reading)):
        return conditional
    if reading.in_theorem and [mark.head for mark in marks] == ["'"] and not known:
        return Binder(kind, body, (tree.ForClause(OVER_THE_GHOST),))
    if reading.in_document:
        return tree.call(kind, body, reading.opaque([*marks, *known], ""))
    clauses = (
        binders.clauses(kind, {"_": marks[0]}, reading) if [m.head for m in marks] == ["_"] and not known else None
    )
    return Binder(kind, body, clauses) if clauses else reading.opaque(cursor.since(start), f"this form of {kind}")


def _integrand(cursor: terms.Cursor, kind: str) -> tuple[Node, Items]:
    """What is integrated, and the items from the conditioning bar on."""
    if cursor.head() not in _BRACKETS or (kind == "E" and _bracket_is_a_factor(cursor)):
        return _bare_integrand(cursor), ()
    bracket = cursor.take()
    bar = conditioning_bar(bracket.parts)
    inside, known = (bracket.parts, ()) if bar is None else (bracket.parts[:bar], bracket.parts[bar:])
    return (logic.event if kind == "P" else brackets.argument)(inside, cursor.reading, bracket.span), known


def _bracket_is_a_factor(cursor: terms.Cursor) -> bool:
    """`E(X - m)^2` and `E(X - a)(Y - b)` often mean the expectation of all that."""
    bracket = cursor.item
    if conditioning_bar(bracket.parts) is not None:
        return False
    is_raised = cursor.head(1) in ("^", "_") and not _is_one_factor(bracket)
    cursor.at += 1
    is_multiplied = bracket.head == "(" and cursor.head() in ("(", LETTER) and not _moment_kind(cursor)
    cursor.at -= 1
    if not (is_raised or (is_multiplied and has(bracket.parts, ["+", "-"]))):
        return False
    return not cursor.reading.second(_END_OF_MEAN, [bracket], outline([bracket]))


def _is_one_factor(bracket: LatexItem) -> bool:
    """`X`, `X^2` and `|X - m|` need no bracket to take a power, so a bracket round them is the expectation's."""
    items = bracket.parts
    heads = [item.head for item in items if item.head not in SCRIPTS]
    has_power = items[-1].head == "^" and has(items[-1].parts, [NUMBER, LETTER]) if items else False
    if heads[:1] in (["|"], [r"\|"]):
        return heads[-1] == heads[0] and heads.count(heads[0]) == 2
    if heads in ([LETTER, "("], [WORD, "("]):
        return has_power or bracket.head == "["
    if heads in ([LETTER], [WORD]):
        return has_power or bracket.head == "[" or not has(items, ["^", "'"])
    return len(heads) == 1 and (has_power or heads[0] in (r"\lvert", r"\lVert"))


def _bare_integrand(cursor: terms.Cursor) -> Node:
    """The factors that follow, up to the next expectation."""
    value = cursor.factor()
    while True:
        before = cursor.at
        sign = cursor.take().head if cursor.head() in ("*", "/") else ""
        if not cursor.at_operand() or _moment_kind(cursor):
            break
        is_constant = cursor.head() == NUMBER or cursor.item.text in ("n", "m")
        is_inside = cursor.reading.in_theorem and sign == "/"  # a constant may as well be, and anything random must
        if sign and (is_constant or not (is_inside or cursor.reading.second(_END_OF_MEAN, [cursor.item]))):
            break
        value = terms.joined(sign or "*", value, cursor.factor())
    cursor.at = before
    return value
