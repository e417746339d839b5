"""The named laws on the real numbers, with one record each.

Their densities and masses are said twice elsewhere, as the meanings of functions are: in `kernel/named_laws.py`, and in
the evaluator that confirms counterexamples.
"""

from __future__ import annotations

from typing import NamedTuple


class Law(NamedTuple):
    """`support` says in the formula language where a variable X with this law takes its values."""

    name: str
    parameters: tuple[str, ...]
    latex: str
    support: str = ""  # "" for the whole line
    discrete: bool = False
    convention: str = ""  # said with a verdict on LaTeX, where books differ


_TABLE = (
    Law("Bernoulli", ("p",), r"\mathrm{Ber}", "X in {0, 1}", discrete=True),
    Law("Binomial", ("n", "p"), r"\mathrm{Bin}", "X in 0..n", discrete=True),
    Law("Poisson", ("mean",), r"\mathrm{Poisson}", "X in 0..oo", discrete=True),
    Law("Uniform", ("a", "b"), r"\mathrm{Unif}", "a < X < b"),
    Law("Exponential", ("rate",), r"\mathrm{Exp}", "X > 0", convention="Exp(r) has rate r, and so mean 1/r"),
    Law("Laplace", ("mean", "scale"), r"\mathrm{Laplace}", convention="Laplace(m, b) has scale b"),
    Law("Normal", ("mean", "variance"), r"\mathcal{N}"),
    Law("ChiSquared", ("k",), r"\chi^2", "X > 0"),
)

LAWS = {law.name: law for law in _TABLE}
