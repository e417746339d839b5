"""The names that the formula language reserves, beside those in `functions`. Every other name is a symbol."""

from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS

CONSTANTS = frozenset({"e", "pi", "oo", "True", "False", "Ints", "Reals", "coin"})

# These stand in the tree for `X ~ law`, `derivative(f, x)` and `gradient(f, x)`. No formula can spell them, so a
# function of one argument may still be called `gradient`.
HAS_LAW, DERIVATIVE, GRADIENT = "~", "∂", "∇"
SPELLINGS = {DERIVATIVE: "derivative", GRADIENT: "gradient"}

# These are special only in front of a bracket, so `E` and `P` remain ordinary names.
OPERATORS: dict[str, int | None] = {
    **dict.fromkeys(["P", "E", "Var", "integrable", "almost", "card", "finite", "norm", "seq", "lim"], 1),
    **dict.fromkeys(["Cov", "inner", "tends", "measurable", HAS_LAW, DERIVATIVE, GRADIENT], 2),
    **dict.fromkeys(["has_derivative", "has_gradient", "conditional_law"], 3),
    **dict.fromkeys(["with_density", "with_mass"], 1),
    "density_ratio": 3,
    "absolutely_continuous": 2,
    **{name: len(law.parameters) for name, law in LAWS.items()},
}

# The number of arguments of each function and operator; None stands for two or more.
ARITIES = {name: function.arity for name, function in FUNCTIONS.items()} | OPERATORS

BINDERS = frozenset(
    {"all", "any", "sum", "prod", "max", "min", "sup", "inf", "summable", "bounded_above", "integral"}
    | {"P", "E", "Var", "integrable", "almost"}
)

RANDOM = ("random", "independent", "iid", "rademacher", "filtration")  # these declare functions of the outcome

# Each is a whole hypothesis, and says what kind of thing its names are.
DECLARATIONS = frozenset({*RANDOM, "integer", "vector", "sample", "signs", "sequence", "point"})

# These give way to a user's own function of the same name, whose name then ends in the mark; see `own_names`.
YIELDING = frozenset(
    {*LAWS, *SPELLINGS.values(), "has_derivative", "has_gradient", "with_density", "with_mass"}
    | {"measurable", "filtration", "conditional_law", "density_ratio", "absolutely_continuous"}
)
OWN = "°"

# Symbols that, in front of a bracket, are taken for functions.
USUAL_FUNCTIONS = frozenset({"f", "g", "phi", "psi", "ell"})

SYNONYMS = {spelling: name for name, function in FUNCTIONS.items() for spelling in function.spellings}
SYNONYMS |= {"Pr": "P", "∞": "oo", "ℝ": "Reals", "ℤ": "Ints"}

# What is out of scope, in the words of every message about it.
MATRICES = "matrices are out of scope, so state it for numbers or for vectors"
ORDERS_OF_GROWTH = "O-notation is out of scope, so write the bound with its constant"
PROCESSES = "processes in continuous time are out of scope, so index by 0..n"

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
