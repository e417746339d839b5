"""Checked proofs of statistical learning theory."""
