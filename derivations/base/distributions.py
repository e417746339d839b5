"""What follows from the law of a variable, whatever that law is."""
