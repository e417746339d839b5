"""Filtrations and martingales."""
