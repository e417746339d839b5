"""The names that the formula language reserves, beside those in `functions`. Every other name is a symbol."""

from symslt.formula.functions import FUNCTIONS

CONSTANTS = frozenset({"e", "pi", "oo", "True", "False", "Ints", "Reals", "coin"})


# These are special only in front of a bracket, so `E` and `P` remain ordinary names.
OPERATORS: dict[str, int | None] = {
    **dict.fromkeys(["P", "E", "Var", "integrable", "almost", "card", "finite", "norm", "seq", "lim"], 1),
    **dict.fromkeys(["Cov", "inner", "tends"], 2),
}

# The number of arguments of each function and operator; None stands for two or more.
ARITIES = {name: function.arity for name, function in FUNCTIONS.items()} | OPERATORS

BINDERS = frozenset(
    {"all", "any", "sum", "prod", "max", "min", "sup", "inf", "summable", "bounded_above"}
    | {"P", "E", "Var", "integrable", "almost"}
)

# Each is a whole hypothesis, and says what kind of thing its names are.
DECLARATIONS = frozenset(
    {"integer", "random", "independent", "iid", "rademacher", "vector", "sample", "signs", "sequence", "point"}
)

RANDOM = ("random", "independent", "iid", "rademacher")  # those that declare functions of the outcome

# Symbols that, in front of a bracket, are taken for functions.
USUAL_FUNCTIONS = frozenset({"f", "g", "phi", "psi", "ell"})

SYNONYMS = {spelling: name for name, function in FUNCTIONS.items() for spelling in function.spellings}
SYNONYMS |= {"Pr": "P", "∞": "oo", "ℝ": "Reals", "ℤ": "Ints"}

# What to do about each of these sets.
NUMBER_SYSTEMS = {
    "N": "write 0..oo or 1..oo",
    "Z": "write Ints",
    "R": "write Reals",
    "Q": "write a rational as a quotient of two integers",
    "C": "write a complex number as its two real parts",
}

_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau"
_GREEK_NAMES += " upsilon phi chi psi omega"
_LOWER = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES.split(), strict=True))
GREEK = _LOWER | {letter.upper(): name.title() for letter, name in _LOWER.items()}
GREEK |= {"ϵ": "epsilon", "ϕ": "phi", "ϑ": "theta", "µ": "mu"}
