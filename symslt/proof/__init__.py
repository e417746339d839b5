"""Writing derivations, and checking them."""
