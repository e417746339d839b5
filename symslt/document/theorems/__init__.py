"""A theorem and its proof, as written in a document, compiled to a derivation.

Only the reading of the statement is trusted, so that is strict. The prose of a proof is hints, and is read boldly.
"""
