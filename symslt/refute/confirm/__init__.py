"""Whether a formula fails on a given model, in rigorous arithmetic. It is trusted, and uses nothing of `search`."""
