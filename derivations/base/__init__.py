"""General mathematics, a module a subject, proved from the axioms. The tactics apply some of it unasked."""
