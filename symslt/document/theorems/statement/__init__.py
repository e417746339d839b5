"""From what the sentences say to a statement in the formula language, with what a reader takes for granted."""
