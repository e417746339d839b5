"""Reading LaTeX: tokens, the author's macros, the items on the page, and then each tree that they could mean."""

from symslt.formula.latex import terms as terms  # first, as the parser's modules call one another
