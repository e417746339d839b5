"""Counterexamples and numerical evidence, from the written formula alone. Other packages import only these names.

Those of the search are imported when they are first used, since it needs numpy and evaluating a formula does not.
"""

import importlib
from typing import TYPE_CHECKING

from symslt.refute.confirm.balls import EXACT, Ball, enclose
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import Imprecise, NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.hypotheses import is_satisfied
from symslt.refute.confirm.ruling import Counterexample
from symslt.refute.confirm.values import TOP, Bindings, Model, Value
from symslt.refute.confirm.witness import read_model
from symslt.refute.search.sorts import infer_sorts

if TYPE_CHECKING:
    from symslt.refute.queries import confirm_witness, examine_witness, find_counterexample, reading_for, try_many
    from symslt.refute.search.digits import Digits
    from symslt.refute.search.points.sampling import Coordinate, PointSampler, ScalarProblem
else:
    _LAZY = {
        "search.digits": ["Digits"],
        "search.points.sampling": ["PointSampler", "ScalarProblem", "Coordinate"],
        "queries": ["confirm_witness", "examine_witness", "find_counterexample", "reading_for", "try_many"],
    }

    def __getattr__(name):
        for module, names in _LAZY.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "EXACT",
    "TOP",
    "Ball",
    "Bindings",
    "Conjecture",
    "Coordinate",
    "Counterexample",
    "Digits",
    "Evaluator",
    "Imprecise",
    "Model",
    "NoAnswer",
    "PointSampler",
    "ScalarProblem",
    "Undefined",
    "Value",
    "confirm_witness",
    "enclose",
    "examine_witness",
    "find_counterexample",
    "infer_sorts",
    "is_satisfied",
    "read_model",
    "reading_for",
    "try_many",
]
