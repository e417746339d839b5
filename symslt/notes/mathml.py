"""LaTeX as the MathML that browsers implement. latex2mathml converts; the spacing and the escaping are done here."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from markupsafe import Markup

from symslt.formula.functions import FUNCTIONS
from symslt.formula.typeset_boxes import Box, Break
from symslt.notes.characters import with_accent_commands
from symslt.notes.text import plain

_OPENING, _CLOSING, _BARS = tuple("([{⟨⌊⌈"), tuple(")]}⟩⌋⌉"), tuple("|‖")
_WITH_LIMITS = ("sup", "inf", "max", "min", "lim")
_FUNCTIONS = {name for one in FUNCTIONS.values() if one.smooth and one.latex for name in (one.name, *one.spellings)}
_UNSAFE = ("href", "src", "style", "class", "id")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "munderover")
_THIN = "0.167em"
_UNBROKEN = 18  # characters that are never divided
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]+;")  # the converter's own; a user's "&lt;" stays as it is
_ARROW = re.compile(r"\\xrightarrow\[(.*?)\]\{\}")  # the converter would set its subscript above it
_ESCAPED = re.compile(r"\\([%&_#${}\N{NO-BREAK SPACE}])")  # which the converter leaves in words


def mathml(latex: str, display: bool = False) -> Markup:
    """An inline `<math>` element, set at full height with `display`. What cannot be converted is shown as typed."""
    return _convert(latex, display, continues=False)


def wrapping(box: Box, display: bool = False, continues: bool = False) -> Markup:
    """Browsers do not break a formula, so a long one becomes nested pieces, which they wrap at the best places first.

    `continues` says that its first sign joins it to something before.
    """
    breaks = [
        (k, part.cost) for k, part in enumerate(box.parts) if isinstance(part, Break) and not part.between_factors
    ]
    if not breaks or len(plain([box])) <= _UNBROKEN:
        return _convert(str(box), display, continues)
    cheapest = min(cost for _, cost in breaks)
    cuts = [-1, *(k for k, cost in breaks if cost == cheapest), len(box.parts)]
    pieces = [Box(box.parts[start + 1 : end]) for start, end in pairwise(cuts)]
    joined = [continues, *(str(piece).startswith((" + ", " - ")) for piece in pieces[1:])]
    inner = (wrapping(piece, display, joins) for piece, joins in zip(pieces, joined, strict=True))
    return Markup().join(Markup('<span class="piece">{}</span>').format(piece) for piece in inner)


@lru_cache(maxsize=4096)
def _convert(latex: str, display: bool, continues: bool) -> Markup:
    try:
        source = _ARROW.sub(r"\\;\\underset{\1}{\\longrightarrow}\\;", with_accent_commands(latex))
        math = convert_to_element(source, display="block" if display else "inline")
    except Exception:  # its errors have no common base, and some are accidents such as StopIteration
        return Markup("<code>{}</code>").format(latex)
    math.attrib = {"displaystyle": "true"} if display else {}
    for element in math.iter():
        _mend_token(element)
    for element in list(math.iter()):
        _lower_prime(element)
        _keep_size(element)
        _mend_row(element, continues and element is math[0])
    scripts = (script for element in math.iter() if element.tag in _SCRIPTED for script in element[1:])
    for operator in (operator for script in scripts for operator in script.iter("mo")):
        if not (operator.text or "").isalpha():  # as in TeX, signs in a script are set close
            operator.attrib |= {"lspace": "0", "rspace": "0"}
    return Markup(tostring(math, encoding="unicode", method="html"))


def _mend_token(element: Element) -> None:
    for name in _UNSAFE:
        element.attrib.pop(name, None)
    text = _REFERENCE.sub(lambda code: html.unescape(code[0]), element.text or "")
    if element.tag == "mtext":
        text = _ESCAPED.sub(r"\1", text)
    if element.tag == "mo" and text.startswith("\\") and (code := convert_symbol(text)):
        text = chr(int(code, 16))
    if element.get("mathvariant") == "bold" and text in tuple("0123456789"):
        text = chr(ord("\N{MATHEMATICAL BOLD DIGIT ZERO}") + int(text))
    if element.tag == "mi" and (text in _FUNCTIONS or text in tuple(":¬⟹⟺∀∃")):
        element.tag = "mo"
    if element.tag == "mo" and text in (*_OPENING, *_CLOSING, *_BARS, "/", "^", "…", "!", "."):
        element.attrib |= {"lspace": "0", "rspace": "0", "symmetric": "true"}
        element.attrib.setdefault("stretchy", "false")
    if element.tag == "mi" and text == "~":  # the converter's `\sim`
        element.tag, text = "mo", "\N{TILDE OPERATOR}"
    if element.tag == "mo" and text == "∇":
        element.attrib |= {"lspace": "0", "rspace": "0"}
    if text in ("∞", "∅"):
        element.tag = "mi"
    if text == ":":
        element.attrib |= {"lspace": _THIN, "rspace": "0.278em"}
    element.text = "\N{ASTERISK OPERATOR}" if text == "*" and element.tag != "mtext" else text


def _lower_prime(element: Element) -> None:
    """A font's prime is raised already, so it goes beside its letter and not in a superscript."""
    if element.tag in ("msup", "msubsup") and (element[-1].text or "").startswith(tuple("′″‴")):
        base, *subscript, prime = element
        primed = Element("mrow")
        primed.append(base)
        SubElement(primed, "mpadded", {"width": "0.05em"} if subscript else {}).append(prime)
        element.tag, element[:] = "msub" if subscript else "mrow", [primed, *subscript]


def _keep_size(element: Element) -> None:
    """A browser gives a bracket its size only in a row, so a large one with a script gets a row of its own."""
    if element.tag in _SCRIPTED and element[0].tag == "mo" and element[0].get("minsize"):
        own = Element("mrow")
        own.append(element[0])
        element[0] = own


def _mend_row(row: Element, continues: bool) -> None:
    """The converter's rows are flat, so a browser cannot tell a sign from an operator, or a function from a factor."""
    if row.tag not in ("mrow", "mtd"):
        return
    for before, element, after in zip([None, *row], row, [*row[1:], None], strict=False):
        core = element[0] if element.tag == "msub" else element
        if core.tag != "mo":
            continue
        opens = before is None or (before.tag == "mo" and before.text not in (*_CLOSING, *_BARS, "!", "…"))
        if (core.text or "").isalpha():
            bracket = after is not None and after.text in _OPENING
            core.attrib |= {"lspace": "0" if opens else _THIN, "rspace": "0" if bracket and core is element else _THIN}
        elif before is None and continues:
            core.set("form", "infix")
        elif core.text == "−" and opens:
            core.set("form", "prefix")
        if core.text in _WITH_LIMITS and core is not element:
            element.tag = "munder"
            core.set("movablelimits", "true")
