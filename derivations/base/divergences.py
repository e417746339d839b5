"""Divergences between laws, and entropy."""
