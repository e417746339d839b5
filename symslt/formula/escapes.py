"""A backslash that JSON or Python took for an escape: "\\frac" arrives as a form feed and `rac`."""

from __future__ import annotations

import re

from symslt.formula.errors import FormulaError

_LETTERS = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\n": "n", "\r": "r"}

# Tabs and line ends are also just space, so they count only before the rest of a command's name.
_AFTER_TAB = "heta|au|imes|ilde|o|op|an|anh|frac|binom|ag|r|iny|riangle[a-z]*|herefore|hinspace|ext[a-z]*"
_AFTER_NEWLINE = "u|e|eq|eg|ot|otin|otag|abla|orm|leq|geq|mid|exists|onumber|olimits|icefrac|ewline|ewcommand"
_LOST = re.compile(
    rf"[\a\b\f\v][A-Za-z]*|\r[A-Za-z]+|\t(?:{_AFTER_TAB})(?![A-Za-z])|(?<!\r)\n(?:{_AFTER_NEWLINE})(?![A-Za-z])"
)
_OPENS_ROW = re.compile(r"(?:\\\\|\\begin\{[A-Za-z*]+\}) *\Z")


def refuse_lost_backslash(text: str) -> None:
    """Raises `FormulaError` at the first control character that stands for the start of a command."""
    for lost in _LOST.finditer(text):
        control, rest, start = lost.group()[0], lost.group()[1:], lost.start()
        if control == "\n" and _OPENS_ROW.search(text[max(0, start - 40) : start]):
            continue
        command = f"\\{_LETTERS[control]}{rest}"
        message = f"the backslash of {command} was read as an escape; write \\{command}, or in Python a raw string"
        if control in "\t\n\r":
            message += f" (if {rest} is meant, put a space before it)"
        shown = text[:start] + command + text[lost.end() :]
        raise FormulaError(message, (start, start + len(command)), re.sub("[\a\b\f\v\t]", " ", shown))
