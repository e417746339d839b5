"""The library of checked results."""

# In order: the base lemmas, each of which may use only those before it, and then the chapters of the notes.
MODULES = [
    "base.elementary",
    "base.inequalities",
    "base.sums",
    "base.bounds",
    "base.series",
    "base.counting",
    "base.convergence",
    "base.binomials",
    "base.expectation",
    "base.sampling",
    "base.moments",
    "base.patterns",
    "base.limits",
    "base.exponentials",
    "base.vectors",
    "concentration",
    "consistency",
    "uniform",
    "symmetrization",
    "vc_theory",
    "capacity",
    "model_selection",
    "calibration",
]
