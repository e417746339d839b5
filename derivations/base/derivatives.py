"""Derivatives of functions of a number."""
