"""Routine facts that the tactics apply unasked, proved from the axioms like any other result."""
