"""Questions beyond yes or no: the best constant, a bound solved for a symbol, a variant of a proof."""
