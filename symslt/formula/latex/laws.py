"""The named laws as people spell them, and what `\\sim` says of one variable or of a list."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import brackets, ellipsis, logic, terms
from symslt.formula.latex.items import LETTER, TEXT, WORD, Items, LatexItem, cover, has, outline, split, within
from symslt.formula.latex.readings import Reading, stem
from symslt.formula.latex.spelling import IID, INDEPENDENT, SIM
from symslt.formula.laws import LAWS
from symslt.formula.tree import Binder, Name, Node
from symslt.formula.vocabulary import HAS_LAW, MATRICES, PROCESSES

_SPELLINGS = {
    "Normal": "N|N_cal|Normal|Gauss(ian)?",
    "Bernoulli": "Ber(n|noulli)?",
    "Binomial": "Bin(om|omial)?",
    "Poisson": "Poi?|Pois(s|son)?",
    "Uniform": "U|U_cal|Uni(f|form)?",
    "Exponential": "Exp(o|onential)?",
    "Laplace": "Lap(lace)?",
    "ChiSquared": "ChiSquared",
}
_UNNAMED = re.compile(r"[DPQ]|[A-Z]_(cal|bb)|mu|nu|rho")  # letters that stand for any law
_MATRIX = re.compile(r"(I|Id|Sigma)(_b[bf])?")
_KNOWN = ", ".join(LAWS)


def named(items: Items, reading: Reading) -> Node | None:
    """The named law that the items are, if they are one."""
    if (degrees := _degrees_of_freedom(items)) is not None:
        return tree.call("ChiSquared", terms.expression(degrees, reading, cover(items)))
    *letters, bracket = items or [LatexItem("", (0, 0))]
    if not all(item.head in (LETTER, WORD) for item in letters) or bracket.head not in ("(", "["):
        return None
    word = "".join(item.text for item in letters)
    name = next((name for name, spelt in _SPELLINGS.items() if re.fullmatch(spelt, word[:1].upper() + word[1:])), "")
    if not name or word in ("n", "u"):
        return None
    if name == "Uniform" and [part.head for part in bracket.parts] in (["["], ["("]):
        bracket = bracket.parts[0]
    pieces = split(bracket.parts, [","])[0]
    if name == "Normal" and any(_MATRIX.fullmatch(item.text) for item in within(pieces[-1])):
        raise FormulaError(f"this is the law of a Gaussian vector; {MATRICES}", cover(items))
    parameters = [terms.expression(piece, reading, bracket.span) for piece in pieces]
    if name == "Laplace" and len(parameters) == 1:
        parameters.insert(0, tree.number(0))
    if len(parameters) != len(LAWS[name].parameters):
        raise FormulaError(f"write this law as {name}({', '.join(LAWS[name].parameters)})", cover(items))
    is_sigma = name == "Normal" and stem(parameters[1]).partition("_")[0] == "sigma"
    if is_sigma and reading.second("is this the variance, or the standard deviation?", pieces[1], "sigma"):
        parameters[1] = tree.Arithmetic("^", parameters[1], tree.number(2))
    return replace(tree.call(name, *parameters), span=cover(items))


def _degrees_of_freedom(items: Items) -> Items | None:
    """The k of `\\chi^2_k`, `\\chi_k^2` or `\\chi^2(k)`."""
    marks = [item for item in items[1:] if outline([item]) != "^{2}"]
    if outline(items[:1]) != "chi" or len(items) != 3 or [mark.head for mark in marks] not in (["_"], ["("]):
        return None
    inside = marks[0].parts
    return inside[0].parts if [item.head for item in inside] == ["("] else inside


def law(items: Items, reading: Reading) -> Node:
    """What stands where only a law can: a named one, or else a term."""
    return named(items, reading) or brackets.argument(items, reading, cover(items) if items else (0, 0))


def with_marked_signs(items: Items) -> Items:
    """With an "i.i.d." that stands beside `\\sim`, in its place or after the law, as a mark on that sign."""
    words = [k for k, item in enumerate(items) if _is_iid(item)]
    if len(words) != 1:
        return items
    k, signs = words[0], [j for j, item in enumerate(items) if item.head == SIM]
    if not signs and has(items[:k], [","]) and items[k + 1 :]:
        return [*items[:k], LatexItem(SIM, items[k].span, shape=IID), *items[k + 1 :]]
    if len(signs) != 1 or items[signs[0]].shape:
        return items
    marked = [replace(item, shape=IID) if item.head == SIM else item for item in (*items[:k], *items[k + 1 :])]
    while has(marked[-1:], [",", r"\quad"]):
        marked.pop()
    return marked


def _is_iid(item: LatexItem) -> bool:
    if item.head in ("_", "^", "(") and len(item.parts) == 1:
        return _is_iid(item.parts[0])
    return item.head in (TEXT, WORD) and re.sub(r"[\W]|\b(are|be)\b", "", item.text).lower() == IID


def distributed(subjects: Sequence[Items], sign: LatexItem, right: Items, reading: Reading) -> Node:
    """`X \\sim law`, for one variable or for a list, which may have dots. Raises `FormulaError`."""
    drawn = _drawn(sign, right, reading)
    members = ellipsis.listed(subjects, reading, sign.span)
    if members is None or (reading.in_document and len(members) < len(subjects)):
        raise FormulaError(r"write these variables as in X_1, \dots, X_n", sign.span)
    each = [
        Binder("all", tree.call(HAS_LAW, one.body, drawn), one.clauses)
        if isinstance(one, Binder) and one.kind == "()"
        else tree.call(HAS_LAW, one, drawn)
        for one in members
    ]
    if not subjects[1:]:
        if sign.shape:
            raise FormulaError(r"list the independent variables, as in X_1, \dots, X_n \sim ...", sign.span)
        return replace(each[0], span=cover([*subjects[0], *right]))
    question = r"are they independent? Say so by \overset{iid}{\sim}, or give each its law on its own."
    if sign.shape or reading.second(question, [sign], safe=True):
        each.insert(0, tree.call("independent", *members))
    return logic.conjoined(each)


def _drawn(sign: LatexItem, right: Items, reading: Reading) -> Node:
    """`a_n \\sim b_n` is no statement about a law, and nor is an equality in law."""
    if sign.shape in ("", IID, INDEPENDENT) and right:
        if found := named(right, reading):
            return found
        if re.fullmatch("GP|BM|G_calP_cal|PP", "".join(item.text for item in right[:-1])):
            raise FormulaError(PROCESSES, cover(right))
        if len(right) == 1 and _UNNAMED.fullmatch(right[0].text) and not reading.in_document:
            return Name(right[0].text, span=right[0].span)
    raise FormulaError(rf"the relation \sim is read only before a law: {_KNOWN}, or a letter such as D", sign.span)
