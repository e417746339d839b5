"""Checked derivations, set as LaTeX and HTML."""
