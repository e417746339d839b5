"""What a tactic is handed: the lemmas that it may use, and the tags that give each its role as a rule.

Replaying a certificate loads this module, so it imports no tactic.
"""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

from symslt.formula import InputError
from symslt.formula.functions import TRANSCENDENTAL, TRIGONOMETRIC
from symslt.kernel.build import sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import polynomial
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, op, subterms, var

CONDITIONS: tuple[str, ...] = ("finite", "integrable", "bounded_above", "summable", "independent", "posterior", "tends")
CONDITIONS += ("has_integral", "has_derivative", "has_gradient", "has_law", "measurable", "absolutely_continuous")
_INEQUALITIES = ("le", "lt")


class Tag(StrEnum):
    """Which tactic applies a lemma unasked. `SHAPES` has what that tactic needs of its statement."""

    CONDITION = "condition"
    SIMPLIFY = "simplify"
    MONOTONE = "monotone"
    CONGRUENT = "congruent"
    FACT = "fact"
    SIGN = "sign"
    EXISTENCE = "existence"
    SIZE_BOUND = "size bound"
    ROUTINE = "routine"
    FIRST_ORDER = "first order"
    SPECIAL_VALUE = "special value"
    EXP_BOUND = "exp bound"
    LOG_BOUND = "log bound"
    SIN_BOUND = "sin bound"
    COS_BOUND = "cos bound"
    ATAN_BOUND = "atan bound"
    KNOWN_INEQUALITY = "known inequality"
    FACTORIAL_BOUND = "factorial bound"
    BINOMIAL_BOUND = "binomial bound"
    SUM_BOUND = "sum bound"
    BINOMIAL_TAIL = "binomial tail"
    BINOMIAL_MOMENT = "binomial moment"
    EXP_LAW = "exp law"
    LOG_LAW = "log law"
    POWER_LAW = "power law"
    ANGLE_LAW = "angle law"
    INTEGER_LAW = "integer law"
    SUM_LAW = "sum law"
    SERIES_LAW = "series law"
    SUPREMUM_LAW = "supremum law"
    MEAN_LAW = "mean law"
    VECTOR_LAW = "vector law"
    INTEGRAL_LAW = "integral law"
    DERIVATIVE_LAW = "derivative law"
    DISTRIBUTION_LAW = "distribution law"
    CONDITIONAL_LAW = "conditional law"
    DENSITY_LAW = "density law"
    DIVERGENCE_BOUND = "divergence bound"

    @classmethod
    def named(cls, name: str) -> Tag:
        """Raises `InputError`, which suggests the nearest tag or else lists them all."""
        names = [tag.value for tag in cls]
        if name in names:
            return cls(name)
        near = difflib.get_close_matches(str(name), names, n=1)
        advice = f"did you mean {near[0]!r}?" if near else f"the tags are {', '.join(map(repr, names))}"
        raise InputError(f"there is no tag {name!r}; {advice}")

    @classmethod
    def bound_on(cls, function: str) -> Tag:
        return cls(f"{function} bound")


class Unavailable(LookupError):
    """The lemma comes later in the library than the proof at hand, so the move that needs it does not apply."""


class Lemmas(Protocol):
    """A lemma is `h1 => h2 => ... => (conditions and claims)`, in the free variables that its author named.

    Each hypothesis is preceded by its own definedness conditions.
    """

    def __getitem__(self, name: str) -> Fact:
        """An axiom, or an earlier lemma of the base library. Raises `Unavailable`."""

    def tagged(self, tag: Tag) -> Sequence[tuple[str, Fact]]:
        """The earlier lemmas that have this tag and its shape, by name."""


def parts_of(lemma: Term) -> tuple[list[Term], Term]:
    """A lemma's hypotheses, and its last claim."""
    hypotheses = []
    while lemma.op == "implies":
        hypotheses.append(lemma.args[0])
        lemma = lemma.args[1]
    while lemma.op == "and":
        lemma = lemma.args[1]
    return hypotheses, lemma


@lru_cache(maxsize=1024)
def has_shape(tag: Tag, lemma: Term) -> bool:
    return SHAPES[tag].fits(lemma)


def check_shapes(tags: Iterable[str], lemma: Term) -> None:
    """Raises `InputError` unless the statement has the shape that each of its tags needs."""
    for tag in map(Tag.named, tags):
        if not has_shape(tag, lemma):
            raise InputError(f"the last claim of a lemma tagged {tag.value!r} must be {SHAPES[tag].words}")


def _conclusion(lemma: Term, depth: int = 0) -> Term:
    """What the last of a lemma's clauses concludes. A quantified variable becomes a free one."""
    match lemma:
        case Term("implies" | "and", (_, rest)):
            return _conclusion(rest, depth)
        case Term("all", (f,)):
            return _conclusion(f(var(f"#{depth}", f.sort.args[0])), depth + 1)
        case Term("eq", (p, _)) if p.sort == BOOL:
            return _conclusion(p, depth)
    return lemma


def _is_rewrite(lemma: Term) -> bool:
    match claim := _conclusion(lemma):
        case Term("eq", (left, _)):
            return bool(left.args) and lemma.variables | claim.variables <= left.variables
    return False


def _relates_like_terms(relations: Sequence[str], lemma: Term) -> bool:
    claim = _conclusion(lemma)
    return claim.op in relations and claim.args[0].op == claim.args[1].op and bool(claim.args[0].args)


def _is_sign(lemma: Term) -> bool:
    claim = _conclusion(lemma)
    return (claim.args[0] if claim.op == "not" else claim).op in (*_INEQUALITIES, "eq")


def _is_existence(lemma: Term) -> bool:
    claim = _conclusion(lemma)
    return claim.op == "not" and claim.args[0].op == "all"


def _is_size_bound(lemma: Term) -> bool:
    match _conclusion(lemma):
        case Term("le", (Term("abs", (subject,)), _)) | Term("le" | "eq", (Term("norm", (subject,)), _)):
            return bool(subject.args)
    return False


def _is_special_value(lemma: Term) -> bool:
    match parts_of(lemma)[1]:
        case Term("eq", (left, right)) if left.op in TRIGONOMETRIC:
            return not lemma.variables and not any(part.op in TRIGONOMETRIC for part in subterms([right]))
    return False


def _bounds_function(function: str, lemma: Term) -> bool:
    claim = parts_of(lemma)[1]
    if claim.op not in _INEQUALITIES or [x.sort for x in lemma.variables] != [REAL]:
        return False
    value = op(function, *lemma.variables)
    holders = [monomial for monomial in polynomial(sub(*claim.args)) if value in dict(monomial)]
    return holders == [((value, 1),)]


def _is_known_inequality(lemma: Term) -> bool:
    from symslt.kernel.field import leaves  # it loads FLINT, which declaring a lemma does not need

    claim, arguments = parts_of(lemma)[1], set[Term]()
    if claim.op not in _INEQUALITIES:
        return False
    for atom in leaves(claim.args):
        if atom.op in TRANSCENDENTAL or (atom.op == "pow" and atom.args[1].variables):
            arguments.update(atom.args)
    return bool(lemma.variables) and lemma.variables <= arguments


def _bounds_side(is_subject: Callable[[Term], bool], lemma: Term, parameters: int = 0) -> bool:
    """Whether a side of the claim is such a term, and holds all the variables but that many real `parameters`."""
    claim = parts_of(lemma)[1]
    return claim.op in (*_INEQUALITIES, "eq") and any(
        is_subject(side) and [x.sort for x in lemma.variables - side.variables] == [REAL] * parameters
        for side in claim.args
    )


def _is_sum(term: Term) -> bool:
    return term.op in ("sum", "series") and term.args[1].sort.args[0] == REAL


def _is_binomial_sum(term: Term) -> bool:
    return _is_sum(term) and any(part.op == "binomial" for part in subterms([term]))


class Shape(NamedTuple):
    words: str  # what the last claim must be
    fits: Callable[[Term], bool]  # takes the whole statement


def _function_bound(function: str) -> Shape:
    words = f"an inequality in which {function}(x) has a constant weight, where x is the lemma's only variable"
    return Shape(words, partial(_bounds_function, function))


def _side_bound(subject: str, is_subject: Callable[[Term], bool], parameters: int = 0) -> Shape:
    words = f"a comparison, one side of which is {subject} that holds all the lemma's variables"
    return Shape(f"{words} but one" if parameters else words, partial(_bounds_side, is_subject, parameters=parameters))


def _law_about(words: str, *operations: str) -> Shape:
    """See `laws.py`."""
    return Shape(
        f"about {words}, or follow from a hypothesis that is",
        lambda lemma: any(part.op in operations for part in subterms([lemma])),
    )


_ANGULAR = f"{', '.join(TRIGONOMETRIC[:-1])} or {TRIGONOMETRIC[-1]}"
_ANY = Shape("any formula", lambda lemma: True)
SHAPES = {
    Tag.CONDITION: Shape(
        f"one of the conditions {', '.join(CONDITIONS)}", lambda lemma: _conclusion(lemma).op in CONDITIONS
    ),
    Tag.SIMPLIFY: Shape("an equation whose left side is compound, and holds all the lemma's variables", _is_rewrite),
    Tag.MONOTONE: Shape(
        "an inequality between two values of one operation", partial(_relates_like_terms, _INEQUALITIES)
    ),
    Tag.CONGRUENT: Shape("an equation between two values of one operation", partial(_relates_like_terms, ["eq"])),
    Tag.FACT: _ANY,
    Tag.SIGN: Shape("a comparison", _is_sign),
    Tag.EXISTENCE: Shape("a formula that starts with any", _is_existence),
    Tag.SIZE_BOUND: Shape("abs(t) <= c, norm(t) <= c or norm(t) == c, for a compound term t", _is_size_bound),
    Tag.ROUTINE: _ANY,
    Tag.FIRST_ORDER: Shape(
        "a comparison about a function f at a point x",
        lambda lemma: _is_sign(lemma) and {"f", "x"} <= {variable.data for variable in lemma.variables},
    ),
    Tag.SPECIAL_VALUE: Shape(
        f"an equation with no variables, which has {_ANGULAR} of a constant on its left and none on its right",
        _is_special_value,
    ),
    **{Tag.bound_on(function): _function_bound(function) for function in TRANSCENDENTAL},
    Tag.KNOWN_INEQUALITY: Shape(
        f"an inequality in which each variable is by itself an argument of {', '.join(TRANSCENDENTAL)} or a power "
        "with a variable exponent",
        _is_known_inequality,
    ),
    Tag.FACTORIAL_BOUND: _side_bound("a factorial", lambda side: side.op == "factorial"),
    Tag.BINOMIAL_BOUND: _side_bound("a binomial coefficient", lambda side: side.op == "binomial"),
    Tag.SUM_BOUND: _side_bound("a sum over a range", _is_sum),
    Tag.BINOMIAL_TAIL: _side_bound("a sum of binomial terms", _is_binomial_sum),
    Tag.BINOMIAL_MOMENT: _side_bound("a sum of binomial terms", _is_binomial_sum, parameters=1),
    Tag.EXP_LAW: _law_about("exp", "exp"),
    Tag.LOG_LAW: _law_about("log", "log"),
    Tag.POWER_LAW: _law_about("a power or a root", "pow"),
    Tag.ANGLE_LAW: _law_about(_ANGULAR, *TRIGONOMETRIC),
    Tag.INTEGER_LAW: _law_about("integers", "integer", "factorial", "binomial"),
    Tag.SUM_LAW: _law_about("a finite sum or product", "sum", "prod", "vector_sum"),
    Tag.SERIES_LAW: _law_about("a series or a limit", "series", "summable", "tends"),
    Tag.SUPREMUM_LAW: _law_about("a supremum", "sup", "bounded_above"),
    Tag.MEAN_LAW: _law_about("a mean or a probability", "E", "integrable", "independent"),
    Tag.VECTOR_LAW: _law_about("vectors", "inner", "norm"),
    Tag.INTEGRAL_LAW: _ANY,
    Tag.DERIVATIVE_LAW: _ANY,
    Tag.DISTRIBUTION_LAW: _ANY,
    Tag.CONDITIONAL_LAW: _ANY,
    Tag.DENSITY_LAW: _ANY,
    Tag.DIVERGENCE_BOUND: Shape("a comparison", _is_sign),
}
