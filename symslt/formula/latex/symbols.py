"""A letter with its scripts and primes, and whether the bracket after it holds an argument or a factor."""

from __future__ import annotations

import re
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import brackets, operators, scripts, spelling, terms
from symslt.formula.latex.items import LETTER, NUMBER, SCRIPTS, WORD, LatexItem, cover, has, within
from symslt.formula.latex.naming import marked_name
from symslt.formula.latex.readings import Scripted, is_atom, stem, upright
from symslt.formula.products import refuse_function_as_factor
from symslt.formula.reader import checked_call
from symslt.formula.tree import Arithmetic, Call, Name, Node
from symslt.formula.vocabulary import MATRICES, NUMBER_SYSTEMS, ORDERS_OF_GROWTH, USUAL_FUNCTIONS

_ORDERS_OF_GROWTH = re.compile(r"(O|O_cal|o|Theta|Omega|poly|polylog)(_tilde)?(_cal)?_?")
MAX_WORD = 40
_OTHER_FUNCTIONS = {name.lower() for name in spelling.OTHER_FUNCTIONS}
ASYMPTOTIC = "asymptotic"
FUNCTION_OR_FACTOR = "is this a function of the bracket, or a factor of it?"


def symbol(cursor: terms.Cursor) -> Node:
    start, name = cursor.at, _name(cursor)
    value, part, power = _scripted(cursor, name, start)
    if cursor.reading.in_theorem and name in ("sign", "sgn") and cursor.head() == "(" and not (part or power):
        return _sign(cursor.read(cursor.take()))
    if not cursor.reading.in_document:
        _refuse_unknown(name, value)
    if cursor.head() in ("(", "[") and (call := _call(cursor, value, power, start)):
        value, power = call, None if _is_inverse(power) else power
    elif other := _in_document(cursor, value, power, start):
        return other
    if part:
        value = tree.call("max", value if part == "+" else tree.Negate(value), tree.number(0))
    return raised(cursor, value, power, start) if power else value


def _sign(term: Node) -> Node:
    """Authors differ on its value at 0, so that is left open."""
    zero, one = tree.number(0), tree.number(1)
    rest = tree.Conditional(tree.Negate(one), tree.Compare((term, zero), ("<",)), Name("sign_0"))
    return tree.Conditional(one, tree.Compare((term, zero), (">",)), rest)


def function_name(cursor: terms.Cursor) -> Node | None:
    """A symbol with its scripts, where it can only be a function; None if it has a power."""
    start = cursor.at
    value, part, power = _scripted(cursor, _name(cursor), start)
    return None if part or power else value


def _scripted(cursor: terms.Cursor, name: str, start: int) -> tuple[Node, str, LatexItem | None]:
    """The symbol with all scripts that belong to its name, the sign of a positive or negative part, and a power."""
    reading = cursor.reading
    marks: list[str] = []
    brackets_used: list[str] = []
    above: list[str] = []
    below: list[str] = []
    lower: list[Node] = []
    upper: list[Node] = []
    primes, part, power = "", "", None
    while cursor.head() in SCRIPTS and not (cursor.head() == "^" and power):
        script = cursor.take()
        heads = [item.head for item in script.parts]
        if script.head == "'" or (script.head == "^" and set(heads) == {"'"}):
            primes += "'" * max(1, len(heads))
        elif scripts.is_part(reading, script, name):
            part = heads[0]
        elif signs := scripts.marks(reading, script):
            if script.head == "^":
                marks += signs
            elif script.head == "_":
                below.append("_".join(signs))
        elif name != "e" and (bracket := scripts.index_bracket(script)):
            brackets_used.append(bracket)
            (lower if script.head == "_" else upper).extend(scripts.indices(cursor, script.parts[0], name))
        elif script.head == "_" and (label := scripts.lower_label(reading, script)):
            below.append(label)
        elif script.head == "_":
            lower += scripts.indices(cursor, script, name)
        elif label := scripts.upper_label(reading, script, name):
            above.append(label)
        elif scripts.is_policy(cursor, script, name):
            brackets_used.append("of")
            upper.append(cursor.read(script))
        elif scripts.is_upper_index(reading, script, name):
            upper += scripts.indices(cursor, script.parts[0], name)
        else:
            power = script
    name, span = marked_name(name, marks + sorted(brackets_used), above, below, len(upper)), cover(cursor.since(start))
    if lower or upper:
        return Scripted(name + primes, (*lower, *upper), span=span), part, power
    return Name(spelling.SETS.get(name, name) + primes, span=span), part, power


def _refuse_unknown(name: str, value: Node) -> None:
    """Read as arbitrary functions or sets, these would give a claim another meaning."""
    if stem(value).lower() in ("tr", "det"):
        raise FormulaError(f"the formula language has no function {name}; {MATRICES}", value.span)
    if stem(value).lower() in _OTHER_FUNCTIONS and stem(value) != "erf":
        raise FormulaError(f"the formula language has no function {name}", value.span)
    if name in ("one_bb", "one_bf", "I_bb") and (name != "one_bf" or isinstance(value, Scripted)):
        raise FormulaError(r"an indicator needs a relation, as in \mathbb{1}\{x \in A\}", value.span)
    if "_bb" in name and stem(value) not in spelling.SETS.values():
        advice = NUMBER_SYSTEMS.get(name[0], "give it a plain letter, and state what it satisfies")
        raise FormulaError(f"this use of a blackboard {name.split('_')[0]} is not understood; {advice}", value.span)


def _in_document(cursor: terms.Cursor, value: Node, power: LatexItem | None, start: int) -> Node | None:
    """An operator that takes its argument with no brackets."""
    if not cursor.reading.in_document:
        return None
    if cursor.items[start].text == "P" and cursor.head() == LETTER and cursor.item.text in USUAL_FUNCTIONS:
        cursor.factor()
        return cursor.reading.opaque(cursor.since(start), "a mean written `Pf`")
    is_operator = cursor.items[start].head == WORD and isinstance(value, Name) and not power
    if is_operator and cursor.head() in (LETTER, WORD) and not operators.is_ahead(cursor):  # `\operatorname{tr} A`
        return Call(value, (operators.bare_argument(cursor),))
    return None


def _name(cursor: terms.Cursor) -> str:
    """Letters in a row are a product, unless they look like a word. `\\Delta t` may be one symbol."""
    reading, start, first = cursor.reading, cursor.at, cursor.take()
    end = cursor.at
    while scripts.is_latin(first) and end < min(len(cursor.items), start + MAX_WORD):
        if not (scripts.is_latin(cursor.items[end]) and cursor.items[end].touching):
            break
        end += 1
    run = cursor.items[start:end]
    applied = has(cursor.items[end : end + 1], ["("])
    word = "".join(item.text for item in run)
    is_product = word not in reading.usage.functions and all(item.text in reading.usage.numbers for item in run[:-1])
    is_named = len(run) > 1 and word in reading.usage.numbers  # by plain text
    is_greek = word in (*spelling.LETTERS.values(), "eps") and len(run) > 1
    is_greek &= not (reading.in_document or reading.in_theorem)  # where `nu` would have had its backslash
    wordy = is_named or ((is_greek or len(run) >= (3 if applied else 5)) and not is_product)
    if wordy and not reading.second("is this a word, or a product of letters?", run, word, safe=True):
        cursor.at = end
        return word
    if first.text == "Delta" and cursor.head() == LETTER and not cursor.item.spaced:
        pair, question = [first, cursor.item], "is this one symbol, or a product?"
        is_free = cursor.item.text not in reading.bound
        if not ("Delta" in reading.usage.numbers or reading.second(question, pair, "Delta", safe=is_free)):
            return f"Delta{cursor.take().text}"
    if reading.is_apart(first):
        return f"var{first.text}" if first.shape == "var" else f"{first.text}_{upright(first.shape)}"
    return first.text


def _call(cursor: terms.Cursor, function: Node, power: LatexItem | None, start: int) -> Node | None:
    reading, usage, bracket, name = cursor.reading, cursor.reading.usage, cursor.item, stem(function)
    is_number = name in usage.numbers
    if _ORDERS_OF_GROWTH.fullmatch(name) and (name[0] in "Oop" or reading.in_document) and not is_number:
        return tree.call(
            ASYMPTOTIC, reading.opaque([*cursor.since(start), cursor.take()], f"orders of growth; {ORDERS_OF_GROWTH}")
        )
    arguments = brackets.arguments(bracket, reading)
    is_function = name in usage.functions or name in USUAL_FUNCTIONS or cursor.items[start].head == WORD
    is_function |= name in ("Gamma", "Phi") and not (is_number or reading.in_document)
    lone = is_atom(arguments[0]) and not isinstance(arguments[0], tree.Number)
    if len(arguments) == 1 and not (lone and reading.in_document):
        ends_word = start > 0 and scripts.is_latin(cursor.items[start - 1])
        if name in ("e", "pi") and lone and not (power or bracket.spaced or ends_word):
            raise FormulaError(rf"{name} is a constant; rename the function, or write \cdot here", bracket.span)
        if name in ("e", "pi") or (bracket.spaced and not is_function) or (power and not lone and not is_function):
            return None
        if is_number and name not in usage.functions and cursor.items[start].head != WORD:
            if not (reading.in_document or bracket.spaced):
                refuse_function_as_factor(function, name, arguments[0], cover([*cursor.since(start), bracket]))
            return None
        if is_number or not is_function:
            both = [*cursor.since(start), bracket]
            if reading.second(FUNCTION_OR_FACTOR, both, name, safe=not is_number):
                return None
    cursor.take()
    if _is_inverse(power):
        return Call(reading.opaque(cursor.since(start)[:-1], "inverse functions"), arguments)
    return replace(checked_call(function, arguments), span=cover(cursor.since(start)))


def _is_inverse(power: LatexItem | None) -> bool:
    return power is not None and [(part.head, part.text) for part in power.parts] == [("-", ""), (NUMBER, "1")]


def raised(cursor: terms.Cursor, base: Node, script: LatexItem, start: int) -> Node:
    """A power, or a transpose."""
    reading, parts = cursor.reading, script.parts
    if [part.head for part in parts] == [r"\top"] or (len(parts) == 1 and _is_transpose(cursor, base, script, start)):
        if reading.in_document:
            return tree.call("transpose", base)
        if not cursor.at_operand():
            raise FormulaError(f"this is a transpose; {MATRICES}", script.span)
        return tree.call("inner", base, cursor.factor())
    is_mark = has(parts, [*scripts.MARKS.keys() - {"+", "-"}, r"\top", "'"]) and not has(
        parts, [LETTER, NUMBER, r"\frac"]
    )
    if is_mark or has(parts, [",", *spelling.OTHER_PRODUCTS]):
        return reading.opaque(cursor.since(start), "this superscript")
    return Arithmetic("^", replace(base, span=base.span or script.span), cursor.read(script))


def _is_transpose(cursor: terms.Cursor, base: Node, script: LatexItem, start: int) -> bool:
    usage = cursor.reading.usage
    if script.parts[0].text != "T" or isinstance(base, tree.Number) or base == Name("e"):
        return False
    if any(item.text.endswith(("_bf", "_vec")) for item in within(cursor.since(start))):
        return True
    if stem(base) in usage.vectors and (cursor.reading.in_document or "T" not in usage.numbers):
        return True
    if cursor.reading.in_document:
        return "T" not in usage.numbers or (cursor.at_operand() and bool(stem(base)))
    if script.parts[0].shape:
        return True
    has_numbers = any(isinstance(part, tree.Number) for part in tree.walk(base)) and not stem(base)
    may_be = cursor.at_operand() and "T" not in usage.numbers and not has_numbers
    return may_be and not cursor.reading.second("is this a transpose, or a power?", [script], "T")
