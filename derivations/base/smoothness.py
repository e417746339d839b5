"""Smooth and strongly convex functions."""
