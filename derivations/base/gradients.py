"""Gradients, and what they say of convex functions and their minimisers."""
