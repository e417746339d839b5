"""The fundamental theorem of calculus, also on half-lines."""
