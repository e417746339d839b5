"""Mathematical English: the grammar of sentences whose terminals are words and formulas, and its vocabulary."""
