"""The search for a finite model on which a claim fails. Nothing here is trusted."""
