"""How a name is set: `eps` as a Greek letter, `mu_hat_n` with its accent and subscript, `Dev` upright."""

from __future__ import annotations

import re

from symslt.formula.vocabulary import GREEK, OWN

_CONSTANTS = {
    "oo": r"\infty",
    "Ints": r"\mathbb{Z}",
    "Reals": r"\mathbb{R}",
    "True": r"\text{true}",
    "False": r"\text{false}",
}
_CAPITALS = {"Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega"}
_LETTERS = {name: f"\\{name}" for name in GREEK.values() if name in _CAPITALS or (name.islower() and name != "omicron")}
_LETTERS |= {"eps": r"\varepsilon", "epsilon": r"\varepsilon", "lam": r"\lambda", "ell": r"\ell"}
_ACCENTS = ("hat", "bar", "tilde")
_MARKS = ("star", "prime")


def name_to_latex(name: str) -> str:
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    name = name.removesuffix(OWN)
    stem = name.rstrip("'")
    if joint := max(re.findall("(?<=[^_])__+(?=[^_])", stem), key=len, default=""):
        return _nested(stem.split(joint), name[len(stem) :]) or spelt_out(name)
    head, *suffixes = re.sub(r"^([A-Za-z]+)([0-9]+)(?=_|$)", r"\1_\2", stem).split("_")
    if not all((head, *suffixes)):
        return spelt_out(name)
    letter = _word(head)
    for accent in (suffix for suffix in suffixes if suffix in _ACCENTS):
        letter = f"\\{accent}{{{letter}}}"
    primes = name[len(stem) :] + "'" * suffixes.count("prime")
    star = "^{" + "*" * suffixes.count("star") + "}" if "star" in suffixes else ""
    subscripts = ",".join(_word(suffix) for suffix in suffixes if suffix not in (*_ACCENTS, *_MARKS))
    return letter + primes + star + (f"_{{{subscripts}}}" if subscripts else "")


def _nested(parts: list[str], primes: str) -> str:
    """`a__n_1` has the subscript `n_1`. Nothing where the head has a subscript already."""
    head, *subscripts = ("*" if part == "star" else name_to_latex(part) for part in parts)
    return "" if "_" in head or head == "*" else f"{head}{primes}_{{{','.join(subscripts)}}}"


def spelt_out(name: str) -> str:
    """The name as typed, for one that has no better form or would look like another."""
    stem = name.rstrip("'")
    return r"\mathtt{" + stem.replace("_", r"\_") + "}" + name[len(stem) :]


def _word(word: str) -> str:
    return _LETTERS.get(word, word if len(word) == 1 or word.isdigit() else f"\\mathrm{{{word}}}")
