"""Conditional means and variances."""
