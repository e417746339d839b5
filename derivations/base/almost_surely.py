"""Reasoning outside an event of probability zero."""
