"""Tactics. They search freely, and can make a fact only through the kernel."""
