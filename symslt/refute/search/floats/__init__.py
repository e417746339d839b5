"""Formulas on many candidates at once, in numpy. Nothing here is trusted."""
