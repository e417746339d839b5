"""Integrals and means together: Fubini's theorem, and a mean as the integral of its tail."""
