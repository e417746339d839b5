"""Plots of formulas."""

from symslt.figures.curves import PENS, Curve, Graph, Plot, sample

__all__ = ["PENS", "Curve", "Graph", "Plot", "sample"]
