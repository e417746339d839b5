"""Counterexamples and numerical evidence, from the written formula alone. Other packages import only these names.

Those of the search are imported when they are first used, since it needs numpy and evaluating a formula does not.
"""

import importlib
from typing import TYPE_CHECKING

from symslt.refute.balls import EXACT, Ball, enclose
from symslt.refute.chance import is_satisfied
from symslt.refute.evaluate import Evaluator
from symslt.refute.judge import Counterexample
from symslt.refute.limits import Imprecise, NoAnswer, Undefined
from symslt.refute.setting import Setting
from symslt.refute.sorts import infer
from symslt.refute.values import TOP, Model, Scope, Value
from symslt.refute.witness import read_model

if TYPE_CHECKING:
    from symslt.refute.digits import Digits
    from symslt.refute.floats.arrays import Array
    from symslt.refute.points.plans import Plan, Scalars, Step
    from symslt.refute.points.special import recognised
    from symslt.refute.search import confirm_witness, examine_witness, find_counterexample, try_many
else:
    _LAZY = {
        "digits": ["Digits"],
        "floats.arrays": ["Array"],
        "points.plans": ["Plan", "Scalars", "Step"],
        "points.special": ["recognised"],
        "search": ["confirm_witness", "examine_witness", "find_counterexample", "try_many"],
    }

    def __getattr__(name):
        for module, names in _LAZY.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "EXACT",
    "TOP",
    "Array",
    "Ball",
    "Counterexample",
    "Digits",
    "Evaluator",
    "Imprecise",
    "Model",
    "NoAnswer",
    "Plan",
    "Scalars",
    "Scope",
    "Setting",
    "Step",
    "Undefined",
    "Value",
    "confirm_witness",
    "enclose",
    "examine_witness",
    "find_counterexample",
    "infer",
    "is_satisfied",
    "read_model",
    "recognised",
    "try_many",
]
