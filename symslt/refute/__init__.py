"""Counterexamples and numerical evidence, from the written formula alone."""
