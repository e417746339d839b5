"""Integrals that have no elementary antiderivative."""
from symslt.prover.context import Stuck
def value(context, interval, f):
    raise Stuck
