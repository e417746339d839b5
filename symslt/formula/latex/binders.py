"""What a quantifier or a big operator ranges over."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError, InputError
from symslt.formula.latex import brackets, laws, logic, readings, terms, words
from symslt.formula.latex.items import LETTER, NUMBER, TEXT, Items, LatexItem, cover, has, split, within
from symslt.formula.latex.readings import Reading, Scripted
from symslt.formula.latex.spelling import ORDERS, RELATIONS
from symslt.formula.substitution import substituted
from symslt.formula.tree import Compare, Connective, ForClause, Name, Node, Span

QUANTIFIERS = {r"\forall": "all", r"\exists": "any"}
_COUNTERS = {"i", "j", "k", "l", "m", "n", "ell"}
_INDICES = {"i", "j", "k", "l", "ell", "s", "t"}
_OO = Name("oo")
UNSAID = Name("…range")  # in a theorem, the domain of an index whose range is to be taken from the text round it


def leading_quantifier(items: Items, reading: Reading) -> Node:
    """A formula that opens with `\\forall` or `\\exists`."""
    kind = QUANTIFIERS[items[0].head]
    ends = [
        k for k, item in enumerate(items) if item.head in (":", r"\quad") or (kind == "any" and _is_such_that(item))
    ]
    nested = [k for k, item in enumerate(items) if k and item.head in QUANTIFIERS]
    limit = min([*ends, *nested], default=len(items))
    commas = [k for k, item in enumerate(items[:limit]) if item.head == ","]
    if limit < len(items):
        cut = limit
    else:  # after the ranges, and after the dots of one
        dots = max((k for k in range(limit) if items[k].head == r"\dots" and items[k - 1].head == ","), default=-2)
        first = next((k for k, item in enumerate(items) if item.head in RELATIONS), limit)
        cut = next((k for k in commas if k > max(first, dots + 1)), commas[-1] if commas else 0)
        if has(items[cut + 1 :], [","]) and logic.is_statement(split(items[cut + 1 :], [","])[0][0]):
            raise FormulaError("it is not clear where the quantifier's range ends; put a colon there", cover(items))
    variables = list(items[1:cut])
    while has(variables[-1:], [","]):
        variables.pop()
    rest = items[cut + (items[cut].head not in QUANTIFIERS or not cut) :]
    with reading.binding(variables):
        body = logic.formula(rest[has(rest[:1], [r"\quad"]) :], reading, cover(items))
    return replace(quantified(kind, variables, body, reading), span=cover(items))


def _is_such_that(item: LatexItem) -> bool:
    return item.head == TEXT and words.SUCH_THAT.fullmatch(item.text) is not None


def can_quantify(variables: Items, reading: Reading) -> bool:
    """Whether a condition gives some variables their ranges. No question is asked."""
    return _ranges("all", variables, replace(reading, asked={}, parsed={})) is not None


def quantified(kind: str, variables: Items, body: Node, reading: Reading) -> Node:
    bound = _ranges(kind, variables, reading)
    if not bound:
        raise FormulaError("a quantifier needs its variable, and a colon or a comma before what it governs", body.span)
    return tree.Binder(kind, body, bound, span=body.span)


def _ranges(kind: str, variables: Items, reading: Reading) -> tuple[ForClause, ...] | None:
    """One range, or several as in `x > 0, y \\in S`."""
    pieces = [piece for piece in split(variables, [",", "and"])[0] if piece]
    if not pieces[1:] or not all(has(piece, RELATIONS) for piece in pieces):
        return _clauses(kind, variables, reading) if variables else None
    found = [_clauses(kind, piece, reading) or () for piece in pieces]
    bound = tuple(clause for some in found for clause in some)
    return bound if all(found) and len({clause.variable for clause in bound}) == len(bound) else None


def clauses(kind: str, limits: Mapping[str, LatexItem], reading: Reading) -> tuple[ForClause, ...] | None:
    """What the limits of a big operator range over; None where the formula language cannot say."""
    below, tests = _with_tests(limits["_"].parts if "_" in limits else (), reading)
    found = None
    try:
        if "^" not in limits:
            found = (_beside_others(kind, below, reading) or _clauses(kind, below, reading)) if below else None
        elif len(below) > 2 and _variable(below[:1]) and below[1].head == "==":
            ends = (terms.expression(end, reading, limits["^"].span) for end in (below[2:], limits["^"].parts))
            found = (ForClause(below[0].text, tree.Range(*ends)),)
        elif len(sides := split(below, ["=="])[0]) == 2 and all(
            map(_variable, split(sides[0], [","])[0])
        ):  # `i, j = 1`
            domain = tree.Range(
                *(terms.expression(end, reading, cover(below)) for end in (sides[1], limits["^"].parts))
            )
            found = tuple(ForClause(_variable(piece), domain) for piece in split(sides[0], [","])[0])
    except FormulaError:
        if not reading.in_document:
            raise
    if not (found and tests):
        return found
    conditions = [*filter(None, [found[-1].condition]), *(logic.relation(test, reading) for test in tests)]
    return (*found[:-1], replace(found[-1], condition=logic.conjoined(conditions)))


def _with_tests(below: Items, reading: Reading) -> tuple[Items, list[Items]]:
    """The range and the further conditions on its variable, in `j \\in S, j \\ne i`."""
    first, *rest = split(below, [","])[0]
    if reading.in_document or not (rest and _variable(first[:1]) and has(first[1:2], ["in", "=="])):
        return below, []
    are_tests = all(
        has(piece, ORDERS) and readings.variables(piece) <= {first[0].text, *reading.bound} for piece in rest
    )
    return (first, rest) if are_tests else (below, [])


def _beside_others(kind: str, below: Items, reading: Reading) -> tuple[ForClause, ...] | None:
    """`1 \\le i < j \\le n`; and `j \\ne i` or `j < i`, where j runs over what an enclosing operator gives i."""
    sides, signs = split(below, ORDERS)
    names, heads = [_variable(side) for side in sides], [sign.head for sign in signs]
    if reading.in_document or kind not in ("sum", "prod", "max", "min"):
        return None
    if len(heads) == 3 and set(heads) <= {"<", "<="} and all(names[1:3]):
        if not all(_counts(name, kind, below, reading) for name in names[1:3]):
            return None
        whole = tree.Range(_end(sides[0], heads[0], "+", reading), _end(sides[3], heads[2], "-", reading))
        order = Compare((Name(names[1]), Name(names[2])), (heads[1],))
        return ForClause(names[1], whole), ForClause(names[2], whole, None, order)
    if len(heads) != 1 or heads == ["=="] or not all(names) or names[0] == names[1]:
        return None
    if names[1] not in reading.ranges or not (heads == ["!="] or isinstance(reading.ranges[names[1]], tree.Range)):
        if heads == ["!="] and not reading.in_theorem:
            advice = rf"{names[0]} \in [n], {names[0]} \ne {names[1]}"
            raise FormulaError(f"say what {names[0]} ranges over, as in {advice}", cover(below))
        return None
    if heads[0][0] == ">" and reading.second(f"does {names[0]} stop where {names[1]} does, or go on for ever?", below):
        return None
    return (ForClause(names[0], reading.ranges[names[1]], None, logic.relation(below, reading)),)


def at_value(body: Node, variable: str, value: Node, near: Span) -> Node:
    """The body with the value in place of its variable. Raises `FormulaError` if it cannot be put in."""
    if any(isinstance(part, Scripted) and part.base == variable for part in tree.walk(body)):
        raise FormulaError(f"{variable} has an index here, so no value can be put in for it", near)
    try:
        return substituted(body, {variable: value})
    except InputError:
        raise FormulaError(f"the value for {variable} has a letter that the term binds; rename one", near) from None


def _variable(items: Items) -> str:
    primed = has(items[:1], [LETTER]) and all(item.head == "'" for item in items[1:])
    return items[0].text + "'" * len(items[1:]) if primed else ""


def _clauses(kind: str, below: Items, reading: Reading) -> tuple[ForClause, ...] | None:
    (head, *tests), joints = split(below, [":", r"\mid", TEXT])
    if any(joint.head == TEXT and not _is_such_that(joint) for joint in joints):
        return None
    condition = logic.formula(tests[0], reading, cover(below)) if len(tests) == 1 else None
    sides, signs = split(head, RELATIONS | {r"\sim"})
    heads = [sign.head for sign in signs]
    variables = [_variable(piece) for piece in split(sides[0], [","])[0]]
    adds = kind in ("sum", "prod")
    found: list[ForClause] = []
    if all(variables) and not signs:  # over a range that the author left unsaid
        is_discrete = adds or (kind in ("max", "min") and variables[0] in reading.usage.counters & {*_COUNTERS, "t"})
        if is_discrete and reading.in_theorem:
            found = [ForClause(name, UNSAID) for name in variables]
        elif is_discrete and not reading.in_document:
            raise FormulaError(rf"say what {variables[0]} ranges over, as in {variables[0]} \in [n]", cover(below))
        else:
            is_named = adds or reading.in_document
            found = [ForClause(name, Name(f"{name}_range") if is_named else None) for name in variables]
    elif reading.in_theorem and heads == [r"\sim"] and kind in ("E", "P", "Var") and (pair := _pair(sides[0])):
        found = [ForClause(pair, law=laws.law(sides[1], reading))]
    elif all(variables) and heads == [r"\sim"] and kind in ("E", "P", "Var"):
        found = [ForClause(name, law=laws.law(sides[1], reading)) for name in variables]
    elif all(variables) and heads == ["in"] and not logic.interval(sides[1], reading):
        found = [_member(name, sides[1], reading, cover(head)) for name in variables]
    elif (
        heads[:1] == ["=="]
        and variables[0]
        and (listed := logic.conditions(head, reading)[0])
        and has(head, [r"\dots"])
    ):
        found = [ForClause(variables[0], listed.operands[1])] if isinstance(listed, Compare) else []
    elif len(heads) == 2 and set(heads) <= {"<", "<="} and _counts(name := _variable(sides[1]), kind, head, reading):
        found = [
            ForClause(name, tree.Range(_end(sides[0], heads[0], "+", reading), _end(sides[2], heads[1], "-", reading)))
        ]
    elif heads in ([">="], [">"]) and not variables[1:] and _counts(variables[0], kind, head, reading):
        found = [ForClause(variables[0], tree.Range(_end(sides[1], heads[0], "+", reading), _OO))]
    elif not adds and signs and not has(head, [r"\sim"]) and kind not in ("E", "P", "Var"):
        found = _real_ranges(head, variables, reading)
    if not found and reading.in_theorem and kind not in ("E", "P", "Var"):
        found = _compared_indices(head, reading)
    if not found or tests[1:]:
        return None
    *outer, last = found
    both = Connective("and", last.condition, condition) if last.condition and condition else None
    return (*outer, replace(last, condition=both or condition or last.condition))


def _member(name: str, members: Items, reading: Reading, near: Span) -> ForClause:
    """For `x \\in S`, and for `x \\in S \\setminus T`."""
    pieces = split(members, [r"\setminus"])[0]
    if len(pieces) != 2 or reading.in_document:
        return ForClause(name, brackets.members(members, reading, near))
    whole, rest = (brackets.members(piece, reading, near) for piece in pieces)
    is_single = isinstance(rest, tree.Listed) and len(rest.members) == 1
    other, relation = (next(tree.children(rest)), "!=") if is_single else (rest, "not in")
    return ForClause(name, whole, None, Compare((Name(name), other), (relation,)))


def _pair(items: Items) -> str:
    """`x,y` for the pair `(x, y)`."""
    names = [_variable(piece) for piece in split(items[0].parts, [","])[0]] if has(items, ["("]) else []
    return ",".join(names) if len(items) == 1 and len(names) == 2 and all(names) else ""


def _compared_indices(bounds: Items, reading: Reading) -> list[ForClause]:
    """`i \\ne j`, `i \\le n` or `1 \\le i < j \\le n`. A letter that has a meaning there will lose its clause."""
    sides, signs = split(bounds, RELATIONS)
    letters = [name for name in map(_variable, sides) if name]
    if not letters or not signs or has(bounds, [",", "in", "=="]):
        return []
    names = [letters[0], *(name for name in letters[1:] if name.rstrip("'") in _INDICES)]
    *outer, last = (ForClause(name, UNSAID) for name in dict.fromkeys(names))
    return [*outer, replace(last, condition=logic.relation(bounds, reading))]


def _counts(name: str, kind: str, bounds: Items, reading: Reading) -> bool:
    """Whether a variable between bounds takes only whole values."""
    if not name or kind in ("sum", "prod"):
        return bool(name)
    if has(bounds, [r"\frac", "/"]) or any(item.head == NUMBER and "." in item.text for item in bounds):
        return False
    is_index, is_usual = len(name) == 1 and name in reading.usage.counters, name in _COUNTERS
    if is_index + is_usual + (kind in ("max", "min")) > 1:
        return True
    question = f"is {name} a whole number, or real?"
    return (is_index or is_usual) and is_usual != reading.second(question, bounds, name, safe=True)


def _real_ranges(bounds: Items, variables: list[str], reading: Reading) -> list[ForClause]:
    """`x > 0`, `0 < x < 1`, `x, y > 0` or `|x| \\le 1`."""
    sides = split(bounds, RELATIONS)[0]
    if has(bounds, [","]):
        if not all(variables) or has(bounds[len(sides[0]) :], [","]) or _COUNTERS.intersection(variables):
            return []
        tests = logic.conditions(bounds, reading)
        return [ForClause(name, Name("Reals"), None, test) for name, test in zip(variables, tests, strict=False)]
    name = _variable(sides[1]) if len(sides) == 3 else _lone_letter(sides[0])
    if not name or (name in _COUNTERS and not _is_interval(bounds)):
        return []
    return [
        ForClause(
            name, Name("Reals") if _variable(sides[len(sides) // 3]) else None, None, logic.relation(bounds, reading)
        )
    ]


def _is_interval(bounds: Items) -> bool:
    """Whether `_counts` has had its say on these bounds."""
    heads = [sign.head.rstrip("=") for sign in split(bounds, RELATIONS)[1]]
    return heads in ([">"], ["<", "<"])


def _lone_letter(items: Items) -> str:
    letters = {item.text for item in within(items) if item.head == LETTER}
    return letters.pop() if len(letters) == 1 else ""


def _end(items: Items, relation: str, step: str, reading: Reading) -> Node:
    end = terms.expression(items, reading)
    return end if "=" in relation or end == _OO else tree.Arithmetic(step, end, tree.number(1))
