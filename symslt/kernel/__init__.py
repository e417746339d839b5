"""All that must be trusted, together with the reader: terms, their meaning, the rules and the axioms."""
