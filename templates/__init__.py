"""The Jinja templates of the notes."""
