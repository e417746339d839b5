"""From tokens to items: arguments are taken, spellings unified, and labels, colours and sizes dropped."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from symslt.formula.errors import FormulaError
from symslt.formula.latex import spelling, words
from symslt.formula.latex.items import (
    BRACE,
    LETTER,
    NOTE,
    NUMBER,
    ROW,
    SCRIPTS,
    TEXT,
    UNKNOWN,
    WORD,
    Items,
    LatexItem,
    check_nesting,
    cover,
    group,
    has,
    nest,
    split,
)
from symslt.formula.latex.tokens import Stream, Token, is_blank, spelt
from symslt.formula.tree import Span

_NUMBER = re.compile(r"[0-9]{1,3}(?:(?:\{,\}|\\,)[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]*(?:\.|\{,\})[0-9]+|[0-9]+")
_ABBREVIATION = re.compile(r"(s\.t|w\.h\.p|w\.p|a\.s|a\.e|i\.i\.d|i\.e)\.?")
_SEVERAL_WORDS = re.compile(r"(?<![\\A-Za-z])[a-z]{2,} [a-z]")
_RAISED_DIGITS = tuple("⁰¹²³⁴⁵⁶⁷⁸⁹")
_INFIX = {r"\choose": r"\binom", r"\over": r"\frac"}
_GREEK_OPERATORS = {"Sigma": "sum", "Pi": "prod"}
_SIDES = {"|": "vert", r"\|": "Vert", "<": "angle", ">": "angle"}


def lay_out(tokens: Iterable[Token], depth: int = 0) -> list[LatexItem]:
    layout = _Layout(Stream(tokens), depth)
    while layout.stream:
        layout.step()
    items = nest(_with_greek_operators(layout.items))
    halves, infixes = split(items, _INFIX)
    if len(infixes) == 1:
        return [group(_INFIX[infixes[0].head], [group(BRACE, half, infixes[0].span) for half in halves], cover(items))]
    return items


def _with_greek_operators(items: Items) -> list[LatexItem]:
    """A capital sigma or pi with both limits, as in `\\Pi_{j=1}^k`, is a sum or a product."""
    found = list(items)
    for k, item in enumerate(items):
        if item.head == LETTER and item.text in _GREEK_OPERATORS:
            limits = {script.head: script.parts for script in items[k + 1 : k + 3]}
            if limits.keys() == {"_", "^"} and [part.head for part in limits["_"][:2]] == [LETTER, "=="]:
                found[k] = replace(item, head=WORD, text=_GREEK_OPERATORS[item.text], source=f"\\{item.text}")
    return found


class _Layout:
    def __init__(self, stream: Stream, depth: int) -> None:
        self.stream, self.depth = stream, depth
        self.items: list[LatexItem] = []
        self.spaced, self.touching = 0, False

    def step(self) -> None:
        token = self.stream.pop()
        check_nesting(self.depth, (token.start, token.end))
        if is_blank(token) or token.text in spelling.THIN_SPACES or token.text in spelling.IGNORED:
            self.spaced += (token.text in spelling.THIN_SPACES) * (1 if token.text == r"\," else 2)
            self.touching = False
            return
        sign = spelling.SIGNS.get(token.text, token.text)
        for item in self.read(token._replace(text=sign)):
            if sign == "*":
                item = replace(item, shape=spelling.SHAPES.get(token.text, ""))
            if item.head == sign:
                item = replace(item, source=token.text)
            if self.items and (pair := spelling.PAIRS.get((self.items[-1].head, item.head))):
                first = self.items.pop()
                item = LatexItem(pair, cover([first, item]), source=first.written + item.written)
            self.items.append(replace(item, spaced=self.spaced, touching=self.touching))
            self.spaced, self.touching = 0, True

    def inside(self, tokens: Iterable[Token]) -> list[LatexItem]:
        return lay_out(tokens, self.depth + 1)

    def argument(self, owner: Token) -> LatexItem:
        """TeX lets a command with its own arguments stand as a script: `x^\\frac12`, `x_\\text{max}`."""
        braced, tokens = self.stream.peek() == "{", self.stream.argument(owner)
        if braced or not tokens[0].text.startswith("\\"):
            return group(BRACE, self.inside(tokens), (owner.start, tokens[-1].end + braced if tokens else owner.end))
        self.stream.push(tokens)
        command = _Layout(self.stream, self.depth + 1)
        command.step()
        return group(BRACE, command.items, (owner.start, owner.end))

    def read(self, token: Token) -> Items:
        text, span = token.text, (token.start, token.end)
        if text in tuple("0123456789") or (text == "." and self.stream.ahead() in tuple("0123456789")):
            return [self.number(token)]
        if text == "." and self.stream.ahead(2) == "..":
            return [LatexItem(r"\dots", (self.stream.pop().start - 1, self.stream.pop().end))]
        if text.isascii() and text.isalpha() and len(text) == 1:
            return self.letters(token)
        if text in spelling.LETTERS or text in spelling.KATEX_SETS:
            variant = (LatexItem(text, span),) if text.startswith(r"\var") else ()
            name = spelling.LETTERS.get(text) or spelling.KATEX_SETS[text]
            return [LatexItem(LETTER, span, name, variant, shape="var" if variant else "")]
        if text == r"\therefore":
            return [LatexItem(TEXT, span, "therefore")]
        if text == "{":
            return self.braced(self.inside(self.stream.until("}", token)), span)
        if text in ("^", "_"):
            return [self.script(token)]
        if text in _RAISED_DIGITS:
            while self.stream.ahead() in _RAISED_DIGITS:
                text += self.stream.pop().text
            return [group("^", [LatexItem(NUMBER, span, unicodedata.normalize("NFKC", text))], span)]
        if text == "!" and self.stream.ahead() == "=" and self.items and not self.touching:
            return [LatexItem("!=", (token.start, self.stream.pop().end))]
        if text == ROW:
            self.stream.accept("*")
            if re.match(r"\[\s*-?[0-9.]+\s*(pt|em|ex|mm|cm|in)\]", self.stream.ahead(12)):
                self.stream.optional(token)
        elif text.startswith(r"\begin{"):
            return self.environment(token)
        elif text.startswith("\\") and (items := self.command(token)) is not None:
            return items
        known = text in spelling.KNOWN or text in _INFIX or text == r"\not" or (text.isascii() and text[0] != "\\")
        return [LatexItem(text, span) if known else LatexItem(UNKNOWN if text[0] == "\\" else TEXT, span, text)]

    def braced(self, items: Items, span: Span) -> Items:
        """In `\\log{2}n` the braces may be meant to end the argument."""
        before = next((item for item in reversed(self.items) if item.head not in SCRIPTS), None)
        is_argument = before is not None and before.head == WORD and before.text in spelling.FUNCTIONS
        if is_argument and items and items[0].head not in spelling.CLOSERS:
            return [group(BRACE, items, span)]
        return _invisible(items, span)

    def number(self, token: Token) -> LatexItem:
        """`10{,}000` and `10\\,000` have thousands; any other `{,}` is a decimal comma."""
        written = token.text + self.stream.ahead(200)
        digits = rest = match.group() if (match := _NUMBER.match(written)) else token.text
        last = token
        while rest := rest.removeprefix(last.text):
            last = self.stream.pop()
        thousands = re.match(r"[1-9][0-9]{0,2}(\{,\}|\\,)[0-9]{3}(?![0-9])", digits)
        return LatexItem(NUMBER, (token.start, last.end), re.sub(r"\{,\}|\\,", "" if thousands else ".", digits))

    def letters(self, first: Token) -> Items:
        """A run of letters, which may end in a function's name: `2nlog(n)`."""
        run = [first]
        while len(following := self.stream.ahead()) == 1 and following.isascii() and following.isalpha():
            run.append(self.stream.pop())
        word = "".join(token.text for token in run)
        if len(word) == 1 and (short := _ABBREVIATION.match(word + self.stream.ahead(6))):
            run += [self.stream.pop() for _ in short.group()[1:]]
            return [LatexItem(TEXT, (first.start, run[-1].end), short.group())]
        stands_apart = not self.touching and self.stream.ahead() in ("", " ", "\\ ", "~", r"\;", r"\,", ".", ",")
        if stands_apart and word in words.BARE_PROSE:
            return [_text(word, (first.start, run[-1].end))]
        if stands_apart and self.items and self.items[-1].head in (LETTER, NUMBER) and _is_english(word):
            return [LatexItem(TEXT, (first.start, run[-1].end), word)]
        starts = range(max(0, len(word) - 6), len(word) - 2) if self.stream.peek() in ("(", r"\left") else []
        cut = next((k for k in (0, *starts) if word[k:] in spelling.BARE_WORDS), len(word))
        cut = next((len(word) - len(name) for name in spelling.ACRONYMS if word.endswith(name)), cut)
        self.items += [
            LatexItem(LETTER, (t.start, t.end), t.text, spaced=0 if k else self.spaced, touching=self.touching or k > 0)
            for k, t in enumerate(run[:cut])
        ]
        self.spaced, self.touching = 0, True
        return [LatexItem(WORD, (run[cut].start, run[-1].end), word[cut:])] if run[cut:] else []

    def script(self, token: Token) -> LatexItem:
        """In `2^10` TeX raises only the 1; the item's text holds the digits that the author may have meant too."""
        braced, script = self.stream.peek() == "{", self.argument(token)
        if token.text == "^" == self.stream.peek() and has(script.parts, [LETTER, NUMBER]):
            raise FormulaError("a second superscript follows this one; add braces", script.span)
        if (
            not braced
            and has(script.parts, ["-"])
            and (self.stream.ahead().isalnum() or self.stream.ahead() in spelling.LETTERS)
        ):
            raise FormulaError(f"TeX takes only the minus sign after {token.text}; add braces", script.span)
        stray = not braced and has(script.parts, [NUMBER]) and self.stream.ahead() in tuple("0123456789")
        return replace(script, head=token.text, text="?" if stray else "")

    def environment(self, token: Token) -> Items:
        name, span = token.text[7:-1], (token.start, token.end)
        if name.rstrip("*") in ("array", "subarray", "alignat", "alignedat", "IEEEeqnarray"):
            self.stream.optional(token)
            self.stream.argument(token)
        items = self.inside(self.stream.until(rf"\end{{{name}}}", token))
        if self.items and self.items[-1].head == r"\{" and self.stream.peek() == r"\right":
            return [group("cases", items, self.items.pop().span)]
        if spelling.DISPLAYS.fullmatch(name) or spelling.ROWS.fullmatch(name):
            return items
        return [group("cases" if name.rstrip("*") in ("cases", "dcases") else "matrix", items, span)]

    def command(self, token: Token) -> Items | None:
        text, span, stream = token.text, (token.start, token.end), self.stream
        if text[1:] in spelling.WORDS or text == r"\Pr":
            return [LatexItem(WORD, span, text[1:], source=text)]
        if text in (r"\frac", r"\binom"):
            return [group(text, [self.argument(token), self.argument(token)], span)]
        if text == r"\sqrt":
            if re.fullmatch(r"[0-9][0-9]|[0-9]\.[0-9]?|\(.?", stream.ahead(2)):
                raise FormulaError("a root takes only one character; put braces round the rest", span)
            degree = stream.optional(token)
            return [
                group(
                    text, [self.argument(token), *([group(BRACE, self.inside(degree), span)] if degree else [])], span
                )
            ]
        if text in (r"\abs", r"\norm"):
            stream.accept("*")
            side = "vert" if text == r"\abs" else "Vert"
            return [replace(self.argument(token), head=f"\\l{side}", text=f"\\r{side}")]
        if text in spelling.SIZES:
            return self.delimiter(token)
        if text in spelling.FONTS or text in spelling.UPRIGHT or text in spelling.ACCENTS or text in spelling.TEXT:
            return self.styled(token)
        return self.decoration(token)

    def delimiter(self, size: Token) -> Items:
        written = spelt(self.stream.argument(size))
        sign = spelling.SIGNS.get(written, written)
        if sign in _SIDES and (size.text in spelling.LEFT or size.text in spelling.RIGHT):
            sign = ("\\l" if size.text in spelling.LEFT else "\\r") + _SIDES[sign]
        elif sign == "|" and size.text.endswith(("middle", "m")):
            sign = r"\mid"
        if sign.startswith("\\") and sign not in {*spelling.CLOSERS, *spelling.CLOSERS.values(), r"\|", r"\mid"}:
            return [LatexItem(UNKNOWN, (size.start, size.end), written)]
        return [] if sign in (".", "") else [LatexItem(sign, (size.start, size.end + len(written)))]

    def styled(self, token: Token) -> Items:
        text, span = token.text, (token.start, token.end)
        if text in spelling.SWITCHES:
            tokens = []
            while self.stream:
                tokens.append(self.stream.pop())
        elif text in spelling.ACCENTS:
            return _marked(self.argument(token).parts, spelling.ACCENTS[text], span)
        else:
            self.stream.accept("*")
            tokens = self.stream.argument(token)
        spaced = [part._replace(text=" ") if part.text in spelling.THIN_SPACES else part for part in tokens]
        written = spelt(part for part in tokens if part.text not in spelling.THIN_SPACES)
        written = written.replace(" ", "") if text == r"\operatorname" else written
        span = (token.start, tokens[-1].end + 1 if tokens else token.end)
        font = "bf" if text == r"\textbf" else spelling.FONTS.get(text)
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9]+", written) and written.lower() not in words.PROSE:
            is_padded = text in spelling.TEXT and any(map(is_blank, spaced))
            shape = "prose" if is_padded else font or "rm"
            if text == r"\operatorname":
                shape = "op"
            return [LatexItem(WORD, span, written, shape=shape)]
        if text in spelling.UPRIGHT and (word := re.match(r"[A-Za-z]{2,}(?=[_^])", "".join(t.text for t in tokens))):
            name = LatexItem(WORD, (token.start, tokens[word.end() - 1].end), word[0], shape="rm")  # `\mathrm{err_t}`
            return [name, *self.inside(tokens[word.end() :])]
        is_prose = text in spelling.TEXT or written.lower() in words.PROSE or _SEVERAL_WORDS.search(written)
        if is_prose and len(written) != 1 and not (written.isdigit() or written[:5] in (r"\math", r"\text")):
            return self.prose(spaced, span)
        items = self.inside(tokens)
        if shape := spelling.SHAPES.get(text, ""):
            items = [replace(item, shape=shape) if item.head == LETTER else item for item in items]
        return _marked(items, font, span) if font else _invisible(items, span)

    def prose(self, tokens: list[Token], span: Span) -> Items:
        """Text, with the mathematics between its dollars set free."""
        pieces: list[list[Token]] = [[]]
        depth = 0
        for token in tokens:
            depth += (token.text == "{") - (token.text == "}")
            if token.text in ("$", r"\(", r"\)") and not depth:
                pieces.append([])
            else:
                pieces[-1].append(token._replace(text=" ") if token.text in spelling.THIN_SPACES else token)
        items: list[LatexItem] = []
        for k, piece in enumerate(pieces):
            if k % 2:
                items += self.inside(piece)
            elif written := spelt(piece):
                items.append(_text(written, span))
        return items

    def decoration(self, token: Token) -> Items | None:
        text, span, stream = token.text, (token.start, token.end), self.stream
        if text in spelling.DROPPED or text in spelling.NOTES or text == r"\hspace":
            stream.accept("*")
            stream.optional(token)
            argument = stream.argument(token)
            if text in spelling.NOTES:
                row_end = [LatexItem(ROW, span)] if text.endswith("intertext") else []
                return [*row_end, *_unless_reason(self.prose(argument, span), span, is_tag=True)]
            return [LatexItem(r"\quad", span)] if text == r"\hspace" else []
        if text in spelling.WRAPPERS:
            for _ in range(spelling.WRAPPERS[text]):
                stream.optional(token)
                stream.argument(token)
            return _invisible(self.argument(token).parts, span)
        if text in spelling.BRACES:
            body = self.argument(token)
            if stream.accept("_") or stream.accept("^"):
                self.argument(token)
            return _invisible(body.parts, span)
        if text in (r"\xrightarrow", r"\xlongequal"):
            notes = [*(stream.optional(token) or ()), *stream.argument(token)]
            if text == r"\xrightarrow":
                return [LatexItem(r"\to", span)]
            return [LatexItem("==", span), *_unless_reason(self.inside(notes), span)]
        if text == r"\substack":
            return [replace(item, head=",") if item.head == ROW else item for item in self.argument(token).parts]
        if text in (r"\overset", r"\stackrel", r"\underset"):
            return _stacked(text, self.argument(token), self.argument(token).parts)
        return None


def _text(written: str, span: Span) -> LatexItem:
    if written in ("and", "or", ",", "."):
        return LatexItem(written, span)
    arrow = words.ARROWS.get(written.strip(", "))
    return LatexItem(arrow, span) if arrow else LatexItem(TEXT, span, written)


def _is_english(word: str) -> bool:
    """Too long, and with too many vowels, for a product of letters."""
    return len(word) > 5 and word.islower() and len(re.findall("[aeiou]", word)) > 1 and word not in spelling.BARE_WORDS


def _unless_reason(note: Items, span: Span, is_tag: bool = False) -> Items:
    inside = note[0].parts if len(note) == 1 and note[0].head == "(" else note
    may_limit = is_tag and any(map(_bounds_a_letter, split(inside, [TEXT, ","])[0]))
    return [] if words.is_reason(inside) and not may_limit else [group(NOTE, note, span)]


def _bounds_a_letter(items: Items) -> bool:
    """`x \\ge 1` and `x \\in S` at the end of a row may be conditions."""
    sides = [[item.head for item in side] for side in split(items, spelling.RELATIONS)[0]]
    return [LETTER] in sides and ([NUMBER] in sides or has(items, ["in"]))


def _stacked(command: str, note: LatexItem, base: Items) -> Items:
    """On a relation the note may be a reason; on anything else it is a limit, as in `\\underset{x}{\\max}`."""
    if len(base) != 1 or base[0].head not in spelling.ANY_RELATION | spelling.ARROWS:
        return [*base, replace(note, head="_" if command == r"\underset" else "^")]
    shown = "".join(part.text for part in note.parts)
    label = re.sub(r"\\(tiny|small|scriptsize|mbox)|[\\${}. ]", "", shown).lower()
    if base[0].head == spelling.SIM:
        is_independent = label in ("ind", "indep", "independent")
        return [replace(base[0], shape=spelling.INDEPENDENT if is_independent else label or "other")]
    if base[0].head in spelling.OTHER_RELATIONS:  # never checked, so the note cannot mislead
        return base
    if base[0].head == "==" and label in ("def", "delta", "triangle"):
        return [replace(base[0], head=":=")]
    in_law = base[0].head == "==" and label in ("d", "d_cal", "law")
    in_law |= base[0].head in spelling.ORDERS and label in ("p", "p_bb", "e_bb", "st")
    return (
        [replace(base[0], head=spelling.SIM, shape="in law")]
        if in_law
        else [*base, *_unless_reason(note.parts, note.span)]
    )


def _invisible(items: Items, span: Span) -> Items:
    """Braces that the reader of the page does not see. They are kept only where they could matter."""
    if len(items) == 1 and items[0].head == "unclosed":
        return [LatexItem(items[0].text, items[0].span)]
    lone = all(item.head == "_" for item in items[1:]) or (items[0].head == WORD and len(items) == 2)
    if lone or has(items, spelling.ANY_RELATION | {ROW, "&", TEXT}) or items[0].head in SCRIPTS:
        return items
    return [group(BRACE, items, span)]


def _marked(items: Items, suffix: str, span: Span) -> Items:
    """A font marks each letter. An accent marks one letter, which may have scripts but no power."""
    if suffix in spelling.ACCENTS.values():
        if not items or items[0].head not in (LETTER, WORD) or not all(map(_is_part_of_name, items[1:])):
            return [replace(group("accent", items, span), text=suffix)]
        return [
            replace(items[0], span=cover([LatexItem("", span), items[0]]), text=f"{items[0].text}_{suffix}"),
            *items[1:],
        ]
    ones = [
        LatexItem(LETTER, span, "one") if (item.head, item.text, len(items)) == (NUMBER, "1", 1) else item
        for item in items
    ]
    marked = [replace(i, span=span, text=_in_font(i.text, suffix)) if i.head == LETTER else i for i in ones]
    return _invisible(marked, span)


def _is_part_of_name(script: LatexItem) -> bool:
    return script.head in ("_", "'") or (script.head == "^" and all(part.head in "*'(" for part in script.parts))


def _in_font(name: str, font: str) -> str:
    """The font comes before any accent, whichever was typed first."""
    letter, *marks = name.split("_")
    return name if font in marks else "_".join([letter, font, *marks])
