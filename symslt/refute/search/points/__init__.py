"""The search for a point at which a claim about numbers fails. Nothing here is trusted."""
