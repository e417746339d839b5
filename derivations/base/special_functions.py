"""The Gaussian integral, and the functions that integrals define."""
