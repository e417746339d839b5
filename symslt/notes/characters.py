"""Characters outside ASCII as LaTeX, for text and for mathematics. A command for one may be another sign in the other.

Only what is listed here is translated. Any other character is left to LaTeX, or to the user's preamble, to define.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator

from pylatexenc.latexencode import unicode_to_latex

# Each is a character and the name of its command in LaTeX, amsmath or amssymb.
_COMMANDS = """
    αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda μmu µmu
    νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta
    ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ℓell ℏhbar ℑIm ℜRe ℘wp ℵaleph ℶbeth ∂partial ∇nabla ∞infty
    ∅varnothing ∀forall ∃exists ∄nexists ¬neg ∁complement ⊤top ⊥bot ∠angle √surd ∴therefore ∵because ✓checkmark
    ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∗ast ⋆star ∘circ ∙bullet ∖setminus ∧wedge ∨vee ∩cap ∪cup ⊎uplus ⊓sqcap ⊔sqcup
    ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot ⊞boxplus ⊠boxtimes ⊺intercal ⋄diamond ⋉ltimes ⋊rtimes ⋈bowtie ≀wr
    ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋀bigwedge ⋁bigvee ⋂bigcap ⋃bigcup ⨀bigodot ⨁bigoplus ⨂bigotimes ⨆bigsqcup
    ≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠neq ≪ll ≫gg ≮nless ≯ngtr ≰nleq ≱ngeq ≲lesssim ≳gtrsim ⪅lessapprox
    ⪆gtrapprox ≶lessgtr ≷gtrless ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ⊀nprec ⊁nsucc ∼sim ≁nsim ≃simeq
    ≅cong ≇ncong ≈approx ≊approxeq ≍asymp ≐doteq ≜triangleq ≡equiv ∝propto ∣mid ∤nmid ∥parallel ∦nparallel ⟂perp
    ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊈nsubseteq ⊉nsupseteq ⊊subsetneq ⊋supsetneq ⊏sqsubset ⊐sqsupset
    ⊑sqsubseteq ⊒sqsupseteq ⊢vdash ⊣dashv ⊧models ⊨vDash ⊬nvdash ⊭nvDash ⊲vartriangleleft ⊳vartriangleright
    ←leftarrow →rightarrow ↑uparrow ↓downarrow ↔leftrightarrow ↕updownarrow ↖nwarrow ↗nearrow ↘searrow ↙swarrow
    ↚nleftarrow ↛nrightarrow ↠twoheadrightarrow ↦mapsto ↩hookleftarrow ↪hookrightarrow ⇀rightharpoonup ⇄rightleftarrows
    ⇉rightrightarrows ⇌rightleftharpoons ⇝rightsquigarrow ⇐Leftarrow ⇒Rightarrow ⇑Uparrow ⇓Downarrow ⇔Leftrightarrow
    ⇍nLeftarrow ⇏nRightarrow ⇎nLeftrightarrow ⟵longleftarrow ⟶longrightarrow ⟷longleftrightarrow ⟼longmapsto
    ⟸Longleftarrow ⟹Longrightarrow ⟺Longleftrightarrow ⟨langle ⟩rangle 〈langle 〉rangle ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor
    ‖Vert …ldots ⋯cdots ⋮vdots ⋱ddots □square ◻square ■blacksquare ∎blacksquare △bigtriangleup ▽bigtriangledown
    ◊lozenge ★bigstar ♠spadesuit ♡heartsuit ♢diamondsuit ♣clubsuit ♭flat ♮natural ♯sharp
"""
SYMBOLS = {entry[0]: f"\\{entry[1:]} " for entry in _COMMANDS.split()}
SYMBOLS |= {greek: rf"{{\mathrm{{{latin}}}}}" for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)}
SYMBOLS |= {prime: "{{}^{" + count * r"\prime" + "}}" for count, prime in enumerate("′″‴", 1)}
SYMBOLS |= {"ο": "o", "ℎ": "h", "−": "-", "∕": "/", "∶": ":", "≔": r"\mathrel{:=}", "≕": r"\mathrel{=:}"}
SYMBOLS |= {"≢": r"\not\equiv ", "≉": r"\not\approx ", "⊄": r"\not\subset ", "⫫": r"\mathrel{\perp\!\!\!\perp}"}

# What the text fonts have, apart from accented letters.
TEXT_SIGNS = "¡¢£¤¥¦§©ª«¬®°±²³µ¶·¹º»¼½¾¿ÆÐ×ØÞßæð÷øþĐđıŁłŊŋŒœ–—‘’‚“”„†‡•…‰‹›€№™"
_HYPHENS = "\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufe0e\ufe0f\ufeff]")  # hints on breaking, joining and style

# The command for each combining mark.
_TEXT_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True)
)
_TEXT_ACCENTS |= {"\u0323": "d", "\u0326": "textcommabelow", "\u0327": "c", "\u0328": "k", "\u0331": "b"}
_MATH_ACCENTS = {"\u0300": "grave", "\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_MATH_ACCENTS |= {
    "\u0305": "bar",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u030c": "check",
    "\u20d7": "vec",
}

# By the words in a styled character's Unicode name: a command, and the characters for which its font has that style.
_STYLES = {
    "DOUBLE-STRUCK": ("mathbb", "[A-Z]"),
    "SCRIPT": ("mathcal", "[A-Z]"),
    "FRAKTUR": ("mathfrak", "[A-Za-z]"),
    "BLACK-LETTER": ("mathfrak", "[A-Z]"),
    "BOLD": ("mathbf", "[A-Za-z0-9]"),
    "ITALIC": ("mathnormal", "[A-Za-z]"),
    "BOLD ITALIC": ("boldsymbol", "[A-Za-z]"),
    "SANS-SERIF": ("mathsf", "[A-Za-z0-9]"),
    "MONOSPACE": ("mathtt", "[A-Za-z0-9]"),
}
_STYLE = re.compile(r"(?:MATHEMATICAL )?(.*?) (?:CAPITAL|SMALL|DIGIT) ")

_MARK = "[\u0300-\u036f\u20d0-\u20ff]"
_CHARACTER = re.compile(rf"(?:\\[A-Za-z]+|[A-Za-z0-9]){_MARK}+|[^\x00-\x7f]{_MARK}*")  # with its accents
_WORDS = re.compile(r"(\\(?:text(?:rm|it|bf|sf|tt|up|sc|normal)?|emph|mbox)\s*\{(?:\\.|[^\\{}]|\{[^{}]*\})*\})")


def in_text(latex: str) -> str:
    """LaTeX for text, with its characters translated."""
    return _CHARACTER.sub(lambda found: _text(found[0]) or found[0], _INVISIBLE.sub("", latex))


def in_math(latex: str) -> str:
    """LaTeX for mathematics, with its characters translated. It may have words, as in `\\text{...}`."""
    if latex.isascii():
        return latex
    return _by_mode(_INVISIBLE.sub("", latex), lambda sign: _math(sign) or rf"{{\text{{{in_text(sign)}}}}}", in_text)


def with_accent_commands(latex: str) -> str:
    """Mathematics with `\\hat{x}` for an x and a combining hat, which would otherwise be set side by side."""
    return _by_mode(latex, lambda sign: (_math(sign) or sign) if len(sign) > 1 else sign, str)


def _by_mode(latex: str, character: Callable[[str], str], words: Callable[[str], str]) -> str:
    parts = _WORDS.split(latex)
    parts[::2] = [_CHARACTER.sub(lambda found: character(found[0]), part) for part in parts[::2]]
    parts[1::2] = map(words, parts[1::2])
    return "".join(parts)


def untranslated(text: str) -> Iterator[str]:
    """The characters that are left as they are."""
    return (character for character in in_text(text) if not character.isascii())


def _text(written: str) -> str | None:
    character = unicodedata.normalize("NFC", written)
    base, *marks = list(unicodedata.normalize("NFD", written))
    if character in tuple(TEXT_SIGNS):
        return f"{{{unicode_to_latex(character, replacement_latex_protection='none')}}}"
    if character in tuple(_HYPHENS):
        return r"\mbox{-}"
    if unicodedata.category(base) == "Zs" and not marks:
        return " "
    if base.isascii() and base.isalpha() and all(mark in _TEXT_ACCENTS for mark in marks):
        is_dotless = base in "ij" and any(
            unicodedata.combining(mark) == unicodedata.combining("\u0301") for mark in marks
        )
        latex = f"\\{base}" if is_dotless else base
        for mark in marks:
            latex = f"\\{_TEXT_ACCENTS[mark]}{{{latex}}}"
        return latex
    math = _math(written)
    return math and rf"\ensuremath{{{{{math}}}}}"


def _math(written: str) -> str | None:
    character = unicodedata.normalize("NFC", written)
    if character.isascii() or character in SYMBOLS:
        return SYMBOLS.get(character, character)
    *rest, last = list(unicodedata.normalize("NFD", written))
    if rest:
        base = _math("".join(rest))
        return rf"{{\{_MATH_ACCENTS[last]}{{{base}}}}}" if base and last in _MATH_ACCENTS else None
    kind = unicodedata.decomposition(character).partition(" ")[0]
    plain = unicodedata.normalize("NFKC", character)
    if kind in ("<super>", "<sub>") and character not in "ªº" and len(plain) == 1 and (script := _math(plain)):
        return "{{}" + ("^" if kind == "<super>" else "_") + "{" + script + "}}"
    style = _STYLE.match(unicodedata.name(character, "")) if kind == "<font>" else None
    if style and style[1] in _STYLES:
        command, letters = _STYLES[style[1]]
        if re.fullmatch(letters, plain):
            return rf"{{\{command}{{{plain}}}}}"
    return None
