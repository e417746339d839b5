"""Integrals on the real line: linearity, order and sets."""
