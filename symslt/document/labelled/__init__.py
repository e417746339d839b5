"""The theorems of a document as results like any other, for `show`, `vary`, `notes` and `export`."""
