"""Norms of vectors that are given by their coordinates."""
