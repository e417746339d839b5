"""Numerical tools that the refuter, the provers and the explorers share. They propose, and decide nothing."""
