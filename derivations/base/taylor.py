"""Taylor's theorem."""
