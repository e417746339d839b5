"""Changes of variable, and integration by parts."""
